//! Tasks like a given one, with other numbers.
//!
//! A variant is written out in Russian, and its key is what the reader then answers to that very text. So a key cannot
//! differ from its text, and a wording that could be taken in two ways is never printed.

mod numbers;
mod sheet;
mod telling;

use super::subject::rules_of;
use crate::catalogue::teaching as say;
use crate::shorthand::Shorthand;
use crate::statement::{self, Fold, Form, Pick, Question, Requirement, Side, Solution, Win};
use fastrand::Rng;
use foregone_workbench::error::{refusal, usage};
use foregone_workbench::{GameRequest, Loaded, Result, Text, Watcher, load};
use numbers::Numbers;
use serde::Serialize;
use std::collections::HashSet;
use telling::Teller;

/// The most variants on one sheet.
const MAX_COUNT: usize = 200;
/// The search stops after so many drafts in a row have failed.
const PATIENCE: usize = 300;
/// Or after so many, if not one has been read as it was meant.
const PATIENCE_WITH_WORDS: usize = 30;
/// The most numbers that a pupil is asked to write for one question.
const MAX_WRITTEN: usize = 6;
/// Who wins from a given start may need so many moves more than in the model.
const MAX_LONGER: u32 = 1;

/// One task, and its key.
#[derive(Debug, Clone, Serialize)]
pub struct Variant {
    /// A line for the rules, and one for each question.
    pub text: String,
    /// The numbers to write. A question of who wins has none.
    pub answers: Vec<Option<Vec<i64>>>,
    /// The answers as they are printed.
    pub keys: Vec<String>,
}

/// Variants of one task.
#[derive(Debug, Clone, Serialize)]
pub struct Sheet {
    /// The same seed gives the same variants.
    pub seed: u64,
    /// The number of each question.
    pub labels: Vec<String>,
    pub variants: Vec<Variant>,
}

/// The questions of a pasted task, which must all have been answered. If it has none, they are the usual ones.
pub fn model_in(solution: &Solution) -> Result<Vec<Question>> {
    match solution.refusal() {
        Some(cause) => refusal(cause),
        None if solution.answers.is_empty() => usual_questions(&solution.game),
        None => Ok(Question::all_in(solution)),
    }
}

/// The three questions that the exam usually asks about `game`.
pub fn usual_questions(game: &GameRequest) -> Result<Vec<Question>> {
    let loaded = load(game, &crate::exam::Request::default().needs())?;
    let rules = rules_of(&loaded, say::a_variant())?;
    let [unknown] = loaded.ranges.each[..] else { return usage(say::one_unknown_to_vary()) };
    let in_moves = |side, moves| Requirement::Forced(Win { side, first: moves, last: Some(moves) });
    // With several heaps, a start from which every move loses in one is rare.
    let first = match (rules.heaps, rules.grows()) {
        (1, _) => (in_moves(Side::Second, 1), Pick::Least(1)),
        (_, true) => (Requirement::Possible { side: Side::Second, at: 1 }, Pick::Least(1)),
        (_, false) => (Requirement::Possible { side: Side::Second, at: 1 }, Pick::Greatest(1)),
    };
    let asked =
        [first, (in_moves(Side::First, 2), Pick::Least(2)), (in_moves(Side::Second, 2), Pick::Least(1))];
    let questions = asked.into_iter().zip(19..).map(|((requirement, pick), task): (_, u8)| Question {
        label: Some(task.to_string()),
        query: Some(requirement.query(false)),
        game: game.clone(),
        requirements: vec![requirement],
        form: Some(Form::picking(pick, unknown.name)),
        ..Question::default()
    });
    Ok(questions.collect())
}

