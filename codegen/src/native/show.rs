//! The `show` clause, whose cells are the user's own values.

use super::scope;
use crate::tokens::types::own_path;
use foregone_rules::diagnostic::plain;
use foregone_rules::game::Game;
use foregone_rules::lists::List;
use foregone_rules::syntax::{Clauses, Grid};
use proc_macro2::TokenStream;

/// The method `__show` of the engine's `Native`, for a game with the clause.
pub fn method(clauses: &Clauses) -> Option<TokenStream> {
    if clauses.grids.is_empty() {
        return None;
    }
    let grids = clauses.grids.mapped(|grid| {
        let name = grid.title();
        let Grid { rows, columns, cell, .. } = grid;
        code!(__foregone::native::grid(#name, #rows, #columns, #cell, |__cell| {
            __foregone::native::Cell(__cell, ::core::marker::PhantomData::<__Position>).__text()
        })?)
    });
    let grids = code!(#(#grids),*);
    let receiver = scope::receiver(&grids);
    let grids = code!(::core::result::Result::Ok(::core::convert::From::from([#grids])));
    let rules = scope::with_params(clauses, &grids);
    Some(code! {
        __foregone::with_alloc! {
            fn __show(&#receiver, __params: &__Params<'_>) -> __foregone::native::Grids {
                use __foregone::native::ByDebug as _;
                #rules
            }
        }
    })
}

/// Lets each enum that the macro knows be a cell, with or without `Debug`.
pub fn variant_names(clauses: &Clauses, game: &Game) -> Vec<TokenStream> {
    if clauses.grids.is_empty() {
        return Vec::new();
    }
    game.enums.mapped(|known| {
        let path = own_path(game, &known.name);
        let variants = &known.variants;
        let names = variants.mapped(plain);
        code! {
            __foregone::with_alloc! {
                impl __foregone::native::Shown<__Position> for #path {
                    fn __text(&self) -> __foregone::native::String {
                        // The attribute may list only some variants, and `true` keeps the last arm reachable if it lists all.
                        ::core::convert::From::from(match (self, true) { #((Self::#variants, true) => #names,)* _ => "?" })
                    }
                }
            }
        }
    })
}
