//! Which slots of the position a move leaves alone, so that a solver can run it once for many positions.

use crate::game::{Game, Move};
use crate::ir::{Base, Condition, Expr, Place, Question, Stmt};
use std::ops::Range;

/// For each move, the last run of slots that it neither reads nor writes. It may be empty.
pub(crate) fn ignored_slots(game: &Game) -> Vec<Range<usize>> {
    game.moves.iter().map(|choice| Footprint::of(game, choice).last_gap()).collect()
}

/// Whether `query` may hold for one member of a class and not for another: it reads a field, or names or counts moves.
pub(crate) fn tells_members_apart(game: &Game, query: &Condition) -> bool {
    let mut footprint = Footprint::new(game);
    footprint.block(&query.setup);
    footprint.expression(&query.holds);
    footprint.touched.contains(&true)
}

struct Footprint<'g> {
    game: &'g Game,
    touched: Vec<bool>,
    called: Vec<bool>,
}

impl<'g> Footprint<'g> {
    fn new(game: &'g Game) -> Self {
        Self { game, touched: vec![false; game.schema.width()], called: vec![false; game.helpers.len()] }
    }

    fn of(game: &'g Game, choice: &Move) -> Self {
        let mut footprint = Self::new(game);
        for condition in choice.gate.iter().chain(&choice.guard) {
            footprint.block(&condition.setup);
            footprint.expression(&condition.holds);
        }
        footprint.block(&choice.walk);
        if let Some(draw) = &choice.draw {
            footprint.block(&draw.walk);
        }
        footprint.block(&choice.body);
        footprint
    }

    fn last_gap(&self) -> Range<usize> {
        let end = self.touched.iter().rposition(|&touched| !touched).map_or(0, |last| last + 1);
        self.touched[..end].iter().rposition(|&touched| touched).map_or(0, |before| before + 1)..end
    }

    fn block(&mut self, statements: &[Stmt]) {
        for statement in statements {
            match statement {
                Stmt::Let(_, value) | Stmt::Return(value) => self.expression(value),
                Stmt::Assign(place, value) => {
                    self.touch(place);
                    self.expression(&place.offset);
                    self.expression(value);
                }
                Stmt::If(condition, then, otherwise) => {
                    self.expression(condition);
                    self.block(then);
                    self.block(otherwise);
                }
                Stmt::Loop { count, body, .. } => {
                    self.expression(count);
                    self.block(body);
                }
                Stmt::Block(_, body) | Stmt::Turn { body, .. } => self.block(body),
                Stmt::Break(_) | Stmt::Offer | Stmt::Rewind(_) => {}
            }
        }
    }

    fn expression(&mut self, expr: &Expr) {
        match expr {
            Expr::Load(place) => self.touch(place),
            Expr::Ask(Question::Descend, moves) if !matches!(**moves, Expr::Const(-1)) => {
                self.touched.fill(true)
            }
            Expr::Call(helper, _) if !std::mem::replace(&mut self.called[*helper], true) => {
                self.block(&self.game.helpers[*helper].body);
            }
            _ => {}
        }
        expr.operands().into_iter().for_each(|operand| self.expression(operand));
    }

    fn touch(&mut self, place: &Place) {
        match (place.base, &*place.offset) {
            // The parts of a `split` lie beyond the position, but are copied from all of it.
            (Base::Position, &Expr::Const(slot)) if (slot as usize) < self.touched.len() => {
                self.touched[slot as usize] = true;
            }
            (Base::Position, _) => self.touched.fill(true),
            (Base::Var(_) | Base::Table(_) | Base::Params, _) => {}
        }
    }
}
