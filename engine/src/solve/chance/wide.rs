//! Numbers of about 104 bits, each the sum of two `f64`s, that neither overflow nor underflow: a chance of
//! 5⁻¹⁰⁰⁰ can decide which move is best. The steps are Dekker's, which give the same bits on every machine.

use core::ops::{Add, Div, Mul, Neg, Sub};

/// What [`Wide::scale`] counts in: 2²⁵⁶.
const STRIDE: f64 = REACH * REACH;
/// `high` is 0, or lies between this and its inverse.
const REACH: f64 = u128::MAX as f64;

#[derive(Clone, Copy, Default)]
pub(super) struct Wide {
    high: f64,
    low: f64,
    scale: i64,
}

impl Wide {
    /// `left + right` exactly, times [`STRIDE`] to the power `scale`.
    #[inline(always)]
    fn sum(left: f64, right: f64, scale: i64) -> Self {
        let high = left + right;
        let from_right = high - left;
        Self { high, low: (left - (high - from_right)) + (right - from_right), scale }
    }

    /// The same number at a scale that is one more or one less.
    #[inline(always)]
    fn shifted(self, is_up: bool) -> Self {
        let (factor, step) = if is_up { (1.0 / STRIDE, 1) } else { (STRIDE, -1) };
        Self { high: self.high * factor, low: self.low * factor, scale: self.scale + step }
    }

    #[inline(always)]
    fn normal(mut self) -> Self {
        while (self.high.abs() < 1.0 / REACH || self.high.abs() > REACH)
            && self.high.is_finite()
            && !self.is_zero()
        {
            self = self.shifted(self.high.abs() > REACH);
        }
        self
    }

    /// The nearest `f64`.
    pub fn narrow(self) -> f64 {
        let factor = if self.scale > 0 { STRIDE } else { 1.0 / STRIDE };
        (0..self.scale.abs().min(5)).fold(self.high, |number, _| number * factor)
    }

    pub fn is_zero(self) -> bool {
        self.high == 0.0
    }

    pub fn is_positive(self) -> bool {
        self.high > 0.0
    }

    pub fn abs(self) -> Self {
        if self.high < 0.0 { -self } else { self }
    }
}

impl From<f64> for Wide {
    fn from(high: f64) -> Self {
        Self { high, low: 0.0, scale: 0 }.normal()
    }
}

impl Add for Wide {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let is_greater = other.is_zero() || !self.is_zero() && self.scale >= other.scale;
        let (greater, less) = if is_greater { (self, other) } else { (other, self) };
        let less = match greater.scale - less.scale {
            0 => less,
            1 => less.shifted(true),
            _ => return greater,
        };
        let highs = Self::sum(greater.high, less.high, 0);
        Self::sum(highs.high, highs.low + (greater.low + less.low), greater.scale).normal()
    }
}

impl Neg for Wide {
    type Output = Self;

    fn neg(self) -> Self {
        Self { high: -self.high, low: -self.low, ..self }
    }
}

impl Sub for Wide {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for Wide {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        // Halves of 26 bits have exact products.
        let upper_half = |number: f64| {
            let shifted = number * ((1 << 27) + 1) as f64;
            shifted - (shifted - number)
        };
        let (left, right) = (upper_half(self.high), upper_half(other.high));
        let (left_rest, right_rest) = (self.high - left, other.high - right);
        let high = self.high * other.high;
        let lost = ((left * right - high) + left * right_rest + left_rest * right) + left_rest * right_rest;
        let scale = if high == 0.0 { 0 } else { self.scale + other.scale };
        Self::sum(high, lost + (self.high * other.low + self.low * other.high), scale).normal()
    }
}

impl Div for Wide {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        let roughly =
            |number: Self| Self::sum(number.high / other.high, 0.0, number.scale - other.scale).normal();
        let first = roughly(self);
        first + roughly(self - other * first)
    }
}

/// A sum, with the same sum of its terms' magnitudes, which is what rounding is relative to.
#[derive(Clone, Copy, Default)]
pub(super) struct Total {
    pub value: Wide,
    pub magnitude: Wide,
}

impl Total {
    pub fn of(value: Wide) -> Self {
        Self { value, magnitude: value.abs() }
    }

    /// This plus `other` times `factor`.
    pub fn plus(self, other: Self, factor: Wide) -> Self {
        Self {
            value: self.value + other.value * factor,
            magnitude: self.magnitude + other.magnitude * factor.abs(),
        }
    }

    /// What rounding may hide in it: 2¹⁸ times the last bit of the magnitude.
    pub fn hidden(self) -> Wide {
        self.magnitude * Wide::from(1.0 / (1u128 << 86) as f64)
    }

    /// Whether rounding may have decided its sign.
    pub fn is_doubtful(self) -> bool {
        (self.hidden() - self.value.abs()).is_positive()
    }
}
