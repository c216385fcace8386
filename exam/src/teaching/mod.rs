//! What teachers and pupils want beside a right number: the solution by hand, a program, variants and practice.
//!
//! All four take [`Question`]s, which come from a pasted task or from shorthand.

mod explain;
mod practice;
mod python;
mod subject;
mod variants;

pub use crate::statement::Question;
pub use explain::{Line, Worked, explain, write_solution};
pub use practice::{Mark, mark};
pub use python::python;
pub use subject::Subject;
pub use variants::{Sheet, Variant, model_in, usual_questions, variants};
