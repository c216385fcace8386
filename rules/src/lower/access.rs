//! Reading values: their numbers, members, variants, items and slices.

use super::numbers::{between, flipped, small};
use super::value::{GREATEST, GREATEST_WORD, Int, LEAST, Slice, Value};
use super::{Diverges, Lowered, Lowerer, Position};
use crate::diagnostic::Location;
use crate::ir::{Base, Comparison, Expr, Place};
use crate::lists::List;
use crate::tree::Ty;
use crate::types::{IntType, Layout};
use foregone_engine::model::arithmetic::Operator;
use foregone_engine::model::layout::{Coding, Enum};
use std::rc::Rc;

/// More items than a list in memory can have.
const LONGEST_LIST: i128 = 1 << 48;

/// For each of the variants `from`, its code among `to`.
pub fn recoding(from: &[String], to: &[String]) -> Vec<i64> {
    from.mapped(|name| to.position(|other| other == name).unwrap_or(0) as i64)
}

/// Whether the frozen `tag` is that of the variant with this code.
pub fn is_variant(tag: &Int, code: usize) -> Expr {
    match code {
        0 if (tag.min, tag.max) == (0, 1) => tag.expr.clone().negated(),
        1 if (tag.min, tag.max) == (0, 1) => tag.expr.clone(),
        _ => between(tag, code as i128, code as i128),
    }
}

impl Slice {
    /// The item at an index that is in bounds, or that faults.
    pub fn place(&self, index: Expr) -> Place {
        self.first.item(index, self.item.size())
    }
}

