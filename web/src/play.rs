//! A match against the computer. The page keeps only the user's choices, so a link can hold it.

use crate::position::{MAX_MOVES, Tone};
use foregone_workbench::play::{self, Match};
use foregone_workbench::{Result, Session};
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize)]
pub struct Request {
    pub start: play::Request,
    /// The number of each move that the user has made, among those that were on offer.
    choices: Vec<usize>,
}

/// Plays until the user must choose again or play is over. A choice that is not on offer ends the list.
pub fn replay(session: &mut Session<'_>, request: &Request) -> Result<Value> {
    let mut game = Match::begin(session, &request.start)?;
    let mut history = Vec::new();
    let mut made = 0;
    let state = loop {
        let state = game.state(session)?;
        let choice = match state.ending {
            Some(_) => None,
            None if state.is_users_turn => request.choices.get(made).copied(),
            None => Some(state.best),
        };
        let Some(step) = choice.and_then(|number| game.make(&state, number)) else { break state };
        made += usize::from(state.is_users_turn);
        history.push((state.is_users_turn, step));
    };
    let recent = history[history.len().saturating_sub(MAX_MOVES)..].iter().map(|(is_users, step)| {
        json!({ "is_users": is_users, "label": step.label, "position": step.position.text })
    });
    let moves = state.moves.iter().take(MAX_MOVES).map(|choice| {
        json!({
            "label": choice.step.label,
            "position": choice.step.position.text,
            "hint": choice.hint,
            "tone": Tone::of(choice.wins),
        })
    });
    Ok(json!({
        "history": recent.collect::<Value>(),
        "made": made,
        "position": state.position.text,
        "moves": moves.collect::<Value>(),
        "unlisted": state.moves.len().saturating_sub(MAX_MOVES),
        "totals": state.totals,
        "ending": state.ending,
    }))
}
