//! Compiles a checked game to bytecode, and interprets it.

mod assembler;
pub(crate) mod interpreter;
pub(crate) mod machine;
pub(crate) mod program;

pub use program::Program;

/// The default step limit of the macro. Cargo builds macros unoptimised, where this takes about a minute.
pub const MACRO_STEPS: u64 = 3_000_000_000;
