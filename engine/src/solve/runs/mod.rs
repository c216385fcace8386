//! A fast path for ranged games whose rules are piecewise linear in the last slot, as heap games are.
//!
//! A *run* is a stretch of a row of the grid on which every comparison in the rules goes one way. Its
//! positions all have the same moves, whose targets lie at even strides. So `trace` evaluates the rules
//! once for the run, and `kernel` fills it with loops that the compiler vectorises.
//!
//! The grid is swept from one end, and every move must lead to the side that is done. If one does not, if
//! the rules fault, or if runs are too short to pay, this gives up.

mod kernel;
mod line;
mod trace;

use super::Solved;
use super::outcomes::Work;
use crate::failure::{Failure, GiveUp};
use crate::job::Job;
use crate::memory;
use crate::parallel;
use crate::rules::Tuning;
use crate::score::Score;
use crate::space::build::{Grid, Space};
use crate::table::Cells;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;
use kernel::Lane;
use trace::{Content, Move, Tracer};

/// Tracing a run costs about as much as solving this many positions one by one.
const BREAK_EVEN: i64 = 16;
/// Bounds on one stretch, whose moves are all kept and whose steps are counted only afterwards.
const MAX_MOVES: usize = crate::pointer_width::capped_power(17);
const MAX_STEPS: u64 = 1 << 27;

enum Swept<T> {
    /// The cells, how many are legal, and the longest distance.
    Done(Vec<T>, usize, i64),
    TooNarrow,
    GaveUp,
}

pub(super) fn solve<R: Tuning>(work: &mut Work<'_, R>, job: &mut Job<'_>) -> Result<Solved, Failure> {
    if work.schema.has_start || work.schema.symmetry.is_some() {
        return Err(GiveUp::OtherKind.into());
    }
    let grid = &Grid::new(work.bounds.clone(), work.schema, job)?;
    let rules = &mut *work.rules;
    let row = grid.axes.last().map_or(0, |axis| axis.size);
    let is_worthwhile = job.is_eager() || row >= 4 * BREAK_EVEN as u64 && grid.count() >= 1 << 12;
    let Some(mut tracer) =
        rules.bytecode().filter(|_| is_worthwhile).map(|code| Tracer::new(code, &rules.params(), grid))
    else {
        return Err(GiveUp::OtherKind.into());
    };
    for direction in [-1, 1] {
        let (cells, len) = match sweep::<R, i16>(rules, &mut tracer, grid, direction, job)? {
            Swept::Done(cells, len, longest) => {
                (if longest <= Cells::longest(1) { Cells::narrowest(cells)? } else { Cells::Two(cells) }, len)
            }
            Swept::GaveUp => continue,
            Swept::TooNarrow => match sweep::<R, i32>(rules, &mut tracer, grid, direction, job)? {
                Swept::Done(cells, len, _) => (Cells::Four(cells), len),
                Swept::TooNarrow | Swept::GaveUp => break,
            },
        };
        job.is_acyclic = true;
        return Ok(Solved {
            index: Grid::new(work.bounds.clone(), work.schema, job)?.into_index(),
            cells,
            len,
        });
    }
    Err(GiveUp::OtherKind.into())
}

/// The runs of a stretch of the grid that have moves to fold, in the order of the sweep.
#[derive(Default)]
struct Traced {
    /// The places of each, the rank of its best finishing move, and how many of `moves` are its own.
    runs: Vec<(Range<usize>, u64, usize)>,
    moves: Vec<Move>,
    legal: usize,
    steps: u64,
}

/// Solves the grid from its last place down if `direction` is -1, or from its first up if it is 1.
///
/// Tracing needs no scores, so threads share it, a band of stretches at a time. Only the folding is in order.
fn sweep<R: Tuning, T: Lane>(
    rules: &mut R,
    tracer: &mut Tracer<'_>,
    grid: &Grid,
    direction: i64,
    job: &mut Job<'_>,
) -> Result<Swept<T>, Failure> {
    let (mut cells, stretch, is_eager) =
        (memory::zeroed::<T>(grid.count())?, 8 * job.batch(), job.is_eager());
    let (mut done, mut len, mut longest) = (0, 0, 0);
    while done < grid.count() {
        // The first band is short, so that giving up is cheap.
        let size = (grid.count() - done).min(if done == 0 { stretch } else { 32 * stretch });
        let first = if direction < 0 { grid.count() - done - size } else { done };
        let mut tasks: Vec<_> =
            (first..).step_by(stretch).zip(cells[first..first + size].chunks_mut(stretch)).collect();
        if direction < 0 {
            tasks.reverse();
        }
        let band = parallel::map(
            job,
            tracer,
            |tracer| Some(tracer.clone()),
            tasks,
            |_| (done, Some(grid.count())),
            |tracer, (first, cells)| trace(tracer, grid, first, cells, direction, is_eager),
        );
        // Whatever stopped the tracing, the other solvers will meet it and report it if it matters.
        let Ok(band) = band else { return Ok(Swept::GaveUp) };
        for Traced { runs, moves, legal, steps } in band {
            rules.spend(steps)?;
            let mut rest = moves.as_slice();
            for (places, best_finish, count) in runs {
                let moves;
                (moves, rest) = rest.split_at(count);
                longest = longest.max(T::solve(&mut cells, places, direction < 0, best_finish, moves));
                if longest > Cells::longest(size_of::<T>()) {
                    return Ok(Swept::TooNarrow);
                }
            }
            len += legal;
        }
        done += size;
    }
    Ok(Swept::Done(cells, len, longest))
}

/// Traces the stretch whose `cells` begin at the place `first`, and fills the runs that need no folding.
fn trace<T: Lane>(
    tracer: &mut Tracer<'_>,
    grid: &Grid,
    first: usize,
    cells: &mut [T],
    direction: i64,
    is_eager: bool,
) -> Result<Traced, Failure> {
    let (row, mut position) = (grid.axes[grid.axes.len() - 1].size as usize, vec![0; grid.axes.len()]);
    let (mut traced, mut done, mut credit) = (Traced::default(), 0, 256 * BREAK_EVEN);
    while done < cells.len() {
        let place = first + if direction < 0 { cells.len() - 1 - done } else { done };
        let room = (cells.len() - done).min(if direction < 0 { place % row + 1 } else { row - place % row });
        grid.position(place, &mut position);
        let run = tracer.trace(&position, place, direction, room).ok_or(GiveUp::OtherKind)?;
        let start = if direction < 0 { place + 1 - run.len } else { place };
        let score = match run.content {
            Content::Same(score) => score,
            Content::Moves(best_finish) => {
                memory::reserve(&mut traced.moves, tracer.moves.len())?;
                traced.moves.extend_from_slice(&tracer.moves);
                memory::push(&mut traced.runs, (start..start + run.len, best_finish, tracer.moves.len()))?;
                traced.steps += (run.len * tracer.moves.len()) as u64;
                // Writing now has this thread, rather than the one that folds, wait for the pages.
                Score::OPEN
            }
        };
        T::fill(&mut cells[start - first..][..run.len], score);
        traced.legal += if score.is(Score::ABSENT) { 0 } else { run.len };
        traced.steps += tracer.steps();
        (done, credit) = (done + run.len, credit + run.len as i64 - BREAK_EVEN);
        if credit < 0 && !is_eager || traced.moves.len() > MAX_MOVES || traced.steps > MAX_STEPS {
            return Err(GiveUp::OtherKind.into());
        }
    }
    Ok(traced)
}
