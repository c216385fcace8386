//! The loops over `chance` binders. They stand where a move without any makes its one offer.

use super::code::{Role, Writer, variable_name};
use super::functions::Attempt;
use crate::tokens::names::count;
use foregone_rules::game::{Draw, Game};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

pub fn drawn_names(game: &Game, draw: &Draw) -> Vec<Ident> {
    draw.binders.iter().map(|&var| variable_name(game, var)).collect()
}

/// The `Stakes` of a body that drew nothing and gave `next`.
pub fn certain_stakes(game: &Game) -> TokenStream {
    let width = count(game.schema.width());
    if game.schema.kind.has_outcomes() {
        quote!(Stakes::NONE)
    } else {
        quote!(Stakes::certain(next.split_at(#width).1))
    }
}

/// For `next_candidate`: returns the next result of `choice`, which has `chosen` other binders.
/// The cursor keeps the weight so far after the turns of the loops.
pub fn resumable(
    game: &Game,
    draw: &Draw,
    chosen: usize,
    attempt: &Attempt,
    choice: &TokenStream,
) -> TokenStream {
    let body = &attempt.body;
    let width = count(game.schema.width());
    let drawn = count(draw.binders.len());
    let depth = count(draw.depth);
    let offer = quote! {
        #body
        let code = __ok!(code);
        if code != Effect::Impossible.code() {
            let stakes = Stakes::by_chance(next.split_at(#width).1, #drawn, cursor.turns[#depth]);
            cursor.turns[#depth] = __ok!(add(cursor.turns[#depth], stakes.weight));
            return Ok(Some(Step { choice: #choice, next, effect: Effect::from_code(code), stakes }));
        }
    };
    let walk = Writer { game, role: Role::Cursor(draw.depth, offer) }.block(&draw.walk);
    let chosen = count(chosen);
    let check = Literal::u32_unsuffixed(draw.check);
    attempt.guarded(quote! {
        let cursor = cursor.after(#chosen);
        #walk
        __ok!(check(cursor.turns[#depth], 1, i64::MAX, #check));
        cursor.turns[#depth] = 0;
    })
}

/// For the solvers: offers every result of the move numbered `choice`, whose guard holds.
pub fn offered(
    game: &Game,
    draw: &Draw,
    attempt: &Attempt,
    choice: &Literal,
    binders: &[Ident],
) -> TokenStream {
    let body = &attempt.body;
    let drawn = drawn_names(game, draw);
    let offer = quote! {
        #body
        offer_drawn(self, &mut visit, #choice, &[#(#binders),*], &[#(#drawn),*], &mut total, (&next, code))
            .map_err(|failure| failure.drawing(&[#(#drawn),*]))?;
    };
    let walk = Writer { game, role: Role::Loops(offer) }.block(&draw.walk);
    let check = Literal::u32_unsuffixed(draw.check);
    quote! {
        let mut total = 0;
        #walk
        check(total, 1, i64::MAX, #check)?;
    }
}
