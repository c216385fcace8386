//! The lookups of the `const` API, and the trait through which tables reach the rules.
//!
//! A `const fn` can call neither a trait's method nor a closure, so each game gets the few loops that join its
//! rules to the engine's functions. At run time `Probe` does the same for every game.

use crate::tokens::template::debugged;
use foregone_engine::model::rules::ValueKind;
use foregone_engine::table::saved::Fingerprint;
use foregone_rules::game::Game;
use foregone_rules::lists::List;
use proc_macro2::TokenStream;

/// The items of `impl Emitted`, but for those that need `alloc`. The moves have up to `depth` binders.
pub fn emitted_items(game: &Game, depth: usize, walk: &TokenStream) -> TokenStream {
    let width = game.schema.width();
    let frame = game.frame();
    let kind = value_kind(game.schema.kind);
    let solitaire = game.solitaire;
    let signature = signature(game);
    code! {
        type Slots = Slots;
        type Cursor = Cursor<#depth>;
        const WIDTH: usize = #width;
        const BLANK: Slots = [0; #frame];
        const START: Cursor<#depth> = Cursor::START;
        const KIND: ValueKind = #kind;
        const SOLITAIRE: bool = #solitaire;
        #signature

        #[inline(always)]
        fn encode(position: &Position) -> Option<Slots> { Self::encode(position) }

        #[inline]
        fn decode(slots: &Slots) -> Position { Self::decode(slots) }

        #[inline]
        fn status(row: Row<'_>, slots: &Slots) -> Status { status_of(__Rules::new(row).judge(slots)) }

        #[inline]
        fn stuck(row: Row<'_>, slots: &Slots) -> Status { status_of(__Rules::new(row).when_stuck(slots)) }

        #[inline]
        fn worth(row: Row<'_>, slots: &Slots) -> i64 { __Rules::new(row).worth(slots).unwrap_or(0) }

        #[inline(always)]
        fn least(row: Row<'_>, slots: &Slots) -> Option<Slots> { Self::key(row, slots) }

        #[inline]
        fn walk<__Found>(
            row: Row<'_>,
            slots: &Slots,
            cursor: &mut Cursor<#depth>,
            mut visit: impl FnMut(Step<Move, Slots>) -> Option<__Found>,
        ) -> Option<__Found> {
            #walk
        }
    }
}

/// The constant `SIGNATURE` of `impl Emitted`.
fn signature(game: &Game) -> TokenStream {
    let Fingerprint { current, first, is_complete } = game.saved_fingerprint();
    let fingerprint =
        code!(__foregone::Fingerprint { current: #current, first: #first, is_complete: #is_complete });
    let width = game.schema.width();
    let flipped = game.flipped_slots();
    let params = game.param_shapes().mapped(|shape| debugged(shape));
    code! {
        const SIGNATURE: __foregone::Signature<'static> =
            __foregone::Signature { fingerprint: #fingerprint, width: #width, params: &[#(__foregone::Shape::#params),*], flipped: &[#(#flipped),*] };
    }
}

pub fn value_kind(kind: ValueKind) -> TokenStream {
    let variant = debugged(&kind);
    code!(ValueKind::#variant)
}

/// The function that every lookup comes through. It gives the slots by which a table knows a position.
pub fn key(game: &Game, constness: &TokenStream) -> TokenStream {
    let key = match game.schema.symmetry {
        None => code!((_: Row<'_>, slots: &Slots) -> Option<Slots> { Some(*slots) }),
        Some(_) => code! {
            (row: Row<'_>, slots: &Slots) -> Option<Slots> {
                let mut least = *slots;
                if __Rules::new(row).least(&mut least) { Some(least) } else { None }
            }
        },
    };
    code!(#[inline(always)] #constness fn key #key)
}

/// The lookups in a `const` table, as items of `impl __Rules`.
pub fn const_items(game: &Game) -> TokenStream {
    let cells = cells(game);
    let outcomes = (game.schema.kind == ValueKind::Outcome && !game.schema.splits).then(outcome);
    let best = (!game.schema.splits).then(|| best_choice(game));
    let width = game.schema.width();
    let frame = game.frame();
    let after = if game.schema.splits { sum_of_parts(game) } else { code!(Self::cell(table, &step.next)) };
    code! {
        #cells

        /// What the position after `step` holds. It is a mark if the move is not available.
        #[inline]
        const fn cell_after(table: &RawTable, step: &Step<Move, Slots>) -> Cell { #after }

        #[inline]
        const fn step(table: &RawTable, slots: &Slots, choice: Move) -> Option<Step<Move, Slots>> {
            if Self::open_cell(table, slots).is_mark() {
                return None;
            }
            let mut cursor = Cursor::START;
            while let Ok(Some(step)) = __Rules::new(table.params()).next_candidate(slots, &mut cursor) {
                if Self::same_move(step.choice, choice) {
                    return if Self::cell_after(table, &step).is_mark() { None } else { Some(step) };
                }
            }
            None
        }

        #outcomes

        #[inline(always)]
        const fn value(table: &RawTable, kind: ValueKind, position: &Position) -> Option<Worth> {
            let Some(slots) = Self::encode(position) else { return None };
            Worth::read(kind, Self::cell(table, &slots))
        }

        #best

        #[inline]
        const fn first_position(table: &RawTable) -> Position {
            let mut slots = [0; #frame];
            let _ = table.seek(0, slots.split_at_mut(#width).0);
            Self::decode(&slots)
        }

        #[inline]
        const fn next_position(table: &RawTable, position: &Position) -> Option<Position> {
            let Some(slots) = Self::encode(position) else { return None };
            let Some(mut slots) = Self::key(table.params(), &slots) else { return None };
            if table.advance(slots.split_at_mut(#width).0) { Some(Self::decode(&slots)) } else { None }
        }
    }
}

/// Finds the cell of a position.
fn cells(game: &Game) -> TokenStream {
    let kind = value_kind(game.schema.kind);
    let width = game.schema.width();
    code! {
        #[inline(always)]
        const fn cell_inside(table: &RawTable, slots: &Slots) -> Cell {
            match Self::key(table.params(), slots) {
                Some(key) => table.cell(key.split_at(#width).0),
                None => Cell::ABSENT,
            }
        }

        /// The cell in the table, or that of a finished position outside it.
        #[inline(always)]
        const fn cell(table: &RawTable, slots: &Slots) -> Cell {
            let cell = Self::cell_inside(table, slots);
            if cell.is_mark() { Self::cell_outside(table, *slots) } else { cell }
        }

        #[cold]
        #[inline]
        const fn cell_outside(table: &RawTable, slots: Slots) -> Cell {
            let rules = __Rules::new(table.params());
            let status = status_of(rules.judge(&slots));
            let worth = if let Status::Won | Status::Drawn = status { rules.worth(&slots) } else { Ok(0) };
            let Ok(worth) = worth else { return Cell::ABSENT };
            Ending { status, worth, kind: #kind }.cell()
        }

        /// The cell of a position that is in the table and that `ends` leaves open, or else a mark.
        #[inline]
        const fn open_cell(table: &RawTable, slots: &Slots) -> Cell {
            match status_of(__Rules::new(table.params()).judge(slots)) {
                Status::Open => Self::cell_inside(table, slots),
                _ => Cell::ABSENT,
            }
        }

        #[inline(always)]
        const fn ordinary_cell(table: &RawTable, slots: &Slots) -> Option<Cell> {
            let Some(key) = Self::key(table.params(), slots) else { return None };
            table.ordinary(key.split_at(#width).0)
        }
    }
}

fn sum_of_parts(game: &Game) -> TokenStream {
    let width = game.schema.width();
    code! {
        let mut sum = Cell(0);
        let mut number = 0;
        while number < step.effect.parts() {
            sum = Nimber::sum(sum, Self::cell(table, &part(&step.next, #width, number)));
            number += 1;
        }
        sum
    }
}

fn outcome() -> TokenStream {
    code! {
        #[cold]
        #[inline]
        const fn rare_cell(table: &RawTable, slots: Slots) -> Cell { Self::cell(table, &slots) }

        /// Each result leaves by a way of its own, so a caller's tests for the rare ones are optimised away.
        #[inline(always)]
        const fn outcome(table: &RawTable, position: &Position) -> Option<Outcome> {
            let Some(slots) = Self::encode(position) else { return None };
            let cell = match Self::ordinary_cell(table, &slots) {
                Some(cell) => cell,
                None => match Self::rare_cell(table, slots) {
                    Cell::VOID => return Some(Outcome::Draw),
                    cell if cell.is_mark() => return None,
                    cell => cell,
                },
            };
            Some(OutcomeCode(cell.0).win_or_loss())
        }
    }
}

fn best_choice(game: &Game) -> TokenStream {
    let width = game.schema.width();
    let kind = value_kind(game.schema.kind);
    let has_ranks = game.schema.kind.may_need_ranks();
    code! {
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
            let rank = if #has_ranks { Self::rank(table, &slots) } else { 0 };
            let mut best = BestMove::new(#kind, own, rank);
            let rules = __Rules::new(table.params());
            let mut cursor = Cursor::START;
            while let Ok(Some(step)) = rules.next_candidate(&slots, &mut cursor) {
                let cell = Self::cell_after(table, &step);
                let reached = Reached { cell, keeps_turn: step.effect.keeps_turn(), stakes: step.stakes };
                if !cell.is_mark() {
                    let rank_after = if best.needs_rank(reached) { Self::rank(table, &step.next) } else { 0 };
                    if best.settles(step.choice, reached, rank_after) {
                        return Some(step.choice);
                    }
                }
            }
            best.finish()
        }
    }
}
