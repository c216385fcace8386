//! The one layout of a table as bytes: a header, and five sections that each name their own layout.

use super::{RawTable, Values};
use crate::space::{Index, Records, SmallIndex, Words};
use crate::support::bytes::{Bytes, number};
#[cfg(feature = "alloc")]
use crate::{
    model::rules::ValueKind,
    support::memory::{self, OutOfMemory},
};
#[cfg(feature = "alloc")]
use alloc::vec::Vec;

pub(super) const MAGIC: [u8; 4] = *b"\x89FGT";
/// Version 1 has the same layout, and a fingerprint that covers less.
pub(super) const VERSION: u64 = 2;
/// The checksum covers all from here on.
pub(super) const CHECKED_FROM: usize = 24;

/// A little-endian number in the header.
#[derive(Clone, Copy)]
pub(super) struct Field {
    at: usize,
    size: usize,
}

impl Field {
    pub const VERSION: Self = Self { at: 4, size: 4 };
    pub const SIZE: Self = Self { at: 8, size: 8 };
    pub const CHECKSUM: Self = Self { at: 16, size: 8 };
    pub const FINGERPRINT: Self = Self { at: 24, size: 8 };
    pub const LEN: Self = Self { at: 32, size: 8 };
    pub const ERROR: Self = Self { at: 40, size: 8 };
    pub const WIDTH: Self = Self { at: 48, size: 3 };
    pub const PARTIAL: Self = Self { at: 51, size: 1 };
    pub const KIND: Self = Self { at: 52, size: 1 };

    pub const fn read(self, header: &[u8]) -> u64 {
        number(header, self.at, self.size)
    }

    #[cfg(feature = "alloc")]
    fn write(self, header: &mut [u8], value: u64) {
        header[self.at..][..self.size].copy_from_slice(&value.to_le_bytes()[..self.size]);
    }
}

/// The sections, in the order in which they follow the header.
#[derive(Clone, Copy)]
pub(super) enum Section {
    Params,
    Slots,
    Cells,
    Ranks,
    Keys,
}

const FIRST_ENTRY: usize = 53;
const ENTRY_SIZE: usize = 7;
pub(super) const HEADER_SIZE: usize = FIRST_ENTRY + 5 * ENTRY_SIZE;

impl Section {
    pub const ALL: [Self; 5] = [Self::Params, Self::Slots, Self::Cells, Self::Ranks, Self::Keys];

    pub const fn layout(self) -> Field {
        Field { at: FIRST_ENTRY + self as usize * ENTRY_SIZE, size: 1 }
    }

    pub const fn size(self) -> Field {
        Field { at: self.layout().at + 1, size: ENTRY_SIZE - 1 }
    }
}

/// The section is empty.
pub(super) const EMPTY: u64 = 0;
/// The layout that files have.
pub(super) const SMALL: u64 = 1;
/// The slots of a grid, or records. This and the next are only compiled in, and never saved.
#[cfg(feature = "alloc")]
pub(super) const PLAIN: u64 = 128;
/// Plain cells have this layout plus their width.
pub(super) const PLAIN_CELLS: u64 = 128;

impl RawTable {
    /// The table that `#[game]` compiled in. `head` is the header, the params and the slots, which the optimiser
    /// should see, and `body` is the rest.
    pub const fn compiled(head: &'static [u8], body: &'static [u8]) -> Self {
        let (params, slots) =
            head.split_at(HEADER_SIZE).1.split_at(Section::Params.size().read(head) as usize);
        let (cells, rest) = body.split_at(Section::Cells.size().read(head) as usize);
        let (ranks, keys) = rest.split_at(Section::Ranks.size().read(head) as usize);
        let len = Field::LEN.read(head) as usize;
        let index = match Section::Keys.layout().read(head) {
            _ if Section::Slots.layout().read(head) == SMALL => {
                Index::Small(SmallIndex { runs: Bytes::Static(slots), keys: Bytes::Static(keys), len })
            }
            EMPTY => Index::Grid(Bytes::Static(slots)),
            _ => Index::Sorted(Records {
                columns: Bytes::Static(slots),
                record_bits: Records::tight_bits(slots.as_chunks().0),
                count: len,
                words: Words::Static(keys.as_chunks().0),
            }),
        };
        Self {
            index,
            cells: compiled_values(Section::Cells.layout().read(head), cells, len),
            ranks: compiled_values(Section::Ranks.layout().read(head), ranks, len),
            len,
            error: f64::from_bits(Field::ERROR.read(head)),
            is_partial: Field::PARTIAL.read(head) == 1,
            params: Bytes::Static(params),
        }
    }
}

