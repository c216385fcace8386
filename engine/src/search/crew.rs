//! Puts one test to every thread. They walk the same tree and share the cache, and each leaves for last the moves
//! that another is busy with. The first answer is as true as any.

use super::store::{Word, together};
use super::walk::{Common, MARKS, Test, Walk};
use super::watch::Watch;
use super::{Inquiry, Result, Searcher, share};
use crate::model::rules::Tuning;
use crate::support::threads;
use alloc::vec::Vec;
use core::mem::take;
use core::ops::ControlFlow::{self, Break, Continue};
use core::sync::atomic::Ordering::Relaxed;
use core::time::Duration;

/// Threads confer after about this many moves.
const BETWEEN_TALKS: u64 = 1 << 11;

/// A thread beside the leader.
struct Helper<R> {
    rules: R,
    walk: Walk,
    result: Option<Result<i64>>,
}

/// What the threads tell each other between two pauses.
#[derive(Default)]
struct Signals {
    is_over: Word,
    visited: Word,
    arrivals: Word,
}

/// When the leader pauses, if it has no answer.
#[derive(Clone, Copy)]
struct Shift {
    /// The positions visited at which it gives up.
    give_up: u64,
    /// Those at which it is time to ask whether more threads should start, or the game be solved whole.
    review: u64,
    /// How many keys may come before the cache should grow.
    vacancies: u64,
    /// The strides after which threads confer.
    between_talks: u64,
}

impl<R: Tuning> Inquiry<'_, R> {
    /// How many threads may work, once `work` has shown whether a task is worth more than one.
    pub(super) fn threads_after(&mut self, work: u64) -> usize {
        if self.searcher.limits.is_metered || work < self.work_alone() {
            return 1;
        }
        let limits = &mut self.searcher.limits;
        if limits.threads == 0 {
            limits.threads = threads::cores();
        }
        limits.threads
    }

    /// The positions that are not worth starting a thread for.
    fn work_alone(&self) -> u64 {
        match (self.searcher.limits.is_eager, R::IS_SLOW) {
            (true, _) => 8,
            (false, true) => 1 << 9,
            (false, false) => 1 << 13,
        }
    }

    /// The answer to `test`, however long that takes.
    pub(super) fn ask(&mut self, test: Test<'_>) -> Result<i64> {
        loop {
            if let Some(answer) = self.ask_within(test, u64::MAX)? {
                return Ok(answer);
            }
        }
    }

    /// The same, but there is none if it takes more than `budget` positions, shows for the first time that play can circle,
    /// or changes a habit.
    pub(super) fn ask_within(&mut self, test: Test<'_>, budget: u64) -> Result<Option<i64>> {
        let mut leader = self.searcher.walks.pop().unwrap_or_default();
        let mut helpers = Vec::new();
        let mut answer = self.lead(&mut leader, &mut helpers, test, budget);
        if matches!(&answer, Err(failure) if failure.is_cramped())
            && self.searcher.path_share < share::LONG_PATH
        {
            self.searcher.path_share = share::LONG_PATH;
            self.searcher.keep_under_the_cap();
            helpers.clear();
            answer = self.lead(&mut leader, &mut helpers, test, budget);
        }
        while let Some(Helper { walk, .. }) = helpers.pop() {
            self.searcher.walks.push(walk);
        }
        self.searcher.walks.push(leader);
        answer
    }

    fn lead(
        &mut self,
        leader: &mut Walk,
        helpers: &mut Vec<Helper<R>>,
        test: Test<'_>,
        budget: u64,
    ) -> Result<Option<i64>> {
        let limits = self.searcher.limits;
        let began = self.watch.visited;
        let mut busy = Vec::new();
        leader.begin(&self.searcher.terrain, test, limits.firm_share(self.searcher.path_share))?;
        let stride = match (limits.is_eager, self.watch.is_timed()) {
            (true, _) => 16,
            (false, true) => 64,
            (false, false) => BETWEEN_TALKS / 2,
        };
        loop {
            if test.horizon == 0
                && let Some(value) = self.solve_if_small(test.position)?
            {
                return Ok(Some(value));
            }
            if let Some(table) = self.table
                && self.watch.visited >= self.work_alone()
            {
                self.searcher.terrain.sample(table);
            }
            let threads = self.threads_after(self.watch.visited - began);
            while helpers.len() + 1 < threads
                && let Some(rules) = self.rules.fork()
            {
                let mut walk = self.searcher.walks.pop().unwrap_or_default();
                let room = limits.firm_share(share::OTHER_PATHS) / (threads - 1) as u64;
                let result = walk.begin(&self.searcher.terrain, test, room).err().map(Err);
                helpers.push(Helper { rules, walk, result });
                busy.resize_with(MARKS, Word::default);
            }
            let habits = &self.searcher.habits;
            let mut to_trial = u64::MAX;
            if test.horizon == 0 && !self.scale.is_puzzle && !limits.is_metered && !self.watch.is_timed() {
                to_trial = habits.due.max(16 * self.work_alone()).saturating_sub(habits.visited);
            }
            // The moves on the path were chosen by the old habits, so the test begins again.
            if to_trial == 0 && self.try_habits(leader)? {
                return Ok(None);
            }
            let resumed = self.watch.visited;
            let review = (began + self.work_alone()).max(2 * resumed - began);
            let shift = Shift {
                give_up: began.saturating_add(budget),
                review: review.min(resumed.saturating_add(to_trial)),
                vacancies: self.make_room(test.horizon)?,
                between_talks: if limits.is_eager { 1 } else { BETWEEN_TALKS / stride },
            };

            let Searcher { terrain, proofs, guesses, has_cycles, habits, .. } = &mut *self.searcher;
            let cache = if test.horizon == 0 { proofs } else { guesses };
            let common =
                Common { terrain, table: self.table, cache, busy: &busy, stride, habits: habits.kept };
            let signals = Signals::default();
            let steps = self.watch.fresh_steps.unwrap_or(0);
            // What is guessed says nothing of how to prove.
            let has_cycles = if test.horizon == 0 { has_cycles } else { &mut true };
            let mut pause = Ok(Continue(()));
            together(helpers, &|helper| helper.work(&common, &signals, shift, steps), &mut || {
                let _over = Over(&signals);
                pause = shift.lead(self.rules, leader, &mut self.watch, &common, &signals, has_cycles);
            });
            let arrivals = take(&mut leader.arrivals);
            let returns = take(&mut leader.returns);
            cache.arrivals += arrivals + signals.arrivals.load(Relaxed);
            if test.horizon == 0 {
                habits.visited += self.watch.visited - resumed;
                self.searcher.rework += returns as i64 - arrivals as i64;
            }
            if let Break(answer) = pause? {
                return Ok(answer);
            }
            for helper in helpers.iter() {
                match &helper.result {
                    Some(Ok(answer)) => return Ok(Some(*answer)),
                    Some(Err(failure)) if !failure.is_stop() => return Err(failure.clone()),
                    _ => {}
                }
            }
        }
    }

    /// Lets the cache for this `horizon` grow if it is crowded, and gives how many keys may come before it is again.
    pub(super) fn make_room(&mut self, horizon: u8) -> Result<u64> {
        let room = self.searcher.room();
        let Searcher { limits, proofs, guesses, .. } = &mut *self.searcher;
        let cache = if horizon == 0 { proofs } else { guesses };
        if cache.vacancies() == 0 {
            let room = match horizon {
                // Growing cannot be cut short, and takes a few nanoseconds for each byte.
                _ if cache.bytes() > 0 && self.watch.is_within(Duration::from_nanos(16 * cache.bytes())) => 0,
                0 => room,
                _ => limits.share(share::GUESSES),
            };
            cache.grow(room)?;
        }
        Ok(cache.vacancies().max(1))
    }
}

