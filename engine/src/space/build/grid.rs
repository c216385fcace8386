//! The positions of a game without `start`: every combination of its ranges.

use super::mistakes::{early_mistake, judged_again};
use super::{Lister, Listing, MoveVisitor, Positions, Space, Target};
use crate::model::failure::{Failure, Problem};
use crate::model::interval::Interval;
use crate::model::job::Job;
use crate::model::parallel;
use crate::model::rules::{DynRules, Status, Tuning};
use crate::model::schema::Schema;
use crate::space::Bounds;
use crate::space::{Axis, Index};
use crate::support::lists::mapped;
use crate::support::memory;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

/// The default limit on the combinations of the ranges.
const MAX_COMBINATIONS: u64 = 1 << 32;
/// In a grid larger than this, moves are tried before all positions are judged, to find an early mistake early.
const LARGE: usize = crate::support::capped_power(20);
/// The moves of one position are tried for each so many that are judged.
const JUDGED_PER_TRIAL: usize = 256;

pub(crate) struct Grid {
    bounds: Bounds,
    pub axes: Vec<Axis>,
    count: usize,
    /// The least value of the first slot.
    first: i64,
}

/// `count`, the number of combinations to be judged, unless that is too many. `None` is more than a `u128` holds.
pub(super) fn within_limit(
    count: Option<u128>,
    bounds: &Bounds,
    schema: &Schema,
    job: &Job<'_>,
) -> Result<usize, Failure> {
    let limit = job.max_positions.unwrap_or(MAX_COMBINATIONS);
    let Some(count) = count.filter(|&count| count <= u128::from(limit)) else {
        let mut widest = 0;
        let mut greatest_size = 0;
        for (field, (_, slots)) in schema.layout().enumerate() {
            let size = combinations(&bounds.slots[slots]).unwrap_or(u128::MAX);
            if size > greatest_size {
                widest = field;
                greatest_size = size;
            }
        }
        return Err(Problem::TooManyCombinations { count, limit, widest }.into());
    };
    Ok(isize::try_from(count).map_err(|_| Problem::OutOfMemory)? as usize)
}

fn combinations(ranges: &[Interval]) -> Option<u128> {
    ranges.iter().try_fold(1u128, |product, range| product.checked_mul(range.size()))
}

impl Grid {
    pub fn new(bounds: Bounds, schema: &Schema, job: &Job<'_>) -> Result<Self, Failure> {
        let count = within_limit(combinations(&bounds.slots), &bounds, schema, job)?;
        let axes = mapped(&bounds.slots, &|range| Axis { min: range.min, size: range.size() as u64 });
        Ok(Self { first: bounds.slots[0].min, bounds, axes, count })
    }

    pub fn into_index(self) -> Index {
        Index::grid(&self.axes)
    }

    /// Tries the first few positions of a large grid, before any memory is taken for the rest.
    pub fn try_first_positions(&self, rules: &mut dyn DynRules) -> Result<(), Failure> {
        if self.count <= LARGE { Ok(()) } else { self.try_moves(rules, 0..LARGE / JUDGED_PER_TRIAL) }
    }

    /// It tries no more moves than positions are judged meanwhile, since one position may have as many as there are positions.
    fn try_moves(&self, rules: &mut dyn DynRules, places: Range<usize>) -> Result<(), Failure> {
        let most_moves = (places.len() * JUDGED_PER_TRIAL) as u64;
        early_mistake(rules, self, places, most_moves)
    }

    /// Judges every combination, in bands that double.
    pub fn classify(self, rules: &mut dyn Lister, job: &mut Job<'_>) -> Result<Listing, Failure> {
        let mut statuses = memory::with_capacity(self.count)?;
        let mut len = 0;
        while statuses.len() < self.count {
            let first = statuses.len();
            self.try_moves(rules, first / 2 / JUDGED_PER_TRIAL..first / JUDGED_PER_TRIAL)?;
            statuses.resize(self.count.min(LARGE.max(2 * first)), Status::Illegal);
            len += self.classify_band(rules, first, &mut statuses[first..], job)?;
        }
        Ok(Listing { positions: Positions::Grid(self), statuses, winners: Vec::new(), len })
    }

    /// Judges the places from `first` on into `statuses`, on every core, and counts the legal ones.
    fn classify_band(
        &self,
        rules: &mut dyn Lister,
        first: usize,
        statuses: &mut [Status],
        job: &mut Job<'_>,
    ) -> Result<usize, Failure> {
        let batch = job.batch();
        let done = |begun| (first + begun * batch, Some(self.count));
        let legal = parallel::map(job, rules, statuses.chunks_mut(batch), &done, &|rules, task, statuses| {
            rules.judge_grid(self, first + task * batch, statuses)
        });
        Ok(legal.map_err(|failure| judged_again(failure, rules))?.iter().sum())
    }

    /// The same on one.
    #[inline(always)]
    pub(super) fn judge<R: Tuning>(
        &self,
        rules: &mut R,
        first: usize,
        statuses: &mut [Status],
    ) -> Result<usize, Failure> {
        let mut position = vec![0; rules.width()];
        let position = &mut position[..rules.width()];
        self.position(first, position);
        let mut legal = 0;
        let mut at = 0;
        while at < statuses.len() {
            statuses[at] = match rules.judge(position) {
                Ok(Status::Illegal | Status::Misfit) => Status::Illegal,
                Ok(status) => {
                    legal += 1;
                    status
                }
                Err(fault) => return Err(Failure::from(fault).at(position)),
            };
            self.bounds.advance(position);
            at += 1;
        }
        Ok(legal)
    }
}

impl Space for Grid {
    #[inline(always)]
    fn count(&self) -> usize {
        self.count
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

    #[inline(never)]
    fn follow_apart(&self, rules: &mut dyn DynRules, position: &[i64]) -> Result<Target, Failure> {
        self.bounds.admitted(rules.judge(position), position).map(Target::Outside)
    }

    fn visit_moves(
        &self,
        rules: &mut dyn Lister,
        places: &[usize],
        visit: &mut MoveVisitor<'_>,
    ) -> Result<(), Failure> {
        rules.follow_in_grid(self, places, visit)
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
