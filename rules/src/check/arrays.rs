//! Arrays and lists: literals, indexing and equality.

use super::builder::UNROLLED;
use super::operators::root_name;
use super::value::{Data, Ty, Value};
use super::{Checked, Checker};
use crate::diagnostic::{Location, plain};
use crate::ir::{Base, Comparison, Expr, Place, Stmt};
use crate::types::{checked_len, ungrouped};
use quote::ToTokens;

fn same([left, right]: [Value; 2]) -> Expr {
    Expr::compare(Comparison::Equal, left.into_expr(), right.into_expr())
}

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
    pub(super) fn bounded(&mut self, index: Expr, items: &Value, written: &syn::Expr, at: Location) -> Expr {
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

    /// Whether two values are equal. They have one type, or else [`Ty::compares_by_items`].
    pub(super) fn equal(&mut self, left: Value, right: Value, written: &dyn ToTokens) -> Checked<Expr> {
        if left.ty.compares_by_items(&right.ty) {
            let (left, right) = (self.freeze_value(left, false), self.freeze_value(right, false));
            let count = self.freeze(Self::length(&left));
            let is_as_long = Expr::compare(Comparison::Equal, count.clone(), Self::length(&right));
            return Ok(self.all_same(is_as_long, count, |checker, at| {
                [checker.item(&left, at.clone()), checker.item(&right, at)]
            }));
        }
        if matches!(left.ty.innermost(), Ty::List(_) | Ty::Unit | Ty::Never) {
            let message = format!(
                "{} cannot be compared; compare items, as in `(0..a.len()).all(|i| a[i] == b[i])`",
                self.describe(&left.ty)
            );
            return Err(self.error(written, message));
        }
        let slots = |at: Expr| [left.slot(at.clone()), right.slot(at)];
        Ok(match left.ty.array_size() {
            None => same([left, right]),
            Some(size @ ..=UNROLLED) => {
                Expr::junction(false, (0..size).map(|at| same(slots(Expr::Const(at as i64)))).collect())
            }
            Some(size) => self.all_same(Expr::Const(1), Expr::Const(size as i64), |_, at| slots(at)),
        })
    }

    /// Whether `first` holds, and then the `pair` is equal at each index below the frozen `count`.
    fn all_same(
        &mut self,
        first: Expr,
        count: Expr,
        pair: impl FnOnce(&mut Self, Expr) -> [Value; 2],
    ) -> Expr {
        let equal = self.define("equal", first, true);
        self.labelled(|checker, done| {
            checker.repeat(count, None, |checker, at| {
                let leave = checker.leave(done);
                checker.when(Expr::from(equal).negated(), vec![leave]);
                let pair = pair(checker, at);
                checker.out.push(Stmt::Assign(equal.into(), same(pair)));
            });
        });
        equal.into()
    }
}
