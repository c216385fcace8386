//! A fast path for ranged games whose rules are piecewise linear in one slot, as heap games are.
//!
//! A *run* is a stretch of a row of the grid on which every comparison in the rules goes one way. Its
//! positions all have the same moves, whose targets lie at even strides. So `trace` evaluates the rules
//! once for the run, and `kernel` fills it with loops that the compiler vectorises. Small slots after the
//! one that runs, such as a flag or the turn, make interleaved *lanes*.
//!
//! The grid is swept from one end, and nearly every move must lead to the side that is done: the others are
//! solved as knots. If those are many, if the rules fault, or if runs are too short to pay, this gives up.

mod kernel;
mod trace;

use crate::model::failure::{Failure, GiveUp};
use crate::model::job::Job;
use crate::model::parallel;
use crate::model::parallel::Worker;
use crate::solve::outcomes::cells::Cells;
use crate::solve::outcomes::knot::Knot;
use crate::solve::outcomes::standing::Standing;
use crate::solve::outcomes::work::{Work, given_up};
use crate::solve::valuation::Solved;
use crate::space::build::{Grid, Lister, Space};
use crate::support::memory;
use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;
use kernel::{Run, Width};
use trace::{Content, Course, Follower, Move};

/// Tracing a run costs about as much as solving this many positions one by one.
const BREAK_EVEN: usize = 16;
const MAX_LANES: usize = 16;
/// Bounds on one stretch, whose moves are all kept and whose steps are counted only afterwards.
const MAX_MOVES: usize = crate::support::capped_power(17);
const MAX_STEPS: u64 = 1 << 27;
/// Knots may try one move for each so many positions.
const POSITIONS_PER_CREDIT: usize = 64;

/// The grid as far as it has been swept.
struct Sweep<T> {
    cells: Vec<T>,
    /// How many are legal.
    len: usize,
    /// The longest distance. Once it is too long for `T`, the cells are spoilt and the sweep stops.
    longest: i64,
    /// How many more moves knots may try.
    credit: usize,
    has_knots: bool,
}

/// The runs of a stretch of the grid that are not filled yet, in the order of the sweep.
#[derive(Default)]
struct Traced {
    /// The steps of each.
    runs: Vec<Range<usize>>,
    /// One for each lane of each.
    contents: Vec<Content>,
    moves: Vec<Move>,
    legal: usize,
    steps: u64,
}

pub(super) fn solve(
    rules: &mut dyn Lister,
    work: &mut Work<'_>,
    job: &mut Job<'_>,
) -> Result<Solved, Failure> {
    if work.schema.has_start || work.schema.symmetry.is_some() {
        return Err(GiveUp::OtherKind.into());
    }
    let grid = Grid::new(work.bounds.clone(), work.schema, job)?;
    let course = course(&grid, job).ok_or(GiveUp::TooCostly)?;
    let code = rules.bytecode().ok_or(GiveUp::OtherKind)?;
    let mut follower = Follower::new(code, rules.params(), &grid, course);
    let (cells, len) = match fill_grid(rules, &mut follower, &grid, job) {
        Err(failure) if failure.is_give_up() => {
            follower.course.descends = false;
            fill_grid(rules, &mut follower, &grid, job)
        }
        filled => filled,
    }?;
    Ok(Solved { index: grid.into_index(), cells: cells.into(), len })
}

impl Worker for Follower<'_> {
    fn fork(&self) -> Option<Box<Self>> {
        Some(Box::new(self.clone()))
    }
}

/// Runs go along the last slot that is long enough to pay, from the greatest position down.
fn course(grid: &Grid, job: &Job<'_>) -> Option<Course> {
    let mut lanes = 1;
    for slot in (0..grid.axes.len()).rev() {
        let row = grid.axes[slot].size as usize;
        let shortest = if lanes == 1 { 4 * BREAK_EVEN } else { 8 * BREAK_EVEN };
        let pays =
            if job.is_eager() { row > 3 || slot == 0 } else { row >= shortest && grid.count() >= 1 << 12 };
        if pays {
            return Some(Course { slot, lanes, row, descends: true });
        }
        lanes = Some(lanes * row).filter(|&lanes| lanes <= MAX_LANES)?;
    }
    None
}

/// The cells of the grid, as narrow as they can be, and how many are legal.
fn fill_grid(
    rules: &mut dyn Lister,
    follower: &mut Follower<'_>,
    grid: &Grid,
    job: &mut Job<'_>,
) -> Result<(Cells, usize), Failure> {
    let Sweep { cells, len, longest, .. } = Sweep::<i16>::of(rules, follower, grid, job).map_err(given_up)?;
    if longest <= Cells::longest(2) {
        return Ok((
            if longest <= Cells::longest(1) { Cells::narrowest(cells)? } else { Cells::Two(cells) },
            len,
        ));
    }
    drop(cells);
    // Any other path needs cells as wide, and would find that they do not fit only after long work.
    memory::try_for_size(grid.count().saturating_mul(size_of::<i32>()))?;
    let Sweep { cells, len, longest, .. } = Sweep::<i32>::of(rules, follower, grid, job).map_err(given_up)?;
    if longest <= Cells::longest(4) { Ok((Cells::Four(cells), len)) } else { Err(GiveUp::TooCostly.into()) }
}

