//! A set of keys that are a fair share of all possible ones: a bit for each, and no hash.

use super::arrangements::Arrangements;
use super::packing::Digit;
use crate::model::failure::Failure;
use crate::support::lists::tabulate;
use crate::support::memory;
use alloc::vec;
use alloc::vec::Vec;

/// Once the keys are sorted, a key's number is computed from its *ordinal*: its place among the possible keys.
pub(super) struct Dense {
    blocks: Vec<Block>,
    numbering: Numbering,
    is_sorted: bool,
}

/// Which keys are possible.
enum Numbering {
    /// Every combination of the digits.
    Digits {
        /// The last first.
        digits: Vec<Digit>,
        /// What each value of each byte of a key adds to its ordinal. Empty if a key is its own ordinal.
        weights: Vec<[u64; 256]>,
    },
    Arrangements(Arrangements),
}

/// How many keys are dealt with at once.
pub(super) const GROUP: usize = 256;

/// The number of a key that is not there.
pub(crate) const MISSING: u32 = u32::MAX;
/// That of a key with a mark.
pub(crate) const MARKED: u32 = u32::MAX - 1;

/// 32 ordinals, with a bit for each in the low half. The high half has their marks, and after sorting how many keys
/// come before them.
type Block = u64;

/// Keys are dense if there are no more possible ones than this for each.
const SPARSEST: u64 = 32;
/// Fewer keys than this show no pattern.
const TOO_FEW: usize = 16;

impl Numbering {
    /// Every combination of `digits`, and how many there are, unless that is more than `most`.
    fn of_digits(digits: &[Digit], most: u64) -> Option<(Self, u64)> {
        let mut possible = 1u64;
        let mut bits = 0;
        for digit in digits {
            possible = possible.checked_mul(digit.span.checked_add(1)?).filter(|&count| count <= most)?;
            bits = digit.bits().end;
        }
        if bits < 41 && 1 << bits <= 2 * possible {
            // So few patterns of bits are no key that it does not pay to skip them.
            let digits = vec![Digit { shift: 0, span: (1 << bits) - 1, min: 0 }];
            return Some((Self::Digits { digits, weights: Vec::new() }, 1 << bits));
        }
        Some((Self::Digits { digits: digits.to_vec(), weights: weights(digits, bits) }, possible))
    }
}

impl Dense {
    /// The set of `keys`, if with `room` keys in all it would be dense. Arrangements are tried if it `may_guess`.
    pub fn new(
        keys: &[u64],
        digits: &[Digit],
        room: usize,
        may_guess: bool,
    ) -> Result<Option<Self>, Failure> {
        let most = SPARSEST * room as u64;
        let (numbering, possible) = if let Some(found) = Numbering::of_digits(digits, most) {
            found
        } else if may_guess
            && keys.len() >= TOO_FEW
            && let Some(arrangements) = Arrangements::of(keys, digits, most)
        {
            // One more, for the keys that are no arrangement.
            let possible = arrangements.count + 1;
            (Numbering::Arrangements(arrangements), possible)
        } else {
            return Ok(None);
        };
        let blocks = memory::zeroed(usize::try_from(possible.div_ceil(32)).unwrap_or(usize::MAX))?;
        let mut set = Self { blocks, numbering, is_sorted: false };
        let mut ordinals = [0; GROUP];
        for group in keys.chunks(GROUP) {
            if !set.number(group, &mut ordinals) {
                return Ok(None);
            }
            for &ordinal in &ordinals[..group.len()] {
                set.insert(ordinal);
            }
        }
        Ok(Some(set))
    }

    /// Writes the ordinal of each of `keys`, and says whether all are possible.
    #[inline(always)]
    pub fn number(&self, keys: &[u64], ordinals: &mut [u64]) -> bool {
        let weights = match &self.numbering {
            Numbering::Digits { weights, .. } => weights.as_slice(),
            Numbering::Arrangements(arrangements) => {
                arrangements.ordinals(keys, ordinals);
                return !ordinals[..keys.len()].contains(&arrangements.count);
            }
        };
        let mut at = 0;
        while at < keys.len() {
            let mut ordinal = if weights.is_empty() { keys[at] } else { 0 };
            let mut byte = 0;
            while byte < weights.len() {
                ordinal += weights[byte][(keys[at] >> (8 * byte)) as u8 as usize];
                byte += 1;
            }
            ordinals[at] = ordinal;
            at += 1;
        }
        true
    }

