//! A fast path for ranged games with cycles in which neighbouring positions have like moves, as when pieces
//! step over a board.
//!
//! The moves of a block of 64 positions are grouped by how far they shift the place, and each group is one
//! word. Then each round finds the positions decided in one more ply, 64 at a time, and no move is ever
//! turned round. This gives up if the moves do not group well, or if there are too many rounds to pay.

mod alike;
mod grouping;
mod rounds;

use super::space::Space;
use super::{Job, Rules, memory, parallel};
use crate::failure::Failure;
use crate::score::Score;
use crate::table::Cells;
use alloc::vec::Vec;
use grouping::Grouper;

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
    stuck: Vec<(usize, Score)>,
    moves: usize,
}

/// Solves every open cell. False, with `cells` as they were, if this path gives up.
pub(super) fn solve<R: Rules>(
    rules: &mut R,
    space: &impl Space,
    cells: &mut Cells,
    job: &mut Job<'_>,
) -> Result<bool, Failure> {
    let (count, size) = (cells.count(), job.batch().next_multiple_of(64));
    let (Some(axes), Cells::One(judged), Ok(_)) = (space.axes(), &*cells, u32::try_from(count / 32 + 2))
    else {
        return Ok(false);
    };
    let grouper = Grouper::new(space.bounds(), axes, rules.ignored_slots(), judged)?;
    let list = |rules: &mut R, first: usize| grouper.batch(rules, first..count.min(first + size));
    // A sample from the middle, so that giving up is cheap.
    let sample = list(rules, count / size / 2 * size)?;
    if !sample.is_some_and(|batch| job.is_eager() || 3 * batch.groups.len() <= batch.moves) {
        return Ok(false);
    }
    let tasks = (0..count).step_by(size).collect();
    let batches = parallel::map(job, rules, R::fork, tasks, |begun| (begun * size, Some(count)), list)?;
    let Some(batches) = batches.into_iter().collect::<Option<Vec<_>>>() else { return Ok(false) };
    let Some(solved) = rounds::solve(batches, judged, cells.duplicate()?, job)? else { return Ok(false) };
    *cells = solved;
    Ok(true)
}

/// For each block, the positions whose cell holds `score`.
fn holding(judged: &[i8], score: Score) -> Result<Vec<u64>, Failure> {
    let (mut sets, wanted) = (memory::zeroed(judged.len().div_ceil(64))?, Cells::byte(score));
    for (set, cells) in sets.iter_mut().zip(judged.chunks(64)) {
        let mut matches = [0u8; 64];
        matches.iter_mut().zip(cells).for_each(|(matches, &cell)| *matches = (cell == wanted).into());
        // The product gathers the lowest bit of each byte into the top byte.
        let gather = |eight: [u8; 8]| u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        *set = matches.as_chunks().0.iter().rev().fold(0, |set, &eight| set << 8 | gather(eight));
    }
    Ok(sets)
}

fn members(mut set: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || (set != 0).then(|| (set.trailing_zeros() as usize, set &= set - 1).0))
}
