//! Making one sequence of another, and keeping one in a variable.

use super::{Sequence, Source, Stage};
use crate::diagnostic::Location;
use crate::ir::{Comparison, Expr};
use crate::lists::List;
use crate::lower::numbers::{compared, small};
use crate::lower::value::{GREATEST, Int, Value};
use crate::lower::{Lowered, Lowerer};
use crate::tree::{Primitive, Ty};
use foregone_engine::model::arithmetic::Operator;

/// Each may nest a loop or a closure.
const MAX_STAGES: usize = 64;

/// How many adapters have made `sequence`.
fn height(sequence: &Sequence) -> usize {
    sequence.stages.len()
        + match &sequence.source {
            Source::Zip(both) | Source::Chain(both, _) => 1 + height(&both[0]) + height(&both[1]),
            Source::Cycle(inner) | Source::Replay(inner, _) => 1 + height(inner),
            _ => 0,
        }
}

/// The bounds of a range with no adapter but those that skip.
fn plain_range(value: &Value) -> Option<(&Sequence, i128, i128)> {
    let Value::Sequence(sequence) = value else { return None };
    let Source::Numbers(min, max, None) = sequence.source else { return None };
    if sequence.stages.is_empty() && sequence.taken.is_none() { Some((sequence, min, max)) } else { None }
}

