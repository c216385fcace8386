//! One game with one set of params, and what has been found out about it.

use super::interpreter::Interpreter;
use super::machine::Machine;
use super::program::Program;
use super::search::Memo;
use crate::diagnostic::{Diagnostic, Location};
use crate::game::Game;
use foregone_engine::arithmetic::Fault;
use foregone_engine::failure::{Advice, Failure, Problem};
use foregone_engine::rules::{Rules, Status, Tuning};
use foregone_engine::score::Score;
use foregone_engine::solve::{self, Goal, Job, Strategy};
use foregone_engine::space::build::Bounds;
use foregone_engine::table::RawTable;
use foregone_engine::{Outcome, Progress, memory};
use std::collections::BTreeSet;

/// The most moves that are listed for one position.
const MAX_SUCCESSORS: usize = 1 << 22;

/// How a game is to be solved.
#[derive(Clone, Copy)]
pub struct Settings<'a> {
    /// `None` is the default for run time.
    pub max_positions: Option<u64>,
    pub max_steps: u64,
    pub advice: Advice,
    pub strategy: Strategy,
    pub on_progress: Option<&'a dyn Fn(Progress)>,
}

/// An available move, and what it leads to.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Successor {
    pub choice: usize,
    pub binders: Vec<i64>,
    /// One position, or several in a row after a `split`.
    pub position: Vec<i64>,
    pub keeps_turn: bool,
}

/// Answers questions about a game, solving it when one needs that.
pub struct Analysis<'a> {
    pub game: &'a Game,
    pub(super) rules: Interpreter<'a>,
    settings: Settings<'a>,
    bounds: Option<Bounds>,
    pub(super) outcomes: Option<RawTable>,
    grundy_values: Option<RawTable>,
    starts: Option<BTreeSet<Vec<i64>>>,
    pub(super) memo: Memo,
    /// The fast path that solved the outcomes.
    pub fast_path: Option<&'static str>,
    /// Whether solving has shown that play cannot repeat.
    pub is_acyclic: bool,
}

impl<'a> Analysis<'a> {
    /// `program` must be compiled from `game`, and `params` is the row of its params.
    pub fn new(game: &'a Game, program: &'a Program, params: Vec<i64>, settings: Settings<'a>) -> Self {
        let rules = Interpreter::new(Machine::new(program, params, settings.max_steps));
        let (bounds, outcomes, grundy_values, starts, memo) = Default::default();
        Self {
            game,
            rules,
            settings,
            bounds,
            outcomes,
            grundy_values,
            starts,
            memo,
            fast_path: None,
            is_acyclic: false,
        }
    }

    /// Starts afresh with other params, but with only the steps that are left.
    pub fn set_params(&mut self, params: Vec<i64>) {
        self.rules.machine.params = params;
        (self.bounds, self.outcomes, self.grundy_values, self.starts, self.memo) = Default::default();
    }

    /// Gives the starts of a game that was checked for `Purpose::GivenStarts`.
    pub fn set_starts(&mut self, starts: Vec<Vec<i64>>) {
        self.rules.given_starts = Some(starts);
        (self.outcomes, self.grundy_values, self.starts) = Default::default();
    }

    /// The table of outcomes or of Grundy values, solved on first use.
    pub fn table(&mut self, goal: Goal) -> Result<&RawTable, Failure> {
        let table = match goal {
            Goal::Outcomes => &mut self.outcomes,
            Goal::Grundy => &mut self.grundy_values,
        };
        if let Some(table) = table {
            return Ok(table);
        }
        let Settings { max_positions, strategy, on_progress, .. } = self.settings;
        let mut report = |progress| on_progress.into_iter().for_each(|report| report(progress));
        let mut job = Job { max_positions, strategy, on_progress: Some(&mut report), ..Job::new(goal) };
        let solved = solve::solve(&mut self.rules, &self.game.schema, &mut job)?;
        self.fast_path = self.fast_path.or(job.fast_path);
        self.is_acyclic = job.is_acyclic;
        Ok(table.insert(solved))
    }

