//! Outcomes and scores as integers on one scale, so that every question is whether a value reaches a threshold.
//!
//! All that a search must know of how the two differ is said here.

use super::Result;
use crate::Outcome;
use crate::model::failure::{Failure, Problem, ValueProblem};
use crate::model::rules::{Gains, Hints, Status, Tuning, ValueKind};
use crate::model::schema::Schema;
use crate::value::{Cell, OutcomeCode, Score};
use alloc::format;
use alloc::string::String;

/// A win in `p` plies is `WIN - p`, a loss is the negative of that, and a draw is 0.
const WIN: i64 = i32::MAX as i64;
/// Wins and losses lie beyond this magnitude, and guesses well inside it.
const DECISIVE: i64 = 1 << 30;
/// The score of a puzzle that cannot be solved.
pub const UNSOLVABLE: i64 = i64::MIN;
/// The least score that a table can hold.
pub const LEAST_SCORE: i64 = -i64::MAX;
/// The greatest.
const GREATEST_SCORE: i64 = i64::MAX - 3;

/// What is known of a value: it lies in `low..=high`.
#[derive(Clone, Copy)]
pub struct Bracket {
    pub low: i64,
    pub high: i64,
}

impl Bracket {
    pub const ANY: Self = Self { low: i64::MIN, high: i64::MAX };

    #[inline(always)]
    pub fn exactly(value: i64) -> Self {
        Self { low: value, high: value }
    }

    #[inline(always)]
    pub fn is_exact(self) -> bool {
        self.low == self.high
    }

    #[inline(always)]
    pub fn meet(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    /// The *answer* to whether the value reaches `threshold`, if that is known. An answer is a lower bound that
    /// reaches the threshold, or an upper bound that does not.
    #[inline(always)]
    pub fn answer(self, threshold: i64) -> Option<i64> {
        if self.low >= threshold {
            Some(self.low)
        } else if self.high < threshold {
            Some(self.high)
        } else {
            None
        }
    }

    /// Adds what such an answer says.
    #[inline(always)]
    pub fn with(self, threshold: i64, answer: i64) -> Self {
        if answer >= threshold {
            Self { low: self.low.max(answer), ..self }
        } else {
            Self { high: self.high.min(answer), ..self }
        }
    }
}

/// What a move does to a value.
#[derive(Clone, Copy)]
pub struct Passage {
    pub gain: i64,
    pub keeps_turn: bool,
}

impl Passage {
    /// The gain, with what the position after it is worth to the mover. A total that overflows is cut off.
    #[inline(always)]
    pub fn total(self, value: i64) -> i64 {
        if self.keeps_turn { self.gain.saturating_add(value) } else { self.gain.saturating_sub(value) }
    }
}

/// How an exact value is best found.
#[derive(Clone, Copy, PartialEq)]
pub enum Approach {
    /// From the quickest or cheapest end outwards.
    Deepening,
    /// From the middle, since no end is known.
    ClosingIn,
    /// By listing everything, since whatever has not been seen might gain more than all that has.
    Whole,
}

/// How the values of one game lie on the scale.
#[derive(Clone, Copy)]
pub struct Scale {
    pub is_scored: bool,
    pub is_puzzle: bool,
    pub approach: Approach,
    /// What is known of any position that `ends` leaves open.
    pub open: Bracket,
}

impl Scale {
    #[inline]
    pub fn of(schema: &Schema, hints: Hints) -> Self {
        let is_scored = schema.kind.is_scored();
        let mut approach = Approach::Deepening;
        let mut open = Bracket { low: UNSOLVABLE, high: GREATEST_SCORE };
        if !is_scored {
            open = Bracket {
                low: i64::from(hints.soonest_loss) - WIN,
                high: WIN - i64::from(hints.soonest_win),
            };
        } else if !schema.solitaire {
            open.low = LEAST_SCORE;
            approach = Approach::ClosingIn;
        } else if hints.gains == Gains::None {
            open.high = 0;
        } else if !hints.has_bound {
            approach = Approach::Whole;
        }
        Self { is_scored, is_puzzle: schema.solitaire, approach, open }
    }

