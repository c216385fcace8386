//! The moves of a position, with the outcomes that they lead to.

use crate::failure::Failure;
use crate::rules::Tuning;
use crate::score::Score;
use crate::space::build::{Space, Target, stuck};
use crate::table::Cells;

/// Visits each available move of `position` with the place and score that it leads to, and whether it
/// keeps the turn. The place means something only if the score is a mark.
///
/// Gives the verdict of `stuck` if there is no move.
#[inline(always)]
pub(super) fn successors<R: Tuning>(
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
            let (place, score) = match space.follow(rules, offer.parts)? {
                Target::Place(place) => (place, cells.get(place)),
                Target::Outside(status) => (0, status.score()),
            };
            if score.is(Score::ABSENT) {
                return Ok(());
            }
            is_stuck = false;
            visit(place, score, offer.keeps_turn)
        },
    );
    match result {
        Ok(()) if is_stuck => Ok(Some(stuck(rules, position)?.score())),
        Ok(()) => Ok(None),
        Err(failure) => Err(failure.at(position)),
    }
}
