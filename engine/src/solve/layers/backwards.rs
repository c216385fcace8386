//! Solves the layers, each from the one after.

use super::directory::Directory;
use super::{Layer, Layers, Moves};
use crate::failure::Failure;
use crate::job::Job;
use crate::rules::Tuning;
use crate::solve::cells::Cells;
use crate::solve::standing::Standing;
use crate::solve::successors::Best;
use crate::space::build::{Coder, stuck};
use crate::{memory, parallel};
use alloc::vec;

impl Layers {
    /// Replaces every open cell with its outcome.
    pub(super) fn solve<R: Tuning>(&mut self, rules: &mut R, job: &mut Job<'_>) -> Result<(), Failure> {
        let Self { coder, keys, cells, layers } = self;
        let count = keys.len();
        let mut after = count..count;
        let mut regions_after = 1;
        let mut directory = Directory::default();
        while let Some(Layer { places, regions, batch, kept, is_stale }) = layers.pop() {
            coder.judges_first |= is_stale;
            directory.refill(&keys[after.clone()], &cells[after], regions_after, job)?;
            let mut kept = kept.into_iter();
            let tasks = keys[places.clone()].chunks(batch).zip(cells[places.clone()].chunks_mut(batch));
            let tasks = memory::collect(tasks.map(|(keys, cells)| (keys, cells, kept.next())))?;
            let progress = |begun| (count - places.end + begun * batch, Some(count));
            parallel::map_rules(job, rules, tasks, progress, |rules, (keys, cells, kept)| {
                let moves = match kept {
                    Some(moves) => moves,
                    None => {
                        let mut moves = Moves::new(keys.len())?;
                        moves.list(rules, coder, keys, cells)?;
                        moves
                    }
                };
                settle(rules, coder, keys, cells, &moves, &directory.cells_of(&moves.children.keys)?)
            })?;
            after = places;
            regions_after = regions;
        }
        Ok(())
    }
}

/// Solves the open ones of `keys` from their `moves`, which lead to the cells `reached`.
fn settle<R: Tuning>(
    rules: &mut R,
    coder: &Coder,
    keys: &[u64],
    cells: &mut [i8],
    moves: &Moves,
    reached: &[i8],
) -> Result<(), Failure> {
    let keeps_turn = moves.children.keeps_turn.as_slice();
    let mut position = vec![0; rules.width()];
    let mut child = 0;
    let mut at = 0;
    for &end in &moves.ends {
        while cells[at] != const { Cells::byte(Standing::OPEN) } {
            at += 1;
        }
        let mut best = Best::NONE;
        while child < end as usize {
            best.include(Standing::widened(reached[child] as i64, i8::MAX as i64), keeps_turn[child]);
            child += 1;
        }
        cells[at] = Cells::byte(if best.has_move {
            best.standing()
        } else {
            coder.packing.unpack(&[keys[at]], &mut position);
            Standing::of(stuck(rules, &position)?)
        });
    }
    Ok(())
}