/// So many variants of the task that has these questions.
pub fn variants(model: &[Question], count: usize, seed: u64, watcher: &Watcher<'_>) -> Result<Sheet> {
    if !(1..=MAX_COUNT).contains(&count) {
        return usage(say::variant_count(MAX_COUNT));
    }
    if model.is_empty()
        || model.iter().any(|question| !question.has_the_rules_of(&model[0]) || question.reading.is_some())
    {
        return refusal(say::one_game_to_vary());
    }
    let games: Vec<Loaded> = model.iter().map(Question::load).collect::<Result<_>>()?;
    let rules = rules_of(&games[0], say::a_variant())?;
    let labels = labels(model);
    let mut rng = Rng::with_seed(seed);
    let mut variants: Vec<Variant> = Vec::new();
    let mut tried = HashSet::new();
    // The model may have been solved in class.
    let mut taken = HashSet::from([model.iter().map(|question| question.answer.clone()).collect::<Vec<_>>()]);
    let mut is_readable = false;
    let mut failures = 0;
    while variants.len() < count {
        if failures >= if is_readable { PATIENCE } else { PATIENCE_WITH_WORDS } {
            return refusal(if is_readable {
                say::too_few_variants(variants.len(), count)
            } else {
                say::cannot_vary()
            });
        }
        failures += 1;
        // The numbers stay near the model's for as long as that gives new keys.
        let spread = 60 + 2 * (variants.len() + failures) as i64;
        let numbers = Numbers::draw(rules, spread, &mut rng);
        let Ok(rules) = Shorthand::read(&numbers.rules(rules), rules.heaps, &[]) else { continue };
        let text = Teller { model, games: &games, rules, numbers }.text(&labels);
        let Some(text) = text.filter(|text| tried.insert(text.clone())) else { continue };
        let read = statement::solve(&text, watcher)?.answers;
        if !read.iter().map(meaning).eq(model.iter().map(meaning)) {
            continue;
        }
        is_readable = true;
        // Rounding may have made two given starts one.
        if distinct_starts(&read) < distinct_starts(model) {
            continue;
        }
        let Some(keys) = read.iter().zip(model).map(key).collect::<Option<Vec<_>>>() else { continue };
        let answers: Vec<_> = read.into_iter().map(|question| question.answer).collect();
        // Two names cannot make many keys, so where only winners are asked for it is the tasks that differ.
        if answers.iter().all(Option::is_none) || taken.insert(answers.clone()) {
            variants.push(Variant { text, answers, keys });
            watcher.report(variants.len() as u64, count as u64);
            failures = 0;
        }
    }
    Ok(Sheet { seed, labels, variants })
}

/// What is asked of the values, apart from the numbers.
fn meaning(question: &Question) -> Option<(&[Requirement], Text, Option<Fold>)> {
    question.form.as_ref().map(|form| (&question.requirements[..], form.wanted(), form.fold))
}

fn distinct_starts(questions: &[Question]) -> usize {
    questions.iter().map(|question| &question.game.start).collect::<HashSet<_>>().len()
}

/// The model's own numbers if they are plain and rise, and otherwise 1, 2, 3.
fn labels(model: &[Question]) -> Vec<String> {
    let own: Option<Vec<u32>> = model.iter().map(|question| question.label.as_ref()?.parse().ok()).collect();
    let own = own.filter(|numbers| numbers.is_sorted_by(|one, next| one < next));
    own.unwrap_or_else(|| (1..).take(model.len()).collect()).iter().map(u32::to_string).collect()
}

/// The answer as it is printed, if it is the only right one and fit to be asked for.
fn key((read, model): (&Question, &Question)) -> Option<String> {
    if let Some(winner) = &read.winner {
        let longest = model.winner.as_ref()?.moves? + MAX_LONGER;
        let moves = winner.moves.filter(|moves| (1..=longest).contains(moves))?;
        return Some(format!("{} ({})", winner.name.as_ref()?.ru, say::moves(moves.into()).ru));
    }
    let (form, numbers) = read.form.as_ref().zip(read.answer.as_ref())?;
    let fitting = read.fitting.as_ref()?.count();
    let is_fair = match form.pick {
        Pick::Just(count) => fitting == count as u64,
        Pick::LeastAndGreatest | Pick::GreatestAndLeast => fitting >= 2,
        _ => fitting > u64::from(form.fold.is_some_and(|fold| fold != Fold::Count)),
    };
    // A long run, such as all the heaps that win at once, is written by its ends.
    let key =
        if numbers.len() > MAX_WRITTEN { statement::folded(numbers) } else { Text::join(numbers, ", ").ru };
    (is_fair && key.split(", ").count() <= MAX_WRITTEN).then_some(key)
}
