//! When a search must stop.

use super::{Limits, Result};
use crate::model::failure::Stop;
use crate::model::rules::Tuning;
use core::time::Duration;

/// Progress is reported after about this many positions.
const BETWEEN_REPORTS: u64 = 1 << 14;
/// The clock is read after about this many.
const BETWEEN_GLANCES: u64 = 16;
/// What a position costs a search whose steps are limited, apart from the rules.
const STEPS_A_POSITION: u64 = 128;

/// The time that a question may take.
#[derive(Clone, Copy)]
pub struct Clock<'a> {
    /// Tells the time since the question was asked.
    pub elapsed: &'a dyn Fn() -> Duration,
    pub allowed: Duration,
}

/// Counts the positions of one question, reports them, and watches the clock.
pub struct Watch<'a> {
    report: &'a mut dyn FnMut(u64) -> bool,
    clock: Option<Clock<'a>>,
    max_positions: u64,
    /// The steps that the rules are given afresh for each stride, unless they are metered.
    pub fresh_steps: Option<i64>,
    /// The part of the time and of the positions that may be used so far, in eighths.
    pub eighths: u8,
    pub visited: u64,
    is_cancelled: bool,
}

impl<'a> Watch<'a> {
    #[inline]
    pub fn new(
        steps: i64,
        limits: &Limits,
        report: &'a mut dyn FnMut(u64) -> bool,
        clock: Option<Clock<'a>>,
    ) -> Self {
        let Limits { max_positions, is_metered, .. } = *limits;
        let fresh_steps = if is_metered { None } else { Some(steps) };
        Self { report, clock, max_positions, fresh_steps, eighths: 8, visited: 0, is_cancelled: false }
    }

    #[inline]
    pub fn is_timed(&self) -> bool {
        self.clock.is_some()
    }

    /// Whether no more than `time` is left.
    #[inline]
    pub fn is_within(&self, time: Duration) -> bool {
        match self.clock {
            Some(clock) => (clock.elapsed)() + time >= clock.allowed / 8 * self.eighths.into(),
            None => false,
        }
    }

    /// Counts `more` positions, and fails if that is enough.
    pub fn count<R: Tuning>(&mut self, rules: &mut R, more: u64) -> Result<()> {
        match self.fresh_steps {
            Some(steps) => rules.set_steps_left(steps),
            None => rules.spend(more * STEPS_A_POSITION)?,
        }
        let before = self.visited;
        self.visited += more;
        let has_passed = |period: u64| self.visited / period > before / period;
        if has_passed(BETWEEN_REPORTS) {
            self.is_cancelled |= !(self.report)(self.visited);
        }
        if self.is_cancelled || has_passed(BETWEEN_GLANCES) && self.is_within(Duration::ZERO) {
            return Err(Stop::Asked.into());
        }
        if u128::from(self.visited) * 8 > u128::from(self.max_positions) * u128::from(self.eighths) {
            return Err(Stop::Positions(self.max_positions).into());
        }
        Ok(())
    }
}
