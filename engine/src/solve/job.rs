use crate::Progress;

/// What a table is to hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    Outcomes,
    Grundy,
}

/// Which paths may be taken. Tests use the last two to hold the fast paths to the plain solver.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Strategy {
    /// Fast paths where they pay.
    #[default]
    Auto,
    /// No fast path.
    Plain,
    /// Fast paths and threads wherever they apply, however small the game.
    Eager,
}

/// The path that gave a table of outcomes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Method {
    Retrograde,
    DepthFirst,
    Runs,
    Layers,
    Bitwise,
}

/// The settings of one solve.
pub struct Job<'a> {
    pub goal: Goal,
    /// `None` is the default for run time.
    pub max_positions: Option<u64>,
    /// 0 is one for each core.
    pub threads: usize,
    pub strategy: Strategy,
    pub on_progress: Option<&'a mut dyn FnMut(Progress)>,
    /// Set by the solver.
    pub method: Method,
}

impl Job<'_> {
    /// A job with the defaults for run time.
    pub fn new(goal: Goal) -> Self {
        let (strategy, method) = (Strategy::Auto, Method::Retrograde);
        Self { goal, max_positions: None, threads: 0, strategy, on_progress: None, method }
    }

    pub(super) fn may_hurry(&self) -> bool {
        self.goal == Goal::Outcomes && self.strategy != Strategy::Plain
    }

    pub(super) fn is_eager(&self) -> bool {
        self.strategy == Strategy::Eager
    }

    /// How many positions one thread takes at a time.
    pub(super) fn batch(&self) -> usize {
        if self.is_eager() { 7 } else { 1 << 13 }
    }

    pub(super) fn report(&mut self, done: usize, total: Option<usize>) {
        if let Some(report) = &mut self.on_progress {
            report(Progress { done: done as u64, total: total.map(|total| total as u64) });
        }
    }

    /// Reports at every few thousandth position.
    #[inline(always)]
    pub(super) fn tick(&mut self, done: usize, total: Option<usize>) {
        if done & 0xfff == 0 {
            self.report(done, total);
        }
    }
}
