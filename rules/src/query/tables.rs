//! One game with one set of params, and its tables.

use super::Arbiter;
use crate::game::Game;
use crate::vm::interpreter::Interpreter;
use crate::vm::machine::Machine;
use crate::vm::program::Program;
use foregone_engine::model::failure::{Advice, Failure};
use foregone_engine::model::rules::ValueKind;
use foregone_engine::solve::{self, Job, Strategy};
use foregone_engine::table::RawTable;
use foregone_engine::value::{Cell, Worth};
use foregone_engine::{Outcome, Progress};

/// How a game is to be solved.
#[derive(Clone, Copy)]
pub struct Settings<'a> {
    /// `None` is the default for run time.
    pub max_positions: Option<u64>,
    pub max_steps: u64,
    pub advice: Advice,
    pub strategy: Strategy,
    /// Is given the two fields of a [`Progress`].
    pub on_progress: Option<&'a dyn Fn(u64, Option<u64>)>,
    /// Whether even a symmetry that is assumed is proved.
    pub check_symmetry: bool,
    /// 0 is one for each core.
    pub threads: usize,
    /// That of expectations, if not the game's own.
    pub precision: Option<f64>,
}

impl Settings<'_> {
    /// Those of a `Solver` that is told nothing.
    pub const RUN_TIME: Self = Self {
        max_positions: None,
        max_steps: u64::MAX,
        advice: Advice::RUN_TIME,
        strategy: Strategy::Auto,
        on_progress: None,
        check_symmetry: false,
        threads: 0,
        precision: None,
    };
}

/// The values of a game, each kind solved when it is first asked for.
pub struct Tables<'a> {
    pub game: &'a Game,
    pub arbiter: Arbiter<'a>,
    pub settings: Settings<'a>,
    /// At most one of each kind.
    pub held: Vec<(ValueKind, RawTable)>,
    /// The kind whose table came from a file.
    pub loaded: Option<ValueKind>,
    /// How far a solve that has just failed had come.
    pub progress: Option<Progress>,
    /// The fast path that solved the outcomes.
    pub fast_path: Option<&'static str>,
    /// Whether solving has shown that play cannot repeat.
    pub is_acyclic: bool,
}

impl<'a> Tables<'a> {
    /// `program` must be compiled from `game`, and `params` is the row of its params.
    pub fn new(game: &'a Game, program: &'a Program, params: Vec<i64>, settings: Settings<'a>) -> Self {
        let rules = Interpreter::new(Machine::new(program, params, settings.max_steps));
        Self {
            game,
            arbiter: Arbiter::new(&game.schema, rules, settings.max_positions.unwrap_or(1 << 24)),
            settings,
            held: Vec::new(),
            loaded: None,
            progress: None,
            fast_path: None,
            is_acyclic: false,
        }
    }

    /// Forgets every table, and goes on with other params and the steps that are left.
    pub fn reset(&mut self, params: Vec<i64>) {
        self.arbiter.set_params(params);
        self.loaded = None;
        self.held.clear();
    }

    /// The table of this kind, solved on first use.
    pub fn table(&mut self, kind: ValueKind) -> Result<&RawTable, Failure> {
        Ok(self.table_and_arbiter(kind)?.0)
    }

    /// The same, with the rules beside it.
    pub fn table_and_arbiter(&mut self, kind: ValueKind) -> Result<(&RawTable, &mut Arbiter<'a>), Failure> {
        let at = self.place_of(kind);
        if at == self.held.len() {
            let solved = self.solve(kind)?;
            self.held.push((kind, solved));
        }
        Ok((&self.held[at].1, &mut self.arbiter))
    }

    /// The table, if it has been solved.
    pub fn solved(&self, kind: ValueKind) -> Option<&RawTable> {
        Some(&self.held.get(self.place_of(kind))?.1)
    }

    fn place_of(&self, kind: ValueKind) -> usize {
        let mut at = 0;
        while at < self.held.len() && self.held[at].0 != kind {
            at += 1;
        }
        at
    }

    fn solve(&mut self, kind: ValueKind) -> Result<RawTable, Failure> {
        let Settings { max_positions, strategy, on_progress, threads, precision, .. } = self.settings;
        let mut report = |progress: Progress| {
            self.progress = Some(progress);
            if let Some(report) = on_progress {
                report(progress.done, progress.total);
            }
        };
        let mut job = Job {
            max_positions,
            strategy,
            threads,
            precision,
            check_symmetry: self.settings.check_symmetry.then_some(true),
            on_progress: Some(&mut report),
            ..Job::new(kind)
        };
        let solved = solve::solve(&mut self.arbiter.rules, &self.game.schema, &mut job)?;
        self.fast_path = self.fast_path.or(job.fast_path);
        self.is_acyclic = job.is_acyclic;
        self.progress = None;
        Ok(solved)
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

    /// The cell of `position` in the table of this `kind`, or a mark if the table lacks it.
    pub fn cell_inside(&mut self, kind: ValueKind, position: &[i64]) -> Result<Cell, Failure> {
        let key = self.arbiter.key(position)?;
        let table = self.table(kind)?;
        Ok(key.map_or(Cell::ABSENT, |key| table.cell(&key)))
    }

    /// The value of a position that is in the table of this `kind`, or finished.
    pub fn worth(&mut self, kind: ValueKind, position: &[i64]) -> Result<Option<Worth>, Failure> {
        if let Some(inside) = Worth::read(kind, self.cell_inside(kind, position)?) {
            return Ok(Some(inside));
        }
        let (table, arbiter) = self.table_and_arbiter(kind)?;
        arbiter.probe(kind, table, &[], |probe| probe.worth(&position.to_vec()))
    }

    /// The outcome of `position`, as `Table::outcome` gives it.
    pub fn outcome(&mut self, position: &[i64]) -> Result<Option<Outcome>, Failure> {
        Ok(self.worth(ValueKind::Outcome, position)?.and_then(Worth::outcome))
    }

    /// The Grundy value of `position`, as `GrundyTable::grundy` gives it.
    pub fn grundy(&mut self, position: &[i64]) -> Result<Option<u32>, Failure> {
        Ok(self.worth(ValueKind::Grundy, position)?.and_then(Worth::grundy))
    }

    /// The outcome of `position` if it is a win, or else if it is a loss, and takes at most `plies`.
    pub fn look_up_within(
        &mut self,
        position: &[i64],
        is_win: bool,
        plies: u64,
    ) -> Result<Option<Outcome>, Failure> {
        let is_near = |outcome: &Outcome| outcome.plies().is_some_and(|needed| u64::from(needed) <= plies);
        Ok(self.outcome(position)?.filter(|outcome| outcome.is_win() == is_win && is_near(outcome)))
    }
}
