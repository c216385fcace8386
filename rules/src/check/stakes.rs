//! Scores and chance: the clauses `scored` and `precision`, `gain`, `weight` and `chance` binders.

use super::methods::Call;
use super::names::Section;
use super::value::Value;
use super::{Checked, Checker};
use crate::diagnostic::{Location, plain};
use crate::game::Draw;
use crate::ir::{Base, Comparison, Expr, Place, Question, Stmt};
use crate::syntax::{self, Clauses};
use crate::types::{Layout, ungrouped};
use foregone_engine::model::arithmetic::Operator;
use foregone_engine::model::rules::{Effect, ValueKind, is_precision, ledger};

impl Checker<'_> {
    /// Settles which kind of value the game has.
    pub(super) fn declare_kind(&mut self, clauses: &Clauses) {
        let first_draw = clauses.moves.iter().find_map(|choice| choice.draws.first());
        let kind = clauses.kind();
        self.game.schema.solitaire = clauses.solitaire.is_some();
        if let Some(written) = &clauses.precision {
            match precision(written) {
                None => {
                    self.error(written, "`precision` is a number above 0, as in `precision = 1e-12`");
                }
                Some(_) if !kind.has_chance() => {
                    let message = "`precision` bounds the error of expectations, but no move has a `chance` binder, so every value is exact; remove it";
                    self.error(written, message);
                }
                Some(precision) => self.game.schema.precision = Some(precision),
            }
        }
        if let Some(grundy) = clauses.grundy {
            if kind.is_scored() {
                self.report(
                    grundy,
                    "`grundy` is for games that the last mover wins, but this one is `scored`; remove one",
                );
            } else if let Some(draw) = first_draw {
                let message = format!(
                    "`grundy` is for games without chance, but `{}` is a `chance` binder; solve it without `grundy`",
                    plain(&draw.name)
                );
                self.report(grundy, message);
            }
        }
        self.game.schema.kind = kind;
    }

    fn ledger_slot(&self, offset: usize) -> Place {
        Place::new(Base::Position, self.game.schema.width() + offset)
    }

    /// Binds the `chance` binders of a move, if it has any, and lowers its body among them.
    pub(super) fn draw_and_body(
        &mut self,
        written: &syntax::Move,
        body: &syn::Expr,
    ) -> Checked<(Option<Draw>, Vec<Stmt>)> {
        if written.draws.is_empty() {
            let mut statements = self.blank_ledger();
            statements.extend(self.body(body)?);
            return Ok((None, statements));
        }
        let mut bound = super::binders::Bound::default();
        let (walk, statements) = self.capture(|checker| {
            checker.bind_all(&written.draws, &mut bound, &mut |checker| {
                checker.out.push(Stmt::Offer);
                checker.context.has_drawn = true;
                checker.body(body)
            })
        });
        let binders = bound.variables;
        let mut opening = self.blank_ledger();
        opening.push(Stmt::Assign(self.ledger_slot(ledger::WEIGHT), Expr::Const(1)));
        for (at, &var) in binders.iter().enumerate() {
            opening.push(Stmt::Assign(self.ledger_slot(ledger::DRAWN + at), var.into()));
        }
        opening.extend(statements?);
        self.game.most_drawn = self.game.most_drawn.max(binders.len());
        let text =
            "nothing can be drawn: the total `weight` is 0; add a guard, so that the move is not chosen here";
        let draw = Draw {
            fields: bound.fields,
            depth: written.draws.len(),
            binders,
            walk,
            check: self.check_number(text.into(), Vec::new()),
            site: self.site(written.name.span()),
        };
        Ok((Some(draw), opening))
    }

    fn blank_ledger(&self) -> Vec<Stmt> {
        if self.game.schema.kind.has_outcomes() {
            return Vec::new();
        }
        vec![Stmt::Assign(self.ledger_slot(ledger::GAIN), Expr::Const(0))]
    }

    /// The one argument of `gain` or `weight`, which must stand directly in a move's body.
    fn amount(&mut self, ident: &syn::Ident, call: &syn::ExprCall) -> Checked<Expr> {
        let amount = self.arguments(&Call::named(ident, call), &[Layout::INT])?.remove(0).into_expr();
        let name = plain(ident);
        let problem =
            if self.context.section != Section::Body && !self.acts_in_helper() || self.context.is_symmetry {
                format!("`{name}(…)` can only be a statement in a move's body")
            } else if self.context.closure.is_some() {
                format!("`{name}(…)` cannot be called in a closure; use a `for` loop")
            } else {
                return Ok(amount);
            };
        Err(self.error_once(ident, problem))
    }

    fn book(&mut self, offset: usize, operator: Operator, amount: Expr, call: &syn::ExprCall) {
        let slot = self.ledger_slot(offset);
        let booked = Expr::apply(operator, Expr::Load(slot.clone()), amount, self.site(Location::of(call)));
        self.out.push(Stmt::Assign(slot, booked));
    }

    pub(super) fn gain(&mut self, ident: &syn::Ident, call: &syn::ExprCall) -> Checked<Value> {
        let amount = self.amount(ident, call)?;
        if !self.game.schema.kind.is_scored() {
            let message =
                "`gain` adds to the mover's total, which only a `scored` game has; add the `scored` clause";
            return Err(self.error_once(ident, message.into()));
        }
        self.book(ledger::GAIN, Operator::Add, amount, call);
        Ok(Value::UNIT)
    }

    pub(super) fn weight(&mut self, ident: &syn::Ident, call: &syn::ExprCall) -> Checked<Value> {
        let amount = self.amount(ident, call)?;
        if !self.context.has_drawn && !self.acts_in_helper() {
            let message = "`weight` says how likely the values drawn are, but this move draws none; mark a binder, as in `Roll(chance die in 1..=6)`";
            return Err(self.error(ident, message));
        }
        let text = "`weight({value})` is negative; a weight is 0 or more".into();
        let amount = self.within(amount, (0, i64::MAX), text, Location::of(call));
        let amount = self.freeze(amount);
        self.book(ledger::WEIGHT, Operator::Mul, amount.clone(), call);
        let is_impossible = Expr::compare(Comparison::Equal, amount, Expr::Const(0));
        self.when(is_impossible, vec![Stmt::Return(Expr::Const(Effect::Impossible.code()))]);
        Ok(Value::UNIT)
    }

    /// Whether the struct gets an item called `name` because the game has scores or chance.
    pub(super) fn is_generated_for_values(&self, name: &str) -> bool {
        let kind = self.game.schema.kind;
        match name {
            "score" | "try_score" => kind == ValueKind::Score,
            "expected" | "try_expected" => kind.has_chance(),
            _ => false,
        }
    }

    /// Whether the query `name` goes with the kind of value that the game has.
    pub(super) fn suits_value(&self, name: &str) -> bool {
        let kind = self.game.schema.kind;
        match name {
            "is_over" | "is_start" => true,
            "score" => kind == ValueKind::Score,
            "expected_above" => kind.has_chance(),
            "wins" | "draws" | "loses" | "some_move" | "every_move" | "count_moves" => !kind.has_chance(),
            _ => kind.has_outcomes(),
        }
    }

    pub(super) fn unsuited_query(&self, name: &str) -> String {
        let kind = self.game.schema.kind;
        match name {
            _ if kind.has_chance() => format!(
                "`{name}` has no meaning in a game of chance, whose queries are `expected_above(n, d)`, `is_over()` and `is_start()`"
            ),
            "expected_above" => {
                "`expected_above` is for games of chance, but no move has a `chance` binder".into()
            }
            "score" => "`score()` needs the `scored` clause".into(),
            _ => format!(
                "`{name}` has no meaning in a `scored` game, which has no distances; use `score()`, or its signs `wins()`, `draws()` and `loses()`"
            ),
        }
    }

    /// The queries `score()` and `expected_above(n, d)`.
    pub(super) fn about_value(&mut self, ident: &syn::Ident, call: &syn::ExprCall) -> Checked<Value> {
        let name = plain(ident);
        if !self.suits_value(&name) {
            return Err(self.error(ident, self.unsuited_query(&name)));
        }
        if name == "score" {
            self.arguments(&Call::named(ident, call), &[])?;
            return Ok(Value::computed(Layout::INT, self.ask(Question::Score, Expr::Const(0))));
        }
        let mut fraction = self.arguments(&Call::named(ident, call), &[Layout::INT, Layout::INT])?;
        self.ask(Question::Numerator, fraction.remove(0).into_expr());
        let text = "`expected_above` is given the denominator {value}, which must be 1 or more".into();
        let denominator =
            self.within(fraction.remove(0).into_expr(), (1, i64::MAX), text, Location::of(call));
        Ok(Value::computed(Layout::Bool, self.ask(Question::ExpectedAbove, denominator)))
    }
}

fn precision(written: &syn::Expr) -> Option<f64> {
    let syn::Expr::Lit(literal) = ungrouped(written) else { return None };
    let number = match &literal.lit {
        syn::Lit::Float(number) => number.base10_parse(),
        syn::Lit::Int(number) => number.base10_parse(),
        _ => return None,
    };
    number.ok().filter(|&precision| is_precision(precision))
}
