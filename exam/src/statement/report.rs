//! Writes a solution out.

use super::{Alternative, Answer, Explanation, Line, Solution, Unclear};
use crate::catalogue::statement as say;
use crate::exam::Set;
use foregone_workbench::output::json;
use foregone_workbench::output::style::{BOLD, FAINT};
use foregone_workbench::text::{Language, Text};
use foregone_workbench::{GameRequest, Turn};
use serde_json::{Value, json};
use std::io::{self, Write};

/// The most refused sentences that are quoted, and the most characters of each.
const MAX_QUOTED: usize = 5;
const MAX_QUOTE: usize = 600;
/// The most lines of play in one reason.
const MAX_LINES: usize = 24;
/// The most members of a question's set that JSON lists.
const MAX_LISTED: u64 = 1 << 16;

impl Solution {
    /// What was refused, with the flags for the rest and how to go on.
    pub fn refusal(&self) -> Option<Text> {
        let advice = self.advice.as_ref()?;
        let unclear: Vec<&Unclear> =
            self.problems.iter().chain(self.answers.iter().flat_map(|answer| &answer.problem)).collect();
        let mut lines: Vec<Text> = unclear.iter().take(MAX_QUOTED).map(|unclear| unclear.quoted()).collect();
        lines.extend((unclear.len() > MAX_QUOTED).then(|| say::more_unclear(unclear.len() - MAX_QUOTED)));
        lines.extend((!self.flags.is_empty()).then(|| say::understood_so_far(command(&self.flags))));
        lines.push(advice.clone());
        Some(Text::join(&lines, "\n"))
    }

    /// The rules and the answers, as a pupil reads them. What was refused is in [`refusal`](Self::refusal).
    pub fn write_text(&self, language: Language, out: &mut dyn Write) -> io::Result<()> {
        if !self.problems.is_empty() {
            return Ok(());
        }
        let as_flags = say::as_flags(command(&self.flags));
        if let Some(standard) = &self.standard {
            writeln!(out, "{}", as_flags.get(language))?;
            if let Some([first, second]) = &self.game.players {
                writeln!(out, "{}", say::usual_names(first, second).get(language))?;
            }
            return standard.write_text(language, out);
        }
        self.rules.iter().chain([&as_flags]).try_for_each(|line| writeln!(out, "{}", line.get(language)))?;
        self.answers.iter().try_for_each(|answer| answer.write_text(self, language, out))
    }

    /// In the form that the manual describes. Causes are in `language`.
    pub fn write_json(&self, language: Language, out: &mut dyn Write) -> io::Result<()> {
        let answers: Value = self.answers.iter().map(|answer| answer.json(language)).collect();
        let problems: Value = self.problems.iter().map(|unclear| unclear.json(language)).collect();
        let head = json!({ "flags": self.flags, "answers": answers, "problems": problems });
        let sets = self.standard.as_ref().map(|standard| {
            let sets = || standard.sets.iter().map(|set| (&set.query, json::Items(move || members(set))));
            ("sets", json::Entries(sets))
        });
        json::write(out, &head, sets)
    }
}

impl Answer {
    /// «20: 31 34».
    pub fn headline(&self) -> Text {
        let numbers =
            if self.readings.is_empty() { written(&self.answer) } else { say::depends_on_the_reading() };
        self.task.map_or_else(say::answer, Text::of).then(": ").then(numbers)
    }

