//! `swap` and `sort`, which change an array in place.

use super::value::{Data, Ty, Value};
use super::{Checked, Checker};
use crate::diagnostic::Location;
use crate::ir::{Base, Comparison, Expr, Label, Place};

impl Checker<'_> {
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

    /// Requires that it is plain in which order the variants in `array` go.
    fn check_order(&mut self, array: &Value, call: &syn::ExprMethodCall) -> Checked<()> {
        let element = array.ty.innermost();
        let mut fields = self.game.symbols.fields.iter();
        let other_order = fields.find(|field| {
            field.ty.as_ref().is_some_and(|ty| ty.array_size().is_some() && ty.innermost() == element)
                && !field.listed.is_sorted()
        });
        match (other_order, &array.data) {
            (Some(field), Data::Stored(Place { base: Base::Var(_), .. }, _)) => {
                let message = format!(
                    "the fields list the variants of {} in different orders, so it is not clear how to sort this; sort `{}` itself, or list them alike",
                    self.describe(element),
                    field.name
                );
                Err(self.error(&call.method, message))
            }
            _ => Ok(()),
        }
    }

    /// An insertion sort: arrays are short, and mostly one move away from sorted.
    pub(super) fn sort(&mut self, call: &syn::ExprMethodCall) -> Checked<Value> {
        let mut array = self.array_target(call)?;
        self.arguments(&call.method, &call.args, &[])?;
        if let Ty::List(_) = array.ty.innermost() {
            return Err(self
                .error(&call.method, "`sort` orders integers, `bool`s, variants and arrays, but not lists"));
        }
        self.check_order(&array, call)?;
        // A field's own codes are in the order that its attribute lists the variants.
        if let Data::Stored(_, recoding) = &mut array.data {
            *recoding = None;
        }
        self.repeat(Self::length(&array), None, |checker, newest| {
            checker.labelled(|checker, placed| {
                checker.repeat(newest.clone(), None, |checker, back| {
                    let at = checker.freeze(Expr::offset(newest, Expr::scale(back, Expr::Const(-1))));
                    let before = checker.item(&array, Expr::offset(at.clone(), Expr::Const(-1)));
                    let item = checker.item(&array, at);
                    checker.leave_if_in_order(&before, &item, placed);
                    checker.exchange(&before, &item);
                });
            });
        });
        Ok(Value::UNIT)
    }

    /// Leaves `label` unless `first` is the greater. Arrays compare by their first values that differ.
    fn leave_if_in_order(&mut self, first: &Value, second: &Value, label: Label) {
        let compare = |comparison, at: Expr| {
            Expr::compare(comparison, first.slot(at.clone()).into_expr(), second.slot(at).into_expr())
        };
        let last = first.ty.size() - 1;
        self.labelled(|checker, is_greater| {
            checker.each_slot(last, |checker, at| {
                for (comparison, label) in [(Comparison::Less, label), (Comparison::Greater, is_greater)] {
                    let leave = checker.leave(label);
                    checker.when(compare(comparison, at.clone()), vec![leave]);
                }
            });
            let leave = checker.leave(label);
            checker.when(compare(Comparison::LessOrEqual, Expr::Const(last as i64)), vec![leave]);
        });
    }
}
