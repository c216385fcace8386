//! What a search may rely on. All but `costs` is read off the words of a description, which serves `native` rules too.

mod costs;

use crate::game::Game;
use crate::syntax::{Clauses, Ending};
use crate::tokens::mentions;
use foregone_engine::model::rules::Hints;
use quote::ToTokens;

/// The verdicts by which the player to move may have won, and those by which that player may have lost.
const WINNING: [&str; 4] = ["LastMoverLoses", "NextMoverWins", "Solved", "Wins"];
const LOSING: [&str; 4] = ["LastMoverWins", "NextMoverLoses", "Failed", "Wins"];

fn may_give(arms: &[Ending], verdicts: [&str; 4]) -> bool {
    arms.iter().any(|arm| mentions(arm.verdict.to_token_stream(), &verdicts))
}

pub(crate) fn of(clauses: &Clauses, game: &Game) -> Hints {
    let has_default = clauses.stuck.iter().any(|arm| arm.condition.to_token_stream().to_string() == "_");
    let stuck_wins = may_give(&clauses.stuck, WINNING);
    let stuck_loses = may_give(&clauses.stuck, LOSING) || !has_default;
    let may_win = stuck_wins || may_give(&clauses.ends, WINNING);
    let may_lose = stuck_loses || may_give(&clauses.ends, LOSING);
    let passes_turn = !game.solitaire;
    let keeps_turn = !game.alternates();
    let soonest = |at_once: bool, by_one_move: bool| if at_once { 0 } else { 2 - u8::from(by_one_move) };
    Hints {
        has_guess: clauses.guess.is_some(),
        has_bound: clauses.at_least.is_some(),
        soonest_win: soonest(stuck_wins, passes_turn && may_lose || keeps_turn && may_win),
        soonest_loss: soonest(stuck_loses, passes_turn && may_win || keeps_turn && may_lose),
        gains: costs::gains(clauses, game),
    }
}
