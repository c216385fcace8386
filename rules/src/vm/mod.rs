//! Compiles a checked game to bytecode, and interprets it.

mod assembler;
pub(crate) mod interpreter;
pub(crate) mod machine;
mod machine_code;
pub(crate) mod program;
mod record;

pub use interpreter::Interpreter;
pub use machine_code::{Compiler, MachineCode, Routine};
pub use program::Program;
pub use record::Record;

use crate::game::Game;
use crate::ir::{Stmt, Var};
use crate::lists::List;
use assembler::Assembler;
use foregone_engine::model::arithmetic::Fault;
use machine::{Machine, Pause};

/// The default step limit of the macro. Cargo builds macros unoptimised, where this takes about a minute.
pub const MACRO_STEPS: u64 = 3_000_000_000;

/// How many steps a constant may take: a few seconds in a macro that is not optimised.
const CONSTANT_STEPS: u64 = 100_000_000;

/// Runs `statements`, which read no position and no param, and gives what each variable of `game` then holds.
pub(crate) fn variables_after(game: &Game, statements: &[Stmt]) -> Result<Vec<Vec<i64>>, Fault> {
    let mut assembler = Assembler::new(game);
    let entry = assembler.function(&[statements]);
    assembler.helpers();
    let firsts = game.variables.enumerated(|var, _| assembler.register(Var(var)) as usize);
    let program = Program { call_depth: game.helpers.len(), ..assembler.finish() };
    let mut machine = Machine::new(&program, Vec::new(), CONSTANT_STEPS);
    let mut address = machine.enter(entry, &[]);
    if let Pause::Fault(fault) = machine.run(&mut address) {
        return Err(fault);
    }
    Ok(game
        .variables
        .enumerated(|var, variable| machine.registers[firsts[var]..][..variable.len.unwrap_or(1)].to_vec()))
}
