//! The values of one heap after another, computed only until a period is proved.

use super::period::{self, Period, Theorem};
use super::rare_values;
use crate::catalogue as say;
use crate::grundy::octal::Octal;
use foregone_workbench::Watcher;
use foregone_workbench::error::{Result, refusal};
use foregone_workbench::load::USUAL_STEPS;

/// The values of the heaps from `first` on.
#[derive(Debug, Clone)]
pub struct Sequence {
    pub first: i64,
    pub values: Vec<u32>,
    /// Its start is an index into `values`.
    pub period: Option<Period>,
}

impl Sequence {
    /// With the period that `theorem` proves, or else the one that is seen.
    pub(super) fn new(first: i64, values: Vec<u32>, theorem: Option<Theorem>) -> Self {
        let proved = theorem.and_then(|theorem| period::proved(&values, theorem).ok());
        Self { first, period: proved.or_else(|| period::seen(&values)), values }
    }

    pub(super) fn of_octal(
        code: &Octal,
        count: usize,
        max_steps: Option<u64>,
        watcher: &Watcher<'_>,
    ) -> Result<Self> {
        let max_steps = max_steps.unwrap_or(USUAL_STEPS);
        let mut solver = rare_values::Solver::new(code);
        let sequence =
            Self::until_proved(count, Theorem::GuySmith { largest: code.digits.len() - 1 }, 8, |len| {
                while solver.values.len() < len {
                    if !solver.advance() {
                        return refusal(say::value_too_large(solver.values.len(), u16::MAX));
                    }
                    if solver.steps > max_steps {
                        return refusal(say::steps_ran_out_at_heap(max_steps, solver.values.len()));
                    }
                    if solver.values.len().is_multiple_of(1024) {
                        watcher.report(solver.values.len() as u64, count as u64);
                    }
                }
                Ok(solver.values.iter().map(|&value| value.into()).collect())
            });
        watcher.report(count as u64, count as u64);
        sequence
    }

    /// At most `count` values from heap 0 on. `compute` gives ever longer beginnings, each by a `1 / share` of
    /// its length, until `theorem` proves a period.
    pub(super) fn until_proved(
        count: usize,
        theorem: Theorem,
        share: usize,
        mut compute: impl FnMut(usize) -> Result<Vec<u32>>,
    ) -> Result<Self> {
        let mut len = count.min(64);
        loop {
            let values = compute(len)?;
            match period::proved(&values, theorem) {
                Ok(period) => return Ok(Self { first: 0, values, period: Some(period) }),
                Err(_) if len == count => return Ok(Self::new(0, values, None)),
                Err(needed) => len = needed.max(len + len / (16 * share)).min(len + len / share).min(count),
            }
        }
    }

    /// The period, if it lasts for ever.
    pub fn proved_period(&self) -> Option<Period> {
        self.period.filter(|period| period.proof.is_some())
    }

    /// The value of `heap`, if it has been computed or follows from a proved period.
    pub fn value(&self, heap: i64) -> Option<u32> {
        let mut index = u64::try_from(heap.checked_sub(self.first)?).ok()?;
        if let Some(Period { length, start, .. }) = self.proved_period()
            && let Some(beyond) = index.checked_sub(start as u64)
        {
            index = start as u64 + beyond % length as u64;
        }
        self.values.get(usize::try_from(index).ok()?).copied()
    }

    /// Cuts it to `count` values, or extends it to that by its proved period.
    pub(super) fn resize(&mut self, count: usize) -> Result<()> {
        let len = self.values.len();
        self.values.truncate(count);
        match self.proved_period() {
            Some(period) => {
                self.values
                    .try_reserve_exact(count.saturating_sub(len))
                    .or_else(|_| refusal(say::too_large_to_solve()))?;
                (len..count).for_each(|heap| self.values.push(self.values[heap - period.length]));
            }
            None if count < len => self.period = period::seen(&self.values),
            None => {}
        }
        Ok(())
    }
}
