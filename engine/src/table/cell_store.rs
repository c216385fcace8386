//! One cell for each place of a table.

use crate::support::bytes::Bytes;
#[cfg(feature = "alloc")]
use crate::support::memory::{self, OutOfMemory};
use crate::support::stream::{Bookmark, Stream, unzigzag};
use crate::value::Cell;
#[cfg(feature = "alloc")]
use alloc::vec::Vec;

/// Added to each compiled-in cell, so that common cells are printable: rustc reads an escaped byte of a
/// literal several times slower than a plain one.
pub(super) const BIAS: i64 = 0x4040_4040_4040_4040;

/// The word that stands for `cell` in the small layout: 0 for `VOID`, and then 0, -1, 1, -2…
#[cfg(feature = "alloc")]
#[inline(always)]
pub(super) const fn stored(cell: Cell) -> u64 {
    crate::support::stream::zigzag(cell.0).wrapping_add(1)
}

const fn small_cell(bytes: &Bytes, len: usize, place: usize, mark: &mut Bookmark) -> i64 {
    unzigzag(Stream::open(bytes.as_slice(), len).word(place, mark).wrapping_sub(1))
}

/// Cells of 1, 2, 4 or 8 bytes each, [narrowed](Cell::narrowed) to that width, or in the small layout.
#[derive(Debug, Clone)]
#[repr(u8)] // A plain tag is quicker to test than a niche.
pub enum Values {
    /// None is stored, and each is 0.
    Zeros,
    /// Compiled in: little-endian, with the bias added.
    Plain { bytes: &'static [u8], width: usize },
    /// A stream of `len` cells, as `stored` gives them.
    Small { bytes: Bytes, len: usize },
    /// Left where a solver put them, as are the next three.
    #[cfg(feature = "alloc")]
    One(Vec<i8>),
    #[cfg(feature = "alloc")]
    Two(Vec<i16>),
    #[cfg(feature = "alloc")]
    Four(Vec<i32>),
    /// Each as its [word](Cell::word).
    #[cfg(feature = "alloc")]
    Eight(Vec<i64>),
}

/// Evaluates `$then` with the narrow cell at `$place` and the greatest value of its type, in an arm for each width.
macro_rules! with_narrow {
    ($values:expr, $place:expr, |$narrow:ident, $top:ident| $then:expr) => {{
        macro_rules! arm {
            ($cell:ty, $value:expr) => {{
                let $narrow = $value as i64;
                let $top = <$cell>::MAX as i64;
                $then
            }};
        }
        macro_rules! plain {
            ($cell:ty, $bytes:expr) => {
                arm!($cell, <$cell>::from_le_bytes($bytes.as_chunks().0[$place]).wrapping_sub(BIAS as $cell))
            };
        }
        match $values {
            Values::Zeros => arm!(i8, 0),
            Values::Small { bytes, len } => {
                let mut mark = Bookmark::NONE;
                arm!(i64, small_cell(bytes, *len, $place, &mut mark))
            }
            Values::Plain { bytes, width: 1 } => plain!(i8, bytes),
            Values::Plain { bytes, width: 2 } => plain!(i16, bytes),
            Values::Plain { bytes, width: 4 } => plain!(i32, bytes),
            Values::Plain { bytes, .. } => plain!(i64, bytes),
            #[cfg(feature = "alloc")]
            Values::One(cells) => arm!(i8, cells.as_slice()[$place]),
            #[cfg(feature = "alloc")]
            Values::Two(cells) => arm!(i16, cells.as_slice()[$place]),
            #[cfg(feature = "alloc")]
            Values::Four(cells) => arm!(i32, cells.as_slice()[$place]),
            #[cfg(feature = "alloc")]
            Values::Eight(cells) => arm!(i64, Cell::of_word(cells.as_slice()[$place]).0),
        }
    }};
}

impl Values {
    /// The cell at `place`.
    #[inline(always)]
    pub const fn get(&self, place: usize) -> Cell {
        with_narrow!(self, place, |narrow, top| Cell::widened(narrow, top))
    }

