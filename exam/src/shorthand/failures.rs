//! The solver's failures in terms of heaps, for a user who has never seen the description.

use crate::catalogue as say;
use foregone_engine::model::arithmetic::{Fault, Operator};
use foregone_engine::model::failure::{Problem, Witness};
use foregone_workbench::session::BENEFIT_OF_THE_DOUBT;
use foregone_workbench::{Loaded, Text};

/// How many positions of a cycle are shown.
const SHOWN: usize = 8;

pub(super) fn in_words(loaded: &Loaded, witness: &Witness) -> Option<Text> {
    let place = || witness.reached.as_ref().or(witness.from.as_ref()).map(|position| loaded.show(position));
    Some(match &witness.problem {
        Problem::TooManyReached { limit } if loaded.may_be_infinite => {
            let limit = loaded.max_positions.map_or(BENEFIT_OF_THE_DOUBT, |_| *limit);
            say::may_be_infinite().then(say::gave_up_after(limit))
        }
        Problem::TooManyReached { limit } | Problem::TooManyCombinations { limit, .. } => {
            say::too_many_positions(limit)
        }
        Problem::TooManyForCycles | Problem::TooLong | Problem::OutOfMemory => say::too_large_to_solve(),
        Problem::Fault(Fault::StepLimit(limit)) => say::too_many_steps(limit),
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
                cycle.iter().take(SHOWN).map(|position| loaded.show(position)).collect();
            steps.extend((cycle.len() > SHOWN).then(|| "…".into()));
            say::cycle_without_grundy_values(steps.join(" → "), steps.first()?)
        }
        Problem::EmptyRange(..) | Problem::EmptyTable => say::no_unfinished_position(),
        Problem::Unsupported(_) if witness.from.is_some() => say::too_many_moves(place()?),
        _ => return None,
    })
}
