//! How far ahead queries look, which bounds the starts that are worth searching.

use foregone_rules::ir::{Condition, Expr, Question, Stmt};

/// The most plies that `query` looks ahead, or `None` if there is no bound.
/// Where the `last_mover_wins` always, a win takes an odd number of plies and a loss an even one.
pub fn look_ahead(query: &Condition, last_mover_wins: bool) -> Option<u64> {
    furthest(&query.setup, &mut 0, last_mover_wins)
}

/// `depth` is how many moves on from the start the current position is.
fn furthest(statements: &[Stmt], depth: &mut u64, last_mover_wins: bool) -> Option<u64> {
    statements.iter().try_fold(*depth, |most, statement| {
        let plies = match statement {
            Stmt::If(_, then, otherwise) => {
                furthest(then, depth, last_mover_wins)?.max(furthest(otherwise, depth, last_mover_wins)?)
            }
            Stmt::Loop { body, .. } | Stmt::Block(_, body) => furthest(body, depth, last_mover_wins)?,
            Stmt::Let(_, Expr::Ask(question, count)) => {
                let count =
                    if let Expr::Const(count) = **count { Some(count.max(0).unsigned_abs()) } else { None };
                let ahead = match question {
                    Question::Wins | Question::Loses | Question::Draws | Question::Grundy => return None,
                    Question::WinsIn | Question::WinsWithin => {
                        (2 * count?).saturating_sub(last_mover_wins.into())
                    }
                    Question::LosesIn | Question::LosesWithin => 2 * count? + u64::from(!last_mover_wins),
                    Question::Score | Question::Numerator | Question::ExpectedAbove => return None,
                    Question::Lasts => count?,
                    Question::Descend | Question::Ascend => {
                        *depth = if *question == Question::Descend { *depth + 1 } else { *depth - 1 };
                        0
                    }
                    Question::IsOver | Question::IsStart | Question::Visit => 0,
                };
                depth.saturating_add(ahead)
            }
            _ => 0,
        };
        Some(most.max(plies))
    })
}
