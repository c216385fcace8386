//! Turns a routine into one Cranelift function, with every helper in line.
//!
//! All faults lead to one block, which gives up. Memory is never touched on the IR's word that an offset is in bounds.

mod expressions;
mod operators;
mod storage;

pub use storage::Constants;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{
    AbiParam, Block, Function, InstBuilder, MemFlags, Signature, UserFuncName, Value,
};
use cranelift_codegen::isa::TargetFrontendConfig;
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext, Variable};
use foregone_rules::ir::survey::{has_statement, writes};
use foregone_rules::ir::{self, Base, Label, Stmt, Var};
use foregone_rules::optimise::Scope;
use storage::Locals;

/// The fuel that is left when there is no room for another record.
pub const IS_FULL: i64 = i64::MIN;
/// A routine with more nodes takes too long to compile.
const MOST_NODES: i64 = 30_000;

/// A routine, with all that it refers to.
pub struct Unit<'u> {
    pub scope: Scope<'u>,
    /// The helpers that are numbered on from those of the scope.
    pub copies: &'u [ir::Function],
    pub body: &'u [Stmt],
    pub constants: &'u Constants,
    /// The slots in the position that it is given.
    pub width: usize,
    pub writes_records: bool,
    /// The fuel that one record takes.
    pub record_nodes: i64,
}

/// Where the result of a helper goes.
#[derive(Clone, Copy)]
enum Target {
    Scalar(Variable),
    Array(Var),
}

/// Its methods give `None` where the routine is too large, or is not of the form that the checker makes.
struct Translator<'t> {
    unit: &'t Unit<'t>,
    builder: FunctionBuilder<'t>,
    config: TargetFrontendConfig,
    locals: Locals,
    /// The address of the position that the routine is given.
    position: Value,
    /// The address of the record that is being filled in, and of the last that there is room for.
    record: Variable,
    last_record: Value,
    /// Whether that record may differ from the position. Otherwise the position is read, which never changes.
    is_changed: bool,
    fuel: Variable,
    /// How many nodes have been translated.
    nodes: i64,
    gives_up: Block,
    is_full: Block,
    /// The end of each block that the current statement lies in.
    labels: Vec<(Label, Block)>,
    /// What `Return` does.
    exit: (Target, Block),
}

/// The function, and how many nodes it has.
pub fn function(unit: &Unit<'_>, config: TargetFrontendConfig) -> Option<(Function, i64)> {
    let mut function = Function::with_name_signature(UserFuncName::default(), signature(4, config));
    let mut context = FunctionBuilderContext::new();
    let mut builder = FunctionBuilder::new(&mut function, &mut context);
    let [entry, done, gives_up, is_full] = [(); 4].map(|()| builder.create_block());
    builder.append_block_params_for_function_params(entry);
    builder.switch_to_block(entry);
    builder.seal_block(entry);
    let &[position, first_record, last_record, fuel_address] = builder.block_params(entry) else {
        return None;
    };
    let [record, fuel, result] = [(); 3].map(|()| builder.declare_var(I64));
    let given_fuel = builder.ins().load(I64, MemFlags::trusted(), fuel_address, 0);
    builder.def_var(fuel, given_fuel);
    builder.def_var(record, first_record);
    let mut translator = Translator {
        unit,
        builder,
        config,
        locals: Locals::of(unit),
        position,
        record,
        last_record,
        is_changed: false,
        fuel,
        nodes: 0,
        gives_up,
        is_full,
        labels: Vec::new(),
        exit: (Target::Scalar(result), done),
    };
    if unit.writes_records {
        translator.begin_record();
    }
    translator.block(unit.body)?;
    translator.go_on_at(done);

    let Translator { mut builder, nodes, .. } = translator;
    let mut result = builder.use_var(result);
    if unit.writes_records {
        let end = builder.use_var(record);
        let bytes = builder.ins().isub(end, first_record);
        result = builder.ins().ushr_imm(bytes, 3);
    }
    let fuel_left = builder.use_var(fuel);
    builder.ins().store(MemFlags::trusted(), fuel_left, fuel_address, 0);
    builder.ins().return_(&[result]);
    for (block, reason) in [(gives_up, -1), (is_full, IS_FULL)] {
        builder.set_cold_block(block);
        builder.switch_to_block(block);
        let reason = builder.ins().iconst(I64, reason);
        builder.ins().store(MemFlags::trusted(), reason, fuel_address, 0);
        builder.ins().return_(&[reason]);
    }
    builder.seal_all_blocks();
    builder.finalize();
    Some((function, nodes))
}

/// That of a C function which takes so many words and gives one.
fn signature(arguments: usize, config: TargetFrontendConfig) -> Signature {
    let word = AbiParam::new(I64);
    Signature { params: vec![word; arguments], returns: vec![word], call_conv: config.default_call_conv }
}

