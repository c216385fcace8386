//! The lookups behind every public table.

use super::RawTable;
use crate::Game;
use crate::api::emitted::{Emitted, Slots, Step};
use crate::model::rules::Status;
use crate::value::{Cell, Ending, Nimber, Reached, Value};
use core::marker::PhantomData;

type Cursor<G> = <<G as Game>::__Emitted as Emitted<G>>::Cursor;

/// A table of values of the kind `V`, with the rules of the game `G`.
pub struct GameTable<G, V> {
    pub raw: RawTable,
    types: PhantomData<fn() -> (G, V)>,
}

/// An available move, or one result of it if it draws.
pub struct Available<G: Game> {
    pub step: Step<G::Move, Slots<G>>,
    /// What the position after it holds. After a `split`, the sum of the parts.
    pub after: Cell,
}

impl<G: Game> Available<G> {
    #[inline(always)]
    pub fn reached(&self) -> Reached {
        Reached { cell: self.after, keeps_turn: self.step.effect.keeps_turn(), stakes: self.step.stakes }
    }
}

impl<G, V> GameTable<G, V> {
    pub const fn new(raw: RawTable) -> Self {
        Self { raw, types: PhantomData }
    }
}

impl<G: Game, V: Value> GameTable<G, V> {
    /// Calls `ask` on the slots by which the table knows the position. Every lookup comes through here.
    #[inline(always)]
    pub fn with_key<T>(&self, slots: &Slots<G>, ask: impl FnOnce(&RawTable, &[i64]) -> T) -> Option<T> {
        let least = G::__Emitted::least(self.raw.params(), slots)?;
        Some(ask(&self.raw, &least.as_ref()[..G::__Emitted::WIDTH]))
    }

    /// The cell in the table, or that of a finished position outside it.
    #[inline(always)]
    pub fn cell(&self, slots: &Slots<G>) -> Cell {
        let cell = self.with_key(slots, RawTable::cell).unwrap_or(Cell::ABSENT);
        if cell.is_mark() { V::finished(self.ending(*slots)) } else { cell }
    }

    /// The rank of a position, which is 0 if the table lacks it.
    #[inline]
    pub fn rank(&self, slots: &Slots<G>) -> i64 {
        self.with_key(slots, RawTable::rank).unwrap_or(0)
    }

    /// The value of `position`, if it has one.
    #[inline(always)]
    pub fn value(&self, position: &G) -> Option<V> {
        V::read(self.cell(&G::__Emitted::encode(position)?))
    }

    #[cold]
    #[inline]
    fn ending(&self, slots: Slots<G>) -> Ending {
        self.ending_with(G::__Emitted::status(self.raw.params(), &slots), &slots)
    }

    #[inline]
    pub(super) fn ending_with(&self, status: Status, slots: &Slots<G>) -> Ending {
        let is_finished = matches!(status, Status::Lost | Status::Won | Status::Drawn);
        let worth = if is_finished { G::__Emitted::worth(self.raw.params(), slots) } else { 0 };
        Ending { status, worth, kind: G::__Emitted::KIND }
    }

    /// The cell of a position that is in the table, and that `ends` leaves open.
    #[inline]
    pub fn open_cell(&self, slots: &Slots<G>) -> Option<Cell> {
        let cell = self.with_key(slots, RawTable::cell)?;
        (!cell.is_mark() && G::__Emitted::status(self.raw.params(), slots) == Status::Open).then_some(cell)
    }

    /// `step` with what it reaches, if that is legal.
    #[inline]
    pub(super) fn available(&self, step: Step<G::Move, Slots<G>>) -> Option<Available<G>> {
        let mut after = self.cell(&step.next);
        let mut parts = step.next;
        for _ in 1..step.effect.parts() {
            parts.as_mut().rotate_left(G::__Emitted::WIDTH);
            after = Nimber::sum(after, self.cell(&parts));
        }
        (!after.is_mark()).then_some(Available { step, after })
    }

    /// The first thing that `visit` gives for an available move of an open position, from `cursor` on.
    #[inline]
    fn resume<B>(
        &self,
        slots: &Slots<G>,
        cursor: &mut Cursor<G>,
        mut visit: impl FnMut(Available<G>) -> Option<B>,
    ) -> Option<B> {
        G::__Emitted::walk(self.raw.params(), slots, cursor, |step| visit(self.available(step)?))
    }

