//! Finds mistakes in the order of the table, so that a witness depends on no solver and no thread.

use super::Space;
use crate::model::failure::Failure;
use crate::model::rules::{DynRules, Status};
use alloc::vec;
use core::ops::Range;

/// The verdict on an open position that has no move.
#[inline(never)]
pub(crate) fn stuck(rules: &mut dyn DynRules, position: &[i64]) -> Result<Status, Failure> {
    rules.stuck(position).map_err(|fault| Failure::from(fault).at(position))
}

/// Runs all the rules at each of `places` in turn, and fails at the first mistake.
#[cold]
pub(crate) fn first_mistake(
    rules: &mut dyn DynRules,
    space: &dyn Space,
    places: Range<usize>,
) -> Result<(), Failure> {
    let mut position = vec![0; rules.width()];
    for place in places {
        space.position(place, &mut position);
        if rules.judge(&position).map_err(|fault| Failure::from(fault).at(&position))? != Status::Open {
            continue;
        }
        let mut is_stuck = true;
        let moved = rules.moves(&position, &mut |rules, offer| {
            is_stuck &= !space.bounds().allows(rules, offer)?;
            Ok(())
        });
        moved.map_err(|failure| failure.at(&position))?;
        if is_stuck {
            stuck(rules, &position)?;
        }
    }
    Ok(())
}

/// Meets again a fault of `judge` that another thread met, because rules may remember where their last one was.
#[cold]
pub(super) fn judged_again(failure: Failure, rules: &mut dyn DynRules) -> Failure {
    if let Some(position) = &failure.0.from {
        let _ = rules.judge(position);
    }
    failure
}
