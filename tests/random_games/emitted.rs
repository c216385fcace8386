//! The emitted code and the `const` tables, held to the interpreter, with and without optimisation.

use crate::generate::RandomGame;
use crate::scratch_crate::ScratchCrate;
use crate::{analysis, boards, compile, dump, families, seeds};
use foregone_engine::model::board::Board;
use foregone_engine::solve::Strategy;
use std::ops::Range;

const HARNESS: &str = r#"
use foregone::{Game, Solver, Table};
use foregone_engine::solve::Strategy;

#[derive(Debug)]
pub enum Mark { A, B, C }

fn dump<G: Game + std::fmt::Debug>(table: &Table<G>) {
    let show = |position: &G| format!("{position:?}").replace("mark: ", "mark: Mark::").replace("turn: ", "turn: Mark::");
    for (position, outcome) in table.iter() {
        let moves: Vec<_> = table.moves(&position).map(|choice| format!("{choice} {}", show(&table.play(&position, choice).unwrap()))).collect();
        println!("{} {outcome} {moves:?} {:?}", show(&position), table.best_move(&position).map(|choice| choice.to_string()));
    }
}

fn draw<G: Game>(table: &Table<G>, params: G::Params<'_>) {
    let (first, _) = table.iter().next().unwrap();
    println!("{:?}", foregone::Referee::<G>::new(params).unwrap().show(&first).ok());
}

fn give_up_in_time() {
    std::thread::spawn(|| {
        std::thread::sleep(std::time::Duration::from_secs(120));
        eprintln!("a game never ends");
        std::process::exit(1);
    });
}

fn solve<G: Game + std::fmt::Debug>(params: G::Params<'_>) {
    for (strategy, threads) in [(Strategy::Plain, 1), (Strategy::Eager, 1), (Strategy::Eager, 3)] {
        match Solver::new().__strategy(strategy).threads(threads).solve::<G>(params) {
            Ok(table) => dump(&table),
            Err(error) => println!("{:?}: {error}", error.kind()),
        }
    }
}
"#;

#[test]
fn emitted_code_and_const_tables_agree_with_the_interpreter() {
    compare("random-games", "", seeds(0..66), &families::expansions());
}

#[test]
fn optimised_code_agrees_with_the_interpreter() {
    compare("optimised-games", &optimised("optimised-games", 3), seeds(66..70), STRIP);
}

/// Project Euler 306: the first player wins on 40 of the strips of up to 50 squares. With `<` as the test of its
/// binder's loop, Rust 1.95 compiles that loop without an exit.
const STRIP: &str = "
mod more {
    #[foregone::game(
        grundy,
        runtime_only,
        params(n: u32),
        moves(Paint(at in 0..len.saturating_sub(1)) => split(Self { len: at }, Self { len: len - at - 2 })),
    )]
    struct Strip {
        #[range(0..=n)]
        len: u32,
    }

    pub fn check() {
        let table = Strip::solve_grundy(StripParams { n: std::hint::black_box(50) }).unwrap();
        assert_eq!(table.iter().filter(|&(_, value)| value > 0).count(), 40);
    }
}
";

/// A profile that optimises the games, with the solvers that are compiled for them, and builds no dependency again.
fn optimised(package: &str, level: u8) -> String {
    format!(
        "[profile.dev.package.{package}]\nopt-level = {level}\ndebug-assertions = false\noverflow-checks = false"
    )
}

/// All the games go into one crate, which keeps this quick. `more` is a module of that name, with a `check` of its own.
fn compare(package: &str, profile: &str, seeds: Range<u64>, more: &str) {
    let mut program = HARNESS.to_owned();
    let mut calls = String::new();
    let mut expected = Vec::new();
    for seed in seeds {
        let game = RandomGame::new(seed);
        let (show, _) = boards::clause(&game, seed);
        let compiled = compile(&game.describe(&show));
        let mut analysis = analysis(&compiled, Strategy::Plain);
        let result = dump(&mut analysis);
        let text = game.describe(if result.is_ok() { &show } else { "runtime_only" });
        if result.is_ok() && seed % 4 == 2 {
            let mut first = vec![0; compiled.0.schema.width()];
            analysis.main_table().unwrap().seek(0, &mut first);
            let board = analysis.grids(&first).map(|grids| Board::new(grids, &[], &[]));
            expected
                .push((seed, format!("{:?}", board.ok().map(|board| board.text(&|_, cell| cell.into())))));
            calls += &format!("draw(g{seed}::G::TABLE, g{seed}::G::PARAMS);\n");
        }
        program += &format!("pub mod g{seed} {{\n#[allow(unused_imports)]\nuse super::Mark;\n{text}}}\n");
        calls += &format!("solve::<g{seed}::G>(g{seed}::G::PARAMS);\n");
        if result.is_ok() {
            calls += &format!("dump(g{seed}::G::TABLE);\n");
        }
        let (times, lines) =
            result.map_or_else(|error| (3, vec![format!("{:?}: {error}", error.kind())]), |lines| (4, lines));
        expected.extend(std::iter::repeat_n(lines, times).flatten().map(|line| (seed, line)));
    }
    program += more;
    program += &format!("fn main() {{\ngive_up_in_time();\nmore::check();\n{calls}}}\n");
    let engine = concat!(env!("CARGO_MANIFEST_DIR"), "/engine");
    let manifest = format!(
        "[dependencies]\nforegone = {{ path = {{core}} }}\nforegone-engine = {{ path = {engine:?} }}\n{profile}"
    );
    let output = ScratchCrate::new(package, 2024, &manifest, &[("main.rs", &program)]).cargo("run");
    for (line, (seed, expected)) in output.lines().zip(&expected) {
        assert_eq!(line, expected, "seed {seed}");
    }
    assert_eq!(output.lines().count(), expected.len());
}
