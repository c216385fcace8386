//! Sets of combinations of the unknowns. They are kept as runs, so their size costs nothing.

use foregone_workbench::input::Ranges;
use std::ops::Range;

/// The combinations for which a query holds, ascending. Each has a value for each unknown.
#[derive(Debug, Clone)]
pub struct Members {
    pub(crate) ranges: Ranges,
    /// Of the combinations' numbers. They neither touch nor overlap.
    runs: Vec<Range<u64>>,
}

/// Members that differ only in the last unknown, which rises by one.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Run {
    pub first: Vec<i64>,
    pub len: u64,
}

impl Members {
    /// From disjoint runs in any order.
    pub(super) fn new(ranges: &Ranges, mut runs: Vec<Range<u64>>) -> Self {
        runs.sort_unstable_by_key(|run| run.start);
        runs.dedup_by(|next, last| {
            let touches = last.end == next.start;
            if touches {
                last.end = next.end;
            }
            touches
        });
        Self { ranges: ranges.clone(), runs }
    }

    /// Those with these values.
    pub(crate) fn of(ranges: &Ranges, members: &[Vec<i64>]) -> Self {
        let numbers = members.iter().map(|member| ranges.number(member));
        Self::new(ranges, numbers.map(|number| number..number + 1).collect())
    }

    /// Whether the combination with these values is one.
    pub(crate) fn contains(&self, values: &[i64]) -> bool {
        let mut each = self.ranges.each.iter().zip(values);
        each.all(|(range, value)| (range.min..=range.max).contains(value)) && {
            let number = self.ranges.number(values);
            let next = self.runs.partition_point(|run| run.end <= number);
            self.runs.get(next).is_some_and(|run| run.contains(&number))
        }
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    /// Each member. There may be far too many to go through.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Vec<i64>> {
        self.runs.iter().cloned().flatten().map(|number| self.ranges.combination(number))
    }

    /// The members, run by run.
    pub(crate) fn runs(&self) -> impl DoubleEndedIterator<Item = Run> {
        let row = self.ranges.each.last().map_or(1, |last| last.size());
        self.runs.iter().flat_map(move |run| {
            (run.start / row..=(run.end - 1) / row).map(move |number| {
                let first = run.start.max(number * row);
                Run { first: self.ranges.combination(first), len: run.end.min((number + 1) * row) - first }
            })
        })
    }

    /// Those that are not in `other`, which must have the same unknowns and ranges.
    pub(crate) fn without(&self, other: &Self) -> Self {
        let mut runs = Vec::new();
        for run in &self.runs {
            let mut from = run.start;
            let first = other.runs.partition_point(|hole| hole.end <= run.start);
            for hole in other.runs[first..].iter().take_while(|hole| hole.start < run.end) {
                runs.extend((from < hole.start).then_some(from..hole.start));
                from = hole.end;
            }
            runs.extend((from < run.end).then_some(from..run.end));
        }
        Self { ranges: self.ranges.clone(), runs }
    }

    /// How many there are.
    pub fn count(&self) -> u64 {
        self.runs.iter().map(|run| run.end - run.start).sum()
    }
}
