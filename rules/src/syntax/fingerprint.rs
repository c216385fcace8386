//! What a saved table knows its rules by. It comes from the tokens as they are written, so that it outlives
//! releases: `docs/format.md` defines it, and that of a version of the format may never change.

use super::item::{is_punct, is_word};
use super::{Description, Item, ItemKind, depth};
use crate::diagnostic::plain;
use foregone_engine::support::checksum::checksum;
use foregone_engine::table::saved::Fingerprint;
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::ToTokens;

/// The clauses that are rules, but for `params`.
const RULES: [&str; 11] = [
    "ends",
    "grundy",
    "helpers",
    "legal",
    "moves",
    "native",
    "scored",
    "solitaire",
    "start",
    "stuck",
    "symmetry",
];

/// The tokens of a description.
#[derive(Default)]
pub struct Written {
    /// What the struct has between its braces.
    pub fields: TokenStream,
    /// Each clause, from its keyword on.
    pub clauses: Vec<TokenStream>,
}

/// The traits whose `impl`s no rule can call.
const IDLE_TRAITS: [&str; 5] = ["Debug", "Display", "Error", "FromStr", "Hash"];

/// The version of the format that a fingerprint is for.
#[derive(Clone, Copy, PartialEq)]
enum Version {
    First,
    Second,
}

/// Something in the game's module that the rules may use.
struct Usable {
    /// What its line is sorted by.
    name: String,
    /// It is used if one of these is a word of the rules, or of what they use.
    keys: Vec<String>,
    tokens: TokenStream,
}

impl Description {
    /// The fingerprint of the rules. What `native` ones call is out of its sight.
    ///
    /// The slots that are `flipped` count, since a file holds them as they are coded.
    pub fn fingerprint(&self, flipped: &[usize]) -> Fingerprint {
        let mut line = vec!["flipped".to_string()];
        line.extend(flipped.iter().map(usize::to_string));
        Fingerprint {
            current: self.checksum(Version::Second, (!flipped.is_empty()).then_some(line)),
            first: self.checksum(Version::First, None),
            is_complete: self.clauses.native.is_none(),
        }
    }

    fn checksum(&self, version: Version, last_line: Option<Vec<String>>) -> u64 {
        let mut params = Vec::new();
        for param in &self.clauses.params {
            params.extend([plain(&param.name), ":".into()]);
            params.extend(words(param.ty.to_token_stream(), version));
        }
        let mut lines = vec![words(self.written.fields.clone(), version), params];
        let clauses: Vec<_> =
            self.written.clauses.iter().map(|clause| words(clause.clone(), version)).collect();
        for keyword in RULES {
            let found = clauses.iter().filter(|clause| clause.first().is_some_and(|first| first == keyword));
            lines.extend(
                found.filter(|clause| clause[1..] != ["(", ")"]).map(|clause| without_assume(clause)),
            );
        }
        lines.extend(self.used_items(&lines, version));
        lines.extend(last_line);
        let mut text = String::from(if version == Version::First { "" } else { "2\n" });
        for line in lines {
            text += &(line.join(" ") + "\n");
        }
        checksum(text.as_bytes())
    }

    /// The module's items that `lines` name, and those that they name in turn, by name.
    fn used_items(&self, lines: &[Vec<String>], version: Version) -> Vec<Vec<String>> {
        let mut unused = self.usable_items(version);
        let mut used = Vec::new();
        let mut unread: Vec<String> = lines.concat();
        unread.push(plain(&self.name));
        while let Some(word) = unread.pop() {
            for item in unused.extract_if(.., |item| item.keys.contains(&word)) {
                // An item that is too deep for a game to use is no rule.
                if depth::check(item.tokens.clone()).is_ok() {
                    let line = words(item.tokens, version);
                    unread.extend_from_slice(&line);
                    used.push([vec![item.name], line].concat());
                }
            }
        }
        used.sort();
        used.iter().map(|line| line[1..].to_vec()).collect()
    }

    fn usable_items(&self, version: Version) -> Vec<Usable> {
        use ItemKind::{Alias, Const, Enum, Function, Impl, Static, Struct, Trait, Use};
        let own_name = plain(&self.name);
        let mut usable: Vec<Usable> = Vec::new();
        for item in self.module.items.iter().chain(&self.module.associated) {
            let tokens = item.tokens_without(None);
            let name = item.name.clone();
            match item.kind {
                Const | Enum | Struct | Alias if name != "_" && name != own_name => {
                    usable.retain(|earlier| version == Version::Second || earlier.name != name);
                    usable.push(Usable { name, keys: item.ident.iter().map(plain).collect(), tokens });
                }
                _ if version == Version::First || item.owner.is_some() => {}
                Function | Static | Trait => usable.push(Usable { keys: vec![name.clone()], name, tokens }),
                Use => usable.extend(self.import_from_the_module(item)),
                Impl => usable.extend(implemented(item)),
                _ => {}
            }
        }
        usable
    }

