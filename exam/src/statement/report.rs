//! Writes a solution out.

use super::{Alternative, Answer, Aside, Explanation, Solution, Unclear};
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
/// The most characters of a passage that was set aside.
const MAX_SKIPPED: usize = 70;
/// The most members of a question's set that JSON lists.
const MAX_LISTED: u64 = 1 << 16;

impl Solution {
    /// What was refused, with the flags for the rest and how to go on.
    pub fn refusal(&self) -> Option<Text> {
        let advice = self.advice.as_ref()?;
        let mut unclear: Vec<&Unclear> =
            self.problems.iter().chain(self.answers.iter().flat_map(|answer| &answer.problem)).collect();
        unclear.dedup_by(|next, last| next.sentence == last.sentence && next.cause == last.cause);
        let mut lines: Vec<Text> = unclear.iter().take(MAX_QUOTED).map(|unclear| unclear.quoted()).collect();
        lines.extend((unclear.len() > MAX_QUOTED).then(|| say::more_unclear(unclear.len() - MAX_QUOTED)));
        lines.extend((!self.flags.is_empty()).then(|| say::understood_so_far(command(&self.flags))));
        lines.push(advice.clone());
        Some(Text::join(&lines, "\n"))
    }

    /// What was mended, and what was set aside, a line for each run of one kind.
    pub fn notes(&self) -> Vec<Text> {
        let mended: Vec<Text> =
            self.mended.iter().map(|slip| say::read_as(&slip.written, &slip.read)).collect();
        let mut notes = Vec::from_iter((!mended.is_empty()).then(|| say::mended(Text::join(&mended, ", "))));
        for run in self.passages.chunk_by(|passage, next| passage.aside == next.aside) {
            let text = run.iter().map(|passage| passage.text.as_str()).collect::<Vec<_>>().join(" ");
            notes.extend(
                run[0].aside.map(|aside| say::skipped(aside.wording(), shortened(&text, MAX_SKIPPED))),
            );
        }
        notes
    }

    /// The rules and the answers, as a pupil reads them. What was refused is in [`refusal`](Self::refusal).
    pub fn write_text(&self, language: Language, out: &mut dyn Write) -> io::Result<()> {
        if !self.problems.is_empty() {
            return Ok(());
        }
        let as_flags = as_flags(&self.flags);
        let notes = self.notes();
        notes.iter().try_for_each(|note| writeln!(out, "{FAINT}{}{FAINT:#}", note.get(language)))?;
        if !notes.is_empty() {
            writeln!(out)?;
        }
        if let Some(standard) = &self.standard {
            writeln!(out, "{}", as_flags.get(language))?;
            if let Some([first, second]) = &self.game.players {
                writeln!(out, "{}", say::usual_names(first, second).get(language))?;
            }
            return standard.write_text(language, out);
        }
        self.rules.iter().chain([&as_flags]).try_for_each(|line| writeln!(out, "{}", line.get(language)))?;
        self.answers.iter().try_for_each(|answer| answer.write_text(self, language, out))?;
        writeln!(out, "\n{FAINT}{}{FAINT:#}", say::see_the_solution().get(language))
    }

    /// In the form that the manual describes. Causes are in `language`.
    pub fn write_json(&self, language: Language, out: &mut dyn Write) -> io::Result<()> {
        let answers: Value = self.answers.iter().map(|answer| answer.json(language)).collect();
        let problems: Value = self.problems.iter().map(|unclear| unclear.json(language)).collect();
        let skipped = self
            .passages
            .iter()
            .filter_map(|passage| Some(json!({ "sentence": passage.text, "kind": passage.aside? })));
        let head = json!({
            "flags": self.flags,
            "answers": answers,
            "problems": problems,
            "mended": self.mended,
            "skipped": skipped.collect::<Value>(),
        });
        let sets = self.standard.as_ref().map(|standard| {
            let sets = || standard.sets.iter().map(|set| (&set.query, json::Items(move || members(set))));
            ("sets", json::Entries(sets))
        });
        json::write(out, &head, sets)
    }
}

impl Answer {
    /// What to write, or else why there is nothing.
    pub fn written(&self) -> Text {
        match (&self.answer, &self.winner) {
            (Some(numbers), _) => written(numbers),
            (_, Some(winner)) => winner.sentence.clone(),
            _ if !self.readings.is_empty() => say::depends_on_the_reading(),
            _ if !self.any_of.is_empty() => say::these_fit(folded(&self.any_of)),
            _ if self.set.as_ref().is_some_and(|set| set.members.is_empty()) => say::no_value_fits(),
            _ => say::not_answered(),
        }
    }

    /// «20: 31 34».
    pub fn headline(&self) -> Text {
        let unlabelled = if self.problem.is_none() { say::answer } else { say::the_question };
        self.label.as_ref().map_or_else(unlabelled, Text::of).then(": ").then(self.written())
    }

