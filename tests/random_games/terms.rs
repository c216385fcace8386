//! Random expressions and statements, each as text and as a closure that evaluates it in plain Rust.

use fastrand::Rng;
use std::rc::Rc;

/// The values that an expression can see.
#[derive(Clone)]
pub struct Env {
    pub slots: Vec<i64>,
    /// Binders and closure parameters, named `v0`, `v1` and so on.
    pub locals: Vec<i64>,
    pub plays_again: bool,
}

/// Evaluating gives `None` on a fault. A `bool` is 0 or 1, and a statement gives 0.
#[derive(Clone)]
pub struct Term {
    pub text: String,
    pub run: Rc<Evaluator>,
}
type Evaluator = dyn Fn(&mut Env) -> Option<i64>;

pub fn term(text: impl Into<String>, run: impl Fn(&mut Env) -> Option<i64> + 'static) -> Term {
    Term { text: text.into(), run: Rc::new(run) }
}

pub fn constant(value: i64) -> Term {
    term(if value < 0 { format!("({value})") } else { value.to_string() }, move |_| Some(value))
}

impl Term {
    pub fn eval(&self, env: &mut Env) -> Option<i64> {
        (self.run)(env)
    }

    /// Evaluates with one more local.
    pub fn eval_with(&self, env: &mut Env, local: i64) -> Option<i64> {
        env.locals.push(local);
        let result = self.eval(env);
        env.locals.pop();
        result
    }
}

pub const MARKS: [&str; 3] = ["A", "B", "C"];
pub const LIST: [i64; 3] = [2, 0, 1];

