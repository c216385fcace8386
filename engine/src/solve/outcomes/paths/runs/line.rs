//! Arithmetic on values that change linearly along a run.
//!
//! Every operation shortens the run as far as it must for its result to be exact on all of it. At worst
//! the run is one position long, and the slopes no longer matter.

use crate::model::arithmetic::Operator;

/// `value + slope * step` at each step of the run.
#[derive(Debug, Clone, Copy)]
pub(super) struct Line {
    pub value: i64,
    pub slope: i64,
}

impl Line {
    #[inline(always)]
    pub const fn flat(value: i64) -> Self {
        Self { value, slope: 0 }
    }
}

/// The steps of a run, from 0 to `last`.
#[derive(Debug, Clone, Copy)]
pub(super) struct Extent {
    pub last: i64,
}

impl Extent {
    /// Keeps to the steps at which `margin + slope * step` is not negative, as it is not at the first.
    #[inline(always)]
    fn hold(&mut self, margin: i128, slope: i128) {
        if slope < 0 && margin + slope * (self.last as i128) < 0 {
            self.last = (margin / -slope) as i64;
        }
    }

    /// Whether `left < right`.
    #[inline(always)]
    pub fn less(&mut self, left: Line, right: Line) -> bool {
        if left.slope != right.slope {
            let gap = right.value as i128 - left.value as i128;
            let slope = right.slope as i128 - left.slope as i128;
            if gap > 0 { self.hold(gap - 1, slope) } else { self.hold(-gap, -slope) }
        }
        left.value < right.value
    }

    /// Whether `left == right`.
    #[inline]
    pub fn equal(&mut self, left: Line, right: Line) -> bool {
        !self.less(left, right) && !self.less(right, left)
    }

    /// Whether `min <= line <= max`.
    #[inline]
    pub fn within(&mut self, line: Line, min: Line, max: Line) -> bool {
        !self.less(line, min) && !self.less(max, line)
    }

    /// The value of a line that is needed as one number.
    #[inline(always)]
    pub fn fixed(&mut self, line: Line) -> i64 {
        if line.slope != 0 {
            self.last = 0;
        }
        line.value
    }

    /// The result of `operator`, or `None` if it faults at the first step.
    #[inline]
    pub fn apply(&mut self, operator: Operator, left: Line, right: Line) -> Option<Line> {
        let Ok(value) = operator.apply(left.value, right.value) else { return None };
        let a = left.slope as i128;
        let b = right.slope as i128;
        let slope = match operator {
            _ if a == 0 && b == 0 => return Some(Line::flat(value)),
            Operator::Add | Operator::Offset => a + b,
            Operator::Sub => a - b,
            Operator::Neg => -a,
            Operator::Mul | Operator::Scale if a == 0 || b == 0 => {
                a * right.value as i128 + b * left.value as i128
            }
            Operator::Min | Operator::Max => {
                if self.less(left, right) == (operator == Operator::Min) {
                    a
                } else {
                    b
                }
            }
            Operator::Abs => {
                if self.less(left, Line::flat(0)) {
                    -a
                } else {
                    a
                }
            }
            Operator::AbsDiff => {
                if self.less(left, right) {
                    b - a
                } else {
                    a - b
                }
            }
            Operator::Len => {
                if self.less(left, right) {
                    b - a
                } else {
                    0
                }
            }
            Operator::LenInclusive => {
                if self.less(right, left) {
                    0
                } else {
                    b - a
                }
            }
            _ => i128::MAX,
        };
        if slope as i64 as i128 != slope {
            self.last = 0;
            return Some(Line::flat(value));
        }
        // The run ends before the result would overflow.
        self.hold(value as i128 - i64::MIN as i128, slope);
        self.hold(i64::MAX as i128 - value as i128, -slope);
        Some(Line { value, slope: slope as i64 })
    }
}
