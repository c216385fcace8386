//! The `const` tables: solved in the macro, or read from a file.

pub mod compiled;
pub mod saved;
pub mod solution;