impl<T: Width> Sweep<T> {
    /// Tracing needs no outcomes, so threads share it, a band of stretches at a time. Only the folding is in order.
    fn of(
        rules: &mut dyn Lister,
        follower: &mut Follower<'_>,
        grid: &Grid,
        job: &mut Job<'_>,
    ) -> Result<Self, Failure> {
        let course = follower.course;
        let count = grid.count();
        let stretch = 8 * job.batch() * course.lanes;
        let is_eager = job.is_eager();
        let credit = 1024 + count / POSITIONS_PER_CREDIT;
        let mut sweep = Self { cells: memory::zeroed(count)?, len: 0, longest: 0, credit, has_knots: false };
        let mut done = 0;
        while done < count && !sweep.is_spoilt() {
            // The first band is short, so that giving up is cheap.
            let size = (count - done).min(if done == 0 { stretch } else { 32 * stretch });
            let first = if course.descends { count - done - size } else { done };
            let mut stretches = sweep.cells[first..first + size].chunks_mut(stretch);
            let last = stretches.len() - 1;
            let tasks = (0..last + 1).map(|_| {
                if course.descends { stretches.next_back() } else { stretches.next() }.unwrap_or_default()
            });
            let band =
                parallel::map(job, follower, tasks, &|_| (done, Some(count)), &|follower, task, cells| {
                    let task = if course.descends { last - task } else { task };
                    trace(follower, (first + task * stretch) / course.lanes, cells, is_eager)
                })?;
            for traced in &band {
                sweep.fold(rules, grid, course, traced)?;
            }
            done += size;
        }
        job.is_acyclic = done == count && !sweep.has_knots;
        Ok(sweep)
    }

    fn is_spoilt(&self) -> bool {
        self.longest > Cells::longest(size_of::<T>())
    }

    fn fold(
        &mut self,
        rules: &mut dyn Lister,
        grid: &Grid,
        course: Course,
        traced: &Traced,
    ) -> Result<(), Failure> {
        rules.spend_steps(traced.steps)?;
        self.len += traced.legal;
        let mut moves = traced.moves.as_slice();
        for (number, steps) in traced.runs.iter().enumerate() {
            let contents = &traced.contents[number * course.lanes..][..course.lanes];
            if self.is_spoilt() {
                break;
            }
            if has_knot(contents) {
                self.untie(rules, grid, course, steps.start)?;
                continue;
            }
            let run = Run { steps: steps.clone(), descends: course.descends, contents, moves };
            moves = &moves[run.move_count()..];
            self.longest = self.longest.max(T::solve(&mut self.cells, run));
        }
        Ok(())
    }

    /// Solves the open places of one step, whatever they lead to.
    #[cold]
    fn untie(
        &mut self,
        rules: &mut dyn Lister,
        grid: &Grid,
        course: Course,
        step: usize,
    ) -> Result<(), Failure> {
        let places = step * course.lanes..(step + 1) * course.lanes;
        self.has_knots = true;
        for root in places.clone() {
            if !self.cells[root].standing().is(Standing::OPEN) {
                continue;
            }
            let knot = Knot::solve(rules, grid, root, &mut self.credit, &|rules, place| {
                if if course.descends { place >= places.start } else { place < places.end } {
                    return Ok(self.cells[place].standing());
                }
                let mut position = vec![0; rules.width()];
                grid.position(place, &mut position);
                Ok(Standing::of(rules.judge(&position)?))
            })?;
            for number in 0..knot.size() {
                let (place, standing) = knot.outcome(number);
                if places.contains(&place) {
                    self.longest = self.longest.max(standing.plies());
                    self.cells[place] = T::of(standing);
                }
            }
        }
        Ok(())
    }
}

fn has_knot(contents: &[Content]) -> bool {
    contents.iter().any(|content| matches!(content, Content::Knot))
}

/// Traces the stretch whose `cells` begin at the step `first`, and fills in what needs no folding.
fn trace<T: Width>(
    follower: &mut Follower<'_>,
    first: usize,
    cells: &mut [T],
    is_eager: bool,
) -> Result<Traced, Failure> {
    let Course { lanes, row, descends, .. } = follower.course;
    let steps = cells.len() / lanes;
    let mut traced = Traced::default();
    let mut runs = 0;
    let mut done = 0;
    while done < steps {
        let step = first + if descends { steps - 1 - done } else { done };
        let room = (steps - done).min(if descends { step % row + 1 } else { row - step % row });
        let len = follower.trace(step, room).ok_or(GiveUp::Mistake)?;
        let start = if descends { step + 1 - len } else { step };
        kernel::fill(&mut cells[(start - first) * lanes..][..len * lanes], &follower.contents);
        traced.add(follower, start..start + len)?;
        done += len;
        runs += 1;
        let is_choppy = runs > 256 + done / BREAK_EVEN && !is_eager;
        if is_choppy || traced.moves.len() > MAX_MOVES || traced.steps > MAX_STEPS {
            return Err(GiveUp::TooCostly.into());
        }
    }
    Ok(traced)
}

impl Traced {
    /// Takes in the follower's last run.
    fn add(&mut self, follower: &Follower<'_>, steps: Range<usize>) -> Result<(), Failure> {
        let contents = follower.contents.as_slice();
        for content in contents {
            self.legal += if let Content::Same(Standing::ABSENT) = content { 0 } else { steps.len() };
        }
        self.steps += follower.tracer.work() + (steps.len() * follower.moves.len()) as u64;
        if follower.moves.is_empty() {
            return Ok(());
        }
        if !has_knot(contents) {
            memory::extend(&mut self.moves, &follower.moves)?;
        }
        memory::extend(&mut self.contents, contents)?;
        Ok(memory::push(&mut self.runs, steps)?)
    }
}
