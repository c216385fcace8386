//! The breadth-first search that finds the positions of a game with `start`.
//!
//! Threads expand a *wave* of the queue and keep the results that were not known before it. Those are then added
//! in order, so the queue is the one that a single thread would make. Whatever is unusual, a mistake above all, is
//! done again one position at a time.

use super::{Explored, Lister, Listing};
use crate::model::failure::{Failure, GiveUp, Problem};
use crate::model::job::Job;
use crate::model::parallel;
use crate::model::rules::{DynRules, Status};
use crate::space::keys::{Children, Coder};
use crate::space::keys::{KeySet, MARKED, MISSING};
use crate::support::memory;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

/// The tasks in one wave.
const TASKS: usize = 32;
/// Results are looked up when there are this many.
const GROUP: usize = 1024;
/// A position with more moves than this is expanded alone, so that a limit is noticed at once.
const MAX_BRANCHING: usize = 1 << 14;
/// A task stops when it has found this many words of keys.
const MAX_FOUND: usize = crate::support::capped_power(20);

/// The most positions that may be reached from `start`.
pub(crate) fn reach_limit(job: &Job<'_>) -> u64 {
    const USUAL: u64 = 1 << 24;
    const GREATEST: u64 = u32::MAX as u64 - (1 << 10);
    job.max_positions.unwrap_or(USUAL).min(GREATEST)
}

struct Discovery {
    coder: Coder,
    set: KeySet,
    /// One for each key.
    statuses: Vec<Status>,
    /// As in [`Listing`], but by the order of the queue. `None` if they are of no use.
    winners: Option<Vec<u64>>,
    limit: u64,
    /// The moves of each position lately.
    branching: usize,
}

/// What one task found that was not known before its wave.
#[derive(Default)]
struct Found {
    keys: Vec<u64>,
    statuses: Vec<Status>,
    /// For each key, the place whose move it is, if that passes the turn.
    movers: Vec<Option<u32>>,
    /// Places with a move to a position that is finished and lost.
    winners: Vec<u32>,
    moves: usize,
    /// False if the task met something unusual.
    is_whole: bool,
}

/// Finds and judges every reachable position.
pub(super) fn discover(
    rules: &mut dyn Lister,
    coder: Coder,
    wants_winners: bool,
    job: &mut Job<'_>,
) -> Result<Listing, Failure> {
    let bounds = coder.bounds.clone();
    let set = KeySet::new(Vec::new(), &coder.packing, 0)?;
    let mut search = Discovery {
        coder,
        set,
        statuses: Vec::new(),
        winners: wants_winners.then(Vec::new),
        limit: reach_limit(job),
        branching: 1,
    };
    rules.starts(&mut |rules, start| match bounds.admit_start(rules, start)? {
        Some(status) => search.reach_legal(rules, start.position, status),
        None => Ok(()),
    })?;
    let mut next = 0;
    while next < search.set.count() {
        let moves_in_task = if job.is_eager() { 16 } else { 4 * job.batch() / search.coder.packing.words };
        let batch = (moves_in_task / search.branching).clamp(1, job.batch());
        let waiting = search.set.count() - next;
        let mut alone = next..next + waiting.min(batch);
        if search.branching < MAX_BRANCHING && 8 * waiting > batch && job.may_hurry() {
            // A short queue is still shared among several tasks.
            let batch = batch.min((waiting / 8).max(batch / 4)).max(1);
            alone = search.expand_wave(rules, next..next + waiting.min(TASKS * batch), batch, job)?;
        }
        next = alone.end;
        search.expand_alone(rules, alone, job)?;
    }
    let Discovery { coder, set, statuses, winners, .. } = search;
    Explored::listing(coder, set, statuses, &winners.unwrap_or_default(), true, job)
}

impl Discovery {
    fn holds(&self, position: &[i64]) -> bool {
        self.coder.with_key(position, |key| self.set.find(key)).is_some()
    }

