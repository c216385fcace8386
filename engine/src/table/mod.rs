//! A table without its game: where each position's cell is, and what the cell holds.

mod cells;
#[cfg(feature = "alloc")]
mod export;
mod index;

pub use cells::Cells;
#[cfg(feature = "alloc")]
pub(crate) use cells::{narrow, widen};
#[cfg(feature = "alloc")]
pub use export::{Export, ExportedIndex};
pub use index::{Axis, Column, Index, Words};

use crate::score::{Folded, Score};

/// A slice that is either compiled in or owned. Unlike `Cow`, it exists without `alloc`.
#[derive(Debug, Clone)]
pub enum Store<T: 'static> {
    /// Part of a `const` table.
    Static(&'static [T]),
    /// Part of a table solved at run time.
    #[cfg(feature = "alloc")]
    Owned(alloc::vec::Vec<T>),
}

impl<T> Store<T> {
    /// The items.
    #[inline(always)]
    pub const fn as_slice(&self) -> &[T] {
        match self {
            Self::Static(items) => items,
            #[cfg(feature = "alloc")]
            Self::Owned(items) => items.as_slice(),
        }
    }
}

/// The scores of a game's positions, with the params that they were solved for.
#[derive(Debug, Clone)]
pub struct RawTable {
    /// Maps positions to cells, in ascending order.
    pub index: Index,
    /// One cell for each place of the index.
    pub cells: Cells,
    /// How many cells are not absent.
    pub len: usize,
    /// The params, as `params::Encoder` lays them out.
    pub params: Store<i64>,
}

impl RawTable {
    /// The score of `position`, which is [`Score::ABSENT`] if the table lacks it.
    #[inline(always)]
    pub const fn score(&self, position: &[i64]) -> Score {
        match self.index.find(position) {
            Some(place) => self.cells.get(place),
            None => Score::ABSENT,
        }
    }

    /// The score of `position`, if it is among the wins and losses that are quickest to read.
    #[inline(always)]
    pub const fn decided(&self, position: &[i64]) -> Option<Folded> {
        match self.index.find(position) {
            Some(place) => self.cells.decided(place),
            None => None,
        }
    }

    /// Writes the first position at or after `place` to `position`, and gives its place.
    #[inline(always)]
    pub const fn seek(&self, mut place: usize, position: &mut [i64]) -> Option<usize> {
        while place < self.cells.count() {
            if !self.cells.get(place).is(Score::ABSENT) {
                self.index.position(place, position);
                return Some(place);
            }
            place += 1;
        }
        None
    }

    /// Replaces `position` with the one after it. False if it is the last, or not in the table.
    pub const fn advance(&self, position: &mut [i64]) -> bool {
        match self.index.find(position) {
            Some(place) if !self.cells.get(place).is(Score::ABSENT) => {
                self.seek(place + 1, position).is_some()
            }
            _ => false,
        }
    }

    /// The memory that the cells and the list of positions take.
    pub const fn size_in_bytes(&self) -> usize {
        self.cells.count() * self.cells.width() + self.index.size_in_bytes()
    }
}
