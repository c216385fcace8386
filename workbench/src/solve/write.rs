//! A solution as text and as JSON.

use super::{Entry, Figure, Lines, Solution};
use crate::catalogue as say;
use crate::output::style::BOLD;
use crate::output::{self, json};
use crate::report::Report;
use crate::session::Session;
use crate::text::{Language, Text};
use serde::Serialize;
use serde_json::{Value, json};
use std::io::{self, Write};

/// An entry of `at`. Its line may have millions of plies.
#[derive(Serialize)]
struct EntryJson<Line> {
    #[serde(flatten)]
    head: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    lines: Option<Lines>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<Line>,
}

#[derive(Serialize)]
struct SolutionJson<Entry, Matches> {
    #[serde(skip_serializing_if = "Option::is_none")]
    params: Option<Value>,
    #[serde(flatten)]
    summary: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<Entry>,
    at: Vec<Entry>,
    #[serde(rename = "where", skip_serializing_if = "Option::is_none")]
    matches: Option<Matches>,
}

impl Solution {
    /// For people.
    pub fn write_text(
        &self,
        session: &Session<'_>,
        language: Language,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let wording = session.wording();
        if let Some(start) = &self.start {
            let headline = say::from_the_start(session.prospect(&start.position.slots, start.worth));
            writeln!(out, "{BOLD}{}{BOLD:#}", headline.get(language))?;
            start
                .lines
                .iter()
                .try_for_each(|lines| writeln!(out, "{}", wording.lines(lines.text()).get(language)))?;
            writeln!(out)?;
        }
        let figures = self.summary.figures(wording);
        let width = output::width(figures.iter().map(|figure| figure.name.get(language)));
        // Counts that end with a distance are aligned with the first, which is the greatest.
        let has_distance = figures.last().is_some_and(|last| last.key == "longest");
        let digits = if has_distance { figures[0].value.len() } else { 0 };
        for Figure { key, name, value } in &figures {
            let value = format!("{value:>digits$}");
            let value = match *key {
                "longest" if wording.solitaire => say::so_many_moves(value),
                "longest" => say::so_many_plies(value),
                _ => Text::of(value),
            };
            writeln!(out, "{:<width$} {}", name.get(language), value.get(language))?;
        }
        self.at.iter().try_for_each(|entry| entry.write_text(session, language, out))?;
        let Some(matches) = &self.matches else { return Ok(()) };
        let query = format!("{BOLD}{}{BOLD:#}", matches.query);
        let heading = say::holds_in(query, say::unfinished_positions(matches.places.len()));
        writeln!(out, "\n{}", heading.get(language))?;
        matches.starting_at(0, session).try_for_each(|(slots, worth)| {
            let values: Vec<String> = output::values(session.schema, &slots).collect();
            writeln!(out, "  {}  {}", values.join(","), wording.text(worth).get(language))
        })
    }

    /// In the form that the manual describes.
    pub fn write_json(&self, session: &Session<'_>, out: &mut dyn Write) -> io::Result<()> {
        serde_json::to_writer(&mut *out, &self.json(session, None))?;
        writeln!(out)
    }

    pub(super) fn json<'s>(&'s self, session: &'s Session<'_>, params: Option<Value>) -> impl Serialize {
        let schema = session.schema;
        let wording = session.wording();
        let valued = move |slots: &[i64], worth| json!({ "position": json::position(schema, slots), wording.key(): wording.json(worth) });
        let entry = move |entry: &'s Entry| {
            let report = entry.report.as_ref();
            let line =
                |report: &'s Report| json::Items(move || report.line(session).map(|ply| ply.json(schema)));
            EntryJson {
                head: report.map_or_else(
                    || valued(&entry.position.slots, entry.worth),
                    |report| wording.report_json(schema, report),
                ),
                lines: entry.lines,
                line: report.filter(|_| wording.has_lines()).map(line),
            }
        };
        SolutionJson {
            params,
            summary: self.summary.json(wording),
            start: self.start.as_ref().map(entry),
            at: self.at.iter().map(entry).collect(),
            matches: self.matches.as_ref().map(|matches| {
                json::Items(move || {
                    matches.starting_at(0, session).map(move |(slots, worth)| valued(&slots, worth))
                })
            }),
        }
    }
}

impl Entry {
    /// Under a board, moves are told apart by their names alone.
    fn write_text(&self, session: &Session<'_>, language: Language, out: &mut dyn Write) -> io::Result<()> {
        let Some(report) = &self.report else { return Ok(()) };
        let wording = session.wording();
        writeln!(out, "\n{}", session.heading(report, self.board.as_ref()).get(language))?;
        let captions = report.captions(usize::MAX, self.board.is_none(), language);
        for (caption, rated) in captions.iter().zip(&report.moves) {
            writeln!(out, "  {caption}  {}", wording.text(rated.worth).get(language))?;
        }
        if let Some(lines) = self.lines {
            writeln!(out, "  {}", wording.lines(lines.text()).get(language))?;
        }
        let Some(best) = report.best() else { return Ok(()) };
        let mut line = report.line(session).map(|ply| ply.caption(self.board.is_none(), language));
        let Some(first) = line.next() else {
            return writeln!(out, "  {} {}", say::the_best_move().get(language), best.label.get(language));
        };
        write!(out, "  {} {first}", say::perfect_play().get(language))?;
        line.try_for_each(|ply| write!(out, ", {ply}"))?;
        writeln!(out)
    }
}
