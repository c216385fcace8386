//! A match against the computer. The page keeps only the choices that were made, so a link can hold it.

use crate::board::{self, Painter, View};
use crate::position::MAX_MOVES;
use foregone_engine::model::rules::Status;
use foregone_workbench::play::{self, Match};
use foregone_workbench::{Result, Session, Thought, Totals};
use serde::Deserialize;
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

/// Plays until the user must choose again or play is over. A choice that is not on offer ends the list.
pub fn replay(session: &mut Session<'_>, painter: Option<&Painter>, request: &Request) -> Result<Value> {
    let mut game = Match::begin(session, &request.start)?;
    let mut view = View::new(game.report.position.slots.clone(), game.is_users_turn);
    let mut frames = vec![(view.clone(), game.totals)];
    let mut history = Vec::new();
    let mut made = 0;
    let mut replies = Vec::new();
    while game.ending().is_none() {
        let is_users = game.is_users_turn;
        let known = if is_users { request.choices.get(made) } else { request.replies.get(replies.len()) };
        let number = match known.filter(|&&number| number < game.report.moves.len()) {
            Some(&number) if is_users || session.is_searched => number,
            None if is_users => break,
            _ => game.think(session)?,
        };
        if is_users {
            made += 1;
            frames.drain(..frames.len() - 1);
        } else if session.is_searched {
            replies.push(number);
        }
        let thought = game.report.thought.map(Thought::text);
        let part = game.report.moves[number].part;
        let step = game.make(session, number)?;
        view = view.after(session, part, step.position.slots, game.is_users_turn)?;
        frames.push((view.clone(), game.totals));
        let position = step.position.text;
        history.push(
            json!({ "is_users": is_users, "label": step.label, "position": position, "thought": thought }),
        );
    }
    if request.hints && game.ending().is_none() {
        game.rate(session)?;
    }
    let mut drawn = Vec::new();
    if let Some(painter) = painter {
        for (view, totals) in latest(&frames, MAX_FRAMES) {
            drawn.push(
                json!({ "board": painter.paint(session, view)?, "totals": totals_json(&game, *totals) }),
            );
        }
    }
    Ok(json!({
        "history": latest(&history, MAX_MOVES),
        "made": made,
        "replies": replies,
        "position": game.report.position.text,
        "frames": drawn,
        "players": game.players(session).map(|names| names.map(|name| name.en)),
        "moves": choices(session, painter, &game, &view)?,
        "unlisted": game.report.moves.len().saturating_sub(MAX_MOVES),
        "ending": ending(session, &game)?,
    }))
}

fn latest<T>(items: &[T], most: usize) -> &[T] {
    &items[items.len().saturating_sub(most)..]
}

fn totals_json(game: &Match, totals: Totals) -> Option<Value> {
    game.wording.totals(totals)?;
    Some(json!({ "user": totals.user.to_string(), "computer": totals.computer.to_string() }))
}

fn choices(session: &mut Session<'_>, painter: Option<&Painter>, game: &Match, view: &View) -> Result<Value> {
    let listed = &game.report.moves[..game.report.moves.len().min(MAX_MOVES)];
    let mut room = MAX_CELLS;
    let mut choices = Vec::new();
    for rated in listed {
        let board = match (painter, &rated.results[..]) {
            (Some(painter), [only]) if room > 0 => {
                let after = view.after(session, rated.part, only.position.slots.clone(), only.keeps_turn)?;
                Some(painter.paint(session, &after)?)
            }
            _ => None,
        };
        room = room.saturating_sub(board.as_ref().map_or(0, board::size));
        let rating = (rated.worth.is_some() || game.report.thought.is_some()).then(|| {
            let mut rating = json!(game.wording.rating(rated, game.totals.user - game.totals.computer));
            rating["is_best"] = rated.is_best.into();
            rating["merit"] = listed.iter().filter(|other| other.worth < rated.worth).count().into();
            rating
        });
        choices.push(
            json!({ "label": rated.label, "position": rated.target(), "board": board, "rating": rating }),
        );
    }
    Ok(choices.into())
}

fn ending(session: &mut Session<'_>, game: &Match) -> Result<Option<Value>> {
    let Some(ending) = game.ending() else { return Ok(None) };
    let first_part = &game.report.position.slots[..session.schema.width()];
    let cause = match session.ask(|analysis| analysis.arbiter.status(first_part))? {
        _ if !game.report.moves.is_empty() => "endless",
        Status::Open if game.is_users_turn => "user stuck",
        Status::Open => "computer stuck",
        _ => "rule",
    };
    let totals = totals_json(game, ending.totals);
    Ok(Some(
        json!({ "text": ending.text, "tone": ending.tone, "cause": cause, "slip": game.slip(), "totals": totals }),
    ))
}
