//! Settles what the rules say at once: which positions are finished, and which are won by a single move.

use super::Moves;
use crate::model::failure::{Failure, GiveUp};
use crate::model::rules::Status;
use crate::solve::outcomes::cells::Cells;
use crate::solve::outcomes::standing::Standing;
use crate::space::build::Lister;
use crate::space::keys::Coder;
use crate::support::memory;
use alloc::vec::Vec;
use core::hint::select_unpredictable;

/// Gives each of `keys` the cell that it begins with.
pub(super) fn judge(
    rules: &mut dyn Lister,
    coder: &Coder,
    keys: &[u64],
    cells: &mut [i8],
) -> Result<(), Failure> {
    let statuses = statuses(rules, coder, keys)?;
    Cells::begin(&statuses, cells);
    Ok(())
}

fn statuses(rules: &mut dyn Lister, coder: &Coder, keys: &[u64]) -> Result<Vec<Status>, Failure> {
    let mut statuses = Vec::new();
    memory::lengthen(&mut statuses, keys.len(), Status::Illegal)?;
    rules.judge_keys(coder, keys, &mut statuses)?;
    // See `Coder::judges_first`.
    if coder.folder.is_some() && statuses.contains(&Status::Illegal) {
        return Err(GiveUp::OtherKind.into());
    }
    Ok(statuses)
}

/// Whether play ends with a winner in so many of these judged cells that it is likely to after the moves of the others.
pub(super) fn are_wins_common(cells: &[i8]) -> bool {
    let mut winners = 0;
    for &cell in cells {
        winners += usize::from(cell == Cells::byte(Standing::LOST) || cell == Cells::byte(Standing::WON));
    }
    winners > cells.len() / 16
}

/// Solves the `cells` that one of their `moves` wins. Judging a result is quicker than listing the move again on the
/// way back and looking it up.
pub(super) fn mark_wins_at_once(
    rules: &mut dyn Lister,
    coder: &Coder,
    cells: &mut [i8],
    moves: &Moves,
) -> Result<(), Failure> {
    let reached = statuses(rules, coder, &moves.children.keys)?;
    let reached = reached.as_slice();
    let keeps_turn = moves.children.keeps_turn.as_slice();
    let parents = moves.parents()?;
    let parents = parents.as_slice();
    let mut child = 0;
    while child < reached.len() {
        let winning = if keeps_turn[child] { Status::Won } else { Status::Lost };
        let cell = &mut cells[parents[child] as usize];
        *cell = select_unpredictable(
            reached[child] as u8 == winning as u8,
            const { Cells::byte(Standing::win(1)) },
            *cell,
        );
        child += 1;
    }
    Ok(())
}