    /// Why there are no values of the `wanted` kind, unless there are.
    #[inline]
    pub fn objection_to(self, wanted: ValueKind) -> Option<&'static str> {
        match (wanted.is_scored(), self.is_scored) {
            (false, true) => Some("is `scored`, so it has no outcomes; ask for its `score`"),
            (true, false) => Some("has no scores, since it lacks the `scored` clause; ask for its `outcome`"),
            _ => None,
        }
    }

    /// The words that hold a [`Bracket`].
    #[inline]
    pub fn bracket_words(self) -> usize {
        if self.is_scored { 2 } else { 1 }
    }

    /// The same, with what is known as the rules `R` are compiled made plain to the optimiser.
    #[inline(always)]
    pub fn as_of<R: Tuning>(self) -> Self {
        let may_be_scored = const { R::NEEDS.solves(ValueKind::Score) };
        let must_be = const { !R::NEEDS.solves(ValueKind::Outcome) };
        Self { is_scored: may_be_scored && (must_be || self.is_scored), ..self }
    }

    /// The threshold that any win reaches, or any solution of a puzzle. Endless play does not.
    #[inline(always)]
    pub fn success(self) -> i64 {
        if self.is_scored && self.is_puzzle { LEAST_SCORE } else { 1 }
    }

    /// The answer where play goes on for ever, so that whoever needs it to end fails.
    #[inline(always)]
    pub fn endless(self, threshold: i64) -> i64 {
        if threshold >= self.success() { threshold - 1 } else { threshold }
    }

    /// The plies of a value that is a win or a loss. A threshold that has some moves at every ply, and so is a horizon.
    #[inline(always)]
    pub fn plies(self, value: i64) -> Option<u32> {
        if self.is_scored { None } else { outcome(value).plies() }
    }

    /// Whether reaching a threshold takes more than to win or to hold out, however long that may take.
    #[inline]
    pub fn is_specific(self, threshold: i64) -> bool {
        self.is_scored || threshold.abs() > DECISIVE
    }

    /// The value of a puzzle that is solved for this many moves, or at this cost.
    #[inline(always)]
    pub fn of_cost(self, cost: i64) -> i64 {
        if self.is_scored { cost.saturating_neg() } else { WIN - cost.clamp(0, WIN / 4) }
    }

    /// The inverse of that.
    #[inline(always)]
    pub fn cost_of(self, value: i64) -> i64 {
        if self.is_scored { value.saturating_neg() } else { WIN - value }
    }

    /// What a move with this `gain` adds to the value of a puzzle that it solves.
    #[inline(always)]
    pub fn step(self, gain: i64) -> i64 {
        if self.is_scored { gain } else { -1 }
    }

    /// The value nearest to `guess` that cannot pass for a proved one, or overflow.
    #[inline(always)]
    pub fn tame(self, guess: i64) -> i64 {
        let limit = if self.is_scored { 1 << 60 } else { DECISIVE / 2 };
        guess.clamp(-limit, limit)
    }

    /// The value of a position that is finished with this `status`.
    #[inline(always)]
    pub fn finished<R: Tuning>(self, rules: &mut R, position: &[i64], status: Status) -> Result<i64> {
        Ok(match (status, self.as_of::<R>().is_scored) {
            (Status::Lost, true) => UNSOLVABLE,
            (_, true) => {
                Some(rules.worth(position)?).filter(|&worth| Score::fits(worth)).ok_or_else(overflow)?
            }
            (Status::Lost, false) => -WIN,
            (Status::Won, false) => WIN,
            (_, false) => 0,
        })
    }

    /// What a move to a position of this `value` gives the mover.
    #[inline(always)]
    pub fn given(self, passage: Passage, value: i64) -> i64 {
        if !self.is_scored {
            let value = if passage.keeps_turn { value } else { -value };
            value - i64::from(value > DECISIVE) + i64::from(value < -DECISIVE)
        } else if !self.is_puzzle {
            passage.total(value)
        } else if value == UNSOLVABLE {
            UNSOLVABLE
        } else {
            passage.total(value).max(LEAST_SCORE)
        }
    }

    /// The same for what is known of a value.
    #[inline(always)]
    pub fn given_within(self, passage: Passage, after: Bracket) -> Bracket {
        let (low, high) = if passage.keeps_turn { (after.low, after.high) } else { (after.high, after.low) };
        Bracket { low: self.given(passage, low), high: self.given(passage, high) }
    }

