//! Patterns: the test that each makes, and the names that it binds.

use super::access::is_variant;
use super::builder::Step;
use super::numbers::{between, small};
use super::value::{GREATEST, Int, Value};
use super::{Diverges, Lowered, Lowerer};
use crate::diagnostic::Location;
use crate::ir::Expr;
use crate::lists::List;
use crate::tree::{Binding, Local, Pattern, Test, Ty};
use foregone_engine::model::arithmetic::Operator;

/// A name in a pattern, with the part of the value that it stands for. That may be read only if the pattern matches.
type Bound = (Local, Ty, Binding, Value);

impl<'g> Lowerer<'g> {
    /// `value`, so that it can be read many times. If it `is_place` it stays there, since a pattern may borrow it.
    pub(super) fn steady(&mut self, value: Value, is_place: bool) -> Value {
        if is_place { self.pinned(value) } else { self.settle(value) }
    }

    /// Binds the names of a pattern that the checker takes to match any value.
    pub(super) fn bind(&mut self, test: &Test, value: Value, at: Location) -> Lowered<()> {
        let text = "a value does not match its pattern";
        self.test(test, value, at, &mut |lowerer| Err(lowerer.fail(Expr::Const(0), text, Vec::new(), at)))
    }

    /// Binds the names of a pattern that is sure to match.
    pub(super) fn assume(&mut self, test: &Test, value: Value, at: Location) -> Lowered<()> {
        let [only] = &test.alternatives[..] else { return self.bind(test, value, at) };
        let mut bound = Vec::new();
        if self.matches(only, &value, &mut bound, at)?.known() == Some(0) {
            return Err(Diverges);
        }
        self.declare(bound, at)
    }

    /// Binds the names of `test`. If `value` does not pass it, `fail` is run, which must diverge.
    pub(super) fn test(
        &mut self,
        test: &Test,
        mut value: Value,
        at: Location,
        fail: Step<'_, 'g>,
    ) -> Lowered<()> {
        if !matches!(&test.alternatives[..], [Pattern::Bind(.., inner)] if matches!(**inner, Pattern::Any)) {
            let is_place = matches!(value, Value::Stored(..));
            value = self.steady(value, is_place);
        }
        let attempt = |lowerer: &mut Self, pattern: &Pattern, fail: Step<'_, 'g>| {
            let mut bound = Vec::new();
            let holds = lowerer.matches(pattern, &value, &mut bound, at)?;
            lowerer.only_if(holds.negated(), fail)?;
            let Some(guard) = &test.guard else { return Ok(bound) };
            let locals = lowerer.frame.locals.len();
            for (local, _, binding, value) in &bound {
                let own = value.clone();
                let own = if *binding == Binding::Borrow { Value::Ref(Box::new(own)) } else { own };
                lowerer.frame.locals.push((*local, own));
            }
            let holds = lowerer.number(guard);
            lowerer.frame.locals.truncate(locals);
            lowerer.only_if(holds?.expr.negated(), fail)?;
            Ok(bound)
        };
        if let [only] = &test.alternatives[..] {
            let bound = attempt(self, only, fail)?;
            return self.declare(bound, at);
        }
        let (names, ty) = test.names.as_ref().ok_or(Diverges)?;
        let values = self.joined(*ty, at, None, &mut |lowerer, join| {
            for alternative in &test.alternatives {
                lowerer.labelled(&mut |lowerer, next| {
                    let bound = attempt(lowerer, alternative, &mut |lowerer| Err(lowerer.leave(next)))?;
                    lowerer.declare(bound, at)?;
                    let values = names.try_mapped(|&(local, _)| lowerer.local(local))?;
                    Err(lowerer.jump(join, Value::Parts(values)))
                })?;
            }
            fail(lowerer).and(Err(Diverges))
        })?;
        let values = self.members(&values);
        let bound = values.enumerated(|at, value| {
            let (local, is_mutable) = names[at];
            let binding = if is_mutable { Binding::Mutable } else { Binding::View };
            (local, self.tree.types.parts(*ty)[at], binding, value.clone())
        });
        self.declare(bound, at)
    }

