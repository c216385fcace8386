//! Finds the positions that are decided in one ply, then in two, and so on.

use super::{Batch, Block, Group, holding, members};
use crate::model::failure::{Failure, GiveUp};
use crate::model::job::Job;
use crate::solve::cells::Cells;
use crate::solve::standing::Standing;
use crate::support::{memory, parallel};
use alloc::vec::Vec;

/// How many groups make it worth waking a thread in each round.
const GROUPS_IN_TASK: usize = crate::model::pointer_width::capped_power(18);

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
    known.extend(
        holding(judged, Standing::LOST)?.into_iter().zip(holding(judged, Standing::WON)?).map(Decided::from),
    );
    for &(place, verdict) in batches.iter().flat_map(|batch| &batch.stuck) {
        cells.set(place, verdict)?;
        if !verdict.is(Standing::DRAW) {
            known[place / 64][verdict.is(Standing::WON) as usize] |= 1 << (place % 64);
        }
    }
    let round_cost: usize = batches.iter().map(|batch| batch.groups.len() + batch.blocks.len()).sum();
    let mut budget = 16 * batches.iter().map(|batch| batch.moves).sum::<usize>() + 64 * round_cost;
    let keeps_turn = batches.iter().flat_map(|batch| &batch.groups).any(|group| group.block & 1 == 1);
    let batches_in_task =
        if job.is_eager() { 1 } else { batches.len().div_ceil(round_cost / GROUPS_IN_TASK + 1) };
    // Whether the last round found a loss, and a win. Without kept turns each can only lead to the other.
    let mut found = [true; 2];
    let mut done = 0;
    for plies in 1.. {
        let seeks = [found[1] || keeps_turn, found[0] || keeps_turn];
        let tasks = batches.chunks_mut(batches_in_task).collect();
        let decided = parallel::quietly(job, tasks, |batches: &mut [Batch]| {
            let mut decided = Vec::new();
            batches
                .iter_mut()
                .try_for_each(|batch| batch.decide(known.as_flattened(), seeks, &mut decided))?;
            Ok(decided)
        })?;
        job.report(done.min(count - 1), Some(count));
        found = [false; 2];
        for (number, sets) in decided.into_iter().flatten() {
            for (is_won, set) in sets.into_iter().enumerate().filter(|&(_, set)| set != 0) {
                let standing = if is_won == 1 { Standing::win(plies) } else { Standing::loss(plies) };
                members(set).try_for_each(|member| cells.set(64 * number + member, standing))?;
                known[number][is_won] |= set;
                found[is_won] = true;
                done += set.count_ones() as usize;
            }
        }
        match budget.checked_sub(round_cost) {
            _ if found == [false; 2] => break,
            Some(left) => budget = left,
            None => return Err(GiveUp::TooCostly.into()),
        }
    }
    for (number, block) in batches.iter().flat_map(|batch| &batch.blocks).enumerate() {
        members(block.open).try_for_each(|member| cells.set(64 * number + member, Standing::DRAW))?;
    }
    Ok(cells)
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
        for (block, number) in self.blocks.iter_mut().zip(self.first..) {
            let groups;
            (groups, rest) = rest.split_at(block.groups);
            let decided = if block.open == 0 { [0; 2] } else { block.decide(groups, known, seeks) };
            if decided[0] | decided[1] != 0 {
                memory::push(found, (number, decided))?;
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
