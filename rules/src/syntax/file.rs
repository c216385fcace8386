//! Finds the `#[game]` structs in a Rust file, without parsing anything else in it.

use super::item::{is_punct, is_word};
use super::module::{Item, ItemKind, Module, flattened};
use super::{Description, attributes};
use crate::diagnostic::{Diagnostic, plain};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::collections::VecDeque;
use std::rc::Rc;

/// The tokens that the macro would be given for one struct, and what lies round it.
pub struct Source {
    pub name: String,
    pub attribute: TokenStream,
    pub item: TokenStream,
    /// The attributes above `#[game]`.
    above: TokenStream,
    module: Rc<Module>,
    /// The [`declarations`] of the whole file.
    file: Rc<Module>,
}

impl Source {
    /// Parses the game. Fails only if the item is no struct.
    pub fn parse(&self) -> Result<Description, Diagnostic> {
        let mut description = super::parse(self.attribute.clone(), self.item.clone())?;
        let whole = self.above.clone().into_iter().chain(self.item.clone()).collect();
        description.errors.extend(attributes::ignored(whole));
        for item in &self.module.items {
            if item.kind == ItemKind::Struct && item.name != self.name {
                description.errors.extend(attributes::ignored(item.tokens_without(None)));
            }
        }
        Ok(Description { file: Some(self.file.clone()), ..description.inside(self.module.clone()) })
    }
}

/// Every game in `file`, also inside modules and functions, but not in `macro_rules!` templates.
pub fn find_games(file: TokenStream) -> Vec<Source> {
    let mut games = Vec::new();
    let declared = Rc::new(declarations(file.clone()));
    let mut pending = VecDeque::from([(file, Rc::<Module>::default())]);
    while let Some((stream, module)) = pending.pop_front() {
        let tokens: Vec<TokenTree> = stream.into_iter().collect();
        let mut at = 0;
        while at < tokens.len() {
            if is_word(&tokens[at], "macro_rules") {
                at += 4;
            } else if is_punct(&tokens[at], '#')
                && let Some(attribute) = tokens.get(at + 1).and_then(game_arguments)
            {
                let item = up_to_end(&tokens[at + 2..]);
                let above = attributes_at_the_end(&tokens[..at]).iter().cloned().collect();
                at += 2 + item.len();
                if let [.., keyword, _, TokenTree::Group(body)] = item
                    && is_word(keyword, "mod")
                {
                    pending.push_back((body.stream(), Rc::new(Module::read(body.stream()))));
                    continue;
                }
                let name = item.windows(2).find_map(|pair| match &pair[1] {
                    TokenTree::Ident(name) if is_word(&pair[0], "struct") => Some(plain(name)),
                    _ => None,
                });
                let item = item.iter().cloned().collect();
                games.push(Source {
                    name: name.unwrap_or_default(),
                    attribute,
                    item,
                    above,
                    module: module.clone(),
                    file: declared.clone(),
                });
            } else {
                if let TokenTree::Group(group) = &tokens[at]
                    && group.delimiter() == Delimiter::Brace
                {
                    pending.push_back((group.stream(), Rc::default()));
                }
                at += 1;
            }
        }
    }
    games
}

/// The enums and the `impl` blocks of `file`, at any depth.
pub fn declarations(file: TokenStream) -> Module {
    let mut found = Vec::new();
    let mut pending = vec![file];
    while let Some(stream) = pending.pop() {
        let tokens = Vec::from_iter(stream);
        for (at, token) in tokens.iter().enumerate() {
            match token {
                TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => {
                    pending.push(group.stream())
                }
                keyword if is_word(keyword, "enum") || is_word(keyword, "impl") => {
                    let start = tokens[..at].iter().rposition(ends_item).map_or(0, |last| last + 1);
                    let head = tokens[start..at]
                        .iter()
                        .rposition(|word| is_word(word, "pub"))
                        .map_or(at, |word| start + word);
                    found.extend_from_slice(attributes_at_the_end(&tokens[..head]));
                    found.extend_from_slice(up_to_end(&tokens[at..]));
                }
                _ => {}
            }
        }
    }
    Module::read(found.into_iter().collect())
}

/// The number of the `#[game]` attribute on a struct of a module, and its arguments.
pub fn game_attribute(item: &Item) -> Option<(usize, TokenStream)> {
    let mut attributes = item.attributes.iter().enumerate().filter(|_| item.kind == ItemKind::Struct);
    attributes.find_map(|(at, brackets)| Some((at, game_arguments(&brackets.clone().into())?)))
}

/// The item that `tokens` begin with.
fn up_to_end(tokens: &[TokenTree]) -> &[TokenTree] {
    &tokens[..tokens.iter().position(ends_item).map_or(tokens.len(), |last| last + 1)]
}

fn attributes_at_the_end(tokens: &[TokenTree]) -> &[TokenTree] {
    let pairs = tokens.rchunks_exact(2).take_while(|pair| is_punct(&pair[0], '#')).count();
    &tokens[tokens.len() - 2 * pairs..]
}

fn ends_item(token: &TokenTree) -> bool {
    is_punct(token, ';') || matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace)
}

/// The arguments of `[game(…)]` or `[some::path::game(…)]`.
fn game_arguments(token: &TokenTree) -> Option<TokenStream> {
    let TokenTree::Group(brackets) = token else { return None };
    let tokens = flattened(brackets.stream());
    if tokens.iter().any(|token| is_punct(token, '=')) {
        return None;
    }
    match tokens.as_slice() {
        [.., name, TokenTree::Group(arguments)] if is_word(name, "game") => Some(arguments.stream()),
        [.., name] if is_word(name, "game") => Some(TokenStream::new()),
        _ => None,
    }
}
