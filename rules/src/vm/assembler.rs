//! Turns IR into instructions. Nothing recurses at run time, so every variable has a register of its own.

use super::program::{Entry, Program, Region};
use crate::game::Game;
use crate::ir::{Base, Comparison, Condition, Expr, Place, Site, Stmt, TURN_LIMIT, Var};
use crate::lists::List;
use foregone_engine::model::bytecode::{Address, Op, Register};

/// A binder with fewer values than this is no amount: it names a direction or a heap, or is quick to try in full.
const MANY_AMOUNTS: i64 = 10;

/// What `Return` does.
pub(crate) enum Exit {
    /// Ends the run. For an array, the result is the number of its first register.
    Halt,
    /// Offers the numbered move, then goes to a label.
    Offer(u32, Address),
    /// The same for a move with `chance` binders, after this instruction has added up the weight.
    Result(u32, Address, Op, Site),
    /// Returns from the numbered helper.
    Helper(usize),
}

/// Until [`finish`](Self::finish), the addresses in instructions are numbers of labels.
pub(crate) struct Assembler<'g> {
    game: &'g Game,
    program: Program,
    pub region: Region,
    labels: Vec<Address>,
    /// The label of the end of each IR block.
    block_ends: Vec<Address>,
    /// In ascending order.
    constants: Vec<(i64, Register)>,
    variables: Vec<Register>,
    tables: Vec<Register>,
    /// For each helper, where its result goes. Its number is its label.
    results: Vec<Register>,
    helper_costs: Vec<u32>,
}

impl<'g> Assembler<'g> {
    pub fn new(game: &'g Game) -> Self {
        let mut assembler = Self {
            game,
            program: Program { register_count: game.frame(), ..Program::default() },
            region: Region::Other,
            labels: vec![0; game.helpers.len()],
            block_ends: Vec::new(),
            constants: Vec::new(),
            variables: Vec::new(),
            tables: Vec::new(),
            results: Vec::new(),
            helper_costs: Vec::new(),
        };
        assembler.variables = game.variables.mapped(|variable| assembler.fresh(variable.len.unwrap_or(1)));
        assembler.results = game.helpers.mapped(|helper| assembler.fresh(helper.result_len.unwrap_or(1)));
        assembler.tables = game.tables.mapped(|table| assembler.preloaded(table));
        assembler
    }

    /// Resolves labels.
    pub fn finish(mut self) -> Program {
        for op in &mut self.program.ops {
            match op {
                Op::Call(label, cost) => {
                    (*label, *cost) = (self.labels[*label as usize], self.helper_costs[*label as usize])
                }
                Op::Jump(label)
                | Op::IfLess(_, _, label)
                | Op::IfNotLess(_, _, label)
                | Op::IfEqual(_, _, label)
                | Op::IfNotEqual(_, _, label)
                | Op::Repeat(_, _, label) => *label = self.labels[*label as usize],
                _ => {}
            }
        }
        for (region, _) in &mut self.program.origins {
            if let Region::Gate(label) = region {
                *label = self.labels[*label as usize];
            }
        }
        self.program
    }

    pub fn here(&self) -> Address {
        self.program.ops.len() as Address
    }

    pub fn amount_loops(&self) -> Vec<Address> {
        self.program.amount_loops.clone()
    }

    pub fn label(&mut self) -> Address {
        self.labels.push(0);
        self.labels.len() as Address - 1
    }

    pub fn place(&mut self, label: Address) {
        self.labels[label as usize] = self.here();
    }

    pub fn emit(&mut self, op: Op) {
        self.emit_at(op, 0);
    }

    pub fn emit_at(&mut self, op: Op, site: Site) {
        self.program.ops.push(op);
        self.program.origins.push((self.region, site));
    }

    pub fn fresh(&mut self, count: usize) -> Register {
        self.program.register_count += count;
        (self.program.register_count - count) as Register
    }

    /// The first of new registers that begin with these values.
    fn preloaded(&mut self, values: &[i64]) -> Register {
        let first = self.fresh(values.len());
        for (at, &value) in values.iter().enumerate() {
            if value != 0 {
                self.program.constants.push((first + at as Register, value));
            }
        }
        first
    }

    pub fn constant(&mut self, value: i64) -> Register {
        let at = self.constants.partition_point(|known| known.0 < value);
        if at == self.constants.len() || self.constants[at].0 != value {
            let register = self.preloaded(&[value]);
            self.constants.insert(at, (value, register));
        }
        self.constants[at].1
    }

    pub fn register(&self, var: Var) -> Register {
        self.variables[var.0]
    }

    /// Ends what a run can begin at `address`.
    pub fn entry(&mut self, address: Address) -> Entry {
        self.region = Region::Other;
        self.emit(Op::Halt(0));
        Entry { address, cost: self.here() - address }
    }

    /// Assembles a function that makes no offers, from the `parts` of its body.
    pub fn function(&mut self, parts: &[&[Stmt]]) -> Entry {
        let address = self.here();
        for part in parts {
            self.block(part, &Exit::Halt, &mut |_| {});
        }
        self.entry(address)
    }

