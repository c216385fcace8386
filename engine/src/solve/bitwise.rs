//! A fast path for ranged games with cycles in which neighbouring positions have like moves, as when pieces
//! step over a board.
//!
//! The moves of 64 positions in a row are grouped by how far they shift the place, and each group is one
//! word. Then each round finds the positions decided in one more ply, 64 at a time, and no move is ever
//! turned round. This gives up if the moves do not group well, or if there are too many rounds to pay.

use super::space::{self, Space};
use super::{Bounds, Job, Rules, memory, parallel};
use crate::failure::Failure;
use crate::score::Score;
use crate::table::{Axis, Cells, widen};
use alloc::vec;
use alloc::vec::Vec;

/// Twice the most groups that a block may have.
const BUCKETS: usize = 512;

/// The moves from some positions of a block to the places `shift` further on.
#[derive(Clone, Copy, Default)]
struct Group {
    /// Doubled, with the lowest bit set if the moves keep the turn.
    shift: i64,
    sources: u64,
}

/// Sets of the 64 positions of a block.
#[derive(Clone, Copy, Default)]
struct Block {
    /// Those with a move, and no value yet.
    open: u64,
    /// Those with a move that wins at once, and with one that ends in a draw.
    can_win: u64,
    can_draw: u64,
    /// How many groups it has.
    groups: usize,
}

#[derive(Default)]
struct Batch {
    blocks: Vec<Block>,
    groups: Vec<Group>,
    stuck: Vec<(usize, Score)>,
    moves: usize,
}

/// The positions that are known to be lost and won, with a spare word at each end.
struct Known([Vec<u64>; 2]);

impl Known {
    /// The 64 bits from `place` on, of the won positions or else of the lost.
    #[inline(always)]
    fn window(&self, is_won: bool, place: i64) -> u64 {
        let (words, at) = (&self.0[is_won as usize], ((place + 64) >> 6) as usize);
        ((u128::from(words[at + 1]) << 64 | u128::from(words[at])) >> (place & 63)) as u64
    }
}

/// Solves every open cell. False, with `cells` as they were, if this path gives up.
pub(super) fn solve<R: Rules>(
    rules: &mut R,
    space: &impl Space,
    cells: &mut Cells,
    job: &mut Job<'_>,
) -> Result<bool, Failure> {
    let (count, size, is_eager) = (cells.count(), job.batch().next_multiple_of(64), job.is_eager());
    let (Some(axes), Cells::One(judged)) = (space.axes(), &*cells) else { return Ok(false) };
    let list = |rules: &mut R, first: usize| {
        group_moves(rules, space.bounds(), axes, judged, first..count.min(first + size))
    };
    let pays = |batch: &Batch| is_eager || 4 * batch.groups.len() <= batch.moves;
    // A sample from the middle, so that giving up is cheap.
    if !list(rules, count / size / 2 * size)?.is_some_and(|batch| pays(&batch)) {
        return Ok(false);
    }
    let batches = parallel::map(
        job,
        rules,
        R::fork,
        (0..count).step_by(size).collect(),
        |begun| (begun * size, Some(count)),
        list,
    )?;
    let Some(batches) = batches.into_iter().collect::<Option<Vec<_>>>() else { return Ok(false) };
    let Some(solved) = rounds(batches, cells, job)? else { return Ok(false) };
    *cells = solved;
    Ok(true)
}

/// `None` if a block has too many groups. As arguments of their own, the slices are known not to change.
#[inline(never)]
fn group_moves<R: Rules>(
    rules: &mut R,
    bounds: &Bounds,
    axes: &[Axis],
    judged: &[i8],
    places: core::ops::Range<usize>,
) -> Result<Option<Batch>, Failure> {
    let (mut batch, mut position) = (Batch::default(), vec![0; rules.width()]);
    let (position, mut table, mut used) =
        (&mut position[..rules.width()], [Group::default(); BUCKETS], Vec::with_capacity(BUCKETS / 2));
    for first in places.clone().step_by(64) {
        let (mut block, mut is_crowded) = (Block::default(), false);
        for place in
            (first..places.end.min(first + 64)).filter(|&place| judged[place] == Cells::byte(Score::OPEN))
        {
            Axis::position(axes, place, position);
            let bit = 1 << (place - first);
            let stuck = space::successors(
                rules,
                bounds,
                #[inline(always)]
                |next| {
                    Axis::find(axes, next).map(|place| (place, widen(judged[place].into(), i8::MAX.into())))
                },
                position,
                #[inline(always)]
                |target, score, keeps_turn| {
                    if !score.is_mark() {
                        block.can_win |=
                            if score.rank(keeps_turn) == Score::LOST.rank(false) { bit } else { 0 };
                        block.can_draw |= if score.is(Score::DRAW) { bit } else { 0 };
                        return Ok(());
                    }
                    let shift = (target as i64 - place as i64) << 1 | keeps_turn as i64;
                    let bucket = ((shift as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
                        >> (64 - BUCKETS.ilog2())) as usize;
                    if table[bucket].shift == shift && table[bucket].sources != 0 {
                        table[bucket].sources |= bit;
                    } else {
                        is_crowded |= !add(&mut table, &mut used, bucket, Group { shift, sources: bit });
                    }
                    Ok(())
                },
            )?;
            match stuck {
                Some(verdict) => memory::push(&mut batch.stuck, (place, verdict))?,
                None => block.open |= bit,
            }
        }
        if is_crowded {
            return Ok(None);
        }
        memory::push(&mut batch.blocks, Block { groups: used.len(), ..block })?;
        for group in used.drain(..).map(|bucket| core::mem::take(&mut table[bucket])) {
            batch.moves += group.sources.count_ones() as usize;
            memory::push(&mut batch.groups, group)?;
        }
    }
    Ok(Some(batch))
}

/// Adds moves to their group, which is at `bucket` or after it. False if there is no room for a new one.
#[inline(never)]
fn add(table: &mut [Group; BUCKETS], used: &mut Vec<usize>, mut bucket: usize, moves: Group) -> bool {
    while table[bucket].sources != 0 && table[bucket].shift != moves.shift {
        bucket = (bucket + 1) % BUCKETS;
    }
    if table[bucket].sources == 0 {
        if used.len() == BUCKETS / 2 {
            return false;
        }
        used.push(bucket);
    }
    table[bucket] = Group { shift: moves.shift, sources: table[bucket].sources | moves.sources };
    true
}

fn members(mut set: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || (set != 0).then(|| (set.trailing_zeros() as usize, set &= set - 1).0))
}

