//! Checks all that reading a file in place relies on.

use super::LoadError;
use super::error::Cause;
use crate::model::param_shapes::{Shape, has_shapes};
use crate::model::rules::ValueKind;
use crate::space::{Index, SmallIndex};
use crate::support::bytes::Bytes;
use crate::support::checksum::checksum;
use crate::support::stream::Stream;
use crate::table::format::{CHECKED_FROM, EMPTY, Field, HEADER_SIZE, MAGIC, SMALL, Section, VERSION};
use crate::table::{RawTable, Values};

/// The bytes that every version begins with: the magic number, the version, the size and the checksum.
pub(super) const PREAMBLE_SIZE: usize = CHECKED_FROM;
const MALFORMED: Cause = Cause::Damaged("its parts do not fit together");

/// The checksums of a game's description.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Fingerprint {
    /// What files are written with.
    pub current: u64,
    /// What files in version 1 of the format have.
    pub first: u64,
    /// Whether the rules depend on nothing that `current` leaves out.
    pub is_complete: bool,
}

/// What a game's files are known by.
#[derive(Debug, Clone, Copy)]
pub struct Signature<'a> {
    pub fingerprint: Fingerprint,
    /// The slots in one position.
    pub width: usize,
    pub params: &'a [Shape],
    /// The slots whose top bit is the opposite of what version 1 of the format has.
    pub flipped: &'a [usize],
}

impl Signature<'_> {
    /// Whether `file`, if it opens, must be the table of these rules. If not, its values are to be audited.
    pub fn vouches_for(&self, file: &[u8]) -> bool {
        self.fingerprint.is_complete && Field::VERSION.read(file) == VERSION
    }

    #[cfg(feature = "alloc")]
    pub fn identity(&self, kind: ValueKind) -> crate::table::Identity {
        crate::table::Identity { kind, fingerprint: self.fingerprint.current, width: self.width }
    }
}

/// The size that the file which begins with `bytes` says it has.
pub(super) fn stated_size(bytes: &[u8]) -> Result<u64, Cause> {
    if !bytes.starts_with(&MAGIC) && !MAGIC.starts_with(bytes) {
        Err(Cause::NotATable)
    } else if bytes.len() < PREAMBLE_SIZE {
        Err(Cause::CutOff { size: bytes.len() })
    } else {
        Ok(Field::SIZE.read(bytes))
    }
}

/// The kind of value that a file says it holds. Nothing else is checked.
pub fn kind_of(bytes: &[u8]) -> Option<ValueKind> {
    ValueKind::numbered(Field::KIND.read(bytes))
}

/// Whether a file holds expectations in version 1, which records no best moves. It will do only if its values
/// [show](crate::probe::Probe::shows_best_move) them.
pub fn lacks_best_moves(bytes: &[u8]) -> bool {
    Field::VERSION.read(bytes) == 1 && kind_of(bytes).is_some_and(ValueKind::has_chance)
}

/// Checks that the file is as it was saved, and in a format that is known.
fn check_whole(bytes: &[u8]) -> Result<(), Cause> {
    let size = stated_size(bytes)?;
    let is_intact = checksum(&bytes[CHECKED_FROM..]) == Field::CHECKSUM.read(bytes);
    let version = Field::VERSION.read(bytes);
    if is_intact && size != bytes.len() as u64 {
        Err(Cause::Damaged("it misstates its size"))
    } else if size > bytes.len() as u64 {
        Err(Cause::CutOff { size: bytes.len() })
    } else if size < bytes.len() as u64 {
        Err(Cause::Damaged("it goes on past its end"))
    } else if !is_intact {
        Err(Cause::Damaged("its checksum does not match"))
    } else if version > VERSION {
        Err(Cause::Newer)
    } else if version == 0 || bytes.len() < HEADER_SIZE {
        Err(MALFORMED)
    } else if Section::ALL.iter().any(|section| section.layout().read(bytes) > SMALL) {
        Err(Cause::Newer)
    } else {
        Ok(())
    }
}

fn check_header(bytes: &[u8], wanted: ValueKind, signature: &Signature<'_>) -> Result<(), Cause> {
    let found = kind_of(bytes).ok_or(Cause::Newer)?;
    let Fingerprint { current, first, .. } = signature.fingerprint;
    let fingerprint = if Field::VERSION.read(bytes) == VERSION { current } else { first };
    if Field::FINGERPRINT.read(bytes) != fingerprint || Field::WIDTH.read(bytes) != signature.width as u64 {
        return Err(Cause::OtherFingerprint);
    }
    if found.number() != wanted.number() {
        return Err(Cause::OtherKind { found, wanted });
    }
    let mut sizes = 0;
    let mut are_named_rightly = true;
    for section in &Section::ALL {
        sizes += section.size().read(bytes);
        are_named_rightly &= (section.layout().read(bytes) == EMPTY) == (section.size().read(bytes) == 0);
    }
    let error = f64::from_bits(Field::ERROR.read(bytes));
    let is_sound = sizes == (bytes.len() - HEADER_SIZE) as u64
        && are_named_rightly
        && Field::LEN.read(bytes) > 0
        && Field::PARTIAL.read(bytes) <= 1
        && error.is_finite()
        && error.is_sign_positive();
    if is_sound { Ok(()) } else { Err(MALFORMED) }
}

fn values(bytes: Bytes, len: usize) -> Result<Values, Cause> {
    if Stream::is_sound(bytes.as_slice(), len) { Ok(Values::Small { bytes, len }) } else { Err(MALFORMED) }
}

impl RawTable {
    /// The table in a file, which must hold values of this kind for the game with this signature.
    pub fn open(mut bytes: Bytes, kind: ValueKind, signature: &Signature<'_>) -> Result<Self, LoadError> {
        check_whole(bytes.as_slice())?;
        check_header(bytes.as_slice(), kind, signature)?;
        let mut take = |size| bytes.take_front(size).ok_or(Cause::OutOfMemory);
        let header = take(HEADER_SIZE)?;
        let header = header.as_slice();
        let len = usize::try_from(Field::LEN.read(header)).map_err(|_| Cause::OutOfMemory)?;
        let flipped = if Field::VERSION.read(header) == 1 { signature.flipped } else { &[] };
        let mut take = |section: Section| take(section.size().read(header) as usize);
        let params = take(Section::Params)?;
        let runs = take(Section::Slots)?;
        let cells = take(Section::Cells)?;
        let ranks = take(Section::Ranks)?;
        let index = SmallIndex { runs, keys: take(Section::Keys)?, len };
        if !index.is_sound(signature.width) || !params.as_slice().len().is_multiple_of(8) {
            return Err(MALFORMED.into());
        }
        let table = Self {
            index: Index::Small(index.with_flipped(flipped).ok_or(Cause::OtherFingerprint)?),
            cells: values(cells, len)?,
            ranks: if ranks.as_slice().is_empty() { Values::Zeros } else { values(ranks, len)? },
            len,
            error: f64::from_bits(Field::ERROR.read(header)),
            is_partial: Field::PARTIAL.read(header) == 1,
            params,
        };
        if !has_shapes(table.params(), signature.params, &mut |_, _| {}) {
            return Err(Cause::Damaged("its params do not fit their types").into());
        }
        Ok(table)
    }
}
