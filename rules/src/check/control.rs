//! Blocks, `let`, branches, loops and jumps.

use super::operators::junction_parts;
use super::scope::{Role, Section};
use super::{Checked, Checker, Hint, Reported, all, truth, unit};
use crate::diagnostic::Location;
use crate::tree::{Binding, Expr, Form, Kind, Local, Pattern, Primitive, Target, Test, Ty};
use crate::types::ungrouped;

/// A loop, or a labelled block.
#[derive(Clone)]
pub struct Breakable {
    name: Option<String>,
    end: Target,
    /// Where `continue` goes, in a loop.
    next: Option<Target>,
}

/// What is known of a [`Target`].
pub struct Exit {
    /// The type of what jumps bring.
    ty: Ty,
    is_reached: bool,
    /// The variables that may have no value at one of those jumps.
    unassigned: Vec<Local>,
}

fn label_name(label: Option<&syn::Label>) -> Option<String> {
    label.map(|label| label.name.ident.to_string())
}

impl Checker<'_> {
    pub(super) fn control(&mut self, expr: &syn::Expr, hint: Hint, at: Location) -> Checked<Expr> {
        use syn::Expr as E;
        match expr {
            E::Block(block) if block.label.is_some() => self.labelled_block(block, hint, at),
            E::Block(syn::ExprBlock { block, .. }) | E::Const(syn::ExprConst { block, .. }) => {
                self.block(block, hint, at)
            }
            E::If(branch) => self.branch(branch, hint, at),
            E::Match(matching) => self.matching(matching, hint, at),
            E::ForLoop(looping) => self.for_loop(looping, at),
            E::While(looping) => self.looping(Some(&looping.cond), &looping.body, looping.label.as_ref(), at),
            E::Loop(looping) => self.looping(None, &looping.body, looping.label.as_ref(), at),
            E::Break(jump) => {
                let end = self.breakable(jump.label.as_ref(), at)?.end;
                self.jump(end, jump.expr.as_deref(), at)
            }
            E::Continue(jump) => match self.breakable(jump.label.as_ref(), at)?.next {
                Some(next) => self.jump(next, None, at),
                None => Err(self.report(at, "`continue` needs the label of a loop, not of a block")),
            },
            E::Return(exit) => {
                self.end_of_function(at).and_then(|end| self.jump(end, exit.expr.as_deref(), at))
            }
            _ => Err(self.unsupported(expr)),
        }
    }

    pub(super) fn block(&mut self, block: &syn::Block, hint: Hint, at: Location) -> Checked<Expr> {
        let names = self.scope.names.len();
        let declared = self.declare_items(&block.stmts);
        let mut statements = Vec::new();
        let mut ty = Ty::UNIT;
        let mut has_value = false;
        for (number, statement) in block.stmts.iter().enumerate() {
            let is_last = number + 1 == block.stmts.len();
            let effects = self.effects;
            let (checked, is_result) = match statement {
                syn::Stmt::Local(local) => (self.let_statement(local), false),
                syn::Stmt::Expr(expr, None) if is_last => (self.value(expr, hint), true),
                syn::Stmt::Expr(expr, _) => (self.value(expr, None), false),
                syn::Stmt::Macro(call) => (self.macro_call(&call.mac), is_last && call.semi_token.is_none()),
                syn::Stmt::Item(_) => continue,
            };
            has_value = is_result;
            statements.push(checked.and_then(|checked| {
                if is_result && !self.tree.types.is_unit(checked.ty) || checked.ty == Ty::NEVER {
                    ty = checked.ty;
                }
                let has_effect =
                    self.effects != effects || matches!(statement, syn::Stmt::Expr(syn::Expr::Try(_), _));
                if is_result || has_effect { Ok(checked) } else { self.refuse_unused(checked) }
            }));
        }
        self.scope.names.truncate(names);
        let mut statements = declared.and(all(statements))?;
        if !has_value {
            statements.push(unit(at));
        }
        let at = if has_value { statements[statements.len() - 1].at } else { at };
        Ok(Expr { kind: Kind::Block(statements), ty, at })
    }

    fn refuse_unused(&mut self, statement: Expr) -> Checked<Expr> {
        let mend = match self.scope.section {
            _ if statement.ty == Ty::NEVER || self.tree.types.is_unit(statement.ty) => return Ok(statement),
            Section::Function => return Ok(statement),
            Section::Body(_) => "to change a field, assign it with `=`, `+=` and the like",
            _ => "if it is the result, put it last and without `;`",
        };
        Err(self.report(statement.at, format!("this value is never used; {mend}")))
    }

    /// Declares the items of a block, which all of it can see.
    fn declare_items(&mut self, statements: &[syn::Stmt]) -> Checked<()> {
        let mut outcome = Ok(());
        let [sources, constants] = [self.items.sources.len(), self.items.constants.len()];
        for statement in statements {
            outcome = outcome.and(match statement {
                syn::Stmt::Item(syn::Item::Const(constant)) => self.local_constant(constant),
                syn::Stmt::Item(syn::Item::Use(import)) => self.local_import(&import.tree),
                syn::Stmt::Item(syn::Item::Fn(function)) => self.local_function(function),
                syn::Stmt::Item(item) => Err(self.error(
                    item,
                    "only a `const` or a `fn` can be declared here; put a type in a `#[game]` module",
                )),
                _ => Ok(()),
            });
        }
        for source in self.items.sources[sources..].iter_mut().filter(|source| source.is_nested) {
            source.names = self.scope.item_names();
        }
        for constant in self.items.constants[constants..].iter_mut() {
            constant.names = self.scope.item_names();
        }
        outcome
    }

    fn let_statement(&mut self, local: &syn::Local) -> Checked<Expr> {
        let at = self.locate(&local.let_token);
        let (pattern, declared) = match &local.pat {
            syn::Pat::Type(typed) => (&*typed.pat, Some(self.read_type(&typed.ty))),
            pattern => (pattern, None),
        };
        let Some(init) = &local.init else { return self.late_variable(pattern, declared, at) };
        let value = match declared {
            Some(ty) => ty.and_then(|ty| {
                self.typed(&init.expr, ty).map(|value| value.through(Primitive::Reinterpret, ty))
            }),
            None => self.scrutinee(&init.expr),
        };
        let value = value.and_then(|value| {
            let is_named = matches!(pattern, syn::Pat::Ident(_)) && self.scope.is_in_rules();
            if is_named && self.tree.types.is_unit(value.ty) { self.as_integer(value) } else { Ok(value) }
        });
        self.binding(pattern, value, init.diverge.as_ref().map(|(_, otherwise)| &**otherwise), at)
    }

    fn late_variable(
        &mut self,
        pattern: &syn::Pat,
        declared: Option<Checked<Ty>>,
        at: Location,
    ) -> Checked<Expr> {
        let ty = declared.unwrap_or_else(|| Ok(self.tree.types.unknown()));
        let mut statements = Vec::new();
        for (_, variable) in self.pattern(pattern, ty, false)?.names {
            let known = &mut self.items.variables[variable.0];
            if known.role == Role::Fixed {
                known.role = Role::Late;
            }
            statements.push(Expr { kind: Kind::Declare(variable, known.ty), ty: Ty::UNIT, at });
            self.scope.unassigned.push(variable);
        }
        Ok(unit(at).after(statements))
    }

    /// What a pattern is applied to. It stays a place if it is one, since the pattern may borrow from it.
    pub(super) fn scrutinee(&mut self, expr: &syn::Expr) -> Checked<Expr> {
        let place = self.place(expr, None)?;
        let is_lazy =
            matches!(self.tree.types.form(place.ty), Form::Sequence | Form::Function | Form::Unchecked(_));
        Ok(if is_lazy { self.copied(place) } else { place })
    }

    /// A `let` statement.
    pub(super) fn binding(
        &mut self,
        pattern: &syn::Pat,
        mut value: Checked<Expr>,
        otherwise: Option<&syn::Expr>,
        at: Location,
    ) -> Checked<Expr> {
        let unassigned = self.scope.unassigned.clone();
        let otherwise = otherwise.map(|written| match self.value(written, None)? {
            diverges if diverges.ty == Ty::NEVER => Ok(Box::new(diverges)),
            _ => Err(self.error(
                written,
                "the `else` of a `let` must not go on; end it with `return`, `continue`, `break` or `panic!`",
            )),
        });
        if otherwise.is_some() {
            self.scope.unassigned = unassigned;
        }
        if self.scope.library.is_some() {
            value = value.map(|value| self.copied(value));
        }
        let test = self.applied(pattern, &mut value, otherwise.is_some())?;
        Ok(Expr {
            kind: Kind::Bind(Box::new(test), Box::new(value?), otherwise.transpose()?),
            ty: Ty::UNIT,
            at,
        })
    }

    /// A `bool` that may have `let`s, whose names stay in scope.
    pub(super) fn condition(&mut self, condition: &syn::Expr) -> Checked<Expr> {
        let at = self.at(condition);
        let mut parts = Vec::new();
        for part in junction_parts(condition, false) {
            parts.push(match ungrouped(part) {
                syn::Expr::Let(binding) => {
                    let mut value = self.scrutinee(&binding.expr);
                    let test = self.applied(&binding.pat, &mut value, true);
                    test.and_then(|test| {
                        Ok(Expr { kind: Kind::Let(Box::new(test), Box::new(value?)), ty: Ty::BOOL, at })
                    })
                }
                _ => self.typed(part, Ty::BOOL),
            });
        }
        let mut parts = all(parts)?;
        Ok(if parts.len() == 1 {
            parts.remove(0)
        } else {
            Expr { kind: Kind::Junction(false, parts), ty: Ty::BOOL, at }
        })
    }

    /// Adds the variables that may have no value here to `merged`, and goes back to `before` for the next arm.
    fn end_arm(&mut self, names: usize, before: &[Local], merged: &mut Vec<Local>) {
        self.scope.names.truncate(names);
        merged.append(&mut std::mem::replace(&mut self.scope.unassigned, before.to_vec()));
        merged.sort_unstable_by_key(|variable| variable.0);
        merged.dedup();
    }

    /// Checks `if … else if … else` in a loop, since such a chain may be long.
    fn branch(&mut self, first: &syn::ExprIf, hint: Hint, at: Location) -> Checked<Expr> {
        let names = self.scope.names.len();
        let before = self.scope.unassigned.clone();
        let mut merged = Vec::new();
        let mut arms = Vec::new();
        let mut branch = first;
        let otherwise = loop {
            let condition = self.condition(&branch.cond);
            let body = self.block(&branch.then_branch, hint, at);
            arms.push(condition.and_then(|condition| Ok((condition, body?))));
            self.end_arm(names, &before, &mut merged);
            match branch.else_branch.as_ref().map(|(_, rest)| &**rest) {
                Some(syn::Expr::If(next)) => branch = next,
                rest => break rest,
            }
        };
        arms.push(
            otherwise.map_or(Ok(unit(at)), |rest| self.value(rest, hint)).map(|last| (truth(true, at), last)),
        );
        self.end_arm(names, &before, &mut merged);
        self.scope.unassigned = merged;
        let arms = all(arms)?;
        let values = Vec::from_iter(arms.iter().map(|(_, body)| body));
        if otherwise.is_none()
            && values.iter().any(|body| body.ty != Ty::NEVER && !self.tree.types.is_unit(body.ty))
        {
            return Err(self.error(
                &first.if_token,
                "this `if` gives a value, so it needs an `else`; to change a field, assign it",
            ));
        }
        Ok(Expr { ty: self.common_type(&values)?, kind: Kind::If(arms), at })
    }

    /// The test of an arm, whose names stay in scope.
    pub(super) fn arm(
        &mut self,
        pattern: &syn::Pat,
        guard: Option<&syn::Expr>,
        value: &mut Checked<Expr>,
    ) -> Checked<Test> {
        let test = self.applied(pattern, value, true);
        let guard = guard.map(|guard| match self.condition(guard)? {
            condition if condition.binds() => {
                Err(self.error(guard, "the guard of an arm cannot have a `let`; match that value too"))
            }
            condition => Ok(condition),
        });
        Ok(Test { guard: guard.transpose()?, ..test? })
    }

    fn matching(&mut self, matching: &syn::ExprMatch, hint: Hint, at: Location) -> Checked<Expr> {
        let mut value = self.scrutinee(&matching.expr);
        let names = self.scope.names.len();
        let before = self.scope.unassigned.clone();
        let mut merged = Vec::new();
        let mut arms = Vec::new();
        for arm in &matching.arms {
            let test = match &arm.pat {
                syn::Pat::Guard(guarded) => self.arm(&guarded.pat, Some(&guarded.guard), &mut value),
                pattern => self.arm(pattern, None, &mut value),
            };
            let body = self.value(&arm.body, hint);
            arms.push(test.and_then(|test| Ok((test, body?))));
            self.end_arm(names, &before, &mut merged);
        }
        self.scope.unassigned = merged;
        let (value, arms) = (value?, all(arms)?);
        let mut patterns = Vec::new();
        for (test, _) in arms.iter().filter(|(test, _)| test.guard.is_none()) {
            patterns.extend(&test.alternatives);
        }
        if let Some(missing) = self.uncovered(&patterns, value.ty, true) {
            let message = format!(
                "this `match` is not exhaustive: `{missing}` is not covered; add an arm for it, or `_ => …`"
            );
            return Err(self.report(value.at, message));
        }
        let is_total = self.uncovered(&patterns, value.ty, false).is_none();
        let ty = self.common_type(&Vec::from_iter(arms.iter().map(|(_, body)| body)))?;
        Ok(Expr { kind: Kind::Match(Box::new(value), arms, is_total), ty, at })
    }

    /// A place to jump to, with values of the type `ty`.
    pub(super) fn exit(&mut self, ty: Ty) -> Target {
        self.items.exits.push(Exit { ty, is_reached: false, unassigned: Vec::new() });
        Target(self.items.exits.len() - 1)
    }

    /// `body`, whose end is `target`.
    pub(super) fn ending_at(&mut self, target: Target, body: Checked<Expr>) -> Checked<Expr> {
        let exit = &mut self.items.exits[target.0];
        let ty = exit.ty;
        self.scope.unassigned.append(&mut exit.unassigned);
        if !exit.is_reached {
            return body;
        }
        let body = self.coerce(body?, ty)?;
        Ok(Expr { at: body.at, kind: Kind::Labelled(target, Box::new(body)), ty })
    }

    fn jump(&mut self, target: Target, value: Option<&syn::Expr>, at: Location) -> Checked<Expr> {
        let ty = self.items.exits[target.0].ty;
        let value = value.map_or(Ok(unit(at)), |value| self.value(value, Some(ty)))?;
        self.jump_with(target, value, at)
    }

    fn jump_with(&mut self, target: Target, value: Expr, at: Location) -> Checked<Expr> {
        let exit = &mut self.items.exits[target.0];
        exit.is_reached = true;
        exit.unassigned.append(&mut self.scope.unassigned);
        let ty = exit.ty;
        Ok(Expr { kind: Kind::Jump(target, Box::new(self.coerce(value, ty)?)), ty: Ty::NEVER, at })
    }

    fn end_of_function(&mut self, at: Location) -> Checked<Target> {
        let message =
            "`return` and `?` work only in functions, closures and the bodies of moves; use `if` or `match`";
        self.scope.returns.ok_or_else(|| self.report(at, message))
    }

    /// `option?`.
    pub(super) fn question_mark(&mut self, option: Expr, at: Location) -> Checked<Expr> {
        let option = self.dereferenced(option);
        let payload = self.tree.types.unknown();
        let wanted = self.tree.types.add(Form::Option, &[payload]);
        if !self.tree.types.flow(option.ty, wanted) {
            return Err(self.report(
                at,
                format!("`?` works on an `Option`, not on {}", self.tree.types.describe(option.ty)),
            ));
        }
        let end = self.end_of_function(at)?;
        let unassigned = self.scope.unassigned.clone();
        let none = Expr { kind: Kind::Compose(0, Vec::new(), None), ty: self.any_option(), at };
        let leave = self.jump_with(end, none, at)?;
        self.scope.unassigned = unassigned;
        let variable = self.variable(None, payload, Role::Fixed);
        let some = Pattern::Parts(
            Some(1),
            vec![Pattern::Bind(variable, payload, Binding::Copy, Box::new(Pattern::Any))],
        );
        let test = Expr {
            kind: Kind::Bind(Box::new(Test::of(some)), Box::new(option), Some(Box::new(leave))),
            ty: Ty::UNIT,
            at,
        };
        Ok(super::local(variable, payload, at).after(vec![test]))
    }

    /// The loop or the block that a jump leaves.
    fn breakable(&mut self, label: Option<&syn::Lifetime>, at: Location) -> Checked<Breakable> {
        let name = label.map(|label| label.ident.to_string());
        let is_meant =
            |open: &&Breakable| if name.is_some() { open.name == name } else { open.next.is_some() };
        self.scope.loops.iter().rfind(is_meant).cloned().ok_or_else(|| {
            let which = name.map_or("a loop".into(), |name| format!("a loop labelled `'{name}`"));
            self.report(at, format!("this must be inside {which}, with no closure in between"))
        })
    }

    fn labelled_block(&mut self, block: &syn::ExprBlock, hint: Hint, at: Location) -> Checked<Expr> {
        let ty = self.tree.types.unknown();
        let end = self.exit(ty);
        self.scope.loops.push(Breakable { name: label_name(block.label.as_ref()), end, next: None });
        let body = self.block(&block.block, hint, at);
        self.scope.loops.pop();
        self.ending_at(end, body)
    }

    fn loop_body(
        &mut self,
        body: &syn::Block,
        label: Option<&syn::Label>,
        end: Target,
        at: Location,
    ) -> Checked<Box<Expr>> {
        let next = self.exit(Ty::UNIT);
        self.scope.loops.push(Breakable { name: label_name(label), end, next: Some(next) });
        let body = self.block(body, None, at).and_then(|body| self.coerce(body, Ty::UNIT));
        self.scope.loops.pop();
        self.ending_at(next, body).map(Box::new)
    }

    fn for_loop(&mut self, looping: &syn::ExprForLoop, at: Location) -> Checked<Expr> {
        // What Rust would not let the body change, it goes through as it was.
        let how = if self.scope.library.is_some() { Primitive::Items } else { Primitive::Detached };
        let items = self.value(&looping.expr, None).and_then(|items| self.sequence(items, how));
        let names = self.scope.names.len();
        let before = self.scope.unassigned.clone();
        let pattern = self.irrefutable(
            &looping.pat,
            items.as_ref().map(|items| self.tree.types.inner(items.ty)).map_err(|_| Reported),
        );
        let end = self.exit(Ty::UNIT);
        let body = self.loop_body(&looping.body, looping.label.as_ref(), end, at);
        self.scope.names.truncate(names);
        self.scope.unassigned = before;
        let kind = Kind::For(Box::new(pattern?), Box::new(items?), body?);
        self.ending_at(end, Ok(Expr { kind, ty: Ty::UNIT, at }))
    }

    /// A `while`, or without a condition a `loop`.
    fn looping(
        &mut self,
        condition: Option<&syn::Expr>,
        body: &syn::Block,
        label: Option<&syn::Label>,
        at: Location,
    ) -> Checked<Expr> {
        let names = self.scope.names.len();
        let before = if condition.is_some() { self.scope.unassigned.clone() } else { Vec::new() };
        let (ty, brought) =
            if condition.is_some() { (Ty::UNIT, Ty::UNIT) } else { (Ty::NEVER, self.tree.types.unknown()) };
        let end = self.exit(brought);
        let condition = condition.map(|condition| self.condition(condition).map(Box::new)).transpose();
        let body = self.loop_body(body, label, end, at);
        self.scope.names.truncate(names);
        self.scope.unassigned = before;
        self.ending_at(end, Ok(Expr { kind: Kind::While(condition?, body?), ty, at }))
    }
}
