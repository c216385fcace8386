//! A good move in the time allowed: proved if that can be done, and else the best by `guess`, as far ahead as time goes.

use super::choice::Turn;
use super::scale::Bracket;
use super::terrain::Branches;
use super::walk::Test;
use super::{Inquiry, Result};
use crate::model::rules::Tuning;
use crate::value::Cell;
use alloc::vec::Vec;

/// A move to play.
#[derive(Debug, Clone)]
pub struct Counsel {
    pub turn: Turn,
    /// Whether it is proved to be the move that a table would call best.
    pub is_proved: bool,
    /// The position's value, if that is proved too.
    pub value: Option<Cell>,
    /// How far every line was followed, or how long the proved win or loss takes.
    pub plies: u32,
}

/// What looking ahead has made of the moves of a position.
struct Outlook {
    moves: Branches,
    /// The places of those that are still in question, the best so far first.
    ranking: Vec<usize>,
    /// What the first gives.
    value: i64,
    /// The horizon at which all have been tried.
    plies: u8,
}

impl<R: Tuning> Inquiry<'_, R> {
    /// The best move that is found before the watch runs out. `None` if play is over.
    pub fn advise(&mut self, position: &[i64]) -> Result<Option<Counsel>> {
        let moves = self.moves(position)?;
        if moves.list.is_empty() {
            return Ok(None);
        }
        let first = Turn::of(&moves, 0, position.len());
        if moves.list.len() == 1 {
            return Ok(Some(Counsel { turn: first, is_proved: true, value: None, plies: 1 }));
        }
        let mut outlook = Outlook { ranking: Vec::from_iter(0..moves.list.len()), moves, value: 0, plies: 0 };
        // A quick look comes first, so that there is a sound move however the rest goes.
        self.watch.eighths = 1;
        only_stopped(self.look_ahead(&mut outlook))?;
        let is_decided = self.scale.plies(outlook.value).is_some();
        self.watch.eighths = if is_decided || self.scale.is_puzzle { 7 } else { 4 };
        match self.choose(position) {
            Ok(best) => {
                let distance = self.known.and_then(|known| self.scale.plies(known.low));
                let plies = distance.unwrap_or(outlook.plies.max(1).into());
                let value = self.known.map(|known| self.scale.cell(known.low));
                // Of a puzzle that cannot be solved, one move is as good as another.
                return Ok(Some(Counsel { turn: best.unwrap_or(first), is_proved: true, value, plies }));
            }
            Err(failure) => only_stopped(Err(failure))?,
        }
        self.watch.eighths = 8;
        self.drop_worse(position, &mut outlook)?;
        only_stopped(self.look_ahead(&mut outlook))?;
        let turn = Turn::of(&outlook.moves, outlook.ranking[0], position.len());
        Ok(Some(Counsel { turn, is_proved: false, value: None, plies: outlook.plies.max(1).into() }))
    }

    /// Drops the moves that an unfinished proof has shown to be worse than the position is, and if it has found a
    /// win, all but those that are sure of it.
    fn drop_worse(&mut self, position: &[i64], outlook: &mut Outlook) -> Result<()> {
        let mut givens = Vec::new();
        let mut sure = i64::MIN;
        for at in 0..outlook.moves.list.len() {
            let (_, after) = self.recall(outlook.moves.position(at, position.len()))?;
            givens.push(self.scale.given_within(outlook.moves.list[at].passage(), after));
            sure = sure.max(givens[at].low);
        }
        let floor = self.recall(position)?.1.low.max(sure);
        let is_won = sure > 0 && self.scale.plies(sure).is_some();
        outlook.ranking.retain(|&at| if is_won { givens[at].low == sure } else { givens[at].high >= floor });
        Ok(())
    }

    /// Moves the horizon out one ply at a time, until that decides the game or the watch runs out.
    fn look_ahead(&mut self, outlook: &mut Outlook) -> Result<()> {
        let scale = self.scale;
        while outlook.plies < u8::MAX && outlook.ranking.len() > 1 && scale.plies(outlook.value).is_none() {
            let horizon = outlook.plies;
            let mut best = None;
            for rank in 0..outlook.ranking.len() {
                let at = outlook.ranking[rank];
                let passage = outlook.moves.list[at].passage();
                let (next, known) = self.recall(outlook.moves.position(at, self.searcher.terrain.width))?;
                let mut after = scale.open;
                let threshold = scale.value_after(passage, best.unwrap_or(outlook.value));
                let test = Test { position: &next, threshold, ceiling: after.high, horizon };
                if known.is_exact() || horizon == 0 {
                    after = Bracket::exactly(self.guide().guessed(&next, known)?);
                    if Some(scale.given(passage, after.low)) <= best {
                        continue;
                    }
                } else if let Some(best) = best {
                    let threshold = scale.threshold_after(passage, i64::saturating_add(best, 1));
                    let answer = self.ask(Test { threshold, ..test })?;
                    if (answer >= threshold) != passage.keeps_turn {
                        continue;
                    }
                    after = after.with(threshold, answer);
                }
                // It is the better move, even if time runs out before it is known by how much.
                outlook.ranking[..=rank].rotate_right(1);
                let given = Some(scale.given(passage, self.close_in(test, after)?.low));
                best = best.max(given);
            }
            outlook.value = best.unwrap_or(0);
            outlook.plies += 1;
        }
        Ok(())
    }
}

/// Passes over a failure that only says that time is up.
#[inline]
fn only_stopped(result: Result<()>) -> Result<()> {
    match result {
        Err(failure) if failure.is_stop() => Ok(()),
        result => result,
    }
}
