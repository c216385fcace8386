//! Saving an analysis's table, and loading one in place of solving.

use super::Analysis;
use crate::game::Game;
use crate::types::Layout;
use foregone_engine::LoadError;
use foregone_engine::model::failure::Failure;
use foregone_engine::model::layout::{Coding, Constant, Node, Style};
use foregone_engine::model::param_shapes::{Shape, has_shapes};
use foregone_engine::model::rules::ValueKind;
use foregone_engine::probe::{MAX_TRIES, audit, covers};
use foregone_engine::support::bytes::{Bytes, Row};
use foregone_engine::table::saved::{Fingerprint, Signature, kind_of, lacks_best_moves};
use foregone_engine::table::{Identity, RawTable};

impl Game {
    /// How the params lie in their row.
    pub fn param_shapes(&self) -> Vec<Shape> {
        let of_param =
            |ty: &Layout| if ty.is_group() { headed(Shape::Group, shapes(ty)) } else { shapes(ty) };
        self.params.iter().flat_map(|param| of_param(&param.ty)).collect()
    }

    /// The values and lengths of the param numbered `param` in `row`.
    fn param_contents(&self, row: Row<'_>, param: usize) -> Vec<i64> {
        let mut found = Vec::new();
        has_shapes(row, &self.param_shapes(), &mut |owner, slot| {
            found.extend((owner == param).then_some(slot))
        });
        found
    }

    /// Whether that param has this `value`.
    pub fn has_param(&self, row: Row<'_>, param: usize, value: &Constant) -> bool {
        self.param_contents(row, param) == contents(value)
    }

    /// Its value, as one word of a command line.
    pub fn show_param(&self, row: Row<'_>, param: usize) -> String {
        shown(&self.params[param].ty, &mut self.param_contents(row, param).into_iter())
    }

    /// The fingerprint, which does not see the discriminants of an enum outside the game's module.
    pub fn saved_fingerprint(&self) -> Fingerprint {
        let casts_unseen = self.discriminants.iter().any(|numbers| numbers.is_assumed);
        Fingerprint { is_complete: self.fingerprint.is_complete && !casts_unseen, ..self.fingerprint }
    }

    /// The slots that are [flipped](Coding::Flipped), but were not in version 1 of the format.
    pub fn flipped_slots(&self) -> Vec<usize> {
        let mut slots = Vec::new();
        for (slot, leaf) in self.schema.leaves().into_iter().enumerate() {
            if matches!(leaf, Layout::Int(ty) if ty.coding == Coding::Flipped) && !self.is_native {
                slots.push(slot);
            }
        }
        slots
    }

    /// The kinds of table that the game has. The first is the one that is saved.
    pub fn table_kinds(&self) -> Vec<ValueKind> {
        let schema = &self.schema;
        let kinds = [(!schema.splits).then_some(schema.kind), schema.grundy.then_some(ValueKind::Grundy)];
        kinds.into_iter().flatten().collect()
    }

    /// What the header of its table of this kind says.
    pub fn identity(&self, kind: ValueKind) -> Identity {
        Identity { kind, fingerprint: self.fingerprint.current, width: self.schema.width() }
    }

    /// The table in a file, of whichever of the game's kinds it holds. [`Analysis::adopt`] checks its values.
    pub fn open_table(&self, bytes: Vec<u8>) -> Result<Opened, LoadError> {
        let kinds = self.table_kinds();
        let number = kind_of(&bytes).map(ValueKind::number);
        let kind = *kinds.iter().find(|kind| Some(kind.number()) == number).unwrap_or(&kinds[0]);
        let params = self.param_shapes();
        let flipped = self.flipped_slots();
        let (fingerprint, width) = (self.saved_fingerprint(), self.schema.width());
        let signature = Signature { fingerprint, width, params: &params, flipped: &flipped };
        let is_vouched = signature.vouches_for(&bytes);
        let lacks_best_moves = lacks_best_moves(&bytes);
        Ok(Opened {
            kind,
            is_vouched,
            lacks_best_moves,
            table: RawTable::open(Bytes::Owned(bytes), kind, &signature)?,
        })
    }
}

