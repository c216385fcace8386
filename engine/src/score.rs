//! Outcomes as integers, so that choosing the best move is taking a minimum.

use crate::Outcome;
use crate::rules::Status;

/// What a table cell holds: an outcome, a Grundy value, or a mark.
///
/// A loss in `p` is `p` and a win in `p` is `!p`, with the draw at `i64::MIN`. Read as unsigned, scores
/// therefore run from the worst for the player to move to the best. Zero is the commonest ending, so
/// memory that is never written holds it for free.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Score(pub i64);

impl Score {
    /// Finished, and lost for the player to move.
    pub const LOST: Self = Self(0);
    /// Finished, and won for the player to move.
    pub const WON: Self = Self(!0);
    /// Drawn, finished or not.
    pub const DRAW: Self = Self(i64::MIN);
    /// No such position: it fails `legal`.
    pub const ABSENT: Self = Self(i64::MAX);
    /// Not solved yet.
    pub const OPEN: Self = Self(i64::MAX - 1);
    /// Not solved yet, and on the path of a depth-first search.
    pub const ACTIVE: Self = Self(i64::MAX - 2);
    /// How many of the greatest values of a cell are marks.
    pub const MARKS: i64 = 3;

    /// Equality that `const` code can use, and that costs no call in an unoptimised build.
    #[inline(always)]
    pub const fn is(self, other: Self) -> bool {
        self.0 == other.0
    }

    /// Whether this is one of the marks rather than a value.
    #[inline(always)]
    pub const fn is_mark(self) -> bool {
        self.0 >= Self::ACTIVE.0
    }

    /// The distance, which is 0 for a mark or a draw.
    #[inline(always)]
    pub const fn plies(self) -> i64 {
        if self.is_mark() || self.is(Self::DRAW) { 0 } else { self.0 ^ (self.0 >> 63) }
    }

    /// The score that stands for `outcome`.
    #[inline]
    pub const fn of(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Win { plies } => Self(!(plies as i64)),
            Outcome::Loss { plies } => Self(plies as i64),
            Outcome::Draw => Self::DRAW,
        }
    }

    /// The outcome that this stands for; a mark has none.
    #[inline(always)]
    pub const fn outcome(self) -> Option<Outcome> {
        if self.is_mark() {
            None
        } else if self.is(Self::DRAW) {
            Some(Outcome::Draw)
        } else {
            Some(crate::value::OutcomeCode(self.0).outcome())
        }
    }

    /// How good a move to a position with this score is for the mover: the lower the better.
    #[inline(always)]
    pub const fn rank(self, keeps_turn: bool) -> u64 {
        (if keeps_turn && !self.is(Self::DRAW) { !self.0 } else { self.0 }) as u64
    }

    /// The score of a position whose best move has this [`rank`](Self::rank).
    #[inline(always)]
    pub const fn by_best_move(rank: u64) -> Self {
        let reached = rank as i64;
        if reached == Self::DRAW.0 {
            Self::DRAW
        } else if reached >= 0 {
            Self(!reached - 1)
        } else {
            Self(!reached + 1)
        }
    }
}

impl Status {
    /// The cell that a position with this status begins with.
    #[inline(always)]
    pub const fn score(self) -> Score {
        match self {
            Self::Illegal | Self::Misfit => Score::ABSENT,
            Self::Open => Score::OPEN,
            Self::Lost => Score::LOST,
            Self::Won => Score::WON,
            Self::Drawn => Score::DRAW,
        }
    }
}
