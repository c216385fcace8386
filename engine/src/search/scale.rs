//! Outcomes and scores as integers on one scale, so that every question is whether a value reaches a threshold.

use crate::Outcome;
use crate::model::rules::{Gains, Hints, Status, Tuning};
use crate::model::schema::Schema;
use crate::value::{Cell, OutcomeCode, Score};
use alloc::format;
use alloc::string::String;

/// A win in `p` plies is `WIN - p`, a loss is the negative of that, and a draw is 0.
pub const WIN: i64 = i32::MAX as i64;
/// Wins and losses lie beyond this magnitude, and guesses well inside it.
pub const DECISIVE: i64 = 1 << 30;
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

/// How the values of one game lie on the scale.
#[derive(Clone, Copy)]
pub struct Scale {
    pub is_scored: bool,
    pub is_puzzle: bool,
    /// What is known of any position that `ends` leaves open.
    pub open: Bracket,
}

impl Scale {
    pub fn of(schema: &Schema, hints: Hints) -> Self {
        let is_scored = schema.kind.is_scored();
        let open = if is_scored && schema.solitaire {
            Bracket { low: UNSOLVABLE, high: if hints.gains == Gains::None { 0 } else { GREATEST_SCORE } }
        } else if is_scored {
            Bracket { low: LEAST_SCORE, high: GREATEST_SCORE }
        } else {
            Bracket { low: i64::from(hints.soonest_loss) - WIN, high: WIN - i64::from(hints.soonest_win) }
        };
        Self { is_scored, is_puzzle: schema.solitaire, open }
    }

    /// The same, with what is known as the rules `R` are compiled made plain to the optimiser.
    #[inline(always)]
    pub fn as_of<R: Tuning>(self) -> Self {
        Self { is_scored: R::NEEDS.scores && (!R::NEEDS.outcomes || self.is_scored), ..self }
    }

    /// The threshold that any win reaches, or any solution of a puzzle. Endless play does not.
    #[inline(always)]
    pub fn success(self) -> i64 {
        if self.is_scored && self.is_puzzle { LEAST_SCORE } else { 1 }
    }

    /// Whether play can come back to a position with the same threshold. One on the distance moves at every ply.
    #[inline(always)]
    pub fn can_recur(self, threshold: i64) -> bool {
        self.is_scored || threshold.abs() < DECISIVE
    }

    /// The value of a finished position.
    #[inline(always)]
    pub fn finished(self, status: Status, worth: i64) -> i64 {
        match (status, self.is_scored) {
            (Status::Lost, true) => UNSOLVABLE,
            (_, true) => worth,
            (Status::Lost, false) => -WIN,
            (Status::Won, false) => WIN,
            (_, false) => 0,
        }
    }

    /// What a move to a position of this `value` gives the mover. A total that overflows is cut off.
    #[inline(always)]
    pub fn given(self, passage: Passage, value: i64) -> i64 {
        if !self.is_scored {
            let value = if passage.keeps_turn { value } else { -value };
            value - i64::from(value > DECISIVE) + i64::from(value < -DECISIVE)
        } else if !passage.keeps_turn {
            passage.gain.saturating_sub(value)
        } else if !self.is_puzzle {
            passage.gain.saturating_add(value)
        } else if value == UNSOLVABLE {
            UNSOLVABLE
        } else {
            passage.gain.saturating_add(value).max(LEAST_SCORE)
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

    /// The value in a table's cell, unless that is a mark or a distance too great for the scale.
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
    pub fn cell(self, value: i64) -> Cell {
        match value {
            UNSOLVABLE => Cell::VOID,
            _ if self.is_scored => Cell(value),
            _ => OutcomeCode::of(outcome(value)).cell(),
        }
    }

    /// Says what is `known` of a position at which a search has stopped.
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
