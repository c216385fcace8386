//! Outcomes, tables and solvers for [foregone](https://docs.rs/foregone).
//!
//! This crate is internal: depend on `foregone`, which re-exports all that is stable here.
//!
//! The engine knows no syntax. To it a position is a row of `i64` *slots*, and a game is whatever
//! implements `model::rules::Rules`: the interpreter, or the code that `#[game]` emits.

#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

#[doc(hidden)]
pub mod api;
#[doc(hidden)]
pub mod model;
#[doc(hidden)]
pub mod probe;
#[cfg(feature = "alloc")]
#[doc(hidden)]
pub mod search;
#[cfg(feature = "alloc")]
#[doc(hidden)]
pub mod solve;
#[doc(hidden)]
pub mod space;
#[doc(hidden)]
pub mod support;
#[doc(hidden)]
pub mod table;
#[doc(hidden)]
pub mod value;

pub use api::game::Game;
#[cfg(feature = "alloc")]
pub use api::referee::Referee;
#[cfg(feature = "alloc")]
pub use api::search::{Advice, Endgame, Search};
#[cfg(feature = "alloc")]
pub use api::solver::Solver;
pub use api::tables::*;
#[cfg(feature = "alloc")]
pub use model::failure::{SolveError, SolveErrorKind};
#[cfg(feature = "alloc")]
pub use model::job::Progress;
pub use model::move_text::ParseMoveError;
pub use table::saved::{LoadError, LoadErrorKind};
pub use value::Outcome;
