//! How walks of the same tree keep out of each other's way.

use super::{Common, Frame, HEIGHTS, Walk};
use crate::search::store::Word;
use core::sync::atomic::Ordering::Relaxed;

/// How many marks of busy positions there is room for.
pub const MARKS: usize = 1 << 9;

#[inline(always)]
pub fn is_busy(busy: &[Word], mark: u16) -> bool {
    mark != 0 && busy[usize::from(mark) % MARKS].load(Relaxed) == mark.into()
}

impl Walk {
    /// Tells the other threads which positions this one is busy with, and drops any that one of them has answered.
    #[inline]
    pub fn confer(&mut self, common: &Common<'_>) {
        let terrain = common.terrain;
        let words = terrain.words();
        for height in 0..self.frames.len().min(HEIGHTS) {
            let frame = self.frames[height];
            let origin = frame.step.origin as usize;
            let mark = self.branches.list[origin].mark;
            // Only a position that was looked up in advance is worth the talk.
            if mark == 0 && height > 0 {
                continue;
            }
            let key = &mut self.keys[..words];
            let hash = terrain.packer.pack(self.branches.position(origin, terrain.width), key);
            if let Some(entry) = common.cache.find(key, hash)
                && entry.horizon >= frame.step.horizon
                && let Some(best) = entry.bracket.answer(frame.step.threshold)
            {
                return self.cut_short(common, height, best);
            }
            if !frame.is_marked {
                self.frames[height].is_marked = true;
                common.busy[usize::from(mark) % MARKS].store(mark.into(), Relaxed);
            }
        }
    }

    /// Makes `answer` that of the position at `height`, which will be the next to leave the path.
    #[inline]
    fn cut_short(&mut self, common: &Common<'_>, height: usize, answer: i64) {
        for dropped in height + 1..self.frames.len().min(HEIGHTS) {
            if self.frames[dropped].is_marked {
                self.unmark(common, &self.frames[dropped]);
            }
        }
        self.repeats.abandon(height);
        self.frames.truncate(height + 1);
        let frame = &mut self.frames[height];
        self.order.truncate(frame.untried as usize);
        frame.best = answer;
        frame.is_watched = false;
    }

    #[inline]
    pub(super) fn unmark(&self, common: &Common<'_>, frame: &Frame) {
        let mark = self.branches.list[frame.step.origin as usize].mark;
        common.busy[usize::from(mark) % MARKS].store(0, Relaxed);
    }
}