    /// Adds the key with this ordinal, and says whether it is new.
    #[inline(always)]
    pub fn insert(&mut self, ordinal: u64) -> bool {
        let block = &mut self.blocks.as_mut_slice()[(ordinal / 32) as usize];
        let is_new = *block >> (ordinal % 32) & 1 == 0;
        *block |= 1 << (ordinal % 32);
        is_new
    }

    /// Marks the key with this ordinal, until the set is sorted.
    #[inline(always)]
    pub fn mark(&mut self, ordinal: u64) {
        self.blocks.as_mut_slice()[(ordinal / 32) as usize] |= 1 << (32 + ordinal % 32);
    }

    /// The number of `key`, or [`MISSING`]. Before sorting it is otherwise 0 or [`MARKED`].
    #[inline(always)]
    pub fn find(&self, key: u64) -> u32 {
        let mut ordinal = [0];
        self.number(&[key], &mut ordinal);
        self.read(self.blocks.as_slice()[(ordinal[0] / 32) as usize], ordinal[0])
    }

    /// The same for up to [`GROUP`] keys, in stages whose cache misses overlap.
    pub fn find_group(&self, keys: &[u64], numbers: &mut [u32]) {
        let blocks = self.blocks.as_slice();
        let mut ordinals = [0; GROUP];
        let mut found = [0; GROUP];
        self.number(keys, &mut ordinals);
        let mut at = keys.len();
        while at > 0 {
            at -= 1;
            found[at] = blocks[(ordinals[at] / 32) as usize];
        }
        while at < keys.len() {
            numbers[at] = self.read(found[at], ordinals[at]);
            at += 1;
        }
    }

    #[inline(always)]
    fn read(&self, block: Block, ordinal: u64) -> u32 {
        let up_to_key = (block as u32) << (31 - ordinal % 32);
        let number = if self.is_sorted {
            ((block >> 32) as u32 + up_to_key.count_ones()).wrapping_sub(1)
        } else {
            (block >> (32 + ordinal % 32) & 1) as u32 * MARKED
        };
        if up_to_key >> 31 == 0 { MISSING } else { number }
    }

    /// Counts the keys before each block, and puts `keys` and `items` in that order.
    pub fn sort(&mut self, keys: &mut Vec<u64>, items: &mut Vec<i8>) -> Result<(), Failure> {
        let mut before = 0;
        for block in &mut self.blocks {
            *block = before << 32 | u64::from(*block as u32);
            before += u64::from((*block as u32).count_ones());
        }
        self.is_sorted = true;
        *items = self.sorted(keys, items)?;
        // Digits can be read off the blocks, which saves a second list of keys.
        let Numbering::Digits { digits, .. } = &self.numbering else {
            *keys = self.sorted(keys, keys)?;
            return Ok(());
        };
        let mut next = 0;
        let mut key = 0;
        let mut last_ordinal = 0;
        for (number, &block) in self.blocks.iter().enumerate() {
            let mut members = block as u32;
            while members != 0 {
                let ordinal = 32 * number as u64 + u64::from(members.trailing_zeros());
                key = advanced(key, ordinal - last_ordinal, digits);
                last_ordinal = ordinal;
                keys[next] = key;
                members &= members - 1;
                next += 1;
            }
        }
        Ok(())
    }

    /// `items`, in the order of their `keys`.
    fn sorted<T: Copy + Default>(&self, keys: &[u64], items: &[T]) -> Result<Vec<T>, Failure> {
        let mut sorted = memory::zeroed(items.len())?;
        let mut numbers = [0; GROUP];
        for first in (0..keys.len()).step_by(GROUP) {
            let end = keys.len().min(first + GROUP);
            self.find_group(&keys[first..end], &mut numbers);
            for at in first..end {
                sorted[numbers[at - first] as usize] = items[at];
            }
        }
        Ok(sorted)
    }
}

/// The key whose ordinal is `gap` more than that of `key`.
#[inline(always)]
fn advanced(mut key: u64, mut gap: u64, digits: &[Digit]) -> u64 {
    let mut at = 0;
    while gap != 0 {
        let Digit { shift, span, .. } = digits[at];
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
        for bit in digit.bits() {
            of_bit[bit as usize] = unit << (bit - digit.shift);
        }
        unit *= digit.span + 1;
    }
    tabulate(bits.div_ceil(8) as usize, &mut |byte| {
        let mut weights = [0; 256];
        for value in 1..256usize {
            weights[value] =
                weights[value & (value - 1)] + of_bit[8 * byte + value.trailing_zeros() as usize];
        }
        weights
    })
}
