//! Where several ways meet, each with a value: after branches, and at the end of a block that jumps leave.

use super::value::{GREATEST, Int, Value};
use super::{Diverges, Lowered, Lowerer};
use crate::diagnostic::Location;
use crate::ir::{Expr, Label, Stmt};
use crate::lists::{List, PushSome};
use crate::tree::{Target, Ty};

/// The end of a block that jumps may bring a value to.
pub struct Join {
    target: Option<Target>,
    label: Label,
    /// Each value, with an empty block that keeps the place for storing it until all are known.
    arrivals: Vec<(Label, Value)>,
}

/// One way through an `if` or a `match`.
struct Arm {
    setup: Vec<Stmt>,
    holds: Expr,
    /// A block round the body, which the body leaves if the arm is not taken after all.
    escape: Option<Label>,
    body: Vec<Stmt>,
    value: Lowered<Value>,
}

/// Puts each of `patches` in place of the block that it names.
fn patch(statements: &mut Vec<Stmt>, patches: &mut Vec<(Label, Vec<Stmt>)>) {
    for mut statement in std::mem::take(statements) {
        if let Stmt::Block(label, _) = statement
            && let Some(at) = patches.position(|(mark, _)| *mark == label)
        {
            statements.append(&mut patches.swap_remove(at).1);
            continue;
        }
        for block in statement.blocks_mut() {
            patch(block, patches);
        }
        statements.push(statement);
    }
}

/// When `statement` leaves the block `label`, if that is all that it does.
fn exit_condition(statement: &Stmt, label: Label) -> Option<Expr> {
    match statement {
        Stmt::Break(left) if *left == label => Some(Expr::Const(1)),
        Stmt::If(condition, then, otherwise) => match then[..] {
            [Stmt::Break(left)] if left == label && otherwise.is_empty() => Some(condition.clone()),
            _ => None,
        },
        _ => None,
    }
}

impl<'g> Lowerer<'g> {
    /// The value that `lower` gives, or that a jump to the join whose number it is given brings.
    pub(super) fn joined(
        &mut self,
        ty: Ty,
        at: Location,
        target: Option<Target>,
        lower: &mut dyn FnMut(&mut Self, usize) -> Lowered<Value>,
    ) -> Lowered<Value> {
        let outer = self.game.variables.len();
        let number = self.frame.joins.len();
        let label = self.label();
        self.frame.joins.push(Join { target, label, arrivals: Vec::new() });
        let (mut body, last) = self.capture(&mut |lowerer| lower(lowerer, number));
        let arrivals = if let Some(join) = self.frame.joins.pop() { join.arrivals } else { Vec::new() };
        if arrivals.is_empty() {
            self.out.append(&mut body);
            return last;
        }
        // A jump that is always made needs no block.
        if let ([(mark, value)], [.., Stmt::Block(kept, _), Stmt::Break(_)]) = (&arrivals[..], &body[..])
            && mark == kept
        {
            body.truncate(body.len() - 2);
            self.out.append(&mut body);
            return Ok(value.clone());
        }
        let mut values = arrivals.mapped(|(_, value)| value.clone());
        values.push_some(last.clone().ok());
        let holder = self.holder(ty, &values, Some(outer), at)?;
        let mut patches = arrivals
            .mapped(|(mark, value)| (*mark, self.block(&mut |lowerer| lowerer.put(&holder, value, at))));
        patch(&mut body, &mut patches);
        match &last {
            // A holder begins at 0.
            Ok(Value::Int(int)) if int.known() == Some(0) && holder.is_int() => {}
            Ok(last) => body.append(&mut self.block(&mut |lowerer| lowerer.put(&holder, last, at))),
            Err(Diverges) => {}
        }
        self.close(label, body);
        Ok(holder)
    }

    /// The number of the join that `target` names.
    pub(super) fn join_of(&self, target: Target) -> Option<usize> {
        self.frame.joins.rposition(|join| join.target == Some(target))
    }

    pub(super) fn jump(&mut self, join: usize, value: Value) -> Diverges {
        let mark = self.label();
        self.out.push(Stmt::Block(mark, Vec::new()));
        self.frame.joins[join].arrivals.push((mark, value));
        self.leave(self.frame.joins[join].label)
    }