    /// A `use`, if it names an enum of the module. It counts wherever that enum does.
    fn import_from_the_module(&self, item: &Item) -> Option<Usable> {
        let tokens = item.tokens_without(None);
        depth::check(tokens.clone()).ok()?;
        let mut keys = words(tokens.clone(), Version::Second);
        let path = keys.clone();
        let is_enum = |word: &String| self.module.named(word).any(|named| named.kind == ItemKind::Enum);
        keys.retain(|word| word.starts_with(char::is_uppercase) || is_enum(word));
        path.iter().any(is_enum).then(|| Usable { name: "use".into(), keys, tokens })
    }
}

/// The functions of an `impl` block, or the whole of it if it is for a trait.
fn implemented(block: &Item) -> Vec<Usable> {
    let [head @ .., TokenTree::Group(body)] = &block.rest[..] else { return Vec::new() };
    let names: Vec<String> = head.iter().skip(1).map(ToString::to_string).collect();
    if let Some(at) = names.iter().position(|word| word == "for") {
        if names[..at].last().is_some_and(|name| IDLE_TRAITS.contains(&name.as_str())) {
            return Vec::new();
        }
        let keys = names.into_iter().filter(|word| word.starts_with(char::is_uppercase)).collect();
        return vec![Usable { name: "impl".into(), keys, tokens: block.tokens_without(None) }];
    }
    let tokens = Vec::from_iter(body.stream());
    let mut rest = tokens.as_slice();
    let mut functions = Vec::new();
    while !rest.is_empty() {
        let (item, len) = Item::read(rest);
        rest = &rest[len..];
        if item.kind == ItemKind::Function {
            let tokens = head.iter().cloned().chain(item.tokens_without(None)).collect();
            functions.push(Usable { name: "impl".into(), keys: vec![item.name], tokens });
        }
    }
    functions
}

/// The words of a clause, less each `assume` that opens an entry of `symmetry`.
fn without_assume(clause: &[String]) -> Vec<String> {
    let is_assume = |at: usize| {
        clause[0] == "symmetry"
            && clause[at] == "assume"
            && ["(", ",", "}"].contains(&clause[at - 1].as_str())
            && clause
                .get(at + 1)
                .is_some_and(|next| next.starts_with(|first: char| first.is_alphabetic() || first == '_'))
    };
    (0..clause.len()).filter(|&at| !is_assume(at)).map(|at| clause[at].clone()).collect()
}

/// Each name, literal, bracket and character of punctuation in `tokens`, less those that mean nothing to the rules.
fn words(tokens: TokenStream, version: Version) -> Vec<String> {
    let mut words = Vec::new();
    push_words(tokens, version, &mut words);
    drop_comma(&mut words);
    words
}

fn push_words(tokens: TokenStream, version: Version, words: &mut Vec<String>) {
    let tokens = visible(tokens);
    let mut rest = tokens.as_slice();
    while let [token, after @ ..] = rest {
        let ignored = ignored(rest, version);
        if ignored > 0 {
            rest = &rest[ignored..];
            continue;
        }
        match token {
            TokenTree::Group(group) => {
                let [open, close] = match group.delimiter() {
                    Delimiter::Brace => ["{", "}"],
                    Delimiter::Bracket => ["[", "]"],
                    _ => ["(", ")"],
                };
                words.push(open.into());
                push_words(group.stream(), version, words);
                drop_comma(words);
                words.push(close.into());
            }
            TokenTree::Ident(ident) => words.push(plain(ident)),
            TokenTree::Literal(literal) => {
                let text = literal.to_string().replace("\r\n", "\n");
                // Another macro may have made a negative number one token.
                words.extend(text.starts_with('-').then(|| "-".into()));
                words.push(text.trim_start_matches('-').into());
            }
            TokenTree::Punct(punct) => match punct.as_char() {
                ',' if words.last().is_some_and(|last| last == "}") => {}
                '>' => {
                    drop_comma(words);
                    words.push(">".into());
                }
                other => words.push(other.into()),
            },
        }
        rest = after;
    }
}

fn drop_comma(words: &mut Vec<String>) {
    words.pop_if(|last| last == ",");
}

/// `tokens` with the contents of each invisible group in its place.
fn visible(tokens: TokenStream) -> Vec<TokenTree> {
    let opened = tokens.into_iter().flat_map(|token| match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::None => visible(group.stream()),
        other => vec![other],
    });
    opened.collect()
}

/// How many of the first of `tokens` are a visibility, a doc comment or an attribute that is no rule.
fn ignored(tokens: &[TokenTree], version: Version) -> usize {
    let begins_with = |tokens: TokenStream, names: &[&str]| {
        visible(tokens).first().is_some_and(|first| names.iter().any(|name| is_word(first, name)))
    };
    match tokens {
        [hash, TokenTree::Group(attribute), ..] if is_punct(hash, '#') => {
            let is_rule = begins_with(attribute.stream(), &["range", "values", "turn"])
                || version == Version::Second && begins_with(attribute.stream(), &["default", "repr"]);
            if is_rule { 0 } else { 2 }
        }
        [hash, bang, TokenTree::Group(_), ..] if is_punct(hash, '#') && is_punct(bang, '!') => 3,
        [word, TokenTree::Group(_), ..] if is_word(word, "pub") => 2,
        [word, ..] if is_word(word, "pub") => 1,
        _ => 0,
    }
}
