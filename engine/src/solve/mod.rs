//! Solving: from [`Rules`] to a table.
//!
//! The plain solver is `grid` or `explored`, which list the positions, followed by `retrograde`. The
//! fast paths, `runs`, `layers`, `depth_first` and `bitwise`, each either give the same table or give up. None of
//! them words an error of the rules: those are found again in the plain order, so the witness never
//! depends on the path or on threads.

mod bitwise;
mod bounds;
mod depth_first;
mod explored;
mod grid;
mod grundy;
mod job;
mod layers;
pub mod memory;
mod merge;
mod packing;
mod parallel;
mod regions;
mod retrograde;
mod rules;
mod runs;
mod space;

pub use bounds::{Bounds, Interval};
pub use job::{Goal, Job, Method, Strategy};
pub use rules::{Offer, Rules};

use crate::failure::{Failure, Problem};
use crate::schema::Schema;
use crate::table::{Cells, Index, RawTable, Store};
use explored::Explored;
use grid::Grid;
use space::Space;

/// A table but for its params.
struct Solved {
    index: Index,
    cells: Cells,
    len: usize,
}

/// Solves the game that `rules` describe.
pub fn solve<R: Rules>(rules: &mut R, schema: &Schema, job: &mut Job<'_>) -> Result<RawTable, Failure> {
    match job.goal {
        Goal::Outcomes if schema.splits => {
            return Err(Problem::Unsupported(
                "uses `split`, so it has Grundy values but no outcomes with distances",
            )
            .into());
        }
        Goal::Grundy if !schema.grundy => {
            return Err(Problem::Unsupported("has no Grundy values; add the `grundy` clause").into());
        }
        _ => {}
    }
    let bounds = Bounds::of(rules, schema)?;
    let Solved { index, cells, len } = if schema.has_start {
        from_start(rules, bounds, job)?
    } else {
        over_ranges(rules, schema, bounds, job)?
    };
    if len == 0 {
        return Err(Problem::EmptyTable.into());
    }
    job.report(cells.count(), Some(cells.count()));
    Ok(RawTable { index, cells, len, params: Store::Owned(rules.params().into()) })
}

fn over_ranges<R: Rules>(
    rules: &mut R,
    schema: &Schema,
    bounds: Bounds,
    job: &mut Job<'_>,
) -> Result<Solved, Failure> {
    let grid = Grid::new(bounds, schema, job.max_positions.unwrap_or(1 << 32))?;
    if job.may_hurry()
        && let Some((cells, len)) = runs::solve(rules, &grid, job)?
    {
        job.method = Method::Runs;
        return Ok(Solved { index: grid.into_index(), cells, len });
    }
    let (cells, len) = grid.classify(rules, job)?;
    let cells = evaluate(rules, &grid, cells, job)?;
    Ok(Solved { index: grid.into_index(), cells, len })
}

fn from_start<R: Rules>(rules: &mut R, bounds: Bounds, job: &mut Job<'_>) -> Result<Solved, Failure> {
    let limit = job.max_positions.unwrap_or(1 << 24);
    if job.may_hurry()
        && let Some(solved) = layers::solve(rules, &bounds, limit, job)?
    {
        job.method = Method::Layers;
        return Ok(solved);
    }
    let (explored, cells) = Explored::discover(rules, bounds, limit, job)?;
    let cells = evaluate(rules, &explored, cells, job)?;
    explored.sorted(&cells)
}

/// Replaces every open cell with its value.
fn evaluate<R: Rules>(
    rules: &mut R,
    space: &impl Space,
    mut cells: Cells,
    job: &mut Job<'_>,
) -> Result<Cells, Failure> {
    let result = match job.goal {
        Goal::Grundy => grundy::solve(rules, space, &mut cells, job),
        Goal::Outcomes => outcomes(rules, space, &mut cells, job),
    };
    match result {
        Ok(()) => Ok(cells),
        Err(failure) if failure.is_exhaustion() => Err(failure),
        Err(failure) => Err(space::first_mistake(rules, space, cells.count()).unwrap_or(failure)),
    }
}

fn outcomes<R: Rules>(
    rules: &mut R,
    space: &impl Space,
    cells: &mut Cells,
    job: &mut Job<'_>,
) -> Result<(), Failure> {
    if job.may_hurry() {
        let mut attempt = cells.duplicate()?;
        if depth_first::outcomes(rules, space, &mut attempt, job)? {
            job.method = Method::DepthFirst;
            *cells = attempt;
            return Ok(());
        }
        drop(attempt);
        if bitwise::solve(rules, space, cells, job)? {
            job.method = Method::Bitwise;
            return Ok(());
        }
    }
    job.method = Method::Retrograde;
    retrograde::solve(rules, space, cells, job)
}
