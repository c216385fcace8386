//! Saved tables: their sizes, and what reading them costs.

use super::{Topic, heaps};
use crate::games::connect_four::{ConnectFour, ConnectFourParams};
use crate::games::quixo::Quixo;
use crate::measure::{Sample, child, quickest, race, report};
use crate::package::{Package, target, workspace};
use crate::print;
use foregone::{Game, Solver, Table};
use foregone_example_firmware::TicTacToe;
use std::hint::black_box;
use std::path::PathBuf;

pub const TOPIC: Topic = Topic {
    rows: &[("saved-sizes", sizes), ("saved-reading", reading), ("saved-build", build)],
    work: &[
        ("saved-solve", |width| report(|| solve(width), |table| table.len().to_string())),
        ("saved-open", |width| report(|| load(width), |table| table.len().to_string())),
        ("saved-lookup-plain", |width| look_up(&solve(width))),
        ("saved-lookup-small", |width| look_up(&load(width))),
    ],
};

const LOOKUPS: usize = 1 << 17;

fn solve(width: u32) -> Table<ConnectFour> {
    ConnectFour::solve(ConnectFourParams { width: width as u8, height: 4 }).unwrap()
}

fn file(width: u32) -> PathBuf {
    target().join(format!("connect-four-{width}x4.fgt"))
}

fn load(width: u32) -> Table<ConnectFour> {
    Table::load(file(width)).unwrap()
}

fn size<G: Game>(name: &str, table: &Table<G>) {
    let bytes = table.to_bytes().len();
    print::row(
        &format!("saved, {name}"),
        &format!("{bytes} bytes"),
        &format!("solved table: {} bytes", table.size_in_bytes()),
        &format!("{:.3} bytes a position", bytes as f64 / table.len() as f64),
    );
}

fn sizes() {
    size("tic-tac-toe with symmetry", &TicTacToe::solve().unwrap());
    size("two heaps, goal 2000", &heaps::solve(2000));
    size("Connect Four 5x4", &solve(5));
    size("Quixo 4x4", &Solver::new().max_positions(1 << 32).solve::<Quixo>(()).unwrap());
}

/// Sums the distances of positions that are drawn at random from the table.
fn look_up(table: &Table<ConnectFour>) {
    let all: Vec<_> = table.iter().map(|(position, _)| position).collect();
    let mut rng = fastrand::Rng::with_seed(1);
    let positions: Vec<_> = (0..LOOKUPS).map(|_| all[rng.usize(..all.len())]).collect();
    let plies = |position| u64::from(table.outcome(position).unwrap().plies().unwrap_or(0));
    report(|| black_box(&positions).iter().map(plies).sum::<u64>(), |sum| sum.to_string());
}

fn reading() {
    for width in [4, 5] {
        solve(width).save(file(width)).unwrap();
        let [small, plain] =
            race(3, [&|| child("saved-lookup-small", width), &|| child("saved-lookup-plain", width)]);
        let each = |sample: &Sample| format!("{:.0} ns", sample.seconds * 1e9 / LOOKUPS as f64);
        print::row(
            &format!("`outcome()` at random, saved Connect Four {width}x4"),
            &each(&small),
            &format!("solved table: {}", each(&plain)),
            &format!("{:.2}x its time", small.seconds / plain.seconds),
        );
    }
    let [opening, solving] = race(3, [&|| child("saved-open", 5), &|| child("saved-solve", 5)]);
    print::cost("`load`, Connect Four 5x4", &opening, ("`solve`", &solving));
}

/// What `table = "…"` and solving in the macro each add to a debug build.
fn build() {
    solve(5).save(file(5)).unwrap();
    let rules = std::fs::read_to_string(workspace().join("examples/connect_four/game.rs")).unwrap();
    let package = |name, clause: &str, length| {
        let game = rules.replace("runtime_only,", clause).replace("width: u8 = 4", "width: u8 = 5");
        let package =
            Package::with_foregone(name, &format!("{game}fn main() {{ println!(\"{{}}\", {length}); }}"));
        assert_eq!(package.cargo(&["run"]).answer, "3945711");
        package
    };
    let count = "ConnectFour::TABLE.iter().count()";
    let bare = package("saved-bare", "runtime_only,", "3945711");
    let from_file = package("saved-from-file", &format!("table = {:?},", file(5)), count);
    let solving = package("saved-solving", "max_steps = 100_000_000_000,", count);

    let [bare, from_file] =
        quickest(3, [&|| bare.rebuild(&["-p", "timed"]), &|| from_file.rebuild(&["-p", "timed"])]);
    let added = |build: Sample| Sample { seconds: build.seconds - bare.seconds, ..build };
    let solving = added(solving.rebuild(&["-p", "timed"]));
    print::cost(
        "what `table` adds to a debug build, Connect Four 5x4",
        &added(from_file),
        ("solving in the macro", &solving),
    );
}
