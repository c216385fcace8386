//! The methods of integers whose results depend on the width of their type. They give what Rust gives.

use super::integers::unsigned;
use super::methods::Call;
use super::value::Value;
use super::{Checked, Checker};
use crate::ir::{Comparison, Expr};
use crate::types::{CHAR, IntType, Layout};
use foregone_engine::model::arithmetic::Operator;

pub(super) const COUNTS: [&str; 2] = ["leading_zeros", "count_zeros"];

/// What is done with a result that the type cannot hold.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Overflow {
    Checked,
    Saturating,
    Wrapping,
    Overflowing,
}

const PREFIXES: [(&str, Overflow); 4] = [
    ("checked_", Overflow::Checked),
    ("saturating_", Overflow::Saturating),
    ("wrapping_", Overflow::Wrapping),
    ("overflowing_", Overflow::Overflowing),
];

const OPERATIONS: [&str; 15] = [
    "add",
    "sub",
    "mul",
    "div",
    "rem",
    "div_euclid",
    "rem_euclid",
    "pow",
    "neg",
    "abs",
    "shl",
    "shr",
    "add_signed",
    "add_unsigned",
    "sub_unsigned",
];

fn parsed(name: &str) -> Option<(Overflow, &str)> {
    let (overflow, operation) =
        PREFIXES.iter().find_map(|(prefix, overflow)| Some((*overflow, name.strip_prefix(prefix)?)))?;
    OPERATIONS.contains(&operation).then_some((overflow, operation))
}

pub(super) fn is_method(name: &str) -> bool {
    COUNTS.contains(&name) || parsed(name).is_some()
}

/// A result as a number of 128 bits.
struct Wide {
    /// Its low half, frozen.
    low: Expr,
    /// Its high half, frozen, unless the low half is sure to hold it all.
    high: Option<Expr>,
    /// Whether the operation overflows though its result may fit.
    is_refused: Expr,
}

fn op(operator: Operator, left: &Expr, right: &Expr) -> Expr {
    Expr::apply(operator, left.clone(), right.clone(), 0)
}

fn is(left: &Expr, comparison: Comparison, right: i64) -> Expr {
    Expr::compare(comparison, left.clone(), Expr::Const(right))
}

/// The low bits of `value`, as `ty` reads them. Those of a `u64` are all kept.
fn wrapped(value: &Expr, ty: IntType) -> Expr {
    if ty.bits() == 64 {
        return value.clone();
    }
    let above_min =
        op(Operator::And, &Expr::offset(value.clone(), Expr::Const(-ty.min)), &Expr::Const(ty.max - ty.min));
    Expr::offset(above_min, Expr::Const(ty.min))
}

