//! What a position is worth. Each kind of value says how it starts, how it backs up and how it is stored.

mod cell;
mod expectation;
mod grundy;
mod outcome;
mod score;

pub use cell::Cell;
pub use expectation::{Chooser, Expectation, Mean};
#[cfg(feature = "alloc")]
pub(crate) use expectation::{ROUNDING, TIE};
pub use grundy::Nimber;
pub use outcome::{Outcome, OutcomeCode, Rank};
pub use score::Score;

use crate::model::rules::{Stakes, Status, ValueKind};

/// What the rules alone say of a position.
#[derive(Debug, Clone, Copy)]
pub struct Ending {
    pub status: Status,
    /// The amount of its `Score` verdict, or 0.
    pub worth: i64,
    pub kind: ValueKind,
}

/// One result of an available move.
#[derive(Debug, Clone, Copy)]
pub struct Reached {
    /// What the position after it holds. After a `split`, the sum of the parts.
    pub cell: Cell,
    pub keeps_turn: bool,
    pub stakes: Stakes,
}

/// Whether a move from a position of this `rank` to one of the rank `after` may be a best move. A rank above 0
/// marks where best moves could otherwise circle.
#[inline(always)]
pub const fn makes_progress(rank: i64, after: i64) -> bool {
    rank == 0 || after < rank
}

impl Reached {
    /// A result that a table should have, and lacks.
    pub const MISSING: Self = Self { cell: Cell::ABSENT, keeps_turn: false, stakes: Stakes::NONE };
}

/// A kind of value, as tables keep it.
pub trait Value: Sized {
    const KIND: ValueKind;
    type Backup: Backup;

    /// The cell of a finished position. For any other it is [`Cell::ABSENT`].
    fn finished(ending: Ending) -> Cell;

    /// The value in `cell`. A mark has none.
    fn read(cell: Cell) -> Option<Self>;
}

/// Tests whether a cell follows from the results of a position's moves.
pub trait Backup {
    /// Begins to test `cell`, in a table whose values may be off by `error`.
    fn of(cell: Cell, error: f64, kind: ValueKind) -> Self;

    /// Takes the next result, in declaration order.
    fn note(&mut self, reached: Reached);

    /// Whether the cell follows from the results noted, of which there was at least one.
    fn holds(self) -> bool;
}
