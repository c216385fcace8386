//! Which moves of a position need a search, and in what order.

use super::neighbours::is_busy;
use super::{Common, Frame, Walk};
use crate::model::failure::Failure;
use crate::model::rules::Tuning;
use crate::search::store::{Word, are_same, grow_within};
use crate::search::terrain::{Branch, Terrain};
use alloc::vec::Vec;

/// So many positions are looked up at once.
pub const GROUP: usize = 16;
/// The promise of a move that another thread is busy with.
const PUT_OFF: u64 = 0;
/// That of a move which gains nothing and is guessed to give 0.
const EVEN: i64 = 1 << 31;

/// An item of the order. Of moves with equal promise, the first declared is the greater.
#[inline(always)]
fn ranked(promise: u64, at: u32) -> u64 {
    promise << 32 | u64::from(!at)
}

impl Walk {
    /// Adds what the cache knows to the moves from `first` on.
    #[inline(always)]
    pub(super) fn survey(&mut self, common: &Common<'_>, width: usize, mut first: usize, horizon: u8) {
        let words = common.terrain.packer.words(width);
        let mut hashes = [0; GROUP];
        while first < self.branches.list.len() {
            let hashes = &mut hashes[..GROUP.min(self.branches.list.len() - first)];
            let mut touched = 0;
            for (at, hash) in hashes.iter_mut().enumerate() {
                let key = &mut self.keys[at * words..][..words];
                *hash = common.terrain.packer.pack(self.branches.position(first + at, width), key);
                touched ^= common.cache.touch(*hash, words);
            }
            core::hint::black_box(touched);
            for (at, &hash) in hashes.iter().enumerate() {
                let branch = &mut self.branches.list[first + at];
                branch.mark = hash as u16;
                if let Some(entry) = common.cache.find(&self.keys[at * words..][..words], hash)
                    && entry.horizon >= horizon
                {
                    branch.after = branch.after.meet(entry.bracket);
                }
            }
            first += hashes.len();
        }
    }

    /// Bounds a move from `first` on that undoes the last one, by what is known of the position on the path.
    #[inline(always)]
    pub(super) fn discount_undoing(&mut self, width: usize, first: usize) {
        let (Some(parent), Some(slack)) = (self.frames.last(), self.slack) else { return };
        for at in first..self.branches.list.len() {
            if are_same(
                self.branches.position(at, width),
                self.branches.position(parent.step.origin as usize, width),
            ) {
                let after = &mut self.branches.list[at].after;
                after.high = after.high.min(parent.step.threshold.saturating_add(slack));
            }
        }
    }

    /// Adds to the order the moves from `first` on whose answers are not known. It gives the best of the others and `best`.
    #[inline(always)]
    pub(super) fn put_in_order<R: Tuning>(
        &mut self,
        rules: &mut R,
        terrain: &Terrain,
        first: usize,
        threshold: i64,
        favourite: u16,
        mut best: i64,
    ) -> Result<i64, Failure> {
        let scale = terrain.scale.as_of::<R>();
        let count = self.branches.list.len() - first;
        grow_within(&mut self.order, count, self.room / 12)?;
        for at in (first..first + count).rev() {
            let branch = &self.branches.list[at];
            if let Some(answer) = scale.given_within(branch.passage(), branch.after).answer(threshold) {
                best = best.max(answer);
                if answer >= threshold {
                    break;
                }
                continue;
            }
            let promise = if count == 1 || branch.number == u32::from(favourite) {
                u32::MAX.into()
            } else {
                let guess = terrain.guess(rules, self.branches.position(at, rules.width()), branch.after)?;
                let merit = if branch.keeps_turn {
                    branch.gain.saturating_add(guess)
                } else {
                    branch.gain.saturating_sub(guess)
                };
                merit.clamp(1 - EVEN, EVEN - 2) + EVEN
            };
            self.order.push(ranked(promise as u64, at as u32));
        }
        Ok(best)
    }

    /// The answer that the moves from `first` on give if the positions after them are guessed.
    #[inline(never)]
    pub(super) fn guess_best<R: Tuning>(
        &mut self,
        rules: &mut R,
        terrain: &Terrain,
        first: usize,
        threshold: i64,
    ) -> Result<i64, Failure> {
        let mut best = i64::MIN;
        for at in first..self.branches.list.len() {
            let branch = &self.branches.list[at];
            let guess = terrain.guessed(rules, self.branches.position(at, rules.width()), branch.after)?;
            best = best.max(terrain.scale.as_of::<R>().given(branch.passage(), guess));
            if best >= threshold {
                break;
            }
        }
        Ok(best)
    }
}

/// Takes the most promising of the moves that `frame` has yet to try, and gives its place. After the first, it leaves
/// for last those that another thread is busy with.
#[inline(always)]
pub(super) fn pick(frame: &mut Frame, order: &mut Vec<u64>, list: &[Branch], busy: &[Word]) -> u32 {
    // Among very many moves, only the first few picks are worth a look at all.
    const FEW: u8 = 32;
    let last = order.len() - 1;
    let untried = frame.untried as usize;
    let first = if frame.tried < FEW { untried } else { untried.max(last.saturating_sub(FEW.into())) };
    let left = &mut order[first..];
    loop {
        // Carries the greatest to the end, without a branch to mispredict.
        let mut best = left[0];
        for at in 1..left.len() {
            let other = left[at];
            left[at - 1] = other.min(best);
            best = other.max(best);
        }
        let origin = !(best as u32);
        if frame.tried > 0
            && !busy.is_empty()
            && best >> 32 != PUT_OFF
            && is_busy(busy, list[origin as usize].mark)
        {
            left[left.len() - 1] = ranked(PUT_OFF, origin);
            continue;
        }
        frame.tried = frame.tried.saturating_add(1);
        order.truncate(last);
        return origin;
    }
}
