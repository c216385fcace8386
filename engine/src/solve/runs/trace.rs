//! Runs the bytecode once for a whole run, with a [`Line`] in each register.

use super::line::{Extent, Line};
use crate::arithmetic::Operator;
use crate::bytecode::{Address, Bytecode, Op};
use crate::rules::{Effect, Status};
use crate::score::Score;
use crate::space::build::{Grid, Space};
use alloc::vec;
use alloc::vec::Vec;

/// A run that takes more instructions than this is left to the other solvers, which have the limits.
const MAX_INSTRUCTIONS: u64 = 1 << 20;
/// What one traced instruction counts as, in the interpreter's steps.
const STEPS_PER_INSTRUCTION: u64 = 2;

pub(super) struct Run {
    pub len: usize,
    pub content: Content,
}

pub(super) enum Content {
    /// Every cell has this score.
    Same(Score),
    /// The tracer's `moves` decide, with the rank of the best move that finishes the game.
    Moves(u64),
}

/// A move from each place `p` of a run to the place `target + stride * (p - source)`.
#[derive(Debug, Clone, Copy)]
pub(super) struct Move {
    pub source: i64,
    pub target: i64,
    pub stride: i64,
    pub keeps_turn: bool,
}

enum Pause {
    Halt(Status),
    Offer(Effect),
}

#[derive(Clone)]
pub(super) struct Tracer<'g> {
    grid: &'g Grid,
    ops: Vec<Op>,
    entries: [Address; 3],
    params: Vec<i64>,
    registers: Vec<Line>,
    /// The first position of the run.
    position: Vec<Line>,
    return_addresses: Vec<usize>,
    extent: Extent,
    instructions: u64,
    /// The moves of the last run that do not finish the game.
    pub moves: Vec<Move>,
}

impl<'g> Tracer<'g> {
    pub fn new(code: Bytecode<'_>, params: &[i64], grid: &'g Grid) -> Self {
        let mut registers = vec![Line::flat(0); code.register_count];
        code.constants.iter().for_each(|&(register, value)| registers[register as usize] = Line::flat(value));
        let (ops, entries, params) =
            (code.ops.to_vec(), [code.judge, code.stuck, code.moves], params.to_vec());
        let (position, return_addresses, moves) = Default::default();
        Self {
            grid,
            ops,
            entries,
            params,
            registers,
            position,
            return_addresses,
            extent: Extent { last: 0 },
            instructions: 0,
            moves,
        }
    }

    /// The work of tracing the last run.
    pub fn steps(&self) -> u64 {
        self.instructions * STEPS_PER_INSTRUCTION
    }

    /// The run of up to `room` positions that begins with `position`, at `place`, and goes in `direction`.
    pub fn trace(&mut self, position: &[i64], place: usize, direction: i64, room: usize) -> Option<Run> {
        self.position.clear();
        self.position.extend(position.iter().map(|&value| Line::flat(value)));
        self.position[position.len() - 1].slope = direction;
        self.extent = Extent { last: room as i64 - 1 };
        self.moves.clear();
        self.return_addresses.clear();
        self.instructions = 0;
        self.restore();
        let content = match self.status(self.entries[0])? {
            Status::Open => self.follow_moves(Line { value: place as i64, slope: direction })?,
            status => Content::Same(status.score()),
        };
        Some(Run { len: self.extent.last as usize + 1, content })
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

    fn follow_moves(&mut self, source: Line) -> Option<Content> {
        let ([judge, stuck, mut address], mut best_finish) = (self.entries, None::<u64>);
        while let Pause::Offer(effect) = self.run(&mut address)? {
            let keeps_turn = effect.keeps_turn();
            match self.status(judge)? {
                Status::Illegal => {}
                Status::Open => {
                    let target = self.place()?;
                    let (lower, higher) = if source.slope < 0 { (source, target) } else { (target, source) };
                    self.extent.less(lower, higher).then_some(())?;
                    self.moves.push(Move {
                        source: source.value,
                        target: target.value,
                        stride: target.slope * source.slope,
                        keeps_turn,
                    });
                }
                finished => {
                    best_finish = Some(best_finish.unwrap_or(u64::MAX).min(finished.score().rank(keeps_turn)))
                }
            }
            self.restore();
        }
        Some(match best_finish {
            None if self.moves.is_empty() => Content::Same(self.status(stuck)?.score()),
            Some(best) if self.moves.is_empty() || best == Score::LOST.rank(false) => {
                Content::Same(Score::by_best_move(best))
            }
            _ => Content::Moves(best_finish.unwrap_or(u64::MAX)),
        })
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
        let (ops, registers, extent) = (self.ops.as_slice(), self.registers.as_mut_slice(), &mut self.extent);
        let mut next = *address as usize;
        macro_rules! at {
            ($register:expr) => {
                registers[$register as usize]
            };
        }
        while self.instructions < MAX_INSTRUCTIONS {
            self.instructions += 1;
            next += 1;
            let (jumps, to) = match ops[next - 1] {
                Op::Jump(to) => (true, to),
                Op::IfLess(left, right, to) => (extent.less(at!(left), at!(right)), to),
                Op::IfNotLess(left, right, to) => (!extent.less(at!(left), at!(right)), to),
                Op::IfEqual(left, right, to) => (extent.equal(at!(left), at!(right)), to),
                Op::IfNotEqual(left, right, to) => (!extent.equal(at!(left), at!(right)), to),
                Op::Repeat(counter, count, to) => {
                    at!(counter).value += 1;
                    (extent.less(at!(counter), at!(count)), to)
                }
                Op::Call(to, _) => {
                    self.return_addresses.push(next);
                    (true, to)
                }
                Op::Return => (true, self.return_addresses.pop()? as Address),
                Op::Offer(_, effect) => {
                    *address = next as Address;
                    return Some(Pause::Offer(Effect::from_code(extent.fixed(at!(effect)))));
                }
                Op::Halt(0) => return Some(Pause::Halt(Status::Open)),
                Op::Halt(result) => return Some(Pause::Halt(Status::from_code(extent.fixed(at!(result))))),
                op => {
                    match op {
                        Op::Set(to, from) => at!(to) = at!(from),
                        Op::Apply(to, operator, left, right) => {
                            at!(to) = extent.apply(operator, at!(left), at!(right))?
                        }
                        Op::Param(to, index) => {
                            at!(to) = Line::flat(self.params[extent.fixed(at!(index)) as usize])
                        }
                        Op::Load(to, base, offset) => at!(to) = at!(base as i64 + extent.fixed(at!(offset))),
                        Op::Store(base, offset, from) => {
                            at!(base as i64 + extent.fixed(at!(offset))) = at!(from)
                        }
                        Op::Within(value, min, max, _) => {
                            extent.within(at!(value), at!(min), at!(max)).then_some(())?
                        }
                        Op::Below(value, len, _) => (!extent.less(at!(value), Line::flat(0))
                            && extent.less(at!(value), at!(len)))
                        .then_some(())?,
                        Op::Fill(first, len, from) => {
                            let value = at!(from);
                            registers[first as usize..][..len as usize].fill(value);
                        }
                        Op::SetMany(first, len, from) => {
                            registers.copy_within(from as usize..(from + len) as usize, first as usize)
                        }
                        _ => {}
                    }
                    continue;
                }
            };
            if jumps {
                next = to as usize;
            }
        }
        None
    }
}