impl Translator<'_> {
    fn block(&mut self, statements: &[Stmt]) -> Option<()> {
        statements.iter().try_for_each(|statement| self.statement(statement))
    }

    fn statement(&mut self, statement: &Stmt) -> Option<()> {
        self.count(1)?;
        match statement {
            Stmt::Let(var, value) => self.define(*var, value)?,
            Stmt::Assign(place, value) => {
                let value = self.value(value)?;
                self.store(place, value)?;
            }
            Stmt::If(condition, then, otherwise) => {
                let [if_true, if_false, end] = self.new_blocks();
                self.branch(condition, if_true, if_false)?;
                for (block, arm) in [(if_true, then), (if_false, otherwise)] {
                    self.enter(block);
                    self.block(arm)?;
                    self.builder.ins().jump(end, &[]);
                }
                self.enter(end);
            }
            Stmt::Loop { counter, count, binder: _, body } => {
                let makes_offers = has_statement(body, &|inner| matches!(inner, Stmt::Offer));
                self.is_changed |= !makes_offers && writes(body, Base::Position);
                let count = self.value(count)?;
                self.repeat(count, &mut |translator, turn| {
                    translator.store(&(*counter).into(), turn)?;
                    translator.block(body)
                })?;
            }
            Stmt::Turn { body, .. } => self.block(body)?,
            Stmt::Rewind(_) => {}
            Stmt::Block(label, body) => {
                let end = self.builder.create_block();
                self.labels.push((*label, end));
                self.block(body)?;
                self.labels.pop();
                self.go_on_at(end);
            }
            Stmt::Break(label) => {
                let &(_, end) = self.labels.iter().rfind(|(open, _)| open == label)?;
                self.leave_for(end);
            }
            Stmt::Return(result) => {
                let (target, end) = self.exit;
                match target {
                    Target::Array(var) => self.define(var, result)?,
                    Target::Scalar(variable) => {
                        let result = self.value(result)?;
                        self.builder.def_var(variable, result);
                    }
                }
                self.leave_for(end);
            }
            Stmt::Offer if self.unit.writes_records => self.finish_record(),
            Stmt::Offer => return None,
        }
        Some(())
    }

    /// Runs `body` with each of `0..count`, and charges fuel for each turn.
    fn repeat(&mut self, count: Value, body: &mut dyn FnMut(&mut Self, Value) -> Option<()>) -> Option<()> {
        let [top, end] = self.new_blocks();
        let turn = self.builder.append_block_param(top, I64);
        let zero = self.constant(0);
        let has_turns = self.builder.ins().icmp(IntCC::SignedLessThan, zero, count);
        self.builder.ins().brif(has_turns, top, &[zero.into()], end, &[]);
        self.builder.switch_to_block(top);
        let nodes_before = self.nodes;
        self.count(8)?;
        body(self, turn)?;
        let fuel = self.spend(self.nodes - nodes_before);
        let is_out = self.builder.ins().icmp_imm(IntCC::SignedLessThan, fuel, 0);
        self.give_up_if(is_out);
        let next = self.builder.ins().iadd_imm(turn, 1);
        let goes_on = self.builder.ins().icmp(IntCC::SignedLessThan, next, count);
        self.builder.ins().brif(goes_on, top, &[next.into()], end, &[]);
        self.builder.seal_block(top);
        self.enter(end);
        Some(())
    }

    fn finish_record(&mut self) {
        self.spend(self.unit.record_nodes);
        let finished = self.builder.use_var(self.record);
        let next = self.builder.ins().iadd_imm(finished, 8 * self.unit.scope.frame as i64);
        let lacks_room = self.builder.ins().icmp(IntCC::UnsignedGreaterThan, next, self.last_record);
        self.leave_if(lacks_room, self.is_full);
        self.builder.def_var(self.record, next);
        self.begin_record();
    }

    fn begin_record(&mut self) {
        let record = self.builder.use_var(self.record);
        self.copy_words(record, self.position, self.unit.width);
        self.is_changed = false;
    }

    /// Gives the fuel that is left.
    fn spend(&mut self, nodes: i64) -> Value {
        let fuel = self.builder.use_var(self.fuel);
        let left = self.builder.ins().iadd_imm(fuel, -nodes);
        self.builder.def_var(self.fuel, left);
        left
    }

    fn count(&mut self, nodes: usize) -> Option<()> {
        self.nodes += nodes as i64;
        (self.nodes <= MOST_NODES).then_some(())
    }

    fn constant(&mut self, value: i64) -> Value {
        self.builder.ins().iconst(I64, value)
    }

    fn new_blocks<const COUNT: usize>(&mut self) -> [Block; COUNT] {
        [(); COUNT].map(|()| self.builder.create_block())
    }

    /// Goes on in `block`, to which every jump has been made.
    fn enter(&mut self, block: Block) {
        self.builder.seal_block(block);
        self.builder.switch_to_block(block);
    }

    /// Makes the last jump to `block`, and goes on there.
    fn go_on_at(&mut self, block: Block) {
        self.builder.ins().jump(block, &[]);
        self.enter(block);
    }

    /// Jumps to `block`. What follows is never reached.
    fn leave_for(&mut self, block: Block) {
        self.builder.ins().jump(block, &[]);
        let [unreached] = self.new_blocks();
        self.enter(unreached);
    }

    fn leave_if(&mut self, condition: Value, block: Block) {
        let [next] = self.new_blocks();
        self.builder.ins().brif(condition, block, &[], next, &[]);
        self.enter(next);
    }

    fn give_up_if(&mut self, condition: Value) {
        self.leave_if(condition, self.gives_up);
    }
}
