//! Holds the exam's sets, answers, solutions, programs and variants to naive solvers.

mod claims;
mod corpus;
mod naive;
mod pastes;
mod programs;
mod sets;
mod statements;
mod variants;

use fastrand::Rng;
use foregone_exam::exam::{Exam, Request, run};
use foregone_exam::teaching::Question;
use foregone_exam::{ShorthandRequest, statement};
use foregone_workbench::{GameRequest, Session, Watcher, load};
use naive::Game;
use std::sync::LazyLock;

/// How the names of the [`tasks`] begin.
const KINDS: [&str; 17] = [
    "free word order",
    "a ban on repeating",
    "no multiples of three",
    "moves with conditions",
    "three heaps",
    "a part for each heap",
    "a window said",
    "matches, to the last",
    "a product",
    "a shared supply",
    "the last mover loses",
    "either heap",
    "who wins at given heaps",
    "a chip with an unknown",
    "an unknown goal",
    "one winning move",
    "moves by divisibility",
];

/// A random game, and a start whose last heap is S.
struct Random {
    game: Game,
    known_heaps: Vec<i64>,
    request: GameRequest,
}

fn random(seed: u64) -> Random {
    let rng = &mut Rng::with_seed(seed);
    let known_heaps = Vec::from_iter(rng.bool().then(|| rng.i64(1..20)));
    let game = Game::random(rng, known_heaps.len() + 1);
    let request = GameRequest {
        start: Some(known_heaps.iter().map(|heap| format!("{heap},")).collect::<String>() + "S"),
        range: vec![format!("1..{}", if known_heaps.is_empty() { 150 } else { 40 })],
        ..GameRequest::of(game.flags.clone())
    };
    Random { game, known_heaps, request }
}

/// `None` if shorthand refuses the rules.
fn exam(game: &GameRequest, queries: &[&str]) -> Option<Exam> {
    let request = Request { queries: queries.iter().map(ToString::to_string).collect() };
    let loaded = load(game, &request.needs()).ok()?;
    Some(run(&mut Session::open(&loaded, &Watcher::default()).unwrap(), &request).unwrap())
}

fn shorthand(moves: &str, end: &str, start: &str) -> GameRequest {
    GameRequest { start: Some(start.into()), ..GameRequest::of(ShorthandRequest::new(moves, end)) }
}

fn questions_in(text: &str) -> Vec<Question> {
    Question::all_in(&statement::solve(text, &Watcher::default()).unwrap())
}

/// A task of the reader's own tests, with the answers of a separate brute force.
struct Task {
    name: &'static str,
    text: &'static str,
    questions: Vec<Question>,
    answers: Vec<&'static str>,
}

/// Those that differ in their games or their questions, rather than in their words.
fn tasks() -> &'static [Task] {
    static TASKS: LazyLock<Vec<Task>> = LazyLock::new(|| {
        let tasks = corpus::tasks().filter(|task| KINDS.iter().any(|kind| task.name.starts_with(kind)));
        let tasks = tasks.map(|corpus::Task { name, answers, text }| Task {
            name,
            text,
            questions: questions_in(text),
            answers: answers.split("; ").collect(),
        });
        tasks.collect()
    });
    &TASKS
}
