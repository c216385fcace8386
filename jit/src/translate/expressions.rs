//! Expressions, as values and as branches.

use super::{Target, Translator};
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{Block, InstBuilder, Value};
use foregone_rules::ir::{Comparison, Expr, Function, Var};

/// Working out this many nodes in vain is quicker than a branch that is hard to foresee.
const CHEAP_NODES: usize = 24;

impl<'t> Translator<'t> {
    pub(super) fn value(&mut self, expr: &Expr) -> Option<Value> {
        self.count(1)?;
        Some(match expr {
            Expr::Const(value) => self.constant(*value),
            Expr::Load(place) => self.load(place)?,
            Expr::Apply(operator, left, right, _) => {
                let known = right.known();
                let left = self.value(left)?;
                let right = self.value(right)?;
                self.apply(*operator, left, right, known)
            }
            Expr::All(_) | Expr::Any(_) if !is_cheap(expr) => {
                self.choose(expr, &Expr::Const(1), &Expr::Const(0))?
            }
            Expr::Compare(..) | Expr::Not(_) | Expr::All(_) | Expr::Any(_) => {
                let truth = self.truth(expr)?;
                self.builder.ins().uextend(I64, truth)
            }
            Expr::Select(condition, then, otherwise) if is_cheap(then) && is_cheap(otherwise) => {
                let truth = self.truth(condition)?;
                let then = self.value(then)?;
                let otherwise = self.value(otherwise)?;
                self.builder.ins().select(truth, then, otherwise)
            }
            Expr::Select(condition, then, otherwise) => self.choose(condition, then, otherwise)?,
            &Expr::Within { ref value, min, max, .. } => {
                let value = self.value(value)?;
                let above_min = self.builder.ins().iadd_imm(value, min.wrapping_neg());
                let is_outside = if min <= max {
                    self.builder.ins().icmp_imm(IntCC::UnsignedGreaterThan, above_min, max.wrapping_sub(min))
                } else {
                    self.constant(1)
                };
                self.give_up_if(is_outside);
                value
            }
            Expr::Index { value, len, .. } => {
                let value = self.value(value)?;
                let len = self.value(len)?;
                let is_outside = self.builder.ins().icmp(IntCC::UnsignedGreaterThanOrEqual, value, len);
                self.give_up_if(is_outside);
                value
            }
            Expr::Call(helper, arguments) => {
                let result = self.builder.declare_var(I64);
                self.call(*helper, arguments, Target::Scalar(result))?;
                self.builder.use_var(result)
            }
            Expr::Whole(_) | Expr::Ask(..) => return None,
        })
    }

    /// Gives a variable its first value, which fills an array unless it is one.
    pub(super) fn define(&mut self, var: Var, value: &Expr) -> Option<()> {
        match value {
            Expr::Whole(original) => self.copy_array(var, *original),
            Expr::Call(helper, arguments) if self.helper(*helper).result_len.is_some() => {
                self.call(*helper, arguments, Target::Array(var))
            }
            _ => {
                let value = self.value(value)?;
                self.fill(var, value)
            }
        }
    }

    /// Ends the current block with a jump to one of the two.
    pub(super) fn branch(&mut self, condition: &Expr, if_true: Block, if_false: Block) -> Option<()> {
        match condition {
            Expr::Not(inner) => self.branch(inner, if_false, if_true),
            Expr::All(parts) | Expr::Any(parts) if !is_cheap(condition) => {
                let (last, earlier) = parts.split_last()?;
                for part in earlier {
                    let [next] = self.new_blocks();
                    if let Expr::All(_) = condition {
                        self.branch(part, next, if_false)?;
                    } else {
                        self.branch(part, if_true, next)?;
                    }
                    self.enter(next);
                }
                self.branch(last, if_true, if_false)
            }
            _ => {
                let truth = self.truth(condition)?;
                self.builder.ins().brif(truth, if_true, &[], if_false, &[]);
                Some(())
            }
        }
    }

