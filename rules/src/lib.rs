//! The rule language of [foregone](https://docs.rs/foregone).
//!
//! This crate is internal: nothing in it is stable. Depend on `foregone`.
//!
//! A description goes through four stages: `syntax` parses it, `check` makes a typed `tree` of it, `lower` makes that the
//! small `ir`, and `vm` compiles that to bytecode and interprets it. `query` answers questions about the result.

mod blindness;
#[doc(hidden)]
pub mod check;
#[doc(hidden)]
pub mod diagnostic;
mod footprint;
#[doc(hidden)]
pub mod game;
mod hints;
#[doc(hidden)]
pub mod ir;
#[doc(hidden)]
pub mod lists;
mod lower;
#[doc(hidden)]
pub mod optimise;
#[doc(hidden)]
pub mod query;
#[doc(hidden)]
pub mod syntax;
#[doc(hidden)]
pub mod tokens;
mod tree;
#[doc(hidden)]
pub mod types;
#[doc(hidden)]
pub mod vm;