    /// The value after a move that gives exactly `value`.
    #[inline(always)]
    pub fn value_after(self, passage: Passage, value: i64) -> i64 {
        if !self.is_scored {
            let value = value + i64::from(value > DECISIVE) - i64::from(value < -DECISIVE);
            if passage.keeps_turn { value } else { -value }
        } else if passage.keeps_turn {
            value.saturating_sub(passage.gain)
        } else {
            passage.gain.saturating_sub(value)
        }
    }

    /// The move gives `threshold` or more if the position after it reaches this one, or, where the turn passes, if
    /// it does not.
    #[inline(always)]
    pub fn threshold_after(self, passage: Passage, threshold: i64) -> i64 {
        if self.is_puzzle && threshold == LEAST_SCORE {
            return threshold;
        }
        self.value_after(passage, threshold).saturating_add(i64::from(!passage.keeps_turn)).max(LEAST_SCORE)
    }

    /// Whether an answer shows that a score is beyond what a table can hold.
    #[inline(always)]
    pub fn overflows(self, threshold: i64, answer: i64) -> bool {
        if answer >= threshold { answer > GREATEST_SCORE } else { answer == i64::MIN && !self.is_puzzle }
    }

    /// Whether a move that ends play at the value `after` has `given` a total beyond it.
    #[inline(always)]
    pub fn ends_in_overflow(self, after: Bracket, given: Bracket) -> bool {
        self.is_scored && after.is_exact() && !Score::fits(given.low) && after.low != UNSOLVABLE
    }

    /// Whether a move with this `gain` can be one of some best moves that circle, and the mover minds that.
    #[inline]
    pub fn may_stall(self, value: i64, gain: i64) -> bool {
        self.is_scored && value >= self.success() && gain == 0
    }

    /// The value in a table's cell, unless that is a mark or a distance too great for the scale.
    #[inline]
    pub fn read(self, cell: Cell) -> Option<i64> {
        if cell.is_mark() {
            return None;
        }
        if self.is_scored {
            return Some(Score::of(cell).unwrap_or(UNSOLVABLE));
        }
        match OutcomeCode(cell.0).outcome() {
            Outcome::Draw => Some(0),
            Outcome::Win { plies } => Some(WIN - i64::from(plies)).filter(|&value| value > DECISIVE),
            Outcome::Loss { plies } => Some(i64::from(plies) - WIN).filter(|&value| value < -DECISIVE),
        }
    }

    /// The cell that a table would have for `value`.
    #[inline]
    pub fn cell(self, value: i64) -> Cell {
        match value {
            UNSOLVABLE => Cell::VOID,
            _ if self.is_scored => Cell(value),
            _ => OutcomeCode::of(outcome(value)).cell(),
        }
    }

    /// Says what is `known` of a position at which a search has stopped.
    #[inline]
    pub fn text(self, known: Bracket) -> String {
        const VAST: i64 = 1 << 62;
        let Bracket { low, high } = known;
        let best = outcome(high);
        match (self.is_scored, low > -VAST, high < VAST) {
            (true, ..) if low == high => format!("its score is {low}, but its best move is not known"),
            (true, true, true) => format!("its score lies in {low}..={high}"),
            (true, true, false) => format!("its score is at least {low}"),
            (true, false, true) => format!("its score is at most {high}"),
            (true, false, false) => "nothing is known of its score".into(),
            _ if low == high => format!("it is a {best}, but its best move is not known"),
            _ if self.is_puzzle && low <= 0 && high > 0 => {
                format!("no solution has fewer than {} moves", WIN - high)
            }
            _ => format!("it is at worst a {} and at best a {best}", outcome(low)),
        }
    }
}

#[inline(always)]
pub fn outcome(value: i64) -> Outcome {
    let plies = WIN.wrapping_sub_unsigned(value.unsigned_abs()) as u32;
    if value > DECISIVE {
        Outcome::Win { plies }
    } else if value < -DECISIVE {
        Outcome::Loss { plies }
    } else {
        Outcome::Draw
    }
}

#[cold]
#[inline]
pub fn overflow() -> Failure {
    Problem::Value(ValueProblem::Overflow).into()
}
