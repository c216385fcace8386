//! Which moves of a position need a search, and in what order.

use super::neighbours::is_busy;
use super::{Common, Frame, Test, Walk};
use crate::model::rules::Tuning;
use crate::search::Result;
use crate::search::guide::Guide;
use crate::search::habits::{GOES_BACKWARDS, IGNORES_GUESS, IGNORES_TURN};
use crate::search::store::{Word, are_same, grow_within, hash};
use crate::search::terrain::{Branch, Terrain};
use alloc::vec::Vec;

/// The promise of a move that gains nothing and is guessed to give 0. Keeping the turn adds twice as much, and a move
/// that another thread is busy with has none.
const EVEN: i64 = 1 << 30;

/// The place of the move that an item of the order stands for. Places are below 2³¹.
#[inline(always)]
fn place(item: u64) -> u32 {
    (item as u32).min(!(item as u32))
}

impl Walk {
    #[inline]
    pub fn height(&self) -> usize {
        self.frames.len()
    }

    /// The test for a move that the position at `height` has yet to try.
    #[inline]
    pub fn untried(&self, terrain: &Terrain, height: usize) -> Option<Test<'_>> {
        let end = self.frames.get(height + 1).map_or(self.order.len(), |next| next.untried as usize);
        let frame = &self.frames[height];
        let at = place(*self.order[frame.untried as usize..end].last()?) as usize;
        let threshold = terrain.scale.threshold_after(self.branches.list[at].passage(), frame.step.threshold);
        let position = self.branches.position(at, terrain.width);
        Some(Test { position, threshold, ceiling: i64::MAX, horizon: 0 })
    }

    /// Adds what the cache knows to the moves from `first` on.
    #[inline(always)]
    pub(super) fn survey(&mut self, common: &Common<'_>, width: usize, first: usize, horizon: u8) {
        let words = common.terrain.packer.words(width);
        let count = self.branches.list.len() - first;
        self.keys.resize(self.keys.len().max(count * words), 0);
        let mut touched = 0;
        for at in 0..count {
            let key = &mut self.keys[at * words..][..words];
            let hash = common.terrain.packer.pack(self.branches.position(first + at, width), key);
            touched ^= common.cache.touch(hash, words);
        }
        core::hint::black_box(touched);
        for (at, branch) in self.branches.list[first..].iter_mut().enumerate() {
            let key = &self.keys[at * words..][..words];
            branch.mark = hash(key) as u16;
            if let Some(entry) = common.cache.find(key, hash(key)).filter(|entry| entry.horizon >= horizon) {
                branch.after = branch.after.meet(entry.bracket);
            }
        }
    }

    /// Bounds a move from `first` on that undoes the last one, by what is known of the position on the path.
    #[inline(always)]
    pub(super) fn discount_undoing(&mut self, width: usize, first: usize) {
        let (Some(parent), Some(slack)) = (self.frames.last(), self.slack) else { return };
        let origin = parent.step.origin as usize;
        for at in first..self.branches.list.len() {
            if are_same(self.branches.position(at, width), self.branches.position(origin, width)) {
                let after = &mut self.branches.list[at].after;
                after.high = after.high.min(parent.step.threshold.saturating_add(slack));
            }
        }
    }

    /// Adds to the order the moves of a new `frame` whose answers are not known, and gives the best of the others.
    #[inline(always)]
    pub(super) fn put_in_order<R: Tuning>(
        &mut self,
        guide: &mut Guide<'_, R>,
        habits: u8,
        frame: Frame,
    ) -> Result<i64> {
        let threshold = frame.step.threshold;
        let mut best = frame.best;
        let first = frame.first as usize;
        let count = self.branches.list.len() - first;
        grow_within(&mut self.order, count, self.room / 12)?;
        let scale = guide.scale();
        for at in (first..first + count).rev() {
            let branch = &self.branches.list[at];
            if let Some(answer) = scale.given_within(branch.passage(), branch.after).answer(threshold) {
                best = best.max(answer);
                if answer >= threshold {
                    break;
                }
                continue;
            }
            let promise = if count == 1 || branch.number == u32::from(frame.favourite) {
                u32::MAX.into()
            } else {
                let next = self.branches.position(at, guide.rules.width());
                let guess = if habits & IGNORES_GUESS == 0 { guide.guess(next, branch.after)? } else { 0 };
                let merit = branch.passage().total(guess);
                let is_urgent = branch.keeps_turn && habits & IGNORES_TURN == 0;
                merit.clamp(1 - EVEN, EVEN - 2) + if is_urgent { 3 * EVEN } else { EVEN }
            };
            let tie = if habits & GOES_BACKWARDS == 0 { !(at as u32) } else { at as u32 };
            self.order.push((promise as u64) << 32 | u64::from(tie));
        }
        Ok(best)
    }

    /// The answer that the moves of a new `frame` give if the positions after them are guessed.
    #[inline(never)]
    pub(super) fn guess_best<R: Tuning>(&mut self, guide: &mut Guide<'_, R>, frame: Frame) -> Result<i64> {
        let mut best = i64::MIN;
        for at in frame.first as usize..self.branches.list.len() {
            let branch = &self.branches.list[at];
            let guess = guide.guessed(self.branches.position(at, guide.rules.width()), branch.after)?;
            best = best.max(guide.scale().given(branch.passage(), guess));
            if best >= frame.step.threshold {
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
        let origin = place(best);
        let may_wait = frame.tried > 0 && !busy.is_empty() && best >> 32 != 0;
        if may_wait && is_busy(busy, list[origin as usize].mark) {
            left[left.len() - 1] = u64::from(best as u32);
            continue;
        }
        frame.tried = frame.tried.saturating_add(1);
        order.truncate(last);
        return origin;
    }
}
