//! Tells a game that is too large for the limit on steps from rules that run away at one position.

use crate::model::arithmetic::Fault;
use crate::model::failure::{Failure, Problem};
use crate::space::build::Lister;

/// A position that takes no more than this share of the limit is not the cause.
const SHARE: u64 = 256;
/// Nor is one that takes no more than these steps, where the limit is so low.
const FEW_STEPS: u64 = 1 << 20;

/// `failure`, unless it blames the limit on a position that only happened to be the last.
#[cold]
pub(super) fn true_cause(failure: Failure, rules: &mut dyn Lister) -> Failure {
    let Problem::Fault(Fault::StepLimit(limit)) = failure.0.problem else { return failure };
    let steps_left = rules.steps_left();
    rules.set_steps_left((limit / SHARE).max(limit.min(FEW_STEPS)) as i64);
    let runs_away = |result: Result<(), Failure>| result.is_err_and(|failure| failure.is_exhaustion());
    let is_to_blame = match &failure.0.from {
        Some(position) => {
            runs_away(rules.judge(position).map(drop).map_err(Failure::from))
                || runs_away(rules.moves(position, &mut |rules, offer| {
                    offer.parts.chunks(rules.width()).try_for_each(|part| Ok(rules.judge(part).map(drop)?))
                }))
                || runs_away(rules.stuck(position).map(drop).map_err(Failure::from))
        }
        None => failure.0.start.is_some() || runs_away(rules.ranges().map(drop).map_err(Failure::from)),
    };
    rules.set_steps_left(steps_left);
    if is_to_blame { failure } else { Problem::TooMuchWork { limit }.into() }
}
