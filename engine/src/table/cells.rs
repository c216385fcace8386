#[cfg(feature = "alloc")]
use crate::failure::{Failure, Problem};
#[cfg(feature = "alloc")]
use crate::memory;
use crate::score::{Folded, Score};
#[cfg(feature = "alloc")]
use alloc::vec::Vec;

/// Added to each compiled-in cell, so that common cells are printable: rustc reads an escaped byte of a
/// literal several times slower than a plain one.
pub(super) const BIAS: i64 = 0x4040_4040_4040_4040;

/// Scores in 1, 2, 4 or 8 bytes each. Marks and the draw sit at the ends of the cell's own range.
#[derive(Debug, Clone)]
#[repr(u8)] // A plain tag is quicker to test than a niche.
pub enum Cells {
    /// Compiled in: little-endian cells of `width` bytes, each folded and with the bias added.
    Static { bytes: &'static [u8], width: usize },
    /// Distances up to 124.
    #[cfg(feature = "alloc")]
    One(Vec<i8>),
    /// Distances up to 32,764.
    #[cfg(feature = "alloc")]
    Two(Vec<i16>),
    /// Distances up to about two thousand million.
    #[cfg(feature = "alloc")]
    Four(Vec<i32>),
    /// Any distance.
    #[cfg(feature = "alloc")]
    Eight(Vec<i64>),
}

/// Moves marks and the draw from the ends of a narrow cell, whose greatest value is `top`, to those of a score.
#[inline(always)]
pub(crate) const fn widen(cell: i64, top: i64) -> Score {
    if cell > top - Score::MARKS {
        Score(cell + (i64::MAX - top))
    } else if cell == !top {
        Score::DRAW
    } else {
        Score(cell)
    }
}

/// The inverse of `widen`, for a score that fits.
#[cfg(feature = "alloc")]
#[inline(always)]
pub(crate) const fn narrow(score: Score, top: i64) -> i64 {
    if score.is_mark() {
        score.0 - (i64::MAX - top)
    } else if score.is(Score::DRAW) {
        !top
    } else {
        score.0
    }
}

/// The cell at `place` of a compiled-in table, and the greatest value of its type.
#[inline(always)]
const fn read(bytes: &[u8], width: usize, place: usize) -> (Folded, i64) {
    macro_rules! read {
        ($cell:ty) => {{
            let cell = <$cell>::from_le_bytes(bytes.as_chunks().0[place]);
            (Folded(cell.wrapping_sub(BIAS as $cell) as u64), (<$cell>::MAX / 2) as i64)
        }};
    }
    match width {
        1 => read!(u8),
        2 => read!(u16),
        4 => read!(u32),
        _ => read!(u64),
    }
}

impl Cells {
    /// The cell at `place`, and the greatest value of its type.
    #[inline(always)]
    const fn raw(&self, place: usize) -> (i64, i64) {
        match self {
            Self::Static { bytes, width } => {
                let (folded, top) = read(bytes, *width, place);
                (folded.unfolded().0, top)
            }
            #[cfg(feature = "alloc")]
            Self::One(cells) => (cells.as_slice()[place] as i64, i8::MAX as i64),
            #[cfg(feature = "alloc")]
            Self::Two(cells) => (cells.as_slice()[place] as i64, i16::MAX as i64),
            #[cfg(feature = "alloc")]
            Self::Four(cells) => (cells.as_slice()[place] as i64, i32::MAX as i64),
            #[cfg(feature = "alloc")]
            Self::Eight(cells) => (cells.as_slice()[place], i64::MAX),
        }
    }

    /// The score at `place`.
    #[inline(always)]
    pub const fn get(&self, place: usize) -> Score {
        let (cell, top) = self.raw(place);
        widen(cell, top)
    }

    /// The win or loss at `place`. `None` for anything else, and for the widest cells, which are too rare to hurry.
    #[inline(always)]
    pub(super) const fn decided(&self, place: usize) -> Option<Folded> {
        macro_rules! decided {
            ($folded:expr, $top:expr) => {{
                let folded: Folded = $folded;
                if folded.0 >> 1 <= ($top as i64 - Score::MARKS) as u64 { Some(folded) } else { None }
            }};
        }
        match self {
            Self::Static { bytes, width } => {
                let (folded, top) = read(bytes, *width, place);
                decided!(folded, top)
            }
            #[cfg(feature = "alloc")]
            Self::One(cells) => decided!(Score(cells.as_slice()[place] as i64).folded(), i8::MAX),
            #[cfg(feature = "alloc")]
            Self::Two(cells) => decided!(Score(cells.as_slice()[place] as i64).folded(), i16::MAX),
            #[cfg(feature = "alloc")]
            Self::Four(_) | Self::Eight(_) => None,
        }
    }

