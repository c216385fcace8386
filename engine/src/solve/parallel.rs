//! Shares tasks out among threads, with the same result as doing them in order.

use super::Job;
use crate::failure::Failure;
use alloc::vec::Vec;

/// Does `work` for each task and gives the results in the tasks' order, or the failure of the first task
/// that fails. Each extra thread has its own `fork` of `state`. Progress is reported as `done(tasks begun)`.
pub(super) fn map<State: Send, Task: Send, Output: Send>(
    job: &mut Job<'_>,
    state: &mut State,
    fork: impl Fn(&State) -> Option<State>,
    tasks: Vec<Task>,
    done: impl Fn(usize) -> (usize, Option<usize>),
    work: impl Fn(&mut State, Task) -> Result<Output, Failure> + Sync,
) -> Result<Vec<Output>, Failure> {
    let threads = thread_count(job, tasks.len());
    let forks: Vec<State> = (1..threads).map_while(|_| fork(state)).collect();
    let mut report = |begun| {
        let (done, total) = done(begun);
        job.report(done, total);
    };
    #[cfg(feature = "std")]
    if !forks.is_empty() {
        return threaded(state, forks, tasks, &mut report, &work);
    }
    drop(forks);
    let results = tasks.into_iter().enumerate().map(|(number, task)| {
        report(number);
        work(state, task)
    });
    results.collect()
}

/// The same for work that needs no state and reports no progress.
pub(super) fn quietly<Task: Send, Output: Send>(
    job: &mut Job<'_>,
    tasks: Vec<Task>,
    work: impl Fn(Task) -> Result<Output, Failure> + Sync,
) -> Result<Vec<Output>, Failure> {
    let mut quiet = Job { threads: thread_count(job, tasks.len()), ..Job::new(job.goal) };
    map(&mut quiet, &mut (), |()| Some(()), tasks, |_| (0, None), |(), task| work(task))
}

/// How many threads are worth starting for this many tasks.
pub(super) fn thread_count(job: &mut Job<'_>, tasks: usize) -> usize {
    #[cfg(feature = "std")]
    if tasks > 1 {
        if job.threads == 0 {
            job.threads = std::thread::available_parallelism().map_or(1, usize::from);
        }
        return job.threads.min(tasks);
    }
    let _ = (job, tasks);
    1
}

#[cfg(feature = "std")]
fn threaded<State: Send, Task: Send, Output: Send>(
    state: &mut State,
    forks: Vec<State>,
    tasks: Vec<Task>,
    report: &mut dyn FnMut(usize),
    work: &(dyn Fn(&mut State, Task) -> Result<Output, Failure> + Sync),
) -> Result<Vec<Output>, Failure> {
    use std::sync::{Mutex, PoisonError};

    let mut results: Vec<Option<Result<Output, Failure>>> = tasks.iter().map(|_| None).collect();
    let queue = Mutex::new(Some(tasks.into_iter().zip(&mut results).enumerate()));
    let lock = || queue.lock().unwrap_or_else(PoisonError::into_inner);
    let drain = |state: &mut State, report: &mut dyn FnMut(usize)| loop {
        let Some((number, (task, result))) = lock().as_mut().and_then(Iterator::next) else { return };
        report(number);
        // Tasks are taken in order, so all before a failed one are under way and will finish.
        if result.insert(work(state, task)).is_err() {
            *lock() = None;
        }
    };
    std::thread::scope(|scope| {
        for mut fork in forks {
            // If the system refuses a thread, the others do its share.
            drop(std::thread::Builder::new().spawn_scoped(scope, move || drain(&mut fork, &mut |_| {})));
        }
        drain(state, report);
    });
    drop(queue);
    results.into_iter().flatten().collect()
}
