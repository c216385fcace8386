//! Finds mistakes in the order of the table, so that a witness depends on no solver and no thread.

use super::Space;
use crate::model::failure::{Failure, GiveUp};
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
    early_mistake(rules, space, places, u64::MAX)
}

/// The same, but it stops looking after `most_moves`.
#[cold]
pub(super) fn early_mistake(
    rules: &mut dyn DynRules,
    space: &dyn Space,
    places: Range<usize>,
    most_moves: u64,
) -> Result<(), Failure> {
    let mut moves = 0;
    let mut position = vec![0; rules.width()];
    for place in places {
        space.position(place, &mut position);
        if rules.judge(&position).map_err(|fault| Failure::from(fault).at(&position))? != Status::Open {
            continue;
        }
        let mut is_stuck = true;
        let moved = rules.moves(&position, &mut |rules, offer| {
            moves += 1;
            if moves > most_moves {
                return Err(GiveUp::TooCostly.into());
            }
            is_stuck &= !space.bounds().allows(rules, offer)?;
            Ok(())
        });
        if moves > most_moves {
            break;
        }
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
