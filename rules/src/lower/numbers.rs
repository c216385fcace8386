//! Arithmetic. Where Rust has a value, this gives it. Sums, differences and products are exact, even beyond their type.
//!
//! Each result gets bounds from those of its operands, and a check that the bounds show cannot fail is left out.

use super::Lowerer;
use super::value::{GREATEST, GREATEST_WORD, Int, LEAST};
use crate::diagnostic::Location;
use crate::ir::{Comparison, Expr};
use crate::lists::List;
use crate::tree::Ty;
use crate::types::IntType;
use foregone_engine::model::arithmetic::Operator::{self, *};

/// An operator that cannot fail on these operands.
pub fn sure(operator: Operator, left: Expr, right: Expr) -> Expr {
    Expr::apply(operator, left, right, 0)
}

/// `expr` with its top bit flipped.
pub fn flipped(expr: Expr) -> Expr {
    match expr {
        Expr::Apply(Xor, inner, top, _) if top.known() == Some(i64::MIN) => *inner,
        other => sure(Xor, other, Expr::Const(i64::MIN)),
    }
}

/// The low bits of `expr`, as `ty` reads them.
pub fn wrapped(expr: Expr, ty: IntType) -> Int {
    let expr = match ty.bits() {
        64 => expr,
        bits if ty.min < 0 => sure(Extend, expr, Expr::Const(bits.into())),
        bits => sure(And, expr, Expr::Const((1 << bits) - 1)),
    };
    Int::of_type(expr, ty)
}

/// The least and the greatest of what `operation` gives for the bounds of its operands.
fn corners(left: &Int, right: &Int, operation: fn(i128, i128) -> i128) -> (i128, i128) {
    let mut bounds = (i128::MAX, i128::MIN);
    for &(a, b) in
        &[(left.min, right.min), (left.min, right.max), (left.max, right.min), (left.max, right.max)]
    {
        bounds = (bounds.0.min(operation(a, b)), bounds.1.max(operation(a, b)));
    }
    bounds
}

/// Bounds on the result of `operator`, which may be beyond any type.
fn bounds(operator: Operator, left: &Int, right: &Int) -> (i128, i128) {
    let size = |int: &Int| int.max.max(-int.min);
    let are_natural = left.min >= 0 && right.min >= 0;
    match operator {
        Add => corners(left, right, |a, b| a + b),
        Sub => corners(left, right, |a, b| a - b),
        Neg => (-left.max, -left.min),
        Mul => corners(left, right, i128::saturating_mul),
        Shl => corners(left, right, |a, b| a.saturating_mul(1 << b.clamp(0, 63))),
        Shr => corners(left, right, |a, b| a >> b.clamp(0, 63)),
        Min => corners(left, right, i128::min),
        Max => corners(left, right, i128::max),
        And if are_natural => (0, left.max.min(right.max)),
        And if left.min >= 0 => (0, left.max),
        And if right.min >= 0 => (0, right.max),
        Or | Xor if are_natural => (0, ((left.max | right.max) as u128 + 1).next_power_of_two() as i128 - 1),
        Div | DivEuclid if are_natural => (0, left.max / right.min.max(1)),
        DivCeil if are_natural => (0, left.max),
        Div | DivEuclid | DivCeil => (-size(left), size(left)),
        Rem if left.min >= 0 => (0, left.max.min(size(right) - 1).max(0)),
        Rem => (-size(right), size(right)),
        RemEuclid => (0, (size(right) - 1).max(0)),
        Abs => (0, size(left)),
        AbsDiff => (0, (left.max - right.min).max(right.max - left.min)),
        Signum => (left.min.signum(), left.max.signum()),
        Isqrt => (0, u32::MAX.into()),
        Ilog => (0, 63),
        Pow if left.min >= 0 => (0, GREATEST_WORD),
        _ => (LEAST, GREATEST),
    }
}

/// `expr`, with those of `bounds` that it can have as a `u64` if `is_word`, and else as an `i64`.
fn bounded(expr: Expr, (min, max): (i128, i128), is_word: bool) -> Int {
    let (least, greatest) = if is_word { (0, GREATEST_WORD) } else { (LEAST, GREATEST) };
    Int::new(expr, min.clamp(least, greatest), max.clamp(least, greatest))
}

/// A sum, a difference or a product that is known to fit an `i64`.
pub fn small(operator: Operator, left: &Int, right: &Int) -> Int {
    let (own, other) = (left.expr.clone(), right.expr.clone());
    let expr = match operator {
        Add => Expr::offset(own, other),
        Sub => Expr::difference(own, other),
        Mul => Expr::scale(own, other),
        _ => sure(operator, own, other),
    };
    bounded(expr, bounds(operator, left, right), false)
}

