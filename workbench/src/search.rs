//! Proves single positions of a game that may be too large for a table.

use crate::board::Board;
use crate::catalogue as say;
use crate::error::Result;
use crate::output::json;
use crate::report::Report;
use crate::session::Session;
use crate::text::Language;
use serde_json::{Value, json};
use std::io::{self, Write};

/// What has been proved of each position, with its picture if it has one.
pub struct Proofs(Vec<(Report, Option<Board>)>);

/// Proves the positions `at`, or else the only start. The game must have been loaded with the needs around them.
pub fn run(session: &mut Session<'_>, at: &[String]) -> Result<Proofs> {
    session.begin_searching()?;
    let positions = if at.is_empty() { vec![session.root(None)?] } else { session.read_positions(at)? };
    let prove = |slots: Vec<i64>| Ok((session.report(slots.clone(), usize::MAX)?, session.picture(&slots)?));
    positions.into_iter().map(prove).collect::<Result<_>>().map(Proofs)
}

impl Proofs {
    /// For people.
    pub fn write_text(
        &self,
        session: &Session<'_>,
        language: Language,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        for (number, (report, board)) in self.0.iter().enumerate() {
            let gap = if number == 0 { "" } else { "\n" };
            writeln!(out, "{gap}{}", session.heading(report, board.as_ref()).get(language))?;
            if let Some(best) = report.best() {
                let labels: Vec<_> = report.line(session).map(|ply| ply.caption(false, language)).collect();
                writeln!(out, "  {} {}", say::the_best_move().get(language), best.label.get(language))?;
                writeln!(out, "  {} {}", say::perfect_play().get(language), labels.join(", "))?;
            }
        }
        Ok(())
    }

    /// In the form that the manual describes.
    pub fn write_json(&self, session: &Session<'_>, out: &mut dyn Write) -> io::Result<()> {
        let wording = session.wording();
        let entries = self.0.iter().map(|(report, _)| {
            json!({
                "position": json::position(session.schema, &report.position.slots),
                wording.key(): wording.json(report.worth),
                "best_move": report.best().map(|best| &best.label.en),
                "line": report.line(session).map(|ply| ply.json(session.schema)).collect::<Value>(),
            })
        });
        writeln!(out, "{}", json!({ "at": entries.collect::<Value>() }))
    }
}
