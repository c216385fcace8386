//! Solves an interpreted game, and answers its queries: as much as the macro needs.
//!
//! An [`Arbiter`] runs the rules on single positions. [`Tables`] adds the values, solved on first use, and
//! `probing` puts both before the engine's probe. `asking` runs queries, and `diagnosis` points a failure at its cause.

mod arbiter;
mod asking;
mod diagnosis;
mod probing;
mod saved;
mod tables;

pub use arbiter::{Arbiter, MAX_LISTED, Successor};
pub use probing::Listed;
pub use saved::Opened;
pub use tables::{Settings, Tables};
