//! Arithmetic on values that change linearly along a run, and with the amount that a move takes.
//!
//! Every operation cuts the [`Extent`] down as far as it must for its result to be exact on all of it. At worst
//! that is one amount at one position, and the rates no longer matter.

use crate::model::arithmetic::Operator;
use crate::model::interval::Interval;
use alloc::vec::Vec;

/// Greater rates than this for amounts and items are not followed, so that every product fits an `i128`.
const MAX_RATE: i128 = 1 << 31;

/// A value at the first step and the first amount, and the rates at which it changes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Linear {
    pub value: i64,
    pub per_step: i64,
    pub per_amount: i64,
    /// For each 1 by which the extent's item is greater.
    pub per_item: i64,
}

impl Linear {
    #[inline(always)]
    pub const fn flat(value: i64) -> Self {
        Self::rising(value, 0)
    }

    #[inline(always)]
    pub const fn rising(value: i64, per_step: i64) -> Self {
        Self { value, per_step, per_amount: 0, per_item: 0 }
    }

    /// Its value at the first amount of `step`, if it does not depend on an item.
    #[inline(always)]
    pub const fn at(&self, step: i64) -> i64 {
        self.value.wrapping_add(self.per_step.wrapping_mul(step))
    }

    #[inline(always)]
    pub const fn heeds_amount(&self) -> bool {
        self.per_amount | self.per_item != 0
    }

    #[inline(always)]
    const fn is_flat(&self) -> bool {
        self.per_step == 0 && !self.heeds_amount()
    }
}

/// The steps of a run and the amounts at each, both counted from 0.
#[derive(Clone)]
pub struct Extent {
    pub last_step: i64,
    /// It changes only with the step.
    pub last_amount: Linear,
    /// The index of the *item*: one param, of a list as a rule, that the amount chooses. All that is known of its
    /// value is that it lies in `any_param`.
    pub item: Option<Linear>,
    pub params: Vec<i64>,
    pub any_param: Interval,
}

impl Extent {
    pub fn new(params: Vec<i64>) -> Self {
        let mut any_param = Interval::point(0);
        for &param in &params {
            any_param = any_param.hull(Interval::point(param));
        }
        Self { last_step: 0, last_amount: Linear::flat(0), item: None, params, any_param }
    }

    /// Keeps to the steps at which `margin + per_step * step` is not negative, as it is not at the first.
    #[inline(always)]
    fn hold_steps(&mut self, margin: i128, per_step: i128) {
        if per_step < 0 && margin + per_step * (self.last_step as i128) < 0 {
            self.last_step = (margin / -per_step) as i64;
        }
    }

    /// Keeps to where `low + gap <= high`, as it is at first.
    #[inline(always)]
    fn hold(&mut self, low: Linear, gap: i128, high: Linear) {
        let margin = high.value as i128 - low.value as i128 - gap;
        let per_step = high.per_step as i128 - low.per_step as i128;
        if low.per_amount == high.per_amount && low.per_item == high.per_item {
            return self.hold_steps(margin, per_step);
        }
        self.hold_amounts(margin, per_step, high.per_amount - low.per_amount, high.per_item - low.per_item);
    }

    fn hold_amounts(&mut self, mut margin: i128, per_step: i128, per_amount: i64, per_item: i64) {
        if let Some(index) = self.item.filter(|_| per_item != 0) {
            let worst = if per_item > 0 { self.any_param.min } else { self.any_param.max };
            let loss = per_item as i128 * (self.params[index.value as usize] as i128 - worst as i128);
            if loss <= margin {
                margin -= loss;
            } else {
                self.fixed(index);
            }
        }
        self.hold_steps(margin, per_step);
        if per_amount >= 0 {
            return;
        }
        let fall = -per_amount as i128;
        let last = self.last_amount;
        let margin_at_last = margin - fall * last.value as i128;
        if margin_at_last >= 0 {
            return self.hold_steps(margin_at_last, per_step - fall * last.per_step as i128);
        }
        let shift = (per_step / fall) as i64;
        if shift as i128 * fall != per_step {
            self.last_step = 0;
        }
        self.last_amount = Linear::rising((margin / fall) as i64, shift);
        self.hold(self.last_amount, 0, last);
    }

    /// Whether `left < right`.
    #[inline(always)]
    pub fn less(&mut self, left: Linear, right: Linear) -> bool {
        let is_less = left.value < right.value;
        if left.per_step != right.per_step || left.heeds_amount() || right.heeds_amount() {
            if is_less { self.hold(left, 1, right) } else { self.hold(right, 0, left) }
        }
        is_less
    }

    /// Whether `left == right`.
    #[inline]
    pub fn equal(&mut self, left: Linear, right: Linear) -> bool {
        !self.less(left, right) && !self.less(right, left)
    }

