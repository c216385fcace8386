//! Outcomes and scores of games in which a move takes any amount along a line, as in Nim.
//!
//! The results of such a move are a stretch of places at even strides, and those of the next position on the line are
//! nearly the same. So each line keeps a running best, and the move costs one step instead of one for each amount.

mod merit;
mod rays;
mod reach;
mod window;

use super::odometer::Odometer;
use super::tracer::Tracer;
use crate::model::failure::{Failure, GiveUp};
use crate::model::job::Job;
use crate::model::rules::Status;
use crate::model::schema::Schema;
use crate::space::Bounds;
use crate::space::build::{Grid, Lister, Listing, Positions, Space};
use crate::support::hash::hash_word;
use crate::support::lists::{any, tabulate};
use crate::support::memory;
use crate::value::Cell;
use alloc::vec::Vec;
use merit::Merits;
use rays::Ray;
use window::Window;

/// The moves of so many places decide whether this pays, and the order of the sweep.
const SAMPLES: usize = 64;
/// A ray costs about as much as trying this many amounts, and a step of the tracer as trying this many.
const RAY_COST: u64 = 12;
const TRACE_COST: u64 = 2;
/// Runs go along the last slot with this many values, unless the slots after it have more combinations than this.
const LONG: usize = 12;
const MAX_LANES: usize = 256;
/// A ray with fewer amounts than this is read whole, and leaves its window as it is.
const SHORT: i64 = 4;
const MAX_SHEAVES: usize = 1024;

/// The cells that are being solved.
pub(super) trait Canvas {
    /// Is asked once of each place, in the order of the sweep.
    fn is_open(&mut self, place: usize) -> Result<bool, Failure> {
        Ok(self.get(place).is(Cell::OPEN))
    }

    fn get(&mut self, place: usize) -> Cell;
    fn set(&mut self, place: usize, cell: Cell) -> Result<(), Failure>;
    /// Solves an open place in another way. It has no move if it `is_stuck`, and otherwise one that is unusual.
    fn solve_apart(&mut self, place: usize, is_stuck: bool) -> Result<(), Failure>;
    fn spend(&mut self, steps: u64) -> Result<(), Failure>;
}

pub(super) struct Lines {
    merits: Merits,
    /// Whether a move that ends the game outside the grid is unusual.
    is_closed: bool,
    tracer: Tracer,
    odometer: Odometer,
    count: usize,
    /// The slot that changes along a run.
    slot: usize,
    /// The combinations of the slots after it. Each has runs of its own.
    lanes: usize,
    sheaves: Vec<Sheaf>,
    /// How many more windows there may be.
    windows_left: usize,
    /// The steps that are yet to be counted.
    work: u64,
}

/// The moves of one lane, for some steps.
#[derive(Default)]
struct Run {
    rays: Vec<Ray>,
    /// The values that the slot had left at its first step and at its last.
    left_at_first: usize,
    left_at_last: usize,
}

/// The parallel lines of rays that are alike.
struct Sheaf {
    /// All that the rays share.
    likeness: [i64; 6],
    /// One for each remainder of a place by the stride.
    windows: Vec<Window>,
}

/// A game whose positions lie in a grid, and whose moves are long enough for [`Lines`] to pay.
pub(super) struct Listed {
    pub lines: Lines,
    pub grid: Grid,
    /// One for each place. Those that no start leads to count as illegal.
    pub statuses: Vec<Status>,
    pub len: usize,
}

impl Listed {
    /// Gives up on any other game.
    pub fn of(rules: &mut dyn Lister, schema: &Schema, job: &mut Job<'_>) -> Result<Self, Failure> {
        if !job.allows("lines") || rules.bytecode().is_none_or(|code| code.amount_loops.is_empty()) {
            return Err(GiveUp::OtherKind.into());
        }
        let bounds = Bounds::of(rules, schema)?;
        if schema.has_start {
            return reach::list(rules, schema, &bounds, job);
        }
        let grid = Grid::new(bounds, schema, job)?;
        let samples =
            tabulate(SAMPLES, &mut |number| (hash_word(number as u64) % grid.count() as u64) as usize);
        let lines = Lines::new(rules, &grid, &samples, job)?;
        let Listing { positions: Positions::Grid(grid), statuses, len, .. } = grid.classify(rules, job)?
        else {
            unreachable!("a grid lists itself")
        };
        Ok(Self { lines, grid, statuses, len })
    }
}

