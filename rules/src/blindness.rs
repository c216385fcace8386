//! Whether a body only copies the position's values about, so that the engine can read it off as a permutation.

use crate::game::Game;
use crate::ir::{Base, Expr, Stmt};
use crate::lists::List;

/// Whether nothing that `body` computes, tests or indexes by comes from the position.
pub(crate) fn is_blind(game: &Game, body: &[Stmt]) -> bool {
    let mut tracker =
        Tracker { game, carriers: vec![false; game.variables.len()], called: Vec::new(), has_grown: true };
    // A variable may be read above the statement that first makes it a carrier.
    while std::mem::take(&mut tracker.has_grown) {
        tracker.called = vec![false; game.helpers.len()];
        if !tracker.block(body) {
            return false;
        }
    }
    true
}

struct Tracker<'g> {
    game: &'g Game,
    /// For each variable, whether it may hold a value of the position.
    carriers: Vec<bool>,
    /// The helpers that this pass has gone through.
    called: Vec<bool>,
    has_grown: bool,
}

impl Tracker<'_> {
    fn block(&mut self, statements: &[Stmt]) -> bool {
        statements.all(|statement| match statement {
            Stmt::Let(var, value) => self.store(Base::Var(*var), value),
            Stmt::Assign(place, value) => self.is_plain(&place.offset) && self.store(place.base, value),
            Stmt::If(condition, then, otherwise) => {
                self.is_plain(condition) && self.block(then) && self.block(otherwise)
            }
            Stmt::Loop { count, body, .. } => self.is_plain(count) && self.block(body),
            Stmt::Block(_, body) | Stmt::Turn { body, .. } => self.block(body),
            Stmt::Return(value) => self.is_plain(value),
            Stmt::Break(_) | Stmt::Offer | Stmt::Rewind(_) => true,
        })
    }

    fn store(&mut self, target: Base, value: &Expr) -> bool {
        if !self.is_carried(value) {
            return self.is_plain(value);
        }
        if let Base::Var(var) = target {
            self.has_grown |= !std::mem::replace(&mut self.carriers[var.0], true);
        }
        value.operands().all(|operand| self.is_plain(operand))
    }

    fn is_carried(&self, value: &Expr) -> bool {
        match value {
            Expr::Load(place) => match place.base {
                Base::Position => true,
                Base::Var(var) => self.carriers[var.0],
                Base::Table(_) | Base::Params => false,
            },
            Expr::Whole(var) => self.carriers[var.0],
            _ => false,
        }
    }

    /// Whether `value` is the same for every position.
    fn is_plain(&mut self, value: &Expr) -> bool {
        if let Expr::Call(helper, _) = value
            && !std::mem::replace(&mut self.called[*helper], true)
            && !self.block(&self.game.helpers[*helper].body)
        {
            return false;
        }
        !self.is_carried(value) && value.operands().all(|operand| self.is_plain(operand))
    }
}
