//! Writes a solution out.

use super::{Counts, Detail, Entry, Solution, entries, places};
use crate::catalogue as say;
use crate::output::csv::Rows;
use crate::output::style::BOLD;
use crate::output::{self, json};
use crate::session::Session;
use crate::text::Language;
use foregone_engine::model::schema::Schema;
use serde_json::{Value, json};
use std::io::{self, Write};

impl Solution {
    /// For people.
    pub fn write_text(
        &self,
        session: &Session<'_>,
        language: Language,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        self.counts.write_text(language, out)?;
        self.at.iter().try_for_each(|detail| detail.write_text(language, out))?;
        let Some(matches) = &self.matches else { return Ok(()) };
        let query = format!("{BOLD}{}{BOLD:#}", matches.query);
        writeln!(
            out,
            "\n{}",
            say::holds_in(query, say::unfinished_positions(matches.places.len())).get(language)
        )?;
        entries(session, matches.places.iter().copied()).try_for_each(|Entry { slots, outcome }| {
            let values: Vec<String> = output::values(session.schema, &slots).collect();
            writeln!(out, "  {}  {}", values.join(","), output::outcome(outcome).get(language))
        })
    }

    /// In the form that the manual describes.
    pub fn write_json(&self, session: &Session<'_>, out: &mut dyn Write) -> io::Result<()> {
        let by_plies = |counts: &[u64]| -> Value {
            let occurring = counts.iter().enumerate().filter(|(_, count)| **count > 0);
            occurring.map(|(plies, &count)| (plies.to_string(), count)).collect()
        };
        let counts = &self.counts;
        let head = json!({
            "positions": counts.positions,
            "wins": counts.wins,
            "losses": counts.losses,
            "draws": counts.draws,
            "longest": counts.longest,
            "wins_by_plies": by_plies(&counts.wins_by_plies),
            "losses_by_plies": by_plies(&counts.losses_by_plies),
            "at": self.at.iter().map(|detail| detail.json(session.schema)).collect::<Value>(),
        });
        let item = |Entry { slots, outcome }| json!({ "position": json::position(session.schema, &slots), "outcome": json::outcome(outcome) });
        let matches = self.matches.as_ref().map(|matches| {
            ("where", json::Items(move || entries(session, matches.places.iter().copied()).map(item)))
        });
        json::write(out, &head, matches)
    }

    /// A row for each position that was asked about, or else for all.
    pub fn write_csv(&self, session: &Session<'_>, out: &mut dyn Write) -> io::Result<()> {
        let mut rows = Rows::of_positions(out, session.schema, &["result", "plies"])?;
        let asked = self
            .at
            .iter()
            .map(|detail| Entry { slots: detail.position.slots.clone(), outcome: detail.outcome });
        let matching = self.matches.iter().flat_map(|matches| matches.places.iter().copied());
        let all = if self.at.is_empty() && self.matches.is_none() { places(session) } else { 0..0 };
        for Entry { slots, outcome } in asked.chain(entries(session, matching.chain(all))) {
            let plies = outcome.plies().map_or(String::new(), |plies| plies.to_string());
            rows.add(output::values(session.schema, &slots).chain([json::result(outcome).into(), plies]))?;
        }
        rows.finish()
    }
}

impl Counts {
    fn write_text(&self, language: Language, out: &mut dyn Write) -> io::Result<()> {
        let rows = [
            (say::count_of_positions(), self.positions),
            (say::count_of_wins(), self.wins),
            (say::count_of_losses(), self.losses),
            (say::count_of_draws(), self.draws),
        ];
        let longest = say::longest();
        let width =
            output::width(rows.iter().map(|(name, _)| name).chain([&longest]).map(|name| name.get(language)));
        let digits = self.positions.to_string().len();
        rows.iter()
            .try_for_each(|(name, count)| writeln!(out, "{:<width$} {count:>digits$}", name.get(language)))?;
        let plies = say::so_many_plies(format!("{:>digits$}", self.longest));
        writeln!(out, "{:<width$} {}", longest.get(language), plies.get(language))
    }
}

impl Detail {
    fn write_text(&self, language: Language, out: &mut dyn Write) -> io::Result<()> {
        let outcome = output::outcome(self.outcome);
        let whose =
            if self.moves.is_empty() { say::for_the_mover_at_the_end() } else { say::for_the_mover() };
        writeln!(
            out,
            "\n{BOLD}{}: {}{BOLD:#} {}",
            self.position.text,
            outcome.get(language),
            whose.get(language)
        )?;
        let label_width = output::width(self.moves.iter().map(|rated| rated.step.label.get(language)));
        let position_width = output::width(self.moves.iter().map(|rated| &rated.step.position.text));
        for rated in &self.moves {
            let label = rated.step.label.get(language);
            let reached = &rated.step.position.text;
            let outcome = output::outcome(rated.outcome);
            writeln!(
                out,
                "  {label:<label_width$}  → {reached:<position_width$}  {}",
                outcome.get(language)
            )?;
        }
        if self.line.is_empty() {
            return Ok(());
        }
        let steps: Vec<String> = self.line.iter().map(|step| step.show(language)).collect();
        writeln!(out, "  {} {}", say::perfect_play().get(language), steps.join(", "))
    }

    fn json(&self, schema: &Schema) -> Value {
        let moves = self.moves.iter().map(|rated| {
            let mut entry = json::step(schema, &rated.step);
            entry["outcome"] = json::outcome(rated.outcome);
            entry
        });
        json!({
            "position": json::position(schema, &self.position.slots),
            "outcome": json::outcome(self.outcome),
            "moves": moves.collect::<Value>(),
            "line": self.line.iter().map(|step| json::step(schema, step)).collect::<Value>(),
        })
    }
}