/// The value of the type `ty` that `contents` begin with.
fn shown(ty: &Layout, contents: &mut std::vec::IntoIter<i64>) -> String {
    let node = match ty {
        Layout::Str => {
            let len = contents.next().unwrap_or(0) as usize;
            let bytes: Vec<u8> = contents.take(len).map(|byte| byte as u8).collect();
            return format!("{:?}", String::from_utf8_lossy(&bytes));
        }
        Layout::List(item) => {
            Node::Array((0..contents.next().unwrap_or(0)).map(|_| shown(item, contents)).collect())
        }
        Layout::Array(item, len) => Node::Array((0..*len).map(|_| shown(item, contents)).collect()),
        Layout::Tuple(members) => Node::Tuple(members.iter().map(|member| shown(member, contents)).collect()),
        Layout::Struct(known) => {
            Node::Struct(known, known.fields.iter().map(|field| shown(&field.layout, contents)).collect())
        }
        Layout::Tagged(_) => return ty.show(&Vec::from_iter(contents.take(ty.size())), Style::Tight),
        Layout::Option(optional) if !optional.is_packed() => {
            let is_present = contents.next() == Some(1);
            Node::Option(Some(shown(&optional.payload, contents)).filter(|_| is_present))
        }
        _ => return ty.show(&[contents.next().unwrap_or(0)], Style::Tight),
    };
    node.spell(Style::Tight)
}

fn shapes(ty: &Layout) -> Vec<Shape> {
    match ty {
        Layout::Str => headed(Shape::List, vec![Shape::Scalar(0, u8::MAX.into())]),
        Layout::List(item) => headed(Shape::List, shapes(item)),
        Layout::Array(element, len) => shapes(element).repeat(*len),
        Layout::Tuple(_) | Layout::Struct(_) | Layout::Tagged(_) => {
            ty.members().into_iter().flat_map(shapes).collect()
        }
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
    /// Whether the fingerprint alone shows that it is the table of these rules.
    is_vouched: bool,
    lacks_best_moves: bool,
}

impl Analysis<'_> {
    /// The table of this kind as a file. It is solved first if need be.
    pub fn to_bytes(&mut self, kind: ValueKind) -> Result<Vec<u8>, Failure> {
        let identity = self.game.identity(kind);
        Ok(self.table(kind)?.to_small(identity)?.0)
    }

    /// Starts afresh with the params of a saved table, and answers from it, if its values agree with the rules.
    ///
    /// With `is_whole` it must also hold every position that the description defines. False if it does not tell its
    /// best moves, so that the game will be solved for those params.
    pub fn adopt(
        &mut self,
        Opened { kind, table, is_vouched, lacks_best_moves }: Opened,
        is_whole: bool,
    ) -> Result<bool, LoadError> {
        self.set_params(table.params().to_vec());
        if !is_vouched {
            // The limit on steps is for solving, and one that is low must not make a table look wrong.
            let steps_left = self.arbiter.rules.machine.steps_left;
            let audited = self.audit(kind, &table, is_whole, lacks_best_moves);
            self.arbiter.rules.machine.steps_left = steps_left;
            if !audited? {
                return Ok(false);
            }
        }
        self.tables.push((kind, table));
        self.loaded = Some(kind);
        Ok(true)
    }

    fn audit(
        &mut self,
        kind: ValueKind,
        table: &RawTable,
        is_whole: bool,
        lacks_best_moves: bool,
    ) -> Result<bool, LoadError> {
        const STEPS_OF_A_POSITION: i64 = 16 * MAX_TRIES as i64;
        let schema = &self.game.schema;
        let limits: Vec<_> = schema.leaves().into_iter().map(Layout::limits).collect();
        let arbiter = &mut self.arbiter;
        let mut will_do = true;
        audit(table, vec![0; limits.len()], limits.len(), |place, cell, position| {
            arbiter.rules.machine.steps_left = STEPS_OF_A_POSITION;
            limits.iter().zip(position).all(|(&(min, max), slot)| (min..=max).contains(slot))
                && arbiter.successors(position).is_ok_and(|moves| {
                    let follows = arbiter.probe(kind, table, &moves, |probe| {
                        will_do = will_do && (!lacks_best_moves || probe.shows_best_move(position));
                        probe.follows(place, cell, position, |_| false)
                    });
                    matches!(follows, Ok(true))
                })
        })?;
        arbiter.rules.machine.steps_left = i64::MAX;
        if is_whole && !matches!(covers(table, &mut arbiter.rules, schema), Ok(true)) {
            return Err(LoadError::OTHER_VALUES);
        }
        Ok(will_do)
    }
}
