//! Every answer of a search must be the table's, which the other tests here hold to naive solvers: with misleading
//! guesses, with next to no memory, on several threads, from one search or many, and with the table of an endgame.

mod atlas;
mod games;

use super::seeds;
use atlas::{Atlas, Gains};
use fastrand::Rng;
use foregone::{Outcome, Search, Solver};
use games::*;
use std::time::Duration;

/// Sets up a search in the way that has this `number`.
fn set_up<G: foregone::Game>(search: Search<'_, G>, number: u64) -> Search<'_, G> {
    // No game here is large, so a search that never ends fails instead.
    let search = search.max_positions(20_000_000);
    match number % 5 {
        0 => search,
        1 => search.__eager().threads(1).memory(1 << 13),
        2 => search.__eager().threads(3),
        3 => search.__eager().threads(1).memory(1 << 11),
        _ => search.__eager().threads(2).memory(1 << 12),
    }
}

/// Asks about every position of many atlases, in a random order, and gives the values that it met.
macro_rules! compare {
    ($game:ident, $params:ident, $value:ident, $solve:ident, $solve_from:ident, $wins:expr, $atlas:expr) => {{
        let mut values = Vec::new();
        for seed in seeds(0..60) {
            let rng = &mut Rng::with_seed(seed);
            let atlas: Atlas = $atlas(rng);
            let params = $params { towns: &atlas.towns, roads: &atlas.roads };
            let table = Solver::new().$solve::<$game>(params).unwrap();
            let mut entries = Vec::from_iter(table.iter());
            let endgame = Solver::new().$solve_from(params, &[entries[entries.len() * 3 / 4].0]).unwrap();
            assert!(endgame.iter().all(|entry| entries.contains(&entry)), "seed {seed}");
            let new = || {
                let search = set_up(Search::<$game>::new(params).unwrap(), seed);
                if seed % 3 == 0 { search.with_table(&endgame) } else { search }
            };
            let mut search = new();
            rng.shuffle(&mut entries);
            for (mut position, value) in entries.into_iter().take(24) {
                position.sides.rotate_left(rng.usize(..2));
                let context = || format!("seed {seed}, {position:?} in {atlas:?}");
                let first = rng.u8(..);
                for question in 0..6 {
                    if seed % 4 == 0 {
                        search = new();
                    }
                    match first.wrapping_add(question) % 6 {
                        0 => assert_eq!(search.$value(&position), Ok(value), "{}", context()),
                        1 => assert_eq!(search.wins(&position), Ok($wins(value)), "{}", context()),
                        2 => assert_eq!(
                            search.best_move(&position),
                            Ok(table.best_move(&position)),
                            "{}",
                            context()
                        ),
                        3 => assert_eq!(
                            search.rated(&position),
                            Ok(table.rated(&position).collect()),
                            "{}",
                            context()
                        ),
                        4 => assert_eq!(
                            search.line(&position),
                            Ok(table.line(&position).collect()),
                            "{}",
                            context()
                        ),
                        _ => {
                            let advice =
                                search.advise(&position, Duration::from_micros(rng.u64(..400))).unwrap();
                            let moves = Vec::from_iter(table.moves(&position));
                            assert_eq!(advice.is_some(), !moves.is_empty(), "{}", context());
                            assert!(
                                advice.is_none_or(|advice| moves.contains(&advice.choice)),
                                "{}",
                                context()
                            );
                            if let (Some(advice), Some(best)) = (advice, table.best_move(&position)) {
                                assert!(!advice.is_proved || advice.choice == best, "{}", context());
                            }
                        }
                    }
                }
                values.push(value);
            }
        }
        values
    }};
}

macro_rules! outcomes {
    ($game:ident, $params:ident, $atlas:expr) => {
        let outcomes = compare!($game, $params, outcome, solve, solve_from, Outcome::is_win, $atlas);
        let long = outcomes.iter().filter(|outcome| outcome.plies() > Some(2)).count();
        let drawn = outcomes.iter().filter(|outcome| outcome.is_draw()).count();
        assert!(long > 20 && drawn > 20, "{long} are long and {drawn} drawn");
    };
}

macro_rules! scores {
    ($game:ident, $params:ident, $atlas:expr) => {
        let scores =
            compare!($game, $params, score, solve_scores, solve_scores_from, |score| score > Some(0), $atlas);
        assert!(scores.iter().filter(|score| score.is_some_and(|score| score < 0)).count() > 50);
    };
}

fn plain(rng: &mut Rng) -> Atlas {
    Atlas::new(rng, Gains::None)
}

fn bounded(rng: &mut Rng, gains: Gains) -> Atlas {
    let mut atlas = Atlas::new(rng, gains);
    atlas.bound(rng, gains != Gains::None);
    atlas
}

#[test]
fn outcomes_of_two_players_are_the_tables() {
    outcomes!(Contest, ContestParams, plain);
    outcomes!(Race, RaceParams, plain);
    outcomes!(Misere, MisereParams, plain);
    outcomes!(NativeContest, NativeContestParams, plain);
}

#[test]
fn outcomes_of_puzzles_are_the_tables() {
    outcomes!(Maze, MazeParams, plain);
    outcomes!(GuidedMaze, GuidedMazeParams, |rng| bounded(rng, Gains::None));
}

#[test]
fn scores_of_two_players_are_the_tables() {
    scores!(Duel, DuelParams, |rng| Atlas::new(rng, Gains::BetweenCycles));
}

#[test]
fn scores_of_puzzles_are_the_tables() {
    scores!(Errand, ErrandParams, |rng| Atlas::new(rng, Gains::WithCosts));
    scores!(GuidedErrand, GuidedErrandParams, |rng| bounded(rng, Gains::WithCosts));
    scores!(Toll, TollParams, |rng| Atlas::new(rng, Gains::WithCosts));
}