    /// Adds a position that is new.
    fn add(&mut self, position: &[i64], status: Status) -> Result<(), Failure> {
        if self.set.count() as u64 >= self.limit {
            return Err(Failure::from(Problem::TooManyReached { limit: self.limit }).reaching(position));
        }
        loop {
            if let Some(added) = self.coder.with_key(position, |key| Some(self.set.insert(key))) {
                added?;
                return Ok(memory::push(&mut self.statuses, status)?);
            }
            let room = 2 * self.set.count();
            let mut keys = core::mem::replace(&mut self.set, KeySet::of_words(0)?).into_keys();
            self.coder.widen(&mut keys, position)?;
            self.set = KeySet::new(keys, &self.coder.packing, room)?;
        }
    }

    /// Expands `places` of the queue one move at a time. This is the order that defines every witness.
    fn expand_alone(
        &mut self,
        rules: &mut dyn DynRules,
        places: Range<usize>,
        job: &mut Job<'_>,
    ) -> Result<(), Failure> {
        let width = rules.width();
        let mut position = vec![0; width];
        let mut moves = 0;
        for place in places.clone() {
            job.tick(place + 1, None);
            if !matches!(self.statuses[place], Status::Open) {
                continue;
            }
            self.coder.packing.unpack(self.set.key(place), &mut position);
            let moved = rules.moves(&position, &mut |rules, offer| {
                moves += 1;
                if offer.parts.len() == width {
                    return self.reach(rules, offer.parts);
                }
                if !self.coder.bounds.allows(rules, offer)? {
                    return Ok(());
                }
                offer.parts.chunks(width).try_for_each(|part| self.reach(rules, part))
            });
            moved.map_err(|failure| failure.at(&position))?;
        }
        if !places.is_empty() {
            self.branching = moves / places.len() + 1;
        }
        Ok(())
    }

    #[inline(never)]
    fn reach(&mut self, rules: &mut dyn DynRules, position: &[i64]) -> Result<(), Failure> {
        if self.holds(position) {
            return Ok(());
        }
        match self.coder.bounds.admit_apart(rules, position)? {
            Status::Illegal => {
                self.coder.judges_first = self.coder.folder.is_some();
                Ok(())
            }
            status => self.reach_legal(rules, position, status),
        }
    }

    /// Adds the class of a legal position, unless it is known.
    fn reach_legal(
        &mut self,
        rules: &mut dyn DynRules,
        position: &[i64],
        status: Status,
    ) -> Result<(), Failure> {
        let Some(folder) = &self.coder.folder else {
            return if self.holds(position) { Ok(()) } else { self.add(position, status) };
        };
        let mut least = position.to_vec();
        folder.least(rules, &mut least)?;
        if self.holds(&least) {
            return Ok(());
        }
        match self.coder.bounds.admit_apart(rules, &least) {
            Err(failure) if failure.is_exhaustion() => Err(failure),
            Ok(Status::Illegal) | Err(_) => Err(folder.unlike_least(rules, position, &self.coder.bounds)),
            Ok(status) => self.add(&least, status),
        }
    }

    /// Expands `places` in tasks of `batch`, up to the first task that must be done alone. Gives its places.
    fn expand_wave(
        &mut self,
        rules: &mut dyn Lister,
        places: Range<usize>,
        batch: usize,
        job: &mut Job<'_>,
    ) -> Result<Range<usize>, Failure> {
        let task = |number: usize| {
            places.start + number * batch..places.end.min(places.start + (number + 1) * batch)
        };
        let steps_left = rules.steps_left();
        let progress = |begun| (places.start + begun * batch, None);
        let results =
            parallel::map(job, rules, 0..places.len().div_ceil(batch), &progress, &|rules, number, _| {
                match self.look_ahead(rules, task(number)) {
                    Err(failure) if !failure.is_exhaustion() => Ok(Found::default()),
                    found => found,
                }
            })?;
        let mut moves = 0;
        for (number, found) in results.iter().enumerate() {
            let room = self.limit - self.set.count() as u64;
            if !found.is_whole || found.statuses.len() as u64 > room {
                // The work that is thrown away is not charged, nor the little before it.
                rules.set_steps_left(steps_left);
                return Ok(task(number));
            }
            memory::reserve(&mut self.statuses, found.statuses.len())?;
            self.set.insert_all(&found.keys, |new| {
                self.statuses.push(found.statuses[new]);
                self.winners.is_some() && matches!(found.statuses[new], Status::Lost)
            })?;
            if let Some(winners) = &mut self.winners {
                memory::lengthen(winners, places.end.div_ceil(64).max(winners.len()), 0)?;
                for &place in &found.winners {
                    winners[place as usize / 64] |= 1 << (place % 64);
                }
            }
            moves += found.moves;
        }
        self.branching = moves / places.len() + 1;
        Ok(places.end..places.end)
    }

