//! From the results of a position's moves to what each move gives, which is best, and whether a value follows.

use super::grundy::LeastExcluded;
use super::{Cell, Chooser, Mean, OutcomeCode, Score, Worth};
use crate::model::rules::{Stakes, ValueKind};

/// One result of an available move.
#[derive(Debug, Clone, Copy)]
pub struct Reached {
    /// What the position after it holds. After a `split`, the sum of the parts.
    pub cell: Cell,
    pub keeps_turn: bool,
    pub stakes: Stakes,
}

/// Whether a move from a position of this `rank` to one of the rank `after` may be a best move. A rank above 0
/// marks where best moves could otherwise circle.
#[inline(always)]
pub const fn makes_progress(rank: i64, after: i64) -> bool {
    rank == 0 || after < rank
}

/// What one move gives the mover, from its results so far.
#[derive(Debug, Clone, Copy)]
pub struct Rating {
    kind: ValueKind,
    first: Reached,
    mean: Mean,
}

impl Rating {
    #[inline(always)]
    pub const fn new(kind: ValueKind, first: Reached) -> Self {
        let mut rating = Self { kind, first, mean: Mean::new(kind.is_scored()) };
        rating.add(first);
        rating
    }

    /// Whether the move may have further results.
    #[inline(always)]
    pub const fn may_go_on(&self) -> bool {
        self.kind.has_chance()
    }

    /// Takes a further result of the same move.
    #[inline(always)]
    pub const fn add(&mut self, reached: Reached) {
        if self.kind.has_chance() {
            self.mean.add(reached);
        }
    }

    /// The move itself is counted, with its gain. With Grundy values it is the value of what the move leaves.
    #[inline(always)]
    pub const fn worth(&self) -> Worth {
        let Reached { cell, keeps_turn, .. } = self.first;
        match self.kind {
            ValueKind::Outcome => Worth::Outcome(OutcomeCode::by_move(cell, keeps_turn).outcome()),
            ValueKind::Grundy => Worth::Grundy(cell.0 as u32),
            ValueKind::Score => Worth::of_score(Score::by_move(self.first)),
            ValueKind::Probability | ValueKind::ExpectedScore => Worth::of_expectation(self.mean.value()),
        }
    }
}

/// Finds the best move of a position, from the results of its moves in declaration order.
#[derive(Debug, Clone, Copy)]
pub struct BestMove<Choice> {
    kind: ValueKind,
    own: Cell,
    rank: i64,
    chooser: Chooser<Choice>,
}

impl<Choice: Copy> BestMove<Choice> {
    /// For a position with the cell `own` and this `rank`.
    #[inline(always)]
    pub const fn new(kind: ValueKind, own: Cell, rank: i64) -> Self {
        Self { kind, own, rank, chooser: Chooser::new(kind.is_scored(), rank) }
    }

    #[inline(always)]
    const fn may_be_best(&self, reached: Reached) -> bool {
        match self.kind {
            ValueKind::Outcome => OutcomeCode::by_move(reached.cell, reached.keeps_turn).cell().is(self.own),
            ValueKind::Grundy => reached.cell.0 == 0,
            ValueKind::Score => Score::is_realised(self.own, reached),
            ValueKind::Probability | ValueKind::ExpectedScore => true,
        }
    }

    /// Whether [`settles`](Self::settles) reads the rank after this result, which takes a lookup.
    #[inline(always)]
    pub const fn needs_rank(&self, reached: Reached) -> bool {
        self.rank != 0 && self.may_be_best(reached)
    }

    /// Takes the next result, and says whether its move is already known to be the best.
    #[inline(always)]
    pub const fn settles(&mut self, choice: Choice, reached: Reached, rank_after: i64) -> bool {
        if self.kind.has_chance() {
            self.chooser.note(choice, reached, rank_after);
            return false;
        }
        self.may_be_best(reached) && makes_progress(self.rank, rank_after)
    }

    /// The best move, if there is one although no result has settled it.
    #[inline(always)]
    pub const fn finish(self) -> Option<Choice> {
        if self.kind.has_chance() { self.chooser.finish() } else { None }
    }
}

/// Tests whether a cell follows from the results of a position's moves.
#[derive(Debug)]
pub struct Consistency {
    kind: ValueKind,
    own: Cell,
    /// The move whose results are coming.
    current: Option<Rating>,
    best: Option<Rating>,
    excluded: LeastExcluded,
}

impl Consistency {
    /// How many times the moves must be gone through to test the cell `own`.
    pub fn passes(kind: ValueKind, own: Cell) -> u32 {
        if kind == ValueKind::Grundy { LeastExcluded::passes(own) } else { 1 }
    }

    pub fn new(kind: ValueKind, own: Cell, pass: u32) -> Self {
        Self { kind, own, current: None, best: None, excluded: LeastExcluded::new(pass) }
    }

    /// Takes the next result, in declaration order. False if the cell is already seen to be wrong.
    pub fn note(&mut self, reached: Reached) -> bool {
        self.excluded.note(reached.cell);
        match &mut self.current {
            Some(current) if !reached.stakes.is_first => current.add(reached),
            _ => {
                self.weigh();
                self.current = Some(Rating::new(self.kind, reached));
            }
        }
        let is_exact = matches!(self.kind, ValueKind::Outcome | ValueKind::Score);
        !is_exact || self.current.map(|current| current.worth()) <= Worth::read(self.kind, self.own)
    }

    fn weigh(&mut self) {
        if self.current.map(|current| current.worth()) > self.best.map(|best| best.worth()) {
            self.best = self.current;
        }
    }

    /// Whether the cell follows, in a table whose values may be off by `error`. `None` if there was no result.
    pub fn holds(mut self, error: f64) -> Option<bool> {
        self.weigh();
        let best = self.best?;
        Some(match Worth::read(self.kind, self.own) {
            Some(Worth::Grundy(value)) => self.excluded.allows(value),
            Some(Worth::Expected(expected)) => best.mean.is_near(expected, error),
            exact => exact == Some(best.worth()),
        })
    }
}
