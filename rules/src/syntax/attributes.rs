//! Field attributes that mean nothing. rustc refuses them for the macro, so a file that is read without it is checked here.

use super::item::ATTRIBUTES;
use crate::diagnostic::{Diagnostic, closest, plain};
use crate::lists::{List, PushSome};
use crate::tokens::{last_name, mentions, split_at_commas, stream};
use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::{Attribute, ItemStruct};

/// The attributes, and the tools with attributes, that rustc knows on a struct or a field.
const BUILT_IN: [&str; 17] = [
    "allow",
    "cfg",
    "cfg_attr",
    "clippy",
    "deny",
    "deprecated",
    "derive",
    "diagnostic",
    "doc",
    "expect",
    "forbid",
    "must_use",
    "non_exhaustive",
    "repr",
    "rust_analyzer",
    "rustfmt",
    "warn",
];

/// The derives that bring no field attributes.
const STANDARD_DERIVES: [&str; 9] =
    ["Clone", "Copy", "Debug", "Default", "Eq", "Hash", "Ord", "PartialEq", "PartialOrd"];

/// An error for each attribute of the struct `item` that the rules would pass over, though it may be meant for them.
pub(super) fn ignored(item: TokenStream) -> Vec<Diagnostic> {
    let item = super::depth::check(item.clone()).ok().and_then(|()| syn::parse2::<ItemStruct>(item).ok());
    let Some(item) = item else { return Vec::new() };
    let may_have_helpers = item.attrs.any(is_another_macro);
    let mut errors = Vec::new();
    for attribute in &item.attrs {
        let name = name(attribute);
        if ATTRIBUTES.contains(&name.as_str()) {
            errors.push(Diagnostic::at(attribute, format!("`#[{name}]` goes on a field, not on the struct")));
        }
    }
    for field in &item.fields {
        for attribute in &field.attrs {
            errors.push_some(
                objection(attribute, may_have_helpers).map(|message| Diagnostic::at(attribute, message)),
            );
        }
    }
    errors
}

fn objection(attribute: &Attribute, may_have_helpers: bool) -> Option<String> {
    let name = name(attribute);
    if name == "cfg_attr" && gives_a_domain(attribute) {
        return Some("the rules cannot see into `#[cfg_attr]`; write the attribute itself".into());
    }
    if is_built_in(attribute) || ATTRIBUTES.contains(&name.as_str()) {
        return None;
    }
    match closest(&last_name(attribute.path()), &ATTRIBUTES) {
        Some(meant) => Some(format!("unknown attribute `#[{name}]`; did you mean `#[{meant}]`?")),
        None if may_have_helpers => None,
        None => Some(format!(
            "unknown attribute `#[{name}]`; a field may have `#[range]`, `#[values]` or `#[turn]`"
        )),
    }
}

/// Whether `#[cfg_attr(condition, …)]` lists one of the rules' attributes.
fn gives_a_domain(attribute: &Attribute) -> bool {
    let Ok(list) = attribute.meta.require_list() else { return false };
    let listed = split_at_commas(list.tokens.clone());
    listed.len() > 1 && listed[1..].any(|entry| mentions(stream(&entry[..1]), &ATTRIBUTES))
}

/// Whether `attribute` may run a macro that is not `#[game]`, which may have field attributes of its own.
fn is_another_macro(attribute: &Attribute) -> bool {
    let derives = super::module::derived(attribute.meta.to_token_stream());
    let is_game = last_name(attribute.path()) == "game";
    derives.any(|derive| !STANDARD_DERIVES.contains(&derive.as_str()))
        || attribute.path().is_ident("cfg_attr")
        || !(is_game || is_built_in(attribute))
}

fn is_built_in(attribute: &Attribute) -> bool {
    attribute.path().segments.first().is_some_and(|first| BUILT_IN.contains(&plain(&first.ident).as_str()))
}

fn name(attribute: &Attribute) -> String {
    attribute.path().to_token_stream().to_string().replace(' ', "")
}
