use super::{Cell, Ending, Reached};
use crate::model::rules::Status;

/// What the player to move gains from here on, less what the opponent gains. A puzzle that cannot be solved has none.
#[derive(Debug)]
pub enum Score {}

impl Score {
    /// Whether a cell can hold `total`. The rest of `i64` is `VOID` and the marks.
    #[inline(always)]
    pub const fn fits(total: i64) -> bool {
        total.wrapping_sub(1) < i64::MAX - Cell::MARKS
    }

    /// The cell of a finished position. For any other it is absent.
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
