//! How the cost of outcomes grows with the game.

use super::Topic;
use crate::games::lines::{ThreeHeaps, ThreeHeapsParams};
use crate::games::{
    ExploredHeaps, ExploredHeapsParams, Halving, HalvingParams, Ring, RingParams, Scatter, ScatterParams,
};
use crate::measure::{child, quickest};
use crate::print;
use crate::summary::{positions, solve};

pub const TOPIC: Topic = Topic {
    rows: &[("growth", growth)],
    work: &[
        ("halving", |largest| solve::<Halving>(HalvingParams { largest }, 0)),
        ("three-heaps", |largest| solve::<ThreeHeaps>(ThreeHeapsParams { largest }, 0)),
        ("scatter", |cells| solve::<Scatter>(ScatterParams { cells }, 0)),
        ("ring", |cells| solve::<Ring>(RingParams { cells }, 0)),
        ("explored", |goal| solve::<ExploredHeaps>(ExploredHeapsParams { goal }, 0)),
    ],
};

fn growth() {
    let cases = [
        ("two heaps", "heaps", 6000, 19_000),
        ("any amount from three heaps", "three-heaps", 138, 299),
        ("take 1 or halve", "halving", 10_000_000, 100_000_000),
        ("jumps round a ring", "scatter", 2_000_000, 20_000_000),
        ("steps round a ring", "ring", 2_000_000, 20_000_000),
        ("two heaps from (1, 1)", "explored", 1000, 3160),
        ("Connect Four 5x4 and 5x5", "connect-four", 54, 55),
    ];
    for (game, name, small, large) in cases {
        let [small, large] = quickest(2, [&|| child(name, small), &|| child(name, large)]);
        print::growth(game, (&small, positions(&small)), (&large, positions(&large)));
    }
}
