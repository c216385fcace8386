//! One position's value and moves, in one shape for every kind of game.

use foregone_engine::Outcome;
use foregone_workbench::{Move, Result, Session, Text, catalogue as say, grundy, output, solve};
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

#[derive(Serialize)]
struct Described {
    value: Text,
    tone: Tone,
    moves: Vec<Row>,
    /// Perfect play.
    line: Vec<Move>,
}

#[derive(Serialize)]
struct Row {
    label: Text,
    /// What the move leads to: one position, the parts of a split, or the results of chance.
    to: Vec<Target>,
    value: Text,
    tone: Tone,
    is_best: bool,
}

#[derive(Serialize)]
struct Target {
    position: String,
    probability: Option<f64>,
}

impl Tone {
    pub fn of(wins: Option<bool>) -> Self {
        wins.map_or(Self::Plain, |wins| if wins { Self::Win } else { Self::Loss })
    }

    fn of_outcome(outcome: Outcome) -> Self {
        Self::of(outcome.plies().map(|_| outcome.is_win()))
    }
}

impl Target {
    fn certain(position: String) -> Self {
        Self { position, probability: None }
    }
}

pub fn describe(session: &mut Session<'_>, at: &str) -> Result<Value> {
    let slots = session.read_position(at)?;
    let position = session.show(&slots);
    let mut described = if session.schema.splits {
        with_grundy_values(grundy::Detail::of(session, &slots)?)
    } else if session.has_values() {
        with_values(solve::values::Detail::of(session, slots)?)
    } else {
        with_outcomes(solve::Detail::of(session, slots)?)
    };
    let unlisted = described.moves.len().saturating_sub(MAX_MOVES);
    described.moves.truncate(MAX_MOVES);
    let is_line_cut = described.line.len() > MAX_MOVES;
    described.line.truncate(MAX_MOVES);
    let mut reply = json!(described);
    reply["position"] = position.into();
    reply["unlisted"] = unlisted.into();
    reply["is_line_cut"] = is_line_cut.into();
    Ok(reply)
}

fn with_outcomes(detail: solve::Detail) -> Described {
    let moves = detail.moves.into_iter().map(|rated| Row {
        label: rated.step.label,
        to: vec![Target::certain(rated.step.position.text)],
        value: output::outcome(rated.outcome),
        tone: Tone::of_outcome(rated.outcome),
        is_best: rated.outcome == detail.outcome,
    });
    Described {
        value: output::outcome(detail.outcome),
        tone: Tone::of_outcome(detail.outcome),
        moves: moves.collect(),
        line: detail.line,
    }
}

fn with_values(detail: solve::values::Detail) -> Described {
    let moves = detail.moves.into_iter().map(|rated| {
        let has_chance = rated.results.len() > 1;
        let results = rated.results.into_iter().take(MAX_MOVES).map(|result| Target {
            position: result.position.text,
            probability: has_chance.then_some(result.probability),
        });
        Row {
            label: rated.label,
            to: results.collect(),
            value: rated.value.text,
            tone: Tone::Plain,
            is_best: rated.is_best,
        }
    });
    Described { value: detail.value.text, tone: Tone::Plain, moves: moves.collect(), line: detail.line }
}

fn with_grundy_values(detail: grundy::Detail) -> Described {
    let moves = detail.moves.into_iter().map(|step| Row {
        tone: Tone::of(Some(step.wins())),
        is_best: step.wins(),
        label: step.label,
        to: step.leaves.into_iter().map(|part| Target::certain(part.text)).collect(),
        value: say::grundy_value(step.grundy),
    });
    let moves: Vec<Row> = moves.collect();
    Described {
        value: say::grundy_value(detail.grundy),
        tone: Tone::of(Some(moves.iter().any(|row| row.is_best))),
        moves,
        line: Vec::new(),
    }
}
