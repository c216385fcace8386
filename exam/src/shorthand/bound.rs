//! Works out how large an unknown, or a heap, can usefully be.
//!
//! Each bound rests on an estimate for all the values beyond it at once, so it is safe whatever the moves are.

use super::Shorthand;
use super::moves::{Action, Target};
use super::region::Region;
use super::step::Step;
use crate::catalogue as say;
use foregone_workbench::error::Parsed;
use foregone_workbench::estimate::Span;
use foregone_workbench::input::{Relation, Term, Unknown};

/// A longer look-ahead is not followed.
const MAX_PLIES: u64 = 20_000;
/// Where more regions than this are reached at once, one that holds them all is followed.
const MAX_REGIONS: usize = 200;
/// The most remainders of a heap that are tried one by one.
const MAX_PERIOD: i64 = 1000;

impl Shorthand {
    /// The largest value of `unknown` at which the start is unfinished and may finish within `plies`, or the
    /// reason why there is none. `plies` is `None` if the look-ahead is unlimited.
    pub fn upper_bound(
        &self,
        unknown: &Unknown,
        start: &[Term],
        all: &[Unknown],
        plies: Option<u64>,
    ) -> Parsed<i64> {
        let starts = |values| self.starts_with(unknown, values, start, all);
        let is_unfinished = |values| self.is_ended(&starts(values)) != Span::YES;
        if let Some(bound) = unknown.last_where(is_unfinished) {
            return Ok(bound);
        }
        let goal = self.end.map(|end| end.goal);
        let is_in_both = goal.is_some_and(|goal| goal.unknown.is_some()) && has_unknown(start);
        if is_in_both || start.iter().chain(&goal).any(|term| term.factor < 0) {
            return Err(say::no_bound_for_such_a_start());
        }
        let rises = |relation| matches!(relation, Relation::AtLeast | Relation::Above) == has_unknown(start);
        if self.end.is_some_and(|end| end.relation != Relation::Equal && rises(end.relation)) {
            return Err(say::no_bound_with_an_empty_heap());
        }
        let plies = plies.ok_or_else(say::no_bound_on_looking_ahead)?;
        if plies > MAX_PLIES {
            return Err(say::looks_too_far_ahead(MAX_PLIES));
        }
        // With one heap, or far ahead, it is the extremes that matter.
        let most_regions = if self.heaps == 1 || plies > 40 { 1 } else { MAX_REGIONS };
        let bound = unknown.last_where(|values| self.may_finish(starts(values), plies, most_regions));
        let bound = bound.ok_or_else(say::may_finish_however_large)?;
        // Where play ends at one exact size, that size is the last that can finish, and is finished already.
        Ok(if is_unfinished(Span::between(bound, bound)) { bound } else { bound - 1 })
    }

    /// Whether every start is finished in which `unknown` is above `bound`.
    pub fn is_over_beyond(&self, unknown: &Unknown, bound: i64, start: &[Term], all: &[Unknown]) -> bool {
        self.is_ended(&self.starts_with(unknown, Span::from(bound.saturating_add(1)), start, all))
            == Span::YES
    }

    /// The starts in which `unknown` has these `values`, and the others any of theirs.
    fn starts_with(&self, unknown: &Unknown, values: Span, start: &[Term], all: &[Unknown]) -> Region {
        self.starts(start, |name| match all.iter().find(|other| other.name == name) {
            Some(other) if name != unknown.name => other.span(),
            _ => values,
        })
    }

    /// False only if play cannot finish within `plies` from anywhere in `start`. Following more regions at
    /// once tells more.
    pub(super) fn may_finish(&self, start: Region, plies: u64, most_regions: usize) -> bool {
        let mut regions = vec![start.forgetting()];
        for _ in 0..=plies {
            if regions
                .iter()
                .any(|region| self.is_ended(region) != Span::NO || !self.is_never_stuck_in(region))
            {
                return true;
            }
            let branches = regions.iter().flat_map(|region| self.branches(region, 0));
            regions = branches.map(|branch| branch.region.forgetting()).collect();
            regions.sort_unstable();
            regions.dedup();
            if regions.len() > most_regions {
                regions = Vec::from_iter(regions.into_iter().reduce(Region::hull));
            }
        }
        false
    }

