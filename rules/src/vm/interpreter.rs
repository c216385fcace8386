//! The interpreter as the engine's solvers see it.

use super::machine::{Machine, Pause, copy};
use super::program::{Entry, Region};
use foregone_engine::model::arithmetic::Fault;
use foregone_engine::model::board::Grid;
use foregone_engine::model::bytecode::Bytecode;
use foregone_engine::model::failure::Failure;
use foregone_engine::model::rules::{Drawn, Effect, Offer, Rules, Start, Status, Tuning, ledger};
use std::ops::Range;

/// What an offer costs beyond its instructions: about what a solver then spends on it.
const OFFER_STEPS: i64 = 16;

#[derive(Debug)]
pub(crate) struct Interpreter<'p> {
    pub machine: Machine<'p>,
    /// Starts that replace those of the description.
    pub given_starts: Option<Vec<Vec<i64>>>,
    /// Holds an offer's binders and parts while the visitor has the machine.
    scratch: Vec<i64>,
}

impl<'p> Interpreter<'p> {
    pub fn new(machine: Machine<'p>) -> Self {
        Self { machine, given_starts: None, scratch: Vec::new() }
    }

    #[inline(always)]
    fn evaluate(&mut self, entry: Entry, position: &[i64]) -> Result<i64, Fault> {
        let mut address = self.machine.enter(entry, position);
        match self.machine.run(&mut address) {
            Pause::Halt(result) => Ok(result),
            Pause::Fault(fault) => Err(fault),
            Pause::Offer(..) | Pause::Start(..) | Pause::Ask(..) => {
                unreachable!("only moves, starts and queries pause")
            }
        }
    }

    /// Says which move or start `failure` came from.
    fn blamed(&self, failure: Failure, region: Region) -> Failure {
        match region {
            Region::Walk(choice) => failure.during(choice, &[]),
            Region::Bound(choice) => {
                let binders = self.machine.program.binders[choice]
                    .iter()
                    .map(|&register| self.machine.registers[register as usize]);
                failure.during(choice, &binders.collect::<Vec<_>>())
            }
            Region::Drawn(choice) => {
                let program = self.machine.program;
                let drawn = &self.machine.registers[program.width + ledger::DRAWN..][..program.drawn[choice]];
                self.blamed(failure.drawing(drawn), Region::Bound(choice))
            }
            Region::Start(entry) => failure.starting(entry),
            Region::Other | Region::Gate(_) => failure,
        }
    }

    /// The failure for the fault that the machine has just met.
    fn faulted(&self, fault: Fault) -> Failure {
        self.blamed(fault.into(), self.machine.blame.0)
    }

    /// Offers the result of a move in a game of scores or chance, unless it is impossible.
    #[inline(always)]
    fn offer_with_ledger(
        &mut self,
        choice: usize,
        effect: Effect,
        scratch: &mut Vec<i64>,
        visit: &mut impl FnMut(&mut Self, Offer<'_>) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        if let Effect::Impossible = effect {
            return Ok(());
        }
        let program = self.machine.program;
        let registers = self.machine.registers.as_slice();
        let drawn = program.drawn[choice];
        let frame = program.width + ledger::DRAWN + drawn;
        scratch.clear();
        scratch.extend_from_slice(&registers[..frame]);
        for &register in &program.binders[choice] {
            scratch.push(registers[register as usize]);
        }
        let (slots, binders) = scratch.split_at(frame);
        let (parts, ledger) = slots.split_at(program.width);
        let weight = ledger[ledger::WEIGHT];
        let is_first = registers[program.total as usize] == weight;
        let draw = if drawn == 0 {
            None
        } else {
            Some(Drawn { values: &ledger[ledger::DRAWN..], weight, is_first })
        };
        let keeps_turn = effect.keeps_turn();
        visit(self, Offer { choice, binders, parts, keeps_turn, gain: ledger[ledger::GAIN], draw })
    }
}

