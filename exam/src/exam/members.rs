//! Sets of combinations of the unknowns. They are kept as runs, so their size costs nothing.

use foregone_workbench::input::Ranges;
use serde::Serialize;
use std::ops::Range;

/// The combinations for which a query holds, ascending. Each has a value for each unknown.
#[derive(Debug, Clone)]
pub struct Members {
    ranges: Ranges,
    /// Of the combinations' numbers. They neither touch nor overlap.
    runs: Vec<Range<u64>>,
}

/// Members that differ only in the last unknown, which rises by one.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Run {
    pub first: Vec<i64>,
    pub len: u64,
}

/// What the exam asks of a set.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Summary {
    pub count: u64,
    /// The two least members, ascending, or as many as there are.
    pub least: Vec<Vec<i64>>,
    /// The two greatest, likewise.
    pub greatest: Vec<Vec<i64>>,
    /// With one unknown, the sum of the members.
    pub sum: Option<i128>,
}

/// Adds `run`, which lies after all of `runs`.
pub(super) fn extend(runs: &mut Vec<Range<u64>>, run: Range<u64>) {
    match runs.last_mut() {
        Some(last) if last.end == run.start => last.end = run.end,
        _ => runs.push(run),
    }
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
    pub fn contains(&self, values: &[i64]) -> bool {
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
    pub fn runs(&self) -> impl DoubleEndedIterator<Item = Run> {
        let row = self.ranges.each.last().map_or(1, |last| last.size());
        self.runs.iter().flat_map(move |run| {
            (run.start / row..=(run.end - 1) / row).map(move |number| {
                let first = run.start.max(number * row);
                Run { first: self.ranges.combination(first), len: run.end.min((number + 1) * row) - first }
            })
        })
    }

    /// Those that are not in `other`, which must have the same unknowns and ranges.
    pub fn without(&self, other: &Self) -> Self {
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

    /// Its count, extremes and sum.
    pub fn summary(&self) -> Summary {
        let mut greatest: Vec<_> = self.iter().rev().take(2).collect();
        greatest.reverse();
        let sum_of =
            |run: Run| i128::from(run.len) * (2 * i128::from(run.first[0]) + i128::from(run.len) - 1) / 2;
        Summary {
            count: self.runs.iter().map(|run| run.end - run.start).sum(),
            least: self.iter().take(2).collect(),
            greatest,
            sum: (self.ranges.each.len() == 1).then(|| self.runs().map(sum_of).sum()),
        }
    }
}

/// As its [`Run`]s.
impl Serialize for Members {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.runs())
    }
}