    /// The value of the first of `count` arms whose `test` does not leave the label that it is given. The last must not.
    pub(super) fn choose(
        &mut self,
        ty: Ty,
        at: Location,
        count: usize,
        test: &mut dyn FnMut(&mut Self, usize, Label) -> Lowered<()>,
        body: &mut dyn FnMut(&mut Self, usize) -> Lowered<Value>,
    ) -> Lowered<Value> {
        let outer = self.game.variables.len();
        let mut arms = Vec::new();
        for number in 0..count {
            let escape = self.label();
            let locals = self.frame.locals.len();
            let (statements, value) = self.capture(&mut |lowerer| {
                test(lowerer, number, escape)?;
                body(lowerer, number)
            });
            self.frame.locals.truncate(locals);
            let arm = self.arm(statements, escape, value);
            if arm.holds.known() != Some(0) || !arm.setup.is_empty() {
                arms.push(arm);
            }
            if self.jumps[escape.0] == 0 {
                break;
            }
        }
        let mut last = arms.pop().ok_or(Diverges)?;
        if arms.is_empty() {
            self.out.append(&mut last.setup);
            return last.value;
        }
        last.body.append(&mut last.setup);
        if let [first @ Arm { escape: None, .. }] = &mut arms[..]
            && let Some(value) = self.without_holder(first, &mut last)
        {
            return value;
        }
        arms.push(last);
        let values = arms.filter_mapped(|arm| arm.value.clone().ok());
        let holder =
            if values.is_empty() { Err(Diverges) } else { self.holder(ty, &values, Some(outer), at) };
        for arm in &mut arms {
            if let (Ok(holder), Ok(value)) = (&holder, &arm.value) {
                arm.body.append(&mut self.block(&mut |lowerer| lowerer.put(holder, value, at)));
            }
        }
        self.append_arms(arms);
        holder
    }

    /// Takes the tests that lead `statements` for the arm's condition, if nothing else leaves `escape`.
    fn arm(&self, mut statements: Vec<Stmt>, escape: Label, value: Lowered<Value>) -> Arm {
        let first = statements.position(|statement| exit_condition(statement, escape).is_some());
        let first = first.unwrap_or(statements.len());
        let mut tests = Vec::new();
        while let Some(fails) =
            statements.get(first + tests.len()).and_then(|next| exit_condition(next, escape))
        {
            tests.push(fails.negated());
        }
        if tests.len() != self.jumps[escape.0] {
            return Arm {
                setup: Vec::new(),
                holds: Expr::Const(1),
                escape: Some(escape),
                body: statements,
                value,
            };
        }
        let body = statements.split_off(first + tests.len());
        statements.truncate(first);
        Arm { setup: statements, holds: Expr::junction(false, tests), escape: None, body, value }
    }

    /// The value of two arms, if one of them diverges or neither has statements.
    fn without_holder(&mut self, first: &mut Arm, last: &mut Arm) -> Option<Lowered<Value>> {
        let (Ok(then), Ok(otherwise)) = (&first.value, &last.value) else {
            self.out.append(&mut first.setup);
            let holds = first.holds.clone();
            let (stops, stopping, going) =
                if first.value.is_err() { (holds, first, last) } else { (holds.negated(), last, first) };
            self.out.push(Stmt::If(stops, std::mem::take(&mut stopping.body), Vec::new()));
            self.out.append(&mut going.body);
            return Some(going.value.clone());
        };
        if !first.body.is_empty() || !last.body.is_empty() {
            return None;
        }
        let [own, other] = [self.int(then), self.int(otherwise)];
        let (min, max) = (own.min.min(other.min), own.max.max(other.max));
        let expr = match (own.known(), other.known()) {
            (Some(1), Some(0)) => first.holds.clone(),
            (Some(0), Some(1)) => first.holds.clone().negated(),
            _ => Expr::select(first.holds.clone(), own.expr, other.expr),
        };
        let value = match (then, otherwise) {
            _ if then.is_int() && otherwise.is_int() && (min >= 0 || max <= GREATEST) => None,
            (Value::Variant(_, own), Value::Variant(_, others)) => {
                let mut payloads = Vec::new();
                for code in 0..own.len().min(others.len()) {
                    let [own, other] = [&own[code], &others[code]];
                    if matches!(&own, Some(members) if !members.is_empty()) && other.is_some() {
                        return None;
                    }
                    payloads.push(own.clone().or(other.clone()));
                }
                Some(payloads)
            }
            _ => return None,
        };
        self.out.append(&mut first.setup);
        let int = Int::new(expr, min, max);
        Some(Ok(match value {
            Some(payloads) => Value::Variant(self.frozen(int), payloads),
            None => Value::Int(int),
        }))
    }

    fn append_arms(&mut self, mut arms: Vec<Arm>) {
        if let [first @ Arm { escape: None, .. }, last] = &mut arms[..] {
            self.out.append(&mut first.setup);
            let [then, otherwise] = [std::mem::take(&mut first.body), std::mem::take(&mut last.body)];
            return self.out.push(Stmt::If(first.holds.clone(), then, otherwise));
        }
        let count = arms.len();
        let _ = self.labelled(&mut |lowerer, done| {
            for (number, arm) in arms.iter_mut().enumerate() {
                lowerer.out.append(&mut arm.setup);
                if number + 1 < count {
                    arm.body.append(&mut lowerer.block(&mut |lowerer| Err(lowerer.leave(done))));
                }
                let mut body = std::mem::take(&mut arm.body);
                match (arm.escape, &arm.holds) {
                    (Some(escape), _) => lowerer.close(escape, body),
                    (None, Expr::Const(1)) => lowerer.out.append(&mut body),
                    (None, holds) => lowerer.out.push(Stmt::If(holds.clone(), body, Vec::new())),
                }
            }
            Ok(())
        });
    }
}
