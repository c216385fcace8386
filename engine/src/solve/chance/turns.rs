//! `iteration` and `policies` take turns at a system, with more and more work allowed, until one has proved its
//! answer or the limit is reached.

use super::exact::Exact;
use super::iteration::Iteration;
use super::policies;
use super::system::{Source, System};
use crate::model::failure::Failure;
use crate::solve::parts::Graph;
use crate::support::memory::OutOfMemory;
use alloc::vec::Vec;

/// The work on one part is counted in terms of its equations, each read once. It may be this much,
const MAX_WORK: u64 = 1 << 33;
/// or this many readings of the whole if that is more.
const MAX_SWEEPS: u64 = 1 << 16;
/// The readings allowed at the first turn.
const FIRST_SWEEPS: u64 = 256;

#[derive(Default)]
pub(super) struct Solution {
    pub values: Vec<f64>,
    /// How far each value can be off, and how much less its node can get by making approved choices.
    pub errors: Vec<f64>,
    pub is_approved: Vec<bool>,
    /// Whether the values are sure to show that every other choice is worse.
    pub is_clear: bool,
}

/// Why a turn ended without a proof.
pub(super) enum Stop {
    /// More work might do it.
    Unfinished,
    /// No more work of this sort will.
    Hopeless,
    Failed(Failure),
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

impl From<OutOfMemory> for Stop {
    fn from(lack: OutOfMemory) -> Self {
        Self::Failed(lack.into())
    }
}

/// The work allowed for one turn at a system.
pub(super) struct Work {
    done: u64,
    pub allowed: u64,
}

impl Work {
    pub fn has_left(&self, more: u64) -> bool {
        self.done + more <= self.allowed
    }

    /// Counts `more`, and fails unless it was allowed.
    pub fn afford(&mut self, more: u64) -> Result<(), Stop> {
        self.done += more;
        if self.has_left(0) { Ok(()) } else { Err(Stop::Unfinished) }
    }
}

/// Solves one system after another, in the same memory.
#[derive(Default)]
pub(super) struct Turns {
    pub system: System,
    pub solution: Solution,
    pub iteration: Iteration,
    pub may_iterate: bool,
}

impl Turns {
    /// Finds the solution for `source`, with errors of `wanted` at most if it can. False if it finds none.
    pub fn solve(&mut self, source: Source<'_>, wanted: f64, graph: &mut dyn Graph) -> Result<bool, Failure> {
        let Self { system, solution, iteration, .. } = self;
        system.build(source)?;
        iteration.begin(system)?;
        let mut allowed = FIRST_SWEEPS * system.size();
        let mut policy = Vec::new();
        let mut is_hopeless = [!self.may_iterate && !system.terms.is_empty(), false];
        while allowed <= MAX_WORK.max(MAX_SWEEPS * system.size()) {
            for (way, is_hopeless) in is_hopeless.iter_mut().enumerate() {
                if *is_hopeless {
                    continue;
                }
                let mut work = Work { done: 0, allowed };
                let turn = if way == 0 {
                    iteration.run(system, source, wanted, solution, &mut work)
                } else {
                    if policy.is_empty() {
                        policy = iteration.guess.policy(system)?;
                    }
                    policies::solve(&Exact::new(system, source), &mut policy, &mut work)
                        .map(|found| *solution = found)
                };
                graph.spend(work.done)?;
                match turn {
                    Ok(()) => return Ok(true),
                    Err(Stop::Unfinished) => {}
                    Err(Stop::Hopeless) => *is_hopeless = true,
                    Err(Stop::Failed(failure)) => return Err(failure),
                }
            }
            allowed *= 4;
        }
        Ok(false)
    }
}
