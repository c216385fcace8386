//! A puzzle, searched outwards by A* for as long as memory lasts.
//!
//! A position's *prospect* is the total of the way to it plus the most that it may still be worth. The best prospect
//! goes first, and of equal ones the latest, which is the deepest. With `at_least`, most moves lead to a worse
//! prospect and never get their turn. So those are not kept: the position comes up again when the best of them is due.

use super::guide::Guide;
use super::scale::{Bracket, LEAST_SCORE};
use super::store::{Register, Word, together};
use super::terrain::{Branches, Reach, Terrain};
use super::{Inquiry, Result};
use crate::model::failure::Failure;
use crate::model::rules::Tuning;
use crate::support::memory;
use crate::table::RawTable;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::hint::black_box;
use core::sync::atomic::Ordering::Relaxed;

/// A thread takes this many positions at a time, and waits for memory once for all their moves.
const GROUP: usize = 16;
/// The most positions in one round.
const MAX_ROUND: usize = 1 << 13;
/// Marks a position in the queue whose better moves have been made.
const AGAIN: u32 = 1 << 31;
/// The words before a key in [`Scout::found`].
const HEAD: usize = 3;

/// The positions that have been reached, with the best total of a way to each.
#[derive(Default)]
struct Frontier {
    register: Register,
    /// Those whose turn is to come, by their prospects.
    queue: BTreeMap<i64, Vec<u32>>,
    waiting: u64,
    /// The best total of a solution, or else a total that solves nothing.
    solved: i64,
}

/// What the threads read in one round.
struct Round<'a> {
    terrain: &'a Terrain,
    table: Option<&'a RawTable>,
    register: &'a Register,
    /// Entries of the queue that all have this `prospect`.
    entries: &'a [u32],
    prospect: i64,
    /// How many of them have been taken.
    taken: Word,
    fresh_steps: Option<i64>,
}

/// One thread's findings in a round.
#[derive(Default)]
struct Scout {
    branches: Branches,
    position: Vec<i64>,
    /// For each position found: its hash, the total of the way to it, its prospect, and its key.
    found: Vec<u64>,
    /// Entries that must come up again, with the prospect at which.
    postponed: Vec<(i64, u32)>,
    /// The best total of a solution.
    solved: Option<i64>,
    failure: Option<Failure>,
}

impl Scout {
    fn work<R: Tuning>(&mut self, rules: &mut R, round: &Round<'_>) {
        let register = round.register;
        while let Some(rest) = round.entries.get(round.taken.fetch_add(GROUP as u64, Relaxed) as usize..) {
            if let Some(steps) = round.fresh_steps {
                rules.set_steps_left(steps);
            }
            let group = &rest[..rest.len().min(GROUP)];
            black_box(group.iter().fold(0, |all, &entry| all ^ register.note((entry & !AGAIN) as usize)));
            let first = self.found.len();
            for &entry in group {
                if let Err(failure) = self.expand(rules, round, entry) {
                    self.failure = Some(failure);
                    return;
                }
            }
            self.drop_known(register, first, HEAD + round.terrain.words());
        }
    }

    fn expand<R: Tuning>(&mut self, rules: &mut R, round: &Round<'_>, entry: u32) -> Result<()> {
        let terrain = round.terrain;
        let scale = terrain.scale.as_of::<R>();
        let width = rules.width();
        let number = (entry & !AGAIN) as usize;
        let total = round.register.note(number);
        terrain.packer.unpack(round.register.key(number), &mut self.position[..width]);
        let stuck = Guide::new(rules, terrain, round.table).expand(&self.position, &mut self.branches)?;
        if let Some(value) = stuck.filter(|&value| value >= scale.success()) {
            self.solved = self.solved.max(Some(sum(total, value)));
        }
        // Where moves cost alike, a position has few prospects, and so comes up few times.
        let postpones = terrain.hints.has_bound && scale.plies(round.prospect).is_some();
        let mut due = i64::MIN;
        for at in 0..self.branches.list.len() {
            let branch = &self.branches.list[at];
            if branch.after.high < scale.success() {
                continue;
            }
            let total = sum(total, scale.step(branch.gain));
            let prospect = sum(total, branch.after.high);
            if branch.after.is_exact() {
                self.solved = self.solved.max(Some(prospect));
            } else if postpones && prospect < round.prospect {
                due = due.max(prospect);
            } else if entry & AGAIN == 0 || prospect == round.prospect {
                let start = self.found.len();
                memory::lengthen(&mut self.found, start + HEAD + terrain.words(), 0)?;
                let (head, key) = self.found[start..].split_at_mut(HEAD);
                let hash = terrain.packer.pack(self.branches.position(at, width), key);
                head.copy_from_slice(&[hash, total as u64, prospect as u64]);
            }
        }
        if due > i64::MIN {
            memory::push(&mut self.postponed, (due, entry | AGAIN))?;
        }
        Ok(())
    }

    /// Drops what has been found from `first` on, `size` words each, if it is known by as good a way.
    #[inline]
    fn drop_known(&mut self, register: &Register, first: usize, size: usize) {
        touch(register, &self.found[first..], size);
        let mut kept = first;
        for at in (first..self.found.len()).step_by(size) {
            let found = &self.found[at..][..size];
            let known = register.find(&found[HEAD..], found[0]);
            if known.is_none_or(|known| register.note(known) < found[1] as i64) {
                self.found.copy_within(at..at + size, kept);
                kept += size;
            }
        }
        self.found.truncate(kept);
    }
}

