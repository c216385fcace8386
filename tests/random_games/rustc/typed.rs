//! Every integer type at its edges, with the functions, operators and enums of a module. Where rustc gives a value the
//! rules give it too, or now and then a fault. Where it panics they may be lenient.

use super::expressions::Grammar;
use crate::scratch_crate::ScratchCrate;
use crate::{analysis, compile, seeds};
use foregone_engine::model::failure::Advice;
use foregone_engine::solve::Strategy;

const IN_ONE_GAME: usize = 40;
const TYPES: [&str; 12] =
    ["u8", "i8", "u16", "i16", "u32", "i32", "u64", "i64", "usize", "isize", "u64", "u8"];
const INPUTS: [(i64, i64); 8] = [(0, 0), (1, 2), (2, 1), (3, -1), (-1, 3), (4, 4), (-2, 0), (0, -2)];

const ITEMS: &str = "
    use std::{cmp::Ordering, ops::{BitOr, Not, Shl}};
    static WEIGHTS: [u8; 4] = weights();
    const fn weights() -> [u8; 4] {
        let (mut all, mut at) = ([0; 4], 0);
        while at < 4 { all[at] = (at * at % 7) as u8; at += 1; }
        all
    }
    fn larger<K: Ord>(one: K, other: K) -> K { if one < other { other } else { one } }
    fn turn<K: Copy>(row: &mut [K; 3]) { *row = [row[1], row[2], row[0]]; }
    #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
    enum Card { Blank, Pip(u8), Pair { low: i8, high: u64 } }
    impl Card {
        fn worth(&self) -> u32 {
            match *self { Self::Blank => 0, Self::Pip(n) => n as u32 % 8, Self::Pair { high, .. } => (high >> 61) as u32 }
        }
        fn next(self) -> Self {
            if let Self::Pip(n) = self { n.checked_add(1).map_or(Self::Blank, Self::Pip) } else { Self::Pip(0) }
        }
    }
    #[derive(Clone, Copy)]
    struct Bits(u64);
    impl Bits { fn pop(&mut self) { self.0 &= self.0.wrapping_sub(1); } }
    impl BitOr for Bits { type Output = Self; fn bitor(self, other: Self) -> Self { Self(self.0 | other.0) } }
    impl Not for Bits { type Output = Self; fn not(self) -> Self { Self(!self.0) } }
    impl Shl<u32> for Bits { type Output = Self; fn shl(self, by: u32) -> Self { Self(self.0 << by) } }
    struct Rank(u8);
    impl PartialEq for Rank { fn eq(&self, other: &Self) -> bool { self.0 % 4 == other.0 % 4 } }
    impl PartialOrd for Rank {
        fn partial_cmp(&self, other: &Self) -> Option<Ordering> { Some((other.0 % 4).cmp(&(self.0 % 4))) }
    }
";

const GAME: &str = "
    #[game(runtime_only, start(Self { which: 0, a: 0, b: 0 }), moves(Give(value in [chosen(which, a, b)]) => {}))]
    #[derive(Clone, Copy)]
    pub struct G { pub which: usize, pub a: i64, pub b: i64 }
";

const HARNESS: &str = r#"
#![allow(warnings, unconditional_panic, arithmetic_overflow)]

macro_rules! emitted {
    ($module:ident) => {
        Some(&|which, a, b| {
            let referee = foregone::Referee::<$module::G>::new(()).unwrap();
            let $module::GMove::Give { value } = referee.moves(&$module::G { which, a, b }).ok()?[0];
            Some(value)
        })
    };
}

fn report(count: usize, chosen: fn(usize, i64, i64) -> i64, emitted: Option<&dyn Fn(usize, i64, i64) -> Option<i64>>) {
    let shown = |value: Option<i64>| value.map_or("fault".into(), |value| value.to_string());
    for which in 0..count {
        for (a, b) in INPUTS {
            let by_rustc = std::panic::catch_unwind(|| chosen(which, a, b)).ok();
            println!("{} {}", shown(by_rustc), emitted.map_or("skipped".into(), |run| shown(run(which, a, b))));
        }
    }
}
"#;

