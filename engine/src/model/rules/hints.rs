//! What a description tells a search besides its rules.

/// What a search may rely on. The default promises nothing.
#[derive(Debug, Clone, Copy, Default)]
pub struct Hints {
    /// Whether there is a `guess` clause.
    pub has_guess: bool,
    /// Whether there is an `at_least` clause.
    pub has_bound: bool,
    /// The fewest plies in which a position that `ends` leaves open can be won.
    pub soonest_win: u8,
    /// The same for a loss.
    pub soonest_loss: u8,
    pub gains: Gains,
}

/// Whether a `gain` or a `Score` of a puzzle can be above 0.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Gains {
    #[default]
    Possible,
    /// Only if some param holds a number below 0.
    ByNegativeParams,
    None,
}
