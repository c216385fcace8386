//! Appending IR to the current block.

use super::value::{Int, variable_len};
use super::{Diverges, Lowered, Lowerer, Position};
use crate::diagnostic::Location;
use crate::ir::{Base, Condition, Expr, Label, Place, Site, Stmt, TURN_LIMIT, Var, Variable};
use crate::lists::List;
use crate::types::Layout;
use foregone_engine::model::schema::Check;

/// Arrays up to this size are handled value by value rather than in a loop.
pub const UNROLLED: usize = 16;

/// Appends something.
pub type Step<'a, 'g, T = ()> = &'a mut dyn FnMut(&mut Lowerer<'g>) -> Lowered<T>;
/// Appends something, given an index or a label.
pub type StepWith<'a, 'g, With> = &'a mut dyn FnMut(&mut Lowerer<'g>, With) -> Lowered<()>;

impl<'g> Lowerer<'g> {
    /// Runs `lower` on a new block, and gives that block.
    pub(super) fn capture<T>(&mut self, lower: Step<'_, 'g, T>) -> (Vec<Stmt>, Lowered<T>) {
        let outer = std::mem::take(&mut self.out);
        let result = lower(self);
        (std::mem::replace(&mut self.out, outer), result)
    }

    /// The same, where it does not matter whether the end is reached.
    pub(super) fn block(&mut self, lower: Step<'_, 'g>) -> Vec<Stmt> {
        self.capture(lower).0
    }

    /// A truth value, with the statements that it needs kept apart.
    pub(super) fn condition(&mut self, lower: Step<'_, 'g, Expr>) -> Condition {
        let (setup, holds) = self.capture(lower);
        Condition { setup, holds: holds.unwrap_or(Expr::Const(0)) }
    }

    pub(super) fn variable(&mut self, name: &str, len: Option<usize>, mutable: bool) -> Var {
        self.game.variables.push(Variable { name: name.into(), len, mutable });
        self.settled.push(!mutable);
        Var(self.game.variables.len() - 1)
    }

    /// Declares a variable that holds one value.
    pub(super) fn define(&mut self, name: &str, value: Expr, mutable: bool) -> Var {
        let var = self.variable(name, None, mutable);
        self.out.push(Stmt::Let(var, value));
        var
    }

    /// Declares a variable that is to be assigned later.
    pub(super) fn reserve(&mut self, name: &str, layout: &Layout) -> Var {
        let var = self.variable(name, variable_len(layout), true);
        self.out.push(Stmt::Let(var, Expr::Const(0)));
        var
    }

    pub(super) fn set(&mut self, var: Var, value: Expr) {
        self.out.push(Stmt::Assign(var.into(), value));
    }

    pub(super) fn add(&mut self, var: Var, amount: i64) {
        self.set(var, Expr::offset(var.into(), Expr::Const(amount)));
    }

    pub(super) fn site(&mut self, location: Location) -> Site {
        self.game.sites.push(location);
        self.game.sites.len() - 1
    }

    /// The number of the check that says `text` when it fails.
    pub(super) fn check_number(&mut self, text: &str, names: Vec<String>) -> u32 {
        let checks = &mut self.game.schema.checks;
        let known = checks.position(|check| check.text == text && check.names == names);
        if known.is_none() {
            checks.push(Check { text: text.into(), names });
        }
        known.unwrap_or(checks.len() - 1) as u32
    }

    /// Faults with `text`, in which `{value}` stands for `value` or for its name.
    pub(super) fn fail(&mut self, value: Expr, text: &str, names: Vec<String>, at: Location) -> Diverges {
        let check = self.check_number(text, names);
        let fault = Expr::Within { value: Box::new(value), min: 1, max: 0, check, site: self.site(at) };
        self.define("unused", fault, false);
        Diverges
    }

    /// Faults with `text` unless `holds`.
    pub(super) fn ensure(&mut self, holds: Expr, text: &str, at: Location) {
        let checked = self.within(Int::truth(holds), 1, 1, text, at);
        self.discard(checked.expr);
    }

    /// Faults because `what` has gone on too long.
    pub(super) fn overrun(&mut self, what: &str, at: Location) -> Diverges {
        let text = format!("{what} goes on for more than {TURN_LIMIT} turns; check that it ends");
        self.fail(Expr::Const(0), &text, Vec::new(), at)
    }

    /// Evaluates `expr` only for the faults that it may have.
    pub(super) fn discard(&mut self, expr: Expr) {
        if expr.can_fault() {
            self.define("unused", expr, false);
        }
    }

    /// The first slot of a constant table with these values.
    pub(super) fn table(&mut self, values: Vec<i64>) -> Place {
        let tables = &mut self.game.tables;
        let known = tables.position(|table| *table == values);
        if known.is_none() {
            tables.push(values);
        }
        Place::new(Base::Table(known.unwrap_or(tables.len() - 1)), 0)
    }

