//! Bounded search: whether a position is decided within so many plies, without solving the whole game.
//!
//! A position beyond the horizon is unknown, never a draw, and only exact results are kept as such. So
//! no answer depends on the order of moves or of questions.

use super::{Analysis, Successor};
use foregone_engine::Outcome;
use foregone_engine::failure::Failure;
use foregone_engine::rules::{Status, Tuning};
use foregone_engine::solve::Goal;
use foregone_engine::value::{OutcomeCode, Rank};
use std::collections::HashMap;

/// Further ahead than this, solving the game is the better way.
const FARTHEST: u64 = 1000;
/// The memo is only a cache; it is emptied when it holds this many values.
const MEMO_VALUES: usize = 1 << 23;

#[derive(Debug, Clone, Copy)]
pub(super) enum Known {
    Exactly(OutcomeCode),
    /// Neither won nor lost within this many plies.
    Beyond(u32),
}

pub(super) type Memo = HashMap<Vec<i64>, Known>;

/// A position whose moves are being searched.
struct Node {
    position: Vec<i64>,
    horizon: u32,
    keeps_turn: bool,
    pending: Vec<Successor>,
    best: Option<Rank>,
    has_unknown: bool,
}

impl Node {
    fn note(&mut self, code: Option<OutcomeCode>, keeps_turn: bool) {
        match code {
            Some(code) => self.best = Some(self.best.unwrap_or(Rank::WORST).min(code.rank(keeps_turn))),
            None => self.has_unknown = true,
        }
    }

    /// The plies of the quickest win found so far.
    fn win(&self) -> Option<u32> {
        Some(self.best?.gives().outcome()).filter(|outcome| outcome.is_win())?.plies()
    }

    /// How far ahead the next move is worth searching: once there is a win, only for a quicker one.
    fn remaining_horizon(&self) -> Option<u32> {
        self.win().map_or(Some(self.horizon - 1), |plies| plies.checked_sub(2))
    }

    fn known(&self) -> Known {
        match self.best {
            Some(best) if self.win().is_some() || !self.has_unknown => Known::Exactly(best.gives()),
            _ => Known::Beyond(self.horizon),
        }
    }
}

impl Known {
    /// The code, if it is a draw or lies within `horizon`.
    fn within(self, horizon: u32) -> Option<OutcomeCode> {
        match self {
            Self::Exactly(code) if code.outcome().plies().is_none_or(|plies| plies <= horizon) => Some(code),
            _ => None,
        }
    }
}

impl Analysis<'_> {
    /// The outcome of the legal `position` if it is won or lost within `plies`.
    pub fn outcome_within(&mut self, position: &[i64], plies: u64) -> Result<Option<Outcome>, Failure> {
        let outcome = if self.solved(Goal::Outcomes).is_some() || plies > FARTHEST {
            self.outcome(position)?
        } else {
            self.search(position, plies as u32)?.map(OutcomeCode::outcome)
        };
        Ok(outcome.filter(|outcome| outcome.plies().is_some_and(|needed| u64::from(needed) <= plies)))
    }

    fn search(&mut self, position: &[i64], horizon: u32) -> Result<Option<OutcomeCode>, Failure> {
        let mut path = Vec::new();
        if let Some(known) = self.open(position.to_vec(), horizon, false, &mut path)? {
            return Ok(known.within(horizon));
        }
        while let Some(node) = path.last_mut() {
            if let Some(horizon) = node.remaining_horizon()
                && let Some(Successor { position, keeps_turn, .. }) = node.pending.pop()
            {
                let parent = path.len() - 1;
                if let Some(known) = self.open(position, horizon, keeps_turn, &mut path)? {
                    path[parent].note(known.within(horizon), keeps_turn);
                }
                continue;
            }
            let (known, keeps_turn) = (node.known(), node.keeps_turn);
            let code = known.within(node.horizon);
            self.remember(std::mem::take(&mut node.position), known);
            path.pop();
            match path.last_mut() {
                Some(parent) => parent.note(code, keeps_turn),
                None => return Ok(code),
            }
        }
        Ok(None)
    }

    /// What is known of `position` at once. Otherwise it joins the path, to be searched.
    fn open(
        &mut self,
        position: Vec<i64>,
        horizon: u32,
        keeps_turn: bool,
        path: &mut Vec<Node>,
    ) -> Result<Option<Known>, Failure> {
        self.rules.spend(128)?;
        match self.memo.get(&position) {
            Some(&Known::Beyond(searched)) if searched < horizon => {}
            Some(&known) => return Ok(Some(known)),
            None => {}
        }
        let successors = if horizon == 0 { Vec::new() } else { self.successors(&position)? };
        if successors.is_empty() {
            let known = self.final_outcome(&position)?.map_or(Known::Beyond(0), Known::Exactly);
            self.remember(position, known);
            return Ok(Some(known));
        }
        let mut node =
            Node { position, horizon, keeps_turn, pending: Vec::new(), best: None, has_unknown: false };
        // Moves that finish the game go first, since one of them may make the rest needless.
        for successor in successors {
            match self.status(&successor.position)? {
                Status::Open => node.pending.push(successor),
                finished => node.note(OutcomeCode::of_status(finished), successor.keeps_turn),
            }
        }
        path.push(node);
        Ok(None)
    }

    fn remember(&mut self, position: Vec<i64>, known: Known) {
        if self.memo.len() * (position.len() + 1) >= MEMO_VALUES {
            self.memo.clear();
        }
        self.memo.insert(position, known);
    }
}
