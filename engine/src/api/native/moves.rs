//! Making the moves of a `native` game: from a body and its calls to a [`Step`].

use super::Native;
use crate::Game;
use crate::api::emitted::{Cursor, Emitted, Slots, Step};
use crate::model::arithmetic::{Fault, add, mul};
use crate::model::rules::{Effect, Stakes, ledger};
use core::cell::Cell;

/// What a body has said with `play_again`, `gain` and `weight`.
#[derive(Debug)]
pub struct Notes {
    plays_again: Cell<bool>,
    gain: Cell<Result<i64, Fault>>,
    weight: Cell<Result<i64, Fault>>,
}

impl Notes {
    #[inline(always)]
    fn new() -> Self {
        Self { plays_again: Cell::new(false), gain: Cell::new(Ok(0)), weight: Cell::new(Ok(1)) }
    }

    #[inline(always)]
    pub fn play_again(&self) {
        self.plays_again.set(true);
    }

    #[inline(always)]
    pub fn gain(&self, amount: i64) {
        self.gain.update(|total| add(total?, amount));
    }

    /// Once the weight is 0 the result is discarded, whatever follows.
    #[inline(always)]
    pub fn weight(&self, factor: i64) {
        self.weight.update(|product| match product? {
            0 => Ok(0),
            _ if factor < 0 => Err(Fault::Stated("a `weight` is negative; a weight is 0 or more")),
            product => mul(product, factor),
        });
    }
}

/// Takes the results of moves.
pub trait Visitor<G: Game> {
    /// What it stops with.
    type Found;

    /// `number` is the move's place among those declared.
    fn visit(&mut self, number: usize, step: &Step<G::Move, Slots<G>>) -> Result<(), Self::Found>;
}

/// Why the moves of a position were not all made.
pub struct Stop<G: Game, V: Visitor<G>> {
    pub number: usize,
    pub choice: G::Move,
    pub reason: Reason<V::Found>,
}

/// What stopped them.
pub enum Reason<Found> {
    Found(Found),
    Fault(Fault),
    /// The body left a value that no table holds.
    Misfit,
}

impl<Found> From<Fault> for Reason<Found> {
    #[inline]
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

/// Makes each move that the rules name, for a visitor.
pub struct Mover<'a, G: Game, V> {
    from: &'a Slots<G>,
    visitor: V,
    /// How many results an earlier walk has made already.
    made_before: i64,
    /// How many results have come up.
    seen: i64,
    /// The weights of the present move's results so far.
    total: i64,
}

impl<'a, G: Native, V: Visitor<G>> Mover<'a, G, V> {
    #[inline(always)]
    pub(super) fn new(from: &'a Slots<G>, visitor: V) -> Self {
        Self { from, visitor, made_before: 0, seen: 0, total: 0 }
    }

    /// Makes the move `choice` from `position`, with the values that it has `drawn` if it has `chance` binders.
    #[inline(always)]
    pub fn make(
        &mut self,
        position: &G,
        number: usize,
        choice: G::Move,
        drawn: &[i64],
        body: impl FnOnce(&mut G, &Notes),
    ) -> Result<(), Stop<G, V>> {
        self.seen += 1;
        if self.seen <= self.made_before {
            return Ok(());
        }
        let mut next = position.clone();
        let notes = Notes::new();
        body(&mut next, &notes);
        self.hand_over(number, choice, drawn, &next, &notes).map_err(|reason| Stop { number, choice, reason })
    }

    #[inline(always)]
    fn hand_over(
        &mut self,
        number: usize,
        choice: G::Move,
        drawn: &[i64],
        next: &G,
        notes: &Notes,
    ) -> Result<(), Reason<V::Found>> {
        let weight = notes.weight.get()?;
        if weight == 0 {
            return Ok(());
        }
        let mut next = G::__Emitted::encode(next).ok_or(Reason::Misfit)?;
        let keeps_turn = G::__Emitted::SOLITAIRE || notes.plays_again.get();
        self.settle_turn(next.as_mut(), keeps_turn)?;
        let mut stakes = Stakes { gain: notes.gain.get()?, ..Stakes::NONE };
        if !drawn.is_empty() {
            stakes = Stakes { weight, is_first: self.total == 0, drawn: drawn.len(), ..stakes };
            self.total = add(self.total, weight)?;
            next.as_mut()[G::__Emitted::WIDTH + ledger::DRAWN..][..drawn.len()].copy_from_slice(drawn);
        }
        let effect = if keeps_turn { Effect::KeepsTurn } else { Effect::PassesTurn };
        self.visitor.visit(number, &Step { choice, next, effect, stakes }).map_err(Reason::Found)
    }

    /// Passes the turn, unless the body has done so itself or keeps it.
    #[inline(always)]
    fn settle_turn(&self, next: &mut [i64], keeps_turn: bool) -> Result<(), Fault> {
        let Some(turn) = G::__TURN else { return Ok(()) };
        let mover = self.from.as_ref()[turn.slot];
        if !keeps_turn {
            next[turn.slot] = turn.opponent(mover);
        } else if next[turn.slot] != mover {
            return Err(Fault::Stated(
                "the body calls `play_again()` and also changes the `#[turn]` field; do one",
            ));
        }
        Ok(())
    }

    /// Follows the last result of a move with `chance` binders.
    #[inline(always)]
    pub fn end_draw(&mut self, number: usize, choice: G::Move) -> Result<(), Stop<G, V>> {
        const NOTHING: &str =
            "nothing can be drawn: the total `weight` is 0; add a guard, so that the move is not chosen here";
        if self.seen < self.made_before || core::mem::take(&mut self.total) > 0 {
            return Ok(());
        }
        Err(Stop { number, choice, reason: Reason::Fault(Fault::Stated(NOTHING)) })
    }
}

/// Keeps what it finds, since that may hold a position, which every frame on the way out would need room for.
struct Search<F, B> {
    visit: F,
    found: Option<B>,
}

impl<G: Game, B, F: FnMut(Step<G::Move, Slots<G>>) -> Option<B>> Visitor<G> for Search<F, B> {
    type Found = ();

    #[inline]
    fn visit(&mut self, _: usize, step: &Step<G::Move, Slots<G>>) -> Result<(), ()> {
        self.found = (self.visit)(*step);
        if self.found.is_some() { Err(()) } else { Ok(()) }
    }
}

/// [`Emitted::walk`] for a `native` game. The user's iterators cannot be kept, so the cursor counts the results that
/// are done, and a later walk passes over them without running their bodies.
#[inline]
pub fn walk<G: Native, B>(
    params: &G::Params<'_>,
    slots: &Slots<G>,
    cursor: &mut Cursor<2>,
    visit: impl FnMut(Step<G::Move, Slots<G>>) -> Option<B>,
) -> Option<B> {
    let [made_before, total] = cursor.turns;
    let mut mover = Mover { made_before, total, ..Mover::new(slots, Search { visit, found: None }) };
    // Solving has tried every move of every open position, so only the search can stop this.
    let _ = G::__Emitted::decode(slots).__moves(params, &mut mover);
    cursor.turns = [mover.seen, mover.total];
    mover.visitor.found
}
