//! In what order values are found: from [`Rules`](crate::model::rules::Rules) to a table.
//!
//! Each kind of value is a `Valuation` of the positions that `space` lists. Outcomes also have the fast paths
//! of `outcomes`. No solver words a mistake in the rules: that is found again in the order of the table, so the
//! witness never depends on the path or on threads.

mod chance;
mod grundy;
mod outcomes;
mod parts;
mod scores;
mod steps;
mod sweep;
mod valuation;
mod values;

pub use crate::model::job::{Job, Strategy};
pub use outcomes::FAST_PATHS;
pub(crate) use parts::{Edge, Graph, Lead, Sheet, State};
pub(crate) use scores::scores_of_graph;
pub use values::solve_values;

use crate::model::failure::{Failure, Problem};
use crate::model::rules::{Tuning, ValueKind};
use crate::model::schema::Schema;
use crate::space::build::unneeded;
use crate::space::symmetry;
use crate::table::RawTable;
use valuation::{Solved, Valuation, by};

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