    /// How many cells there are, absent ones included.
    #[inline(always)]
    pub const fn count(&self) -> usize {
        match self {
            Self::Static { bytes, width } => bytes.len() / *width,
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

    /// The bytes in one cell.
    pub const fn width(&self) -> usize {
        match self {
            Self::Static { width, .. } => *width,
            #[cfg(feature = "alloc")]
            Self::One(_) => 1,
            #[cfg(feature = "alloc")]
            Self::Two(_) => 2,
            #[cfg(feature = "alloc")]
            Self::Four(_) => 4,
            #[cfg(feature = "alloc")]
            Self::Eight(_) => 8,
        }
    }
}

#[cfg(feature = "alloc")]
impl Cells {
    const LONGEST: [i64; 4] = [Self::longest(1), Self::longest(2), Self::longest(4), Self::longest(8)];

    /// The greatest distance that a cell of `width` bytes holds.
    pub(crate) const fn longest(width: usize) -> i64 {
        if width == 8 { u32::MAX as i64 } else { (1 << (8 * width - 1)) - 1 - Score::MARKS }
    }

    /// A finished, open or absent position as a one-byte cell.
    #[inline(always)]
    pub(crate) const fn byte(score: Score) -> i8 {
        narrow(score, i8::MAX as i64) as i8
    }

    /// `count` cells of `width` bytes that all hold [`Score::LOST`].
    pub(crate) fn zeroed(count: usize, width: usize) -> Result<Self, Failure> {
        Ok(match width {
            1 => Self::One(memory::zeroed(count)?),
            2 => Self::Two(memory::zeroed(count)?),
            4 => Self::Four(memory::zeroed(count)?),
            _ => Self::Eight(memory::zeroed(count)?),
        })
    }

    /// Stores `score`, first widening every cell if it does not fit.
    #[inline(always)]
    pub(crate) fn set(&mut self, place: usize, score: Score) -> Result<(), Failure> {
        let plies = score.plies();
        match self {
            Self::One(cells) if plies <= Self::LONGEST[0] => cells.as_mut_slice()[place] = Self::byte(score),
            Self::Two(cells) if plies <= Self::LONGEST[1] => {
                cells.as_mut_slice()[place] = narrow(score, i16::MAX as i64) as i16;
            }
            Self::Four(cells) if plies <= Self::LONGEST[2] => {
                cells.as_mut_slice()[place] = narrow(score, i32::MAX as i64) as i32;
            }
            Self::Eight(cells) if plies <= Self::LONGEST[3] => cells.as_mut_slice()[place] = score.0,
            _ => return self.widen_and_set(place, score),
        }
        Ok(())
    }

    #[cold]
    fn widen_and_set(&mut self, place: usize, score: Score) -> Result<(), Failure> {
        if self.width() == 8 {
            return Err(Problem::TooLong.into());
        }
        *self = self.resized(self.width() * 2)?;
        self.set(place, score)
    }

    /// A copy, or an error if there is no memory for one.
    pub(crate) fn duplicate(&self) -> Result<Self, Failure> {
        let Self::One(cells) = self else { return self.resized(self.width()) };
        let mut copy = memory::with_capacity(cells.len())?;
        copy.extend_from_slice(cells);
        Ok(Self::One(copy))
    }

    /// Cells of two bytes, as cells of one if their distances allow.
    pub(crate) fn narrowest(wide: Vec<i16>) -> Result<Self, Failure> {
        let mut cells = memory::zeroed::<i8>(wide.len())?;
        let (from, to) = (wide.as_slice(), cells.as_mut_slice());
        let (mut place, mut too_long) = (0, false);
        // Without a branch, so that it is vectorised.
        while place < from.len() && place < to.len() {
            let (cell, marks) = (from[place], Score::MARKS as i16);
            let is_special = (cell > i16::MAX - marks) | (cell == i16::MIN);
            too_long |= !is_special & (cell ^ (cell >> 15) > Self::LONGEST[0] as i16);
            to[place] = (if is_special { cell ^ 0x80 } else { cell }) as i8;
            place += 1;
        }
        Ok(if too_long { Self::Two(wide) } else { Self::One(cells) })
    }

    /// A copy in cells of `width` bytes, or wider where a score needs it.
    fn resized(&self, width: usize) -> Result<Self, Failure> {
        let count = self.count();
        let mut copy = Self::zeroed(count, width)?;
        let mut place = 0;
        while place < count {
            let score = self.get(place);
            // Pages that are never written take no memory.
            if !score.is(Score::LOST) {
                copy.set(place, score)?;
            }
            place += 1;
        }
        Ok(copy)
    }
}
