//! The methods that turn one sequence into another.

use super::methods::Call;
use super::sequences::{Sequence, Source, Stage};
use super::{Checked, Checker};
use crate::diagnostic::Location;
use crate::ir::{Comparison, Expr};
use crate::types::IntType;
use foregone_engine::model::arithmetic::Operator;

pub(super) const NAMES: [&str; 20] = [
    "iter",
    "into_iter",
    "copied",
    "cloned",
    "map",
    "filter",
    "filter_map",
    "flat_map",
    "flatten",
    "take_while",
    "map_while",
    "skip_while",
    "rev",
    "step_by",
    "skip",
    "take",
    "enumerate",
    "zip",
    "chain",
    "cycle",
];

/// Each may nest a loop.
const MAX_STAGES: usize = 64;

/// How many adapters have made `sequence`, as far as each nests the code of the one before.
fn height(sequence: &Sequence) -> usize {
    let below = match &sequence.source {
        Source::Zip(both) | Source::Chain(both) => 1 + both.iter().map(height).sum::<usize>(),
        Source::Cycle(inner) => 1 + height(inner),
        _ => 0,
    };
    let stages = sequence.stages.iter().map(|stage| match stage {
        Stage::Pair { other, .. } => 1 + height(other),
        _ => usize::from(!stage.is_stateless()),
    });
    below + stages.sum::<usize>()
}

fn min(left: Expr, right: Expr) -> Expr {
    Expr::apply(Operator::Min, left, right, 0)
}

