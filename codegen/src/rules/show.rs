//! The `show` clause as Rust.

use super::code::{Role, Writer, declaration};
use crate::tokens::names::count;
use crate::tokens::types::built;
use foregone_rules::game::Game;
use proc_macro2::TokenStream;
use quote::quote;

/// The method `show` of the engine's `Rules`, for a game with the clause.
pub fn for_solvers(game: &Game) -> Option<TokenStream> {
    if game.grids.is_empty() {
        return None;
    }
    let width = count(game.schema.width());
    let frame = count(game.frame());
    let grids = game.grids.iter().map(|grid| {
        let name = &grid.name;
        let cell = built(&grid.cell);
        let arguments = grid.function.arguments.iter().map(|&var| declaration(game, var));
        let body = Writer { game, role: Role::Value }.body(&grid.function.body);
        quote!(__foregone::Grid::sampled(#name, &#cell, &mut |#(#arguments),*| { #body })?)
    });
    Some(quote! {
        #[inline]
        fn show(&mut self, position: &[i64]) -> Result<Vec<__foregone::Grid>, Fault> {
            let at = &framed::<#width, #frame>(position);
            Ok(Vec::from([#(#grids),*]))
        }
    })
}
