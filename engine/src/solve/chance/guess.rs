//! Comes near the solution of a system in `f64`s, and proves nothing.
//!
//! Sweeps do it where play soon leaves. Elsewhere they would take as long as play does, so the choices are fixed for
//! a while, and the linear equations that are left go to `krylov`.

use super::krylov::{Equations, Passes, add_times, greatest};
use super::system::System;
use super::turns::{Stop, Work};
use crate::model::failure::Failure;
use crate::solve::parts::{Lists, Queue};
use crate::support::lists::first;
use crate::support::memory;
use alloc::vec::Vec;

/// What one equation may lose by rounding, relative to the greatest value.
pub(super) const ROUNDING: f64 = 8.0 * f64::EPSILON;
/// The sweeps before the first leap. It is a quarter of this where there are no choices to settle.
pub(super) const PATIENCE: u64 = 96;
/// So many leaps that succeed are not counted against a turn.
const FREE_LEAPS: u32 = 64;
/// A leap may aim this many times lower than sweeps must come.
const MAX_MARGIN: f64 = 512.0;
/// Jumps are given up after this many that did not help.
const MAX_MISSES: u32 = 8;

/// How one sweep changed the values.
#[derive(Clone, Copy, Default)]
pub(super) struct Change {
    /// The sum of the squares of its steps.
    square: f64,
    /// The sum of the products of its steps with those of the sweep before.
    overlap: f64,
    pub greatest: f64,
    /// The greatest magnitude among the values after it.
    pub magnitude: f64,
}

/// How the leaps in one system have gone.
#[derive(Clone, Copy, Default)]
pub(super) struct Leaps {
    pub hits: u32,
    misses: u32,
}

impl Leaps {
    /// The passes for the next leap, and the most steps. After a miss others are tried, and in time for longer.
    fn next(self, nodes: usize) -> (Passes, u64) {
        let passes = [Passes::Plain, Passes::Balanced, Passes::Reversed][self.misses as usize % 3];
        let steps = if passes == Passes::Plain { 40 } else { 40 + nodes.isqrt() as u64 / 2 };
        (passes, steps << (self.misses / 3).min(8))
    }
}

#[derive(Default)]
pub(super) struct Guess {
    /// These stand in for the system's own.
    pub constants: Vec<f64>,
    pub values: Vec<f64>,
    /// Shares below this are negated: 0 for a bound, which passing the turn does not change.
    least_share: f64,
    /// How the last sweep changed each value.
    steps: Vec<f64>,
    pub sweeps: u64,
    pub leaps: Leaps,
    next_leap: u64,
    /// The choices of the last leap.
    last_policy: Vec<usize>,
    /// `square` of the last sweep, or 0 after a jump.
    last_square: f64,
    /// `square` of the sweep before the last jump.
    square_at_jump: f64,
    misses: u32,
}

impl Guess {
    /// Starts afresh with every value at `first`.
    pub fn begin(&mut self, system: &System, first: f64, is_bound: bool) -> Result<(), Failure> {
        for numbers in [&mut self.values, &mut self.steps] {
            numbers.clear();
            memory::lengthen(numbers, system.nodes(), first)?;
        }
        self.least_share = if is_bound { 0.0 } else { f64::NEG_INFINITY };
        self.sweeps = 0;
        self.next_leap = match self.leaps.hits {
            0 if system.has_choices() => PATIENCE,
            0 => PATIENCE / 4,
            _ => 2,
        };
        (self.last_square, self.square_at_jump, self.misses) = (0.0, f64::INFINITY, 0);
        self.last_policy.clear();
        Ok(())
    }

    /// Goes on until a sweep changes no value by more than `target`, or than rounding does.
    pub fn converge(&mut self, system: &System, target: f64, work: &mut Work) -> Result<Change, Stop> {
        let mut change_at_hit = f64::INFINITY;
        let mut margin = 1.0;
        loop {
            work.afford(system.size())?;
            let change = self.sweep(system);
            let target = target.max(ROUNDING * change.magnitude);
            if change.greatest <= target {
                return Ok(change);
            }
            if self.sweeps < self.next_leap {
                self.jump(change);
                continue;
            }
            // Sweeps can magnify what a leap leaves. If the last met its aim and gained nothing, the next aims lower.
            if change.greatest > change_at_hit / 2.0 {
                margin = MAX_MARGIN.min(8.0 * margin);
            }
            let hits = self.leaps.hits;
            self.leap(system, target / margin, work)?;
            change_at_hit = if self.leaps.hits > hits { change.greatest } else { f64::INFINITY };
        }
    }

    /// What the terms of `choice` add to `sum`, where the nodes have these `values`.
    #[inline(always)]
    pub fn worth(&self, system: &System, choice: usize, mut sum: f64, values: &[f64]) -> f64 {
        let terms = system.terms.as_slice();
        let mut term = system.first_terms.as_slice()[choice];
        let end = system.first_terms.as_slice()[choice + 1];
        while term < end {
            let share = terms[term].share;
            sum += if share < self.least_share { -share } else { share } * values[terms[term].node];
            term += 1;
        }
        sum
    }

