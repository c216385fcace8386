//! Putting values in slots, and taking copies of them.

use super::access::{is_variant, recoding};
use super::builder::UNROLLED;
use super::numbers::flipped;
use super::value::{Int, Slice, Value, is_coded_alike, variable_len};
use super::{Lowered, Lowerer};
use crate::diagnostic::Location;
use crate::ir::{Base, Expr, Place, Stmt};
use crate::lists::List;
use crate::tree::Ty;
use crate::types::{IntType, Layout};
use foregone_engine::model::layout::Coding;
use std::rc::Rc;

impl Lowerer<'_> {
    /// The slot that stands for `value` in the type `ty`. It need not fit, but must read as the same number.
    pub(super) fn encoded(&mut self, value: Int, ty: IntType, at: Location) -> Expr {
        let value = self.converted(value, ty.coding != Coding::Plain, at).expr;
        if ty.coding == Coding::Flipped { flipped(value) } else { value }
    }

    /// The one slot that stands for `value` in a layout that is no group.
    pub(super) fn slot(&mut self, value: &Value, layout: &Layout, at: Location) -> Expr {
        if let Value::Stored(place, own) = value.referent()
            && is_coded_alike(own, layout)
        {
            return self.load(place);
        }
        let int = self.int(value);
        match layout {
            Layout::Int(ty) => self.encoded(int, *ty, at),
            Layout::Enum(known) => {
                self.look_up(recoding(&self.own_variants(known), &known.variants), int.expr).expr
            }
            Layout::Option(optional) => match self.payload(value, 1).as_deref() {
                Some([payload]) => {
                    Expr::select(int.expr, self.slot(payload, &optional.payload, at), Expr::Const(-1))
                }
                _ => Expr::Const(-1),
            },
            _ => int.expr,
        }
    }

    /// Lays `value` out at `place`.
    pub(super) fn store(
        &mut self,
        place: &Place,
        layout: &Layout,
        value: &Value,
        at: Location,
    ) -> Lowered<()> {
        if !layout.is_group() {
            let slot = self.slot(value, layout, at);
            self.out.push(Stmt::Assign(place.clone(), slot));
            return Ok(());
        }
        if let Value::Stored(source, own) = value.referent()
            && is_coded_alike(own, layout)
        {
            return self.copy_slots(place, source, layout.size());
        }
        let target = Value::stored(place.clone(), layout.clone());
        match (layout, self.slice(value)) {
            (Layout::Array(item, len), Some(source)) => {
                let len = Int::constant(*len as i128);
                let items = Slice { first: place.clone(), len, item: Rc::new((**item).clone()) };
                self.copy_items(&items, &source, at)
            }
            (Layout::Array(item, _), None) => {
                for (number, part) in self.members(value).iter().enumerate() {
                    self.store(&place.shifted(Expr::Const((number * item.size()) as i64)), item, part, at)?;
                }
                Ok(())
            }
            (Layout::Option(optional), _) => self.store_variant(&target, &optional.none, 2, value, at),
            (Layout::Tagged(tagged), _) => {
                self.store_variant(&target, &tagged.blank, tagged.payloads.len(), value, at)
            }
            _ => self.put_all(&self.members(&target), &self.members(value), at),
        }
    }

    /// Stores one of `count` variants. The slots of the others are given their values in `blank`.
    fn store_variant(
        &mut self,
        target: &Value,
        blank: &[i64],
        count: usize,
        value: &Value,
        at: Location,
    ) -> Lowered<()> {
        let Value::Stored(place, _) = target else { return Ok(()) };
        let value = self.snapshot(value.referent().clone(), at)?;
        let tag = self.int(&value);
        self.out.push(Stmt::Assign(place.clone(), tag.expr.clone()));
        let rest = place.shifted(Expr::Const(1));
        // The payload of a `Some` fills all that follows its tag.
        let is_option = matches!(self.payload(target, 0), Some(none) if none.is_empty()) && count == 2;
        let is_blank = if is_option { is_variant(&tag, 0) } else { Expr::Const(1) };
        self.only_if(is_blank, &mut |lowerer| {
            if blank.len() > UNROLLED {
                let table = lowerer.table(blank[1..].to_vec());
                return lowerer.copy_slots(&rest, &table, blank.len() - 1);
            }
            for (offset, &slot) in blank[1..].iter().enumerate() {
                lowerer.out.push(Stmt::Assign(rest.after(offset), Expr::Const(slot)));
            }
            Ok(())
        })?;
        self.put_payloads(target, &value, &tag, count, at)
    }

    /// Puts the members of the variant that `value` is in those of `target`.
    pub(super) fn put_payloads(
        &mut self,
        target: &Value,
        value: &Value,
        tag: &Int,
        count: usize,
        at: Location,
    ) -> Lowered<()> {
        for code in 0..count {
            if let Some(members) = self.payload(value, code).filter(|members| !members.is_empty()) {
                let targets = self.payload(target, code).unwrap_or_default();
                self.only_if(is_variant(tag, code), &mut |lowerer| lowerer.put_all(&targets, &members, at))?;
            }
        }
        Ok(())
    }

    pub(super) fn put_all(&mut self, targets: &[Value], values: &[Value], at: Location) -> Lowered<()> {
        for part in 0..targets.len().min(values.len()) {
            self.put(&targets[part], &values[part], at)?;
        }
        Ok(())
    }

    pub(super) fn copy_slots(&mut self, to: &Place, from: &Place, size: usize) -> Lowered<()> {
        self.each_index(&Int::constant(size as i128), &mut |lowerer, index| {
            let slot = lowerer.load(&from.shifted(index.expr.clone()));
            lowerer.out.push(Stmt::Assign(to.shifted(index.expr), slot));
            Ok(())
        })
    }

    /// Copies as many items as `to` has.
    pub(super) fn copy_items(&mut self, to: &Slice, from: &Slice, at: Location) -> Lowered<()> {
        self.each_index(&to.len, &mut |lowerer, index| {
            let item = Value::Stored(from.place(index.expr.clone()), from.item.clone());
            lowerer.store(&to.place(index.expr), &to.item, &item, at)
        })
    }

    /// A new variable that holds `value` in this layout.
    pub(super) fn copy(
        &mut self,
        name: &str,
        value: &Value,
        layout: Layout,
        mutable: bool,
        at: Location,
    ) -> Lowered<Value> {
        if !layout.is_group() {
            let slot = self.slot(value, &layout, at);
            return Ok(Value::stored(self.define(name, slot, mutable), layout));
        }
        let var = self.reserve(name, &layout);
        self.store(&var.into(), &layout, value, at)?;
        self.settled[var.0] = !mutable;
        Ok(Value::stored(var, layout))
    }

    /// Evaluates what is still to be worked out of `value`. What is stored in several slots stays where it is.
    pub(super) fn settle(&mut self, value: Value) -> Value {
        if !value.is_int() {
            return value;
        }
        let int = self.int(&value);
        Value::Int(self.frozen(int))
    }

    /// `value` as it is now, whatever is assigned later. A `&mut`, or a slice of unknown length, leads where it did.
    pub(super) fn snapshot(&mut self, value: Value, at: Location) -> Lowered<Value> {
        Ok(match value {
            _ if value.is_int() => self.settle(value),
            Value::Stored(ref place, ref layout) if !self.is_fixed(place.base) => {
                self.copy("items", &value, (**layout).clone(), false, at)?
            }
            Value::Stored(..) => self.pinned(value),
            Value::Slice(ref slice) => match slice.len.known() {
                Some(len @ 1..) if !self.is_fixed(slice.first.base) => {
                    self.copy("items", &value, Layout::array((*slice.item).clone(), len as usize), false, at)?
                }
                _ => Value::Slice(Rc::new(self.pinned_slice(slice))),
            },
            Value::Parts(members) => Value::Parts(self.snapshots(&members, at)?),
            Value::Variant(tag, mut payloads) => {
                for payload in &mut payloads {
                    let Some(members) = payload else { continue };
                    *members = self.snapshots(members, at)?;
                }
                Value::Variant(self.frozen(tag), payloads)
            }
            Value::Ref(place) => Value::Ref(Box::new(match *place {
                Value::Slice(slice) => Value::Slice(Rc::new(self.pinned_slice(&slice))),
                other => self.pinned(other),
            })),
            other => other,
        })
    }

    fn snapshots(&mut self, values: &[Value], at: Location) -> Lowered<Vec<Value>> {
        values.try_mapped(|value| self.snapshot(value.clone(), at))
    }

    fn pinned_slice(&mut self, slice: &Slice) -> Slice {
        let first =
            Place { base: slice.first.base, offset: Box::new(self.freeze((*slice.first.offset).clone())) };
        Slice { first, len: self.frozen(slice.len.clone()), item: slice.item.clone() }
    }

    /// A variable of the type `ty` that begins as `value`, if there is one, and may be assigned.
    pub(super) fn mutable(
        &mut self,
        name: &str,
        value: Option<Value>,
        ty: Ty,
        at: Location,
    ) -> Lowered<Value> {
        let types = &self.tree.types;
        match value {
            Some(Value::Sequence(sequence)) => Ok(self.resumable(&sequence)),
            Some(closure @ Value::Closure(..)) => Ok(closure),
            Some(value) if types.is_storable(ty) => self.copy(name, &value, types.layout(ty), true, at),
            None if types.is_storable(ty) => {
                Ok(Value::stored(self.reserve(name, &types.layout(ty)), types.layout(ty)))
            }
            _ => {
                let holder = self.holder(ty, value.as_slice(), None, at)?;
                self.put_all(std::slice::from_ref(&holder), value.as_slice(), at)?;
                Ok(holder)
            }
        }
    }

    /// `value` as an argument or a result of a function of the IR.
    pub(super) fn whole(&mut self, value: &Value, layout: &Layout, at: Location) -> Lowered<Expr> {
        if !layout.is_group() {
            return Ok(self.slot(value, layout, at));
        }
        if let Value::Stored(Place { base: Base::Var(var), .. }, own) = value.referent()
            && is_coded_alike(own, layout)
            && self.game.variables[var.0].len == variable_len(layout)
            && own.size() == layout.size()
        {
            return Ok(Expr::Whole(*var));
        }
        let var = self.reserve("items", layout);
        self.store(&var.into(), layout, value, at)?;
        Ok(Expr::Whole(var))
    }
}
