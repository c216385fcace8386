//! The move enum and the params struct. A faulty game gets them too, as far as their types are known.

use crate::native;
use crate::tokens::names::{Names, distinct, generated};
use crate::tokens::template::tokens;
use crate::tokens::types::public_type;
use crate::tokens::written::{compile_error, docs, variant};
use foregone_rules::diagnostic::{Diagnostic, plain};
use foregone_rules::game::Game;
use foregone_rules::lists::List;
use foregone_rules::syntax::{Description, Move, is_from_str};
use foregone_rules::types::Layout;
use proc_macro2::TokenStream;
use quote::format_ident;

pub fn emit(
    description: &Description,
    names: &Names,
    game: &Game,
    first_error: Option<&Diagnostic>,
) -> TokenStream {
    let non_exhaustive = description.clauses.non_exhaustive.map(|_| code!(#[non_exhaustive]));
    let attributes = code! {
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
        let name = names.params_type(code!('a));
        let error = first_error.map(compile_error);
        Some(code!(#visibility type #name = <[(); #error] as ::core::iter::IntoIterator>::Item;))
    };
    code!(#moves #params)
}

/// The type of the field `name` of the move `choice`.
fn field_type(description: &Description, game: &Game, choice: &Move, name: &syn::Ident) -> TokenStream {
    if description.clauses.native.is_some()
        && let Some(binder) = choice.binders.find(|binder| binder.names.contains(name))
    {
        return native::field_type(binder, name);
    }
    if let Some(number) = description.clauses.moves.position(|other| std::ptr::eq(other, choice))
        && let Some(fields) = game.schema.binders.get(number)
        && let Some(field) = fields.find(|field| field.name == plain(name))
    {
        return public_type(game, &field.layout);
    }
    public_type(game, &Layout::Never)
}

fn move_enum(description: &Description, names: &Names, game: &Game, attributes: &TokenStream) -> TokenStream {
    let visibility = &description.visibility;
    let name = &names.moves;
    let moves = distinct(&description.clauses.moves, |choice| &choice.name);
    let variants = moves.mapped(|choice| {
        let docs = docs(&choice.docs, &format!(" The move `{}`.", plain(&choice.name)));
        let name = generated(&choice.name);
        let field_names = choice.field_names();
        let fields = distinct(&field_names, |name| *name).mapped(|name| {
            let doc = format!(" The value chosen for `{}`.", plain(name));
            let ty = field_type(description, game, choice, name);
            let name = generated(name);
            code!(#[doc = #doc] #name: #ty)
        });
        if choice.binders.is_empty() { code!(#docs #name) } else { code!(#docs #name { #(#fields),* }) }
    });
    let arms = moves.mapped(|choice| {
        let values =
            distinct(&choice.field_names(), |name| *name).enumerated(|at, _| format_ident!("__binder_{at}"));
        let pattern = variant(&code!(Self), choice, &mut |at| tokens(&values[at]));
        let arguments = if values.is_empty() {
            String::new()
        } else {
            format!("({{:?}}{})", ", {:?}".repeat(values.len() - 1))
        };
        let template = plain(&choice.name) + &arguments;
        code!(#pattern => ::core::write!(__formatter, #template #(, #values)*))
    });
    let doc = format!(" A move in `{}`.", names.title);
    let is_extra = |derive| !is_from_str(derive) && !is_standard(derive);
    let derives = description.clauses.derives.filter_mapped(|derive| is_extra(derive).then_some(derive));
    code! {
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
    ["Debug", "Clone", "Copy", "PartialEq", "Eq", "Hash"].any(|name| derive.is_ident(name))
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
        let param = game.params.find(|param| param.name == plain(name));
        public_type(game, param.map_or(&Layout::Never, |param| &param.ty))
    };
    let fields = params.mapped(|param| {
        let docs = docs(&param.docs, &format!(" The param `{}`.", plain(&param.name)));
        let name = generated(&param.name);
        let ty = declared(&param.name);
        code!(#docs #visibility #name: #ty)
    });
    let setters = params.mapped(|param| {
        let name = generated(&param.name);
        let ty = declared(&param.name);
        let setter = format_ident!("with_{}", plain(&name));
        let doc = format!(" These params with another `{}`.", plain(&name));
        code! {
            #[doc = #doc]
            #[must_use]
            #visibility const fn #setter(mut self, __value: #ty) -> Self {
                self.#name = __value;
                self
            }
        }
    });
    let ty = names.params_type(code!('a));
    let lifetime = names.params_borrow.then(|| code!(<'a>));
    let doc = format!(" The params of `{}`.", names.title);
    Some(code! {
        #[doc = #doc]
        #attributes
        #visibility struct #ty { #(#fields,)* }

        impl #lifetime #ty { #setters }
    })
}
