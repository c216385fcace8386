//! Outcomes: the list of fast paths, and the plain solver behind them.
//!
//! A fast path either gives the table that the plain solver would, or fails with a [`GiveUp`]. One that gives up
//! may leave cells solved, and the next goes on from there.

use super::cells::Cells;
use super::standing::Standing;
use super::{Solved, bitwise, breadth_first, depth_first, in_table_order, layers, retrograde, rounds, runs};
use crate::model::failure::{Failure, GiveUp, Problem};
use crate::model::job::Job;
use crate::model::rules::{Status, Tuning};
use crate::model::schema::Schema;
use crate::space::build::{Bounds, Grid, Listing, Positions, with_space};
use crate::support::memory;

macro_rules! fast_paths {
    ($($path:ident),*) => {
        /// The names of the fast paths, in the order that they are tried.
        pub const FAST_PATHS: &[&str] = &[$(stringify!($path)),*];

        fn entries<R: Tuning>() -> [FastPath<R>; FAST_PATHS.len()] {
            [$($path::solve),*]
        }
    };
}

fast_paths![runs, layers, breadth_first, depth_first, bitwise, rounds];

/// What every fast path is.
type FastPath<R> = fn(&mut Work<'_, R>, &mut Job<'_>) -> Result<Solved, Failure>;

/// A game that is being solved.
pub(super) struct Work<'a, R> {
    pub rules: &'a mut R,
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
    let bounds = Bounds::of(rules, schema)?;
    if !schema.has_start && schema.symmetry.is_none() {
        Grid::new(bounds.clone(), schema, job)?.try_first_positions(rules)?;
    }
    let mut work = Work { rules, schema, bounds, draft: None };
    for (&name, path) in FAST_PATHS.iter().zip(entries()) {
        if !job.allows(name) {
            continue;
        }
        match path(&mut work, job) {
            Ok(solved) => {
                job.fast_path = Some(name);
                return Ok(solved);
            }
            Err(failure) if Failure::is_give_up(&failure) => {}
            Err(failure) => return Err(work.explained(failure)),
        }
    }
    plain(&mut work, job).map_err(|failure| work.explained(failure))
}

fn plain<R: Tuning>(work: &mut Work<'_, R>, job: &mut Job<'_>) -> Result<Solved, Failure> {
    work.complete(job, |rules, Draft { positions, cells, .. }, job| {
        with_space!(&*positions, |space| retrograde::solve(rules, space, cells, job))
    })
}

impl<R: Tuning> Work<'_, R> {
    /// Lists the positions unless that is done, and has `solve` replace every open cell with its outcome.
    pub fn complete(
        &mut self,
        job: &mut Job<'_>,
        solve: impl FnOnce(&mut R, &mut Draft, &mut Job<'_>) -> Result<(), Failure>,
    ) -> Result<Solved, Failure> {
        let mut draft = self.take_draft(job)?;
        if let Err(failure) = solve(self.rules, &mut draft, job) {
            self.draft = Some(draft);
            return Err(failure);
        }
        Ok(Solved { index: draft.positions.into_index(), cells: draft.cells.into(), len: draft.len })
    }

    #[inline(never)]
    fn take_draft(&mut self, job: &mut Job<'_>) -> Result<Draft, Failure> {
        if let Some(draft) = self.draft.take() {
            return Ok(draft);
        }
        let Listing { positions, statuses, len } = Listing::of(self.rules, self.schema, &self.bounds, job)?;
        Ok(Draft { positions, cells: first_cells(&statuses)?, len })
    }

    fn explained(&mut self, failure: Failure) -> Failure {
        match &self.draft {
            Some(draft) => in_table_order(failure, self.rules, &draft.positions),
            None => failure,
        }
    }
}

/// A cell for each status: absent, open or finished.
fn first_cells(statuses: &[Status]) -> Result<Cells, Failure> {
    let mut bytes = memory::zeroed::<i8>(statuses.len())?;
    let cells = bytes.as_mut_slice();
    let mut place = 0;
    while place < statuses.len() && place < cells.len() {
        cells[place] = Cells::byte(Standing::of(statuses[place]));
        place += 1;
    }
    Ok(Cells::One(bytes))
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
