//! Runs the bytecode once for a whole run, with a [`Line`] in each register.

use super::line::{Extent, Line};
use crate::model::arithmetic::Operator;
use crate::model::bytecode::{Address, Bytecode, Op};
use crate::model::rules::{Effect, Status};
use crate::solve::outcomes::standing::Standing;
use crate::solve::outcomes::successors::Best;
use crate::space::build::{Grid, Space};
use alloc::vec;
use alloc::vec::Vec;

/// A run that takes more instructions than this is left to the other solvers, which have the limits.
const MAX_INSTRUCTIONS: u64 = 1 << 20;
/// What one traced instruction counts as, in the interpreter's steps.
const STEPS_PER_INSTRUCTION: u64 = 2;

/// What one lane of a run holds.
#[derive(Debug, Clone, Copy)]
pub(super) enum Content {
    /// Every cell has this outcome or mark.
    Same(Standing),
    /// So many of the tracer's `moves` decide, with the rank of the best move that finishes the game.
    Moves { count: usize, best_finish: u64 },
    /// A move leads to the side that is not done. The run is one step long.
    Knot,
}

/// A move from each step `s` of a run to the place `target + stride * (s - source)`.
#[derive(Debug, Clone, Copy)]
pub(super) struct Move {
    pub source: i64,
    pub target: i64,
    pub stride: i64,
    pub keeps_turn: bool,
}

/// How the grid is swept.
#[derive(Debug, Clone, Copy)]
pub(super) struct Course {
    /// The slot that changes along a run.
    pub slot: usize,
    /// The combinations of the slots after it. A *step* of a run is one place in each lane.
    pub lanes: usize,
    /// The steps in one row.
    pub row: usize,
    pub descends: bool,
}

enum Pause {
    Halt(Status),
    Offer(Effect),
}

#[derive(Clone)]
pub(super) struct Tracer<'g> {
    grid: &'g Grid,
    pub course: Course,
    ops: Vec<Op>,
    judge: Address,
    stuck: Address,
    first_move: Address,
    params: Vec<i64>,
    registers: Vec<Line>,
    slots: Vec<i64>,
    /// The first position of the lane that is being traced.
    position: Vec<Line>,
    return_addresses: Vec<usize>,
    extent: Extent,
    instructions: u64,
    /// The lanes of the last run, in ascending order.
    pub contents: Vec<Content>,
    /// Their moves that do not finish the game.
    pub moves: Vec<Move>,
}

impl<'g> Tracer<'g> {
    pub fn new(code: Bytecode<'_>, params: Vec<i64>, grid: &'g Grid, course: Course) -> Self {
        let mut registers = vec![Line::flat(0); code.register_count];
        code.constants.iter().for_each(|&(register, value)| registers[register as usize] = Line::flat(value));
        Self {
            grid,
            course,
            ops: code.ops.to_vec(),
            judge: code.judge,
            stuck: code.stuck,
            first_move: code.moves,
            params,
            registers,
            slots: vec![0; grid.axes.len()],
            position: Vec::new(),
            return_addresses: Vec::new(),
            extent: Extent { last: 0 },
            instructions: 0,
            contents: Vec::new(),
            moves: Vec::new(),
        }
    }

    /// The work of tracing the last run.
    pub fn steps(&self) -> u64 {
        self.instructions * STEPS_PER_INSTRUCTION
    }

    /// Traces the run of up to `room` steps that begins at `step`, and gives its length. `None` on a mistake.
    pub fn trace(&mut self, step: usize, room: usize) -> Option<usize> {
        let Course { slot, lanes, descends, .. } = self.course;
        let direction = if descends { -1 } else { 1 };
        self.extent = Extent { last: room as i64 - 1 };
        self.contents.clear();
        self.moves.clear();
        self.return_addresses.clear();
        self.instructions = 0;
        for place in step * lanes..(step + 1) * lanes {
            self.grid.position(place, &mut self.slots);
            self.position.clear();
            self.position.extend(self.slots.iter().map(|&value| Line::flat(value)));
            self.position[slot].slope = direction;
            self.restore();
            let content = match self.status(self.judge)? {
                Status::Open => {
                    self.follow_moves(step, Line { value: place as i64, slope: direction * lanes as i64 })?
                }
                status => Content::Same(Standing::of(status)),
            };
            self.contents.push(content);
        }
        Some(self.extent.last as usize + 1)
    }

