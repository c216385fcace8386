//! Solving a game of scores or chance, and writing that out.

use super::{Matches, Request};
use crate::catalogue as say;
use crate::error::Result;
use crate::output::csv::Rows;
use crate::output::style::BOLD;
use crate::output::{self, json};
use crate::session::{Move, MoveResult, Position, Session, Value, ValuedMove, json_number};
use crate::text::Language;
use foregone_engine::table::RawTable;
use foregone_engine::value::{Cell, Expectation, Score};
use foregone_rules::query::Worth;
use serde::Serialize;
use serde_json::{Value as Json, json};
use std::collections::HashSet;
use std::io::{self, Write};

/// What was found.
#[derive(Debug, Clone, Serialize)]
pub struct Solution {
    pub positions: usize,
    /// How many of them have no score or no expectation.
    pub without_value: usize,
    pub least: Value,
    pub greatest: Value,
    /// In a game of chance, how far any value can be off.
    pub error: Option<f64>,
    pub at: Vec<Detail>,
    pub matches: Option<Matches>,
}

/// All about one position.
#[derive(Debug, Clone, Serialize)]
pub struct Detail {
    pub position: Position,
    pub value: Value,
    pub moves: Vec<ValuedMove>,
    /// Perfect play, in a game without chance.
    pub line: Vec<Move>,
}

/// One position of the table.
#[derive(Debug, Clone)]
pub struct Entry {
    pub slots: Vec<i64>,
    pub worth: Option<Worth>,
}

/// Answers `request` for a session that [has values](Session::has_values).
pub fn run(session: &mut Session<'_>, request: &Request) -> Result<Solution> {
    let positions = request.at.iter().map(|at| session.read_position(at)).collect::<Result<Vec<_>>>()?;
    let has_chance = session.schema.kind.has_chance();
    let table = session.table(session.goal())?;
    let count = table.len;
    let mut without_value = count;
    let mut scan = table.scan();
    let mut least = None;
    let mut greatest = None;
    for worth in (0..table.cells.count()).filter_map(|place| worth_in(scan.cell(place), has_chance)) {
        without_value = without_value.saturating_sub(1);
        least = least.filter(|least| *least <= worth).or(Some(worth));
        greatest = greatest.filter(|greatest| *greatest >= worth).or(Some(worth));
    }
    Ok(Solution {
        positions: count,
        without_value,
        least: session.value_of(least),
        greatest: session.value_of(greatest),
        error: has_chance.then(|| session.error()),
        at: positions.into_iter().map(|position| Detail::of(session, position)).collect::<Result<_>>()?,
        matches: Matches::of(session)?,
    })
}

fn worth_in(cell: Cell, has_chance: bool) -> Option<Worth> {
    if has_chance { Expectation::of(cell).map(Worth::Expected) } else { Score::of(cell).map(Worth::Score) }
}

/// The positions at these `places` of the solved table.
pub fn entries(
    session: &Session<'_>,
    places: impl IntoIterator<Item = usize>,
) -> impl Iterator<Item = Entry> {
    let mut scan = session.analysis.solved(session.goal()).map(RawTable::scan);
    let schema = session.schema;
    let width = schema.width();
    places.into_iter().filter_map(move |place| {
        let scan = scan.as_mut()?;
        let cell = Some(scan.cell(place)).filter(|cell| !cell.is_mark())?;
        let mut slots = vec![0; width];
        scan.position(place, &mut slots);
        Some(Entry { slots, worth: worth_in(cell, schema.kind.has_chance()) })
    })
}

