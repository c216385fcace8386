//! What the main table says of a position's moves.

use super::{Analysis, Successor};
use foregone_engine::Outcome;
use foregone_engine::model::failure::Failure;
use foregone_engine::probe::{self, Placed, Probe};
use foregone_engine::value::Worth;
use foregone_rules::query::Listed;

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

impl<'a> Analysis<'a> {
    fn probe<T>(
        &mut self,
        moves: &[Successor],
        question: impl FnOnce(Probe<'_, &Listed<'_, 'a>>) -> T,
    ) -> Result<T, Failure> {
        let kind = self.main_kind();
        let (table, arbiter) = self.table_and_arbiter(kind)?;
        arbiter.probe(kind, table, moves, question)
    }

    /// The available moves of a position of the main table, in declaration order.
    pub fn rated_moves(&mut self, position: &[i64]) -> Result<Vec<Candidate>, Failure> {
        let moves = self.successors(position)?;
        self.probe(&moves, |probe| {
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
        let best = self.probe(&moves, |probe| probe.best(&position.to_vec()))?;
        Ok(best.map(|(number, _)| moves.swap_remove(number)))
    }

    /// Where the moves lead that give the mover just what `position` is worth.
    pub fn after_perfect_moves(&mut self, position: &[i64]) -> Result<Vec<Placed<Vec<i64>>>, Failure> {
        let moves = self.successors(position)?;
        self.probe(&moves, |probe| {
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
