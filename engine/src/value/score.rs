use super::{Backup, Cell, Ending, Reached, Value};
use crate::model::rules::{Status, ValueKind};

/// What the player to move gains from here on, less what the opponent gains. A puzzle that cannot be solved has none.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Score(pub Option<i64>);

impl Score {
    /// Whether a cell can hold `total`. The rest of `i64` is `VOID` and the marks.
    #[inline(always)]
    pub const fn fits(total: i64) -> bool {
        total.wrapping_sub(1) < i64::MAX - Cell::MARKS
    }

    /// As [`Value::finished`], for `const` code.
    #[inline]
    pub const fn finished(ending: Ending) -> Cell {
        match ending.status {
            Status::Illegal | Status::Misfit | Status::Open => Cell::ABSENT,
            Status::Lost => Cell::VOID,
            Status::Won | Status::Drawn => Cell(ending.worth),
        }
    }

    /// The score in `cell`. `VOID` and the marks have none.
    #[inline(always)]
    pub const fn of(cell: Cell) -> Option<i64> {
        if Self::fits(cell.0) { Some(cell.0) } else { None }
    }

    /// What a move gives the mover, its own gain counted.
    #[inline(always)]
    pub const fn by_move(reached: Reached) -> Option<i64> {
        match Self::of(reached.cell) {
            Some(score) if reached.keeps_turn => reached.stakes.gain.checked_add(score),
            Some(score) => reached.stakes.gain.checked_sub(score),
            None => None,
        }
    }

    /// Whether a move realises the score in `cell`.
    #[inline(always)]
    pub const fn is_realised(cell: Cell, reached: Reached) -> bool {
        matches!((Self::of(cell), Self::by_move(reached)), (Some(score), Some(total)) if score == total)
    }
}

impl Value for Score {
    const KIND: ValueKind = ValueKind::Score;
    type Backup = BestTotal;

    #[inline]
    fn finished(ending: Ending) -> Cell {
        Self::finished(ending)
    }

    #[inline(always)]
    fn read(cell: Cell) -> Option<Self> {
        if cell.is_mark() { None } else { Some(Self(Self::of(cell))) }
    }
}

/// Tests that a score is what the best move gives.
#[derive(Debug)]
pub struct BestTotal {
    cell: Cell,
    best: Option<i64>,
}

impl Backup for BestTotal {
    fn of(cell: Cell, _: f64, _: ValueKind) -> Self {
        Self { cell, best: None }
    }

    fn note(&mut self, reached: Reached) {
        self.best = self.best.max(Score::by_move(reached));
    }

    fn holds(self) -> bool {
        self.best == Score::of(self.cell)
    }
}