const fn compiled_values(layout: u64, bytes: &'static [u8], len: usize) -> Values {
    match layout {
        EMPTY => Values::Zeros,
        SMALL => Values::Small { bytes: Bytes::Static(bytes), len },
        _ => Values::Plain { bytes, width: (layout - PLAIN_CELLS) as usize },
    }
}

/// What the header says that a [`RawTable`] does not know.
#[cfg(feature = "alloc")]
#[derive(Debug, Clone, Copy)]
pub struct Identity {
    pub kind: ValueKind,
    pub fingerprint: u64,
    /// The slots in one position.
    pub width: usize,
}

/// A table as bytes.
#[cfg(feature = "alloc")]
#[derive(Debug)]
pub struct Encoded(pub Vec<u8>);

#[cfg(feature = "alloc")]
impl Encoded {
    /// The header and the params of `table`. The other sections must be added in their order.
    pub(super) fn begin(table: &RawTable, identity: Identity) -> Result<Self, OutOfMemory> {
        let mut header = alloc::vec![0; HEADER_SIZE];
        header[..MAGIC.len()].copy_from_slice(&MAGIC);
        Field::VERSION.write(&mut header, VERSION);
        Field::FINGERPRINT.write(&mut header, identity.fingerprint);
        Field::LEN.write(&mut header, table.len as u64);
        Field::ERROR.write(&mut header, table.error.to_bits());
        Field::WIDTH.write(&mut header, identity.width as u64);
        Field::PARTIAL.write(&mut header, table.is_partial.into());
        Field::KIND.write(&mut header, identity.kind.number().into());
        let mut encoded = Self(header);
        encoded.add_bytes(Section::Params, SMALL, table.params.as_slice())?;
        Ok(encoded)
    }

    /// Adds the section that `write` appends.
    pub(super) fn add(
        &mut self,
        section: Section,
        layout: u64,
        write: &mut dyn FnMut(&mut Vec<u8>) -> Result<(), OutOfMemory>,
    ) -> Result<(), OutOfMemory> {
        let start = self.0.len();
        write(&mut self.0)?;
        let end = self.0.len();
        section.layout().write(&mut self.0, if end == start { EMPTY } else { layout });
        section.size().write(&mut self.0, (end - start) as u64);
        Field::SIZE.write(&mut self.0, end as u64);
        Ok(())
    }

    /// Adds a section that is ready.
    pub(super) fn add_bytes(
        &mut self,
        section: Section,
        layout: u64,
        ready: &[u8],
    ) -> Result<(), OutOfMemory> {
        self.add(section, layout, &mut |bytes| memory::extend(bytes, ready))
    }

    /// Writes the checksum, which only a file needs.
    pub(super) fn seal(&mut self) {
        let checksum = crate::support::checksum::checksum(&self.0[CHECKED_FROM..]);
        Field::CHECKSUM.write(&mut self.0, checksum);
    }

    /// The first argument of [`RawTable::compiled`].
    pub fn head(&self) -> &[u8] {
        let described = Section::Params.size().read(&self.0) + Section::Slots.size().read(&self.0);
        &self.0[..HEADER_SIZE + described as usize]
    }

    /// The second.
    pub fn body(&self) -> &[u8] {
        &self.0[self.head().len()..]
    }
}
