//! The `show` clause, whose cells are the user's own values.

use super::scope;
use crate::tokens::types::own_path;
use foregone_rules::diagnostic::plain;
use foregone_rules::game::Game;
use foregone_rules::syntax::Clauses;
use proc_macro2::TokenStream;
use quote::quote;

/// The method `__show` of the engine's `Native`, for a game with the clause.
pub fn method(clauses: &Clauses) -> Option<TokenStream> {
    if clauses.grids.is_empty() {
        return None;
    }
    let grids = clauses.grids.iter().map(|grid| {
        let name = grid.title();
        let arguments = [&grid.rows, &grid.columns, &grid.cell];
        quote!(__foregone::native::grid(#name, #(#arguments,)* |__cell| {
            __foregone::native::Cell(__cell, ::core::marker::PhantomData::<__Position>).__text()
        })?)
    });
    let grids = quote!(#(#grids),*);
    let receiver = scope::receiver(&grids);
    let rules = scope::with_params(
        clauses,
        &quote!(::core::result::Result::Ok(::core::convert::From::from([#grids]))),
    );
    Some(quote! {
        __foregone::with_alloc! {
            fn __show(&#receiver, __params: &__Params<'_>) -> __foregone::native::Grids {
                use __foregone::native::ByDebug as _;
                #rules
            }
        }
    })
}

/// Lets each enum that the macro knows be a cell, with or without `Debug`.
pub fn variant_names(clauses: &Clauses, game: &Game) -> TokenStream {
    let enums = game.enums.iter().filter(|_| !clauses.grids.is_empty()).map(|known| {
        let path = own_path(game, &known.name);
        let variants = &known.variants;
        let names = variants.iter().map(plain);
        quote! {
            __foregone::with_alloc! {
                impl __foregone::native::Shown<__Position> for #path {
                    fn __text(&self) -> __foregone::native::String {
                        // The attribute may list only some variants, and `true` keeps the last arm reachable if it lists all.
                        ::core::convert::From::from(match (self, true) { #((Self::#variants, true) => #names,)* _ => "?" })
                    }
                }
            }
        }
    });
    enums.collect()
}
