//! Blocks, `let` and `if`.

use super::names::Section;
use super::operators::junction_parts;
use super::typing::{is_unit, is_valueless, item_type, unified};
use super::value::{Hint, Value, is_scalar};
use super::{Checked, Checker, Reported};
use crate::diagnostic::Location;
use crate::ir::{Condition, Expr, Label, Stmt};
use crate::types::{Layout, ungrouped};
use quote::ToTokens;

/// One way through an `if` or a `match`.
pub(super) struct Arm<'e> {
    pub condition: Condition,
    /// A block round the body, which the body leaves if the arm is not taken after all.
    pub escape: Option<Label>,
    pub body: Vec<Stmt>,
    pub value: Value,
    pub written: &'e dyn ToTokens,
}

pub(super) const ALWAYS: Condition = Condition::of(Expr::Const(1));

/// Whether a condition has a `let`, whose names the code that it guards can see.
pub(super) fn binds(condition: &syn::Expr) -> bool {
    junction_parts(condition, false).into_iter().any(|part| matches!(ungrouped(part), syn::Expr::Let(_)))
}

impl Checker<'_> {
    pub(super) fn block(&mut self, block: &syn::Block, hint: Hint<'_>) -> Checked<Value> {
        self.in_scope(|checker| {
            let declared = checker.declare_items(&block.stmts);
            let value = checker.statements(&block.stmts, hint);
            declared.and(value).map(Value::released)
        })
    }

    pub(super) fn statements(&mut self, statements: &[syn::Stmt], hint: Hint<'_>) -> Checked<Value> {
        let mut result = Ok(Value::UNIT);
        let mut diverges = false;
        for (at, statement) in statements.iter().enumerate() {
            let value = self.statement(statement, &statements[at + 1..], hint);
            diverges |= value.as_ref().is_ok_and(|value| value.ty == Layout::Never);
            result = result.and(value);
        }
        result.map(|value| if diverges && is_unit(&value.ty) { Value::NEVER } else { value })
    }

    fn statement(&mut self, statement: &syn::Stmt, rest: &[syn::Stmt], hint: Hint<'_>) -> Checked<Value> {
        let assignments = self.assignments;
        let (value, is_result) = match statement {
            syn::Stmt::Local(local) => return self.let_statement(local, rest, hint).map(|()| Value::UNIT),
            syn::Stmt::Expr(expr, None) if rest.is_empty() => (self.hinted(expr, hint)?, true),
            syn::Stmt::Expr(expr, _) => (self.expression(expr)?, false),
            syn::Stmt::Macro(call) => {
                (self.macro_call(&call.mac)?, rest.is_empty() && call.semi_token.is_none())
            }
            syn::Stmt::Item(_) => return Ok(Value::UNIT),
        };
        if is_result || is_valueless(&value.ty) {
            return Ok(value);
        }
        // Such as `held.take();`, or `x?;`.
        let has_effect =
            self.assignments != assignments || matches!(statement, syn::Stmt::Expr(syn::Expr::Try(_), _));
        if has_effect && !value.is_lazy() {
            self.discard(value);
            return Ok(Value::UNIT);
        }
        let mend = match self.context.section {
            Section::Body => "to change a field, assign it with `=`, `+=` and the like",
            _ => "if it is the result, put it last and without `;`",
        };
        Err(self.error(statement, format!("this value is never used; {mend}")))
    }

    fn let_statement(&mut self, local: &syn::Local, rest: &[syn::Stmt], hint: Hint<'_>) -> Checked<()> {
        let Some(init) = &local.init else {
            let message = "a `let` needs a value; write `let mut x = 0;` or `let x = if … { … } else { … };`";
            let reported = self.error(local, message);
            return self.bind(&local.pat, Err(reported));
        };
        let value = self.initial_value(&local.pat, &init.expr, rest, hint);
        let Some((_, otherwise)) = &init.diverge else { return self.bind(&local.pat, value) };
        let (otherwise_body, diverged) = self.capture(|checker| checker.expression(otherwise));
        let tested = self.test_or_declare(&local.pat, value)?;
        self.when(tested.holds.negated(), otherwise_body);
        self.bind_names(tested.bindings)?;
        if diverged?.ty != Layout::Never {
            let message =
                "the `else` of a `let` must not go on; end it with `return`, `continue`, `break` or `panic!`";
            return Err(self.error(otherwise, message));
        }
        Ok(())
    }

    /// Leaves `otherwise` unless `condition` holds. What its `let`s bind stays in scope.
    pub(super) fn require(&mut self, condition: &syn::Expr, otherwise: Label) -> Checked<()> {
        let parts = if binds(condition) { junction_parts(condition, false) } else { vec![condition] };
        let mut outcome = Ok(());
        for part in parts {
            let required = match ungrouped(part) {
                syn::Expr::Let(binding) => {
                    let value = self.scrutinee(&binding.expr, &[&binding.pat]);
                    self.test_or_declare(&binding.pat, value).and_then(|tested| {
                        self.leave_if(tested.holds.negated(), otherwise);
                        self.bind_names(tested.bindings)
                    })
                }
                _ => self.boolean(part).map(|holds| self.leave_if(holds.negated(), otherwise)),
            };
            outcome = outcome.and(required);
        }
        outcome
    }

    fn guarded_arm<'e>(&mut self, branch: &'e syn::ExprIf, hint: Hint<'_>) -> Checked<Arm<'e>> {
        let escape = binds(&branch.cond).then(|| self.label());
        let condition = if escape.is_some() { Ok(ALWAYS) } else { self.condition(&branch.cond) };
        let (body, value) = self.capture(|checker| {
            checker.in_scope(|checker| {
                let required = escape.map_or(Ok(()), |escape| checker.require(&branch.cond, escape));
                required.and(checker.block(&branch.then_branch, hint))
            })
        });
        Ok(Arm { condition: condition?, escape, body, value: value?, written: &branch.then_branch })
    }

    /// Lowers `if … else if … else` in a loop, since such a chain may be long.
    pub(super) fn branch(&mut self, first: &syn::ExprIf, hint: Hint<'_>) -> Checked<Value> {
        let outer = self.watermark();
        let mut arms = Vec::new();
        let mut branch = first;
        let otherwise = loop {
            arms.push(self.guarded_arm(branch, hint));
            match branch.else_branch.as_ref().map(|(_, rest)| &**rest) {
                Some(syn::Expr::If(next)) => branch = next,
                rest => break rest,
            }
        };
        let (body, value) =
            self.capture(|checker| otherwise.map_or(Ok(Value::UNIT), |rest| checker.hinted(rest, hint)));
        let mut arms = arms.into_iter().collect::<Checked<Vec<_>>>()?;
        if otherwise.is_none() && arms.iter().any(|arm| !is_valueless(&arm.value.ty)) {
            let message = "this `if` gives a value, so it needs an `else`; to change a field, assign it";
            return Err(self.error(&first.if_token, message));
        }
        let written = otherwise.map_or(&first.if_token as &dyn ToTokens, |rest| rest);
        arms.push(Arm { condition: ALWAYS, escape: None, body, value: value?, written });
        self.choose(arms, outer, first.if_token.span.into())
    }

    /// The type that all of `values` can have. Arrays of several lengths are lists.
    pub(super) fn common_layout<'v>(values: impl Iterator<Item = &'v Value>) -> Layout {
        values.fold(Layout::Never, |common, value| {
            let as_list = || Some(Layout::list(unified(item_type(&common)?, item_type(&value.ty)?)?));
            unified(&common, &value.ty).or_else(as_list).unwrap_or(common)
        })
    }

    /// The value of the first arm that is taken. The last one must be.
    pub(super) fn choose(
        &mut self,
        mut arms: Vec<Arm<'_>>,
        outer: super::storing::Watermark,
        at: Location,
    ) -> Checked<Value> {
        let ty = Self::common_layout(arms.iter().map(|arm| &arm.value));
        for arm in arms.iter_mut().filter(|arm| arm.value.ty != Layout::Never) {
            let (setup, value) = self.capture(|checker| checker.coerce(arm.value.clone(), &ty, arm.written));
            arm.body.extend(setup);
            arm.value = value?;
        }
        let values: Vec<Value> =
            arms.iter().map(|arm| arm.value.clone()).filter(|value| value.ty != Layout::Never).collect();
        let is_pair = matches!(&arms[..], [first, second]
            if first.escape.is_none() && second.condition.setup.is_empty() && second.condition.holds.known() == Some(1));
        let is_plain = is_scalar(&ty) && values.len() == 2 && values.iter().all(Value::is_storable);
        let result = match values.is_empty() {
            true => Value::NEVER,
            false if is_pair && is_plain && arms.iter().all(|arm| arm.body.is_empty()) => {
                let Condition { setup, holds } = arms.swap_remove(0).condition;
                self.out.extend(setup);
                return Ok(Value::computed(
                    self.canonical(&ty),
                    Expr::select(holds, values[0].expr(), values[1].expr()),
                ));
            }
            false => self.holder(&ty, &values, outer, at)?,
        };
        for arm in &mut arms {
            arm.body.extend(self.capture(|checker| checker.put(&result, arm.value.clone())).0);
        }
        if is_pair {
            let otherwise = arms.remove(1);
            let first = arms.remove(0);
            self.out.extend(first.condition.setup);
            self.out.push(Stmt::If(first.condition.holds, first.body, otherwise.body));
            return Ok(result);
        }
        self.labelled(|checker, done| {
            for mut arm in arms {
                checker.out.extend(arm.condition.setup);
                arm.body.push(checker.leave(done));
                checker.only_if(arm.condition.holds, |checker| match arm.escape {
                    Some(escape) => checker.close(escape, arm.body),
                    None => checker.out.extend(arm.body),
                });
            }
        });
        Ok(result)
    }

    /// Declares the `const`s of a block, which all of it can see, and refuses other items.
    fn declare_items(&mut self, statements: &[syn::Stmt]) -> Checked<()> {
        let mut outcome: Checked<()> = Ok(());
        for statement in statements {
            let declared = match statement {
                syn::Stmt::Item(syn::Item::Const(constant)) => self.local_constant(constant),
                syn::Stmt::Item(syn::Item::Use(import)) => self.local_import(&import.tree),
                syn::Stmt::Item(item) => {
                    if let syn::Item::Fn(function) = item {
                        self.declare(&function.sig.ident, None, super::names::LocalKind::Fixed);
                    }
                    let message = "only a `const` can be declared here; put a function in `helpers`, and a type in a `#[game]` module";
                    Err::<(), Reported>(self.error(item, message))
                }
                _ => Ok(()),
            };
            outcome = outcome.and(declared);
        }
        outcome
    }
}
