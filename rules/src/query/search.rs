//! Bounded search: whether a position is decided within so many plies, without solving the whole game.
//!
//! It tries to prove a claim, so one good move settles a win and one escape refutes a loss. A position beyond the
//! horizon is unknown, never a draw, and no answer depends on the order of moves or of questions.

use super::{Analysis, Successor};
use foregone_engine::Outcome;
use foregone_engine::model::failure::Failure;
use foregone_engine::model::rules::ValueKind;
use foregone_engine::model::rules::{Status, Tuning};
use foregone_engine::value::OutcomeCode;
use std::collections::HashMap;

/// Further ahead than this, solving the game is the better way.
const FARTHEST: u64 = 1000;
/// The memo is only a cache; it is emptied when it holds this many values.
const MEMO_VALUES: usize = 1 << 23;

/// That the player to move wins, or else loses, within so many plies.
#[derive(Debug, Clone, Copy)]
struct Claim {
    is_win: bool,
    plies: u32,
}

/// What is known of the distance to one result.
#[derive(Debug, Clone, Copy)]
pub(super) struct Distance {
    at_least: u32,
    at_most: u32,
}

/// For each position, the distances to a loss and to a win.
pub(super) type Memo = HashMap<Vec<i64>, [Distance; 2]>;

/// A claim about a position whose moves are being searched.
struct Node {
    position: Vec<i64>,
    claim: Claim,
    pending: Vec<Successor>,
}

impl Claim {
    /// What must hold after a move: after one of them for a win, and after all for a loss.
    fn after(self, keeps_turn: bool) -> Self {
        Self { is_win: self.is_win == keeps_turn, plies: self.plies - 1 }
    }

    /// Whether it holds in a position that is finished with `code`.
    fn is_met_by(self, code: OutcomeCode) -> bool {
        code == if self.is_win { OutcomeCode::WON } else { OutcomeCode::LOST }
    }
}

impl Distance {
    const UNKNOWN: Self = Self { at_least: 0, at_most: u32::MAX };

    fn is_within(self, plies: u32) -> Option<bool> {
        (plies >= self.at_most || plies < self.at_least).then_some(plies >= self.at_most)
    }
}

impl Analysis<'_> {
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
        if self.solved(ValueKind::Outcome).is_some() || plies > FARTHEST {
            let is_near =
                |outcome: &Outcome| outcome.plies().is_some_and(|needed| u64::from(needed) <= plies);
            return Ok(self
                .outcome(position)?
                .filter(|outcome| outcome.is_win() == is_win && is_near(outcome)));
        }
        let mut plies = plies as u32;
        if !self.prove(position, Claim { is_win, plies })? {
            return Ok(None);
        }
        let mut at_least = 0;
        while at_least < plies {
            let middle = at_least.midpoint(plies);
            if self.prove(position, Claim { is_win, plies: middle })? {
                plies = middle
            } else {
                at_least = middle + 1
            }
        }
        Ok(Some(if is_win { Outcome::Win { plies } } else { Outcome::Loss { plies } }))
    }

    fn prove(&mut self, position: &[i64], claim: Claim) -> Result<bool, Failure> {
        let mut path = Vec::new();
        // Of the position that was looked at last, unless that has just joined the path.
        let mut truth = self.open(position.to_vec(), claim, &mut path)?;
        while let Some(node) = path.last_mut() {
            let claim = node.claim;
            let is_settled = truth == Some(claim.is_win);
            if let Some(Successor { position, keeps_turn, .. }) = node.pending.pop().filter(|_| !is_settled) {
                truth = self.open(position, claim.after(keeps_turn), &mut path)?;
            } else {
                let position = std::mem::take(&mut node.position);
                path.pop();
                truth = Some(self.remember(position, claim, is_settled == claim.is_win));
            }
        }
        Ok(truth == Some(true))
    }

    /// Whether `claim` holds, if that is seen at once. Otherwise `position` joins the path, to be searched.
    fn open(
        &mut self,
        position: Vec<i64>,
        claim: Claim,
        path: &mut Vec<Node>,
    ) -> Result<Option<bool>, Failure> {
        self.arbiter.rules.spend(128)?;
        let known = self
            .memo
            .get(&position)
            .and_then(|known| known[usize::from(claim.is_win)].is_within(claim.plies));
        if known.is_some() {
            return Ok(known);
        }
        let successors = if claim.plies == 0 { Vec::new() } else { self.successors(&position)? };
        if successors.is_empty() {
            let holds = self.arbiter.final_outcome(&position)?.is_some_and(|code| claim.is_met_by(code));
            return Ok(Some(self.remember(position, claim, holds)));
        }
        let mut pending = Vec::new();
        // Moves that finish the game go first, since one of them may make the rest needless.
        for successor in successors {
            match self.arbiter.status(&successor.position)? {
                Status::Open => pending.push(successor),
                finished => {
                    let after = claim.after(successor.keeps_turn);
                    if OutcomeCode::of_status(finished).is_some_and(|code| after.is_met_by(code))
                        == claim.is_win
                    {
                        return Ok(Some(self.remember(position, claim, claim.is_win)));
                    }
                }
            }
        }
        // The first move is often the least, which is the likeliest escape; the last is the likeliest win.
        if !claim.is_win {
            pending.reverse();
        }
        path.push(Node { position, claim, pending });
        Ok(None)
    }

    /// Notes whether `claim` holds, and gives that back.
    fn remember(&mut self, position: Vec<i64>, claim: Claim, holds: bool) -> bool {
        if self.memo.len() * (position.len() + 2) >= MEMO_VALUES || self.memo.try_reserve(1).is_err() {
            self.memo.clear();
        }
        let distance =
            &mut self.memo.entry(position).or_insert([Distance::UNKNOWN; 2])[usize::from(claim.is_win)];
        if holds {
            distance.at_most = distance.at_most.min(claim.plies);
        } else {
            distance.at_least = distance.at_least.max(claim.plies + 1);
        }
        holds
    }
}