/// Whether the frozen `value` lies in `min..=max`.
pub fn between(value: &Int, min: i128, max: i128) -> Expr {
    if min == max {
        return compared(Comparison::Equal, value, &Int::constant(min));
    }
    let mut tests = Vec::new();
    if min > value.min {
        tests.push(compared(Comparison::GreaterOrEqual, value, &Int::constant(min)));
    }
    if max < value.max {
        tests.push(compared(Comparison::LessOrEqual, value, &Int::constant(max)));
    }
    Expr::junction(false, tests)
}

/// Whether the relation holds. If just one of the two is a word, both must be frozen.
pub fn compared(comparison: Comparison, left: &Int, right: &Int) -> Expr {
    let (least, greatest) = bounds(Sub, left, right);
    let holds = |gap: i128| comparison.holds(gap.signum() as i64, 0);
    let is_settled = holds(least) == holds(greatest) && holds(least) == holds(0.clamp(least, greatest));
    if is_settled && !left.expr.can_fault() && !right.expr.can_fault() {
        return Expr::Const(holds(least).into());
    }
    let is_equality = matches!(comparison, Comparison::Equal | Comparison::NotEqual);
    let plainly = Expr::compare(comparison, left.expr.clone(), right.expr.clone());
    let (word, order) = match (left.is_word(), right.is_word()) {
        (false, false) => return plainly,
        _ if is_equality && left.min >= 0 && right.min >= 0 => return plainly,
        (true, true) => {
            return Expr::compare(comparison, flipped(left.expr.clone()), flipped(right.expr.clone()));
        }
        (true, false) => (left, 1),
        (false, true) => (right, -1),
    };
    // With its top bit set, the word is the greater.
    let is_high = Expr::compare(Comparison::Less, word.expr.clone(), Expr::Const(0));
    if comparison.holds(order, 0) {
        Expr::junction(true, vec![is_high, plainly])
    } else {
        Expr::junction(false, vec![is_high.negated(), plainly])
    }
}

