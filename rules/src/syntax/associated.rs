//! The `const`s in the `impl` blocks of a `#[game]` module.

use super::item::is_word;
use super::module::{Item, ItemKind};
use crate::diagnostic::plain;
use proc_macro2::{Group, Ident, TokenTree};

/// The constants of `block`, if it is a plain `impl Owner { … }`. They have its `#[cfg]`s, and `Self` spelled out.
pub(super) fn constants_of(block: &Item) -> Vec<Item> {
    let [keyword, TokenTree::Ident(owner), TokenTree::Group(body)] = &block.rest[..] else {
        return Vec::new();
    };
    if !is_word(keyword, "impl") {
        return Vec::new();
    }
    let tokens = Vec::from_iter(body.stream());
    let mut rest = tokens.as_slice();
    let mut constants = Vec::new();
    while !rest.is_empty() {
        let (mut item, len) = Item::read(rest);
        rest = &rest[len..];
        if item.kind == ItemKind::Const {
            item.name = format!("{}::{}", plain(owner), item.name);
            item.owner = Some(owner.clone());
            item.attributes.extend(block.conditions().cloned());
            // Reading a constant that is too deep reports that.
            if super::depth::check(item.tokens_without(None)).is_ok() {
                item.rest = item.rest.into_iter().map(|token| spelled_out(token, owner)).collect();
            }
            constants.push(item);
        }
    }
    constants
}

fn spelled_out(token: TokenTree, owner: &Ident) -> TokenTree {
    match token {
        TokenTree::Ident(word) if word == "Self" => {
            let mut owner = owner.clone();
            owner.set_span(word.span());
            owner.into()
        }
        TokenTree::Group(group) => {
            let tokens = group.stream().into_iter().map(|token| spelled_out(token, owner));
            let mut rewritten = Group::new(group.delimiter(), tokens.collect());
            rewritten.set_span(group.span());
            rewritten.into()
        }
        other => other,
    }
}
