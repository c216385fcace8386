//! What the solvers call: the engine's `Rules` and `Tuning`.

use super::code::{Role, Writer};
use super::functions::{Attempt, behind_gate, binder_names};
use super::{bytecode, cases, draws, show, stack, symmetry};
use crate::tokens::names::{count, number};
use crate::tokens::pointer_width;
use foregone_rules::game::Game;
use foregone_rules::vm::Program;
use proc_macro2::TokenStream;
use quote::quote;

/// The implementation of the engine's `Rules`.
pub fn solver_rules(game: &Game, program: &Program) -> TokenStream {
    let width = count(game.schema.width());
    let frame = count(game.frame());
    let plain = Writer { game, role: Role::Value };
    let moves = game.moves.iter().enumerate().map(|(number, choice)| {
        let attempt = Attempt::of(game, number);
        let body = &attempt.body;
        let binders = binder_names(game, choice);
        let literal = count(number);
        let hand_over = if game.schema.kind.has_outcomes() { quote!(offer) } else { quote!(offer_certain) };
        let offer = attempt.guarded_in_loops(match &choice.draw {
            Some(draw) => draws::offered(game, draw, &attempt, &literal, &binders),
            None => quote!(#body #hand_over(self, &mut visit, #literal, &[#(#binders),*], (&next, code))?;),
        });
        let offer = quote! {
            walk(#[inline(always)] || { #offer Ok(()) }).map_err(|failure| failure.during(#literal, &[#(#binders),*]))?;
        };
        let walk = behind_gate(game, number, Writer { game, role: Role::Loops(offer) }.block(&choice.walk));
        let walk = if binders.is_empty() { walk } else { quote!(walk(#[inline(always)] || { #walk Ok(()) }).map_err(|failure| failure.during(#literal, &[]))?;) };
        quote!(if is_wanted(#literal) { #walk })
    });
    let starts = game.starts.iter().enumerate().map(|(entry, start)| {
        let entry = count(entry);
        let may_skip = start.is_generated;
        let offer = quote!(visit(self, Start { position: &at[..#width], may_skip: #may_skip })?;);
        let walk = Writer { game, role: Role::Loops(offer) }.block(&start.walk);
        quote!(walk(|| { #walk Ok(()) }).map_err(|failure| failure.starting(#entry))?;)
    });
    let worth = game.schema.kind.is_scored().then(|| {
        quote! {
            #[inline]
            fn worth(&mut self, position: &[i64]) -> Result<i64, Fault> {
                __Rules::worth(self, &framed::<#width, #frame>(position))
            }
        }
    });
    let inline = stack::inline(game);
    let guidance = [(quote!(guess), &game.guess), (quote!(at_least), &game.at_least)].map(|(name, body)| {
        let body = plain.body(body.as_ref()?);
        Some(quote! {
            #inline
            fn #name(&mut self, position: &[i64]) -> Result<i64, Fault> {
                let at = &framed::<#width, #frame>(position);
                #body
            }
        })
    });
    let moves = stack::offers(game, moves);
    let transform = symmetry::for_solvers(game);
    let show = show::for_solvers(game);
    let hints = range_hints(game);
    let ignored = program.ignored_slots.iter().map(|slots| {
        let start = count(slots.start);
        let end = count(slots.end);
        quote!(::core::ops::Range { start: #start, end: #end })
    });
    let ranges = plain.body(&game.ranges);
    let bytecode = optional_bytecode(game, program);
    let fit = pointer_width::check(&game.schema);
    let has_usual_params = cases::usual_params(game).map_or(quote!(false), |row| {
        let row = row.into_iter().map(number);
        quote!(row.to_vec() == [#(#row),*])
    });
    quote! {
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
                #(#starts)*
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

            #worth
            #(#guidance)*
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
                #(#hints)*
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

/// Clamps each slot of an open position to the values that it can have. That changes nothing, but tells the
/// optimiser enough to drop the checks that cannot fail.
fn range_hints(game: &Game) -> Vec<TokenStream> {
    const MAX_SLOTS: usize = 16;
    let slots = game.known_ranges.iter().zip((0..).map(count)).filter(|_| game.schema.width() <= MAX_SLOTS);
    let hints = slots.map(|(&(min, max), slot)| {
        let min = number(min);
        let max = number(max);
        quote!(at[#slot] = clamped(at[#slot], #min, #max);)
    });
    hints.collect()
}

/// Bytecode knows nothing of the target, so it is used only where every `usize` fits.
fn optional_bytecode(game: &Game, program: &Program) -> TokenStream {
    match program.bytecode().as_ref().map(bytecode::literal) {
        Some(bytecode) if pointer_width::matters(&game.schema) => {
            quote!(__foregone::pointer_width::IS_FULL.then_some(#bytecode))
        }
        Some(bytecode) => quote!(Some(#bytecode)),
        None => quote!(None),
    }
}
