//! The positions of a game without `start`: every combination of its ranges.

use super::space::Space;
use super::{Bounds, Job, Rules, memory, parallel};
use crate::failure::{Failure, Problem};
use crate::schema::Schema;
use crate::score::Status;
use crate::table::{Axis, Cells, Index, Store};
use alloc::vec;
use alloc::vec::Vec;

pub(super) struct Grid {
    bounds: Bounds,
    pub axes: Vec<Axis>,
    pub count: usize,
    /// The least value of the first slot.
    first: i64,
}

impl Grid {
    pub fn new(bounds: Bounds, schema: &Schema, limit: u64) -> Result<Self, Failure> {
        let product = |slots: core::ops::Range<usize>| {
            bounds.slots[slots].iter().try_fold(1u128, |product, range| product.checked_mul(range.size()))
        };
        let count = product(0..bounds.slots.len());
        let Some(count) = count.filter(|&count| count <= u128::from(limit)) else {
            let sizes = schema.layout().map(|(_, slots)| product(slots).unwrap_or(u128::MAX));
            let widest = sizes
                .enumerate()
                .min_by_key(|&(_, size)| core::cmp::Reverse(size))
                .map_or(0, |(field, _)| field);
            return Err(Problem::TooManyCombinations { count, limit, widest }.into());
        };
        let count = isize::try_from(count).map_err(|_| Problem::OutOfMemory)? as usize;
        let axes =
            bounds.slots.iter().map(|range| Axis { min: range.min, size: range.size() as u64 }).collect();
        Ok(Self { first: bounds.slots[0].min, bounds, axes, count })
    }

    pub fn into_index(self) -> Index {
        Index::Grid(Store::Owned(self.axes))
    }

    /// Judges every combination: its cell is absent, finished or open. Also counts the legal ones.
    pub fn classify<R: Rules>(&self, rules: &mut R, job: &mut Job<'_>) -> Result<(Cells, usize), Failure> {
        let (mut cells, batch) = (memory::zeroed::<i8>(self.count)?, job.batch());
        let tasks = cells.chunks_mut(batch).enumerate().collect();
        let done = |begun| (begun * batch, Some(self.count));
        let legal =
            parallel::map(job, rules, R::fork, tasks, done, |rules, (number, cells): (usize, &mut [i8])| {
                let mut position = vec![0; rules.width()];
                let (position, mut legal, mut at) = (&mut position[..rules.width()], 0, 0);
                self.position(number * batch, position);
                while at < cells.len() {
                    let status = rules.judge(position).map_err(|fault| Failure::from(fault).at(position))?;
                    legal += !matches!(status, Status::Illegal) as usize;
                    cells[at] = Cells::byte(status.score());
                    self.bounds.advance(position);
                    at += 1;
                }
                Ok(legal)
            })?;
        Ok((Cells::One(cells), legal.iter().sum()))
    }
}

impl Space for Grid {
    fn axes(&self) -> Option<&[Axis]> {
        Some(&self.axes)
    }

    #[inline(always)]
    fn bounds(&self) -> &Bounds {
        &self.bounds
    }

    #[inline(always)]
    fn position(&self, place: usize, position: &mut [i64]) {
        Axis::position(self.axes.as_slice(), place, position);
    }

    #[inline(always)]
    fn find(&self, position: &[i64]) -> Option<usize> {
        Axis::find(self.axes.as_slice(), position)
    }

    #[inline(always)]
    fn look_up<T: Copy>(&self, position: &[i64], items: &[T]) -> Option<T> {
        match *position {
            // With one slot, the check of the index is the check of the range.
            [only] => items.get(usize::try_from(only.wrapping_sub(self.first) as u64).ok()?).copied(),
            _ => items.get(self.find(position)?).copied(),
        }
    }
}
