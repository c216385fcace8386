//! Random descriptions, on which the interpreter, the emitted code and a naive solver must agree: on every
//! position, move and outcome, and on every error with its witness.
//!
//! `FOREGONE_SEEDS=1000..9000` runs other seeds than the usual ones. With `FOREGONE_MACHINE_CODE=1`, machine code stands in
//! for the interpreter everywhere.

mod amounts;
mod boards;
mod emitted;
mod families;
mod generate;
mod lines;
mod machine_code;
#[path = "../support/naive.rs"]
mod naive;
mod native;
mod reference;
mod rewritten;
mod rustc;
#[path = "../support/scratch_crate.rs"]
mod scratch_crate;
mod search;
mod symmetry;
mod terms;
mod values;
mod wider;

use foregone::{Outcome, SolveError};
use foregone_engine::model::failure::{Advice, Failure};
use foregone_engine::model::rules::ValueKind;
use foregone_engine::solve::{FAST_PATHS, Strategy};
use foregone_rules::check::{Purpose, Symbols, check};
use foregone_rules::game::{Constant, Game};
use foregone_rules::syntax;
use foregone_rules::vm::Program;
use foregone_workbench::analysis::{Analysis, Settings};
use generate::RandomGame;
use std::collections::HashMap;
use std::ops::Range;

/// How often each fast path finished a table. `None` is the plain solver.
type Taken = HashMap<Option<&'static str>, usize>;

fn seeds(usual: Range<u64>) -> Range<u64> {
    let given = std::env::var("FOREGONE_SEEDS").ok();
    given
        .and_then(|text| text.split_once("..").and_then(|(a, b)| Some(a.parse().ok()?..b.parse().ok()?)))
        .unwrap_or(usual)
}

fn checked(text: &str) -> (Game, Symbols) {
    let source = syntax::find_games(text.parse().unwrap()).remove(0);
    check(&source.parse().unwrap(), Purpose::Macro).unwrap_or_else(|errors| panic!("{text}\n{errors:#?}"))
}

fn compile(text: &str) -> (Game, Program) {
    let (game, _) = checked(text);
    let program = Program::compile(&game);
    (game, program)
}

fn analysis<'a>((game, program): &'a (Game, Program), strategy: Strategy) -> Analysis<'a> {
    let params = Constant::row(game.params.iter().flat_map(|param| &param.default)).unwrap();
    let settings = Settings { strategy, ..Settings::RUN_TIME };
    let mut analysis = Analysis::new(game, program, params, settings);
    if std::env::var_os("FOREGONE_MACHINE_CODE").is_some() {
        analysis.use_machine_code(&*foregone_jit::at_once(game));
    }
    analysis
}

/// The same lines as `RandomGame::dump`.
fn dump(analysis: &mut Analysis<'_>) -> Result<Vec<String>, SolveError> {
    let schema = &analysis.game.schema;
    let mut lines = || -> Result<_, Failure> {
        let mut position = vec![0; schema.width()];
        let mut next = 0;
        let mut lines = Vec::new();
        while let Some(place) = analysis.table(ValueKind::Outcome)?.seek(next, &mut position) {
            let outcome = analysis.outcome(&position)?.unwrap();
            let steps = analysis.successors(&position)?;
            let moves = steps.iter().map(|step| {
                format!("{} {}", schema.choice(step.choice, &step.binders), schema.position(&step.position))
            });
            let best =
                analysis.best_move(&position, outcome)?.map(|step| schema.choice(step.choice, &step.binders));
            lines.push(format!(
                "{} {outcome} {:?} {best:?}",
                schema.position(&position),
                moves.collect::<Vec<_>>()
            ));
            next = place + 1;
        }
        assert_eq!(lines.len(), analysis.table(ValueKind::Outcome)?.len);
        Ok(lines)
    };
    lines().map_err(|failure| failure.explain(schema, Advice::RUN_TIME))
}