    /// That the answer is one of several, if it is.
    pub fn choice(&self) -> Option<Text> {
        (self.answer.is_some() && !self.any_of.is_empty()).then(|| say::any_will_do(folded(&self.any_of)))
    }

    fn write_text(&self, solution: &Solution, language: Language, out: &mut dyn Write) -> io::Result<()> {
        if !self.rules.is_empty() {
            writeln!(out, "\n{BOLD}{}{BOLD:#}", say::next_task().get(language))?;
            self.rules.iter().try_for_each(|line| writeln!(out, "{}", line.get(language)))?;
        }
        writeln!(out, "\n{BOLD}{}{BOLD:#}", self.headline().get(language))?;
        if !self.readings.is_empty() {
            return self
                .readings
                .iter()
                .try_for_each(|reading| writeln!(out, "  {}", reading.line().get(language)));
        }
        self.wording.iter().try_for_each(|wording| writeln!(out, "  {}", wording.get(language)))?;
        let (Some(set), Some(searched)) = (&self.set, &self.searched) else { return Ok(()) };
        let mut flags = vec!["--where".to_owned(), set.query.clone()];
        if self.start != solution.game.start || self.range != solution.game.range {
            flags.extend(self.start.iter().flat_map(|start| ["--start".into(), start.clone()]));
            flags.extend(self.range.iter().flat_map(|range| ["--range".into(), range.clone()]));
        }
        writeln!(out, "  {FAINT}{}{FAINT:#}", words(&flags))?;
        writeln!(out, "  {}", set.members.folded(searched).get(language))?;
        self.choice().iter().try_for_each(|note| writeln!(out, "  {}", note.get(language)))
    }

    fn json(&self, language: Language) -> Value {
        let set = self.set.as_ref().filter(|set| set.summary.count <= MAX_LISTED);
        json!({
            "task": self.task,
            "label": self.label,
            "where": self.query,
            "answer": self.answer,
            "any_of": Some(&self.any_of).filter(|values| !values.is_empty()),
            "winner": self.winner.as_ref().map(|winner| json!({ "name": winner.name.as_ref().map(|name| name.get(language)), "moves": winner.moves })),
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

fn written(numbers: &[i64]) -> Text {
    Text::join(numbers, " ")
}

/// `11, 19, 23–45`.
fn folded(values: &[i64]) -> String {
    let spelled = |run: &[i64]| match run {
        [first, _, .., last] => format!("{first}–{last}"),
        _ => Text::join(run, ", ").en,
    };
    values.chunk_by(|value, next| value + 1 == *next).map(spelled).collect::<Vec<_>>().join(", ")
}

impl Aside {
    pub fn wording(self) -> Text {
        match self {
            Self::Furniture => say::of_the_page(),
            Self::Heading => say::a_heading(),
            Self::OtherTask => say::another_task(),
            Self::Solution => say::a_solution(),
            Self::Advice => say::advice_on_writing(),
            Self::Remark => say::not_about_the_game(),
            Self::Chosen => say::by_your_choice(),
        }
    }
}

impl Alternative {
    /// The answer, and the reading that gives it.
    pub fn line(&self) -> Text {
        let numbers = self.answer.as_ref().map_or_else(say::nothing_fits, |numbers| written(numbers));
        let others = Some(&self.any_of)
            .filter(|values| !values.is_empty())
            .map(|values| say::any_of_these(folded(values)));
        say::under_the_reading(numbers.then(others.unwrap_or_default()), &self.label)
    }

    fn json(&self, language: Language) -> Value {
        json!({
            "label": self.label.get(language),
            "answer": self.answer,
            "any_of": Some(&self.any_of).filter(|values| !values.is_empty()),
            "where": self.query,
            "flags": self.game.flags(),
        })
    }
}

impl Explanation {
    fn json(&self) -> Value {
        let turn = |turn: &Turn| json!({ "move": turn.step.label.en, "position": turn.step.position.text });
        let lines = self.lines.iter().map(|line| line.iter().map(turn).collect::<Value>());
        json!({ "start": self.start, "lines": lines.collect::<Value>() })
    }
}

impl Unclear {
    fn quoted(&self) -> Text {
        let Some(sentence) = &self.sentence else { return self.cause.clone() };
        self.cause.clone().then(format!("\n  «{}»", shortened(sentence, MAX_QUOTE)))
    }

    fn json(&self, language: Language) -> Value {
        json!({ "sentence": self.sentence, "cause": self.cause.get(language) })
    }
}

fn members(set: &Set) -> impl Iterator<Item = Value> {
    set.members.iter().map(|values| if let [only] = values[..] { json!(only) } else { json!(values) })
}

fn shortened(text: &str, most: usize) -> String {
    let kept: String = text.chars().take(most).collect();
    if kept.len() < text.len() { kept + "…" } else { kept }
}

pub(super) fn as_flags(flags: &[String]) -> Text {
    say::as_flags(command(flags))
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
