//! Writes the plain layout, which `#[game]` compiles in unless the game is `compact`.

use super::cell_store::BIAS;
use super::format::{Encoded, Identity, PLAIN, PLAIN_CELLS, Section};
use super::{RawTable, Values};
use crate::model::interval::Interval;
use crate::space::{Column, Index};
use crate::support::lists::{sum, tabulate};
use crate::support::memory;
use crate::support::memory::OutOfMemory;
use crate::value::Cell;
use alloc::vec;
use alloc::vec::Vec;

impl RawTable {
    /// This solved table in the plain layout, with its positions packed as tightly as they go.
    pub fn to_plain(&self, identity: Identity) -> Result<Encoded, OutOfMemory> {
        let mut encoded = Encoded::begin(self, identity)?;
        let columns = match &self.index {
            Index::Grid(axes) => {
                encoded.add_bytes(Section::Slots, PLAIN, axes.as_slice())?;
                None
            }
            _ => {
                let columns = self.tight_columns(identity.width);
                encoded.add_bytes(Section::Slots, PLAIN, Column::bytes(&columns).as_slice())?;
                Some(columns)
            }
        };
        add_values(&mut encoded, Section::Cells, &self.cells)?;
        add_values(&mut encoded, Section::Ranks, &self.ranks)?;
        if let Some(columns) = columns {
            encoded.add(Section::Keys, PLAIN, &mut |bytes| self.append_records(&columns, bytes))?;
        }
        Ok(encoded)
    }

    fn for_each_record(&self, width: usize, mut visit: impl FnMut(&[i64])) {
        let mut position = vec![0; width];
        let position = position.as_mut_slice();
        let count = self.cells.count();
        let mut place = 0;
        while place < count {
            self.index.position(place, position);
            visit(position);
            place += 1;
        }
    }

    fn tight_columns(&self, width: usize) -> Vec<Column> {
        let mut seen = vec![Interval::EMPTY; width];
        let intervals = seen.as_mut_slice();
        self.for_each_record(width, |position| Interval::include_all(intervals, position));
        let mut offset = 0;
        tabulate(width, &mut |slot| {
            let values = seen[slot];
            let column = Column { min: values.min, offset, bits: values.bits() };
            offset += column.bits as usize;
            column
        })
    }

    fn append_records(&self, columns: &[Column], bytes: &mut Vec<u8>) -> Result<(), OutOfMemory> {
        let record_bits = sum(0..columns.len(), &|slot| columns[slot].bits as usize);
        memory::reserve(bytes, record_bits.saturating_mul(self.cells.count()) / 8 + 8)?;
        let mut pending = 0u128;
        let mut pending_bits = 0;
        self.for_each_record(columns.len(), |position| {
            let mut slot = 0;
            while slot < columns.len() {
                let Column { min, bits, .. } = columns[slot];
                pending = pending << bits | position[slot].wrapping_sub(min) as u64 as u128;
                pending_bits += bits;
                if pending_bits >= 64 {
                    pending_bits -= 64;
                    bytes.extend_from_slice(&((pending >> pending_bits) as u64).to_le_bytes());
                }
                slot += 1;
            }
        });
        // A lone position takes no bits, but a table without keys would be read as a grid.
        if pending_bits > 0 || record_bits == 0 {
            bytes.extend_from_slice(&((pending << (64 - pending_bits)) as u64).to_le_bytes());
        }
        Ok(())
    }
}

fn add_values(encoded: &mut Encoded, section: Section, values: &Values) -> Result<(), OutOfMemory> {
    // Macros are built unoptimised, so this is a plain loop that makes a call only where the cell changes.
    macro_rules! add_biased {
        ($cells:expr, $cell:ty, $of_zero:expr) => {{
            const WIDTH: usize = size_of::<$cell>();
            let cells: &[$cell] = $cells;
            let mut all = memory::zeroed::<u8>(cells.len() * WIDTH)?;
            let out = all.as_chunks_mut::<WIDTH>().0;
            let count = cells.len();
            let mut last = $of_zero;
            let mut biased = [BIAS as u8; WIDTH];
            let mut place = 0;
            while place < count {
                if cells[place] != last {
                    last = cells[place];
                    biased = (last ^ $of_zero).wrapping_add(BIAS as $cell).to_le_bytes();
                }
                out[place] = biased;
                place += 1;
            }
            encoded.add_bytes(section, PLAIN_CELLS + WIDTH as u64, &all)
        }};
    }
    match values {
        Values::Zeros => Ok(()),
        Values::One(cells) => add_biased!(cells, i8, 0),
        Values::Two(cells) => add_biased!(cells, i16, 0),
        Values::Four(cells) => add_biased!(cells, i32, 0),
        Values::Eight(cells) => add_biased!(cells, i64, Cell(0).word()),
        Values::Plain { .. } | Values::Small { .. } => {
            unreachable!("only a table that has just been solved is compiled in")
        }
    }
}
