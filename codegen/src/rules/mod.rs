//! The rules as Rust.

mod bytecode;
mod cases;
pub mod code;
mod draws;
mod flow;
mod functions;
mod implementation;
pub mod lookups;
mod show;
mod signature;
mod solving;
pub mod stack;
pub mod symmetry;

pub use implementation::{Backend, emit, lowered};
