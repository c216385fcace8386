//! What a saved table knows its rules by. It comes from the tokens as they are written, so that it outlives
//! releases: `docs/format.md` defines it, and that of a version of the format may never change.

use super::{Description, Item, ItemKind, depth};
use crate::diagnostic::plain;
use crate::lists::{List, PushSome};
use crate::tokens::{begins_with, is_punct, is_word, stream, trees};
use foregone_engine::support::checksum::checksum;
use foregone_engine::support::lists::sort_by;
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
        line.append(&mut flipped.mapped(usize::to_string));
        Fingerprint {
            current: self.checksum(Version::Second, (!flipped.is_empty()).then_some(line)),
            first: self.checksum(Version::First, None),
            is_complete: self.clauses.native.is_none(),
        }
    }

    fn checksum(&self, version: Version, last_line: Option<Vec<String>>) -> u64 {
        let mut params = Vec::new();
        for param in &self.clauses.params {
            params.push(plain(&param.name));
            params.push(":".into());
            params.append(&mut words(param.ty.to_token_stream(), version));
        }
        let mut lines = vec![words(self.written.fields.clone(), version), params];
        let clauses = self.written.clauses.mapped(|clause| words(clause.clone(), version));
        for &keyword in &RULES {
            for clause in &clauses {
                let is_empty = matches!(&clause[..], [_, open, close] if open == "(" && close == ")");
                if matches!(clause.first(), Some(first) if first == keyword) && !is_empty {
                    lines.push(without_assume(clause));
                }
            }
        }
        lines.append(&mut self.used_items(&lines, version));
        lines.push_some(last_line);
        let mut text = String::from(if version == Version::First { "" } else { "2\n" });
        for line in &lines {
            text += &(line.join(" ") + "\n");
        }
        checksum(text.as_bytes())
    }

    /// The module's items that `lines` name, and those that they name in turn, by name.
    fn used_items(&self, lines: &[Vec<String>], version: Version) -> Vec<Vec<String>> {
        let mut unused = self.usable_items(version);
        let mut used = Vec::new();
        let mut unread = vec![plain(&self.name)];
        for line in lines {
            unread.extend_from_slice(line);
        }
        while let Some(word) = unread.pop() {
            for item in &mut unused {
                if !item.keys.contains(&word) {
                    continue;
                }
                item.keys.clear();
                // An item that is too deep for a game to use is no rule.
                if depth::check(item.tokens.clone()).is_ok() {
                    let mut line = words(item.tokens.clone(), version);
                    unread.extend_from_slice(&line);
                    line.insert(0, item.name.clone());
                    used.push(line);
                }
            }
        }
        sort_by(&mut used, &Vec::cmp);
        used.mapped(|line| line[1..].to_vec())
    }

    fn usable_items(&self, version: Version) -> Vec<Usable> {
        use ItemKind::{Alias, Const, Enum, Function, Impl, Static, Struct, Trait, Use};
        let own_name = plain(&self.name);
        let mut usable: Vec<Usable> = Vec::new();
        for item in &self.module.all_items() {
            let tokens = item.tokens_without(None);
            let name = item.name.clone();
            match item.kind {
                Const | Enum | Struct | Alias if name != "_" && name != own_name => {
                    if version == Version::First
                        && let Some(earlier) = usable.position(|earlier| earlier.name == name)
                    {
                        usable.remove(earlier);
                    }
                    usable.push(Usable { name, keys: item.ident.as_slice().mapped(plain), tokens });
                }
                _ if version == Version::First || item.owner.is_some() => {}
                Function | Static | Trait => usable.push(Usable { keys: vec![name.clone()], name, tokens }),
                Use => usable.push_some(self.import_from_the_module(item)),
                Impl => usable.append(&mut implemented(item)),
                _ => {}
            }
        }
        usable
    }

    /// A `use`, if it names an enum of the module. It counts wherever that enum does.
    fn import_from_the_module(&self, item: &Item) -> Option<Usable> {
        let tokens = item.tokens_without(None);
        depth::check(tokens.clone()).ok()?;
        let path = words(tokens.clone(), Version::Second);
        let is_enum = |word: &String| self.module.named(word).any(|named| named.kind == ItemKind::Enum);
        let keys = path.filter_mapped(|word| {
            if word.starts_with(char::is_uppercase) || is_enum(word) { Some(word.clone()) } else { None }
        });
        if path.any(is_enum) { Some(Usable { name: "use".into(), keys, tokens }) } else { None }
    }
}

/// The functions of an `impl` block, or the whole of it if it is for a trait.
fn implemented(block: &Item) -> Vec<Usable> {
    let [head @ .., TokenTree::Group(body)] = &block.rest[..] else { return Vec::new() };
    let mut names = head.get(1..).unwrap_or_default().mapped(ToString::to_string);
    if let Some(at) = names.position(|word| word == "for") {
        if matches!(names[..at].last(), Some(name) if IDLE_TRAITS.contains(&name.as_str())) {
            return Vec::new();
        }
        names.retain(|word| word.starts_with(char::is_uppercase));
        return vec![Usable { name: "impl".into(), keys: names, tokens: block.tokens_without(None) }];
    }
    Item::all_in(&trees(body.stream())).filter_mapped(|item| {
        let mut tokens = stream(head);
        tokens.extend(item.tokens_without(None));
        if item.kind == ItemKind::Function {
            Some(Usable { name: "impl".into(), keys: vec![item.name.clone()], tokens })
        } else {
            None
        }
    })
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
    let mut at = 0;
    clause.filter_mapped(|word| {
        at += 1;
        if is_assume(at - 1) { None } else { Some(word.clone()) }
    })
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
                if text.starts_with('-') {
                    words.push("-".into());
                }
                words.push(text.trim_start_matches('-').into());
            }
            TokenTree::Punct(punct) => match punct.as_char() {
                ',' if matches!(words.last(), Some(last) if last == "}") => {}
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
    let mut opened = Vec::new();
    for token in tokens {
        match token {
            TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
                opened.append(&mut visible(group.stream()))
            }
            other => opened.push(other),
        }
    }
    opened
}

/// How many of the first of `tokens` are a visibility, a doc comment or an attribute that is no rule.
fn ignored(tokens: &[TokenTree], version: Version) -> usize {
    match tokens {
        [hash, TokenTree::Group(attribute), ..] if is_punct(hash, '#') => {
            let is_rule = begins_with(&visible(attribute.stream()), &["range", "values", "turn"])
                || version == Version::Second
                    && begins_with(&visible(attribute.stream()), &["default", "repr"]);
            if is_rule { 0 } else { 2 }
        }
        [hash, bang, TokenTree::Group(_), ..] if is_punct(hash, '#') && is_punct(bang, '!') => 3,
        [word, TokenTree::Group(_), ..] if is_word(word, "pub") => 2,
        [word, ..] if is_word(word, "pub") => 1,
        _ => 0,
    }
}
