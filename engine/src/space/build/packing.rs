//! Packs explored positions into as few words as the values seen so far need.
//!
//! Keys compare as their positions do. When a value falls outside its window, the caller repacks.

use super::{Bounds, Interval};
use crate::space::{Column, Index};
use alloc::vec::Vec;

/// Where a slot lies in a key.
#[derive(Debug, Clone, Copy)]
struct Window {
    min: i64,
    /// The greatest stored value: all ones.
    mask: u64,
    word: usize,
    shift: u32,
}

#[derive(Debug, Clone)]
pub(crate) struct Packing {
    windows: Vec<Window>,
    /// The words in one key.
    pub words: usize,
}

impl Packing {
    /// A packing for the values `seen`, with room to grow on both sides so that repacking is rare.
    pub fn covering(seen: &[Interval], bounds: &Bounds) -> Self {
        // Finished positions may lie outside the ranges.
        let widest = |slot: usize| {
            let (seen, range) = (seen[slot], bounds.slots[slot]);
            Interval { min: seen.min.min(range.min), max: seen.max.max(range.max) }
        };
        let needed = |slot: usize| {
            let is_inside = widest(slot) == bounds.slots[slot];
            (seen[slot].bits() + 1).min(if is_inside { widest(slot).bits() } else { 64 })
        };
        let mut bits: Vec<u32> = (0..seen.len()).map(needed).collect();
        let (mut windows, mut first) = (Vec::new(), 0);
        let mut words = 0;
        while first < seen.len() {
            let (mut end, mut free) = (first, 64);
            while end < seen.len() && bits[end] <= free {
                (free, end) = (free - bits[end], end + 1);
            }
            // Spare bits go to the narrowest slots that can still use them.
            while free > 0
                && let Some(slot) = (first..end)
                    .filter(|&slot| bits[slot] < widest(slot).bits())
                    .min_by_key(|&slot| bits[slot])
            {
                (bits[slot], free) = (bits[slot] + 1, free - 1);
            }
            let mut shift = 64;
            for slot in first..end {
                shift -= bits[slot];
                let mask = u64::MAX.unbounded_shr(64 - bits[slot]);
                let min = window_start(seen[slot], bounds.slots[slot], mask);
                windows.push(Window { min, mask, word: words, shift: shift % 64 });
            }
            (first, words) = (end, words + 1);
        }
        Self { windows, words }
    }

    /// A packing for a game of which no position has been seen.
    pub fn initial(bounds: &Bounds) -> Self {
        let near_zero = |range: &Interval| {
            let value = 0.clamp(range.min, range.max);
            Interval { min: value, max: value }
        };
        Self::covering(&bounds.slots.iter().map(near_zero).collect::<Vec<_>>(), bounds)
    }

    /// The packing that holds `misfit` and all `keys`, and whatever `seen` held before. It adds them to `seen`.
    pub fn widened(
        &self,
        keys: &mut dyn Iterator<Item = &[u64]>,
        misfit: &[i64],
        seen: &mut [Interval],
        bounds: &Bounds,
    ) -> Self {
        let mut position = misfit.to_vec();
        Interval::include_all(seen, misfit);
        for key in keys {
            self.unpack(key, &mut position);
            Interval::include_all(seen, &position);
        }
        Self::covering(seen, bounds)
    }

    /// Writes `position` to a zeroed `key`. False if it does not fit.
    #[inline(always)]
    pub fn pack(&self, position: &[i64], key: &mut [u64]) -> bool {
        let (windows, mut fits, mut slot) = (self.windows.split_at(position.len()).0, true, 0);
        while slot < position.len() {
            let window = &windows[slot];
            let stored = position[slot].wrapping_sub(window.min) as u64;
            fits &= stored <= window.mask;
            key[if key.len() == 1 { 0 } else { window.word }] |= stored << window.shift;
            slot += 1;
        }
        fits
    }

    /// The key of `position` in a packing of one word, if it fits.
    #[inline(always)]
    pub fn word(&self, position: &[i64]) -> Option<u64> {
        let mut key = [0];
        if self.pack(position, &mut key) { Some(key[0]) } else { None }
    }

    #[inline(always)]
    pub fn slot(&self, key: &[u64], slot: usize) -> i64 {
        let window = &self.windows.as_slice()[slot];
        let word = key[if key.len() == 1 { 0 } else { window.word }];
        window.min.wrapping_add((word >> window.shift & window.mask) as i64)
    }

    #[inline(always)]
    pub fn unpack(&self, key: &[u64], position: &mut [i64]) {
        let mut slot = 0;
        while slot < position.len() {
            position[slot] = self.slot(key, slot);
            slot += 1;
        }
    }

    /// The index of a table whose positions are these ascending keys.
    pub fn index(&self, keys: Vec<u64>) -> Index {
        let columns = self.windows.iter().map(|window| {
            let bits = window.mask.count_ones();
            Column { min: window.min, offset: 64 * window.word + (64 - window.shift - bits) as usize, bits }
        });
        Index::sorted(columns, self.words, keys)
    }
}

/// Centres a window of `mask + 1` values on those seen, then slides it so as not to overhang the range.
fn window_start(seen: Interval, range: Interval, mask: u64) -> i64 {
    let (mask, wide) = (i128::from(mask), i128::from);
    let mut start = wide(seen.min) - (mask + wide(seen.min) - wide(seen.max)) / 2;
    if seen.max <= range.max {
        start = start.min(wide(range.max) - mask);
    }
    if seen.min >= range.min {
        start = start.max(wide(range.min));
    }
    start.clamp(wide(i64::MIN), wide(i64::MAX) - mask) as i64
}
