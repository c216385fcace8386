//! The `moves` clause.

use super::binders::Bound;
use super::methods::Call;
use super::names::{Returns, Section};
use super::operators::junction_parts;
use super::value::Value;
use super::{Checked, Checker, Reported};
use crate::diagnostic::{Location, plain};
use crate::game::Move;
use crate::ir::{Base, Comparison, Condition, Expr, Place, Stmt};
use crate::syntax::{self, mentions};
use crate::types::{Layout, ungrouped};
use foregone_engine::model::rules::Effect;
use quote::ToTokens;

/// The expressions in `body` after which nothing more runs.
pub(super) fn tails(body: &syn::Expr) -> Vec<*const syn::Expr> {
    fn last(block: &syn::Block) -> Option<&syn::Expr> {
        if let Some(syn::Stmt::Expr(last, _)) = block.stmts.last() { Some(last) } else { None }
    }
    let mut found = Vec::new();
    let mut pending = vec![body];
    while let Some(expr) = pending.pop() {
        match ungrouped(expr) {
            syn::Expr::Block(block) => pending.extend(last(&block.block)),
            syn::Expr::If(branch) => pending.extend(
                last(&branch.then_branch)
                    .into_iter()
                    .chain(branch.else_branch.iter().map(|(_, rest)| &**rest)),
            ),
            syn::Expr::Match(matching) => pending.extend(matching.arms.iter().map(|arm| &*arm.body)),
            tail => found.push(std::ptr::from_ref(tail)),
        }
    }
    found
}

