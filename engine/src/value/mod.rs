//! What a position is worth.
//!
//! Each kind of value has a file that says how it starts, how it backs up and how it is stored. `worth` and `choice`
//! turn to the right one by a [`ValueKind`](crate::model::rules::ValueKind), in `const fn`s that fold away where the
//! kind is a constant. All other code reads tables through those two.

mod cell;
mod choice;
mod expectation;
mod grundy;
mod outcome;
mod score;
mod worth;

pub use cell::Cell;
pub use choice::{BestMove, Consistency, Rating, Reached, makes_progress};
#[cfg(feature = "alloc")]
pub(crate) use expectation::Likeness;
pub use expectation::{Chooser, Expectation, Mean};
pub use grundy::Nimber;
pub use outcome::{Outcome, OutcomeCode, Rank};
pub use score::Score;
pub use worth::{Ending, FromCell, Worth};
