//! `legal`, `ends` and `stuck`, and the clauses that decide which verdicts there are.

use super::names::Section;
use super::verdicts::Aspect;
use super::{Checker, Reported};
use crate::ir::{Expr, Stmt};
use crate::syntax::{Clauses, Ending};
use crate::types::ungrouped;
use foregone_engine::model::rules::Status;

fn status(status: Status) -> Expr {
    Expr::Const(status as i64)
}

impl Checker<'_> {
    pub(super) fn check_endings(&mut self, clauses: &Clauses) {
        self.check_modes(clauses);
        (self.game.judge, self.game.fit_check) = self.in_section(Section::Condition, |checker| {
            checker.check_canonical();
            if let Some(Ok(is_legal)) = clauses.legal.as_ref().map(|legal| checker.boolean(legal)) {
                checker.when(is_legal.negated(), vec![Stmt::Return(status(Status::Illegal))]);
            }
            let before_fit = checker.out.len();
            checker.check_fit();
            let fit_check = before_fit..checker.out.len();
            checker.arms(&clauses.ends, Aspect::Status);
            checker.out.push(Stmt::Return(status(Status::Open)));
            fit_check
        });
        let kind = self.game.schema.kind;
        let solitaire = self.game.solitaire;
        (self.game.stuck, ()) = self.in_section(Section::Condition, |checker| {
            checker.arms(&clauses.stuck, Aspect::Status);
            let is_worth_nothing = kind.is_scored() && !solitaire;
            checker.out.push(Stmt::Return(status(if is_worth_nothing {
                Status::Drawn
            } else {
                Status::Lost
            })));
        });
        (self.game.worth, ()) = self.in_section(Section::Condition, |checker| {
            // The arms are lowered a second time, which would repeat their errors.
            if kind.is_scored() && checker.errors.is_empty() {
                checker.arms(&clauses.ends, Aspect::Worth);
                checker.arms(&clauses.stuck, Aspect::Worth);
            }
            checker.out.push(Stmt::Return(Expr::Const(0)));
        });
    }

    pub(super) fn check_modes(&mut self, clauses: &Clauses) {
        let turn = self
            .game
            .symbols
            .fields
            .iter()
            .position(|field| field.is_turn)
            .map(|field| self.game.field_locations[field]);
        match (clauses.solitaire, clauses.grundy, turn) {
            (Some(_), Some(grundy), _) => self.report(grundy, "`grundy` is for two players, but this game is `solitaire`; solve it without `grundy`"),
            (Some(_), _, Some(turn)) => self.report(turn, "`#[turn]` has no meaning in `solitaire`, where one player makes every move; remove one"),
            (_, Some(grundy), Some(_)) => {
                self.report(grundy, "`grundy` needs both players to have the same moves, but this game has a `#[turn]` field; solve it without `grundy`")
            }
            _ => Reported,
        };
    }

    /// Returns `aspect` of the first verdict whose condition holds.
    fn arms(&mut self, arms: &[Ending], aspect: Aspect) {
        for arm in arms {
            let holds = match ungrouped(&arm.condition) {
                syn::Expr::Infer(_) => Ok(Expr::Const(1)),
                condition => self.boolean(condition),
            };
            let (mut then, verdict) = self.capture(|checker| checker.verdict(&arm.verdict, aspect));
            if let (Ok(holds), Ok(verdict)) = (holds, verdict) {
                then.push(Stmt::Return(verdict));
                self.when(holds, then);
            }
        }
    }
}
