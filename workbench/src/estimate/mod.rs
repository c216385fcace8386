//! Arithmetic and logic on whole intervals of integers.
//!
//! An estimate holds every value that the expression can take, and maybe more. So what it is sure of is true
//! of every position in a region, and "it cannot tell" is always a safe answer.

mod call;
mod formula;
mod span;

pub use call::{Call, FUNCTIONS, literal};
pub use formula::{Formula, Quantifier, Question};
pub use span::{Relation, Span};
