//! Questions to the engine's search, which needs no table.

use super::{Analysis, Successor};
use foregone_engine::Outcome;
use foregone_engine::model::failure::Failure;
use foregone_engine::model::rules::ValueKind;
use foregone_engine::search::{Clock, Inquiry, Limits, Searcher};
use foregone_engine::value::OutcomeCode;

/// Further ahead than this, solving the game is the better way.
const FARTHEST: u64 = 1000;

/// Those of a search for a query, whose steps count as a solver's do.
const BOUNDED: Limits = Limits { memory: 1 << 28, is_metered: true, ..Limits::DEFAULT };

impl Analysis<'_> {
    /// Puts `question` to a search, which keeps what it learns and reads the table if there is one.
    pub fn search<T>(
        &mut self,
        limits: Limits,
        report: &mut dyn FnMut(u64) -> bool,
        clock: Option<Clock<'_>>,
        question: impl FnOnce(&mut Inquiry<'_>) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let schema = &self.game.schema;
        let searcher = match &mut self.searcher {
            Some(searcher) => searcher,
            none => none.insert(Searcher::new(&mut self.arbiter.rules, schema, limits)?),
        };
        searcher.limits = limits;
        let table = self.tables.iter().find(|(kind, _)| *kind == schema.kind).map(|(_, table)| table);
        question(&mut searcher.inquire(&mut self.arbiter.rules, table, report, clock))
    }

    /// The outcome of the legal `position` if it is won or lost within `plies`.
    pub fn outcome_within(&mut self, position: &[i64], plies: u64) -> Result<Option<Outcome>, Failure> {
        match self.result_within(position, true, plies)? {
            None => self.result_within(position, false, plies),
            win => Ok(win),
        }
    }

    /// The first move of a position with the given outcome that keeps to it.
    pub fn best_move(&mut self, position: &[i64], outcome: Outcome) -> Result<Option<Successor>, Failure> {
        for successor in self.successors(position)? {
            let after = match outcome.plies() {
                Some(plies) => self.outcome_within(&successor.position, plies.saturating_sub(1).into())?,
                None => self.outcome(&successor.position)?,
            };
            if after.is_some_and(|after| {
                OutcomeCode::of(after).rank(successor.keeps_turn).gives() == OutcomeCode::of(outcome)
            }) {
                return Ok(Some(successor));
            }
        }
        Ok(None)
    }

    /// As `outcome_within`, but only if it is a win, or else only if it is a loss.
    pub(super) fn result_within(
        &mut self,
        position: &[i64],
        is_win: bool,
        plies: u64,
    ) -> Result<Option<Outcome>, Failure> {
        if self.solved(ValueKind::Outcome).is_none() && plies <= FARTHEST {
            return self.search(BOUNDED, &mut |_| true, None, |inquiry| {
                inquiry.within(position, is_win, plies as u32)
            });
        }
        let is_near = |outcome: &Outcome| outcome.plies().is_some_and(|needed| u64::from(needed) <= plies);
        Ok(self.outcome(position)?.filter(|outcome| outcome.is_win() == is_win && is_near(outcome)))
    }
}
