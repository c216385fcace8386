//! Copies statements, working out on the way what is known: branches that are never taken go, and short loops unroll.

use super::facts::{Facts, MOST_FOLLOWED};
use super::intervals::{ANY, narrowed};
use crate::ir::survey::{each_statement, has_statement, size};
use crate::ir::{Base, Comparison, Expr, Function, Label, Stmt, Var, Variable};
use foregone_engine::model::interval::Interval;

/// After this many expressions nothing more is unrolled or copied, so that nested loops cannot multiply the work.
const FUEL: usize = 100_000;
/// The most turns of a loop that is unrolled, where their number is known.
const MOST_TURNS: i64 = 64;
/// The same where only a bound is known, so that each turn needs a test.
const MOST_TESTED_TURNS: i64 = 6;

/// What statements refer to.
#[derive(Clone, Copy)]
pub struct Scope<'g> {
    pub variables: &'g [Variable],
    pub tables: &'g [Vec<i64>],
    pub helpers: &'g [Function],
    /// The row of params, if it is known.
    pub params: Option<&'g [i64]>,
    /// The slots in [`Base::Position`].
    pub frame: usize,
}

/// How much code may be spent on speed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// For code that rustc must compile: a loop may grow a few times.
    Modest,
    /// For machine code: binders' loops unroll too, and each call gets a copy of its helper that knows the arguments.
    /// Guards and bodies must stand inside their walks, each followed by an `Offer` that puts the position back.
    Thorough,
}

/// Follows what is known of each variable and slot from statement to statement.
pub struct Folder<'g> {
    pub(super) scope: Scope<'g>,
    pub(super) effort: Effort,
    pub(super) fuel: usize,
    /// One for each variable.
    pub(super) variables: Vec<Facts>,
    pub(super) position: Facts,
    /// The position as the function began.
    limits: Vec<Interval>,
    /// How many branches, blocks and loops the current statement lies in.
    pub(super) depth: usize,
    /// The binders of the current walk, with the values that each has been offered with.
    binders: Vec<(Var, Interval)>,
    /// The results of the current function so far.
    pub(super) results: Interval,
    /// The copies of helpers. They are numbered on from those of the scope.
    pub copies: Vec<Function>,
}

impl<'g> Folder<'g> {
    /// One that knows nothing of any variable.
    pub fn new(scope: Scope<'g>, effort: Effort) -> Self {
        Self {
            scope,
            effort,
            fuel: FUEL,
            variables: vec![Facts::default(); scope.variables.len()],
            position: Facts::default(),
            limits: Vec::new(),
            depth: 0,
            binders: Vec::new(),
            results: Interval::EMPTY,
            copies: Vec::new(),
        }
    }

    /// Begins a function whose position lies within `limits`, of which there may be none.
    pub fn begin(&mut self, limits: &[Interval]) {
        self.limits = limits.to_vec();
        self.position.values = limits.to_vec();
    }

    /// The whole of such a function.
    pub fn function(&mut self, body: &[Stmt], limits: &[Interval]) -> Vec<Stmt> {
        self.begin(limits);
        let mut folded = Vec::new();
        self.block(body, &mut folded);
        folded
    }

    /// The loops that bind `binders`. Afterwards those are known to have values that it offers.
    pub fn walk(&mut self, walk: &[Stmt], binders: &[Var]) -> Vec<Stmt> {
        for &binder in binders {
            self.binders.push((binder, Interval::EMPTY));
        }
        let mut folded = Vec::new();
        self.block(walk, &mut folded);
        while let Some((binder, offered)) = self.binders.pop() {
            self.declare(binder, narrowed(offered, ANY));
        }
        // The body may change what the walk has declared for it.
        for statement in walk {
            if let Stmt::Let(var, _) = statement
                && self.scope.variables[var.0].mutable
            {
                self.variables[var.0].values.clear();
            }
        }
        folded
    }

    /// Takes it that `var` is declared here, and holds only these values.
    pub fn declare(&mut self, var: Var, values: Interval) {
        let len = self.scope.variables[var.0].len.unwrap_or(1).min(MOST_FOLLOWED);
        self.variables[var.0] = Facts { values: vec![values; len], depth: self.depth };
    }

    /// The values that a variable which is no array may hold here.
    pub fn values(&self, var: Var) -> Interval {
        self.variables[var.0].read(Interval::point(0))
    }

    /// Appends what is left of `block` to `out`, and says whether control can reach its end.
    pub fn block(&mut self, block: &[Stmt], out: &mut Vec<Stmt>) -> bool {
        for statement in block {
            if !self.statement(statement, out) {
                return false;
            }
        }
        true
    }

    /// The same for a block that may not run to its end, or at all.
    fn inner(&mut self, block: &[Stmt]) -> (Vec<Stmt>, bool) {
        let mut folded = Vec::new();
        self.depth += 1;
        let goes_on = self.block(block, &mut folded);
        self.depth -= 1;
        (folded, goes_on)
    }

