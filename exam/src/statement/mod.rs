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
mod question;
mod reading;
mod reasons;
mod report;
mod search;
#[cfg(test)]
mod tests;
mod text;

pub(crate) use facts::{Fold, Pick};
pub use question::Question;
pub(crate) use question::{Story, Winner, Witness};
pub(crate) use reading::{Form, Requirement, Side, Win};
pub(crate) use report::folded;

use crate::ShorthandRequest;
use crate::catalogue::statement as say;
use crate::exam::{self, Exam};
use foregone_workbench::error::{Error, Result, refusal};
use foregone_workbench::{GameRequest, Session, Text, Watcher, load};
use reading::{Opening, Paste, Reading};
use serde::{Deserialize, Serialize};

/// The longest text that is read. A task with its three questions takes about 3,000 bytes.
const MAX_BYTES: usize = 1 << 17;
/// Who plays, unless a text says otherwise.
pub(crate) const USUAL_PLAYERS: [&str; 2] = ["Петя", "Ваня"];
/// The most questions in one text.
const MAX_QUESTIONS: usize = 100;
/// The most steps of the rules for one set. A task that needs more is better asked with flags, where limits can be set.
const MAX_STEPS: u64 = 300_000_000;

/// A text, as it was understood and answered. Where it has several tasks, the rules here are those of the first that
/// was understood.
#[derive(Debug, Clone, Default)]
pub struct Solution {
    /// The rules and the start that they give. With `problems`, it is the part that was understood.
    pub game: GameRequest,
    /// The rules as they were understood, a line each.
    pub rules: Vec<Text>,
    /// The start in words, if every question has the same one. Otherwise each question's wording has its own.
    pub start: Option<Text>,
    /// What is wrong with the rules, if no task was understood. If there is anything, no question is answered.
    pub problems: Vec<Unclear>,
    pub answers: Vec<Question>,
    /// The standard sets, for a text that asks nothing.
    pub standard: Option<Exam>,
    mended: Vec<Mended>,
    /// Every sentence, and then what the page had put around them.
    passages: Vec<Passage>,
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
#[derive(Debug, Clone)]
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
    let solutions: Vec<Solution> = tasks.iter_mut().map(|task| Solution::of(task, watcher)).collect();
    let Some(shown) = solutions.iter().find(|solution| solution.problems.is_empty()) else {
        return Ok(Solution { answers: Vec::new(), mended, passages, ..solutions[0].clone() });
    };
    let mut whole = Solution { mended, passages, ..shown.clone() };
    whole.answers = in_one_list(solutions, &whole.rules);
    whole.standard.take_if(|_| !whole.answers.is_empty());
    Ok(whole)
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

/// The answers of all tasks, of which the first to be understood has `first_rules`.
fn in_one_list(solutions: Vec<Solution>, first_rules: &[Text]) -> Vec<Question> {
    let mut answers = Vec::new();
    let mut shown = None;
    for Solution { rules, start, problems, answers: mut own, .. } in solutions {
        if let Some(first) = own.first_mut().filter(|_| problems.is_empty()) {
            let game: Vec<Text> = rules.iter().cloned().chain(start).collect();
            if shown.replace(game.clone()).map_or(rules != first_rules, |shown| shown != game) {
                first.rules = game;
            }
        }
        answers.append(&mut own);
    }
    // Some sites number only the second and the third question of a task.
    for at in 1..answers.len() {
        if answers[at].task == Some(20) {
            answers[at - 1].label.get_or_insert("19".into());
        }
    }
    let has_no_labels = answers.len() > 1 && answers.iter().all(|answer| answer.label.is_none());
    for (place, answer) in answers.iter_mut().enumerate() {
        answer.place = place;
        answer.label = answer.label.take().or(has_no_labels.then(|| (place + 1).to_string()));
    }
    answers
}

/// What is said of a text that is too long to be read.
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
        let start = reading.common_opening().map(Opening::in_words);
        let mut solution = Self { game, start, problems: reading.problems.clone(), ..Self::default() };
        if solution.problems.is_empty() {
            let failure = solution.answer(reading, watcher).err();
            solution.problems.extend(failure);
        }
        // The questions of a task that was not understood keep their places.
        if let Some(problem) = solution.problems.first() {
            let refused = |posed| Question { problem: Some(problem.clone()), ..Question::printed(posed) };
            solution.answers = reading.questions.iter().map(refused).collect();
        }
        solution
    }

    fn answer(&mut self, reading: &Reading, watcher: &Watcher<'_>) -> std::result::Result<(), Unclear> {
        let rules = &reading.game.readings[0];
        self.rules = with_moves_of(rules, reading, watcher, |session| {
            let [first, second] = session.players();
            Ok([session.rules_in_words(), vec![say::order_of_play(first, second)]].concat())
        })?;
        self.rules.extend(reading.game.story.in_words());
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
            Error::Closed => Text::default(),
            Error::Located(mistakes) => {
                Text::join(&mistakes.into_iter().map(|mistake| mistake.problem).collect::<Vec<_>>(), "; ")
            }
        };
        cause.into()
    }
}

impl From<Text> for Unclear {
    fn from(cause: Text) -> Self {
        Self { sentence: None, cause }
    }
}

impl Unclear {
    fn at(sentence: &str, cause: Text) -> Self {
        Self { sentence: Some(sentence.into()), cause }
    }
}

impl Reading {
    /// The start of the rules, unless some question has another.
    fn common_opening(&self) -> Option<&Opening> {
        let mut meanings = self.questions.iter().filter_map(|question| question.meaning.as_ref().ok());
        self.opening.as_ref().filter(|usual| meanings.all(|meaning| meaning.opening == **usual))
    }

    fn request(&self, rules: &ShorthandRequest, opening: Option<&Opening>) -> GameRequest {
        let goal = opening.and_then(|opening| opening.goal).filter(|goal| goal.unknown.is_none());
        GameRequest {
            start: opening.map(Opening::start),
            set: Vec::from_iter(goal.map(|goal| format!("goal={goal}"))),
            range: opening.map(Opening::ranges).unwrap_or_default(),
            players: (self.players != USUAL_PLAYERS).then(|| self.players.clone()),
            ..GameRequest::of(rules.clone())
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
