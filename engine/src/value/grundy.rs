use super::{Backup, Cell, Ending, Reached, Value};
use crate::model::rules::{Status, ValueKind};

/// A Grundy value: the size of the Nim heap that a position is worth. Its cell holds that number.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Nimber(pub u32);

impl Nimber {
    /// As [`Value::finished`], for `const` code.
    #[inline(always)]
    pub const fn finished(ending: Ending) -> Cell {
        if matches!(ending.status, Status::Lost) { Cell(0) } else { Cell::ABSENT }
    }

    /// As [`Value::read`], for `const` code.
    #[inline(always)]
    pub const fn read(cell: Cell) -> Option<Self> {
        if cell.is_mark() { None } else { Some(Self(cell.0 as u32)) }
    }

    /// The cell of two positions side by side. It is absent if either is.
    #[inline(always)]
    pub const fn sum(left: Cell, right: Cell) -> Cell {
        if left.is_mark() || right.is_mark() { Cell::ABSENT } else { Cell(left.0 ^ right.0) }
    }
}

impl Value for Nimber {
    const KIND: ValueKind = ValueKind::Grundy;
    type Backup = LeastExcluded;

    #[inline(always)]
    fn finished(ending: Ending) -> Cell {
        Self::finished(ending)
    }

    #[inline(always)]
    fn read(cell: Cell) -> Option<Self> {
        Self::read(cell)
    }
}

/// Tests that no move keeps the value, and that each smaller one, up to 128, is reached.
#[derive(Debug)]
pub struct LeastExcluded {
    cell: Cell,
    is_kept: bool,
    /// A bit for each small value that a move reaches.
    reached: u128,
}

impl Backup for LeastExcluded {
    fn of(cell: Cell, _: f64, _: ValueKind) -> Self {
        Self { cell, is_kept: false, reached: 0 }
    }

    fn note(&mut self, reached: Reached) {
        self.is_kept |= reached.cell == self.cell;
        self.reached |= 1u128.unbounded_shl(reached.cell.0 as u32);
    }

    fn holds(self) -> bool {
        !self.is_kept && i64::from(self.reached.trailing_ones()) == self.cell.0.min(128)
    }
}
