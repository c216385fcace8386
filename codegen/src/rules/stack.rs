//! Keeps a wide game within a thread's stack.
//!
//! Without optimisation every copy of a position has a place of its own in its function's frame, and an inlined
//! function adds its frame to the caller's. So in a wide game each move keeps a function to itself.

use foregone_rules::game::Game;
use foregone_rules::lists::List;
use proc_macro2::TokenStream;
use quote::format_ident;

/// The most slots for which the copies in one frame do not matter.
const MAX_NARROW: usize = 64;

fn is_wide(game: &Game) -> bool {
    game.frame() > MAX_NARROW
}

/// The attribute for a function that holds one move.
pub fn inline(game: &Game) -> TokenStream {
    if is_wide(game) { code!(#[inline]) } else { code!(#[inline(always)]) }
}

/// Statements that run each of `moves`, which may use `?`.
pub fn offers(game: &Game, moves: &[TokenStream]) -> TokenStream {
    if is_wide(game) { code!(#(walk(|| { #moves Ok(()) })?;)*) } else { code!(#moves) }
}

/// The method `next_candidate`. Each of `moves` returns a step, or goes on to the next move.
pub fn next_candidate(game: &Game, depth: usize, moves: &[TokenStream]) -> TokenStream {
    let signature =
        code!((&self, at: &Slots, cursor: &mut Cursor<#depth>) -> Result<Option<Step<Move, Slots>>, Fault>);
    if !is_wide(game) {
        return code!(#[inline] const fn next_candidate #signature { #moves Ok(None) });
    }
    let numbers = moves.enumerated(|number, _| number);
    let names = moves.enumerated(|number, _| format_ident!("candidate_{number}"));
    code! {
        #(#[inline] const fn #names #signature { #moves Ok(None) })*

        #[inline]
        const fn next_candidate #signature {
            loop {
                let found = match cursor.choice {
                    #(#numbers => self.#names(at, cursor),)*
                    _ => return Ok(None),
                };
                let Ok(None) = found else { return found };
            }
        }
    }
}
