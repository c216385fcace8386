//! How good a move is for the mover, as one number for outcomes and scores alike: the greater the better.
//!
//! Ordinary merits are small enough that adding two gains to any merit leaves it among those of its sort.

use crate::model::rules::{Status, ValueKind, ledger};
use crate::value::{Cell, Ending, OutcomeCode, Rank};

/// Scores and gains are of a smaller magnitude than this.
pub const MODEST: i64 = 1 << 56;
/// That of a move to a place that is not solved, or whose numbers are not modest.
pub const UNKNOWN: i64 = 1 << 62;
/// That of a move which is illegal.
pub const NO_MOVE: i64 = -UNKNOWN;
/// That of a move to a position without a score.
const FAILS: i64 = -(1 << 60);
/// That of a move which wins at once.
const WINS: i64 = 1 << 40;

#[inline(always)]
pub const fn is_known(merit: i64) -> bool {
    merit < UNKNOWN / 2
}

/// How the values of one kind become merits, and back.
#[derive(Clone, Copy)]
pub struct Merits(pub ValueKind);

impl Merits {
    /// The merit of a move that gains nothing, and leads to `cell`.
    #[inline(always)]
    pub const fn of(self, cell: Cell, keeps_turn: bool) -> i64 {
        if (cell.0.wrapping_add(MODEST) as u64) >= 2 * MODEST as u64 {
            return match cell {
                Cell::ABSENT => NO_MOVE,
                Cell::VOID if self.0.is_scored() => FAILS,
                Cell::VOID => 0,
                _ => UNKNOWN,
            };
        }
        if self.0.is_scored() {
            return if keeps_turn { cell.0 } else { -cell.0 };
        }
        let reached = if keeps_turn { !cell.0 } else { cell.0 };
        (WINS ^ reached >> 63) - reached
    }

    /// That of a move which ends the game with this `status`. `None` if it is what the position is worth.
    pub const fn of_ending(self, status: Status, keeps_turn: bool) -> Option<i64> {
        match self.of(Ending { status, worth: 0, kind: self.0 }.cell(), keeps_turn) {
            0 if self.0.is_scored() => None,
            merit => Some(merit),
        }
    }

    /// The slot after a position that holds what the move to it gains, if moves do.
    pub const fn gain_slot(self) -> Option<usize> {
        if self.0.is_scored() { Some(ledger::GAIN) } else { None }
    }

    /// The cell of a position whose best move has this `merit`, if it has a move and the merit is known.
    #[inline(always)]
    pub const fn gives(self, merit: i64) -> Option<Cell> {
        if !is_known(merit) || merit < NO_MOVE / 2 {
            return None;
        }
        Some(match merit {
            _ if self.0.is_scored() && merit < FAILS / 2 => Cell::VOID,
            _ if self.0.is_scored() => Cell(merit),
            0 => OutcomeCode::DRAW.cell(),
            _ => Rank(((WINS ^ merit >> 63) - merit) as u64).gives().cell(),
        })
    }
}
