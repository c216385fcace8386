//! Arrays and lists: literals, indexing, equality, `swap` and `sort`.

use super::builder::UNROLLED;
use super::operators::root_name;
use super::value::{Data, Ty, Value};
use super::{Checked, Checker};
use crate::diagnostic::{Location, plain};
use crate::ir::{Base, Comparison, Expr, Place, Stmt};
use crate::types::{checked_len, ungrouped};
use quote::ToTokens;

impl Checker<'_> {
    pub(super) fn array_type(&mut self, element: Ty, len: usize, written: &dyn ToTokens) -> Checked<Ty> {
        if matches!(element, Ty::Unit | Ty::Never) {
            return Err(self.error(written, "the elements of an array need values"));
        }
        match checked_len(len, element.size()) {
            Ok(len) => Ok(Ty::Array(Box::new(element), len)),
            Err(message) => Err(self.error(written, message)),
        }
    }

    /// The values of a scalar or an array, if they are known now.
    fn known_values(&self, value: &Value) -> Option<Vec<i64>> {
        match &value.data {
            Data::Computed(Expr::Const(known)) if value.ty.array_size().is_none() => Some(vec![*known]),
            Data::Stored(Place { base: Base::Table(table), offset }, None) => match **offset {
                Expr::Const(first) => {
                    Some(self.game.tables[*table][first as usize..][..value.ty.size()].to_vec())
                }
                _ => None,
            },
            _ => None,
        }
    }

    pub(super) fn array_literal(&mut self, array: &syn::ExprArray) -> Checked<Value> {
        let items = self.operands(array.elems.iter().map(|item| (item, None)))?;
        let element = items.first().map_or(Ty::Int, |first| first.ty.clone());
        let ty = self.array_type(element.clone(), items.len(), array)?;
        let items =
            items.into_iter().zip(&array.elems).map(|(item, written)| self.coerce(item, &element, written));
        let items = items.collect::<Checked<Vec<_>>>()?;
        if let Some(known) = items.iter().map(|item| self.known_values(item)).collect::<Option<Vec<_>>>() {
            return Ok(Value::stored(ty, Place::new(Base::Table(self.table(known.concat())), 0)));
        }
        let result = Value::stored(ty.clone(), self.reserve("items", &ty));
        for (at, item) in items.into_iter().enumerate() {
            self.store(&result.part(element.clone(), Expr::Const((at * element.size()) as i64)), item);
        }
        Ok(result)
    }

    pub(super) fn array_repeat(&mut self, repeat: &syn::ExprRepeat) -> Checked<Value> {
        let item = self.expression(&repeat.expr)?;
        let Expr::Const(len) = self.integer(&repeat.len)? else {
            return Err(
                self.error(&repeat.len, "an array's length must be a literal number; use the largest needed")
            );
        };
        let ty = self.array_type(item.ty.clone(), usize::try_from(len).unwrap_or(0), &repeat.len)?;
        let Some(size) = item.ty.array_size() else {
            let var = self.variable("items", ty.array_size(), false);
            self.out.push(Stmt::Let(var, item.into_expr()));
            return Ok(Value::stored(ty, var));
        };
        let result = Value::stored(ty.clone(), self.reserve("items", &ty));
        self.repeat(Expr::Const(len), None, |checker, at| {
            checker.store(&result.part(item.ty.clone(), Expr::scale(at, Expr::Const(size as i64))), item);
        });
        Ok(result)
    }

    /// The length of a frozen array or list.
    pub(super) fn length(items: &Value) -> Expr {
        match &items.ty {
            Ty::Array(_, len) => Expr::Const(*len as i64),
            _ => Expr::param(items.clone().into_expr()),
        }
    }

    /// The item of a frozen array or list at an index that is in bounds, or that faults.
    pub(super) fn item(&mut self, items: &Value, index: Expr) -> Value {
        match &items.ty {
            Ty::Array(element, _) => {
                let offset = Expr::scale(index, Expr::Const(element.size() as i64));
                let offset = if element.array_size().is_some() { self.freeze(offset) } else { offset };
                items.part((**element).clone(), offset)
            }
            Ty::List(element) => {
                let first = Expr::offset(items.clone().into_expr(), Expr::Const(1));
                Value::computed((**element).clone(), Expr::param(Expr::offset(first, index)))
            }
            _ => items.clone(),
        }
    }

    /// `index`, checked against the length of `items`, which the user wrote as `written`.
    fn bounded(&mut self, index: Expr, items: &Value, written: &syn::Expr, at: Location) -> Expr {
        let len = Self::length(items);
        if matches!((&index, &len), (Expr::Const(index), Expr::Const(len)) if (0..*len).contains(index)) {
            return index;
        }
        let name = match (root_name(written), ungrouped(written)) {
            (Some(root), syn::Expr::Path(_)) => format!("`{}`", plain(root)),
            (Some(root), _) => format!("an element of `{}`", plain(root)),
            _ => "this array".into(),
        };
        let check = self.check_number(
            format!("index {{value}} is out of bounds for {name}, whose length is {{len}}"),
            Vec::new(),
        );
        Expr::Index { value: Box::new(index), len: Box::new(len), check, site: self.site(at) }
    }

    pub(super) fn index(&mut self, index: &syn::ExprIndex) -> Checked<Value> {
        if let syn::Expr::Range(_) = ungrouped(&index.index) {
            let message = "slices are not part of the rule language; go over a range of indices, as in `(1..3).map(|i| a[i])`";
            return Err(self.error(&index.index, message));
        }
        let items = self.expression(&index.expr).map(|items| self.freeze_value(items, false));
        let (position, items) = (self.integer(&index.index), items?);
        if !matches!(items.ty, Ty::Array(..) | Ty::List(_)) {
            return Err(self.error(
                &index.expr,
                format!("only an array or a list can be indexed, not {}", self.describe(&items.ty)),
            ));
        }
        let position = self.bounded(position?, &items, &index.expr, index.bracket_token.span.join().into());
        let position = self.shortened(Value::computed(Ty::Int, position)).into_expr();
        Ok(self.item(&items, position))
    }

    /// Whether two values of one type are equal.
    pub(super) fn equal(&mut self, left: Value, right: Value, written: &dyn ToTokens) -> Checked<Expr> {
        if matches!(left.ty.innermost(), Ty::List(_) | Ty::Unit | Ty::Never) {
            let message = format!(
                "{} cannot be compared; compare items, as in `(0..a.len()).all(|i| a[i] == b[i])`",
                self.describe(&left.ty)
            );
            return Err(self.error(written, message));
        }
        let Some(size) = left.ty.array_size() else {
            return Ok(Expr::compare(Comparison::Equal, left.into_expr(), right.into_expr()));
        };
        let same = |at: Expr| {
            Expr::compare(Comparison::Equal, left.slot(at.clone()).into_expr(), right.slot(at).into_expr())
        };
        if size <= UNROLLED {
            return Ok(Expr::junction(false, (0..size).map(|at| same(Expr::Const(at as i64))).collect()));
        }
        let equal = self.define("equal", Expr::Const(1), true);
        self.labelled(|checker, done| {
            checker.repeat(Expr::Const(size as i64), None, |checker, at| {
                let leave = checker.leave(done);
                checker.when(same(at).negated(), vec![Stmt::Assign(equal.into(), Expr::Const(0)), leave]);
            });
        });
        Ok(equal.into())
    }

    /// The array that `call` changes in place.
    fn array_target(&mut self, call: &syn::ExprMethodCall) -> Checked<Value> {
        let target = self.target(&call.receiver)?;
        if target.ty.array_size().is_none() {
            return Err(self.error(
                &call.method,
                format!("`{}` works on an array, not on {}", call.method, self.describe(&target.ty)),
            ));
        }
        Ok(target)
    }

    fn exchange(&mut self, first: &Value, second: &Value) {
        let held = Value::stored(first.ty.clone(), self.copy("held", first.clone(), false));
        self.store(first, second.clone());
        self.store(second, held);
    }

    pub(super) fn swap(&mut self, call: &syn::ExprMethodCall) -> Checked<Value> {
        let array = self.array_target(call)?;
        let indices = self.arguments(&call.method, &call.args, &[Ty::Int, Ty::Int])?;
        let indices: Vec<Expr> = indices.into_iter().map(|index| self.freeze(index.into_expr())).collect();
        let items = indices.into_iter().zip(&call.args).map(|(index, written)| {
            let index = self.bounded(index, &array, &call.receiver, Location::of(written));
            let index = self.freeze(index);
            self.item(&array, index)
        });
        let items: Vec<Value> = items.collect();
        self.exchange(&items[0], &items[1]);
        Ok(Value::UNIT)
    }

    /// An insertion sort: arrays are short, and mostly one move away from sorted.
    pub(super) fn sort(&mut self, call: &syn::ExprMethodCall) -> Checked<Value> {
        let mut array = self.array_target(call)?;
        self.arguments(&call.method, &call.args, &[])?;
        if !matches!(&array.ty, Ty::Array(element, _) if matches!(**element, Ty::Int | Ty::Bool | Ty::Enum(_)))
        {
            return Err(self.error(
                &call.method,
                "`sort` orders integers, `bool`s or variants, not arrays or lists; sort each row",
            ));
        }
        // A field's own codes are in the order that its attribute lists the variants.
        if let Data::Stored(_, recoding) = &mut array.data {
            *recoding = None;
        }
        self.repeat(Self::length(&array), None, |checker, newest| {
            checker.labelled(|checker, placed| {
                checker.repeat(newest.clone(), None, |checker, back| {
                    let at = checker.freeze(Expr::offset(newest, Expr::scale(back, Expr::Const(-1))));
                    let (before, item) =
                        (array.slot(Expr::offset(at.clone(), Expr::Const(-1))), array.slot(at));
                    let leave = checker.leave(placed);
                    checker.when(
                        Expr::compare(
                            Comparison::LessOrEqual,
                            before.clone().into_expr(),
                            item.clone().into_expr(),
                        ),
                        vec![leave],
                    );
                    checker.exchange(&before, &item);
                });
            });
        });
        Ok(Value::UNIT)
    }
}
