//! A set of keys that forgets nothing.

use super::keys::{are_same, hash};
use crate::search::Result;
use crate::support::memory;
use alloc::vec::Vec;
use core::array::from_fn;
use core::hint::black_box;

/// Records are kept in pages of this many, so that growing never needs room for two copies.
const PAGE: usize = 1 << 10;

/// Keys, numbered in the order that they came, each with a note.
#[derive(Default)]
pub struct Register {
    /// The words of a key, which are the same for all.
    words: usize,
    /// Each record is a key and then its note.
    pages: Vec<Vec<u64>>,
    /// Open addressing. A slot is 0, or one more than a number, with bits of the hash above it.
    index: Vec<u32>,
    len: usize,
}

impl Register {
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// The memory that it would take with `more` keys. It is too much if their numbers would not fit.
    #[inline]
    pub fn bytes_with(&self, more: usize) -> u64 {
        let len = (self.len + more) as u64;
        if len >= 1 << 30 {
            return u64::MAX / 2;
        }
        8 * len * (self.words as u64 + 1) + 4 * (len + len / 3 + 1).next_power_of_two()
    }

    #[inline(always)]
    fn record(&self, number: usize) -> &[u64] {
        &self.pages[number / PAGE][number % PAGE * (self.words + 1)..][..self.words + 1]
    }

    #[inline]
    pub fn key(&self, number: usize) -> &[u64] {
        &self.record(number)[..self.words]
    }

    #[inline]
    pub fn note(&self, number: usize) -> i64 {
        self.record(number)[self.words] as i64
    }

    #[inline]
    pub fn set_note(&mut self, number: usize, note: i64) {
        self.pages[number / PAGE][number % PAGE * (self.words + 1) + self.words] = note as u64;
    }

    /// The first slot for `hash`, and the bits that mark it there.
    #[inline(always)]
    fn home(&self, hash: u64) -> (usize, u32) {
        let mask = self.index.len().wrapping_sub(1);
        ((hash >> 32) as usize & mask, hash as u32 & !(mask as u32))
    }

    /// Reads what a lookup will read first, so that the waits of several overlap.
    #[inline]
    pub fn touch(&self, hash: u64) -> u32 {
        if self.index.is_empty() { 0 } else { self.index[self.home(hash).0] }
    }

    /// The number of `key`, which has this `hash`.
    #[inline]
    pub fn find(&self, key: &[u64], hash: u64) -> Option<usize> {
        let mask = self.index.len().checked_sub(1)?;
        let (mut at, mark) = self.home(hash);
        while self.index[at] != 0 {
            let number = (self.index[at] ^ mark).wrapping_sub(1) as usize;
            if number < mask && are_same(self.key(number), key) {
                return Some(number);
            }
            at = (at + 1) & mask;
        }
        None
    }

    /// Adds a key that it lacks, and gives its number.
    #[inline]
    pub fn add(&mut self, key: &[u64], hash: u64, note: i64) -> Result<usize> {
        let number = self.len;
        self.words = key.len();
        if number >= self.index.len() - self.index.len() / 4 {
            self.grow()?;
        }
        if number.is_multiple_of(PAGE) {
            let records = if number == 0 { 1 } else { PAGE };
            memory::push(&mut self.pages, memory::with_capacity(records * (self.words + 1))?)?;
        }
        let page = &mut self.pages[number / PAGE];
        memory::extend(page, key)?;
        memory::push(page, note as u64)?;
        self.len += 1;
        self.enter(number, hash);
        Ok(number)
    }

    /// The number of `key`, which is added with `note` if it is new.
    #[inline]
    pub fn number(&mut self, key: &[u64], note: i64) -> Result<usize> {
        let hash = hash(key);
        match self.find(key, hash) {
            Some(number) => Ok(number),
            None => self.add(key, hash, note),
        }
    }

    #[inline(always)]
    fn enter(&mut self, number: usize, hash: u64) {
        let (mut at, mark) = self.home(hash);
        while self.index[at] != 0 {
            at = (at + 1) & (self.index.len() - 1);
        }
        self.index[at] = mark | (number as u32 + 1);
    }

    #[cold]
    #[inline]
    fn grow(&mut self) -> Result<()> {
        const GROUP: usize = 32;
        let slots = (2 * self.index.len()).max(16);
        self.index = Vec::new();
        memory::lengthen(&mut self.index, slots, 0)?;
        for first in (0..self.len).step_by(GROUP) {
            let hashes: [u64; GROUP] = from_fn(|at| hash(self.key((first + at).min(self.len - 1))));
            black_box(hashes.iter().fold(0, |all, &hash| all ^ self.touch(hash)));
            for number in first..self.len.min(first + GROUP) {
                self.enter(number, hashes[number - first]);
            }
        }
        Ok(())
    }
}
