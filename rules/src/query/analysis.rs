//! One game with one set of params, and what has been found out about it.

use super::{Arbiter, Successor};
use crate::game::Game;
use crate::vm::MachineCode;
use crate::vm::interpreter::Interpreter;
use crate::vm::machine::Machine;
use crate::vm::program::Program;
use foregone_engine::Progress;
use foregone_engine::model::failure::{Advice, Failure};
use foregone_engine::model::rules::{Status, ValueKind};
use foregone_engine::search::Searcher;
use foregone_engine::solve::{self, Job, Strategy};
use foregone_engine::table::RawTable;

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

/// Answers questions about a game, solving it when one needs that.
pub struct Analysis<'a> {
    pub game: &'a Game,
    pub arbiter: Arbiter<'a>,
    pub(super) settings: Settings<'a>,
    /// At most one of each kind.
    pub(super) tables: Vec<(ValueKind, RawTable)>,
    /// The kind whose table came from a file. It stays when the starts change.
    pub(super) loaded: Option<ValueKind>,
    /// Whether solving checks every member of every class.
    pub check_symmetry: bool,
    /// The most threads that solving uses. 0 is one for each core.
    pub threads: usize,
    /// The precision of expectations, if not that of the game.
    pub precision: Option<f64>,
    pub(super) searcher: Option<Searcher>,
    /// How far a solve that has just failed had come.
    pub(super) progress: Option<Progress>,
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
            arbiter: Arbiter::new(&game.schema, rules, settings.max_positions.unwrap_or(1 << 24)),
            settings,
            tables: Vec::new(),
            loaded: None,
            check_symmetry: false,
            threads: 0,
            precision: None,
            searcher: None,
            progress: None,
            fast_path: None,
            is_acyclic: false,
        }
    }

    /// Lets `code`, which must be made from the same game, run the rules wherever it can.
    pub fn use_machine_code(&mut self, code: &dyn MachineCode) {
        let rules = &mut self.arbiter.rules;
        rules.code = Some(code.for_params(&rules.machine.params));
    }

    /// Starts afresh with other params, but with only the steps that are left.
    pub fn set_params(&mut self, params: Vec<i64>) {
        self.arbiter.set_params(params);
        self.loaded = None;
        self.tables.clear();
        self.searcher = None;
    }

    /// Gives the starts of a game that was checked for `Purpose::GivenStarts`.
    pub fn set_starts(&mut self, starts: Vec<Vec<i64>>) {
        self.arbiter.rules.given_starts = Some(starts);
        self.arbiter.forget_starts();
        self.tables.retain(|(kind, _)| Some(*kind) == self.loaded);
    }

    /// The table of this kind, solved on first use.
    pub fn table(&mut self, kind: ValueKind) -> Result<&RawTable, Failure> {
        Ok(self.table_and_arbiter(kind)?.0)
    }

    pub(super) fn table_and_arbiter(
        &mut self,
        kind: ValueKind,
    ) -> Result<(&RawTable, &mut Arbiter<'a>), Failure> {
        let at = self.tables.iter().position(|(held, _)| *held == kind).unwrap_or(self.tables.len());
        if at == self.tables.len() {
            let solved = self.solve(kind)?;
            self.tables.push((kind, solved));
        }
        Ok((&self.tables[at].1, &mut self.arbiter))
    }

    fn solve(&mut self, kind: ValueKind) -> Result<RawTable, Failure> {
        let Settings { max_positions, strategy, on_progress, .. } = self.settings;
        let mut report = |progress| {
            self.progress = Some(progress);
            if let Some(report) = on_progress {
                report(progress);
            }
        };
        let mut job = Job { max_positions, strategy, on_progress: Some(&mut report), ..Job::new(kind) };
        job.check_symmetry = self.check_symmetry.then_some(true);
        job.threads = self.threads;
        job.precision = self.precision;
        let solved = solve::solve(&mut self.arbiter.rules, &self.game.schema, &mut job)?;
        self.fast_path = self.fast_path.or(job.fast_path);
        self.is_acyclic = job.is_acyclic;
        self.progress = None;
        Ok(solved)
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

    /// The table, if it has been solved.
    pub fn solved(&self, kind: ValueKind) -> Option<&RawTable> {
        self.tables.iter().find(|(held, _)| *held == kind).map(|(_, table)| table)
    }

    /// The kind of the table that says which positions there are.
    pub fn main_kind(&self) -> ValueKind {
        let schema = &self.game.schema;
        self.loaded.unwrap_or(if schema.splits { ValueKind::Grundy } else { schema.kind })
    }

    /// That table.
    pub fn main_table(&mut self) -> Result<&RawTable, Failure> {
        self.table(self.main_kind())
    }

    /// As [`Arbiter::admit`].
    pub fn admit(&mut self, position: &[i64]) -> Result<Status, Failure> {
        self.arbiter.admit(position)
    }

    /// As [`Arbiter::successors`].
    pub fn successors(&mut self, position: &[i64]) -> Result<Vec<Successor>, Failure> {
        self.arbiter.successors(position)
    }
}
