//! Packs explored positions into as few words as the values seen so far need.
//!
//! Keys compare as their positions do. When a value falls outside its window, the caller repacks.

use crate::model::interval::Interval;
use crate::space::{Column, Index};
use crate::support::lists::{mapped, sum, tabulate};
use alloc::vec::Vec;
use core::ops::Range;

/// Keys of up to this many bits get no room to grow, so that they may be dense.
const TIGHT_BITS: u32 = 32;

/// Where a slot lies in a key.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Window {
    min: i64,
    /// The greatest stored value. It is less than the mask where the range ends sooner.
    span: u64,
    /// As many ones as it has bits.
    mask: u64,
    word: usize,
    shift: u32,
    /// 1 at that shift. Multiplying by it is quicker than a shift by a variable.
    unit: u64,
}

/// A slot with more than one value, in a key of one word.
#[derive(Clone, Copy)]
pub(super) struct Digit {
    pub shift: u32,
    /// Its greatest stored value.
    pub span: u64,
    /// The value that is stored as zero.
    pub min: i64,
}

impl Digit {
    /// The bits that its values use.
    pub fn bits(self) -> Range<u32> {
        self.shift..self.shift + (64 - self.span.leading_zeros())
    }

    /// What the slot holds in `key`.
    pub fn value(self, key: u64) -> i64 {
        self.min.wrapping_add((key >> self.shift & u64::MAX >> self.span.leading_zeros()) as i64)
    }
}

/// What a packing must know of each slot.
#[derive(Clone)]
pub(crate) struct Shape {
    pub ranges: Vec<Interval>,
    /// The first slot that a symmetry exchanges it with. Such slots get like windows.
    pub kin: Vec<usize>,
}

#[derive(Clone)]
pub(crate) struct Packing {
    windows: Vec<Window>,
    /// The words in one key.
    pub words: usize,
    /// The bits in use. Those of each word are its lowest.
    pub bits: u32,
}

impl Shape {
    /// Stretches each interval to hold those of its kin.
    fn shared(&self, intervals: &[Interval]) -> Vec<Interval> {
        let mut hulls = intervals.to_vec();
        for (slot, &first) in self.kin.iter().enumerate() {
            hulls[first] = hulls[first].hull(intervals[slot]);
        }
        mapped(&self.kin, &|&first| hulls[first])
    }
}

impl Packing {
    /// The narrowest packing that holds these values.
    pub fn tight(values: &[Interval], shape: &Shape) -> Self {
        Self::covering(values, shape, false)
    }

    /// A packing that holds all `keys` and the values `wanted`, among which are those of the latest `misfit`.
    pub fn widened(&self, keys: &[u64], misfit: &[i64], wanted: &[Interval], shape: &Shape) -> Self {
        // A window that must grow at least doubles, so repacking is rare.
        let doubled =
            tabulate(misfit.len(), &mut |slot| self.windows[slot].grown(misfit[slot], shape.ranges[slot]));
        let tight = Self::tight(&doubled, shape);
        // A large set that is still this sparse will not become dense, and would only be repacked again.
        let is_sparse = keys.len() >= 1 << 12 && tight.bits > keys.len().ilog2() + 16;
        if tight.bits <= TIGHT_BITS && !is_sparse {
            return tight;
        }
        let mut seen = wanted.to_vec();
        let mut position = misfit.to_vec();
        for key in keys.chunks(self.words) {
            self.unpack(key, &mut position);
            Interval::include_all(&mut seen, &position);
        }
        Self::covering(&seen, shape, true)
    }

    /// A packing for the values `seen`. If it `is_roomy`, the spare bits of each word are room to grow.
    fn covering(seen: &[Interval], shape: &Shape, is_roomy: bool) -> Self {
        let seen = shape.shared(seen);
        let ranges = shape.shared(&shape.ranges);
        // Finished positions may lie outside the ranges.
        let most = tabulate(seen.len(), &mut |slot| seen[slot].hull(ranges[slot]).bits());
        let mut bits =
            tabulate(seen.len(), &mut |slot| seen[slot].bits().max(most[slot].min(is_roomy.into())));
        let mut word_ends = Vec::new();
        let mut first = 0;
        while first < bits.len() {
            let mut end = first;
            let mut free = 64;
            while end < bits.len() && bits[end] <= free {
                free -= bits[end];
                end += 1;
            }
            if is_roomy {
                share_out(free, &mut bits[first..end], &most[first..end]);
            }
            word_ends.push(end);
            first = end;
        }
        let mut least = bits.clone();
        for (slot, &first) in shape.kin.iter().enumerate() {
            least[first] = least[first].min(bits[slot]);
        }
        let mut windows = Vec::new();
        for (word, &end) in word_ends.iter().enumerate() {
            let slots = windows.len()..end;
            let mut shift = sum(slots.clone(), &|slot| least[shape.kin[slot]] as usize) as u32;
            for slot in slots {
                let bits = least[shape.kin[slot]];
                let mask = u64::MAX.unbounded_shr(64 - bits);
                shift -= bits;
                let min = window_start(seen[slot], ranges[slot], mask);
                let ceiling = if seen[slot].max <= ranges[slot].max { ranges[slot].max } else { i64::MAX };
                let span = mask.min(ceiling.abs_diff(min));
                windows.push(Window { min, span, mask, word, shift: shift % 64, unit: 1 << (shift % 64) });
            }
        }
        let bits = sum(0..windows.len(), &|slot| least[shape.kin[slot]] as usize) as u32;
        Self { windows, words: word_ends.len(), bits }
    }

