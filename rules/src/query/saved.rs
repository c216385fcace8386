//! Saving an analysis's table, and loading one in place of solving.

use super::analysis::Analysis;
use crate::game::Game;
use crate::types::Layout;
use foregone_engine::LoadError;
use foregone_engine::model::failure::Failure;
use foregone_engine::model::layout::Constant;
use foregone_engine::model::param_shapes::{Shape, has_shapes};
use foregone_engine::model::rules::ValueKind;
use foregone_engine::model::rules::{Rules, Status};
use foregone_engine::support::bytes::{Bytes, Row};
use foregone_engine::table::saved::{Examiner, Signature, audit, kind_of};
use foregone_engine::table::{Identity, RawTable};
use foregone_engine::value::{Cell, Ending, Expectation, Nimber, Outcome, Reached, Score, Value};
use std::marker::PhantomData;

impl Game {
    /// How the params lie in their row.
    pub fn param_shapes(&self) -> Vec<Shape> {
        let of_param =
            |ty: &Layout| if ty.is_group() { headed(Shape::Group, shapes(ty)) } else { shapes(ty) };
        self.params.iter().flat_map(|param| of_param(&param.ty)).collect()
    }

    /// Whether the param numbered `param` has this `value` in `row`.
    pub fn has_param(&self, row: Row<'_>, param: usize, value: &Constant) -> bool {
        let mut found = Vec::new();
        has_shapes(row, &self.param_shapes(), &mut |owner, slot| {
            found.extend((owner == param).then_some(slot))
        });
        found == contents(value)
    }

    /// The kinds of table that the game has. The first is the one that is saved.
    pub fn table_kinds(&self) -> Vec<ValueKind> {
        let schema = &self.schema;
        let kinds = [(!schema.splits).then_some(schema.kind), schema.grundy.then_some(ValueKind::Grundy)];
        kinds.into_iter().flatten().collect()
    }

    /// What the header of its table of this kind says.
    pub fn identity(&self, kind: ValueKind) -> Identity {
        Identity { kind, fingerprint: self.fingerprint, width: self.schema.width() }
    }

    /// The table in a file, of whichever of the game's kinds it holds. [`Analysis::adopt`] checks its values.
    pub fn open_table(&self, bytes: Vec<u8>) -> Result<Opened, LoadError> {
        let kinds = self.table_kinds();
        let kind = kind_of(&bytes).filter(|kind| kinds.contains(kind)).unwrap_or(kinds[0]);
        let params = self.param_shapes();
        let signature =
            Signature { fingerprint: self.fingerprint, width: self.schema.width(), params: &params };
        Ok(Opened { kind, table: RawTable::open(Bytes::Owned(bytes), kind, &signature)? })
    }
}

fn shapes(ty: &Layout) -> Vec<Shape> {
    match ty {
        Layout::Str => headed(Shape::List, vec![Shape::Scalar(0, u8::MAX.into())]),
        Layout::List(item) => headed(Shape::List, shapes(item)),
        Layout::Array(element, len) => shapes(element).repeat(*len),
        Layout::Tuple(_) | Layout::Struct(_) => ty.members().into_iter().flat_map(shapes).collect(),
        Layout::Option(optional) if !optional.is_packed() => headed(Shape::Tag, shapes(&optional.payload)),
        _ => {
            let (min, max) = ty.limits();
            vec![Shape::Scalar(min, max)]
        }
    }
}

/// Its values and lengths, as [`has_shapes`] shows them.
fn contents(value: &Constant) -> Vec<i64> {
    match value {
        Constant::Scalar(value) => vec![*value],
        Constant::Group(members) => members.iter().flat_map(contents).collect(),
        Constant::List(items) => {
            [items.len() as i64].into_iter().chain(items.iter().flat_map(contents)).collect()
        }
    }
}

fn headed(head: fn(usize) -> Shape, inside: Vec<Shape>) -> Vec<Shape> {
    [vec![head(inside.len())], inside].concat()
}

/// A table whose file is whole, and has the game's fingerprint.
#[derive(Debug, Clone)]
pub struct Opened {
    pub kind: ValueKind,
    pub table: RawTable,
}

impl Analysis<'_> {
    /// The table of this kind as a file. It is solved first if need be.
    pub fn to_bytes(&mut self, kind: ValueKind) -> Result<Vec<u8>, Failure> {
        let identity = self.game.identity(kind);
        Ok(self.table(kind)?.to_small(identity)?.0)
    }

    /// Starts afresh with the params of a saved table, and answers from it, if its values agree with the rules.
    pub fn adopt(&mut self, Opened { kind, table }: Opened) -> Result<(), LoadError> {
        self.set_params(table.params().to_vec());
        match kind {
            ValueKind::Outcome => self.audit::<Outcome>(&table),
            ValueKind::Grundy => self.audit::<Nimber>(&table),
            ValueKind::Score => self.audit::<Score>(&table),
            ValueKind::Probability | ValueKind::ExpectedScore => self.audit::<Expectation>(&table),
        }?;
        self.keep(kind, table);
        self.loaded = Some(kind);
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
