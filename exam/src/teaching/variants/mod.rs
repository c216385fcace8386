//! Tasks like a given one, with other numbers.
//!
//! A variant is written out in Russian, and its key is what the reader then answers to that very text. So a key cannot
//! differ from its text, and a wording that could be taken in two ways is never printed.

mod numbers;
mod questions;
mod rules;
mod sheet;

use super::question::{Question, rules_of};
use crate::catalogue::teaching as say;
use crate::shorthand::Shorthand;
use crate::statement::{self, Answer, Fold, Form, Pick, Posed, Requirement, Side, Solution, Win};
use fastrand::Rng;
use foregone_workbench::error::{refusal, usage};
use foregone_workbench::{GameRequest, Loaded, Result, Watcher, load};
use numbers::Numbers;
use rules::Teller;
use serde::Serialize;
use std::collections::HashSet;

/// The most variants on one sheet.
pub const MAX_COUNT: usize = 200;
/// The search stops after so many drafts in a row have failed.
const PATIENCE: usize = 300;
/// Or after so many, if not one has been read as it was meant.
const PATIENCE_WITH_WORDS: usize = 30;
/// The most numbers that a pupil is asked to write for one question.
const MAX_WRITTEN: usize = 6;

/// One task, and its key.
#[derive(Debug, Clone, Serialize)]
pub struct Variant {
    /// A line for the rules, and one for each question.
    pub text: String,
    pub answers: Vec<Vec<i64>>,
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
        posed: Some(Posed {
            requirements: vec![requirement],
            form: Form::picking(pick, unknown.name),
            counts_losing_move: false,
            witnesses: Vec::new(),
        }),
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
        let Some(text) = written(model, &games, &labels, rules, &numbers) else { continue };
        if !tried.insert(text.clone()) {
            continue;
        }
        let read = statement::solve(&text, watcher)?.answers;
        if !read.iter().map(|read| meaning(&read.posed)).eq(model.iter().map(|meant| meaning(&meant.posed))) {
            continue;
        }
        is_readable = true;
        let Some(answers) = read.iter().map(key).collect::<Option<Vec<_>>>() else { continue };
        if variants.iter().all(|variant| variant.answers != answers) {
            variants.push(Variant { text, answers });
            watcher.report(variants.len() as u64, count as u64);
            failures = 0;
        }
    }
    Ok(Sheet { seed, labels, variants })
}

fn meaning(posed: &Option<Posed>) -> Option<(&[Requirement], Pick, Option<Fold>)> {
    posed.as_ref().map(|posed| (&posed.requirements[..], posed.form.pick, posed.form.fold))
}

/// The model's own numbers if they are plain and rise, and otherwise 1, 2, 3.
fn labels(model: &[Question]) -> Vec<String> {
    let own: Option<Vec<u32>> = model.iter().map(|question| question.label.as_ref()?.parse().ok()).collect();
    let own = own.filter(|numbers| numbers.is_sorted_by(|one, next| one < next));
    own.unwrap_or_else(|| (1..).take(model.len()).collect()).iter().map(u32::to_string).collect()
}

fn written(
    model: &[Question],
    games: &[Loaded],
    labels: &[String],
    rules: &Shorthand,
    numbers: &Numbers,
) -> Option<String> {
    let teller = Teller { rules, numbers };
    let posed: Vec<&Posed> = model.iter().map(|question| question.posed.as_ref()).collect::<Option<_>>()?;
    let needs_a_limit = posed.iter().flat_map(|posed| &posed.requirements).any(|it| it.plies().is_none());
    let widest = games.iter().max_by_key(|game| game.ranges.count(None).unwrap_or(u64::MAX))?;
    let has_one_start = games.iter().all(|game| game.start == widest.start);
    let mut text = teller.rules(posed[0].counts_losing_move)?;
    if has_one_start {
        text += &format!(" {}", teller.start(widest, needs_a_limit)?);
    }
    for ((posed, game), label) in posed.iter().zip(games).zip(labels) {
        text += &format!("\nЗадание {label}. ");
        if !has_one_start {
            text += &format!("{} ", teller.start(game, needs_a_limit)?);
        }
        text += &questions::question(&posed.requirements, &posed.form, &game.ranges)?;
    }
    Some(text)
}

/// The answer, if it is the only right one and fit to be asked for.
fn key(read: &Answer) -> Option<Vec<i64>> {
    let form = &read.posed.as_ref()?.form;
    let fitting = read.set.as_ref()?.summary.count;
    let is_fair = match form.pick {
        Pick::Just(count) => fitting == count as u64,
        Pick::LeastAndGreatest | Pick::GreatestAndLeast => fitting >= 2,
        _ => fitting > u64::from(form.fold.is_some_and(|fold| fold != Fold::Count)),
    };
    read.answer.clone().filter(|numbers| is_fair && numbers.len() <= MAX_WRITTEN)
}
