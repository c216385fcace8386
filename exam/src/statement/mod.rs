//! Exam tasks as they are printed: text in, answers out.
//!
//! `text` cuts what was pasted into sentences, `grammar` finds all that each could mean, `facts` keeps the one
//! meaning that makes sense, mending slips on the way, and `reading` sets aside what is no part of a task and puts the
//! rest together as shorthand and queries. The rest asks the solver.
//!
//! A wrong answer is far worse than none, so every stage refuses what it cannot account for.

mod answer;
mod examples;
mod facts;
mod grammar;
mod reading;
mod reasons;
mod report;
mod search;
#[cfg(test)]
mod tests;
mod text;

use crate::ShorthandRequest;
use crate::catalogue::statement as say;
use crate::exam::{self, Exam, Set};
use foregone_workbench::error::{Error, Result, refusal};
use foregone_workbench::input::Ranges;
use foregone_workbench::{GameRequest, Session, Text, Turn, Watcher, load};
use reading::{Opening, Paste, Reading};
use serde::{Deserialize, Serialize};

pub(crate) use facts::{Fold, Pick};
pub(crate) use reading::{Form, Requirement, Side, Win};

/// The longest text that is read. A task with its three questions takes about 3,000 bytes.
pub const MAX_BYTES: usize = 1 << 17;
/// The most questions in one text.
const MAX_QUESTIONS: usize = 100;
/// The most steps of the rules for one set. A task that needs more is better asked with flags, where limits can be set.
const MAX_STEPS: u64 = 300_000_000;

/// A text, as it was understood and answered. Where it has several tasks, the rules here are those of the first that
/// was understood.
#[derive(Debug, Clone, Serialize)]
pub struct Solution {
    /// The rules and the start that they give. With `problems`, it is the part that was understood.
    pub game: GameRequest,
    pub flags: Vec<String>,
    /// As the text calls them, in the order of play.
    pub players: [String; 2],
    /// The rules as they were understood, a line each.
    pub rules: Vec<Text>,
    /// The start in words, if every question has the same one. Otherwise each question's wording has its own.
    pub start: Option<Text>,
    /// What is wrong with the rules, if no task was understood. If there is anything, no question is answered.
    pub problems: Vec<Unclear>,
    /// How to go on, if something was refused.
    pub advice: Option<Text>,
    pub answers: Vec<Answer>,
    /// The standard sets, for a text that asks nothing.
    pub standard: Option<Exam>,
    pub mended: Vec<Mended>,
    /// Every sentence, and then what the page had put around them.
    pub passages: Vec<Passage>,
}

/// What the user has said of some sentences, each named by its [`Passage::text`].
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct Choices {
    pub set_aside: Vec<String>,
    pub put_back: Vec<String>,
}

/// A misprint, and the word that it was taken for.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Mended {
    pub written: String,
    pub read: String,
}

/// A piece of the text.
#[derive(Debug, Clone, Serialize)]
pub struct Passage {
    pub text: String,
    /// Why it was left out, if it was.
    pub aside: Option<Aside>,
    pub is_understood: bool,
}

/// The kinds of text that are set aside.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Aside {
    /// A header of a page, a credit or a blank for the answer.
    Furniture,
    Heading,
    OtherTask,
    Solution,
    /// How to write the answer or the solution out.
    Advice,
    /// It has no word of the game.
    Remark,
    /// The user has set it aside.
    Chosen,
}

/// What stands in the way of an answer.
#[derive(Debug, Clone, Serialize)]
pub struct Unclear {
    /// The sentence at fault. There is none where something is missing.
    pub sentence: Option<String>,
    pub cause: Text,
}

/// One question, and as much of its answer as there is.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Answer {
    /// Its printed number.
    pub task: Option<i64>,
    /// The same with its part: «4.1», «1а». Where no question has a number, and there are several, it is its place.
    pub label: Option<String>,
    /// Where another game begins with this question: its rules, a line each.
    pub rules: Vec<Text>,
    pub question: String,
    /// The numbers to write, in the order asked.
    pub answer: Option<Vec<i64>>,
    /// Where more values fit than are asked for, or fewer: all of them.
    pub any_of: Vec<i64>,
    /// For a question of who wins, in place of `answer`.
    pub winner: Option<Winner>,
    /// Where the rules or the question can be taken in several ways that give different answers: each of them.
    pub readings: Vec<Alternative>,
    /// Why there is no one answer.
    pub problem: Option<Unclear>,
    /// The question as it was understood.
    pub wording: Option<Text>,
    #[serde(rename = "where")]
    pub query: Option<String>,
    pub start: Option<String>,
    pub range: Vec<String>,
    /// The game with this question's start and range.
    pub game: Option<GameRequest>,
    pub searched: Option<Ranges>,
    pub set: Option<Set>,
    pub reasons: Vec<Explanation>,
    /// What its game's rules in words leave unsaid.
    #[serde(skip)]
    pub(crate) caveats: Vec<Text>,
    #[serde(skip)]
    pub(crate) posed: Option<Posed>,
}

