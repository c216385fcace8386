//! The least member of a class, found on its packed key, for a symmetry that only permutes slots.
//!
//! A permutation moves bits, so the image of a key is the union of the images of its bytes, which are looked up.

use super::packing::Packing;
use alloc::vec;
use alloc::vec::Vec;

/// With more permutations than this the table would not stay in cache.
const MAX_PERMUTATIONS: usize = 64;

pub(super) struct Images {
    /// For each group of `lanes` permutations, each byte of a key and each value of it: its image under each.
    table: Vec<u64>,
    lanes: usize,
    bytes: usize,
}

impl Images {
    /// `None` unless keys are one word and permutations few. The windows of slots that they exchange must be alike.
    pub fn new(packing: &Packing, permutations: &[&[u16]]) -> Option<Self> {
        if packing.words > 1 || !(1..=MAX_PERMUTATIONS).contains(&permutations.len()) {
            return None;
        }
        let lanes =
            if permutations.len() == 1 { 1 } else { permutations.len().next_power_of_two().clamp(4, 8) };
        let bytes = packing.bits.div_ceil(8).max(1) as usize;
        let mut table = vec![0; permutations.len().next_multiple_of(lanes) * bytes * 256];
        for (group, rows) in table.chunks_mut(lanes * bytes * 256).enumerate() {
            for lane in 0..lanes {
                // Spare lanes repeat a permutation.
                let moved = moved_bits(packing, permutations[(group * lanes + lane) % permutations.len()]);
                let mut row = 0;
                while row < bytes * 256 {
                    let value = row % 256;
                    if value != 0 {
                        let lowest = row / 256 * 8 + value.trailing_zeros() as usize;
                        let without_lowest = row - value + (value & (value - 1));
                        rows[row * lanes + lane] = rows[without_lowest * lanes + lane] | moved[lowest];
                    }
                    row += 1;
                }
            }
        }
        Some(Self { table, lanes, bytes })
    }

    /// Replaces each key with the least of its class.
    pub fn fold(&self, keys: &mut [u64]) {
        match self.lanes {
            1 => self.fold_in_lanes::<1>(keys),
            4 => self.fold_in_lanes::<4>(keys),
            _ => self.fold_in_lanes::<8>(keys),
        }
    }

    fn fold_in_lanes<const LANES: usize>(&self, keys: &mut [u64]) {
        let table = self.table.as_chunks::<LANES>().0.as_chunks::<256>().0;
        let mut at = 0;
        while at < keys.len() {
            let mut least = keys[at];
            let mut row = 0;
            while row < table.len() {
                let mut images = [0; LANES];
                let mut rest = keys[at];
                let end = row + self.bytes;
                while row < end {
                    let parts = &table[row][rest as u8 as usize];
                    let mut lane = 0;
                    while lane < LANES {
                        images[lane] |= parts[lane];
                        lane += 1;
                    }
                    rest >>= 8;
                    row += 1;
                }
                let mut lane = 0;
                while lane < LANES {
                    least = if images[lane] < least { images[lane] } else { least };
                    lane += 1;
                }
            }
            keys[at] = least;
            at += 1;
        }
    }
}

/// The image of each bit of a key.
fn moved_bits(packing: &Packing, permutation: &[u16]) -> [u64; 64] {
    let mut moved = [0; 64];
    for (slot, &source) in permutation.iter().enumerate() {
        let from = packing.bits_of(source.into());
        let to = packing.bits_of(slot);
        for bit in 0..from.len().min(to.len()) {
            moved[from.start as usize + bit] = 1 << (to.start as usize + bit);
        }
    }
    moved
}