    fn declare(&mut self, bound: Vec<Bound>, at: Location) -> Lowered<()> {
        for (local, ty, binding, value) in bound {
            let name = &self.tree.locals[local.0];
            let variables = self.game.variables.len();
            let value = match binding {
                Binding::Copy => self.snapshot(value, at)?,
                Binding::Mutable => self.mutable(name, Some(value), ty, at)?,
                Binding::View => self.settle(value),
                Binding::Borrow => Value::Ref(Box::new(self.pinned(value))),
            };
            if let Some(variable) = self.game.variables.get_mut(variables) {
                variable.name.clone_from(name);
            }
            self.frame.locals.push((local, value));
        }
        Ok(())
    }

    /// Whether the steady `value` matches `pattern`.
    fn matches(
        &mut self,
        pattern: &Pattern,
        value: &Value,
        bound: &mut Vec<Bound>,
        at: Location,
    ) -> Lowered<Expr> {
        let (mut tests, patterns, parts) = match pattern {
            Pattern::Any => return Ok(Expr::Const(1)),
            Pattern::Range(min, max) => return Ok(between(&self.int(value), *min, *max)),
            Pattern::Bind(local, ty, binding, inner) => {
                let is_reference =
                    self.tree.types.form(*ty) == crate::tree::Form::Mut && *binding != Binding::Borrow;
                let own = if is_reference { value } else { value.referent() };
                bound.push((*local, *ty, *binding, own.clone()));
                return self.matches(inner, value, bound, at);
            }
            Pattern::Either(cases) => {
                let tests = cases.try_mapped(|case| self.matches(case, value, bound, at))?;
                return Ok(Expr::junction(true, tests));
            }
            Pattern::Parts(None, patterns) => (Vec::new(), patterns, self.members(value)),
            Pattern::Parts(Some(code), patterns) => {
                let Some(members) = self.payload(value, *code) else { return Ok(Expr::Const(0)) };
                (vec![is_variant(&self.int(value), *code)], patterns, members)
            }
            Pattern::Items(patterns, rest) => {
                let len = self.length(value);
                let named = (patterns.len() - usize::from(rest.is_some())) as i128;
                let fits = between(&len, named, if rest.is_some() { GREATEST } else { named });
                if fits.known() == Some(0) {
                    return Ok(fits);
                }
                (vec![fits], patterns, self.matched_items(value, patterns.len(), *rest, at)?)
            }
        };
        for part in 0..patterns.len().min(parts.len()) {
            if tests.last().and_then(Expr::known) == Some(0) {
                return Ok(Expr::Const(0));
            }
            tests.push(self.matches(&patterns[part], &parts[part], bound, at)?);
        }
        let is_false = tests.last().and_then(Expr::known) == Some(0);
        Ok(if is_false { Expr::Const(0) } else { Expr::junction(false, tests) })
    }

    /// What each of `count` patterns for the items of `items` is applied to.
    fn matched_items(
        &mut self,
        items: &Value,
        count: usize,
        rest: Option<usize>,
        at: Location,
    ) -> Lowered<Vec<Value>> {
        let len = self.length(items);
        let from_end = |number: usize| small(Operator::Sub, &len, &Int::constant((count - number) as i128));
        let mut parts = Vec::new();
        for number in 0..count {
            let index = if matches!(rest, Some(rest) if number > rest) {
                from_end(number)
            } else {
                Int::constant(number as i128)
            };
            parts.push(match self.slice(items) {
                _ if rest == Some(number) => self.subslice(items, &index, &from_end(number + 1), at)?,
                Some(slice) => Value::Stored(slice.place(index.expr), slice.item),
                None => self.item(items, index, Ty::NEVER, at)?,
            });
        }
        Ok(parts)
    }
}
