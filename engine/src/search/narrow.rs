//! Chooses the thresholds that close in on a value.

use super::scale::{Approach, Bracket, LEAST_SCORE, outcome, overflow};
use super::store::{Entry, hash};
use super::terrain::Scratch;
use super::walk::Test;
use super::{Inquiry, Result};
use crate::Outcome;
use crate::model::failure::{Failure, Problem, SearchProblem};
use crate::model::rules::{Tuning, ValueKind};
use crate::value::Cell;
use alloc::vec::Vec;

/// From this many plies on, a game may well be endless, so a walk without a horizon gets its turns.
const FAR: u32 = 64;

/// How far the horizon of one side moves next. It aims to make each test a few times the work of the last.
#[derive(Clone, Copy)]
struct Pace {
    step: i64,
    work: u64,
}

impl Pace {
    #[inline]
    fn adapt(&mut self, work: u64) {
        if work < 64 || work < 8 * self.work {
            self.step = self.step.saturating_mul(2);
        } else if work > 32 * self.work {
            self.step = (self.step / 2).max(1);
        }
        self.work = work;
    }
}

impl<R: Tuning> Inquiry<'_, R> {
    /// The cell that a table would have for `position`.
    pub fn value(&mut self, position: &[i64]) -> Result<Cell> {
        let value = self.exact(position).map_err(|failure| self.explained(failure, position))?;
        Ok(self.scale.cell(value))
    }

    /// The same, if the game has values of that `kind`.
    pub fn value_as(&mut self, kind: ValueKind, position: &[i64]) -> Result<Cell> {
        match self.scale.objection_to(kind) {
            Some(reason) => Err(Problem::Unsupported(reason).into()),
            None => self.value(position),
        }
    }

    /// Whether the player to move wins, or has a score above 0.
    pub fn wins(&mut self, position: &[i64]) -> Result<bool> {
        self.reaches(position, 1).map_err(|failure| self.explained(failure, position))
    }

    /// The outcome of `position` if it is a win, or else if it is a loss, within `plies`.
    pub fn within(&mut self, position: &[i64], is_win: bool, plies: u32) -> Result<Option<Outcome>> {
        let value = self.scale.of_cost(plies.into());
        let threshold = if is_win { value } else { 1 - value };
        if self.reaches(position, threshold)? != is_win {
            return Ok(None);
        }
        Ok(Some(outcome(self.exact(position)?)))
    }

    /// Adds what is known of `position` to a failure that only says why the search stopped.
    #[cold]
    pub(super) fn explained(&self, mut failure: Failure, position: &[i64]) -> Failure {
        if let Problem::Search(SearchProblem::Stopped { known, .. }) = &mut failure.0.problem {
            *known = self.scale.text(self.known.unwrap_or(self.scale.open));
            failure.0.from = Some(position.into());
            failure.0.choice = None;
        }
        failure
    }

    /// What `ends` and `at_least` say of a position, which must be legal.
    pub(super) fn assess(&mut self, position: &[i64]) -> Result<Bracket> {
        let judged = self.guide().judge(position).map_err(|failure| failure.reaching(position))?;
        let mut known = judged.ok_or_else(|| Failure::from(Problem::IllegalPosition).at(position))?;
        if self.searcher.terrain.hints.has_bound && !known.is_exact() {
            known.high = known.high.min(self.guide().bound(position)?);
        }
        Ok(known)
    }

    /// The position that stands for a legal one, and what is known of it with no search.
    pub(super) fn recall(&mut self, position: &[i64]) -> Result<(Vec<i64>, Bracket)> {
        let mut known = self.assess(position)?;
        let mut own = position.to_vec();
        if known.is_exact() {
            return Ok((own, known));
        }
        known = self.guide().appraise(&mut own, known, &mut Scratch::default())?;
        let key = self.searcher.terrain.key(&own);
        if let Some(value) = self.searcher.whole.value(&key) {
            known = Bracket::exactly(value);
        }
        self.make_room(0)?;
        match self.searcher.proofs.find(&key, hash(&key)) {
            Some(entry) if !known.is_exact() => Ok((own, known.meet(entry.bracket))),
            _ => Ok((own, known)),
        }
    }

    /// Keeps what is `known` of a position that stands for its class.
    pub(super) fn remember(&mut self, position: &[i64], known: Bracket) -> Result<()> {
        self.make_room(0)?;
        let key = self.searcher.terrain.key(position);
        self.searcher.proofs.keep_alone(&key, Entry::proved(known));
        Ok(())
    }

    pub(super) fn exact(&mut self, position: &[i64]) -> Result<i64> {
        let (own, known) = self.recall(position)?;
        let value = self.narrow(&own, known, None)?.low;
        // A puzzle's total is cut off there.
        if value == LEAST_SCORE && self.scale.is_puzzle {
            return Err(overflow().at(position));
        }
        Ok(value)
    }

    fn reaches(&mut self, position: &[i64], threshold: i64) -> Result<bool> {
        let (own, known) = self.recall(position)?;
        Ok(self.narrow(&own, known, Some(threshold))?.low >= threshold)
    }

    /// Searches a class's `own` position, until its value is exact or is known to be on one side of `goal`.
    pub(super) fn narrow(&mut self, own: &[i64], mut known: Bracket, goal: Option<i64>) -> Result<Bracket> {
        self.known = Some(known);
        if is_enough(known, goal) {
            return Ok(known);
        }
        if self.scale.approach == Approach::Whole {
            return Ok(Bracket::exactly(self.solve_whole(own)?));
        }
        let only_test = goal.filter(|&goal| self.scale.is_specific(goal));
        let has_reach = self.searcher.terrain.reach.is_some();
        let is_near = only_test.is_some_and(|goal| has_reach || self.scale.plies(goal).is_some());
        if self.scale.is_puzzle && known.high >= self.scale.success() && !is_near {
            known = self.search_outwards(own, known)?;
        }
        let test = Test { position: own, threshold: only_test.unwrap_or(0), ceiling: known.high, horizon: 0 };
        known = match only_test {
            _ if is_enough(known, goal) => known,
            Some(threshold) => known.with(threshold, self.ask(test)?),
            _ if self.scale.approach == Approach::ClosingIn => self.close_in(test, known)?,
            _ => self.deepen(own, known, goal)?,
        };
        self.known = Some(known);
        self.remember(own, known)?;
        Ok(known)
    }

    /// Goes out from the threshold of `test` in growing steps until the value lies between two answers, and then halves.
    pub(super) fn close_in(&mut self, mut test: Test<'_>, mut known: Bracket) -> Result<Bracket> {
        let mut step: i64 = 1;
        while known.low < known.high {
            let threshold = test.threshold.clamp(known.low + 1, known.high);
            let answer = self.ask(Test { threshold, ceiling: known.high, ..test })?;
            known = known.with(threshold, answer);
            if test.horizon == 0 {
                self.known = Some(known);
            }
            test.threshold = if answer >= threshold {
                known.low.saturating_add(step).min(middle(known))
            } else {
                known.high.saturating_sub(step - 1).max(middle(known))
            };
            step = step.saturating_mul(2);
        }
        Ok(known)
    }

    /// Moves the horizon out for a win and for a loss in turn, so that a quick one is found quickly in any game.
    /// Where play is long or circles, walks without a horizon get as much work, since only they can prove it endless.
    fn deepen(&mut self, position: &[i64], mut known: Bracket, goal: Option<i64>) -> Result<Bracket> {
        let success = self.scale.success();
        let mut paces = [Pace { step: 1, work: 0 }; 2];
        let mut budget = if self.searcher.limits.is_eager { 16 } else { 1 << 10 };
        let mut spent = 0;
        let mut tests = 0;
        while !is_enough(known, goal) {
            let may_win = known.high >= success && goal != Some(0);
            let may_lose = self.scale.plies(known.low).is_some() && known.low < 0 && goal != Some(1);
            // A puzzle is seldom lost, and then the search outwards has shown that it is not won.
            let is_for_win = may_win && (!may_lose || self.scale.is_puzzle || known.high >= -known.low);
            let pace = &mut paces[usize::from(is_for_win)];
            if is_for_win && self.searcher.terrain.hints.has_bound && self.scale.plies(known.high).is_some() {
                // With more slack, a walk could not rule out the move that undoes the last.
                pace.step = pace.step.min(2);
            }
            let (near, far) = if is_for_win {
                let floor = if known.low >= success { middle(known) } else { success };
                (known.high.saturating_sub(pace.step - 1).max(floor), success.max(known.low + 1))
            } else {
                let ceiling = if known.high < 0 { middle(known) } else { 0 };
                (known.low.saturating_add(pace.step).min(ceiling), known.high.min(0))
            };
            let is_long =
                self.searcher.has_cycles || self.scale.plies(near).map_or(tests > 8, |plies| plies >= FAR);
            tests += 1;

            let began = self.watch.visited;
            let is_far = is_long && spent >= budget;
            let threshold = if is_far { far } else { near };
            let test = Test { position, threshold, ceiling: known.high, horizon: 0 };
            let answer = match self.ask_within(test, if is_long { budget } else { u64::MAX }) {
                // A walk without a horizon may be on a line that never ends, while the answer is near.
                Err(failure) if is_far && failure.is_cramped() => None,
                answer => answer?,
            };
            let work = self.watch.visited - began;
            if let Some(answer) = answer {
                known = known.with(threshold, answer);
                self.known = Some(known);
            }
            spent = if is_far { 0 } else { spent + work };
            if is_far && answer.is_none() {
                budget = budget.saturating_mul(2);
                // A game that circles is solved whole far sooner than it is walked. A puzzle that is walked did not fit.
                if !self.scale.is_puzzle {
                    self.searcher.rework += work as i64 / 2;
                    self.searcher.shorten_path();
                }
            } else if !is_far && answer.is_some() {
                pace.adapt(work);
            }
        }
        Ok(known)
    }
}

#[inline]
fn is_enough(known: Bracket, goal: Option<i64>) -> bool {
    known.low >= known.high || matches!(goal, Some(goal) if known.answer(goal).is_some())
}

/// The threshold that halves what is not known.
#[inline]
fn middle(known: Bracket) -> i64 {
    ((i128::from(known.low) + i128::from(known.high) + 1) >> 1) as i64
}
