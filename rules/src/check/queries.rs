//! The `answers` clause, and the functions that ask about the solved game.

use super::methods::Call;
use super::names::Section;
use super::value::Value;
use super::{Checked, Checker, Reported};
use crate::diagnostic::{listed, plain, suggest};
use crate::ir::{Condition, Expr, Question, Stmt};
use crate::syntax::Clauses;
use crate::types::{Layout, ungrouped};
use syn::{ExprCall, Ident};

/// What a query asks.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Query {
    /// Whether something holds.
    Truth(Question),
    /// The same, for a number of the winner's own moves.
    OwnMoves(Question),
    Lasts,
    Grundy,
    SomeMove,
    EveryMove,
    CountMoves,
    /// About a score or an expectation.
    Value,
}

const QUERIES: [(&str, Query); 16] = [
    ("wins", Query::Truth(Question::Wins)),
    ("loses", Query::Truth(Question::Loses)),
    ("draws", Query::Truth(Question::Draws)),
    ("is_over", Query::Truth(Question::IsOver)),
    ("is_start", Query::Truth(Question::IsStart)),
    ("grundy", Query::Grundy),
    ("wins_in", Query::OwnMoves(Question::WinsIn)),
    ("loses_in", Query::OwnMoves(Question::LosesIn)),
    ("wins_within", Query::OwnMoves(Question::WinsWithin)),
    ("loses_within", Query::OwnMoves(Question::LosesWithin)),
    ("lasts", Query::Lasts),
    ("some_move", Query::SomeMove),
    ("every_move", Query::EveryMove),
    ("count_moves", Query::CountMoves),
    ("score", Query::Value),
    ("expected_above", Query::Value),
];

/// The names of the generated items, which an answer cannot take.
const GENERATED: [&str; 14] = [
    "PARAMS",
    "POSITIONS",
    "TABLE",
    "GRUNDY",
    "outcome",
    "try_outcome",
    "best_move",
    "play",
    "moves",
    "first_position",
    "next_position",
    "solve",
    "grundy",
    "solve_grundy",
];

/// Whether the macro may give the struct an item called `name`.
pub fn is_generated(name: &str) -> bool {
    GENERATED.contains(&name)
}

pub(super) fn names<'n>() -> impl Iterator<Item = &'n str> {
    QUERIES.into_iter().map(|(name, _)| name)
}

pub(super) fn is_query(name: &str) -> bool {
    names().any(|known| known == name)
}

