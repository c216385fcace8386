//! Which of the solvers' loops are compiled for a game.

/// What a description allows. A loop that it rules out is not compiled.
#[derive(Debug, Clone, Copy)]
pub struct Needs {
    /// Positions are every combination of the ranges: there is no `start` and no `symmetry`.
    pub grid: bool,
    /// Positions are listed one by one, as keys.
    pub keys: bool,
    pub symmetry: bool,
    pub outcomes: bool,
    pub grundy: bool,
    pub scores: bool,
    pub chance: bool,
}

impl Needs {
    /// For rules that are not known when they are compiled.
    pub const ALL: Self = Self {
        grid: true,
        keys: true,
        symmetry: true,
        outcomes: true,
        grundy: true,
        scores: true,
        chance: true,
    };
}
