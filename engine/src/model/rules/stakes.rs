//! What a move gains, and how likely one of its results is.

/// The slots after the position in a game of scores or chance, counted from its end. A body writes them.
pub mod ledger {
    /// The sum of every `gain` so far.
    pub const GAIN: usize = 0;
    /// The product of every `weight` so far.
    pub const WEIGHT: usize = 1;
    /// The first of the values drawn.
    pub const DRAWN: usize = 2;
}

/// What one result of a move comes with.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Stakes {
    /// What it adds to the mover's total.
    pub gain: i64,
    /// At least 1. The result's probability is its share of the weights of the move's results.
    pub weight: i64,
    /// False for the second and later results of a move with `chance` binders.
    pub is_first: bool,
    /// How many values were drawn. They lie in the ledger.
    pub drawn: usize,
}

impl Stakes {
    /// Those of every move in a game with neither scores nor chance.
    pub const NONE: Self = Self { gain: 0, weight: 1, is_first: true, drawn: 0 };

    /// Those of a body that drew nothing and wrote `ledger`, which is empty in a game that keeps none.
    #[inline(always)]
    pub const fn certain(ledger: &[i64]) -> Self {
        if ledger::GAIN < ledger.len() {
            Self { gain: ledger[ledger::GAIN], ..Self::NONE }
        } else {
            Self::NONE
        }
    }

    /// Those of a body that drew `drawn` values, after results that weighed `earlier` in all.
    #[inline(always)]
    pub const fn by_chance(ledger: &[i64], drawn: usize, earlier: i64) -> Self {
        Self { gain: ledger[ledger::GAIN], weight: ledger[ledger::WEIGHT], is_first: earlier == 0, drawn }
    }
}
