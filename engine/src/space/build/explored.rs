//! The positions of a game with `start`: all that a breadth-first search reaches, in the order it does.

use super::{Bounds, Interval, Listing, Packing, Positions, Space};
use crate::failure::{Failure, Problem};
use crate::job::Job;
use crate::memory;
use crate::rules::{Rules, Status};
use crate::table::Index;
use alloc::vec;
use alloc::vec::Vec;

/// A set of positions that numbers its members in the order they were added.
pub(crate) struct Explored {
    bounds: Bounds,
    packing: Packing,
    keys: Vec<u64>,
    /// Open addressing; each entry is a place plus one, or zero.
    buckets: Vec<u32>,
    count: usize,
    limit: u64,
}

impl Explored {
    /// Finds every reachable position. Its cell is finished or open.
    pub fn discover<R: Rules>(rules: &mut R, bounds: Bounds, job: &mut Job<'_>) -> Result<Listing, Failure> {
        let limit = job.max_positions.unwrap_or(1 << 24);
        let (packing, limit) = (Packing::initial(&bounds), limit.min(u64::from(u32::MAX)));
        let mut found =
            Self { bounds: bounds.clone(), packing, keys: Vec::new(), buckets: vec![0; 16], count: 0, limit };
        let mut cells = Vec::new();
        bounds.starts(rules, |start, status| match found.find(start) {
            Some(_) => Ok(()),
            None => found.add(start, status, &mut cells),
        })?;
        let (width, mut place) = (rules.width(), 0);
        let mut position = vec![0; width];
        while place < found.count {
            if cells[place] == Status::Open {
                found.position(place, &mut position);
                let moved = rules.moves(&position, |rules, offer| {
                    if offer.parts.len() == width {
                        return found.reach(rules, offer.parts, &mut cells);
                    }
                    if bounds.allows(rules, offer)? {
                        offer
                            .parts
                            .chunks(width)
                            .try_for_each(|part| found.reach(rules, part, &mut cells))?;
                    }
                    Ok(())
                });
                moved.map_err(|failure| failure.at(&position))?;
            }
            place += 1;
            job.tick(place, None);
        }
        found.sorted(&cells)
    }

    fn reach<R: Rules>(
        &mut self,
        rules: &mut R,
        position: &[i64],
        cells: &mut Vec<Status>,
    ) -> Result<(), Failure> {
        if self.find(position).is_some() {
            return Ok(());
        }
        match self.bounds.admit(rules, position)? {
            Status::Illegal => Ok(()),
            status => self.add(position, status, cells),
        }
    }

    fn add(&mut self, position: &[i64], status: Status, cells: &mut Vec<Status>) -> Result<(), Failure> {
        if self.count as u64 >= self.limit {
            return Err(Failure::from(Problem::TooManyReached { limit: self.limit }).reaching(position));
        }
        if 2 * self.count >= self.buckets.len() {
            self.rehash()?;
        }
        while !append(&self.packing, &mut self.keys, position)? {
            self.repack(position)?;
        }
        self.link(self.count, position);
        self.count += 1;
        memory::push(cells, status)
    }

    #[inline(always)]
    fn key(&self, place: usize) -> &[u64] {
        self.keys.split_at(place * self.packing.words).1.split_at(self.packing.words).0
    }

    /// Hashes the slots rather than the key, so that repacking leaves the buckets as they are.
    #[inline(always)]
    fn first_bucket(&self, position: &[i64]) -> usize {
        let (mut hash, mut slot) = (0u64, 0);
        while slot < position.len() {
            hash = (hash ^ (hash >> 29) ^ position[slot] as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            slot += 1;
        }
        (hash >> (64 - self.buckets.len().trailing_zeros())) as usize
    }

    fn link(&mut self, place: usize, position: &[i64]) {
        let mut bucket = self.first_bucket(position);
        while self.buckets[bucket] != 0 {
            bucket = (bucket + 1) & (self.buckets.len() - 1);
        }
        self.buckets[bucket] = place as u32 + 1;
    }

    fn rehash(&mut self) -> Result<(), Failure> {
        let size = 2 * core::mem::take(&mut self.buckets).len();
        self.buckets = memory::zeroed(size)?;
        let mut position = vec![0; self.bounds.slots.len()];
        for place in 0..self.count {
            self.position(place, &mut position);
            self.link(place, &position);
        }
        Ok(())
    }

    fn repack(&mut self, misfit: &[i64]) -> Result<(), Failure> {
        let mut seen = vec![Interval::EMPTY; misfit.len()];
        let packing =
            self.packing.widened(&mut self.keys.chunks(self.packing.words), misfit, &mut seen, &self.bounds);
        let (mut keys, mut position) = (memory::with_capacity(self.count * packing.words)?, misfit.to_vec());
        for place in 0..self.count {
            self.position(place, &mut position);
            append(&packing, &mut keys, &position)?;
        }
        (self.packing, self.keys) = (packing, keys);
        Ok(())
    }

    /// The table of these positions and their `cells`, in ascending order.
    pub fn sorted(mut self, cells: &[Status]) -> Result<Listing, Failure> {
        self.buckets = Vec::new();
        let mut order: Vec<(u64, u32)> = memory::with_capacity(self.count)?;
        order.extend((0..self.count).map(|place| (self.key(place)[0], place as u32)));
        order.sort_unstable_by(|a, b| match a.0 {
            first if first == b.0 => self.key(a.1 as usize).cmp(self.key(b.1 as usize)),
            first => first.cmp(&b.0),
        });
        let (mut keys, mut sorted) =
            (memory::with_capacity(self.keys.len())?, memory::with_capacity(self.count)?);
        for &(_, from) in &order {
            keys.extend_from_slice(self.key(from as usize));
            sorted.push(cells[from as usize]);
        }
        self.keys = keys;
        self.buckets = memory::zeroed((self.count + 8).next_power_of_two())?;
        self.rehash()?;
        Ok(Listing { len: self.count, positions: Positions::Explored(self), statuses: sorted })
    }

    pub fn into_index(self) -> Index {
        self.packing.index(self.keys)
    }
}

/// Appends the key of `position`, if the packing holds it.
fn append(packing: &Packing, keys: &mut Vec<u64>, position: &[i64]) -> Result<bool, Failure> {
    let end = keys.len();
    memory::reserve(keys, packing.words)?;
    keys.resize(end + packing.words, 0);
    let fits = packing.pack(position, &mut keys[end..]);
    if !fits {
        keys.truncate(end);
    }
    Ok(fits)
}

impl Space for Explored {
    fn count(&self) -> usize {
        self.count
    }

    #[inline(always)]
    fn bounds(&self) -> &Bounds {
        &self.bounds
    }

    #[inline(always)]
    fn position(&self, place: usize, position: &mut [i64]) {
        self.packing.unpack(self.key(place), position);
    }

    #[inline]
    fn find(&self, position: &[i64]) -> Option<usize> {
        let (buckets, mut bucket) = (self.buckets.as_slice(), self.first_bucket(position));
        while buckets[bucket] != 0 {
            let place = buckets[bucket] as usize - 1;
            let (key, mut slot) = (self.key(place), 0);
            while slot < position.len() && self.packing.slot(key, slot) == position[slot] {
                slot += 1;
            }
            if slot == position.len() {
                return Some(place);
            }
            bucket = (bucket + 1) & (buckets.len() - 1);
        }
        None
    }
}