    /// Solves the outcomes if that takes no more than these limits, and says whether it did. Its steps
    /// are not counted, and a failure leaves bounded search to do what it can.
    pub fn try_solving(&mut self, max_positions: u64, max_steps: u64) -> bool {
        let usual = self.settings.max_positions;
        self.settings.max_positions = Some(usual.map_or(max_positions, |limit| limit.min(max_positions)));
        let is_solved = self.on_the_side(max_steps, |analysis| analysis.table(Goal::Outcomes).is_ok());
        self.settings.max_positions = usual;
        is_solved
    }

    /// The outcome, if a search of up to `max_steps` finds it within `plies`. Its steps are not counted.
    pub fn try_search(&mut self, position: &[i64], plies: u64, max_steps: u64) -> Option<Outcome> {
        self.on_the_side(max_steps, |analysis| analysis.outcome_within(position, plies)).ok()?
    }

    /// Runs `attempt` with at most `max_steps`, and then gives its steps back.
    fn on_the_side<T>(&mut self, max_steps: u64, attempt: impl FnOnce(&mut Self) -> T) -> T {
        let steps_left = self.rules.machine.steps_left;
        self.rules.machine.steps_left = steps_left.min(i64::try_from(max_steps).unwrap_or(i64::MAX));
        let result = attempt(self);
        self.rules.machine.steps_left = steps_left;
        result
    }

    /// The table, if it has been solved.
    pub fn solved(&self, goal: Goal) -> Option<&RawTable> {
        if goal == Goal::Outcomes { self.outcomes.as_ref() } else { self.grundy_values.as_ref() }
    }

    /// The table that says which positions there are: of Grundy values if the game splits.
    pub fn main_table(&mut self) -> Result<&RawTable, Failure> {
        self.table(if self.game.schema.splits { Goal::Grundy } else { Goal::Outcomes })
    }

    fn rules_and_bounds(&mut self) -> Result<(&mut Interpreter<'a>, &Bounds), Failure> {
        match &mut self.bounds {
            Some(bounds) => Ok((&mut self.rules, bounds)),
            empty => {
                let bounds = Bounds::of(&mut self.rules, &self.game.schema)?;
                Ok((&mut self.rules, empty.insert(bounds)))
            }
        }
    }

    /// What `legal`, the types and `ends` say of any position.
    pub fn status(&mut self, position: &[i64]) -> Result<Status, Failure> {
        self.rules.judge(position).map_err(|fault| Failure::from(fault).at(position))
    }

    /// The same for a start, which is an error unless it fits its types and is finished or in range.
    pub fn admit(&mut self, position: &[i64]) -> Result<Status, Failure> {
        let (rules, bounds) = self.rules_and_bounds()?;
        bounds.admit(rules, position)
    }

    /// The available moves of `position`, in declaration order.
    pub fn successors(&mut self, position: &[i64]) -> Result<Vec<Successor>, Failure> {
        let mut found = Vec::new();
        if self.status(position)? != Status::Open {
            return Ok(found);
        }
        let (rules, bounds) = self.rules_and_bounds()?;
        let listed = rules.moves(position, |rules, offer| {
            if !bounds.allows(rules, offer)? {
                return Ok(());
            }
            if found.len() == MAX_SUCCESSORS {
                return Err(Problem::Unsupported(
                    "has a position with too many moves to list; narrow its binders",
                )
                .into());
            }
            rules.spend(64)?;
            let (binders, position) = (offer.binders.to_vec(), offer.parts.to_vec());
            memory::push(
                &mut found,
                Successor { choice: offer.choice, binders, position, keeps_turn: offer.keeps_turn },
            )
        });
        listed.map(|()| found).map_err(|failure| failure.at(position))
    }

    /// The score of a legal position that is finished, by `ends` or by being stuck.
    pub fn final_score(&mut self, position: &[i64]) -> Result<Option<Score>, Failure> {
        let status = self.status(position)?;
        if status != Status::Open {
            return Ok(Some(status.score()));
        }
        let (rules, bounds) = self.rules_and_bounds()?;
        let mut has_move = false;
        let tried = rules.moves(position, |rules, offer| {
            has_move = has_move || bounds.allows(rules, offer)?;
            Ok(())
        });
        let verdict =
            tried.and_then(|()| Ok(if has_move { None } else { Some(rules.stuck(position)?.score()) }));
        verdict.map_err(|failure| failure.at(position))
    }

