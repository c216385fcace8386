//! What a saved table is known by, and loading one in place of solving.

use super::Tables;
use crate::game::Game;
use crate::types::Layout;
use foregone_engine::LoadError;
use foregone_engine::model::layout::Coding;
use foregone_engine::model::param_shapes::Shape;
use foregone_engine::model::rules::ValueKind;
use foregone_engine::probe::{MAX_TRIES, audit, covers};
use foregone_engine::support::bytes::Bytes;
use foregone_engine::support::lists::CollectVec;
use foregone_engine::table::saved::{Fingerprint, Signature, kind_of, lacks_best_moves};
use foregone_engine::table::{Identity, RawTable};

impl Game {
    /// How the params lie in their row.
    pub fn param_shapes(&self) -> Vec<Shape> {
        let mut shapes = Vec::new();
        for param in &self.params {
            if param.ty.is_group() {
                push_headed(Shape::Group, &param.ty, &mut shapes);
            } else {
                push_shapes(&param.ty, &mut shapes);
            }
        }
        shapes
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
        match (schema.splits, schema.grundy) {
            (true, _) => vec![ValueKind::Grundy],
            (false, true) => vec![schema.kind, ValueKind::Grundy],
            (false, false) => vec![schema.kind],
        }
    }

    /// What the header of its table of this kind says.
    pub fn identity(&self, kind: ValueKind) -> Identity {
        Identity { kind, fingerprint: self.fingerprint.current, width: self.schema.width() }
    }

    /// The table in a file, of whichever of the game's kinds it holds. [`Tables::adopt`] checks its values.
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

fn push_shapes(ty: &Layout, shapes: &mut Vec<Shape>) {
    match ty {
        Layout::Str => shapes.extend_from_slice(&[Shape::List(1), Shape::Scalar(0, u8::MAX.into())]),
        Layout::List(item) => push_headed(Shape::List, item, shapes),
        Layout::Array(element, len) => {
            for _ in 0..*len {
                push_shapes(element, shapes);
            }
        }
        Layout::Tuple(_) | Layout::Struct(_) | Layout::Tagged(_) => {
            for member in ty.members() {
                push_shapes(member, shapes);
            }
        }
        Layout::Option(optional) if !optional.is_packed() => {
            push_headed(Shape::Tag, &optional.payload, shapes)
        }
        _ => {
            let (min, max) = ty.limits();
            shapes.push(Shape::Scalar(min, max));
        }
    }
}

/// The shapes of `inside`, after a `head` that counts them.
fn push_headed(head: fn(usize) -> Shape, inside: &Layout, shapes: &mut Vec<Shape>) {
    let at = shapes.len();
    shapes.push(head(0));
    push_shapes(inside, shapes);
    shapes[at] = head(shapes.len() - at - 1);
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

impl Tables<'_> {
    /// Starts afresh with the params of a saved table, and answers from it, if its values agree with the rules.
    ///
    /// With `is_whole` it must also hold every position that the description defines. False if it does not tell its
    /// best moves, so that the game will be solved for those params.
    pub fn adopt(
        &mut self,
        Opened { kind, table, is_vouched, lacks_best_moves }: Opened,
        is_whole: bool,
    ) -> Result<bool, LoadError> {
        self.reset(table.params().to_vec());
        if !is_vouched {
            // The limit on steps is for solving, and one that is low must not make a table look wrong.
            let steps_left = self.arbiter.rules.machine.steps_left;
            let audited = self.audit(kind, &table, is_whole, lacks_best_moves);
            self.arbiter.rules.machine.steps_left = steps_left;
            if !audited? {
                return Ok(false);
            }
        }
        self.held.push((kind, table));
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
        let limits: Vec<_> = schema.leaves().into_iter().map(Layout::limits).collect_vec();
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
