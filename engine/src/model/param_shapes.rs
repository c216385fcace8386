//! Whether a row of params that may come from anywhere is one that [`params`](crate::model::params) could have laid out.

use crate::support::bytes::Row;

/// What one slot of the row holds. A type is a flat list of these, and each count is of the shapes that follow
/// and describe what is inside.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// A value from the first of these to the second.
    Scalar(i64, i64),
    /// The tag of an `Option`, whose payload has the next slots.
    Tag(usize),
    /// The index of a group of slots.
    Group(usize),
    /// The index of a length, which that many groups of slots follow.
    List(usize),
}

/// Each outermost shape, with those inside it.
fn outermost(mut shapes: &[Shape]) -> impl Iterator<Item = (Shape, &[Shape])> {
    core::iter::from_fn(move || {
        let (&shape, rest) = shapes.split_first()?;
        let count = match shape {
            Shape::Scalar(..) => 0,
            Shape::Tag(count) | Shape::Group(count) | Shape::List(count) => count,
        };
        let inside;
        (inside, shapes) = rest.split_at(count);
        Some((shape, inside))
    })
}

/// How many slots lie side by side.
fn width(shapes: &[Shape]) -> usize {
    outermost(shapes)
        .map(|(shape, inside)| 1 + if let Shape::Tag(_) = shape { width(inside) } else { 0 })
        .sum()
}

/// Whether params of these `shapes` give `row`. Each value and length is shown to `see`, with its param's number.
pub fn has_shapes(row: Row<'_>, shapes: &[Shape], see: &mut dyn FnMut(usize, i64)) -> bool {
    let mut walk = Walk { row, next: width(shapes), param: 0, see };
    let fits = outermost(shapes).enumerate().all(|(param, (shape, inside))| {
        walk.param = param;
        walk.slot(param, shape, inside, true).is_some()
    });
    fits && walk.next == row.0.len()
}

struct Walk<'a> {
    row: Row<'a>,
    /// Where the next group or list must begin.
    next: usize,
    param: usize,
    see: &'a mut dyn FnMut(usize, i64),
}

impl Walk<'_> {
    /// Checks the slot `at` and all inside it. Gives the slot after.
    fn slot(&mut self, at: usize, shape: Shape, inside: &[Shape], is_present: bool) -> Option<usize> {
        let value = self.row.at(at);
        let fits = match shape {
            Shape::Scalar(min, max) => {
                (self.see)(self.param, value);
                (min..=max).contains(&value)
            }
            Shape::Tag(_) => {
                (self.see)(self.param, value);
                return self.slots(at + 1, inside, value == 1).filter(|_| matches!(value, 0 | 1));
            }
            // In the payload of a `None` it leads nowhere.
            Shape::Group(_) | Shape::List(_) if !is_present => {
                (self.see)(self.param, value);
                value == 0
            }
            Shape::Group(_) => value == self.next as i64 && self.items(self.next, 1, inside).is_some(),
            Shape::List(_) => {
                let len = self.row.at(self.next);
                (self.see)(self.param, len);
                value == self.next as i64 && self.items(self.next + 1, len.try_into().ok()?, inside).is_some()
            }
        };
        fits.then_some(at + 1)
    }

    fn slots(&mut self, first: usize, shapes: &[Shape], is_present: bool) -> Option<usize> {
        outermost(shapes).try_fold(first, |at, (shape, inside)| self.slot(at, shape, inside, is_present))
    }

    fn items(&mut self, first: usize, count: usize, shapes: &[Shape]) -> Option<()> {
        let end =
            count.checked_mul(width(shapes))?.checked_add(first).filter(|&end| end <= self.row.0.len())?;
        self.next = end;
        let mut at = first;
        while at < end {
            at = self.slots(at, shapes, true)?;
        }
        Some(())
    }
}