    /// Whether a legal position is finished.
    pub fn is_over(&mut self, position: &[i64]) -> Result<bool, Failure> {
        match self.outcomes.as_ref().and_then(|table| table.score(position).outcome()?.plies()) {
            Some(plies) => Ok(plies == 0),
            None => Ok(self.final_score(position)?.is_some()),
        }
    }

    /// Whether `position` is one that `start` gives. Without that clause, every position in the ranges is.
    pub fn is_start(&mut self, position: &[i64]) -> Result<bool, Failure> {
        if !self.game.schema.has_start {
            return Ok(!self.main_table()?.score(position).is_mark());
        }
        Ok(self.starts()?.contains(position))
    }

    /// The start, if `start` gives exactly one.
    pub fn only_start(&mut self) -> Result<Option<Vec<i64>>, Failure> {
        let starts = self.starts()?;
        Ok(starts.first().filter(|_| starts.len() == 1).cloned())
    }

    fn starts(&mut self) -> Result<&BTreeSet<Vec<i64>>, Failure> {
        if self.starts.is_none() {
            let (limit, mut starts) = (self.settings.max_positions.unwrap_or(1 << 24), BTreeSet::new());
            let (rules, bounds) = self.rules_and_bounds()?;
            bounds.starts(rules, |start, _| {
                match starts.insert(start.to_vec()) && starts.len() as u64 > limit {
                    true => Err(Failure::from(Problem::TooManyReached { limit }).reaching(start)),
                    false => Ok(()),
                }
            })?;
            self.starts = Some(starts);
        }
        Ok(self.starts.get_or_insert_default())
    }

    /// The score in the table, or that of a finished position outside it. Any other gets a mark.
    pub fn score(&mut self, goal: Goal, position: &[i64]) -> Result<Score, Failure> {
        let score = self.table(goal)?.score(position);
        Ok(if score.is_mark() {
            self.rules.judge(position).map_or(Score::ABSENT, Status::score)
        } else {
            score
        })
    }

    /// The outcome of `position`, as `Table::outcome` gives it.
    pub fn outcome(&mut self, position: &[i64]) -> Result<Option<Outcome>, Failure> {
        Ok(self.score(Goal::Outcomes, position)?.outcome())
    }

    /// The Grundy value of `position`, as `GrundyTable::grundy` gives it.
    pub fn grundy(&mut self, position: &[i64]) -> Result<Option<u32>, Failure> {
        let score = self.score(Goal::Grundy, position)?;
        Ok((!score.is_mark()).then_some(score.0 as u32))
    }

    /// The first move of a position with the given outcome that keeps to it.
    pub fn best_move(&mut self, position: &[i64], outcome: Outcome) -> Result<Option<Successor>, Failure> {
        for successor in self.successors(position)? {
            let after = match outcome.plies() {
                Some(plies) => self.outcome_within(&successor.position, plies.saturating_sub(1).into())?,
                None => self.outcome(&successor.position)?,
            };
            if after.is_some_and(|after| {
                Score::by_best_move(Score::of(after).rank(successor.keeps_turn)).is(Score::of(outcome))
            }) {
                return Ok(Some(successor));
            }
        }
        Ok(None)
    }

    /// The error for a failure that this analysis has just returned, pointing at its cause.
    pub fn diagnose(&self, failure: &Failure) -> Diagnostic {
        Diagnostic {
            location: self.locate(failure),
            message: failure.explain(&self.game.schema, self.settings.advice).to_string(),
        }
    }

    fn locate(&self, Failure(witness): &Failure) -> Location {
        let (game, site) = (self.game, self.rules.machine.blame.1);
        match (&witness.problem, &witness.choice, witness.start) {
            (Problem::Fault(Fault::Arithmetic(..) | Fault::Check(..)), ..) if site != 0 => game.sites[site],
            (
                Problem::EmptyRange(field, _)
                | Problem::RangeBeyondType(field, _)
                | Problem::TooManyCombinations { widest: field, .. },
                ..,
            ) => game.field_locations[*field],
            (_, Some((choice, _)), _) => game.moves[*choice].location,
            (_, _, Some(start)) => game.starts[start].location,
            (Problem::OutOfRange(slot, _), ..) => game.field_locations[game.schema.owner(*slot).0],
            _ => game.sites[0],
        }
    }
}
