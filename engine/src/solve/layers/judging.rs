//! Settles what the rules say at once: which positions are finished, and which are won by a single move.

use super::Moves;
use crate::model::failure::{Failure, GiveUp};
use crate::model::rules::{Status, Tuning};
use crate::solve::cells::Cells;
use crate::solve::standing::Standing;
use crate::space::build::Coder;
use crate::support::memory;
use alloc::vec;
use core::hint::select_unpredictable;

/// Gives each of `keys` the cell that it begins with.
#[inline(never)]
pub(super) fn judge<R: Tuning>(
    rules: &mut R,
    coder: &Coder,
    keys: &[u64],
    cells: &mut [i8],
) -> Result<(), Failure> {
    let mut position = vec![0; rules.width()];
    let position = &mut position[..rules.width()];
    let mut at = 0;
    while at < keys.len() {
        coder.packing.unpack(&[keys[at]], position);
        cells[at] = match coder.bounds.admit_in_line(rules, position)? {
            // See `Coder::judges_first`.
            Status::Illegal if coder.folder.is_some() => return Err(GiveUp::OtherKind.into()),
            status => Cells::byte(Standing::of(status)),
        };
        at += 1;
    }
    Ok(())
}

/// Whether play ends with a winner in so many of these judged cells that it is likely to after the moves of the others.
pub(super) fn are_wins_common(cells: &[i8]) -> bool {
    let has_winner = |&&cell: &&i8| cell == Cells::byte(Standing::LOST) || cell == Cells::byte(Standing::WON);
    cells.iter().filter(has_winner).count() > cells.len() / 16
}

/// Solves the `cells` that one of their `moves` wins. Judging a result is quicker than listing the move again on the
/// way back and looking it up.
pub(super) fn mark_wins_at_once<R: Tuning>(
    rules: &mut R,
    coder: &Coder,
    cells: &mut [i8],
    moves: &Moves,
) -> Result<(), Failure> {
    let mut reached = memory::zeroed::<i8>(moves.children.count())?;
    judge(rules, coder, &moves.children.keys, &mut reached)?;
    let reached = reached.as_slice();
    let keeps_turn = moves.children.keeps_turn.as_slice();
    let parents = moves.parents()?;
    let parents = parents.as_slice();
    let mut child = 0;
    while child < reached.len() {
        let winning = Cells::byte(if keeps_turn[child] { Standing::WON } else { Standing::LOST });
        let cell = &mut cells[parents[child] as usize];
        *cell =
            select_unpredictable(reached[child] == winning, const { Cells::byte(Standing::win(1)) }, *cell);
        child += 1;
    }
    Ok(())
}
