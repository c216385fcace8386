//! Shares tasks out among threads, with the same result as doing them in order.

use crate::model::failure::Failure;
use crate::model::job::Job;
use crate::model::rules::Tuning;
use crate::support::memory;
use alloc::vec::Vec;
#[cfg(feature = "std")]
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Does `work` for each task and gives the results in the tasks' order, or the failure of the first task
/// that fails. Each extra thread has its own `fork` of `state`. Progress is reported as `done(tasks begun)`.
pub(crate) fn map<State: Send, Task: Send, Output: Send>(
    job: &mut Job<'_>,
    state: &mut State,
    fork: impl Fn(&State) -> Option<State>,
    tasks: Vec<Task>,
    done: impl Fn(usize) -> (usize, Option<usize>),
    work: impl Fn(&mut State, Task) -> Result<Output, Failure> + Sync,
) -> Result<Vec<Output>, Failure> {
    let mut outputs = memory::with_capacity(tasks.len())?;
    let work = |state: &mut State, task| {
        let result = work(state, task);
        Finished { is_last: result.is_err(), result }
    };
    for result in in_order(job, state, &fork, tasks, &done, &work)? {
        outputs.push(result?);
    }
    Ok(outputs)
}

/// The same for work that runs the rules.
///
/// Every task begins with the steps that are left now, and what they took is added up in their order. So the
/// limit is reached at the same point for any number of threads.
pub(crate) fn map_rules<R: Tuning, Task: Send, Output: Send>(
    job: &mut Job<'_>,
    rules: &mut R,
    tasks: Vec<Task>,
    done: impl Fn(usize) -> (usize, Option<usize>),
    work: impl Fn(&mut R, Task) -> Result<Output, Failure> + Sync,
) -> Result<Vec<Output>, Failure> {
    let allowance = rules.steps_left();
    let mut outputs = memory::with_capacity(tasks.len())?;
    let work = |rules: &mut R, task| {
        let left_to_thread = rules.steps_left();
        rules.set_steps_left(allowance);
        let result = work(rules, task);
        let steps = allowance.saturating_sub(rules.steps_left());
        rules.set_steps_left(left_to_thread.saturating_sub(steps));
        Finished { is_last: result.is_err() || rules.steps_left() < 0, result: (result, steps) }
    };
    let results = in_order(job, rules, &R::fork, tasks, &done, &work)?;
    rules.set_steps_left(allowance);
    for (result, steps) in results {
        let spent = rules.spend(steps.unsigned_abs());
        outputs.push(result?);
        spent?;
    }
    Ok(outputs)
}

/// The same for work that needs no state and reports no progress.
pub(crate) fn quietly<Task: Send, Output: Send>(
    job: &mut Job<'_>,
    tasks: Vec<Task>,
    work: impl Fn(Task) -> Result<Output, Failure> + Sync,
) -> Result<Vec<Output>, Failure> {
    let mut quiet = Job { threads: thread_count(job, tasks.len()), ..Job::new(job.kind) };
    map(&mut quiet, &mut (), |()| Some(()), tasks, |_| (0, None), |(), task| work(task))
}

/// How many threads are worth starting for this many tasks.
pub(crate) fn thread_count(job: &mut Job<'_>, tasks: usize) -> usize {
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

struct Finished<T> {
    result: T,
    /// Whether no later task need be begun.
    is_last: bool,
}

/// The results of the tasks, at least up to the first that is the last.
fn in_order<State: Send, Task: Send, T: Send>(
    job: &mut Job<'_>,
    state: &mut State,
    fork: &dyn Fn(&State) -> Option<State>,
    tasks: Vec<Task>,
    done: &dyn Fn(usize) -> (usize, Option<usize>),
    work: &(dyn Fn(&mut State, Task) -> Finished<T> + Sync),
) -> Result<Vec<T>, Failure> {
    let threads = thread_count(job, tasks.len());
    let mut forks = Vec::new();
    while forks.len() + 1 < threads
        && let Some(fork) = fork(state)
    {
        forks.push(fork);
    }
    let mut report = |begun| {
        let (done, total) = done(begun);
        job.report(done, total);
    };
    let mut results = memory::with_capacity(tasks.len())?;
    #[cfg(feature = "std")]
    if !forks.is_empty() {
        let mut slots = memory::with_capacity(tasks.len())?;
        for task in tasks {
            slots.push(Mutex::new((Some(task), None)));
        }
        let mut states = Vec::from([Mutex::new(state)]);
        for fork in &mut forks {
            states.push(Mutex::new(fork));
        }
        share(states.len(), slots.len(), &mut report, &|thread, number| {
            let (task, result) = &mut *lock(&slots[number]);
            let Some(task) = task.take() else { return true };
            let finished = work(&mut lock(&states[thread]), task);
            *result = Some(finished.result);
            !finished.is_last
        });
        for slot in &slots {
            results.extend(lock(slot).1.take());
        }
        return Ok(results);
    }
    for task in tasks {
        report(results.len());
        let finished = work(state, task);
        results.push(finished.result);
        if finished.is_last {
            break;
        }
    }
    Ok(results)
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