    pub fn helpers(&mut self) {
        for (number, helper) in self.game.helpers.iter().enumerate() {
            self.place(number as Address);
            self.block(&helper.body, &Exit::Helper(number), &mut |_| {});
            self.helper_costs.push(self.here() - self.labels[number]);
        }
    }

    /// Jumps to `label` unless `condition` holds.
    pub fn unless(&mut self, condition: &Condition, label: Address) {
        self.block(&condition.setup, &Exit::Halt, &mut |_| {});
        self.branch(&condition.holds, false, label);
    }

    /// `offer` assembles what an `Offer` statement stands for.
    pub fn block(&mut self, statements: &[Stmt], exit: &Exit, offer: &mut dyn FnMut(&mut Self)) {
        for statement in statements {
            match statement {
                Stmt::Let(var, value) => {
                    self.define(self.register(*var), self.game.variables[var.0].len, value)
                }
                Stmt::Assign(place, value) => self.assign(place, value),
                Stmt::If(condition, then, otherwise) => {
                    let skip = self.label();
                    let end = self.label();
                    self.branch(condition, false, skip);
                    self.block(then, exit, offer);
                    if !otherwise.is_empty() {
                        self.emit(Op::Jump(end));
                    }
                    self.place(skip);
                    self.block(otherwise, exit, offer);
                    self.place(end);
                }
                Stmt::Loop { counter, count, binder, body } => {
                    // An open range is expected to end long before its limit.
                    let runs_through = binder.is_some() && count.known() != Some(TURN_LIMIT);
                    let may_be_long = runs_through && count.known().is_none_or(|count| count >= MANY_AMOUNTS);
                    let amount_loops = self.program.amount_loops.len();
                    let counter = self.register(*counter);
                    let count = self.value(count);
                    let zero = self.constant(0);
                    let top = self.label();
                    let end = self.label();
                    if runs_through {
                        self.emit(Op::Afford(count));
                    }
                    self.emit(Op::Set(counter, zero));
                    self.emit(Op::IfNotLess(zero, count, end));
                    self.place(top);
                    self.block(body, exit, offer);
                    if may_be_long && self.program.amount_loops.len() == amount_loops {
                        self.program.amount_loops.push(self.here());
                    }
                    self.emit(Op::Repeat(counter, count, top));
                    self.place(end);
                }
                Stmt::Block(label, body) => {
                    let end = self.label();
                    self.block_ends.resize(self.block_ends.len().max(label.0 + 1), 0);
                    self.block_ends[label.0] = end;
                    self.block(body, exit, offer);
                    self.place(end);
                }
                Stmt::Break(label) => self.emit(Op::Jump(self.block_ends[label.0])),
                Stmt::Return(value) => self.leave(value, exit),
                Stmt::Offer => offer(self),
                Stmt::Turn { body, .. } => self.block(body, exit, offer),
                Stmt::Rewind(_) => {}
            }
        }
    }

    fn leave(&mut self, value: &Expr, exit: &Exit) {
        match (exit, value) {
            (Exit::Helper(helper), _) => {
                self.define(self.results[*helper], self.game.helpers[*helper].result_len, value);
                self.emit(Op::Return);
            }
            (Exit::Offer(choice, after), _) => {
                let effect = self.value(value);
                self.emit(Op::Offer(*choice, effect));
                if self.game.schema.splits {
                    self.emit(Op::Jump(*after));
                }
            }
            (Exit::Result(choice, after, add, site), _) => {
                // An impossible result has weight 0, and is offered only to have the position restored.
                let effect = self.value(value);
                self.emit_at(*add, *site);
                self.emit(Op::Offer(*choice, effect));
                self.emit(Op::Jump(*after));
            }
            (Exit::Halt, Expr::Whole(var)) => {
                let first = self.constant(self.register(*var).into());
                self.emit(Op::Halt(first));
            }
            (Exit::Halt, _) => {
                let result = self.value(value);
                self.emit(Op::Halt(result));
            }
        }
    }

    /// Sets one register, or the `len` of an array.
    fn define(&mut self, first: Register, len: Option<usize>, value: &Expr) {
        let op = match (len, value) {
            (None, _) => return self.compute(first, value),
            (Some(len), Expr::Whole(var)) => Op::SetMany(first, len as u32, self.register(*var)),
            (Some(len), Expr::Call(helper, arguments)) if self.game.helpers[*helper].result_len.is_some() => {
                Op::SetMany(first, len as u32, self.call(*helper, arguments))
            }
            (Some(len), _) => Op::Fill(first, len as u32, self.value(value)),
        };
        self.emit(op);
    }

    fn base(&self, base: Base) -> Register {
        match base {
            Base::Position => 0,
            Base::Var(var) => self.register(var),
            Base::Table(table) => self.tables[table],
            Base::Params => unreachable!("the params are in no register"),
        }
    }

    fn fixed_register(&self, place: &Place) -> Option<Register> {
        if let Expr::Const(offset) = *place.offset
            && place.base != Base::Params
        {
            Some(self.base(place.base) + offset as Register)
        } else {
            None
        }
    }

