//! What a game tells the engine: the words that its rules answer in, and the traits that solvers call.

mod effect;
#[cfg(feature = "alloc")]
mod interface;
mod kind;
mod stakes;
mod status;

pub use effect::Effect;
#[cfg(feature = "alloc")]
pub use interface::{Drawn, Offer, Rules, Start, Tuning};
pub use kind::{DEFAULT_PRECISION, ValueKind, is_precision};
pub use stakes::{Stakes, ledger};
pub use status::Status;
