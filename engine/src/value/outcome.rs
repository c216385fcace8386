use super::Cell;
use crate::model::rules::Status;
use core::cmp::Ordering;
use core::fmt;

/// The result of perfect play, for the player to move.
///
/// A ply is one move by either player. The winner hurries and the loser delays. A finished position has
/// `plies: 0`.
///
/// Outcomes are ordered from the worst for the player to move to the best:
///
/// ```
/// use foregone::Outcome::{Draw, Loss, Win};
///
/// assert!([Loss { plies: 2 }, Loss { plies: 8 }, Draw, Win { plies: 9 }, Win { plies: 1 }].is_sorted());
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Outcome {
    /// The player to move wins.
    Win {
        /// How many moves, by both players together, are left.
        plies: u32,
    },
    /// The player to move loses.
    Loss {
        /// How many moves, by both players together, are left.
        plies: u32,
    },
    /// Play ends in a draw or goes on for ever.
    Draw,
}

impl Outcome {
    /// Whether the player to move wins.
    #[must_use]
    #[inline]
    pub const fn is_win(self) -> bool {
        matches!(self, Self::Win { .. })
    }

    /// Whether the player to move loses.
    #[must_use]
    #[inline]
    pub const fn is_loss(self) -> bool {
        matches!(self, Self::Loss { .. })
    }

    /// Whether neither player can force a win.
    #[must_use]
    #[inline]
    pub const fn is_draw(self) -> bool {
        matches!(self, Self::Draw)
    }

    /// How many moves, by both players together, are left. A draw has no distance.
    #[must_use]
    #[inline]
    pub const fn plies(self) -> Option<u32> {
        match self {
            Self::Win { plies } | Self::Loss { plies } => Some(plies),
            Self::Draw => None,
        }
    }

    /// The outcome in a table's `cell`. A mark has none.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn read(cell: Cell) -> Option<Self> {
        if cell.is_mark() { None } else { Some(OutcomeCode(cell.0).outcome()) }
    }

    /// How many moves of their own the winner needs when the players alternate, as in "mate in 3".
    ///
    /// In a puzzle, or in a game with `play_again`, use [`plies`](Self::plies) instead.
    #[must_use]
    #[inline]
    pub const fn winner_moves(self) -> Option<u32> {
        match self {
            Self::Win { plies } => Some(plies.div_ceil(2)),
            Self::Loss { plies } => Some(plies / 2),
            Self::Draw => None,
        }
    }
}

/// Writes `win in 3 plies`, `loss in 1 ply` or `draw`.
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(plies) = self.plies() else { return f.write_str("draw") };
        let result = if self.is_win() { "win" } else { "loss" };
        write!(f, "{result} in {plies} {}", if plies == 1 { "ply" } else { "plies" })
    }
}

impl Ord for Outcome {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let merit = |outcome: &Self| OutcomeCode::of(*outcome).0 as u64;
        merit(self).cmp(&merit(other))
    }
}

impl PartialOrd for Outcome {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// An outcome as its cell holds it, so that choosing the best move is taking a minimum.
///
/// A loss in `p` is `p` and a win in `p` is `!p`, with the draw at `i64::MIN`. Read as unsigned, codes therefore
/// run from the worst for the player to move to the best. Zero is the commonest ending, so memory that is never
/// written holds it for free.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct OutcomeCode(pub i64);

impl OutcomeCode {
    /// Finished, and lost for the player to move.
    pub const LOST: Self = Self(0);
    /// Finished, and won for the player to move.
    pub const WON: Self = Self(!0);
    /// Drawn, finished or not.
    pub const DRAW: Self = Self(Cell::VOID.0);

    #[inline]
    pub const fn of(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Win { plies } => Self(!(plies as i64)),
            Outcome::Loss { plies } => Self(plies as i64),
            Outcome::Draw => Self::DRAW,
        }
    }

    /// The code of a position with this status, if it is finished.
    #[inline(always)]
    pub const fn of_status(status: Status) -> Option<Self> {
        match status {
            Status::Illegal | Status::Misfit | Status::Open => None,
            Status::Lost => Some(Self::LOST),
            Status::Won => Some(Self::WON),
            Status::Drawn => Some(Self::DRAW),
        }
    }

    /// The cell of a position with this status, which is absent unless it is finished.
    #[inline(always)]
    pub const fn finished(status: Status) -> Cell {
        match Self::of_status(status) {
            Some(code) => code.cell(),
            None => Cell::ABSENT,
        }
    }

    #[inline(always)]
    pub const fn cell(self) -> Cell {
        Cell(self.0)
    }

    #[inline(always)]
    pub const fn is_draw(self) -> bool {
        self.0 == Self::DRAW.0
    }

    /// The distance, which is 0 for a draw.
    #[inline(always)]
    pub const fn plies(self) -> i64 {
        if self.is_draw() { 0 } else { self.0 ^ (self.0 >> 63) }
    }

    #[inline(always)]
    pub const fn outcome(self) -> Outcome {
        if self.is_draw() { Outcome::Draw } else { self.win_or_loss() }
    }

    /// The outcome of what is not the draw.
    #[inline(always)]
    pub const fn win_or_loss(self) -> Outcome {
        let plies = (self.0 ^ (self.0 >> 63)) as u32;
        if self.0 < 0 { Outcome::Win { plies } } else { Outcome::Loss { plies } }
    }

    /// How good a move to a position with this code is for the mover.
    #[inline(always)]
    pub const fn rank(self, keeps_turn: bool) -> Rank {
        Rank((if keeps_turn && !self.is_draw() { !self.0 } else { self.0 }) as u64)
    }

    /// What a move that reaches the outcome in `cell` gives the mover, the move itself counted.
    #[inline(always)]
    pub const fn by_move(cell: Cell, keeps_turn: bool) -> Self {
        Self(cell.0).rank(keeps_turn).gives()
    }
}

/// How good a move is for the mover: the lower the better.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank(pub u64);

impl Rank {
    /// The outcome of a position whose best move has this rank.
    #[inline(always)]
    pub const fn gives(self) -> OutcomeCode {
        let reached = self.0 as i64;
        if reached == OutcomeCode::DRAW.0 {
            OutcomeCode::DRAW
        } else if reached >= 0 {
            OutcomeCode((!reached).wrapping_sub(1))
        } else {
            OutcomeCode(!reached + 1)
        }
    }
}
