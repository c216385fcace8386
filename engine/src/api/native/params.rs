//! Lists rebuilt from a table's row of params, since `native` rules take them at their declared types.

use crate::support::bytes::Row;
use alloc::boxed::Box;
use alloc::vec::Vec;
use core::cell::{Cell, OnceCell};

type Level<T> = Box<[OnceCell<Vec<T>>]>;

/// Keeps lists of `T`s, and lends each for as long as it lives itself.
#[derive(Debug)]
pub struct Shelf<T> {
    count: Cell<usize>,
    /// Each has twice the room of the one before, so that nothing ever moves.
    levels: [OnceCell<Level<T>>; usize::BITS as usize],
}

impl<T> Default for Shelf<T> {
    fn default() -> Self {
        Self { count: Cell::new(0), levels: [const { OnceCell::new() }; usize::BITS as usize] }
    }
}

impl<T> Shelf<T> {
    /// The list that the slot `at` leads to. Each item has `size` slots, and `item` reads it from the first.
    pub fn list(&self, row: Row<'_>, at: usize, size: usize, item: impl FnMut(usize) -> T) -> &[T] {
        // A saved table's row may say anything, so no list is longer than the row.
        let list = (row.at(at) as usize).min(row.0.len());
        let len = (row.at(list) as usize).min((row.0.len() - list) / size);
        let items = (0..len).map(|number| list + 1 + number * size).map(item).collect();

        self.count.update(|count| count + 1);
        let level = self.count.get().ilog2() as usize;
        let places =
            self.levels[level].get_or_init(|| (0..1usize << level).map(|_| OnceCell::new()).collect());
        places[self.count.get() - places.len()].get_or_init(|| items)
    }
}

/// The string that the slot `at` leads to.
#[inline]
pub fn text<'s>(shelf: &'s Shelf<u8>, row: Row<'_>, at: usize) -> &'s str {
    core::str::from_utf8(shelf.list(row, at, 1, |at| row.at(at) as u8)).unwrap_or_default()
}
