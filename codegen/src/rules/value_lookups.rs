//! The `const` lookups of a game of scores or chance.

use crate::tokens::names::count;
use foregone_rules::game::Game;
use proc_macro2::TokenStream;
use quote::quote;

/// The value type that gives the cell of a finished position, and the amount of its `Score` verdict.
pub fn finished_cell(game: &Game) -> TokenStream {
    let kind = game.schema.kind;
    let value = if kind.has_chance() { quote!(Expectation) } else { quote!(Score) };
    quote! {
        let Ok(worth) = (match status {
            Status::Won | Status::Drawn => __Rules::new(table.params()).worth(&slots),
            _ => Ok(0),
        }) else {
            return Cell::ABSENT;
        };
        #value::finished(Ending { status, worth, kind: <__Rules<'static> as Emitted<Position>>::KIND })
    }
}

/// `value` and `best_choice`, as items of `impl __Rules`.
pub fn const_items(game: &Game) -> TokenStream {
    let width = count(game.schema.width());
    let kind = game.schema.kind;
    let scored = kind.is_scored();
    let value = if kind.has_chance() { quote!(Expectation) } else { quote!(Score) };
    let number = if kind.has_chance() { quote!(::core::primitive::f64) } else { quote!(i64) };
    let each_step = |then: TokenStream| {
        quote! {
            while let Ok(Some(step)) = rules.next_candidate(&slots, &mut cursor) {
                let after = Self::cell_after(table, &step);
                let reached = Reached { cell: after, keeps_turn: step.effect.keeps_turn(), stakes: step.stakes };
                if !after.is_mark() {
                    let rank_after = if rank == 0 { 0 } else { Self::rank(table, &step.next) };
                    #then
                }
            }
        }
    };
    let choose = if kind.has_chance() {
        let steps = each_step(quote!(chooser.note(step.choice, reached, rank_after);));
        quote! {
            let mut chooser = Chooser::new(#scored, table.error, rank);
            #steps
            chooser.finish()
        }
    } else {
        let steps = each_step(quote! {
            if Score::is_realised(own, reached) && makes_progress(rank, rank_after) {
                return Some(step.choice);
            }
        });
        quote!(#steps None)
    };
    quote! {
        #[inline(always)]
        const fn value(table: &RawTable, position: &Position) -> Option<#number> {
            let Some(slots) = Self::encode(position) else { return None };
            #value::of(Self::cell(table, &slots))
        }

        #[inline]
        const fn rank(table: &RawTable, slots: &Slots) -> i64 {
            match Self::key(table.params(), slots) {
                Some(key) => table.rank(key.split_at(#width).0),
                None => 0,
            }
        }

        #[inline]
        const fn best_choice(table: &RawTable, position: &Position) -> Option<Move> {
            let Some(slots) = Self::encode(position) else { return None };
            let own = Self::open_cell(table, &slots);
            if own.is_mark() {
                return None;
            }
            let rank = Self::rank(table, &slots);
            let rules = __Rules::new(table.params());
            let mut cursor = Cursor::START;
            #choose
        }
    }
}
