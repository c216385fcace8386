//! Compiles a checked game to bytecode, and interprets it.

mod assembler;
pub(crate) mod interpreter;
pub(crate) mod machine;
mod machine_code;
pub(crate) mod program;
mod record;

pub use machine_code::{MachineCode, Routine};
pub use program::Program;
pub use record::Record;

/// The default step limit of the macro. Cargo builds macros unoptimised, where this takes about a minute.
pub const MACRO_STEPS: u64 = 3_000_000_000;
