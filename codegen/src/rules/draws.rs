//! The loops over `chance` binders. They stand where a move without any makes its one offer.

use super::code::{Role, Writer, variable_names};
use super::functions::Attempt;
use foregone_rules::game::{Draw, Game};
use proc_macro2::{Ident, TokenStream};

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
    let width = game.schema.width();
    let drawn = draw.binders.len();
    let depth = draw.depth;
    let offer = code! {
        #body
        let code = __ok!(code);
        if code != Effect::Impossible.code() {
            let stakes = Stakes::by_chance(next.split_at(#width).1, #drawn, cursor.turns[#depth]);
            cursor.turns[#depth] = __ok!(add(cursor.turns[#depth], stakes.weight));
            return Ok(Some(Step { choice: #choice, next, effect: Effect::from_code(code), stakes }));
        }
    };
    let walk = Writer { game, role: Role::Cursor(draw.depth, offer) }.block(&draw.walk);
    let check = draw.check;
    attempt.guarded(code! {
        let cursor = cursor.after(#chosen);
        #walk
        __ok!(check(cursor.turns[#depth], 1, i64::MAX, #check));
        cursor.turns[#depth] = 0;
    })
}

/// For the solvers: offers every result of the move numbered `choice`, whose guard holds.
pub fn offered(game: &Game, draw: &Draw, attempt: &Attempt, choice: usize, binders: &[Ident]) -> TokenStream {
    let body = &attempt.body;
    let drawn = variable_names(game, &draw.binders);
    let offer = code! {
        #body
        offer_drawn(self, &mut visit, #choice, &[#(#binders),*], &[#(#drawn),*], &mut total, (&next, code))
            .map_err(|failure| failure.drawing(&[#(#drawn),*]))?;
    };
    let walk = Writer { game, role: Role::Loops(offer) }.block(&draw.walk);
    let check = draw.check;
    code! {
        let mut total = 0;
        #walk
        check(total, 1, i64::MAX, #check)?;
    }
}
