//! The best of a stretch of places on a line, as its near end moves on with the sweep.

use super::merit::NO_MOVE;
use crate::model::failure::Failure;
use crate::support::memory;
use alloc::vec::Vec;

/// Places are numbered along their line, in the order of the sweep.
#[derive(Default)]
pub(super) struct Window {
    /// What else the merits depend on.
    pub item: i64,
    /// `best` is of the places `first..end`.
    first: i64,
    end: i64,
    best: i64,
    /// The number and the merit of each place that is better than all after it. It is brought up to date only when
    /// some of the first places are not wanted, so it stays empty while the far end stands still.
    peaks: Vec<(i64, i64)>,
}

impl Window {
    pub fn forget(&mut self) {
        self.end = i64::MAX;
    }

    /// The greatest merit among the places `first..end`.
    #[inline(always)]
    pub fn best(&mut self, first: i64, end: i64, merit: &mut impl FnMut(i64) -> i64) -> Result<i64, Failure> {
        if first < self.first || first >= self.end || end < self.end {
            (self.first, self.end, self.best) = (first, first, NO_MOVE);
            self.peaks.clear();
        }
        if first > self.first {
            return self.best_peak(first, end, merit);
        }
        while self.end < end {
            let next = merit(self.end);
            self.best = if next > self.best { next } else { self.best };
            self.end += 1;
        }
        Ok(self.best)
    }

    fn best_peak(&mut self, first: i64, end: i64, merit: &mut dyn FnMut(i64) -> i64) -> Result<i64, Failure> {
        let peaks = &mut self.peaks;
        for number in peaks.last().map_or(self.first, |last| last.0 + 1)..end {
            let next = merit(number);
            while matches!(peaks.last(), Some(last) if last.1 <= next) {
                peaks.pop();
            }
            memory::push(peaks, (number, next))?;
        }
        (self.end, self.best) = (end, peaks[0].1);
        Ok(peaks[peaks.partition_point(|peak| peak.0 < first)].1)
    }
}
