use std::ops::{Add, Mul, Not, Sub};

/// How one number compares with another.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Relation {
    AtLeast,
    Above,
    AtMost,
    Below,
    Equal,
}

impl Relation {
    /// As Rust writes it.
    pub fn operator(self) -> &'static str {
        match self {
            Self::AtLeast => ">=",
            Self::Above => ">",
            Self::AtMost => "<=",
            Self::Below => "<",
            Self::Equal => "==",
        }
    }

    /// The same relation with its sides exchanged.
    pub fn mirrored(self) -> Self {
        match self {
            Self::AtLeast => Self::AtMost,
            Self::Above => Self::Below,
            Self::AtMost => Self::AtLeast,
            Self::Below => Self::Above,
            Self::Equal => Self::Equal,
        }
    }
}

/// The integers from `min` to `max`. A truth is 0, 1, or both if it cannot be told.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    pub min: i128,
    pub max: i128,
}

impl Span {
    pub const NO: Self = Self::only(0);
    pub const YES: Self = Self::only(1);
    pub const MAYBE: Self = Self { min: 0, max: 1 };
    /// Any integer of the rules.
    pub const ANY: Self = Self { min: i64::MIN as i128, max: i64::MAX as i128 };

    pub const fn only(value: i128) -> Self {
        Self { min: value, max: value }
    }

    pub fn between(min: i64, max: i64) -> Self {
        Self { min: min.into(), max: max.into() }
    }

    /// `min` and every larger integer of the rules.
    pub fn from(min: i64) -> Self {
        Self::between(min, i64::MAX)
    }

    pub fn truth(holds: bool) -> Self {
        Self::only(holds.into())
    }

    /// The truth, if it is the same throughout.
    pub fn certain(self) -> Option<bool> {
        (self.min == self.max).then_some(self.min != 0)
    }

    pub fn hull(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// `&&`, which looks at its right side only if it must.
    pub fn and(self, other: impl FnOnce() -> Self) -> Self {
        self.choose(other, || Self::NO)
    }

    /// `||`, likewise.
    pub fn or(self, other: impl FnOnce() -> Self) -> Self {
        self.choose(|| Self::YES, other)
    }

    /// `if self { then } else { otherwise }`.
    pub fn choose(self, then: impl FnOnce() -> Self, otherwise: impl FnOnce() -> Self) -> Self {
        match self.certain() {
            Some(true) => then(),
            Some(false) => otherwise(),
            None => then().hull(otherwise()),
        }
    }

    pub fn any(truths: impl IntoIterator<Item = Self>) -> Self {
        let mut found = Self::NO;
        for truth in truths {
            found = found.or(|| truth);
            if found == Self::YES {
                break;
            }
        }
        found
    }

    pub fn all(truths: impl IntoIterator<Item = Self>) -> Self {
        !Self::any(truths.into_iter().map(Not::not))
    }

    pub fn compare(self, relation: Relation, other: Self) -> Self {
        match relation {
            Relation::AtLeast => {
                Self { min: (self.min >= other.max).into(), max: (self.max >= other.min).into() }
            }
            Relation::Below => !self.compare(Relation::AtLeast, other),
            Relation::AtMost | Relation::Above => other.compare(relation.mirrored(), self),
            Relation::Equal => {
                self.compare(Relation::AtLeast, other).and(|| self.compare(Relation::AtMost, other))
            }
        }
    }

    /// Rust's `/`, for a divisor that is sure to be positive.
    pub fn quotient(self, divisor: Self) -> Self {
        if divisor.min > 0 { self.at_corners(divisor, |a, b| a / b) } else { Self::ANY }
    }

    /// Rust's `%`, for a dividend that is never negative and a divisor that is positive.
    pub fn remainder(self, divisor: Self) -> Self {
        if self.min < 0 || divisor.min < 1 {
            return Self::ANY;
        }
        if divisor.min == divisor.max && self.min / divisor.min == self.max / divisor.min {
            return Self { min: self.min % divisor.min, max: self.max % divisor.min };
        }
        Self { min: 0, max: self.max.min(divisor.max - 1) }
    }

    /// For an operation that only rises or only falls with each operand.
    fn at_corners(self, other: Self, operation: fn(i128, i128) -> i128) -> Self {
        let along =
            |value| Self::only(operation(value, other.min)).hull(Self::only(operation(value, other.max)));
        along(self.min).hull(along(self.max))
    }
}

impl Not for Span {
    type Output = Self;

    fn not(self) -> Self {
        Self::YES - self
    }
}

impl Add for Span {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { min: self.min.saturating_add(other.min), max: self.max.saturating_add(other.max) }
    }
}

impl Sub for Span {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { min: self.min.saturating_sub(other.max), max: self.max.saturating_sub(other.min) }
    }
}

impl Mul for Span {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        self.at_corners(other, i128::saturating_mul)
    }
}