/// The solved cells, unless the rounds come to cost more than retrograde analysis would.
fn rounds(mut batches: Vec<Batch>, cells: &Cells, job: &mut Job<'_>) -> Result<Option<Cells>, Failure> {
    let (count, mut cells) = (cells.count(), cells.duplicate()?);
    let mut known = Known([memory::zeroed(count / 64 + 3)?, memory::zeroed(count / 64 + 3)?]);
    for &(place, verdict) in batches.iter().flat_map(|batch| &batch.stuck) {
        cells.set(place, verdict)?;
        if !verdict.is(Score::DRAW) {
            known.0[verdict.is(Score::WON) as usize][1 + place / 64] |= 1 << (place % 64);
        }
    }
    let round_cost: usize = batches.iter().map(|batch| batch.groups.len() + batch.blocks.len()).sum();
    let mut budget = 8 * batches.iter().map(|batch| batch.moves).sum::<usize>() + 64 * round_cost;
    let keeps_turn = batches.iter().flat_map(|batch| &batch.groups).any(|group| group.shift & 1 == 1);
    // Whether the last round found a loss, and a win. Without kept turns each can only lead to the other.
    let (mut found, mut done, blocks_in_batch) = ([true; 2], 0, batches[0].blocks.len());
    for plies in 1.. {
        let (seeks_wins, seeks_losses) = (found[0] || keeps_turn, found[1] || keeps_turn);
        let tasks = batches.iter_mut().enumerate().collect();
        let decided = parallel::quietly(job, tasks, |(number, batch): (usize, &mut Batch)| {
            Ok(batch.decide(number * blocks_in_batch, &known, seeks_wins, seeks_losses))
        })?;
        job.report(done.min(count - 1), Some(count));
        found = [false; 2];
        for (number, sets) in decided.into_iter().flatten().enumerate() {
            for (is_won, set) in sets.into_iter().enumerate().filter(|&(_, set)| set != 0) {
                let score = Score(if is_won == 1 { !plies } else { plies });
                members(set).try_for_each(|member| cells.set(64 * number + member, score))?;
                (known.0[is_won][1 + number], found[is_won]) = (known.0[is_won][1 + number] | set, true);
                done += set.count_ones() as usize;
            }
        }
        match budget.checked_sub(round_cost) {
            _ if found == [false; 2] => break,
            Some(left) => budget = left,
            None => return Ok(None),
        }
    }
    for (number, block) in batches.iter().flat_map(|batch| &batch.blocks).enumerate() {
        members(block.open).try_for_each(|member| cells.set(64 * number + member, Score::DRAW))?;
    }
    Ok(Some(cells))
}

impl Batch {
    /// [`Block::decide`] for each block, the first of which has the number `first`.
    fn decide(&mut self, first: usize, known: &Known, seeks_wins: bool, seeks_losses: bool) -> Vec<[u64; 2]> {
        let mut rest = self.groups.as_slice();
        let decided = self.blocks.iter_mut().zip(first as i64..).map(|(block, number)| {
            let groups;
            (groups, rest) = rest.split_at(block.groups);
            block.decide(groups, 64 * number, known, seeks_wins, seeks_losses)
        });
        decided.collect()
    }
}

impl Block {
    /// Takes out of `open` the positions that `known` shows to be lost, and those it shows to be won.
    #[inline(always)]
    fn decide(
        &mut self,
        groups: &[Group],
        first: i64,
        known: &Known,
        seeks_wins: bool,
        seeks_losses: bool,
    ) -> [u64; 2] {
        let mut won = self.open & self.can_win;
        let mut lost = if seeks_losses { self.open & !won & !self.can_draw } else { 0 };
        if seeks_wins && self.open != 0 {
            let wins = |group: &Group| {
                group.sources & known.window(group.shift & 1 == 1, first + (group.shift >> 1))
            };
            won = groups.iter().fold(won, |won, group| won | wins(group)) & self.open;
        }
        for group in groups {
            if lost == 0 {
                break;
            }
            lost &= !group.sources | known.window(group.shift & 1 == 0, first + (group.shift >> 1));
        }
        self.open &= !(won | lost);
        [lost, won]
    }
}