/// Waits for memory once for all that has been `found`.
#[inline]
fn touch(register: &Register, found: &[u64], size: usize) {
    black_box(found.chunks(size).fold(0, |all, found| all ^ register.touch(found[0])));
}

/// A sum that is cut off at the least score, which is then refused as an overflow.
#[inline]
fn sum(left: i64, right: i64) -> i64 {
    left.saturating_add(right).max(LEAST_SCORE)
}

impl Frontier {
    #[inline]
    fn push(&mut self, prospect: i64, entry: u32) -> Result<()> {
        self.waiting += 1;
        Ok(memory::push(self.queue.entry(prospect).or_default(), entry)?)
    }

    /// Makes `entries` at most `most` of the best that wait, and gives their prospect, unless a solution is as good.
    #[inline]
    fn take(&mut self, most: usize, entries: &mut Vec<u32>) -> Option<i64> {
        let mut bucket = self.queue.last_entry()?;
        let prospect = *bucket.key();
        let rest = bucket.get().len().saturating_sub(most);
        entries.clear();
        entries.extend_from_slice(&bucket.get()[rest..]);
        bucket.get_mut().truncate(rest);
        if rest == 0 {
            bucket.remove();
        }
        self.waiting -= entries.len() as u64;
        if prospect > self.solved { Some(prospect) } else { None }
    }

    /// Takes over the findings of a round with this `prospect`. False if they do not fit into `room` bytes.
    #[inline]
    fn absorb(&mut self, scout: &mut Scout, prospect: i64, size: usize, room: u64) -> Result<bool> {
        if let Some(failure) = scout.failure.take() {
            return Err(failure);
        }
        self.solved = self.solved.max(scout.solved.unwrap_or(i64::MIN));
        let queue_bytes = 10 * self.waiting + 96 * self.queue.len() as u64;
        if self.register.bytes_with(scout.found.len() / size) + queue_bytes + 16 * scout.found.len() as u64
            > room
        {
            return Ok(false);
        }
        for &(due, entry) in &scout.postponed {
            self.push(due, entry)?;
        }
        for group in scout.found.chunks(2 * GROUP * size) {
            touch(&self.register, group, size);
            for found in group.chunks(size) {
                let total = found[1] as i64;
                let number = match self.register.find(&found[HEAD..], found[0]) {
                    Some(number) if self.register.note(number) >= total => continue,
                    Some(number) => number,
                    None => self.register.add(&found[HEAD..], found[0], total)?,
                };
                self.register.set_note(number, total);
                self.push(prospect.min(found[2] as i64), number as u32)?;
            }
        }
        scout.postponed.clear();
        scout.found.clear();
        Ok(true)
    }
}

impl<R: Tuning> Inquiry<'_, R> {
    fn scout(&self, position: &[i64]) -> Scout {
        Scout { branches: self.searcher.branches(), position: position.to_vec(), ..Scout::default() }
    }

    /// Adds to what is `known` of an open position whether it can be solved, and how well. If memory runs out first,
    /// it only says how well at best.
    pub(super) fn search_outwards(&mut self, position: &[i64], mut known: Bracket) -> Result<Bracket> {
        self.searcher.terrain.reach = None;
        let room = self.searcher.room_for_list();
        let success = self.scale.success();
        let key = self.searcher.terrain.key(position);
        let size = HEAD + key.len();
        let mut frontier = Frontier { solved: success - 1, ..Frontier::default() };
        frontier.register.number(&key, 0)?;
        frontier.push(known.high, 0)?;

        let mut leader = self.scout(position);
        let mut helpers: Vec<(Scout, R)> = Vec::new();
        let mut entries = Vec::new();
        let mut expanded = 0;
        let greatest_round = if self.watch.is_timed() { 4 * GROUP } else { MAX_ROUND };
        // A round is a small part of the work so far, so that little is wasted where one line leads straight to the goal.
        while let Some(prospect) = frontier.take((expanded / 128).clamp(1, greatest_round), &mut entries) {
            known.high = known.high.min(prospect);
            self.known = Some(known);
            expanded += entries.len();
            let work = if self.searcher.limits.is_eager { expanded } else { 8 * entries.len() };
            let threads = self.threads_after(work as u64);
            while helpers.len() + 1 < threads
                && let Some(rules) = self.rules.fork()
            {
                helpers.push((self.scout(position), rules));
            }
            let busy = helpers.len().min(threads - 1);
            let round = Round {
                terrain: &self.searcher.terrain,
                table: self.table,
                register: &frontier.register,
                entries: &entries,
                prospect,
                taken: Word::default(),
                fresh_steps: self.watch.fresh_steps,
            };
            together(&mut helpers[..busy], &|(scout, rules)| scout.work(rules, &round), &mut || {
                leader.work(self.rules, &round)
            });

            let mut fits = frontier.absorb(&mut leader, prospect, size, room)?;
            for (scout, _) in &mut helpers[..busy] {
                fits &= frontier.absorb(scout, prospect, size, room)?;
            }
            if !fits {
                let solved = frontier.solved;
                return Ok(if solved >= success { known.with(solved, solved) } else { known });
            }
            self.watch.count(self.rules, entries.len() as u64)?;
        }
        let Frontier { register, solved, .. } = frontier;
        self.searcher.terrain.reach = Some(Reach { register, ceiling: solved });
        Ok(if solved >= success { Bracket::exactly(solved) } else { known.with(success, solved) })
    }
}
