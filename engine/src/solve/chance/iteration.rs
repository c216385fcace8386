//! Guesses the solution of a system by iterating, and then proves the guess from both sides.
//!
//! That values change little proves nothing. So the guess is widened to an interval for each node, and the
//! equations are iterated on intervals, rounding outwards. If these all come to lie inside the first ones, no
//! iteration from there ever leaves those. Iteration leads to the solution, so the intervals hold it.
//!
//! The lower ends follow only the choices that look best by the guess, so the proof holds for playing those too.
//! Otherwise a move that loses a little, very often, could pass for the best.

use super::system::{System, Term};
use super::turns::{Tolerance, Turn, Work};
use crate::model::failure::Failure;
use crate::support::memory;
use alloc::vec::Vec;

/// Jumps are given up after this many that did not help.
const MAX_MISSES: u32 = 8;
/// What one equation may lose by rounding, relative to the greatest value.
const ROUNDING: f64 = 8.0 * f64::EPSILON;

#[derive(Clone, Copy)]
struct Interval {
    middle: f64,
    radius: f64,
}

/// What a proof allows for.
#[derive(Clone, Copy)]
struct Margins {
    /// How far from its value each interval first reaches.
    radius: f64,
    /// What one equation may lose by rounding.
    rounding: f64,
    /// Choices that are this close to the best may be taken for it.
    tie: f64,
}

/// How one sweep changed the values.
#[derive(Clone, Copy, Default)]
pub(super) struct Change {
    /// The sum of the squares of its steps.
    square: f64,
    /// The sum of the products of its steps with those of the sweep before.
    overlap: f64,
    greatest: f64,
}

#[derive(Default)]
pub(super) struct Iteration {
    pub values: Vec<f64>,
    /// How the last sweep changed each value.
    steps: Vec<f64>,
    intervals: Vec<Interval>,
    progress: Progress,
}

#[derive(Default)]
struct Progress {
    sweeps: u64,
    /// `square` of the last sweep, or 0 after a jump.
    last_square: f64,
    /// `square` of the sweep before the last jump.
    square_at_jump: f64,
    misses: u32,
    /// A proof is tried once the greatest change is this many times smaller than the radius.
    caution: f64,
    /// How many times wider than wanted the intervals begin, because rounding stood in the way.
    widening: f64,
}

impl Iteration {
    /// Forgets the last system.
    pub fn begin(&mut self, system: &System) -> Result<(), Failure> {
        for numbers in [&mut self.values, &mut self.steps] {
            numbers.clear();
            memory::lengthen(numbers, system.ends.len(), 0.0)?;
        }
        self.progress =
            Progress { square_at_jump: f64::INFINITY, caution: 4.0, widening: 1.0, ..Progress::default() };
        Ok(())
    }

    /// The greatest magnitude among the values.
    pub fn magnitude(&self) -> f64 {
        let mut greatest = 0.0;
        for value in &self.values {
            if value.abs() > greatest {
                greatest = value.abs();
            }
        }
        greatest
    }

    /// Goes on from where the last turn stopped.
    pub fn run(&mut self, system: &System, tolerance: Tolerance, work: &mut Work) -> Result<Turn, Failure> {
        let mut magnitude = self.magnitude();
        while work.afford(system.size()) {
            let change = self.sweep(system);
            self.progress.sweeps += 1;
            // This bound saves going through the values after most sweeps.
            magnitude += change.greatest;
            if change.greatest * self.progress.caution > self.radius(tolerance, magnitude)
                && change.greatest > ROUNDING * magnitude
            {
                magnitude += self.jump(change);
                continue;
            }
            magnitude = self.magnitude();
            let radius = self.radius(tolerance, magnitude).min(tolerance.permitted(magnitude) / 2.0);
            let rounding = ROUNDING * (magnitude + radius);
            let has_stalled = change.greatest <= rounding;
            if change.greatest * self.progress.caution > radius && !has_stalled {
                continue;
            }
            if let Some(error) =
                self.prove(system, Margins { radius, rounding, tie: rounding + 2.0 * change.greatest }, work)?
            {
                return Ok(Turn::Proved(error));
            }
            if !has_stalled {
                self.progress.caution *= 8.0;
            } else if radius < tolerance.permitted(magnitude) / 2.0 {
                self.progress.widening *= 4.0;
            } else if radius < 2.0 * rounding * self.progress.sweeps.isqrt() as f64 {
                return Ok(Turn::Hopeless);
            }
        }
        Ok(Turn::Unfinished)
    }