/// The body of a function of `a` and `b`.
fn body(grammars: &[Grammar; 2], seed: u64) -> String {
    let rng = &mut fastrand::Rng::with_seed(!seed);
    let (own, other) = (rng.choice(TYPES).unwrap(), rng.choice(TYPES).unwrap());
    let expression = grammars[usize::from(own.starts_with('i'))].integer(seed);
    let mut text = String::new();
    for (name, ty, input) in [("p", "T", "a"), ("q", "T", "b"), ("v", "V", "a - b")] {
        // An integer that is never seen to be large is kept in another way.
        let edges = match rng.u8(..4) {
            0 => "[0, 1, 2, 3, 9, 64, 127]".into(),
            _ => format!("[{ty}::MIN, {ty}::MAX, !2, {ty}::MAX / 2 + 1, 2, {ty}::MIN + 1, 37]"),
        };
        text += &format!("let {name}: {ty} = {edges}[({input} + {}) as usize % 7]; ", rng.u8(6..13));
    }
    text += &expression;
    let words = text.split_inclusive(|letter: char| !letter.is_alphanumeric() && letter != '_');
    let spelt = words.map(|word| match word.split_at(1) {
        ("T", rest) if !rest.starts_with(char::is_alphabetic) => format!("{own}{rest}"),
        ("V", rest) if !rest.starts_with(char::is_alphabetic) => format!("{other}{rest}"),
        _ => word.into(),
    });
    spelt.collect()
}

fn items(bodies: &[String]) -> String {
    let mut text = ITEMS.to_string();
    let mut arms = String::new();
    for (which, body) in bodies.iter().enumerate() {
        text += &format!("fn e{which}(a: i64, b: i64) -> i64 {{ {body} }}\n");
        arms += &format!("{which} => e{which}(a, b), ");
    }
    text + &format!(
        "pub fn chosen(which: usize, a: i64, b: i64) -> i64 {{ match which {{ {arms} _ => 0 }} }}"
    )
}

/// Of a long run, only the first games go through the macro.
#[test]
fn integers_have_their_widths() {
    let grammars = ['-', '+'].map(|other_sign| Grammar::read(include_str!("typed.txt"), other_sign));
    let bodies: Vec<String> = seeds(0..200).map(|seed| body(&grammars, seed)).collect();
    let mut program = format!("{HARNESS}const INPUTS: [(i64, i64); 8] = {INPUTS:?};\n");
    let mut calls = String::new();
    let mut values = Vec::new();
    for (number, bodies) in bodies.chunks(IN_ONE_GAME).enumerate() {
        let items = items(bodies);
        let module = format!("#[foregone::game] mod g{number} {{ {items} {GAME} }}\n");
        let compiled = compile(&module);
        let mut analysis = analysis(&compiled, Strategy::Plain);
        for which in 0..bodies.len() as i64 {
            values.extend(INPUTS.map(|(a, b)| match analysis.successors(&[which, a, b]) {
                Ok(moves) => Ok(moves[0].binders[0].to_string()),
                Err(failure) => Err(failure.explain(&compiled.0.schema, Advice::RUN_TIME).to_string()),
            }));
        }
        let emitted = if number < 5 { format!("emitted!(g{number})") } else { "None".into() };
        program += &if number < 5 { module } else { format!("mod g{number} {{ {items} }}\n") };
        calls += &format!("report({}, g{number}::chosen, {emitted});\n", bodies.len());
    }
    program += &format!("fn main() {{\nstd::panic::set_hook(Box::new(|_| {{}}));\n{calls}}}\n");
    let manifest = "[dependencies]\nforegone = { path = {core} }";
    let output = ScratchCrate::new("widths", 2024, manifest, &[("main.rs", &program)]).cargo("run");

    assert_eq!(output.lines().count(), values.len());
    let (mut wrong, mut needless, mut alike) = (Vec::new(), Vec::new(), 0);
    for (at, (line, result)) in output.lines().zip(&values).enumerate() {
        let value = result.as_deref().unwrap_or("fault");
        let (by_rustc, emitted) = line.split_once(' ').unwrap();
        let (body, input) = (&bodies[at / INPUTS.len()], INPUTS[at % INPUTS.len()]);
        let told = || {
            format!(
                "{body}\n    on {input:?} rustc, emitted code and the interpreter give {line} {result:?}\n"
            )
        };
        if ![value, "skipped"].contains(&emitted)
            || by_rustc != value && by_rustc != "fault" && value != "fault"
        {
            wrong.push(told());
        } else if by_rustc != "fault" {
            if value == "fault" { needless.push(told()) } else { alike += 1 }
        }
    }
    print!("{}", needless.concat());
    println!("{alike} values are rustc's, {} are not, and {} are faults", wrong.len(), needless.len());
    assert!(wrong.is_empty(), "{}", wrong.concat());
    assert!(alike > values.len() / 2 && needless.len() <= alike / 1000);
}
