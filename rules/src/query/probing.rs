//! The interpreter as the engine's probe sees it.

use super::{Arbiter, Successor};
use foregone_engine::model::failure::Failure;
use foregone_engine::model::rules::{Effect, Rules, Status, ValueKind};
use foregone_engine::probe::{PositionRules, Probe, Step};
use foregone_engine::table::RawTable;
use std::cell::RefCell;

/// The rules at one position, whose moves have been listed. A move is named by its number in that list.
pub struct Listed<'r, 'a> {
    kind: ValueKind,
    arbiter: RefCell<&'r mut Arbiter<'a>>,
    moves: &'r [Successor],
    /// Set once the steps or the memory have run out, after which the answers mean nothing.
    failure: RefCell<Option<Failure>>,
}

impl PositionRules for &Listed<'_, '_> {
    type Choice = usize;
    type Frame = Vec<i64>;
    type Cursor = usize;

    fn kind(self) -> ValueKind {
        self.kind
    }

    fn width(self) -> usize {
        self.arbiter.borrow().rules.width()
    }

    fn least(self, position: &Vec<i64>) -> Option<Vec<i64>> {
        let width = self.width();
        let key = self.arbiter.borrow_mut().key(&position[..width]);
        key.map_err(|failure| self.failure.replace(Some(failure))).ok()?
    }

    fn status(self, position: &Vec<i64>) -> Status {
        let position = &position[..self.width()];
        self.arbiter.borrow_mut().rules.judge(position).unwrap_or(Status::Illegal)
    }

    fn stuck(self, position: &Vec<i64>) -> Status {
        self.arbiter.borrow_mut().rules.stuck(position).unwrap_or(Status::Illegal)
    }

    fn worth(self, position: &Vec<i64>) -> i64 {
        let position = &position[..self.width()];
        self.arbiter.borrow_mut().rules.worth(position).unwrap_or(0)
    }

    fn cursor(self) -> usize {
        0
    }

    fn walk<B>(
        self,
        _: &Vec<i64>,
        cursor: &mut usize,
        mut visit: impl FnMut(Step<usize, Vec<i64>>) -> Option<B>,
    ) -> Option<B> {
        self.moves[*cursor..].iter().find_map(|successor| {
            *cursor += 1;
            let effect = match successor.position.len() / self.width() {
                1 if successor.keeps_turn => Effect::KeepsTurn,
                1 => Effect::PassesTurn,
                parts => Effect::Splits(parts),
            };
            visit(Step {
                choice: *cursor - 1,
                next: successor.position.clone(),
                effect,
                stakes: successor.stakes,
            })
        })
    }
}

impl<'a> Arbiter<'a> {
    /// Asks `table`, which holds values of this `kind`, about a position that has these `moves`.
    pub fn probe<T>(
        &mut self,
        kind: ValueKind,
        table: &RawTable,
        moves: &[Successor],
        question: impl FnOnce(Probe<'_, &Listed<'_, 'a>>) -> T,
    ) -> Result<T, Failure> {
        let listed = Listed { kind, arbiter: RefCell::new(self), moves, failure: RefCell::new(None) };
        let answer = question(Probe { table, rules: &listed });
        listed.failure.into_inner().map_or(Ok(answer), Err)
    }
}
