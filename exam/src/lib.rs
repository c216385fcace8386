//! Heap games and the Russian informatics exam, for the `foregone` command and its web page.
//!
//! This crate is internal: nothing in it is stable. It adds two notations to the workbench, shorthand and
//! octal codes, and the commands that are about heaps: [`exam`], [`statement`], [`teaching`] and [`grundy`].
//!
//! ```
//! use foregone_exam::{ShorthandRequest, exam};
//! use foregone_workbench::{GameRequest, Session, Watcher, load};
//!
//! let request = exam::Request { queries: vec!["loses_in(1)".into()] };
//! let game = load(&GameRequest::of(ShorthandRequest::new("+1 +3 *2", ">=46")), &request.needs())?;
//! let watcher = Watcher::default();
//! let exam = exam::run(&mut Session::open(&game, &watcher)?, &request)?;
//! assert!(exam.sets[0].members.iter().eq([[22]]));
//! # Ok::<(), foregone_workbench::Error>(())
//! ```
// The fields of requests and results are named after the flags and keys that the manual describes.
#![allow(missing_docs)]

mod catalogue;
pub mod exam;
pub mod grundy;
mod shorthand;
mod standard;
pub mod statement;
pub mod teaching;

pub use shorthand::{Moves, ShorthandRequest, Whose, game_from_json};

/// The sentences that the page puts in places of its own.
pub mod messages {
    pub use crate::catalogue::{every_start_is_over, statement::usual_names, teaching::notation};
}
