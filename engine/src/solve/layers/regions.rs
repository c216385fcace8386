//! The keys of a layer fall into *regions* by their hash. Each region has a table of its own, which needs no lock.

use crate::failure::{Failure, GiveUp};
use crate::job::Job;
use crate::space::build::{Buckets, hash_word};
use crate::{memory, parallel};
use alloc::vec;
use alloc::vec::Vec;

/// The bits of a hash that choose a region are those that a [`Directory`] does not need.
pub(super) const MAX_REGIONS: usize = 512;

/// How many regions suit about this many keys: a power of two.
pub(super) fn count_for(keys: usize, job: &Job<'_>) -> usize {
    (keys / job.batch()).clamp(1, MAX_REGIONS).next_power_of_two()
}

#[inline(always)]
pub(super) fn region_of(key: u64, regions: usize) -> usize {
    hash_word(key) as usize & (regions - 1)
}

/// Keys in the order of their regions.
pub(super) struct Dealt {
    keys: Vec<u64>,
    /// Where each region begins, and where the last ends.
    starts: Vec<u32>,
}

impl Dealt {
    pub fn new(keys: &[u64], regions: usize) -> Result<Self, Failure> {
        let mut dealt = Self { keys: memory::zeroed(keys.len())?, starts: vec![0; regions + 1] };
        let mut owners = memory::zeroed::<u16>(keys.len())?;
        let owners = owners.as_mut_slice();
        let starts = dealt.starts.as_mut_slice();
        let mut at = 0;
        while at < keys.len() {
            owners[at] = region_of(keys[at], regions) as u16;
            starts[owners[at] as usize] += 1;
            at += 1;
        }
        for region in 0..regions {
            starts[region + 1] += starts[region];
        }
        // Each region is filled from its end, which leaves `starts` at the beginnings.
        let sorted = dealt.keys.as_mut_slice();
        while at > 0 {
            at -= 1;
            let start = &mut starts[owners[at] as usize];
            *start -= 1;
            sorted[*start as usize] = keys[at];
        }
        Ok(dealt)
    }

    pub fn region(&self, region: usize) -> &[u64] {
        &self.keys[self.starts[region] as usize..self.starts[region + 1] as usize]
    }
}

/// The cell of each key of a layer. It is asked only for keys that it has, so it need not hold them: one cache
/// miss finds a cell.
pub(super) struct Directory {
    regions: Vec<Region>,
}

struct Region {
    /// Each value is a cell, perhaps with [`SHARED`].
    buckets: Buckets,
    /// The few keys that would be mistaken for an earlier one, with their cells.
    exceptions: Vec<(u64, i8)>,
}

/// Set in a value if an exception finds it too.
const SHARED: u32 = 0x100;

impl Directory {
    /// The directory of `keys`, which are grouped in `regions`.
    pub fn new(keys: &[u64], cells: &[i8], regions: usize, job: &mut Job<'_>) -> Result<Self, Failure> {
        let start = |region| keys.partition_point(|&key| region_of(key, regions) < region);
        let tasks = (0..regions).map(|region| start(region)..start(region + 1)).collect();
        let regions =
            parallel::quietly(job, tasks, |places| Region::new(&keys[places.clone()], &cells[places]))?;
        Ok(Self { regions })
    }

    /// The cell of each of `keys`.
    pub fn cells_of(&self, keys: &[u64]) -> Result<Vec<i8>, Failure> {
        const GROUP: usize = 256;
        let regions = self.regions.as_slice();
        let mut cells = memory::zeroed::<i8>(keys.len())?;
        let mut hashes = [0; GROUP];
        for (keys, cells) in keys.chunks(GROUP).zip(cells.chunks_mut(GROUP)) {
            let mut at = 0;
            while at < keys.len() {
                hashes[at] = hash_word(keys[at]);
                at += 1;
            }
            let mut sum = 0;
            while at > 0 {
                at -= 1;
                sum ^= regions[hashes[at] as usize & (regions.len() - 1)].buckets.touch(hashes[at]);
            }
            core::hint::black_box(sum);
            while at < keys.len() {
                let region = &regions[hashes[at] as usize & (regions.len() - 1)];
                // Only rules that are not deterministic can lead elsewhere than they did before.
                let Some(cell) = region.cell(keys[at], hashes[at]) else {
                    return Err(GiveUp::Mistake.into());
                };
                cells[at] = cell;
                at += 1;
            }
        }
        Ok(cells)
    }
}

impl Region {
    fn new(keys: &[u64], cells: &[i8]) -> Result<Self, Failure> {
        let mut buckets = Buckets::new(keys.len() + keys.len() / 3 + 1, SHARED | 0xff)?;
        let mut exceptions = Vec::new();
        let mut at = 0;
        while at < keys.len() {
            let mut probe = buckets.probe(hash_word(keys[at]));
            match buckets.next(&mut probe) {
                None => buckets.fill(&probe, cells[at] as u8 as u32),
                Some(other) => {
                    buckets.replace(&probe, other | SHARED);
                    memory::push(&mut exceptions, (keys[at], cells[at]))?;
                }
            }
            at += 1;
        }
        Ok(Self { buckets, exceptions })
    }

    #[inline(always)]
    fn cell(&self, key: u64, hash: u64) -> Option<i8> {
        let value = self.buckets.next(&mut self.buckets.probe(hash))?;
        if value & SHARED != 0
            && let Some(&(_, cell)) = self.exceptions.iter().find(|exception| exception.0 == key)
        {
            return Some(cell);
        }
        Some(value as i8)
    }
}