impl Checker<'_> {
    pub(super) fn check_answers(&mut self, clauses: &Clauses) {
        if let (Some(first), Some(_)) = (clauses.answers.first(), clauses.runtime_only) {
            self.error(
                &first.name,
                "`answers` are read from the `const` table, which `runtime_only` leaves out; remove one",
            );
        }
        for (at, answer) in clauses.answers.iter().enumerate() {
            let name = plain(&answer.name);
            if is_generated(&name) || self.is_generated_for_values(&name) {
                self.error(
                    &answer.name,
                    format!("`{name}` is part of the generated API; give this answer another name"),
                );
            } else if clauses.answers[..at].iter().any(|earlier| plain(&earlier.name) == name) {
                self.error(&answer.name, format!("the answer `{name}` is declared twice; rename one"));
            }
            if let Some(query) = &answer.query {
                self.check_query(query);
            }
        }
    }

    pub(super) fn check_query(&mut self, query: &syn::Expr) {
        if let (setup, Ok(holds)) = self.in_section(Section::Query, |checker| checker.boolean(query)) {
            self.game.queries.push(Condition { setup, holds });
        }
    }

    pub(super) fn query(&mut self, ident: &Ident, written: &ExprCall) -> Checked<Value> {
        let call = Call::named(ident, written);
        let name = call.name.as_str();
        let (_, query) = QUERIES.into_iter().find(|(known, _)| *known == name).ok_or(Reported)?;
        let problem = match query {
            _ if self.context.section != Section::Query => {
                format!(
                    "`{name}` asks about the solved game, so it works only in `answers` and other queries, not in the rules"
                )
            }
            Query::Value => return self.about_value(ident, written),
            _ if !self.suits_value(name) => self.unsuited_query(name),
            Query::Grundy if !self.game.schema.grundy => "`grundy()` needs the `grundy` clause".into(),
            Query::Grundy => return self.asked(Question::Grundy, &call, 0, Layout::INT),
            _ if self.game.schema.splits
                && !matches!(query, Query::Truth(Question::Wins | Question::Loses)) =>
            {
                format!(
                    "`{name}` has no meaning in a game with `split`, whose queries are `grundy()`, `wins()` and `loses()`"
                )
            }
            Query::OwnMoves(_) if self.game.plays_again => {
                format!(
                    "`{name}` counts alternating moves, which `play_again` upsets; use `wins()` or `loses()` with `lasts(plies)`"
                )
            }
            Query::Truth(question) => return self.asked(question, &call, 0, Layout::Bool),
            Query::OwnMoves(question) => return self.asked(question, &call, 1, Layout::Bool),
            Query::Lasts => return self.asked(Question::Lasts, &call, 1, Layout::Bool),
            Query::SomeMove | Query::EveryMove | Query::CountMoves => return self.about_moves(query, &call),
        };
        Err(self.error(ident, problem))
    }

    /// The answer, of type `ty`, to a question that takes `arity` integers: none or one.
    fn asked(&mut self, question: Question, call: &Call<'_>, arity: usize, ty: Layout) -> Checked<Value> {
        let argument =
            self.arguments(call, &vec![Layout::INT; arity])?.pop().map_or(Expr::Const(0), Value::into_expr);
        Ok(Value::computed(ty, self.ask(question, argument)))
    }

    pub(super) fn ask(&mut self, question: Question, argument: Expr) -> Expr {
        self.define("answer", Expr::Ask(question, Box::new(argument)), false).into()
    }

    fn about_moves(&mut self, query: Query, call: &Call<'_>) -> Checked<Value> {
        let (choice, inner) = match call.args[..] {
            [inner] => (if query == Query::CountMoves { -2 } else { -1 }, inner),
            [choice, inner] => (self.move_number(choice)?, inner),
            _ => {
                let message = format!(
                    "`{0}` takes a query, as in `{0}(wins())`, and before it may name a move",
                    call.name
                );
                return Err(self.error(call.ident, message));
            }
        };
        let count = self.ask(Question::Descend, Expr::Const(choice));
        let found = self.define("found", Expr::Const(0), true);
        self.labelled(|checker, done| {
            checker.repeat(count, None, |checker, at| {
                checker.ask(Question::Visit, at);
                let holds =
                    checker.in_closure(&mut |checker| checker.typed(inner, &Layout::Bool))?.into_expr();
                let mut then = vec![Stmt::Assign(found.into(), Expr::offset(found.into(), Expr::Const(1)))];
                then.extend((query != Query::CountMoves).then(|| checker.leave(done)));
                checker.when(if query == Query::EveryMove { holds.negated() } else { holds }, then);
                Ok(())
            })
        })?;
        self.ask(Question::Ascend, Expr::Const(0));
        Ok(match query {
            Query::CountMoves => Value::computed(Layout::INT, found.into()),
            Query::SomeMove => Value::truth(found.into()),
            _ => Value::truth(Expr::from(found).negated()),
        })
    }

    fn move_number(&mut self, written: &syn::Expr) -> Checked<i64> {
        let syn::Expr::Path(path) = ungrouped(written) else {
            let moves = listed(&self.game.schema.moves, "or");
            return Err(self.error(written, format!("expected the bare name of a move; write {moves}")));
        };
        let name = path.path.segments.last().map(|last| plain(&last.ident)).unwrap_or_default();
        let moves = &self.game.schema.moves;
        match moves.iter().position(|known| *known == name) {
            Some(number) => Ok(number as i64),
            None => {
                let mend = suggest(&name, moves, &format!("the moves are {}", listed(moves, "and")));
                Err(self.error(written, format!("unknown move `{name}`; {mend}")))
            }
        }
    }
}
