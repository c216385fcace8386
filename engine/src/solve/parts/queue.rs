//! The one priority queue of the solvers.

use crate::model::failure::{Failure, Problem};
use alloc::collections::BinaryHeap;

/// Gives its items with the least key first, and among those the least.
#[derive(Default)]
pub struct Queue {
    /// The complements, since a heap gives the greatest.
    heap: BinaryHeap<u128>,
}

impl Queue {
    pub fn push(&mut self, key: u64, item: usize) -> Result<(), Failure> {
        if self.heap.try_reserve(1).is_err() {
            return Err(Problem::OutOfMemory.into());
        }
        self.heap.push(!(u128::from(key) << 64 | item as u128));
        Ok(())
    }

    /// The first item, after its key.
    pub fn pop(&mut self) -> Option<(u64, usize)> {
        let entry = !self.heap.pop()?;
        Some(((entry >> 64) as u64, entry as usize))
    }
}
