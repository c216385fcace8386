//! Shares tasks out among threads, with the same result as doing them in order.

use crate::model::arithmetic::Fault;
use crate::model::failure::Failure;
use crate::model::job::Job;
use crate::model::rules::Tuning;
use crate::support::memory;
use crate::support::threads::{self, Lock};
use alloc::boxed::Box;
use alloc::vec::Vec;

/// What each thread has a copy of: as a rule, the rules. The methods are those of [`Tuning`].
pub(crate) trait Worker: Send {
    #[cfg_attr(not(feature = "std"), allow(dead_code, reason = "there is one thread"))]
    fn fork(&self) -> Option<Box<Self>>;

    /// Gives the steps that were left, and sets them.
    fn replace_steps(&mut self, _steps: i64) -> i64 {
        i64::MAX
    }

    fn spend(&mut self, _steps: u64) -> Result<(), Fault> {
        Ok(())
    }
}

impl<R: Tuning> Worker for R {
    fn fork(&self) -> Option<Box<Self>> {
        Some(Box::new(Tuning::fork(self)?))
    }

    fn replace_steps(&mut self, steps: i64) -> i64 {
        let left = self.steps_left();
        self.set_steps_left(steps);
        left
    }

    fn spend(&mut self, steps: u64) -> Result<(), Fault> {
        Tuning::spend(self, steps)
    }
}

impl Worker for () {
    fn fork(&self) -> Option<Box<Self>> {
        Some(Box::new(()))
    }
}

/// The progress to report, as positions done and their total, when so many tasks have begun.
type Progress<'a> = &'a dyn Fn(usize) -> (usize, Option<usize>);

/// A task that has been taken from the queue.
type Taken<'a, W> = Box<dyn FnOnce(&mut W) -> Result<(), Failure> + 'a>;

/// Gives the next task, which has this number.
type Take<'a, 'b, W> = &'a mut (dyn FnMut(usize) -> Taken<'b, W> + Send);

/// Does `work` for each task and its number, and gives the results in the tasks' order, or the failure of the first task
/// that fails.
///
/// Every task begins with the steps that are left now, and what they took is added up in their order. So the
/// limit is reached at the same point for any number of threads.
pub(crate) fn map<W: Worker + ?Sized, Task, Output: Default + Send>(
    job: &mut Job<'_>,
    worker: &mut W,
    mut tasks: impl ExactSizeIterator<Item = Task> + Send,
    progress: Progress<'_>,
    work: &(dyn Fn(&mut W, usize, Task) -> Result<Output, Failure> + Sync),
) -> Result<Vec<Output>, Failure> {
    let count = tasks.len();
    let mut outputs = memory::tabulate(count, &mut |_| Output::default())?;
    let mut unclaimed = outputs.as_mut_slice();
    share(job, worker, count, progress, &mut move |number| {
        let (Some(task), [output, rest @ ..]) = (tasks.next(), core::mem::take(&mut unclaimed)) else {
            unreachable!("there are `count` tasks")
        };
        unclaimed = rest;
        Box::new(move |worker| {
            *output = work(worker, number, task)?;
            Ok(())
        })
    })?;
    Ok(outputs)
}

/// The same for work that needs no worker and reports no progress.
pub(crate) fn quietly<Task, Output: Default + Send>(
    job: &mut Job<'_>,
    tasks: impl ExactSizeIterator<Item = Task> + Send,
    work: &(dyn Fn(usize, Task) -> Result<Output, Failure> + Sync),
) -> Result<Vec<Output>, Failure> {
    map(&mut quiet(job), &mut (), tasks, &no_progress, &|(), number, task| work(number, task))
}

