//! Which kind of value positions have.

use super::{Status, ledger};

/// What a position is worth to the player to move. The room `value` says how each kind behaves.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum ValueKind {
    /// A win, a draw or a loss, with its distance.
    #[default]
    Outcome,
    /// The size of the Nim heap that it equals. A game of outcomes may have these too.
    Grundy,
    /// A total of gains.
    Score,
    /// The chance of winning.
    Probability,
    /// The mean of a total of gains.
    ExpectedScore,
}

impl ValueKind {
    /// That of a game with or without the clause `scored`, and with or without `chance` binders.
    pub const fn of(is_scored: bool, has_chance: bool) -> Self {
        match (is_scored, has_chance) {
            (false, false) => Self::Outcome,
            (true, false) => Self::Score,
            (false, true) => Self::Probability,
            (true, true) => Self::ExpectedScore,
        }
    }

    /// Whether moves gain, and finished positions are worth an amount.
    #[inline(always)]
    pub const fn is_scored(self) -> bool {
        matches!(self, Self::Score | Self::ExpectedScore)
    }

    /// Whether a move may have several results.
    #[inline(always)]
    pub const fn has_chance(self) -> bool {
        matches!(self, Self::Probability | Self::ExpectedScore)
    }

    /// Whether positions are won, drawn or lost, so that moves keep no ledger.
    #[inline(always)]
    pub const fn has_outcomes(self) -> bool {
        !self.is_scored() && !self.has_chance()
    }

    /// How many slots follow a position while a move is made, if that may draw so many values.
    pub const fn ledger_size(self, most_drawn: usize) -> usize {
        if self.has_outcomes() { 0 } else { ledger::DRAWN + most_drawn }
    }

    /// Whether best moves could circle, so that a table may need ranks to tell which make progress.
    #[inline(always)]
    pub const fn may_need_ranks(self) -> bool {
        !self.has_outcomes()
    }

    /// The verdict on a position without a move, unless `stuck` gives another.
    #[inline(always)]
    pub const fn when_stuck(self, solitaire: bool) -> Status {
        if self.is_scored() && !solitaire { Status::Drawn } else { Status::Lost }
    }

    /// Whether each move has one result, so that a search can prove a value.
    pub const fn can_be_searched(self) -> bool {
        !self.has_chance()
    }

    /// What a saved table calls it.
    pub const fn number(self) -> u8 {
        match self {
            Self::Outcome => 0,
            Self::Grundy => 1,
            Self::Score => 2,
            Self::Probability | Self::ExpectedScore => 3,
        }
    }

    /// The first kind that has this `number`.
    pub const fn numbered(number: u64) -> Option<Self> {
        const KINDS: [ValueKind; 4] =
            [ValueKind::Outcome, ValueKind::Grundy, ValueKind::Score, ValueKind::Probability];
        if number < KINDS.len() as u64 { Some(KINDS[number as usize]) } else { None }
    }

    /// What messages call such values.
    pub const fn plural(self) -> &'static str {
        match self {
            Self::Outcome => "outcomes",
            Self::Grundy => "Grundy values",
            Self::Score => "scores",
            Self::Probability | Self::ExpectedScore => "expectations",
        }
    }

    /// Why a game of this kind cannot have a table of the `wanted` one, unless it can.
    pub const fn objection_to(self, wanted: Self) -> Option<&'static str> {
        Some(match (self, wanted) {
            (Self::Outcome, Self::Grundy) => return None,
            _ if self.number() == wanted.number() => return None,
            _ if self.has_chance() => {
                "has `chance` binders, so it has only expectations; use `solve_chances`"
            }
            (Self::Score, _) => "is `scored` and has no chance, so it has only scores; use `solve_scores`",
            (_, Self::Score) => "has no scores, since it lacks the `scored` clause; use `solve`",
            _ => "has no expectations, since no move has a `chance` binder; use `solve`",
        })
    }
}

/// The error permitted in an expectation, in a game that sets none.
pub const DEFAULT_PRECISION: f64 = 1e-9;

/// Whether a solver can be asked for `precision`.
pub fn is_precision(precision: f64) -> bool {
    precision > 0.0 && precision.is_finite()
}
