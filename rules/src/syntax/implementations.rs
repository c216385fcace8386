//! The `impl` blocks of a `#[game]` module.

use super::module::{Item, ItemKind, Module};
use crate::diagnostic::plain;
use crate::lists::List;
use crate::tokens::{is_punct, is_word, last_name, refilled, stream, trees};
use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::ToTokens;

/// An `impl` block. Its items are told apart, and parsed only if a game names them.
pub struct Block {
    pub owner: syn::Type,
    /// The last name in that type, if it is a path or a reference to one.
    pub owner_name: String,
    /// The name of its trait, and what follows that in angle brackets.
    pub implemented: Option<String>,
    pub arguments: TokenStream,
    /// They have its `#[cfg]`s.
    pub items: Vec<Item>,
}

impl Block {
    /// Reads `block`, if it is an `impl` without generic types.
    pub(super) fn read(block: &Item) -> Option<Self> {
        let [keyword, head @ .., TokenTree::Group(_)] = &block.rest[..] else { return None };
        let head = match head {
            [open, tick, _, close, head @ ..]
                if is_punct(open, '<') && is_punct(tick, '\'') && is_punct(close, '>') =>
            {
                head
            }
            _ => head,
        };
        if !is_word(keyword, "impl") || super::depth::check(stream(head)).is_err() {
            return None;
        }
        let split = head.position(|token| is_word(token, "for"));
        let owner: syn::Type = syn::parse2(stream(&head[split.map_or(0, |at| at + 1)..])).ok()?;
        let mut own = Self {
            owner_name: type_name(&owner),
            owner,
            implemented: None,
            arguments: TokenStream::new(),
            items: block.inner_items(),
        };
        if let Some(split) = split {
            let path: syn::Path = syn::parse2(stream(&head[..split])).ok()?;
            own.implemented = Some(last_name(&path));
            own.arguments = path.segments.last()?.arguments.to_token_stream();
        }
        Some(own)
    }

    /// Adds the functions that its trait provides, if that is one of `items`.
    pub(super) fn inherit(&mut self, items: &[Item]) {
        let is_own =
            |item: &Item| item.kind == ItemKind::Trait && Some(&item.name) == self.implemented.as_ref();
        let Some(declared) = items.find(is_own) else { return };
        let Some(TokenTree::Group(body)) = declared.rest.last() else { return };
        for mut item in Module::read(body.stream()).items {
            if item.kind == ItemKind::Function && !self.items.any(|own| own.name == item.name) {
                item.attributes.append(&mut declared.conditions());
                self.items.push(item);
            }
        }
    }
}

fn type_name(ty: &syn::Type) -> String {
    match crate::types::ungrouped_type(ty) {
        syn::Type::Reference(reference) => type_name(&reference.elem),
        syn::Type::Path(path) => last_name(&path.path),
        _ => String::new(),
    }
}

/// The constants of `block`, if it is a plain `impl Owner { … }`. They have its `#[cfg]`s, and `Self` spelled out.
pub(super) fn constants_of(block: &Item) -> Vec<Item> {
    let [keyword, TokenTree::Ident(owner), TokenTree::Group(_)] = &block.rest[..] else {
        return Vec::new();
    };
    if !is_word(keyword, "impl") {
        return Vec::new();
    }
    let mut constants = Vec::new();
    for mut item in block.inner_items() {
        if item.kind == ItemKind::Const {
            item.name = format!("{}::{}", plain(owner), item.name);
            item.owner = Some(owner.clone());
            // Reading a constant that is too deep reports that.
            if super::depth::check(item.tokens_without(None)).is_ok() {
                item.rest = spelled_out(&item.rest, owner);
            }
            constants.push(item);
        }
    }
    constants
}

fn spelled_out(tokens: &[TokenTree], owner: &Ident) -> Vec<TokenTree> {
    tokens.mapped(|token| match token {
        TokenTree::Ident(word) if word == "Self" => {
            let mut owner = owner.clone();
            owner.set_span(word.span());
            owner.into()
        }
        TokenTree::Group(group) => refilled(group, stream(&spelled_out(&trees(group.stream()), owner))),
        other => other.clone(),
    })
}
