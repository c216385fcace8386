//! Writes a solution out.

use super::{Figure, Solution};
use crate::catalogue as say;
use crate::output::csv::Rows;
use crate::output::style::BOLD;
use crate::output::{self, json};
use crate::session::{RatedMove, Report, Session};
use crate::text::{Language, Text};
use foregone_engine::table::RawTable;
use foregone_engine::value::Worth;
use serde::Serialize;
use serde_json::{Value, json};
use std::io::{self, Write};

/// An object with an array after its keys, which may have millions of items.
#[derive(Serialize)]
struct WithLine<Line> {
    #[serde(flatten)]
    head: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<Line>,
}

#[derive(Serialize)]
struct Whole<At, Matches> {
    #[serde(flatten)]
    summary: Value,
    at: At,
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
        let figures = self.summary.figures(wording);
        let width = output::width(figures.iter().map(|figure| figure.name.get(language)));
        // Counts that end with a distance are aligned with the first, which is the greatest.
        let has_distance = figures.last().is_some_and(|last| last.key == "longest");
        let digits = if has_distance { figures[0].value.len() } else { 0 };
        for Figure { key, name, value } in &figures {
            let value = format!("{value:>digits$}");
            let value = if *key == "longest" { say::so_many_plies(value) } else { Text::of(value) };
            writeln!(out, "{:<width$} {}", name.get(language), value.get(language))?;
        }
        self.at.iter().try_for_each(|report| report.write_text(session, language, out))?;
        let Some(matches) = &self.matches else { return Ok(()) };
        let query = format!("{BOLD}{}{BOLD:#}", matches.query);
        let heading = say::holds_in(query, say::unfinished_positions(matches.places.len()));
        writeln!(out, "\n{}", heading.get(language))?;
        self.matching(session).try_for_each(|(slots, worth)| {
            let values: Vec<String> = output::values(session.schema, &slots).collect();
            writeln!(out, "  {}  {}", values.join(","), wording.text(worth).get(language))
        })
    }

    /// In the form that the manual describes.
    pub fn write_json(&self, session: &Session<'_>, out: &mut dyn Write) -> io::Result<()> {
        let schema = session.schema;
        let wording = session.wording();
        let at = self.at.iter().map(|report| {
            let line = json::Items(move || report.line(session).map(|ply| json::step(schema, &ply)));
            WithLine {
                head: wording.report_json(schema, report),
                line: wording.error.is_none().then_some(line),
            }
        });
        let entry = |(slots, worth): (Vec<i64>, Worth)| json!({ "position": json::position(schema, &slots), wording.key(): wording.json(worth) });
        let matches = self.matches.as_ref().map(|_| json::Items(|| self.matching(session).map(entry)));
        let whole = Whole { summary: self.summary.json(wording), at: at.collect::<Vec<_>>(), matches };
        serde_json::to_writer(&mut *out, &whole)?;
        writeln!(out)
    }

    /// A row for each position that was asked about, or else for all.
    pub fn write_csv(&self, session: &Session<'_>, out: &mut dyn Write) -> io::Result<()> {
        let wording = session.wording();
        let mut rows = Rows::of_positions(out, session.schema, &wording.columns())?;
        let asked = self.at.iter().map(|report| (report.position.slots.clone(), report.worth));
        let table =
            session.analysis.solved(wording.kind).filter(|_| self.at.is_empty() && self.matches.is_none());
        let all = entries(session, 0..table.map_or(0, |table| table.cells.count()));
        for (slots, worth) in asked.chain(self.matching(session)).chain(all) {
            rows.add(output::values(session.schema, &slots).chain(wording.cells(worth)))?;
        }
        rows.finish()
    }

    /// The positions where the query holds, with their values.
    fn matching(&self, session: &Session<'_>) -> impl Iterator<Item = (Vec<i64>, Worth)> {
        let (places, members) =
            self.matches.as_ref().map_or((&[][..], &[][..]), |found| (&found.places, &found.members));
        let mut members = members.chunks(session.schema.width());
        entries(session, places.iter().copied())
            .map(move |(least, worth)| (members.next().map_or(least, Vec::from), worth))
    }
}

/// The positions at these `places` of the main table, with their values.
fn entries(
    session: &Session<'_>,
    places: impl Iterator<Item = usize>,
) -> impl Iterator<Item = (Vec<i64>, Worth)> {
    let kind = session.analysis.main_kind();
    let mut scan = session.analysis.solved(kind).map(RawTable::scan);
    let width = session.schema.width();
    places.filter_map(move |place| {
        let scan = scan.as_mut()?;
        let worth = Worth::read(kind, scan.cell(place))?;
        let mut slots = vec![0; width];
        scan.position(place, &mut slots);
        Some((slots, worth))
    })
}

impl Report {
    fn write_text(&self, session: &Session<'_>, language: Language, out: &mut dyn Write) -> io::Result<()> {
        let wording = session.wording();
        let value = wording.text(self.worth);
        let whose = wording.whose(self.worth, self.moves.is_empty());
        writeln!(
            out,
            "\n{BOLD}{}: {}{BOLD:#}{}",
            self.position.text,
            value.get(language),
            whose.get(language)
        )?;
        let steps: Vec<_> = self.moves.iter().map(RatedMove::in_prospect).collect();
        let label_width = output::width(steps.iter().map(|step| step.label.get(language)));
        let position_width = output::width(steps.iter().map(|step| &step.position.text));
        for (step, rated) in steps.iter().zip(&self.moves) {
            let label = step.label.get(language);
            let reached = &step.position.text;
            let value = wording.text(rated.worth);
            writeln!(out, "  {label:<label_width$}  → {reached:<position_width$}  {}", value.get(language))?;
        }
        let Some(best) = self.best() else { return Ok(()) };
        let mut line = self.line(session).map(|ply| ply.show(language));
        let Some(first) = line.next() else {
            return writeln!(out, "  {} {}", say::the_best_move().get(language), best.label.get(language));
        };
        write!(out, "  {} {first}", say::perfect_play().get(language))?;
        line.try_for_each(|ply| write!(out, ", {ply}"))?;
        writeln!(out)
    }
}
