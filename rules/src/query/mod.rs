//! Solves an interpreted game, and answers queries about it.

mod analysis;
mod asking;
pub mod saved;
mod search;
mod steps;
mod values;

pub use analysis::{Analysis, Settings, Successor};
pub use values::{RatedMove, Worth};
