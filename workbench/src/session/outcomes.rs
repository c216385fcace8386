//! Who wins, and how, in a game that may be too large for a table.

use super::Session;
use crate::analysis::Successor;
use crate::catalogue as say;
use crate::error::{Result, refusal};
use foregone_engine::Outcome;
use foregone_engine::model::rules::ValueKind;
use std::collections::HashSet;

/// How far a single position is searched when the whole game cannot be solved.
const SEARCH_PLIES: u64 = 12;

impl Session<'_> {
    /// The outcome of a legal position: from the table, or by bounded search if the game is too large to solve and the end is near.
    pub fn outcome_by_any_means(&mut self, position: &[i64]) -> Result<Outcome> {
        let may_be_infinite = self.loaded.may_be_infinite;
        if may_be_infinite || !self.analysis.try_solving(1 << 20, 1 << 30) {
            self.ask(|analysis| analysis.admit(position))?;
            for plies in 0..=SEARCH_PLIES {
                match self.analysis.on_the_side(1 << 28, |analysis| analysis.outcome_within(position, plies))
                {
                    Ok(Some(outcome)) => return Ok(outcome),
                    Ok(None) => {}
                    Err(failure) if may_be_infinite && !failure.is_exhaustion() => {
                        return Err(self.explain(&failure));
                    }
                    Err(_) => break,
                }
            }
            if may_be_infinite && self.analysis.table(ValueKind::Outcome).is_err() {
                return refusal(say::no_win_found(SEARCH_PLIES, self.show(position), say::may_be_infinite()));
            }
        }
        self.worth(ValueKind::Outcome, position)?.outcome().ok_or_else(|| self.not_in_the_table(position))
    }

    /// Perfect play from `position`. A drawn line stops after the first move that repeats a position.
    pub fn line(&mut self, position: &[i64], mut outcome: Outcome) -> Result<Vec<Successor>> {
        let mut line = Vec::new();
        let mut seen = HashSet::new();
        let mut position = position.to_vec();
        while !outcome.is_draw() || seen.insert(position.clone()) {
            let Some(best) = self.ask(|analysis| analysis.best_move(&position, outcome))? else { break };
            outcome = after_best(outcome, best.keeps_turn);
            position.clone_from(&best.position);
            line.push(best);
        }
        Ok(line)
    }
}

/// The outcome after the best move from a position with `outcome`.
pub fn after_best(outcome: Outcome, keeps_turn: bool) -> Outcome {
    match outcome.plies() {
        Some(plies) if outcome.is_win() == keeps_turn => Outcome::Win { plies: plies.saturating_sub(1) },
        Some(plies) => Outcome::Loss { plies: plies.saturating_sub(1) },
        None => Outcome::Draw,
    }
}
