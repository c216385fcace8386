//! Appending IR to the current block.

use super::value::{Data, Hint, Value, is_scalar, variable_len};
use super::{Checked, Checker};
use crate::diagnostic::Location;
use crate::ir::{Base, Expr, Label, Place, Site, Stmt, Var, Variable};
use crate::types::{IntType, Layout};
use foregone_engine::model::schema::Check;

/// Arrays up to this size are handled value by value rather than in a loop.
pub(super) const UNROLLED: usize = 16;

impl Checker<'_> {
    /// Runs `lower` on a new block, and gives that block.
    pub(super) fn capture<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> (Vec<Stmt>, T) {
        let outer = std::mem::take(&mut self.out);
        let result = lower(self);
        (std::mem::replace(&mut self.out, outer), result)
    }

    pub(super) fn variable(&mut self, name: &str, len: Option<usize>, mutable: bool) -> Var {
        self.game.variables.push(Variable { name: name.into(), len, mutable });
        Var(self.game.variables.len() - 1)
    }

    /// Declares a variable that holds one value.
    pub(super) fn define(&mut self, name: &str, value: Expr, mutable: bool) -> Var {
        let var = self.variable(name, None, mutable);
        self.out.push(Stmt::Let(var, value));
        var
    }

    pub(super) fn set(&mut self, var: Var, value: Expr) {
        self.out.push(Stmt::Assign(var.into(), value));
    }

    pub(super) fn increment(&mut self, var: Var) {
        self.set(var, Expr::offset(var.into(), Expr::Const(1)));
    }

    /// Declares a variable of type `ty` that is to be assigned later.
    pub(super) fn reserve(&mut self, name: &str, ty: &Layout) -> Var {
        let var = self.variable(name, variable_len(ty), true);
        self.out.push(Stmt::Let(var, Expr::Const(0)));
        var
    }

    /// The same, as a value.
    pub(super) fn temporary(&mut self, name: &str, ty: &Layout) -> Value {
        Value::stored(self.canonical(ty), self.reserve(name, ty))
    }

    /// Declares a variable that holds a copy of the storable `value`, in the layout that is canonical.
    pub(super) fn copy_to_variable(&mut self, name: &str, value: Value, mutable: bool) -> Var {
        if is_scalar(&value.ty) {
            return self.define(name, value.into_expr(), mutable);
        }
        let var = self.reserve(name, &value.ty);
        self.store(&Value::stored(self.canonical(&value.ty), var), value);
        var
    }

    /// The same, as a value.
    pub(super) fn copy(&mut self, name: &str, value: Value, mutable: bool) -> Value {
        Value::stored(self.canonical(&value.ty), self.copy_to_variable(name, value, mutable))
    }

    pub(super) fn site(&mut self, location: impl Into<Location>) -> Site {
        self.game.sites.push(location.into());
        self.game.sites.len() - 1
    }

    /// The number of the check that says `text` when it fails.
    pub(super) fn check_number(&mut self, text: String, names: Vec<String>) -> u32 {
        let checks = &mut self.game.schema.checks;
        let number =
            checks.iter().position(|check| check.text == text && check.names == names).unwrap_or_else(|| {
                checks.push(Check { text, names });
                checks.len() - 1
            });
        number as u32
    }

    /// `value`, checked to lie in `min..=max`.
    pub(super) fn within(
        &mut self,
        value: Expr,
        (min, max): (i64, i64),
        text: String,
        at: impl Into<Location>,
    ) -> Expr {
        match value {
            _ if (min, max) == (i64::MIN, i64::MAX) => value,
            Expr::Const(known) if (min..=max).contains(&known) => value,
            _ => Expr::Within {
                value: Box::new(value),
                min,
                max,
                check: self.check_number(text, Vec::new()),
                site: self.site(at),
            },
        }
    }

    /// `value`, checked to fit `ty` where it is used as `role`: "in this `as`".
    pub(super) fn fitted(&mut self, value: Expr, ty: IntType, role: &str, at: impl Into<Location>) -> Expr {
        self.within(value, (ty.min, ty.max), format!("{{value}} does not fit `{}` {role}", ty.name), at)
    }

    /// Faults with `text` unless `holds`.
    pub(super) fn ensure(&mut self, holds: Expr, text: String, at: impl Into<Location>) {
        let checked = self.within(holds, (1, 1), text, at);
        self.discard(Value::truth(checked));
    }

    /// Faults with `text`, in which `{value}` stands for `value` or for its name.
    pub(super) fn fail(&mut self, value: Expr, text: String, names: Vec<String>, at: impl Into<Location>) {
        let check = self.check_number(text, names);
        let fault = Expr::Within { value: Box::new(value), min: 1, max: 0, check, site: self.site(at) };
        self.define("unused", fault, false);
    }

    pub(super) fn table(&mut self, values: Vec<i64>) -> usize {
        let tables = &mut self.game.tables;
        tables.iter().position(|table| *table == values).unwrap_or_else(|| {
            tables.push(values);
            tables.len() - 1
        })
    }

    pub(super) fn label(&mut self) -> Label {
        self.game.symbols.labels.push(false);
        Label(self.game.symbols.labels.len() - 1)
    }

    pub(super) fn leave(&mut self, label: Label) -> Stmt {
        self.game.symbols.labels[label.0] = true;
        Stmt::Break(label)
    }

    pub(super) fn leave_if(&mut self, condition: Expr, label: Label) {
        if !matches!(condition, Expr::Const(0)) {
            let leave = self.leave(label);
            self.when(condition, vec![leave]);
        }
    }

    /// Runs `lower` in a block that [`leave`](Self::leave) can leave.
    pub(super) fn labelled<T>(&mut self, lower: impl FnOnce(&mut Self, Label) -> T) -> T {
        let label = self.label();
        let (body, result) = self.capture(|checker| lower(checker, label));
        self.close(label, body);
        result
    }

    /// Appends `body`, as the block `label` if anything leaves that.
    pub(super) fn close(&mut self, label: Label, body: Vec<Stmt>) {
        if self.game.symbols.labels[label.0] {
            self.out.push(Stmt::Block(label, body));
        } else {
            self.out.extend(body);
        }
    }

    pub(super) fn when(&mut self, condition: Expr, then: Vec<Stmt>) {
        match condition {
            Expr::Const(0) => {}
            Expr::Const(_) if !matches!(then[..], [Stmt::Break(_)]) => self.out.extend(then),
            _ => self.out.push(Stmt::If(condition, then, Vec::new())),
        }
    }

    /// What `lower` appends runs only if `condition` holds.
    pub(super) fn only_if<T>(&mut self, condition: Expr, lower: impl FnOnce(&mut Self) -> T) -> T {
        let (then, result) = self.capture(lower);
        self.when(condition, then);
        result
    }

    /// A loop over `0..count`, where `count` is frozen.
    pub(super) fn repeat<T>(
        &mut self,
        count: Expr,
        binder: Option<usize>,
        lower: impl FnOnce(&mut Self, Expr) -> T,
    ) -> T {
        let counter = self.variable("turn", None, false);
        let (body, result) = self.capture(|checker| lower(checker, counter.into()));
        self.out.push(Stmt::Loop { counter, count, binder, body });
        result
    }

    /// Runs `lower` for each offset below `size`.
    pub(super) fn each_slot(&mut self, size: usize, mut lower: impl FnMut(&mut Self, Expr)) {
        if size <= UNROLLED {
            (0..size).for_each(|offset| lower(self, Expr::Const(offset as i64)));
        } else {
            self.repeat(Expr::Const(size as i64), None, lower);
        }
    }

    /// Whether what `base` holds stays as it is.
    pub(super) fn is_fixed(&self, base: Base) -> bool {
        match base {
            Base::Position => !matches!(self.context.section, super::Section::Body | super::Section::Query),
            Base::Var(var) => !self.game.variables[var.0].mutable,
            Base::Table(_) | Base::Params => true,
        }
    }

    /// Evaluates `expr` now, and gives an expression that can be used later and more than once.
    pub(super) fn freeze(&mut self, expr: Expr) -> Expr {
        match &expr {
            Expr::Const(_) => expr,
            Expr::Load(Place { base, offset })
                if self.is_fixed(*base) && matches!(**offset, Expr::Const(_)) =>
            {
                expr
            }
            _ => self.define("value", expr, false).into(),
        }
    }

    /// The same for any value. What is stored in several slots is copied only if it `may_change`.
    pub(super) fn freeze_value(&mut self, value: Value, may_change: bool) -> Value {
        match value.data {
            _ if value.is_reference() => value,
            Data::Computed(_) | Data::Stored(..) if is_scalar(&value.ty) => {
                Value::computed(value.ty.clone(), self.freeze(value.into_expr()))
            }
            _ if !may_change => value,
            Data::Stored(ref place, _) if !self.is_fixed(place.base) => self.copy("items", value, false),
            Data::Parts(members) => {
                let members = members.into_iter().map(|member| self.freeze_value(member, true));
                Value::new(value.ty, Data::Parts(members.collect()))
            }
            Data::Maybe(_) if value.is_storable() => self.copy("option", value, false),
            _ => value,
        }
    }

    /// Evaluates `value` only for the faults that it may have.
    pub(super) fn discard(&mut self, value: Value) {
        let expr = value.into_expr();
        if expr.can_fault() {
            self.define("unused", expr, false);
        }
    }

    /// Lowers one more operand after those in `earlier`. If it needs statements, they are evaluated first.
    pub(super) fn after<T>(&mut self, earlier: &mut [Value], lower: impl FnOnce(&mut Self) -> T) -> T {
        let assignments = self.assignments;
        let (statements, result) = self.capture(lower);
        if !statements.is_empty() {
            let may_change = self.assignments != assignments;
            for value in earlier {
                *value = self.freeze_value(value.clone(), may_change);
            }
            self.out.extend(statements);
        }
        result
    }

    /// Lowers operands from left to right, each with its hint. Every mistake in them is reported.
    pub(super) fn operands(&mut self, operands: &[(&syn::Expr, Hint<'_>)]) -> Checked<Vec<Value>> {
        let mut values = Vec::new();
        let mut outcome = Ok(());
        for &(operand, hint) in operands {
            match self.after(&mut values, |checker| checker.hinted(operand, hint)) {
                Ok(value) => values.push(value),
                Err(reported) => outcome = Err(reported),
            }
        }
        outcome.map(|()| values)
    }
}
