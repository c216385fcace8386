//! The `answers` clause, and the functions that ask about the solved game.

use crate::check::calls::Call;
use crate::check::scope::Section;
use crate::check::{Checked, Checker, Reported};
use crate::diagnostic::{listed, plain, suggest};
use crate::ir::{Comparison, Question};
use crate::lists::{List, PushSome};
use crate::syntax::Clauses;
use crate::tokens::last_name;
use crate::tree::{Expr, Kind, Marks, Primitive, Rules, Ty};
use crate::types::{IntType, ungrouped};
use foregone_engine::model::rules::ValueKind;

/// Each query with what it asks, and how many integers it takes. Those about moves ask `Descend`.
const QUERIES: [(&str, Question, usize); 16] = [
    ("wins", Question::Wins, 0),
    ("loses", Question::Loses, 0),
    ("draws", Question::Draws, 0),
    ("is_over", Question::IsOver, 0),
    ("is_start", Question::IsStart, 0),
    ("grundy", Question::Grundy, 0),
    ("wins_in", Question::WinsIn, 1),
    ("loses_in", Question::LosesIn, 1),
    ("wins_within", Question::WinsWithin, 1),
    ("loses_within", Question::LosesWithin, 1),
    ("lasts", Question::Lasts, 1),
    ("some_move", Question::Descend, 0),
    ("every_move", Question::Descend, 0),
    ("count_moves", Question::Descend, 0),
    ("score", Question::Score, 0),
    ("expected_above", Question::ExpectedAbove, 2),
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

pub fn names<'n>() -> Vec<&'n str> {
    QUERIES.mapped(|query| query.0)
}

pub fn is_query(name: &str) -> bool {
    names().contains(&name)
}

impl Checker<'_> {
    pub(super) fn check_answers(&mut self, clauses: &Clauses, rules: &mut Rules) {
        if let (Some(first), Some(_)) = (clauses.answers.first(), clauses.runtime_only) {
            let message =
                "`answers` are read from the `const` table, which `runtime_only` leaves out; remove one";
            self.error(&first.name, message);
        }
        let kind = self.game.schema.kind;
        for (at, answer) in clauses.answers.iter().enumerate() {
            let name = plain(&answer.name);
            let is_taken = match name.as_str() {
                "score" | "try_score" => kind == ValueKind::Score,
                "expected" | "try_expected" => kind.has_chance(),
                other => is_generated(other),
            };
            if is_taken {
                let message = format!("`{name}` is part of the generated API; give this answer another name");
                self.error(&answer.name, message);
            } else if clauses.answers[..at].any(|earlier| plain(&earlier.name) == name) {
                self.error(&answer.name, format!("the answer `{name}` is declared twice; rename one"));
            }
            if let Some(query) = &answer.query {
                rules.queries.push_some(self.query(query));
            }
        }
    }

    pub(in crate::check) fn query(&mut self, query: &syn::Expr) -> Option<Expr> {
        self.enter(Section::Query);
        let query = self.condition(query);
        self.kept(query)
    }

    /// Why the query `name` cannot be asked here.
    fn objection_to_question(&self, name: &str, question: Question) -> Option<String> {
        use Question::*;
        let schema = &self.game.schema;
        Some(match question {
            _ if self.scope.section != Section::Query => {
                format!(
                    "`{name}` asks about the solved game, so it works only in `answers` and other queries, not in the rules"
                )
            }
            IsOver | IsStart if !schema.splits => return None,
            ExpectedAbove if schema.kind.has_chance() => return None,
            _ if schema.kind.has_chance() => {
                format!(
                    "`{name}` has no meaning in a game of chance, whose queries are `expected_above(n, d)`, `is_over()` and `is_start()`"
                )
            }
            ExpectedAbove => {
                "`expected_above` is for games of chance, but no move has a `chance` binder".into()
            }
            Score if !schema.kind.is_scored() => "`score()` needs the `scored` clause".into(),
            Score | Wins | Loses | Draws | Descend if schema.kind.is_scored() => return None,
            _ if schema.kind.is_scored() => format!(
                "`{name}` has no meaning in a `scored` game, which has no distances; use `score()`, or its signs `wins()`, `draws()` and `loses()`"
            ),
            Grundy if !schema.grundy => "`grundy()` needs the `grundy` clause".into(),
            Grundy | Wins | Loses => return None,
            _ if schema.splits => format!(
                "`{name}` has no meaning in a game with `split`, whose queries are `grundy()`, `wins()` and `loses()`"
            ),
            WinsIn | LosesIn | WinsWithin | LosesWithin if self.game.plays_again => {
                format!(
                    "`{name}` counts alternating moves, which `play_again` upsets; use `wins()` or `loses()` with `lasts(plies)`"
                )
            }
            _ => return None,
        })
    }

    pub(super) fn question(&mut self, call: &Call<'_>) -> Checked<Expr> {
        let &(_, question, arity) = QUERIES.find(|(known, ..)| *known == call.name).ok_or(Reported)?;
        if let Some(objection) = self.objection_to_question(&call.name, question) {
            return Err(self.report(call.at, objection));
        }
        if question == Question::Descend {
            return self.about_moves(call);
        }
        if call.args.len() != arity {
            return Err(self.wrong_arity(call, arity));
        }
        let mut operands = call.args.try_mapped(|argument| self.integer(argument))?;
        let ty =
            if matches!(question, Question::Grundy | Question::Score) { self.count_type() } else { Ty::BOOL };
        let mut before = Vec::new();
        if arity == 2 {
            before.push(operands.remove(0).through(Primitive::Ask(Question::Numerator), Ty::BOOL));
        }
        Ok(Expr { kind: Kind::Primitive(Primitive::Ask(question), operands), ty, at: call.whole }
            .after(before))
    }

    /// The type of a number that a query gives, which goes with any other.
    fn count_type(&mut self) -> Ty {
        let ty = self.tree.types.integer(None);
        self.tree.types.prefer(ty, IntType::I64);
        self.tree.types.mark(ty, Marks::NEGATIVE);
        ty
    }

    fn about_moves(&mut self, call: &Call<'_>) -> Checked<Expr> {
        let at = call.whole;
        let is_count = call.name == "count_moves";
        let (choice, inner) = match call.args[..] {
            [inner] => (if is_count { -2 } else { -1 }, inner),
            [choice, inner] => (self.move_number(choice)?, inner),
            _ => {
                let message = format!(
                    "`{0}` takes a query, as in `{0}(wins())`, and before it may name a move",
                    call.name
                );
                return Err(self.report(call.at, message));
            }
        };
        let mut scope = self.scope.clone();
        scope.fence = self.tree.locals.len();
        scope.loops.clear();
        scope.returns = None;
        let mut holds = self.within(scope, &mut |checker| checker.condition(inner))?;
        if call.name == "every_move" {
            holds = holds.inside(Kind::Not, Some(Ty::BOOL));
        }
        let operands = vec![self.number(choice, None, at), holds];
        let kind = Kind::Primitive(Primitive::CountMoves(!is_count), operands);
        let count = Expr { kind, ty: self.count_type(), at };
        if is_count {
            return Ok(count);
        }
        let none = self.number(0, None, at);
        let comparison = if call.name == "every_move" { Comparison::Equal } else { Comparison::NotEqual };
        self.compare(comparison, count, none, at)
    }

    fn move_number(&mut self, written: &syn::Expr) -> Checked<i128> {
        let moves = &self.game.schema.moves;
        let syn::Expr::Path(path) = ungrouped(written) else {
            return Err(self
                .error(written, format!("expected the bare name of a move; write {}", listed(moves, "or"))));
        };
        let name = last_name(&path.path);
        if let Some(number) = moves.position(|known| *known == name) {
            return Ok(number as i128);
        }
        let mend = suggest(&name, moves, &format!("the moves are {}", listed(moves, "and")));
        Err(self.error(written, format!("unknown move `{name}`; {mend}")))
    }
}
