//! One position's report, as the page draws it.

use crate::board::Painter;
use crate::rating::{Tone, merit};
use foregone_engine::value::Worth;
use foregone_workbench::search::Proof;
use foregone_workbench::{RatedMove, Result, Session};
use serde_json::{Value, json};

/// The most moves that go to the page, of one position or of one line.
pub const MAX_MOVES: usize = 500;

/// Only wins and losses have a colour. A move wins if it leaves the Grundy value 0, and a position if it has another.
fn tone(worth: Worth, is_of_a_move: bool) -> Tone {
    match worth {
        Worth::Outcome(outcome) if outcome.is_win() => Tone::Win,
        Worth::Outcome(outcome) if outcome.is_loss() => Tone::Loss,
        Worth::Grundy(value) if (value == 0) == is_of_a_move => Tone::Win,
        Worth::Grundy(_) => Tone::Loss,
        _ => Tone::Plain,
    }
}

pub fn describe(session: &mut Session<'_>, at: &str) -> Result<Value> {
    let slots = session.read_position(at)?;
    let board = Painter::default().paint(session, &slots, true)?;
    let report = session.report(slots, MAX_MOVES + 1)?;
    let wording = session.wording();
    let mut moves: Vec<&RatedMove> = report.moves.iter().collect();
    moves.sort_by(|one, other| {
        other.is_best.cmp(&one.is_best).then(merit(other.worth).total_cmp(&merit(one.worth)))
    });
    let moves = moves.into_iter().take(MAX_MOVES).map(|rated| {
        json!({
            "label": rated.label,
            "to": targets(session, rated),
            "value": wording.text(rated.worth),
            "tone": tone(rated.worth, true),
            "is_best": rated.is_best,
        })
    });
    Ok(json!({
        "board": board,
        "value": wording.text(report.worth),
        "tone": tone(report.worth, false),
        "moves": moves.collect::<Value>(),
        "line": report.line(session).take(MAX_MOVES).collect::<Vec<_>>(),
        "position": report.position.text,
        "unlisted": report.moves.len().saturating_sub(MAX_MOVES),
        "is_line_cut": report.line(session).nth(MAX_MOVES).is_some(),
    }))
}

/// The same in a game that is searched, where only the best move is proved.
pub fn prove(session: &mut Session<'_>, at: &str) -> Result<Value> {
    let slots = session.read_position(at)?;
    let board = Painter::default().paint(session, &slots, true)?;
    let Proof { position, worth, line, .. } = Proof::of(session, slots)?;
    let value = session.wording().text(worth);
    let tone = tone(worth, false);
    let best = line.iter().take(1).map(|best| {
        let to = json!([{ "position": best.position.text, "probability": null }]);
        json!({ "label": best.label, "to": to, "value": value, "tone": tone, "is_best": true })
    });
    Ok(json!({
        "board": board,
        "value": value,
        "tone": tone,
        "moves": best.collect::<Value>(),
        "line": line[..line.len().min(MAX_MOVES)],
        "position": position.text,
        "unlisted": 0,
        "is_line_cut": line.len() > MAX_MOVES,
    }))
}

/// What a move leads to: one position, the parts of a split, or the results of chance.
fn targets(session: &Session<'_>, rated: &RatedMove) -> Value {
    let targets = rated.results.iter().take(MAX_MOVES).flat_map(|result| {
        let probability = (rated.results.len() > 1).then_some(result.probability);
        let parts = result.position.slots.chunks(session.schema.width());
        parts.map(move |part| json!({ "position": session.show(part), "probability": probability }))
    });
    targets.collect()
}
