//! A good move in the time allowed: proved if that can be done, and else the best by `guess`, as far ahead as time goes.

use super::Inquiry;
use super::choice::Turn;
use super::scale::{Bracket, DECISIVE, outcome};
use super::terrain::Branches;
use super::walk::Test;
use crate::model::failure::Failure;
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

impl Inquiry<'_> {
    /// The best move that is found before the watch runs out. `None` if play is over.
    pub fn advise(&mut self, position: &[i64]) -> Result<Option<Counsel>, Failure> {
        let scale = self.searcher.terrain.scale;
        let moves = self.moves(position)?;
        if moves.list.len() <= 1 {
            let forced = |_| Counsel {
                turn: Turn::of(&moves, 0, position.len()),
                is_proved: true,
                value: None,
                plies: 1,
            };
            return Ok(moves.list.first().map(forced));
        }
        let mut outlook = Outlook { ranking: Vec::from_iter(0..moves.list.len()), moves, value: 0, plies: 0 };
        // A quick look comes first, so that there is a sound move however the rest goes.
        self.watch.eighths = 1;
        only_stopped(self.look_ahead(&mut outlook))?;
        let is_decided = !scale.is_scored && outlook.value.abs() > DECISIVE;
        self.watch.eighths = if is_decided || scale.is_puzzle { 7 } else { 4 };
        match self.choose(position) {
            Ok(best) => {
                let distance = match self.known {
                    Some(known) if !scale.is_scored => outcome(known.low).plies(),
                    _ => None,
                };
                // Of a puzzle that cannot be solved, one move is as good as another.
                let turn = best.unwrap_or(Turn::of(&outlook.moves, 0, position.len()));
                let plies = distance.unwrap_or(outlook.plies.max(1).into());
                return Ok(Some(Counsel {
                    turn,
                    is_proved: true,
                    value: self.known.map(|known| scale.cell(known.low)),
                    plies,
                }));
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
    fn drop_worse(&mut self, position: &[i64], outlook: &mut Outlook) -> Result<(), Failure> {
        let scale = self.searcher.terrain.scale;
        let mut givens = Vec::new();
        let mut sure = i64::MIN;
        for at in 0..outlook.moves.list.len() {
            let (_, after) = self.recall(outlook.moves.position(at, position.len()))?;
            givens.push(scale.given_within(outlook.moves.list[at].passage(), after));
            sure = sure.max(givens[at].low);
        }
        let floor = self.recall(position)?.1.low.max(sure);
        let is_won = !scale.is_scored && sure > 0;
        outlook.ranking.retain(|&at| if is_won { givens[at].low == sure } else { givens[at].high >= floor });
        Ok(())
    }

    /// Moves the horizon out one ply at a time, until that decides the game or the watch runs out.
    fn look_ahead(&mut self, outlook: &mut Outlook) -> Result<(), Failure> {
        let scale = self.searcher.terrain.scale;
        while outlook.plies < u8::MAX
            && outlook.ranking.len() > 1
            && (scale.is_scored || outlook.value.abs() < DECISIVE)
        {
            let horizon = outlook.plies;
            let mut best = None;
            for rank in 0..outlook.ranking.len() {
                let at = outlook.ranking[rank];
                let passage = outlook.moves.list[at].passage();
                let (next, known) = self.recall(outlook.moves.position(at, self.searcher.terrain.width))?;
                let mut after = scale.open;
                let mut is_promoted = false;
                if known.is_exact() || horizon == 0 {
                    after = Bracket::exactly(self.rules.guessed(&self.searcher.terrain, &next, known)?);
                } else if let Some(best) = best {
                    let threshold = scale.threshold_after(passage, i64::saturating_add(best, 1));
                    let answer =
                        self.ask(Test { position: &next, threshold, ceiling: after.high, horizon })?;
                    if (answer >= threshold) != passage.keeps_turn {
                        continue;
                    }
                    // It is the better move, even if time runs out before it is known by how much.
                    after = after.with(threshold, answer);
                    outlook.ranking[..=rank].rotate_right(1);
                    is_promoted = true;
                }
                let expected = scale.value_after(passage, best.unwrap_or(outlook.value));
                let given = Some(scale.given(passage, self.close_in(&next, after, expected, horizon)?.low));
                if !is_promoted && given > best {
                    outlook.ranking[..=rank].rotate_right(1);
                }
                best = best.max(given);
            }
            outlook.value = best.unwrap_or(0);
            outlook.plies += 1;
        }
        Ok(())
    }
}

/// Passes over a failure that only says that time is up.
fn only_stopped(result: Result<(), Failure>) -> Result<(), Failure> {
    match result {
        Err(failure) if failure.is_stop() => Ok(()),
        result => result,
    }
}
