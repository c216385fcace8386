//! Questions to the engine's search, which needs no table.

use super::{Analysis, Successor};
use foregone_engine::Outcome;
use foregone_engine::model::failure::Failure;
use foregone_engine::model::rules::ValueKind;
use foregone_engine::search::{Clock, Inquiry, Limits, Searcher};
use foregone_engine::value::OutcomeCode;
use foregone_rules::query::Tables;
use foregone_rules::vm::Interpreter;

/// Further ahead than this, solving the game is the better way.
const FARTHEST: u64 = 1000;

/// Those of a search for a query, whose steps count as a solver's do.
const BOUNDED: Limits = Limits { memory: 1 << 28, is_metered: true, ..Limits::DEFAULT };

impl<'g> Analysis<'g> {
    /// Puts `question` to a search, which keeps what it learns and reads the table if there is one.
    pub fn search<T>(
        &mut self,
        limits: Limits,
        report: &mut dyn FnMut(u64) -> bool,
        clock: Option<Clock<'_>>,
        question: impl FnOnce(&mut Inquiry<'_, Interpreter<'g>>) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        question(&mut inquire(&mut self.searcher, &mut self.tables, limits, report, clock)?)
    }

    /// Whether the query with this index holds in the legal `position`. What is near is searched, unless it is solved.
    pub fn holds(&mut self, query: usize, position: &[i64]) -> Result<bool, Failure> {
        self.tables.evaluate(query, position, &mut |tables, position, is_win, plies| {
            result_within(&mut self.searcher, tables, position, is_win, plies)
        })
    }

    /// The outcome of the legal `position` if it is won or lost within `plies`.
    pub fn outcome_within(&mut self, position: &[i64], plies: u64) -> Result<Option<Outcome>, Failure> {
        match result_within(&mut self.searcher, &mut self.tables, position, true, plies)? {
            None => result_within(&mut self.searcher, &mut self.tables, position, false, plies),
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
}

fn inquire<'i, 'g>(
    searcher: &'i mut Option<Searcher>,
    tables: &'i mut Tables<'g>,
    limits: Limits,
    report: &'i mut dyn FnMut(u64) -> bool,
    clock: Option<Clock<'i>>,
) -> Result<Inquiry<'i, Interpreter<'g>>, Failure> {
    let schema = &tables.game.schema;
    let searcher = match searcher {
        Some(searcher) => searcher,
        none => none.insert(Searcher::new(&mut tables.arbiter.rules, schema, limits)?),
    };
    searcher.limits = limits;
    let table = tables.held.iter().find(|(kind, _)| *kind == schema.kind).map(|(_, table)| table);
    Ok(searcher.inquire(&mut tables.arbiter.rules, table, report, clock))
}

/// The outcome of `position` if it is a win, or else if it is a loss, and takes at most `plies`.
fn result_within(
    searcher: &mut Option<Searcher>,
    tables: &mut Tables<'_>,
    position: &[i64],
    is_win: bool,
    plies: u64,
) -> Result<Option<Outcome>, Failure> {
    if tables.solved(ValueKind::Outcome).is_some() || plies > FARTHEST {
        return tables.look_up_within(position, is_win, plies);
    }
    inquire(searcher, tables, BOUNDED, &mut |_| true, None)?.within(position, is_win, plies as u32)
}
