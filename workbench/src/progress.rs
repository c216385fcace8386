//! A progress bar for long solves. indicatif draws it only on a terminal.

use foregone_engine::Progress;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::cell::RefCell;
use std::time::{Duration, Instant};

const QUIET_TIME: Duration = Duration::from_millis(400);

/// Appears once work has gone on for a while, and is gone when that work is done.
#[derive(Default)]
pub struct Meter(RefCell<Option<(Instant, Option<ProgressBar>)>>);

impl Meter {
    pub fn report(&self, progress: Progress) {
        self.show(progress.done, progress.total);
    }

    pub fn show(&self, done: u64, total: Option<u64>) {
        if Some(done) == total {
            return self.clear();
        }
        let mut state = self.0.borrow_mut();
        let (began, bar) = state.get_or_insert_with(|| (Instant::now(), None));
        if began.elapsed() < QUIET_TIME {
            return;
        }
        let is_new = bar.as_ref().is_none_or(|bar| bar.length() != total);
        let bar = bar.get_or_insert_with(|| ProgressBar::no_length().with_finish(ProgressFinish::AndClear));
        if is_new {
            let template = if total.is_some() {
                "solving {wide_bar} {percent:>3}%"
            } else {
                "{spinner} exploring: {human_pos} positions"
            };
            bar.set_style(
                ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()),
            );
            total.map_or_else(|| bar.unset_length(), |total| bar.set_length(total));
        }
        bar.set_position(done);
    }

    pub fn clear(&self) {
        self.0.take();
    }
}
