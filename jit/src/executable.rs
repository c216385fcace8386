//! The compiled routines of a game, and the one place that calls them.

use crate::source::Source;
use crate::translate::{self, Constants, IS_FULL, Unit};
use cranelift_codegen::Context;
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{FuncId, Module, default_libcall_names};
use foregone_rules::ir::Stmt;
use foregone_rules::optimise::{Effort, Folder};
use foregone_rules::vm::Routine;
use std::sync::Mutex;

/// So many nodes of IR take about as long in machine code as one step does in the interpreter.
const NODES_IN_A_STEP: i64 = 128;
/// What a solver then spends on one record, in steps.
const RECORD_STEPS: i64 = 2;
/// And on each slot past [`NARROW`], which it must pack, hash and unpack. Without this a board that is far too large
/// would be refused only after minutes.
const WIDE_SLOT_STEPS: i64 = 3;
const NARROW: usize = 64;
/// A run that takes more steps is left to the interpreter, which finds the loop that has run away.
const MOST_STEPS: i64 = 1 << 24;
/// So is a position whose records take more words, since the interpreter needs no room for them.
const MOST_RECORDED: usize = 1 << 22;

/// Takes the position, the first record, the last record that there is room for, and the fuel in nodes.
/// Gives a result, or the words of the records written. It leaves the fuel negative if it gives up.
type Entry = unsafe extern "C" fn(*const i64, *mut i64, *const i64, *mut i64) -> i64;

#[derive(Clone, Copy)]
struct Compiled {
    entry: Entry,
    /// The nodes that it is charged besides the turns of its loops.
    nodes: i64,
}

pub struct Executable {
    /// By [`Routine::number`]. One that is too large to compile is `None`.
    routines: Vec<Option<Compiled>>,
    width: usize,
    record_len: usize,
    /// The code reads these by their addresses.
    _constants: Constants,
    _memory: Memory,
}

/// Owns the pages that the code lies in. The lock only lets threads share it.
struct Memory(Mutex<Option<JITModule>>);

impl Executable {
    pub fn compile(source: &Source, params: &[i64]) -> Option<Self> {
        if !cfg!(any(target_arch = "x86_64", target_arch = "aarch64")) || size_of::<usize>() != 8 {
            return None;
        }
        let flags = [
            ("opt_level", "speed"),
            ("enable_probestack", "true"),
            ("probestack_strategy", "inline"),
            ("enable_verifier", if cfg!(debug_assertions) { "true" } else { "false" }),
        ];
        let module = JITModule::new(JITBuilder::with_flags(&flags, default_libcall_names()).ok()?);
        let mut memory = Memory(Mutex::new(Some(module)));
        let module = memory.0.get_mut().ok()?.as_mut()?;
        let constants = Constants::of(&source.scope(Routine::Judge, params));
        let mut defined = Vec::new();
        for (routine, body) in &source.routines {
            let mut attempt = |effort| define(module, source, params, &constants, *routine, body, effort);
            defined.push(attempt(Effort::Thorough).or_else(|| attempt(Effort::Modest)));
        }
        module.finalize_definitions().ok()?;
        let compiled = |(id, nodes)| {
            let address = module.get_finalized_function(id);
            #[allow(unsafe_code, reason = "machine code is reached only through its address")]
            // SAFETY: `translate` has given the function this signature, and the host's C convention.
            let entry = unsafe { std::mem::transmute::<*const u8, Entry>(address) };
            Compiled { entry, nodes }
        };
        let routines = defined.into_iter().map(|function| function.map(compiled)).collect();
        let record = &source.record;
        Some(Self {
            routines,
            width: record.width,
            record_len: record.len,
            _constants: constants,
            _memory: memory,
        })
    }

    /// As [`MachineCode::run`](foregone_rules::vm::MachineCode::run).
    #[inline]
    pub fn run(
        &self,
        routine: Routine,
        position: &[i64],
        records: &mut Vec<i64>,
        steps_left: &mut i64,
    ) -> Option<i64> {
        let Compiled { entry, nodes } = self.routines[routine.number()]?;
        let position = &position[..self.width];
        let room = if routine.writes_records() { self.record_len } else { 0 };
        if records.len() < room {
            records.resize(16 * room, 0);
        }
        let given = (*steps_left).clamp(0, MOST_STEPS) * NODES_IN_A_STEP;
        loop {
            let mut fuel = given - nodes;
            let first = records.as_mut_ptr();
            let last = first.wrapping_add(records.len() - room);
            #[allow(unsafe_code, reason = "the compiler cannot see into machine code")]
            // SAFETY: `self` keeps the code and its constants alive. `translate` tests every offset against the length
            // of what it is into, whatever the IR claims. So the code reads `width` words of the position, and touches
            // records only if the routine writes them, and only those that begin at `last` or before.
            let result = unsafe { entry(position.as_ptr(), first, last, &mut fuel) };
            if fuel >= 0 {
                *steps_left -= (given - fuel) / NODES_IN_A_STEP;
                return Some(result);
            }
            if fuel != IS_FULL || records.len() >= MOST_RECORDED {
                return None;
            }
            records.resize(2 * records.len(), 0);
        }
    }
}

/// Adds `routine` to `module`, and gives it with its nodes. `None` if it is too large.
fn define(
    module: &mut JITModule,
    source: &Source,
    params: &[i64],
    constants: &Constants,
    routine: Routine,
    body: &[Stmt],
    effort: Effort,
) -> Option<(FuncId, i64)> {
    let scope = source.scope(routine, params);
    let mut folder = Folder::new(scope, effort);
    let body = folder.function(body, if routine == Routine::Moves { &source.limits } else { &[] });
    let wide_slots = source.record.width.saturating_sub(NARROW) as i64;
    let unit = Unit {
        scope,
        copies: &folder.copies,
        body: &body,
        constants,
        width: source.record.width,
        writes_records: routine.writes_records(),
        record_nodes: (RECORD_STEPS + WIDE_SLOT_STEPS * wide_slots) * NODES_IN_A_STEP,
    };
    let (function, nodes) = translate::function(&unit, module.target_config())?;
    let id = module.declare_anonymous_function(&function.signature).ok()?;
    let defined = module.define_function(id, &mut Context::for_function(function));
    debug_assert!(defined.is_ok(), "{defined:?}");
    // No run is free.
    defined.ok().map(|()| (id, nodes + NODES_IN_A_STEP))
}

impl Drop for Memory {
    fn drop(&mut self) {
        if let Some(module) = self.0.get_mut().ok().and_then(Option::take) {
            #[allow(unsafe_code, reason = "Cranelift would leak the pages, once for each row of params")]
            // SAFETY: the entries into it are private to the `Executable` that is being dropped.
            unsafe {
                module.free_memory();
            }
        }
    }
}
