//! Positions that differ only in slots that a move ignores. The move does the same in all, so it is run once.

use crate::table::Axis;
use core::ops::Range;

pub(super) struct Alike {
    /// The ignored slots.
    pub slots: Range<usize>,
    /// How many places pass before those slots come round to the same values.
    period: usize,
    /// Position 0 of a block, and each one after it that has the same values in all later slots.
    comb: u64,
}

impl Alike {
    pub fn new(axes: &[Axis], slots: Range<usize>) -> Self {
        let places =
            |first: usize| (first..axes.len()).fold(1, |product, slot| product * axes[slot].size as usize);
        let period = places(slots.start);
        let stride = places(slots.end);
        let comb = (0..period.min(64)).step_by(stride).fold(0, |comb, bit| comb | 1 << bit);
        Self { slots, period, comb }
    }

    /// The position at `place`, and those like it later in its block.
    #[inline(always)]
    pub fn from(&self, place: usize) -> u64 {
        if self.comb == 1 {
            return 1 << (place % 64);
        }
        let left = self.period - place % self.period;
        (self.comb & u64::MAX >> 64usize.saturating_sub(left)) << (place % 64)
    }
}
