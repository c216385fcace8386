//! Writes the small layout, which files and `compact` tables have.
//!
//! The bytes depend only on the positions and their cells, and not on how a solver happened to keep them.

use super::cell_store::stored;
use super::format::{Encoded, Identity, SMALL, Section};
use super::{RawTable, Values};
use crate::model::interval::Interval;
use crate::space::{Digits, Extent, Index, STREAM_PREFIX};
use crate::support::lists::{any, first, mapped, tabulate};
use crate::support::memory;
use crate::support::memory::OutOfMemory;
use crate::support::stream::{CHUNK, Plan, Writer};
use alloc::vec;
use alloc::vec::Vec;

/// The most words, of all streams together, that codes are chosen from.
const SAMPLE: usize = crate::support::capped_power(21);
/// A block of keys is searched key by key, even where they come in runs.
const MAX_KEY_BLOCK_LOG: u8 = 8;

impl RawTable {
    /// This table as a file.
    pub fn to_small(&self, identity: Identity) -> Result<Encoded, OutOfMemory> {
        let mut encoded = Encoded::begin(self, identity)?;
        match &self.index {
            Index::Small(index) => {
                encoded.add_bytes(Section::Slots, SMALL, index.runs.as_slice())?;
                encoded.add_bytes(Section::Cells, SMALL, self.cells.stream_bytes())?;
                encoded.add_bytes(Section::Ranks, SMALL, self.ranks.stream_bytes())?;
                encoded.add_bytes(Section::Keys, SMALL, index.keys.as_slice())?;
            }
            _ => Source::of(self, identity.width)?.write(&mut encoded)?,
        }
        encoded.seal();
        Ok(encoded)
    }

    /// Visits the places that hold a position, a chunk at a time.
    fn for_each_chunk(
        &self,
        visit: &mut dyn FnMut(&[usize]) -> Result<(), OutOfMemory>,
    ) -> Result<(), OutOfMemory> {
        let count = self.cells.count();
        let is_full = count == self.len;
        let mut chunk = vec![0; CHUNK];
        let chunk = chunk.as_mut_slice();
        let mut filled = 0;
        let mut place = 0;
        while place < count {
            if is_full || !self.cells.get(place).is_mark() {
                chunk[filled] = place;
                filled += 1;
            }
            place += 1;
            if filled == CHUNK || place == count && filled > 0 {
                visit(&chunk[..filled])?;
                filled = 0;
            }
        }
        Ok(())
    }

    /// The values that each slot takes.
    fn extents(&self, width: usize) -> Result<Vec<Extent>, OutOfMemory> {
        let mut seen = vec![Interval::EMPTY; width];
        let mut position = vec![0; width];
        let mut include = |places: &[usize]| {
            for &place in places {
                self.index.position(place, &mut position);
                Interval::include_all(&mut seen, &position);
            }
            Ok(())
        };
        match self.index {
            Index::Grid(_) if self.cells.count() == self.len => include(&[0, self.len - 1]),
            _ => self.for_each_chunk(&mut include),
        }?;
        Ok(mapped(&seen, &|values| Extent { min: values.min, span: values.max.abs_diff(values.min) }))
    }
}

/// A table as the words of its streams: the cells, any ranks, and each word of the keys.
struct Source<'t> {
    table: &'t RawTable,
    width: usize,
    runs: Vec<u8>,
    values: Vec<&'t Values>,
    /// 0 if every key is there.
    key_words: usize,
}

impl<'t> Source<'t> {
    fn of(table: &'t RawTable, width: usize) -> Result<Self, OutOfMemory> {
        let extents = table.extents(width)?;
        let mut runs = Vec::new();
        let mut slot = 0;
        while slot < width {
            let end = first(slot..width, &|other| extents[other] != extents[slot]).unwrap_or(width);
            extents[slot].push_run((end - slot) as u32, &mut runs);
            slot = end;
        }
        let (words, greatest) = Digits::new(&runs).measure();
        let is_grid = words == 1 && greatest == table.len as u64 - 1;
        let mut values = vec![&table.cells];
        if any(0..table.ranks.count(), &|place| {
            table.ranks.get(place).0 != 0 && !table.cells.get(place).is_mark()
        }) {
            values.push(&table.ranks);
        }
        Ok(Self { table, width, runs, values, key_words: if is_grid { 0 } else { words } })
    }

