//! The params at their declared types, rebuilt from the row that a table keeps.

use crate::tokens::conversions::decoded;
use crate::tokens::names::generated;
use foregone_rules::game::Game;
use foregone_rules::lists::List;
use foregone_rules::syntax::Description;
use foregone_rules::types::{IntType, Layout};
use proc_macro2::{Ident, TokenStream};
use quote::format_ident;

/// The function `with_params`, which lends the params to a closure.
pub fn rebuilt(description: &Description, game: &Game) -> TokenStream {
    let mut shelves = Vec::new();
    let fields = description.clauses.params.enumerated(|at, written| {
        let param = &game.params[at];
        let name = generated(&written.name);
        let first = if param.ty.is_group() { code!(row.at(#at) as usize) } else { code!(#at) };
        let value = value(game, &param.ty, &first, &mut shelves);
        code!(#name: #value)
    });
    let params = if fields.is_empty() { code!(()) } else { code!(__Params { #(#fields),* }) };
    code! {
        #[inline(always)]
        fn with_params<__Answer>(row: Row<'_>, ask: impl ::core::ops::FnOnce(&__Params<'_>) -> __Answer) -> __Answer {
            #(let #shelves = <__foregone::native::Shelf<_> as ::core::default::Default>::default();)*
            ask(&#params)
        }
    }
}

/// The value whose first slot is `at`. Each list in its type adds one of `shelves`, after those that its items borrow from.
fn value(game: &Game, layout: &Layout, at: &TokenStream, shelves: &mut Vec<Ident>) -> TokenStream {
    decoded(game, layout, 0, &mut |offset, list| {
        let slot = if offset == 0 { at.clone() } else { code!(#at + #offset) };
        match list {
            Some(Layout::List(item)) => {
                let size = item.size();
                let item = value(game, item, &code!(at), shelves);
                let shelf = format_ident!("shelf_{}", shelves.len());
                shelves.push(shelf.clone());
                code!(#shelf.list(row, #slot, #size, |at| #item))
            }
            Some(_) => {
                let bytes = value(game, &Layout::list(Layout::Int(IntType::U8)), &slot, shelves);
                // Only a forged file holds bytes that are no string.
                code!(::core::str::from_utf8(#bytes).unwrap_or_default())
            }
            None => code!(row.at(#slot)),
        }
    })
}
