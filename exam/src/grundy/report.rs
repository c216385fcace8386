//! Writes Grundy values out.

use super::{Grundy, Listing, Period, Sequence, Sum, Summand, Theorem, Values};
use crate::catalogue as say;
use foregone_workbench::output::csv::{Rows, inert};
use foregone_workbench::output::style::BOLD;
use foregone_workbench::output::{self, json};
use foregone_workbench::text::{Language, Text};
use serde_json::{Value, json};
use std::io::{self, Write};

/// Longer lists are cut short in text.
const MAX_SHOWN: usize = 2000;

impl Grundy {
    /// For people. Where sums were asked about, they stand in place of the values.
    pub fn write_text(&self, language: Language, out: &mut dyn Write) -> io::Result<()> {
        match &self.values {
            Values::Heaps(sequence) => {
                if self.at.is_empty() {
                    sequence.write_rows(language, out)?;
                    writeln!(out)?;
                }
                writeln!(out, "{BOLD}{}{BOLD:#}", sequence.verdict().get(language))?;
            }
            Values::Positions(listing) if self.at.is_empty() => {
                listing
                    .rows()
                    .try_for_each(|(fields, value)| writeln!(out, "{}: {value}", fields.join(",")))?;
            }
            Values::Positions(_) => {}
        }
        self.at.iter().try_for_each(|sum| sum.write_text(language, out))
    }

    /// In the form that the manual describes.
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut head = json!({ "period": null, "preperiod": null, "proved": false });
        if !self.at.is_empty() {
            head["at"] = self.at.iter().map(Sum::json).collect();
        }
        match &self.values {
            Values::Heaps(sequence) => {
                head["period"] = json!(sequence.period.map(|period| period.length));
                head["preperiod"] = json!(sequence.period.map(|period| sequence.heap(period.start)));
                head["proved"] = json!(sequence.proved_period().is_some());
                head["first"] = json!(sequence.first);
                head["up_to"] = json!(sequence.last());
                json::write(out, &head, [("grundy", &sequence.values)])
            }
            Values::Positions(listing) => {
                let Listing { slots, values, schema } = &**listing;
                head["grundy"] = json!(values);
                let positions =
                    || slots.chunks(schema.width()).map(|position| json::position(schema, position));
                json::write(out, &head, [("positions", json::Items(positions))])
            }
        }
    }

    /// A row for each sum that was asked about, or else for each position.
    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut rows;
        match &self.values {
            _ if !self.at.is_empty() => {
                rows = Rows::begin(out, ["at", "grundy"])?;
                self.at
                    .iter()
                    .try_for_each(|sum| rows.add([inert(&joined(&sum.parts)), sum.grundy.to_string()]))?;
            }
            Values::Heaps(sequence) => {
                rows = Rows::begin(out, ["heap", "grundy"])?;
                let mut heaps = sequence.values.iter().zip(sequence.first..);
                heaps.try_for_each(|(value, heap)| rows.add([heap.to_string(), value.to_string()]))?;
            }
            Values::Positions(listing) => {
                rows = Rows::of_positions(out, &listing.schema, &["grundy"])?;
                listing.rows().try_for_each(|(fields, value)| {
                    rows.add(fields.into_iter().chain([value.to_string()]))
                })?;
            }
        }
        rows.finish()
    }
}

impl Listing {
    /// The fields of each position, and its value.
    fn rows(&self) -> impl Iterator<Item = (Vec<String>, u32)> {
        let positions = self.slots.chunks(self.schema.width());
        positions
            .map(|position| output::values(&self.schema, position).collect())
            .zip(self.values.iter().copied())
    }
}

impl Sequence {
    fn heap(&self, index: usize) -> i64 {
        self.first + index as i64
    }

    fn last(&self) -> i64 {
        self.heap(self.values.len() - 1)
    }

    /// What is known of its period.
    pub fn verdict(&self) -> Text {
        let Some(Period { length, start, proof }) = self.period else { return say::no_period(self.last()) };
        let ground = match proof {
            Some(Theorem::GuySmith { .. }) => say::by_guy_and_smith(),
            Some(Theorem::Window { .. }) => say::by_the_window(),
            None => say::seen_up_to(self.last()),
        };
        say::period(length, self.heap(start), ground)
    }

    /// Rows are a whole number of periods long, so that the repeats line up.
    fn write_rows(&self, language: Language, out: &mut dyn Write) -> io::Result<()> {
        let length = self.period.map(|period| period.length).filter(|&length| length <= 40);
        let per_row = length.map_or(20, |length| length * (20 / length).max(1));
        let enough =
            self.proved_period().map_or(usize::MAX, |period| (period.start + 2 * period.length).max(100));
        let shown = &self.values[..self.values.len().min(enough.min(MAX_SHOWN).next_multiple_of(per_row))];
        let width = shown.iter().max().map_or(1, |value| value.to_string().len()) + 1;
        let margin = output::width([self.heap(shown.len()).to_string(), self.first.to_string()]);
        for (heap, row) in (self.first..).step_by(per_row).zip(shown.chunks(per_row)) {
            writeln!(
                out,
                "{heap:>margin$}:{}",
                row.iter().map(|value| format!("{value:>width$}")).collect::<String>()
            )?;
        }
        if shown.len() < self.values.len() {
            writeln!(out, "{}", say::more_values(self.values.len()).get(language))?;
        }
        Ok(())
    }
}

fn joined(parts: &[Summand]) -> String {
    parts.iter().map(|part| part.text.as_str()).collect::<Vec<_>>().join(" + ")
}

impl Sum {
    fn write_text(&self, language: Language, out: &mut dyn Write) -> io::Result<()> {
        let values: Vec<u32> = self.parts.iter().map(|part| part.grundy).collect();
        let value = match values[..] {
            [_, _, ..] => Text::join(&values, " xor ").then(" = ").then(self.grundy),
            _ => Text::of(self.grundy),
        };
        writeln!(out, "\n{BOLD}{}{BOLD:#}", say::sum_is_worth(joined(&self.parts), value).get(language))?;
        let advice = match &self.winning_move {
            Some(step) => {
                let leaves =
                    if step.leaves.is_empty() { say::nothing() } else { Text::of(joined(&step.leaves)) };
                say::winning_move(&step.label, &self.parts[step.part].text, leaves)
            }
            None => say::key_of_zeros(),
        };
        writeln!(out, "  {}", advice.get(language))
    }

    fn json(&self) -> Value {
        let listed = |parts: &[Summand]| parts.iter().map(|part| part.json.clone()).collect::<Value>();
        let winning_move = self
            .winning_move
            .as_ref()
            .map(|step| json!({ "part": step.part, "move": step.label.en, "leaves": listed(&step.leaves) }));
        json!({ "parts": listed(&self.parts), "grundy": self.grundy, "winning_move": winning_move })
    }
}
