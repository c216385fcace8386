//! Each fast path against the plain solver, on a game that it is meant for.

use super::Topic;
use crate::games::connect_four::ConnectFour;
use crate::games::lines::{ThreeHeaps, ThreeHeapsParams};
use crate::games::puzzles::PocketCube;
use crate::games::two_heaps::{TwoHeaps, TwoHeapsParams};
use crate::games::{Halving, HalvingParams, Ring, RingParams, Scatter, ScatterParams};
use crate::measure::{child, race, report};
use crate::print;
use crate::summary::{outcomes, summary};
use foregone::{Game, Solver};
use foregone_engine::solve::{FAST_PATHS, Strategy};

pub const TOPIC: Topic = Topic {
    rows: &[("fast-paths", beside_plain)],
    work: &[
        ("fast-path", |number| run(number, Strategy::Only(FAST_PATHS[number as usize]))),
        ("plain-path", |number| run(number, Strategy::Plain)),
    ],
};

/// A game for the fast path of this name, and how to solve it.
fn game_for(path: &str) -> (&'static str, fn(Strategy)) {
    match path {
        "lines" => ("three heaps", |by| solve::<ThreeHeaps>(ThreeHeapsParams { largest: 60 }, by)),
        "runs" => ("two heaps", |by| solve::<TwoHeaps>(TwoHeapsParams { goal: 3000 }, by)),
        "layers" => ("Connect Four 5x4", |by| solve::<ConnectFour>(ConnectFour::PARAMS.with_width(5), by)),
        "breadth_first" => ("the pocket cube", |by| solve::<PocketCube>(PocketCube::PARAMS, by)),
        "depth_first" => {
            ("take 1 or halve", |by| solve::<Halving>(HalvingParams { largest: 10_000_000 }, by))
        }
        "bitwise" => ("steps round a ring", |by| solve::<Ring>(RingParams { cells: 4_000_000 }, by)),
        "rounds" => ("jumps round a ring", |by| solve::<Scatter>(ScatterParams { cells: 20_000_000 }, by)),
        _ => panic!("the fast path `{path}` needs a game to be measured on"),
    }
}

fn run(number: u32, strategy: Strategy) {
    game_for(FAST_PATHS[number as usize]).1(strategy);
}

fn solve<G: Game>(params: G::Params<'_>, strategy: Strategy) {
    let work = || Solver::new().__strategy(strategy).solve::<G>(params).unwrap();
    report(work, |table| summary(outcomes(&table)));
}

fn beside_plain() {
    for (number, path) in (0..).zip(FAST_PATHS) {
        let [fast, plain] = race(2, [&|| child("fast-path", number), &|| child("plain-path", number)]);
        let both = |sample| format!("{}, {}", print::time(sample), print::memory(sample));
        print::row(
            &format!("fast path `{path}`, {}", game_for(path).0),
            &both(&fast),
            &format!("the plain solver: {}", both(&plain)),
            &format!(
                "{} its time, {} its memory",
                print::ratio(fast.seconds / plain.seconds),
                print::ratio(fast.bytes / plain.bytes)
            ),
        );
    }
}