    /// Whether there is surely a move everywhere in `region`, whatever was played before.
    pub(super) fn is_never_stuck_in(&self, region: &Region) -> bool {
        let region = region.forgetting();
        if (0..self.heaps).any(|heap| self.has_a_move_for_each_remainder(&region, heap)) {
            return true;
        }
        if self.actions.iter().all(|action| action.target != Target::Larger) {
            return self.has_enough_moves(&region, None);
        }
        // One of the heaps is the larger, even where it cannot be told which.
        let least = region.values[..self.heaps].iter().map(|heap| heap.min).max().unwrap_or(0);
        (0..self.heaps).filter(|&heap| region.values[heap].max >= least).all(|heap| {
            let mut narrowed = region;
            narrowed.values[heap].min = least;
            self.has_enough_moves(&narrowed, Some(heap))
        })
    }

    /// For moves such as one for even heaps and one for odd, of which no span can tell that one is always available.
    /// A step that a heap allows is also allowed by every larger heap with the same remainders.
    fn has_a_move_for_each_remainder(&self, region: &Region, heap: usize) -> bool {
        let has_conditions = self.actions.iter().any(|action| action.condition.is_some());
        if !has_conditions || self.no_repeat.is_some() || self.only_to.is_some() {
            return false;
        }
        let mut period = 1;
        let mut periodic: Vec<&Action> = Vec::new();
        for action in
            self.actions.iter().filter(|action| matches!(action.target, Target::Any | Target::Heap(_)))
        {
            let [only] = action.parts[..] else { continue };
            let divisors = action.condition.as_ref().map(|it| it.divisors_of(self.heap_names()[heap]));
            let Some(mut divisors) = divisors.unwrap_or(Some(Vec::new())).filter(|_| only.heap == heap)
            else {
                continue;
            };
            if let Step::Scale(scale) = only.step {
                divisors.push(scale.reduced().over);
            }
            for divisor in divisors {
                let mut multiples = (period..=MAX_PERIOD).step_by(period as usize);
                let Some(common) = multiples.find(|multiple| multiple % divisor == 0) else { return false };
                period = common;
            }
            periodic.push(action);
        }
        let least = region.values[heap].min;
        (least..least.saturating_add(period.into())).all(|size| {
            let mut narrowed = *region;
            narrowed.values[heap] = Span::only(size);
            let mut branches = Vec::new();
            periodic.iter().for_each(|action| self.branch(action, &narrowed, Span::YES, 1, &mut branches));
            branches.iter().any(|branch| branch.is_available == Span::YES)
        })
    }

    fn has_enough_moves(&self, region: &Region, larger: Option<usize>) -> bool {
        let mut branches = Vec::new();
        let mut first_code = None;
        self.actions.iter().any(|action| {
            let heap = action.parts[0].heap;
            let is_known = action.target == Target::Larger && larger == Some(heap);
            let is_available = if is_known { Span::YES } else { self.is_target(action.target, heap, region) };
            self.branch(action, region, is_available, 2, &mut branches);
            // Of two different moves, one is left when the other may not be repeated.
            let mut sure = branches.drain(..).filter(|branch| branch.is_available == Span::YES);
            sure.any(|branch| {
                self.no_repeat.is_none() || *first_code.get_or_insert(branch.code.min) != branch.code.min
            })
        })
    }

    /// Whether an unfinished position may have no move.
    pub(crate) fn can_be_stuck(&self) -> bool {
        let least_unfinished = self.least_unfinished();
        // The goal is a param of the description, so it may be anything.
        !self.is_never_stuck_in(&self.region(std::iter::repeat(Span::from(least_unfinished)), Span::from(0)))
    }

    /// `--end` finishes play wherever a heap is smaller.
    pub(crate) fn least_unfinished(&self) -> i64 {
        match self.end {
            Some(end)
                if end.goal.unknown.is_none() && (self.heaps == 1 || end.measure == super::Measure::Any) =>
            {
                match end.relation {
                    Relation::AtMost => end.goal.constant.saturating_add(1),
                    Relation::Below => end.goal.constant,
                    _ => 0,
                }
            }
            _ => 0,
        }
    }

    /// The largest heap that a move can leave in an unfinished position, if `--end-if` or `--only-to` shows one.
    pub(super) fn cap_by_expressions(&self) -> Option<i64> {
        self.end_if.as_ref().or(self.only_to.as_ref())?;
        let goal = self.goal(|_| Span::from(0));
        Unknown { name: 'S', min: Some(0), max: None }.last_where(|large| {
            (0..self.heaps).any(|heap| {
                let heaps = (0..).map(|other| if other == heap { large } else { Span::from(0) });
                let region = self.region(heaps, goal);
                self.may_be_reached(&region).and(|| !self.is_ended(&region)) != Span::NO
            })
        })
    }
}

fn has_unknown(start: &[Term]) -> bool {
    start.iter().any(|heap| heap.unknown.is_some())
}
