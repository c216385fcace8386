//! The interpreter as the engine's solvers see it.

use super::machine::{Machine, Pause, copy};
use super::program::{Entry, Region};
use foregone_engine::arithmetic::Fault;
use foregone_engine::bytecode::Bytecode;
use foregone_engine::failure::Failure;
use foregone_engine::score::{Status, effect};
use foregone_engine::solve::{Offer, Rules};
use std::ops::Range;

/// What an offer costs beyond its instructions: about what a solver then spends on it.
const OFFER_STEPS: i64 = 16;

#[derive(Debug)]
pub(super) struct Interpreter<'p> {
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
            Pause::Offer(..) | Pause::Ask(..) => unreachable!("only moves, starts and queries pause"),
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
            Region::Start(entry) => failure.starting(entry),
            Region::Other | Region::Gate(_) => failure,
        }
    }

    /// Runs the moves from `position`, or the starts if there is none.
    #[inline(always)]
    fn walk(
        &mut self,
        position: &[i64],
        mut visit: impl FnMut(&mut Self, Offer<'_>) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let (program, is_start) = (self.machine.program, position.is_empty());
        let mut address = self.machine.enter(if is_start { program.starts } else { program.moves }, position);
        let mut scratch = std::mem::take(&mut self.scratch);
        let result = loop {
            let (choice, effect) = match self.machine.run(&mut address) {
                Pause::Offer(choice, effect) => (choice, effect),
                Pause::Fault(fault) => break Err(self.blamed(fault.into(), self.machine.blame.0)),
                Pause::Halt(_) | Pause::Ask(..) => break Ok(()),
            };
            self.machine.steps_left -= OFFER_STEPS;
            let registers = self.machine.registers.as_slice();
            let binder_registers = if is_start { &[] } else { program.binders.as_slice()[choice].as_slice() };
            let (size, mut at) = (effect::parts(effect) * program.width, 0);
            if scratch.len() != size + binder_registers.len() {
                scratch.resize(size + binder_registers.len(), 0);
            }
            let (parts, binders) = scratch.split_at_mut(size);
            while at < size {
                parts[at] = registers[at];
                at += 1;
            }
            while at - size < binders.len() {
                binders[at - size] = registers[binder_registers[at - size] as usize];
                at += 1;
            }
            if let Err(failure) =
                visit(self, Offer { choice, binders, parts, keeps_turn: effect == effect::KEEPS_TURN })
            {
                break Err(self
                    .blamed(failure, if is_start { Region::Start(choice) } else { Region::Bound(choice) }));
            }
            copy(self.machine.registers.as_mut_slice(), position);
        };
        self.scratch = scratch;
        result
    }
}

impl Rules for Interpreter<'_> {
    #[inline(always)]
    fn width(&self) -> usize {
        self.machine.program.width
    }

    fn params(&self) -> &[i64] {
        &self.machine.params
    }

    fn ranges(&mut self) -> Result<Vec<i64>, Fault> {
        let first = self.evaluate(self.machine.program.ranges, &[])? as usize;
        Ok(self.machine.registers[first..][..self.machine.program.range_count].to_vec())
    }

    fn starts(
        &mut self,
        mut visit: impl FnMut(&mut Self, Offer<'_>) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let Some(starts) = self.given_starts.take() else { return self.walk(&[], visit) };
        let result = starts
            .iter()
            .try_for_each(|parts| visit(self, Offer { choice: 0, binders: &[], parts, keeps_turn: false }));
        self.given_starts = Some(starts);
        result
    }

    #[inline(always)]
    fn judge(&mut self, position: &[i64]) -> Result<Status, Fault> {
        match self.evaluate(self.machine.program.judge, position) {
            Ok(code) => Ok(Status::from_code(code)),
            Err(fault) => Err(fault),
        }
    }

    fn stuck(&mut self, position: &[i64]) -> Result<Status, Fault> {
        self.evaluate(self.machine.program.stuck, position).map(Status::from_code)
    }

    fn moves(
        &mut self,
        position: &[i64],
        visit: impl FnMut(&mut Self, Offer<'_>) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        self.walk(position, visit)
    }

    fn wanted_moves(
        &mut self,
        position: &[i64],
        is_wanted: impl Fn(usize) -> bool,
        mut visit: impl FnMut(&mut Self, Offer<'_>) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        self.walk(position, |rules, offer| if is_wanted(offer.choice) { visit(rules, offer) } else { Ok(()) })
    }

    fn ignored_slots(&self) -> &[Range<usize>] {
        &self.machine.program.ignored_slots
    }

    /// Steps are counted in one sequence, so that the limit is reached at the same point on every machine.
    fn fork(&self) -> Option<Self> {
        None
    }

    fn bytecode(&self) -> Option<Bytecode<'_>> {
        self.machine.program.bytecode()
    }

    fn spend(&mut self, steps: u64) -> Result<(), Fault> {
        self.machine.steps_left = self.machine.steps_left.saturating_sub_unsigned(steps).max(-1);
        if self.machine.steps_left < 0 { Err(Fault::StepLimit(self.machine.step_limit)) } else { Ok(()) }
    }
}
