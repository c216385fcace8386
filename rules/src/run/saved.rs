//! Saving an analysis's table, and loading one in place of solving.

use super::analysis::Analysis;
use crate::game::Game;
use crate::types::Layout;
use foregone_engine::LoadError;
use foregone_engine::bytes::Bytes;
use foregone_engine::failure::Failure;
use foregone_engine::params::{Form, Shape};
use foregone_engine::rules::{Rules, Status};
use foregone_engine::solve::Goal;
use foregone_engine::table::saved::{Examiner, Signature, audit, kind_of};
use foregone_engine::table::{Identity, RawTable};
use foregone_engine::value::{Cell, Ending, Expectation, Kind, Nimber, Outcome, Reached, Score, Value};
use std::marker::PhantomData;

/// A [`Shape`] that owns its limits.
pub struct ParamShape {
    pub form: Form,
    pub limits: Vec<(i64, i64)>,
}

impl ParamShape {
    /// The slots of the param numbered `at` in `row`, if it has this shape.
    pub fn slots<'r>(&self, row: &'r [i64], at: usize) -> &'r [i64] {
        let first = row[at] as usize;
        match self.form {
            Form::Scalar => &row[at..=at],
            Form::Group => &row[first..][..self.limits.len()],
            Form::List => &row[first + 1..][..row[first] as usize * self.limits.len()],
        }
    }
}

impl Game {
    /// How each param lies in the row.
    pub fn param_shapes(&self) -> Vec<ParamShape> {
        self.params.iter().map(|param| shape(&param.ty)).collect()
    }

    /// The kinds of table that the game has. The first is the one that is saved.
    pub fn table_kinds(&self) -> Vec<Kind> {
        let schema = &self.schema;
        let kinds = [
            (schema.kind.has_outcomes() && !schema.splits).then_some(Kind::Outcome),
            schema.grundy.then_some(Kind::Grundy),
            schema.kind.has_scores().then_some(Kind::Score),
            schema.kind.has_chance.then_some(Kind::Expectation),
        ];
        kinds.into_iter().flatten().collect()
    }

    /// What the header of its table of this kind says.
    pub fn identity(&self, kind: Kind) -> Identity {
        Identity { kind, fingerprint: self.fingerprint, width: self.schema.width() }
    }

    /// The table in a file, of whichever of the game's kinds it holds. [`Analysis::adopt`] checks its values.
    pub fn open_table(&self, bytes: Vec<u8>) -> Result<Opened, LoadError> {
        let kinds = self.table_kinds();
        let kind = kind_of(&bytes).filter(|kind| kinds.contains(kind)).unwrap_or(kinds[0]);
        let shapes = self.param_shapes();
        let params: Vec<_> =
            shapes.iter().map(|shape| Shape { form: shape.form, limits: &shape.limits }).collect();
        let signature =
            Signature { fingerprint: self.fingerprint, width: self.schema.width(), params: &params };
        Ok(Opened { kind, table: RawTable::open(Bytes::Owned(bytes), kind, &signature)? })
    }
}

fn shape(ty: &Layout) -> ParamShape {
    let limits = |layout: &Layout| {
        let mut leaves = Vec::new();
        layout.push_leaves(&mut leaves);
        leaves.into_iter().map(Layout::limits).collect()
    };
    match ty {
        Layout::Str => ParamShape { form: Form::List, limits: vec![(0, u8::MAX.into())] },
        Layout::List(item) => ParamShape { form: Form::List, limits: limits(item) },
        Layout::Int(_) | Layout::Bool | Layout::Enum(_) => {
            ParamShape { form: Form::Scalar, limits: limits(ty) }
        }
        _ => ParamShape { form: Form::Group, limits: limits(ty) },
    }
}

/// A table whose file is whole, and has the game's fingerprint.
#[derive(Debug, Clone)]
pub struct Opened {
    pub kind: Kind,
    pub table: RawTable,
}

