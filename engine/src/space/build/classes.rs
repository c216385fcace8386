//! The positions of a game with a symmetry and no `start`: the least of each class in its ranges.

use super::grid::within_limit;
use super::mistakes::judged_again;
use super::{Explored, Lister, Listing};
use crate::model::failure::{Failure, Problem};
use crate::model::job::Job;
use crate::model::parallel;
use crate::model::rules::{DynRules, Status};
use crate::model::schema::Schema;
use crate::model::symmetry::Ordered;
use crate::space::Bounds;
use crate::space::keys::Coder;
use crate::space::keys::KeySet;
use crate::space::symmetry::{Folder, check_affordable, is_proved};
use crate::support::lists::mapped;
use crate::support::memory;
use alloc::vec::Vec;
use core::ops::Range;

/// The tasks in one wave.
const TASKS: usize = 64;

/// Steps through the combinations of the ranges in which some runs of slots ascend.
struct Combinations<'a> {
    bounds: &'a Bounds,
    ascending: Vec<Range<usize>>,
}

/// The classes that one task found.
#[derive(Default)]
struct Found {
    keys: Vec<u64>,
    statuses: Vec<Status>,
}

pub(super) fn list(
    rules: &mut dyn Lister,
    schema: &Schema,
    bounds: &Bounds,
    folder: &Folder,
    job: &mut Job<'_>,
) -> Result<Listing, Failure> {
    let sorted = Combinations::new(bounds, folder.orders(), &|_| true);
    let least_count = within_limit(sorted.count(), bounds, schema, job)?;
    let unsorted = Combinations::new(bounds, folder.orders(), &|array| !is_proved(array, job));
    check_affordable(unsorted.count().unwrap_or(u128::MAX), least_count as u128, job)?;
    // A class whose least order is illegal is in no table, so only here can its other orders be shown illegal too.
    let combinations = if schema.has_legal { unsorted } else { sorted };
    let count =
        combinations.count().and_then(|count| usize::try_from(count).ok()).ok_or(Problem::OutOfMemory)?;
    // That is part of the proof, which is outside the limit on steps.
    let steps_left = rules.steps_left();
    let visits_to_a_class = count.div_ceil(least_count) as i64;
    rules.set_steps_left(steps_left.saturating_mul(visits_to_a_class));
    let coder = Coder::for_ranges(bounds.clone(), folder.clone());
    let batch = job.batch_for(count, rules.is_slow());
    let mut position = mapped(&bounds.slots, &|range| range.min);
    let mut all = Found::default();
    for done in (0..count).step_by(TASKS * batch) {
        let tasks = (count - done).div_ceil(batch).min(TASKS);
        let mut firsts = Vec::new();
        for _ in 0..tasks {
            firsts.push(position.clone());
            (0..batch).for_each(|_| combinations.advance(&mut position));
        }
        let progress = |begun| (done + begun * batch, Some(count));
        let wave = parallel::map(job, rules, 0..tasks, &progress, &|rules, task, _| {
            let len = batch.min(count - done - task * batch);
            Found::among(rules, &coder, folder, &combinations, firsts[task].clone(), len)
        });
        for found in &wave.map_err(|failure| judged_again(failure, rules))? {
            memory::extend(&mut all.keys, &found.keys)?;
            memory::extend(&mut all.statuses, &found.statuses)?;
        }
    }
    rules.set_steps_left(steps_left.min(rules.steps_left() / visits_to_a_class));
    let set = KeySet::new(all.keys, &coder.packing, 0)?;
    Explored::listing(coder, set, all.statuses, &[], false, job)
}

impl Found {
    /// The classes whose least members are among the `len` combinations from `position` on.
    fn among(
        rules: &mut dyn DynRules,
        coder: &Coder,
        folder: &Folder,
        combinations: &Combinations<'_>,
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
            combinations.advance(&mut position);
        }
        Ok(found)
    }
}

impl<'a> Combinations<'a> {
    /// In a least member the first array of each `any_order` entry ascends, so most combinations can be skipped.
    fn new(bounds: &'a Bounds, orders: &[Ordered], may_skip: &dyn Fn(&Ordered) -> bool) -> Self {
        let mut ascending = Vec::new();
        for array in orders {
            if !array.is_joined && array.size == 1 && may_skip(array) {
                ascending.push(array.first_slot..array.first_slot + array.len);
            }
        }
        Self { bounds, ascending }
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
