//! The solution as a teacher writes it by hand, backwards from the goal.
//!
//! Each question first finds the classes of positions that it rests on and that no earlier question has found. Nothing
//! is reasoned out here: every set, move and bound is read from the solved game, and only then put into words.

mod arithmetic;
mod board;
mod class;
mod steps;

pub(super) use board::Board;
pub use board::Line;

use super::subject::rules_of;
use crate::catalogue::and;
use crate::catalogue::teaching as say;
use crate::exam::{Members, Run, evidence};
use crate::standard::Standard;
use crate::statement::{Question, folded, with_exam};
use class::Class;
use foregone_engine::Outcome;
use foregone_workbench::analysis::Successor;
use foregone_workbench::output::style::BOLD;
use foregone_workbench::query::{Shape, Subquery};
use foregone_workbench::session::tuple;
use foregone_workbench::{Language, Result, Text, Watcher};
use serde::Serialize;
use std::collections::HashSet;
use std::io::{self, Write};

/// The last class that is found step by step, and the last for a question that looks to the end of the game.
const DEEPEST: Class = Class(8);
const USUAL: Class = Class(4);
/// A longer answer is written by its runs.
const MAX_WRITTEN: usize = 6;
/// The most lines of play that show why a query holds.
const MAX_EVIDENCE: usize = 12;

/// One question, solved.
#[derive(Debug, Clone, Serialize)]
pub struct Worked {
    /// Which of the task's answers, or of the exam's sets, it is about.
    #[serde(skip)]
    pub place: usize,
    /// The rules and the start, unless they are those of the question before.
    #[serde(skip)]
    preface: Vec<Text>,
    pub heading: Text,
    pub lines: Vec<Line>,
    pub answer: Text,
    /// A start that the answer names, as `--at` takes it.
    pub at: Option<String>,
}

/// What earlier questions have shown about one game and start.
#[derive(Default)]
struct Known {
    classes: Vec<(Class, Vec<Run>)>,
    opened: HashSet<Vec<i64>>,
}

/// Solves the questions in their order, each on top of those before it.
pub fn explain(questions: &[Question], watcher: &Watcher<'_>) -> Result<Vec<Worked>> {
    let mut known = Known::default();
    let mut solution = Vec::new();
    let mut previous: Option<&Question> = None;
    for question in questions {
        let has_same_rules = previous.is_some_and(|previous| previous.has_the_rules_of(question));
        let has_same_start =
            has_same_rules && previous.is_some_and(|previous| previous.game.start == question.game.start);
        if !has_same_start {
            known = Known::default();
        }
        let mut worked = solve(question, &mut known, watcher)?;
        let repeated = if has_same_rules { worked.preface.len() - usize::from(!has_same_start) } else { 0 };
        worked.preface.drain(..repeated);
        solution.push(worked);
        previous = Some(question);
    }
    if let Some(first) = solution.first_mut() {
        first.preface.push(say::notation());
    }
    Ok(solution)
}

fn solve(question: &Question, known: &mut Known, watcher: &Watcher<'_>) -> Result<Worked> {
    let loaded = question.load()?;
    let rules = rules_of(&loaded, say::a_solution())?;
    let part = &loaded.queries[0].part;
    let deepest =
        furthest(part).map(|plies| plies.map_or(USUAL, |plies| Class(plies.saturating_sub(1)).min(DEEPEST)));
    let classes: Vec<Class> = match deepest {
        Some(deepest) if !loaded.ranges.is_fixed() => {
            (u64::from(rules.is_normal_play())..=deepest.0).map(Class).collect()
        }
        _ => Vec::new(),
    };
    let mut queries: Vec<String> = classes.iter().map(|class| class.query()).collect();
    // The brackets keep it apart from a class with the same query.
    queries.push(format!("({})", loaded.queries[0].text));

    with_exam(&question.game, queries, watcher, |session, exam| {
        let mut board = Board::new(session)?;
        board.opened = std::mem::take(&mut known.opened);
        let fitting = &exam.sets[classes.len()].members;
        let witnesses = question.witnesses.iter().map(|witness| &witness.values);
        let is_member =
            |values: &&Vec<i64>| values.len() == exam.ranges.each.len() && fitting.contains(values);
        let named: &Vec<Vec<i64>> = &witnesses.filter(is_member).cloned().collect();
        let asked: Vec<Vec<i64>> =
            if named.is_empty() { fitting.iter().take(1).collect() } else { named.clone() };
        for (&class, set) in classes.iter().zip(&exam.sets) {
            let found = (class, set.members.runs().collect());
            if known.classes.contains(&found) {
                board.classes.push((class, set.members.clone()));
            } else {
                board.find(class, &set.members, named)?;
                known.classes.push(found);
            }
        }
        let answer = match &question.query {
            None => board.name_the_winner()?,
            Some(query) => board.conclude(query, fitting, &asked)?,
        };
        let at = if exam.ranges.is_fixed() { Some(&Vec::new()) } else { asked.first() };
        let at = at.filter(|_| board.has_known_goal()).map(|member| board.begin(member)).transpose()?;
        known.opened = board.opened;
        let mut preface = exam.rules.clone();
        preface.extend(question.story.in_words());
        preface.extend(rules.no_repeat.map(|_| say::history_matters()));
        let ranges = question.game.range.iter().map(|range| format!(", {range}"));
        let ranges = ranges.collect::<String>().replace("<=", " ≤ ").replace(">=", " ≥ ");
        preface.push(say::play_begins(&exam.players[0], &exam.start, ranges));
        let answer = say::answer_is(match &question.answer {
            Some(numbers) if numbers.len() > MAX_WRITTEN && numbers.is_sorted() => Text::of(folded(numbers)),
            Some(numbers) => Text::join(numbers, " "),
            None => answer,
        });
        let at = at.map(|start| tuple(&start[..rules.heaps]));
        Ok(Worked {
            place: question.place,
            preface,
            heading: heading(question),
            lines: board.lines,
            answer,
            at,
        })
    })
}

