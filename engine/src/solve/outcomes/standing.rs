//! What a solver of outcomes knows of one position.

use crate::model::rules::Status;
use crate::value::{Cell, OutcomeCode, Rank};

/// An [`OutcomeCode`], or a mark. It is laid out as a [`Cell`], so a finished table needs no conversion.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Standing(pub i64);

impl Standing {
    pub const LOST: Self = Self(OutcomeCode::LOST.0);
    pub const WON: Self = Self(OutcomeCode::WON.0);
    pub const DRAW: Self = Self(OutcomeCode::DRAW.0);
    /// No such position: it fails `legal`.
    pub const ABSENT: Self = Self(Cell::ABSENT.0);
    /// Not solved yet.
    pub const OPEN: Self = Self(Cell::OPEN.0);
    /// Not solved yet, and on the path of a depth-first search.
    pub const ACTIVE: Self = Self(Cell::ABSENT.0 - 2);

    /// What a position with this status begins with.
    #[inline(always)]
    pub const fn of(status: Status) -> Self {
        match status {
            Status::Illegal | Status::Misfit => Self::ABSENT,
            Status::Open => Self::OPEN,
            Status::Lost => Self::LOST,
            Status::Won => Self::WON,
            Status::Drawn => Self::DRAW,
        }
    }

    #[inline(always)]
    pub const fn win(plies: i64) -> Self {
        Self(!plies)
    }

    #[inline(always)]
    pub const fn loss(plies: i64) -> Self {
        Self(plies)
    }

    /// Equality that costs no call in an unoptimised build.
    #[inline(always)]
    pub const fn is(self, other: Self) -> bool {
        self.0 == other.0
    }

    /// Whether this is one of the marks rather than an outcome.
    #[inline(always)]
    pub const fn is_mark(self) -> bool {
        self.0 >= Self::ACTIVE.0
    }

    #[inline(always)]
    pub const fn is_win(self) -> bool {
        self.0 < 0 && !self.is(Self::DRAW)
    }

    /// The better of two outcomes for the player to move.
    #[inline(always)]
    pub const fn or_better(self, other: Self) -> Self {
        if other.0 as u64 > self.0 as u64 { other } else { self }
    }

    /// The distance, which is 0 for a mark or a draw.
    #[inline(always)]
    pub const fn plies(self) -> i64 {
        if self.is_mark() { 0 } else { OutcomeCode(self.0).plies() }
    }

    /// The [`Rank`] of a move to a position with this outcome: the lower the better.
    #[inline(always)]
    pub const fn rank(self, keeps_turn: bool) -> u64 {
        OutcomeCode(self.0).rank(keeps_turn).0
    }

    /// The outcome of a position whose best move has this [`rank`](Self::rank).
    #[inline(always)]
    pub const fn by_best_move(rank: u64) -> Self {
        Self(Rank(rank).gives().0)
    }

    /// What `narrow` stands for in a type whose greatest value is `top`.
    #[inline(always)]
    pub const fn widened(narrow: i64, top: i64) -> Self {
        Self(Cell::widened(narrow, top).0)
    }

    /// The inverse of [`widened`](Self::widened), for a distance that fits.
    #[inline(always)]
    pub const fn narrowed(self, top: i64) -> i64 {
        Cell(self.0).narrowed(top)
    }
}
