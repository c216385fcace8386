use super::Cell;

/// A Grundy value: the size of the Nim heap that a position is worth. Its cell holds that number.
#[derive(Debug)]
pub enum Nimber {}

impl Nimber {
    /// The cell of two positions side by side. It is absent if either is.
    #[inline(always)]
    pub const fn sum(left: Cell, right: Cell) -> Cell {
        if left.is_mark() || right.is_mark() { Cell::ABSENT } else { Cell(left.0 ^ right.0) }
    }
}

/// How many values one pass over the moves keeps track of, with no allocator.
const WINDOW: u32 = 1024;

/// Tests that a value is the least that no move reaches, for one window of values.
#[derive(Debug)]
pub(super) struct LeastExcluded {
    first: u32,
    reached: [u64; WINDOW as usize / 64],
}

impl LeastExcluded {
    /// How many windows hold the values up to that of `cell`.
    pub fn passes(cell: Cell) -> u32 {
        cell.0 as u32 / WINDOW + 1
    }

    pub fn new(pass: u32) -> Self {
        Self { first: pass * WINDOW, reached: [0; _] }
    }

    pub fn note(&mut self, cell: Cell) {
        let offset = (cell.0 as u32).wrapping_sub(self.first);
        if offset < WINDOW {
            self.reached[offset as usize / 64] |= 1 << (offset % 64);
        }
    }

    /// Whether, of this window, every value below `value` is reached, and that one is not.
    pub fn allows(&self, value: u32) -> bool {
        let gap = self.reached.iter().position(|&word| word != u64::MAX);
        let least = gap.map_or(WINDOW, |word| 64 * word as u32 + self.reached[word].trailing_ones());
        least == (value - self.first).min(WINDOW)
    }
}