impl Lowerer<'_> {
    /// `value`, checked to lie in `min..=max`.
    pub(super) fn within(&mut self, value: Int, min: i128, max: i128, text: &str, at: Location) -> Int {
        if value.lies_in(min, max) {
            return value;
        }
        let least = if value.is_word() { min.max(0) } else { min.max(LEAST) };
        let greatest = max.min(GREATEST);
        let expr = Expr::Within {
            value: Box::new(value.expr),
            min: least as i64,
            max: greatest as i64,
            check: self.check_number(text, Vec::new()),
            site: self.site(at),
        };
        Int::new(expr, value.min.clamp(least, greatest), value.max.clamp(least, greatest))
    }

    /// `value`, checked to fit `ty` where it is used as `role`: "in this `as`".
    pub(super) fn fitted(&mut self, value: Int, ty: IntType, role: &str, at: Location) -> Int {
        let subject = if value.is_word() { "a number" } else { "{value}" };
        let text = format!("{subject} does not fit `{}` {role}", ty.name);
        self.within(value, ty.least(), ty.greatest(), &text, at)
    }

    /// `value`, checked to be a `u64` if `is_word`, and else an `i64`.
    pub(super) fn converted(&mut self, value: Int, is_word: bool, at: Location) -> Int {
        if is_word {
            let text = "{value} does not fit an unsigned integer that uses all 64 bits; \
                to let it pass below zero, work in `i64`, as in `x as i64 - 1`";
            return self.within(value, 0, GREATEST_WORD, text, at);
        }
        let text = "a number above `i64::MAX` is used as a count, or with an integer of another type; \
            make both `u64`s, as in `k as u64`, and subtract with `wrapping_sub` or `checked_sub`";
        self.within(value, LEAST, GREATEST, text, at)
    }

    pub(super) fn compare(&mut self, comparison: Comparison, mut left: Int, mut right: Int) -> Expr {
        let is_equality = matches!(comparison, Comparison::Equal | Comparison::NotEqual);
        if left.is_word() != right.is_word() && !(is_equality && left.min >= 0 && right.min >= 0) {
            left = self.frozen(left);
            right = self.frozen(right);
        }
        compared(comparison, &left, &right)
    }

    /// The type by whose width an expression of the type `ty` goes, unless it mixes widths.
    pub(super) fn width(&self, ty: Ty) -> Option<IntType> {
        let integers = &self.tree.types.integers;
        let node = self.tree.types.node(ty)?;
        if integers.is_mixed(node) { None } else { Some(integers.type_of(node)) }
    }

    /// `operator` on two integers or `bool`s, with a result of the type `ty`.
    pub(super) fn operate(&mut self, operator: Operator, left: Int, right: Int, ty: Ty, at: Location) -> Int {
        let types = &self.tree.types;
        let wants_word = matches!(types.node(ty), Some(node) if types.integers.is_word(node));
        let (min, max) = bounds(operator, &left, &right);
        let has_word = left.is_word() || right.is_word();
        let is_word = match operator {
            Shl => return self.shift_left(left, right, ty, at),
            Shr => return self.shift_right(left, right, at),
            Min | Max | AbsDiff if has_word || wants_word => return self.by_order(operator, left, right),
            Signum if has_word => {
                return Int::truth(self.compare(Comparison::NotEqual, left, Int::constant(0)));
            }
            Abs if left.min >= 0 => return left,
            Abs if wants_word && max > GREATEST => return self.by_order(AbsDiff, left, Int::constant(0)),
            And => return Int::new(sure(And, left.expr, right.expr), min, max),
            Add | Sub | Mul => {
                let may_be_word = wants_word || operator == Mul && types.int_type(ty).is_wide_unsigned();
                if LEAST <= min && max <= GREATEST || may_be_word && 0 <= min && max <= GREATEST_WORD {
                    return Int::new(small(operator, &left, &right).expr, min, max);
                }
                if wants_word && operator != Mul && left.is_word() && right.min < 0 {
                    return self.moved(operator, left, right, at);
                }
                wants_word
            }
            Pow => wants_word,
            Neg | Abs => false,
            _ => has_word && (wants_word || left.min >= 0 && right.min >= 0),
        };
        let left = self.converted(left, is_word, at);
        let right = self.converted(right, is_word, at);
        let bounds = bounds(operator, &left, &right);
        let site = self.site(at);
        let operator = match operator {
            DivEuclid if is_word => DivUnsigned,
            RemEuclid if is_word => RemUnsigned,
            DivCeil if is_word => {
                let (own, other) = (self.freeze(left.expr), self.freeze(right.expr));
                let rest = Expr::apply(RemUnsigned, own.clone(), other.clone(), site);
                let has_rest = Expr::compare(Comparison::NotEqual, rest, Expr::Const(0));
                let quotient = Expr::apply(DivUnsigned, own, other, site);
                return bounded(Expr::offset(quotient, has_rest), bounds, true);
            }
            _ => {
                Operator::TWINS.find(|twins| is_word && twins.0 == operator).map_or(operator, |twins| twins.1)
            }
        };
        bounded(Expr::apply(operator, left.expr, right.expr, site), bounds, is_word)
    }

    /// A word plus or minus a number that may be negative.
    fn moved(&mut self, operator: Operator, word: Int, by: Int, at: Location) -> Int {
        let [word, by] = [self.freeze(word.expr), self.freeze(by.expr)];
        let [usual, opposite] =
            if operator == Add { [AddUnsigned, SubUnsigned] } else { [SubUnsigned, AddUnsigned] };
        let site = self.site(at);
        let back = Expr::apply(opposite, word.clone(), Expr::difference(Expr::Const(0), by.clone()), site);
        let is_negative = Expr::compare(Comparison::Less, by.clone(), Expr::Const(0));
        Int::new(Expr::select(is_negative, back, Expr::apply(usual, word, by, site)), 0, GREATEST_WORD)
    }

    /// `min`, `max` or `abs_diff`, where a word may take part.
    fn by_order(&mut self, operator: Operator, left: Int, right: Int) -> Int {
        let left = self.frozen(left);
        let right = self.frozen(right);
        let (min, max) = bounds(operator, &left, &right);
        let is_less = compared(Comparison::Less, &left, &right);
        let (own, other) = (left.expr, right.expr);
        let expr = match operator {
            Min => Expr::select(is_less, own, other),
            Max => Expr::select(is_less, other, own),
            _ => Expr::select(
                is_less,
                Expr::difference(other.clone(), own.clone()),
                Expr::difference(own, other),
            ),
        };
        bounded(expr, (min, max), max > GREATEST)
    }

    fn amount(&mut self, amount: Int, at: Location) -> Expr {
        self.within(amount, 0, 63, "a shift by {value} is outside 0..64", at).expr
    }

    fn shift_right(&mut self, left: Int, right: Int, at: Location) -> Int {
        let (min, max) = bounds(Shr, &left, &right);
        let expr = if left.is_word() {
            sure(ShrBits, left.expr, self.amount(right, at))
        } else if right.lies_in(0, 63) {
            sure(ShrSigned, left.expr, right.expr)
        } else {
            Expr::apply(Shr, left.expr, right.expr, self.site(at))
        };
        Int::new(expr, min, max)
    }

    /// Bits that pass the end of the type are lost. Where Rust would panic, or has no type, the result is exact.
    fn shift_left(&mut self, left: Int, right: Int, ty: Ty, at: Location) -> Int {
        let (min, max) = bounds(Shl, &left, &right);
        let width = self.width(ty);
        let own = width.unwrap_or(IntType::I64);
        let bits = i128::from(own.bits());
        if own.least() <= min && max <= own.greatest() {
            return Int::new(sure(ShlBits, left.expr, self.amount(right, at)), min, max);
        }
        if width.is_some() && bits == 64 {
            let left = self.converted(left, own.is_wide_unsigned(), at);
            return wrapped(sure(ShlBits, left.expr, self.amount(right, at)), own);
        }
        let left = self.converted(left, false, at);
        let site = self.site(at);
        if width.is_none() || own.min == 0 && left.lies_in(0, 1) {
            return bounded(Expr::apply(Shl, left.expr, right.expr, site), (min, max), false);
        }
        let left = self.frozen(left);
        let right = self.frozen(right);
        let is_rust = vec![between(&left, own.least(), own.greatest()), between(&right, 0, bits - 1)];
        let cut = wrapped(sure(ShlBits, left.expr.clone(), right.expr.clone()), own);
        match Expr::junction(false, is_rust) {
            Expr::Const(1) => cut,
            is_rust => {
                let expr = Expr::select(is_rust, cut.expr, Expr::apply(Shl, left.expr, right.expr, site));
                bounded(expr, (min.min(cut.min), max.max(cut.max)), false)
            }
        }
    }

    /// `!value`, in the type `width` if it has one and lies in it.
    pub(super) fn complement(&mut self, value: Int, width: Option<IntType>, at: Location) -> Int {
        let all =
            |value: &Int| bounded(sure(Xor, value.expr.clone(), Expr::Const(-1)), (LEAST, GREATEST), false);
        match width {
            Some(ty) if ty.is_wide_unsigned() => Int::of_type(all(&self.converted(value, true, at)).expr, ty),
            Some(ty) if ty.min == 0 => {
                let value = self.frozen(value);
                let cut = Int::of_type(sure(Xor, value.expr.clone(), Expr::Const(ty.max)), ty);
                match between(&value, 0, ty.greatest()) {
                    Expr::Const(1) => cut,
                    fits => Int::signed(Expr::select(fits, cut.expr, all(&value).expr)),
                }
            }
            _ if value.is_word() => all(&value),
            _ => Int::new(all(&value).expr, !value.max, !value.min),
        }
    }

    /// `value as ty`. It wraps only what its own type, `source`, holds.
    pub(super) fn cast(&mut self, value: Int, source: Option<IntType>, ty: IntType, at: Location) -> Int {
        let source = source.unwrap_or(if value.is_word() { IntType::U64 } else { ty });
        let text = format!("{{value}} does not fit `{}` in this `as`", ty.name);
        let least = source.least().min(ty.least());
        let value = self.within(value, least, source.greatest().max(ty.greatest()), &text, at);
        if value.lies_in(ty.least(), ty.greatest()) { value } else { wrapped(value.expr, ty) }
    }

    /// A count of the bits of `value`, which has the type `width` if it lies in it.
    pub(super) fn count_bits(&mut self, operator: Operator, value: Int, width: Option<IntType>) -> Int {
        let ty = width.unwrap_or(IntType::I64);
        let bits = ty.bits();
        let count = |expr: Expr| Int::new(sure(operator, expr, Expr::Const(0)), 0, 64);
        if bits == 64 || operator == CountOnes && ty.min == 0 {
            return count(value.expr);
        }
        let value = self.frozen(value);
        let own = sure(And, value.expr.clone(), Expr::Const((1 << bits) - 1));
        let cut = match operator {
            CountOnes => count(own).expr,
            LeadingZeros => Expr::offset(count(own).expr, Expr::Const(i64::from(bits) - 64)),
            _ => {
                let is_zero = Expr::equal(value.expr.clone(), Expr::Const(0));
                let zeros = Expr::select(is_zero, Expr::Const(bits.into()), count(value.expr).expr);
                return Int::new(zeros, 0, 64);
            }
        };
        let fits = between(&value, ty.least(), ty.greatest());
        Int::new(Expr::select(fits, cut, count(value.expr).expr), 0, 64)
    }
}