    fn assign(&mut self, place: &Place, value: &Expr) {
        if let Some(register) = self.fixed_register(place) {
            return self.compute(register, value);
        }
        let value = self.value(value);
        let offset = self.value(&place.offset);
        self.emit(Op::Store(self.base(place.base), offset, value));
    }

    /// A register that holds `expr`.
    fn value(&mut self, expr: &Expr) -> Register {
        match expr {
            Expr::Const(value) => return self.constant(*value),
            Expr::Whole(var) => return self.register(*var),
            Expr::Load(place) => {
                if let Some(register) = self.fixed_register(place) {
                    return register;
                }
            }
            Expr::Within { value, min, max, check, site } => {
                let value = self.value(value);
                let min = self.constant(*min);
                let max = self.constant(*max);
                self.emit_at(Op::Within(value, min, max, *check), *site);
                return value;
            }
            Expr::Index { value, len, check, site } => {
                let value = self.value(value);
                let len = self.value(len);
                self.emit_at(Op::Below(value, len, *check), *site);
                return value;
            }
            _ => {}
        }
        let result = self.fresh(1);
        self.compute(result, expr);
        result
    }

    /// Puts `expr` in `result`, which is written only after everything else has been read.
    fn compute(&mut self, result: Register, expr: &Expr) {
        let op = match expr {
            Expr::Load(Place { base: Base::Params, offset }) => Op::Param(result, self.value(offset)),
            Expr::Load(place) if self.fixed_register(place).is_none() => {
                Op::Load(result, self.base(place.base), self.value(&place.offset))
            }
            Expr::Apply(operator, left, right, site) => {
                let op = Op::Apply(result, *operator, self.value(left), self.value(right));
                return self.emit_at(op, *site);
            }
            Expr::Call(helper, arguments) => Op::Set(result, self.call(*helper, arguments)),
            Expr::Ask(question, argument) => {
                self.program.questions.push(*question);
                Op::Ask(result, self.program.questions.len() as u32 - 1, self.value(argument))
            }
            Expr::Select(condition, then, otherwise) => {
                return self.select(result, condition, then, otherwise);
            }
            Expr::Compare(..) | Expr::Not(_) | Expr::All(_) | Expr::Any(_) => {
                return self.select(result, expr, &Expr::Const(1), &Expr::Const(0));
            }
            _ => Op::Set(result, self.value(expr)),
        };
        self.emit(op);
    }

    fn select(&mut self, result: Register, condition: &Expr, then: &Expr, otherwise: &Expr) {
        let skip = self.label();
        let end = self.label();
        self.branch(condition, false, skip);
        self.compute(result, then);
        self.emit(Op::Jump(end));
        self.place(skip);
        self.compute(result, otherwise);
        self.place(end);
    }

    /// Calls a helper, and gives the register of its result.
    fn call(&mut self, helper: usize, arguments: &[Expr]) -> Register {
        // An argument may call the same helper, so all are evaluated before any is passed.
        let values = arguments.mapped(|argument| self.value(argument));
        for (number, &var) in self.game.helpers[helper].arguments.iter().enumerate() {
            let value = values[number];
            self.emit(match self.game.variables[var.0].len {
                Some(len) => Op::SetMany(self.register(var), len as u32, value),
                None => Op::Set(self.register(var), value),
            });
        }
        self.emit(Op::Call(helper as Address, 0));
        self.results[helper]
    }

    /// Jumps to `label` if the truth of `condition` is `wanted`.
    fn branch(&mut self, condition: &Expr, wanted: bool, label: Address) {
        match condition {
            Expr::Not(inner) => self.branch(inner, !wanted, label),
            Expr::All(parts) | Expr::Any(parts) => {
                // One part can decide `||` to be true, or `&&` to be false.
                let deciding = matches!(condition, Expr::Any(_));
                let end = self.label();
                for (at, part) in parts.iter().enumerate() {
                    if wanted == deciding || at + 1 == parts.len() {
                        self.branch(part, wanted, label);
                    } else {
                        self.branch(part, deciding, end);
                    }
                }
                self.place(end);
            }
            Expr::Compare(comparison, left, right) => {
                let left = self.value(left);
                let right = self.value(right);
                self.emit(match if wanted { *comparison } else { comparison.negated() } {
                    Comparison::Equal => Op::IfEqual(left, right, label),
                    Comparison::NotEqual => Op::IfNotEqual(left, right, label),
                    Comparison::Less => Op::IfLess(left, right, label),
                    Comparison::GreaterOrEqual => Op::IfNotLess(left, right, label),
                    Comparison::Greater => Op::IfLess(right, left, label),
                    Comparison::LessOrEqual => Op::IfNotLess(right, left, label),
                });
            }
            _ => {
                let value = self.value(condition);
                let zero = self.constant(0);
                self.emit(if wanted {
                    Op::IfNotEqual(value, zero, label)
                } else {
                    Op::IfEqual(value, zero, label)
                });
            }
        }
    }
}
