//! The exam's answers, in one shape for a pasted task and for rules that were filled in.

use foregone_exam::exam::{self, Exam, Set};
use foregone_exam::messages as say;
use foregone_exam::statement::{Question as Answer, Solution, Unclear};
use foregone_exam::teaching::{self, Line, Worked};
use foregone_workbench::{GameRequest, Result, Session, Text, Watcher, load};
use serde::Serialize;
use serde_json::{Value, json};

#[derive(Serialize)]
struct Sheet {
    /// As far as it was understood.
    game: GameRequest,
    rules: Vec<Text>,
    notes: Vec<Text>,
    /// What is wrong with the rules of a task.
    unclear: Vec<Unclear>,
    questions: Vec<Question>,
}

#[derive(Default, Serialize)]
struct Question {
    task: Option<String>,
    wording: Option<Text>,
    query: Option<String>,
    /// What to write: the numbers that a task asks for, or else the whole set.
    answer: Option<Text>,
    /// Where the text can be read in several ways, and there is no one answer: a line for each.
    readings: Vec<Text>,
    /// The game with this question's own start.
    game: Option<GameRequest>,
    /// Where another game begins with it: its rules.
    rules: Vec<Text>,
    /// More about the answer.
    details: Vec<Text>,
    unclear: Option<Unclear>,
    /// The solution by hand, for each reading.
    solutions: Vec<Worked>,
}

pub fn of_task(solution: Solution, watcher: &Watcher<'_>) -> Result<Value> {
    let posed = teaching::Question::all_in(&solution);
    let mut game = solution.game;
    if solution.standard.is_some() {
        return of_rules(&game, Vec::new(), watcher);
    }
    let mut rules = solution.rules;
    rules.extend(solution.start);
    // A task may give its start only in its questions.
    if !solution.answers.iter().any(|answer| answer.game.start == game.start) {
        game = solution.answers.iter().find_map(own_game).unwrap_or(game);
    }
    Ok(json!(Sheet {
        game,
        rules,
        notes: Vec::new(),
        unclear: solution.problems,
        questions: explained(solution.answers.iter().map(Question::from).collect(), &posed, watcher),
    }))
}

/// The answers to `queries`, or else to the standard ones, and the notes on the game.
pub fn run(game: &GameRequest, queries: Vec<String>, watcher: &Watcher<'_>) -> Result<(Exam, Vec<Text>)> {
    let request = exam::Request { queries };
    let loaded = load(game, &request.needs())?;
    Ok((exam::run(&mut Session::open(&loaded, watcher)?, &request)?, loaded.notes.clone()))
}

pub fn of_rules(game: &GameRequest, queries: Vec<String>, watcher: &Watcher<'_>) -> Result<Value> {
    let (mut exam, mut notes) = run(game, queries, watcher)?;
    notes.extend(game.players.iter().map(|[first, second]| say::usual_names(first, second)));
    exam.sets.sort_by_key(|set| set.usual_task().unwrap_or(i64::MAX));
    let questions = if let Some(verdict) = &exam.verdict {
        vec![Question { answer: Some(verdict.sentence.clone()), ..Question::default() }]
    } else if exam.has_unfinished_start {
        exam.sets.iter().map(|set| Question::of_set(set, &exam)).collect()
    } else {
        notes.push(say::every_start_is_over());
        Vec::new()
    };
    let questions = explained(questions, &teaching::Question::all_about(game, &exam), watcher);
    let rules = [exam.rules.clone(), vec![exam.beginning()]].concat();
    Ok(json!(Sheet { game: game.clone(), rules, notes, unclear: Vec::new(), questions }))
}

impl Question {
    fn of_set(set: &Set, exam: &Exam) -> Self {
        // Task 19 is usually one of two questions, which are told apart as parts.
        let alike: Vec<&Set> =
            exam.sets.iter().filter(|other| other.usual_task() == set.usual_task()).collect();
        let part = match alike[..] {
            [first, _] if first.query == set.query => "а",
            [_, _] => "б",
            _ => "",
        };
        let mut details = set.in_words();
        Self {
            task: set.usual_task().map(|task| format!("{task}{part}")),
            wording: set.wording.clone(),
            query: Some(set.query.clone()),
            answer: Some(details.remove(0)),
            details,
            ..Self::default()
        }
    }
}

impl From<&Answer> for Question {
    fn from(answer: &Answer) -> Self {
        Self {
            task: answer.label.clone(),
            wording: answer.wording.clone(),
            query: answer.query.clone(),
            answer: answer.problem.is_none().then(|| answer.written()),
            readings: answer.readings.iter().map(Answer::line).collect(),
            game: own_game(answer),
            rules: answer.rules.clone(),
            details: Vec::from_iter(answer.choice()),
            unclear: answer.problem.clone(),
            solutions: Vec::new(),
        }
    }
}

/// A question that was not understood has none.
fn own_game(answer: &Answer) -> Option<GameRequest> {
    answer.game.start.is_some().then(|| answer.game.clone())
}

/// Gives each of `shown` its solution. The answers stand even if those cannot be written.
fn explained(mut shown: Vec<Question>, posed: &[teaching::Question], watcher: &Watcher<'_>) -> Vec<Question> {
    if shown.is_empty() {
        return shown;
    }
    let mut solution = teaching::explain(posed, watcher).unwrap_or_default();
    if let Some(first) = solution.first_mut() {
        first.lines.insert(0, Line { depth: 0, text: say::notation() });
    }
    for worked in solution {
        shown[worked.place].solutions.push(worked);
    }
    shown
}
