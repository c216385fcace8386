//! The command's machine code, held to the interpreter.
#![cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]

use crate::generate::RandomGame;
use crate::rewritten::{EDGES, operation, slot};
use crate::{analysis, cells, compile, dump, seeds};
use foregone_engine::model::arithmetic::Operator;
use foregone_engine::solve::Strategy;
use foregone_rules::game::{Constant, Game};
use foregone_rules::ir::{Base, Expr, Place, Stmt};
use foregone_rules::vm::{MachineCode, Program, Routine};
use foregone_workbench::analysis::Analysis;
use std::sync::Arc;

fn with_code<'a>(compiled: &'a (Game, Program), strategy: Strategy) -> Analysis<'a> {
    let mut analysis = analysis(compiled, strategy);
    analysis.use_machine_code(&*foregone_jit::at_once(&compiled.0));
    analysis
}

/// The machine code by itself, for the default params.
fn code_of(game: &Game) -> Arc<dyn MachineCode> {
    let params = Constant::row(game.params.iter().flat_map(|param| &param.default)).unwrap();
    let code = foregone_jit::at_once(game).for_params(&params);
    code.note_interpreted(1);
    code
}

#[test]
fn tables_faults_and_witnesses_are_those_of_the_interpreter() {
    for seed in seeds(0..40) {
        let text = RandomGame::new(seed).describe("");
        let compiled = compile(&text);
        let expected = dump(&mut analysis(&compiled, Strategy::Plain));
        let mut quick = with_code(&compiled, Strategy::Eager);
        assert_eq!(dump(&mut quick), expected, "seed {seed}\n{text}");
    }
}

#[test]
fn operators_give_their_value_or_decline() {
    const CONSTANTS: [i64; 5] = [-1, 0, 3, 8, 63];
    let (mut game, _) =
        compile("#[game(start(Self { a: 0, b: 0 }), moves(M => {}))] struct G { a: i64, b: i64 }");
    for &operator in Operator::ALL {
        for right in CONSTANTS.map(Expr::Const).into_iter().chain([slot(1)]) {
            let assignment = Stmt::Assign(Place::new(Base::Position, 0), operation(operator, right));
            game.symmetries.push(vec![assignment, Stmt::Return(Expr::Const(0))]);
        }
    }
    let code = code_of(&game);
    let mut record = Vec::new();
    for body in 0..game.symmetries.len() {
        let operator = Operator::ALL[body / (CONSTANTS.len() + 1)];
        let constant = CONSTANTS.get(body % (CONSTANTS.len() + 1));
        for left in EDGES {
            for &right in constant.map_or(&EDGES[..], std::slice::from_ref) {
                let ran = code.run(Routine::Symmetry(body), &[left, right], &mut record, &mut 1000);
                let result = ran.map(|_| record[0]);
                let expected = operator.apply(left, right).ok();
                let may_decline = expected == Some(i64::MIN) && result.is_none();
                assert!(
                    result == expected || may_decline,
                    "{operator:?} of {left} and {right} is {result:?}"
                );
            }
        }
    }
}

/// Arrays in helpers, on the stack and wider than a copy in line, and more offers than there is room for at first.
const WIDE: &str = "#[game(
    scored,
    params(steps: &[i64] = &[1, 7, 11]),
    start(Self { cells: [1; 40] }),
    helpers(
        fn turned(row: [u8; 40], by: i64) -> [u8; 40] {
            let mut image = [0; 40];
            for k in 0..40 { image[(k + by) % 40] = row[k]; }
            image
        }
    ),
    moves(Turn(at in 0..40, chance step in steps.iter()) if cells[at] > 0 => {
        cells[at] = (cells[at] + at) % 5;
        cells = turned(turned(cells, at), *step);
        weight(cells[0] + *step % 7);
        gain(cells[3]);
        if cells[1] == 2 { play_again(); }
    }),
)] struct G { cells: [u8; 40] }";

const SPLITS: &str = "#[game(
    grundy,
    moves(Cut(at in 1..n) => split(Self { n: at }, Self { n: n - at - 1 }), Take if n > 0 => n -= 1),
)] struct G { #[range(0..=12)] n: u8 }";

#[test]
fn play_in_the_examples_is_that_of_the_interpreter() {
    let games: [(&str, Option<&[i64]>); 8] = [
        (include_str!("../../examples/connect_four/game.rs"), None),
        (include_str!("../../examples/kalah/game.rs"), None),
        (include_str!("../../examples/tic_tac_toe.rs"), None),
        (include_str!("../../examples/eight_puzzle.rs"), None),
        (include_str!("../../examples/king_and_rook/game.rs"), Some(&[0, 9, 63, 0])),
        (include_str!("../../examples/pig/game.rs"), Some(&[0, 0, 0])),
        (SPLITS, Some(&[12])),
        (WIDE, None),
    ];
    let mut rng = fastrand::Rng::with_seed(1);
    for (text, start) in games {
        let compiled = compile(text);
        let code = code_of(&compiled.0);
        let mut slow = analysis(&compiled, Strategy::Plain);
        let mut quick = with_code(&compiled, Strategy::Plain);
        let start = start.map_or_else(|| any_start(&mut slow), <[i64]>::to_vec);
        let mut position = start.clone();
        for _ in 0..60 {
            assert_eq!(
                quick.arbiter.status(&position),
                slow.arbiter.status(&position),
                "{position:?}\n{text}"
            );
            assert_eq!(quick.arbiter.key(&position), slow.arbiter.key(&position), "{position:?}\n{text}");
            let successors = slow.successors(&position).unwrap();
            assert_eq!(quick.successors(&position).unwrap(), successors, "{position:?}\n{text}");
            let Some(successor) = rng.choice(successors) else {
                position = start.clone();
                continue;
            };
            for routine in [Routine::Judge, Routine::Moves] {
                let ran = code.run(routine, &position, &mut Vec::new(), &mut { i64::MAX });
                assert!(ran.is_some(), "{routine:?} is left to the interpreter in {position:?}\n{text}");
            }
            position = successor.position[..start.len()].to_vec();
        }
    }
}

fn any_start(analysis: &mut Analysis<'_>) -> Vec<i64> {
    analysis.only_start().unwrap().expect("the game has one start")
}

#[test]
fn other_params_get_other_code() {
    let compiled = compile(
        "#[game(params(take: i64 = 2), moves(Take(k in 1..=take) if n >= k => n -= k))] struct G { #[range(0..30)] n: i64 }",
    );
    let mut quick = with_code(&compiled, Strategy::Plain);
    for take in [2, 3, 4] {
        quick.set_params(vec![take]);
        for (position, outcome) in cells(&mut quick).unwrap() {
            assert_eq!(outcome.unwrap().is_loss(), position[0] % (take + 1) == 0);
        }
    }
}

#[test]
fn a_loop_that_runs_away_is_declined() {
    let (game, _) = compile(
        "#[game(start(Self { n: 0 }), moves(Count => { for k in 0..n { n ^= k % 2; } }))] struct G { n: i64 }",
    );
    let code = code_of(&game);
    let mut steps_left = 10_000;
    assert!(code.run(Routine::Moves, &[1000], &mut Vec::new(), &mut steps_left).is_some());
    assert!((9000..9990).contains(&steps_left), "{steps_left}");
    assert_eq!(code.run(Routine::Moves, &[1 << 60], &mut Vec::new(), &mut steps_left), None);
}
