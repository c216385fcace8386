//! All that the `foregone` command knows, as a library.
//!
//! This crate is internal: nothing in it is stable.
#![allow(missing_docs)]

pub mod args;
pub mod commands;
pub mod error;
mod exam;
mod grundy;
mod input;
mod json;
mod language;
mod load;
mod naming;
mod octal;
mod play;
mod plot;
mod progress;
mod session;
mod shorthand;
mod solve;
mod sources;
mod style;
mod svg;
mod tree;
