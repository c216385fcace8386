//! Outcomes: the fast paths in turn, and the plain solver behind them.

mod cells;
mod graph;
mod knot;
mod paths;
mod retrograde;
mod standing;
mod successors;
mod work;

pub use paths::FAST_PATHS;

use super::valuation::Solved;
use crate::model::failure::Failure;
use crate::model::job::Job;
use crate::model::rules::Tuning;
use crate::model::schema::Schema;
use crate::space::build::Lister;
use paths::try_path;
use work::{Draft, Work};

pub(super) fn solve<R: Tuning>(rules: &mut R, schema: &Schema, job: &mut Job<'_>) -> Result<Solved, Failure> {
    let mut work = Work::new(rules, schema, job)?;
    for &name in FAST_PATHS {
        if !job.allows(name) {
            continue;
        }
        match try_path(name, rules, &mut work, job) {
            Ok(solved) => {
                job.fast_path = Some(name);
                return Ok(solved);
            }
            Err(failure) if Failure::is_give_up(&failure) => {}
            Err(failure) => return Err(work.explained(failure, rules)),
        }
    }
    plain(rules, &mut work, job)
}

fn plain(rules: &mut dyn Lister, work: &mut Work<'_>, job: &mut Job<'_>) -> Result<Solved, Failure> {
    let solved = work
        .draft(rules, job)
        .and_then(|Draft { positions, cells, .. }| retrograde::solve(rules, positions.space(), cells, job));
    match solved {
        Ok(()) => Ok(work.finish()),
        Err(failure) => Err(work.explained(failure, rules)),
    }
}