/// A question in the task's own terms, from which it is explained, programmed and varied.
#[derive(Debug, Clone)]
pub(crate) struct Posed {
    pub requirements: Vec<Requirement>,
    pub form: Form,
    pub counts_losing_move: bool,
    /// The members of its set that the answer names, or some of them.
    pub witnesses: Vec<Vec<i64>>,
}

/// Who wins from one start.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Winner {
    /// There is none in a draw.
    pub name: Option<Text>,
    /// The most moves of their own that it takes.
    pub moves: Option<u32>,
    pub sentence: Text,
}

/// The answer under one way to take the text.
#[derive(Debug, Clone, Serialize)]
pub struct Alternative {
    /// What sets it apart from the others.
    pub label: Text,
    pub answer: Option<Vec<i64>>,
    pub any_of: Vec<i64>,
    #[serde(rename = "where")]
    pub query: String,
    pub game: GameRequest,
}

/// Why one value is in a question's set.
#[derive(Debug, Clone, Serialize)]
pub struct Explanation {
    /// The heaps, as `--at` takes them.
    pub start: String,
    pub lines: Vec<Vec<Turn>>,
}

/// Reads a task in Russian, and answers its questions. What is not understood is in the result, not an error.
pub fn solve(text: &str, watcher: &Watcher<'_>) -> Result<Solution> {
    solve_with(text, &Choices::default(), watcher)
}

/// The same, with some sentences set aside or put back by hand.
pub fn solve_with(text: &str, choices: &Choices, watcher: &Watcher<'_>) -> Result<Solution> {
    let Paste { mut tasks, mended, passages } = read(text, choices)?;
    if tasks.iter().map(|task| task.questions.len()).sum::<usize>() > MAX_QUESTIONS {
        return refusal(say::too_many_questions(MAX_QUESTIONS));
    }
    let mut solutions: Vec<Solution> = tasks.iter_mut().map(|task| Solution::of(task, watcher)).collect();
    let shown = solutions.iter().position(|solution| solution.problems.is_empty());
    let mut whole = solutions[shown.unwrap_or(0)].clone();
    if shown.is_some() {
        whole.answers = in_one_list(&mut solutions, &tasks, whole.rules.clone());
        whole.standard.take_if(|_| !whole.answers.is_empty());
    }
    if whole.answers.len() > 1 && whole.answers.iter().all(|answer| answer.label.is_none()) {
        (1..).zip(&mut whole.answers).for_each(|(place, answer)| answer.label = Some(format!("{place}")));
    }
    whole.advice = match shown {
        Some(_) => whole.answers.iter().any(|answer| answer.problem.is_some()).then(say::ask_with_where),
        None => Some(say::go_on_with_flags()),
    };
    Ok(Solution { mended, passages, ..whole })
}

/// How each sentence of `text` is taken, and the misprints that are mended. Nothing is solved.
pub fn passages(text: &str, choices: &Choices) -> Result<(Vec<Passage>, Vec<Mended>)> {
    read(text, choices).map(|paste| (paste.passages, paste.mended))
}

fn read(text: &str, choices: &Choices) -> Result<Paste> {
    if text.len() > MAX_BYTES {
        return refusal(too_long());
    }
    if !text.chars().any(|letter| ('а'..='я').contains(&letter))
        || text.matches('\u{fffd}').count() > text.len() / 16
    {
        return refusal(if text.contains('\u{fffd}') { say::not_utf8() } else { say::not_russian() });
    }
    Ok(Paste::of(text, choices))
}

/// The answers of all tasks. The questions of one that was not understood keep their places.
fn in_one_list(solutions: &mut [Solution], tasks: &[Reading], mut shown_rules: Vec<Text>) -> Vec<Answer> {
    let mut answers = Vec::new();
    let mut shown_start = None;
    for (solution, task) in solutions.iter_mut().zip(tasks) {
        if let Some(problem) = solution.problems.first() {
            let refused = |question| Answer { problem: Some(problem.clone()), ..Answer::to(question) };
            answers.extend(task.questions.iter().map(refused));
            continue;
        }
        let Some(first) = solution.answers.first_mut() else { continue };
        if solution.rules != shown_rules
            || *shown_start.get_or_insert(solution.start.clone()) != solution.start
        {
            first.rules = solution.rules.iter().chain(&solution.start).cloned().collect();
            first.rules.push(report::as_flags(&solution.flags));
        }
        shown_rules.clone_from(&solution.rules);
        shown_start = Some(solution.start.clone());
        answers.append(&mut solution.answers);
    }
    answers
}

/// What is said of a text of more than [`MAX_BYTES`].
pub fn too_long() -> Text {
    say::text_too_long(MAX_BYTES >> 10)
}

