//! The exam's answers, in one shape for a pasted task and for rules that were filled in.

use foregone_exam::catalogue as say;
use foregone_exam::exam::{self, Exam, Set};
use foregone_exam::statement::{self, Answer, Explanation, Unclear};
use foregone_workbench::{GameRequest, Language, Result, Session, Text, Turn, Watcher, load};
use serde::Serialize;
use serde_json::{Value, json};

/// The most lines of play in a reason, and the most moves in a line.
const MAX_SHOWN: usize = 40;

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
    task: Option<i64>,
    wording: Option<Text>,
    query: Option<String>,
    /// What to write: the numbers that a task asks for, or else the whole set.
    answer: Option<Text>,
    /// Where the text can be read in several ways, and there is no one answer: a line for each.
    readings: Vec<Text>,
    /// The game with this question's own start.
    game: Option<GameRequest>,
    /// More about the set.
    details: Vec<Text>,
    unclear: Option<Unclear>,
    reasons: Vec<Reason>,
}

#[derive(Serialize)]
struct Reason {
    heading: Text,
    /// The position that it is about.
    at: String,
    lines: Vec<Line>,
    is_cut: bool,
}

#[derive(Serialize)]
struct Line {
    turns: Vec<Turn>,
    result: Option<Text>,
}

pub fn of_task(text: &str, choices: &statement::Choices, watcher: &Watcher<'_>) -> Result<Value> {
    let solution = statement::solve_with(text, choices, watcher)?;
    let mut game = solution.game;
    if solution.standard.is_some() {
        return of_rules(&game, Vec::new(), watcher);
    }
    let mut rules = solution.rules;
    rules.extend(solution.start);
    // A task may give its start only in its questions.
    if !solution.answers.iter().any(|answer| answer.start == game.start) {
        game = solution.answers.iter().find_map(|answer| answer.game.clone()).unwrap_or(game);
    }
    Ok(json!(Sheet {
        game,
        rules,
        notes: Vec::new(),
        unclear: solution.problems,
        questions: solution.answers.into_iter().map(Question::from).collect(),
    }))
}

pub fn of_rules(game: &GameRequest, queries: Vec<String>, watcher: &Watcher<'_>) -> Result<Value> {
    Ok(json!(Sheet::of(game, queries, watcher)?))
}

impl Sheet {
    fn of(game: &GameRequest, queries: Vec<String>, watcher: &Watcher<'_>) -> Result<Self> {
        let request = exam::Request { queries };
        let loaded = load(game, &request.needs())?;
        let mut session = Session::open(&loaded, watcher)?;
        let exam = exam::run(&mut session, &request)?;
        let mut notes = loaded.notes.clone();
        notes.extend(game.players.iter().map(|[first, second]| say::statement::usual_names(first, second)));
        let mut questions = Vec::new();
        if let Some(verdict) = &exam.verdict {
            let reason = Reason::new(verdict.heading.clone(), &exam.start, [Line::of(&verdict.line)]);
            questions.push(Question {
                answer: Some(verdict.sentence.clone()),
                reasons: Vec::from_iter((!verdict.line.is_empty()).then_some(reason)),
                ..Question::default()
            });
        } else if exam.has_unfinished_start {
            for set in &exam.sets {
                let reason = Reason::of_set(set, &exam, &session, game, watcher)?;
                questions.push(Question { reasons: Vec::from_iter(reason), ..Question::of_set(set, &exam) });
            }
            questions.sort_by_key(|question| question.task.unwrap_or(i64::MAX));
        } else {
            notes.push(say::every_start_is_over());
        }
        let rules = [exam.rules.clone(), vec![exam.beginning()]].concat();
        Ok(Self { game: game.clone(), rules, notes, unclear: Vec::new(), questions })
    }
}

impl Question {
    fn of_set(set: &Set, exam: &Exam) -> Self {
        let mut details = set.in_words(&exam.ranges);
        Self {
            task: set.usual_task(),
            wording: set.wording.clone(),
            query: Some(set.query.clone()),
            answer: Some(details.remove(0)),
            details,
            ..Self::default()
        }
    }
}