    fn write_text(&self, solution: &Solution, language: Language, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "\n{BOLD}{}{BOLD:#}", self.headline().get(language))?;
        if !self.readings.is_empty() {
            return self
                .readings
                .iter()
                .try_for_each(|reading| writeln!(out, "  {}", reading.line().get(language)));
        }
        let Some(set) = &self.set else { return Ok(()) };
        let Some(searched) = &self.searched else { return Ok(()) };
        let mut flags = vec!["--where".to_owned(), set.query.clone()];
        if self.start != solution.game.start || self.range != solution.game.range {
            flags.extend(self.start.iter().flat_map(|start| ["--start".into(), start.clone()]));
            flags.extend(self.range.iter().flat_map(|range| ["--range".into(), range.clone()]));
        }
        self.wording.iter().try_for_each(|wording| writeln!(out, "  {}", wording.get(language)))?;
        writeln!(out, "  {FAINT}{}{FAINT:#}", words(&flags))?;
        writeln!(out, "  {}", set.members.folded(searched).get(language))?;
        self.reasons.iter().try_for_each(|explanation| explanation.write_text(language, out))
    }

    fn json(&self, language: Language) -> Value {
        let set = self.set.as_ref().filter(|set| set.summary.count <= MAX_LISTED);
        json!({
            "task": self.task,
            "where": self.query,
            "answer": self.answer,
            "readings": self.readings.iter().map(|reading| reading.json(language)).collect::<Value>(),
            "flags": self.game.as_ref().map(GameRequest::flags),
            "start": self.start,
            "range": self.range,
            "set": set.map(|set| members(set).collect::<Value>()),
            "reasons": self.reasons.iter().map(Explanation::json).collect::<Value>(),
            "problem": self.problem.as_ref().map(|unclear| unclear.json(language)),
        })
    }
}

fn written(numbers: &Option<Vec<i64>>) -> Text {
    numbers.as_ref().map_or_else(say::no_answer, |numbers| Text::join(numbers, " "))
}

impl Alternative {
    /// The answer, and the reading that gives it.
    pub fn line(&self) -> Text {
        let numbers = self.answer.as_ref().map_or_else(say::nothing_fits, |numbers| Text::join(numbers, " "));
        say::under_the_reading(numbers, &self.label)
    }

    fn json(&self, language: Language) -> Value {
        json!({
            "label": self.label.get(language),
            "answer": self.answer,
            "where": self.query,
            "flags": self.game.flags(),
        })
    }
}

impl Explanation {
    fn write_text(&self, language: Language, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "  {}", say::for_values(&self.values, &self.heading).get(language))?;
        // A first move that all the lines share is in the heading.
        let first_move = |line: &Line| line.turns.first().map(|turn| turn.show(language));
        let is_shared = self.lines.len() > 1
            && self.lines.iter().all(|line| first_move(line) == first_move(&self.lines[0]));
        for line in self.lines.iter().take(MAX_LINES) {
            let turns: Vec<String> =
                line.turns.iter().skip(usize::from(is_shared)).map(|turn| turn.show(language)).collect();
            writeln!(out, "    {}  {FAINT}{}{FAINT:#}", turns.join(", "), line.result.get(language))?;
        }
        if self.lines.len() > MAX_LINES { writeln!(out, "    …") } else { Ok(()) }
    }

    fn json(&self) -> Value {
        let turn = |turn: &Turn| json!({ "move": turn.step.label.en, "position": turn.step.position.text });
        let lines = self.lines.iter().map(|line| line.turns.iter().map(turn).collect::<Value>());
        json!({ "start": self.start, "lines": lines.collect::<Value>() })
    }
}

impl Unclear {
    fn quoted(&self) -> Text {
        let Some(sentence) = &self.sentence else { return self.cause.clone() };
        let mut quote: String = sentence.chars().take(MAX_QUOTE).collect();
        quote.extend((quote.len() < sentence.len()).then_some('…'));
        self.cause.clone().then(format!(":\n  «{quote}»"))
    }

    fn json(&self, language: Language) -> Value {
        json!({ "sentence": self.sentence, "cause": self.cause.get(language) })
    }
}

fn members(set: &Set) -> impl Iterator<Item = Value> {
    set.members.iter().map(|values| if let [only] = values[..] { json!(only) } else { json!(values) })
}

fn command(flags: &[String]) -> String {
    format!("foregone exam {}", words(flags))
}

/// Bash expands `!name` even between double quotes, and leaves `! name` alone.
fn quoted(word: &str) -> String {
    format!("\"{}\"", word.replace('!', "! ").replace("! =", "!="))
}

/// As they are typed in a shell.
fn words(flags: &[String]) -> String {
    let is_plain =
        |word: &str| word.chars().all(|letter| letter.is_ascii_alphanumeric() || "-,".contains(letter));
    flags
        .iter()
        .map(|word| if is_plain(word) { word.clone() } else { quoted(word) })
        .collect::<Vec<_>>()
        .join(" ")
}
