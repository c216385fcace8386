//! The move enum and the params struct. They need only the syntax, so a faulty game gets them too.

use crate::fallback::compile_error;
use crate::names::{Names, distinct, generated, type_tokens};
use crate::{from_str, native};
use foregone_rules::diagnostic::{Diagnostic, plain};
use foregone_rules::syntax::{Clauses, Description, Move};
use foregone_rules::types::{IntType, Layout};
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};

pub fn emit(description: &Description, names: &Names, first_error: Option<&Diagnostic>) -> TokenStream {
    let non_exhaustive = description.clauses.non_exhaustive.map(|_| quote!(#[non_exhaustive]));
    let attributes = quote! {
        #[derive(
            ::core::fmt::Debug, ::core::clone::Clone, ::core::marker::Copy,
            ::core::cmp::PartialEq, ::core::cmp::Eq, ::core::hash::Hash,
        )]
        #non_exhaustive
    };
    let moves = move_enum(description, names, &attributes);
    let params = if are_params_known(&description.clauses) {
        params_struct(description, names, &attributes)
    } else {
        // rustc accepts any use of a type that depends on an error, and reports a repeated error only once.
        let (visibility, name) = (&description.visibility, names.params_type(quote!('a)));
        let error = first_error.map(compile_error);
        Some(quote!(#visibility type #name = <[(); #error] as ::core::iter::IntoIterator>::Item;))
    };
    quote!(#moves #params)
}

/// Whether the params can be declared as a struct, as they can in every game without errors.
pub fn are_params_known(clauses: &Clauses) -> bool {
    let suits = |ty: Layout| matches!(foregone_rules::types::list_item(&ty), Layout::Int(_) | Layout::Bool);
    !clauses.has_unread_params
        && clauses.params.iter().all(|param| foregone_rules::types::read(&param.ty).is_ok_and(suits))
}

/// The user's doc comments, or else `fallback`.
pub fn docs(written: &[syn::Attribute], fallback: &str) -> TokenStream {
    if written.is_empty() { quote!(#[doc = #fallback]) } else { quote!(#(#written)*) }
}

fn declared(ty: Option<&syn::Type>) -> TokenStream {
    type_tokens(&ty.and_then(|ty| foregone_rules::types::read(ty).ok()).unwrap_or(Layout::Int(IntType::I64)))
}

/// The variant of `choice` under the path `owner`, with each binder's field followed by `: value(n)`.
pub fn variant(owner: &TokenStream, choice: &Move, value: impl Fn(usize) -> TokenStream) -> TokenStream {
    let name = generated(&choice.name);
    let fields =
        distinct(&choice.binders, |binder| &binder.name).into_iter().enumerate().map(|(at, binder)| {
            let (field, value) = (generated(&binder.name), value(at));
            quote!(#field: #value)
        });
    if choice.binders.is_empty() { quote!(#owner::#name) } else { quote!(#owner::#name { #(#fields),* }) }
}

fn move_enum(description: &Description, names: &Names, attributes: &TokenStream) -> TokenStream {
    let (visibility, name, moves) =
        (&description.visibility, &names.moves, distinct(&description.clauses.moves, |choice| &choice.name));
    let is_native = description.clauses.native.is_some();
    let variants = moves.iter().map(|choice| {
        let (docs, name) =
            (docs(&choice.docs, &format!(" The move `{}`.", plain(&choice.name))), generated(&choice.name));
        let fields = distinct(&choice.binders, |binder| &binder.name).into_iter().map(|binder| {
            let doc = format!(" The value chosen for `{}`.", plain(&binder.name));
            let ty =
                binder.ty.as_ref().filter(|ty| matches!(foregone_rules::types::read(ty), Ok(Layout::Int(_))));
            let ty = if is_native { native::binder_type(binder) } else { declared(ty) };
            let name = generated(&binder.name);
            quote!(#[doc = #doc] #name: #ty)
        });
        if choice.binders.is_empty() { quote!(#docs #name) } else { quote!(#docs #name { #(#fields),* }) }
    });
    let arms = moves.iter().map(|choice| {
        let values: Vec<_> = (0..distinct(&choice.binders, |binder| &binder.name).len())
            .map(|at| format_ident!("__binder_{at}"))
            .collect();
        let pattern = variant(&quote!(Self), choice, |at| values[at].to_token_stream());
        let arguments = if values.is_empty() {
            String::new()
        } else {
            format!("({})", vec![if is_native { "{:?}" } else { "{}" }; values.len()].join(", "))
        };
        let template = plain(&choice.name) + &arguments;
        quote!(#pattern => ::core::write!(__formatter, #template #(, #values)*))
    });
    let doc = format!(" A move in `{}`.", names.title);
    let derives = description
        .clauses
        .derives
        .iter()
        .filter(|derive| !from_str::is_ours(derive) && !is_standard(derive));
    quote! {
        #[doc = #doc]
        #attributes
        #(#[derive(#derives)])*
        #visibility enum #name { #(#variants,)* }

        impl ::core::fmt::Display for #name {
            fn fmt(&self, __formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                match *self { #(#arms,)* }
            }
        }
    }
}

/// Whether every move enum has `derive`, so that asking for it changes nothing.
fn is_standard(derive: &syn::Path) -> bool {
    ["Debug", "Clone", "Copy", "PartialEq", "Eq", "Hash"].into_iter().any(|name| derive.is_ident(name))
}

fn params_struct(description: &Description, names: &Names, attributes: &TokenStream) -> Option<TokenStream> {
    names.params.as_ref()?;
    let (visibility, params) =
        (&description.visibility, distinct(&description.clauses.params, |param| &param.name));
    let fields = params.iter().map(|param| {
        let docs = docs(&param.docs, &format!(" The param `{}`.", plain(&param.name)));
        let (name, ty) = (generated(&param.name), declared(Some(&param.ty)));
        quote!(#docs #visibility #name: #ty)
    });
    let setters = params.iter().map(|param| {
        let (name, ty) = (generated(&param.name), declared(Some(&param.ty)));
        let (setter, doc) = (
            format_ident!("with_{}", plain(&name)),
            format!(" These params with another `{}`.", plain(&name)),
        );
        quote! {
            #[doc = #doc]
            #[must_use]
            #visibility const fn #setter(mut self, __value: #ty) -> Self {
                self.#name = __value;
                self
            }
        }
    });
    let ty = names.params_type(quote!('a));
    let lifetime = (ty.clone().into_iter().count() > 1).then(|| quote!(<'a>));
    let doc = format!(" The params of `{}`.", names.title);
    Some(quote! {
        #[doc = #doc]
        #attributes
        #visibility struct #ty { #(#fields,)* }

        impl #lifetime #ty { #(#setters)* }
    })
}