    fn statement(&mut self, statement: &Stmt, out: &mut Vec<Stmt>) -> bool {
        match statement {
            Stmt::Let(var, value) => self.definition(*var, value, out),
            Stmt::Assign(place, value) => {
                let (value, values) = self.expr(value);
                let (place, offsets) = self.place(place);
                // Adding 0 leaves this, which clippy would deny in the user's crate.
                if let (Expr::Load(read), Some(offset)) = (&value, place.offset.known())
                    && read.base == place.base
                    && read.offset.known() == Some(offset)
                {
                    return true;
                }
                let facts = if let Base::Var(var) = place.base {
                    &mut self.variables[var.0]
                } else {
                    &mut self.position
                };
                facts.write(offsets, values, self.depth);
                out.push(Stmt::Assign(place, value));
            }
            Stmt::If(condition, then, otherwise) => return self.branch(condition, then, otherwise, out),
            Stmt::Loop { counter, count, binder, body } => {
                let (count, counts) = self.expr(count);
                let turns = Turns { counter: *counter, count, counts, binder: *binder, body };
                return self.counted_loop(turns, out);
            }
            Stmt::Turn { binder, seen, body } => {
                out.push(Stmt::Turn { binder: *binder, seen: *seen, body: self.inner(body).0 });
            }
            Stmt::Rewind(binder) => out.push(Stmt::Rewind(*binder)),
            Stmt::Block(label, body) => return self.labelled(*label, body, out),
            Stmt::Break(label) => {
                out.push(Stmt::Break(*label));
                return false;
            }
            Stmt::Return(result) => {
                let (result, values) = self.expr(result);
                self.results = self.results.hull(values);
                out.push(Stmt::Return(result));
                return false;
            }
            Stmt::Offer => {
                for (binder, offered) in &mut self.binders {
                    *offered = offered.hull(self.variables[binder.0].read(Interval::point(0)));
                }
                self.position.values.clone_from(&self.limits);
                out.push(Stmt::Offer);
            }
        }
        true
    }

    fn definition(&mut self, var: Var, value: &Expr, out: &mut Vec<Stmt>) {
        let (value, values) = self.expr(value);
        self.declare(var, values);
        let Variable { len, mutable, .. } = self.scope.variables[var.0];
        // Whoever reads a constant gets its value, but a move is known by its binders.
        let mut is_needed = value.known().is_none() || len.is_some() || mutable;
        for (binder, _) in &self.binders {
            is_needed |= *binder == var;
        }
        if is_needed {
            out.push(Stmt::Let(var, value));
        }
    }

    fn branch(&mut self, condition: &Expr, then: &[Stmt], otherwise: &[Stmt], out: &mut Vec<Stmt>) -> bool {
        let (condition, _) = self.expr(condition);
        if let Some(truth) = condition.known() {
            return self.block(if truth != 0 { then } else { otherwise }, out);
        }
        let (then, then_goes_on) = self.inner(then);
        let (otherwise, otherwise_goes_on) = self.inner(otherwise);
        if !then.is_empty() || !otherwise.is_empty() || condition.can_fault() {
            out.push(Stmt::If(condition, then, otherwise));
        }
        then_goes_on || otherwise_goes_on
    }

    fn labelled(&mut self, label: Label, body: &[Stmt], out: &mut Vec<Stmt>) -> bool {
        let leaves = |statement: &Stmt| matches!(statement, Stmt::Break(left) if *left == label);
        let (mut body, mut goes_on) = self.inner(body);
        if matches!(body.last(), Some(last) if leaves(last)) {
            body.pop();
            goes_on = true;
        }
        if has_statement(&body, &leaves) {
            out.push(Stmt::Block(label, body));
            return true;
        }
        out.append(&mut body);
        goes_on
    }

    fn counted_loop(&mut self, turns: Turns<'_>, out: &mut Vec<Stmt>) -> bool {
        if turns.counts.max <= 0 {
            return true;
        }
        // Such a loop begins each turn from the same position, and a cursor must be able to resume it.
        let makes_offers = has_statement(turns.body, &|statement| matches!(statement, Stmt::Offer));
        if (self.effort == Effort::Thorough || !makes_offers && turns.binder.is_none())
            && let Some(goes_on) = self.unrolled(&turns, out)
        {
            return goes_on;
        }
        let Turns { counter, count, counts, binder, body } = turns;
        each_statement(body, &mut |statement| {
            let Stmt::Assign(place, _) = statement else { return };
            if let Base::Var(var) = place.base {
                self.variables[var.0].values.clear();
            } else if !makes_offers {
                self.position.values.clear();
            }
        });
        self.declare(counter, Interval { min: 0, max: counts.max - 1 });
        out.push(Stmt::Loop { counter, count, binder, body: self.inner(body).0 });
        true
    }

    /// Appends one copy of the body for each turn, unless that is too much code.
    fn unrolled(&mut self, turns: &Turns<'_>, out: &mut Vec<Stmt>) -> Option<bool> {
        let most_turns = if turns.count.known().is_some() { MOST_TURNS } else { MOST_TESTED_TURNS };
        if turns.counts.max > most_turns || self.fuel == 0 {
            return None;
        }
        let most_nodes = match self.effort {
            Effort::Thorough => 4000,
            Effort::Modest => (4 * size(turns.body) + 32).min(400),
        };
        let position = self.position.clone();
        let earlier_copies = self.copies.len();
        let mut unrolled = Vec::new();
        let mut nodes = 0;
        for turn in 0..turns.counts.max {
            let (first_statement, first_copy) = (unrolled.len(), self.copies.len());
            self.declare(turns.counter, Interval::point(turn));
            let goes_on = if turn < turns.counts.min {
                self.block(turns.body, &mut unrolled)
            } else {
                let is_due = Expr::compare(Comparison::Less, Expr::Const(turn), turns.count.clone());
                unrolled.push(Stmt::If(is_due, self.inner(turns.body).0, Vec::new()));
                true
            };
            nodes += size(&unrolled[first_statement..]);
            for copy in &self.copies[first_copy..] {
                nodes += size(&copy.body);
            }
            if nodes > most_nodes || self.fuel == 0 {
                self.position = position;
                self.copies.truncate(earlier_copies);
                return None;
            }
            if !goes_on {
                out.append(&mut unrolled);
                return Some(false);
            }
        }
        out.append(&mut unrolled);
        Some(true)
    }
}

/// A loop whose count has been folded.
struct Turns<'s> {
    counter: Var,
    count: Expr,
    counts: Interval,
    binder: Option<usize>,
    body: &'s [Stmt],
}
