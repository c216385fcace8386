//! Writes the small layout, which files and `compact` tables have.
//!
//! The bytes depend only on the positions and their cells, and not on how a solver happened to keep them.

use super::cell_store::stored;
use super::format::{Encoded, Identity, SMALL, Section, append};
use super::{RawTable, Values};
use crate::model::interval::Interval;
use crate::space::{Digits, Extent, Index, STREAM_PREFIX};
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
                let sections = [
                    (Section::Slots, index.runs.as_slice()),
                    (Section::Cells, self.cells.stream_bytes()),
                    (Section::Ranks, self.ranks.stream_bytes()),
                    (Section::Keys, index.keys.as_slice()),
                ];
                for (section, held) in sections {
                    encoded.add(section, SMALL, |bytes| append(bytes, held))?;
                }
            }
            _ => Source::of(self, identity.width)?.write(&mut encoded)?,
        }
        encoded.seal();
        Ok(encoded)
    }

    /// Visits the places that hold a position, a chunk at a time.
    fn for_each_chunk(
        &self,
        mut visit: impl FnMut(&[usize]) -> Result<(), OutOfMemory>,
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
            _ => self.for_each_chunk(include),
        }?;
        Ok(seen
            .iter()
            .map(|values| Extent { min: values.min, span: values.max.abs_diff(values.min) })
            .collect())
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
        let runs: Vec<u8> =
            extents.chunk_by(Extent::eq).flat_map(|run| run[0].run(run.len() as u32)).collect();
        let (words, greatest) = Digits::new(&runs).measure();
        let is_grid = words == 1 && greatest == table.len as u64 - 1;
        let mut values = vec![&table.cells];
        if (0..table.ranks.count())
            .any(|place| table.ranks.get(place).0 != 0 && !table.cells.get(place).is_mark())
        {
            values.push(&table.ranks);
        }
        Ok(Self { table, width, runs, values, key_words: if is_grid { 0 } else { words } })
    }

    /// Appends the words of `places` to each of `streams`.
    fn read(&self, places: &[usize], streams: &mut [Vec<u64>]) -> Result<(), OutOfMemory> {
        streams.iter_mut().try_for_each(|stream| memory::reserve(stream, places.len()))?;
        let (value_streams, key_streams) = streams.split_at_mut(self.values.len());
        for (stream, values) in value_streams.iter_mut().zip(&self.values) {
            stream.extend(places.iter().map(|&place| stored(values.get(place))));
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
        let mut samples = vec![Vec::new(); self.values.len() + self.key_words];
        // An odd step does not keep time with axes whose sizes are powers of two.
        let step = self.table.len.div_ceil(SAMPLE / samples.len() + 1) | 1;
        let mut number = 0;
        self.table.for_each_chunk(|places| {
            number += 1;
            if (number - 1) % step == 0 { self.read(places, &mut samples) } else { Ok(()) }
        })?;

        let plans = samples.iter().map(|sample| Plan::best(sample));
        let mut plans = plans.collect::<Result<Vec<_>, _>>()?;
        let key_plans = &mut plans[self.values.len()..];
        let block_log = key_plans.iter().map(|plan| plan.block_log).fold(MAX_KEY_BLOCK_LOG, u8::min);
        key_plans.iter_mut().for_each(|plan| plan.block_log = block_log);
        plans
            .into_iter()
            .zip(&samples)
            .map(|(plan, sample)| Writer::new(plan, sample, self.table.len))
            .collect()
    }

    fn write(&self, encoded: &mut Encoded) -> Result<(), OutOfMemory> {
        let mut writers = self.writers()?;
        let mut chunks = vec![Vec::new(); writers.len()];
        self.table.for_each_chunk(|places| {
            chunks.iter_mut().for_each(Vec::clear);
            self.read(places, &mut chunks)?;
            writers.iter_mut().zip(&chunks).try_for_each(|(writer, chunk)| writer.push(chunk))
        })?;

        encoded.add(Section::Slots, SMALL, |bytes| append(bytes, &self.runs))?;
        let key_writers = writers.split_off(self.values.len());
        for (writer, section) in writers.into_iter().zip([Section::Cells, Section::Ranks]) {
            encoded.add(section, SMALL, |bytes| writer.finish(bytes))?;
        }
        if key_writers.is_empty() {
            return Ok(());
        }
        encoded.add(Section::Keys, SMALL, |bytes| {
            key_writers.into_iter().try_for_each(|writer| append_with_size(writer, bytes))
        })
    }
}

fn append_with_size(writer: Writer, bytes: &mut Vec<u8>) -> Result<(), OutOfMemory> {
    append(bytes, &[0; STREAM_PREFIX])?;
    let start = bytes.len();
    writer.finish(bytes)?;
    let size = (bytes.len() - start) as u64;
    bytes[start - STREAM_PREFIX..start].copy_from_slice(&size.to_le_bytes()[..STREAM_PREFIX]);
    Ok(())
}
