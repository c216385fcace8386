//! How far ahead queries look, which bounds the starts that are worth searching.

use crate::game::Game;
use crate::ir::{Expr, Question, Stmt};

impl Game {
    /// The most plies that the queries from number `first` on look ahead, or `None` if there is no bound.
    /// Where the `last_mover_wins` always, a win takes an odd number of plies and a loss an even one.
    pub fn look_ahead(&self, first: usize, last_mover_wins: bool) -> Option<u64> {
        let plies = self.queries[first..].iter().map(|query| furthest(&query.setup, &mut 0, last_mover_wins));
        plies.collect::<Option<Vec<_>>>()?.into_iter().max()
    }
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

/// Whether `query` holds only where play can finish within its look-ahead. False where that is not plain.
pub fn needs_an_end(query: &syn::Expr) -> bool {
    use syn::BinOp::{And, Eq, Ge, Gt, Or};
    match query {
        syn::Expr::Paren(inner) => needs_an_end(&inner.expr),
        syn::Expr::Binary(syn::ExprBinary { left, op, right, .. }) => match (op, literal(right)) {
            (And(_), _) => needs_an_end(left) || needs_an_end(right),
            (Or(_), _) => needs_an_end(left) && needs_an_end(right),
            (Gt(_), Some(0..)) | (Ge(_) | Eq(_), Some(1..)) => needs_an_end(left),
            _ => false,
        },
        syn::Expr::Call(call) => {
            let is_among = |names: &[&str]| matches!(&*call.func, syn::Expr::Path(name) if names.iter().any(|known| name.path.is_ident(known)));
            is_among(&["is_over", "wins_in", "loses_in", "wins_within", "loses_within", "lasts"])
                || is_among(&["some_move", "every_move", "count_moves"])
                    && call.args.last().is_some_and(needs_an_end)
        }
        _ => false,
    }
}

fn literal(expr: &syn::Expr) -> Option<u64> {
    let syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Int(number), .. }) = expr else { return None };
    number.base10_parse().ok()
}