    /// An empty list of words for each stream.
    fn streams(&self) -> Vec<Vec<u64>> {
        tabulate(self.values.len() + self.key_words, &mut |_| Vec::new())
    }

    /// Appends the words of `places` to each of `streams`.
    fn read(&self, places: &[usize], streams: &mut [Vec<u64>]) -> Result<(), OutOfMemory> {
        for stream in &mut *streams {
            memory::reserve(stream, places.len())?;
        }
        let (value_streams, key_streams) = streams.split_at_mut(self.values.len());
        for (number, stream) in value_streams.iter_mut().enumerate() {
            for &place in places {
                stream.push(stored(self.values[number].get(place)));
            }
        }
        if key_streams.is_empty() {
            return Ok(());
        }
        let mut position = vec![0; self.width];
        for &place in places {
            self.table.index.position(place, &mut position);
            let mut digits = Digits::new(&self.runs);
            for stream in &mut *key_streams {
                stream.push(digits.word(&position).expect("the extents hold every position"));
            }
        }
        Ok(())
    }

    /// A writer for each stream, with a code that suits an evenly spread sample.
    fn writers(&self) -> Result<Vec<Writer>, OutOfMemory> {
        let mut samples = self.streams();
        // An odd step does not keep time with axes whose sizes are powers of two.
        let step = self.table.len.div_ceil(SAMPLE / samples.len() + 1) | 1;
        let mut number = 0;
        self.table.for_each_chunk(&mut |places| {
            number += 1;
            if (number - 1) % step == 0 { self.read(places, &mut samples) } else { Ok(()) }
        })?;

        let mut plans = Vec::new();
        for sample in &samples {
            plans.push(Plan::best(sample)?);
        }
        let mut key_block_log = MAX_KEY_BLOCK_LOG;
        for plan in &plans[self.values.len()..] {
            key_block_log = key_block_log.min(plan.block_log);
        }
        let mut writers = Vec::new();
        for (number, sample) in samples.iter().enumerate() {
            if number >= self.values.len() {
                plans[number].block_log = key_block_log;
            }
            writers.push(Writer::new(plans[number], sample, self.table.len)?);
        }
        Ok(writers)
    }

    fn write(&self, encoded: &mut Encoded) -> Result<(), OutOfMemory> {
        let mut writers = self.writers()?;
        let mut chunks = self.streams();
        self.table.for_each_chunk(&mut |places| {
            self.read(places, &mut chunks)?;
            for number in 0..chunks.len() {
                writers[number].push(&chunks[number])?;
                chunks[number].clear();
            }
            Ok(())
        })?;
        encoded.add_bytes(Section::Slots, SMALL, &self.runs)?;
        let (value_writers, key_writers) = writers.split_at(self.values.len());
        encoded.add(Section::Cells, SMALL, &mut |bytes| value_writers[0].finish(bytes))?;
        if let [_, ranks] = value_writers {
            encoded.add(Section::Ranks, SMALL, &mut |bytes| ranks.finish(bytes))?;
        }
        encoded.add(Section::Keys, SMALL, &mut |bytes| {
            for writer in key_writers {
                append_with_size(writer, bytes)?;
            }
            Ok(())
        })
    }
}

fn append_with_size(writer: &Writer, bytes: &mut Vec<u8>) -> Result<(), OutOfMemory> {
    memory::extend(bytes, &[0; STREAM_PREFIX])?;
    let start = bytes.len();
    writer.finish(bytes)?;
    let size = (bytes.len() - start) as u64;
    bytes[start - STREAM_PREFIX..start].copy_from_slice(&size.to_le_bytes()[..STREAM_PREFIX]);
    Ok(())
}
