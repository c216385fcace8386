//! Runs the rules of a game as machine code, for the `foregone` command.
//!
//! This crate is internal: nothing in it is stable. Depend on `foregone`.
//!
//! The interpreter begins every game. Once it has worked for about as long as compiling takes, the rules are folded
//! for their params and compiled with Cranelift. The machine code knows no faults: where the rules would fault it gives
//! up, and the interpreter runs that position again. So errors and witnesses are the interpreter's own.

mod executable;
mod source;
mod translate;

use executable::Executable;
use foregone_rules::game::Game;
use foregone_rules::vm::{MachineCode, Routine};
use source::Source;
use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::{Arc, OnceLock};

/// The steps that the interpreter takes before the rules are compiled: about 20 ms of work.
const WARM_UP_STEPS: i64 = 1 << 23;

/// Machine code for `game`, which is compiled only if the game turns out to be large.
pub fn when_busy(game: &Game) -> Arc<dyn MachineCode> {
    Arc::new(Jit::new(Arc::new(Source::of(game)), Vec::new(), WARM_UP_STEPS))
}

/// The same, compiled as soon as the rules have run once.
pub fn at_once(game: &Game) -> Arc<dyn MachineCode> {
    Arc::new(Jit::new(Arc::new(Source::of(game)), Vec::new(), 0))
}

/// A game with one row of params.
struct Jit {
    source: Arc<Source>,
    params: Vec<i64>,
    warm_up_steps: i64,
    interpreted_steps: AtomicI64,
    /// `None` inside where this machine has no compiler, or allows none.
    executable: OnceLock<Option<Executable>>,
}

impl Jit {
    fn new(source: Arc<Source>, params: Vec<i64>, warm_up_steps: i64) -> Self {
        Self {
            source,
            params,
            warm_up_steps,
            interpreted_steps: AtomicI64::new(0),
            executable: OnceLock::new(),
        }
    }
}

impl MachineCode for Jit {
    fn for_params(&self, params: &[i64]) -> Arc<dyn MachineCode> {
        Arc::new(Self::new(Arc::clone(&self.source), params.to_vec(), self.warm_up_steps))
    }

    fn note_interpreted(&self, steps: i64) {
        if self.executable.get().is_none()
            && self.interpreted_steps.fetch_add(steps, Ordering::Relaxed) + steps >= self.warm_up_steps
        {
            self.executable.get_or_init(|| Executable::compile(&self.source, &self.params));
        }
    }

    fn run(
        &self,
        routine: Routine,
        position: &[i64],
        records: &mut Vec<i64>,
        steps_left: &mut i64,
    ) -> Option<i64> {
        self.executable.get()?.as_ref()?.run(routine, position, records, steps_left)
    }
}
