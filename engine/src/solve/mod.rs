//! In what order values are found: from [`Rules`](crate::model::rules::Rules) to a table.
//!
//! Each kind of value is a `Valuation` of the positions that `space` lists. Outcomes also have the fast paths
//! of `outcomes`. No solver words a mistake in the rules: that is found again in the order of the table, so the
//! witness never depends on the path or on threads.

mod bitwise;
mod breadth_first;
mod cells;
mod chance;
mod depth_first;
mod graph;
mod grundy;
mod knot;
mod layers;
mod outcomes;
mod parts;
mod retrograde;
mod rounds;
mod runs;
mod scores;
mod standing;
mod steps;
mod successors;
mod sweep;
mod values;

pub use crate::model::job::{Job, Strategy};
pub use outcomes::FAST_PATHS;
pub use values::solve_values;

use crate::model::failure::{Failure, Problem};
use crate::model::rules::{DynRules, Status, Tuning, ValueKind};
use crate::model::schema::Schema;
use crate::space::build::{Bounds, Listing, Positions, Space, first_mistake, unneeded, with_space};
use crate::space::symmetry;
use crate::table::{Index, RawTable, Values};
use alloc::vec::Vec;

/// A table but for its params.
struct Solved<C = Values> {
    index: Index,
    /// One for each place of the index.
    cells: C,
    /// How many positions are legal.
    len: usize,
}

/// How one kind of value is found for every position of a space.
trait Valuation {
    /// The values, in the order of their places.
    type Cells;

    /// `statuses` has what the rules say of each place.
    fn value<R: Tuning>(
        self,
        rules: &mut R,
        space: &impl Space,
        statuses: Vec<Status>,
        job: &mut Job<'_>,
    ) -> Result<Self::Cells, Failure>;
}

/// Solves the game that `rules` describe.
pub fn solve<R: Tuning>(rules: &mut R, schema: &Schema, job: &mut Job<'_>) -> Result<RawTable, Failure> {
    job.suits(schema.kind)?;
    let Solved { index, cells, len } = match job.kind {
        ValueKind::Outcome if schema.splits => {
            Err(Problem::Unsupported("uses `split`, so it has Grundy values but no outcomes with distances")
                .into())
        }
        ValueKind::Outcome => {
            if const { R::NEEDS.outcomes } {
                outcomes::solve(rules, schema, job)
            } else {
                unneeded()
            }
        }
        ValueKind::Grundy if !schema.grundy => {
            Err(Problem::Unsupported("has no Grundy values; add the `grundy` clause").into())
        }
        ValueKind::Grundy => {
            if const { R::NEEDS.grundy } {
                by(grundy::Grundy, rules, schema, job)
            } else {
                unneeded()
            }
        }
        _ => Err(Problem::Unsupported("is solved by `solve_values`").into()),
    }
    .map_err(|failure| explained(failure, rules, schema))?;
    checked(RawTable::solved(index, cells, len, &rules.params()), rules, schema, job)
}

/// A failure of any solver, by its true cause.
fn explained<R: Tuning>(failure: Failure, rules: &mut R, schema: &Schema) -> Failure {
    let failure =
        if const { R::NEEDS.symmetry } { symmetry::explain_failure(failure, rules, schema) } else { failure };
    steps::true_cause(failure, rules)
}

/// The last steps of every solve.
fn checked<R: Tuning>(
    table: RawTable,
    rules: &mut R,
    schema: &Schema,
    job: &mut Job<'_>,
) -> Result<RawTable, Failure> {
    if table.len == 0 {
        return Err(Problem::EmptyTable.into());
    }
    let places = table.cells.count();
    if const { R::NEEDS.symmetry } {
        symmetry::check_table(rules, schema, places, &|from, position| table.seek(from, position), job)?;
    }
    job.report(places, Some(places));
    Ok(table)
}

/// Lists the positions of a game, and values them.
fn by<V: Valuation, R: Tuning>(
    valuation: V,
    rules: &mut R,
    schema: &Schema,
    job: &mut Job<'_>,
) -> Result<Solved<V::Cells>, Failure> {
    let bounds = Bounds::of(rules, schema)?;
    let Listing { positions, statuses, len } = Listing::of(rules, schema, &bounds, job)?;
    match with_space!(R, &positions, |space| valuation.value(rules, space, statuses, job)) {
        Ok(cells) => Ok(Solved { index: positions.into_index(), cells, len }),
        Err(failure) => Err(in_table_order(failure, rules, &positions)),
    }
}

/// The first mistake in the rules, if there is one, in place of whichever `failure` a solver met.
#[cold]
fn in_table_order(failure: Failure, rules: &mut dyn DynRules, positions: &Positions) -> Failure {
    if failure.is_exhaustion() {
        return failure;
    }
    match first_mistake(rules, positions.space(), 0..positions.space().count()) {
        Err(first) if !first.is_exhaustion() => first,
        _ => failure,
    }
}
