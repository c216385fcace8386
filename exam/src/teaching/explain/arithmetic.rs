//! Moves as a teacher writes them: `22 + 1 = 23`, `(7, S · 2)`, and the inequality that ends the game.

use crate::catalogue::teaching as say;
use crate::shorthand::{End, Measure, Shorthand, Step};
use foregone_workbench::Text;
use foregone_workbench::analysis::Successor;
use foregone_workbench::input::{Relation, Term};
use foregone_workbench::session::tuple;
use std::fmt;

/// A heap in terms of an unknown: `factor · core + constant`.
#[derive(Debug, Clone, PartialEq)]
pub struct Heap {
    /// The unknown, or a quotient that cannot be simplified, as it is rounded.
    core: String,
    is_rounded: bool,
    factor: i128,
    constant: i128,
}

/// What a move does to one heap.
#[derive(Clone, Copy)]
enum Operation {
    Add(i128),
    AddOther,
    Scale { times: i128, over: i128 },
}

/// The operations of `step` from the position `from`, each with the number of its heap.
fn operations(rules: &Shorthand, from: &[i64], step: &Successor) -> Vec<(usize, Operation)> {
    let parts = rules.actions[step.choice].parts.iter().map(|part| {
        let operation = match part.step {
            Step::Add(..) | Step::Take(..) => {
                Operation::Add((step.position[part.heap] - from[part.heap]).into())
            }
            Step::AddOther => Operation::AddOther,
            Step::Scale(scale) => {
                let scale = scale.reduced();
                Operation::Scale { times: scale.times.into(), over: scale.over.into() }
            }
        };
        (part.heap, operation)
    });
    parts.collect()
}

fn signed(amount: i128) -> String {
    match amount {
        0 => String::new(),
        1.. => format!(" + {amount}"),
        _ => format!(" − {}", -amount),
    }
}

/// The move with nothing worked out: `(7, S · 2)`.
pub fn spelled(rules: &Shorthand, heaps: &[Heap], from: &[i64], step: &Successor) -> String {
    let mut written: Vec<String> = heaps.iter().map(Heap::to_string).collect();
    for (heap, operation) in operations(rules, from, step) {
        written[heap] = match operation {
            Operation::Add(amount) => format!("{}{}", heaps[heap], signed(amount)),
            Operation::AddOther => format!("{} + {}", heaps[heap], heaps[1 - heap]),
            Operation::Scale { times, over } => heaps[heap].scaled_as_written(times, over),
        };
    }
    tuple(&written)
}

/// The move and its result: `22 + 1 = 23`, or `61 : 3 ≈ 20` where that is rounded.
pub fn worked_out(rules: &Shorthand, from: &[i64], step: &Successor) -> String {
    let heaps: Vec<Heap> = from[..rules.heaps].iter().map(|&size| Term::number(size).into()).collect();
    let is_rounded = operations(rules, from, step).iter().any(|&(heap, operation)| {
        matches!(operation, Operation::Scale { times, over } if i128::from(from[heap]) * times % over != 0)
    });
    let sign = if is_rounded { '≈' } else { '=' };
    format!("{} {sign} {}", spelled(rules, &heaps, from, step), tuple(&step.position[..rules.heaps]))
}

/// The heaps after `step`, if each can be written as a [`Heap`].
pub fn after(rules: &Shorthand, heaps: &[Heap], from: &[i64], step: &Successor) -> Option<Vec<Heap>> {
    let mut next = heaps.to_vec();
    for (at, operation) in operations(rules, from, step) {
        let heap = &heaps[at];
        next[at] = match operation {
            _ if heap.factor == 0 && !matches!(operation, Operation::AddOther) => {
                Term::number(step.position[at]).into()
            }
            Operation::Add(amount) => Heap { constant: heap.constant + amount, ..heap.clone() },
            Operation::AddOther => heap.plus(&heaps[1 - at])?,
            Operation::Scale { times, over: 1 } => heap.times(times)?,
            Operation::Scale { times, over } => {
                Heap { core: heap.scaled_as_written(times, over), is_rounded: true, factor: 1, constant: 0 }
            }
        };
    }
    Some(next)
}