/// A position with its outcome.
type Entry = (Vec<i64>, Option<Outcome>);

/// Each entry of the table, or the error.
fn cells(analysis: &mut Analysis<'_>) -> Result<Vec<Entry>, SolveError> {
    let schema = &analysis.game.schema;
    let mut list = || -> Result<_, Failure> {
        let mut position = vec![0; schema.width()];
        let mut cells = Vec::new();
        let mut next = 0;
        while let Some(place) = analysis.table(ValueKind::Outcome)?.seek(next, &mut position) {
            cells.push((position.clone(), analysis.outcome(&position)?));
            next = place + 1;
        }
        Ok(cells)
    };
    list().map_err(|failure| failure.explain(schema, Advice::RUN_TIME))
}

#[test]
fn every_path_of_the_interpreter_agrees_with_the_naive_solver() {
    let mut taken = Taken::new();
    let mut errors = HashMap::new();
    for seed in seeds(0..700) {
        let game = RandomGame::new(seed);
        let text = game.describe("");
        let expected = game.solve();
        let compiled = compile(&text);
        let plain = dump(&mut analysis(&compiled, Strategy::Plain));
        match (&plain, expected) {
            (Ok(lines), Ok(solution)) => assert_eq!(*lines, game.dump(&solution), "seed {seed}\n{text}"),
            (Err(error), Err(reference::Mistake(kind, pieces))) => {
                let is_same =
                    error.kind() == kind && pieces.iter().all(|piece| error.to_string().contains(piece));
                assert!(is_same, "seed {seed}\n{text}\n{error}\nbut expected {kind:?} with {pieces:?}");
                *errors.entry(kind).or_insert(0) += 1;
            }
            (_, expected) => {
                panic!("seed {seed}\n{text}\n{:?}\nbut expected {:?}", plain.err(), expected.err())
            }
        }
        let expected = cells(&mut analysis(&compiled, Strategy::Plain));
        for strategy in FAST_PATHS.iter().copied().map(Strategy::EagerOnly).chain([Strategy::Eager]) {
            let mut eager = analysis(&compiled, strategy);
            assert_eq!(cells(&mut eager), expected, "{strategy:?}, seed {seed}\n{text}");
            if strategy != Strategy::Eager {
                *taken.entry(eager.fast_path).or_insert(0) += 1;
            }
        }
    }
    seeds(0..280).for_each(|seed| families::check_outcomes(seed, &mut taken));
    seeds(0..200).for_each(|seed| amounts::check_outcomes(seed, &mut taken));
    // The games must be varied enough to mean something.
    for &path in FAST_PATHS {
        assert!(taken.get(&Some(path)) >= Some(&30), "{taken:?}");
    }
    assert!(errors.len() >= 4, "{errors:?}");
}

#[test]
fn bounded_search_agrees_with_the_naive_solver_in_any_order() {
    for seed in seeds(0..150) {
        let game = RandomGame::new(seed);
        let Ok(solution) = game.solve() else { continue };
        let compiled = compile(&game.describe(""));
        let mut solved = analysis(&compiled, Strategy::Plain);
        let mut searching = analysis(&compiled, Strategy::Plain);
        let table = solved.table(ValueKind::Outcome).unwrap();
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut position = vec![0; compiled.0.schema.width()];
        let by_name: HashMap<_, _> = solution
            .positions
            .iter()
            .map(|position| (game.show(position), solution.outcomes[position]))
            .collect();
        for _ in 0..60 {
            let (Some(_), horizon) =
                (table.seek(rng.usize(..table.cells.count()), &mut position), rng.u32(..9))
            else {
                continue;
            };
            let expected = Some(by_name[&compiled.0.schema.position(&position)])
                .filter(|outcome| outcome.plies().is_some_and(|plies| plies <= horizon));
            assert_eq!(searching.outcome_within(&position, horizon.into()), Ok(expected), "seed {seed}");
        }
        assert!(searching.solved(ValueKind::Outcome).is_none());
    }
}