/// The name of the value in JSON and CSV.
fn key(session: &Session<'_>) -> &'static str {
    if session.schema.kind.has_chance() { "expected" } else { "score" }
}

impl Detail {
    /// Looks a legal position up, solving the game if that has not been done.
    pub fn of(session: &mut Session<'_>, slots: Vec<i64>) -> Result<Self> {
        let value = session.value(&slots)?;
        let moves = session.valued_moves(&slots)?;
        let mut line = Vec::new();
        let mut seen = HashSet::new();
        let mut position = slots.clone();
        while !session.schema.kind.has_chance() && seen.insert(position.clone()) {
            let Some(best) = session.valued_moves(&position)?.into_iter().find(|rated| rated.is_best) else {
                break;
            };
            position.clone_from(&best.results[0].position.slots);
            line.push(best.in_prospect());
        }
        Ok(Self { position: session.position(slots), value, moves, line })
    }

    fn write_text(&self, language: Language, out: &mut dyn Write) -> io::Result<()> {
        let whose =
            if self.moves.is_empty() { say::for_the_mover_at_the_end() } else { say::for_the_mover() };
        let whose =
            if self.value.worth.is_some() { format!(" {}", whose.get(language)) } else { String::new() };
        writeln!(out, "\n{BOLD}{}: {}{BOLD:#}{whose}", self.position.text, self.value.text.get(language))?;
        let steps: Vec<Move> = self.moves.iter().map(ValuedMove::in_prospect).collect();
        let label_width = output::width(steps.iter().map(|step| step.label.get(language)));
        let position_width = output::width(steps.iter().map(|step| &step.position.text));
        for (step, rated) in steps.iter().zip(&self.moves) {
            let label = step.label.get(language);
            let reached = &step.position.text;
            writeln!(
                out,
                "  {label:<label_width$}  → {reached:<position_width$}  {}",
                rated.value.text.get(language)
            )?;
        }
        let line: Vec<String> = self.line.iter().map(|step| step.show(language)).collect();
        match self.moves.iter().find(|rated| rated.is_best) {
            None => Ok(()),
            Some(best) if line.is_empty() => {
                writeln!(out, "  {} {}", say::the_best_move().get(language), best.label.get(language))
            }
            Some(_) => writeln!(out, "  {} {}", say::perfect_play().get(language), line.join(", ")),
        }
    }

    fn json(&self, session: &Session<'_>) -> Json {
        let schema = session.schema;
        let result = |result: &MoveResult| {
            json!({
                "probability": result.probability,
                "drawn": result.drawn,
                "gain": result.gain,
                "position": json::position(schema, &result.position.slots),
                "kept_turn": result.keeps_turn,
            })
        };
        let moves = self.moves.iter().map(|rated| {
            let mut entry = json!({ "move": rated.label.en });
            if schema.kind.has_chance() {
                entry["results"] = rated.results.iter().map(result).collect();
            } else {
                entry["position"] = json::position(schema, &rated.results[0].position.slots);
                entry["gain"] = rated.results[0].gain.into();
            }
            entry[key(session)] = rated.value.number.clone();
            entry
        });
        let mut detail = json!({
            "position": json::position(schema, &self.position.slots),
            key(session): self.value.number,
            "moves": moves.collect::<Json>(),
            "best_move": self.moves.iter().find(|rated| rated.is_best).map(|best| &best.label.en),
        });
        if !schema.kind.has_chance() {
            detail["line"] = self.line.iter().map(|step| json::step(schema, step)).collect();
        }
        detail
    }
}

impl Solution {
    /// `error`, as people read it.
    pub fn error_bound(&self) -> Option<String> {
        self.error.map(rounded_up)
    }

    /// For people.
    pub fn write_text(
        &self,
        session: &Session<'_>,
        language: Language,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let rows = [
            Some((say::count_of_positions(), self.positions.to_string())),
            (self.without_value > 0).then(|| (say::count_without_value(), self.without_value.to_string())),
            self.least.worth.map(|least| (say::least_value(), session.number(least))),
            self.greatest.worth.map(|greatest| (say::greatest_value(), session.number(greatest))),
            self.error_bound().map(|bound| (say::error_bound(), bound)),
        ];
        let width = output::width(rows.iter().flatten().map(|(name, _)| name.get(language)));
        rows.iter()
            .flatten()
            .try_for_each(|(name, value)| writeln!(out, "{:<width$} {value}", name.get(language)))?;
        self.at.iter().try_for_each(|detail| detail.write_text(language, out))?;
        let Some(matches) = &self.matches else { return Ok(()) };
        let query = format!("{BOLD}{}{BOLD:#}", matches.query);
        writeln!(
            out,
            "\n{}",
            say::holds_in(query, say::unfinished_positions(matches.places.len())).get(language)
        )?;
        entries(session, matches.places.iter().copied()).try_for_each(|Entry { slots, worth }| {
            let values: Vec<String> = output::values(session.schema, &slots).collect();
            writeln!(out, "  {}  {}", values.join(","), session.value_of(worth).text.get(language))
        })
    }

    /// In the form that the manual describes.
    pub fn write_json(&self, session: &Session<'_>, out: &mut dyn Write) -> io::Result<()> {
        let mut head = json!({
            "positions": self.positions,
            "without_value": self.without_value,
            "least": self.least.number,
            "greatest": self.greatest.number,
        });
        if let Some(error) = self.error {
            head["error"] = error.into();
        }
        head["at"] = self.at.iter().map(|detail| detail.json(session)).collect();
        let item = |Entry { slots, worth }| json!({ "position": json::position(session.schema, &slots), key(session): json_number(worth) });
        let matches = self.matches.as_ref().map(|matches| {
            ("where", json::Items(move || entries(session, matches.places.iter().copied()).map(item)))
        });
        json::write(out, &head, matches)
    }

    /// A row for each position that was asked about, or else for all.
    pub fn write_csv(&self, session: &Session<'_>, out: &mut dyn Write) -> io::Result<()> {
        let mut rows = Rows::of_positions(out, session.schema, &[key(session)])?;
        let asked = self
            .at
            .iter()
            .map(|detail| Entry { slots: detail.position.slots.clone(), worth: detail.value.worth });
        let matching = self.matches.iter().flat_map(|matches| matches.places.iter().copied());
        let table =
            session.analysis.solved(session.goal()).filter(|_| self.at.is_empty() && self.matches.is_none());
        let all = 0..table.map_or(0, |table| table.cells.count());
        for Entry { slots, worth } in asked.chain(entries(session, matching.chain(all))) {
            let number = worth.map_or(String::new(), |worth| json_number(Some(worth)).to_string());
            rows.add(output::values(session.schema, &slots).chain([number]))?;
        }
        rows.finish()
    }
}

/// A bound, to one digit that is no less.
fn rounded_up(error: f64) -> String {
    if error == 0.0 {
        return "0".into();
    }
    let unit = 10_f64.powf(error.log10().floor());
    format!("{:.0e}", (error / unit).ceil() * unit)
}