impl Lowerer<'_> {
    pub(super) fn position(&self) -> Value {
        let schema = &self.game.schema;
        Value::stored(Place::new(Base::Position, 0), Layout::structure(&schema.name, schema.fields.clone()))
    }

    /// The variants of an enum in the order of its own codes, which those of a field may not follow.
    pub(super) fn own_variants(&self, layout: &Enum) -> Vec<String> {
        let types = &self.tree.types;
        types.number_of(&layout.name).map_or(layout.variants.clone(), |number| types.tag(number).variants)
    }

    /// One slot, which in a constant table may be known now.
    pub(super) fn load(&self, place: &Place) -> Expr {
        if let (Base::Table(table), Some(offset)) = (place.base, place.offset.known())
            && let Some(&known) = self.game.tables[table].get(offset as usize)
        {
            return Expr::Const(known);
        }
        Expr::Load(place.clone())
    }

    /// The integer that `slot` stands for in the type `ty`, which it need not fit unless it `is_sound`.
    pub(super) fn decoded(slot: Expr, ty: IntType, is_sound: bool) -> Int {
        match ty.coding {
            Coding::Plain if is_sound => Int::new(slot, ty.min.into(), ty.max.into()),
            Coding::Plain => Int::new(slot, LEAST, GREATEST),
            Coding::Bits => Int::new(slot, 0, GREATEST_WORD),
            Coding::Flipped => Int::new(flipped(slot), 0, GREATEST_WORD),
        }
    }

    /// An integer, a `bool` or the code of a variant.
    pub(super) fn int(&mut self, value: &Value) -> Int {
        let (place, layout) = match value.referent() {
            Value::Int(int) | Value::Variant(int, _) => return int.clone(),
            Value::Stored(place, layout) => (place, &**layout),
            _ => return Int::constant(0),
        };
        let slot = self.load(place);
        match layout {
            Layout::Int(ty) => {
                let is_sound = match place.base {
                    Base::Position => self.frame.position == Position::Sound,
                    Base::Var(_) => false,
                    Base::Table(_) | Base::Params => true,
                };
                Self::decoded(slot, *ty, is_sound)
            }
            Layout::Enum(known) => self.look_up(recoding(&known.variants, &self.own_variants(known)), slot),
            Layout::Tagged(tagged) => Int::new(slot, 0, tagged.payloads.len() as i128 - 1),
            Layout::Option(optional) if optional.is_packed() => {
                Int::truth(Expr::compare(Comparison::NotEqual, slot, Expr::Const(-1)))
            }
            _ => Int::truth(slot),
        }
    }

    /// The members of a tuple or a struct.
    pub(super) fn members(&self, whole: &Value) -> Vec<Value> {
        let mut members = Vec::new();
        match whole.referent() {
            Value::Parts(parts) => members.clone_from(parts),
            Value::Stored(place, layout) => {
                let mut offset = 0;
                for member in layout.members() {
                    members.push(Value::stored(place.shifted(Expr::Const(offset)), member.clone()));
                    offset += member.size() as i64;
                }
            }
            _ => {}
        }
        members
    }

    /// The members of the variant with this code, unless `value` cannot be that. They may be read only if it is.
    pub(super) fn payload(&self, value: &Value, code: usize) -> Option<Vec<Value>> {
        let (place, layout) = match value.referent() {
            Value::Variant(_, payloads) => return payloads.get(code)?.clone(),
            Value::Stored(place, layout) => (place, &**layout),
            _ => return Some(Vec::new()),
        };
        let part = |offset: usize, layout: &Layout| Value::stored(place.after(offset), layout.clone());
        match layout {
            Layout::Option(optional) if code == 1 => match optional.payload {
                Layout::Never => None,
                _ => Some(vec![part(optional.tag_size(), &optional.payload)]),
            },
            Layout::Tagged(tagged) => {
                Some(self.members(&part(tagged.slots_of(code).start, &tagged.payloads[code])))
            }
            _ => Some(Vec::new()),
        }
    }

    /// What `option` holds if it is `Some`, unless it cannot be that.
    pub(super) fn content(&self, option: &Value) -> Option<Value> {
        self.payload(option, 1)?.pop()
    }

    /// Where the items of an array, a list or a string are. An array of views has no such place.
    pub(super) fn slice(&self, items: &Value) -> Option<Slice> {
        let (place, layout) = match items.referent() {
            Value::Slice(slice) => return Some((**slice).clone()),
            Value::Stored(place, layout) => (place, &**layout),
            _ => return None,
        };
        let item = Rc::new(match layout {
            Layout::Array(item, _) | Layout::List(item) => (**item).clone(),
            _ => Layout::Int(IntType::U8),
        });
        if let Layout::Array(_, len) = layout {
            return Some(Slice { first: place.clone(), len: Int::constant(*len as i128), item });
        }
        let head = Place { base: place.base, offset: Box::new(self.load(place)) };
        let longest = if let Base::Table(table) = place.base {
            self.game.tables[table].len() as i128
        } else {
            LONGEST_LIST
        };
        Some(Slice { first: head.shifted(Expr::Const(1)), len: Int::new(self.load(&head), 0, longest), item })
    }

    pub(super) fn length(&self, items: &Value) -> Int {
        if let Some(slice) = self.slice(items) {
            slice.len
        } else {
            Int::constant(self.members(items).len() as i128)
        }
    }

    /// The item, of the type `ty`, at an index that is in bounds or that faults.
    pub(super) fn item(&mut self, items: &Value, index: Int, ty: Ty, at: Location) -> Lowered<Value> {
        if let Some(slice) = self.slice(items) {
            let mut item = Value::Stored(slice.place(index.expr), slice.item);
            if !item.is_int() {
                item = self.pinned(item);
            }
            return Ok(item);
        }
        let parts = self.members(items);
        let index = self.frozen(index);
        if let Some(known) = index.known() {
            return parts.get(known as usize).cloned().ok_or(Diverges);
        }
        let test = &mut |lowerer: &mut Self, number, escape| {
            let is_last = number + 1 == parts.len();
            if is_last { Ok(()) } else { lowerer.leave_if(is_variant(&index, number).negated(), escape) }
        };
        self.choose(ty, at, parts.len(), test, &mut |_, number| Ok(parts[number].clone()))
    }

    /// The same place, with its offset worked out now.
    pub(super) fn pinned(&mut self, value: Value) -> Value {
        match value {
            Value::Stored(Place { base, offset }, layout) => {
                Value::Stored(Place { base, offset: Box::new(self.freeze(*offset)) }, layout)
            }
            other => other,
        }
    }

    /// The items from `first` to before `end`, which are frozen and in bounds.
    pub(super) fn subslice(&mut self, items: &Value, first: &Int, end: &Int, at: Location) -> Lowered<Value> {
        let Some(whole) = self.slice(items) else {
            let parts = self.members(items);
            let bounds = first.known().zip(end.known());
            let part = bounds.and_then(|(first, end)| parts.get(first as usize..end as usize));
            let message = "an array of slices or references can be cut only at constant indices";
            return part.map(|part| Value::Parts(part.to_vec())).ok_or_else(|| self.refuse(at, message));
        };
        let len = small(Operator::Sub, end, first);
        let len = Int::new(len.expr, len.min.clamp(0, whole.len.max), len.max.clamp(0, whole.len.max));
        Ok(Value::Slice(Rc::new(Slice { first: whole.place(first.expr.clone()), len, item: whole.item })))
    }

    /// `value`, checked to lie in `0..len`.
    pub(super) fn below(&mut self, value: Int, len: &Int, text: &str, at: Location) -> Int {
        if value.lies_in(0, len.min - 1) {
            return value;
        }
        let expr = Expr::Index {
            value: Box::new(value.expr),
            len: Box::new(len.expr.clone()),
            check: self.check_number(text, Vec::new()),
            site: self.site(at),
        };
        let last = (len.max - 1).max(0);
        Int::new(expr, value.min.clamp(0, last), value.max.clamp(0, last))
    }
}
