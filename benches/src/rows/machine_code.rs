//! The command, which compiles a large game as it runs, beside `solve` for the same file.

use super::Topic;
use super::command::{build_command, foregone};
use crate::games::tiles::{Tiles, TilesParams};
use crate::measure::{Sample, child, quickest, report};
use crate::package::{source, workspace};
use crate::print;
use crate::summary::positions;
use std::path::Path;

pub const TOPIC: Topic = Topic {
    rows: &[("machine-code", machine_code), ("tiles", tiles_growth)],
    work: &[("tiles", |goal| {
        report(|| Tiles::solve(TilesParams { goal: goal as u8 }).unwrap(), |table| table.len().to_string());
    })],
};

fn machine_code() {
    build_command();
    let connect_four = workspace().join("examples/connect_four/game.rs");
    let puzzles = source("games/puzzles.rs");
    beside_solve("Connect Four 5x5", &connect_four, "--set width=5 --set height=5", &|| {
        child("connect-four", 55)
    });
    beside_solve("the pocket cube", &puzzles, "--game PocketCube", &|| child("cube", 0));
    beside_solve("peg solitaire", &puzzles, "--game PegSolitaire", &|| child("pegs", 0));
    beside_solve("2048 on 3x3, to 64", &source("games/tiles.rs"), "--set goal=6", &|| child("tiles", 6));
}

fn beside_solve(game: &str, file: &Path, flags: &str, solve: &dyn Fn() -> Sample) {
    let file = file.display().to_string();
    let words: Vec<&str> =
        ["solve", &file, "--max-positions", "2147483648"].into_iter().chain(flags.split(' ')).collect();
    let [command, compiled] =
        quickest(1, [&|| foregone(&words, |json| json["positions"].to_string()), solve]);
    assert_eq!(positions(&command), positions(&compiled), "the answers differ");
    print::cost(&format!("`foregone solve`, {game}"), &command, ("`solve`", &compiled));
}

fn tiles_growth() {
    let [small, large] = quickest(2, [&|| child("tiles", 5), &|| child("tiles", 7)]);
    print::growth("2048 on 3x3, to 32 and 128", (&small, positions(&small)), (&large, positions(&large)));
}
