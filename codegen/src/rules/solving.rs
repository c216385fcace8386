//! What the solvers call: the engine's `Rules` and `Tuning`.

use super::code::{Role, Writer, declarations, variable_names};
use super::functions::{Attempt, behind_gate};
use super::{cases, draws, stack, symmetry};
use crate::tokens::pointer_width;
use crate::tokens::template::debugged;
use crate::tokens::types::built;
use foregone_engine::model::bytecode::Bytecode;
use foregone_rules::game::Game;
use foregone_rules::ir::Stmt;
use foregone_rules::lists::List;
use foregone_rules::vm::Program;
use proc_macro2::{Ident, TokenStream};
use std::ops::Range;

/// The implementation of the engine's `Rules`.
pub fn solver_rules(game: &Game, program: &Program) -> TokenStream {
    let width = game.schema.width();
    let frame = game.frame();
    let plain = Writer { game, role: Role::Value };
    let moves = game.moves.enumerated(|number, _| offers(game, number));
    let starts = game.starts.enumerated(|entry, start| {
        let may_skip = start.is_generated;
        let offer = code!(visit(self, Start { position: &at[..#width], may_skip: #may_skip })?;);
        let walk = Writer { game, role: Role::Loops(offer) }.block(&start.walk);
        code!(walk(|| { #walk Ok(()) }).map_err(|failure| failure.starting(#entry))?;)
    });
    let inline = stack::inline(game);
    let guidance = |name: TokenStream, body: &Option<Vec<Stmt>>| {
        let body = plain.body(body.as_ref()?);
        Some(code! {
            #inline
            fn #name(&mut self, position: &[i64]) -> Result<i64, Fault> {
                let at = &framed::<#width, #frame>(position);
                #body
            }
        })
    };
    let guess = guidance(code!(guess), &game.guess);
    let at_least = guidance(code!(at_least), &game.at_least);
    let moves = stack::offers(game, &moves);
    let transform = symmetry::for_solvers(game);
    let show = show(game);
    let hints = range_hints(game);
    let ignored = program
        .ignored_slots
        .mapped(|Range { start, end }| code!(::core::ops::Range { start: #start, end: #end }));
    let ranges = plain.body(&game.ranges);
    let bytecode = optional_bytecode(game, program);
    let fit = pointer_width::check(&game.schema);
    let has_usual_params = match cases::usual_params(game) {
        Some(row) => code!(row.to_vec() == [#(#row),*]),
        None => code!(false),
    };
    code! {
        impl<'a> __Rules<'a> {
            #[inline]
            fn for_solving(row: Row<'a>) -> Self {
                Self { has_usual_params: #has_usual_params, ..Self::new(row) }
            }

            #[inline(always)]
            fn offer_moves(&mut self, at: &mut Slots, is_wanted: impl Fn(usize) -> bool, mut visit: impl FnMut(&mut Self, Offer<'_>) -> Result<(), Failure>) -> Result<(), Failure> {
                #moves
                Ok(())
            }
        }

        impl Rules for __Rules<'_> {
            #[inline(always)]
            fn width(&self) -> usize { #width }

            #[inline]
            fn params(&self) -> Vec<i64> { self.row.to_vec() }

            #[inline]
            fn ranges(&mut self) -> Result<Vec<i64>, Fault> {
                let at = &[0; #frame];
                (|| { #ranges })().map(Vec::from)
            }

            fn starts(&mut self, mut visit: impl FnMut(&mut Self, Start<'_>) -> Result<(), Failure>) -> Result<(), Failure> {
                let at: &mut Slots = &mut [0; #frame];
                #starts
                Ok(())
            }

            #[inline(always)]
            fn judge(&mut self, position: &[i64]) -> Result<Status, Fault> {
                __Rules::judge(self, &framed::<#width, #frame>(position)).map(Status::from_code) #fit
            }

            #[inline]
            fn stuck(&mut self, position: &[i64]) -> Result<Status, Fault> {
                self.when_stuck(&framed::<#width, #frame>(position)).map(Status::from_code)
            }

            #[inline]
            fn worth(&mut self, position: &[i64]) -> Result<i64, Fault> {
                __Rules::worth(self, &framed::<#width, #frame>(position))
            }

            #guess
            #at_least
            #transform
            #show

            #[inline(always)]
            fn moves(&mut self, position: &[i64], visit: impl FnMut(&mut Self, Offer<'_>) -> Result<(), Failure>) -> Result<(), Failure> {
                self.wanted_moves(position, |_| true, visit)
            }

            #inline
            fn moves_anywhere(&mut self, position: &[i64], visit: impl FnMut(&mut Self, Offer<'_>) -> Result<(), Failure>) -> Result<(), Failure> {
                self.offer_moves(&mut framed::<#width, #frame>(position), |_| true, visit)
            }
        }

        impl Tuning for __Rules<'_> {
            const NEEDS: Needs = <__Rules<'static> as Emitted<Position>>::NEEDS;

            #[inline(always)]
            fn spare(position: &[i64]) -> impl AsRef<[i64]> { framed::<#width, #width>(position) }

            #[inline(always)]
            fn wanted_moves(&mut self, position: &[i64], is_wanted: impl Fn(usize) -> bool, visit: impl FnMut(&mut Self, Offer<'_>) -> Result<(), Failure>) -> Result<(), Failure> {
                let at = &mut framed::<#width, #frame>(position);
                #hints
                self.offer_moves(at, is_wanted, visit)
            }

            #[inline]
            fn ignored_slots(&self) -> &[::core::ops::Range<usize>] { &[#(#ignored),*] }

            #[inline]
            fn fork(&self) -> Option<Self> { Some(*self) }

            #[inline]
            fn bytecode(&self) -> Option<Bytecode<'_>> { #bytecode }
        }
    }
}

/// The loops that offer the numbered move, and say which move a failure came from.
fn offers(game: &Game, number: usize) -> TokenStream {
    let choice = &game.moves[number];
    let attempt = Attempt::of(game, number);
    let body = &attempt.body;
    let binders = variable_names(game, &choice.binders);
    let ledger = game.ledger().start;
    let blamed = |work: TokenStream, binders: &[Ident]| {
        code! {
            walk(#[inline(always)] || { #work Ok(()) })
                .map_err(|failure| failure.during(#number, &[#(#binders),*]))?;
        }
    };
    let offer = attempt.guarded_in_loops(match &choice.draw {
        Some(draw) => draws::offered(game, draw, &attempt, number, &binders),
        None => code!(#body offer(self, &mut visit, #number, &[#(#binders),*], #ledger, (&next, code))?;),
    });
    let walk = Writer { game, role: Role::Loops(blamed(offer, &binders)) }.block(&choice.walk);
    let walk = behind_gate(game, number, walk);
    let walk = if binders.is_empty() { walk } else { blamed(walk, &[]) };
    code!(if is_wanted(#number) { #walk })
}

/// Clamps each slot of an open position to the values that it can have. That changes nothing, but tells the
/// optimiser enough to drop the checks that cannot fail.
fn range_hints(game: &Game) -> Vec<TokenStream> {
    const MAX_SLOTS: usize = 16;
    if game.schema.width() > MAX_SLOTS {
        return Vec::new();
    }
    game.known_ranges.enumerated(|slot, (min, max)| code!(at[#slot] = clamped(at[#slot], #min, #max);))
}

/// Bytecode knows nothing of the target, so it is used only where every `usize` fits.
fn optional_bytecode(game: &Game, program: &Program) -> TokenStream {
    let Some(Bytecode { ops, register_count, constants, judge, stuck, worth, moves, amount_loops }) =
        program.bytecode()
    else {
        return code!(None);
    };
    let ops = debugged(&ops);
    let constants = debugged(&constants);
    let bytecode = code!({
        use __foregone::instructions::*;
        Bytecode {
            ops: &#ops,
            register_count: #register_count,
            constants: &#constants,
            judge: #judge,
            stuck: #stuck,
            worth: #worth,
            moves: #moves,
            amount_loops: &[#(#amount_loops),*],
        }
    });
    if pointer_width::matters(&game.schema) {
        code!(__foregone::pointer_width::IS_FULL.then_some(#bytecode))
    } else {
        code!(Some(#bytecode))
    }
}

/// The method `show` of the engine's `Rules`, for a game with the clause.
fn show(game: &Game) -> Option<TokenStream> {
    if game.grids.is_empty() {
        return None;
    }
    let width = game.schema.width();
    let frame = game.frame();
    let grids = game.grids.mapped(|grid| {
        let name = &grid.name;
        let cell = built(&grid.cell);
        let arguments = declarations(game, &grid.function.arguments);
        let body = Writer { game, role: Role::Value }.body(&grid.function.body);
        code!(__foregone::Grid::sampled(#name, &#cell, &mut |#(#arguments),*| { #body })?)
    });
    Some(code! {
        #[inline]
        fn show(&mut self, position: &[i64]) -> Result<Vec<__foregone::Grid>, Fault> {
            let at = &framed::<#width, #frame>(position);
            Ok(Vec::from([#(#grids),*]))
        }
    })
}
