//! A game whose starts are given at run time, for `Solver::solve_from` and its kin.

use crate::api::emitted::Task;
use crate::model::arithmetic::Fault;
use crate::model::failure::Failure;
use crate::model::job::Job;
use crate::model::rules::{Needs, Offer, Rules, Start, Status, Tuning};
use crate::model::schema::Schema;
use crate::solve::solve;
use crate::table::RawTable;
use alloc::vec::Vec;

/// Solves what some positions reach.
pub(super) struct SolveFrom<'a, 'j> {
    /// The positions, side by side.
    pub starts: &'a [i64],
    /// It must say that the game has `start`.
    pub schema: &'a Schema,
    pub job: &'a mut Job<'j>,
}

impl Task for SolveFrom<'_, '_> {
    type Answer = RawTable;

    fn run<R: Tuning>(self, rules: &mut R) -> Result<RawTable, Failure> {
        let rules = &mut Restarted { rules: copy(rules), starts: self.starts };
        Ok(solve(rules, self.schema, self.job)?.partial())
    }
}

struct Restarted<'a, R> {
    rules: R,
    starts: &'a [i64],
}

#[inline(always)]
fn copy<R: Tuning>(rules: &R) -> R {
    rules.fork().expect("emitted rules can be copied")
}

impl<R: Tuning> Rules for Restarted<'_, R> {
    #[inline(always)]
    fn width(&self) -> usize {
        self.rules.width()
    }

    fn params(&self) -> Vec<i64> {
        self.rules.params()
    }

    fn ranges(&mut self) -> Result<Vec<i64>, Fault> {
        self.rules.ranges()
    }

    fn starts(
        &mut self,
        mut visit: impl FnMut(&mut Self, Start<'_>) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        for position in self.starts.chunks(self.width()) {
            visit(self, Start { position, may_skip: false })?;
        }
        Ok(())
    }

    #[inline(always)]
    fn judge(&mut self, position: &[i64]) -> Result<Status, Fault> {
        self.rules.judge(position)
    }

    #[inline]
    fn stuck(&mut self, position: &[i64]) -> Result<Status, Fault> {
        self.rules.stuck(position)
    }

    #[inline]
    fn worth(&mut self, position: &[i64]) -> Result<i64, Fault> {
        self.rules.worth(position)
    }

    #[inline]
    fn transform(&mut self, body: usize, position: &mut [i64]) -> Result<(), Fault> {
        self.rules.transform(body, position)
    }

    /// A copy makes the moves, so that the visitor can have these rules.
    #[inline(always)]
    fn moves(
        &mut self,
        position: &[i64],
        mut visit: impl FnMut(&mut Self, Offer<'_>) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        copy(&self.rules).moves(
            position,
            #[inline(always)]
            |_, offer| visit(self, offer),
        )
    }
}

impl<R: Tuning> Tuning for Restarted<'_, R> {
    const NEEDS: Needs = Needs { grid: false, keys: true, ..R::NEEDS };

    #[inline]
    fn fork(&self) -> Option<Self> {
        Some(Self { rules: copy(&self.rules), starts: self.starts })
    }

    #[inline(always)]
    fn spare(position: &[i64]) -> impl AsRef<[i64]> {
        R::spare(position)
    }
}
