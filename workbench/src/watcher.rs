//! Tells a front end how far long work has come, and asks it the time.

use std::time::Duration;

/// Hears of progress. The default does nothing with it, and its time stands still.
pub struct Watcher<'a> {
    /// Is given, every few thousand positions, how many of a pass are done, and its total unless they are still being
    /// discovered. The pass is over when the two are equal.
    pub on_progress: Box<dyn Fn(u64, Option<u64>) + 'a>,
    /// Tells the time since any one moment.
    pub clock: Box<dyn Fn() -> Duration + 'a>,
}

impl Watcher<'_> {
    /// Tells of a pass whose total is known.
    pub fn report(&self, done: u64, total: u64) {
        (self.on_progress)(done, Some(total));
    }
}

impl Default for Watcher<'_> {
    fn default() -> Self {
        Self { on_progress: Box::new(|_, _| {}), clock: Box::new(Duration::default) }
    }
}
