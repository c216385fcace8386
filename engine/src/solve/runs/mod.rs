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

use super::grid::Grid;
use super::space::Space;
use super::{Job, Rules, memory};
use crate::failure::Failure;
use crate::table::Cells;
use alloc::vec;
use kernel::Lane;
use trace::{Content, Tracer};

/// Tracing a run costs about as much as solving this many positions one by one.
const BREAK_EVEN: i64 = 16;

enum Swept<T> {
    /// The cells, how many are legal, and the longest distance.
    Done(alloc::vec::Vec<T>, usize, i64),
    TooNarrow,
    GaveUp,
}

/// The cells of the grid and the number of legal ones, unless this path gives up.
pub(super) fn solve<R: Rules>(
    rules: &mut R,
    grid: &Grid,
    job: &mut Job<'_>,
) -> Result<Option<(Cells, usize)>, Failure> {
    let row = grid.axes.last().map_or(0, |axis| axis.size);
    let is_worthwhile = job.is_eager() || row >= 4 * BREAK_EVEN as u64 && grid.count >= 1 << 12;
    let Some(mut tracer) =
        rules.bytecode().filter(|_| is_worthwhile).map(|code| Tracer::new(code, rules.params(), grid))
    else {
        return Ok(None);
    };
    for direction in [-1, 1] {
        let solved = match sweep::<R, i16>(rules, &mut tracer, grid, direction, job)? {
            Swept::Done(cells, len, longest) => {
                (if longest <= Cells::longest(1) { Cells::narrowest(cells)? } else { Cells::Two(cells) }, len)
            }
            Swept::GaveUp => continue,
            Swept::TooNarrow => match sweep::<R, i32>(rules, &mut tracer, grid, direction, job)? {
                Swept::Done(cells, len, _) => (Cells::Four(cells), len),
                Swept::TooNarrow | Swept::GaveUp => break,
            },
        };
        return Ok(Some(solved));
    }
    Ok(None)
}

/// Solves the grid from its last place down if `direction` is -1, or from its first up if it is 1.
fn sweep<R: Rules, T: Lane>(
    rules: &mut R,
    tracer: &mut Tracer<'_>,
    grid: &Grid,
    direction: i64,
    job: &mut Job<'_>,
) -> Result<Swept<T>, Failure> {
    let mut cells = memory::zeroed::<T>(grid.count)?;
    let (row, mut position) = (grid.axes[grid.axes.len() - 1].size as usize, vec![0; grid.axes.len()]);
    let (mut done, mut len, mut longest, mut credit) = (0, 0, 0, 256 * BREAK_EVEN);
    while done < grid.count {
        let place = if direction < 0 { grid.count - 1 - done } else { done };
        grid.position(place, &mut position);
        let traced = tracer.trace(&position, place, direction, row - done % row);
        rules.spend(tracer.take_steps())?;
        let Some(run) = traced else { return Ok(Swept::GaveUp) };
        let first = if direction < 0 { place + 1 - run.len } else { place };
        match run.content {
            Content::Same(score) => {
                len += if score.is_mark() { 0 } else { run.len };
                T::fill(&mut cells[first..first + run.len], score);
            }
            Content::Moves(best_finish) => {
                rules.spend((run.len * tracer.moves.len()) as u64)?;
                len += run.len;
                longest = longest.max(T::solve(
                    &mut cells,
                    first..first + run.len,
                    direction < 0,
                    best_finish,
                    &tracer.moves,
                ));
            }
        }
        credit = credit.saturating_add(run.len as i64 - BREAK_EVEN);
        if longest > Cells::longest(size_of::<T>()) {
            return Ok(Swept::TooNarrow);
        }
        if credit < 0 && !job.is_eager() {
            return Ok(Swept::GaveUp);
        }
        if (done + run.len) >> 16 != done >> 16 {
            job.report(done + run.len, Some(grid.count));
        }
        done += run.len;
    }
    Ok(Swept::Done(cells, len, longest))
}
