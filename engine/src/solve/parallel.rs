//! Shares tasks out among threads, with the same result as doing them in order.

use super::Job;
use crate::failure::Failure;
use alloc::vec::Vec;
#[cfg(feature = "std")]
use std::sync::{Mutex, MutexGuard, PoisonError};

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
    let (threads, mut forks) = (thread_count(job, tasks.len()), Vec::new());
    while forks.len() + 1 < threads
        && let Some(fork) = fork(state)
    {
        forks.push(fork);
    }
    let mut report = |begun| {
        let (done, total) = done(begun);
        job.report(done, total);
    };
    let mut outputs = Vec::with_capacity(tasks.len());
    #[cfg(feature = "std")]
    if !forks.is_empty() {
        let (mut slots, mut states) = (Vec::new(), Vec::from([Mutex::new(state)]));
        for task in tasks {
            slots.push(Mutex::new((Some(task), None)));
        }
        for fork in &mut forks {
            states.push(Mutex::new(fork));
        }
        share(states.len(), slots.len(), &mut report, &|thread, task| {
            let (task, result) = &mut *lock(&slots[task]);
            *result = task.take().map(|task| work(&mut lock(&states[thread]), task));
            !matches!(result, Some(Err(_)))
        });
        for slot in &slots {
            outputs.extend(lock(slot).1.take().transpose()?);
        }
        return Ok(outputs);
    }
    for task in tasks {
        report(outputs.len());
        outputs.push(work(state, task)?);
    }
    Ok(outputs)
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
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Calls `work(thread, task)` for each task in order, until one gives false. This is not generic, so that
/// the machinery of threads is compiled only once.
#[cfg(feature = "std")]
fn share(
    threads: usize,
    tasks: usize,
    report: &mut dyn FnMut(usize),
    work: &(dyn Fn(usize, usize) -> bool + Sync),
) {
    let next = Mutex::new(0..tasks);
    let drain = |thread: usize, report: &mut dyn FnMut(usize)| loop {
        let Some(task) = lock(&next).next() else { return };
        report(task);
        // All before a failed task are under way, and will finish.
        if !work(thread, task) {
            *lock(&next) = 0..0;
        }
    };
    std::thread::scope(|scope| {
        for thread in 1..threads {
            // If the system refuses a thread, the others do its share.
            drop(std::thread::Builder::new().spawn_scoped(scope, move || drain(thread, &mut |_| {})));
        }
        drain(0, report);
    });
}
