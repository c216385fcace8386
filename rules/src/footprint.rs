//! Which slots of the position a move leaves alone, so that a solver can run it once for many positions.

use crate::game::{Game, LoweredMove};
use crate::ir::survey::{each_expr, each_part, each_statement};
use crate::ir::{Base, Condition, Expr, Place, Question, Stmt};
use crate::lists::List;
use std::ops::Range;

/// For each move, the last run of slots that it neither reads nor writes. It may be empty.
pub(crate) fn ignored_slots(game: &Game) -> Vec<Range<usize>> {
    game.moves.mapped(|choice| Footprint::of(game, choice).last_gap())
}

/// Whether `query` may hold for one member of a class and not for another: it reads a field, or names or counts moves.
pub(crate) fn tells_members_apart(game: &Game, query: &Condition) -> bool {
    let mut footprint = Footprint::new(game);
    footprint.condition(query);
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

    fn of(game: &'g Game, choice: &LoweredMove) -> Self {
        let mut footprint = Self::new(game);
        if let Some(gate) = &choice.gate {
            footprint.condition(gate);
        }
        if let Some(guard) = &choice.guard {
            footprint.condition(guard);
        }
        footprint.block(&choice.walk);
        if let Some(draw) = &choice.draw {
            footprint.block(&draw.walk);
        }
        footprint.block(&choice.body);
        footprint
    }

    fn last_gap(&self) -> Range<usize> {
        let end = self.touched.rposition(|&touched| !touched).map_or(0, |last| last + 1);
        self.touched[..end].rposition(|&touched| touched).map_or(0, |before| before + 1)..end
    }

    fn condition(&mut self, condition: &Condition) {
        self.block(&condition.setup);
        each_part(&condition.holds, &mut |expr| self.expression(expr));
    }

    fn block(&mut self, statements: &[Stmt]) {
        each_expr(statements, &mut |expr| self.expression(expr));
        each_statement(statements, &mut |statement| {
            if let Stmt::Assign(place, _) = statement {
                self.touch(place);
            }
        });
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
