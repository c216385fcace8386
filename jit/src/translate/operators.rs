//! The operators that take a few instructions. The others call the engine's definition.

use super::{Translator, signature};
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{InstBuilder, Value};
use cranelift_frontend::FunctionBuilder;
use foregone_engine::model::arithmetic::Operator;

/// What a call of [`apply`] costs, in nodes.
const CALL_NODES: i64 = 256;

impl Translator<'_> {
    /// `known` is the value of `right`, if that is a constant.
    pub(super) fn apply(
        &mut self,
        operator: Operator,
        left: Value,
        right: Value,
        known: Option<i64>,
    ) -> Value {
        let code = self.builder.ins();
        match operator {
            Operator::Offset => code.iadd(left, right),
            Operator::Scale => code.imul(left, right),
            Operator::And => code.band(left, right),
            Operator::Or => code.bor(left, right),
            Operator::Xor => code.bxor(left, right),
            Operator::Min => code.smin(left, right),
            Operator::Max => code.smax(left, right),
            Operator::Difference => code.isub(left, right),
            // Cranelift too takes only the low six bits of an amount.
            Operator::ShlBits => code.ishl(left, right),
            Operator::ShrBits => code.ushr(left, right),
            Operator::ShrSigned => code.sshr(left, right),
            Operator::ReverseBits => code.bitrev(left),
            Operator::CountOnes => code.popcnt(left),
            Operator::TrailingZeros => code.ctz(left),
            Operator::LeadingZeros => code.clz(left),
            Operator::Add => self.exact(|code| code.ins().sadd_overflow(left, right)),
            Operator::Sub => self.exact(|code| code.ins().ssub_overflow(left, right)),
            Operator::Mul => self.exact(|code| code.ins().smul_overflow(left, right)),
            Operator::AddUnsigned => self.exact(|code| code.ins().uadd_overflow(left, right)),
            Operator::SubUnsigned => self.exact(|code| code.ins().usub_overflow(left, right)),
            Operator::MulUnsigned => self.exact(|code| code.ins().umul_overflow(left, right)),
            Operator::Extend => {
                let spare_bits = code.ineg(right);
                let at_the_top = self.builder.ins().ishl(left, spare_bits);
                self.builder.ins().sshr(at_the_top, spare_bits)
            }
            Operator::Neg => {
                let zero = self.constant(0);
                self.apply(Operator::Sub, zero, left, None)
            }
            Operator::Abs => {
                let opposite = self.apply(Operator::Neg, left, right, None);
                self.builder.ins().smax(left, opposite)
            }
            Operator::Signum => {
                let sign = code.sshr_imm(left, 63);
                let one = self.constant(1);
                let at_most_one = self.builder.ins().umin(left, one);
                self.builder.ins().bor(sign, at_most_one)
            }
            Operator::AbsDiff => {
                let greater = code.smax(left, right);
                let less = self.builder.ins().smin(left, right);
                self.apply(Operator::Sub, greater, less, None)
            }
            Operator::Len => {
                let end = code.smax(left, right);
                self.apply(Operator::Sub, end, left, None)
            }
            Operator::LenInclusive => {
                let has_last = code.icmp(IntCC::SignedLessThanOrEqual, left, right);
                let last = self.builder.ins().uextend(I64, has_last);
                let others = self.apply(Operator::Len, left, right, None);
                self.apply(Operator::Add, others, last, None)
            }
            Operator::Shr => {
                self.require_shift(right, known);
                self.builder.ins().sshr(left, right)
            }
            Operator::Shl => {
                self.require_shift(right, known);
                let shifted = self.builder.ins().ishl(left, right);
                let undone = self.builder.ins().sshr(shifted, right);
                let has_lost_bits = self.builder.ins().icmp(IntCC::NotEqual, undone, left);
                self.give_up_if(has_lost_bits);
                shifted
            }
            Operator::Div => {
                self.require_quotient(left, right, known);
                self.builder.ins().sdiv(left, right)
            }
            Operator::Rem => {
                self.require_quotient(left, right, known);
                self.builder.ins().srem(left, right)
            }
            Operator::DivUnsigned => {
                self.require_divisor(right, known);
                self.builder.ins().udiv(left, right)
            }
            Operator::RemUnsigned => {
                self.require_divisor(right, known);
                self.builder.ins().urem(left, right)
            }
            Operator::RemEuclid => {
                let remainder = self.apply(Operator::Rem, left, right, known);
                let sign = self.builder.ins().sshr_imm(remainder, 63);
                let magnitude = self.builder.ins().iabs(right);
                let correction = self.builder.ins().band(sign, magnitude);
                self.builder.ins().iadd(remainder, correction)
            }
            Operator::Pow
            | Operator::Isqrt
            | Operator::DivCeil
            | Operator::DivEuclid
            | Operator::Ilog
            | Operator::PowUnsigned
            | Operator::IsqrtUnsigned
            | Operator::IlogUnsigned => self.call_engine(operator, left, right),
        }
    }

    /// The result of an `operation` that also says whether it overflows.
    fn exact(&mut self, operation: impl FnOnce(&mut FunctionBuilder<'_>) -> (Value, Value)) -> Value {
        let (result, overflows) = operation(&mut self.builder);
        self.give_up_if(overflows);
        result
    }

    fn require_shift(&mut self, amount: Value, known: Option<i64>) {
        if !matches!(known, Some(0..64)) {
            let is_too_far = self.builder.ins().icmp_imm(IntCC::UnsignedGreaterThanOrEqual, amount, 64);
            self.give_up_if(is_too_far);
        }
    }

    /// Without this test and the next the processor would trap.
    fn require_divisor(&mut self, divisor: Value, known: Option<i64>) {
        if !matches!(known, Some(1..)) {
            let is_zero = self.builder.ins().icmp_imm(IntCC::Equal, divisor, 0);
            self.give_up_if(is_zero);
        }
    }

    fn require_quotient(&mut self, dividend: Value, divisor: Value, known: Option<i64>) {
        self.require_divisor(divisor, known);
        if !matches!(known, Some(1..)) {
            let is_least = self.builder.ins().icmp_imm(IntCC::Equal, dividend, i64::MIN);
            let negates = self.builder.ins().icmp_imm(IntCC::Equal, divisor, -1);
            let overflows = self.builder.ins().band(is_least, negates);
            self.give_up_if(overflows);
        }
    }

    fn call_engine(&mut self, operator: Operator, left: Value, right: Value) -> Value {
        self.spend(CALL_NODES);
        let signature = self.builder.import_signature(signature(3, self.config));
        let address = self.constant(apply as *const () as i64);
        let number = self.constant(operator as i64);
        let call = self.builder.ins().call_indirect(signature, address, &[number, left, right]);
        let result = self.builder.inst_results(call)[0];
        if operator.can_fail() {
            let has_failed = self.builder.ins().icmp_imm(IntCC::Equal, result, i64::MIN);
            self.give_up_if(has_failed);
        }
        result
    }
}

/// The least integer stands for a fault. Where it is the true result, the interpreter finds that out.
extern "C" fn apply(operator: usize, left: i64, right: i64) -> i64 {
    Operator::ALL[operator].apply(left, right).unwrap_or(i64::MIN)
}