impl Lines {
    /// Gives up unless the moves of the places `samples` show that it pays.
    fn new(rules: &mut dyn Lister, grid: &Grid, samples: &[usize], job: &Job<'_>) -> Result<Self, Failure> {
        let ranges = &grid.bounds().slots;
        let code = rules.bytecode().ok_or(GiveUp::OtherKind)?;
        let tracer = Tracer::new(code, rules.params(), ranges);
        let odometer = Odometer::new(ranges);
        let mut slot = ranges.len() - 1;
        let mut lanes = 1;
        while slot > 0 && odometer.size(slot) < LONG && lanes * odometer.size(slot) <= MAX_LANES {
            lanes *= odometer.size(slot);
            slot -= 1;
        }
        let count = grid.count();
        let mut lines = Self {
            merits: Merits(job.kind),
            is_closed: false,
            tracer,
            odometer,
            count,
            slot,
            lanes,
            sheaves: Vec::new(),
            windows_left: 0,
            work: 0,
        };
        let pays = lines.survey(rules, samples).ok_or(GiveUp::Mistake)?;
        if pays || job.is_eager() { Ok(lines) } else { Err(GiveUp::TooCostly.into()) }
    }

    /// Chooses the order of the sweep, and says whether it pays. `None` on a mistake.
    fn survey(&mut self, rules: &mut dyn Lister, samples: &[usize]) -> Option<bool> {
        let mut rays = Vec::new();
        let mut amounts = 0_u64;
        let mut cost = 0;
        for &place in samples {
            self.odometer.seek(place);
            if rules.judge(&self.odometer.position).ok()? != Status::Open {
                continue;
            }
            let last_step = self.trace_rays(&mut rays)?;
            cost += RAY_COST * rays.len() as u64 + TRACE_COST * self.tracer.work() / (last_step as u64 + 1);
            for ray in &rays {
                amounts += ray.last_amount.value as u64 + 1;
                if let Some(target) = ray.target {
                    self.odometer.vote(place, target.value as usize);
                }
            }
        }
        Some(amounts > cost)
    }

    /// Solves every open place.
    pub fn solve(&mut self, canvas: &mut dyn Canvas, job: &mut Job<'_>) -> Result<(), Failure> {
        let mut runs = tabulate(self.lanes, &mut |_| Run { left_at_last: usize::MAX, ..Run::default() });
        let last_slot = self.odometer.position.len() - 1;
        self.odometer.start();
        self.windows_left = self.count / 4 + MAX_SHEAVES;
        for done in 0..self.count {
            let place = self.odometer.place;
            if canvas.is_open(place)? {
                let lane = if self.lanes == 1 { 0 } else { place % self.lanes };
                let best = self.best(&mut runs.as_mut_slice()[lane], lane, canvas)?;
                match self.merits.gives(best) {
                    Some(cell) => canvas.set(place, cell)?,
                    None => canvas.solve_apart(place, merit::is_known(best))?,
                }
            }
            if self.work > 1 << 12 {
                canvas.spend(core::mem::take(&mut self.work))?;
            }
            job.tick(done, Some(self.count));
            if matches!(self.odometer.advance(last_slot, 1), Some(changed) if changed < self.slot) {
                for run in &mut runs {
                    run.left_at_last = usize::MAX;
                }
            }
        }
        self.sheaves.clear();
        Ok(())
    }

    /// The merit of the best move at the odometer's position.
    #[inline(always)]
    fn best(&mut self, run: &mut Run, lane: usize, canvas: &mut dyn Canvas) -> Result<i64, Failure> {
        let left = self.odometer.left(self.slot);
        if left < run.left_at_last && !self.trace(run, lane) {
            return Ok(merit::UNKNOWN);
        }
        let step = (run.left_at_first - left) as i64;
        let rays = run.rays.as_slice();
        let mut best = merit::NO_MOVE;
        let mut number = 0;
        while number < rays.len() {
            let merit = self.best_of_ray(&rays[number], step, canvas)?;
            best = if merit > best { merit } else { best };
            number += 1;
        }
        Ok(best)
    }

