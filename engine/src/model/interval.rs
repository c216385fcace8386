//! A range of integers.

use core::fmt;

/// The integers from `min` to `max`, both included.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Interval {
    pub min: i64,
    pub max: i64,
}

impl Interval {
    /// Holds nothing, until values are included.
    pub const EMPTY: Self = Self { min: i64::MAX, max: i64::MIN };

    /// Holds only `value`.
    pub fn point(value: i64) -> Self {
        Self { min: value, max: value }
    }

    /// How many integers it holds.
    pub fn size(self) -> u128 {
        u128::from(self.max.abs_diff(self.min)) + 1
    }

    /// How many bits tell its integers apart.
    pub(crate) fn bits(self) -> u32 {
        64 - self.max.abs_diff(self.min).leading_zeros()
    }

    /// The least interval that holds both.
    pub fn hull(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Stretches each interval to hold the value of its slot.
    pub fn include_all(intervals: &mut [Self], position: &[i64]) {
        for (slot, &value) in position.iter().enumerate() {
            let interval = &mut intervals[slot];
            *interval = Self { min: interval.min.min(value), max: interval.max.max(value) };
        }
    }
}

impl fmt::Display for Interval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}..={}", self.min, self.max)
    }
}
