//! Solves the layers, each from the one after.

use super::directory::Directory;
use super::{Layer, Layers, Moves};
use crate::model::failure::Failure;
use crate::model::job::Job;
use crate::model::parallel;
use crate::solve::outcomes::cells::Cells;
use crate::solve::outcomes::standing::Standing;
use crate::solve::outcomes::successors::Best;
use crate::space::build::{Lister, stuck};
use crate::space::keys::Coder;
use crate::support::memory;
use alloc::vec;

impl Layers {
    /// Replaces every open cell with its outcome.
    pub(super) fn solve(&mut self, rules: &mut dyn Lister, job: &mut Job<'_>) -> Result<(), Failure> {
        let Self { coder, keys, cells, layers } = self;
        let count = keys.len();
        let mut after = count..count;
        let mut regions_after = 1;
        let mut directory = Directory::default();
        while let Some(Layer { places, regions, batch, kept, is_stale }) = layers.pop() {
            coder.judges_first |= is_stale;
            directory.refill(&keys[after.clone()], &cells[after], regions_after, job)?;
            let tasks = cells[places.clone()].chunks_mut(batch);
            let progress = |begun| (count - places.end + begun * batch, Some(count));
            parallel::map(job, rules, tasks, &progress, &|rules, task, cells| {
                let keys = &keys[places.start + task * batch..][..cells.len()];
                let mut listed;
                let moves = match kept.get(task) {
                    Some(moves) => moves,
                    None => {
                        listed = Moves::new(cells)?;
                        listed.list(rules, coder, keys)?;
                        &listed
                    }
                };
                settle(rules, coder, keys, cells, moves, &directory.cells_of(&moves.children.keys)?)
            })?;
            after = places;
            regions_after = regions;
        }
        Ok(())
    }
}

/// Solves the open ones of `keys` from their `moves`, which lead to the cells `reached`.
fn settle(
    rules: &mut dyn Lister,
    coder: &Coder,
    keys: &[u64],
    cells: &mut [i8],
    moves: &Moves,
    reached: &[i8],
) -> Result<(), Failure> {
    let keeps_turn = moves.children.keeps_turn.as_slice();
    let parents = moves.parents()?;
    let parents = parents.as_slice();
    let mut bests = memory::tabulate(cells.len(), &mut |_| Best::NONE)?;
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
