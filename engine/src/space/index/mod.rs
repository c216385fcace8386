//! Finds a position's place, in a solved table or a saved one.

mod axes;
mod records;
mod small;

pub use axes::Axis;
pub use records::{Column, Records, Words};
pub use small::{Digits, Extent, STREAM_PREFIX, SmallIndex};

use crate::support::bytes::Bytes;
use crate::support::stream::Bookmark;
use axes::StoredAxes;
#[cfg(feature = "alloc")]
use {crate::support::lists::mapped, alloc::vec::Vec};

/// Numbers positions in ascending order of their slots.
#[derive(Debug, Clone)]
#[repr(u8)] // A plain tag is quicker to test than a niche.
pub enum Index {
    /// Every combination of some axes, each kept as its least value and its size.
    Grid(Bytes),
    /// A list of positions.
    Sorted(Records),
    /// Either of those in the small layout.
    Small(SmallIndex),
}

impl Index {
    /// Every combination of `axes`.
    #[cfg(feature = "alloc")]
    pub fn grid(axes: &[Axis]) -> Self {
        Self::Grid(Bytes::of_words(mapped(axes, &|axis| [axis.min, axis.size as i64]).as_flattened()))
    }

    /// The ascending `keys`, of `words_per_key` words each, with a column for each slot.
    #[cfg(feature = "alloc")]
    pub fn sorted(columns: &[Column], words_per_key: usize, keys: Vec<u64>) -> Self {
        Self::Sorted(Records {
            columns: Column::bytes(columns),
            record_bits: 64 * words_per_key as u64,
            count: keys.len() / words_per_key,
            words: Words::Owned(keys),
        })
    }

    /// The place of `position`, if it has one.
    #[inline(always)]
    pub const fn find(&self, position: &[i64]) -> Option<usize> {
        match self {
            Self::Grid(axes) => StoredAxes(axes.words()).find(position),
            Self::Sorted(records) => records.find(position),
            Self::Small(small) => small.find(position),
        }
    }

    /// Writes out the position at `place`.
    #[inline(always)]
    pub const fn position(&self, place: usize, position: &mut [i64]) {
        self.position_from(place, position, &mut []);
    }

    /// The same, reading on from `marks`, which makes a walk in ascending order quick in the small layout.
    #[inline(always)]
    pub const fn position_from(&self, place: usize, position: &mut [i64], marks: &mut [Bookmark]) {
        match self {
            Self::Grid(axes) => StoredAxes(axes.words()).position(place, position),
            Self::Sorted(records) => records.position(place, position),
            Self::Small(small) => small.position(place, position, marks),
        }
    }

    /// The memory that the list of positions takes.
    pub const fn size_in_bytes(&self) -> usize {
        match self {
            Self::Grid(_) => 0,
            Self::Sorted(records) => records.size_in_bytes(),
            Self::Small(small) => small.runs.as_slice().len() + small.keys.as_slice().len(),
        }
    }
}
