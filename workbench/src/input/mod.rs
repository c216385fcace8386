//! Values as people type or paste them.

mod condition;
mod file;
mod label;
mod position;
mod ranges;
mod scanner;
mod term;
mod unknowns;
mod values;

pub use crate::estimate::Relation;
pub use condition::Condition;
pub use file::{file_name, value_in_file};
pub use label::squeezed;
pub use position::{position, values_of};
pub use ranges::{Range, Ranges};
pub use scanner::{Scanner, plain_signs};
pub use term::Term;
pub use unknowns::{Unknown, Unknowns};
pub use values::{Template, param, param_in_file, text_param};