    /// The same, reading on from `mark`, which makes a walk in ascending order quick in the small layout.
    #[inline(always)]
    pub const fn get_from(&self, place: usize, mark: &mut Bookmark) -> Cell {
        match self {
            Self::Small { bytes, len } => Cell(small_cell(bytes, *len, place, mark)),
            _ => self.get(place),
        }
    }

    /// The stream that holds the cells. It is empty in any other layout than the small one.
    #[cfg(feature = "alloc")]
    pub(super) const fn stream_bytes(&self) -> &[u8] {
        if let Self::Small { bytes, .. } = self { bytes.as_slice() } else { &[] }
    }

    /// The cell at `place` if it is [ordinary](Cell::is_ordinary) and quick to read.
    #[inline(always)]
    pub(super) const fn ordinary(&self, place: usize) -> Option<Cell> {
        let is_quick = match self {
            Self::Plain { .. } => true,
            // Testing for the two common widths is quicker than a jump table.
            #[cfg(feature = "alloc")]
            Self::One(_) | Self::Two(_) => true,
            _ => false,
        };
        if !is_quick {
            return None;
        }
        with_narrow!(self, place, |narrow, top| {
            if Cell(narrow).is_ordinary(top) { Some(Cell(narrow)) } else { None }
        })
    }

    /// How many cells are stored, absent ones included.
    #[inline(always)]
    pub const fn count(&self) -> usize {
        match self {
            Self::Zeros => 0,
            Self::Plain { bytes, width } => bytes.len() / *width,
            Self::Small { len, .. } => *len,
            #[cfg(feature = "alloc")]
            Self::One(cells) => cells.len(),
            #[cfg(feature = "alloc")]
            Self::Two(cells) => cells.len(),
            #[cfg(feature = "alloc")]
            Self::Four(cells) => cells.len(),
            #[cfg(feature = "alloc")]
            Self::Eight(cells) => cells.len(),
        }
    }

    /// The memory that the cells take.
    pub const fn size_in_bytes(&self) -> usize {
        match self {
            Self::Zeros => 0,
            Self::Plain { bytes, .. } => bytes.len(),
            Self::Small { bytes, .. } => bytes.as_slice().len(),
            #[cfg(feature = "alloc")]
            Self::One(cells) => cells.len(),
            #[cfg(feature = "alloc")]
            Self::Two(cells) => cells.len() * 2,
            #[cfg(feature = "alloc")]
            Self::Four(cells) => cells.len() * 4,
            #[cfg(feature = "alloc")]
            Self::Eight(cells) => cells.len() * 8,
        }
    }

    /// The [words](Cell::word) of `cells`.
    #[cfg(feature = "alloc")]
    pub fn words(mut cells: Vec<i64>) -> Vec<i64> {
        for cell in &mut cells {
            *cell = Cell(*cell).word();
        }
        cells
    }

    /// The cells of these [`words`](Cell::word), in as few bytes each as hold them all.
    #[cfg(feature = "alloc")]
    pub fn narrowest(words: Vec<i64>) -> Result<Self, OutOfMemory> {
        let mut greatest = 0;
        for &word in &words {
            let Cell(cell) = Cell::of_word(word);
            let is_special = Cell(cell).is_mark() | Cell(cell).is(Cell::VOID);
            greatest = greatest.max(if is_special { 0 } else { cell ^ (cell >> 63) });
            if greatest > i32::MAX as i64 {
                break;
            }
        }
        macro_rules! try_width {
            ($variant:ident, $cell:ty) => {
                if Cell(greatest).is_ordinary(<$cell>::MAX.into()) {
                    let narrow = &mut |place: usize| {
                        Cell::of_word(words[place]).narrowed(<$cell>::MAX.into()) as $cell
                    };
                    return Ok(Self::$variant(memory::tabulate(words.len(), narrow)?));
                }
            };
        }
        try_width!(One, i8);
        try_width!(Two, i16);
        try_width!(Four, i32);
        Ok(Self::Eight(words))
    }
}
