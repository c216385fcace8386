//! Lays a solved table out as the one byte string that `#[game]` compiles in.

use super::cells::BIAS;
use super::{Axis, Cells, Column, Index, RawTable};
use crate::score::Score;
use alloc::vec;
use alloc::vec::Vec;

/// A table ready to be compiled in.
#[derive(Debug)]
pub struct Export {
    /// The cells, then the records of a sorted index.
    pub bytes: Vec<u8>,
    /// The bytes in one cell.
    pub width: usize,
    /// How many cells there are.
    pub count: usize,
    pub index: ExportedIndex,
}

/// What [`Index`] holds, less its records.
#[derive(Debug)]
pub enum ExportedIndex {
    Grid(Vec<Axis>),
    Sorted { columns: Vec<Column>, record_bits: u64 },
}

/// Macros are built unoptimised, so this is a plain loop that makes a call only where the cell changes.
macro_rules! biased_bytes {
    ($cells:expr, $cell:ty) => {{
        const WIDTH: usize = size_of::<$cell>();
        let cells: &[$cell] = $cells;
        let mut bytes = vec![0; cells.len() * WIDTH];
        let (out, count, mut place) = (bytes.as_chunks_mut::<WIDTH>().0, cells.len(), 0);
        let (mut last, mut biased) = (0, [BIAS as u8; WIDTH]);
        while place < count {
            let cell = cells[place];
            if cell != last {
                let folded = Score(cell as i64).folded().0 as $cell;
                (last, biased) = (cell, folded.wrapping_add(BIAS as $cell).to_le_bytes());
            }
            out[place] = biased;
            place += 1;
        }
        bytes
    }};
}

impl RawTable {
    /// The bytes and layout of this table, with its positions packed as tightly as they go.
    pub fn export(&self) -> Export {
        let mut bytes = match &self.cells {
            Cells::Static { bytes, .. } => bytes.to_vec(),
            Cells::One(cells) => biased_bytes!(cells, i8),
            Cells::Two(cells) => biased_bytes!(cells, i16),
            Cells::Four(cells) => biased_bytes!(cells, i32),
            Cells::Eight(cells) => biased_bytes!(cells, i64),
        };
        let index = match &self.index {
            Index::Grid(axes) => ExportedIndex::Grid(axes.as_slice().to_vec()),
            Index::Sorted { columns, .. } => {
                let columns = self.tight_columns(columns.as_slice().len());
                self.append_records(&columns, &mut bytes);
                let record_bits = columns.iter().map(|column| u64::from(column.bits)).sum();
                ExportedIndex::Sorted { columns, record_bits }
            }
        };
        Export { bytes, width: self.cells.width(), count: self.cells.count(), index }
    }

    fn for_each_position(&self, width: usize, mut visit: impl FnMut(&[i64])) {
        let mut position = vec![0; width];
        for place in 0..self.cells.count() {
            self.index.position(place, &mut position);
            visit(&position);
        }
    }

    fn tight_columns(&self, width: usize) -> Vec<Column> {
        let mut seen = vec![crate::space::build::Interval::EMPTY; width];
        self.for_each_position(width, |position| {
            crate::space::build::Interval::include_all(&mut seen, position)
        });
        let mut offset = 0;
        let columns = seen.iter().map(|values| {
            let column = Column { min: values.min, offset, bits: values.bits() };
            offset += column.bits as usize;
            column
        });
        columns.collect()
    }

    fn append_records(&self, columns: &[Column], bytes: &mut Vec<u8>) {
        let (mut pending, mut pending_bits) = (0u128, 0);
        self.for_each_position(columns.len(), |position| {
            for (column, value) in columns.iter().zip(position) {
                pending = pending << column.bits | u128::from(value.wrapping_sub(column.min) as u64);
                pending_bits += column.bits;
                if pending_bits >= 64 {
                    pending_bits -= 64;
                    bytes.extend_from_slice(&((pending >> pending_bits) as u64).to_be_bytes());
                }
            }
        });
        if pending_bits > 0 {
            bytes.extend_from_slice(&((pending << (64 - pending_bits)) as u64).to_be_bytes());
        }
    }
}
