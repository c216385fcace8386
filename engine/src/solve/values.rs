//! The way in for games of scores or chance. It is apart from [`solve`](super::solve), so that no game is compiled
//! with the solvers of the other sort.

use super::chance::Chances;
use super::parts::Sheet;
use super::scores::Scores;
use super::{Solved, by, checked, explained};
use crate::model::failure::{Failure, Problem, ValueProblem};
use crate::model::job::Job;
use crate::model::rules::{Tuning, ValueKind, is_precision};
use crate::model::schema::Schema;
use crate::table::{RawTable, Values};

/// Solves a game that is `scored` or has chance.
pub fn solve_values<R: Tuning>(
    rules: &mut R,
    schema: &Schema,
    job: &mut Job<'_>,
) -> Result<RawTable, Failure> {
    let kind = schema.kind;
    job.suits(kind)?;
    if let Some(precision) = job.precision.filter(|&precision| !is_precision(precision)) {
        return Err(Problem::Value(ValueProblem::BadPrecision(precision.to_bits())).into());
    }
    let solved = match kind {
        ValueKind::Score => {
            by(Scores { solitaire: schema.solitaire, has_start: schema.has_start }, rules, schema, job)
        }
        _ => by(Chances(schema), rules, schema, job),
    };
    let solved = solved.map_err(|failure| explained(failure, rules, schema))?;
    checked(table(solved, &rules.params())?, rules, schema, job)
}

fn table(solved: Solved<Sheet>, params: &[i64]) -> Result<RawTable, Failure> {
    let Sheet { words, ranks, error, .. } = solved.cells;
    let table =
        RawTable::solved(solved.index, Values::narrowest(words)?, solved.len, params).with_error(error);
    if ranks.is_empty() {
        return Ok(table);
    }
    Ok(table.with_ranks(Values::narrowest(ranks)?))
}