impl From<Term> for Heap {
    fn from(term: Term) -> Self {
        Self {
            core: term.unknown.map(String::from).unwrap_or_default(),
            is_rounded: false,
            factor: term.factor.into(),
            constant: term.constant.into(),
        }
    }
}

impl Heap {
    fn scaled_as_written(&self, times: i128, over: i128) -> String {
        let is_sum = self.factor != 0 && self.constant != 0;
        let heap = if is_sum { format!("({self})") } else { self.to_string() };
        match (times, over) {
            (_, 1) => format!("{heap} · {times}"),
            (1, _) => format!("{heap} : {over}"),
            _ => format!("{heap} · {times}/{over}"),
        }
    }

    fn times(&self, times: i128) -> Option<Self> {
        let factor = self.factor.checked_mul(times)?;
        Some(Self { factor, constant: self.constant.checked_mul(times)?, ..self.clone() })
    }

    fn plus(&self, other: &Self) -> Option<Self> {
        if self.factor != 0 && other.factor != 0 && self.core != other.core {
            return None;
        }
        let varying = if self.factor == 0 { other } else { self };
        let factor = self.factor + other.factor;
        Some(Self { factor, constant: self.constant + other.constant, ..varying.clone() })
    }

    fn multiplied(&self, other: &Self) -> Option<Self> {
        match (self.factor, other.factor) {
            (0, _) => other.times(self.constant),
            (_, 0) => self.times(other.constant),
            _ => None,
        }
    }

    /// What `end` compares with its goal, where the last move has changed the heap numbered `moved`.
    pub fn measure(heaps: &[Self], end: &End, moved: usize) -> Option<Self> {
        let mut others = heaps[1..].iter();
        match end.measure {
            Measure::Total => others.try_fold(heaps[0].clone(), |total, heap| total.plus(heap)),
            Measure::Product => others.try_fold(heaps[0].clone(), |product, heap| product.multiplied(heap)),
            Measure::Any => Some(heaps[moved].clone()),
        }
    }

    /// `2 · S + 7 ≥ 77`.
    pub fn compared(&self, end: &End) -> Text {
        let sign = match end.relation {
            Relation::AtLeast => '≥',
            Relation::Above => '>',
            Relation::AtMost => '≤',
            Relation::Below => '<',
            Relation::Equal => '=',
        };
        let condition = format!("{self} {sign} {}", end.goal);
        if self.is_rounded { say::once_rounded(condition) } else { Text::of(condition) }
    }

    /// The sum that finds where this equals `goal`: `(77 − 7) : 2 = 35`.
    pub fn solved(&self, goal: i64) -> Option<Text> {
        let left = i128::from(goal) - self.constant;
        let difference = format!("{goal}{}", signed(-self.constant));
        let sum = match (self.factor, self.constant) {
            _ if self.is_rounded || left < 0 => return None,
            (..=0, _) | (1, 0) => return None,
            (1, _) => difference,
            (factor, 0) => format!("{goal} : {factor}"),
            (factor, _) => format!("({difference}) : {factor}"),
        };
        let hundredths = (left * 200 / self.factor + 1) / 2;
        let sign = if left * 100 % self.factor == 0 { '=' } else { '≈' };
        let decimal = format!("{}.{:02}", hundredths / 100, hundredths % 100);
        let sum = format!("{sum} {sign} {}", decimal.trim_end_matches('0').trim_end_matches('.'));
        Some(Text::new(&sum, sum.replace('.', ",")))
    }
}

impl fmt::Display for Heap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { core, factor, constant, .. } = self;
        match factor {
            0 => write!(f, "{constant}"),
            1 => write!(f, "{core}{}", signed(*constant)),
            _ if self.is_rounded => write!(f, "{factor} · ({core}){}", signed(*constant)),
            _ => write!(f, "{factor} · {core}{}", signed(*constant)),
        }
    }
}
