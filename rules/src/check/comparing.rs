//! Equality and order, for values of every type.

use super::builder::UNROLLED;
use super::typing::{describe, holds_lists, is_valueless, item_type, payload_type};
use super::value::{Value, is_scalar};
use super::{Checked, Checker};
use crate::ir::{Comparison, Condition, Expr, Place};
use crate::types::Layout;
use quote::ToTokens;

fn same(left: Expr, right: Expr) -> Expr {
    Expr::compare(Comparison::Equal, left, right)
}

/// Whether two values may differ in length, so that they compare item by item.
fn compare_by_items(left: &Value, right: &Value) -> bool {
    match (&left.ty, &right.ty) {
        (Layout::Array(_, len), Layout::Array(_, other)) => len != other && (left.is_slice || right.is_slice),
        (Layout::List(_), Layout::List(_) | Layout::Array(..))
        | (Layout::Array(..), Layout::List(_))
        | (Layout::Str, Layout::Str) => true,
        _ => false,
    }
}

impl Checker<'_> {
    /// Gives two operands one type. `written` is the second.
    pub(super) fn matched(
        &mut self,
        left: Value,
        right: Value,
        written: &dyn ToTokens,
    ) -> Checked<[Value; 2]> {
        let right = self.coerce(right, &left.ty, written)?;
        Ok([self.suited(left, Some(&right.ty)), right])
    }

    /// Whether two values are equal. `written` is the second.
    pub(super) fn equal(&mut self, left: Value, right: Value, written: &dyn ToTokens) -> Checked<Expr> {
        if compare_by_items(&left, &right) {
            return self.equal_items(left, right, written);
        }
        if left.is_lazy() {
            return self.coerce(left, &Layout::INT, written).map(Value::into_expr);
        }
        if is_valueless(&left.ty) && is_valueless(&right.ty) {
            return Err(self.error(written, "these have no values to compare"));
        }
        let [left, right] = self.matched(left, right, written)?;
        if let Some(name) = self.with_own_impl(&left.ty, "PartialEq") {
            let message = format!(
                "the rules cannot see how `{name}` implements `PartialEq`; derive it, or compare in a helper"
            );
            return Err(self.error(written, message));
        }
        let raw = Self::raw_places(&left, &right).filter(|_| !holds_lists(&left.ty));
        match (&left.ty, raw) {
            (ty, _) if item_type(ty).is_none() && is_scalar(ty) => {
                Ok(same(left.into_expr(), right.into_expr()))
            }
            (ty, Some(places)) => self.equal_slots(&places, ty.size()),
            (ty, _) if item_type(ty).is_some() => self.equal_items(left, right, written),
            (ty, _) if payload_type(ty).is_some() => {
                let [left, right] = [left, right].map(|option| self.opened(option));
                let payloads =
                    self.condition_by(|checker| checker.equal(left.payload, right.payload, written))?;
                let are_none = Condition::of(left.is_some.clone().negated());
                let agree =
                    self.condition_by(|checker| Ok(checker.junction(true, vec![are_none, payloads])))?;
                Ok(self.junction(false, vec![Condition::of(same(left.is_some, right.is_some)), agree]))
            }
            _ => {
                let pairs = self.members(&left).into_iter().zip(self.members(&right));
                let parts = pairs
                    .map(|(left, right)| self.condition_by(|checker| checker.equal(left, right, written)));
                let parts = parts.collect::<Checked<_>>()?;
                Ok(self.junction(false, parts))
            }
        }
    }

    fn equal_slots(&mut self, [left, right]: &[Place; 2], size: usize) -> Checked<Expr> {
        let agree = |at: Expr| same(Expr::Load(left.shifted(at.clone())), Expr::Load(right.shifted(at)));
        if size <= UNROLLED {
            return Ok(Expr::junction(false, (0..size as i64).map(Expr::Const).map(agree).collect()));
        }
        self.holds_throughout(Expr::Const(1), Expr::Const(size as i64), &mut |_, at| Ok(agree(at)))
    }

    fn equal_items(&mut self, left: Value, right: Value, written: &dyn ToTokens) -> Checked<Expr> {
        let left = self.viewed(left);
        let right = self.viewed(right);
        let count = self.length(&left);
        let count = self.freeze(count);
        let is_as_long = same(count.clone(), self.length(&right));
        self.holds_throughout(is_as_long, count, &mut |checker, at| {
            let first = checker.item(&left, at.clone());
            let second = checker.item(&right, at);
            checker.equal(first, second, written)
        })
    }

    /// Whether `first` holds, and then `test` at each index below the frozen `count`.
    pub(super) fn holds_throughout(
        &mut self,
        first: Expr,
        count: Expr,
        test: &mut dyn FnMut(&mut Self, Expr) -> Checked<Expr>,
    ) -> Checked<Expr> {
        let holds = self.define("equal", first, true);
        self.labelled(|checker, done| {
            checker.repeat(count, None, |checker, at| {
                checker.leave_if(Expr::from(holds).negated(), done);
                let result = test(checker, at)?;
                checker.set(holds, result);
                Ok(holds.into())
            })
        })
    }

    /// Requires that the rules order values of type `ty` as Rust does.
    pub(super) fn check_ordered(&mut self, ty: &Layout, written: &dyn ToTokens) -> Checked<()> {
        let mend = match ty {
            Layout::Int(_) | Layout::Bool | Layout::Never => return Ok(()),
            Layout::Array(element, _) => return self.check_ordered(element, written),
            Layout::Option(optional) => return self.check_ordered(&optional.payload, written),
            Layout::Enum(known) if self.enum_of(known).is_ordered => return Ok(()),
            Layout::Enum(_) => {
                "only `==` and `!=` compare it, unless it is in a `#[game]` module, derives `PartialOrd` and has ascending discriminants"
            }
            Layout::Struct(known) if !self.derives(&known.name, "PartialOrd") => {
                "only `==` and `!=` compare it, unless it derives `PartialOrd`"
            }
            Layout::Tuple(_) | Layout::Struct(_) => {
                return ty.members().into_iter().try_for_each(|member| self.check_ordered(member, written));
            }
            Layout::List(_) | Layout::Str => "only `==` and `!=` compare it",
        };
        Err(self.error(written, format!("{} has no order in the rules; {mend}", describe(ty))))
    }

    /// Whether `left` stands in this relation to `right`, which is `written`.
    pub(super) fn related(
        &mut self,
        comparison: Comparison,
        left: Value,
        right: Value,
        written: &dyn ToTokens,
    ) -> Checked<Expr> {
        match comparison {
            Comparison::Equal => self.equal(left, right, written),
            Comparison::NotEqual => Ok(self.equal(left, right, written)?.negated()),
            _ => {
                let [left, right] = self.ranks(left, right, written)?;
                Ok(Expr::compare(comparison, left, right))
            }
        }
    }

    /// Two integers that compare as the two values do.
    pub(super) fn ranks(&mut self, left: Value, right: Value, written: &dyn ToTokens) -> Checked<[Expr; 2]> {
        if left.is_lazy() {
            self.coerce(left.clone(), &Layout::INT, written)?;
        }
        self.check_ordered(&left.ty, written)?;
        let [left, right] = self.matched(left, right, written)?;
        let size = left.ty.size();
        if is_scalar(&left.ty) {
            return Ok([left.into_expr(), right.into_expr()]);
        }
        let places = [left, right].map(|value| self.copy_to_variable("compared", value, false).into());
        Ok(self.first_difference(&places, size))
    }

    /// The first two slots that differ, or else the last two.
    pub(super) fn first_difference(&mut self, places: &[Place; 2], size: usize) -> [Expr; 2] {
        if size == 1 {
            return places.clone().map(Expr::Load);
        }
        let found = [(); 2].map(|()| self.define("slot", Expr::Const(0), true));
        self.labelled(|checker, done| {
            checker.each_slot(size, |checker, at| {
                for (var, place) in found.into_iter().zip(places) {
                    checker.set(var, Expr::Load(place.shifted(at.clone())));
                }
                checker.leave_if(Expr::compare(Comparison::NotEqual, found[0].into(), found[1].into()), done);
            });
        });
        found.map(Expr::from)
    }

    /// `left.cmp(&right)`.
    pub(super) fn ordering(&mut self, left: Value, right: Value, written: &dyn ToTokens) -> Checked<Value> {
        let [left, right] = self.ranks(left, right, written)?.map(|rank| self.freeze(rank));
        let [is_not_less, is_greater] = [Comparison::GreaterOrEqual, Comparison::Greater]
            .map(|comparison| Expr::compare(comparison, left.clone(), right.clone()));
        Ok(Value::computed(self.ordering_type(written)?, Expr::offset(is_not_less, is_greater)))
    }

    /// `left.max(right)` if `is_max`, else `left.min(right)`.
    pub(super) fn extreme(
        &mut self,
        is_max: bool,
        left: Value,
        right: Value,
        written: &dyn ToTokens,
    ) -> Checked<Value> {
        let left = self.freeze_value(left, false);
        let right = self.freeze_value(right, false);
        let [left, right] = self.matched(left, right, written)?;
        let comparison = if is_max { Comparison::LessOrEqual } else { Comparison::Greater };
        let takes_right = self.related(comparison, left.clone(), right.clone(), written)?;
        let result = self.copy("extreme", left, true);
        self.only_if(takes_right, |checker| checker.store(&result, right));
        Ok(result)
    }
}
