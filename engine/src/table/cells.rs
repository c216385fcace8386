use super::Values;
use crate::failure::{Failure, Problem};
use crate::memory;
use crate::score::Score;
use alloc::vec::Vec;

/// The scores that a solver works on, in 1, 2, 4 or 8 bytes each. Marks and the draw sit at the ends of the
/// cell's own range.
#[derive(Debug, Clone)]
#[repr(u8)] // A plain tag is quicker to test than a niche.
pub enum Cells {
    /// Distances up to 124.
    One(Vec<i8>),
    /// Distances up to 32,764.
    Two(Vec<i16>),
    /// Distances up to about two thousand million.
    Four(Vec<i32>),
    /// Any distance.
    Eight(Vec<i64>),
}

impl From<Cells> for Values {
    fn from(cells: Cells) -> Self {
        match cells {
            Cells::One(cells) => Self::One(cells),
            Cells::Two(cells) => Self::Two(cells),
            Cells::Four(cells) => Self::Four(cells),
            Cells::Eight(cells) => Self::Eight(cells),
        }
    }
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

impl Cells {
    /// The cell at `place`, and the greatest value of its type.
    #[inline(always)]
    const fn raw(&self, place: usize) -> (i64, i64) {
        match self {
            Self::One(cells) => (cells.as_slice()[place] as i64, i8::MAX as i64),
            Self::Two(cells) => (cells.as_slice()[place] as i64, i16::MAX as i64),
            Self::Four(cells) => (cells.as_slice()[place] as i64, i32::MAX as i64),
            Self::Eight(cells) => (cells.as_slice()[place], i64::MAX),
        }
    }

    /// The score at `place`.
    #[inline(always)]
    pub const fn get(&self, place: usize) -> Score {
        let (cell, top) = self.raw(place);
        widen(cell, top)
    }

    /// How many cells there are, absent ones included.
    #[inline(always)]
    pub const fn count(&self) -> usize {
        match self {
            Self::One(cells) => cells.len(),
            Self::Two(cells) => cells.len(),
            Self::Four(cells) => cells.len(),
            Self::Eight(cells) => cells.len(),
        }
    }

    /// The bytes in one cell.
    pub const fn width(&self) -> usize {
        match self {
            Self::One(_) => 1,
            Self::Two(_) => 2,
            Self::Four(_) => 4,
            Self::Eight(_) => 8,
        }
    }
}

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

    /// Puts `new` in every cell that holds `old`.
    pub(crate) fn replace(&mut self, old: Score, new: Score) -> Result<(), Failure> {
        (0..self.count())
            .try_for_each(|place| if self.get(place).is(old) { self.set(place, new) } else { Ok(()) })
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
