//! Solves the layers, each from the one after.

use super::directory::Directory;
use super::{Layer, Layers, Moves};
use crate::model::failure::Failure;
use crate::model::job::Job;
use crate::model::rules::Tuning;
use crate::solve::cells::Cells;
use crate::solve::standing::Standing;
use crate::solve::successors::Best;
use crate::space::build::{Coder, stuck};
use crate::support::{memory, parallel};
use alloc::vec;
use alloc::vec::Vec;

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
                        let mut moves = Moves::new(cells)?;
                        moves.list(rules, coder, keys)?;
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
    let parents = moves.parents()?;
    let parents = parents.as_slice();
    let mut bests = Vec::new();
    memory::lengthen(&mut bests, cells.len(), Best::NONE)?;
    let bests = bests.as_mut_slice();
    let mut child = 0;
    while child < reached.len() {
        let standing = Standing::widened(reached[child] as i64, i8::MAX as i64);
        bests[parents[child] as usize].include(standing, keeps_turn[child]);
        child += 1;
    }
    let mut position = vec![0; rules.width()];
    for &at in &moves.open {
        let best = bests[at as usize];
        cells[at as usize] = Cells::byte(if best.has_move {
            best.standing()
        } else {
            coder.packing.unpack(&[keys[at as usize]], &mut position);
            Standing::of(stuck(rules, &position)?)
        });
    }
    Ok(())
}
