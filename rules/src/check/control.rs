//! Blocks, `let`, `if`, `for` and the jumps out of them.

use super::names::{LocalKind, LoopLabels, Section};
use super::value::{Ty, Value};
use super::{Checked, Checker, Reported};
use crate::diagnostic::{Location, plain};
use crate::ir::{Condition, Expr, Stmt};
use quote::ToTokens;
use syn::Pat;

/// One way through an `if` or a `match`.
pub(super) struct Arm<'e> {
    pub condition: Condition,
    pub body: Vec<Stmt>,
    pub value: Value,
    pub written: &'e dyn ToTokens,
}

pub(super) const ALWAYS: Condition = Condition { setup: Vec::new(), holds: Expr::Const(1) };

impl Checker<'_> {
    pub(super) fn block(&mut self, block: &syn::Block) -> Checked<Value> {
        self.in_scope(|checker| {
            let (mut result, mut diverges, mut failed) = (Value::UNIT, false, false);
            for (at, statement) in block.stmts.iter().enumerate() {
                match checker.statement(statement, at + 1 == block.stmts.len()) {
                    Ok(value) => (diverges, result) = (diverges || value.ty == Ty::Never, value),
                    Err(Reported) => failed = true,
                }
            }
            match failed {
                true => Err(Reported),
                false if diverges && result.ty == Ty::Unit => Ok(Value::NEVER),
                false => Ok(result),
            }
        })
    }

    fn statement(&mut self, statement: &syn::Stmt, is_last: bool) -> Checked<Value> {
        let (value, has_semicolon) = match statement {
            syn::Stmt::Local(local) => return self.let_statement(local).map(|()| Value::UNIT),
            syn::Stmt::Expr(expr, semicolon) => (self.expression(expr)?, semicolon.is_some()),
            syn::Stmt::Macro(call) => (self.macro_call(&call.mac)?, call.semi_token.is_some()),
            syn::Stmt::Item(item) => {
                if let syn::Item::Const(constant) = item {
                    self.declare(&constant.ident, None, LocalKind::Fixed);
                }
                return Err(self.error(
                    item,
                    "items cannot be declared here; use `let` for a value and `helpers` for a function",
                ));
            }
        };
        if matches!(value.ty, Ty::Unit | Ty::Never) || is_last && !has_semicolon {
            return Ok(value);
        }
        let mend = match self.context.section {
            Section::Body => "to change a field, assign it with `=`, `+=` and the like",
            _ => "if it is the result, put it last and without `;`",
        };
        Err(self.error(statement, format!("this value is never used; {mend}")))
    }

    fn let_statement(&mut self, local: &syn::Local) -> Checked<()> {
        let value = match &local.init {
            Some(init) if init.diverge.is_none() => {
                self.expression(&init.expr).and_then(|value| match value.ty {
                    Ty::Unit => self.coerce(value, &Ty::Int, &init.expr),
                    _ => Ok(value),
                })
            }
            Some(_) => Err(self.error(local, "`let … else` is not part of the rule language; use `if`")),
            None => Err(self.error(
                local,
                "a `let` needs a value; write `let mut x = 0;` or `let x = if … { … } else { … };`",
            )),
        };
        self.bind(&local.pat, value)
    }

    /// Gives `value` the name in `pattern`. After an error the name still exists, so that its uses stay quiet.
    pub(super) fn bind(&mut self, pattern: &Pat, value: Checked<Value>) -> Checked<()> {
        match pattern {
            Pat::Paren(inner) => self.bind(&inner.pat, value),
            Pat::Reference(inner) => self.bind(&inner.pat, value),
            Pat::Type(typed) => {
                let ty = self.read_type(&typed.ty);
                let value = value.and_then(|value| self.coerce(value, &ty?, &typed.ty));
                self.bind(&typed.pat, value)
            }
            Pat::Wild(_) => value.map(|value| self.discard(value)),
            Pat::Ident(name) if name.subpat.is_none() => {
                let mutable = name.mutability.is_some();
                let copy = value.map(|value| {
                    Value::stored(value.ty.clone(), self.copy(&plain(&name.ident), value, mutable))
                });
                self.declare(
                    &name.ident,
                    copy.clone().ok(),
                    if mutable { LocalKind::Mutable } else { LocalKind::Fixed },
                );
                copy.map(drop)
            }
            _ => {
                self.declare_broken(pattern.to_token_stream());
                value?;
                Err(self.error(pattern, "only a name or `_` can be bound here; take an array apart by index, as in `let x = a[0];`"))
            }
        }
    }

    fn declare_broken(&mut self, pattern: proc_macro2::TokenStream) {
        for token in pattern {
            match token {
                proc_macro2::TokenTree::Ident(name) => self.declare(&name, None, LocalKind::Mutable),
                proc_macro2::TokenTree::Group(group) => self.declare_broken(group.stream()),
                _ => {}
            }
        }
    }

    /// Lowers `if … else if … else` in a loop, since such a chain may be long.
    pub(super) fn branch(&mut self, first: &syn::ExprIf) -> Checked<Value> {
        let (mut arms, mut branch) = (Vec::new(), first);
        let otherwise = loop {
            let condition = self.condition(&branch.cond);
            if condition.is_err() && matches!(*branch.cond, syn::Expr::Let(_)) {
                return Err(Reported);
            }
            let (body, value) = self.capture(|checker| checker.block(&branch.then_branch));
            arms.push(condition.and_then(|condition| {
                Ok(Arm { condition, body, value: value?, written: &branch.then_branch })
            }));
            match branch.else_branch.as_ref().map(|(_, rest)| &**rest) {
                Some(syn::Expr::If(next)) => branch = next,
                rest => break rest,
            }
        };
        let (body, value) =
            self.capture(|checker| otherwise.map_or(Ok(Value::UNIT), |rest| checker.expression(rest)));
        let mut arms = arms.into_iter().collect::<Checked<Vec<_>>>()?;
        if otherwise.is_none() && arms.iter().any(|arm| !matches!(arm.value.ty, Ty::Unit | Ty::Never)) {
            return Err(self.error(
                &first.if_token,
                "this `if` gives a value, so it needs an `else`; to change a field, assign it",
            ));
        }
        arms.push(Arm {
            condition: ALWAYS,
            body,
            value: value?,
            written: otherwise.map_or(&first.if_token, |rest| rest),
        });
        self.choose(arms)
    }

    /// The value of the first arm whose condition holds. The last one's must.
    pub(super) fn choose(&mut self, mut arms: Vec<Arm<'_>>) -> Checked<Value> {
        let ty = arms.iter().map(|arm| arm.value.ty.clone()).find(|ty| *ty != Ty::Never).unwrap_or(Ty::Never);
        for arm in &mut arms {
            if arm.value.ty != Ty::Never {
                arm.value = self.coerce(arm.value.clone(), &ty, arm.written)?;
            }
        }
        let has_value = !matches!(ty, Ty::Unit | Ty::Never);
        let is_pair = arms.len() == 2
            && arms[1].condition.setup.is_empty()
            && matches!(arms[1].condition.holds, Expr::Const(1));
        if is_pair && has_value && ty.array_size().is_none() && arms.iter().all(|arm| arm.body.is_empty()) {
            let (otherwise, first) = (arms.remove(1), arms.remove(0));
            self.out.extend(first.condition.setup);
            let [holds, then, otherwise] =
                [first.condition.holds, first.value.into_expr(), otherwise.value.into_expr()].map(Box::new);
            return Ok(Value::computed(ty, Expr::Select(holds, then, otherwise)));
        }
        let result = if has_value {
            Value::stored(ty.clone(), self.reserve("chosen", &ty))
        } else {
            Value { ty, ..Value::UNIT }
        };
        for arm in arms.iter_mut().filter(|arm| has_value && arm.value.ty != Ty::Never) {
            arm.body.extend(self.capture(|checker| checker.store(&result, arm.value.clone())).0);
        }
        if is_pair {
            let (otherwise, first) = (arms.remove(1), arms.remove(0));
            self.out.extend(first.condition.setup);
            self.out.push(Stmt::If(first.condition.holds, first.body, otherwise.body));
            return Ok(result);
        }
        self.labelled(|checker, done| {
            for mut arm in arms {
                checker.out.extend(arm.condition.setup);
                arm.body.push(checker.leave(done));
                checker.when(arm.condition.holds, arm.body);
            }
        });
        Ok(result)
    }

    pub(super) fn for_loop(&mut self, looping: &syn::ExprForLoop) -> Checked<Value> {
        let sequence = self.sequence(&looping.expr, true);
        let name = looping.label.as_ref().map(|label| label.name.ident.to_string());
        self.labelled(|checker, exit| {
            checker.each(sequence, None, |checker, item, next| {
                checker.in_scope(|checker| {
                    let bound = checker.bind(&looping.pat, item);
                    checker.context.loops.push(LoopLabels { name, exit, next });
                    let body = checker.block(&looping.body);
                    checker.context.loops.pop();
                    checker.coerce(body?, &Ty::Unit, &looping.body).and(bound)
                })
            })
        })?;
        Ok(Value::UNIT)
    }

    /// `break` if `is_break`, else `continue`.
    pub(super) fn jump(
        &mut self,
        written: &syn::Expr,
        label: Option<&syn::Lifetime>,
        is_break: bool,
    ) -> Checked<Value> {
        let name = label.map(|label| label.ident.to_string());
        let Some(target) = self.context.loops.iter().rfind(|open| name.is_none() || open.name == name) else {
            let which = name.map_or("a `for` loop".into(), |name| format!("a `for` loop labelled `'{name}`"));
            return Err(
                self.error(written, format!("this must be inside {which}, with no closure in between"))
            );
        };
        let leave = self.leave(if is_break { target.exit } else { target.next });
        self.out.push(leave);
        Ok(Value::NEVER)
    }

    pub(super) fn early_return(&mut self, exit: &syn::ExprReturn) -> Checked<Value> {
        let at = Location::from(exit.return_token.span);
        let Section::Helper(ty) = self.context.section.clone() else {
            return Err(self.report(
                at,
                "`return` works only in helpers; use `if`, or a guard to make a move unavailable",
            ));
        };
        if self.context.closure.is_some() {
            return Err(
                self.report(at, "`return` does not work inside a closure; use `if … else`, or a `for` loop")
            );
        }
        let Some(result) = &exit.expr else {
            return Err(self.report(at, format!("this helper must return {}", self.describe(&ty))));
        };
        let value = self.typed(result, &ty)?;
        self.give(value);
        Ok(Value::NEVER)
    }

    /// A value as an argument or a result.
    pub(super) fn whole(&mut self, value: Value) -> Expr {
        if value.ty.array_size().is_some() {
            Expr::Whole(self.copy("items", value, false))
        } else {
            value.into_expr()
        }
    }

    /// Returns `value` from the function being built.
    pub(super) fn give(&mut self, value: Value) {
        let result = self.whole(value);
        self.out.push(Stmt::Return(result));
    }
}
