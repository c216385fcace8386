//! One position's report, as the page draws it.

use foregone_engine::value::Worth;
use foregone_workbench::{RatedMove, Result, Session};
use serde::Serialize;
use serde_json::{Value, json};

/// The most moves that go to the page, of one position or of one line.
pub const MAX_MOVES: usize = 500;

/// What a position or a move is for the player to move.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    Win,
    Loss,
    Plain,
}

impl Tone {
    pub fn of(wins: Option<bool>) -> Self {
        wins.map_or(Self::Plain, |wins| if wins { Self::Win } else { Self::Loss })
    }

    /// Only wins and losses have a colour. A move wins if it leaves the Grundy value 0, and a position if it has another.
    fn of_worth(worth: Worth, is_of_a_move: bool) -> Self {
        Self::of(match worth {
            Worth::Outcome(outcome) => outcome.plies().map(|_| outcome.is_win()),
            Worth::Grundy(value) => Some((value == 0) == is_of_a_move),
            _ => None,
        })
    }
}

pub fn describe(session: &mut Session<'_>, at: &str) -> Result<Value> {
    let slots = session.read_position(at)?;
    let report = session.report(slots, MAX_MOVES + 1)?;
    let wording = session.wording();
    let moves = report.moves.iter().take(MAX_MOVES).map(|rated| {
        json!({
            "label": rated.label,
            "to": targets(session, rated),
            "value": wording.text(rated.worth),
            "tone": Tone::of_worth(rated.worth, true),
            "is_best": rated.is_best,
        })
    });
    Ok(json!({
        "value": wording.text(report.worth),
        "tone": Tone::of_worth(report.worth, false),
        "moves": moves.collect::<Value>(),
        "line": report.line(session).take(MAX_MOVES).collect::<Vec<_>>(),
        "position": report.position.text,
        "unlisted": report.moves.len().saturating_sub(MAX_MOVES),
        "is_line_cut": report.line(session).nth(MAX_MOVES).is_some(),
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
