//! The numbers of one variant, drawn near those of its model.

use crate::shorthand::{End, HeapMove, Moves, Rounding, Scale, Shorthand, ShorthandRequest, Spelling, Step};
use fastrand::Rng;
use foregone_workbench::input::{Relation, Term};
use std::collections::BTreeMap;

/// What each number of the model becomes. Equal numbers stay equal, and unequal ones keep their order.
pub struct Numbers {
    amounts: BTreeMap<i64, i64>,
    factors: BTreeMap<i64, i64>,
    /// The sizes of heaps, as a percentage of the model's.
    percent: i64,
    /// The same for the heaps that the start names, which so vary apart from the goal.
    start_percent: i64,
}

/// The whole number that `step` multiplies or divides by, if that may change.
fn factor(step: Step) -> Option<i64> {
    let Step::Scale(scale) = step else { return None };
    match scale.reduced() {
        Scale { times, over: 1, .. } => Some(times),
        // «Половина» and «треть» are words of the rule, rather than its numbers.
        Scale { rounding: Rounding::Exact, .. } => None,
        Scale { times: 1, over, .. } => Some(over),
        _ => None,
    }
}

fn redrawn(mut numbers: Vec<i64>, mut draw: impl FnMut(i64) -> i64) -> BTreeMap<i64, i64> {
    numbers.sort_unstable();
    numbers.dedup();
    let mut last = 0;
    let mut next = |number| {
        last = draw(number).max(last + 1);
        (number, last)
    };
    numbers.into_iter().filter(|&number| number > 0).map(&mut next).collect()
}

impl Numbers {
    /// Sizes go up to `spread` percent above the model's.
    pub fn draw(rules: &Shorthand, spread: i64, rng: &mut Rng) -> Self {
        let steps = || rules.moves.iter().flat_map(HeapMove::steps);
        let amounts = steps().filter_map(Step::amounts).flat_map(|span| [span.min as i64, span.max as i64]);
        // A step of one stone is what leaves no gaps among the answers, so it mostly stays. Where the goal
        // must be met exactly, play could not end without it.
        let is_exact = rules.end.is_none_or(|end| end.relation == Relation::Equal || end.goal.constant <= 1);
        let amounts = redrawn(amounts.collect(), |amount| match amount {
            1 if is_exact || rng.u8(..4) > 0 => 1,
            _ => rng.i64((amount + 1) / 2..=amount.saturating_add(amount / 2 + 1)),
        });
        let factors =
            redrawn(steps().filter_map(|&step| factor(step)).collect(), |factor| match rng.u8(..4) {
                0 => factor + 1,
                1 => (factor - 1).max(2),
                _ => factor,
            });
        let percent = rng.i64(70..=100 + spread);
        Self { amounts, factors, percent, start_percent: percent * rng.i64(60..=120) / 100 }
    }

    /// A number that is compared with heaps.
    pub fn size(&self, size: i64) -> i64 {
        scaled(size, self.percent)
    }

    /// Where the whole start `is_given`, it stays as far from the goal as the model's is.
    pub fn start(&self, heap: Term, is_given: bool) -> Term {
        let percent = if is_given { self.percent } else { self.start_percent };
        if heap.unknown.is_some() { heap } else { Term::number(scaled(heap.constant, percent)) }
    }

    /// The `model` with these numbers.
    pub fn rules(&self, model: &Shorthand) -> ShorthandRequest {
        let end = |end: End| End { goal: Term { constant: self.size(end.goal.constant), ..end.goal }, ..end };
        ShorthandRequest {
            moves: Moves::Built(model.moves.iter().map(|choice| self.choice(choice)).collect()),
            end: model.end.map(|model| end(model).to_string()),
            end_if: model.end_if.as_ref().map(|it| self.condition(&it.text)),
            lose_if: model.lose_if.as_ref().map(|it| self.condition(&it.text)),
            only_to: model.only_to.as_ref().map(|it| self.condition(&it.text)),
            lose_above: model.lose_above.and_then(|most| self.size(most).try_into().ok()),
            last_mover_loses: model.last_mover_loses,
            no_repeat: model.no_repeat,
        }
    }

    /// Its comparisons with sizes change, and those with remainders do not.
    fn condition(&self, text: &str) -> String {
        let comparison = |text: &str| {
            let measure = text.trim_end_matches(|last: char| last.is_ascii_digit());
            let size = text[measure.len()..].parse().ok().filter(|&size| size > 1 && !text.contains('%'));
            // A chip's distance is compared by its square.
            let varied = |size: i64| {
                if text.contains("first * first") { self.size(size.isqrt()).pow(2) } else { self.size(size) }
            };
            size.map_or(text.into(), |size| format!("{measure}{}", varied(size)))
        };
        text.split(" && ").map(comparison).collect::<Vec<String>>().join(" && ")
    }

    fn choice(&self, choice: &HeapMove) -> HeapMove {
        match choice {
            HeapMove::One(step, target) => HeapMove::One(self.step(*step), *target),
            HeapMove::Each(steps) => HeapMove::Each(steps.iter().map(|&step| self.step(step)).collect()),
            HeapMove::If(inner, condition) => {
                HeapMove::If(self.choice(inner).into(), self.condition(condition))
            }
        }
    }

    fn step(&self, step: Step) -> Step {
        let amount = |amount| self.amounts.get(&amount).copied().unwrap_or(amount);
        match (step, factor(step).map(|factor| self.factors[&factor])) {
            (Step::Add(least, most), _) => Step::Add(amount(least), amount(most)),
            (Step::Take(least, most), _) => Step::Take(amount(least), amount(most)),
            (Step::Scale(scale), Some(times)) if step.grows() => {
                Step::Scale(Scale { times, over: 1, spelling: Spelling::Fraction, ..scale })
            }
            (Step::Scale(scale), Some(over)) => {
                Step::Scale(Scale { times: 1, over, spelling: Spelling::Divisor, ..scale })
            }
            _ => step,
        }
    }
}

/// An empty heap stays empty, and no other becomes so.
fn scaled(size: i64, percent: i64) -> i64 {
    let scaled = (i128::from(size) * i128::from(percent) + 50) / 100;
    if size <= 0 { size } else { i64::try_from(scaled.max(1)).unwrap_or(size) }
}