    fn restore(&mut self) {
        self.registers[..self.position.len()].copy_from_slice(&self.position);
    }

    fn status(&mut self, mut address: Address) -> Option<Status> {
        match self.run(&mut address)? {
            Pause::Halt(Status::Misfit) | Pause::Offer(_) => None,
            Pause::Halt(status) => Some(status),
        }
    }

    /// `source` is the place of the open position at `step`.
    fn follow_moves(&mut self, step: usize, source: Line) -> Option<Content> {
        let first = self.moves.len();
        let mut address = self.first_move;
        let mut finish = Best::NONE;
        let mut is_knot = false;
        while let Pause::Offer(effect) = self.run(&mut address)? {
            if finish.include(Standing::of(self.status(self.judge)?), effect.keeps_turn()) {
                let target = self.place()?;
                is_knot |= match self.course.descends {
                    true => !self.extent.less(source, target),
                    false => !self.extent.less(target, source),
                };
                self.moves.push(Move {
                    source: step as i64,
                    target: target.value,
                    stride: target.slope * source.slope.signum(),
                    keeps_turn: effect.keeps_turn(),
                });
            }
            self.restore();
        }
        let count = self.moves.len() - first;
        if count > 0 && !finish.wins_at_once() {
            self.extent.last = if is_knot { 0 } else { self.extent.last };
            return Some(if is_knot {
                Content::Knot
            } else {
                Content::Moves { count, best_finish: finish.rank() }
            });
        }
        self.moves.truncate(first);
        Some(Content::Same(if finish.has_move {
            finish.standing()
        } else {
            Standing::of(self.status(self.stuck)?)
        }))
    }

    /// The place of the position in the registers, which must lie in the ranges.
    fn place(&mut self) -> Option<Line> {
        let mut place = Line::flat(0);
        for ((range, axis), &slot) in
            self.grid.bounds().slots.iter().zip(&self.grid.axes).zip(&self.registers)
        {
            self.extent.within(slot, Line::flat(range.min), Line::flat(range.max)).then_some(())?;
            let along = self.extent.apply(Operator::Sub, slot, Line::flat(axis.min))?;
            place = self.extent.apply(Operator::Mul, place, Line::flat(axis.size as i64))?;
            place = self.extent.apply(Operator::Add, place, along)?;
        }
        // A slope means nothing on a run of one, where it could be too steep to compute with.
        Some(if self.extent.last == 0 { Line::flat(place.value) } else { place })
    }

    /// Runs to the next pause. `None` on a fault.
    fn run(&mut self, address: &mut Address) -> Option<Pause> {
        let ops = self.ops.as_slice();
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
        while self.instructions < MAX_INSTRUCTIONS {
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
                Op::Param(to, index) => at!(to) = Line::flat(self.params[extent.fixed(at!(index)) as usize]),
                Op::Apply(to, operator, left, right) => {
                    at!(to) = extent.apply(operator, at!(left), at!(right))?
                }
                Op::Within(value, min, max, _) => {
                    extent.within(at!(value), at!(min), at!(max)).then_some(())?
                }
                Op::Below(value, len, _) => {
                    (!extent.less(at!(value), Line::flat(0)) && extent.less(at!(value), at!(len)))
                        .then_some(())?;
                }
                Op::Jump(to) => next = to as usize,
                Op::IfLess(left, right, to) => jump_if!(extent.less(at!(left), at!(right)), to),
                Op::IfNotLess(left, right, to) => jump_if!(!extent.less(at!(left), at!(right)), to),
                Op::IfEqual(left, right, to) => jump_if!(extent.equal(at!(left), at!(right)), to),
                Op::IfNotEqual(left, right, to) => jump_if!(!extent.equal(at!(left), at!(right)), to),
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
                Op::Offer(_, effect) => {
                    *address = next as Address;
                    return Some(Pause::Offer(Effect::from_code(extent.fixed(at!(effect)))));
                }
                Op::Halt(0) => return Some(Pause::Halt(Status::Open)),
                Op::Halt(result) => return Some(Pause::Halt(Status::from_code(extent.fixed(at!(result))))),
                // Only starts and queries have these.
                Op::Start(..) | Op::Ask(..) => return None,
            }
        }
        None
    }
}
