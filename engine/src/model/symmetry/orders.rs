//! The orders that `any_order` gives one member of a class.

use super::group::{Entry, Ordered};
use alloc::vec::Vec;

pub(crate) fn entries(mut rest: &[Ordered]) -> impl Iterator<Item = Entry<'_>> {
    core::iter::from_fn(move || {
        let (entry, later) = Entry::split_first(rest)?;
        rest = later;
        Some(entry)
    })
}

/// How many different orders `sorted` has. It stops growing at `u64::MAX`.
pub(crate) fn count(orders: &[Ordered], sorted: &[i64]) -> u64 {
    let mut count = 1u64;
    for entry in entries(orders) {
        let mut alike = 1;
        for at in 1..entry.len() {
            alike = if entry.is_less(sorted, at - 1, at) { 1 } else { alike + 1 };
            let Some(product) = count.checked_mul(at as u64 + 1) else { return u64::MAX };
            count = product / alike;
        }
    }
    count
}

/// A position that is being reordered.
#[derive(Default)]
pub(crate) struct Reordered {
    pub position: Vec<i64>,
    /// For each slot, where it was at first.
    pub sources: Vec<i64>,
}

impl Reordered {
    pub fn begin(&mut self, sorted: &[i64]) {
        self.position.clear();
        self.position.extend_from_slice(sorted);
        self.sources.clear();
        for slot in 0..sorted.len() {
            self.sources.push(slot as i64);
        }
    }

    /// Steps to the next order, like an odometer of the entries. False after the last.
    pub fn advance(&mut self, orders: &[Ordered]) -> bool {
        entries(orders).any(|entry| self.advance_entry(entry))
    }

    fn advance_entry(&mut self, entry: Entry<'_>) -> bool {
        let mut tail = entry.len().saturating_sub(1);
        while tail > 0 && !entry.is_less(&self.position, tail - 1, tail) {
            tail -= 1;
        }
        if tail > 0 {
            let mut above = entry.len() - 1;
            while !entry.is_less(&self.position, tail - 1, above) {
                above -= 1;
            }
            self.swap(entry, tail - 1, above);
        }
        for offset in 0..(entry.len() - tail) / 2 {
            self.swap(entry, tail + offset, entry.len() - 1 - offset);
        }
        tail > 0
    }

    /// Steps to an order that is random, but the same in every run.
    pub fn shuffle(&mut self, orders: &[Ordered], seed: &mut u64) {
        for entry in entries(orders) {
            for at in 1..entry.len() {
                *seed = seed.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
                self.swap(entry, at, (*seed >> 48) as usize % (at + 1));
            }
        }
    }

    fn swap(&mut self, entry: Entry<'_>, left: usize, right: usize) {
        entry.swap(&mut self.position, left, right);
        entry.swap(&mut self.sources, left, right);
    }
}
