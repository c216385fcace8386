//! The methods of integers whose results do not depend on a width.

use super::methods::Call;
use super::operators::common_type;
use super::value::Value;
use super::{Checked, Checker, widths};
use crate::ir::{Comparison, Expr};
use crate::types::{CHAR, IntType, Layout};
use foregone_engine::model::arithmetic::Operator;

/// The type of a method's result.
#[derive(Clone, Copy)]
enum Gives {
    Receiver,
    /// That of the receiver and of the argument.
    Common,
    Unsigned,
    Count,
}

/// The methods that are one operator: the name, whether it takes an argument, and what it gives.
const OPERATORS: [(&str, Operator, bool, Gives); 13] = [
    ("abs", Operator::Abs, false, Gives::Receiver),
    ("unsigned_abs", Operator::Abs, false, Gives::Unsigned),
    ("abs_diff", Operator::AbsDiff, true, Gives::Unsigned),
    ("min", Operator::Min, true, Gives::Common),
    ("max", Operator::Max, true, Gives::Common),
    ("pow", Operator::Pow, true, Gives::Receiver),
    ("isqrt", Operator::Isqrt, false, Gives::Receiver),
    ("signum", Operator::Signum, false, Gives::Receiver),
    ("div_ceil", Operator::DivCeil, true, Gives::Common),
    ("div_euclid", Operator::DivEuclid, true, Gives::Common),
    ("rem_euclid", Operator::RemEuclid, true, Gives::Common),
    ("count_ones", Operator::CountOnes, false, Gives::Count),
    ("trailing_zeros", Operator::TrailingZeros, false, Gives::Count),
];

/// The tests of a byte, each with the runs of bytes for which it holds.
const ASCII_CLASSES: [(&str, &[[u8; 2]]); 11] = [
    ("is_ascii", &[[0, 127]]),
    ("is_ascii_digit", &[*b"09"]),
    ("is_ascii_hexdigit", &[*b"09", *b"AF", *b"af"]),
    ("is_ascii_uppercase", &[*b"AZ"]),
    ("is_ascii_lowercase", &[*b"az"]),
    ("is_ascii_alphabetic", &[*b"AZ", *b"az"]),
    ("is_ascii_alphanumeric", &[*b"09", *b"AZ", *b"az"]),
    ("is_ascii_punctuation", &[*b"!/", *b":@", *b"[`", *b"{~"]),
    ("is_ascii_graphic", &[*b"!~"]),
    ("is_ascii_whitespace", &[*b"\t\n", *b"\x0c\r", *b"  "]),
    ("is_ascii_control", &[[0, 31], [127, 127]]),
];

const OTHERS: [&str; 11] = [
    "clamp",
    "is_multiple_of",
    "is_power_of_two",
    "is_positive",
    "is_negative",
    "ilog2",
    "ilog10",
    "into",
    "to_ascii_uppercase",
    "to_ascii_lowercase",
    "to_digit",
];

fn names() -> Vec<&'static str> {
    let operators = OPERATORS.iter().map(|(name, ..)| *name);
    operators.chain(OTHERS).chain(widths::COUNTS).chain(ASCII_CLASSES.iter().map(|(name, _)| *name)).collect()
}

pub(super) fn is_method(name: &str) -> bool {
    names().contains(&name) || widths::is_method(name)
}

/// The unsigned type of the same width.
pub(super) fn unsigned(ty: IntType) -> IntType {
    IntType::named(&ty.name.replacen('i', "u", usize::from(ty.min < 0))).unwrap_or(IntType::UNTYPED)
}

fn compare(comparison: Comparison, left: &Expr, right: i64) -> Expr {
    Expr::compare(comparison, left.clone(), Expr::Const(right))
}