    #[inline(always)]
    fn best_of_ray(&mut self, ray: &Ray, step: i64, canvas: &mut dyn Canvas) -> Result<i64, Failure> {
        let Some(target) = &ray.target else { return Ok(ray.gain.at(step)) };
        let last_amount = ray.last_amount.at(step);
        let stride = target.per_amount;
        let far_place = target.at(step);
        let sheaf = if last_amount < SHORT { None } else { ray.sheaf };
        // Places are numbered along the whole line, so that what each is worth does not depend on the mover's.
        let first = if sheaf.is_some() { far_place / stride } else { 0 };
        let end = first + last_amount + 1;
        let origin = far_place - first * stride;
        let item = ray.item.at(step) - first * ray.item.per_amount;
        let merits = self.merits;
        let params = self.tracer.extent.params.as_slice();
        let work = &mut self.work;
        let mut merit = |number: i64| {
            *work += 2;
            let mut gain = number * ray.gain.per_amount;
            if ray.gain.per_item != 0 {
                gain += ray.gain.per_item * params[(item + number * ray.item.per_amount) as usize];
            }
            gain + merits.of(canvas.get((origin + number * stride) as usize), ray.keeps_turn)
        };
        let mut best = merit::NO_MOVE;
        if let Some(sheaf) = sheaf {
            let window = &mut self.sheaves.as_mut_slice()[sheaf].windows.as_mut_slice()[origin as usize];
            if core::mem::replace(&mut window.item, item) != item {
                window.forget();
            }
            best = window.best(first, end, &mut merit)?;
            if !merit::is_known(best) {
                window.forget();
            }
        } else {
            for number in first..end {
                best = best.max(merit(number));
            }
        }
        Ok(best + ray.gain.at(step) - first * ray.gain.per_amount)
    }

    /// Makes `run` the one that begins at the odometer's position. False on a mistake.
    fn trace(&mut self, run: &mut Run, lane: usize) -> bool {
        let last_step = self.trace_rays(&mut run.rays);
        self.work += self.tracer.work();
        let Some(last_step) = last_step else { return false };
        run.left_at_first = self.odometer.left(self.slot);
        run.left_at_last = run.left_at_first - last_step as usize;
        let mut taken = Vec::new();
        for ray in &mut run.rays {
            let longest = if ray.last_amount.per_step > 0 { last_step } else { 0 };
            let Some(target) = ray.target.filter(|_| ray.last_amount.at(longest) >= SHORT) else { continue };
            let first = target.at(longest);
            if !self.odometer.precedes(first as usize, (first + target.per_amount) as usize) {
                ray.reverse();
            }
            ray.sheaf = self.sheaf(ray, lane, &mut taken);
        }
        true
    }

    /// A sheaf for `ray` that no other ray of its run has `taken`, unless there is no room for one.
    fn sheaf(&mut self, ray: &Ray, lane: usize, taken: &mut Vec<usize>) -> Option<usize> {
        let stride = ray.target?.per_amount;
        let Ray { gain, item, keeps_turn, .. } = *ray;
        let likeness =
            [lane as i64, stride, keeps_turn.into(), gain.per_amount, gain.per_item, item.per_amount];
        let mut number = 0;
        while number < self.sheaves.len()
            && (self.sheaves[number].likeness != likeness || any(0..taken.len(), &|at| taken[at] == number))
        {
            number += 1;
        }
        if number == self.sheaves.len() {
            let len = stride.unsigned_abs() as usize;
            self.windows_left = self.windows_left.checked_sub(len).filter(|_| number < MAX_SHEAVES)?;
            self.sheaves
                .push(Sheaf { likeness, windows: memory::tabulate(len, &mut |_| Window::default()).ok()? });
        }
        taken.push(number);
        Some(number)
    }
}
