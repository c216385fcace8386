//! Proves single positions of a game that may be too large for a table.

use crate::board::Board;
use crate::catalogue as say;
use crate::error::Result;
use crate::load::{Needs, Scope};
use crate::output::json;
use crate::session::{Move, Position, Session};
use crate::text::Language;
use foregone_engine::value::Worth;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::io::{self, Write};

/// Which positions are asked about. The default is the game's only start.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Request {
    pub at: Vec<String>,
}

/// What has been proved of one position.
#[derive(Debug, Clone)]
pub struct Proof {
    pub position: Position,
    pub worth: Worth,
    /// Perfect play, which begins with the best move.
    pub line: Vec<Move>,
    is_over: bool,
    board: Option<Board>,
}

impl Request {
    /// What to load the game with.
    pub fn needs(&self) -> Needs {
        Needs {
            outcomes_for: Some("search"),
            takes_values: true,
            scope: Scope::Local,
            at: self.at.clone(),
            ..Needs::default()
        }
    }
}

/// Answers `request`, with whose needs the session's game must have been loaded.
pub fn run(session: &mut Session<'_>, request: &Request) -> Result<Vec<Proof>> {
    session.begin_searching()?;
    let mut positions = session.read_positions(&request.at)?;
    if positions.is_empty() {
        positions.push(session.root(None)?);
    }
    positions.into_iter().map(|position| Proof::of(session, position)).collect()
}

impl Proof {
    /// Searches a legal position, once the session has begun searching.
    pub fn of(session: &mut Session<'_>, slots: Vec<i64>) -> Result<Self> {
        let (cell, turns) = session.prove(|inquiry| Ok((inquiry.value(&slots)?, inquiry.line(&slots)?)))?;
        let mut line: Vec<Move> = Vec::new();
        for turn in turns {
            let from = line.last().map_or(&slots, |last| &last.position.slots);
            let step = session.ask(|analysis| analysis.successors(from))?.swap_remove(turn.number);
            line.push(session.named(step));
        }
        Ok(Self {
            worth: session.worth_in(cell),
            line,
            is_over: session.ask(|analysis| analysis.successors(&slots))?.is_empty(),
            board: session.picture(&slots)?,
            position: session.position(slots),
        })
    }
}

/// For people.
pub fn write_text(
    proofs: &[Proof],
    session: &Session<'_>,
    language: Language,
    out: &mut dyn Write,
) -> io::Result<()> {
    for (number, proof) in proofs.iter().enumerate() {
        if number > 0 {
            writeln!(out)?;
        }
        let heading =
            session.heading(&proof.position.slots, proof.board.as_ref(), proof.worth, proof.is_over);
        writeln!(out, "{}", heading.get(language))?;
        if let Some(best) = proof.line.first() {
            let labels: Vec<&str> = proof.line.iter().map(|step| step.label.get(language)).collect();
            writeln!(out, "  {} {}", say::the_best_move().get(language), best.label.get(language))?;
            writeln!(out, "  {} {}", say::perfect_play().get(language), labels.join(", "))?;
        }
    }
    Ok(())
}

/// In the form that the manual describes.
pub fn write_json(proofs: &[Proof], session: &Session<'_>, out: &mut dyn Write) -> io::Result<()> {
    let wording = session.wording();
    let entry = |proof: &Proof| {
        json!({
            "position": json::position(session.schema, &proof.position.slots),
            wording.key(): wording.json(proof.worth),
            "best_move": proof.line.first().map(|best| &best.label.en),
            "line": proof.line.iter().map(|step| json::step(session.schema, step)).collect::<Value>(),
        })
    };
    json::write(out, &json!({}), [("at", json::Items(|| proofs.iter().map(entry)))])
}