impl Shift {
    /// Walks until it has the answer, gives up, or must regroup. It counts the positions of all threads.
    fn lead<R: Tuning>(
        self,
        rules: &mut R,
        walk: &mut Walk,
        watch: &mut Watch<'_>,
        common: &Common<'_>,
        signals: &Signals,
        has_cycles: &mut bool,
    ) -> Result<ControlFlow<Option<i64>>> {
        let mut counted_of_others = 0;
        let mut strides: u64 = 0;
        loop {
            let answer = walk.advance(rules, common)?;
            let of_others = signals.visited.load(Relaxed) - counted_of_others;
            counted_of_others += of_others;
            watch.count(rules, take(&mut walk.visited) + of_others)?;
            if let Some(answer) = answer {
                return Ok(Break(Some(answer)));
            }
            strides += 1;
            if strides.is_multiple_of(self.between_talks) {
                if !*has_cycles && walk.has_repeated() {
                    *has_cycles = true;
                    return Ok(Break(None));
                }
                if !common.busy.is_empty() {
                    walk.confer(common);
                }
            }
            if watch.visited > self.give_up {
                return Ok(Break(None));
            }
            let is_crowded = walk.arrivals + signals.arrivals.load(Relaxed) >= self.vacancies;
            if is_crowded || watch.visited >= self.review || signals.is_over.load(Relaxed) != 0 {
                return Ok(Continue(()));
            }
        }
    }
}

impl<R: Tuning> Helper<R> {
    /// Walks until it has a result, or is told to pause. A helper whose path outgrows its room only drops out.
    fn work(&mut self, common: &Common<'_>, signals: &Signals, shift: Shift, steps: i64) {
        let mut strides: u64 = 0;
        while self.result.is_none() && signals.is_over.load(Relaxed) == 0 {
            self.rules.set_steps_left(steps);
            self.result = self.walk.advance(&mut self.rules, common).transpose();
            strides += 1;
            match &self.result {
                Some(Err(failure)) if failure.is_stop() => {}
                Some(_) => signals.is_over.store(1, Relaxed),
                None if strides.is_multiple_of(shift.between_talks) => {
                    self.walk.confer(common);
                    signals.visited.fetch_add(take(&mut self.walk.visited), Relaxed);
                    signals.arrivals.fetch_add(take(&mut self.walk.arrivals), Relaxed);
                }
                None => {}
            }
        }
    }
}

/// Tells the helpers to pause when it is dropped, as it also is if a rule or a report panics.
struct Over<'a>(&'a Signals);

impl Drop for Over<'_> {
    #[inline]
    fn drop(&mut self) {
        self.0.is_over.store(1, Relaxed);
    }
}
