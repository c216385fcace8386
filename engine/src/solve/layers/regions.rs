//! The keys of a layer fall into *regions* by their hash. Each region has a table of its own, which needs no lock.

use crate::failure::{Failure, GiveUp};
use crate::job::Job;
use crate::space::build::{Buckets, KeySet, hash_word};
use crate::{memory, parallel};
use alloc::vec;
use alloc::vec::Vec;

/// The bits of a hash that choose a region are those that a [`Directory`] does not need.
pub(super) const MAX_REGIONS: usize = 512;

/// How many regions suit about this many keys: a power of two.
pub(super) fn count_for(keys: usize, job: &Job<'_>) -> usize {
    (2 * keys / job.batch()).clamp(1, MAX_REGIONS).next_power_of_two()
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
}

/// The keys of the next layer, as they are found. Repeats are weeded out now and then, a region at a time in cache.
pub(super) struct Gathering {
    /// The distinct keys. Each region has an equal share, of which it uses the beginning.
    distinct: Vec<u64>,
    counts: Vec<usize>,
    /// The hands that have not been weeded, one after another.
    dealt: Vec<u64>,
    /// For each of those, where in `dealt` each region begins and the last ends.
    starts: Vec<usize>,
}

impl Gathering {
    pub fn new(regions: usize) -> Self {
        Self { distinct: Vec::new(), counts: vec![0; regions], dealt: Vec::new(), starts: Vec::new() }
    }

    /// How many keys are known to be distinct.
    pub fn count(&self) -> usize {
        self.counts.iter().sum()
    }

    /// How many have not been weeded.
    pub fn backlog(&self) -> usize {
        self.dealt.len()
    }

    /// The distinct keys of each region.
    pub fn regions(&self) -> impl ExactSizeIterator<Item = &[u64]> {
        let share = self.distinct.len() / self.counts.len();
        self.counts.iter().enumerate().map(move |(region, &count)| &self.distinct[region * share..][..count])
    }

    pub fn add(&mut self, hand: &Dealt) -> Result<(), Failure> {
        memory::reserve(&mut self.starts, hand.starts.len())?;
        self.starts.extend(hand.starts.iter().map(|&start| self.dealt.len() + start as usize));
        memory::reserve_apart(&mut self.dealt, hand.keys.len())?;
        self.dealt.extend_from_slice(&hand.keys);
        Ok(())
    }

    /// Weeds the backlog. About `more` such backlogs are still to come.
    pub fn weed(&mut self, more: usize, job: &mut Job<'_>) -> Result<(), Failure> {
        let regions = self.counts.len();
        let mut backlogs = vec![0; regions];
        for starts in self.starts.chunks(regions + 1) {
            (0..regions).for_each(|region| backlogs[region] += starts[region + 1] - starts[region]);
        }
        let needed = self.counts.iter().zip(&backlogs).map(|(count, backlog)| count + backlog).max();
        let needed = needed.unwrap_or(0).max(1);
        if needed * regions > self.distinct.len() {
            // Pages that are never written take no memory.
            let share = needed * (1 + more.min(3));
            let mut wider = memory::zeroed(memory::apart::<u64>(share * regions).next_multiple_of(regions))?;
            let share = wider.len() / regions;
            for (to, keys) in wider.chunks_mut(share).zip(self.regions()) {
                to[..keys.len()].copy_from_slice(keys);
            }
            self.distinct = wider;
        }
        let Self { distinct, counts, dealt, starts } = self;
        let share = distinct.len() / regions;
        let tasks = distinct.chunks_mut(share).zip(counts).enumerate().collect();
        parallel::quietly(job, tasks, |(region, (distinct, count))| {
            let room = *count + backlogs[region];
            let mut keys = memory::with_capacity(room)?;
            keys.extend_from_slice(&distinct[..*count]);
            let mut backlog = memory::with_capacity(backlogs[region])?;
            for starts in starts.chunks(regions + 1) {
                backlog.extend_from_slice(&dealt[starts[region]..starts[region + 1]]);
            }
            let mut set = KeySet::new(keys, 1, 64, room)?;
            set.insert_all(&backlog, |_| {})?;
            distinct[*count..set.count()].copy_from_slice(&set.keys()[*count..]);
            *count = set.count();
            Ok(())
        })?;
        dealt.clear();
        starts.clear();
        if more == 0 {
            *dealt = Vec::new();
        }
        Ok(())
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
        let places: Vec<_> = (0..regions).map(|region| start(region)..start(region + 1)).collect();
        // One thread allocates them all, so that each layer reuses the memory of the last.
        let mut regions =
            places.iter().map(|places| Region::new(places.len())).collect::<Result<Vec<_>, _>>()?;
        parallel::quietly(job, regions.iter_mut().zip(places).collect(), |(region, places)| {
            region.fill(&keys[places.clone()], &cells[places])
        })?;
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
    fn new(len: usize) -> Result<Self, Failure> {
        Ok(Self { buckets: Buckets::new(len + len / 3 + 1, SHARED | 0xff)?, exceptions: Vec::new() })
    }

    fn fill(&mut self, keys: &[u64], cells: &[i8]) -> Result<(), Failure> {
        let Self { buckets, exceptions } = self;
        let mut at = 0;
        while at < keys.len() {
            let mut probe = buckets.probe(hash_word(keys[at]));
            match buckets.next(&mut probe) {
                None => buckets.fill(&probe, cells[at] as u8 as u32),
                Some(other) => {
                    buckets.replace(&probe, other | SHARED);
                    memory::push(exceptions, (keys[at], cells[at]))?;
                }
            }
            at += 1;
        }
        Ok(())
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