impl From<Answer> for Question {
    fn from(answer: Answer) -> Self {
        let found = answer.set.zip(answer.searched).map(|(set, searched)| {
            let fitting = say::values_that_fit(set.members.folded(&searched));
            vec![say::searched(&searched), fitting]
        });
        Self {
            task: answer.task,
            wording: answer.wording,
            query: answer.query,
            answer: answer.answer.map(|numbers| Text::join(&numbers, " ")),
            readings: answer.readings.iter().map(statement::Alternative::line).collect(),
            game: answer.game,
            details: found.filter(|_| answer.readings.is_empty()).unwrap_or_default(),
            unclear: answer.problem,
            reasons: answer.reasons.into_iter().map(Reason::from).collect(),
        }
    }
}

impl Reason {
    fn new(heading: Text, at: &str, lines: impl IntoIterator<Item = Line>) -> Self {
        let mut lines = lines.into_iter();
        let shown = lines.by_ref().take(MAX_SHOWN).collect();
        Self { heading, at: at.into(), lines: shown, is_cut: lines.next().is_some() }
    }

    /// For the least member of `set`, or for the one start.
    fn of_set(
        set: &Set,
        exam: &Exam,
        session: &Session<'_>,
        game: &GameRequest,
        watcher: &Watcher<'_>,
    ) -> Result<Option<Self>> {
        let least = if exam.ranges.is_fixed() { Some(&Vec::new()) } else { set.summary.least.first() };
        let Some(at) = least.and_then(|values| session.start_at(values)) else { return Ok(None) };
        let request = exam::Request { queries: vec![set.query.clone()] };
        let loaded = load(&game.only_from(&at), &request.needs())?;
        let session = &mut Session::open(&loaded, watcher)?;
        let Some(reason) = exam::run(session, &request)?.sets.remove(0).reason else { return Ok(None) };
        let heading = if reason.covers_every_move { say::every_move_from } else { say::play_from };
        let lines = reason.lines.into_iter().map(|turns| Line::played_out(turns, session));
        Ok(Some(Self::new(heading(&at), &at, lines)))
    }
}

impl From<Explanation> for Reason {
    fn from(explanation: Explanation) -> Self {
        let heading = explanation.title();
        // A first move that all the lines share is in the heading.
        let first_move = |line: &statement::Line| line.turns.first().map(|turn| turn.show(Language::En));
        let is_shared = explanation.lines.len() > 1
            && explanation.lines.windows(2).all(|pair| first_move(&pair[0]) == first_move(&pair[1]));
        let lines = explanation.lines.into_iter().map(|line| Line {
            turns: line.turns.into_iter().skip(usize::from(is_shared)).collect(),
            result: Some(line.result),
        });
        Self::new(heading, &explanation.start, lines)
    }
}

impl Line {
    /// `turns`, and then perfect play until someone has won. Where that cannot be found, the line just stops.
    fn played_out(mut turns: Vec<Turn>, session: &mut Session<'_>) -> Self {
        let Some(last) = turns.last() else { return Self::of(&turns) };
        let is_first = last.is_first_player == last.step.keeps_turn;
        let reached = last.step.position.slots.clone();
        let Ok(outcome) = session.outcome_by_any_means(&reached) else { return Self::of(&turns) };
        let rest = session.line(&reached, outcome).unwrap_or_default();
        for turn in session.turns(&reached, rest) {
            let is_first_player = turn.is_first_player == is_first;
            turns.push(Turn { player: session.mover(&reached, is_first_player), is_first_player, ..turn });
        }
        let line = Self::of(&turns);
        Self { result: line.result.or(Some(session.result(&reached, outcome, is_first))), ..line }
    }

    fn of(turns: &[Turn]) -> Self {
        let shown = turns.iter().take(MAX_SHOWN).cloned().collect();
        Self { turns: shown, result: (turns.len() > MAX_SHOWN).then(|| Text::of("…")) }
    }
}
