//! The move enum and the params struct. A faulty game gets them too, as far as their types are known.

use crate::native;
use crate::tokens::names::{Names, distinct, generated};
use crate::tokens::types::public_type;
use crate::tokens::written::{compile_error, docs, variant};
use foregone_rules::diagnostic::{Diagnostic, plain};
use foregone_rules::game::Game;
use foregone_rules::syntax::{Description, Move, is_from_str};
use foregone_rules::types::Layout;
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};

pub fn emit(
    description: &Description,
    names: &Names,
    game: &Game,
    first_error: Option<&Diagnostic>,
) -> TokenStream {
    let non_exhaustive = description.clauses.non_exhaustive.map(|_| quote!(#[non_exhaustive]));
    let attributes = quote! {
        #[derive(
            ::core::fmt::Debug, ::core::clone::Clone, ::core::marker::Copy,
            ::core::cmp::PartialEq, ::core::cmp::Eq, ::core::hash::Hash,
        )]
        #non_exhaustive
    };
    let moves = move_enum(description, names, game, &attributes);
    let params = if names.are_params_known {
        params_struct(description, names, game, &attributes)
    } else {
        // rustc accepts any use of a type that depends on an error, and reports a repeated error only once.
        let visibility = &description.visibility;
        let name = names.params_type(quote!('a));
        let error = first_error.map(compile_error);
        Some(quote!(#visibility type #name = <[(); #error] as ::core::iter::IntoIterator>::Item;))
    };
    quote!(#moves #params)
}

/// The type of the field `name` of the move `choice`.
fn field_type(description: &Description, game: &Game, choice: &Move, name: &syn::Ident) -> TokenStream {
    let binder = choice.binders.iter().find(|binder| binder.names.contains(name));
    if let Some(binder) = binder.filter(|_| description.clauses.native.is_some()) {
        return native::field_type(binder, name);
    }
    let number = description.clauses.moves.iter().position(|other| std::ptr::eq(other, choice));
    let mut fields = number.and_then(|number| game.schema.binders.get(number)).into_iter().flatten();
    public_type(
        game,
        fields.find(|field| field.name == plain(name)).map_or(&Layout::Never, |field| &field.layout),
    )
}

fn move_enum(description: &Description, names: &Names, game: &Game, attributes: &TokenStream) -> TokenStream {
    let visibility = &description.visibility;
    let name = &names.moves;
    let moves = distinct(&description.clauses.moves, |choice| &choice.name);
    let variants = moves.iter().map(|choice| {
        let docs = docs(&choice.docs, &format!(" The move `{}`.", plain(&choice.name)));
        let name = generated(&choice.name);
        let field_names = choice.field_names();
        let fields = distinct(&field_names, |name| *name).into_iter().map(|name| {
            let doc = format!(" The value chosen for `{}`.", plain(name));
            let ty = field_type(description, game, choice, name);
            let name = generated(name);
            quote!(#[doc = #doc] #name: #ty)
        });
        if choice.binders.is_empty() { quote!(#docs #name) } else { quote!(#docs #name { #(#fields),* }) }
    });
    let arms = moves.iter().map(|choice| {
        let values: Vec<_> = (0..distinct(&choice.field_names(), |name| *name).len())
            .map(|at| format_ident!("__binder_{at}"))
            .collect();
        let pattern = variant(&quote!(Self), choice, &mut |at| values[at].to_token_stream());
        let arguments = if values.is_empty() {
            String::new()
        } else {
            format!("({})", vec!["{:?}"; values.len()].join(", "))
        };
        let template = plain(&choice.name) + &arguments;
        quote!(#pattern => ::core::write!(__formatter, #template #(, #values)*))
    });
    let doc = format!(" A move in `{}`.", names.title);
    let derives =
        description.clauses.derives.iter().filter(|derive| !is_from_str(derive) && !is_standard(derive));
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

fn params_struct(
    description: &Description,
    names: &Names,
    game: &Game,
    attributes: &TokenStream,
) -> Option<TokenStream> {
    names.params.as_ref()?;
    let visibility = &description.visibility;
    let params = distinct(&description.clauses.params, |param| &param.name);
    let declared = |name: &syn::Ident| {
        let param = game.params.iter().find(|param| param.name == plain(name));
        public_type(game, param.map_or(&Layout::Never, |param| &param.ty))
    };
    let fields = params.iter().map(|param| {
        let docs = docs(&param.docs, &format!(" The param `{}`.", plain(&param.name)));
        let name = generated(&param.name);
        let ty = declared(&param.name);
        quote!(#docs #visibility #name: #ty)
    });
    let setters = params.iter().map(|param| {
        let name = generated(&param.name);
        let ty = declared(&param.name);
        let setter = format_ident!("with_{}", plain(&name));
        let doc = format!(" These params with another `{}`.", plain(&name));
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
