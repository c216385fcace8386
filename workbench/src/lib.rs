//! All that the `foregone` command and its web page know, as plain requests and results.
//!
//! This crate is internal: nothing in it is stable. It touches no file, clock, terminal or argument parser.
//!
//! A [`GameRequest`] is [`load()`]ed, a [`Session`] is opened on it, and the module of a command answers that
//! command's request. Results are data, with their words in both languages; writing them out is a separate step.
//!
//! ```
//! use foregone_workbench::{GameRequest, Session, Watcher, exam, load};
//!
//! let request = exam::Request { queries: vec!["loses_in(1)".into()] };
//! let game = load(&GameRequest::shorthand("+1 +3 *2", ">=46"), &request.needs())?;
//! let watcher = Watcher::default();
//! let exam = exam::run(&mut Session::open(&game, &watcher)?, &request)?;
//! assert!(exam.sets[0].members.iter().eq([[22]]));
//! # Ok::<(), foregone_workbench::Error>(())
//! ```
// The fields of requests and results are named after the flags and keys that the manual describes.
#![allow(missing_docs)]

pub mod catalogue;
pub mod error;
mod estimate;
pub mod exam;
pub mod grundy;
pub mod input;
mod load;
mod octal;
pub mod outline;
pub mod output;
pub mod play;
pub mod plot;
mod query;
mod request;
pub mod saved;
mod session;
mod shorthand;
pub mod solve;
mod sources;
pub mod statement;
pub mod text;
pub mod tree;
mod watcher;

pub use error::{Error, Result};
pub use load::{Loaded, Needs, Scope, load};
pub use request::{GameRequest, ShorthandRequest, Source, Whose};
pub use session::{Landing, Move, Position, RatedMove, Report, Session, Turn, Wording};
pub use text::{Language, Text};
pub use watcher::{Progress, Watcher};