/// What is solved to get a table of this kind.
pub fn goal_of(kind: Kind) -> Goal {
    match kind {
        Kind::Outcome => Goal::Outcomes,
        Kind::Grundy => Goal::Grundy,
        Kind::Score => Goal::Scores,
        Kind::Expectation => Goal::Chances,
    }
}

impl Analysis<'_> {
    /// The table of this kind as a file. It is solved first if need be.
    pub fn to_bytes(&mut self, kind: Kind) -> Result<Vec<u8>, Failure> {
        let identity = self.game.identity(kind);
        Ok(self.table(goal_of(kind))?.to_small(identity)?.0)
    }

    /// Starts afresh with the params of a saved table, and answers from it, if its values agree with the rules.
    pub fn adopt(&mut self, Opened { kind, table }: Opened) -> Result<(), LoadError> {
        self.set_params(table.params().to_vec());
        match kind {
            Kind::Outcome => self.audit::<Outcome>(&table),
            Kind::Grundy => self.audit::<Nimber>(&table),
            Kind::Score => self.audit::<Score>(&table),
            Kind::Expectation => self.audit::<Expectation>(&table),
        }?;
        self.keep(goal_of(kind), table);
        self.loaded = Some(goal_of(kind));
        Ok(())
    }

    fn audit<V: Value>(&mut self, table: &RawTable) -> Result<(), LoadError> {
        let position = vec![0; self.game.schema.width()];
        // The limit on steps is for solving, and one that is low must not make a table look wrong.
        let steps_left = std::mem::replace(&mut self.rules.machine.steps_left, AUDIT_STEPS);
        let audited = audit::<V>(
            table,
            &mut Interpreted::<V> { analysis: self, table, position, has_given_up: false, kind: PhantomData },
        );
        self.rules.machine.steps_left = steps_left;
        audited
    }
}

/// The check of a sample ends early after this many steps.
const AUDIT_STEPS: i64 = 1 << 25;

/// The rules as the interpreter runs them.
struct Interpreted<'r, 'a, V> {
    analysis: &'r mut Analysis<'a>,
    table: &'r RawTable,
    position: Vec<i64>,
    has_given_up: bool,
    kind: PhantomData<V>,
}

impl<V: Value> Interpreted<'_, '_, V> {
    fn cell(&mut self, position: &[i64]) -> Cell {
        let key = self.analysis.key(position).ok().flatten();
        let cell = key.map_or(Cell::ABSENT, |key| self.table.cell(&key));
        if cell.is_mark() { V::finished(self.analysis.ending(position)) } else { cell }
    }
}

impl<V: Value> Examiner for Interpreted<'_, '_, V> {
    fn turn_to(&mut self, place: usize) -> bool {
        self.table.index.position(place, &mut self.position);
        self.analysis.game.schema.misfit(&self.position).is_none()
            && matches!(self.analysis.key(&self.position), Ok(Some(key)) if self.table.find(&key) == Some(place))
    }

    fn ending(&mut self) -> Ending {
        self.analysis.ending(&self.position)
    }

    fn stuck(&mut self) -> Ending {
        let status = self.analysis.rules.stuck(&self.position).unwrap_or(Status::Illegal);
        self.analysis.ending_with(status, &self.position)
    }

    fn is_spent(&self) -> bool {
        self.has_given_up || self.analysis.rules.machine.steps_left <= 0
    }

    fn results(&mut self, visit: &mut dyn FnMut(Reached) -> bool) {
        let successors = match self.analysis.successors(&self.position) {
            Ok(successors) => successors,
            Err(failure) => {
                self.has_given_up = failure.is_exhaustion();
                visit(Reached::MISSING);
                return;
            }
        };
        let width = self.position.len();
        for successor in successors {
            let parts = successor.position.chunks(width).map(|part| self.cell(part));
            let cell = parts.reduce(Nimber::sum).unwrap_or(Cell::ABSENT);
            if !visit(Reached { cell, keeps_turn: successor.keeps_turn, stakes: successor.stakes }) {
                return;
            }
        }
    }
}