    /// A byte that is 1 unless `expr` is 0.
    fn truth(&mut self, expr: &Expr) -> Option<Value> {
        Some(match expr {
            Expr::Compare(comparison, left, right) => {
                let left = self.value(left)?;
                let right = self.value(right)?;
                self.builder.ins().icmp(condition_code(*comparison), left, right)
            }
            Expr::Not(inner) => {
                let inner = self.truth(inner)?;
                self.builder.ins().bxor_imm(inner, 1)
            }
            Expr::All(parts) | Expr::Any(parts) if is_cheap(expr) => {
                let mut joined = self.truth(parts.first()?)?;
                for part in &parts[1..] {
                    let part = self.truth(part)?;
                    let code = self.builder.ins();
                    joined = if let Expr::All(_) = expr {
                        code.band(joined, part)
                    } else {
                        code.bor(joined, part)
                    };
                }
                joined
            }
            _ => {
                let value = self.value(expr)?;
                self.builder.ins().icmp_imm(IntCC::NotEqual, value, 0)
            }
        })
    }

    /// Evaluates only the one that `condition` chooses.
    fn choose(&mut self, condition: &Expr, then: &Expr, otherwise: &Expr) -> Option<Value> {
        let [if_true, if_false, end] = self.new_blocks();
        let chosen = self.builder.append_block_param(end, I64);
        self.branch(condition, if_true, if_false)?;
        for (block, arm) in [(if_true, then), (if_false, otherwise)] {
            self.enter(block);
            let value = self.value(arm)?;
            self.builder.ins().jump(end, &[value.into()]);
        }
        self.enter(end);
        Some(chosen)
    }

    fn helper(&self, number: usize) -> &'t Function {
        let own = self.unit.scope.helpers;
        own.get(number).unwrap_or_else(|| &self.unit.copies[number - own.len()])
    }

    fn call(&mut self, helper: usize, arguments: &[Expr], target: Target) -> Option<()> {
        let helper = self.helper(helper);
        // An argument may call the same helper, so all are evaluated before any is passed.
        let mut values = Vec::new();
        for argument in arguments {
            values.push(if let Expr::Whole(_) = argument { None } else { Some(self.value(argument)?) });
        }
        for ((&var, argument), value) in helper.arguments.iter().zip(arguments).zip(values) {
            match value {
                Some(value) => self.fill(var, value)?,
                None => self.define(var, argument)?,
            }
        }
        let [end] = self.new_blocks();
        let callers_exit = std::mem::replace(&mut self.exit, (target, end));
        self.block(&helper.body)?;
        self.exit = callers_exit;
        self.go_on_at(end);
        Some(())
    }
}

/// Whether `expr` is small, and can be evaluated where the rules would not reach it.
fn is_cheap(expr: &Expr) -> bool {
    let mut pending = vec![expr];
    for _ in 0..CHEAP_NODES {
        match pending.pop() {
            None => return true,
            Some(Expr::Const(_)) => {}
            Some(Expr::Load(place)) if place.offset.known().is_some() => {}
            Some(Expr::Apply(operator, left, right, _)) if !operator.can_fail() => {
                pending.extend([&**left, &**right])
            }
            Some(Expr::Compare(_, left, right)) => pending.extend([&**left, &**right]),
            Some(Expr::Not(inner)) => pending.push(inner),
            Some(Expr::All(parts) | Expr::Any(parts)) => pending.extend(parts),
            Some(Expr::Select(condition, then, otherwise)) => {
                pending.extend([&**condition, &**then, &**otherwise])
            }
            Some(_) => return false,
        }
    }
    false
}

fn condition_code(comparison: Comparison) -> IntCC {
    match comparison {
        Comparison::Equal => IntCC::Equal,
        Comparison::NotEqual => IntCC::NotEqual,
        Comparison::Less => IntCC::SignedLessThan,
        Comparison::LessOrEqual => IntCC::SignedLessThanOrEqual,
        Comparison::Greater => IntCC::SignedGreaterThan,
        Comparison::GreaterOrEqual => IntCC::SignedGreaterThanOrEqual,
    }
}