fn heading(question: &Question) -> Text {
    let wording = question.wording.clone().unwrap_or_default();
    let wording =
        question.reading.iter().fold(wording, |wording, (_, reading)| say::read_so(wording, reading));
    if question.label.is_some() { say::task(question.name(), wording) } else { wording }
}

/// The most plies in any outcome that `part` asks about: `None` if it asks about none, and `Some(None)` for no limit.
fn furthest(part: &Subquery) -> Option<Option<u64>> {
    match &part.shape {
        Shape::Plain => None,
        Shape::Outcome { plies, .. } => Some(*plies),
        Shape::Not(inner) | Shape::Moves { query: inner, .. } => furthest(inner),
        Shape::And(sides) | Shape::Or(sides) => {
            sides.iter().filter_map(furthest).max_by_key(|plies| plies.unwrap_or(u64::MAX))
        }
    }
}

fn is_about_moves(part: &Subquery) -> bool {
    match &part.shape {
        Shape::Plain | Shape::Outcome { .. } => false,
        Shape::Moves { .. } => true,
        Shape::Not(inner) => is_about_moves(inner),
        Shape::And(sides) | Shape::Or(sides) => sides.iter().any(is_about_moves),
    }
}

impl Board<'_, '_> {
    /// Solves a game with one start, and gives the verdict.
    fn name_the_winner(&mut self) -> Result<Text> {
        let start = self.begin(&[])?;
        let outcome = self.session.outcome_by_any_means(&start)?;
        if let Some(class) = Class::of(outcome) {
            self.say(say::start_is(self.named(&[]), class.name()));
            self.prove_all(&[Vec::new()], outcome.plies().map(u64::from))?;
        }
        Ok(self.session.verdict(&start, outcome))
    }

    /// Goes from the classes to the starts that are `fitting`, of which the answer names those `asked`. Gives the
    /// whole set in words.
    fn conclude(&mut self, query: &str, fitting: &Members, asked: &[Vec<i64>]) -> Result<Text> {
        let loaded = self.session.loaded;
        let part = &loaded.queries.last().expect("the question's query comes last").part;
        let plies = furthest(part).unwrap_or(Some(0));
        let values = self.listed(fitting);
        if loaded.ranges.is_fixed() {
            let holds = !fitting.is_empty();
            self.say(if holds { say::it_holds() } else { say::it_fails() });
            self.give_evidence(part, &[Vec::new()], plies)?;
            return Ok(if holds { crate::catalogue::yes() } else { crate::catalogue::no() });
        }
        let within: Vec<&(Class, Members)> = self
            .classes
            .iter()
            .filter(|(_, starts)| !starts.is_empty() && starts.without(fitting).is_empty())
            .collect();
        let is_covered =
            within.iter().fold(fitting.clone(), |left, (_, starts)| left.without(starts)).is_empty();
        let names: Vec<Text> = within.iter().map(|(class, _)| class.name()).collect();
        if plies.is_none_or(|plies| plies > DEEPEST.plies()) && (fitting.is_empty() || !is_covered) {
            self.say(say::and_so_on());
        }
        if fitting.is_empty() {
            self.say(say::nothing_fits());
        } else if is_covered && !is_about_moves(part) {
            let just_found = say::class_is(&names[0], &values);
            match self.lines.last_mut().filter(|last| last.text.en.ends_with(&just_found.en)) {
                Some(last) => last.text = last.text.clone().then(" ").then(say::they_fit()),
                None => self.say(say::classes_fit(Text::list(&names, and()), &values)),
            }
        } else if Standard::is(query, Standard::UNLUCKY_MOVE) {
            self.show_the_slip(fitting, asked)?;
        } else {
            self.say(say::values_fit(&values));
            let is_new = |member: &&Vec<i64>| self.classes.iter().all(|(_, starts)| !starts.contains(member));
            let unproved = asked.iter().filter(|member| is_about_moves(part) || is_new(member));
            self.give_evidence(part, &unproved.cloned().collect::<Vec<_>>(), plies)?;
        }
        Ok(values)
    }

