//! Questions to a game's rules and its table: a value, the best move, rated moves, lines, and the audit.
//!
//! This is the one copy of each, for every kind of value. Emitted, `native` and interpreted rules all reach it as
//! [`PositionRules`]. Only going through all lines allocates, and the test that a table lacks no position.

mod audit;
mod line;
#[cfg(feature = "alloc")]
mod lines;
mod lookup;

#[cfg(feature = "alloc")]
pub use audit::covers;
pub use audit::{MAX_TRIES, audit};
pub use line::line;
#[cfg(feature = "alloc")]
pub use lines::{Placed, count_lines, lines};
pub use lookup::{Available, Probe};

use crate::model::rules::{Effect, Stakes, Status, ValueKind};

/// A move whose guard holds, and what it leads to.
#[derive(Debug, Clone, Copy)]
pub struct Step<Choice, Frame> {
    pub choice: Choice,
    pub next: Frame,
    pub effect: Effect,
    pub stakes: Stakes,
}

/// A game's rules with its params, asked about one position at a time.
pub trait PositionRules: Copy {
    /// Names a move.
    type Choice: Copy;
    /// Begins with the slots of a position. After a `split` those of the other parts follow.
    type Frame: Clone + AsRef<[i64]> + AsMut<[i64]>;
    /// Where the enumeration of a position's moves stands.
    type Cursor;

    /// What the table holds.
    fn kind(self) -> ValueKind;

    /// The slots in one position.
    fn width(self) -> usize;

    /// The member of the position's class that a table holds. `None` if the bodies of its symmetry fail.
    fn least(self, position: &Self::Frame) -> Option<Self::Frame>;

    /// What `legal` and `ends` say. A fault counts as illegal.
    fn status(self, position: &Self::Frame) -> Status;

    /// The verdict on an open position that has no move.
    fn stuck(self, position: &Self::Frame) -> Status;

    /// The amount of the `Score` verdict on a finished or stuck position.
    fn worth(self, position: &Self::Frame) -> i64;

    /// Before the first move.
    fn cursor(self) -> Self::Cursor;

    /// Visits the moves of an open position whose guards hold, from `cursor` on, until `visit` gives something.
    /// The cursor is then after that move.
    fn walk<B>(
        self,
        position: &Self::Frame,
        cursor: &mut Self::Cursor,
        visit: impl FnMut(Step<Self::Choice, Self::Frame>) -> Option<B>,
    ) -> Option<B>;
}
