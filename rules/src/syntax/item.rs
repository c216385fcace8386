//! The struct under `#[game]`, and its field attributes.

use super::module::derived;
use super::{Clauses, Description, Written};
use crate::diagnostic::{Diagnostic, Location, plain};
use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};
use quote::ToTokens;
use syn::punctuated::Punctuated;
use syn::{Attribute, Expr, Fields, ItemStruct, Token, Type};

pub(super) const ATTRIBUTES: [&str; 3] = ["range", "values", "turn"];

/// One field of the struct.
pub struct Field {
    pub name: Ident,
    pub ty: Type,
    /// Its attribute, and where that is.
    pub domain: Option<(Domain, Location)>,
}

/// What a field's attribute says.
pub enum Domain {
    Range(Box<Expr>),
    Values(Vec<Ident>),
    /// Empty if it has no list.
    Turn(Vec<Ident>),
    /// The attribute has an error, which has been reported.
    Broken,
}

pub(super) fn parse(item: TokenStream) -> Result<Description, Diagnostic> {
    let keyword = |token: &TokenTree| {
        ["struct", "enum", "union", "fn", "impl", "mod", "trait", "type"]
            .into_iter()
            .find(|word| is_word(token, word))
    };
    if let Some(token) = item.clone().into_iter().find(|token| keyword(token).is_some())
        && keyword(&token) != Some("struct")
    {
        return Err(Diagnostic::at(
            &token,
            "`#[game(…)]` goes on a struct, whose fields say what a position is, and a bare `#[game]` on a module round it",
        ));
    }
    let item: ItemStruct = syn::parse2(item)?;
    let mut errors = Vec::new();
    let mut attributes = item.attrs.iter().chain(item.fields.iter().flat_map(|field| &field.attrs));
    let is_deprecated = attributes.any(|attribute| attribute.path().is_ident("deprecated"));
    let written = Written {
        fields: item.fields.iter().map(|field| quote::quote!(#field,)).collect(),
        ..Written::default()
    };
    let derives = item.attrs.iter().flat_map(|attribute| derived(attribute.meta.to_token_stream())).collect();
    errors.extend(objection(&item));
    let is_uncheckable = !errors.is_empty();
    let named = if let Fields::Named(_) = item.fields { item.fields } else { Fields::Unit };
    let fields = members(named, &mut errors).into_iter().map(|(_, field)| field.into()).collect();
    Ok(Description {
        name: item.ident,
        visibility: item.vis,
        generics: item.generics,
        fields,
        is_deprecated,
        derives,
        clauses: Clauses::default(),
        module: Default::default(),
        file: None,
        written,
        errors,
        is_uncheckable,
    })
}

/// Why the game's struct cannot be read at all.
fn objection(item: &ItemStruct) -> Option<Diagnostic> {
    if !item.generics.params.is_empty() {
        return Some(Diagnostic::at(
            &item.generics,
            "a game cannot be generic; use `params` for what varies",
        ));
    }
    if matches!(&item.fields, Fields::Named(fields) if !fields.named.is_empty()) {
        return None;
    }
    let message =
        format!("a game needs named fields, as in `struct {} {{ stones: u32 }}`", plain(&item.ident));
    Some(Diagnostic::at(&item.ident, message))
}

/// The fields of a struct or a variant, each with its name or else its number.
pub(crate) fn members(fields: Fields, errors: &mut Vec<Diagnostic>) -> Vec<(String, Field)> {
    let mut members = Vec::new();
    for (number, field) in fields.into_iter().enumerate() {
        let label = field.ident.as_ref().map_or(number.to_string(), plain);
        let name = field.ident.unwrap_or_else(|| Ident::new("field", Location::of(&field.ty).first));
        members.push((label, Field { domain: domain(&field.attrs, &name, errors), name, ty: field.ty }));
    }
    members
}

fn domain(
    attributes: &[Attribute],
    field: &Ident,
    errors: &mut Vec<Diagnostic>,
) -> Option<(Domain, Location)> {
    let mut found = None;
    for attribute in attributes {
        let Some(name) = attribute.path().get_ident().map(Ident::to_string) else { continue };
        let variants = || {
            attribute.parse_args_with(Punctuated::<Ident, Token![,]>::parse_terminated).map(Vec::from_iter)
        };
        let (parsed, form) = match name.as_str() {
            "range" => (attribute.parse_args().map(Domain::Range), "a range, as in `#[range(0..=9)]`"),
            "values" => {
                (variants().map(Domain::Values), "bare variant names, as in `#[values(Empty, X, O)]`")
            }
            "turn" if matches!(attribute.meta, syn::Meta::Path(_)) => (Ok(Domain::Turn(Vec::new())), ""),
            "turn" => (
                variants().map(Domain::Turn),
                "the bare names of two variants of the field's enum, as in `#[turn(X, O)]`",
            ),
            "cfg" => {
                let message = format!(
                    "`#[cfg]` on the field `{}` is not supported; put it on the whole struct",
                    plain(field)
                );
                errors.push(Diagnostic::at(attribute, message));
                (Ok(Domain::Broken), "")
            }
            _ => continue,
        };
        let problem = match (&parsed, &found) {
            (Ok(Domain::Broken), _) | (_, Some((Domain::Broken, _))) => None,
            (Err(_), _) => Some(format!("`#[{name}]` takes {form}")),
            (_, Some(_)) => {
                Some(format!("`{}` has two of `#[range]`, `#[values]` and `#[turn]`; keep one", plain(field)))
            }
            (Ok(_), None) => None,
        };
        errors.extend(problem.map(|message| Diagnostic::at(attribute, message)));
        let domain = parsed.ok().filter(|_| found.is_none()).unwrap_or(Domain::Broken);
        found = Some((domain, Location::of(&attribute.meta)));
    }
    found
}

pub(super) fn is_word(token: &TokenTree, word: &str) -> bool {
    matches!(token, TokenTree::Ident(ident) if ident == word)
}

pub(super) fn is_punct(token: &TokenTree, symbol: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == symbol)
}

/// The item as the user wrote it, less the attributes that only the macro understands.
/// It works on tokens, so that even an item that does not parse comes back.
pub fn without_field_attributes(item: TokenStream) -> TokenStream {
    let is_enum = item.clone().into_iter().any(|token| is_word(&token, "enum"));
    let strip = |token| match token {
        TokenTree::Group(body) if matches!(body.delimiter(), Delimiter::Brace | Delimiter::Parenthesis) => {
            let mut kept: Vec<TokenTree> = Vec::new();
            for token in body.stream() {
                if kept.last().is_some_and(|last| is_punct(last, '#')) && is_field_attribute(&token) {
                    kept.pop();
                } else {
                    kept.push(token);
                }
            }
            let kept = kept.into_iter().collect();
            let mut stripped =
                Group::new(body.delimiter(), if is_enum { without_field_attributes(kept) } else { kept });
            stripped.set_span(body.span());
            TokenTree::Group(stripped)
        }
        other => other,
    };
    item.into_iter().map(strip).collect()
}

fn is_field_attribute(token: &TokenTree) -> bool {
    let TokenTree::Group(group) = token else { return false };
    let mut inside = group.stream().into_iter();
    match inside.next() {
        // `#[$meta]` from `macro_rules!`.
        Some(inner @ TokenTree::Group(_)) => is_field_attribute(&inner),
        Some(first) => {
            ATTRIBUTES.iter().any(|name| is_word(&first, name))
                && !inside.next().is_some_and(|next| is_punct(&next, ':'))
        }
        None => false,
    }
}
