//! One game with one set of params, and what has been found out about it.

use super::search::Memo;
use crate::diagnostic::{Diagnostic, Location};
use crate::game::Game;
use crate::vm::interpreter::Interpreter;
use crate::vm::machine::Machine;
use crate::vm::program::Program;
use foregone_engine::model::arithmetic::Fault;
use foregone_engine::model::failure::{Advice, Failure, Problem};
use foregone_engine::model::rules::{Rules, Stakes, Status, Tuning, ValueKind};
use foregone_engine::solve::{self, Job, Strategy};
use foregone_engine::space::build::Bounds;
use foregone_engine::space::symmetry::Folder;
use foregone_engine::table::RawTable;
use foregone_engine::value::{Cell, Ending, Nimber, OutcomeCode, Value};
use foregone_engine::{Outcome, Progress, support::memory};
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
    pub stakes: Stakes,
    /// The values of its `chance` binders.
    pub drawn: Vec<i64>,
}

/// Answers questions about a game, solving it when one needs that.
pub struct Analysis<'a> {
    pub game: &'a Game,
    pub(super) rules: Interpreter<'a>,
    settings: Settings<'a>,
    bounds: Option<Bounds>,
    tables: Tables,
    /// The goal whose table came from a file. It stays when the starts change.
    pub(super) loaded: Option<ValueKind>,
    starts: Option<BTreeSet<Vec<i64>>>,
    /// The least member of each start's class. It is empty until it is needed.
    start_keys: BTreeSet<Vec<i64>>,
    folder: Option<Folder>,
    /// Whether solving checks every member of every class.
    pub check_symmetry: bool,
    /// The most threads that solving uses. 0 is one for each core.
    pub threads: usize,
    /// The precision of expectations, if not that of the game.
    pub precision: Option<f64>,
    /// The error that the precision permits in the table, once a query has needed it.
    pub(super) permitted_error: Option<f64>,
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
        Self {
            game,
            rules,
            settings,
            bounds: None,
            tables: Tables::default(),
            loaded: None,
            starts: None,
            start_keys: BTreeSet::new(),
            folder: None,
            check_symmetry: false,
            threads: 0,
            precision: None,
            permitted_error: None,
            memo: Memo::default(),
            fast_path: None,
            is_acyclic: false,
        }
    }

    /// Starts afresh with other params, but with only the steps that are left.
    pub fn set_params(&mut self, params: Vec<i64>) {
        self.rules.machine.params = params;
        self.bounds = None;
        self.loaded = None;
        self.folder = None;
        self.tables = Tables::default();
        self.starts = None;
        self.start_keys.clear();
        self.memo = Memo::default();
    }

    /// Gives the starts of a game that was checked for `Purpose::GivenStarts`.
    pub fn set_starts(&mut self, starts: Vec<Vec<i64>>) {
        self.rules.given_starts = Some(starts);
        self.tables.0.retain(|(goal, _)| Some(*goal) == self.loaded);
        self.starts = None;
        self.start_keys.clear();
    }

    /// The table of outcomes or of Grundy values, solved on first use.
    pub fn table(&mut self, goal: ValueKind) -> Result<&RawTable, Failure> {
        if self.tables.get(goal).is_none() {
            let solved = self.solve(goal)?;
            self.keep(goal, solved);
        }
        Ok(self.tables.get(goal).expect("it has just been solved"))
    }

    pub(super) fn keep(&mut self, goal: ValueKind, table: RawTable) {
        self.tables.0.push((goal, table));
    }

    fn solve(&mut self, goal: ValueKind) -> Result<RawTable, Failure> {
        let Settings { max_positions, strategy, on_progress, .. } = self.settings;
        let mut report = |progress| on_progress.into_iter().for_each(|report| report(progress));
        let mut job = Job { max_positions, strategy, on_progress: Some(&mut report), ..Job::new(goal) };
        job.check_symmetry = self.check_symmetry.then_some(true);
        job.threads = self.threads;
        job.precision = self.precision;
        self.permitted_error = None;
        let solve = if self.game.schema.kind.has_outcomes() { solve::solve } else { solve::solve_values };
        let solved = solve(&mut self.rules, &self.game.schema, &mut job)?;
        self.fast_path = self.fast_path.or(job.fast_path);
        self.is_acyclic = job.is_acyclic;
        Ok(solved)
    }

    /// Solves the outcomes if that takes no more than these limits, and says whether it did. Its steps
    /// are not counted, and a failure leaves bounded search to do what it can.
    pub fn try_solving(&mut self, max_positions: u64, max_steps: u64) -> bool {
        let usual = self.settings.max_positions;
        self.settings.max_positions = Some(usual.map_or(max_positions, |limit| limit.min(max_positions)));
        let is_solved = self.on_the_side(max_steps, |analysis| analysis.table(ValueKind::Outcome).is_ok());
        self.settings.max_positions = usual;
        is_solved
    }

    /// Runs `attempt` with at most `max_steps`, and then gives its steps back.
    pub fn on_the_side<T>(&mut self, max_steps: u64, attempt: impl FnOnce(&mut Self) -> T) -> T {
        let steps_left = self.rules.machine.steps_left;
        self.rules.machine.steps_left = steps_left.min(i64::try_from(max_steps).unwrap_or(i64::MAX));
        let result = attempt(self);
        self.rules.machine.steps_left = steps_left;
        result
    }

    /// The table, if it has been solved.
    pub fn solved(&self, goal: ValueKind) -> Option<&RawTable> {
        self.tables.get(goal)
    }

    /// The table that says which positions there are: of Grundy values if the game splits.
    pub fn main_table(&mut self) -> Result<&RawTable, Failure> {
        let schema = &self.game.schema;
        self.table(self.loaded.unwrap_or(if schema.splits { ValueKind::Grundy } else { schema.kind }))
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

    /// The range of each slot.
    pub fn bounds(&mut self) -> Result<&Bounds, Failure> {
        Ok(self.rules_and_bounds()?.1)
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
            let binders = offer.binders.to_vec();
            let position = offer.parts.to_vec();
            memory::push(
                &mut found,
                Successor {
                    choice: offer.choice,
                    binders,
                    position,
                    keeps_turn: offer.keeps_turn,
                    stakes: offer.stakes(),
                    drawn: offer.draw.map_or(Vec::new(), |draw| draw.values.to_vec()),
                },
            )
        });
        listed.map(|()| found).map_err(|failure| failure.at(position))
    }

    /// The outcome of a legal position that is finished, by `ends` or by being stuck.
    pub fn final_outcome(&mut self, position: &[i64]) -> Result<Option<OutcomeCode>, Failure> {
        let status = self.status(position)?;
        if status != Status::Open {
            return Ok(OutcomeCode::of_status(status));
        }
        let (rules, bounds) = self.rules_and_bounds()?;
        let mut has_move = false;
        let tried = rules.moves(position, |rules, offer| {
            has_move = has_move || bounds.allows(rules, offer)?;
            Ok(())
        });
        let verdict = tried
            .and_then(|()| Ok(if has_move { None } else { OutcomeCode::of_status(rules.stuck(position)?) }));
        verdict.map_err(|failure| failure.at(position))
    }

    /// Whether a legal position is finished.
    pub fn is_over(&mut self, position: &[i64]) -> Result<bool, Failure> {
        let outcome = match self.solved(ValueKind::Outcome) {
            Some(_) => Outcome::read(self.cell_inside(ValueKind::Outcome, position)?),
            None => None,
        };
        match outcome.and_then(Outcome::plies) {
            Some(plies) => Ok(plies == 0),
            None => Ok(self.status(position)? != Status::Open || self.final_outcome(position)?.is_some()),
        }
    }

    /// Whether `start` gives a member of the class of `position`. Without that clause, every position in the
    /// ranges is a start.
    pub fn is_start(&mut self, position: &[i64]) -> Result<bool, Failure> {
        let Some(key) = self.key(position)? else { return Ok(false) };
        if !self.game.schema.has_start {
            return Ok(self.main_table()?.find(&key).is_some());
        }
        if self.folder.is_none() {
            return Ok(self.starts()?.contains(&key));
        }
        if self.start_keys.is_empty() {
            let starts = self.starts()?.clone();
            let keys = starts.iter().filter_map(|start| self.key(start).transpose());
            self.start_keys = keys.collect::<Result<_, _>>()?;
        }
        Ok(self.start_keys.contains(&key))
    }

    /// The start, if `start` gives exactly one.
    pub fn only_start(&mut self) -> Result<Option<Vec<i64>>, Failure> {
        let starts = self.starts()?;
        Ok(starts.first().filter(|_| starts.len() == 1).cloned())
    }

    fn starts(&mut self) -> Result<&BTreeSet<Vec<i64>>, Failure> {
        if self.starts.is_none() {
            let limit = self.settings.max_positions.unwrap_or(1 << 24);
            let mut starts = BTreeSet::new();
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

    /// The slots by which a table knows `position`: the least member of its class. `None` if the bodies of its
    /// symmetry fail. Every lookup comes through here.
    pub fn key(&mut self, position: &[i64]) -> Result<Option<Vec<i64>>, Failure> {
        let mut key = position.to_vec();
        if self.folder.is_none() {
            self.folder = Folder::new(&mut self.rules, &self.game.schema);
        }
        match self.folder.as_ref().map_or(Ok(()), |folder| folder.least(&mut self.rules, &mut key)) {
            Ok(()) => Ok(Some(key)),
            Err(failure) if failure.is_exhaustion() => Err(failure),
            Err(_) => Ok(None),
        }
    }

    /// The cell of `position` in the table for `goal`, or a mark if the table lacks it.
    pub fn cell_inside(&mut self, goal: ValueKind, position: &[i64]) -> Result<Cell, Failure> {
        let key = self.key(position)?;
        let table = self.table(goal)?;
        Ok(key.map_or(Cell::ABSENT, |key| table.cell(&key)))
    }

    /// The same, or else the cell of a finished position, in a table of values of the kind `V`.
    pub fn cell<V: Value>(&mut self, goal: ValueKind, position: &[i64]) -> Result<Cell, Failure> {
        let cell = self.cell_inside(goal, position)?;
        Ok(if cell.is_mark() { V::finished(self.ending(position)) } else { cell })
    }

    /// What the rules alone say of `position`. A fault counts as illegal.
    pub(super) fn ending(&mut self, position: &[i64]) -> Ending {
        let status = self.rules.judge(position).unwrap_or(Status::Illegal);
        self.ending_with(status, position)
    }

    pub(super) fn ending_with(&mut self, status: Status, position: &[i64]) -> Ending {
        let is_finished = matches!(status, Status::Lost | Status::Won | Status::Drawn);
        let worth = if is_finished { self.rules.worth(position).unwrap_or(0) } else { 0 };
        Ending { status, worth, kind: self.game.schema.kind }
    }

    /// The outcome of `position`, as `Table::outcome` gives it.
    pub fn outcome(&mut self, position: &[i64]) -> Result<Option<Outcome>, Failure> {
        self.cell::<Outcome>(ValueKind::Outcome, position).map(Outcome::read)
    }

    /// The Grundy value of `position`, as `GrundyTable::grundy` gives it.
    pub fn grundy(&mut self, position: &[i64]) -> Result<Option<u32>, Failure> {
        Ok(Nimber::read(self.cell::<Nimber>(ValueKind::Grundy, position)?).map(|value| value.0))
    }

    /// The first move of a position with the given outcome that keeps to it.
    pub fn best_move(&mut self, position: &[i64], outcome: Outcome) -> Result<Option<Successor>, Failure> {
        for successor in self.successors(position)? {
            let after = match outcome.plies() {
                Some(plies) => self.outcome_within(&successor.position, plies.saturating_sub(1).into())?,
                None => self.outcome(&successor.position)?,
            };
            if after.is_some_and(|after| {
                OutcomeCode::of(after).rank(successor.keeps_turn).gives() == OutcomeCode::of(outcome)
            }) {
                return Ok(Some(successor));
            }
        }
        Ok(None)
    }

    /// The error for a failure that this analysis has just returned, pointing at its cause.
    pub fn diagnose(&self, failure: &Failure) -> Diagnostic {
        self.too_many_positions(failure, self.settings.advice.steps).unwrap_or_else(|| Diagnostic {
            location: self.locate(failure),
            message: failure.explain(&self.game.schema, self.settings.advice).to_string(),
        })
    }

    fn locate(&self, Failure(witness): &Failure) -> Location {
        let game = self.game;
        let site = self.rules.machine.blame.1;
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
}

/// The tables that have been solved, at most one for each goal.
#[derive(Default)]
struct Tables(Vec<(ValueKind, RawTable)>);

impl Tables {
    fn get(&self, goal: ValueKind) -> Option<&RawTable> {
        self.0.iter().find(|(held, _)| *held == goal).map(|(_, table)| table)
    }
}
