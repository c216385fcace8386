//! Where values lie: in registers where every offset is known, and else in memory, behind a test of the offset.

use super::{Translator, Unit};
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I64, I64X2};
use cranelift_codegen::ir::{InstBuilder, MemFlags, StackSlot, StackSlotData, StackSlotKind, Value};
use cranelift_frontend::Variable;
use foregone_rules::ir::survey::{each_expr, each_statement};
use foregone_rules::ir::{Base, Expr, Place, Stmt, Var};
use foregone_rules::optimise::Scope;
use std::collections::{HashMap, HashSet};

/// Up to this many words are copied and filled one by one.
const FEW_WORDS: usize = 32;
/// The most words of arrays on the stack, of which a solver's threads have little.
const MOST_ON_STACK: usize = 1 << 15;

/// The tables and the params, which stay where they are while the code lives.
pub struct Constants {
    tables: Vec<Vec<i64>>,
    params: Vec<i64>,
}

impl Constants {
    pub fn of(scope: &Scope<'_>) -> Self {
        Self { tables: scope.tables.to_vec(), params: scope.params.unwrap_or_default().to_vec() }
    }
}

/// The variables of one routine. Each gets its place when it is first met.
#[derive(Default)]
pub(super) struct Locals {
    /// The arrays with an offset that is known only at run time.
    indexed: HashSet<usize>,
    /// By variable and offset.
    registers: HashMap<(usize, usize), Variable>,
    slots: HashMap<usize, StackSlot>,
    words_on_stack: usize,
}

impl Locals {
    pub fn of(unit: &Unit<'_>) -> Self {
        let mut indexed = HashSet::new();
        let mut note = |place: &Place| {
            if let (Base::Var(var), None) = (place.base, place.offset.known()) {
                indexed.insert(var.0);
            }
        };
        let helpers = unit.scope.helpers.iter().chain(unit.copies).map(|helper| helper.body.as_slice());
        for block in helpers.chain([unit.body]) {
            each_expr(block, &mut |expr| {
                if let Expr::Load(place) = expr {
                    note(place);
                }
            });
            each_statement(block, &mut |statement| {
                if let Stmt::Assign(place, _) = statement {
                    note(place);
                }
            });
        }
        Self { indexed, ..Self::default() }
    }
}

/// Where one value lies.
enum Location {
    Register(Variable),
    /// An address, and the bytes to add to it.
    Memory(Value, i32),
    /// The same, where nothing writes while the routine runs.
    Fixed(Value, i32),
}

