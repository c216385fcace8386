//! A set of keys that are a fair share of all possible ones: a bit for each, and no hash.

use super::packing::Digit;
use crate::model::failure::Failure;
use crate::support::memory;
use alloc::vec;
use alloc::vec::Vec;

/// Once the keys are sorted, a key's number is computed from its *ordinal*: its place among the possible keys.
#[derive(Debug)]
pub(super) struct Dense {
    blocks: Vec<Block>,
    /// The digits of an ordinal, the last first.
    digits: Vec<Digit>,
    /// What each value of each byte of a key adds to its ordinal. Empty if a key is its own ordinal.
    weights: Vec<[u64; 256]>,
}

/// 32 ordinals: a bit for each in the low half, and in the high half how many keys come before them.
type Block = u64;

/// How many keys these digits spell, if that is not vast.
pub(super) fn possible_keys(digits: &[Digit]) -> Option<u64> {
    let count = digits.iter().try_fold(1u64, |count, digit| count.checked_mul(digit.span.checked_add(1)?))?;
    (count < 1 << 40).then_some(count)
}

impl Dense {
    /// The set of `keys`, whose `digits` spell `possible` keys in all.
    pub fn new(keys: &[u64], digits: &[Digit], mut possible: u64) -> Result<Self, Failure> {
        let bits = digits.iter().map(|digit| digit.bits().end).max().unwrap_or(0);
        let mut set = Self { blocks: Vec::new(), digits: digits.to_vec(), weights: Vec::new() };
        if bits < 41 && 1 << bits <= 2 * possible {
            // So few patterns of bits are no key that it does not pay to skip them.
            possible = 1 << bits;
            set.digits = vec![Digit { shift: 0, span: possible - 1 }];
        } else {
            set.weights = weights(digits, bits);
        }
        set.blocks = memory::zeroed(usize::try_from(possible.div_ceil(32)).unwrap_or(usize::MAX))?;
        for &key in keys {
            set.insert(key);
        }
        Ok(set)
    }

    #[inline(always)]
    fn ordinal(&self, key: u64) -> u64 {
        let weights = self.weights.as_slice();
        if weights.is_empty() {
            return key;
        }
        let mut ordinal = 0;
        let mut byte = 0;
        while byte < weights.len() {
            ordinal += weights[byte][(key >> (8 * byte)) as u8 as usize];
            byte += 1;
        }
        ordinal
    }

    /// Adds `key`, and says whether it is new.
    #[inline(always)]
    pub fn insert(&mut self, key: u64) -> bool {
        let ordinal = self.ordinal(key);
        let block = &mut self.blocks.as_mut_slice()[(ordinal / 32) as usize];
        let is_new = *block >> (ordinal % 32) & 1 == 0;
        *block |= 1 << (ordinal % 32);
        is_new
    }

    /// The number of `key`, or `u32::MAX`. Before sorting it only shows that the key is there.
    #[inline(always)]
    pub fn find(&self, key: u64) -> u32 {
        let ordinal = self.ordinal(key);
        rank(self.blocks.as_slice()[(ordinal / 32) as usize], ordinal)
    }

    /// The same for up to `GROUP` keys, in stages whose cache misses overlap.
    pub fn find_group<const GROUP: usize>(&self, keys: &[u64], numbers: &mut [u32]) {
        let blocks = self.blocks.as_slice();
        let mut ordinals = [0; GROUP];
        let mut found = [0; GROUP];
        let mut at = 0;
        while at < keys.len() {
            ordinals[at] = self.ordinal(keys[at]);
            at += 1;
        }
        while at > 0 {
            at -= 1;
            found[at] = blocks[(ordinals[at] / 32) as usize];
        }
        while at < keys.len() {
            numbers[at] = rank(found[at], ordinals[at]);
            at += 1;
        }
    }

    /// Counts the keys before each block. That places each item, and the blocks themselves list the keys in order.
    pub fn sort(&mut self, keys: &mut [u64], items: &mut Vec<i8>) -> Result<(), Failure> {
        let mut before = 0;
        for block in &mut self.blocks {
            *block |= before << 32;
            before += u64::from((*block as u32).count_ones());
        }
        let mut sorted = memory::zeroed(items.len())?;
        for (&key, &item) in keys.iter().zip(items.iter()) {
            sorted[self.find(key) as usize] = item;
        }
        *items = sorted;
        let mut next = 0;
        let mut key = 0;
        let mut last_ordinal = 0;
        for (number, &block) in self.blocks.iter().enumerate() {
            let mut members = block as u32;
            while members != 0 {
                let ordinal = 32 * number as u64 + u64::from(members.trailing_zeros());
                key = advanced(key, ordinal - last_ordinal, self.digits.as_slice());
                last_ordinal = ordinal;
                keys[next] = key;
                members &= members - 1;
                next += 1;
            }
        }
        Ok(())
    }
}

#[inline(always)]
fn rank(block: Block, ordinal: u64) -> u32 {
    let up_to_key = (block as u32) << (31 - ordinal % 32);
    if up_to_key >> 31 == 0 { u32::MAX } else { (block >> 32) as u32 + up_to_key.count_ones() - 1 }
}

/// The key whose ordinal is `gap` more than that of `key`.
#[inline(always)]
fn advanced(mut key: u64, mut gap: u64, digits: &[Digit]) -> u64 {
    let mut at = 0;
    while gap != 0 {
        let Digit { shift, span } = digits[at];
        let old = key >> shift & u64::MAX >> span.leading_zeros();
        let sum = old + gap;
        gap = if sum <= span { 0 } else { sum / (span + 1) };
        key ^= (old ^ (sum - gap * (span + 1))) << shift;
        at += 1;
    }
    key
}

/// An ordinal is a sum over the bits of its key, so bytes need not keep to digits.
fn weights(digits: &[Digit], bits: u32) -> Vec<[u64; 256]> {
    let mut of_bit = [0; 64];
    let mut unit = 1;
    for digit in digits {
        digit.bits().for_each(|bit| of_bit[bit as usize] = unit << (bit - digit.shift));
        unit *= digit.span + 1;
    }
    let of_byte = |of_bit: &[u64]| {
        let mut weights = [0; 256];
        for value in 1..256usize {
            weights[value] = weights[value & (value - 1)] + of_bit[value.trailing_zeros() as usize];
        }
        weights
    };
    of_bit.chunks(8).take(bits.div_ceil(8) as usize).map(of_byte).collect()
}
