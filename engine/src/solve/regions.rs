//! Hashing of many keys at once, without a cache miss for each.
//!
//! Keys are first dealt into *regions* by their hash, which is streaming work. Each region then has a hash
//! table of its own that fits in cache, and needs no lock.

use crate::failure::{Failure, Problem};
use crate::job::Job;
use crate::{memory, parallel};
use alloc::vec;
use alloc::vec::Vec;

/// A key with a value, in twelve bytes.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
pub(super) struct Entry {
    pub key: u64,
    pub value: u32,
}

/// Items in the order of their regions.
pub(super) struct Dealt<T> {
    pub items: Vec<T>,
    /// Where each region ends.
    ends: Vec<usize>,
}

#[inline(always)]
fn hash(key: u64) -> u64 {
    (key ^ (key >> 29)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// How many regions suit about `keys` distinct keys: a power of two.
pub(super) fn count_for(keys: usize, job: &Job<'_>) -> usize {
    (4 * keys / job.batch()).clamp(1, 1024).next_power_of_two()
}

impl<T: Copy> Dealt<T> {
    pub fn new(items: &[T], regions: usize, key: impl Fn(&T) -> u64) -> Result<Self, Failure> {
        let (region, mut ends) =
            (|item: &T| (hash(key(item)) >> 54) as usize & (regions - 1), vec![0; regions]);
        items.iter().for_each(|item| ends[region(item)] += 1);
        ends.iter_mut().fold(0, |start, count| start + core::mem::replace(count, start));
        let mut dealt = memory::with_capacity(items.len())?;
        dealt.extend_from_slice(items);
        for item in items {
            let end = &mut ends[region(item)];
            dealt[*end] = *item;
            *end += 1;
        }
        Ok(Self { items: dealt, ends })
    }
}

/// For each region, its part of every hand.
fn gather<T>(hands: &mut [Dealt<T>], regions: usize) -> Vec<Vec<&mut [T]>> {
    let mut gathered: Vec<Vec<&mut [T]>> = (0..regions).map(|_| Vec::with_capacity(hands.len())).collect();
    for Dealt { items, ends } in hands {
        let (mut rest, mut start) = (items.as_mut_slice(), 0);
        for (parts, &end) in gathered.iter_mut().zip(&*ends) {
            let part;
            (part, rest) = rest.split_at_mut(end - core::mem::replace(&mut start, end));
            parts.push(part);
        }
    }
    gathered
}

/// The keys of one region, numbered in the order they were added.
struct Table {
    keys: Vec<u64>,
    /// Open addressing; each is the number of a key plus one, or zero.
    buckets: Vec<u32>,
}

impl Table {
    fn for_parts<T>(parts: &[&mut [T]]) -> Result<Self, Failure> {
        let count = u32::try_from(parts.iter().map(|part| part.len()).sum::<usize>())
            .map_err(|_| Problem::OutOfMemory)? as usize;
        Ok(Self {
            keys: memory::with_capacity(count)?,
            buckets: memory::zeroed((3 * count + 1).next_power_of_two())?,
        })
    }

    /// The bucket that holds `key`, or else the free one where it belongs.
    #[inline(always)]
    fn bucket(&self, key: u64) -> usize {
        // The highest bits chose the region, so these are the ones after them.
        let (mask, mut bucket) = (
            self.buckets.len() - 1,
            (hash(key) << 10).unbounded_shr(64 - self.buckets.len().trailing_zeros()) as usize,
        );
        while self.buckets[bucket] != 0 && self.keys[self.buckets[bucket] as usize - 1] != key {
            bucket = (bucket + 1) & mask;
        }
        bucket
    }

    #[inline(always)]
    fn insert(&mut self, key: u64) {
        let bucket = self.bucket(key);
        if self.buckets[bucket] == 0 {
            self.keys.push(key);
            self.buckets[bucket] = self.keys.len() as u32;
        }
    }
}

/// The distinct keys of `hands`, region by region.
pub(super) fn distinct(
    mut hands: Vec<Dealt<u64>>,
    regions: usize,
    job: &mut Job<'_>,
) -> Result<Vec<Vec<u64>>, Failure> {
    parallel::quietly(job, gather(&mut hands, regions), |parts| {
        let mut table = Table::for_parts(&parts)?;
        parts.iter().for_each(|part| part.iter().for_each(|&key| table.insert(key)));
        table.keys.shrink_to_fit();
        Ok(table.keys)
    })
}

/// Replaces the key of each of `wanted` with the value that `known` has for it, or else with `missing`.
pub(super) fn look_up(
    wanted: &mut [Dealt<Entry>],
    mut known: Vec<Dealt<Entry>>,
    missing: u32,
    regions: usize,
    job: &mut Job<'_>,
) -> Result<(), Failure> {
    let tasks = gather(wanted, regions).into_iter().zip(gather(&mut known, regions)).collect();
    let done = parallel::quietly(job, tasks, |(wanted, known)| {
        let mut table = Table::for_parts(&known)?;
        let mut values = memory::with_capacity(table.keys.capacity() + 1)?;
        values.push(missing);
        for entry in known.iter().flat_map(|part| part.iter()) {
            table.insert(entry.key);
            values.push(entry.value);
        }
        for part in wanted {
            part.iter_mut()
                .for_each(|entry| entry.key = values[table.buckets[table.bucket(entry.key)] as usize].into());
        }
        Ok(())
    });
    done.map(drop)
}
