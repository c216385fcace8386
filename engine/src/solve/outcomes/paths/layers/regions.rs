//! The keys of a layer fall into *regions* by their hash. Each region has a table of its own, which needs no lock.

use crate::model::failure::Failure;
use crate::model::job::Job;
use crate::model::parallel;
use crate::support::hash::hash_word;
use crate::support::lists::{sum, tabulate};
use crate::support::memory;
use alloc::vec;
use alloc::vec::Vec;

/// With more, each task would deal too few keys to a region.
pub(super) const MAX_REGIONS: usize = 512;

/// How many regions suit about this many keys: a power of two.
pub(super) fn count_for(keys: usize, job: &Job<'_>) -> usize {
    (2 * keys / job.batch()).clamp(1, MAX_REGIONS).next_power_of_two()
}

#[inline(always)]
pub(super) fn region_of(key: u64, regions: usize) -> usize {
    hash_word(key) as usize & (regions - 1)
}

/// Copies `keys` to `dealt` in the order of their regions. `starts`, which is zeroed, gets where each region begins and
/// the last ends, counted from `offset`.
fn deal(keys: &[u64], dealt: &mut [u64], offset: usize, starts: &mut [usize]) -> Result<(), Failure> {
    let regions = starts.len() - 1;
    let mut owners = memory::zeroed::<i16>(keys.len())?;
    let owners = owners.as_mut_slice();
    let mut at = 0;
    while at < keys.len() {
        owners[at] = region_of(keys[at], regions) as i16;
        starts[owners[at] as usize] += 1;
        at += 1;
    }
    for region in 0..regions {
        starts[region + 1] += starts[region];
    }
    // Each region is filled from its end, which leaves `starts` at the beginnings.
    while at > 0 {
        at -= 1;
        let start = &mut starts[owners[at] as usize];
        *start -= 1;
        dealt[*start] = keys[at];
    }
    for start in starts {
        *start += offset;
    }
    Ok(())
}

/// The keys of the next layer, as they are found. Repeats are weeded out now and then, a region at a time in cache.
pub(super) struct Gathering {
    /// The distinct keys. Each region has an equal share, of which it uses the beginning.
    distinct: Vec<u64>,
    counts: Vec<usize>,
    /// The hands that have not been weeded, one after another, and room for more.
    dealt: Vec<u64>,
    /// For each of those, where in `dealt` each region begins and the last ends.
    starts: Vec<usize>,
    /// With more keys in those hands, it is time to weed.
    most_dealt: usize,
}

impl Gathering {
    pub fn new(regions: usize, most_dealt: usize) -> Self {
        Self {
            distinct: Vec::new(),
            counts: vec![0; regions],
            dealt: Vec::new(),
            starts: Vec::new(),
            most_dealt,
        }
    }

    /// How many keys are known to be distinct.
    pub fn count(&self) -> usize {
        self.counts.iter().sum()
    }

    /// How many have not been weeded.
    fn backlog(&self) -> usize {
        self.starts.last().copied().unwrap_or(0)
    }

    /// Whether it is time to weed.
    pub fn is_due(&self) -> bool {
        self.backlog() > self.most_dealt
    }

    /// How many regions there are.
    pub fn regions(&self) -> usize {
        self.counts.len()
    }

    /// The distinct keys of one.
    pub fn region(&self, region: usize) -> &[u64] {
        &self.distinct[region * (self.distinct.len() / self.regions())..][..self.counts[region]]
    }

