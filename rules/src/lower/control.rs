//! Blocks, branches, loops and jumps.

use super::value::{Int, Value};
use super::{Diverges, Lowered, Lowerer};
use crate::ir::{Expr, Label, TURN_LIMIT};
use crate::lists::List;
use crate::tree::{self, Kind, Test, Ty};

impl Lowerer<'_> {
    pub(super) fn control(&mut self, expr: &tree::Expr) -> Lowered<Value> {
        let tree::Expr { ty, at, .. } = *expr;
        match &expr.kind {
            Kind::Block(statements) => return self.statements(statements),
            Kind::If(arms) => {
                let test =
                    &mut |lowerer: &mut Self, arm: usize, escape| lowerer.require(&arms[arm].0, escape);
                return self
                    .choose(ty, at, arms.len(), test, &mut |lowerer, arm| lowerer.value(&arms[arm].1));
            }
            Kind::Match(value, arms, is_total) => return self.matching(value, arms, *is_total, expr),
            Kind::Labelled(target, body) => {
                return self.joined(ty, at, Some(*target), &mut |lowerer, _| lowerer.value(body));
            }
            Kind::Jump(target, value) => {
                let value = self.value(value)?;
                return Err(match self.join_of(*target) {
                    Some(join) => self.jump(join, value),
                    None => self.give(&value, at),
                });
            }
            Kind::Fault(text, value) => {
                let value = if let Some(value) = &value { self.number(value)? } else { Int::constant(0) };
                return Err(self.fail(value.expr, text, Vec::new(), at));
            }
            Kind::Bind(test, value, otherwise) => self.let_statement(test, value, otherwise.as_deref())?,
            Kind::Declare(local, ty) => {
                let variable = self.mutable(&self.tree.locals[local.0], None, *ty, at)?;
                self.frame.locals.push((*local, variable));
            }
            Kind::For(pattern, items, body) => {
                let sequence = self.sequence(items)?;
                self.each(&sequence, None, at, &mut |lowerer, item, _| {
                    lowerer.bind(pattern, item, at)?;
                    lowerer.statement(body)
                })?;
            }
            Kind::While(condition, body) => self.while_loop(condition.as_deref(), body, expr)?,
            _ => {}
        }
        Ok(Value::UNIT)
    }

    fn statements(&mut self, statements: &[tree::Expr]) -> Lowered<Value> {
        let Some((last, before)) = statements.split_last() else { return Ok(Value::UNIT) };
        for statement in before {
            self.statement(statement)?;
        }
        self.value(last)
    }

    /// Lowers `expr` only for what it does.
    pub(super) fn statement(&mut self, expr: &tree::Expr) -> Lowered<()> {
        let value = self.value(expr)?;
        if value.is_int() {
            let int = self.int(&value);
            self.discard(int.expr);
        }
        Ok(())
    }

    fn let_statement(
        &mut self,
        test: &Test,
        value: &tree::Expr,
        otherwise: Option<&tree::Expr>,
    ) -> Lowered<()> {
        // A variable that may be assigned takes a copy anyway.
        let is_copied =
            matches!(test.alternatives[..], [tree::Pattern::Bind(_, _, tree::Binding::Mutable, _)])
                && self.tree.types.is_storable(value.ty);
        let at = value.at;
        let value = self.value(if is_copied { value.uncopied() } else { value })?;
        let Some(otherwise) = otherwise else { return self.bind(test, value, at) };
        self.test(test, value, at, &mut |lowerer| lowerer.statement(otherwise).and(Err(Diverges)))
    }

    /// Leaves `otherwise` unless `condition` holds. What its `let`s bind stays in scope.
    pub(super) fn require(&mut self, condition: &tree::Expr, otherwise: Label) -> Lowered<()> {
        match &condition.kind {
            Kind::Let(test, value) => {
                let value = self.value(value)?;
                self.test(test, value, condition.at, &mut |lowerer| Err(lowerer.leave(otherwise)))
            }
            Kind::Junction(false, parts) if condition.binds() => {
                for part in parts {
                    self.require(part, otherwise)?;
                }
                Ok(())
            }
            _ => {
                let holds = self.number(condition)?;
                self.leave_if(holds.expr.negated(), otherwise)
            }
        }
    }

    /// Whether a condition that binds names holds.
    pub(super) fn tested(&mut self, condition: &tree::Expr) -> Lowered<Value> {
        let test = &mut |lowerer: &mut Self, arm, escape| {
            if arm == 0 { lowerer.require(condition, escape) } else { Ok(()) }
        };
        self.choose(Ty::BOOL, condition.at, 2, test, &mut |_, arm| {
            Ok(Value::truth(Expr::Const((arm == 0).into())))
        })
    }

    fn matching(
        &mut self,
        scrutinee: &tree::Expr,
        arms: &[(Test, tree::Expr)],
        is_total: bool,
        whole: &tree::Expr,
    ) -> Lowered<Value> {
        let value = self.value(scrutinee)?;
        let value = self.steady(value, scrutinee.is_place());
        let at = whole.at;
        let test = &mut |lowerer: &mut Self, number: usize, escape| match arms.get(number) {
            Some((test, _)) if is_total && number + 1 == arms.len() && test.guard.is_none() => {
                lowerer.assume(test, value.clone(), at)
            }
            Some((test, _)) => {
                lowerer.test(test, value.clone(), at, &mut |lowerer| Err(lowerer.leave(escape)))
            }
            None => Ok(()),
        };
        self.choose(whole.ty, at, arms.len() + 1, test, &mut |lowerer, number| match arms.get(number) {
            Some((_, body)) => lowerer.value(body),
            None => {
                let subject = if value.is_int() { "{value}" } else { "the value" };
                let code = lowerer.int(&value).expr;
                let names = lowerer.variant_names(scrutinee.ty);
                Err(lowerer.fail(code, &format!("no arm of this `match` covers {subject}"), names, at))
            }
        })
    }

    /// The names of an enum's codes, for a fault to show. Other types have none.
    pub(super) fn variant_names(&self, ty: Ty) -> Vec<String> {
        let Some(named) = self.tree.types.as_named(ty) else { return Vec::new() };
        named.variant_names().mapped(|variant| format!("{}::{variant}", named.name))
    }

    fn while_loop(
        &mut self,
        condition: Option<&tree::Expr>,
        body: &tree::Expr,
        whole: &tree::Expr,
    ) -> Lowered<()> {
        // The last turn of a `while` only finds that its condition no longer holds.
        let turns = Int::constant(i128::from(TURN_LIMIT) + i128::from(condition.is_some()));
        self.labelled(&mut |lowerer, done| {
            lowerer.repeat(&turns, None, &mut |lowerer, _| {
                if let Some(condition) = condition {
                    lowerer.require(condition, done)?;
                }
                lowerer.statement(body)
            });
            Err(lowerer.overrun(if condition.is_some() { "this `while`" } else { "this `loop`" }, whole.at))
        })
    }
}
