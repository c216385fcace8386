//! `legal`, `ends` and `stuck`.

use crate::diagnostic::listed;
use crate::ir::{Base, Expr, Place, Stmt};
use crate::lower::access::{is_variant, recoding};
use crate::lower::value::{Int, Value};
use crate::lower::{Diverges, Lowered, Lowerer, Position};
use crate::tree::{self, Rules, Ty};
use crate::types::Layout;
use foregone_engine::model::arithmetic::Operator;
use foregone_engine::model::rules::Status;

impl Lowerer<'_> {
    pub(super) fn endings(&mut self, rules: &Rules) {
        let mut fit_check = 0..0;
        self.game.judge = self.function(Position::Fixed, &mut |lowerer| {
            lowerer.check_canonical()?;
            if let Some(legal) = &rules.legal {
                let is_legal = lowerer.number(legal)?;
                lowerer.return_if(is_legal.expr.negated(), Status::Illegal as i64)?;
            }
            let before = lowerer.out.len();
            lowerer.check_fit()?;
            fit_check = before..lowerer.out.len();
            lowerer.frame.position = Position::Sound;
            lowerer.arms(&rules.ends)
        });
        self.game.fit_check = fit_check;
        self.game.judge.push(Stmt::Return(Expr::Const(Status::Open as i64)));

        let usual = self.game.schema.kind.when_stuck(self.game.solitaire);
        self.game.stuck = self.function(Position::Sound, &mut |lowerer| lowerer.arms(&rules.stuck));
        self.game.stuck.push(Stmt::Return(Expr::Const(usual as i64)));

        if self.has_scores {
            self.game.worth = self.function(Position::Sound, &mut |lowerer| {
                lowerer.frame.wants_worth = true;
                lowerer.arms(&rules.ends)?;
                lowerer.arms(&rules.stuck)
            });
        }
        self.game.worth.push(Stmt::Return(Expr::Const(0)));
    }

    /// Returns the first verdict whose condition holds.
    fn arms(&mut self, arms: &[(tree::Expr, tree::Expr)]) -> Lowered<()> {
        for (condition, verdict) in arms {
            let test = &mut |lowerer: &mut Self, arm, escape| {
                if arm == 0 { lowerer.require(condition, escape) } else { Ok(()) }
            };
            self.choose(Ty::UNIT, condition.at, 2, test, &mut |lowerer, arm| {
                if arm == 1 {
                    return Ok(Value::UNIT);
                }
                let verdict = lowerer.number(verdict)?;
                lowerer.out.push(Stmt::Return(verdict.expr));
                Err(Diverges)
            })?;
        }
        Ok(())
    }

    /// The code of a verdict's `Status`, or its score for the player to move. If it names a player, it is for that one.
    pub(in crate::lower) fn verdict(
        &mut self,
        status: Status,
        player: Option<&tree::Expr>,
        score: Option<&tree::Expr>,
    ) -> Lowered<Value> {
        self.has_scores |= score.is_some();
        let expr = match (player, score) {
            (_, None) if self.frame.wants_worth => Expr::Const(0),
            (Some(player), None) => {
                let is_mover = self.is_mover(player, "Wins")?;
                Expr::select(is_mover, Expr::Const(Status::Won as i64), Expr::Const(Status::Lost as i64))
            }
            (None, Some(score)) if self.frame.wants_worth => self.signed(score)?.expr,
            (Some(player), Some(score)) if self.frame.wants_worth => {
                let is_mover = self.is_mover(player, "Score")?;
                let amount = self.signed(score)?;
                let amount = self.freeze(amount.expr);
                let opposite =
                    Expr::apply(Operator::Sub, Expr::Const(0), amount.clone(), self.site(score.at));
                Expr::select(is_mover, amount, opposite)
            }
            _ => Expr::Const(status as i64),
        };
        Ok(Value::Int(Int::signed(expr)))
    }

    /// Whether `player`, who is given to the `verdict`, is to move.
    fn is_mover(&mut self, player: &tree::Expr, verdict: &str) -> Lowered<Expr> {
        let slot = self.game.turn.ok_or(Diverges)?;
        let layout = self.game.schema.leaf(slot).layout.clone();
        let Layout::Enum(own) = &layout else { return Err(Diverges) };
        let names = self.variant_names(player.ty);
        let value = self.frozen_number(player)?;
        let mut tests = Vec::new();
        let mut players = Vec::new();
        for code in recoding(own.listed(), &self.own_variants(own)) {
            tests.push(is_variant(&value, code as usize));
            players.push(names[code as usize].clone());
        }
        let not_a_player = format!("is not a player: `#[turn]` lists {}", listed(&players, "and"));
        let is_player = Expr::junction(true, tests);
        if let (Some(0), Some(code)) = (is_player.known(), value.known()) {
            return Err(self.refuse(player.at, &format!("`{}` {not_a_player}", names[code as usize])));
        }
        if names.len() > 2 {
            let text = format!("`{verdict}` is given `{{value}}`, which {not_a_player}; add a condition");
            self.only_if(is_player.negated(), &mut |lowerer| {
                Err(lowerer.fail(value.expr.clone(), &text, names.clone(), player.at))
            })?;
        }
        let turn = self.int(&Value::stored(Place::new(Base::Position, slot), layout));
        Ok(Expr::equal(value.expr, turn.expr))
    }
}
