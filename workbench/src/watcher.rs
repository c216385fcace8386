//! Tells a front end how far long work has come, and asks it the time.

use serde::Serialize;
use std::rc::Rc;
use std::time::Duration;

/// How far the current pass has come. It is over when `done` reaches `total`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Progress {
    pub done: u64,
    /// `None` while positions are still being discovered.
    pub total: Option<u64>,
}

/// Hears of progress. The default does nothing with it.
pub struct Watcher<'a> {
    report: Rc<dyn Fn(Progress) + 'a>,
    pub(crate) for_engine: Box<dyn Fn(foregone_engine::Progress) + 'a>,
    clock: Option<Box<dyn Fn() -> Duration + 'a>>,
}

impl<'a> Watcher<'a> {
    /// Calls `report` every few thousand positions.
    pub fn new(report: impl Fn(Progress) + 'a) -> Self {
        let report = Rc::new(report);
        let shared = Rc::clone(&report);
        let for_engine = move |progress: foregone_engine::Progress| {
            shared(Progress { done: progress.done, total: progress.total });
        };
        Self { report, for_engine: Box::new(for_engine), clock: None }
    }

    /// Lets a search think for a given time. `now` tells the time since any one moment.
    #[must_use]
    pub fn with_clock(self, now: impl Fn() -> Duration + 'a) -> Self {
        Self { clock: Some(Box::new(now)), ..self }
    }

    pub(crate) fn now(&self) -> Option<Duration> {
        self.clock.as_ref().map(|now| now())
    }

    pub(crate) fn report_unbounded(&self, done: u64) {
        (self.report)(Progress { done, total: None });
    }

    pub fn report(&self, done: u64, total: u64) {
        (self.report)(Progress { done, total: Some(total) });
    }
}

impl Default for Watcher<'_> {
    fn default() -> Self {
        Self::new(|_| {})
    }
}
