//! A fast path for puzzles whose moves can be undone: a breadth-first search from the goals, along the moves
//! themselves. No move is stored or turned round.
//!
//! That they can be undone is never assumed. Each position must have a move that comes one step nearer and none
//! that comes nearer still, which proves its distance. If one does not, this gives up.

use crate::model::failure::{Failure, GiveUp};
use crate::model::job::Job;
use crate::model::parallel;
use crate::solve::outcomes::cells::Cells;
use crate::solve::outcomes::standing::Standing;
use crate::solve::outcomes::successors::{Best, cell_of};
use crate::solve::outcomes::work::{Draft, Work};
use crate::solve::valuation::Solved;
use crate::space::build::{Lister, Space, Target};
use crate::support::lists::any;
use crate::support::memory;
use alloc::vec;
use alloc::vec::Vec;

/// The tasks in one wave, after which the positions that they have found are marked.
const TASKS: usize = 16;
/// Positions with more moves than this would make a wave take too much memory.
const MAX_BRANCHING: usize = 1 << 10;

pub(super) fn solve(
    rules: &mut dyn Lister,
    work: &mut Work<'_>,
    job: &mut Job<'_>,
) -> Result<Solved, Failure> {
    if !work.schema.solitaire {
        return Err(GiveUp::OtherKind.into());
    }
    let Draft { positions, cells, .. } = work.draft(rules, job)?;
    if let Err(failure) = search(rules, positions.space(), cells, job) {
        forget_distances(cells)?;
        return Err(failure);
    }
    // Whatever cannot be reached from a goal is left to the next path.
    if any(0..cells.count(), &|place| cells.get(place).is(Standing::OPEN)) {
        return Err(GiveUp::OtherKind.into());
    }
    Ok(work.finish())
}

fn forget_distances(cells: &mut Cells) -> Result<(), Failure> {
    for place in 0..cells.count() {
        if cells.get(place).plies() > 0 {
            cells.set(place, Standing::OPEN)?;
        }
    }
    Ok(())
}

fn search(
    rules: &mut dyn Lister,
    space: &dyn Space,
    cells: &mut Cells,
    job: &mut Job<'_>,
) -> Result<(), Failure> {
    let mut level = beside_goals(rules, space, cells)?;
    let mut plies = 1;
    let mut done = 0;
    while !level.is_empty() {
        let batch = job.batch_for(level.len(), rules.is_slow());
        let mut next_level = Vec::new();
        for wave in level.chunks(TASKS * batch) {
            let progress = |_| (done, Some(space.count()));
            let found = parallel::map(job, rules, wave.chunks(batch), &progress, &|rules, _, places| {
                expand(rules, space, cells, places, Standing::win(plies))
            })?;
            for places in &found {
                for &place in places {
                    if cells.get(place).is(Standing::OPEN) {
                        cells.set(place, Standing::win(plies + 1))?;
                        memory::push(&mut next_level, place as u64)?;
                    }
                }
            }
            done += wave.len();
        }
        // Neighbouring positions tend to have neighbouring results, whose keys and cells are then in cache.
        next_level.sort_unstable();
        drop(level);
        level = memory::tabulate(next_level.len(), &mut |at| next_level[at] as usize)?;
        plies += 1;
    }
    Ok(())
}

/// Marks as won in one ply the open positions that a goal would lead to, if play went on there.
fn beside_goals(rules: &mut dyn Lister, space: &dyn Space, cells: &mut Cells) -> Result<Vec<usize>, Failure> {
    let mut position = vec![0; rules.width()];
    let mut found = Vec::new();
    for goal in 0..space.count() {
        if !cells.get(goal).is(Standing::WON) {
            continue;
        }
        space.position(goal, &mut position);
        let mut moves = 0;
        let moved = rules.moves(&position, &mut |rules, offer| {
            moves += 1;
            if moves > MAX_BRANCHING {
                return Err(GiveUp::TooCostly.into());
            }
            // The rules need not make sense past the end of play, so a mistake here is none.
            if let Ok(Target::Place(place)) = space.target(rules, offer.parts)
                && cells.get(place).is(Standing::OPEN)
            {
                cells.set(place, Standing::win(1))?;
                memory::push(&mut found, place)?;
            }
            Ok(())
        });
        if moved.is_err() {
            return Err(GiveUp::OtherKind.into());
        }
    }
    Ok(found)
}

/// Proves that `places` have the outcome `expected`, and lists the open positions that they lead to.
fn expand(
    rules: &mut dyn Lister,
    space: &dyn Space,
    cells: &Cells,
    places: &[usize],
    expected: Standing,
) -> Result<Vec<usize>, Failure> {
    let mut found = Vec::new();
    space.visit_moves(rules, places, &mut |_, _, links| {
        let mut best = Best::NONE;
        for link in links {
            let (target, reached) = cell_of(cells, link.target());
            if best.include(reached, link.keeps_turn()) {
                memory::push(&mut found, target)?;
            }
        }
        if best.standing().is(expected) && links.len() <= MAX_BRANCHING {
            Ok(())
        } else {
            Err(GiveUp::OtherKind.into())
        }
    })?;
    Ok(found)
}
