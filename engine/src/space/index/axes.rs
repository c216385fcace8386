//! Positions that are every combination of some ranges: a place is computed, and nothing is stored.

/// The values that one slot takes in a grid.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Axis {
    pub min: i64,
    pub size: u64,
}

impl Axis {
    /// The place of `position` in the grid of `axes`.
    #[inline(always)]
    pub const fn find(axes: &[Self], position: &[i64]) -> Option<usize> {
        let axes = axes.split_at(position.len()).0;
        let mut place = 0;
        let mut slot = 0;
        while slot < position.len() {
            let along = position[slot].wrapping_sub(axes[slot].min) as u64;
            if along >= axes[slot].size {
                return None;
            }
            place = place * axes[slot].size + along;
            slot += 1;
        }
        Some(place as usize)
    }

    /// Writes out the position at `place` in the grid of `axes`.
    #[inline(always)]
    pub const fn position(axes: &[Self], place: usize, position: &mut [i64]) {
        let mut rest = place as u64;
        let mut slot = position.len() - 1;
        while slot > 0 {
            position[slot] = axes[slot].min + (rest % axes[slot].size) as i64;
            rest /= axes[slot].size;
            slot -= 1;
        }
        position[0] = axes[0].min + rest as i64;
    }
}

/// The axes of a table, each as two words: its least value and its size.
#[derive(Clone, Copy)]
pub(super) struct StoredAxes<'a>(pub &'a [[u8; 8]]);

impl StoredAxes<'_> {
    #[inline(always)]
    pub const fn find(self, position: &[i64]) -> Option<usize> {
        let words = self.0.split_at(2 * position.len()).0;
        let mut place = 0;
        let mut slot = 0;
        while slot < position.len() {
            let along = position[slot].wrapping_sub(i64::from_le_bytes(words[2 * slot])) as u64;
            let size = u64::from_le_bytes(words[2 * slot + 1]);
            if along >= size {
                return None;
            }
            place = place * size + along;
            slot += 1;
        }
        Some(place as usize)
    }

    #[inline(always)]
    pub const fn position(self, place: usize, position: &mut [i64]) {
        let mut rest = place as u64;
        let mut slot = position.len() - 1;
        while slot > 0 {
            let size = u64::from_le_bytes(self.0[2 * slot + 1]);
            position[slot] = i64::from_le_bytes(self.0[2 * slot]) + (rest % size) as i64;
            rest /= size;
            slot -= 1;
        }
        position[0] = i64::from_le_bytes(self.0[0]) + rest as i64;
    }
}
