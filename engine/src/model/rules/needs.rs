//! Which of the solvers' loops are compiled for a game.

use super::ValueKind;

/// What a description allows. A loop that it rules out is not compiled.
#[derive(Debug, Clone, Copy)]
pub struct Needs {
    /// Positions are every combination of the ranges: there is no `start` and no `symmetry`.
    pub grid: bool,
    /// Positions are listed one by one, as keys.
    pub keys: bool,
    pub symmetry: bool,
    /// A bit for the number of each kind of table that the game has.
    pub kinds: u32,
}

impl Needs {
    /// For rules that are not known when they are compiled.
    pub const ALL: Self = Self { grid: true, keys: true, symmetry: true, kinds: u32::MAX };

    /// Whether the game may be solved for values of this `kind`.
    pub const fn solves(self, kind: ValueKind) -> bool {
        self.kinds >> kind.number() & 1 == 1
    }
}