impl Translator<'_> {
    pub(super) fn load(&mut self, place: &Place) -> Option<Value> {
        Some(match self.locate(place)? {
            Location::Register(variable) => self.builder.use_var(variable),
            Location::Memory(address, bytes) => {
                self.builder.ins().load(I64, MemFlags::trusted(), address, bytes)
            }
            Location::Fixed(address, bytes) => {
                let fixed = MemFlags::trusted().with_readonly();
                // Any other load must stay behind the test of its offset.
                let is_always_safe = address == self.position;
                self.builder.ins().load(
                    I64,
                    if is_always_safe { fixed.with_can_move() } else { fixed },
                    address,
                    bytes,
                )
            }
        })
    }

    pub(super) fn store(&mut self, place: &Place, value: Value) -> Option<()> {
        self.is_changed |= place.base == Base::Position && self.unit.writes_records;
        match self.locate(place)? {
            Location::Register(variable) => self.builder.def_var(variable, value),
            Location::Memory(address, bytes) => {
                self.builder.ins().store(MemFlags::trusted(), value, address, bytes);
            }
            Location::Fixed(..) => return None,
        }
        Some(())
    }

    /// Sets every value of `var`.
    pub(super) fn fill(&mut self, var: Var, value: Value) -> Option<()> {
        let len = self.len(var);
        if len <= FEW_WORDS {
            return (0..len).try_for_each(|offset| self.store(&Place::new(Base::Var(var), offset), value));
        }
        let first = self.address(var)?;
        let count = self.constant(len as i64);
        self.repeat(count, &mut |translator, offset| {
            let address = translator.advanced(first, offset);
            translator.builder.ins().store(MemFlags::trusted(), value, address, 0);
            Some(())
        })
    }

    pub(super) fn copy_array(&mut self, to: Var, from: Var) -> Option<()> {
        let len = self.len(to);
        if len != self.len(from) || to == from {
            return None;
        }
        if len > FEW_WORDS {
            let to = self.address(to)?;
            let from = self.address(from)?;
            self.copy_words(to, from, len);
            return Some(());
        }
        self.count(len)?;
        (0..len).try_for_each(|offset| {
            let value = self.load(&Place::new(Base::Var(from), offset))?;
            self.store(&Place::new(Base::Var(to), offset), value)
        })
    }

    /// Copies between two runs of `len` words that do not overlap.
    pub(super) fn copy_words(&mut self, to: Value, from: Value, len: usize) {
        if len > FEW_WORDS {
            self.spend(len as i64);
            let bytes = self.constant(8 * len as i64);
            return self.builder.call_memcpy(self.config, to, from, bytes);
        }
        // A wide load waits for the narrow stores that it covers, which a short copy cannot make up for.
        let pairs = if len > 4 { len / 2 } else { 0 };
        let parts = (0..pairs).map(|pair| (I64X2, 2 * pair)).chain((2 * pairs..len).map(|word| (I64, word)));
        for (ty, word) in parts {
            let flags = MemFlags::new().with_notrap();
            let value = self.builder.ins().load(ty, flags, from, 8 * word as i32);
            self.builder.ins().store(flags, value, to, 8 * word as i32);
        }
    }

    fn locate(&mut self, place: &Place) -> Option<Location> {
        let known = place.offset.known().and_then(|offset| usize::try_from(offset).ok());
        let constants = self.unit.constants;
        let (first, len, is_fixed) = match place.base {
            Base::Var(var) if self.len(var) <= FEW_WORDS && !self.locals.indexed.contains(&var.0) => {
                let register = self.locals.registers.entry((var.0, known?));
                return Some(Location::Register(*register.or_insert_with(|| self.builder.declare_var(I64))));
            }
            Base::Var(var) => (self.address(var)?, self.len(var), false),
            Base::Position if self.is_changed => {
                (self.builder.use_var(self.record), self.unit.scope.frame, false)
            }
            Base::Position => (self.position, self.unit.width, true),
            Base::Table(table) => self.row(&constants.tables[table]),
            Base::Params => self.row(&constants.params),
        };
        let (address, bytes) = match known.filter(|&offset| offset < len) {
            Some(offset) => (first, i32::try_from(8 * offset).ok()?),
            None => {
                let offset = self.value(&place.offset)?;
                let is_outside =
                    self.builder.ins().icmp_imm(IntCC::UnsignedGreaterThanOrEqual, offset, len as i64);
                self.give_up_if(is_outside);
                (self.advanced(first, offset), 0)
            }
        };
        Some(if is_fixed { Location::Fixed(address, bytes) } else { Location::Memory(address, bytes) })
    }

    fn row(&mut self, row: &[i64]) -> (Value, usize, bool) {
        (self.constant(row.as_ptr().expose_provenance() as i64), row.len(), true)
    }

    fn len(&self, var: Var) -> usize {
        self.unit.scope.variables[var.0].len.unwrap_or(1)
    }

    /// That of an array on the stack.
    fn address(&mut self, var: Var) -> Option<Value> {
        let len = self.len(var);
        let slot = *self.locals.slots.entry(var.0).or_insert_with(|| {
            self.locals.words_on_stack += len;
            self.builder.create_sized_stack_slot(StackSlotData::new(
                StackSlotKind::ExplicitSlot,
                8 * len as u32,
                3,
            ))
        });
        (self.locals.words_on_stack <= MOST_ON_STACK).then(|| self.builder.ins().stack_addr(I64, slot, 0))
    }

    fn advanced(&mut self, address: Value, words: Value) -> Value {
        let bytes = self.builder.ins().ishl_imm(words, 3);
        self.builder.ins().iadd(address, bytes)
    }
}