impl Solution {
    fn of(reading: &mut Reading, watcher: &Watcher<'_>) -> Self {
        if reading.problems.is_empty() {
            let contradiction = examples::keep_readings_that_fit(reading, watcher).err();
            reading.problems.extend(contradiction);
        }
        let mut game = reading.request(&reading.game.readings[0], reading.opening.as_ref());
        // With no start, shorthand has one heap.
        if game.start.is_none() && reading.game.heaps > 1 {
            let letters = ["K", "L", "M", "N", "P"][..reading.game.heaps - 1].iter().chain(&["S"]);
            let heaps = letters.map(|letter| if reading.problems.is_empty() { *letter } else { "?" });
            game.start = Some(heaps.collect::<Vec<_>>().join(","));
        }
        let mut solution = Self {
            flags: game.flags(),
            game,
            players: reading.players.clone(),
            rules: Vec::new(),
            start: reading.common_opening().map(Opening::in_words),
            problems: reading.problems.clone(),
            advice: None,
            answers: Vec::new(),
            standard: None,
            mended: Vec::new(),
            passages: Vec::new(),
        };
        if solution.problems.is_empty() {
            let failure = solution.answer(reading, watcher).err();
            solution.problems.extend(failure);
        }
        solution
    }

    fn answer(&mut self, reading: &Reading, watcher: &Watcher<'_>) -> std::result::Result<(), Unclear> {
        let rules = &reading.game.readings[0];
        self.rules = with_moves_of(rules, reading, watcher, |session| {
            let [first, second] = session.players();
            Ok([session.rules_in_words(), vec![say::order_of_play(first, second)]].concat())
        })?;
        self.rules.splice(..0, reading.game.is_on_a_plane.then(say::coordinates_are_heaps));
        self.rules.extend(reading.game.counts_losing_move.then(say::losing_move_counts));
        if let Some(doubt) = &reading.game.doubt
            && reading.game.readings.len() > 1
        {
            if reading.questions.is_empty() {
                return Err(doubt.clone());
            }
            let note = if reading.game.is_contradictory {
                say::contradiction()
            } else {
                say::left_open(&doubt.cause)
            };
            self.rules.push(note);
        }
        self.answers =
            reading.questions.iter().map(|question| answer::of(question, reading, watcher)).collect();
        if self.answers.is_empty() {
            self.standard = Some(with_exam(&self.game, Vec::new(), watcher, |_, exam| Ok(exam))?);
        }
        Ok(())
    }
}

impl From<Error> for Unclear {
    fn from(error: Error) -> Self {
        let cause = match error {
            Error::Usage(cause) | Error::Unbounded(cause) | Error::Refusal(cause) => cause,
            Error::Input { problem, .. } => problem,
            Error::Located(mistakes) => {
                Text::join(&mistakes.into_iter().map(|mistake| mistake.problem).collect::<Vec<_>>(), "; ")
            }
        };
        Self { sentence: None, cause }
    }
}

impl Reading {
    /// The start of the rules, unless some question has another.
    fn common_opening(&self) -> Option<&Opening> {
        let mut meanings = self.questions.iter().filter_map(|question| question.meaning.as_ref().ok());
        self.opening.as_ref().filter(|usual| meanings.all(|meaning| meaning.opening() == *usual))
    }

    fn has_usual_players(&self) -> bool {
        self.players == ["Петя", "Ваня"]
    }

    fn request(&self, rules: &ShorthandRequest, opening: Option<&Opening>) -> GameRequest {
        GameRequest {
            source: GameRequest::of(rules.clone()).source,
            start: opening.map(Opening::start),
            set: Vec::from_iter(
                opening
                    .and_then(|opening| opening.goal)
                    .filter(|goal| goal.unknown.is_none())
                    .map(|goal| format!("goal={goal}")),
            ),
            range: opening.map(Opening::ranges).unwrap_or_default(),
            players: (!self.has_usual_players()).then(|| self.players.clone()),
            ..GameRequest::default()
        }
    }
}

/// Runs the exam, and gives its result to `then` while the session is still open.
pub(crate) fn with_exam<T>(
    game: &GameRequest,
    queries: Vec<String>,
    watcher: &Watcher<'_>,
    then: impl FnOnce(&mut Session<'_>, Exam) -> Result<T>,
) -> Result<T> {
    let request = exam::Request { queries };
    let loaded = load(&GameRequest { max_steps: Some(MAX_STEPS), ..game.clone() }, &request.needs())?;
    let mut session = Session::open(&loaded, watcher)?;
    let exam = exam::run(&mut session, &request)?;
    then(&mut session, exam)
}

/// Opens a session that knows the moves of any position, and has solved nothing.
fn with_moves_of<T>(
    rules: &ShorthandRequest,
    reading: &Reading,
    watcher: &Watcher<'_>,
    then: impl FnOnce(&mut Session<'_>) -> Result<T>,
) -> Result<T> {
    let goal = rules.end.iter().flat_map(|end| end.chars()).find(char::is_ascii_uppercase);
    let game = GameRequest {
        start: Some(vec!["1"; reading.game.heaps].join(",")),
        range: Vec::from_iter(goal.map(|letter| format!("1<={letter}<=1"))),
        ..reading.request(rules, None)
    };
    with_exam(&game, vec!["is_over()".into()], watcher, |session, _| then(session))
}
