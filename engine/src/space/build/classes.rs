//! The positions of a game with a symmetry and no `start`: the least of each class in its ranges.

use super::coder::Coder;
use super::grid::within_limit;
use super::key_set::KeySet;
use super::mistakes::judged_again;
use super::{Bounds, Explored, Listing};
use crate::model::failure::Failure;
use crate::model::job::Job;
use crate::model::rules::{Status, Tuning};
use crate::model::schema::Schema;
use crate::space::symmetry::Folder;
use crate::support::{memory, parallel};
use alloc::vec::Vec;
use core::ops::Range;

/// The tasks in one wave.
const TASKS: usize = 64;
/// With no more combinations than this, all are judged, which tests that `legal` keeps to the symmetry.
const FEW: u128 = 1 << 17;

/// Steps through the combinations of the ranges in which some runs of slots ascend.
struct Odometer<'a> {
    bounds: &'a Bounds,
    ascending: Vec<Range<usize>>,
}

/// The classes that one task found.
#[derive(Default)]
struct Found {
    keys: Vec<u64>,
    statuses: Vec<Status>,
}

pub(super) fn list<R: Tuning>(
    rules: &mut R,
    schema: &Schema,
    bounds: &Bounds,
    folder: &Folder,
    job: &mut Job<'_>,
) -> Result<Listing, Failure> {
    let odometer = Odometer::new(bounds, folder, job);
    let count = within_limit(odometer.count(), bounds, schema, job)?;
    let coder = Coder::for_ranges(bounds.clone(), folder.clone());
    let batch = job.batch_for::<R>(count);
    let mut position: Vec<i64> = bounds.slots.iter().map(|range| range.min).collect();
    let mut all = Found::default();
    for done in (0..count).step_by(TASKS * batch) {
        let tasks = (done..count).step_by(batch).take(TASKS).map(|first| {
            let task = (position.clone(), batch.min(count - first));
            (0..batch).for_each(|_| odometer.advance(&mut position));
            task
        });
        let progress = |begun| (done + begun * batch, Some(count));
        let wave = parallel::map_rules(job, rules, tasks.collect(), progress, |rules, (first, len)| {
            Found::among(rules, &coder, folder, &odometer, first, len)
        });
        for found in wave.map_err(|failure| judged_again(failure, rules))? {
            memory::extend(&mut all.keys, &found.keys)?;
            memory::extend(&mut all.statuses, &found.statuses)?;
        }
    }
    let set = KeySet::new(all.keys, &coder.packing, 0)?;
    Explored::listing(coder, set, all.statuses, false, job)
}

impl Found {
    /// The classes whose least members are among the `len` combinations from `position` on.
    fn among<R: Tuning>(
        rules: &mut R,
        coder: &Coder,
        folder: &Folder,
        odometer: &Odometer<'_>,
        mut position: Vec<i64>,
        len: usize,
    ) -> Result<Self, Failure> {
        let mut found = Self::default();
        for _ in 0..len {
            let status = rules.judge(&position).map_err(|fault| Failure::from(fault).at(&position))?;
            if !matches!(status, Status::Illegal | Status::Misfit)
                && folder.represents(rules, &position, &coder.bounds)?
            {
                coder.with_key(&position, |key| Some(memory::extend(&mut found.keys, key))).transpose()?;
                memory::push(&mut found.statuses, status)?;
            }
            odometer.advance(&mut position);
        }
        Ok(found)
    }
}

impl<'a> Odometer<'a> {
    /// In a least member the first array of each `any_order` entry ascends, so most combinations can be skipped.
    fn new(bounds: &'a Bounds, folder: &Folder, job: &Job<'_>) -> Self {
        let all = Self { bounds, ascending: Vec::new() };
        let most = if job.check_symmetry { u32::MAX.into() } else { FEW };
        let most = job.max_positions.map_or(most, |limit| most.min(limit.into()));
        if all.count().is_some_and(|count| count <= most) && !job.is_eager() {
            return all;
        }
        let arrays = folder.orders().iter().filter(|array| !array.is_joined && array.size == 1);
        Self {
            bounds,
            ascending: arrays.map(|array| array.first_slot..array.first_slot + array.len).collect(),
        }
    }

    /// How many combinations there are, if a `u128` holds that.
    fn count(&self) -> Option<u128> {
        let mut count = 1u128;
        for (slot, range) in self.bounds.slots.iter().enumerate() {
            // An ascending run of `n` slots with `k` values each has `k + n - 1` choose `n` combinations.
            let run = self.ascending.iter().find(|run| run.contains(&slot));
            let before = run.map_or(0, |run| slot - run.start) as u128;
            count = count.checked_mul(range.size() + before)? / (before + 1);
        }
        Some(count)
    }

    #[inline]
    fn advance(&self, position: &mut [i64]) {
        self.bounds.advance(position);
        for run in &self.ascending {
            for slot in run.start + 1..run.end {
                position[slot] = position[slot].max(position[slot - 1]);
            }
        }
    }
}
