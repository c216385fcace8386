//! Putting values in places, and holding one of several values for use after a branch or a loop.

use super::typing::{describe, is_coded_alike, is_unit, item_type, payload_type};
use super::value::{Data, Owner, Slice, Value, is_scalar};
use super::{Checked, Checker};
use crate::diagnostic::Location;
use crate::ir::{Base, Expr, Place, Stmt};
use crate::types::Layout;

/// The number of variables that were declared before a branch or a loop, and so outlast it.
#[derive(Clone, Copy)]
pub(super) struct Watermark(usize);

impl Checker<'_> {
    /// Assigns the storable `value` to the stored `target`, which has its type.
    pub(super) fn store(&mut self, target: &Value, value: Value) {
        let Data::Stored(place, recoding) = &target.data else { return };
        if is_scalar(&target.ty) {
            let slot = match recoding {
                Some(recoding) => recoding.apply(recoding.on_store, value.into_expr()),
                None => value.into_expr(),
            };
            return self.out.push(Stmt::Assign(place.clone(), slot));
        }
        if let Some([to, from]) = Self::raw_places(target, &value) {
            return self.copy_slots(&to, &from, target.ty.size());
        }
        match &target.ty {
            _ if value.ty == Layout::Never => {}
            Layout::Array(_, len) => {
                self.each_slot(*len, |checker, at| checker.copy_item(target, &value, at))
            }
            Layout::Option(optional) => {
                let maybe = self.opened(value);
                let payload = self.at(&optional.payload, place.shifted(Expr::Const(1)));
                let (some, ()) = self.capture(|checker| {
                    checker.store(&payload, maybe.payload);
                    checker.out.push(Stmt::Assign(place.clone(), Expr::Const(1)));
                });
                let (none, ()) = self.capture(|checker| checker.store_row(place, &optional.none));
                match maybe.is_some {
                    Expr::Const(is_some) => self.out.extend(if is_some == 0 { none } else { some }),
                    is_some => self.out.push(Stmt::If(is_some, some, none)),
                }
            }
            _ => {
                for (target, member) in self.members(target).into_iter().zip(self.members(&value)) {
                    self.store(&target, member);
                }
            }
        }
    }

    pub(super) fn copy_slots(&mut self, to: &Place, from: &Place, size: usize) {
        self.each_slot(size, |checker, at| {
            checker.out.push(Stmt::Assign(to.shifted(at.clone()), Expr::Load(from.shifted(at))));
        });
    }

    pub(super) fn copy_item(&mut self, to: &Value, from: &Value, index: Expr) {
        let target = self.item(to, index.clone());
        let item = self.item(from, index);
        self.store(&target, item);
    }

    fn store_row(&mut self, place: &Place, row: &[i64]) {
        if row.len() > super::builder::UNROLLED {
            let table = Place::new(Base::Table(self.table(row.into())), 0);
            return self.copy_slots(place, &table, row.len());
        }
        let slots = row.iter().zip(0..);
        self.out
            .extend(slots.map(|(&slot, at)| Stmt::Assign(place.shifted(Expr::Const(at)), Expr::Const(slot))));
    }

    /// Requires that a variable can hold `value`.
    pub(super) fn storable(&mut self, value: Value, at: impl FnOnce() -> Location) -> Checked<Value> {
        let value = value.dereferenced();
        if value.is_storable() { Ok(value) } else { Err(self.unstorable(&value, at())) }
    }

    fn unstorable(&mut self, value: &Value, at: Location) -> super::Reported {
        let mend = match value.data {
            Data::Sequence(_) => {
                "bind it with a plain `let` and use it whole, in a `for` loop or a chain of methods"
            }
            Data::Closure(_) => "bind it with a plain `let`, or declare a function in `helpers`",
            _ => "it is a view of something else, so bind it with a plain `let`, or keep its indices",
        };
        self.report(at, format!("this {} cannot be stored or changed; {mend}", describe(&value.ty)))
    }

    pub(super) fn watermark(&self) -> Watermark {
        Watermark(self.game.variables.len())
    }

    /// The base that all these places share, if it outlasts the branch or the loop.
    fn common_base(mut places: impl Iterator<Item = Base>, outer: Watermark) -> Option<Base> {
        let first = places.next()?;
        let outlasts = !matches!(first, Base::Var(var) if var.0 >= outer.0);
        (outlasts && places.all(|base| base == first)).then_some(first)
    }

    /// Declares variables in which [`put`](Self::put) can hold any of `values`, which have the type `ty`.
    pub(super) fn holder(
        &mut self,
        ty: &Layout,
        values: &[Value],
        outer: Watermark,
        at: Location,
    ) -> Checked<Value> {
        let Some(view) = values.iter().find(|value| !value.is_storable()) else {
            let is_slice = values.iter().any(|value| value.is_slice);
            return Ok(if is_unit(ty) {
                Value::UNIT
            } else {
                Value { is_slice, ..self.temporary("chosen", ty) }
            });
        };
        let holder = match ty {
            _ if view.is_lazy() => None,
            Layout::List(_) | Layout::Str => self.slice_holder(ty, values, outer),
            _ if matches!(view.data, Data::Stored(..)) => self.place_holder(values, outer),
            Layout::Option(_) => {
                let (_, options) = self.capture(|checker| {
                    Vec::from_iter(values.iter().map(|value| checker.opened(value.clone())))
                });
                let present = options.into_iter().filter(|maybe| !matches!(maybe.is_some, Expr::Const(0)));
                let payloads: Vec<Value> = present.map(|maybe| maybe.payload).collect();
                let payload = self.holder(payload_type(ty).unwrap_or(ty), &payloads, outer, at)?;
                Some(Value::maybe(self.define("is_some", Expr::Const(0), true).into(), payload))
            }
            _ => {
                let mut holders = Vec::new();
                for (number, member_type) in ty.members().into_iter().enumerate() {
                    let (_, members) = self.capture(|checker| {
                        Vec::from_iter(values.iter().map(|value| checker.member(value, number)))
                    });
                    holders.push(self.holder(member_type, &members, outer, at)?);
                }
                Some(Value::new(ty.clone(), Data::Parts(holders)))
            }
        };
        holder.ok_or_else(|| {
            let message = format!(
                "this {} is a view that cannot be chosen or kept here; use it where it is made, or choose an index",
                describe(ty)
            );
            self.report(at, message)
        })
    }

    /// Holds a `&mut`, or a part of a constant, by its offset.
    fn place_holder(&mut self, values: &[Value], outer: Watermark) -> Option<Value> {
        let first = values.first()?;
        let bases = values.iter().map(|value| match &value.data {
            Data::Stored(place, _) if is_coded_alike(&value.ty, &first.ty) => Some(place.base),
            _ => None,
        });
        let base = Self::common_base(bases.collect::<Option<Vec<_>>>()?.into_iter(), outer)?;
        let offset = Box::new(self.define("place", Expr::Const(0), true).into());
        let Data::Stored(_, recoding) = first.data else { return None };
        Some(Value { data: Data::Stored(Place { base, offset }, recoding), ..first.clone().released() })
    }

    /// Holds a slice by its offset and length, or else as a copy.
    fn slice_holder(&mut self, ty: &Layout, values: &[Value], outer: Watermark) -> Option<Value> {
        let item = item_type(ty)?;
        let (_, slices) =
            self.capture(|checker| Vec::from_iter(values.iter().map(|value| checker.slice_of(value))));
        let capacity = slices.iter().try_fold(1, |most, slice| Some(slice.capacity?.max(most)));
        let is_alike =
            values.iter().all(|value| item_type(&value.ty).is_some_and(|own| is_coded_alike(own, item)));
        let is_borrowed = values.iter().all(Value::is_reference);
        let (ty, first) = match Self::common_base(slices.iter().map(|slice| slice.first.base), outer) {
            Some(base) if is_alike => (
                ty.clone(),
                Place { base, offset: Box::new(self.define("place", Expr::Const(0), true).into()) },
            ),
            _ if is_borrowed || super::typing::holds_lists(item) => return None,
            _ => (self.canonical(ty), self.reserve("items", &Layout::array(item.clone(), capacity?)).into()),
        };
        let slice = Slice { first, len: self.define("len", Expr::Const(0), true).into(), capacity };
        let owner = if is_borrowed { Owner::Reference } else { Owner::Nobody };
        Some(Value::new(ty, Data::Slice(Box::new(slice))).owned_by(owner))
    }

    /// Makes a [`holder`](Self::holder) stand for `value`.
    pub(super) fn put(&mut self, holder: &Value, value: Value) {
        let point = |checker: &mut Self, variable: &Expr, to: Expr| {
            if let Expr::Load(place) = variable {
                checker.out.push(Stmt::Assign(place.clone(), to));
            }
        };
        match (&holder.data, &value.data) {
            _ if value.ty == Layout::Never => {}
            (Data::Stored(held, _), Data::Stored(place, _)) if !holder.is_storable() => {
                point(self, &held.offset, (*place.offset).clone());
            }
            (Data::Slice(held), _) => {
                let slice = self.slice_of(&value);
                point(self, &held.len, slice.len);
                if held.first.offset.known().is_none() {
                    point(self, &held.first.offset, *slice.first.offset);
                } else {
                    self.repeat(held.len.clone(), None, |checker, at| checker.copy_item(holder, &value, at));
                }
            }
            (Data::Maybe(held), _) => {
                let maybe = self.opened(value);
                point(self, &held.is_some, maybe.is_some.clone());
                self.only_if(maybe.is_some, |checker| checker.put(&held.payload, maybe.payload));
            }
            (Data::Parts(held), _) => {
                for (holder, member) in held.iter().zip(self.members(&value)) {
                    self.put(holder, member);
                }
            }
            _ => self.store(holder, value),
        }
    }
}
