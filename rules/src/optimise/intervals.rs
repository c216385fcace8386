//! What is known of a result, given an interval for each operand.

use crate::ir::Comparison;
use foregone_engine::model::arithmetic::Operator;
use foregone_engine::model::interval::Interval;

pub const ANY: Interval = Interval { min: i64::MIN, max: i64::MAX };
pub const TRUTH: Interval = Interval { min: 0, max: 1 };

/// The values of `operator`, if it is sure to have one and they can be bounded.
pub fn of_operator(operator: Operator, left: Interval, right: Interval) -> Option<Interval> {
    use Operator::*;
    let up_to = |max| Some(Interval { min: 0, max });
    match operator {
        Add | Sub | Mul | Neg | Min | Max | Shl | Shr | Signum | Len | LenInclusive => {
            at_corners(operator, left, right)
        }
        Offset => at_corners(Add, left, right),
        Difference => at_corners(Sub, left, right),
        ShlBits => at_corners(Shl, left, right),
        ShrSigned => at_corners(Shr, left, right),
        ShrBits if left.min >= 0 => at_corners(Shr, left, right),
        ShrBits if right.min > 0 && right.max < 64 => up_to((u64::MAX >> right.min) as i64),
        Scale => at_corners(Mul, left, right),
        Div | DivCeil | DivEuclid if right.min > 0 => at_corners(operator, left, right),
        Rem if right.min > 0 && left.min >= 0 => up_to(left.max.min(right.max - 1)),
        Rem if right.min > 0 => Some(Interval { min: 1 - right.max, max: right.max - 1 }),
        RemEuclid if right.min > 0 => up_to(right.max - 1),
        Abs | AbsDiff => up_to(at_corners(operator, left, right)?.max),
        And if right.min >= 0 => up_to(right.max),
        And if left.min >= 0 => up_to(left.max),
        Or | Xor if left.min >= 0 && right.min >= 0 => {
            up_to(u64::MAX.unbounded_shr((left.max | right.max).leading_zeros()) as i64)
        }
        CountOnes | TrailingZeros | LeadingZeros => up_to(64),
        _ => None,
    }
}

/// For an operator whose extremes, and whose faults if it has any, lie where both operands are extreme.
fn at_corners(operator: Operator, left: Interval, right: Interval) -> Option<Interval> {
    let mut values = Interval::EMPTY;
    for &(a, b) in
        &[(left.min, right.min), (left.min, right.max), (left.max, right.min), (left.max, right.max)]
    {
        let Ok(value) = operator.apply(a, b) else { return None };
        values = values.hull(Interval::point(value));
    }
    Some(values)
}

/// The truth values of a comparison.
pub fn of_comparison(comparison: Comparison, left: Interval, right: Interval) -> Interval {
    let at_one_end = comparison.holds(left.min, right.max);
    let at_other_end = comparison.holds(left.max, right.min);
    let is_settled = match comparison {
        Comparison::Equal | Comparison::NotEqual => {
            left.max < right.min || right.max < left.min || (left.min == right.max && left.max == right.min)
        }
        Comparison::Less | Comparison::LessOrEqual | Comparison::Greater | Comparison::GreaterOrEqual => {
            at_one_end == at_other_end
        }
    };
    if is_settled { Interval::point(at_one_end.into()) } else { TRUTH }
}

/// The values that pass a check for `allowed`. If none does, the check faults, and any answer will do.
pub fn narrowed(values: Interval, allowed: Interval) -> Interval {
    let common = Interval { min: values.min.max(allowed.min), max: values.max.min(allowed.max) };
    if common.min <= common.max { common } else { ANY }
}
