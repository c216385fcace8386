//! Chooses the thresholds that close in on a value.

use super::Inquiry;
use super::scale::{Bracket, DECISIVE, LEAST_SCORE, WIN, outcome};
use super::store::{Entry, hash};
use super::terrain::overflow;
use super::walk::Test;
use crate::Outcome;
use crate::model::failure::{Failure, Problem, SearchProblem};
use crate::model::rules::Gains;
use crate::value::Cell;
use alloc::vec::Vec;

/// From this many plies on, a game may well be endless, so a walk without a horizon gets its turns.
const FAR: i64 = 64;

/// How far the horizon of one side moves next. It aims to make each test a few times the work of the last.
#[derive(Clone, Copy)]
struct Pace {
    step: i64,
    work: u64,
}

impl Pace {
    fn adapt(&mut self, work: u64) {
        if work < 64 || work < 8 * self.work {
            self.step = self.step.saturating_mul(2);
        } else if work > 32 * self.work {
            self.step = (self.step / 2).max(1);
        }
        self.work = work;
    }
}

impl Inquiry<'_> {
    /// The cell that a table would have for `position`.
    pub fn value(&mut self, position: &[i64]) -> Result<Cell, Failure> {
        match self.exact(position) {
            Ok(value) => Ok(self.searcher.terrain.scale.cell(value)),
            Err(failure) => Err(self.explained(failure, position)),
        }
    }

    /// Whether the player to move wins, or has a score above 0.
    pub fn wins(&mut self, position: &[i64]) -> Result<bool, Failure> {
        self.reaches(position, 1).map_err(|failure| self.explained(failure, position))
    }

    /// The outcome of `position` if it is a win, or else if it is a loss, within `plies`.
    pub fn within(&mut self, position: &[i64], is_win: bool, plies: u32) -> Result<Option<Outcome>, Failure> {
        let value = WIN - i64::from(plies).min(WIN / 4);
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
            let scale = self.searcher.terrain.scale;
            *known = scale.text(self.known.unwrap_or(scale.open));
            failure.0.from = Some(position.into());
            failure.0.choice = None;
        }
        failure
    }

    /// What the rules say of a position, which must be legal.
    pub(super) fn assess(&mut self, position: &[i64]) -> Result<Bracket, Failure> {
        match self.rules.assess(&self.searcher.terrain, position) {
            Ok(Some(known)) => Ok(known),
            Ok(None) => Err(Failure::from(Problem::IllegalPosition).at(position)),
            Err(failure) => Err(failure.reaching(position)),
        }
    }

    /// The position that stands for a legal one, and what is known of it with no search.
    pub(super) fn recall(&mut self, position: &[i64]) -> Result<(Vec<i64>, Bracket), Failure> {
        let mut known = self.assess(position)?;
        let mut own = position.to_vec();
        if known.is_exact() {
            return Ok((own, known));
        }
        let terrain = &self.searcher.terrain;
        known =
            terrain.appraise(self.rules, self.table, &mut own, known, &mut Vec::new(), &mut Vec::new())?;
        let key = terrain.packer.key(&own);
        if let Some(whole) = &self.searcher.whole
            && let Some(value) = whole.value(&key)
        {
            known = Bracket::exactly(value);
        }
        self.make_room(0)?;
        match self.searcher.proofs.find(&key, hash(&key)) {
            Some(entry) if !known.is_exact() => Ok((own, known.meet(entry.bracket))),
            _ => Ok((own, known)),
        }
    }

    /// Keeps what is `known` of a position that stands for its class.
    pub(super) fn remember(&mut self, position: &[i64], known: Bracket) -> Result<(), Failure> {
        self.make_room(0)?;
        let key = self.searcher.terrain.packer.key(position);
        self.searcher.proofs.keep_alone(&key, Entry::proved(known));
        Ok(())
    }

    pub(super) fn exact(&mut self, position: &[i64]) -> Result<i64, Failure> {
        let (own, known) = self.recall(position)?;
        let value = self.narrow(&own, known, None)?.low;
        // A puzzle's total is cut off there.
        if value == LEAST_SCORE && self.searcher.terrain.scale.is_puzzle {
            return Err(overflow().at(position));
        }
        Ok(value)
    }

    fn reaches(&mut self, position: &[i64], threshold: i64) -> Result<bool, Failure> {
        let (own, known) = self.recall(position)?;
        Ok(self.narrow(&own, known, Some(threshold))?.low >= threshold)
    }

    /// Searches a position that stands for its class, until its value is exact or is known to be on one side of `goal`.
    pub(super) fn narrow(
        &mut self,
        position: &[i64],
        mut known: Bracket,
        goal: Option<i64>,
    ) -> Result<Bracket, Failure> {
        self.known = Some(known);
        if is_enough(known, goal) {
            return Ok(known);
        }
        let scale = self.searcher.terrain.scale;
        let hints = self.searcher.terrain.hints;
        // Whatever a search has not seen of such a puzzle might gain more than all that it has.
        if scale.is_scored && scale.is_puzzle && !hints.has_bound && hints.gains != Gains::None {
            return Ok(Bracket::exactly(self.solve_whole(position)?));
        }
        let is_one_test = matches!(goal, Some(goal) if scale.is_scored || goal.abs() > DECISIVE);
        let is_near = is_one_test && (self.searcher.terrain.reach.is_some() || !scale.is_scored);
        if scale.is_puzzle && known.high >= scale.success() && !is_near {
            known = self.search_outwards(position, known)?;
        }
        known = match goal {
            _ if is_enough(known, goal) => known,
            Some(threshold) if is_one_test => known
                .with(threshold, self.ask(Test { position, threshold, ceiling: known.high, horizon: 0 })?),
            _ if scale.is_scored && !scale.is_puzzle => self.close_in(position, known, 0, 0)?,
            _ => self.deepen(position, known, goal)?,
        };
        self.known = Some(known);
        self.remember(position, known)?;
        Ok(known)
    }

    /// Goes out from `expected` in growing steps until the value lies between two answers, and then halves.
    pub(super) fn close_in(
        &mut self,
        position: &[i64],
        mut known: Bracket,
        expected: i64,
        horizon: u8,
    ) -> Result<Bracket, Failure> {
        let mut threshold = expected;
        let mut step: i64 = 1;
        while known.low < known.high {
            threshold = threshold.clamp(known.low + 1, known.high);
            let answer = self.ask(Test { position, threshold, ceiling: known.high, horizon })?;
            known = known.with(threshold, answer);
            if horizon == 0 {
                self.known = Some(known);
            }
            threshold = if answer >= threshold {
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
    fn deepen(
        &mut self,
        position: &[i64],
        mut known: Bracket,
        goal: Option<i64>,
    ) -> Result<Bracket, Failure> {
        let scale = self.searcher.terrain.scale;
        let success = scale.success();
        let mut paces = [Pace { step: 1, work: 0 }; 2];
        let mut budget = if self.searcher.limits.is_eager { 16 } else { 1 << 10 };
        let mut spent = 0;
        let mut tests = 0;
        while !is_enough(known, goal) {
            let may_win = known.high >= success && goal != Some(0);
            let may_lose = !scale.is_scored && known.low < 0 && goal != Some(1);
            // A puzzle is seldom lost, and then the search outwards has shown that it is not won.
            let is_for_win = may_win && (!may_lose || scale.is_puzzle || known.high >= -known.low);
            let pace = &mut paces[usize::from(is_for_win)];
            if is_for_win && self.searcher.terrain.hints.has_bound && !scale.is_scored {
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
                self.searcher.has_cycles || if scale.is_scored { tests > 8 } else { WIN - near.abs() >= FAR };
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
            if is_far {
                spent = 0;
                budget = if answer.is_some() { budget } else { budget.saturating_mul(2) };
            } else {
                spent += work;
                if answer.is_some() {
                    pace.adapt(work);
                }
            }
        }
        Ok(known)
    }
}

fn is_enough(known: Bracket, goal: Option<i64>) -> bool {
    known.low >= known.high || matches!(goal, Some(goal) if known.answer(goal).is_some())
}

/// The threshold that halves what is not known.
fn middle(known: Bracket) -> i64 {
    ((i128::from(known.low) + i128::from(known.high) + 1) >> 1) as i64
}
