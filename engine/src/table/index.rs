use super::Store;

/// The values that one slot takes in a grid.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Axis {
    pub min: i64,
    pub size: u64,
}

/// Where one slot lies in a packed record: `bits` bits from `offset`, counted from the most significant.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Column {
    /// The value that is stored as zero.
    pub min: i64,
    pub offset: usize,
    pub bits: u32,
}

/// A stream of bits, most significant first.
#[derive(Debug, Clone)]
pub enum Words {
    /// Compiled in, as big-endian words.
    Static(&'static [u8]),
    /// Solved at run time.
    #[cfg(feature = "alloc")]
    Owned(alloc::vec::Vec<u64>),
}

impl Words {
    #[inline(always)]
    const fn word(&self, at: usize) -> u64 {
        match self {
            Self::Static(bytes) => u64::from_be_bytes(bytes.as_chunks().0[at]),
            #[cfg(feature = "alloc")]
            Self::Owned(words) => words.as_slice()[at],
        }
    }

    /// The value of `column` in the record that begins at bit `record`.
    #[inline(always)]
    const fn read(&self, record: u64, column: &Column) -> i64 {
        if column.bits == 0 {
            return column.min;
        }
        let start = record + column.offset as u64;
        let (at, skipped) = ((start / 64) as usize, (start % 64) as u32);
        let mut bits = self.word(at) << skipped;
        if skipped + column.bits > 64 {
            bits |= self.word(at + 1) >> (64 - skipped);
        }
        column.min.wrapping_add((bits >> (64 - column.bits)) as i64)
    }

    const fn size_in_bytes(&self) -> usize {
        match self {
            Self::Static(bytes) => bytes.len(),
            #[cfg(feature = "alloc")]
            Self::Owned(words) => words.len() * 8,
        }
    }
}

/// Numbers positions in ascending order of their slots.
#[derive(Debug, Clone)]
#[repr(u8)]
pub enum Index {
    /// Every combination of the axes: a place is computed, and nothing is stored.
    Grid(Store<Axis>),
    /// The positions reached from `start`, as `count` sorted records of `record_bits` bits.
    Sorted { columns: Store<Column>, record_bits: u64, count: usize, words: Words },
}

impl Axis {
    /// The place of `position` in the grid of `axes`.
    #[inline(always)]
    pub const fn find(axes: &[Self], position: &[i64]) -> Option<usize> {
        let (axes, _) = axes.split_at(position.len());
        let (mut place, mut slot) = (0, 0);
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
        let (mut rest, mut slot) = (place as u64, position.len() - 1);
        while slot > 0 {
            position[slot] = axes[slot].min + (rest % axes[slot].size) as i64;
            rest /= axes[slot].size;
            slot -= 1;
        }
        position[0] = axes[0].min + rest as i64;
    }
}

impl Index {
    /// The place of `position`, if it has one.
    #[inline(always)]
    pub const fn find(&self, position: &[i64]) -> Option<usize> {
        match self {
            Self::Grid(axes) => Axis::find(axes.as_slice(), position),
            Self::Sorted { columns, record_bits, count, words } => {
                search(columns.as_slice(), *record_bits, *count, words, position)
            }
        }
    }

    /// Writes out the position at `place`.
    #[inline(always)]
    pub const fn position(&self, place: usize, position: &mut [i64]) {
        match self {
            Self::Grid(axes) => Axis::position(axes.as_slice(), place, position),
            Self::Sorted { columns, record_bits, words, .. } => {
                let (columns, mut slot) = (columns.as_slice(), 0);
                while slot < position.len() {
                    position[slot] = words.read(place as u64 * *record_bits, &columns[slot]);
                    slot += 1;
                }
            }
        }
    }

    pub(super) const fn size_in_bytes(&self) -> usize {
        match self {
            Self::Grid(_) => 0,
            Self::Sorted { words, .. } => words.size_in_bytes(),
        }
    }
}

const fn search(
    columns: &[Column],
    record_bits: u64,
    count: usize,
    words: &Words,
    position: &[i64],
) -> Option<usize> {
    let (mut low, mut high) = (0, count);
    'halve: while low < high {
        let middle = low + (high - low) / 2;
        let mut slot = 0;
        while slot < position.len() {
            let stored = words.read(middle as u64 * record_bits, &columns[slot]);
            if stored != position[slot] {
                (low, high) = if stored < position[slot] { (middle + 1, high) } else { (low, middle) };
                continue 'halve;
            }
            slot += 1;
        }
        return Some(middle);
    }
    None
}
