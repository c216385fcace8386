//! One position's report, as the page draws it.

use foregone_workbench::{Landing, RatedMove, Result, Session, Tone, Totals};
use serde_json::{Value, json};
use std::cmp::Ordering;

/// The most moves that go to the page, of one position or of one line.
pub const MAX_MOVES: usize = 500;

/// The moves whose worth is known, the best first.
pub fn describe(session: &mut Session<'_>, at: &str) -> Result<Value> {
    let slots = session.read_position(at)?;
    let report = session.report(slots, MAX_MOVES + 1)?;
    let wording = session.wording();
    let mut moves: Vec<&RatedMove> = report.moves.iter().filter(|rated| rated.worth.is_some()).collect();
    moves.sort_by(|one, other| {
        (other.is_best, other.worth).partial_cmp(&(one.is_best, one.worth)).unwrap_or(Ordering::Equal)
    });
    let tone = match (moves.first(), report.worth) {
        (Some(best), _) => wording.rating(best, 0).tone,
        (None, Some(worth)) => wording.ending(worth, true, Totals::default()).tone,
        (None, None) => Tone::Plain,
    };
    let target =
        |result: &Landing| json!({ "position": result.position.text, "probability": result.probability });
    let listed = moves.iter().take(MAX_MOVES).map(|rated| {
        json!({
            "label": rated.label,
            "to": rated.results.iter().take(MAX_MOVES).map(target).collect::<Value>(),
            "value": wording.text(rated.worth),
            "tone": wording.rating(rated, 0).tone,
            "is_best": rated.is_best,
        })
    });
    Ok(json!({
        "value": wording.text(report.worth),
        "tone": tone,
        "moves": listed.collect::<Value>(),
        "unlisted": moves.len().saturating_sub(MAX_MOVES),
        "line": report.line(session).take(MAX_MOVES).collect::<Vec<_>>(),
        "is_line_cut": report.line(session).nth(MAX_MOVES).is_some(),
    }))
}
