//! The interpreter as the engine's solvers see it. Where there is machine code, it tries that first.

use super::machine::{Machine, Pause, copy};
use super::machine_code::{MachineCode, Routine};
use super::program::{Entry, Region};
use super::record::Record;
use crate::lists::List;
use foregone_engine::model::arithmetic::Fault;
use foregone_engine::model::board::Grid;
use foregone_engine::model::bytecode::{Address, Bytecode};
use foregone_engine::model::failure::Failure;
use foregone_engine::model::rules::{Offer, Rules, Start, Status, Tuning, ledger};
use std::ops::Range;
use std::sync::Arc;

/// What an offer costs beyond its instructions: about what a solver then spends on it.
const OFFER_STEPS: i64 = 16;

pub struct Interpreter<'p> {
    pub machine: Machine<'p>,
    /// Starts that replace those of the description.
    pub given_starts: Option<Vec<Vec<i64>>>,
    /// It is for the params of the machine.
    pub code: Option<Arc<dyn MachineCode>>,
    /// Holds the offers while the visitor has the machine.
    records: Vec<i64>,
    /// Holds what machine code writes for the visitor.
    scratch: Vec<i64>,
}

impl<'p> Interpreter<'p> {
    pub fn new(machine: Machine<'p>) -> Self {
        Self { machine, given_starts: None, code: None, records: Vec::new(), scratch: Vec::new() }
    }

    pub fn set_params(&mut self, params: Vec<i64>) {
        if let Some(code) = &mut self.code {
            *code = code.for_params(&params);
        }
        self.machine.params = params;
    }

    /// The result of the machine code, if there is any and it has one.
    #[inline(always)]
    fn compiled(&mut self, routine: Routine, position: &[i64]) -> Option<i64> {
        let Some(code) = &self.code else { return None };
        code.run(routine, position, &mut self.scratch, &mut self.machine.steps_left)
    }

    /// Tells the machine code of the steps since `steps_before` were left.
    #[inline(always)]
    fn note_steps(&self, steps_before: i64) {
        if let Some(code) = &self.code {
            code.note_interpreted(steps_before.saturating_sub(self.machine.steps_left));
        }
    }

    /// The result of `routine`, which the interpreter begins at `entry`.
    fn value(&mut self, routine: Routine, entry: Entry, position: &[i64]) -> Result<i64, Fault> {
        match self.compiled(routine, position) {
            Some(result) => Ok(result),
            None => self.evaluate(entry, position),
        }
    }

