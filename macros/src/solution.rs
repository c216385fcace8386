//! Solves a game for its default params, with the interpreter.

use foregone_engine::failure::{Advice, Failure};
use foregone_engine::solve::{Goal, Strategy};
use foregone_engine::table::{Encoded, Identity};
use foregone_engine::value::Kind;
use foregone_rules::check::Limits;
use foregone_rules::diagnostic::{Diagnostic, plain};
use foregone_rules::game::{Constant, Game};
use foregone_rules::run::{Analysis, MACRO_STEPS, Program, Settings};
use foregone_rules::syntax::Description;

const MAX_POSITIONS: u64 = 1 << 22;
const MAX_ANSWER: usize = 1 << 16;

/// All that the `const` API is made from.
pub struct Solution {
    pub tables: Vec<Compiled>,
    /// The positions of each answer.
    pub answers: Vec<Vec<Vec<i64>>>,
}

/// One table that is to be compiled in.
pub struct Compiled {
    pub kind: Kind,
    pub bytes: Encoded,
}

pub fn solve(
    description: &Description,
    game: &Game,
    program: &Program,
    limits: Limits,
) -> Result<Solution, Vec<Diagnostic>> {
    let advice = Advice {
        positions: "raise the limit with `max_positions = …` (`runtime_only` games have a higher one)",
        steps: "raise the limit with `max_steps = …` (`runtime_only` games have none)",
    };
    let settings = Settings {
        max_positions: Some(limits.max_positions.unwrap_or(MAX_POSITIONS)),
        max_steps: limits.max_steps.unwrap_or(MACRO_STEPS),
        advice,
        strategy: Strategy::Auto,
        on_progress: None,
    };
    let params =
        Constant::row(game.params.iter().filter_map(|param| param.default.as_ref())).map_err(|failure| {
            vec![Diagnostic::at(&description.name, failure.explain(&game.schema, advice).to_string())]
        })?;
    let mut analysis = Analysis::new(game, program, params, settings);
    let mut solution = tables(&mut analysis).map_err(|failure| vec![analysis.diagnose(&failure)])?;

    let mut errors = Vec::new();
    for (query, answer) in description.clauses.answers.iter().enumerate() {
        match matching(&mut analysis, query) {
            Ok(positions) if positions.len() <= MAX_ANSWER => solution.answers.push(positions),
            Ok(_) => {
                let message = format!(
                    "`{}` holds more than the limit of {MAX_ANSWER} positions; narrow the query, or go through `TABLE.iter()` at run time",
                    plain(&answer.name),
                );
                errors.push(Diagnostic::at(&answer.name, message));
            }
            Err(failure) => {
                errors.push(analysis.diagnose(&failure));
                if failure.is_exhaustion() {
                    break;
                }
            }
        }
    }
    if errors.is_empty() { Ok(solution) } else { Err(errors) }
}

fn tables(analysis: &mut Analysis<'_>) -> Result<Solution, Failure> {
    let schema = &analysis.game.schema;
    let wanted = [
        (schema.grundy, Goal::Grundy, Kind::Grundy),
        (schema.kind.has_outcomes() && !schema.splits, Goal::Outcomes, Kind::Outcome),
        (schema.kind.has_scores(), Goal::Scores, Kind::Score),
        (schema.kind.has_chance, Goal::Chances, Kind::Expectation),
    ];
    let mut tables = Vec::new();
    for (_, goal, kind) in wanted.into_iter().filter(|&(is_wanted, ..)| is_wanted) {
        let identity = Identity { kind, fingerprint: 0, width: schema.width() };
        tables.push(Compiled { kind, bytes: analysis.table(goal)?.to_plain(identity)? });
    }
    Ok(Solution { tables, answers: Vec::new() })
}

/// The unfinished positions where `query` holds, up to one more than an answer can take.
fn matching(analysis: &mut Analysis<'_>, query: usize) -> Result<Vec<Vec<i64>>, Failure> {
    let mut found = Vec::new();
    analysis.for_each_match(query, |_, position| {
        found.push(position.to_vec());
        found.len() <= MAX_ANSWER
    })?;
    Ok(found)
}
