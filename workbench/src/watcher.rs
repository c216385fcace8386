//! Tells a front end how far long work has come.

use serde::Serialize;
use std::rc::Rc;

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
}

impl<'a> Watcher<'a> {
    /// Calls `report` every few thousand positions.
    pub fn new(report: impl Fn(Progress) + 'a) -> Self {
        let report = Rc::new(report);
        let shared = Rc::clone(&report);
        let for_engine = move |progress: foregone_engine::Progress| {
            shared(Progress { done: progress.done, total: progress.total });
        };
        Self { report, for_engine: Box::new(for_engine) }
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
