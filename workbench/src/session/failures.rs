//! The solver's failures as errors. Whoever typed another notation has never seen its description, and is not shown it.

use super::Session;
use crate::catalogue as say;
use crate::error::Error;
use foregone_engine::model::arithmetic::{Fault, Operator};
use foregone_engine::model::failure::{Advice, Failure, Problem};

pub const ADVICE: Advice =
    Advice { positions: "raise the limit with --max-positions", steps: "raise the limit with --max-steps" };

impl Session<'_> {
    pub fn explain(&self, failure: &Failure) -> Error {
        match self.loaded.vocabulary.as_ref().and_then(|terms| terms.explain(self, &failure.0)) {
            Some(message) => Error::Refusal(message),
            None => self.loaded.sources.locate(&[self.analysis.diagnose(failure)]),
        }
    }

    /// The same, where the whole game was being solved, so that a number that outgrows 64 bits is no surprise.
    pub fn explain_unsolved(&self, failure: &Failure) -> Error {
        match failure.0.problem {
            Problem::Fault(Fault::Arithmetic(Operator::Add | Operator::Mul, ..))
                if self.loaded.may_be_infinite =>
            {
                Error::Refusal(say::may_be_infinite())
            }
            _ => self.explain(failure),
        }
    }
}
