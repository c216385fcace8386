//! Large games that are explored from a start, beside solvers written for each.

use super::Topic;
use crate::baselines::{peg_solitaire, pocket_cube, quixo};
use crate::games::puzzles::{PegSolitaire, PocketCube, WaterInAnyOrder, WaterSortedByHand};
use crate::games::quixo::Quixo;
use crate::measure::{child, quickest, race, report};
use crate::package::{Package, workspace};
use crate::print::{self, memory};
use crate::summary::{outcomes, positions, solve, summary};
use foregone::{Outcome, Solver};

pub const TOPIC: Topic = Topic {
    rows: &[
        ("cube", || beside("the pocket cube", "cube", "tables of turns")),
        ("quixo", || beside("Quixo 4x4, symmetry assumed", "quixo", "bitboards and FxHashMap")),
        ("proof", proof),
        ("pegs", || beside("peg solitaire", "pegs", "bitboards and FxHashMap")),
        ("any-order", any_order),
        ("const-board", const_board),
    ],
    work: &[
        ("cube", |_| solve::<PocketCube>(PocketCube::PARAMS, 0)),
        ("cube-by-hand", |_| {
            let won = |plies: u8| Outcome::Win { plies: plies.into() };
            report(pocket_cube::solve, |distances| summary(distances.into_iter().map(won)));
        }),
        ("quixo", |_| solve_quixo(false)),
        ("quixo-proved", |_| solve_quixo(true)),
        ("quixo-by-hand", |_| report(quixo::solve, |outcomes| summary(outcomes.into_iter()))),
        ("water", |_| solve::<WaterInAnyOrder>((), 0)),
        ("water-by-hand", |_| solve::<WaterSortedByHand>((), 0)),
        ("pegs", |_| solve::<PegSolitaire>((), 0)),
        ("pegs-by-hand", |_| {
            report(peg_solitaire::solve, |layers| {
                summary(layers.into_iter().flat_map(|layer| layer.into_values()))
            });
        }),
    ],
};

fn solve_quixo(is_proved: bool) {
    let mut solver = Solver::new().max_positions(1 << 32).check_symmetry(is_proved);
    report(|| solver.solve::<Quixo>(()).unwrap(), |table| summary(outcomes(&table)));
}

fn proof() {
    let [proved, assumed] = race(1, [&|| child("quixo-proved", 0), &|| child("quixo", 0)]);
    print::cost("`solve`, Quixo 4x4, symmetry proved", &proved, ("assumed", &assumed));
}

fn any_order() {
    let [declared, by_hand] = race(9, [&|| child("water", 0), &|| child("water-by-hand", 0)]);
    print::cost("`solve`, water sort with `any_order`", &declared, ("sorting in the move", &by_hand));
}

fn beside(game: &str, work: &str, baseline: &str) {
    let [ours, by_hand] = race(1, [&|| child(work, 0), &|| child(&format!("{work}-by-hand"), 0)]);
    print::cost(&format!("`solve`, {game}"), &ours, (baseline, &by_hand));
    let each = format!("{:.1} bytes an entry", ours.bytes / positions(&ours));
    print::row("its peak memory", &memory(&ours), &memory(&by_hand), &each);
}

/// A debug build with the table of Connect Four 4x4, and one with that of 1x1.
fn const_board() {
    const MAIN: &str = "fn main() { println!(\"{}\", ConnectFour::POSITIONS); }";
    let game =
        std::fs::read_to_string(workspace().join("examples/connect_four/game.rs")).expect("it is there");
    let [whole, empty] = [(4, "161029"), (1, "2")].map(|(side, positions)| {
        let text = game.replace("runtime_only,", "").replace("u8 = 4", &format!("u8 = {side}")) + MAIN;
        let package = Package::with_foregone(&format!("board-{side}"), &text);
        assert_eq!(package.cargo(&["run"]).answer, positions);
        package
    });
    let [whole, empty] =
        quickest(5, [&|| whole.rebuild(&["-p", "timed"]), &|| empty.rebuild(&["-p", "timed"])]);
    print::row(
        "`const` table, Connect Four 4x4: a debug build",
        &print::time(&whole),
        &format!("the same for 1x1: {}", print::time(&empty)),
        &format!("adds {:.2} s", whole.seconds - empty.seconds),
    );
}
