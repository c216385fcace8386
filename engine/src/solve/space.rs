//! A numbered set of positions, and the moves between its members.

use super::{Bounds, Rules};
use crate::failure::Failure;
use crate::score::{Score, Status};
use crate::table::{Axis, Cells};
use alloc::vec;

/// Positions numbered from zero. Every unfinished position that a member leads to is a member.
pub(super) trait Space: Sync {
    /// The axes, if places are computed from the slots.
    fn axes(&self) -> Option<&[Axis]> {
        None
    }

    fn bounds(&self) -> &Bounds;
    fn position(&self, place: usize, position: &mut [i64]);
    fn find(&self, position: &[i64]) -> Option<usize>;

    /// The item of `position`, where `items` has one for each of the first members.
    #[inline(always)]
    fn look_up<T: Copy>(&self, position: &[i64], items: &[T]) -> Option<T> {
        items.get(self.find(position)?).copied()
    }
}

/// Visits each available move of `position` with the place and score that it leads to, and whether it
/// keeps the turn. The place means something only if the score is a mark.
///
/// Gives the verdict of `stuck` if there is no move.
#[inline(always)]
pub(super) fn successors<R: Rules>(
    rules: &mut R,
    space: &impl Space,
    cells: &Cells,
    position: &[i64],
    mut visit: impl FnMut(usize, Score, bool) -> Result<(), Failure>,
) -> Result<Option<Score>, Failure> {
    let mut is_stuck = true;
    let result = rules.moves(
        position,
        #[inline(always)]
        |rules, offer| {
            // A member was judged when it was listed, so its cell answers for `legal` and `ends`.
            let (place, score) = match space.find(offer.parts) {
                Some(place) => (place, cells.get(place)),
                None => (0, score_outside(rules, space.bounds(), R::spare(offer.parts).as_ref())?),
            };
            if score.is(Score::ABSENT) {
                return Ok(());
            }
            is_stuck = false;
            visit(place, score, offer.keeps_turn)
        },
    );
    match result {
        Ok(()) if is_stuck => stuck(rules, position).map(Some),
        Ok(()) => Ok(None),
        Err(failure) => Err(failure.at(position)),
    }
}

#[inline(never)]
pub(super) fn score_outside<R: Rules>(
    rules: &mut R,
    bounds: &Bounds,
    position: &[i64],
) -> Result<Score, Failure> {
    Ok(bounds.admit(rules, position)?.score())
}

#[inline(never)]
pub(super) fn stuck<R: Rules>(rules: &mut R, position: &[i64]) -> Result<Score, Failure> {
    rules.stuck(position).map(Status::score).map_err(|fault| Failure::from(fault).at(position))
}

/// The first mistake in the moves or `stuck`, going through the `count` members in order.
#[cold]
pub(super) fn first_mistake<R: Rules>(rules: &mut R, space: &impl Space, count: usize) -> Option<Failure> {
    let mut position = vec![0; rules.width()];
    let found = (0..count).try_for_each(|place| {
        space.position(place, &mut position);
        if rules.judge(&position)? != Status::Open {
            return Ok(());
        }
        let mut is_stuck = true;
        let moved = rules.moves(&position, |rules, offer| {
            is_stuck &= !space.bounds().allows(rules, offer)?;
            Ok(())
        });
        moved.map_err(|failure| failure.at(&position))?;
        if is_stuck { stuck(rules, &position).map(drop) } else { Ok(()) }
    });
    found.err().filter(|failure| !failure.is_exhaustion())
}
