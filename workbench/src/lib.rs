//! What the `foregone` command and its web page know about any game, as plain requests and results.
//!
//! This crate is internal: nothing in it is stable. It touches no file, clock, terminal or argument parser.
//!
//! A [`GameRequest`] is [`load()`]ed, a [`Session`] is opened on it, and the module of a command answers that
//! command's request. Results are data, with their words in both languages; writing them out is a separate step.
// The fields of requests and results are named after the flags and keys that the manual describes.
#![allow(missing_docs)]

pub mod analysis;
pub mod board;
pub mod catalogue;
pub mod error;
pub mod estimate;
pub mod input;
pub mod load;
pub mod outline;
pub mod output;
pub mod play;
pub mod plot;
pub mod query;
mod report;
pub mod search;
pub mod session;
pub mod solve;
pub mod sources;
pub mod text;
pub mod tree;
mod watcher;
mod wording;

pub use error::{Error, Result};
pub use load::request::{GameRequest, Source};
pub use load::{Loaded, Needs, Scope, load};
pub use load::{request, saved};
pub use report::{Landing, Move, Position, RatedMove, Report, Thought, Turn};
pub use session::Session;
pub use text::{Language, Text};
pub use watcher::Watcher;
pub use wording::{Ending, Rating, Tone, Totals, Wording};
