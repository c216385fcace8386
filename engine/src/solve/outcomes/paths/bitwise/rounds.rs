//! Finds the positions that are decided in one ply, then in two, and so on.

use super::{Batch, Block, Group, holding, members};
use crate::model::failure::{Failure, GiveUp};
use crate::model::job::Job;
use crate::model::parallel;
use crate::solve::outcomes::cells::Cells;
use crate::solve::outcomes::standing::Standing;
use crate::support::lists::any;
use crate::support::memory;
use alloc::vec::Vec;

/// How many groups make it worth waking a thread in each round.
const GROUPS_IN_TASK: usize = crate::support::capped_power(18);

/// The positions of a block that are lost, and those that are won.
type Decided = [u64; 2];

/// The solved cells, unless the rounds come to cost more than retrograde analysis would.
pub(super) fn solve(
    mut batches: Vec<Batch>,
    judged: &[i8],
    mut cells: Cells,
    job: &mut Job<'_>,
) -> Result<Cells, Failure> {
    let count = cells.count();
    let mut known = memory::with_capacity(judged.len().div_ceil(64))?;
    let won = holding(judged, Standing::WON)?;
    for (number, &lost) in holding(judged, Standing::LOST)?.iter().enumerate() {
        known.push([lost, won[number]]);
    }
    drop(won);
    let mut round_cost = 0;
    let mut moves = 0;
    let mut keeps_turn = false;
    for batch in &batches {
        for &(place, verdict) in &batch.stuck {
            cells.set(place, verdict)?;
            if !verdict.is(Standing::DRAW) {
                known[place / 64][verdict.is(Standing::WON) as usize] |= 1 << (place % 64);
            }
        }
        round_cost += batch.groups.len() + batch.blocks.len();
        moves += batch.moves;
        keeps_turn = keeps_turn || any(0..batch.groups.len(), &|group| batch.groups[group].block & 1 == 1);
    }
    let mut budget = 16 * moves + 64 * round_cost;
    let batches_in_task =
        if job.is_eager() { 1 } else { batches.len().div_ceil(round_cost / GROUPS_IN_TASK + 1) };
    // Whether the last round found a loss, and a win. Without kept turns each can only lead to the other.
    let mut found = [true; 2];
    let mut done = 0;
    for plies in 1.. {
        let seeks = [found[1] || keeps_turn, found[0] || keeps_turn];
        let decided = parallel::quietly(job, batches.chunks_mut(batches_in_task), &|_, batches| {
            let mut decided = Vec::new();
            for batch in batches {
                batch.decide(known.as_flattened(), seeks, &mut decided)?;
            }
            Ok(decided)
        })?;
        job.report(done.min(count - 1), Some(count));
        found = [false; 2];
        let standings = [Standing::loss(plies), Standing::win(plies)];
        for blocks in &decided {
            for &(number, sets) in blocks {
                for is_won in 0..2 {
                    set_all(&mut cells, number, sets[is_won], standings[is_won])?;
                    known[number][is_won] |= sets[is_won];
                    found[is_won] |= sets[is_won] != 0;
                    done += sets[is_won].count_ones() as usize;
                }
            }
        }
        match budget.checked_sub(round_cost) {
            _ if found == [false; 2] => break,
            Some(left) => budget = left,
            None => return Err(GiveUp::TooCostly.into()),
        }
    }
    for batch in &batches {
        for at in 0..batch.blocks.len() {
            set_all(&mut cells, batch.first + at, batch.blocks[at].open, Standing::DRAW)?;
        }
    }
    Ok(cells)
}

/// Gives `standing` to a set of the positions of the block with this number.
#[inline]
fn set_all(cells: &mut Cells, number: usize, set: u64, standing: Standing) -> Result<(), Failure> {
    for member in members(set) {
        cells.set(64 * number + member, standing)?;
    }
    Ok(())
}

impl Batch {
    /// Lists each block in which [`Block::decide`] finds something, by its number.
    fn decide(
        &mut self,
        known: &[u64],
        seeks: [bool; 2],
        found: &mut Vec<(usize, Decided)>,
    ) -> Result<(), Failure> {
        let mut rest = self.groups.as_slice();
        for (at, block) in self.blocks.iter_mut().enumerate() {
            let groups;
            (groups, rest) = rest.split_at(block.groups);
            let decided = if block.open == 0 { [0; 2] } else { block.decide(groups, known, seeks) };
            if decided[0] | decided[1] != 0 {
                memory::push(found, (self.first + at, decided))?;
            }
        }
        Ok(())
    }
}

impl Block {
    /// Takes out of `open` the positions that `known` shows to be lost, and those it shows to be won.
    #[inline(always)]
    fn decide(&mut self, groups: &[Group], known: &[u64], [seeks_losses, seeks_wins]: [bool; 2]) -> Decided {
        let mut wins = self.can_win;
        let mut escapes = if seeks_losses { self.can_draw } else { u64::MAX };
        if seeks_wins {
            for group in groups {
                wins |= (group.targets & known[group.block as usize]).rotate_right(group.rotation);
            }
        }
        if seeks_losses {
            for group in groups {
                escapes |= (group.targets & !known[group.block as usize ^ 1]).rotate_right(group.rotation);
            }
        }
        let decided = [self.open & !wins & !escapes, self.open & wins];
        self.open &= !(decided[0] | decided[1]);
        decided
    }
}
