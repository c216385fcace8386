//! Running: compiles a checked game to bytecode, interprets it, and answers queries about it.

mod analysis;
mod assembler;
mod interpreter;
mod machine;
mod program;
mod query;
pub mod saved;
mod search;
mod steps;
mod values;

pub use analysis::{Analysis, Settings, Successor};
pub use program::Program;
pub use values::{RatedMove, Worth};

/// The default step limit of the macro. Cargo builds macros unoptimised, where this takes about a minute.
pub const MACRO_STEPS: u64 = 3_000_000_000;
