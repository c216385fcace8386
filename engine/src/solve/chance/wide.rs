//! Numbers of about 104 bits, each the sum of two `f64`s. The steps are Dekker's, which give the same bits on
//! every machine.

use core::ops::{Add, Div, Mul, Neg};

#[derive(Clone, Copy, Default)]
pub(super) struct Wide {
    /// The nearest `f64`.
    pub high: f64,
    low: f64,
}

impl From<f64> for Wide {
    fn from(high: f64) -> Self {
        Self { high, low: 0.0 }
    }
}

/// `left + right`, exactly.
#[inline(always)]
fn sum(left: f64, right: f64) -> Wide {
    let high = left + right;
    let from_right = high - left;
    Wide { high, low: (left - (high - from_right)) + (right - from_right) }
}

/// `number` as two halves of 26 bits, whose products are exact.
#[inline(always)]
fn halves(number: f64) -> Wide {
    let shifted = number * ((1 << 27) + 1) as f64;
    let high = shifted - (shifted - number);
    Wide { high, low: number - high }
}

impl Add for Wide {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        let highs = sum(self.high, other.high);
        sum(highs.high, highs.low + (self.low + other.low))
    }
}

impl Neg for Wide {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { high: -self.high, low: -self.low }
    }
}

impl Mul for Wide {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        let high = self.high * other.high;
        let left = halves(self.high);
        let right = halves(other.high);
        let lost = ((left.high * right.high - high) + left.high * right.low + left.low * right.high)
            + left.low * right.low;
        sum(high, lost + (self.high * other.low + self.low * other.high))
    }
}

impl Div for Wide {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        let first = self.high / other.high;
        let rest = self + -(other * Self::from(first));
        sum(first, rest.high / other.high)
    }
}
