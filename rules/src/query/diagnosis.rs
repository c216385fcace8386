//! Points a failure at its cause in the description.

use super::Tables;
use crate::diagnostic::{Diagnostic, Location};
use crate::vm::interpreter::Interpreter;
use crate::vm::machine::{Machine, Pause};
use foregone_engine::Progress;
use foregone_engine::model::arithmetic::Fault;
use foregone_engine::model::failure::{Failure, Problem};
use foregone_engine::model::rules::{Rules, Status};

/// A position that takes no more than this share of the limit on steps is not why that was reached.
const SHARE: u64 = 256;
/// Nor is one that takes no more than these, where the limit is low.
const FEW_STEPS: u64 = 1 << 22;

impl Tables<'_> {
    /// The error for a failure that has just been returned, pointing at its cause.
    pub fn diagnose(&self, failure: &Failure) -> Diagnostic {
        self.too_many_positions(failure, self.settings.advice.steps).unwrap_or_else(|| Diagnostic {
            location: self.locate(failure),
            message: failure.explain(&self.game.schema, self.settings.advice).to_string(),
        })
    }

    fn locate(&self, Failure(witness): &Failure) -> Location {
        let game = self.game;
        let site = self.arbiter.rules.machine.blame.1;
        match (&witness.problem, &witness.choice, witness.start) {
            (Problem::Fault(Fault::Arithmetic(..) | Fault::Check(..)), ..) if site != 0 => game.sites[site],
            (
                Problem::EmptyRange(field, _)
                | Problem::RangeBeyondType(field, _)
                | Problem::TooManyCombinations { widest: field, .. },
                ..,
            ) => game.field_locations[*field],
            (Problem::Asymmetry(_), ..) => game.symmetry_location.unwrap_or(game.sites[0]),
            (_, Some((choice, _)), _) => game.moves[*choice].location,
            (_, _, Some(start)) => game.starts[start].location,
            (Problem::OutOfRange(slot, _), ..) => game.field_locations[game.schema.owner(*slot).0],
            _ => game.sites[0],
        }
    }

    /// The error for a step limit that no one position is to blame for. `advice` says how to raise the limit.
    fn too_many_positions(&self, Failure(witness): &Failure, advice: &str) -> Option<Diagnostic> {
        let Problem::Fault(Fault::StepLimit(limit)) = witness.problem else { return None };
        let machine = &self.arbiter.rules.machine;
        let budget = (limit / SHARE).max(limit.min(FEW_STEPS));
        let mut fresh = Interpreter::new(Machine::new(machine.program, machine.params.clone(), budget));
        let position = witness.from.as_ref().or(witness.reached.as_ref());
        let is_tame = witness.start.is_none()
            && fresh.ranges().is_ok()
            && position.is_none_or(|position| run_all(&mut fresh, position).is_ok());
        let how_far = match self.progress {
            None | Some(Progress { done: 0, .. }) => String::new(),
            Some(Progress { done, total: Some(total), .. }) => {
                format!(", which ran out in a pass over {total} positions, after {done}")
            }
            Some(Progress { done, .. }) => {
                format!(", which ran out after {done} positions, with more to be found")
            }
        };
        let message = format!(
            "the game has too many positions and moves to solve in the limit of {limit} steps{how_far}; \
             make it smaller, or else {advice}{}",
            self.settings.advice.for_one_position(&self.game.schema),
        );
        is_tame.then(|| Diagnostic { location: self.game.sites[0], message })
    }
}

/// Runs everything that can be run in one position. A query's questions are all answered with no.
fn run_all(rules: &mut Interpreter<'_>, position: &[i64]) -> Result<(), Failure> {
    if rules.judge(position)? == Status::Open {
        let width = rules.width();
        let mut has_move = false;
        rules.moves(position, |rules, offer| {
            has_move = true;
            offer.parts.chunks(width).try_for_each(|part| rules.judge(part).map(drop)).map_err(Failure::from)
        })?;
        if !has_move {
            rules.stuck(position)?;
        }
    }
    for &query in &rules.machine.program.queries {
        let mut address = rules.machine.enter(query, position);
        loop {
            match rules.machine.run(&mut address) {
                Pause::Ask(register, ..) => rules.machine.registers[register as usize] = 0,
                Pause::Fault(fault @ Fault::StepLimit(_)) => return Err(fault.into()),
                _ => break,
            }
        }
    }
    Ok(())
}
