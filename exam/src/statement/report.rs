//! Writes a solution out.

use super::{Aside, Question, Solution, Unclear, reasons};
use crate::catalogue::statement as say;
use crate::exam::{Exam, Members};
use foregone_workbench::GameRequest;
use foregone_workbench::output::json;
use foregone_workbench::output::style::{BOLD, FAINT};
use foregone_workbench::text::{Language, Text};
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
        let mut unclear: Vec<&Unclear> =
            self.problems.iter().chain(self.answers.iter().flat_map(|answer| &answer.problem)).collect();
        unclear.dedup_by(|next, last| next.sentence == last.sentence && next.cause == last.cause);
        let mut lines: Vec<Text> = unclear.iter().take(MAX_QUOTED).map(|unclear| unclear.quoted()).collect();
        lines.extend((unclear.len() > MAX_QUOTED).then(|| say::more_unclear(unclear.len() - MAX_QUOTED)));
        lines.extend((!self.game.flags().is_empty()).then(|| say::understood_so_far(command(&self.game))));
        lines.push(if self.problems.is_empty() { say::ask_with_where() } else { say::go_on_with_flags() });
        (!unclear.is_empty()).then(|| Text::join(&lines, "\n"))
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
        let as_flags = say::as_flags(command(&self.game));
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
            "flags": self.game.flags(),
            "answers": answers,
            "problems": problems,
            "mended": self.mended,
            "skipped": skipped.collect::<Value>(),
        });
        json::write(out, &head, self.standard.as_ref().map(Exam::sets_in_json).map(|sets| ("sets", sets)))
    }
}

impl Question {
    /// What to write, or else why there is nothing.
    pub fn written(&self) -> Text {
        match (&self.answer, &self.winner) {
            (Some(numbers), _) => Text::join(numbers, " "),
            (_, Some(winner)) => winner.sentence.clone(),
            _ if !self.readings.is_empty() => say::depends_on_the_reading(),
            _ if !self.any_of.is_empty() => say::these_fit(folded(&self.any_of)),
            _ if self.fitting.as_ref().is_some_and(Members::is_empty) => say::no_value_fits(),
            _ => say::not_answered(),
        }
    }

    /// For one of its readings: the answer, and what gives it.
    pub fn line(&self) -> Text {
        let numbers = self.answer.as_ref().map_or_else(say::nothing_fits, |numbers| Text::join(numbers, " "));
        let others = (!self.any_of.is_empty()).then(|| say::any_of_these(folded(&self.any_of)));
        say::under_the_reading(
            numbers.then(others.unwrap_or_default()),
            self.reading.clone().unwrap_or_default().1,
        )
    }

    /// That the answer is one of several, if it is.
    pub fn choice(&self) -> Option<Text> {
        (self.answer.is_some() && !self.any_of.is_empty()).then(|| say::any_will_do(folded(&self.any_of)))
    }

    fn write_text(&self, solution: &Solution, language: Language, out: &mut dyn Write) -> io::Result<()> {
        if !self.rules.is_empty() {
            writeln!(out, "\n{BOLD}{}{BOLD:#}", say::next_task().get(language))?;
            let as_flags = say::as_flags(command(&self.game));
            writeln!(out, "{}\n{}", Text::join(&self.rules, "\n").get(language), as_flags.get(language))?;
        }
        let unlabelled = if self.problem.is_none() { say::answer } else { say::the_question };
        let headline = self.label.as_ref().map_or_else(unlabelled, Text::of).then(": ").then(self.written());
        writeln!(out, "\n{BOLD}{}{BOLD:#}", headline.get(language))?;
        if !self.readings.is_empty() {
            return self.readings.iter().try_for_each(|way| writeln!(out, "  {}", way.line().get(language)));
        }
        self.wording.iter().try_for_each(|wording| writeln!(out, "  {}", wording.get(language)))?;
        let (Some(fitting), Some(query)) = (&self.fitting, &self.query) else { return Ok(()) };
        let mut flags = vec!["--where".to_owned(), query.clone()];
        let GameRequest { start, range, .. } = &self.game;
        if *start != solution.game.start || *range != solution.game.range {
            flags.extend(start.iter().flat_map(|start| ["--start".into(), start.clone()]));
            flags.extend(range.iter().flat_map(|range| ["--range".into(), range.clone()]));
        }
        writeln!(out, "  {FAINT}{}{FAINT:#}\n  {}", words(&flags), fitting.folded().get(language))?;
        self.choice().iter().try_for_each(|note| writeln!(out, "  {}", note.get(language)))
    }

    fn json(&self, language: Language) -> Value {
        let any_of = Some(&self.any_of).filter(|values| !values.is_empty());
        let flags = self.game.start.as_ref().map(|_| self.game.flags());
        if let Some((_, label)) = &self.reading {
            let label = label.get(language);
            return json!({ "label": label, "answer": self.answer, "any_of": any_of, "where": self.query, "flags": flags });
        }
        let fitting = self.fitting.as_ref().filter(|fitting| fitting.count() <= MAX_LISTED);
        json!({
            "task": self.task,
            "label": self.label,
            "where": self.query,
            "answer": self.answer,
            "any_of": any_of,
            "winner": self.winner.as_ref().map(|winner| json!({ "name": winner.name.as_ref().map(|name| name.get(language)), "moves": winner.moves })),
            "readings": self.readings.iter().map(|reading| reading.json(language)).collect::<Value>(),
            "flags": flags,
            "start": self.game.start,
            "range": self.game.range,
            "set": fitting.map(|fitting| fitting.json().collect::<Value>()),
            "reasons": reasons::of(self),
            "problem": self.problem.as_ref().map(|unclear| unclear.json(language)),
        })
    }
}

/// `11, 19, 23–45`.
pub(crate) fn folded(values: &[i64]) -> String {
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

impl Unclear {
    fn quoted(&self) -> Text {
        let Some(sentence) = &self.sentence else { return self.cause.clone() };
        self.cause.clone().then(format!("\n  «{}»", shortened(sentence, MAX_QUOTE)))
    }

    fn json(&self, language: Language) -> Value {
        json!({ "sentence": self.sentence, "cause": self.cause.get(language) })
    }
}

fn shortened(text: &str, most: usize) -> String {
    let kept: String = text.chars().take(most).collect();
    if kept.len() < text.len() { kept + "…" } else { kept }
}

fn command(game: &GameRequest) -> String {
    format!("foregone exam {}", words(&game.flags()))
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
