//! The struct under `#[game]`, and its field attributes.

use super::module::derived;
use super::{Clauses, Description, Written};
use crate::diagnostic::{Diagnostic, Location, plain};
use crate::lists::{List, PushSome};
use crate::tokens::{begins_with, is_punct, is_word, refilled, stream, trees};
use foregone_engine::support::lists::CollectVec;
use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use quote::ToTokens;
use std::rc::Rc;
use syn::parse::ParseStream;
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
    const KEYWORDS: [&str; 8] = ["struct", "enum", "union", "fn", "impl", "mod", "trait", "type"];
    if let Some(token) = trees(item.clone()).find(|token| KEYWORDS.any(|word| is_word(token, word)))
        && !is_word(token, "struct")
    {
        let message = "`#[game(…)]` goes on a struct, whose fields say what a position is, and a bare `#[game]` on a module round it";
        return Err(Diagnostic::at(token, message));
    }
    let item: ItemStruct = syn::parse2(item)?;
    let mut errors = Vec::new();
    let deprecates = |attribute: &Attribute| attribute.path().is_ident("deprecated");
    let mut is_deprecated = item.attrs.any(deprecates);
    let mut written = Written::default();
    for field in &item.fields {
        is_deprecated |= field.attrs.any(deprecates);
        written.fields.extend(quote::quote!(#field,));
    }
    let mut derives = Vec::new();
    for attribute in &item.attrs {
        derives.append(&mut derived(attribute.meta.to_token_stream()));
    }
    errors.push_some(objection(&item));
    let is_uncheckable = !errors.is_empty();
    let named = if let Fields::Named(_) = item.fields { item.fields } else { Fields::Unit };
    let fields = members(named, &mut errors).mapped(|(_, field)| field.clone());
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
        let message = "a game cannot be generic; use `params` for what varies";
        return Some(Diagnostic::at(&item.generics, message));
    }
    if matches!(&item.fields, Fields::Named(fields) if !fields.named.is_empty()) {
        return None;
    }
    let message =
        format!("a game needs named fields, as in `struct {} {{ stones: u32 }}`", plain(&item.ident));
    Some(Diagnostic::at(&item.ident, message))
}

/// The fields of a struct or a variant, each with its name or else its number.
pub(crate) fn members(fields: Fields, errors: &mut Vec<Diagnostic>) -> Vec<(String, Rc<Field>)> {
    let mut members = Vec::new();
    for field in fields {
        let label = if let Some(name) = &field.ident { plain(name) } else { members.len().to_string() };
        let name = field.ident.unwrap_or_else(|| Ident::new("field", Location::of(&field.ty).first));
        let domain = domain(&field.attrs, &name, errors);
        members.push((label, Rc::new(Field { name, ty: field.ty, domain })));
    }
    members
}

/// Names between commas.
fn names(input: ParseStream<'_>) -> syn::Result<Vec<Ident>> {
    Ok(input.parse_terminated(<Ident as syn::parse::Parse>::parse, Token![,])?.into_iter().collect_vec())
}

fn domain(
    attributes: &[Attribute],
    field: &Ident,
    errors: &mut Vec<Diagnostic>,
) -> Option<(Domain, Location)> {
    let mut found = None;
    for attribute in attributes {
        let Some(name) = attribute.path().get_ident().map(Ident::to_string) else { continue };
        let variants = || attribute.parse_args_with(names);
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
        errors.push_some(problem.map(|message| Diagnostic::at(attribute, message)));
        let domain = parsed.ok().filter(|_| found.is_none()).unwrap_or(Domain::Broken);
        found = Some((domain, Location::of(&attribute.meta)));
    }
    found
}

/// The item as the user wrote it, less the attributes that only the macro understands.
/// It works on tokens, so that even an item that does not parse comes back.
pub fn without_field_attributes(item: TokenStream) -> TokenStream {
    let mut tokens = trees(item);
    let is_enum = tokens.any(|token| is_word(token, "enum"));
    for token in &mut tokens {
        let TokenTree::Group(body) = token else { continue };
        if !matches!(body.delimiter(), Delimiter::Brace | Delimiter::Parenthesis) {
            continue;
        }
        let mut kept = Vec::new();
        for token in body.stream() {
            if matches!(kept.last(), Some(last) if is_punct(last, '#')) && is_field_attribute(&token) {
                kept.pop();
            } else {
                kept.push(token);
            }
        }
        *token =
            refilled(body, if is_enum { without_field_attributes(stream(&kept)) } else { stream(&kept) });
    }
    stream(&tokens)
}

fn is_field_attribute(token: &TokenTree) -> bool {
    let TokenTree::Group(group) = token else { return false };
    match &trees(group.stream())[..] {
        // `#[$meta]` from `macro_rules!`.
        [inner @ TokenTree::Group(_), ..] => is_field_attribute(inner),
        [_, next, ..] if is_punct(next, ':') => false,
        inside => begins_with(inside, &ATTRIBUTES),
    }
}
