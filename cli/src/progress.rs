//! A progress bar for long solves. indicatif draws it only on a terminal.

use crate::catalogue as say;
use crate::language::local;
use foregone_workbench::Watcher;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::cell::RefCell;
use std::time::{Duration, Instant};

const QUIET_TIME: Duration = Duration::from_millis(400);

/// Appears once work has gone on for a while, and is gone when that work is done.
pub fn watcher() -> Watcher<'static> {
    let pass = RefCell::new(None);
    let made = Instant::now();
    let on_progress = move |done, total| {
        if Some(done) == total {
            pass.take();
        } else {
            pass.borrow_mut()
                .get_or_insert_with(|| Pass { began: Instant::now(), bar: None })
                .show(done, total);
        }
    };
    Watcher { on_progress: Box::new(on_progress), clock: Box::new(move || made.elapsed()) }
}

struct Pass {
    began: Instant,
    bar: Option<ProgressBar>,
}

impl Pass {
    fn show(&mut self, done: u64, total: Option<u64>) {
        if self.began.elapsed() < QUIET_TIME {
            return;
        }
        let is_new = self.bar.as_ref().is_none_or(|bar| bar.length() != total);
        let bar =
            self.bar.get_or_insert_with(|| ProgressBar::no_length().with_finish(ProgressFinish::AndClear));
        if is_new {
            let template = match total {
                Some(_) => local(say::solving().then(" {wide_bar} {percent:>3}%")),
                None => format!("{{spinner}} {}", local(say::exploring("{human_pos}"))),
            };
            bar.set_style(
                ProgressStyle::with_template(&template).unwrap_or_else(|_| ProgressStyle::default_bar()),
            );
            total.map_or_else(|| bar.unset_length(), |total| bar.set_length(total));
        }
        bar.set_position(done);
    }
}
