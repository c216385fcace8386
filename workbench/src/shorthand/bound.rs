//! Works out the largest value of an unknown that is worth searching.
//!
//! That is the largest at which the start is unfinished and can finish within the look-ahead. A first bound
//! comes from a game in which every move is always available, where a binary search is sound because larger
//! heaps stay larger. It is then lowered to a value that really can finish.

use super::{Shorthand, Step};
use crate::input::{Relation, Term, Unknown};

/// Stands for "however large".
const HUGE: i64 = 1 << 60;
/// The positions that lowering the bound may look at. The first bound is safe, so it may stop at any point.
const PATIENCE: u32 = 200_000;
/// A longer look-ahead is taken as unlimited.
const MAX_PLIES: u64 = 40;

struct Start {
    heaps: Vec<i128>,
    goal: i128,
}

impl Shorthand {
    /// The bound for `name`, or the reason why there is none. `plies` is `None` if the look-ahead is unlimited.
    pub fn upper_bound(
        &self,
        name: char,
        start: &[Term],
        unknowns: &[Unknown],
        plies: Option<u64>,
    ) -> Result<i64, &'static str> {
        let goal = self.end.map_or(Term::number(0), |end| end.goal);
        let is_in_start = start.iter().any(|heap| heap.unknown.is_some());
        if start.iter().chain([&goal]).any(|term| term.factor < 0) || is_in_start && goal.unknown.is_some() {
            return Err("none can be worked out for such a start");
        }
        let least = |name| unknowns.iter().find(|unknown| unknown.name == name).map_or(1, Unknown::least);
        let at = |value: i64| {
            let value_of = |unknown| if unknown == name { value } else { least(unknown) };
            Start {
                heaps: start.iter().map(|heap| heap.value(value_of).max(0)).collect(),
                goal: goal.value(value_of),
            }
        };
        let plies = plies.filter(|&plies| plies <= MAX_PLIES);
        if self.rises_to_the_end(start) {
            // The other unknowns, at their least, are as far from the end as they can be.
            return match self.is_finished(&at(HUGE)) {
                true => Ok(last_where(least(name), |value| !self.is_finished(&at(value)))),
                false => Err("a start with an empty heap is unfinished however large it is"),
            };
        }
        let Some(plies) = plies else { return Err("the question looks any number of moves ahead") };
        if self.might_finish(&at(HUGE), plies, !is_in_start) {
            return Err("play can finish soon however large it is");
        }
        let mut bound = last_where(least(name), |value| self.might_finish(&at(value), plies, !is_in_start));
        // With another unknown, a value that cannot finish beside its least may do so beside a larger one.
        let mut patience = if unknowns.len() == 1 { PATIENCE } else { 0 };
        while bound > least(name)
            && (self.is_finished(&at(bound)) && patience > 0
                || !self.can_finish(&mut at(bound), plies, &mut patience))
        {
            (bound, patience) = (bound - 1, patience.saturating_sub(1));
        }
        Ok(bound)
    }

    /// Whether larger unknowns bring `start` nearer to the end, so that the bound leaves out no unfinished start.
    pub fn rises_to_the_end(&self, start: &[Term]) -> bool {
        let is_in_start = start.iter().any(|heap| heap.unknown.is_some());
        self.end.is_some_and(|end| match end.relation {
            Relation::AtLeast | Relation::Above => is_in_start,
            Relation::AtMost | Relation::Below => !is_in_start,
            Relation::Equal => false,
        })
    }

    fn is_finished(&self, start: &Start) -> bool {
        self.end.is_some_and(|end| end.compares(&start.heaps, end.relation, start.goal))
    }

    /// A size from which on a heap always has a move, if there is one.
    pub(super) fn never_stuck_from(&self) -> Option<i64> {
        let mut sizes: Vec<i64> = self.steps.iter().filter_map(Step::available_from).collect();
        // A range holds a second move, which is there when the first may not be repeated.
        sizes.extend(self.steps.iter().filter_map(|step| match *step {
            Step::Add(least, most) | Step::Take(least, most) if least < most => {
                step.available_from().map(|size| size + i64::from(size > 0))
            }
            _ => None,
        }));
        sizes.sort_unstable();
        sizes.get(usize::from(self.no_repeat.is_some())).copied()
    }

    /// False only if play cannot finish within `plies`. The end is sought above the start if `upwards`, else below.
    fn might_finish(&self, start: &Start, plies: u64, upwards: bool) -> bool {
        let reach = |heap: i128, upwards: bool| {
            let results = self.steps.iter().map(|step| step.furthest(heap));
            results.fold(heap, if upwards { i128::max } else { i128::min })
        };
        let can_stick = |heaps: &[i128]| {
            self.never_stuck_from().is_none_or(|size| heaps.iter().all(|&heap| heap < size.into()))
        };
        let can_end = |heaps: &[i128]| {
            self.end.is_some_and(|end| {
                let loose = if upwards { Relation::AtLeast } else { Relation::AtMost };
                end.compares(
                    heaps,
                    if end.relation == Relation::Equal { loose } else { end.relation },
                    start.goal,
                )
            })
        };
        any_sharing(&mut start.heaps.clone(), 0, plies, &|heap| reach(heap, false), &can_stick)
            || any_sharing(&mut start.heaps.clone(), 0, plies, &|heap| reach(heap, upwards), &can_end)
    }

    /// Whether some `plies` moves finish the game. True once patience runs out, or if a repeat could matter.
    fn can_finish(&self, start: &mut Start, plies: u64, patience: &mut u32) -> bool {
        if *patience == 0 || self.is_finished(start) {
            return true;
        }
        let mut choices = 0;
        for heap in 0..start.heaps.len() {
            let before = start.heaps[heap];
            for step in &self.steps {
                for result in step.results(before).take(if plies == 0 { 2 } else { usize::MAX }) {
                    (start.heaps[heap], *patience, choices) =
                        (result, patience.saturating_sub(1), choices + 1);
                    let finishes = plies > 0 && self.can_finish(start, plies - 1, patience);
                    start.heaps[heap] = before;
                    if finishes {
                        return true;
                    }
                }
            }
        }
        choices <= if self.no_repeat.is_some() { start.heaps.len() } else { 0 }
    }
}

/// Whether `test` holds for some way to share `plies` applications of `step` among the heaps from `from` on.
fn any_sharing(
    heaps: &mut [i128],
    from: usize,
    plies: u64,
    step: &dyn Fn(i128) -> i128,
    test: &dyn Fn(&[i128]) -> bool,
) -> bool {
    let Some(&before) = heaps.get(from) else { return test(heaps) };
    let found = (0..=plies).any(|used| {
        let found = any_sharing(heaps, from + 1, plies - used, step, test);
        heaps[from] = step(heaps[from]);
        found
    });
    heaps[from] = before;
    found
}

/// The last value from `least` on at which `holds`, which is true up to some point and false at `HUGE`.
fn last_where(least: i64, holds: impl Fn(i64) -> bool) -> i64 {
    let (mut low, mut high) = (least.clamp(-HUGE, HUGE), HUGE);
    while high - low > 1 {
        let middle = low + (high - low) / 2;
        if holds(middle) { low = middle } else { high = middle }
    }
    low
}
