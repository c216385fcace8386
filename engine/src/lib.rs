//! Outcomes, tables and solvers for [foregone](https://docs.rs/foregone).
//!
//! This crate is internal: depend on `foregone`, which re-exports all that is stable here.
//!
//! The engine knows no syntax. To it a position is a row of `i64` *slots*, and a game is whatever
//! implements `rules::Rules`: the interpreter, or the code that `#[game]` emits.

#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

#[doc(hidden)]
pub mod arithmetic;
#[cfg(feature = "alloc")]
#[doc(hidden)]
pub mod bytecode;
#[doc(hidden)]
pub mod bytes;
#[doc(hidden)]
pub mod checksum;
#[doc(hidden)]
pub mod emitted;
#[cfg(feature = "alloc")]
mod error;
#[cfg(feature = "alloc")]
#[doc(hidden)]
pub mod failure;
mod features;
mod game;
#[cfg(feature = "alloc")]
#[doc(hidden)]
pub mod job;
#[cfg(feature = "alloc")]
#[doc(hidden)]
pub mod layout;
#[cfg(feature = "alloc")]
#[doc(hidden)]
pub mod memory;
#[doc(hidden)]
pub mod move_text;
#[doc(hidden)]
pub mod native;
#[cfg(feature = "alloc")]
mod parallel;
#[doc(hidden)]
pub mod param_shapes;
#[doc(hidden)]
pub mod params;
#[doc(hidden)]
pub mod pointer_width;
#[cfg(feature = "alloc")]
mod referee;
#[doc(hidden)]
pub mod rules;
#[cfg(feature = "alloc")]
#[doc(hidden)]
pub mod schema;
#[cfg(feature = "alloc")]
#[doc(hidden)]
pub mod solve;
#[cfg(feature = "alloc")]
mod solver;
#[doc(hidden)]
pub mod space;
#[doc(hidden)]
pub mod stream;
#[doc(hidden)]
pub mod table;
#[doc(hidden)]
pub mod value;

#[cfg(feature = "alloc")]
pub use error::{SolveError, SolveErrorKind};
pub use game::Game;
pub use move_text::ParseMoveError;
#[cfg(feature = "alloc")]
pub use referee::Referee;
#[cfg(feature = "alloc")]
pub use solver::{Progress, Solver};
pub use table::saved::{LoadError, LoadErrorKind};
pub use table::{ChanceTable, DrawnValues, GrundyTable, MoveResult, Parts, ScoreTable, Table};
pub use value::Outcome;
