//! A fast path for ranged games with cycles in which neighbouring positions have like moves, as when pieces
//! step over a board.
//!
//! The moves of a block of 64 positions are grouped by how far they shift the place, and each group is one
//! word. Then each round finds the positions decided in one more ply, 64 at a time, and no move is ever
//! turned round. This gives up if the moves do not group well, or if there are too many rounds to pay.

mod alike;
mod grouping;
mod rounds;

use crate::model::failure::{Failure, GiveUp};
use crate::model::job::Job;
use crate::model::parallel;
use crate::model::rules::Tuning;
use crate::solve::outcomes::cells::Cells;
use crate::solve::outcomes::standing::Standing;
use crate::solve::outcomes::work::{Draft, Work};
use crate::solve::valuation::Solved;
use crate::space::build::{Positions, Space};
use crate::support::memory;
use alloc::vec::Vec;
use core::ops::Range;
use grouping::{BlockRunner, Grouper};

/// The moves from some positions of one block to some of another.
#[derive(Clone, Copy)]
struct Group {
    /// The number of the block that they lead to, doubled. The lowest bit is set if they keep the turn.
    block: u32,
    /// Rotating `targets` right by this gives the positions that they lead from.
    rotation: u32,
    targets: u64,
}

/// Sets of the 64 positions of a block.
#[derive(Clone, Copy, Default)]
struct Block {
    /// Those with a move, and no value yet.
    open: u64,
    /// Those with a move off the grid that wins, and with one that draws.
    can_win: u64,
    can_draw: u64,
    /// How many groups it has.
    groups: usize,
}

/// Blocks in a row, with their moves.
#[derive(Default)]
struct Batch {
    /// The number of the first block.
    first: usize,
    blocks: Vec<Block>,
    groups: Vec<Group>,
    stuck: Vec<(usize, Standing)>,
    moves: usize,
}

pub(super) fn solve<R: Tuning>(
    rules: &mut R,
    work: &mut Work<'_>,
    job: &mut Job<'_>,
) -> Result<Solved, Failure> {
    if const { !R::NEEDS.grid } {
        return Err(GiveUp::OtherKind.into());
    }
    let ignored_slots = rules.ignored_slots().to_vec();
    solve_by(rules, &ignored_slots, work, job)
}

fn solve_by(
    rules: &mut dyn BlockRunner,
    ignored_slots: &[Range<usize>],
    work: &mut Work<'_>,
    job: &mut Job<'_>,
) -> Result<Solved, Failure> {
    let Draft { positions, cells, .. } = work.draft(rules, job)?;
    let (Positions::Grid(grid), Cells::One(judged)) = (&*positions, &*cells) else {
        return Err(GiveUp::OtherKind.into());
    };
    let count = grid.count();
    // Rounds begin at the ends of play, and cannot take up what another path has solved.
    if has_distances(judged) || u32::try_from(count / 32 + 2).is_err() || ignored_slots.is_empty() {
        return Err(GiveUp::OtherKind.into());
    }
    let grouper = Grouper::new(grid.bounds(), &grid.axes, ignored_slots, judged)?;
    let size = job.batch().next_multiple_of(64);
    let places = |task: usize| task * size..count.min((task + 1) * size);
    // A sample from the middle, so that giving up is cheap.
    let sample = grouper.batch(rules, places(count / size / 2))?;
    if 3 * sample.groups.len() > sample.moves && !job.is_eager() {
        return Err(GiveUp::TooCostly.into());
    }
    let progress = |begun| (begun * size, Some(count));
    let batches = parallel::map(job, rules, 0..count.div_ceil(size), &progress, &|rules, task, _| {
        grouper.batch(rules, places(task))
    })?;
    *cells = rounds::solve(batches, judged, cells.duplicate()?, job)?;
    Ok(work.finish())
}

fn has_distances(cells: &[i8]) -> bool {
    let mut found = false;
    // Without a branch, so that it is vectorised.
    for &cell in cells {
        found |= ((cell ^ cell >> 7) as u8).wrapping_sub(1) < Cells::longest(1) as u8;
    }
    found
}

/// For each block, the positions whose cell holds `standing`.
fn holding(judged: &[i8], standing: Standing) -> Result<Vec<u64>, Failure> {
    let mut sets = memory::zeroed(judged.len().div_ceil(64))?;
    let wanted = Cells::byte(standing);
    for (number, cells) in judged.chunks(64).enumerate() {
        let mut matches = [[0u8; 8]; 8];
        for (at, &cell) in cells.iter().enumerate() {
            matches.as_flattened_mut()[at] = (cell == wanted).into();
        }
        for (byte, &eight) in matches.iter().enumerate() {
            // The product gathers the lowest bit of each byte into the top byte.
            sets[number] |= u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56 << (8 * byte);
        }
    }
    Ok(sets)
}

fn members(mut set: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || (set != 0).then(|| (set.trailing_zeros() as usize, set &= set - 1).0))
}