impl Checker<'_> {
    /// `call` is one for which [`is_method`] holds.
    pub(super) fn width_method(&mut self, value: Value, call: &Call<'_>) -> Checked<Value> {
        let ty = value.int_type();
        if ty == IntType::UNTYPED || ty == CHAR {
            let message = format!(
                "`{0}` depends on the integer's type, which is not plain to see here; say it with `as`, as in `(x as u32).{0}(…)`",
                call.name
            );
            return Err(self.error(call.ident, message));
        }
        let left = self.operand(value.into_expr(), ty, call);
        let Some((overflow, operation)) = parsed(&call.name) else {
            let [] = self.arity(call)?;
            let bits = wrapped(&left, unsigned(ty));
            let count = match call.name.as_str() {
                "count_zeros" => Expr::difference(
                    Expr::Const(ty.bits().into()),
                    op(Operator::CountOnes, &bits, &Expr::Const(0)),
                ),
                _ => Expr::offset(
                    op(Operator::LeadingZeros, &bits, &Expr::Const(0)),
                    Expr::Const(i64::from(ty.bits()) - 64),
                ),
            };
            return Ok(Value::integer(IntType::U32, count));
        };
        let right_type = match operation {
            "neg" | "abs" => None,
            "pow" | "shl" | "shr" => Some(IntType::U32),
            "add_signed" => IntType::named(&ty.name.replacen('u', "i", 1)),
            "add_unsigned" | "sub_unsigned" => Some(unsigned(ty)),
            _ => Some(ty),
        };
        let right = match right_type {
            Some(right_type) => {
                let right = self.arguments(call, &[Layout::INT])?.remove(0);
                self.operand(right.into_expr(), right_type, call)
            }
            None => self.arity::<0>(call).map(|_| Expr::Const(0))?,
        };
        let wide = self.wide_result(operation, [left, right], ty, overflow, call);
        Ok(self.narrowed(&wide, ty, overflow, call))
    }

    fn operand(&mut self, value: Expr, ty: IntType, call: &Call<'_>) -> Expr {
        let checked = self.fitted(value, ty, &format!("as an operand of `{}`", call.name), call.location());
        self.freeze(checked)
    }

    fn wide_result(
        &mut self,
        operation: &str,
        [left, right]: [Expr; 2],
        ty: IntType,
        overflow: Overflow,
        call: &Call<'_>,
    ) -> Wide {
        let site = self.site(call.location());
        let zero = Expr::Const(0);
        let mut is_refused = Expr::Const(0);
        let product = |factor: &Expr| {
            (Expr::scale(left.clone(), factor.clone()), Some(op(Operator::MulHigh, &left, factor)))
        };
        let (low, high) = match operation {
            "add" | "add_signed" | "add_unsigned" => {
                (Expr::offset(left.clone(), right.clone()), Some(op(Operator::AddHigh, &left, &right)))
            }
            "sub" | "sub_unsigned" => {
                (Expr::difference(left.clone(), right.clone()), Some(op(Operator::SubHigh, &left, &right)))
            }
            "mul" => product(&right),
            "neg" => product(&Expr::Const(-1)),
            "abs" => product(&op(Operator::Signum, &left, &zero)),
            "pow" => (op(Operator::PowLow, &left, &right), Some(op(Operator::PowHigh, &left, &right))),
            "shl" | "shr" => {
                is_refused = is(&right, Comparison::GreaterOrEqual, ty.bits().into());
                let by = op(Operator::And, &right, &Expr::Const(i64::from(ty.bits()) - 1));
                let shifted_left =
                    wrapped(&Expr::scale(left.clone(), op(Operator::PowLow, &Expr::Const(2), &by)), ty);
                let by_zero = Some(zero.clone()).filter(|_| ty.min == 0);
                (if operation == "shl" { shifted_left } else { op(Operator::Shr, &left, &by) }, by_zero)
            }
            _ => {
                let operator = match operation {
                    "div" => Operator::Div,
                    "rem" => Operator::Rem,
                    "div_euclid" => Operator::DivEuclid,
                    _ => Operator::RemEuclid,
                };
                // Only the least number over -1 overflows, and only `checked_` survives a zero.
                let is_least = Expr::junction(
                    false,
                    vec![is(&left, Comparison::Equal, ty.min), is(&right, Comparison::Equal, -1)],
                );
                let is_zero =
                    Some(is(&right, Comparison::Equal, 0)).filter(|_| overflow == Overflow::Checked);
                is_refused =
                    self.freeze(Expr::junction(true, [is_least].into_iter().chain(is_zero).collect()));
                let divisor = Expr::select(is_refused.clone(), Expr::Const(1), right.clone());
                let is_saturated =
                    if overflow == Overflow::Saturating { is_refused.clone() } else { zero.clone() };
                (
                    Expr::select(
                        is_saturated,
                        Expr::Const(ty.max),
                        Expr::apply(operator, left.clone(), divisor, site),
                    ),
                    None,
                )
            }
        };
        let is_exact = ty.bits() <= 32 && operation != "pow" && (operation != "mul" || ty != IntType::U32);
        Wide {
            low: self.freeze(low),
            high: high.filter(|_| !is_exact).map(|high| self.freeze(high)),
            is_refused,
        }
    }

    fn narrowed(
        &mut self,
        Wide { low, high, is_refused }: &Wide,
        ty: IntType,
        overflow: Overflow,
        call: &Call<'_>,
    ) -> Value {
        let is_unsigned_64 = ty.bits() == 64 && ty.min == 0;
        let is_in_type = Expr::between(low, ty.min, ty.max);
        let (fits, is_negative) = match high {
            None => (is_in_type, is(low, Comparison::Less, 0)),
            Some(high) if is_unsigned_64 => (is(high, Comparison::Equal, 0), is(high, Comparison::Less, 0)),
            Some(high) => {
                let is_whole =
                    Expr::compare(Comparison::Equal, high.clone(), op(Operator::Shr, low, &Expr::Const(63)));
                (Expr::junction(false, vec![is_whole, is_in_type]), is(high, Comparison::Less, 0))
            }
        };
        let is_fine = self.freeze(Expr::junction(false, vec![is_refused.clone().negated(), fits.clone()]));
        let result = match overflow {
            Overflow::Checked => Expr::select(is_fine.clone(), low.clone(), Expr::Const(0)),
            Overflow::Wrapping | Overflow::Overflowing => wrapped(low, ty),
            Overflow::Saturating => {
                // All 64 bits are set in the greatest `u64`.
                let max = Expr::Const(if is_unsigned_64 { -1 } else { ty.max });
                Expr::select(fits, low.clone(), Expr::select(is_negative, Expr::Const(ty.min), max))
            }
        };
        let text = format!("`{}` gives a number above `i64::MAX`, the greatest in the rules", call.name);
        let result =
            if is_unsigned_64 { self.within(result, (0, i64::MAX), text, call.location()) } else { result };
        let result = Value::integer(ty, self.freeze(result));
        match overflow {
            Overflow::Checked => Value::maybe(is_fine, result),
            Overflow::Overflowing => Value::tuple(vec![result, Value::truth(is_fine.negated())]),
            Overflow::Wrapping | Overflow::Saturating => result,
        }
    }
}