/// The fields, by kind and first slot. The array `cells` has three elements.
#[derive(Clone, Default)]
pub struct Scope {
    pub integers: Vec<(&'static str, usize)>,
    pub marks: Vec<(&'static str, usize)>,
    pub cells: Option<usize>,
    pub flag: Option<usize>,
    /// An `Option<u8>`.
    pub held: Option<usize>,
    /// A pair of integers.
    pub spot: Option<usize>,
    pub locals: usize,
    /// The body of `fn helper(v0: i64) -> i64`.
    pub helper: Option<Term>,
}

type Arithmetic = fn(i128, i128) -> Option<i128>;

/// Results are exact in `i128`, and must then fit `i64`.
const BINARY: [(&str, Arithmetic); 18] = [
    ("(# + $)", |a, b| Some(a + b)),
    ("(# - $)", |a, b| Some(a - b)),
    ("(# * $)", |a, b| Some(a * b)),
    ("#.min($)", |a, b| Some(a.min(b))),
    ("#.max($)", |a, b| Some(a.max(b))),
    ("#.abs_diff($)", |a, b| Some((a - b).abs())),
    ("(# & $)", |a, b| Some(a & b)),
    ("(# | $)", |a, b| Some(a | b)),
    ("(# ^ $)", |a, b| Some(a ^ b)),
    ("(# / $)", i128::checked_div),
    ("(# % $)", |a, b| i64::checked_rem(a as i64, b as i64).map(i128::from)),
    ("#.div_euclid($)", i128::checked_div_euclid),
    ("#.rem_euclid($)", |a, b| i64::checked_rem_euclid(a as i64, b as i64).map(i128::from)),
    ("#.div_ceil($)", |a, b| Some(-(-a * b.signum()).checked_div_euclid(b.abs())?)),
    ("((# as i64 % 1024) << ($ % 9))", |a, b| (b % 9 >= 0).then(|| (a % 1024) << (b % 9))),
    ("(# >> $)", |a, b| (0..64).contains(&b).then(|| a >> b)),
    (
        "#.pow($)",
        |a, b| if b < 0 { None } else { a.checked_pow(if b > 200 { 200 + b % 2 } else { b } as u32) },
    ),
    ("(# * 4611686018427387904 + $)", |a, b| i64::try_from(a << 62).ok().map(|a| i128::from(a) + b)),
];

const UNARY: [(&str, Arithmetic); 9] = [
    ("(-#)", |a, _| Some(-a)),
    ("(!(# as i64))", |a, _| Some(!a)),
    ("#.abs()", |a, _| Some(a.abs())),
    ("#.signum()", |a, _| Some(a.signum())),
    ("(# as i64).count_ones()", |a, _| Some((a as i64).count_ones().into())),
    ("(# as i64).trailing_zeros()", |a, _| Some((a as i64).trailing_zeros().into())),
    ("i8::try_from(#).unwrap()", |a, _| i8::try_from(a).ok().map(i128::from)),
    ("#.abs().isqrt()", |a, _| i64::try_from(a.abs()).ok().map(|a| a.isqrt().into())),
    ("#.isqrt()", |a, _| a.checked_isqrt()),
];

const COMPARISONS: [(&str, Arithmetic); 6] = [
    ("(# == $)", |a, b| Some((a == b).into())),
    ("(# != $)", |a, b| Some((a != b).into())),
    ("(# < $)", |a, b| Some((a < b).into())),
    ("(# <= $)", |a, b| Some((a <= b).into())),
    ("(# > $)", |a, b| Some((a > b).into())),
    ("(# >= $)", |a, b| Some((a >= b).into())),
];

fn combine((form, apply): (&str, Arithmetic), left: Term, right: Term) -> Term {
    let text = form.replace('#', &left.text).replace('$', &right.text);
    term(text, move |env| apply(left.eval(env)?.into(), right.eval(env)?.into())?.try_into().ok())
}

/// `left` and `right` under the operator or method that is spelt so.
pub fn apply(left: Term, spelt: &str, right: Term) -> Term {
    let form = BINARY.into_iter().chain(COMPARISONS).find(|(form, _)| {
        [format!("(# {spelt} $)"), format!("#.{spelt}($)")].iter().any(|wanted| wanted == form)
    });
    combine(form.expect("a known operator"), left, right)
}

pub fn slot(name: &str, slot: usize) -> Term {
    term(name, move |env| Some(env.slots[slot]))
}

pub fn local(number: usize) -> Term {
    term(format!("v{number}"), move |env| Some(env.locals[number]))
}

pub fn assign(name: &str, slot: usize, value: Term) -> Term {
    term(format!("{name} = {};", value.text), move |env| {
        env.slots[slot] = value.eval(env)?;
        Some(0)
    })
}

pub fn both(first: Term, second: Term) -> Term {
    term(format!("({} && {})", first.text, second.text), move |env| {
        if first.eval(env)? == 1 { second.eval(env) } else { Some(0) }
    })
}

/// The numbers of a range, an array or a list, before any closure.
#[derive(Clone)]
pub struct Source {
    pub text: String,
    pub items: Rc<Items>,
}
type Items = dyn Fn(&mut Env) -> Option<Vec<i64>>;

pub fn source(text: impl Into<String>, items: impl Fn(&mut Env) -> Option<Vec<i64>> + 'static) -> Source {
    Source { text: text.into(), items: Rc::new(items) }
}

impl Scope {
    pub fn inner(&self) -> Self {
        Self { locals: self.locals + 1, ..self.clone() }
    }

    fn leaf(&self, rng: &mut Rng) -> Term {
        match rng.u8(..8) {
            0..4 if !self.integers.is_empty() => {
                let (name, at) = self.integers[rng.usize(..self.integers.len())];
                slot(name, at)
            }
            4 | 5 if self.locals > 0 => local(rng.usize(..self.locals)),
            6 => term("bias", |_| Some(2)),
            _ => constant(rng.i64(-1..5)),
        }
    }

    /// An index into three elements that is seldom out of bounds.
    fn index(&self, rng: &mut Rng, depth: u8) -> Term {
        let raw = self.integer(rng, depth);
        if rng.u8(..12) == 0 { raw } else { apply(raw, "rem_euclid", constant(3)) }
    }

    pub fn source(&self, rng: &mut Rng, depth: u8) -> Source {
        let plain = match (rng.u8(..5), self.cells) {
            (0, Some(first)) => source("cells.iter()", move |env| Some(env.slots[first..first + 3].to_vec())),
            (1, _) => source("list.iter()", |_| Some(LIST.to_vec())),
            (2, _) => {
                let a = self.integer(rng, depth);
                let b = self.leaf(rng);
                source(format!("[{}, {}].iter()", a.text, b.text), move |env| {
                    Some(vec![a.eval(env)?, b.eval(env)?])
                })
            }
            _ => {
                let first = rng.i64(-1..2);
                let end = apply(self.integer(rng, depth), "min", constant(4));
                let is_inclusive = rng.bool();
                let text = format!("({first}..{}{})", if is_inclusive { "=" } else { "" }, end.text);
                source(text, move |env| Some((first..end.eval(env)? + i64::from(is_inclusive)).collect()))
            }
        };
        let turned = (0..rng.u8(..3)).fold(plain, |Source { text, items }, _| match rng.usize(..3) {
            0 => source(format!("{text}.rev()"), move |env| Some(items(env)?.into_iter().rev().collect())),
            step => source(format!("{text}.step_by({step})"), move |env| {
                Some(items(env)?.into_iter().step_by(step).collect())
            }),
        });
        if rng.u8(..4) == 0 { Self::adapted(rng, turned) } else { turned }
    }

    pub fn integer(&self, rng: &mut Rng, depth: u8) -> Term {
        let Some(depth) = depth.checked_sub(1) else { return self.leaf(rng) };
        match (rng.u8(..24), self.cells, self.helper.clone()) {
            (0..6, ..) => combine(BINARY[rng.usize(..9)], self.integer(rng, depth), self.integer(rng, depth)),
            (6, ..) => combine(BINARY[rng.usize(9..17)], self.integer(rng, depth), constant(rng.i64(1..4))),
            (7, ..) if rng.bool() => {
                combine(BINARY[rng.usize(9..18)], self.integer(rng, depth), self.integer(rng, depth))
            }
            (8, ..) => combine(UNARY[rng.usize(..UNARY.len())], self.integer(rng, depth), constant(0)),
            (9, ..) => {
                let test = self.boolean(rng, depth);
                let a = self.integer(rng, depth);
                let b = self.integer(rng, depth);
                let text = format!("(if {} {{ {} }} else {{ {} }})", test.text, a.text, b.text);
                term(text, move |env| if test.eval(env)? == 1 { a.eval(env) } else { b.eval(env) })
            }
            (10, ..) => self.matching(rng, depth),
            (11 | 12, ..) => self.fold(rng, depth),
            (13 | 14, Some(first), _) => {
                let index = self.index(rng, depth);
                term(format!("cells[{}]", index.text), move |env| {
                    index.eval(env).filter(|at| (0..3).contains(at)).map(|at| env.slots[first + at as usize])
                })
            }
            (15, ..) => {
                let index = self.index(rng, depth);
                term(format!("list[{}]", index.text), move |env| {
                    LIST.get(usize::try_from(index.eval(env)?).ok()?).copied()
                })
            }
            (16 | 17, _, Some(body)) => {
                let argument = self.integer(rng, depth);
                term(format!("helper({})", argument.text), move |env| {
                    let locals = vec![argument.eval(env)?];
                    body.eval(&mut Env { locals, ..env.clone() })
                })
            }
            (20.., ..) => self.wider_integer(rng, depth),
            (18, ..) => {
                let truth = self.boolean(rng, depth);
                Term { text: format!("({} as i64)", truth.text), ..truth }
            }
            _ => {
                let value = self.integer(rng, depth);
                let body = self.inner().integer(rng, depth);
                term(
                    format!("({{ let v{} = 0 + {}; {} }})", self.locals, value.text, body.text),
                    move |env| {
                        let value = value.eval(env)?;
                        body.eval_with(env, value)
                    },
                )
            }
        }
    }

    fn matching(&self, rng: &mut Rng, depth: u8) -> Term {
        let value = self.integer(rng, depth);
        let guard = self.boolean(rng, depth);
        let [a, b, c] = [(); 3].map(|()| self.integer(rng, depth));
        let text = format!(
            "(match {} {{ 0 | 3 => {}, -2..2 if {} => {}, _ => {} }})",
            value.text, a.text, guard.text, b.text, c.text
        );
        term(text, move |env| match value.eval(env)? {
            0 | 3 => a.eval(env),
            -2..=1 if guard.eval(env)? == 1 => b.eval(env),
            _ => c.eval(env),
        })
    }

    fn fold(&self, rng: &mut Rng, depth: u8) -> Term {
        let source = self.source(rng, depth);
        let keep = self.inner().boolean(rng, depth);
        let map = self.inner().integer(rng, depth);
        let method = ["sum", "sum", "count", "count", "product", "min", "max"][rng.usize(..7)];
        let v = self.locals;
        let text =
            format!("{}.filter(|&v{v}| {}).map(|v{v}| {}).{method}()", source.text, keep.text, map.text);
        term(text, move |env| {
            let mut values = Vec::new();
            for item in (source.items)(env)? {
                if keep.eval_with(env, item)? == 1 {
                    values.push(map.eval_with(env, item)?);
                }
            }
            match method {
                "sum" => values.into_iter().try_fold(0, i64::checked_add),
                "product" => values.into_iter().try_fold(1, i64::checked_mul),
                "count" => Some(values.len() as i64),
                "min" => values.into_iter().min(),
                _ => values.into_iter().max(),
            }
        })
    }

    /// A variant of `Mark`, by its index in [`MARKS`].
    pub fn mark(&self, rng: &mut Rng) -> Term {
        match self.marks.get(rng.usize(..self.marks.len() + 2)) {
            Some(&(name, at)) => slot(name, at),
            None => {
                let code = rng.usize(..3);
                term(format!("Mark::{}", MARKS[code]), move |_| Some(code as i64))
            }
        }
    }

    pub fn boolean(&self, rng: &mut Rng, depth: u8) -> Term {
        let below = depth.saturating_sub(1);
        match (rng.u8(..12), self.flag) {
            (0, Some(at)) => slot("flag", at),
            (1, _) if !self.marks.is_empty() => {
                combine(COMPARISONS[rng.usize(..2)], self.mark(rng), self.mark(rng))
            }
            (2, _) if depth > 0 => both(self.boolean(rng, below), self.boolean(rng, below)),
            (3, _) if depth > 0 => {
                let a = self.boolean(rng, below);
                let b = self.boolean(rng, below);
                term(format!("(!{} || {})", a.text, b.text), move |env| {
                    if a.eval(env)? == 0 { Some(1) } else { b.eval(env) }
                })
            }
            (4, _) if depth > 0 => {
                let source = self.source(rng, below);
                let test = self.inner().boolean(rng, below);
                let is_all = rng.bool();
                let text = format!(
                    "{}.{}(|v{}| {})",
                    source.text,
                    if is_all { "all" } else { "any" },
                    self.locals,
                    test.text
                );
                term(text, move |env| {
                    for item in (source.items)(env)? {
                        if test.eval_with(env, item)? != i64::from(is_all) {
                            return Some((!is_all).into());
                        }
                    }
                    Some(is_all.into())
                })
            }
            (5, _) if depth > 0 => {
                let source = self.source(rng, below);
                let value = self.integer(rng, below);
                term(format!("{}.contains(&{})", source.text, value.text), move |env| {
                    Some((source.items)(env)?.contains(&value.eval(env)?).into())
                })
            }
            _ => combine(COMPARISONS[rng.usize(..6)], self.integer(rng, below), self.integer(rng, below)),
        }
    }

    /// A statement of a move's body. Integers mostly stay in `0..size`.
    pub fn statement(&self, rng: &mut Rng, depth: u8, size: i64) -> Term {
        let value = |rng: &mut Rng, size| {
            let raw = self.integer(rng, 2);
            if rng.u8(..10) == 0 { raw } else { apply(raw, "rem_euclid", constant(size)) }
        };
        match (rng.u8(..16), self.cells, self.flag, self.marks.first()) {
            (0, _, Some(at), _) => assign("flag", at, self.boolean(rng, 1)),
            (1 | 2, .., Some(&(name, at))) if name == "mark" => assign(name, at, self.mark(rng)),
            (3 | 4, Some(first), ..) => {
                let index = self.index(rng, 1);
                let value = value(rng, 2);
                term(format!("cells[{}] ^= {};", index.text, value.text), move |env| {
                    let value = value.eval(env)?;
                    let at = index.eval(env).filter(|at| (0..3).contains(at))?;
                    env.slots[first + at as usize] ^= value;
                    Some(0)
                })
            }
            (5, Some(first), ..) => {
                let index = self.index(rng, 1);
                let sorts = rng.bool();
                term(
                    format!("{}cells.swap(0, {});", if sorts { "cells.sort(); " } else { "" }, index.text),
                    move |env| {
                        if sorts {
                            env.slots[first..first + 3].sort_unstable();
                        }
                        let at = index.eval(env).filter(|at| (0..3).contains(at))?;
                        env.slots.swap(first, first + at as usize);
                        Some(0)
                    },
                )
            }
            (6, ..) if depth > 0 => {
                let test = self.boolean(rng, 1);
                let a = self.statement(rng, depth - 1, size);
                let b = self.statement(rng, depth - 1, size);
                term(format!("if {} {{ {} }} else {{ {} }}", test.text, a.text, b.text), move |env| {
                    if test.eval(env)? == 1 { a.eval(env) } else { b.eval(env) }
                })
            }
            (12.., ..) => self.wider_statement(rng, depth, size),
            (7, ..) if depth > 0 => self.for_loop(rng, depth - 1, size),
            _ => {
                let (name, at) = self.integers[rng.usize(..self.integers.len())];
                assign(name, at, value(rng, size))
            }
        }
    }

    fn for_loop(&self, rng: &mut Rng, depth: u8, size: i64) -> Term {
        let source = self.source(rng, 1);
        let test = self.inner().boolean(rng, 1);
        let body = self.inner().statement(rng, depth, size);
        let jump = if rng.bool() { "break" } else { "continue" };
        term(
            format!(
                "for v{} in {} {{ if {} {{ {jump}; }} {} }}",
                self.locals, source.text, test.text, body.text
            ),
            move |env| {
                for item in (source.items)(env)? {
                    match test.eval_with(env, item)? {
                        1 if jump == "break" => break,
                        1 => {}
                        _ => drop(body.eval_with(env, item)?),
                    }
                }
                Some(0)
            },
        )
    }
}
