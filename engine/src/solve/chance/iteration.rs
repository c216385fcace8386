//! Proves a [`Guess`], and makes it finer until that can be done.
//!
//! That values change little proves nothing. So each choice is credited with how much more than the guess it gives,
//! and each that looks best also with how much less. No play collects more than the solution of the system with those
//! for constants. That bounds the error both of the guess, and of playing the choices that look best, however long.
//! Otherwise a move that loses a little, very often, could pass for the best.
//!
//! Rounding is credited too. Where that is too much, the guess is set aside, and what it lacks is guessed in turn.

use super::exact::Exact;
use super::guess::{Change, Guess, Leaps, PATIENCE, ROUNDING};
use super::system::{Source, System};
use super::turns::{Solution, Stop, Work};
use super::wide::{Total, Wide};
use crate::model::failure::Failure;
use crate::support::memory;
use alloc::vec::Vec;

/// How often a guess may be set aside.
const MAX_REFINEMENTS: u32 = 4;

#[derive(Default)]
pub(super) struct Iteration {
    pub guess: Guess,
    /// The sum of the guesses that were set aside, for each side. Empty if none was.
    base: Vec<Total>,
    refinements: u32,
    bound: Guess,
    /// A proof is tried once the greatest change is this many times smaller than the error that is wanted.
    caution: f64,
    /// Whether the first guess goes on until only rounding changes it, so that moves which tie are seen to.
    pub is_thorough: bool,
}

impl Iteration {
    /// Forgets the last system.
    pub fn begin(&mut self, system: &System) -> Result<(), Failure> {
        self.base.clear();
        (self.refinements, self.caution) = (0, 16.0);
        self.guess.leaps = Leaps::default();
        self.guess.constants.clear();
        memory::extend(&mut self.guess.constants, &system.constants)?;
        self.guess.begin(system, 0.0, false)
    }

    /// Goes on from where the last turn stopped, until `solution` is off by `wanted` at most.
    pub fn run(
        &mut self,
        system: &System,
        source: Source<'_>,
        wanted: f64,
        solution: &mut Solution,
        work: &mut Work,
    ) -> Result<(), Stop> {
        // Without terms, one sweep gives the solution itself.
        if system.terms.is_empty() {
            let magnitude = self.guess.sweep(system).magnitude;
            self.credit(system, 0.0, magnitude, solution)?;
            self.bound.begin(system, 0.0, true)?;
            self.conclude(solution);
            return Ok(());
        }
        loop {
            let target = wanted / self.caution;
            let goes_on = self.is_thorough && self.base.is_empty();
            let change = self.guess.converge(system, if goes_on { 0.0 } else { target }, work)?;
            if ROUNDING * change.magnitude > target {
                self.refine(&Exact::new(system, source), work)?;
                continue;
            }
            let error = self.prove(system, change, wanted, solution, work)?;
            if error <= wanted {
                self.conclude(solution);
                return Ok(());
            }
            self.caution =
                (8.0 * self.caution).max(4.0 * error / change.greatest.max(ROUNDING * change.magnitude));
        }
    }

    fn conclude(&mut self, solution: &mut Solution) {
        core::mem::swap(&mut solution.values, &mut self.guess.values);
        core::mem::swap(&mut solution.errors, &mut self.bound.values);
        if !self.base.is_empty() {
            for (node, value) in solution.values.iter_mut().enumerate() {
                *value = (self.base[node].value + Wide::from(*value)).narrow();
            }
        }
    }

    /// Sets the guess aside.
    fn refine(&mut self, exact: &Exact<'_>, work: &mut Work) -> Result<(), Stop> {
        let system = exact.system;
        if self.refinements == MAX_REFINEMENTS {
            return Err(Stop::Hopeless);
        }
        work.afford(16 * system.size())?;
        self.refinements += 1;
        if self.base.is_empty() {
            self.base = memory::tabulate(exact.sides * system.nodes(), &mut |_| Total::default())?;
        }
        for (node, base) in self.base.iter_mut().enumerate() {
            let value = Wide::from(self.guess.values[node % system.nodes()]);
            base.value = if node < system.nodes() { base.value + value } else { base.value - value };
        }
        let residuals = exact.residuals(&exact.constants()?, &self.base)?;
        for (choice, constant) in self.guess.constants.iter_mut().enumerate() {
            *constant = residuals[choice].value.narrow() / system.choices[choice].total;
        }
        Ok(self.guess.begin(system, 0.0, false)?)
    }

    /// Makes the credits the constants of the bound, and approves the choices that look best after a sweep with this
    /// greatest `change` and `magnitude`. Gives the greatest credit.
    fn credit(
        &mut self,
        system: &System,
        change: f64,
        magnitude: f64,
        solution: &mut Solution,
    ) -> Result<f64, Failure> {
        let Self { guess, bound, .. } = self;
        bound.constants.clear();
        solution.is_approved.clear();
        memory::reserve(&mut bound.constants, guess.constants.len())?;
        memory::reserve(&mut solution.is_approved, guess.constants.len())?;
        let tie = 2.0 * (change + ROUNDING * magnitude);
        let mut greatest = 0.0;
        let mut least_regret = f64::INFINITY;
        for (node, &value) in guess.values.iter().enumerate() {
            for choice in system.choices_of(node) {
                let constant = guess.constants[choice];
                let excess = guess.worth(system, choice, constant, &guess.values) - value;
                let is_approved = excess >= -tie;
                let rounding = ROUNDING * (constant.abs() + magnitude);
                let credit = rounding + if is_approved { excess.abs() } else { excess };
                greatest = if credit > greatest { credit } else { greatest };
                least_regret = if !is_approved && -excess < least_regret { -excess } else { least_regret };
                bound.constants.push(credit);
                solution.is_approved.push(is_approved);
            }
        }
        let blur = system.blur * (greatest + 64.0 * ROUNDING * (1.0 + magnitude));
        solution.is_clear = self.base.is_empty() && least_regret > blur;
        Ok(greatest)
    }

    /// Finds a bound for each node, and gives the greatest.
    fn prove(
        &mut self,
        system: &System,
        change: Change,
        wanted: f64,
        solution: &mut Solution,
        work: &mut Work,
    ) -> Result<f64, Stop> {
        let slack = self.credit(system, change.greatest, change.magnitude, solution)?;
        // If sweeps from one bound for all come to lie below it, none ever rises above it, and they lead to the solution.
        self.bound.leaps = self.guess.leaps;
        self.bound.begin(system, wanted, true)?;
        let sweeps = if self.guess.leaps.hits == 0 { 4 + self.guess.sweeps.min(PATIENCE) / 2 } else { 0 };
        for _ in 0..sweeps {
            work.afford(system.size())?;
            let error = self.bound.sweep(system).magnitude;
            if error <= wanted * (1.0 - PATIENCE as f64 * ROUNDING) {
                return Ok(error);
            }
        }
        // Values that solve the equations to within some slack are too high once that slack is credited too.
        for credit in &mut self.bound.constants {
            *credit += slack;
        }
        self.bound.begin(system, 0.0, true)?;
        let bound = self.bound.converge(system, slack / 2.0, work)?;
        if ROUNDING * bound.magnitude > slack / 2.0 { Err(Stop::Hopeless) } else { Ok(bound.magnitude) }
    }
}
