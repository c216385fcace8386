//! The interpreter's inner loop.
//!
//! Cargo builds macros unoptimised, where nothing is inlined unless it must be. So the common
//! instructions here make no call and use no iterator.

use super::program::{Entry, Program, Region};
use crate::ir::{Question, Site};
use foregone_engine::model::arithmetic::{Fault, Operator};
use foregone_engine::model::bytecode::{Address, Op, Register};
use foregone_engine::model::rules::Effect;

/// The extra steps of a square root, which takes several times as long as any other operation.
const ROOT_STEPS: i64 = 8;

/// Why a run stopped. It goes on from the address that comes with this.
pub(crate) enum Pause {
    Halt(i64),
    /// The number of the move, and its effect.
    Offer(usize, Effect),
    /// The number of the entry of `start`, and whether an illegal position is skipped.
    Start(usize, bool),
    /// Where the answer goes, the question, and its argument.
    Ask(Register, Question, i64),
    Fault(Fault),
}

#[derive(Clone)]
pub struct Machine<'p> {
    pub program: &'p Program,
    pub params: Vec<i64>,
    pub registers: Vec<i64>,
    return_addresses: Vec<usize>,
    pub step_limit: u64,
    pub steps_left: i64,
    /// Where the last fault was: the part of the outermost function, and the user's tokens.
    pub(crate) blame: (Region, Site),
}

/// Copies the first `from.len()` values.
#[inline(always)]
pub(crate) fn copy(to: &mut [i64], from: &[i64]) {
    let mut at = 0;
    while at < from.len() {
        to[at] = from[at];
        at += 1;
    }
}

impl<'p> Machine<'p> {
    pub fn new(program: &'p Program, params: Vec<i64>, step_limit: u64) -> Self {
        let mut registers = vec![0; program.register_count];
        for &(register, value) in &program.constants {
            registers[register as usize] = value;
        }
        let return_addresses = vec![0; program.call_depth];
        let steps_left = step_limit.min(i64::MAX as u64) as i64;
        Self {
            program,
            params,
            registers,
            return_addresses,
            step_limit,
            steps_left,
            blame: Default::default(),
        }
    }

    /// Sets the position and pays for one run of `entry`.
    #[inline(always)]
    pub(crate) fn enter(&mut self, entry: Entry, position: &[i64]) -> Address {
        copy(self.registers.as_mut_slice(), position);
        self.steps_left -= entry.cost as i64;
        entry.address
    }

    /// Runs from `address` to the next pause, and moves `address` past it.
    pub(crate) fn run(&mut self, address: &mut Address) -> Pause {
        let ops = self.program.ops.as_slice();
        let params = self.params.as_slice();
        let registers = self.registers.as_mut_slice();
        let return_addresses = self.return_addresses.as_mut_slice();
        let mut next = *address as usize;
        let mut depth = 0;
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
                return $pause;
            }};
        }
        loop {
            let fault = loop {
                let op = &ops[next];
                next += 1;
                match *op {
                    Op::Set(to, from) => at!(to) = at!(from),
                    Op::Apply(to, operator, left, right) => {
                        let left = at!(left);
                        let right = at!(right);
                        let wide = match operator {
                            Operator::Add | Operator::Offset => left as i128 + right as i128,
                            Operator::Sub | Operator::Difference => left as i128 - right as i128,
                            Operator::Mul | Operator::Scale => left as i128 * right as i128,
                            Operator::And => (left & right) as i128,
                            Operator::Or => (left | right) as i128,
                            Operator::Xor => (left ^ right) as i128,
                            Operator::ShlBits => (left << (right & 63)) as i128,
                            Operator::ShrBits => (left as u64 >> (right & 63)) as i64 as i128,
                            Operator::ShrSigned => (left >> (right & 63)) as i128,
                            _ => i128::MAX,
                        };
                        at!(to) = if wide as i64 as i128 == wide {
                            wide as i64
                        } else {
                            self.steps_left -= if let Operator::Isqrt | Operator::IsqrtUnsigned = operator {
                                ROOT_STEPS
                            } else {
                                0
                            };
                            match operator.apply(left, right) {
                                Ok(value) => value,
                                Err(fault) => break fault,
                            }
                        };
                    }
                    Op::Load(to, base, offset) => at!(to) = at!(base as i64 + at!(offset)),
                    Op::Store(base, offset, from) => at!(base as i64 + at!(offset)) = at!(from),
                    Op::Param(to, index) => at!(to) = params[at!(index) as usize],
                    Op::Jump(to) => next = to as usize,
                    Op::IfLess(left, right, to) => jump_if!(at!(left) < at!(right), to),
                    Op::IfNotLess(left, right, to) => jump_if!(at!(left) >= at!(right), to),
                    Op::IfEqual(left, right, to) => jump_if!(at!(left) == at!(right), to),
                    Op::IfNotEqual(left, right, to) => jump_if!(at!(left) != at!(right), to),
                    Op::Within(value, min, max, check) => {
                        if at!(value) < at!(min) || at!(value) > at!(max) {
                            break Fault::Check(check, at!(value), at!(max));
                        }
                    }
                    Op::Below(value, len, check) => {
                        if at!(value) as u64 >= at!(len) as u64 {
                            break Fault::Check(check, at!(value), at!(len) - 1);
                        }
                    }
                    Op::Repeat(counter, count, top) => {
                        at!(counter) += 1;
                        if at!(counter) < at!(count) {
                            self.steps_left -= next as i64 - top as i64;
                            if self.steps_left < 0 {
                                break Fault::StepLimit(self.step_limit);
                            }
                            next = top as usize;
                        }
                    }
                    Op::Afford(count) => {
                        if at!(count) > self.steps_left {
                            break Fault::StepLimit(self.step_limit);
                        }
                    }
                    Op::Call(to, cost) => {
                        self.steps_left -= cost as i64;
                        if self.steps_left < 0 {
                            break Fault::StepLimit(self.step_limit);
                        }
                        return_addresses[depth] = next;
                        (next, depth) = (to as usize, depth + 1);
                    }
                    Op::Return => {
                        depth -= 1;
                        next = return_addresses[depth];
                    }
                    Op::Fill(first, len, from) => {
                        self.steps_left -= len as i64;
                        let value = at!(from);
                        registers[first as usize..][..len as usize].fill(value);
                    }
                    Op::SetMany(first, len, from) => {
                        self.steps_left -= len as i64 / 8;
                        registers.copy_within(from as usize..(from + len) as usize, first as usize);
                    }
                    Op::Offer(choice, effect) => {
                        pause!(Pause::Offer(choice as usize, Effect::from_code(at!(effect))))
                    }
                    Op::Start(entry, may_skip) => pause!(Pause::Start(entry as usize, may_skip)),
                    Op::Ask(to, question, argument) => {
                        pause!(Pause::Ask(to, self.program.questions[question as usize], at!(argument)))
                    }
                    Op::Halt(_) if self.steps_left < 0 => break Fault::StepLimit(self.step_limit),
                    Op::Halt(result) => pause!(Pause::Halt(at!(result))),
                }
            };
            let outermost = if depth == 0 { next } else { return_addresses[0] };
            self.blame = (self.program.origins[outermost - 1].0, self.program.origins[next - 1].1);
            match (self.blame.0, fault) {
                (Region::Gate(walk), Fault::Arithmetic(..) | Fault::Check(..)) => {
                    (next, depth) = (walk as usize, 0)
                }
                _ => pause!(Pause::Fault(fault)),
            }
        }
    }
}
