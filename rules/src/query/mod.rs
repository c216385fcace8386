//! Solves an interpreted game, and answers questions about it.
//!
//! An [`Arbiter`] runs the rules on single positions. An [`Analysis`] adds the tables, solved on first use, and
//! `probing` puts both before the engine's probe. `asking` runs queries, and `diagnosis` points a failure at its cause.

mod analysis;
mod arbiter;
mod asking;
mod diagnosis;
mod probing;
pub mod saved;
mod search;

pub use analysis::{Analysis, Settings};
pub use arbiter::{Arbiter, Successor};
pub use probing::Candidate;
