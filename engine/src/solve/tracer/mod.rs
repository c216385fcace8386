//! Runs the bytecode once for many positions and many moves, with a [`Linear`] value in each register.
//!
//! A *run* is a stretch of positions, one *step* apart in one slot, on which every comparison in the rules goes one
//! way. The values of a binder are cut into such stretches of *amounts* too.

mod linear;

pub(super) use linear::{Extent, Linear};

use crate::model::arithmetic::Operator;
use crate::model::bytecode::{Address, Bytecode, Op, Register};
use crate::model::interval::Interval;
use crate::model::rules::{Effect, Status};
use crate::support::lists::tabulate;
use alloc::vec;
use alloc::vec::Vec;

/// A run that takes more instructions than this is left to the other solvers, which have the limits.
const MAX_INSTRUCTIONS: u64 = 1 << 20;
/// What one traced instruction counts as, in the interpreter's steps.
const STEPS_PER_INSTRUCTION: u64 = 2;

pub(super) enum Pause {
    /// With the register of the result.
    Halt(Register),
    /// The registers hold the result of a move.
    Offer(Effect),
    /// A stretch of amounts begins.
    FirstAmount,
    /// The moves that were offered since then are there for each amount up to this.
    LastAmount(Linear),
}

#[derive(Clone)]
pub(super) struct Tracer {
    ops: Vec<Op>,
    /// By address, the counter and the count of a loop over amounts whose body begins there.
    loops: Vec<Option<(Register, Register)>>,
    pub judge: Address,
    pub stuck: Address,
    pub worth: Address,
    pub moves: Address,
    pub ranges: Vec<Interval>,
    pub registers: Vec<Linear>,
    /// The position whose moves are traced.
    position: Vec<Linear>,
    return_addresses: Vec<usize>,
    /// Whether the last pause was [`Pause::FirstAmount`].
    is_at_first_amount: bool,
    pub extent: Extent,
    instructions: u64,
}

impl Tracer {
    /// For the grid of these `ranges`.
    pub fn new(code: Bytecode<'_>, params: Vec<i64>, ranges: &[Interval]) -> Self {
        let mut registers = vec![Linear::flat(0); code.register_count];
        for &(register, value) in code.constants {
            registers[register as usize] = Linear::flat(value);
        }
        let mut loops = tabulate(code.ops.len(), &mut |_| None);
        for &end in code.amount_loops {
            if let Op::Repeat(counter, count, body) = code.ops[end as usize] {
                loops[body as usize] = Some((counter, count));
            }
        }
        Self {
            ops: code.ops.to_vec(),
            loops,
            judge: code.judge,
            stuck: code.stuck,
            worth: code.worth,
            moves: code.moves,
            ranges: ranges.to_vec(),
            registers,
            position: vec![Linear::flat(0); ranges.len()],
            return_addresses: Vec::new(),
            is_at_first_amount: false,
            extent: Extent::new(params),
            instructions: 0,
        }
    }

    /// Begins a run of up to `room` steps.
    pub fn begin(&mut self, room: usize) {
        self.extent.last_step = room as i64 - 1;
        self.extent.last_amount = Linear::flat(0);
        self.return_addresses.clear();
        self.is_at_first_amount = false;
        self.instructions = 0;
    }

    /// The work on the run so far, in the interpreter's steps.
    pub fn work(&self) -> u64 {
        self.instructions * STEPS_PER_INSTRUCTION
    }

    /// Sets the first position of the run, whose `slot` changes by `direction` at each step.
    pub fn enter(&mut self, position: &[i64], slot: usize, direction: i64) {
        for (slot, &value) in position.iter().enumerate() {
            self.position[slot] = Linear::flat(value);
        }
        self.position[slot].per_step = direction;
        self.restore();
    }

    /// Undoes the move that was offered.
    pub fn restore(&mut self) {
        self.registers[..self.position.len()].copy_from_slice(&self.position);
    }

    /// The result of the function at `address`. `None` on a fault.
    pub fn evaluate(&mut self, mut address: Address) -> Option<Linear> {
        let Pause::Halt(result) = self.run(&mut address)? else { return None };
        Some(self.registers[result as usize])
    }

    /// The same for `judge` or `stuck`. A misfit is a fault.
    pub fn status(&mut self, address: Address) -> Option<Status> {
        let code = self.evaluate(address)?;
        match Status::from_code(self.extent.fixed(code)) {
            Status::Misfit => None,
            status => Some(status),
        }
    }