impl Checker<'_> {
    pub(super) fn check_moves(&mut self, moves: &[syntax::Move]) {
        for written in moves {
            let name = plain(&written.name);
            if self.game.schema.moves.contains(&name) {
                self.error(&written.name, format!("the move `{name}` is declared twice; rename one"));
            }
            self.game.schema.moves.push(name);
            let mut bound = Bound::default();
            let checked = self.check_move(written, &mut bound);
            self.game.schema.binders.push(bound.fields);
            self.game.moves.extend(checked.map(|choice| Move { binders: bound.variables, ..choice }));
        }
    }

    fn check_move(&mut self, written: &syntax::Move, bound: &mut Bound) -> Checked<Move> {
        let location = Location { first: written.name.span(), last: Location::of(&written.body).last };
        let reported = self.errors.len();
        let (walk, choice) = self.in_section(Section::Condition, |checker| {
            checker.check_binder_names(&written.binders.iter().chain(&written.draws).collect::<Vec<_>>());
            checker.bind_all(&written.binders, bound, &mut |checker| {
                let body = written.body.as_ref().ok_or(Reported)?;
                checker.out.push(Stmt::Offer);
                checker.context.undrawn =
                    written.draws.iter().flat_map(|binder| &binder.names).map(plain).collect();
                let guards = checker.guards(written);
                checker.context.undrawn.clear();
                let (draw, body) = checker.draw_and_body(written, body)?;
                let (gate, guard) = guards?;
                let depth = written.binders.len();
                Ok(Move {
                    binders: Vec::new(),
                    gate,
                    walk: Vec::new(),
                    depth,
                    guard,
                    draw,
                    body,
                    kept: None,
                    location,
                })
            })
        });
        // Of a move with a syntax error, only the types of the binders are wanted.
        if written.body.is_none() {
            self.errors.truncate(reported);
        }
        choice.map(|choice| Move { walk, ..choice })
    }

    /// The gate and the guard of a move.
    fn guards(&mut self, written: &syntax::Move) -> Checked<(Option<Condition>, Option<Condition>)> {
        let Some(guard) = &written.guard else { return Ok((None, None)) };
        let names: Vec<String> = written.binders.iter().flat_map(|binder| &binder.names).map(plain).collect();
        let parts = junction_parts(guard, false);
        let conditions: Vec<_> = parts.iter().map(|part| self.condition(part)).collect();
        let conditions = conditions.into_iter().collect::<Checked<Vec<_>>>()?;
        let is_early = |part: &syn::Expr| !names.is_empty() && !mentions(part.to_token_stream(), &names);
        let mut parts: Vec<_> = parts.into_iter().map(is_early).zip(conditions).collect();
        let early: Vec<Condition> =
            parts.iter().filter(|(is_early, _)| *is_early).map(|(_, part)| part.clone()).collect();
        if early.iter().all(|part| part.setup.is_empty() && !part.holds.can_fault()) {
            parts.retain(|(is_early, _)| !is_early);
        }
        Ok((self.conjunction(early), self.conjunction(parts.into_iter().map(|(_, part)| part).collect())))
    }

    fn conjunction(&mut self, parts: Vec<Condition>) -> Option<Condition> {
        (!parts.is_empty()).then(|| {
            let (setup, holds) = self.capture(|checker| checker.junction(false, parts));
            Condition { setup, holds }
        })
    }

    pub(super) fn body(&mut self, body: &syn::Expr) -> Checked<Vec<Stmt>> {
        self.context.section = Section::Body;
        self.context.tails = tails(body);
        let usual =
            Expr::Const(if self.game.solitaire { Effect::KeepsTurn } else { Effect::PassesTurn }.code());
        let (statements, result) = self.capture(|checker| {
            if checker.may_play_again(body) {
                checker.context.effect = Some(checker.define("effect", usual.clone(), true));
            }
            checker.joined(Some(&Layout::UNIT), checker.game.sites[0], &mut |checker, exit| {
                checker.context.returns = Returns::To(exit.clone());
                checker.typed(body, &Layout::UNIT)
            })?;
            let effect = checker.context.effect.map_or(usual, Expr::from);
            checker.flip_turn(effect.clone());
            checker.out.push(Stmt::Return(effect));
            Ok(())
        });
        result.map(|()| statements)
    }

    /// Whether `body` names `play_again`, or a helper that may call it.
    fn may_play_again(&self, body: &syn::Expr) -> bool {
        let names_it = |tokens| mentions(tokens, &["play_again".into()]);
        let helpers = &self.game.symbols.helpers;
        let mut named = Vec::new();
        self.named_helpers(body.to_token_stream(), &mut named);
        names_it(body.to_token_stream())
            || named.iter().any(|&helper| helpers[helper].is_inlined)
                && helpers.iter().any(|helper| names_it(helper.written.block.to_token_stream()))
    }

    /// Whether a statement that acts on the move is in a helper that is being checked by itself, which then acts too.
    pub(super) fn acts_in_helper(&mut self) -> bool {
        let is_in_helper =
            matches!(self.context.section, Section::Helper { .. }) && self.context.closure.is_none();
        self.context.acts |= is_in_helper;
        is_in_helper
    }

    fn flip_turn(&mut self, effect: Expr) {
        let Some(slot) = self.game.turn else { return };
        let (min, max) = self.game.schema.leaf(slot).layout.limits();
        let turn = Place::new(Base::Position, slot);
        let other = Expr::offset(
            Expr::Const(min.wrapping_add(max)),
            Expr::scale(Expr::Load(turn.clone()), Expr::Const(-1)),
        );
        self.when(
            Expr::compare(Comparison::Equal, effect, Expr::Const(Effect::PassesTurn.code())),
            vec![Stmt::Assign(turn, other)],
        );
    }

    pub(super) fn play_again(&mut self, call: &Call<'_>) -> Checked<Value> {
        let [] = self.arity(call)?;
        if self.acts_in_helper() {
            return Ok(Value::UNIT);
        }
        let problem = match self.context.effect {
            None => "`play_again()` can only be a statement in a move's body",
            _ if self.context.closure.is_some() => {
                "`play_again()` cannot be called in the closure of an adapter; use a `for` loop"
            }
            _ if self.game.solitaire => {
                "`play_again()` has no meaning in `solitaire`, where one player makes every move; remove it"
            }
            _ if self.game.schema.grundy && self.game.turn.is_none() => {
                "`grundy` needs the players to take turns, which `play_again()` upsets; solve the game without `grundy`"
            }
            Some(effect) => {
                self.game.plays_again = true;
                self.out.push(Stmt::Assign(effect.into(), Expr::Const(Effect::KeepsTurn.code())));
                return Ok(Value::UNIT);
            }
        };
        Err(self.error_once(call.ident, problem.into()))
    }
}
