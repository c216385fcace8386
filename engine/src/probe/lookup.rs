//! A position's value, its moves, and the best of them.

use super::{PositionRules, Step};
use crate::model::rules::Status;
use crate::table::RawTable;
use crate::value::{BestMove, Cell, Ending, Nimber, Rating, Reached, Worth};

/// A table with the rules that it was solved for.
#[derive(Debug, Clone, Copy)]
pub struct Probe<'t, R> {
    pub table: &'t RawTable,
    pub rules: R,
}

/// An available move, or one result of it if it draws.
pub struct Available<R: PositionRules> {
    pub step: Step<R::Choice, R::Frame>,
    /// What the position after it holds. After a `split`, the sum of the parts.
    pub after: Cell,
}

impl<R: PositionRules> Available<R> {
    #[inline(always)]
    pub(super) fn reached(&self) -> Reached {
        Reached { cell: self.after, keeps_turn: self.step.effect.keeps_turn(), stakes: self.step.stakes }
    }
}

impl<'t, R: PositionRules> Probe<'t, R> {
    /// Calls `ask` on the slots by which the table knows the position. Every lookup comes through here.
    #[inline(always)]
    pub fn with_key<T>(self, position: &R::Frame, ask: impl FnOnce(&RawTable, &[i64]) -> T) -> Option<T> {
        let least = self.rules.least(position)?;
        Some(ask(self.table, &least.as_ref()[..self.rules.width()]))
    }

    /// The cell in the table, which is a mark if the table lacks the position.
    #[inline(always)]
    pub fn cell_inside(self, position: &R::Frame) -> Cell {
        self.with_key(position, RawTable::cell).unwrap_or(Cell::ABSENT)
    }

    /// The cell in the table, or that of a finished position outside it.
    #[inline(always)]
    pub fn cell(self, position: &R::Frame) -> Cell {
        let cell = self.cell_inside(position);
        if cell.is_mark() { self.cell_outside(position.clone()) } else { cell }
    }

    /// It takes a copy, which lets the original stay in registers.
    #[cold]
    #[inline]
    fn cell_outside(self, position: R::Frame) -> Cell {
        self.finished(self.rules.status(&position), &position)
    }

    /// The cell of a position with this `status`, which is a mark unless it is finished.
    #[inline]
    pub(super) fn finished(self, status: Status, position: &R::Frame) -> Cell {
        let is_finished = matches!(status, Status::Lost | Status::Won | Status::Drawn);
        let worth = if is_finished { self.rules.worth(position) } else { 0 };
        Ending { status, worth, kind: self.rules.kind() }.cell()
    }

    /// The value of a position that is in the table or finished.
    #[inline(always)]
    pub fn worth(self, position: &R::Frame) -> Option<Worth> {
        Worth::read(self.rules.kind(), self.cell(position))
    }

    /// The rank of a position, which is 0 if the table lacks it.
    #[inline(always)]
    pub(super) fn rank(self, position: &R::Frame) -> i64 {
        if !self.rules.kind().may_need_ranks() || !self.table.has_ranks() {
            return 0;
        }
        self.with_key(position, RawTable::rank).unwrap_or(0)
    }

    /// The cell of a position that is in the table, and that `ends` leaves open.
    #[inline]
    fn open_cell(self, position: &R::Frame) -> Option<Cell> {
        let cell = self.cell_inside(position);
        (!cell.is_mark() && self.rules.status(position) == Status::Open).then_some(cell)
    }

    /// What `step` reaches, if all of that has a value. It is borrowed, since an unoptimised build would keep
    /// each copy of a wide position on the stack.
    #[inline]
    fn reached(self, step: &Step<R::Choice, R::Frame>) -> Option<Reached> {
        let cell = if step.effect.parts() > 1 { self.sum_of_parts(step) } else { self.cell(&step.next) };
        let reached = Reached { cell, keeps_turn: step.effect.keeps_turn(), stakes: step.stakes };
        if cell.is_mark() { None } else { Some(reached) }
    }

    #[inline]
    fn sum_of_parts(self, step: &Step<R::Choice, R::Frame>) -> Cell {
        let mut parts = step.next.clone();
        let mut sum = self.cell(&parts);
        for _ in 1..step.effect.parts() {
            parts.as_mut().rotate_left(self.rules.width());
            sum = Nimber::sum(sum, self.cell(&parts));
        }
        sum
    }