    /// Deals `hands` into the backlog. About `more` such sets of hands are still to come.
    pub fn add(&mut self, hands: &[&[u64]], more: usize, job: &mut Job<'_>) -> Result<(), Failure> {
        let offset = self.backlog();
        let added = sum(0..hands.len(), &|hand| hands[hand].len());
        if offset + added > self.dealt.len() {
            // Pages that are never written take no memory, and the others are first written on every core.
            let spare = added.saturating_mul(2 * more).min(self.most_dealt + added);
            let mut longer = memory::zeroed(memory::apart::<u64>(offset + added + spare))?;
            longer[..offset].copy_from_slice(&self.dealt[..offset]);
            self.dealt = longer;
        }
        let known = self.starts.len();
        let stride = self.counts.len() + 1;
        memory::lengthen(&mut self.starts, known + hands.len() * stride, 0)?;
        let mut free = &mut self.dealt[offset..];
        let mut starts = self.starts[known..].chunks_mut(stride);
        let mut tasks = tabulate(hands.len(), &mut |hand| {
            let dealt;
            (dealt, free) = core::mem::take(&mut free).split_at_mut(hands[hand].len());
            (dealt, starts.next().unwrap_or_default())
        });
        parallel::quietly(job, tasks.iter_mut(), &|hand, (dealt, starts)| {
            deal(hands[hand], dealt, offset + sum(0..hand, &|before| hands[before].len()), starts)
        })?;
        Ok(())
    }

    /// Weeds the backlog. About `more` such backlogs are still to come.
    pub fn weed(&mut self, more: usize, job: &mut Job<'_>) -> Result<(), Failure> {
        let regions = self.counts.len();
        let hands = self.starts.len() / (regions + 1);
        let backlog = |region: usize, hand: usize| {
            let at = hand * (regions + 1) + region;
            self.starts[at]..self.starts[at + 1]
        };
        let mut needed = 0;
        for (region, &count) in self.counts.iter().enumerate() {
            needed = needed.max(1 + count + sum(0..hands, &|hand| backlog(region, hand).len()));
        }
        if needed * regions > self.distinct.len() {
            // Pages that are never written take no memory.
            let share = needed * (1 + more.min(3));
            let mut wider = memory::zeroed(memory::apart::<u64>(share * regions).next_multiple_of(regions))?;
            let share = wider.len() / regions;
            for region in 0..regions {
                wider[region * share..][..self.counts[region]].copy_from_slice(self.region(region));
            }
            self.distinct = wider;
        }
        let share = self.distinct.len() / regions;
        self.counts = parallel::quietly(job, self.distinct.chunks_mut(share), &|region, distinct| {
            let hands = memory::tabulate(hands, &mut |hand| &self.dealt[backlog(region, hand)])?;
            add_distinct(distinct, self.counts[region], &hands)
        })?;
        self.starts.clear();
        if more == 0 {
            self.dealt = Vec::new();
        }
        Ok(())
    }
}

/// Appends to the first `count` of `distinct` those keys of `backlog` that it lacks, and counts them all.
///
/// A `KeySet` would branch on whether each key is new, which is as good as random. This table is so sparse that a
/// search nearly always ends at once, and what it finds is only added to the count.
fn add_distinct(distinct: &mut [u64], mut count: usize, backlog: &[&[u64]]) -> Result<usize, Failure> {
    let more = sum(0..backlog.len(), &|hand| backlog[hand].len());
    let Some(&first) = distinct[..count].first().or_else(|| backlog.iter().find_map(|keys| keys.first()))
    else {
        return Ok(0);
    };
    // Keys are held as their difference from the first, so that this one is taken for a free place too.
    let mut table = memory::zeroed::<u64>(3 * count + more + more / 4 + 1)?;
    let table = table.as_mut_slice();
    let mut at = 0;
    while at < count {
        insert(table, distinct[at] ^ first);
        at += 1;
    }
    distinct[0] = first;
    count = count.max(1);
    for keys in backlog {
        at = 0;
        while at < keys.len() {
            distinct[count] = keys[at];
            count += insert(table, keys[at] ^ first) as usize;
            at += 1;
        }
    }
    Ok(count)
}

/// Puts `key` in a table whose free places are zero, and says whether it is new. Zero never is.
#[inline(always)]
fn insert(table: &mut [u64], key: u64) -> bool {
    let mut place = ((hash_word(key) as u128 * table.len() as u128) >> 64) as usize;
    loop {
        let held = table[place];
        // One test, for whether the place is free or holds the key.
        if (held as u128 * (held ^ key) as u128) == 0 {
            table[place] = key;
            return held != key;
        }
        place = if place + 1 == table.len() { 0 } else { place + 1 };
    }
}
