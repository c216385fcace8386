use super::standing::Standing;
use crate::model::failure::{Failure, Problem};
use crate::model::rules::Status;
use crate::support::memory;
use crate::table::Values;
use crate::value::Cell;
use alloc::vec::Vec;

/// The outcomes that a solver works on, in 1, 2, 4 or 8 bytes each. Marks and the draw sit at the ends of the
/// cell's own range.
#[derive(Clone)]
#[repr(u8)] // A plain tag is quicker to test than a niche.
pub(super) enum Cells {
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
            Cells::Eight(cells) => Self::Eight(Self::words(cells)),
        }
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

    /// The standing at `place`.
    #[inline(always)]
    pub const fn get(&self, place: usize) -> Standing {
        let (cell, top) = self.raw(place);
        Standing::widened(cell, top)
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
    pub const fn longest(width: usize) -> i64 {
        if width == 8 { u32::MAX as i64 } else { (1 << (8 * width - 1)) - 1 - Cell::MARKS }
    }

    /// A standing whose distance is short enough, as a one-byte cell.
    #[inline(always)]
    pub const fn byte(standing: Standing) -> i8 {
        standing.narrowed(i8::MAX as i64) as i8
    }

    /// Fills in the one-byte cell for each status: absent, open or finished.
    pub fn begin(statuses: &[Status], cells: &mut [i8]) {
        let mut place = 0;
        while place < statuses.len() && place < cells.len() {
            cells[place] = Self::byte(Standing::of(statuses[place]));
            place += 1;
        }
    }

    /// `count` cells of `width` bytes that all hold [`Standing::LOST`].
    pub fn zeroed(count: usize, width: usize) -> Result<Self, Failure> {
        Ok(match width {
            1 => Self::One(memory::zeroed(count)?),
            2 => Self::Two(memory::zeroed(count)?),
            4 => Self::Four(memory::zeroed(count)?),
            _ => Self::Eight(memory::zeroed(count)?),
        })
    }

    /// Stores `standing`, first widening every cell if it does not fit.
    #[inline(always)]
    pub fn set(&mut self, place: usize, standing: Standing) -> Result<(), Failure> {
        let plies = standing.plies();
        match self {
            Self::One(cells) if plies <= Self::LONGEST[0] => {
                cells.as_mut_slice()[place] = Self::byte(standing)
            }
            Self::Two(cells) if plies <= Self::LONGEST[1] => {
                cells.as_mut_slice()[place] = standing.narrowed(i16::MAX as i64) as i16;
            }
            Self::Four(cells) if plies <= Self::LONGEST[2] => {
                cells.as_mut_slice()[place] = standing.narrowed(i32::MAX as i64) as i32;
            }
            Self::Eight(cells) if plies <= Self::LONGEST[3] => cells.as_mut_slice()[place] = standing.0,
            _ => return self.widen_and_set(place, standing),
        }
        Ok(())
    }

    #[cold]
    fn widen_and_set(&mut self, place: usize, standing: Standing) -> Result<(), Failure> {
        if self.width() == 8 {
            return Err(Problem::TooLong.into());
        }
        *self = self.resized(self.width() * 2)?;
        self.set(place, standing)
    }

    /// Puts `new` in every cell that holds `old`.
    pub fn replace(&mut self, old: Standing, new: Standing) -> Result<(), Failure> {
        for place in 0..self.count() {
            if self.get(place).is(old) {
                self.set(place, new)?;
            }
        }
        Ok(())
    }

    /// A copy, or an error if there is no memory for one.
    pub fn duplicate(&self) -> Result<Self, Failure> {
        let Self::One(cells) = self else { return self.resized(self.width()) };
        Ok(Self::One(memory::copy(cells)?))
    }

    /// Cells of two bytes, as cells of one if their distances allow.
    pub fn narrowest(wide: Vec<i16>) -> Result<Self, Failure> {
        let mut cells = memory::zeroed::<i8>(wide.len())?;
        let from = wide.as_slice();
        let to = cells.as_mut_slice();
        let mut place = 0;
        let mut too_long = false;
        // Without a branch, so that it is vectorised.
        while place < from.len() && place < to.len() {
            let cell = from[place];
            let is_special = (cell > i16::MAX - Cell::MARKS as i16) | (cell == i16::MIN);
            too_long |= !is_special & (cell ^ (cell >> 15) > Self::LONGEST[0] as i16);
            to[place] = (if is_special { cell ^ 0x80 } else { cell }) as i8;
            place += 1;
        }
        Ok(if too_long { Self::Two(wide) } else { Self::One(cells) })
    }

    /// A copy in cells of `width` bytes, or wider where a standing needs it.
    fn resized(&self, width: usize) -> Result<Self, Failure> {
        let count = self.count();
        let mut copy = Self::zeroed(count, width)?;
        let mut place = 0;
        while place < count {
            let standing = self.get(place);
            // Pages that are never written take no memory.
            if !standing.is(Standing::LOST) {
                copy.set(place, standing)?;
            }
            place += 1;
        }
        Ok(copy)
    }
}
