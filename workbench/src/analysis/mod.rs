//! Questions about a game in the engine's terms: positions are rows of slots, and errors are its failures.

mod lookups;
mod sampling;
mod search;

pub use foregone_rules::query::{Settings, Successor};
pub use lookups::Candidate;

use foregone_engine::model::board::Grid;
use foregone_engine::model::failure::{Failure, GiveUp, Problem};
use foregone_engine::model::rules::{Rules, Status, ValueKind};
use foregone_engine::search::Searcher;
use foregone_engine::support::memory;
use foregone_rules::game::Game;
use foregone_rules::query::{Arbiter, MAX_LISTED, Tables};
use foregone_rules::vm::{MachineCode, Program};
use std::ops::{Deref, DerefMut};

/// The [`Tables`] of a game, as the macro has them, and a search for what they do not hold.
pub struct Analysis<'a> {
    tables: Tables<'a>,
    searcher: Option<Searcher>,
}

impl<'a> Deref for Analysis<'a> {
    type Target = Tables<'a>;

    fn deref(&self) -> &Tables<'a> {
        &self.tables
    }
}

impl DerefMut for Analysis<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.tables
    }
}

impl<'a> Analysis<'a> {
    /// `program` must be compiled from `game`, and `params` is the row of its params.
    pub fn new(game: &'a Game, program: &'a Program, params: Vec<i64>, settings: Settings<'a>) -> Self {
        Self { tables: Tables::new(game, program, params, settings), searcher: None }
    }

    /// Lets `code`, which must be made from the same game, run the rules wherever it can.
    pub fn use_machine_code(&mut self, code: &dyn MachineCode) {
        let rules = &mut self.arbiter.rules;
        rules.code = Some(code.for_params(&rules.machine.params));
    }

    /// Starts afresh with other params, but with only the steps that are left.
    pub fn set_params(&mut self, params: Vec<i64>) {
        self.reset(params);
        self.searcher = None;
    }

    /// Gives the starts of a game that was checked for `Purpose::GivenStarts`. Only a table from a file stays.
    pub fn set_starts(&mut self, starts: Vec<Vec<i64>>) {
        self.arbiter.set_starts(starts);
        let loaded = self.loaded;
        self.held.retain(|(kind, _)| Some(*kind) == loaded);
    }

    /// Solves the outcomes if that takes no more than these limits, and says whether it did. Its steps
    /// are not counted, and a failure leaves bounded search to do what it can.
    pub fn try_solving(&mut self, max_positions: u64, max_steps: u64) -> bool {
        let usual = self.settings.max_positions;
        self.settings.max_positions = Some(usual.map_or(max_positions, |limit| limit.min(max_positions)));
        let is_solved = self.on_the_side(max_steps, |analysis| analysis.table(ValueKind::Outcome).is_ok());
        self.settings.max_positions = usual;
        self.progress = None;
        is_solved
    }

    /// Runs `attempt` with at most `max_steps`, and then gives its steps back.
    pub fn on_the_side<T>(&mut self, max_steps: u64, attempt: impl FnOnce(&mut Self) -> T) -> T {
        let steps_left = self.arbiter.rules.machine.steps_left;
        self.arbiter.rules.machine.steps_left = steps_left.min(i64::try_from(max_steps).unwrap_or(i64::MAX));
        let result = attempt(self);
        self.arbiter.rules.machine.steps_left = steps_left;
        result
    }

    /// The status of a start, which is an error unless it fits its types and is finished or in range.
    pub fn admit(&mut self, position: &[i64]) -> Result<Status, Failure> {
        let (rules, bounds) = self.arbiter.rules_and_bounds()?;
        bounds.admit(rules, position)
    }

    /// The available moves of `position`, in declaration order.
    pub fn successors(&mut self, position: &[i64]) -> Result<Vec<Successor>, Failure> {
        self.arbiter.successors(position)
    }

    /// What the clause `show` draws.
    pub fn grids(&mut self, position: &[i64]) -> Result<Vec<Grid>, Failure> {
        self.arbiter.rules.show(position).map_err(|fault| Failure::from(fault).at(position))
    }

    /// The start, if `start` gives exactly one.
    pub fn only_start(&mut self) -> Result<Option<Vec<i64>>, Failure> {
        let mut first: Option<Vec<i64>> = None;
        let (rules, bounds) = self.arbiter.rules_and_bounds()?;
        let listed = bounds.starts(rules, |start, _| {
            if first.get_or_insert_with(|| start.to_vec()) == start {
                Ok(())
            } else {
                Err(GiveUp::OtherKind.into())
            }
        });
        match listed {
            Err(failure) if failure.is_give_up() => Ok(None),
            listed => listed.map(|()| first),
        }
    }

    /// Every member of the class of a legal position.
    pub fn members(&mut self, position: &[i64]) -> Result<Vec<Vec<i64>>, Failure> {
        self.arbiter.key(position)?;
        let Arbiter { folder, rules, .. } = &mut self.arbiter;
        let Some(folder) = folder else { return Ok(vec![position.to_vec()]) };
        let mut members = Vec::new();
        folder.for_each_member(rules, position, &mut |member| {
            if members.len() == MAX_LISTED {
                return Err(Problem::Unsupported("has a class with too many members to list").into());
            }
            memory::push(&mut members, member.to_vec())?;
            Ok(true)
        })?;
        Ok(members)
    }
}
