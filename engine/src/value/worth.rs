//! From a cell, or from the rules' verdict, to a value of any kind.

use super::{Cell, Expectation, Outcome, OutcomeCode, Score};
use crate::model::rules::{Status, ValueKind};

/// What a position or a move is worth to the player to move.
///
/// Within one table the greater is the better, but for Grundy values, which have no such order.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub enum Worth {
    /// A puzzle with scores that cannot be solved, or not for sure.
    Unsolvable,
    Outcome(Outcome),
    Grundy(u32),
    Score(i64),
    /// A probability or an expected score.
    Expected(f64),
}

impl Worth {
    /// The value in `cell`. A mark has none.
    #[inline(always)]
    pub const fn read(kind: ValueKind, cell: Cell) -> Option<Self> {
        if cell.is_mark() {
            return None;
        }
        Some(match kind {
            ValueKind::Outcome => Self::Outcome(OutcomeCode(cell.0).outcome()),
            ValueKind::Grundy => Self::Grundy(cell.0 as u32),
            ValueKind::Score => Self::of_score(Score::of(cell)),
            ValueKind::Probability | ValueKind::ExpectedScore => Self::of_expectation(Expectation::of(cell)),
        })
    }

    #[inline(always)]
    pub(super) const fn of_score(score: Option<i64>) -> Self {
        if let Some(score) = score { Self::Score(score) } else { Self::Unsolvable }
    }

    #[inline(always)]
    pub(super) const fn of_expectation(expected: Option<f64>) -> Self {
        if let Some(expected) = expected { Self::Expected(expected) } else { Self::Unsolvable }
    }

    /// Whether the position is won, drawn or lost for the player to move, if its value says: 1, 0 or -1.
    pub fn sign(self) -> Option<i64> {
        match self {
            Self::Outcome(outcome) => Some(outcome.cmp(&Outcome::Draw) as i64),
            Self::Grundy(value) => Some(if value == 0 { -1 } else { 1 }),
            Self::Score(score) => Some(score.signum()),
            Self::Unsolvable | Self::Expected(_) => None,
        }
    }

    /// Whether a puzzle without chance can be solved from a position of this value.
    pub const fn solves(self) -> bool {
        !matches!(self, Self::Unsolvable | Self::Outcome(Outcome::Draw | Outcome::Loss { .. }))
    }

    #[inline(always)]
    pub const fn outcome(self) -> Option<Outcome> {
        if let Self::Outcome(outcome) = self { Some(outcome) } else { None }
    }

    #[inline(always)]
    pub const fn grundy(self) -> Option<u32> {
        if let Self::Grundy(value) = self { Some(value) } else { None }
    }

    #[inline(always)]
    pub const fn score(self) -> Option<i64> {
        if let Self::Score(score) = self { Some(score) } else { None }
    }

    #[inline(always)]
    pub const fn expected(self) -> Option<f64> {
        if let Self::Expected(expected) = self { Some(expected) } else { None }
    }
}

/// A value as users see it, in a game that is known as the program is compiled.
pub trait FromCell {
    /// The value in `cell`, which is no mark.
    fn read(cell: Cell) -> Self;
}

impl FromCell for Outcome {
    fn read(cell: Cell) -> Self {
        OutcomeCode(cell.0).outcome()
    }
}

impl FromCell for Option<i64> {
    fn read(cell: Cell) -> Self {
        Score::of(cell)
    }
}

impl FromCell for Option<f64> {
    fn read(cell: Cell) -> Self {
        Expectation::of(cell)
    }
}

/// What the rules alone say of a position.
#[derive(Debug, Clone, Copy)]
pub struct Ending {
    pub status: Status,
    /// The amount of its `Score` verdict, or 0.
    pub worth: i64,
    pub kind: ValueKind,
}

impl Ending {
    /// Who has won a finished position, unless that depends on the gains so far.
    pub const fn outcome(self) -> Option<Outcome> {
        match self.status {
            Status::Drawn if self.kind.is_scored() => None,
            status => Outcome::read(OutcomeCode::finished(status)),
        }
    }

    /// The score of a finished position, in a game that keeps totals.
    pub const fn score(self) -> Option<i64> {
        if self.kind.is_scored() && !matches!(self.status, Status::Lost) { Some(self.worth) } else { None }
    }

    /// The cell of a finished position. For any other it is [`Cell::ABSENT`].
    #[inline(always)]
    pub const fn cell(self) -> Cell {
        match self.kind {
            // A game with Grundy values ends only in a loss, whose code is the value 0.
            ValueKind::Outcome | ValueKind::Grundy => OutcomeCode::finished(self.status),
            ValueKind::Score => Score::finished(self),
            ValueKind::Probability | ValueKind::ExpectedScore => Expectation::finished(self),
        }
    }
}
