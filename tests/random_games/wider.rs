//! Random uses of `Option`, tuples, loops, adapters, widths and helpers that change the position.

use crate::terms::{Scope, Source, Term, apply, constant, source, term};
use fastrand::Rng;

/// How the naive solver holds a `None`.
pub const NONE: i64 = -1;

/// Every game has this helper.
pub const ROTATE: &str = "fn rotate(&mut self, size: i64) { self.b = (self.b + 1).rem_euclid(size); }";

impl Scope {
    /// A number in `0..size`.
    fn below(&self, rng: &mut Rng, depth: u8, size: i64) -> Term {
        apply(self.integer(rng, depth), "rem_euclid", constant(size))
    }

    /// An `Option` of a number that is not negative.
    fn option(&self, rng: &mut Rng, depth: u8) -> Term {
        match (rng.u8(..4), self.held) {
            (0 | 1, Some(at)) => term("held", move |env| Some(env.slots[at])),
            (2, _) => {
                let source = self.source(rng, depth);
                let test = self.inner().boolean(rng, depth);
                term(format!("{}.position(|v{}| {})", source.text, self.locals, test.text), move |env| {
                    for (at, item) in (source.items)(env)?.into_iter().enumerate() {
                        if test.eval_with(env, item)? == 1 {
                            return Some(at as i64);
                        }
                    }
                    Some(NONE)
                })
            }
            _ => {
                let value = self.integer(rng, depth);
                term(format!("u8::try_from({}).unwrap().checked_sub(1)", value.text), move |env| {
                    Some(u8::try_from(value.eval(env)?).ok()?.checked_sub(1).map_or(NONE, i64::from))
                })
            }
        }
    }

    pub fn wider_integer(&self, rng: &mut Rng, depth: u8) -> Term {
        let v = self.locals;
        match (rng.u8(..12), self.spot) {
            (0..4, Some(first)) => {
                let member = rng.usize(..2);
                term(format!("spot.{member}"), move |env| Some(env.slots[first + member]))
            }
            (4, _) => {
                let option = self.option(rng, depth);
                term(format!("{}.unwrap()", option.text), move |env| {
                    option.eval(env).filter(|&value| value != NONE)
                })
            }
            (5 | 6, _) => {
                let source = self.source(rng, depth);
                let text = format!(
                    "{}.enumerate().fold(0, |sum, (at, item)| sum + at * item.signum())",
                    source.text
                );
                term(text, move |env| {
                    Some((0..).zip((source.items)(env)?).map(|(at, item)| at * item.signum()).sum())
                })
            }
            (7, _) => {
                let value = self.below(rng, depth, 200);
                term(format!("({} as u8).wrapping_mul(77).saturating_sub(9)", value.text), move |env| {
                    Some((value.eval(env)? as u8).wrapping_mul(77).saturating_sub(9).into())
                })
            }
            _ => {
                let option = self.option(rng, depth);
                let some = self.inner().integer(rng, depth);
                let none = self.integer(rng, depth);
                let text = format!(
                    "(if let Some(v{v}) = {} {{ {} }} else {{ {} }})",
                    option.text, some.text, none.text
                );
                term(text, move |env| match option.eval(env)? {
                    NONE => none.eval(env),
                    value => some.eval_with(env, value),
                })
            }
        }
    }

    /// `inner` through an adapter. Most keep a state, which a binder must not lose between its moves.
    pub fn adapted(rng: &mut Rng, inner: Source) -> Source {
        type Adapter = fn(Vec<i64>) -> Vec<i64>;
        const ADAPTERS: [(&str, Adapter); 5] = [
            ("skip(1)", |items| items.into_iter().skip(1).collect()),
            ("filter(|&n| n != 1).take(2)", |items| items.into_iter().filter(|&n| n != 1).take(2).collect()),
            ("take_while(|&n| n < 2)", |items| items.into_iter().take_while(|&n| n < 2).collect()),
            ("flat_map(|n| 0..n.min(2))", |items| items.into_iter().flat_map(|n| 0..n.min(2)).collect()),
            ("zip(1..).map(|(n, k)| n.min(k))", |items| {
                items.into_iter().zip(1..).map(|(n, k)| n.min(k)).collect()
            }),
        ];
        let (text, adapter) = ADAPTERS[rng.usize(..ADAPTERS.len())];
        source(format!("{}.{text}", inner.text), move |env| (inner.items)(env).map(adapter))
    }

    pub fn wider_statement(&self, rng: &mut Rng, depth: u8, size: i64) -> Term {
        match (rng.u8(..8), self.held, self.spot) {
            (0..3, Some(at), _) => {
                // The field's range ends at 1.
                let values = if rng.u8(..12) == 0 { 3 } else { 2 };
                let value = self.below(rng, 1, values);
                let test = self.boolean(rng, 1);
                term(format!("held = {}.then(|| {});", test.text, value.text), move |env| {
                    env.slots[at] = if test.eval(env)? == 1 { value.eval(env)? } else { NONE };
                    Some(0)
                })
            }
            (2..5, _, Some(first)) => {
                let value = self.below(rng, 1, 2);
                term(format!("(spot.1, spot.0) = (spot.0, {});", value.text), move |env| {
                    let value = value.eval(env)?;
                    env.slots[first + 1] = std::mem::replace(&mut env.slots[first], value);
                    Some(0)
                })
            }
            (5 | 6, ..) if depth > 0 => {
                let v = self.locals;
                let test = self.inner().boolean(rng, 1);
                let body = self.inner().statement(rng, depth - 1, size);
                let text = format!(
                    "let mut v{v} = 0; while v{v} < 3 && {} {{ {} v{v} += 1; }}",
                    test.text, body.text
                );
                term(format!("{{ {text} }}"), move |env| {
                    for turn in 0..3 {
                        if test.eval_with(env, turn)? == 0 {
                            break;
                        }
                        body.eval_with(env, turn)?;
                    }
                    Some(0)
                })
            }
            _ => {
                let &(_, at) = self.integers.last().unwrap();
                term(format!("self.rotate({size});"), move |env| {
                    env.slots[at] = env.slots[at].checked_add(1)?.rem_euclid(size);
                    Some(0)
                })
            }
        }
    }
}