    /// Whether `min <= value <= max`.
    #[inline]
    pub fn within(&mut self, value: Linear, min: Linear, max: Linear) -> bool {
        !self.less(value, min) && !self.less(max, value)
    }

    /// The value of something that is needed as one number.
    #[inline(always)]
    pub fn fixed(&mut self, linear: Linear) -> i64 {
        if linear.heeds_amount() {
            self.last_amount = Linear::flat(0);
        }
        if linear.per_step != 0 || linear.per_item != 0 && matches!(self.item, Some(at) if at.per_step != 0) {
            self.last_step = 0;
        }
        linear.value
    }

    /// The param at `index`.
    #[inline]
    pub fn param(&mut self, index: Linear) -> Linear {
        let value = Linear::flat(self.params[index.value as usize]);
        if index.per_amount != 0 && index.per_item == 0 && *self.item.get_or_insert(index) == index {
            return Linear { per_item: 1, ..value };
        }
        self.fixed(index);
        value
    }

    /// The result of `operator`, or `None` if it faults at first.
    #[inline]
    pub fn apply(&mut self, operator: Operator, left: Linear, right: Linear) -> Option<Linear> {
        let Ok(value) = operator.apply(left.value, right.value) else { return None };
        if left.is_flat() && right.is_flat() {
            return Some(Linear::flat(value));
        }
        if let Some((per_left, per_right)) = self.rates(operator, left, right) {
            let per_step =
                per_left as i128 * left.per_step as i128 + per_right as i128 * right.per_step as i128;
            let per_amount =
                per_left as i128 * left.per_amount as i128 + per_right as i128 * right.per_amount as i128;
            let per_item =
                per_left as i128 * left.per_item as i128 + per_right as i128 * right.per_item as i128;
            if per_step as i64 as i128 == per_step && per_amount.abs() | per_item.abs() < MAX_RATE {
                let result = Linear {
                    value,
                    per_step: per_step as i64,
                    per_amount: per_amount as i64,
                    per_item: per_item as i64,
                };
                // The extent ends before the result would overflow.
                self.hold(Linear::flat(i64::MIN), 0, result);
                self.hold(result, 0, Linear::flat(i64::MAX));
                if let Operator::AddUnsigned | Operator::SubUnsigned | Operator::MulUnsigned = operator {
                    self.less(result, Linear::flat(0));
                }
                return Some(result);
            }
        }
        self.fixed(left);
        self.fixed(right);
        Some(Linear::flat(value))
    }

    /// How the result of `operator` changes with each operand, if it can be kept linear.
    #[inline(always)]
    fn rates(&mut self, operator: Operator, left: Linear, right: Linear) -> Option<(i64, i64)> {
        let zero = Linear::flat(0);
        let either = |is_first: bool, first, second| if is_first { first } else { second };
        Some(match operator {
            Operator::AddUnsigned | Operator::SubUnsigned | Operator::MulUnsigned
                if self.less(left, zero) || self.less(right, zero) =>
            {
                return None;
            }
            Operator::Add | Operator::AddUnsigned | Operator::Offset => (1, 1),
            Operator::Sub | Operator::SubUnsigned | Operator::Difference => (1, -1),
            Operator::Neg => (-1, 0),
            Operator::Mul | Operator::MulUnsigned | Operator::Scale => {
                if left.is_flat() || right.heeds_amount() {
                    (0, self.fixed(left))
                } else {
                    (self.fixed(right), 0)
                }
            }
            Operator::Min => either(self.less(left, right), (1, 0), (0, 1)),
            Operator::Max => either(self.less(left, right), (0, 1), (1, 0)),
            Operator::Abs => either(self.less(left, zero), (-1, 0), (1, 0)),
            Operator::AbsDiff => either(self.less(left, right), (-1, 1), (1, -1)),
            Operator::Len => either(self.less(left, right), (-1, 1), (0, 0)),
            Operator::LenInclusive => either(self.less(right, left), (0, 0), (-1, 1)),
            // A cast that cuts nothing off.
            Operator::And
                if right.is_flat()
                    && right.value & right.value.wrapping_add(1) == 0
                    && self.within(left, zero, right) =>
            {
                (1, 0)
            }
            Operator::Extend if right.is_flat() && (1..64).contains(&right.value) => {
                let half = 1 << (right.value - 1);
                if !self.within(left, Linear::flat(-half), Linear::flat(half - 1)) {
                    return None;
                }
                (1, 0)
            }
            // How unsigned numbers are compared.
            Operator::Xor if right == Linear::flat(i64::MIN) && !self.less(left, zero) => (1, 0),
            _ => return None,
        })
    }
}
