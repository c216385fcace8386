//! Outcomes: the list of fast paths, and the plain solver behind them.
//!
//! A fast path either gives the table that the plain solver would, or fails with a [`GiveUp`]. One that gives up
//! may leave cells solved, and the next goes on from there.

use super::cells::Cells;
use super::{Solved, bitwise, breadth_first, depth_first, in_table_order, layers, retrograde, rounds, runs};
use crate::model::failure::{Failure, GiveUp, Problem};
use crate::model::job::Job;
use crate::model::rules::Tuning;
use crate::model::schema::Schema;
use crate::space::build::{Bounds, Grid, Lister, Listing, Positions};
use crate::support::memory;

macro_rules! fast_paths {
    ($($path:ident),*) => {
        /// The names of the fast paths, in the order that they are tried.
        pub const FAST_PATHS: &[&str] = &[$(stringify!($path)),*];

        /// Tries the fast path called `name`.
        fn try_path<R: Tuning>(name: &str, rules: &mut R, work: &mut Work<'_>, job: &mut Job<'_>) -> Result<Solved, Failure> {
            match name {
                $(stringify!($path) => $path::solve(rules, work, job),)*
                _ => Err(GiveUp::OtherKind.into()),
            }
        }
    };
}

fast_paths![runs, layers, breadth_first, depth_first, bitwise, rounds];

/// A game that is being solved.
pub(super) struct Work<'a> {
    pub schema: &'a Schema,
    pub bounds: Bounds,
    /// What is known so far, once a path has needed the positions.
    draft: Option<Draft>,
}

/// The positions of a game, with a cell for each that is absent, open or solved.
pub(super) struct Draft {
    pub positions: Positions,
    pub cells: Cells,
    len: usize,
}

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

impl<'a> Work<'a> {
    pub fn new(rules: &mut dyn Lister, schema: &'a Schema, job: &Job<'_>) -> Result<Self, Failure> {
        let bounds = Bounds::of(rules, schema)?;
        if !schema.has_start && schema.symmetry.is_none() {
            Grid::new(bounds.clone(), schema, job)?.try_first_positions(rules)?;
        }
        Ok(Self { schema, bounds, draft: None })
    }

    /// Lists the positions, unless that is done.
    pub fn draft(&mut self, rules: &mut dyn Lister, job: &mut Job<'_>) -> Result<&mut Draft, Failure> {
        match &mut self.draft {
            Some(draft) => Ok(draft),
            none => {
                let Listing { positions, statuses, len } =
                    Listing::of(rules, self.schema, &self.bounds, job)?;
                let mut cells = memory::zeroed(statuses.len())?;
                Cells::begin(&statuses, &mut cells);
                Ok(none.insert(Draft { positions, cells: Cells::One(cells), len }))
            }
        }
    }

    /// The table, once no cell of the draft is open.
    pub fn finish(&mut self) -> Solved {
        let Draft { positions, cells, len } = self.draft.take().expect("the positions have been listed");
        Solved { index: positions.into_index(), cells: cells.into(), len }
    }

    /// `failure`, or the first mistake in the order of the table.
    pub fn explained(&self, failure: Failure, rules: &mut dyn Lister) -> Failure {
        match &self.draft {
            Some(draft) => in_table_order(failure, rules, &draft.positions),
            None => failure,
        }
    }
}

/// For a path that lists positions in an order of its own: whatever stopped it, the plain order will meet that
/// too and word it, unless time has run out.
pub(super) fn given_up(failure: Failure) -> Failure {
    match failure.0.problem {
        Problem::GaveUp(_) => failure,
        Problem::OutOfMemory => GiveUp::TooCostly.into(),
        _ if failure.is_exhaustion() => failure,
        _ => GiveUp::Mistake.into(),
    }
}
