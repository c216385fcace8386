//! The plain solver: retrograde analysis, which is exact with or without cycles.
//!
//! Results spread backwards from the ends of play, nearest first. A position is won as soon as one move
//! wins, and lost when its last move is found to lose. Whatever is never reached is a draw.

use super::successors::successors;
use crate::failure::{Failure, Problem};
use crate::job::Job;
use crate::memory;
use crate::parallel;
use crate::rules::Tuning;
use crate::score::Score;
use crate::space::build::Space;
use crate::table::Cells;
use alloc::vec;
use alloc::vec::Vec;

/// One end of a move: a place shifted left, with the lowest bit set if the move keeps the turn.
type Link = u32;

/// The moves of a batch of positions to other open ones.
#[derive(Default)]
struct Batch {
    targets: Vec<Link>,
    /// Each position that has such moves, and how many of `targets` are its own.
    sources: Vec<(u32, u32)>,
    /// Positions that are stuck, or that moves to finished positions decide.
    settled: Vec<(u32, Score)>,
}

/// Every move between open positions, grouped by where it leads.
struct Predecessors {
    /// The moves to place `p` are `links[starts[p]..starts[p + 1]]`.
    starts: Vec<usize>,
    links: Vec<Link>,
}

pub(super) fn solve<R: Tuning>(
    rules: &mut R,
    space: &impl Space,
    cells: &mut Cells,
    job: &mut Job<'_>,
) -> Result<(), Failure> {
    let (count, size) = (cells.count(), job.batch());
    if count as u64 > 1 << 31 {
        return Err(Problem::TooManyForCycles.into());
    }
    // For each position, how many of its moves are not yet known to lose.
    let mut hopes = memory::zeroed::<u32>(count)?;
    let tasks = hopes.chunks_mut(size).enumerate().collect();
    let batches = parallel::map_rules(
        job,
        rules,
        tasks,
        |begun| (begun * size, Some(count)),
        |rules, (number, hopes)| list_moves(rules, space, cells, number * size, hopes),
    )?;
    spread(batches, hopes, cells, job)
}

fn list_moves<R: Tuning>(
    rules: &mut R,
    space: &impl Space,
    cells: &Cells,
    first: usize,
    hopes: &mut [u32],
) -> Result<Batch, Failure> {
    let (mut batch, mut position) = (Batch::default(), vec![0; rules.width()]);
    let position = &mut position[..rules.width()];
    for (place, hopes) in (first..).zip(hopes) {
        if !cells.get(place).is(Score::OPEN) {
            continue;
        }
        space.position(place, position);
        let (before, mut best_finish) = (batch.targets.len(), u64::MAX);
        let stuck = successors(
            rules,
            space,
            cells,
            position,
            #[inline(always)]
            |target, score, keeps_turn| {
                if score.is_mark() {
                    return memory::push(&mut batch.targets, (target as Link) << 1 | keeps_turn as Link);
                }
                best_finish = best_finish.min(score.rank(keeps_turn));
                Ok(())
            },
        )?;
        let by_finishing = Score::by_best_move(best_finish);
        let moves = u32::try_from(batch.targets.len() - before + 1).map_err(|_| Problem::OutOfMemory)? - 1;
        if moves == 0 || best_finish == Score::LOST.rank(false) {
            batch.targets.truncate(before);
            memory::push(&mut batch.settled, (place as u32, stuck.unwrap_or(by_finishing)))?;
        } else {
            *hopes = moves + by_finishing.is(Score::DRAW) as u32;
            memory::push(&mut batch.sources, (place as u32, moves))?;
        }
    }
    Ok(batch)
}

impl Predecessors {
    fn of(batches: Vec<Batch>, count: usize) -> Result<Self, Failure> {
        let mut starts = memory::zeroed::<usize>(count + 1)?;
        for batch in &batches {
            batch.targets.iter().for_each(|&target| starts[target as usize >> 1] += 1);
        }
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        // Each group is filled from its end, which leaves `starts` at the beginnings.
        let mut links = memory::zeroed::<Link>(total)?;
        for batch in batches {
            let mut rest = batch.targets.as_slice();
            for (source, moves) in batch.sources {
                let targets;
                (targets, rest) = rest.split_at(moves as usize);
                for &target in targets {
                    let start = &mut starts[target as usize >> 1];
                    *start -= 1;
                    links[*start] = source << 1 | target & 1;
                }
            }
        }
        Ok(Self { starts, links })
    }
}

fn spread(
    batches: Vec<Batch>,
    mut hopes: Vec<u32>,
    cells: &mut Cells,
    job: &mut Job<'_>,
) -> Result<(), Failure> {
    let count = cells.count();
    let mut queue: Vec<u32> = memory::with_capacity(count)?;
    for plies in [Some(0), Some(1)] {
        for &(place, score) in batches.iter().flat_map(|batch| &batch.settled) {
            if score.outcome().and_then(crate::Outcome::plies) == plies {
                cells.set(place as usize, score)?;
                queue.push(place);
            }
        }
    }
    let predecessors = Predecessors::of(batches, count)?;
    let mut next = 0;
    while let Some(&place) = queue.get(next) {
        let (place, score) = (place as usize, cells.get(place as usize));
        let by_link = [false, true].map(|keeps_turn| Score::by_best_move(score.rank(keeps_turn)));
        for &link in &predecessors.links[predecessors.starts[place]..predecessors.starts[place + 1]] {
            let (source, score) = (link as usize >> 1, by_link[link as usize & 1]);
            let hopes = &mut hopes[source];
            if *hopes == 0 {
                continue;
            }
            *hopes = if score.0 < 0 { 0 } else { *hopes - 1 };
            if *hopes == 0 {
                cells.set(source, score)?;
                queue.push(source as u32);
            }
        }
        next += 1;
        job.tick(next, Some(count));
    }
    (0..count).try_for_each(|place| {
        if cells.get(place).is(Score::OPEN) { cells.set(place, Score::DRAW) } else { Ok(()) }
    })
}