    /// The legal results of the moves of `places` that are not known yet, in order.
    fn look_ahead(&self, rules: &mut dyn Lister, places: Range<usize>) -> Result<Found, Failure> {
        let words = self.coder.packing.words;
        let mut position = vec![0; rules.width()];
        let mut children = Children::up_to(GROUP + MAX_BRANCHING);
        let mut numbers = Vec::new();
        let mut ends = Vec::new();
        let mut found = Found { is_whole: true, ..Found::default() };
        for place in places.clone() {
            if let Status::Open = self.statuses[place] {
                rules.push_children(&self.coder, self.set.key(place), &mut position, &mut children)?;
            }
            memory::push(&mut ends, children.count())?;
            if children.count() < GROUP && place + 1 < places.end {
                continue;
            }
            self.set.find_all(&children.keys, &mut numbers)?;
            let mut child = 0;
            for (at, &end) in ends.iter().enumerate() {
                let mover = place + 1 - ends.len() + at;
                let mut wins = false;
                while child < end {
                    let passes_turn = !children.keeps_turn[child];
                    wins |= (numbers[child] == MARKED) & passes_turn;
                    if numbers[child] == MISSING {
                        found.push(
                            &children.keys[child * words..][..words],
                            passes_turn.then_some(mover as u32),
                        )?;
                    }
                    child += 1;
                }
                if wins {
                    memory::push(&mut found.winners, mover as u32)?;
                }
            }
            ends.clear();
            found.moves += children.count();
            children.clear();
        }
        memory::lengthen(&mut found.statuses, found.keys.len() / words, Status::Illegal)?;
        rules.judge_keys(&self.coder, &found.keys, &mut found.statuses)?;
        let movers = core::mem::take(&mut found.movers);
        for (at, &mover) in movers.iter().enumerate() {
            if let (Status::Lost, Some(mover)) = (found.statuses[at], mover) {
                memory::push(&mut found.winners, mover)?;
            }
        }
        if found.drop_illegal(words) && self.coder.folder.is_some() {
            return Err(GiveUp::Mistake.into());
        }
        Ok(found)
    }
}

impl Found {
    #[inline(always)]
    fn push(&mut self, key: &[u64], mover: Option<u32>) -> Result<(), Failure> {
        if self.keys.len() > MAX_FOUND {
            return Err(GiveUp::TooCostly.into());
        }
        memory::reserve(&mut self.keys, key.len())?;
        match *key {
            [only] => self.keys.push(only),
            _ => self.keys.extend_from_slice(key),
        }
        Ok(memory::push(&mut self.movers, mover)?)
    }

    /// Says whether there were any.
    fn drop_illegal(&mut self, words: usize) -> bool {
        let statuses = self.statuses.as_mut_slice();
        let count = statuses.len();
        let mut kept = 0;
        let mut at = 0;
        while at < count {
            if !matches!(statuses[at], Status::Illegal) {
                if kept < at {
                    statuses[kept] = statuses[at];
                    self.keys.copy_within(at * words..(at + 1) * words, kept * words);
                }
                kept += 1;
            }
            at += 1;
        }
        self.statuses.truncate(kept);
        self.keys.truncate(kept * words);
        kept < count
    }
}
