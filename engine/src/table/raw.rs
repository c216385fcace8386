//! A table without its game: where each position's cell is, and what the cell holds.

use super::Values;
use crate::space::Index;
use crate::support::bytes::{Bytes, Row};
use crate::support::stream::Bookmark;
use crate::value::Cell;

/// The cells of a game's positions, with the params that they were solved for.
///
/// Every position that it is asked for must be the least of its class.
#[derive(Debug, Clone)]
pub struct RawTable {
    /// Maps positions to places, in ascending order.
    pub index: Index,
    /// One cell for each place of the index.
    pub cells: Values,
    /// For each place, a number that falls along every line which makes progress. Most tables need none.
    pub ranks: Values,
    /// How many cells are not absent.
    pub len: usize,
    /// How far an expectation may be off.
    pub error: f64,
    /// Whether it holds what some given positions reach, which need not be all that the game has.
    pub is_partial: bool,
    pub(super) params: Bytes,
}

impl RawTable {
    /// A solver's results, which stay where they are.
    #[cfg(feature = "alloc")]
    pub fn solved(index: Index, cells: Values, len: usize, params: &[i64]) -> Self {
        let params = Bytes::of_words(params);
        Self { index, cells, ranks: Values::Zeros, len, error: 0.0, is_partial: false, params }
    }

    #[cfg(feature = "alloc")]
    #[must_use]
    pub fn partial(self) -> Self {
        Self { is_partial: true, ..self }
    }

    #[inline(always)]
    pub const fn params(&self) -> Row<'_> {
        Row(self.params.words())
    }

    /// The place of `position`, if the table holds it.
    #[inline]
    pub const fn find(&self, position: &[i64]) -> Option<usize> {
        match self.index.find(position) {
            Some(place) if !self.cells.get(place).is_mark() => Some(place),
            _ => None,
        }
    }

    /// The cell of `position`, which is [`Cell::ABSENT`] if the table lacks it.
    #[inline(always)]
    pub const fn cell(&self, position: &[i64]) -> Cell {
        match self.index.find(position) {
            Some(place) => self.cells.get(place),
            None => Cell::ABSENT,
        }
    }

    /// The cell of `position`, if it is among the ordinary ones that are quickest to read.
    #[inline(always)]
    pub const fn ordinary(&self, position: &[i64]) -> Option<Cell> {
        if let Index::Grid(_) = self.index
            && let Some(place) = self.index.find(position)
        {
            return self.cells.ordinary(place);
        }
        None
    }

    /// Whether any rank may be above 0.
    #[inline(always)]
    pub const fn has_ranks(&self) -> bool {
        !matches!(self.ranks, Values::Zeros)
    }

    /// The rank of `position`, which is 0 if the table lacks it.
    #[inline]
    pub const fn rank(&self, position: &[i64]) -> i64 {
        if !self.has_ranks() {
            return 0;
        }
        match self.index.find(position) {
            Some(place) => self.ranks.get(place).0,
            None => 0,
        }
    }

    /// Writes the first position at or after `place` to `position`, and gives its place.
    #[inline(always)]
    pub const fn seek(&self, place: usize, position: &mut [i64]) -> Option<usize> {
        self.scan().seek(place, position)
    }

    /// A reader for many places in ascending order.
    pub const fn scan(&self) -> Scan<'_> {
        Scan { table: self, cell_mark: Bookmark::NONE, key_marks: [Bookmark::NONE; 4] }
    }

    /// Replaces `position` with the one after it. False if it is the last, or not in the table.
    pub const fn advance(&self, position: &mut [i64]) -> bool {
        match self.find(position) {
            Some(place) => self.seek(place + 1, position).is_some(),
            None => false,
        }
    }

    /// The memory that the cells and the list of positions take.
    pub const fn size_in_bytes(&self) -> usize {
        self.cells.size_in_bytes() + self.ranks.size_in_bytes() + self.index.size_in_bytes()
    }
}

/// Reads places of a table, remembering where it was. In the small layout that saves half a block each time.
#[derive(Debug, Clone)]
pub struct Scan<'t> {
    table: &'t RawTable,
    cell_mark: Bookmark,
    key_marks: [Bookmark; 4],
}

impl Scan<'_> {
    #[inline(always)]
    pub const fn cell(&mut self, place: usize) -> Cell {
        self.table.cells.get_from(place, &mut self.cell_mark)
    }

    /// Writes out the position at `place`.
    #[inline(always)]
    pub const fn position(&mut self, place: usize, position: &mut [i64]) {
        self.table.index.position_from(place, position, &mut self.key_marks);
    }

    /// As [`RawTable::seek`].
    #[inline(always)]
    pub const fn seek(&mut self, mut place: usize, position: &mut [i64]) -> Option<usize> {
        while place < self.table.cells.count() {
            if !self.cell(place).is_mark() {
                self.position(place, position);
                return Some(place);
            }
            place += 1;
        }
        None
    }
}