    /// Writes `position` to `key`. False if it does not fit.
    #[inline(always)]
    pub fn pack(&self, position: &[i64], key: &mut [u64]) -> bool {
        let windows = self.windows.split_at(position.len()).0;
        let mut overflows = false;
        let mut word = 0;
        let mut packed = 0;
        let mut slot = 0;
        while slot < position.len() {
            let window = &windows[slot];
            if window.word != word {
                key[word] = packed;
                word += 1;
                packed = 0;
            }
            let stored = position[slot].wrapping_sub(window.min) as u64;
            overflows |= stored > window.span;
            packed |= stored.wrapping_mul(window.unit);
            slot += 1;
        }
        key[word] = packed;
        !overflows
    }

    /// The key of `position` in a packing of one word, if it fits.
    #[inline(always)]
    pub fn word(&self, position: &[i64]) -> Option<u64> {
        let windows = self.windows.split_at(position.len()).0;
        let mut overflows = false;
        let mut packed = 0;
        let mut slot = 0;
        while slot < position.len() {
            let window = &windows[slot];
            let stored = (position[slot] as u64).wrapping_sub(window.min as u64);
            overflows |= stored > window.span;
            packed |= stored.wrapping_mul(window.unit);
            slot += 1;
        }
        if overflows { None } else { Some(packed) }
    }

    /// The same for a position that differs in few slots from `known`, whose key is `packed`.
    #[inline(always)]
    pub fn word_near(&self, position: &[i64], known: &[i64], mut packed: u64) -> Option<u64> {
        const BLOCK: usize = 4;
        let windows = self.windows.split_at(position.len()).0;
        let known = known.split_at(position.len()).0;
        let mut overflows = false;
        let mut slot = 0;
        while slot < position.len() {
            let mut end = position.len();
            if slot + BLOCK <= end {
                end = slot + BLOCK;
                let first_pair = (position[slot] ^ known[slot]) | (position[slot + 1] ^ known[slot + 1]);
                let second_pair =
                    (position[slot + 2] ^ known[slot + 2]) | (position[slot + 3] ^ known[slot + 3]);
                if first_pair | second_pair == 0 {
                    slot = end;
                }
            }
            while slot < end {
                let window = &windows[slot];
                let change = position[slot].wrapping_sub(known[slot]) as u64;
                overflows |= position[slot].wrapping_sub(window.min) as u64 > window.span;
                packed = packed.wrapping_add(change.wrapping_mul(window.unit));
                slot += 1;
            }
        }
        if overflows { None } else { Some(packed) }
    }

    #[inline(always)]
    pub fn unpack(&self, key: &[u64], position: &mut [i64]) {
        let windows = self.windows.split_at(position.len()).0;
        let mut slot = 0;
        while slot < position.len() {
            let window = &windows[slot];
            let word = key[if key.len() == 1 { 0 } else { window.word }];
            position[slot] = window.min.wrapping_add((word >> window.shift & window.mask) as i64);
            slot += 1;
        }
    }

    /// The bits of its word that `slot` takes.
    pub fn bits_of(&self, slot: usize) -> Range<u32> {
        let window = self.windows[slot];
        window.shift..window.shift + window.mask.count_ones()
    }

    /// The digits of a key, the last first, if it is one word.
    pub(super) fn digits(&self) -> Option<Vec<Digit>> {
        let mut digits = Vec::new();
        for &Window { shift, span, min, .. } in &self.windows {
            if span != 0 {
                digits.push(Digit { shift, span, min });
            }
        }
        digits.reverse();
        if self.words == 1 { Some(digits) } else { None }
    }

    /// The index of a table whose positions are these ascending keys.
    pub fn index(&self, keys: Vec<u64>) -> Index {
        let columns = mapped(&self.windows, &|window| {
            let bits = window.mask.count_ones();
            Column { min: window.min, offset: 64 * window.word + (64 - window.shift - bits) as usize, bits }
        });
        Index::sorted(&columns, self.words, keys)
    }
}

impl Window {
    /// The values of this window, stretched to `value` if that is outside, and then by as much again.
    fn grown(&self, value: i64, range: Interval) -> Interval {
        let held = Interval { min: self.min, max: self.min.wrapping_add_unsigned(self.span) };
        let point = Interval::point(value);
        if value < held.min {
            let floor = if value < range.min { i64::MIN } else { range.min };
            let min = held.min.saturating_sub_unsigned(self.mask).saturating_sub(1).max(floor);
            Interval { min, max: held.max }.hull(point)
        } else if value > held.max {
            let ceiling = if value > range.max { i64::MAX } else { range.max };
            let max = held.max.saturating_add_unsigned(self.mask).saturating_add(1).min(ceiling);
            Interval { min: held.min, max }.hull(point)
        } else {
            held
        }
    }
}

/// Gives `free` bits to the narrowest slots that can still use them.
fn share_out(free: u32, bits: &mut [u32], most: &[u32]) {
    for _ in 0..free {
        let mut narrowest = None;
        for slot in 0..bits.len() {
            if bits[slot] < most[slot] && narrowest.is_none_or(|other: usize| bits[slot] < bits[other]) {
                narrowest = Some(slot);
            }
        }
        let Some(narrowest) = narrowest else { return };
        bits[narrowest] += 1;
    }
}

/// Centres a window of `mask + 1` values on those seen, then slides it so as not to overhang the range.
fn window_start(seen: Interval, range: Interval, mask: u64) -> i64 {
    let wide = i128::from;
    let mask = i128::from(mask);
    let mut start = wide(seen.min) - (mask + wide(seen.min) - wide(seen.max)) / 2;
    if seen.max <= range.max {
        start = start.min(wide(range.max) - mask);
    }
    if seen.min >= range.min {
        start = start.max(wide(range.min));
    }
    start.clamp(wide(i64::MIN), wide(i64::MAX) - mask) as i64
}
