//! Which kind of value the positions of a game have.

/// The clauses and binders that decide what a position is worth.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ValueKind {
    pub solitaire: bool,
    pub scored: bool,
    /// Whether some move has a `chance` binder.
    pub has_chance: bool,
    /// The error permitted in an expectation, relative to the greatest one if that is above 1.
    pub precision: f64,
}

impl ValueKind {
    /// The precision of a game that sets none.
    pub const DEFAULT_PRECISION: f64 = 1e-9;

    /// That of a game of two players with neither scores nor chance.
    pub const OUTCOMES: Self =
        Self { solitaire: false, scored: false, has_chance: false, precision: Self::DEFAULT_PRECISION };

    /// Whether positions are won, drawn or lost, as opposed to having a score or an expectation.
    pub const fn has_outcomes(self) -> bool {
        !self.scored && !self.has_chance
    }

    /// Whether positions have a whole number as their score.
    pub const fn has_scores(self) -> bool {
        self.scored && !self.has_chance
    }

    /// Whether a solver can be asked for `precision`.
    pub fn is_precision(precision: f64) -> bool {
        precision > 0.0 && precision.is_finite()
    }
}

impl Default for ValueKind {
    fn default() -> Self {
        Self::OUTCOMES
    }
}
