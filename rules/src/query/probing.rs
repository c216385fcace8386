//! The interpreter as the engine's probe sees it, and the lookups that come of that.

use super::{Analysis, Arbiter, Successor};
use foregone_engine::Outcome;
use foregone_engine::model::failure::Failure;
use foregone_engine::model::rules::{Effect, Rules, Status, ValueKind};
use foregone_engine::probe::{self, Placed, PositionRules, Probe, Step};
use foregone_engine::table::RawTable;
use foregone_engine::value::{Cell, Worth};
use std::cell::RefCell;

/// An available move, rated by the table.
#[derive(Debug, Clone)]
pub struct Candidate {
    /// What can come of it: one thing, unless it draws.
    pub results: Vec<Successor>,
    /// What it gives the mover.
    pub worth: Worth,
    /// True for the one move that `best_move` gives.
    pub is_best: bool,
}

/// The rules at one position, whose moves have been listed. A move is named by its number in that list.
pub(super) struct Listed<'r, 'a> {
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
    pub(super) fn probe<T>(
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

impl<'a> Analysis<'a> {
    fn probe<T>(
        &mut self,
        kind: ValueKind,
        moves: &[Successor],
        question: impl FnOnce(Probe<'_, &Listed<'_, 'a>>) -> T,
    ) -> Result<T, Failure> {
        let (table, arbiter) = self.table_and_arbiter(kind)?;
        arbiter.probe(kind, table, moves, question)
    }

    /// The cell of `position` in the table of this `kind`, or a mark if the table lacks it.
    pub fn cell_inside(&mut self, kind: ValueKind, position: &[i64]) -> Result<Cell, Failure> {
        let key = self.arbiter.key(position)?;
        let table = self.table(kind)?;
        Ok(key.map_or(Cell::ABSENT, |key| table.cell(&key)))
    }

    /// The value of a position that is in the table of this `kind`, or finished.
    pub fn worth(&mut self, kind: ValueKind, position: &[i64]) -> Result<Option<Worth>, Failure> {
        match Worth::read(kind, self.cell_inside(kind, position)?) {
            None => self.probe(kind, &[], |probe| probe.worth(&position.to_vec())),
            inside => Ok(inside),
        }
    }

    /// The outcome of `position`, as `Table::outcome` gives it.
    pub fn outcome(&mut self, position: &[i64]) -> Result<Option<Outcome>, Failure> {
        Ok(self.worth(ValueKind::Outcome, position)?.and_then(Worth::outcome))
    }

    /// The Grundy value of `position`, as `GrundyTable::grundy` gives it.
    pub fn grundy(&mut self, position: &[i64]) -> Result<Option<u32>, Failure> {
        Ok(self.worth(ValueKind::Grundy, position)?.and_then(Worth::grundy))
    }

    /// The available moves of a position of the main table, in declaration order.
    pub fn rated_moves(&mut self, position: &[i64]) -> Result<Vec<Candidate>, Failure> {
        let moves = self.successors(position)?;
        self.probe(self.main_kind(), &moves, |probe| {
            let best = probe.best(&position.to_vec()).map(|(first, _)| first);
            let candidates = probe.rated(Some(position.to_vec())).map(|(first, worth)| {
                let further = moves[first + 1..].iter().take_while(|next| !next.stakes.is_first).count();
                Candidate {
                    results: moves[first..=first + further].to_vec(),
                    worth,
                    is_best: best == Some(first),
                }
            });
            candidates.collect()
        })
    }

    /// The move that the main table's `best_move` gives, with its first result.
    pub fn table_move(&mut self, position: &[i64]) -> Result<Option<Successor>, Failure> {
        let mut moves = self.successors(position)?;
        let best = self.probe(self.main_kind(), &moves, |probe| probe.best(&position.to_vec()))?;
        Ok(best.map(|(number, _)| moves.swap_remove(number)))
    }

    /// Where the moves lead that give the mover just what `position` is worth.
    pub fn after_perfect_moves(&mut self, position: &[i64]) -> Result<Vec<Placed<Vec<i64>>>, Failure> {
        let moves = self.successors(position)?;
        self.probe(self.main_kind(), &moves, |probe| {
            let mut reached = Vec::new();
            for step in probe.perfect(&position.to_vec()) {
                reached.push((probe.place(&step.next), step.next));
            }
            reached
        })
    }

    /// Visits at most `max_plies` moves of perfect play from `start`, as `Table::line` gives them. The game has no chance.
    pub fn for_each_ply(
        &mut self,
        start: &[i64],
        max_plies: usize,
        visit: impl FnMut(Successor) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let kind = self.main_kind();
        let has_distance =
            self.worth(kind, start)?.and_then(Worth::outcome).and_then(Outcome::plies).is_some();
        let mut failure = None;
        let line = probe::line(Some(start.to_vec()), start.len(), !has_distance, |position| {
            let best = self.table_move(position).map_err(|error| failure = Some(error)).ok()??;
            let next = best.position.clone();
            Some((best, next))
        });
        line.take(max_plies).try_for_each(visit)?;
        failure.map_or(Ok(()), Err)
    }
}
