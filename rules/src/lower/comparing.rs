//! Equality and order, for values of every type.

use super::access::is_variant;
use super::builder::UNROLLED;
use super::numbers::{between, compared, small};
use super::value::{Int, Value, is_coded_alike};
use super::{Lowered, Lowerer};
use crate::diagnostic::Location;
use crate::ir::{Base, Comparison, Condition, Expr, Label, Var};
use crate::lists::List;
use crate::tree::{Form, Trait, Ty};
use crate::types::Layout;
use foregone_engine::model::arithmetic::Operator;

/// The codes of `Ordering`. Two values that have no order get -1, as a `None` does.
const LESS: i64 = 0;
const EQUAL: i64 = 1;
const GREATER: i64 = 2;

/// By which order values are compared.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    By(Trait),
    /// `PartialOrd`, but an enum that has none goes as its field lists it.
    Sorting,
}

/// An order that is being found, part by part.
#[derive(Clone, Copy)]
struct Search {
    order: Order,
    code: Var,
    /// Is left at the first parts that differ.
    done: Label,
    at: Location,
}

impl Lowerer<'_> {
    /// The function by which the module implements `wanted` for `ty`.
    pub(super) fn implementation(&self, ty: Ty, wanted: Trait) -> Option<usize> {
        self.tree.types.as_named(ty)?.implementations[wanted as usize]
    }

    /// Whether two values of the type `ty` stand in this relation.
    pub(super) fn related(
        &mut self,
        comparison: Comparison,
        left: &Value,
        right: &Value,
        ty: Ty,
        at: Location,
    ) -> Lowered<Expr> {
        match comparison {
            Comparison::Equal => self.equal(left, right, ty, at),
            Comparison::NotEqual => Ok(self.equal(left, right, ty, at)?.negated()),
            _ => self.ordered(comparison, [left, right], ty, Order::By(Trait::PartialOrd), at),
        }
    }

    fn equal(&mut self, left: &Value, right: &Value, ty: Ty, at: Location) -> Lowered<Expr> {
        let types = &self.tree.types;
        let (left, right, ty) = (left.referent(), right.referent(), types.referent(ty));
        if let Some(function) = self.implementation(ty, Trait::PartialEq) {
            let holds = self.invoke(function, vec![left.clone(), right.clone()], at)?;
            return Ok(self.int(&holds).expr);
        }
        if left.is_int() {
            let [left, right] = [self.int(left), self.int(right)];
            return Ok(self.compare(Comparison::Equal, left, right));
        }
        let is_derived =
            || types.inside(ty).all(|&inner| self.implementation(inner, Trait::PartialEq).is_none());
        if let Value::Stored(first, layout) = left
            && types.is_storable(ty)
            && is_derived()
        {
            if !layout.is_group() {
                return Ok(Expr::equal(self.load(first), self.slot(right, layout, at)));
            }
            if let Value::Stored(second, other) = right
                && is_coded_alike(layout, other)
            {
                let size = Int::constant(layout.size() as i128);
                return self.holds_throughout(Expr::Const(1), &size, &mut |lowerer, index| {
                    let own = lowerer.load(&first.shifted(index.expr.clone()));
                    let other = lowerer.load(&second.shifted(index.expr));
                    Ok(Expr::equal(own, other))
                });
            }
        }
        if matches!(types.form(ty), Form::Array | Form::List | Form::Str) {
            let [len, other] = [self.length(left), self.length(right)];
            let count = self.frozen(if other.known().is_some() { other.clone() } else { len.clone() });
            let are_as_long = compared(Comparison::Equal, &len, &other);
            return self.holds_throughout(are_as_long, &count, &mut |lowerer, index| {
                let own = lowerer.item(left, index.clone(), types.inner(ty), at)?;
                let other = lowerer.item(right, index, types.inner(ty), at)?;
                lowerer.equal(&own, &other, types.inner(ty), at)
            });
        }
        let Some(count) = types.variant_count(ty) else {
            return self.all_equal(&self.members(left), &self.members(right), &types.members(ty, 0), at);
        };
        let tag = self.int(left);
        let mut parts = vec![Condition::of(compared(Comparison::Equal, &tag, &self.int(right)))];
        for code in 0..count {
            if let (Some(own), Some(other)) = (self.payload(left, code), self.payload(right, code)) {
                let are_equal = self
                    .condition(&mut |lowerer| lowerer.all_equal(&own, &other, &types.members(ty, code), at));
                if are_equal.holds.known() != Some(1) || !are_equal.setup.is_empty() {
                    let cases = [Condition::of(is_variant(&tag, code).negated()), are_equal];
                    parts.push(self.condition(&mut |lowerer| Ok(lowerer.junction(true, cases.to_vec()))));
                }
            }
        }
        Ok(self.junction(false, parts))
    }

    fn all_equal(&mut self, left: &[Value], right: &[Value], types: &[Ty], at: Location) -> Lowered<Expr> {
        let mut parts = Vec::new();
        for member in 0..left.len().min(right.len()).min(types.len()) {
            let [own, other] = [&left[member], &right[member]];
            parts.push(self.condition(&mut |lowerer| lowerer.equal(own, other, types[member], at)));
        }
        Ok(self.junction(false, parts))
    }

    /// Whether `first` holds, and then `test` at each index below the frozen `count`.
    fn holds_throughout(
        &mut self,
        first: Expr,
        count: &Int,
        test: &mut dyn FnMut(&mut Self, Int) -> Lowered<Expr>,
    ) -> Lowered<Expr> {
        if first.known() == Some(0) {
            return Ok(first);
        }
        if let Some(count) = count.known().filter(|&count| count <= UNROLLED as i128) {
            let mut parts = vec![Condition::of(first)];
            for index in 0..count {
                parts.push(self.condition(&mut |lowerer| test(lowerer, Int::constant(index))));
            }
            return Ok(self.junction(false, parts));
        }
        let holds = self.define("equal", first, true);
        self.labelled(&mut |lowerer, done| {
            lowerer.repeat(count, None, &mut |lowerer, index| {
                lowerer.leave_if(Expr::from(holds).negated(), done)?;
                test(lowerer, index).map(|result| lowerer.set(holds, result))
            });
            Ok(())
        })?;
        Ok(holds.into())
    }

    /// Whether `<` or one of its like holds.
    pub(super) fn ordered(
        &mut self,
        comparison: Comparison,
        values: [&Value; 2],
        ty: Ty,
        order: Order,
        at: Location,
    ) -> Lowered<Expr> {
        if let Some([left, right]) = self.ranks(values, ty, order, at) {
            return Ok(self.compare(comparison, left, right));
        }
        let code = self.ordering(values, ty, order, at)?;
        let (min, max) = match comparison {
            Comparison::Less => (LESS, LESS),
            Comparison::LessOrEqual => (LESS, EQUAL),
            Comparison::Greater => (GREATER, GREATER),
            _ => (EQUAL, GREATER),
        };
        Ok(between(&code, min.into(), max.into()))
    }

    /// Two integers that compare as the two values do, if it is as simple as that.
    fn ranks(&mut self, values: [&Value; 2], ty: Ty, order: Order, at: Location) -> Option<[Int; 2]> {
        let ty = self.tree.types.referent(ty);
        if !values[0].referent().is_int() || self.implementation(ty, order.by()).is_some() {
            return None;
        }
        let mut ranks = [self.int(values[0]), self.int(values[1])];
        let Some(named) = self.tree.types.as_named(ty) else { return Some(ranks) };
        for (side, rank) in ranks.iter_mut().enumerate() {
            match (&named.discriminants, values[side].referent()) {
                (Some(numbers), _) if named.is_ordered => {
                    *rank = self.look_up(numbers.clone(), rank.expr.clone())
                }
                (_, Value::Stored(place, _)) => {
                    if place.base != Base::Position {
                        self.refuse_unclear_order(&named.name, at);
                    }
                    *rank = Int::signed(self.load(place));
                }
                _ => {}
            }
        }
        Some(ranks)
    }

    /// An enum without an order of its own has none outside the position, if fields list it in different orders.
    fn refuse_unclear_order(&mut self, name: &str, at: Location) {
        let is_misordered = |layout: &Layout| {
            let Layout::Enum(own) = layout else { return false };
            own.name == name && !super::access::recoding(own.listed(), &self.own_variants(own)).is_sorted()
        };
        let is_array = |layout: &Layout| matches!(layout, Layout::Array(item, _) if is_misordered(item));
        if let Some(field) = self.game.schema.fields.find(|field| field.layout.holds(&is_array)) {
            let message = format!(
                "the fields list the variants of `{name}` in different orders, so it is not clear how to sort this; \
                 sort `{}` itself, or list them alike",
                field.name
            );
            self.refuse(at, &message);
        }
    }

    /// The code of the `Ordering` of two values.
    pub(super) fn ordering(
        &mut self,
        values: [&Value; 2],
        ty: Ty,
        order: Order,
        at: Location,
    ) -> Lowered<Int> {
        if let Some([left, right]) = self.ranks(values, ty, order, at) {
            let [left, right] = [self.frozen(left), self.frozen(right)];
            let is_not_less = compared(Comparison::GreaterOrEqual, &left, &right);
            let is_greater = compared(Comparison::Greater, &left, &right);
            return Ok(Int::new(Expr::offset(is_not_less, is_greater), LESS.into(), GREATER.into()));
        }
        let code = self.define("order", Expr::Const(EQUAL), true);
        self.labelled(&mut |lowerer, done| lowerer.seek(values, ty, Search { order, code, done, at }))?;
        self.settled[code.0] = true;
        Ok(Int::new(code.into(), if order == Order::By(Trait::Ord) { 0 } else { -1 }, GREATER.into()))
    }

    /// Ends `search` if two integers differ.
    fn seek_ranks(&mut self, [left, right]: [Int; 2], search: Search) -> Lowered<()> {
        let [left, right] = [self.frozen(left), self.frozen(right)];
        self.only_if(compared(Comparison::NotEqual, &left, &right), &mut |lowerer| {
            let is_less = compared(Comparison::Less, &left, &right);
            lowerer.set(search.code, Expr::select(is_less, Expr::Const(LESS), Expr::Const(GREATER)));
            Err(lowerer.leave(search.done))
        })
    }

    /// Ends `search` if two values differ.
    fn seek(&mut self, values: [&Value; 2], ty: Ty, search: Search) -> Lowered<()> {
        let types = &self.tree.types;
        let Search { order, at, .. } = search;
        let [left, right] = [values[0].referent(), values[1].referent()];
        let ty = types.referent(ty);
        if let Some(ranks) = self.ranks(values, ty, order, at) {
            return self.seek_ranks(ranks, search);
        }
        if let Some(function) = self.implementation(ty, order.by()) {
            let result = self.invoke(function, vec![left.clone(), right.clone()], at)?;
            let code = self.slot(&result, &types.layout(self.tree.functions[function].result), at);
            self.set(search.code, code);
            return self.leave_if(Expr::equal(search.code.into(), Expr::Const(EQUAL)).negated(), search.done);
        }
        if matches!(types.form(ty), Form::Array | Form::List | Form::Str) {
            let lengths = [self.length(left), self.length(right)];
            let count = self.frozen(small(Operator::Min, &lengths[0], &lengths[1]));
            self.each_index(&count, &mut |lowerer, index| {
                let own = lowerer.item(left, index.clone(), types.inner(ty), at)?;
                let other = lowerer.item(right, index, types.inner(ty), at)?;
                lowerer.seek([&own, &other], types.inner(ty), search)
            })?;
            return self.seek_ranks(lengths, search);
        }
        let Some(count) = types.variant_count(ty) else {
            let [own, other] = if types.form(ty) == Form::Reverse { [right, left] } else { [left, right] };
            return self.seek_all(&self.members(own), &self.members(other), &types.members(ty, 0), search);
        };
        let tag = self.int(left);
        let mut tags = [tag.clone(), self.int(right)];
        if let Some(numbers) = types.as_named(ty).and_then(|named| named.discriminants.as_ref()) {
            for tag in &mut tags {
                *tag = self.look_up(numbers.clone(), tag.expr.clone());
            }
        }
        self.seek_ranks(tags, search)?;
        for code in 0..count {
            if let (Some(own), Some(other)) = (self.payload(left, code), self.payload(right, code))
                && !own.is_empty()
            {
                let members = types.members(ty, code);
                self.only_if(is_variant(&tag, code), &mut |lowerer| {
                    lowerer.seek_all(&own, &other, &members, search)
                })?;
            }
        }
        Ok(())
    }

    fn seek_all(&mut self, left: &[Value], right: &[Value], types: &[Ty], search: Search) -> Lowered<()> {
        for member in 0..left.len().min(right.len()).min(types.len()) {
            self.seek([&left[member], &right[member]], types[member], search)?;
        }
        Ok(())
    }
}

impl Order {
    fn by(self) -> Trait {
        if let Self::By(wanted) = self { wanted } else { Trait::PartialOrd }
    }
}
