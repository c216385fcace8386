//! The hash table of a `KeySet`. It holds no keys: only a small number for each, beside some bits of its hash.

use crate::model::failure::Failure;
use crate::support::memory;
use alloc::vec::Vec;

/// Open addressing. The low bits of a bucket are its value plus one, the rest its *tag*; an empty one is zero.
#[derive(Default)]
pub(crate) struct Buckets {
    buckets: Vec<u32>,
    value_mask: u32,
}

/// The search for one hash, from one bucket to the next.
pub(crate) struct Probe {
    at: usize,
    tag: u32,
}

impl Buckets {
    /// `len` empty buckets, for values up to `greatest`, which is below `u32::MAX`. One must always stay empty.
    pub fn new(len: usize, greatest: u32) -> Result<Self, Failure> {
        Ok(Self { buckets: memory::zeroed(len)?, value_mask: u32::MAX >> (greatest + 1).leading_zeros() })
    }

    #[inline(always)]
    pub fn probe(&self, hash: u64) -> Probe {
        Probe {
            at: ((hash as u128 * self.buckets.len() as u128) >> 64) as usize,
            tag: hash as u32 & !self.value_mask,
        }
    }

    /// Reads the first buckets of `hash`. A loop of these overlaps cache misses, as a search that branches cannot.
    #[inline(always)]
    fn touch(&self, hash: u64) -> u32 {
        /// A search that goes this far may need the next cache line.
        const REACH: usize = 5;
        let buckets = self.buckets.as_slice();
        let at = self.probe(hash).at;
        buckets[at] ^ buckets[if at + REACH < buckets.len() { at + REACH } else { at }]
    }

    /// Brings the first bucket of each hash into cache.
    #[inline]
    pub fn warm(&self, hashes: &[u64]) {
        /// Fewer buckets than this stay in cache.
        const CACHED: usize = 1 << 12;
        if self.buckets.len() > CACHED {
            let mut sum = 0;
            let mut next = 0;
            while next < hashes.len() {
                sum ^= self.touch(hashes[next]);
                next += 1;
            }
            core::hint::black_box(sum);
        }
    }

    /// The next value with the probe's tag. If there is none, the probe is left at a free bucket.
    #[inline(always)]
    pub fn next(&self, probe: &mut Probe) -> Option<u32> {
        let buckets = self.buckets.as_slice();
        loop {
            let bucket = buckets[probe.at];
            if bucket == 0 {
                return None;
            }
            probe.at = if probe.at + 1 == buckets.len() { 0 } else { probe.at + 1 };
            if bucket & !self.value_mask == probe.tag {
                return Some((bucket & self.value_mask) - 1);
            }
        }
    }

    /// Fills the free bucket that [`next`](Self::next) has left `probe` at.
    #[inline(always)]
    pub fn fill(&mut self, probe: &Probe, value: u32) {
        self.buckets.as_mut_slice()[probe.at] = probe.tag | (value + 1);
    }
}
