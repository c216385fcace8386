//! Where the rules look like Rust, they give what Rust gives. Each random expression is compiled twice, as a helper and as
//! a plain method: the interpreter and the emitted code must give the method's value, and fault where it panics.

mod expressions;
mod typed;

use crate::scratch_crate::ScratchCrate;
use crate::{analysis, compile, seeds};
use expressions::Grammar;
use foregone_engine::solve::Strategy;

const IN_ONE_GAME: usize = 40;

/// The values of `a`, `b` and `row`.
const INPUTS: [(i64, i64, [i64; 4]); 8] = [
    (0, 0, [0, 0, 0, 0]),
    (1, 2, [3, 1, 4, 1]),
    (2, 1, [-2, 0, 2, 5]),
    (3, -1, [1, 1, 0, -3]),
    (-1, 3, [4, 3, 2, 1]),
    (4, 4, [2, 7, 1, 8]),
    (-2, 0, [0, 1, 0, 1]),
    (0, -2, [5, -5, 6, 2]),
];

const HARNESS: &str = r#"
#![allow(warnings, unconditional_panic, arithmetic_overflow)]

macro_rules! report {
    ($module:ident, $count:expr) => {
        let referee = foregone::Referee::<$module::G>::new(()).unwrap();
        for which in 0..$count {
            for (a, b, row) in INPUTS {
                let position = $module::G { which, a, b, row };
                let by_rustc = std::panic::catch_unwind(|| position.chosen()).ok();
                let emitted = referee.moves(&position).ok().map(|moves| {
                    let $module::GMove::Give { value } = moves[0];
                    value
                });
                println!("{by_rustc:?} {emitted:?}");
            }
        }
    };
}
"#;

/// A game whose one move is named for the value of one of `expressions`.
fn module(number: usize, expressions: &[String]) -> String {
    let mut functions = String::new();
    let mut arms = String::new();
    for (which, expression) in expressions.iter().enumerate() {
        functions += &format!(
            "fn e{which}(&self) -> i64 {{ let Self {{ a, b, row, .. }} = *self; let (x, y) = (a + 1, row[2]); {expression} }}\n"
        );
        arms += &format!("{which} => self.e{which}(), ");
    }
    functions += &format!("pub fn chosen(&self) -> i64 {{ match self.which {{ {arms} _ => 0 }} }}\n");
    format!(
        "#[foregone::game]
        mod g{number} {{
            const LIMIT: i64 = 3;
            const PRIMES: [i64; 4] = [2, 3, 5, 7];
            const HOME: Spot = Spot {{ x: 1, y: -1 }};
            #[derive(Clone, Copy, PartialEq, PartialOrd)]
            enum Mark {{ A = -1, B, C = 4 }}
            #[derive(Clone, Copy, PartialEq, PartialOrd)]
            struct Spot {{ x: i64, y: i64 }}
            #[game(
                runtime_only,
                start(Self {{ which: 0, a: 0, b: 0, row: [0; 4] }}),
                helpers({functions}),
                moves(Give(value in [self.chosen()]) => {{}}),
            )]
            #[derive(Clone, Copy)]
            pub struct G {{ pub which: usize, pub a: i64, pub b: i64, pub row: [i64; 4] }}
            impl G {{ {functions} }}
        }}\n"
    )
}

/// What the interpreter gives for each of the first `count` expressions of `module`, on each input.
fn interpreted(module: &str, count: usize) -> Vec<Option<i64>> {
    let compiled = compile(module);
    let mut analysis = analysis(&compiled, Strategy::Plain);
    let positions =
        (0..count as i64).flat_map(|which| INPUTS.map(|(a, b, row)| [&[which, a, b], &row[..]].concat()));
    positions.map(|position| Some(analysis.successors(&position).ok()?[0].binders[0])).collect()
}

#[test]
fn expressions_give_what_rustc_gives() {
    let grammar = Grammar::read(include_str!("grammar.txt"), '-');
    let expressions: Vec<String> = seeds(0..220).map(|seed| grammar.integer(seed)).collect();

    let mut program = format!("{HARNESS}const INPUTS: [(i64, i64, [i64; 4]); 8] = {INPUTS:?};\n");
    let mut calls = String::new();
    let mut values = Vec::new();
    for (number, expressions) in expressions.chunks(IN_ONE_GAME).enumerate() {
        let module = module(number, expressions);
        values.extend(interpreted(&module, expressions.len()));
        program += &module;
        calls += &format!("report!(g{number}, {});\n", expressions.len());
    }
    program += &format!("fn main() {{\nstd::panic::set_hook(Box::new(|_| {{}}));\n{calls}}}\n");
    let manifest = "[dependencies]\nforegone = { path = {core} }";
    let output = ScratchCrate::new("like-rustc", 2024, manifest, &[("main.rs", &program)]).cargo("run");

    assert_eq!(output.lines().count(), values.len());
    let differences = output
        .lines()
        .zip(&values)
        .enumerate()
        .filter(|(_, (line, value))| *line != format!("{value:?} {value:?}"));
    let differences = differences.map(|(at, (line, value))| {
        let expression = &expressions[at / INPUTS.len()];
        let input = INPUTS[at % INPUTS.len()];
        format!(
            "{expression}\n    on {input:?} rustc, emitted code and the interpreter give {line} {value:?}\n"
        )
    });
    let differences: String = differences.take(40).collect();
    assert!(differences.is_empty(), "{differences}");

    let faults = values.iter().filter(|value| value.is_none()).count();
    assert!(faults > 0 && faults < values.len() / 4, "{faults} of {} are faults", values.len());
}