    /// `step` with what it reaches, if it is available.
    #[inline]
    pub(super) fn available(self, step: Step<R::Choice, R::Frame>) -> Option<Available<R>> {
        let after = self.reached(&step)?.cell;
        Some(Available { step, after })
    }

    /// The first thing that `visit` gives for an available move.
    #[inline]
    pub fn find_move<B>(
        self,
        position: &R::Frame,
        mut visit: impl FnMut(Available<R>) -> Option<B>,
    ) -> Option<B> {
        self.open_cell(position)?;
        self.rules.walk(position, &mut self.rules.cursor(), |step| visit(self.available(step)?))
    }

    /// What `choice` leads to, if it is available.
    pub fn step(self, position: &R::Frame, choice: R::Choice) -> Option<Step<R::Choice, R::Frame>>
    where
        R::Choice: PartialEq,
    {
        self.open_cell(position)?;
        let mut cursor = self.rules.cursor();
        let step = self.rules.walk(position, &mut cursor, |step| (step.choice == choice).then_some(step))?;
        self.reached(&step)?;
        Some(step)
    }

    /// The available moves in declaration order, with an item for each result of one that draws.
    pub fn steps(self, position: Option<R::Frame>) -> impl Iterator<Item = Available<R>> {
        let open = position.filter(|position| self.open_cell(position).is_some());
        let mut cursor = self.rules.cursor();
        core::iter::from_fn(move || self.rules.walk(open.as_ref()?, &mut cursor, |step| self.available(step)))
    }

    /// Each available move in declaration order, with what it gives the mover.
    pub fn rated(self, position: Option<R::Frame>) -> impl Iterator<Item = (R::Choice, Worth)> {
        let mut steps = self.steps(position).map(|result| (result.step.choice, result.reached())).peekable();
        core::iter::from_fn(move || {
            let (choice, first) = steps.next()?;
            let mut rating = Rating::new(self.rules.kind(), first);
            while rating.may_go_on()
                && let Some((_, further)) = steps.next_if(|(_, reached)| !reached.stakes.is_first)
            {
                rating.add(further);
            }
            Some((choice, rating.worth()))
        })
    }

    /// Each move that gives the mover just what the position is worth, in a game without chance.
    pub fn perfect(self, position: &R::Frame) -> impl Iterator<Item = Step<R::Choice, R::Frame>> {
        let own = self.worth(position);
        let is_perfect = move |result: &Available<R>| {
            Some(Rating::new(self.rules.kind(), result.reached()).worth()) == own
        };
        self.steps(Some(position.clone())).filter(is_perfect).map(|result| result.step)
    }

    /// The place of the position's class in the table.
    pub fn place(self, position: &R::Frame) -> Option<usize> {
        self.with_key(position, RawTable::find)?
    }

    /// The best move, and in a game without chance the position after it.
    #[inline]
    pub fn best(self, position: &R::Frame) -> Option<(R::Choice, Option<R::Frame>)> {
        let own = self.open_cell(position)?;
        let mut best = BestMove::new(self.rules.kind(), own, self.rank(position));
        let settled = self.rules.walk(position, &mut self.rules.cursor(), |step| {
            let reached = self.reached(&step)?;
            let rank_after = if best.needs_rank(reached) { self.rank(&step.next) } else { 0 };
            if best.settles(step.choice, reached, rank_after) { Some(step) } else { None }
        });
        match settled {
            Some(step) => Some((step.choice, Some(step.next))),
            None => Some((best.finish()?, None)),
        }
    }

    /// Every position of the table with its value, ascending. `frame` is room for one.
    pub fn entries(self, mut frame: R::Frame) -> impl Iterator<Item = (R::Frame, Worth)> {
        let mut scan = self.table.scan();
        let mut next = 0;
        (0..self.table.len).map_while(move |_| {
            let place = scan.seek(next, &mut frame.as_mut()[..self.rules.width()])?;
            next = place + 1;
            Some((frame.clone(), Worth::read(self.rules.kind(), scan.cell(place))?))
        })
    }
}