fn quiet(job: &mut Job<'_>) -> Job<'static> {
    Job { threads: thread_count(job, usize::MAX), ..Job::new(job.kind) }
}

fn no_progress(_: usize) -> (usize, Option<usize>) {
    (0, None)
}

/// How many threads are worth starting for this many tasks.
pub(crate) fn thread_count(job: &mut Job<'_>, tasks: usize) -> usize {
    if tasks <= 1 || !cfg!(feature = "std") {
        return 1;
    }
    if job.threads == 0 {
        job.threads = threads::cores();
    }
    job.threads.min(tasks)
}

/// The number of a task that has been done, and its failure.
type Done = (usize, Option<Failure>);

/// How far the tasks are.
struct Account {
    begun: usize,
    /// No more than this many are begun. All before a failed task are under way, and will finish.
    end: usize,
    /// What each has taken.
    steps: Vec<u64>,
    /// The first that has failed.
    failed: Option<(usize, Failure)>,
}

fn share<W: Worker + ?Sized>(
    job: &mut Job<'_>,
    worker: &mut W,
    count: usize,
    progress: Progress<'_>,
    take: Take<'_, '_, W>,
) -> Result<(), Failure> {
    let allowance = worker.replace_steps(0);
    worker.replace_steps(allowance);
    let account = Lock::new(Account { begun: 0, end: count, steps: memory::zeroed(count)?, failed: None });
    let queue = Lock::new((0, take));
    let drain = |worker: &mut W, report: &mut dyn FnMut(usize)| {
        drain(&account, allowance, report, &mut || {
            let mut waiting = queue.lock();
            let number = waiting.0;
            waiting.0 += 1;
            let task = waiting.1(number);
            drop(waiting);
            ((number, task(worker).err()), worker.replace_steps(allowance))
        });
    };
    #[cfg(feature = "std")]
    let mut others: Vec<Box<dyn FnMut() + Send>> = Vec::new();
    #[cfg(feature = "std")]
    while others.len() + 1 < thread_count(job, count)
        && let Some(mut fork) = worker.fork()
    {
        others.push(Box::new(move || drain(&mut fork, &mut |_| {})));
    }
    let mut own = || {
        drain(worker, &mut |begun| {
            let (done, total) = progress(begun);
            job.report(done, total);
        });
    };
    #[cfg(feature = "std")]
    threads::together(&mut own, others);
    #[cfg(not(feature = "std"))]
    own();
    let Some((number, failure)) = account.lock().settle(&mut |steps| worker.spend(steps)) else {
        return Ok(());
    };
    if failure.is_exhaustion() {
        // Other threads may have come further, but an error that says how far must not depend on them.
        let (done, total) = progress(number);
        job.report(done, total);
    }
    Err(failure)
}

/// One thread's share. `do_next` begins with `allowance` steps, and also gives those that it has left.
fn drain(
    account: &Lock<Account>,
    allowance: i64,
    report: &mut dyn FnMut(usize),
    do_next: &mut dyn FnMut() -> (Done, i64),
) {
    let mut left_to_thread = allowance;
    loop {
        let mut shared = account.lock();
        let begun = shared.begun;
        if begun >= shared.end {
            return;
        }
        shared.begun += 1;
        drop(shared);
        report(begun);
        let ((number, failure), steps_left) = do_next();
        let steps = allowance.saturating_sub(steps_left);
        left_to_thread = left_to_thread.saturating_sub(steps);
        let mut shared = account.lock();
        shared.steps[number] = steps.unsigned_abs();
        if failure.is_some() || left_to_thread < 0 {
            shared.end = 0;
        }
        if let Some(failure) = failure
            && !matches!(shared.failed, Some((first, _)) if first < number)
        {
            shared.failed = Some((number, failure));
        }
    }
}

impl Account {
    /// Spends the steps of the tasks in their order, and gives the first that has failed or passes the limit.
    fn settle(&mut self, spend: &mut dyn FnMut(u64) -> Result<(), Fault>) -> Option<(usize, Failure)> {
        for number in 0..self.begun {
            let spent = spend(self.steps[number]);
            if matches!(self.failed, Some((failed, _)) if failed == number) {
                return self.failed.take();
            }
            if let Err(fault) = spent {
                return Some((number, fault.into()));
            }
        }
        None
    }
}
