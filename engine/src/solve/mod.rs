//! In what order values are found: from [`Rules`](crate::model::rules::Rules) to a table.
//!
//! Each kind of value is a `Valuation` of the positions that `space` lists. Outcomes also have the fast paths
//! of `outcomes`. No solver words a mistake in the rules: that is found again in the order of the table, so the
//! witness never depends on the path or on threads.

mod chance;
mod grundy;
mod lines;
mod odometer;
mod outcomes;
mod parts;
mod scores;
mod sweep;
mod tracer;
mod valuation;

pub use crate::model::job::{Job, Strategy};
pub use outcomes::FAST_PATHS;
pub(crate) use parts::{Edge, Graph, Lead, Sheet, State};
pub(crate) use scores::scores_of_graph;

use crate::model::failure::{Failure, Problem, ValueProblem};
use crate::model::rules::{Tuning, ValueKind, is_precision};
use crate::model::schema::Schema;
use crate::space::build::unneeded;
use crate::space::symmetry;
use crate::table::{RawTable, Values};
use valuation::{Solved, Valuation, by};

/// Solves the game that `rules` describe.
pub fn solve<R: Tuning>(rules: &mut R, schema: &Schema, job: &mut Job<'_>) -> Result<RawTable, Failure> {
    job.suits(schema.kind)?;
    let explained = |failure, rules: &mut R| {
        if const { R::NEEDS.symmetry } { symmetry::explain_failure(failure, rules, schema) } else { failure }
    };
    let table = unchecked(rules, schema, job).map_err(|failure| explained(failure, rules))?;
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

/// The table by the solver for its kind. A game is compiled only with the solvers that it can need.
fn unchecked<R: Tuning>(rules: &mut R, schema: &Schema, job: &mut Job<'_>) -> Result<RawTable, Failure> {
    let params = rules.params();
    let of_cells = |Solved { index, cells, len }| Ok(RawTable::solved(index, cells, len, &params));
    let bad_precision = job.precision.filter(|&precision| !is_precision(precision));
    match (job.kind, bad_precision) {
        (ValueKind::Outcome, _) if schema.splits => {
            Err(Problem::Unsupported("uses `split`, so it has Grundy values but no outcomes with distances")
                .into())
        }
        (ValueKind::Grundy, _) if !schema.grundy => {
            Err(Problem::Unsupported("has no Grundy values; add the `grundy` clause").into())
        }
        (ValueKind::Outcome, _) => {
            if const { R::NEEDS.solves(ValueKind::Outcome) } {
                of_cells(outcomes::solve(rules, schema, job)?)
            } else {
                unneeded()
            }
        }
        (ValueKind::Grundy, _) => {
            if const { R::NEEDS.solves(ValueKind::Grundy) } {
                of_cells(by(grundy::Grundy, rules, schema, job)?)
            } else {
                unneeded()
            }
        }
        (_, Some(precision)) => Err(Problem::Value(ValueProblem::BadPrecision(precision.to_bits())).into()),
        (ValueKind::Score, None) => {
            if const { R::NEEDS.solves(ValueKind::Score) } {
                of_sheet(scores::solve(rules, schema, job)?, &params)
            } else {
                unneeded()
            }
        }
        (ValueKind::Probability | ValueKind::ExpectedScore, None) => {
            if const { R::NEEDS.solves(ValueKind::Probability) } {
                of_sheet(by(chance::Chances(schema), rules, schema, job)?, &params)
            } else {
                unneeded()
            }
        }
    }
}

fn of_sheet(Solved { index, cells: sheet, len }: Solved<Sheet>, params: &[i64]) -> Result<RawTable, Failure> {
    let mut table = RawTable::solved(index, Values::narrowest(sheet.words)?, len, params);
    table.error = sheet.error;
    if !sheet.ranks.is_empty() {
        table.ranks = Values::narrowest(Values::words(sheet.ranks))?;
    }
    Ok(table)
}
