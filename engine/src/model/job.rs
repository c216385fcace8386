//! The settings of one solve, which every room of the engine reads.

use crate::model::failure::{Failure, Problem};
use crate::model::rules::ValueKind;

/// Which paths may be taken. Tests and benchmarks use all but the first to hold fast paths to the plain solver.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Strategy {
    /// Fast paths where they pay.
    #[default]
    Auto,
    /// No fast path.
    Plain,
    /// Fast paths and threads wherever they apply, however small the game.
    Eager,
    /// As `Auto`, but with only the fast path of this name.
    Only(&'static str),
    /// As `Eager`, but with only the fast path of this name.
    EagerOnly(&'static str),
}

/// How far a solve has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The positions dealt with in the current pass. A solve may take several passes, each from zero.
    pub done: u64,
    /// The positions in the current pass, or `None` while they are still being discovered from `start`.
    pub total: Option<u64>,
}

/// The settings of one solve.
pub struct Job<'a> {
    /// What the table is to hold.
    pub kind: ValueKind,
    /// `None` is the default for run time.
    pub max_positions: Option<u64>,
    /// `None` is that of the game.
    pub precision: Option<f64>,
    /// 0 is one for each core.
    pub threads: usize,
    pub strategy: Strategy,
    /// Whether the symmetry is proved. `None` proves the entries that lack `assume`.
    pub check_symmetry: Option<bool>,
    pub on_progress: Option<&'a mut dyn FnMut(Progress)>,
    /// Set by the solver: the name of the fast path that finished a table of outcomes.
    pub fast_path: Option<&'static str>,
    /// Set by the solver, if it has shown that play cannot repeat.
    pub is_acyclic: bool,
}

impl Job<'_> {
    /// A job with the defaults for run time.
    pub fn new(kind: ValueKind) -> Self {
        Self {
            kind,
            max_positions: None,
            precision: None,
            threads: 0,
            strategy: Strategy::Auto,
            check_symmetry: None,
            on_progress: None,
            fast_path: None,
            is_acyclic: false,
        }
    }

    /// Fails unless a game of this `kind` can have the table that is asked for.
    pub(crate) fn suits(&self, kind: ValueKind) -> Result<(), Failure> {
        kind.objection_to(self.kind).map_or(Ok(()), |reason| Err(Problem::Unsupported(reason).into()))
    }

    /// Whether the fast path called `name` may be tried.
    pub(crate) fn allows(&self, name: &str) -> bool {
        match self.strategy {
            Strategy::Auto | Strategy::Eager => true,
            Strategy::Plain => false,
            Strategy::Only(only) | Strategy::EagerOnly(only) => only == name,
        }
    }

    /// Whether anything but the plainest way may be taken.
    pub(crate) fn may_hurry(&self) -> bool {
        self.strategy != Strategy::Plain
    }

    pub(crate) fn is_eager(&self) -> bool {
        matches!(self.strategy, Strategy::Eager | Strategy::EagerOnly(_))
    }

    /// How many positions one thread takes at a time.
    pub(crate) fn batch(&self) -> usize {
        if self.is_eager() { 7 } else { 1 << 13 }
    }

    /// The same for running the rules on `positions` in all. Slow rules are worth sharing out in smaller batches.
    pub(crate) fn batch_for(&self, positions: usize, is_slow: bool) -> usize {
        let least = if is_slow { 1 << 8 } else { 1 << 11 };
        (positions / 16).max(least).min(self.batch())
    }

    pub(crate) fn report(&mut self, done: usize, total: Option<usize>) {
        if let Some(report) = &mut self.on_progress {
            report(Progress { done: done as u64, total: total.map(|total| total as u64) });
        }
    }

    /// Reports at every few thousandth position.
    #[inline(always)]
    pub(crate) fn tick(&mut self, done: usize, total: Option<usize>) {
        if done & 0xfff == 0 {
            self.report(done, total);
        }
    }
}