impl Rules for Interpreter<'_> {
    #[inline(always)]
    fn width(&self) -> usize {
        self.machine.program.width
    }

    fn params(&self) -> Vec<i64> {
        self.machine.params.clone()
    }

    fn ranges(&mut self) -> Result<Vec<i64>, Fault> {
        let first = self.evaluate(self.machine.program.ranges, &[])? as usize;
        Ok(self.machine.registers[first..][..self.machine.program.range_count].to_vec())
    }

    fn starts(
        &mut self,
        mut visit: impl FnMut(&mut Self, Start<'_>) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        if let Some(starts) = self.given_starts.take() {
            let result =
                starts.iter().try_for_each(|position| visit(self, Start { position, may_skip: false }));
            self.given_starts = Some(starts);
            return result;
        }
        let mut address = self.machine.enter(self.machine.program.starts, &[]);
        let mut position = vec![0; self.width()];
        loop {
            match self.machine.run(&mut address) {
                Pause::Start(entry, may_skip) => {
                    self.machine.steps_left -= OFFER_STEPS;
                    position.copy_from_slice(&self.machine.registers[..self.machine.program.width]);
                    visit(self, Start { position: &position, may_skip })
                        .map_err(|failure| failure.starting(entry))?;
                }
                Pause::Fault(fault) => return Err(self.faulted(fault)),
                Pause::Halt(_) | Pause::Offer(..) | Pause::Ask(..) => return Ok(()),
            }
        }
    }

    #[inline(always)]
    fn judge(&mut self, position: &[i64]) -> Result<Status, Fault> {
        let entry = match &self.machine.program.shortcut {
            Some(shortcut) if shortcut.suits(position) => shortcut.judge,
            _ => self.machine.program.judge,
        };
        match self.evaluate(entry, position) {
            Ok(code) => Ok(Status::from_code(code)),
            Err(fault) => Err(fault),
        }
    }

    fn stuck(&mut self, position: &[i64]) -> Result<Status, Fault> {
        self.evaluate(self.machine.program.stuck, position).map(Status::from_code)
    }

    fn worth(&mut self, position: &[i64]) -> Result<i64, Fault> {
        self.evaluate(self.machine.program.worth, position)
    }

    fn guess(&mut self, position: &[i64]) -> Result<i64, Fault> {
        self.machine.program.guess.map_or(Ok(0), |entry| self.evaluate(entry, position))
    }

    fn at_least(&mut self, position: &[i64]) -> Result<i64, Fault> {
        self.machine.program.at_least.map_or(Ok(0), |entry| self.evaluate(entry, position))
    }

    fn show(&mut self, position: &[i64]) -> Result<Vec<Grid>, Fault> {
        let mut grids = Vec::new();
        for grid in &self.machine.program.grids {
            grids.push(Grid::sampled(&grid.name, &grid.cell, &mut |row, column| {
                self.machine.registers[grid.arguments[0] as usize] = row;
                self.machine.registers[grid.arguments[1] as usize] = column;
                let first = self.evaluate(grid.entry, position)? as usize;
                Ok(std::array::from_fn(|at| self.machine.registers[first + at]))
            })?);
        }
        Ok(grids)
    }

    fn transform(&mut self, body: usize, position: &mut [i64]) -> Result<(), Fault> {
        // A solver folds the result of a move while that move is paused, and the move's position is put back after.
        self.evaluate(self.machine.program.symmetries[body], position)?;
        position.copy_from_slice(&self.machine.registers[..position.len()]);
        Ok(())
    }

    fn moves(
        &mut self,
        position: &[i64],
        mut visit: impl FnMut(&mut Self, Offer<'_>) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let program = self.machine.program;
        let mut address = self.machine.enter(program.moves, position);
        let mut scratch = std::mem::take(&mut self.scratch);
        let result = loop {
            let (choice, effect) = match self.machine.run(&mut address) {
                Pause::Offer(choice, effect) => (choice, effect),
                Pause::Fault(fault) => break Err(self.faulted(fault)),
                Pause::Halt(_) | Pause::Start(..) | Pause::Ask(..) => break Ok(()),
            };
            self.machine.steps_left -= OFFER_STEPS;
            if program.has_ledger {
                if let Err(failure) = self.offer_with_ledger(choice, effect, &mut scratch, &mut visit) {
                    break Err(self.blamed(failure, Region::Drawn(choice)));
                }
                copy(self.machine.registers.as_mut_slice(), position);
                continue;
            }
            let registers = self.machine.registers.as_slice();
            let binder_registers = program.binders.as_slice()[choice].as_slice();
            let size = effect.parts() * program.width;
            if scratch.len() != size + binder_registers.len() {
                scratch.resize(size + binder_registers.len(), 0);
            }
            let (parts, binders) = scratch.split_at_mut(size);
            let mut at = 0;
            while at < size {
                parts[at] = registers[at];
                at += 1;
            }
            while at - size < binders.len() {
                binders[at - size] = registers[binder_registers[at - size] as usize];
                at += 1;
            }
            if let Err(failure) = visit(
                self,
                Offer { choice, binders, parts, keeps_turn: effect.keeps_turn(), gain: 0, draw: None },
            ) {
                break Err(self.blamed(failure, Region::Bound(choice)));
            }
            copy(self.machine.registers.as_mut_slice(), position);
        };
        self.scratch = scratch;
        result
    }
}

impl Tuning for Interpreter<'_> {
    const IS_SLOW: bool = true;

    fn ignored_slots(&self) -> &[Range<usize>] {
        &self.machine.program.ignored_slots
    }

    fn fork(&self) -> Option<Self> {
        Some(Self::new(self.machine.clone()))
    }

    fn steps_left(&self) -> i64 {
        self.machine.steps_left
    }

    fn set_steps_left(&mut self, steps: i64) {
        self.machine.steps_left = steps;
    }

    fn bytecode(&self) -> Option<Bytecode<'_>> {
        self.machine.program.bytecode()
    }

    fn spend(&mut self, steps: u64) -> Result<(), Fault> {
        self.machine.steps_left = self.machine.steps_left.saturating_sub_unsigned(steps).max(-1);
        if self.machine.steps_left < 0 { Err(Fault::StepLimit(self.machine.step_limit)) } else { Ok(()) }
    }
}
