//! The solver's failures as errors. Whoever typed shorthand has never seen its description, and is not shown it.

use super::{BENEFIT_OF_THE_DOUBT, Session};
use crate::catalogue as say;
use crate::error::Error;
use crate::text::Text;
use foregone_engine::model::arithmetic::{Fault, Operator};
use foregone_engine::model::failure::{Advice, Failure, Problem, Witness};

pub const ADVICE: Advice =
    Advice { positions: "raise the limit with --max-positions", steps: "raise the limit with --max-steps" };

/// How many positions of a cycle are shown.
const SHOWN: usize = 8;

impl Session<'_> {
    pub(crate) fn explain(&self, failure: &Failure) -> Error {
        match self.loaded.shorthand.as_ref().and_then(|_| self.in_terms_of_heaps(&failure.0)) {
            Some(message) => Error::Refusal(message),
            None => self.loaded.sources.locate(&[self.analysis.diagnose(failure)]),
        }
    }

    /// The same, where the whole game was being solved, so that a heap that outgrows 64 bits is no surprise.
    pub(crate) fn explain_unsolved(&self, failure: &Failure) -> Error {
        match failure.0.problem {
            Problem::Fault(Fault::Arithmetic(Operator::Add | Operator::Mul, ..))
                if self.loaded.may_be_infinite =>
            {
                Error::Refusal(say::may_be_infinite())
            }
            _ => self.explain(failure),
        }
    }

    fn in_terms_of_heaps(&self, witness: &Witness) -> Option<Text> {
        let place = || witness.reached.as_ref().or(witness.from.as_ref()).map(|position| self.show(position));
        Some(match &witness.problem {
            Problem::TooManyReached { limit } if self.loaded.may_be_infinite => {
                let limit = self.loaded.max_positions.map_or(BENEFIT_OF_THE_DOUBT, |_| *limit);
                say::may_be_infinite().then(say::gave_up_after(limit))
            }
            Problem::TooManyReached { limit } | Problem::TooManyCombinations { limit, .. } => {
                say::too_many_positions(limit)
            }
            Problem::TooManyForCycles | Problem::TooLong | Problem::OutOfMemory => say::too_large_to_solve(),
            Problem::Fault(Fault::StepLimit(limit)) | Problem::TooMuchWork { limit } => {
                say::too_many_steps(limit)
            }
            Problem::Fault(Fault::Arithmetic(operator, left, right)) => {
                let written =
                    operator.written().replace("{a}", &left.to_string()).replace("{b}", &right.to_string());
                match operator {
                    Operator::Add | Operator::Sub | Operator::Mul => say::overflow(place()?, written),
                    _ => say::has_no_result(place()?, written),
                }
            }
            Problem::Cycle(cycle) => {
                let mut steps: Vec<String> =
                    cycle.iter().take(SHOWN).map(|position| self.show(position)).collect();
                steps.extend((cycle.len() > SHOWN).then(|| "…".into()));
                say::cycle_without_grundy_values(steps.join(" → "), steps.first()?)
            }
            Problem::EmptyRange(..) | Problem::EmptyTable => say::no_unfinished_position(),
            Problem::Unsupported(_) if witness.from.is_some() => say::too_many_moves(place()?),
            _ => return None,
        })
    }
}
