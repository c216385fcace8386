//! Counts through a grid with each slot in its own direction, chosen so that moves lead to places that came before.

use crate::model::interval::Interval;
use alloc::vec;
use alloc::vec::Vec;

pub(super) struct Odometer {
    ranges: Vec<Interval>,
    /// For each slot, how many more of the moves that were seen raise it than lower it.
    rises: Vec<i64>,
    pub position: Vec<i64>,
    pub place: usize,
}

impl Odometer {
    pub fn new(ranges: &[Interval]) -> Self {
        Self {
            ranges: ranges.to_vec(),
            rises: vec![0; ranges.len()],
            position: vec![0; ranges.len()],
            place: 0,
        }
    }

    /// Takes in a move between two places. It votes at the first slot that it changes, which decides their order.
    pub fn vote(&mut self, from: usize, to: usize) {
        if from != to {
            let slot = self.first_difference(from, to);
            self.rises[slot] += if to > from { 1 } else { -1 };
        }
    }

    /// Overrules the votes.
    pub fn direct(&mut self, slot: usize, descends: bool) {
        self.rises[slot] = descends.into();
    }

    fn first_difference(&self, mut one: usize, mut other: usize) -> usize {
        let mut slot = self.ranges.len();
        while one != other {
            slot -= 1;
            one /= self.size(slot);
            other /= self.size(slot);
        }
        slot
    }

    /// Whether the place `one` comes before the different place `other`.
    pub fn precedes(&self, one: usize, other: usize) -> bool {
        (one > other) == self.descends(self.first_difference(one, other))
    }

    #[inline(always)]
    pub fn descends(&self, slot: usize) -> bool {
        self.rises.as_slice()[slot] > 0
    }

    #[inline(always)]
    pub fn size(&self, slot: usize) -> usize {
        let Interval { min, max } = self.ranges.as_slice()[slot];
        max.wrapping_sub(min) as usize + 1
    }

    /// Goes to any place.
    pub fn seek(&mut self, mut place: usize) {
        self.place = place;
        for slot in (0..self.ranges.len()).rev() {
            self.position[slot] = self.ranges[slot].min + (place % self.size(slot)) as i64;
            place /= self.size(slot);
        }
    }

    /// Goes to the first place, once the votes are in.
    pub fn start(&mut self) {
        let mut place = 0;
        for slot in 0..self.ranges.len() {
            place = place * self.size(slot) + if self.descends(slot) { self.size(slot) - 1 } else { 0 };
        }
        self.seek(place);
    }

    /// How many values `slot` is yet to take.
    #[inline(always)]
    pub fn left(&self, slot: usize) -> usize {
        let Interval { min, max } = self.ranges.as_slice()[slot];
        let value = self.position.as_slice()[slot];
        (if self.descends(slot) { value.wrapping_sub(min) } else { max.wrapping_sub(value) }) as usize
    }

    /// Goes to the next combination of the slots up to `last`, where `last` moves the place by `stride`. Gives the
    /// first slot that changed.
    #[inline(always)]
    pub fn advance(&mut self, last: usize, mut stride: usize) -> Option<usize> {
        let mut slot = last;
        loop {
            let is_over = self.left(slot) == 0;
            let steps = if is_over { 1 - self.size(slot) as i64 } else { 1 };
            let change = if self.descends(slot) { -steps } else { steps };
            self.position.as_mut_slice()[slot] += change;
            self.place = (self.place as i64 + change * stride as i64) as usize;
            if !is_over {
                return Some(slot);
            }
            stride *= self.size(slot);
            slot = slot.checked_sub(1)?;
        }
    }
}
