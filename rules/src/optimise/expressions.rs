//! Folds expressions: a value that is known becomes a constant, and a check that cannot fail goes.

use super::facts::in_row;
use super::folder::{Effort, Folder};
use super::intervals::{ANY, TRUTH, narrowed, of_comparison, of_operator};
use crate::ir::survey::has_expr;
use crate::ir::{Base, Expr, Function, Place, Site};
use foregone_engine::model::arithmetic::Operator;
use foregone_engine::model::interval::Interval;

/// An expression, and the values that it has unless it faults.
type Folded = (Expr, Interval);

impl Folder<'_> {
    pub(super) fn expr(&mut self, expr: &Expr) -> Folded {
        self.fuel = self.fuel.saturating_sub(1);
        match self.rebuilt(expr) {
            (Expr::Const(value), _) => (Expr::Const(value), Interval::point(value)),
            (expr, values) if values.min == values.max && !expr.can_fault() => {
                (Expr::Const(values.min), values)
            }
            folded => folded,
        }
    }

    fn rebuilt(&mut self, expr: &Expr) -> Folded {
        match expr {
            Expr::Const(_) | Expr::Whole(_) => (expr.clone(), ANY),
            Expr::Ask(question, argument) => (Expr::Ask(*question, Box::new(self.expr(argument).0)), ANY),
            Expr::Load(place) => self.load(place),
            Expr::Apply(operator, left, right, site) => self.operation(*operator, left, right, *site),
            Expr::Compare(comparison, left, right) => {
                let (left, lefts) = self.expr(left);
                let (right, rights) = self.expr(right);
                (Expr::compare(*comparison, left, right), of_comparison(*comparison, lefts, rights))
            }
            Expr::Not(inner) => (self.expr(inner).0.negated(), TRUTH),
            Expr::All(parts) => self.junction(false, parts),
            Expr::Any(parts) => self.junction(true, parts),
            Expr::Select(condition, then, otherwise) => {
                let (condition, _) = self.expr(condition);
                if let Some(truth) = condition.known() {
                    return self.expr(if truth != 0 { then } else { otherwise });
                }
                let (then, values) = self.expr(then);
                let (otherwise, other_values) = self.expr(otherwise);
                (Expr::select(condition, then, otherwise), values.hull(other_values))
            }
            &Expr::Within { ref value, min, max, check, site } => {
                let (value, values) = self.expr(value);
                if min <= values.min && values.max <= max {
                    return (value, values);
                }
                let checked = Expr::Within { value: Box::new(value), min, max, check, site };
                (checked, narrowed(values, Interval { min, max }))
            }
            &Expr::Index { ref value, ref len, check, site } => {
                let (value, values) = self.expr(value);
                let (len, lens) = self.expr(len);
                if 0 <= values.min && values.max < lens.min && !len.can_fault() {
                    return (value, values);
                }
                let checked = Expr::Index { value: Box::new(value), len: Box::new(len), check, site };
                (checked, narrowed(values, Interval { min: 0, max: lens.max.saturating_sub(1) }))
            }
            Expr::Call(helper, arguments) => self.call(*helper, arguments),
        }
    }

    /// `place`, with the offsets that it may have.
    pub(super) fn place(&mut self, place: &Place) -> (Place, Interval) {
        let len = match place.base {
            Base::Position => self.scope.frame,
            Base::Var(var) => self.scope.variables[var.0].len.unwrap_or(1),
            Base::Table(table) => self.scope.tables[table].len(),
            Base::Params => self.scope.params.map_or(i32::MAX as usize, <[i64]>::len),
        };
        let inside = Interval { min: 0, max: len.max(1) as i64 - 1 };
        let (mut offset, mut offsets) = self.expr(&place.offset);
        offsets = narrowed(offsets, inside);
        if offsets == ANY {
            // This is never reached, but rustc would refuse a constant index that is out of bounds.
            offsets = inside;
            if offset.known().is_some() {
                offset = Expr::Const(0);
            }
        }
        (Place { base: place.base, offset: Box::new(offset) }, offsets)
    }

    fn load(&mut self, place: &Place) -> Folded {
        let (place, offsets) = self.place(place);
        let values = match place.base {
            Base::Position => self.position.read(offsets),
            Base::Var(var) => self.variables[var.0].read(offsets),
            Base::Table(table) => in_row(&self.scope.tables[table], offsets),
            Base::Params => in_row(self.scope.params.unwrap_or(&[]), offsets),
        };
        (Expr::Load(place), values)
    }

    fn operation(&mut self, operator: Operator, left: &Expr, right: &Expr, site: Site) -> Folded {
        let (left, lefts) = self.expr(left);
        let (right, rights) = self.expr(right);
        let Some(values) = of_operator(operator, lefts, rights) else {
            return (Expr::apply(operator, left, right, site), ANY);
        };
        let unchecked = match (operator, right.known()) {
            (Operator::Add, _) => Expr::offset(left, right),
            (Operator::Mul, _) => Expr::scale(left, right),
            (Operator::Sub, Some(less)) => Expr::offset(left, Expr::Const(less.wrapping_neg())),
            (Operator::Len, _) if left.known() == Some(0) && rights.min >= 0 => right,
            (Operator::LenInclusive, _) if left.known() == Some(1) && rights.min >= 0 => right,
            _ => Expr::apply(operator, left, right, site),
        };
        (unchecked, values)
    }

    fn junction(&mut self, any: bool, parts: &[Expr]) -> Folded {
        let mut folded = Vec::new();
        let mut values = TRUTH;
        for part in parts {
            let (part, _) = self.expr(part);
            let decides = matches!(part, Expr::Const(truth) if (truth != 0) == any);
            folded.push(part);
            if decides {
                values = Interval::point(any.into());
                break;
            }
        }
        (Expr::junction(any, folded), values)
    }

    fn call(&mut self, helper: usize, arguments: &[Expr]) -> Folded {
        let mut folded = Vec::new();
        let mut passed = Vec::new();
        for argument in arguments {
            let (argument, values) = self.expr(argument);
            folded.push(argument);
            passed.push(values);
        }
        if self.effort == Effort::Modest || self.fuel == 0 {
            return (Expr::Call(helper, folded), ANY);
        }
        let original = &self.scope.helpers[helper];
        let mut can_fault = false;
        for at in 0..folded.len() {
            self.declare(original.arguments[at], passed[at]);
            can_fault |= folded[at].can_fault();
        }
        let callers_results = std::mem::replace(&mut self.results, Interval::EMPTY);
        let mut body = Vec::new();
        self.block(&original.body, &mut body);
        let results = narrowed(std::mem::replace(&mut self.results, callers_results), ANY);
        let is_known = results.min == results.max && original.result_len.is_none();
        if is_known && !can_fault && !has_expr(&body, &Expr::can_fault) {
            return (Expr::Const(results.min), results);
        }
        let arguments = original.arguments.clone();
        self.copies.push(Function { name: String::new(), arguments, body, ..*original });
        (Expr::Call(self.scope.helpers.len() + self.copies.len() - 1, folded), results)
    }
}
