//! `iteration` and `policies` take turns at a system, with more and more work allowed, until one has proved its
//! answer or the limit is reached.

use super::iteration::Iteration;
use super::policies;
use super::system::{Source, System};
use crate::model::failure::Failure;
use crate::solve::parts::Graph;
use crate::support::memory;

/// The work on one part is counted in terms of its equations, each read once. It may be this much,
const MAX_WORK: u64 = 1 << 33;
/// or this many readings of the whole if that is more.
const MAX_SWEEPS: u64 = 1 << 14;
/// The readings allowed at the first turn.
const FIRST_SWEEPS: u64 = 256;

/// How close the solution of one part must be proved.
#[derive(Clone, Copy)]
pub(super) struct Tolerance {
    pub precision: f64,
    /// The greatest magnitude outside the part, or 1.
    pub greatest: f64,
    /// How far the values that the part leads to can be off.
    pub inherited: f64,
}

impl Tolerance {
    /// The most that the part may add, if its own values have this magnitude.
    pub fn permitted(self, magnitude: f64) -> f64 {
        self.precision * self.greatest.max(magnitude) - self.inherited
    }

    /// What it should add at most, so that enough is left for a chain of parts of any length.
    pub fn wanted(self, magnitude: f64) -> f64 {
        let permitted = self.permitted(magnitude);
        let left = permitted / (permitted + self.inherited);
        permitted * left * left / 64.0
    }
}

/// How a turn at a system ended.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Turn {
    /// With values that are off by this much at most.
    Proved(f64),
    /// More work might do it.
    Unfinished,
    /// No more work of this sort will.
    Hopeless,
    /// Nothing will: play takes more moves to leave than an `f64` can count.
    TooSlow,
}

/// The work allowed for one turn at a system.
pub(super) struct Work {
    done: u64,
    allowed: u64,
}

impl Work {
    pub fn new(allowed: u64) -> Self {
        Self { done: 0, allowed }
    }

    /// Counts `more`, and tells whether it was allowed.
    pub fn afford(&mut self, more: u64) -> bool {
        self.done += more;
        self.done <= self.allowed
    }
}

/// Solves one system after another, in the same memory.
pub(super) struct Turns {
    system: System,
    iteration: Iteration,
    may_iterate: bool,
}

impl Turns {
    pub fn new(may_iterate: bool) -> Self {
        Self { system: System::default(), iteration: Iteration::default(), may_iterate }
    }

    /// The solution of the last system.
    pub fn values(&self) -> &[f64] {
        &self.iteration.values
    }

    /// Solves the system of `source` into [`values`](Self::values), and gives how far they can be off. `None` if that is too far.
    pub fn solve(
        &mut self,
        source: Source<'_>,
        tolerance: Tolerance,
        graph: &mut dyn Graph,
    ) -> Result<Option<f64>, Failure> {
        let Self { system, iteration, .. } = self;
        system.build(source)?;
        iteration.begin(system)?;
        if system.terms.is_empty() {
            iteration.sweep(system);
            return Ok(Some(0.0));
        }
        let most = MAX_WORK.max(MAX_SWEEPS * system.size());
        let mut allowed = FIRST_SWEEPS * system.size();
        let mut iterated = if self.may_iterate { Turn::Unfinished } else { Turn::Hopeless };
        let mut solved = Turn::Unfinished;
        loop {
            if iterated == Turn::Unfinished {
                let mut work = Work::new(allowed);
                iterated = iteration.run(system, tolerance, &mut work)?;
                graph.spend(work.done)?;
            }
            if let Turn::Proved(error) = iterated
                && error <= tolerance.wanted(iteration.magnitude())
            {
                return Ok(Some(error));
            }
            if solved == Turn::Unfinished {
                let mut work = Work::new(allowed);
                let mut values = memory::collect(iteration.values.iter().copied())?;
                solved = policies::solve(&System::exact(source)?, &mut values, &mut work)?;
                graph.spend(work.done)?;
                if let Turn::Proved(error) = solved
                    && !matches!(iterated, Turn::Proved(other) if other <= error)
                {
                    iteration.values = values;
                    // What is too slow to leave for the equations is far too slow for iteration.
                    return Ok((error <= tolerance.permitted(iteration.magnitude())).then_some(error));
                }
            }
            allowed = allowed.saturating_mul(4);
            match iterated {
                Turn::Proved(error) => return Ok(Some(error)),
                Turn::Hopeless if solved == Turn::Hopeless => return Ok(None),
                _ if allowed > most || solved == Turn::TooSlow => return Ok(None),
                _ => {}
            }
        }
    }
}