    #[inline(always)]
    fn evaluate(&mut self, entry: Entry, position: &[i64]) -> Result<i64, Fault> {
        let steps_before = self.machine.steps_left;
        let mut address = self.machine.enter(entry, position);
        let pause = self.machine.run(&mut address);
        self.note_steps(steps_before);
        match pause {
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
                let binders = &self.machine.program.binders[choice];
                failure.during(choice, &binders.mapped(|&register| self.machine.registers[register as usize]))
            }
            Region::Drawn(choice) => {
                let program = self.machine.program;
                let drawn = &self.machine.registers[program.width + ledger::DRAWN..]
                    [..program.record.counts[choice].1];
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

    /// Gives the words of the records that machine code has written, or else where the interpreter begins.
    #[inline]
    fn begin_moves(&mut self, position: &[i64], words: &mut Vec<i64>) -> (usize, Option<Address>) {
        if let Some(code) = &self.code
            && let Some(written) = code.run(Routine::Moves, position, words, &mut self.machine.steps_left)
        {
            return (written as usize, None);
        }
        let steps_before = self.machine.steps_left;
        let address = self.machine.enter(self.machine.program.moves, &[]);
        self.note_steps(steps_before);
        (0, Some(address))
    }

    /// Interprets the moves of `position` from `address` to the next offer, and writes its record. False at their end.
    fn next_record(
        &mut self,
        position: &[i64],
        address: &mut Address,
        words: &mut Vec<i64>,
    ) -> Result<bool, Failure> {
        let steps_before = self.machine.steps_left;
        copy(self.machine.registers.as_mut_slice(), position);
        let pause = self.machine.run(address);
        self.note_steps(steps_before.saturating_add(OFFER_STEPS));
        let (choice, effect) = match pause {
            Pause::Offer(choice, effect) => (choice, effect),
            Pause::Fault(fault) => return Err(self.faulted(fault)),
            Pause::Halt(_) | Pause::Start(..) | Pause::Ask(..) => return Ok(false),
        };
        self.machine.steps_left -= OFFER_STEPS;
        let program = self.machine.program;
        let record = &program.record;
        if words.len() < record.len {
            words.resize(record.len, 0);
        }
        let words = words.as_mut_slice();
        let registers = self.machine.registers.as_slice();
        let written = if record.ledger < record.frame { record.frame } else { effect.parts() * record.width };
        copy(words, &registers[0..written]);
        words[record.choice_slot()] = choice as i64;
        words[record.effect_slot()] = effect.code();
        if record.counts.as_slice()[choice].1 > 0 {
            let is_first = registers[program.total as usize] == registers[record.width + ledger::WEIGHT];
            words[record.is_first_slot()] = is_first as i64;
        }
        let binders = program.binders.as_slice()[choice].as_slice();
        let mut at = 0;
        while at < binders.len() {
            words[record.binder_slot(at)] = registers[binders[at] as usize];
            at += 1;
        }
        Ok(true)
    }
}

/// Says which offer a visitor's `failure` came from.
#[cold]
fn met_in(failure: Failure, record: &Record, words: &[i64]) -> Failure {
    let Some(offer) = record.read(words) else { return failure };
    let failure = if let Some(draw) = offer.draw { failure.drawing(draw.values) } else { failure };
    failure.during(offer.choice, offer.binders)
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
        Ok(self.machine.registers[first..][..2 * self.width()].to_vec())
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
        if let Some(code) = self.compiled(Routine::Judge, position) {
            return Ok(Status::from_code(code));
        }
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
        self.value(Routine::Stuck, self.machine.program.stuck, position).map(Status::from_code)
    }

    fn worth(&mut self, position: &[i64]) -> Result<i64, Fault> {
        self.value(Routine::Worth, self.machine.program.worth, position)
    }

    fn guess(&mut self, position: &[i64]) -> Result<i64, Fault> {
        self.machine.program.guess.map_or(Ok(0), |entry| self.value(Routine::Guess, entry, position))
    }

    fn at_least(&mut self, position: &[i64]) -> Result<i64, Fault> {
        self.machine.program.at_least.map_or(Ok(0), |entry| self.value(Routine::AtLeast, entry, position))
    }

    // Inline, so that it is not compiled for the macro, which shows nothing.
    #[inline]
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
        if self.compiled(Routine::Symmetry(body), position).is_some() {
            position.copy_from_slice(&self.scratch[..position.len()]);
            return Ok(());
        }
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
        let record = &self.machine.program.record;
        let mut words = std::mem::take(&mut self.records);
        // Machine code writes all the records at once. The interpreter writes one, and goes on from `address`.
        let (mut end, mut address) = self.begin_moves(position, &mut words);
        let mut next = 0;
        let result = loop {
            if next == end {
                let Some(address) = &mut address else { break Ok(()) };
                match self.next_record(position, address, &mut words) {
                    Ok(true) => (next, end) = (0, record.len),
                    Ok(false) => break Ok(()),
                    Err(failure) => break Err(failure),
                }
            }
            let rest = &words.as_slice()[next..next + record.len];
            if let Some(offer) = record.read(rest)
                && let Err(failure) = visit(self, offer)
            {
                break Err(met_in(failure, record, rest));
            }
            next += record.len;
        };
        self.records = words;
        result
    }
}

impl Tuning for Interpreter<'_> {
    const IS_SLOW: bool = true;

    fn ignored_slots(&self) -> &[Range<usize>] {
        &self.machine.program.ignored_slots
    }

    fn fork(&self) -> Option<Self> {
        Some(Self { code: self.code.clone(), ..Self::new(self.machine.clone()) })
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