impl Lowerer<'_> {
    /// Whether one of its closures changes something. With `is_outside`, what they own does not count.
    pub(in crate::lower) fn has_acting_closure(&self, sequence: &Sequence, is_outside: bool) -> bool {
        let is_replayed = matches!(&sequence.source, Source::Replay(inner, _) if self.has_acting_closure(inner, is_outside));
        is_replayed
            || sequence
                .stages
                .any(|stage| stage.clone().closure().is_some_and(|own| self.acts(own, is_outside)))
    }

    /// Whether any turn can be taken without those before it.
    fn is_itemwise(&self, sequence: &Sequence) -> bool {
        sequence.taken.is_none()
            && !matches!(sequence.source, Source::Replay(..))
            && sequence.stages.all(Stage::is_itemwise)
            && !self.has_acting_closure(sequence, false)
    }

    /// What `primitive` makes of `sequence` and of the operand `other`. The result has the type `ty`.
    pub(in crate::lower) fn adapt(
        &mut self,
        primitive: Primitive,
        mut sequence: Sequence,
        other: Value,
        ty: Ty,
        at: Location,
    ) -> Lowered<Value> {
        if height(&sequence) > MAX_STAGES {
            let message = format!("a sequence can have at most {MAX_STAGES} adapters; use a `for` loop");
            return Err(self.refuse(at, &message));
        }
        let item = self.tree.types.inner(ty);
        let number = self.int(&other);
        let number = self.frozen(number);
        let truth = |holds: bool| Ok(Value::truth(Expr::Const(holds.into())));
        match primitive {
            Primitive::IsIndexed => return truth(self.is_itemwise(&sequence) && sequence.is_exact()),
            Primitive::IsItemwise => return truth(self.is_itemwise(&sequence) && !sequence.is_endless),
            Primitive::Count => return self.count(&sequence, number.min == 1, at).map(Value::Int),
            Primitive::Undisturbing if self.has_acting_closure(&sequence, true) => {
                let message = "a closure of this sequence changes something outside it, and Rust does not say how often \
                    it runs here; use a `for` loop";
                return Err(self.refuse(at, message));
            }
            Primitive::Map => sequence.stages.push(Stage::Map(other)),
            Primitive::Filter => sequence.stages.push(Stage::Filter(other)),
            Primitive::FilterMap => sequence.stages.push(Stage::FilterMap(other)),
            Primitive::TakeWhile => {
                sequence.stages.push(Stage::TakeWhile(other, self.define("is_open", Expr::Const(1), true)))
            }
            Primitive::MapWhile => sequence.stages.push(Stage::MapWhile(other)),
            Primitive::Flatten => sequence.stages.push(Stage::Flatten(false, item)),
            Primitive::Rev => sequence = self.reversed(sequence, at)?,
            Primitive::Take if self.is_itemwise(&sequence) && sequence.is_exact() => {
                sequence.count = self.frozen(small(Operator::Min, &sequence.count, &number));
                sequence.is_endless = false;
            }
            Primitive::Take => sequence.stages.push(Stage::Take(self.define("left", number.expr, true))),
            Primitive::Skip => self.skip(&mut sequence, &number),
            Primitive::StepBy if sequence.is_endless => {
                let stride = Expr::apply(Operator::Mul, sequence.stride, number.expr, self.site(at));
                sequence.stride = self.freeze(stride);
            }
            Primitive::StepBy => {
                sequence.count = self.frozen(small(Operator::DivCeil, &sequence.count, &number));
                sequence.stride = self.freeze(Expr::scale(sequence.stride, number.expr));
            }
            Primitive::Cycle => {
                let has_items = compared(Comparison::Greater, &sequence.count, &Int::constant(0));
                self.ensure(has_items, "`cycle` is given an empty sequence", at);
                sequence = Sequence::endless(Source::Cycle(Box::new(sequence)));
            }
            Primitive::Zip => {
                let other = self.sequence_of(other, item)?;
                let count = self.frozen(small(Operator::Min, &sequence.count, &other.count));
                let is_endless = sequence.is_endless && other.is_endless;
                sequence =
                    Sequence { is_endless, ..Sequence::new(Source::Zip(Box::new([sequence, other])), count) };
            }
            Primitive::Chain => {
                let other = self.sequence_of(other, item)?;
                let count =
                    self.operate(Operator::Add, sequence.count.clone(), other.count.clone(), Ty::NEVER, at);
                sequence =
                    Sequence::new(Source::Chain(Box::new([sequence, other]), item), self.frozen(count));
            }
            _ => {}
        }
        Ok(sequence.into_value())
    }

    fn skip(&mut self, sequence: &mut Sequence, count: &Int) {
        let count = self.frozen(small(Operator::Min, count, &sequence.count));
        let first = self.index_at(sequence, count.expr.clone());
        sequence.first = self.freeze(first);
        if !sequence.is_endless {
            let left = Expr::difference(sequence.count.expr.clone(), count.expr);
            sequence.count = self.frozen(Int::new(left, 0, sequence.count.max));
        }
    }

    /// How many items it has. Unless it `is_consumed`, no closure needs to be run.
    fn count(&mut self, sequence: &Sequence, is_consumed: bool, at: Location) -> Lowered<Int> {
        let has_effects = is_consumed && (sequence.taken.is_some() || !sequence.stages.is_empty());
        if sequence.is_exact() && !sequence.is_endless && !has_effects {
            return Ok(self.turns_left(sequence));
        }
        let count = self.define("count", Expr::Const(0), true);
        self.each(sequence, None, at, &mut |lowerer, _, _| {
            lowerer.add(count, 1);
            Ok(())
        })?;
        self.settled[count.0] = true;
        Ok(Int::new(count.into(), 0, sequence.most_items()))
    }

    pub(in crate::lower) fn reversed(&mut self, mut sequence: Sequence, at: Location) -> Lowered<Sequence> {
        let mut is_reversible = !sequence.is_endless
            && !matches!(sequence.source, Source::Replay(..))
            && !self.has_acting_closure(&sequence, false);
        for stage in &mut sequence.stages {
            match stage {
                Stage::Flatten(is_reversed, _) => *is_reversed = !*is_reversed,
                _ => is_reversible &= stage.is_itemwise(),
            }
        }
        if !is_reversible {
            let message = "this sequence cannot be run backwards, since its last item is not known";
            return Err(self.refuse(at, message));
        }
        if sequence.taken.is_some() {
            sequence.is_backwards = !sequence.is_backwards;
        } else {
            self.turn_round(&mut sequence);
        }
        Ok(sequence)
    }

    fn turn_round(&mut self, sequence: &mut Sequence) {
        let last = self.index_at(sequence, Expr::offset(sequence.count.expr.clone(), Expr::Const(-1)));
        sequence.first = self.freeze(last);
        sequence.stride = self.freeze(Expr::scale(sequence.stride.clone(), Expr::Const(-1)));
    }

    /// `sequence` as a variable that each use advances.
    pub(in crate::lower) fn resumable(&mut self, sequence: &Sequence) -> Value {
        let mut sequence = sequence.clone();
        if sequence.stages.any(|stage| matches!(stage, Stage::Flatten(..))) {
            if sequence.is_borrowed || self.has_acting_closure(&sequence, true) {
                let message = "a flattened sequence that changes something outside it cannot be advanced step by step; use a `for` loop";
                self.refuse(self.game.sites[0], message);
            }
            let seen = self.define("seen", Expr::Const(0), true);
            sequence = Sequence::new(Source::Replay(Box::new(sequence), seen), Int::constant(GREATEST));
        } else if sequence.taken.is_none() && !matches!(sequence.source, Source::Replay(..)) {
            sequence.taken =
                Some([self.define("front", Expr::Const(0), true), self.define("back", Expr::Const(0), true)]);
        }
        sequence.into_value()
    }

    /// What is left of `sequence`, as one that can be used up without changing that.
    pub(in crate::lower) fn rest_of(&mut self, sequence: &Sequence, at: Location) -> Lowered<Sequence> {
        let mut rest = sequence.clone();
        if rest.is_borrowed {
            return Ok(rest);
        }
        if let Source::Replay(_, seen) = &mut rest.source {
            *seen = self.define("seen", (*seen).into(), true);
        }
        for stage in &mut rest.stages {
            if let Stage::Take(left) | Stage::TakeWhile(_, left) = stage {
                *left = self.define("left", (*left).into(), true);
            }
            if let Some(closure) = stage.closure() {
                *closure = self.duplicate(closure, at)?;
            }
        }
        if let Some([front, _]) = rest.taken {
            rest.count = self.turns_left(&rest);
            let first = self.index_at(&rest, front.into());
            rest.first = self.freeze(first);
            rest.taken = None;
            if std::mem::take(&mut rest.is_backwards) {
                self.turn_round(&mut rest);
            }
        }
        Ok(rest)
    }

    /// `sequence`, reading from a copy of any array that could be assigned meanwhile.
    pub(in crate::lower) fn detach(&mut self, sequence: &mut Sequence, at: Location) -> Lowered<()> {
        match &mut sequence.source {
            Source::Items(items, _) | Source::Same(items) if !items.is_int() => {
                *items = self.snapshot(items.clone(), at)?
            }
            Source::Zip(both) | Source::Chain(both, _) => {
                self.detach(&mut both[0], at)?;
                self.detach(&mut both[1], at)?;
            }
            Source::Cycle(inner) => self.detach(inner, at)?,
            _ => {}
        }
        Ok(())
    }

    /// A holder for `values`, if all are plain ranges.
    pub(in crate::lower) fn range_holder(&mut self, values: &[Value], outer: Option<usize>) -> Option<Value> {
        let mut bounds = (i128::MAX, i128::MIN);
        let mut most = 0;
        for value in values {
            let (sequence, min, max) = plain_range(value)?;
            bounds = (bounds.0.min(min), bounds.1.max(max));
            most = most.max(sequence.count.max);
        }
        if outer.is_none() || bounds.0 < 0 && bounds.1 > GREATEST {
            return None;
        }
        let first = self.int_holder(0, GREATEST, outer);
        let stride = self.int_holder(0, GREATEST, outer);
        let count = self.int_holder(0, most, outer);
        let numbers = Sequence::new(Source::Numbers(bounds.0, bounds.1, None), count);
        Some(Sequence { first: first.expr, stride: stride.expr, ..numbers }.into_value())
    }

    /// Makes such a holder stand for `value`, and says whether it is one.
    pub(in crate::lower) fn put_range(&mut self, holder: &Value, value: &Value) -> bool {
        let (Some((held, ..)), Some((range, ..))) = (plain_range(holder), plain_range(value)) else {
            return false;
        };
        self.point(&held.first, range.first.clone());
        self.point(&held.stride, range.stride.clone());
        self.point(&held.count.expr, range.count.expr.clone());
        true
    }
}

impl Sequence {
    /// A bound on how many items it has.
    pub fn most_items(&self) -> i128 {
        if self.stages.any(|stage| matches!(stage, Stage::Flatten(..))) { GREATEST } else { self.count.max }
    }
}