    /// The one of `values` at `index`.
    pub(super) fn look_up(&mut self, values: Vec<i64>, index: Expr) -> Int {
        let mut min = values.first().copied().unwrap_or(0);
        let mut max = min;
        let mut is_identity = true;
        for (at, &value) in values.iter().enumerate() {
            min = min.min(value);
            max = max.max(value);
            is_identity &= value == at as i64;
        }
        let expr = match index.known().and_then(|index| values.get(index as usize)) {
            Some(&known) => Expr::Const(known),
            None if is_identity => index,
            None => Expr::Load(self.table(values).shifted(index)),
        };
        Int::new(expr, min.into(), max.into())
    }

    pub(super) fn label(&mut self) -> Label {
        self.jumps.push(0);
        Label(self.jumps.len() - 1)
    }

    pub(super) fn leave(&mut self, label: Label) -> Diverges {
        self.jumps[label.0] += 1;
        self.out.push(Stmt::Break(label));
        Diverges
    }

    pub(super) fn leave_if(&mut self, condition: Expr, label: Label) -> Lowered<()> {
        self.only_if(condition, &mut |lowerer| Err(lowerer.leave(label)))
    }

    /// Runs `lower` in a block that [`leave`](Self::leave) can leave.
    pub(super) fn labelled(&mut self, lower: StepWith<'_, 'g, Label>) -> Lowered<()> {
        let label = self.label();
        let (body, result) = self.capture(&mut |lowerer| lower(lowerer, label));
        self.close(label, body);
        if self.jumps[label.0] > 0 { Ok(()) } else { result }
    }

    /// Appends `body`, as the block `label` if anything leaves that.
    pub(super) fn close(&mut self, label: Label, mut body: Vec<Stmt>) {
        if self.jumps[label.0] > 0 {
            self.out.push(Stmt::Block(label, body));
        } else {
            self.out.append(&mut body);
        }
    }

    /// What `lower` appends runs only if `condition` holds.
    pub(super) fn only_if(&mut self, condition: Expr, lower: Step<'_, 'g>) -> Lowered<()> {
        match condition {
            Expr::Const(0) => {}
            Expr::Const(_) => lower(self)?,
            _ => {
                let then = self.block(lower);
                self.out.push(Stmt::If(condition, then, Vec::new()));
            }
        }
        Ok(())
    }

    /// A loop over `0..count`, where `count` is frozen.
    pub(super) fn repeat(&mut self, count: &Int, binder: Option<usize>, lower: StepWith<'_, 'g, Int>) {
        let counter = self.variable("turn", None, false);
        let turn = Int::new(counter.into(), 0, (count.max - 1).max(0));
        let body = self.block(&mut |lowerer| lower(lowerer, turn.clone()));
        self.out.push(Stmt::Loop { counter, count: count.expr.clone(), binder, body });
    }

    /// Runs `lower` for each number below the frozen `count`: one by one if they are few, and else in a loop.
    pub(super) fn each_index(&mut self, count: &Int, lower: StepWith<'_, 'g, Int>) -> Lowered<()> {
        match count.known() {
            Some(count) if count <= UNROLLED as i128 => {
                for index in 0..count {
                    lower(self, Int::constant(index))?;
                }
            }
            _ => self.repeat(count, None, lower),
        }
        Ok(())
    }

    /// Whether what `base` holds stays as it is.
    pub(super) fn is_fixed(&self, base: Base) -> bool {
        match base {
            Base::Position => matches!(self.frame.position, Position::Fixed | Position::Sound),
            Base::Var(var) => self.settled[var.0],
            Base::Table(_) | Base::Params => true,
        }
    }

    /// Evaluates `expr` now, and gives it frozen.
    pub(super) fn freeze(&mut self, expr: Expr) -> Expr {
        match &expr {
            Expr::Const(_) => expr,
            Expr::Load(place) if self.is_fixed(place.base) && place.offset.known().is_some() => expr,
            _ => self.define("value", expr, false).into(),
        }
    }

    pub(super) fn frozen(&mut self, int: Int) -> Int {
        Int { expr: self.freeze(int.expr), ..int }
    }

    /// `||` of the parts if `any`, else `&&`. A part's statements run only if the part is reached.
    pub(super) fn junction(&mut self, any: bool, parts: Vec<Condition>) -> Expr {
        let mut result: Option<Var> = None;
        let mut setup = Vec::new();
        let mut group = Vec::new();
        for mut part in parts {
            if !part.setup.is_empty() && !group.is_empty() {
                let holds = Expr::junction(any, std::mem::take(&mut group));
                result = Some(self.decide(any, result, std::mem::take(&mut setup), holds));
            }
            setup.append(&mut part.setup);
            group.push(part.holds);
        }
        if result.is_none() {
            self.out.append(&mut setup);
            return Expr::junction(any, group);
        }
        self.decide(any, result, setup, Expr::junction(any, group)).into()
    }

    /// Runs `setup` and puts `holds` in the variable of a junction, unless that is decided.
    fn decide(&mut self, any: bool, result: Option<Var>, mut setup: Vec<Stmt>, holds: Expr) -> Var {
        let Some(result) = result else {
            self.out.append(&mut setup);
            return self.define("holds", holds, true);
        };
        setup.push(Stmt::Assign(result.into(), holds));
        let is_open = if any { Expr::from(result).negated() } else { result.into() };
        self.out.push(Stmt::If(is_open, setup, Vec::new()));
        result
    }
}
