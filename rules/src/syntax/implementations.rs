//! The `impl` blocks of a `#[game]` module.

use super::item::{is_punct, is_word};
use super::module::{Item, ItemKind, Module};
use crate::diagnostic::plain;
use proc_macro2::{Group, Ident, TokenStream, TokenTree};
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
        let [keyword, head @ .., TokenTree::Group(body)] = &block.rest[..] else { return None };
        let head = match head {
            [open, tick, _, close, head @ ..]
                if is_punct(open, '<') && is_punct(tick, '\'') && is_punct(close, '>') =>
            {
                head
            }
            _ => head,
        };
        if !is_word(keyword, "impl") || super::depth::check(head.iter().cloned().collect()).is_err() {
            return None;
        }
        let split = head.iter().position(|token| is_word(token, "for"));
        let owner: syn::Type =
            syn::parse2(head[split.map_or(0, |at| at + 1)..].iter().cloned().collect()).ok()?;
        let mut own = Self {
            owner_name: last_name(&owner),
            owner,
            implemented: None,
            arguments: TokenStream::new(),
            items: Vec::new(),
        };
        if let Some(split) = split {
            let path: syn::Path = syn::parse2(head[..split].iter().cloned().collect()).ok()?;
            own.implemented = Some(plain(&path.segments.last()?.ident));
            own.arguments = path.segments.last()?.arguments.to_token_stream();
        }
        let tokens = Vec::from_iter(body.stream());
        let mut rest = tokens.as_slice();
        while !rest.is_empty() {
            let (mut item, len) = Item::read(rest);
            rest = &rest[len..];
            item.attributes.extend(block.conditions().cloned());
            own.items.push(item);
        }
        Some(own)
    }

    /// Adds the functions that its trait provides, if that is one of `items`.
    pub(super) fn inherit(&mut self, items: &[Item]) {
        let is_own =
            |item: &&Item| item.kind == ItemKind::Trait && Some(&item.name) == self.implemented.as_ref();
        let Some(declared) = items.iter().find(is_own) else { return };
        let Some(TokenTree::Group(body)) = declared.rest.last() else { return };
        for mut item in Module::read(body.stream()).items {
            if item.kind == ItemKind::Function && !self.items.iter().any(|own| own.name == item.name) {
                item.attributes.extend(declared.conditions().cloned());
                self.items.push(item);
            }
        }
    }
}

fn last_name(ty: &syn::Type) -> String {
    match crate::types::ungrouped_type(ty) {
        syn::Type::Reference(reference) => last_name(&reference.elem),
        syn::Type::Path(path) => path.path.segments.last().map(|last| plain(&last.ident)).unwrap_or_default(),
        _ => String::new(),
    }
}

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