    /// The place of the position in the registers, if it lies in the ranges.
    pub fn place(&mut self) -> Option<Linear> {
        let mut place = Linear::flat(0);
        for (number, range) in self.ranges.iter().enumerate() {
            let slot = self.registers[number];
            let slot = if slot.per_item == 0 { slot } else { Linear::flat(self.extent.fixed(slot)) };
            if !self.extent.within(slot, Linear::flat(range.min), Linear::flat(range.max)) {
                return None;
            }
            let along = self.extent.apply(Operator::Sub, slot, Linear::flat(range.min))?;
            place = self.extent.apply(Operator::Mul, place, Linear::flat(range.size() as i64))?;
            place = self.extent.apply(Operator::Add, place, along)?;
        }
        // A rate means nothing on a run of one, where it could be too steep to compute with.
        Some(if self.extent.last_step == 0 { Linear { per_step: 0, ..place } } else { place })
    }

    /// Runs to the next pause. `None` on a fault.
    pub fn run(&mut self, address: &mut Address) -> Option<Pause> {
        let ops = self.ops.as_slice();
        let loops = self.loops.as_slice();
        let registers = self.registers.as_mut_slice();
        let extent = &mut self.extent;
        let mut next = *address as usize;
        macro_rules! at {
            ($register:expr) => {
                registers[$register as usize]
            };
        }
        macro_rules! jump_if {
            ($condition:expr, $to:expr) => {
                if $condition {
                    next = $to as usize;
                }
            };
        }
        macro_rules! pause {
            ($pause:expr) => {{
                *address = next as Address;
                return Some($pause);
            }};
        }
        while self.instructions < MAX_INSTRUCTIONS {
            if let Some((counter, count)) = loops[next]
                && !core::mem::take(&mut self.is_at_first_amount)
            {
                let left = extent.apply(Operator::Sub, at!(count), at!(counter))?;
                extent.last_amount = Linear { value: left.value - 1, ..left };
                extent.item = None;
                at!(counter).per_amount = 1;
                self.is_at_first_amount = true;
                pause!(Pause::FirstAmount);
            }
            self.instructions += 1;
            next += 1;
            match ops[next - 1] {
                Op::Set(to, from) => at!(to) = at!(from),
                Op::Fill(first, len, from) => {
                    let value = at!(from);
                    registers[first as usize..][..len as usize].fill(value);
                }
                Op::SetMany(first, len, from) => {
                    registers.copy_within(from as usize..(from + len) as usize, first as usize);
                }
                Op::Load(to, base, offset) => at!(to) = at!(base as i64 + extent.fixed(at!(offset))),
                Op::Store(base, offset, from) => at!(base as i64 + extent.fixed(at!(offset))) = at!(from),
                Op::Param(to, index) => at!(to) = extent.param(at!(index)),
                Op::Apply(to, operator, left, right) => {
                    at!(to) = extent.apply(operator, at!(left), at!(right))?
                }
                Op::Within(value, min, max, _) => {
                    if !extent.within(at!(value), at!(min), at!(max)) {
                        return None;
                    }
                }
                Op::Below(value, len, _) => {
                    if extent.less(at!(value), Linear::flat(0)) || !extent.less(at!(value), at!(len)) {
                        return None;
                    }
                }
                Op::Jump(to) => next = to as usize,
                Op::IfLess(left, right, to) => jump_if!(extent.less(at!(left), at!(right)), to),
                Op::IfNotLess(left, right, to) => jump_if!(!extent.less(at!(left), at!(right)), to),
                Op::IfEqual(left, right, to) => jump_if!(extent.equal(at!(left), at!(right)), to),
                Op::IfNotEqual(left, right, to) => jump_if!(!extent.equal(at!(left), at!(right)), to),
                Op::Repeat(counter, count, to) if loops[to as usize].is_some() => {
                    let last = extent.last_amount;
                    let per_step = at!(counter).per_step.wrapping_add(last.per_step);
                    at!(counter) = Linear::rising(at!(counter).value + last.value + 1, per_step);
                    jump_if!(extent.less(at!(counter), at!(count)), to);
                    pause!(Pause::LastAmount(last));
                }
                Op::Repeat(counter, count, to) => {
                    at!(counter).value += 1;
                    jump_if!(extent.less(at!(counter), at!(count)), to);
                }
                // The limit on instructions stands in for it.
                Op::Afford(_) => {}
                Op::Call(to, _) => {
                    self.return_addresses.push(next);
                    next = to as usize;
                }
                Op::Return => next = self.return_addresses.pop()?,
                Op::Offer(_, effect) => pause!(Pause::Offer(Effect::from_code(extent.fixed(at!(effect))))),
                Op::Halt(result) => return Some(Pause::Halt(result)),
                // Only starts and queries have these.
                Op::Start(..) | Op::Ask(..) => return None,
            }
        }
        None
    }
}