impl Checker<'_> {
    /// The sequence that `call`, which is one of [`NAMES`], makes.
    pub(super) fn adapt(&mut self, mut sequence: Sequence, call: &Call<'_>) -> Checked<Sequence> {
        let at = call.location();
        if height(&sequence) > MAX_STAGES {
            return Err(self
                .report(at, format!("a sequence can have at most {MAX_STAGES} adapters; use a `for` loop")));
        }
        let flatten = Stage::Flatten { is_reversed: false, at };
        let stage = match call.name.as_str() {
            "map" => Stage::Map(self.function_argument(call, 1)?),
            "filter" => Stage::Filter(self.function_argument(call, 1)?),
            "filter_map" => Stage::FilterMap(self.function_argument(call, 1)?),
            "take_while" => Stage::TakeWhile(self.function_argument(call, 1)?),
            "map_while" => Stage::MapWhile(self.function_argument(call, 1)?),
            "skip_while" => Stage::SkipWhile(self.function_argument(call, 1)?),
            "flat_map" => {
                sequence.stages.push(Stage::Map(self.function_argument(call, 1)?));
                flatten
            }
            "step_by" => return self.count_argument(call, 1).map(|step| self.stepped(sequence, step, at)),
            "skip" => return self.count_argument(call, 0).map(|count| self.skipped(sequence, count)),
            "take" => return self.count_argument(call, 0).map(|count| self.taken(sequence, count)),
            "zip" | "chain" => {
                let [other] = self.arity(call)?;
                let other = self.sequence(other)?;
                let other = self.detached(other);
                return if call.name == "zip" {
                    Ok(self.zipped(sequence, other))
                } else {
                    self.chained(sequence, other, at)
                };
            }
            name => {
                let [] = self.arity(call)?;
                match name {
                    "flatten" => flatten,
                    "rev" => return self.reversed(sequence, at),
                    "cycle" => return self.cycled(sequence, at),
                    "into_iter" => return Ok(self.detached(sequence)),
                    "enumerate" => {
                        let numbers = Sequence::without_end(Source::Numbers(IntType::USIZE, None), at);
                        return Ok(self.zipped(numbers, sequence));
                    }
                    _ => return Ok(sequence),
                }
            }
        };
        sequence.stages.push(stage);
        Ok(sequence)
    }

    /// The only argument of `call`, frozen and checked to be `least` or more.
    pub(super) fn count_argument(&mut self, call: &Call<'_>, least: i64) -> Checked<Expr> {
        let [count] = self.arity(call)?;
        let count = self.integer(count)?;
        let noun = if call.name == "step_by" { "step" } else { "number" };
        let text = format!("`{}({{value}})` needs a {noun} of {least} or more", call.name);
        let count = self.within(count, (least, i64::MAX), text, call.location());
        Ok(self.freeze(count))
    }

    fn stepped(&mut self, mut sequence: Sequence, step: Expr, at: Location) -> Sequence {
        if !sequence.is_exact() {
            sequence.stages.push(Stage::StepBy(step));
        } else if sequence.endless.is_some() {
            let stride = Expr::apply(Operator::Mul, sequence.stride, step, self.site(at));
            sequence.stride = self.freeze(stride);
        } else {
            sequence.count = self.freeze(Expr::apply(Operator::DivCeil, sequence.count, step.clone(), 0));
            sequence.stride = self.freeze(Expr::scale(sequence.stride, step));
        }
        sequence
    }

    pub(super) fn skipped(&mut self, mut sequence: Sequence, count: Expr) -> Sequence {
        if !sequence.is_exact() {
            sequence.stages.push(Stage::Skip(count));
            return sequence;
        }
        let count = self.freeze(min(count, sequence.count.clone()));
        let first = self.index_at(&sequence, count.clone());
        sequence.first = self.freeze(first);
        if sequence.endless.is_none() {
            sequence.count = self.freeze(Expr::difference(sequence.count, count));
        }
        sequence
    }

    fn taken(&mut self, mut sequence: Sequence, count: Expr) -> Sequence {
        if sequence.is_exact() {
            sequence.count = self.freeze(min(sequence.count, count));
            sequence.endless = None;
        } else {
            sequence.stages.push(Stage::Take(count));
        }
        sequence
    }

    fn zipped(&mut self, left: Sequence, right: Sequence) -> Sequence {
        if left.is_exact() && right.is_exact() {
            let count = self.freeze(min(left.count.clone(), right.count.clone()));
            let endless = left.endless.and(right.endless);
            return Sequence { endless, ..Sequence::new(Source::Zip(Box::new([left, right])), count) };
        }
        // The exact one, if there is one, is read by index.
        let is_left = left.is_exact();
        let [mut driver, other] = if is_left { [right, left] } else { [left, right] };
        driver.stages.push(Stage::Pair { other: Box::new(other), is_left });
        driver
    }

    fn chained(&mut self, first: Sequence, second: Sequence, at: Location) -> Checked<Sequence> {
        if first.endless.is_some() || !first.stages.iter().chain(&second.stages).all(Stage::is_itemwise) {
            let message = "`chain` joins sequences that have an end and no adapters but `map` and `filter`; use two loops";
            return Err(self.report(at, message));
        }
        let endless = second.endless;
        let count = match endless {
            Some(_) => second.count.clone(),
            None => Expr::apply(Operator::Add, first.count.clone(), second.count.clone(), self.site(at)),
        };
        Ok(Sequence {
            endless,
            ..Sequence::new(Source::Chain(Box::new([first, second])), self.freeze(count))
        })
    }

    fn cycled(&mut self, sequence: Sequence, at: Location) -> Checked<Sequence> {
        if !sequence.is_exact() {
            return Err(self.report(
                at,
                "`cycle` needs a sequence of known length; put it before `filter` and its like",
            ));
        }
        let has_items = Expr::compare(Comparison::Greater, sequence.count.clone(), Expr::Const(0));
        self.ensure(has_items, "`cycle` is given an empty sequence".into(), at);
        Ok(Sequence::without_end(Source::Cycle(Box::new(sequence)), at))
    }

    pub(super) fn reversed(&mut self, mut sequence: Sequence, at: Location) -> Checked<Sequence> {
        let mut is_reversible = sequence.endless.is_none();
        for stage in &mut sequence.stages {
            match stage {
                Stage::Flatten { is_reversed, .. } => *is_reversed = !*is_reversed,
                _ => is_reversible &= stage.is_itemwise(),
            }
        }
        if !is_reversible {
            return Err(
                self.report(at, "this sequence cannot be run backwards, since its last item is not known")
            );
        }
        let span =
            Expr::scale(Expr::offset(sequence.count.clone(), Expr::Const(-1)), sequence.stride.clone());
        sequence.first = self.freeze(Expr::offset(sequence.first, span));
        sequence.stride = self.freeze(Expr::scale(sequence.stride, Expr::Const(-1)));
        Ok(sequence)
    }
}
