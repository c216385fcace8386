//! Finds the `#[game]` structs in a Rust file, without parsing anything else in it.

use super::module::{Item, ItemKind, Module};
use super::{Description, attributes};
use crate::diagnostic::{Diagnostic, plain};
use crate::lists::List;
use crate::tokens::{ends_item, flattened, is_punct, is_word, stream, trees};
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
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
        let mut whole = self.above.clone();
        whole.extend(self.item.clone());
        description.errors.append(&mut attributes::ignored(whole));
        for item in &self.module.items {
            if item.kind == ItemKind::Struct && item.name != self.name {
                description.errors.append(&mut attributes::ignored(item.tokens_without(None)));
            }
        }
        Ok(Description { file: Some(self.file.clone()), ..description.inside(self.module.clone()) })
    }
}

/// Every game in `file`, also inside modules and functions, but not in `macro_rules!` templates.
pub fn find_games(file: TokenStream) -> Vec<Source> {
    let mut games = Vec::new();
    let declared = Rc::new(declarations(file.clone()));
    let mut blocks = vec![(file, Rc::<Module>::default())];
    let mut next = 0;
    while let Some((block, module)) = blocks.get(next) {
        next += 1;
        let tokens = trees(block.clone());
        let module = module.clone();
        let mut at = 0;
        while at < tokens.len() {
            if is_word(&tokens[at], "macro_rules") {
                at += 4;
            } else if is_punct(&tokens[at], '#')
                && let Some(attribute) = tokens.get(at + 1).and_then(game_arguments)
            {
                let item = up_to_end(&tokens[at + 2..]);
                let above = stream(attributes_at_the_end(&tokens[..at]));
                at += 2 + item.len();
                if let [.., keyword, _, TokenTree::Group(body)] = item
                    && is_word(keyword, "mod")
                {
                    blocks.push((body.stream(), Rc::new(Module::read(body.stream()))));
                    continue;
                }
                let name = match item
                    .position(|token| is_word(token, "struct"))
                    .and_then(|keyword| item.get(keyword + 1))
                {
                    Some(TokenTree::Ident(name)) => plain(name),
                    _ => String::new(),
                };
                games.push(Source {
                    name,
                    attribute,
                    item: stream(item),
                    above,
                    module: module.clone(),
                    file: declared.clone(),
                });
            } else {
                if let TokenTree::Group(group) = &tokens[at]
                    && group.delimiter() == Delimiter::Brace
                {
                    blocks.push((group.stream(), Rc::default()));
                }
                at += 1;
            }
        }
    }
    games
}

/// The enums and the `impl` blocks of `file`, at any depth.
pub fn declarations(file: TokenStream) -> Module {
    let mut found = TokenStream::new();
    let mut pending = vec![file];
    while let Some(block) = pending.pop() {
        let tokens = trees(block);
        for (at, token) in tokens.iter().enumerate() {
            match token {
                TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => {
                    pending.push(group.stream())
                }
                keyword if is_word(keyword, "enum") || is_word(keyword, "impl") => {
                    let start = if let Some(last) = tokens[..at].rposition(ends_item) { last + 1 } else { 0 };
                    let head = tokens[start..at]
                        .rposition(|word| is_word(word, "pub"))
                        .map_or(at, |word| start + word);
                    found.extend(stream(attributes_at_the_end(&tokens[..head])));
                    found.extend(stream(up_to_end(&tokens[at..])));
                }
                _ => {}
            }
        }
    }
    Module::read(found)
}

/// The number of the `#[game]` attribute on a struct of a module, and its arguments.
pub fn game_attribute(item: &Item) -> Option<(usize, TokenStream)> {
    let arguments = |brackets: &Group| game_arguments(&brackets.clone().into());
    let at = item
        .attributes
        .position(|brackets| item.kind == ItemKind::Struct && arguments(brackets).is_some())?;
    Some((at, arguments(&item.attributes[at])?))
}

/// The item that `tokens` begin with.
fn up_to_end(tokens: &[TokenTree]) -> &[TokenTree] {
    &tokens[..tokens.position(ends_item).map_or(tokens.len(), |last| last + 1)]
}

fn attributes_at_the_end(tokens: &[TokenTree]) -> &[TokenTree] {
    let mut first = tokens.len();
    while first >= 2 && is_punct(&tokens[first - 2], '#') {
        first -= 2;
    }
    &tokens[first..]
}

/// The arguments of `[game(…)]` or `[some::path::game(…)]`.
fn game_arguments(token: &TokenTree) -> Option<TokenStream> {
    let TokenTree::Group(brackets) = token else { return None };
    let tokens = flattened(brackets.stream());
    if tokens.any(|token| is_punct(token, '=')) {
        return None;
    }
    match tokens.as_slice() {
        [.., name, TokenTree::Group(arguments)] if is_word(name, "game") => Some(arguments.stream()),
        [.., name] if is_word(name, "game") => Some(TokenStream::new()),
        _ => None,
    }
}
