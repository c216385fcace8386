//! The rules as instructions for a register machine.
//!
//! The interpreter runs these on one position. The solvers' tracer runs them on a whole stretch of positions at
//! once, which is why the format lives here and why emitted code carries it too.

use crate::model::arithmetic::Operator;

/// The number of a register. The position comes first, and constants are preloaded.
pub type Register = u32;
/// The number of an instruction.
pub type Address = u32;

/// One instruction. Where there is a result, its register comes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Op {
    Set(Register, Register),
    /// Sets this many registers, from the first on, to the value of the last.
    Fill(Register, u32, Register),
    /// Copies this many registers, from the last on, to the first and those after it.
    SetMany(Register, u32, Register),
    /// Reads the register at a base plus the value of another.
    Load(Register, Register, Register),
    /// Writes, at a base plus the value of the second register, the value of the third.
    Store(Register, Register, Register),
    /// Reads the row of params at the value of a register.
    Param(Register, Register),
    Apply(Register, Operator, Register, Register),
    /// Faults with the numbered check unless the first register lies between the other two.
    Within(Register, Register, Register, u32),
    /// Faults with the numbered check unless the first register is an index below the second.
    Below(Register, Register, u32),
    Jump(Address),
    IfLess(Register, Register, Address),
    IfNotLess(Register, Register, Address),
    IfEqual(Register, Register, Address),
    IfNotEqual(Register, Register, Address),
    /// Adds one to a counter, and jumps back while it is below the count.
    Repeat(Register, Register, Address),
    /// Faults at once if a binder has more values than there are steps left.
    Afford(Register),
    /// Calls a function of this many instructions.
    Call(Address, u32),
    Return,
    /// Pauses: the position registers hold the result of the numbered move, with the code of its effect.
    Offer(u32, Register),
    /// Pauses: they hold a position of the numbered entry of `start`. The flag is `Start::may_skip`.
    Start(u32, bool),
    /// Pauses for the answer to the numbered question about the value of the last register.
    Ask(Register, u32, Register),
    /// Ends the run with the value of a register. Where there is no result, the register is 0.
    Halt(Register),
}

/// The part of a game's program that the tracer needs.
#[derive(Debug, Clone, Copy)]
pub struct Bytecode<'a> {
    pub ops: &'a [Op],
    pub register_count: usize,
    /// The registers that do not begin at zero.
    pub constants: &'a [(Register, i64)],
    pub judge: Address,
    pub stuck: Address,
    pub worth: Address,
    pub moves: Address,
    /// The `Repeat`s of the binders that may be amounts. No turn of such a loop depends on another, and none holds another.
    pub amount_loops: &'a [Address],
}
