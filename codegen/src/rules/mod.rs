//! The rules as Rust.

mod cases;
pub mod code;
mod draws;
mod flow;
mod functions;
mod implementation;
pub mod lookups;

mod solving;
pub mod stack;
pub mod symmetry;

pub use implementation::{Backend, emit, lowered};
