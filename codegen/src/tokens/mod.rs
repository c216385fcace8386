//! Names, types and values as tokens, and what makes them mean the same in any scope.

#[macro_use]
pub mod template;

pub mod conversions;
pub mod hygiene;
pub mod names;
pub mod pointer_width;
pub mod types;
pub mod vocabulary;
pub mod written;
