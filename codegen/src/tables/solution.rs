//! Solves a game for its default params, with the interpreter.

use super::compiled::{Compiled, Source};
use super::saved;
use crate::tokens::pointer_width;
use foregone_engine::model::failure::{Advice, Failure};
use foregone_engine::model::rules::ValueKind;
use foregone_rules::diagnostic::{Diagnostic, plain};
use foregone_rules::game::Game;
use foregone_rules::lists::List;
use foregone_rules::query::{Settings, Tables};
use foregone_rules::syntax::Description;
use foregone_rules::vm::{MACRO_STEPS, Program};
use proc_macro2::TokenStream;

const MAX_POSITIONS: u64 = 1 << 22;
const MAX_ANSWER: usize = 1 << 16;

/// All that the `const` API is made from.
pub struct Solution {
    pub tables: Vec<Compiled>,
    /// The positions of each answer.
    pub answers: Vec<Vec<Vec<i64>>>,
    /// That the target has room for the values.
    pub assertions: TokenStream,
}

impl Solution {
    pub fn has(&self, kind: ValueKind) -> bool {
        self.tables.any(|table| table.kind == kind)
    }
}

pub fn solve(description: &Description, game: &mut Game) -> Result<Solution, Vec<Diagnostic>> {
    let advice = Advice {
        positions: "raise the limit with `max_positions = …` (`runtime_only` games have a higher one)",
        steps: "raise the limit with `max_steps = …` (`runtime_only` games have none)",
        search: "make the game `runtime_only` and search it with `Search`",
        solve_from: "make the game `runtime_only` and call `Solver::solve_from` or its kin",
    };
    let settings = Settings {
        max_positions: Some(game.max_positions.unwrap_or(MAX_POSITIONS)),
        max_steps: game.max_steps.unwrap_or(MACRO_STEPS),
        advice,
        // Cargo gives each compiler one of its jobs, and a macro has no safe way to ask for more.
        threads: 1,
        ..Settings::RUN_TIME
    };
    let params = game.default_params().map_err(|failure| {
        vec![Diagnostic::at(&description.name, failure.explain(&game.schema, advice).to_string())]
    })?;
    if !params.is_empty() {
        game.optimise(Some(&params));
    }
    let program = Program::compile(game);
    let mut values = Tables::new(game, &program, params.clone(), settings);
    let tables = match &description.clauses.table {
        Some(path) => saved::read(description, path, &params, &mut values).map(|table| vec![table]),
        None => tables(description, &mut values).map_err(|failure| values.diagnose(&failure)),
    };
    let tables = tables.map_err(|error| vec![error])?;
    let assertions = values.main_table().map(|table| pointer_width::assertions(&game.schema, table));
    let assertions = assertions.map_err(|failure| vec![values.diagnose(&failure)])?;
    let mut solution = Solution { tables, answers: Vec::new(), assertions };

    let mut errors = Vec::new();
    for (query, answer) in description.clauses.answers.iter().enumerate() {
        match matching(&mut values, query) {
            Ok(positions) if positions.len() <= MAX_ANSWER => solution.answers.push(positions),
            Ok(_) => {
                let message = format!(
                    "`{}` holds more than the limit of {MAX_ANSWER} positions; narrow the query, or go through `TABLE.iter()` at run time",
                    plain(&answer.name),
                );
                errors.push(Diagnostic::at(&answer.name, message));
            }
            Err(failure) => {
                errors.push(values.diagnose(&failure));
                if failure.is_exhaustion() {
                    break;
                }
            }
        }
    }
    if errors.is_empty() { Ok(solution) } else { Err(errors) }
}

fn tables(description: &Description, values: &mut Tables<'_>) -> Result<Vec<Compiled>, Failure> {
    let game = values.game;
    // Grundy values go first, since only they refuse a cycle.
    let mut kinds = game.table_kinds();
    kinds.reverse();
    kinds.try_mapped(|&kind| {
        let table = values.table(kind)?;
        let encoded = match description.clauses.compact {
            Some(_) => table.to_small(game.identity(kind)),
            None => table.to_plain(game.identity(kind)),
        };
        Ok(Compiled { kind, source: Source::Solved(encoded?) })
    })
}

/// The unfinished positions where `query` holds, up to one more than an answer can take.
fn matching(values: &mut Tables<'_>, query: usize) -> Result<Vec<Vec<i64>>, Failure> {
    let mut found = Vec::new();
    values.for_each_match(query, &mut |_, position| {
        found.push(position.to_vec());
        found.len() <= MAX_ANSWER
    })?;
    Ok(found)
}
