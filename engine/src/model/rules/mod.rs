//! What a game tells the engine: the words that its rules answer in, and the traits that solvers call.

#[cfg(feature = "alloc")]
mod dynamic;
mod effect;
mod hints;
#[cfg(feature = "alloc")]
mod interface;
mod kind;
mod needs;
mod stakes;
mod status;

#[cfg(feature = "alloc")]
pub use dynamic::DynRules;
pub use effect::Effect;
pub use hints::{Gains, Hints};
#[cfg(feature = "alloc")]
pub use interface::{Drawn, Offer, Rules, Start, Tuning};
pub use kind::{DEFAULT_PRECISION, ValueKind, is_precision};
pub use needs::Needs;
pub use stakes::{Stakes, ledger};
pub use status::Status;
