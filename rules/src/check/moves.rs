//! The `moves` clause.

use super::names::{LocalKind, Section};
use super::operators::junction_parts;
use super::value::{Ty, Value};
use super::{Checked, Checker, Reported};
use crate::diagnostic::{Location, plain};
use crate::game::Move;
use crate::ir::{Base, Comparison, Condition, Expr, Place, Stmt, Var};
use crate::syntax::{self, Binder, mentions};
use crate::types::{IntType, Layout, ungrouped};
use foregone_engine::rules::Effect;
use quote::ToTokens;

/// Each binder nests a loop.
const MAX_BINDERS: usize = 32;

/// The expressions in `body` after which nothing more runs.
pub(super) fn tails(body: &syn::Expr) -> Vec<*const syn::Expr> {
    fn last(block: &syn::Block) -> Option<&syn::Expr> {
        if let Some(syn::Stmt::Expr(last, _)) = block.stmts.last() { Some(last) } else { None }
    }
    let (mut found, mut pending) = (Vec::new(), vec![body]);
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
            let Some(body) = &written.body else { continue };
            let (walk, parts) = self.in_section(Section::Condition, |checker| {
                let mut binders = Vec::new();
                checker.check_binder_names(&written.binders.iter().chain(&written.draws).collect::<Vec<_>>());
                let parts = checker.bind_all(&written.binders, &mut binders, &mut |checker| {
                    checker.out.push(Stmt::Offer);
                    checker.context.undrawn =
                        written.draws.iter().map(|binder| plain(&binder.name)).collect();
                    let guards = checker.guards(written);
                    checker.context.undrawn.clear();
                    let body = checker.draw_and_body(written, body);
                    Ok((guards?, body?))
                });
                parts.map(|parts| (binders, parts))
            });
            if let Ok((binders, ((gate, guard), (draw, body)))) = parts {
                let location =
                    Location { first: written.name.span(), last: Location::of(&written.body).last };
                self.game.moves.push(Move { binders, gate, walk, guard, draw, body, location });
            }
        }
    }

    fn check_binder_names(&mut self, binders: &[&Binder]) {
        for (at, binder) in binders.iter().enumerate() {
            let name = plain(&binder.name);
            let other = if self.field(&name).is_some() {
                "a field"
            } else if self.param(&name).is_some() {
                "a param"
            } else if binders[..at].iter().any(|earlier| plain(&earlier.name) == name) {
                "another binder"
            } else {
                continue;
            };
            self.error(&binder.name, format!("the binder `{name}` has the name of {other}; rename it"));
        }
    }

    /// Nests a loop for each binder that is not yet in `bound`, and runs `lower` in the innermost.
    pub(super) fn bind_all<T>(
        &mut self,
        binders: &[Binder],
        bound: &mut Vec<(Var, IntType)>,
        lower: &mut dyn FnMut(&mut Self) -> Checked<T>,
    ) -> Checked<T> {
        if let Some(extra) = binders.get(MAX_BINDERS) {
            return Err(
                self.error(&extra.name, format!("there can be at most {MAX_BINDERS} binders in a row"))
            );
        }
        let Some(binder) = binders.get(bound.len()) else { return lower(self) };
        let (name, sequence) = (plain(&binder.name), self.sequence(&binder.values, false));
        self.each(sequence, Some(bound.len()), |checker, item, _| {
            let value = checker.binder_value(binder, item);
            let (ty, expr) = value.clone().unwrap_or((IntType::I64, Value::UNIT));
            let var = checker.copy(&name, expr.clone(), false);
            // A binder that takes another's name may stand for either.
            let is_clear = checker.context.section != Section::Condition
                || checker.field(&name).is_none() && checker.param(&name).is_none();
            checker.declare(
                &binder.name,
                (value.is_ok() && is_clear).then(|| Value::stored(expr.ty, var)),
                LocalKind::Binder,
            );
            bound.push((var, ty));
            let result = checker.bind_all(binders, bound, lower);
            value.and(result)
        })
    }

    fn binder_value(&mut self, binder: &Binder, item: Checked<Value>) -> Checked<(IntType, Value)> {
        let name = plain(&binder.name);
        let ty = match binder.ty.as_ref().map(|ty| self.recorded(crate::types::read(ty))).transpose()? {
            None => IntType::I64,
            Some(Layout::Int(ty)) => ty,
            Some(_) => {
                return Err(self.error(&binder.ty, format!("the binder `{name}` must have an integer type")));
            }
        };
        let item = item?;
        // A start's `for` may go over variants too, since it makes no field of the move enum.
        if binder.ty.is_none() && self.context.section != Section::Condition {
            return Ok((ty, item));
        }
        if item.ty != Ty::Int {
            let message = format!(
                "binders are integers, but `{name}` would be {}; bind an index, or declare a move for each",
                self.describe(&item.ty)
            );
            return Err(self.error(&binder.values, message));
        }
        let text = format!("the binder `{name}` becomes {{value}}, which does not fit `{}`", ty.name);
        Ok((
            ty,
            Value::computed(
                Ty::Int,
                self.within(item.into_expr(), (ty.min, ty.max), text, binder.name.span()),
            ),
        ))
    }

    /// The gate and the guard of a move.
    fn guards(&mut self, written: &syntax::Move) -> Checked<(Option<Condition>, Option<Condition>)> {
        let Some(guard) = &written.guard else { return Ok((None, None)) };
        let names: Vec<String> = written.binders.iter().map(|binder| plain(&binder.name)).collect();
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
        (self.context.section, self.context.tails) = (Section::Body, tails(body));
        let (statements, result) = self.capture(|checker| {
            let usual = Expr::Const(if checker.game.solitaire {
                Effect::KeepsTurn.code()
            } else {
                Effect::PassesTurn.code()
            });
            if mentions(body.to_token_stream(), &["play_again".into()]) {
                checker.context.effect = Some(checker.define("effect", usual.clone(), true));
            }
            if checker.expression(body).and_then(|value| checker.coerce(value, &Ty::Unit, body)).is_err() {
                return Err(Reported);
            }
            let effect = checker.context.effect.map_or(usual, Expr::from);
            checker.flip_turn(effect.clone());
            checker.out.push(Stmt::Return(effect));
            Ok(())
        });
        result.map(|()| statements)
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

    pub(super) fn play_again(&mut self, ident: &syn::Ident, call: &syn::ExprCall) -> Checked<Value> {
        self.arguments(ident, &call.args, &[])?;
        let problem = match self.context.effect {
            None => "`play_again()` can only be a statement in a move's body",
            _ if self.context.closure.is_some() => {
                "`play_again()` cannot be called in a closure; use a `for` loop"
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
        Err(self.error_once(ident, problem.into()))
    }
}
