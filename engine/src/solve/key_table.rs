//! A hash table of one-word keys that threads fill together. It has a fixed size between resets.

use super::memory;
use crate::failure::Failure;
use alloc::vec::Vec;
use core::sync::atomic::Ordering::Relaxed;
use core::sync::atomic::{AtomicBool, AtomicI16, AtomicU64, AtomicUsize};

/// Marks a free bucket. The key that equals it has a bucket of its own, after the others.
const FREE: u64 = u64::MAX;

/// How many keys to [`warm`](KeyTable::warm) at a time, so that their buckets stay in the nearest cache.
pub(super) const GROUP: usize = 128;

#[derive(Default)]
pub(super) struct KeyTable {
    keys: Vec<AtomicU64>,
    values: Vec<AtomicI16>,
    has_free_key: AtomicBool,
    /// How many more keys [`keep_new`](Self::keep_new) may add.
    room: AtomicUsize,
}

#[inline(always)]
fn hash(key: u64) -> u64 {
    (key ^ (key >> 29)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

impl KeyTable {
    /// Empties the table and sizes it for `expected` keys.
    pub fn reset(&mut self, expected: usize, with_values: bool) -> Result<(), Failure> {
        let buckets = expected.saturating_mul(2).max(64);
        self.keys.clear();
        memory::reserve(&mut self.keys, buckets)?;
        self.keys.resize_with(buckets, || AtomicU64::new(FREE));
        if with_values && self.values.len() <= buckets {
            let more = buckets + 1 - self.values.len();
            memory::reserve(&mut self.values, more)?;
            self.values.resize_with(buckets + 1, AtomicI16::default);
        }
        (self.has_free_key, self.room) = (AtomicBool::new(false), AtomicUsize::new(buckets / 4 * 3));
        Ok(())
    }

    #[inline(always)]
    fn first_bucket(&self, key: u64) -> usize {
        ((hash(key) as u128 * self.keys.len() as u128) >> 64) as usize
    }

    #[inline(always)]
    fn after(&self, bucket: usize) -> usize {
        if bucket + 1 == self.keys.len() { 0 } else { bucket + 1 }
    }

    /// `items` in the order of the parts of a table that their keys go to. Probing in that order keeps to a
    /// few pages at a time.
    pub fn by_region<T: Copy>(items: &[T], key: impl Fn(&T) -> u64) -> Result<Vec<T>, Failure> {
        let (region, mut next) = (|item: &T| (hash(key(item)) >> 56) as usize, [0; 256]);
        items.iter().for_each(|item| next[region(item)] += 1);
        next.iter_mut().fold(0, |start, count| start + core::mem::replace(count, start));
        let mut ordered = memory::with_capacity(items.len())?;
        ordered.extend_from_slice(items);
        for item in items {
            let at = &mut next[region(item)];
            ordered[*at] = *item;
            *at += 1;
        }
        Ok(ordered)
    }

    /// Reads the buckets of `keys` with no branch between, so that the processor fetches many at once.
    #[inline]
    pub fn warm(&self, keys: impl Iterator<Item = u64>) {
        let read = |bucket: usize| {
            self.keys[bucket].load(Relaxed)
                ^ self.values.get(bucket).map_or(0, |value| value.load(Relaxed) as u64)
        };
        core::hint::black_box(keys.fold(0, |sum, key| sum ^ read(self.first_bucket(key))));
    }

    /// The bucket of `key`, and whether it is new there. `None` if the table is full.
    #[inline(always)]
    fn insert(&self, key: u64) -> Option<(usize, bool)> {
        if key == FREE {
            return Some((self.keys.len(), !self.has_free_key.swap(true, Relaxed)));
        }
        let mut bucket = self.first_bucket(key);
        for _ in 0..self.keys.len() {
            let mut held = self.keys[bucket].load(Relaxed);
            if held == FREE {
                match self.keys[bucket].compare_exchange(FREE, key, Relaxed, Relaxed) {
                    Ok(_) => return Some((bucket, true)),
                    Err(other) => held = other,
                }
            }
            if held == key {
                return Some((bucket, false));
            }
            bucket = self.after(bucket);
        }
        None
    }

    /// Adds `keys`, and keeps those that were new. False if the table is too full.
    pub fn keep_new(&self, keys: &mut Vec<u64>) -> bool {
        let mut kept = 0;
        for first in (0..keys.len()).step_by(GROUP) {
            let (group, before) = (first..keys.len().min(first + GROUP), kept);
            self.warm(keys[group.clone()].iter().copied());
            for at in group {
                let Some((_, is_new)) = self.insert(keys[at]) else { return false };
                keys[kept] = keys[at];
                kept += is_new as usize;
            }
            let left =
                self.room.fetch_update(Relaxed, Relaxed, |room| Some(room.saturating_sub(kept - before)));
            if left.is_ok_and(|room| room <= kept - before) {
                return false;
            }
        }
        keys.truncate(kept);
        keys.shrink_to_fit();
        true
    }

    /// Adds one of the keys that the table was sized for.
    #[inline]
    pub fn put(&self, key: u64, value: i16) {
        if let Some((bucket, _)) = self.insert(key) {
            self.values[bucket].store(value, Relaxed);
        }
    }

    /// The value that was put with `key`.
    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<i16> {
        if key == FREE {
            return self.has_free_key.load(Relaxed).then(|| self.values[self.keys.len()].load(Relaxed));
        }
        let mut bucket = self.first_bucket(key);
        loop {
            match self.keys[bucket].load(Relaxed) {
                held if held == key => return Some(self.values[bucket].load(Relaxed)),
                FREE => return None,
                _ => bucket = self.after(bucket),
            }
        }
    }
}