    /// Replaces each value in turn with what its equation gives.
    pub fn sweep(&mut self, system: &System) -> Change {
        let ends = &system.first_choices[1..];
        let mut values = core::mem::take(&mut self.values);
        let mut steps = core::mem::take(&mut self.steps);
        let mut change = Change::default();
        let (constants, slice, last_steps) =
            (self.constants.as_slice(), values.as_mut_slice(), steps.as_mut_slice());
        let mut node = 0;
        let mut choice = 0;
        while node < ends.len() {
            let mut best = f64::NEG_INFINITY;
            while choice < ends[node] {
                let sum = self.worth(system, choice, constants[choice], slice);
                best = if sum > best { sum } else { best };
                choice += 1;
            }
            let step = best - slice[node];
            change.square += step * step;
            change.overlap += step * last_steps[node];
            change.greatest = if step.abs() > change.greatest { step.abs() } else { change.greatest };
            change.magnitude = if best.abs() > change.magnitude { best.abs() } else { change.magnitude };
            last_steps[node] = step;
            slice[node] = best;
            node += 1;
        }
        (self.values, self.steps) = (values, steps);
        self.sweeps += 1;
        change
    }

    /// If the last steps were those before them times one ratio, takes all that would follow at once.
    fn jump(&mut self, change: Change) {
        let before = core::mem::replace(&mut self.last_square, change.square);
        let ratio = change.overlap / before;
        let unexplained = change.square - ratio * change.overlap;
        let fits =
            ratio.abs() < 1.0 - 1e-7 && unexplained < 0.01 * (1.0 - ratio) * (1.0 - ratio) * change.square;
        if !fits || self.misses == MAX_MISSES {
            return;
        }
        self.misses += u32::from(change.square >= self.square_at_jump);
        self.square_at_jump = change.square;
        self.last_square = 0.0;
        add_times(&mut self.values, ratio / (1.0 - ratio), &self.steps);
    }

    /// How much more than `values` each node's choice in `policy` gives.
    fn residuals(&self, system: &System, policy: &[usize], values: &[f64]) -> Result<Vec<f64>, Failure> {
        let mut residuals = memory::zeroed(policy.len())?;
        for (node, &choice) in policy.iter().enumerate() {
            residuals[node] = self.worth(system, choice, self.constants[choice], values) - values[node];
        }
        Ok(residuals)
    }

    /// Solves for the choices that look best. That is undone if it does not help, and sweeps then get as much work.
    fn leap(&mut self, system: &System, target: f64, work: &mut Work) -> Result<(), Stop> {
        let policy = self.policy(system)?;
        let mut values = self.residuals(system, &policy, &self.values)?;
        let residual = greatest(&values);
        // While choices are still changing, more would be wasted.
        let is_settled = !system.has_choices() || policy == self.last_policy;
        let target = if is_settled { target / 4.0 } else { (target / 4.0).max(residual / 64.0) };
        let (passes, most) = self.leaps.next(system.nodes());
        let (steps, is_done) =
            Equations::new(system, &policy, self.least_share, passes)?.solve(&mut values, target, most)?;
        add_times(&mut values, 1.0, &self.values);
        let has_helped = greatest(&self.residuals(system, &policy, &values)?) < residual / 2.0;
        if has_helped {
            self.values = values;
        }
        let sweeps = 3 * steps + if system.has_choices() { 24 } else { 8 };
        if has_helped && is_done {
            self.leaps.hits += 1;
            // Elimination need not take a turn while this goes well.
            work.allowed += if self.leaps.hits < FREE_LEAPS { (sweeps + 8) * system.size() } else { 0 };
        } else {
            self.leaps.misses += 1;
        }
        let is_in_vain = !has_helped && self.leaps.misses.is_multiple_of(3);
        self.next_leap = self.sweeps + if is_in_vain { sweeps.max(self.sweeps) } else { 2 };
        self.last_policy = policy;
        self.last_square = 0.0;
        work.afford(sweeps * system.size())
    }

    /// A choice for each node. They leave with probability 1, and are otherwise as near as can be to the first that
    /// looks best.
    pub fn policy(&self, system: &System) -> Result<Vec<usize>, Failure> {
        let mut policy = memory::copy(&system.first_choices[..system.nodes()])?;
        if !system.has_choices() {
            return Ok(policy);
        }
        let mut owners = memory::zeroed(system.choices.len())?;
        // The bits of numbers that are not negative sort as the numbers do.
        let mut regrets: Vec<u64> = memory::zeroed(system.choices.len())?;
        for node in 0..policy.len() {
            let worth = |choice: usize| self.worth(system, choice, self.constants[choice], &self.values);
            let best =
                system.choices_of(node).fold(f64::NEG_INFINITY, |best, choice| best.max(worth(choice)));
            let first =
                first(system.choices_of(node), &|choice| best - worth(choice) <= ROUNDING * best.abs());
            for choice in system.choices_of(node) {
                owners[choice] = node;
                regrets[choice] =
                    if Some(choice) == first { 0 } else { (best - worth(choice)).to_bits() + 1 };
            }
        }
        let arrivals = Lists::of(policy.len(), &|add| {
            for choice in 0..system.choices.len() {
                for term in system.terms_of(choice) {
                    add(term.node, choice);
                }
            }
        })?;
        let mut is_set: Vec<bool> = memory::zeroed(policy.len())?;
        let mut candidates = Queue::default();
        for (choice, &regret) in regrets.iter().enumerate() {
            if system.choices[choice].leak > 0.0 {
                candidates.push(regret, choice)?;
            }
        }
        while let Some((_, choice)) = candidates.pop() {
            if core::mem::replace(&mut is_set[owners[choice]], true) {
                continue;
            }
            policy[owners[choice]] = choice;
            for &before in arrivals.get(owners[choice]) {
                if !is_set[owners[before]] {
                    candidates.push(regrets[before], before)?;
                }
            }
        }
        Ok(policy)
    }
}
