//! Positions packed into words, with nothing lost.
//!
//! Ranges do not bound a search, so each slot takes the bits of its type.

use crate::model::schema::Schema;
use alloc::vec::Vec;

/// Positions of no more slots than this are their own keys, which emitted code knows as it is compiled.
const UNPACKED: usize = 2;

/// Where one slot lies in a key.
#[derive(Clone, Copy)]
struct Cut {
    word: u32,
    shift: u8,
    bits: u8,
    min: i64,
}

/// Makes keys of the positions of one game.
pub struct Packer {
    cuts: Vec<Cut>,
    words: usize,
}

impl Packer {
    #[inline]
    pub fn new(schema: &Schema) -> Self {
        let mut cuts = Vec::new();
        let mut word = 0;
        let mut shift = 0;
        for leaf in schema.leaves() {
            let (min, max) = leaf.limits();
            let bits = 64 - (max.abs_diff(min) | 1).leading_zeros() as u8;
            if shift + bits > 64 {
                word += 1;
                shift = 0;
            }
            cuts.push(Cut { word, shift, bits, min });
            shift += bits;
        }
        Self { cuts, words: word as usize + 1 }
    }

    /// How many words the key of a position of `width` slots has.
    #[inline(always)]
    pub fn words(&self, width: usize) -> usize {
        if width <= UNPACKED { width } else { self.words }
    }

    /// Writes the key of a position that fits its types, and gives its hash.
    #[inline(always)]
    pub fn pack(&self, position: &[i64], key: &mut [u64]) -> u64 {
        if position.len() <= UNPACKED {
            for slot in 0..position.len() {
                key[slot] = position[slot] as u64;
            }
        } else {
            let cuts = &self.cuts[..position.len()];
            let mut word = 0;
            for slot in 0..position.len() {
                let cut = cuts[slot];
                let earlier = if cut.shift == 0 { 0 } else { word };
                word = earlier | (position[slot].wrapping_sub(cut.min) as u64) << cut.shift;
                key[cut.word as usize] = word;
            }
        }
        hash(key)
    }

    #[inline]
    pub fn unpack(&self, key: &[u64], position: &mut [i64]) {
        for slot in 0..position.len() {
            let cut = self.cuts[slot];
            position[slot] = if position.len() > UNPACKED {
                let bits = key[cut.word as usize] >> cut.shift & u64::MAX >> (64 - cut.bits);
                (bits as i64).wrapping_add(cut.min)
            } else {
                key[slot] as i64
            };
        }
    }
}

#[inline(always)]
pub fn hash(key: &[u64]) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let mut hash = ODD;
    for &word in key {
        let product = u128::from(hash ^ word) * u128::from(ODD);
        hash = product as u64 ^ (product >> 64) as u64;
    }
    hash.wrapping_mul(ODD)
}

/// Whether two keys or positions are the same. They are too short for `memcmp` to pay.
#[inline(always)]
pub fn are_same<T: Copy + PartialEq>(left: &[T], right: &[T]) -> bool {
    let right = &right[..left.len()];
    let mut is_same = true;
    for at in 0..left.len() {
        is_same &= left[at] == right[at];
    }
    is_same
}
