//! Finds the cell of each key of a solved layer.
//!
//! It is asked only for keys that it has, so it need not hold them. A key's hash chooses a byte, which holds its cell
//! unless a key with another cell chose the same. Such keys try again on a further *level*. That takes about three
//! bytes a key, and a lookup has no branch that depends on what it reads.

use super::regions::region_of;
use crate::model::failure::{Failure, GiveUp};
use crate::model::job::Job;
use crate::model::parallel;
use crate::solve::outcomes::cells::Cells;
use crate::solve::outcomes::standing::Standing;
use crate::space::keys::sort;
use crate::support::hash::hash_word;
use crate::support::memory;
use alloc::vec::Vec;

/// No cell of a solved layer holds either mark.
const UNUSED: i8 = Cells::byte(Standing::OPEN);
const DISPUTED: i8 = Cells::byte(Standing::ACTIVE);
/// Each leaves about a third of its keys to the next.
const LEVELS: usize = 6;
/// How many keys are looked up at once, so that their cache misses overlap.
const GROUP: usize = 256;

#[derive(Default)]
pub(super) struct Directory {
    /// Each region has an equal share, with its levels one after another.
    bytes: Vec<i8>,
    regions: usize,
    share: usize,
    levels: [Level; LEVELS],
    /// The few keys that are disputed on every level, in ascending order, and their cells.
    exceptions: Vec<u64>,
    excepted_cells: Vec<i8>,
}

#[derive(Clone, Copy, Default)]
struct Level {
    /// Where it begins in a share.
    first: usize,
    len: usize,
    /// An odd number, by which the levels choose differently.
    salt: u64,
}

impl Level {
    #[inline(always)]
    fn place(self, hash: u64) -> usize {
        let salted = (hash as u128 * self.salt as u128) as u64;
        self.first + ((salted as u128 * self.len as u128) >> 64) as usize
    }
}

impl Directory {
    /// Becomes the directory of `keys`, which are grouped in `regions`. It keeps its memory from layer to layer.
    pub fn refill(
        &mut self,
        keys: &[u64],
        cells: &[i8],
        regions: usize,
        job: &mut Job<'_>,
    ) -> Result<(), Failure> {
        self.regions = regions;
        self.share = 0;
        // Tests have too few keys for a dispute to last, unless levels are crowded.
        let mut len = if job.is_eager() { keys.len() / regions / 2 } else { 2 * (keys.len() / regions) };
        for number in 0..LEVELS {
            self.levels[number] =
                Level { first: self.share, len: len + 1, salt: hash_word(number as u64) | 1 };
            self.share += len + 1;
            len = len / 8 * 3;
        }
        if let Some(more) = (regions * self.share).checked_sub(self.bytes.len()) {
            memory::reserve_apart(&mut self.bytes, more)?;
            self.bytes.resize(regions * self.share, UNUSED);
        }
        let tasks = self.bytes[..regions * self.share].chunks_mut(self.share);
        let exceptions = parallel::quietly(job, tasks, &|region, share| {
            let start = |region| keys.partition_point(|&key| region_of(key, regions) < region);
            let places = start(region)..start(region + 1);
            let mut disputed = fill(share, &self.levels, &keys[places.clone()], &cells[places.clone()])?;
            for number in &mut disputed {
                *number += places.start;
            }
            Ok(disputed)
        })?;
        self.exceptions.clear();
        self.excepted_cells.clear();
        for places in &exceptions {
            for &place in places {
                memory::push(&mut self.exceptions, keys[place])?;
                memory::push(&mut self.excepted_cells, cells[place])?;
            }
        }
        sort::by_keys(&mut self.exceptions, 1, &mut self.excepted_cells, job)
    }

    /// The cell of each of `keys`.
    pub fn cells_of(&self, keys: &[u64]) -> Result<Vec<i8>, Failure> {
        let mut cells = memory::zeroed::<i8>(keys.len())?;
        for (group, cells) in cells.chunks_mut(GROUP).enumerate() {
            self.look_up(&keys[group * GROUP..][..cells.len()], cells)?;
        }
        // Only rules that are not deterministic can lead elsewhere than they did before.
        if cells.contains(&UNUSED) { Err(GiveUp::Mistake.into()) } else { Ok(cells) }
    }

    /// The same for up to [`GROUP`] keys.
    fn look_up(&self, keys: &[u64], cells: &mut [i8]) -> Result<(), Failure> {
        let bytes = self.bytes.as_slice();
        let mut hashes = [0; GROUP];
        let mut places = [0; GROUP];
        // Which of the keys each hash is for.
        let mut askers = [0u8; GROUP];
        let mut count = 0;
        while count < keys.len() {
            hashes[count] = hash_word(keys[count]);
            askers[count] = count as u8;
            count += 1;
        }
        for level in &self.levels {
            let mut at = 0;
            while at < count {
                places[at] =
                    (hashes[at] as usize & (self.regions - 1)) * self.share + level.place(hashes[at]);
                at += 1;
            }
            // The less this loop does, the more of its reads are under way at once.
            let mut found = [0; GROUP];
            at = 0;
            while at < count {
                found[at] = bytes[places[at]];
                at += 1;
            }
            let mut disputed = 0;
            at = 0;
            while at < count {
                cells[askers[at] as usize] = found[at];
                askers[disputed] = askers[at];
                hashes[disputed] = hashes[at];
                disputed += (found[at] == DISPUTED) as usize;
                at += 1;
            }
            count = disputed;
        }
        for &asker in &askers[..count] {
            let asker = usize::from(asker);
            let exception = self.exceptions.binary_search(&keys[asker]);
            cells[asker] = self.excepted_cells[exception.map_err(|_| GiveUp::Mistake)?];
        }
        Ok(())
    }
}

/// Fills the share of one region, and gives the numbers of its exceptions.
fn fill(share: &mut [i8], levels: &[Level], keys: &[u64], cells: &[i8]) -> Result<Vec<usize>, Failure> {
    share.fill(UNUSED);
    let mut pending = memory::zeroed::<u32>(keys.len())?;
    let pending = pending.as_mut_slice();
    let mut count = 0;
    while count < keys.len() {
        pending[count] = count as u32;
        count += 1;
    }
    for level in levels {
        let mut at = 0;
        while at < count {
            let cell = cells[pending[at] as usize];
            let byte = &mut share[level.place(hash_word(keys[pending[at] as usize]))];
            let is_disputed = (*byte != UNUSED) & (*byte != cell);
            *byte = cell ^ (cell ^ DISPUTED) & -(is_disputed as i8);
            at += 1;
        }
        let mut disputed = 0;
        at = 0;
        while at < count {
            let number = pending[at];
            pending[disputed] = number;
            disputed += (share[level.place(hash_word(keys[number as usize]))] == DISPUTED) as usize;
            at += 1;
        }
        count = disputed;
    }
    Ok(memory::tabulate(count, &mut |at| pending[at] as usize)?)
}
