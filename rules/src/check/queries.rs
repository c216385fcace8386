//! The `answers` clause, and the functions that ask about the solved game.

use super::names::Section;
use super::value::{Ty, Value};
use super::{Checked, Checker};
use crate::diagnostic::{listed, plain, suggest};
use crate::ir::{Condition, Expr, Question, Stmt};
use crate::syntax::Clauses;
use crate::types::ungrouped;
use syn::{ExprCall, Ident};

/// The first ones are in the order of [`Question::ALL`].
pub(super) const NAMES: [&str; 16] = [
    "wins",
    "loses",
    "draws",
    "is_over",
    "is_start",
    "grundy",
    "wins_in",
    "loses_in",
    "wins_within",
    "loses_within",
    "lasts",
    "some_move",
    "every_move",
    "count_moves",
    "score",
    "expected_above",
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

pub(super) fn is_query(name: &str) -> bool {
    NAMES.contains(&name)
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

    pub(super) fn query(&mut self, ident: &Ident, call: &ExprCall) -> Checked<Value> {
        let name = plain(ident);
        let problem = match name.as_str() {
            _ if self.context.section != Section::Query => {
                format!(
                    "`{name}` asks about the solved game, so it works only in `answers` and other queries, not in the rules"
                )
            }
            "score" | "expected_above" => return self.about_value(ident, call),
            _ if !self.suits_value(&name) => self.unsuited_query(&name),
            "grundy" if !self.game.schema.grundy => "`grundy()` needs the `grundy` clause".into(),
            _ if self.game.schema.splits && !matches!(name.as_str(), "grundy" | "wins" | "loses") => {
                format!(
                    "`{name}` has no meaning in a game with `split`, whose queries are `grundy()`, `wins()` and `loses()`"
                )
            }
            "wins_in" | "loses_in" | "wins_within" | "loses_within" if self.game.plays_again => {
                format!(
                    "`{name}` counts alternating moves, which `play_again` upsets; use `wins()` or `loses()` with `lasts(plies)`"
                )
            }
            "some_move" | "every_move" | "count_moves" => return self.about_moves(ident, call),
            _ => {
                let question = Question::ALL[NAMES.iter().position(|known| *known == name).unwrap_or(0)];
                let types = if question as usize >= Question::WinsIn as usize { &[Ty::Int][..] } else { &[] };
                let argument =
                    self.arguments(ident, &call.args, types)?.pop().map_or(Expr::Const(0), Value::into_expr);
                return Ok(Value::computed(
                    if question == Question::Grundy { Ty::Int } else { Ty::Bool },
                    self.ask(question, argument),
                ));
            }
        };
        Err(self.error(ident, problem))
    }

    pub(super) fn ask(&mut self, question: Question, argument: Expr) -> Expr {
        self.define("answer", Expr::Ask(question, Box::new(argument)), false).into()
    }

    fn about_moves(&mut self, ident: &Ident, call: &ExprCall) -> Checked<Value> {
        let name = plain(ident);
        let (choice, query) = match call.args.iter().collect::<Vec<_>>()[..] {
            [query] => (-1, query),
            [choice, query] => (self.move_number(choice)?, query),
            _ => {
                return Err(self.error(
                    ident,
                    format!("`{name}` takes a query, as in `{name}(wins())`, and before it may name a move"),
                ));
            }
        };
        let (count, found) =
            (self.ask(Question::Descend, Expr::Const(choice)), self.define("found", Expr::Const(0), true));
        self.labelled(|checker, done| {
            checker.repeat(count, None, |checker, at| {
                checker.ask(Question::Visit, at);
                let holds = checker.in_closure(|checker| checker.boolean(query))?;
                let mut then = vec![Stmt::Assign(found.into(), Expr::offset(found.into(), Expr::Const(1)))];
                then.extend((name != "count_moves").then(|| checker.leave(done)));
                checker.when(if name == "every_move" { holds.negated() } else { holds }, then);
                Ok(())
            })
        })?;
        self.ask(Question::Ascend, Expr::Const(0));
        Ok(match name.as_str() {
            "count_moves" => Value::computed(Ty::Int, found.into()),
            "some_move" => Value::computed(Ty::Bool, found.into()),
            _ => Value::computed(Ty::Bool, Expr::from(found).negated()),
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
