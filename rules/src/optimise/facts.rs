//! What is known of the values in a variable or in the position.
//!
//! Statements are gone through once, in order. An assignment that may not run only widens an interval, so what holds
//! after both arms of a branch is known with no copying and merging.

use super::intervals::ANY;
use foregone_engine::model::interval::Interval;

/// Nothing is known of the values from this offset on.
pub const MOST_FOLLOWED: usize = 256;

#[derive(Clone, Default)]
pub struct Facts {
    /// One for each of its first values.
    pub values: Vec<Interval>,
    /// How many branches, blocks and loops its declaration lies in.
    pub depth: usize,
}

impl Facts {
    /// The values at `offsets`, which are not negative.
    pub fn read(&self, offsets: Interval) -> Interval {
        if offsets.max >= self.values.len() as i64 {
            return ANY;
        }
        let mut found = Interval::EMPTY;
        for &value in &self.values[offsets.min as usize..=offsets.max as usize] {
            found = found.hull(value);
        }
        found
    }

    /// Notes an assignment at one of `offsets`, which are not negative, by a statement at `depth`.
    pub fn write(&mut self, offsets: Interval, value: Interval, depth: usize) {
        let is_certain = offsets.min == offsets.max && depth == self.depth;
        for offset in offsets.min as usize..self.values.len().min(offsets.max as usize + 1) {
            self.values[offset] = if is_certain { value } else { self.values[offset].hull(value) };
        }
    }
}

/// The values at `offsets` in a constant `row`.
pub fn in_row(row: &[i64], offsets: Interval) -> Interval {
    if offsets.size() > MOST_FOLLOWED as u128 || offsets.max >= row.len() as i64 {
        return ANY;
    }
    let mut found = Interval::EMPTY;
    for &value in &row[offsets.min as usize..=offsets.max as usize] {
        found = found.hull(Interval::point(value));
    }
    found
}