impl Checker<'_> {
    pub(super) fn integer_method(&mut self, mut value: Value, call: &Call<'_>) -> Checked<Value> {
        let name = call.name.as_str();
        let ty = value.int_type();
        if let Some(&(_, operator, is_binary, gives)) = OPERATORS.iter().find(|(known, ..)| *known == name) {
            let argument = match is_binary {
                true => self.argument_after(&mut value, call, &Layout::INT)?,
                false => self.arity::<0>(call).map(|_| Value::integer(ty, Expr::Const(0)))?,
            };
            let common = common_type(ty, argument.int_type());
            let result =
                Expr::apply(operator, value.into_expr(), argument.into_expr(), self.site(call.location()));
            let ty = match gives {
                Gives::Receiver => ty,
                Gives::Common => common,
                Gives::Unsigned => unsigned(common),
                Gives::Count => IntType::U32,
            };
            return Ok(Value::integer(ty, result));
        }
        if widths::is_method(name) {
            return self.width_method(value, call);
        }
        if !names().contains(&name) {
            let known = [names(), vec!["checked_…", "saturating_…", "wrapping_…"]].concat();
            return Err(self.unknown_method(call, "an integer", &known));
        }
        let number = self.freeze(value.into_expr());
        let count = match name {
            "clamp" => 2,
            "is_multiple_of" | "to_digit" => 1,
            _ => 0,
        };
        let arguments = self.arguments(call, &vec![Layout::INT; count])?;
        let arguments: Vec<Expr> =
            arguments.into_iter().map(|argument| self.freeze(argument.into_expr())).collect();
        Ok(self.compound_method(number, ty, &arguments, call))
    }

    /// One of [`OTHERS`] or [`ASCII_CLASSES`], on a frozen number.
    fn compound_method(&mut self, number: Expr, ty: IntType, arguments: &[Expr], call: &Call<'_>) -> Value {
        let site = self.site(call.location());
        let apply =
            |operator, left: &Expr, right: &Expr| Expr::apply(operator, left.clone(), right.clone(), site);
        let is_in = |[first, last]: [u8; 2]| Expr::between(&number, first.into(), last.into());
        let less = |byte: u8| Expr::offset(number.clone(), Expr::Const(-i64::from(byte)));
        let is_positive = compare(Comparison::Greater, &number, 0);
        match (call.name.as_str(), arguments) {
            ("clamp", [low, high]) => {
                let is_range = Expr::compare(Comparison::LessOrEqual, low.clone(), high.clone());
                self.ensure(is_range, "`clamp` is given a minimum above its maximum".into(), call.location());
                Value::integer(ty, apply(Operator::Min, &apply(Operator::Max, &number, low), high))
            }
            ("is_multiple_of", [divisor]) => {
                let rest =
                    Expr::select(divisor.clone(), apply(Operator::Rem, &number, divisor), number.clone());
                Value::truth(compare(Comparison::Equal, &rest, 0))
            }
            ("to_digit", [radix]) => {
                let radix = self.within(
                    radix.clone(),
                    (2, 36),
                    "`to_digit({value})` needs a radix from 2 to 36".into(),
                    call.location(),
                );
                let letter = Expr::select(is_in(*b"AZ"), less(b'A' - 10), Expr::Const(36));
                let digit = self.freeze(Expr::select(
                    is_in(*b"09"),
                    less(b'0'),
                    Expr::select(is_in(*b"az"), less(b'a' - 10), letter),
                ));
                Value::maybe(
                    self.freeze(Expr::compare(Comparison::Less, digit.clone(), radix)),
                    Value::integer(IntType::U32, digit),
                )
            }
            ("is_power_of_two", _) => {
                let has_one_bit =
                    compare(Comparison::Equal, &apply(Operator::CountOnes, &number, &Expr::Const(0)), 1);
                Value::truth(Expr::junction(false, vec![is_positive, has_one_bit]))
            }
            ("is_positive", _) => Value::truth(is_positive),
            ("is_negative", _) => Value::truth(compare(Comparison::Less, &number, 0)),
            ("ilog2", _) => Value::integer(IntType::U32, apply(Operator::Ilog, &number, &Expr::Const(2))),
            ("ilog10", _) => Value::integer(IntType::U32, apply(Operator::Ilog, &number, &Expr::Const(10))),
            ("into", _) => Value::integer(if ty == CHAR { IntType::U32 } else { IntType::UNTYPED }, number),
            ("to_ascii_uppercase", _) => {
                Value::integer(ty, Expr::select(is_in(*b"az"), less(32), number.clone()))
            }
            ("to_ascii_lowercase", _) => Value::integer(
                ty,
                Expr::select(is_in(*b"AZ"), Expr::offset(number.clone(), Expr::Const(32)), number.clone()),
            ),
            (name, _) => {
                let runs =
                    ASCII_CLASSES.iter().filter(|(known, _)| *known == name).flat_map(|(_, runs)| *runs);
                Value::truth(Expr::junction(true, runs.copied().map(is_in).collect()))
            }
        }
    }
}
