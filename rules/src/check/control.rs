//! Branches, loops and jumps.

use super::operators::junction_parts;
use super::scope::Role;
use super::{Checked, Checker, Hint, all, truth, unit};
use crate::diagnostic::Location;
use crate::lists::List;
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

fn both<A, B>(first: Checked<A>, second: Checked<B>) -> Checked<(A, B)> {
    Ok((first?, second?))
}

fn label_name(label: Option<&syn::Label>) -> Option<String> {
    Some(label?.name.ident.to_string())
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
        for variable in &std::mem::replace(&mut self.scope.unassigned, before.to_vec()) {
            if !merged.contains(variable) {
                merged.push(*variable);
            }
        }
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
            arms.push(both(condition, body));
            self.end_arm(names, &before, &mut merged);
            match branch.else_branch.as_ref().map(|(_, rest)| &**rest) {
                Some(syn::Expr::If(next)) => branch = next,
                rest => break rest,
            }
        };
        let last = if let Some(rest) = otherwise { self.value(rest, hint) } else { Ok(unit(at)) };
        arms.push(both(Ok(truth(true, at)), last));
        self.end_arm(names, &before, &mut merged);
        self.scope.unassigned = merged;
        let arms = all(arms)?;
        let values = arms.mapped(|(_, body)| body);
        if otherwise.is_none() && values.any(|body| body.ty != Ty::NEVER && !self.tree.types.is_unit(body.ty))
        {
            let message = "this `if` gives a value, so it needs an `else`; to change a field, assign it";
            return Err(self.error(&first.if_token, message));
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
            arms.push(both(test, body));
            self.end_arm(names, &before, &mut merged);
        }
        self.scope.unassigned = merged;
        let (value, arms) = (value?, all(arms)?);
        let mut patterns = Vec::new();
        for (test, _) in &arms {
            if test.guard.is_none() {
                patterns.append(&mut test.alternatives.mapped(|pattern| pattern));
            }
        }
        if let Some(missing) = self.uncovered(&patterns, value.ty, true) {
            let message = format!(
                "this `match` is not exhaustive: `{missing}` is not covered; add an arm for it, or `_ => …`"
            );
            return Err(self.report(value.at, message));
        }
        let is_total = self.uncovered(&patterns, value.ty, false).is_none();
        let ty = self.common_type(&arms.mapped(|(_, body)| body))?;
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
        let value = if let Some(value) = value { self.value(value, Some(ty))? } else { unit(at) };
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
            let message = format!("`?` works on an `Option`, not on {}", self.tree.types.describe(option.ty));
            return Err(self.report(at, message));
        }
        let end = self.end_of_function(at)?;
        let unassigned = self.scope.unassigned.clone();
        let none = Expr { kind: Kind::Compose(0, Vec::new(), None), ty: self.any_option(), at };
        let leave = self.jump_with(end, none, at)?;
        self.scope.unassigned = unassigned;
        let variable = self.variable(None, payload, Role::Fixed);
        let some = Pattern::Parts(Some(1), vec![Pattern::name(variable, payload, Binding::Copy)]);
        let kind = Kind::Bind(Box::new(Test::of(some)), Box::new(option), Some(Box::new(leave)));
        let test = Expr { kind, ty: Ty::UNIT, at };
        Ok(super::local(variable, payload, at).after(vec![test]))
    }

    /// The loop or the block that a jump leaves.
    fn breakable(&mut self, label: Option<&syn::Lifetime>, at: Location) -> Checked<Breakable> {
        let name = label.map(|label| label.ident.to_string());
        let is_meant =
            |open: &Breakable| if name.is_some() { open.name == name } else { open.next.is_some() };
        if let Some(open) = self.scope.loops.rposition(is_meant) {
            return Ok(self.scope.loops[open].clone());
        }
        let which =
            if let Some(name) = name { format!("a loop labelled `'{name}`") } else { "a loop".into() };
        Err(self.report(at, format!("this must be inside {which}, with no closure in between")))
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
        let pattern = self.irrefutable(&looping.pat, self.item_of(&items));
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
