//! Values as people type or paste them.

mod ranges;
mod scanner;
mod values;

pub use ranges::{Ranges, Unknown};
pub use scanner::{Relation, Scanner, plain_signs};
pub use values::{Template, Term, count_values, param, position};
