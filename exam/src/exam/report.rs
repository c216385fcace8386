//! Writes the exam's answers out.

use super::{Exam, Members, Reason, Run, Set, Verdict};
use crate::catalogue as say;
use foregone_workbench::output::csv::{Rows, inert};
use foregone_workbench::output::json;
use foregone_workbench::output::style::{BOLD, FAINT};
use foregone_workbench::session::{Turn, tuple};
use foregone_workbench::text::{Language, Text};
use serde_json::{Value, json};
use std::io::{self, Write};

/// Longer sets are shown by their ends.
const MAX_RUNS: usize = 60;
/// A longer line of play, or list of them, is cut short.
const MAX_SHOWN: usize = 40;

impl Exam {
    /// As a pupil reads it.
    pub fn write_text(&self, language: Language, out: &mut dyn Write) -> io::Result<()> {
        self.rules.iter().try_for_each(|line| writeln!(out, "{}", line.get(language)))?;
        writeln!(out, "{}", self.beginning().get(language))?;
        match &self.verdict {
            Some(verdict) => verdict.write_text(language, out),
            None if !self.has_unfinished_start => {
                writeln!(out, "\n{}", say::every_start_is_over().get(language))
            }
            None => self.sets.iter().try_for_each(|set| set.write_text(language, out)),
        }
    }

    /// Who begins, where, and what was searched.
    pub fn beginning(&self) -> Text {
        let start = say::play_begins_at(&self.players[0], &self.players[1], &self.start);
        if self.ranges.is_fixed() { start } else { start.then(" ").then(say::searched(&self.ranges)) }
    }

    /// In the form that the manual describes. See [`require_listable`](Self::require_listable).
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let ranges = || self.ranges.each.iter();
        let unknowns: Value = ranges().map(|range| range.name.to_string()).collect();
        let searched: Value =
            ranges().map(|range| (range.name.to_string(), json!([range.min, range.max]))).collect();
        let mut head = json!({ "unknowns": unknowns, "searched": searched });
        let line =
            |turns: &Vec<Turn>| turns.iter().map(|turn| turn.step.json(&self.schema)).collect::<Value>();
        if let Some(verdict) = &self.verdict {
            head["outcome"] = json::outcome(verdict.outcome);
            head["line"] = line(&verdict.line);
        }
        for set in &self.sets {
            if let Some(reason) = &set.reason {
                head["reasons"][&set.query] = reason.lines.iter().map(line).collect();
            }
        }
        json::write(out, &head, [("sets", self.sets_in_json())])
    }

    pub(crate) fn sets_in_json(&self) -> impl serde::Serialize {
        json::Entries(|| self.sets.iter().map(|set| (&set.query, json::Items(move || set.members.json()))))
    }

    /// A row for each member. See [`require_listable`](Self::require_listable).
    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let names = self.ranges.each.iter().map(|range| range.name.to_string());
        let mut rows = Rows::begin(out, ["query".into()].into_iter().chain(names))?;
        for set in &self.sets {
            for values in set.members.iter() {
                rows.add([inert(&set.query)].into_iter().chain(values.iter().map(i64::to_string)))?;
            }
        }
        rows.finish()
    }
}

impl Set {
    /// Its members, or with no unknown "yes" or "no"; and then its summary, a line each.
    pub fn in_words(&self) -> Vec<Text> {
        let members = &self.members;
        if members.ranges.is_fixed() {
            return vec![if members.is_empty() { say::no() } else { say::yes() }];
        }
        let strictly = self.forced.as_ref().map(|forced| {
            say::every_move_is_unlucky(
                forced.folded(),
                members.without(forced).extremes().unwrap_or_else(say::none),
            )
        });
        [Some(members.folded()), members.extremes(), members.pairs(), strictly]
            .into_iter()
            .flatten()
            .collect()
    }