    /// The first thing that `visit` gives for an available move. It also gets the position's own cell.
    #[inline]
    pub fn find_move<B>(
        &self,
        slots: &Slots<G>,
        mut visit: impl FnMut(Cell, Available<G>) -> Option<B>,
    ) -> Option<B> {
        let cell = self.open_cell(slots)?;
        let mut cursor = G::__Emitted::START;
        self.resume(slots, &mut cursor, |available| visit(cell, available))
    }

    /// What `choice` leads to, if it is available.
    pub fn step(&self, position: &G, choice: G::Move) -> Option<Step<G::Move, Slots<G>>> {
        let slots = G::__Emitted::encode(position)?;
        self.open_cell(&slots)?;
        let mut cursor = G::__Emitted::START;
        let step = G::__Emitted::walk(self.raw.params(), &slots, &mut cursor, |step| {
            (step.choice == choice).then_some(step)
        })?;
        Some(self.available(step)?.step)
    }

    /// The available moves in declaration order, with an item for each result of one that draws.
    pub fn steps<'t>(&'t self, position: &G) -> impl Iterator<Item = Available<G>> + use<'t, G, V> {
        let open = G::__Emitted::encode(position).filter(|slots| self.open_cell(slots).is_some());
        let mut cursor = G::__Emitted::START;
        core::iter::from_fn(move || self.resume(open.as_ref()?, &mut cursor, Some))
    }

    /// Every position of the table with its value, ascending.
    pub fn entries(&self) -> impl Iterator<Item = (G, V)> {
        let mut slots = G::__Emitted::BLANK;
        let mut scan = self.raw.scan();
        let mut next = 0;
        (0..self.raw.len).map_while(move |_| {
            let place = scan.seek(next, &mut slots.as_mut()[..G::__Emitted::WIDTH])?;
            next = place + 1;
            Some((G::__Emitted::decode(&slots), V::read(scan.cell(place))?))
        })
    }

    /// Each move that `best` chooses from `start` on, with the position after it.
    ///
    /// If the line `may_repeat`, it stops after the first move that returns to an earlier position.
    pub fn line<B>(
        start: Option<Slots<G>>,
        may_repeat: bool,
        best: B,
    ) -> impl Iterator<Item = (G::Move, G)> + use<G, V, B>
    where
        B: Fn(&Slots<G>) -> Option<Step<G::Move, Slots<G>>>,
    {
        let is_same = |left: &Slots<G>, right: &Slots<G>| {
            left.as_ref()[..G::__Emitted::WIDTH] == right.as_ref()[..G::__Emitted::WIDTH]
        };
        let plies = start
            .filter(|_| may_repeat)
            .and_then(|start| plies_to_repeat(start, |slots| Some(best(&slots)?.next), is_same));
        let mut slots = start;
        let line = core::iter::from_fn(move || {
            let step = best(&slots?)?;
            slots = Some(step.next);
            Some((step.choice, G::__Emitted::decode(&step.next)))
        });
        line.take(plies.unwrap_or(usize::MAX))
    }
}

/// Brent's cycle finding on the line from `start`, which needs no memory. `None` if the line ends.
fn plies_to_repeat<S: Copy>(
    start: S,
    after: impl Fn(S) -> Option<S>,
    is_same: impl Fn(&S, &S) -> bool,
) -> Option<usize> {
    let mut marked = start;
    let mut ahead = after(start)?;
    let mut cycle = 1;
    let mut patience = 1;
    while !is_same(&marked, &ahead) {
        if cycle == patience {
            marked = ahead;
            cycle = 0;
            patience *= 2;
        }
        ahead = after(ahead)?;
        cycle += 1;
    }
    let mut behind = start;
    let mut plies = cycle;
    ahead = (0..cycle).try_fold(start, |slots, _| after(slots))?;
    while !is_same(&behind, &ahead) {
        behind = after(behind)?;
        ahead = after(ahead)?;
        plies += 1;
    }
    Some(plies)
}