    fn show_the_slip(&mut self, fitting: &Members, asked: &[Vec<i64>]) -> Result<()> {
        let [first, second] = self.session.players();
        self.say(say::slip_leads_to(first, second, Class::WINS_IN_ONE.name()));
        if !self.state_bound(fitting, 2)? {
            self.list_serving_moves(fitting, Class::WINS_IN_ONE)?;
        }
        self.say(say::values_fit(self.listed(fitting)));
        let part = &self.session.loaded.queries.last().expect("the question's query comes last").part;
        for member in asked {
            let start = self.begin(member)?;
            match self.quickest_game(&start, 2, None)? {
                Some(game) => self.show(member, &start, &[game], 0)?,
                None => self.give_evidence(part, std::slice::from_ref(member), Some(2))?,
            }
        }
        Ok(())
    }

    /// Shows the play that decides `part` at each of `members`. It asks about outcomes within `plies`.
    fn give_evidence(&mut self, part: &Subquery, members: &[Vec<i64>], plies: Option<u64>) -> Result<()> {
        if !is_about_moves(part) && self.prove_all(members, plies)? {
            return Ok(());
        }
        for member in members {
            let start = self.begin(member)?;
            let games = self.session.ask(|analysis| evidence(analysis, part, &start))?.lines;
            self.show(member, &start, &games, plies.unwrap_or(u64::MAX))?;
        }
        Ok(())
    }

    /// Writes out `games` from the start of `member`, each with the class that it ends in if that is within `plies`.
    fn show(&mut self, member: &[i64], start: &[i64], games: &[Vec<Successor>], plies: u64) -> Result<()> {
        let name = Text::of(self.named(member));
        if games.len() > 1 {
            self.write(1, name.clone().then(":"));
        }
        for game in games.iter().take(MAX_EVIDENCE) {
            let Some(last) = game.last() else { continue };
            let outcome = self.outcome(&last.position, plies)?;
            let play = self.concluded(start, game, 0, outcome.filter(|outcome| !outcome.is_draw()));
            match games.len() {
                1 => self.write(1, name.clone().then(". ").then(play)),
                _ => self.write(2, play),
            }
        }
        if games.len() > MAX_EVIDENCE {
            self.write(2, say::more_moves());
        }
        Ok(())
    }

    /// Proves the outcome of each of `members` that is decided within `plies`. Gives whether any is.
    fn prove_all(&mut self, members: &[Vec<i64>], plies: Option<u64>) -> Result<bool> {
        let written = self.lines.len();
        self.is_abridged = false;
        for member in members {
            let start = self.begin(member)?;
            let outcome: Option<Outcome> = match plies {
                Some(plies) => self.outcome(&start, plies)?,
                None => Some(self.session.outcome_by_any_means(&start)?),
            };
            if let Some(outcome) = outcome.filter(|&outcome| Class::of(outcome).is_some()) {
                self.prove(member, &start, outcome)?;
            }
        }
        if self.is_abridged {
            self.say(say::rest_likewise());
        }
        Ok(self.lines.len() > written)
    }
}

/// As it would stand in an exercise book.
pub fn write_solution(solution: &[Worked], language: Language, out: &mut dyn Write) -> io::Result<()> {
    for (worked, number) in solution.iter().zip(0..) {
        if number > 0 {
            writeln!(out)?;
        }
        if !worked.preface.is_empty() {
            writeln!(out, "{}\n", Text::join(&worked.preface, "\n").get(language))?;
        }
        writeln!(out, "{BOLD}{}{BOLD:#}", worked.heading.get(language))?;
        for Line { depth, text } in &worked.lines {
            writeln!(out, "{}{}", "    ".repeat(*depth), text.get(language))?;
        }
        writeln!(out, "{BOLD}{}{BOLD:#}", worked.answer.get(language))?;
    }
    Ok(())
}
