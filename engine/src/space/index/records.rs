//! Positions as sorted records of bits, which are found by binary search.

use crate::support::bytes::Bytes;

/// Where one slot lies in a record: `bits` bits from `offset`, counted from the most significant.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Column {
    /// The value that is stored as zero.
    pub min: i64,
    pub offset: usize,
    pub bits: u32,
}

impl Column {
    /// `columns` as a table keeps them, in two words each.
    #[cfg(feature = "alloc")]
    pub fn bytes(columns: &[Self]) -> Bytes {
        let words = |column: &Self| [column.min, (column.offset as i64) << 8 | i64::from(column.bits)];
        Bytes::of_words(crate::support::lists::mapped(columns, &words).as_flattened())
    }

    #[inline(always)]
    const fn read(columns: &[[u8; 8]], slot: usize) -> Self {
        let extent = u64::from_le_bytes(columns[2 * slot + 1]);
        Self {
            min: i64::from_le_bytes(columns[2 * slot]),
            offset: (extent >> 8) as usize,
            bits: extent as u8 as u32,
        }
    }
}

/// A stream of bits, most significant first.
#[derive(Debug, Clone)]
pub enum Words {
    /// Compiled in, as little-endian words.
    Static(&'static [[u8; 8]]),
    /// Left where a solver put them.
    #[cfg(feature = "alloc")]
    Owned(alloc::vec::Vec<u64>),
}

impl Words {
    #[inline(always)]
    const fn word(&self, at: usize) -> u64 {
        match self {
            Self::Static(words) => u64::from_le_bytes(words[at]),
            #[cfg(feature = "alloc")]
            Self::Owned(words) => words.as_slice()[at],
        }
    }

    /// The number in the `bits` bits from `start`.
    #[inline(always)]
    const fn read(&self, start: u64, bits: u32) -> u64 {
        if bits == 0 {
            return 0;
        }
        let at = (start / 64) as usize;
        let skipped = (start % 64) as u32;
        let mut window = self.word(at) << skipped;
        if skipped + bits > 64 {
            window |= self.word(at + 1) >> (64 - skipped);
        }
        window >> (64 - bits)
    }

    const fn len(&self) -> usize {
        match self {
            Self::Static(words) => words.len(),
            #[cfg(feature = "alloc")]
            Self::Owned(words) => words.len(),
        }
    }
}

/// Ascending records. Bits that no column has are zero.
#[derive(Debug, Clone)]
pub struct Records {
    /// The [`Column`] of each slot.
    pub columns: Bytes,
    pub record_bits: u64,
    pub count: usize,
    pub words: Words,
}

/// The slots of a position that lie in the first word of a record, packed as they are there.
struct Prefix {
    key: u64,
    bits: u32,
    slots: usize,
}

impl Records {
    /// The bits in a record that ends with the last of `columns`.
    pub const fn tight_bits(columns: &[[u8; 8]]) -> u64 {
        let last = Column::read(columns, columns.len() / 2 - 1);
        last.offset as u64 + last.bits as u64
    }

    /// `None` if a slot does not fit its column.
    #[inline(always)]
    const fn prefix(columns: &[[u8; 8]], position: &[i64]) -> Option<Prefix> {
        let mut prefix = Prefix { key: 0, bits: 0, slots: 0 };
        while prefix.slots < position.len() {
            let column = Column::read(columns, prefix.slots);
            let stored = position[prefix.slots].wrapping_sub(column.min) as u64;
            if column.bits < 64 && stored >> column.bits != 0 {
                return None;
            }
            if column.bits > 0 {
                if column.offset + column.bits as usize > 64 {
                    break;
                }
                prefix.bits = column.offset as u32 + column.bits;
                prefix.key |= stored << (64 - prefix.bits);
            }
            prefix.slots += 1;
        }
        prefix.key = prefix.key.unbounded_shr(64 - prefix.bits);
        Some(prefix)
    }

    pub(super) const fn find(&self, position: &[i64]) -> Option<usize> {
        let columns = self.columns.words();
        let Some(prefix) = Self::prefix(columns, position) else { return None };
        let mut low = 0;
        let mut high = self.count;
        while low < high {
            let middle = low + (high - low) / 2;
            let key = self.words.read(middle as u64 * self.record_bits, prefix.bits);
            let mut is_less = key < prefix.key;
            if key == prefix.key {
                let mut slot = prefix.slots;
                while slot < position.len() && self.slot(columns, middle, slot) == position[slot] {
                    slot += 1;
                }
                if slot == position.len() {
                    return Some(middle);
                }
                is_less = self.slot(columns, middle, slot) < position[slot];
            }
            if is_less { low = middle + 1 } else { high = middle }
        }
        None
    }

    #[inline(always)]
    const fn slot(&self, columns: &[[u8; 8]], place: usize, slot: usize) -> i64 {
        let column = Column::read(columns, slot);
        let stored = self.words.read(place as u64 * self.record_bits + column.offset as u64, column.bits);
        column.min.wrapping_add(stored as i64)
    }

    #[inline]
    pub(super) const fn position(&self, place: usize, position: &mut [i64]) {
        let columns = self.columns.words();
        let mut slot = 0;
        while slot < position.len() {
            position[slot] = self.slot(columns, place, slot);
            slot += 1;
        }
    }

    pub(super) const fn size_in_bytes(&self) -> usize {
        self.words.len() * 8
    }
}
