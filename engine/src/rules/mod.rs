//! What a game tells the engine: the words that its rules answer in, and the traits that solvers call.

mod effect;
#[cfg(feature = "alloc")]
mod interface;
mod status;

pub use effect::Effect;
#[cfg(feature = "alloc")]
pub use interface::{Offer, Rules, Start, Tuning};
pub use status::Status;
