//! What a saved table knows its rules by. It comes from the tokens as they are written, so that it outlives
//! releases: `docs/saved.md` defines it, and it may never change.

use super::item::{is_punct, is_word};
use super::{Description, Item, ItemKind, depth};
use crate::diagnostic::plain;
use foregone_engine::support::checksum::checksum;
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::ToTokens;
use std::collections::BTreeMap;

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

impl Description {
    /// The fingerprint of the rules.
    pub fn fingerprint(&self) -> u64 {
        let params = self.clauses.params.iter().flat_map(|param| {
            [plain(&param.name), ":".into()].into_iter().chain(words(param.ty.to_token_stream()))
        });
        let mut clauses: Vec<_> = self.written.clauses.iter().cloned().map(words).collect();
        clauses.retain(|clause| {
            clause
                .split_first()
                .is_some_and(|(keyword, rest)| RULES.contains(&keyword.as_str()) && rest != ["(", ")"])
        });
        clauses.sort();
        let mut lines = vec![words(self.written.fields.clone()), params.collect()];
        lines.extend(clauses);
        lines.extend(self.used_items(&lines));
        let text: String = lines.iter().map(|line| line.join(" ") + "\n").collect();
        checksum(text.as_bytes())
    }

    /// The module's items that `lines` name, and those that they name in turn, by name.
    fn used_items(&self, lines: &[Vec<String>]) -> Vec<Vec<String>> {
        let mut used = BTreeMap::new();
        let mut unread: Vec<String> = lines.concat();
        while let Some(word) = unread.pop() {
            if let Some(tokens) = self.module_item(&word).filter(|_| !used.contains_key(&word)) {
                let item = words(tokens);
                unread.extend(item.iter().cloned());
                used.insert(word.clone(), item);
            }
            let is_called_so = |item: &&Item| item.ident.as_ref().is_some_and(|ident| plain(ident) == word);
            let associated = self.module.associated.iter().filter(is_called_so);
            unread.extend(associated.map(|item| item.name.clone()));
        }
        used.into_values().collect()
    }

    /// The constant or the type of the module that is called `name`, unless that is too deep for a game to use.
    fn module_item(&self, name: &str) -> Option<TokenStream> {
        use ItemKind::{Alias, Const, Enum, Struct};
        let item = self
            .module
            .named(name)
            .filter(|item| matches!(item.kind, Const | Enum | Struct | Alias))
            .last()?;
        let tokens = item.tokens_without(None);
        (name != "_" && name != plain(&self.name) && depth::check(tokens.clone()).is_ok()).then_some(tokens)
    }
}

/// Each name, literal, bracket and character of punctuation in `tokens`, less those that mean nothing to the rules.
fn words(tokens: TokenStream) -> Vec<String> {
    let mut words = Vec::new();
    push_words(tokens, &mut words);
    drop_comma(&mut words);
    words
}

fn push_words(tokens: TokenStream, words: &mut Vec<String>) {
    let tokens = visible(tokens);
    let mut rest = tokens.as_slice();
    while let [token, after @ ..] = rest {
        let ignored = ignored(rest);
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
                push_words(group.stream(), words);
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
fn ignored(tokens: &[TokenTree]) -> usize {
    let begins_with = |tokens: TokenStream, names: &[&str]| {
        visible(tokens).first().is_some_and(|first| names.iter().any(|name| is_word(first, name)))
    };
    match tokens {
        [hash, TokenTree::Group(attribute), ..] if is_punct(hash, '#') => {
            if begins_with(attribute.stream(), &["range", "values", "turn"]) { 0 } else { 2 }
        }
        [hash, bang, TokenTree::Group(_), ..] if is_punct(hash, '#') && is_punct(bang, '!') => 3,
        [word, TokenTree::Group(_), ..] if is_word(word, "pub") => 2,
        [word, ..] if is_word(word, "pub") => 1,
        _ => 0,
    }
}
