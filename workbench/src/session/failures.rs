//! The solver's failures as errors. Whoever typed another notation has never seen its description, and is not shown it.

use super::Session;
use crate::catalogue as say;
use crate::error::Error;
use crate::text::Text;
use foregone_engine::model::arithmetic::{Fault, Operator};
use foregone_engine::model::failure::{Advice, Failure, Problem};

/// Each front says how.
const RAISE: &str = "raise the limit";
pub const ADVICE: Advice = Advice { positions: RAISE, steps: RAISE, search: "", solve_from: "" };

impl Session<'_> {
    pub fn explain(&self, failure: &Failure) -> Error {
        match self.loaded.vocabulary.as_ref().and_then(|terms| terms.explain(self.loaded, &failure.0)) {
            Some(message) => Error::Refusal(message),
            None => {
                let diagnostic = self.analysis.diagnose(failure);
                let how = match failure.0.problem {
                    _ if !diagnostic.message.ends_with(RAISE) => Text::default(),
                    Problem::TooManyReached { .. }
                    | Problem::TooManyCombinations { .. }
                    | Problem::Search(_) => say::of_positions(),
                    _ => say::of_steps(),
                };
                self.loaded.sources.locate(&[diagnostic]).then(how)
            }
        }
    }

    /// The same, where the whole game was being solved, so that a number that outgrows 64 bits is no surprise.
    pub fn explain_unsolved(&self, failure: &Failure) -> Error {
        let error = if self.has_outgrown(failure) {
            Error::Refusal(say::may_be_infinite())
        } else {
            self.explain(failure)
        };
        let is_searchable = self.schema.can_be_searched() && self.loaded.needs.outcomes_for.is_some();
        if is_searchable && (failure.is_too_large() || self.has_outgrown(failure)) {
            error.then(say::or_search())
        } else {
            error
        }
    }

    pub(super) fn has_outgrown(&self, failure: &Failure) -> bool {
        self.loaded.may_be_infinite
            && matches!(
                failure.0.problem,
                Problem::Fault(Fault::Arithmetic(Operator::Add | Operator::Mul, ..))
            )
    }
}