    fn radius(&self, tolerance: Tolerance, magnitude: f64) -> f64 {
        tolerance.wanted(magnitude).max(8.0 * ROUNDING * magnitude) * self.progress.widening
    }

    /// Replaces each value in turn with what its equation gives.
    pub fn sweep(&mut self, system: &System) -> Change {
        let ends = system.ends.as_slice();
        let choices = system.choices.as_slice();
        let terms = system.terms.as_slice();
        let values = self.values.as_mut_slice();
        let steps = self.steps.as_mut_slice();
        let mut change = Change::default();
        let mut node = 0;
        let mut choice = 0;
        let mut term = 0;
        while node < ends.len() {
            let mut best = f64::NEG_INFINITY;
            while choice < ends[node] {
                let mut sum = choices[choice].constant;
                while term < choices[choice].end {
                    sum += terms[term].share * values[terms[term].node];
                    term += 1;
                }
                best = if sum > best { sum } else { best };
                choice += 1;
            }
            let step = best - values[node];
            change.square += step * step;
            change.overlap += step * steps[node];
            change.greatest = if step.abs() > change.greatest { step.abs() } else { change.greatest };
            steps[node] = step;
            values[node] = best;
            node += 1;
        }
        change
    }

    /// If the last steps were those before them times one ratio, takes all that would follow at once.
    /// Gives the greatest change.
    fn jump(&mut self, change: Change) -> f64 {
        let progress = &mut self.progress;
        let before = core::mem::replace(&mut progress.last_square, change.square);
        if before == 0.0 || progress.misses == MAX_MISSES {
            return 0.0;
        }
        let ratio = change.overlap / before;
        let unexplained = change.square - ratio * change.overlap;
        let fits =
            ratio.abs() < 1.0 - 1e-7 && unexplained < 0.01 * (1.0 - ratio) * (1.0 - ratio) * change.square;
        if !fits {
            return 0.0;
        }
        progress.misses += u32::from(change.square >= progress.square_at_jump);
        progress.square_at_jump = change.square;
        progress.last_square = 0.0;
        let rest = ratio / (1.0 - ratio);
        for (value, step) in self.values.iter_mut().zip(&self.steps) {
            *value += rest * step;
        }
        rest.abs() * change.greatest
    }

    /// Tries to prove that the solution lies within `radius` of the values, and gives how far they can be off.
    fn prove(&mut self, system: &System, margins: Margins, work: &mut Work) -> Result<Option<f64>, Failure> {
        let radius = margins.radius;
        self.intervals.clear();
        memory::reserve(&mut self.intervals, self.values.len())?;
        self.intervals.extend(self.values.iter().map(|&middle| Interval { middle, radius }));
        for _ in 0..4 + self.progress.sweeps / 2 {
            self.progress.sweeps += 1;
            let reach = self.sweep_intervals(system, margins);
            if reach <= radius {
                return Ok(Some(reach));
            }
            if !work.afford(2 * system.size()) || reach > 4.0 * radius {
                break;
            }
        }
        self.progress.last_square = 0.0;
        Ok(None)
    }

    /// The same sweep on intervals. Gives how far from its value any of them then reaches.
    fn sweep_intervals(&mut self, system: &System, margins: Margins) -> f64 {
        let ends = system.ends.as_slice();
        let choices = system.choices.as_slice();
        let terms = system.terms.as_slice();
        let values = self.values.as_slice();
        let intervals = self.intervals.as_mut_slice();
        let mut furthest = 0.0;
        let mut choice = 0;
        let mut term = 0;
        for (node, &value) in values.iter().enumerate() {
            let mut best = f64::NEG_INFINITY;
            let mut low = f64::INFINITY;
            let mut high = f64::NEG_INFINITY;
            while choice < ends[node] {
                let mut guess = choices[choice].constant;
                let mut middle = guess;
                let mut radius = margins.rounding;
                while term < choices[choice].end {
                    let Term { share, node: other } = terms[term];
                    guess += share * values[other];
                    middle += share * intervals[other].middle;
                    radius += share.abs() * intervals[other].radius;
                    term += 1;
                }
                if guess > best + margins.tie || guess >= best - margins.tie && middle - radius < low {
                    low = middle - radius;
                }
                best = if guess > best { guess } else { best };
                high = if middle + radius > high { middle + radius } else { high };
                choice += 1;
            }
            let interval = Interval { middle: (high + low) / 2.0, radius: (high - low) / 2.0 };
            intervals[node] = interval;
            let reach = (interval.middle - value).abs() + interval.radius;
            if !reach.is_finite() {
                return f64::INFINITY;
            }
            furthest = if reach > furthest { reach } else { furthest };
        }
        furthest
    }
}
