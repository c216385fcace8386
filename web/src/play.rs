//! A match against the computer. The page keeps only the choices that were made, so a link can hold it.

use crate::board::{self, Painter};
use crate::position::MAX_MOVES;
use crate::rating::{Rating, Tone};
use foregone_engine::model::rules::Status;
use foregone_engine::value::Worth;
use foregone_workbench::play::{self, Match, State, Thought};
use foregone_workbench::{Result, Session, Text, Totals};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// The most moves that are shown one by one after the user's.
const MAX_FRAMES: usize = 16;
/// The boards after all the moves of a position may have this many cells. Further moves are made from a list.
const MAX_CELLS: usize = 1 << 18;

#[derive(Deserialize)]
pub struct Request {
    pub start: play::Request,
    /// The number of each move that the user has made, among those that were on offer.
    choices: Vec<usize>,
    /// The same for the computer, where it has searched: with a clock, it might not choose the same again.
    replies: Vec<usize>,
    /// Whether a search should take the time to rate the user's moves.
    hints: bool,
}

/// A position that the match has been in.
struct Frame {
    position: Vec<i64>,
    is_users_turn: bool,
    totals: Totals,
}

/// A move that has been made.
#[derive(Serialize)]
struct Made {
    is_users: bool,
    label: Text,
    position: String,
    thought: Option<Text>,
}

/// Plays until the user must choose again or play is over. A choice that is not on offer ends the list.
pub fn replay(session: &mut Session<'_>, painter: Option<&Painter>, request: &Request) -> Result<Value> {
    let is_searched = request.start.think_ms.is_some();
    let mut game = Match::begin(session, &request.start)?;
    let mut history = Vec::new();
    let mut frames = Vec::new();
    let mut made = 0;
    let mut replies = Vec::new();
    let mut state = loop {
        let mut state = game.state(session)?;
        let is_users_turn = state.is_users_turn;
        frames.push(Frame { position: state.position.slots.clone(), is_users_turn, totals: game.totals() });
        let known_reply = request.replies.get(replies.len()).filter(|&&number| number < state.moves.len());
        let choice = match (&state.ending, known_reply) {
            (Some(_), _) => None,
            _ if is_users_turn => request.choices.get(made).copied(),
            _ if !is_searched => Some(state.best),
            (_, Some(&number)) => Some(number),
            (_, None) => {
                state = game.think(session)?;
                Some(state.best)
            }
        };
        let Some(step) = choice.and_then(|number| game.make(&state, number)) else { break state };
        if is_users_turn {
            made += 1;
            frames.drain(..frames.len() - 1);
        } else if is_searched {
            replies.extend(choice);
        }
        let thought = state.thought.map(Thought::text);
        history.push(Made {
            is_users: is_users_turn,
            label: step.label,
            position: step.position.text,
            thought,
        });
    };
    if is_searched && request.hints && state.ending.is_none() {
        state = game.hints(session)?;
    }
    let mut drawn = Vec::new();
    if let Some(painter) = painter {
        for Frame { position, is_users_turn, totals } in latest(&frames, MAX_FRAMES) {
            let board = painter.paint(session, position, *is_users_turn)?;
            drawn.push(json!({ "board": board, "totals": totals_json(session, *totals) }));
        }
    }
    Ok(json!({
        "history": latest(&history, MAX_MOVES),
        "made": made,
        "replies": replies,
        "position": state.position.text,
        "frames": drawn,
        "players": players(session, &state),
        "moves": choices(session, painter, &state, game.totals())?,
        "unlisted": state.moves.len().saturating_sub(MAX_MOVES),
        "ending": ending(session, &state, game.totals())?,
    }))
}

fn latest<T>(items: &[T], most: usize) -> &[T] {
    &items[items.len().saturating_sub(most)..]
}

fn totals_json(session: &Session<'_>, Totals { user, computer }: Totals) -> Option<Value> {
    let totals = json!({ "user": user.to_string(), "computer": computer.to_string() });
    session.wording().kind.is_scored().then_some(totals)
}

/// The names of the user's side and of the other, in a game that has any.
fn players(session: &Session<'_>, state: &State) -> Option<[String; 2]> {
    session.loaded.game.turn?;
    let mover = session.mover(&state.position.slots, true).en;
    let waiter = session.waiter(&state.position.slots, true).en;
    Some(if state.is_users_turn { [mover, waiter] } else { [waiter, mover] })
}

fn choices(
    session: &mut Session<'_>,
    painter: Option<&Painter>,
    state: &State,
    totals: Totals,
) -> Result<Value> {
    let listed = &state.rated[..state.rated.len().min(MAX_MOVES)];
    let mut room = MAX_CELLS;
    let mut choices = Vec::new();
    for rated in listed {
        let board = match (painter, &rated.results[..]) {
            (Some(painter), [only]) if room > 0 => {
                Some(painter.paint(session, &only.position.slots, only.keeps_turn)?)
            }
            _ => None,
        };
        room = room.saturating_sub(board.as_ref().map_or(0, board::size));
        let rating = match rated.proved() {
            Some(proved) => Some(Rating::of(session, &proved, totals.user - totals.computer)),
            None => state.thought.map(|_| Rating::unproved(rated.is_best)),
        };
        let position = rated.in_prospect().position.text;
        choices.push(json!({ "label": rated.label, "position": position, "board": board, "rating": rating }));
    }
    Ok(choices.into())
}

fn ending(session: &mut Session<'_>, state: &State, mut totals: Totals) -> Result<Option<Value>> {
    let (Some(text), Some(worth)) = (&state.ending, state.worth) else { return Ok(None) };
    let cause = match session.ask(|analysis| analysis.arbiter.status(&state.position.slots))? {
        _ if !state.moves.is_empty() => "endless",
        Status::Open if state.is_users_turn => "user stuck",
        Status::Open => "computer stuck",
        _ => "rule",
    };
    let wording = session.wording();
    let for_the_mover = match worth {
        Worth::Score(score) => score.into(),
        Worth::Expected(score) if wording.kind.is_scored() => score as i128,
        worth => wording.tendency(worth) as i128,
    };
    // What the last position is worth goes to the side that it favours.
    totals.add(state.is_users_turn == (for_the_mover > 0), for_the_mover.abs());
    let tone = match worth {
        Worth::Unsolvable => Tone::Loss,
        _ if wording.solitaire && wording.kind.is_scored() => Tone::Win,
        _ => totals.user.cmp(&totals.computer).into(),
    };
    let totals = totals_json(session, totals);
    Ok(Some(json!({ "text": text, "tone": tone, "cause": cause, "slip": state.slip, "totals": totals })))
}
