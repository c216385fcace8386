//! Finds the `#[game]` structs in a Rust file, without parsing anything else in it.

use super::item::{is_punct, is_word};
use crate::diagnostic::plain;
use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// The tokens that the macro would be given for one struct.
pub struct Source {
    pub name: String,
    pub attribute: TokenStream,
    pub item: TokenStream,
}

/// Every game in `file`, also inside modules and functions, but not in `macro_rules!` templates.
pub fn find_games(file: TokenStream) -> Vec<Source> {
    let (mut games, mut pending) = (Vec::new(), std::collections::VecDeque::from([file]));
    while let Some(stream) = pending.pop_front() {
        let tokens: Vec<TokenTree> = stream.into_iter().collect();
        let mut at = 0;
        while at < tokens.len() {
            if is_word(&tokens[at], "macro_rules") {
                at += 4;
            } else if is_punct(&tokens[at], '#')
                && let Some(attribute) = tokens.get(at + 1).and_then(game_arguments)
            {
                let rest = &tokens[at + 2..];
                let item = &rest[..rest.iter().position(ends_item).map_or(rest.len(), |last| last + 1)];
                let name = item.windows(2).find_map(|pair| match &pair[1] {
                    TokenTree::Ident(name) if is_word(&pair[0], "struct") => Some(plain(name)),
                    _ => None,
                });
                games.push(Source {
                    name: name.unwrap_or_default(),
                    attribute,
                    item: item.iter().cloned().collect(),
                });
                at += 2 + item.len();
            } else {
                if let TokenTree::Group(group) = &tokens[at]
                    && group.delimiter() == Delimiter::Brace
                {
                    pending.push_back(group.stream());
                }
                at += 1;
            }
        }
    }
    games
}

fn ends_item(token: &TokenTree) -> bool {
    is_punct(token, ';') || matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace)
}

/// The arguments of `[game(…)]` or `[some::path::game(…)]`.
fn game_arguments(token: &TokenTree) -> Option<TokenStream> {
    let TokenTree::Group(brackets) = token else { return None };
    let tokens: Vec<TokenTree> = brackets.stream().into_iter().collect();
    match tokens.as_slice() {
        [.., name, TokenTree::Group(arguments)] if is_word(name, "game") => Some(arguments.stream()),
        [.., name] if is_word(name, "game") => Some(TokenStream::new()),
        _ => None,
    }
}