    fn write_text(&self, language: Language, out: &mut dyn Write) -> io::Result<()> {
        let query = &self.query;
        match &self.wording {
            Some(wording) => {
                writeln!(out, "\n{BOLD}{}{BOLD:#}  {FAINT}{query}{FAINT:#}", wording.get(language))?
            }
            None => writeln!(out, "\n{BOLD}{query}{BOLD:#}")?,
        }
        self.in_words().iter().try_for_each(|line| writeln!(out, "  {}", line.get(language)))?;
        self.reason.iter().try_for_each(|reason| reason.write_text(language, out))
    }
}

impl Reason {
    fn write_text(&self, language: Language, out: &mut dyn Write) -> io::Result<()> {
        if self.covers_every_move {
            writeln!(out, "  {}", say::after_each_move().get(language))?;
        }
        let lines = self.lines.iter().map(|line| {
            format!("  {}", line.iter().map(|turn| turn.show(language)).collect::<Vec<_>>().join(", "))
        });
        write_some(lines, out)
    }
}

impl Verdict {
    fn write_text(&self, language: Language, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "\n{BOLD}{}{BOLD:#}", self.sentence.get(language))?;
        if !self.line.is_empty() {
            writeln!(out, "{}", self.heading.get(language))?;
        }
        write_some(self.line.iter().map(|turn| turn.show(language)), out)
    }
}

fn write_some(mut lines: impl Iterator<Item = String>, out: &mut dyn Write) -> io::Result<()> {
    lines.by_ref().take(MAX_SHOWN).try_for_each(|line| writeln!(out, "  {line}"))?;
    lines.next().map_or(Ok(()), |_| writeln!(out, "  …"))
}

impl Run {
    /// `23..45`, `(2, 10..13)`, or for a short run each member.
    fn spelled(self) -> Vec<String> {
        let Some((last, before)) = self.first.split_last() else { return Vec::new() };
        let with = |last: String| tuple(&before.iter().map(i64::to_string).chain([last]).collect::<Vec<_>>());
        let end = last.wrapping_add_unsigned(self.len - 1);
        if self.len > 2 {
            vec![with(format!("{last}..{end}"))]
        } else {
            (*last..=end).map(|value| with(value.to_string())).collect()
        }
    }
}

impl Members {
    /// `S = 11, 19, 23..45`, or `(K, S) = (1, 14), (2, 10..13)`.
    pub(crate) fn folded(&self) -> Text {
        let names = tuple(&self.ranges.each.iter().map(|range| range.name).collect::<Vec<_>>());
        let pieces = || self.runs().flat_map(Run::spelled);
        let first: Vec<String> = pieces().take(MAX_RUNS + 1).collect();
        match first.len() {
            0 => say::no_such_values(),
            1..=MAX_RUNS => Text::of(format!("{names} = {}", first.join(", "))),
            _ => {
                let mut last: Vec<String> = pieces().rev().take(MAX_RUNS / 3).collect();
                last.reverse();
                say::long_set(names, first[..MAX_RUNS / 3].join(", "), last.join(", "))
            }
        }
    }

    /// A number for each, or with several unknowns an array.
    pub(crate) fn json(&self) -> impl Iterator<Item = Value> {
        self.iter().map(|values| if let [only] = values[..] { json!(only) } else { json!(values) })
    }

    /// The least, the greatest, the count and with one unknown the sum, unless the set is empty.
    fn extremes(&self) -> Option<Text> {
        let extremes =
            say::extremes(tuple(&self.iter().next()?), tuple(&self.iter().next_back()?), self.count());
        let sum =
            |run: Run| i128::from(run.len) * (2 * i128::from(run.first[0]) + i128::from(run.len) - 1) / 2;
        Some(match self.ranges.each.len() {
            1 => say::with_sum(extremes, self.runs().map(sum).sum::<i128>()),
            _ => extremes,
        })
    }

    /// The two least and the two greatest, if they are not the whole set.
    fn pairs(&self) -> Option<Text> {
        let pair = |low: Vec<i64>, high: Vec<i64>| Text::list(&[tuple(&low), tuple(&high)], say::and());
        let least = pair(self.iter().next()?, self.iter().nth(1)?);
        let greatest = pair(self.iter().nth_back(1)?, self.iter().next_back()?);
        (self.count() > 2).then(|| say::pairs_of_extremes(least, greatest))
    }
}
