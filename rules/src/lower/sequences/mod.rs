//! Ranges, arrays and lists as things to loop over.
//!
//! A sequence is a source that can be read at any index, and stages that each item then goes through. What a stage must
//! remember is in variables that its closure owns, so a loop that is left early can be taken up again by another.

mod adapters;

use super::access::is_variant;
use super::numbers::{compared, small, sure};
use super::value::{GREATEST, GREATEST_WORD, Int, Value};
use super::{Diverges, Lowered, Lowerer};
use crate::diagnostic::Location;
use crate::ir::{Comparison, Expr, Label, Stmt, TURN_LIMIT, Var};
use crate::lists::List;
use crate::tree::{self, Range, Ty};
use foregone_engine::model::arithmetic::Operator;
use std::rc::Rc;

/// The items of `source` at `first + turn * stride`, for each turn below `count`, put through `stages`.
/// All its expressions are frozen.
#[derive(Clone)]
pub struct Sequence {
    pub source: Source,
    pub first: Expr,
    pub stride: Expr,
    pub count: Int,
    /// Whether it has no end. `count` is then `i64::MAX`.
    pub is_endless: bool,
    pub stages: Vec<Stage>,
    /// In a variable that may be advanced, how many turns have been taken from its front and from its back.
    pub taken: Option<[Var; 2]>,
    /// Whether its turns are taken from the back. Only with `taken`.
    pub is_backwards: bool,
    /// Whether it advances a sequence that lies elsewhere.
    pub is_borrowed: bool,
}

#[derive(Clone)]
pub enum Source {
    /// The indices themselves, which lie between these bounds. Those of an open range may overflow there.
    Numbers(i128, i128, Option<Location>),
    /// Of an array or a list, or a `&mut` to one, with their type.
    Items(Value, Ty),
    Same(Value),
    /// Pairs, from two indexed sequences.
    Zip(Box<[Sequence; 2]>),
    /// One itemwise sequence and then another, with the type of their items.
    Chain(Box<[Sequence; 2]>, Ty),
    /// An indexed sequence, over and over.
    Cycle(Box<Sequence>),
    /// What is left of a sequence with loops inside, whose state no variable keeps. Each use goes through a copy of it
    /// from the beginning, and passes over as many items as the variable has counted.
    Replay(Box<Sequence>, Var),
}

#[derive(Clone)]
pub enum Stage {
    Map(Value),
    Filter(Value),
    FilterMap(Value),
    /// The variable is 0 once it has ended.
    TakeWhile(Value, Var),
    MapWhile(Value),
    /// Whether each inner sequence is run backwards, and the type of the items.
    Flatten(bool, Ty),
    /// The variable has how many more items may pass.
    Take(Var),
}

/// What is done with each item. Leaving the label goes on to the next.
pub type Visit<'a, 'g> = &'a mut dyn FnMut(&mut Lowerer<'g>, Value, Label) -> Lowered<()>;

/// Where a stage may jump, and what a fault in it is blamed on.
#[derive(Clone, Copy)]
struct Jumps {
    next: Label,
    done: Label,
    at: Location,
}

impl Stage {
    pub fn closure(&mut self) -> Option<&mut Value> {
        match self {
            Self::Map(own)
            | Self::Filter(own)
            | Self::FilterMap(own)
            | Self::TakeWhile(own, _)
            | Self::MapWhile(own) => Some(own),
            Self::Flatten(..) | Self::Take(_) => None,
        }
    }

    /// Whether it gives at most one item for each, and never ends the sequence.
    pub fn is_itemwise(&self) -> bool {
        matches!(self, Self::Map(_) | Self::Filter(_) | Self::FilterMap(_))
    }
}

impl Sequence {
    pub fn new(source: Source, count: Int) -> Self {
        Self {
            source,
            first: Expr::Const(0),
            stride: Expr::Const(1),
            count,
            is_endless: false,
            stages: Vec::new(),
            taken: None,
            is_backwards: false,
            is_borrowed: false,
        }
    }

    pub fn endless(source: Source) -> Self {
        Self { is_endless: true, ..Self::new(source, Int::constant(GREATEST)) }
    }

    /// Whether each turn gives one item.
    pub fn is_exact(&self) -> bool {
        let is_source_exact = match &self.source {
            Source::Chain(both, _) => both[0].is_exact() && both[1].is_exact(),
            source => !matches!(source, Source::Replay(..)),
        };
        is_source_exact && self.stages.all(|stage| matches!(stage, Stage::Map(_)))
    }

    pub fn into_value(self) -> Value {
        Value::Sequence(Rc::new(self))
    }
}

impl<'g> Lowerer<'g> {
    pub(super) fn sequence(&mut self, expr: &tree::Expr) -> Lowered<Sequence> {
        let value = self.value(expr)?;
        let types = &self.tree.types;
        self.sequence_of(value, types.inner(types.referent(expr.ty)))
    }

    /// The items of a value, which have the type `item`. Those of a `&mut` are `&mut`s.
    pub(super) fn sequence_of(&mut self, value: Value, item: Ty) -> Lowered<Sequence> {
        let is_borrowed = matches!(value, Value::Ref(_));
        let is_option = match value.referent() {
            Value::Sequence(sequence) => {
                return Ok(Sequence {
                    is_borrowed: is_borrowed || sequence.is_borrowed,
                    ..(**sequence).clone()
                });
            }
            Value::Stored(_, layout) => matches!(**layout, crate::types::Layout::Option(_)),
            other => matches!(other, Value::Variant(..)),
        };
        if !is_option {
            let count = self.length(&value);
            return Ok(Sequence::new(Source::Items(value, item), self.frozen(count)));
        }
        let count = self.int(&value);
        // An `Option` that is sure to be `None` has no item to read.
        let Some(mut payload) = self.content(&value) else {
            return Ok(Sequence::new(Source::Items(Value::UNIT, item), Int::constant(0)));
        };
        if is_borrowed {
            payload = Value::Ref(Box::new(payload));
        }
        Ok(Sequence::new(Source::Same(payload), self.frozen(count)))
    }

    pub(super) fn range(&mut self, range: &Range, whole: &tree::Expr) -> Lowered<Value> {
        let at = whole.at;
        let start = self.frozen_number(range.start.as_ref().ok_or(Diverges)?)?;
        let end = range.end.as_ref().map(|end| self.frozen_number(end)).transpose()?;
        let Some(mut end) = end.filter(|end| end.min < GREATEST_WORD - 1 || start.is_word()) else {
            let start = self.converted(start, false, at);
            let numbers = Sequence::endless(Source::Numbers(start.min, GREATEST, Some(at)));
            return Ok(Sequence { first: self.freeze(start.expr), ..numbers }.into_value());
        };
        let mut start = start;
        let extra = Int::constant(range.is_inclusive.into());
        let count = if start.is_word() {
            end = self.converted(end, true, at);
            end = self.frozen(end);
            let comparison = if range.is_inclusive { Comparison::LessOrEqual } else { Comparison::Less };
            let has_items = compared(comparison, &start, &end);
            let gap = Expr::difference(end.expr.clone(), start.expr.clone());
            let gap = Expr::select(has_items.clone(), gap, Expr::Const(0));
            let gap = self.converted(Int::new(gap, 0, GREATEST_WORD), false, at).expr;
            let last = Expr::select(has_items, extra.expr, Expr::Const(0));
            Expr::apply(Operator::Add, gap, last, self.site(at))
        } else {
            end = self.converted(end, false, at);
            start = self.converted(start, false, at);
            if start.max <= end.min + extra.max && end.max - start.min + extra.max <= GREATEST {
                small(Operator::Sub, &end, &small(Operator::Sub, &start, &extra)).expr
            } else {
                let operator = if range.is_inclusive { Operator::LenInclusive } else { Operator::Len };
                Expr::apply(operator, start.expr.clone(), end.expr, self.site(at))
            }
        };
        let last = (end.max - 1 + extra.max).max(start.min);
        let count = self.frozen(Int::new(count, 0, (last - start.min + 1).min(GREATEST)));
        Ok(Sequence { first: start.expr, ..Sequence::new(Source::Numbers(start.min, last, None), count) }
            .into_value())
    }

    /// The index that `sequence` reads at this turn.
    pub(super) fn index_at(&mut self, sequence: &Sequence, turn: Expr) -> Expr {
        let Source::Numbers(.., Some(at)) = sequence.source else {
            return Expr::offset(sequence.first.clone(), Expr::scale(turn, sequence.stride.clone()));
        };
        let site = self.site(at);
        let span = match sequence.stride.known() {
            Some(1) => turn,
            _ => Expr::apply(Operator::Mul, turn, sequence.stride.clone(), site),
        };
        if sequence.first.known() == Some(0) {
            span
        } else {
            Expr::apply(Operator::Add, sequence.first.clone(), span, site)
        }
    }

    /// What the source of `sequence` gives at this turn.
    fn read(&mut self, sequence: &Sequence, turn: Expr, jumps: Jumps) -> Lowered<Value> {
        let index = Int::new(self.index_at(sequence, turn), 0, GREATEST);
        match &sequence.source {
            Source::Numbers(min, max, _) => Ok(Value::Int(Int::new(index.expr, *min, *max))),
            Source::Items(items, ty) => {
                let item = self.item(items, index, *ty, jumps.at)?;
                Ok(if let Value::Ref(_) = items { Value::Ref(Box::new(self.pinned(item))) } else { item })
            }
            Source::Same(item) => Ok(item.clone()),
            Source::Zip(both) => {
                let index = self.freeze(index.expr);
                Ok(Value::Parts(vec![
                    self.item_at(&both[0], index.clone(), jumps)?,
                    self.item_at(&both[1], index, jumps)?,
                ]))
            }
            Source::Chain(both, ty) => {
                let index = self.frozen(index);
                let is_beyond = compared(Comparison::GreaterOrEqual, &index, &both[0].count);
                let test = &mut |lowerer: &mut Self, side, escape| {
                    lowerer.leave_if(if side == 0 { is_beyond.clone() } else { Expr::Const(0) }, escape)
                };
                self.choose(*ty, jumps.at, 2, test, &mut |lowerer, side| {
                    let before = if side == 0 { Expr::Const(0) } else { both[0].count.expr.clone() };
                    lowerer.item_at(&both[side], Expr::difference(index.expr.clone(), before), jumps)
                })
            }
            Source::Cycle(inner) => {
                self.item_at(inner, sure(Operator::Rem, index.expr, inner.count.expr.clone()), jumps)
            }
            Source::Replay(..) => Err(Diverges),
        }
    }

    /// The frozen item that an itemwise sequence gives at this turn. If it gives none, it goes on to the next.
    fn item_at(&mut self, sequence: &Sequence, turn: Expr, jumps: Jumps) -> Lowered<Value> {
        let turn = self.freeze(turn);
        let mut item = self.read(sequence, turn, jumps)?;
        for stage in &sequence.stages {
            item = self.stage(stage, item, jumps)?;
        }
        Ok(self.settle(item))
    }

    /// A loop that visits each item. `binder` is the number of the binder that takes the items, if one does.
    pub(super) fn each(
        &mut self,
        sequence: &Sequence,
        binder: Option<usize>,
        at: Location,
        visit: Visit<'_, 'g>,
    ) -> Lowered<()> {
        let Some(binder) = binder else { return self.run(sequence, None, at, visit) };
        let has_state = sequence.taken.is_some()
            || self.has_acting_closure(sequence, false)
            || matches!(sequence.source, Source::Replay(..))
            || sequence.stages.any(|stage| matches!(stage, Stage::Flatten(..) | Stage::Take(_)));
        let result = if has_state {
            let seen = self.define("seen", Expr::Const(0), true);
            self.run(sequence, None, at, &mut |lowerer, item, next| {
                lowerer.add(seen, 1);
                let body = lowerer.block(&mut |lowerer| visit(lowerer, item.clone(), next));
                lowerer.out.push(Stmt::Turn { binder, seen, body });
                Ok(())
            })
        } else {
            self.run(sequence, Some(binder), at, visit)
        };
        if has_state || !sequence.stages.all(Stage::is_itemwise) {
            self.out.push(Stmt::Rewind(binder));
        }
        result
    }

    /// How many turns are left.
    pub(super) fn turns_left(&mut self, sequence: &Sequence) -> Int {
        let Some([front, back]) = sequence.taken.filter(|_| !sequence.is_endless) else {
            return sequence.count.clone();
        };
        let left = Expr::difference(sequence.count.expr.clone(), Expr::offset(front.into(), back.into()));
        self.frozen(Int::new(left, 0, sequence.count.max))
    }

    fn run(
        &mut self,
        sequence: &Sequence,
        binder: Option<usize>,
        at: Location,
        visit: Visit<'_, 'g>,
    ) -> Lowered<()> {
        if sequence.count.max == 0 {
            return Ok(());
        }
        self.labelled(&mut |lowerer, done| {
            for stage in &sequence.stages {
                if let Stage::Take(left) | Stage::TakeWhile(_, left) = stage {
                    lowerer.leave_if(Expr::from(*left).negated(), done)?;
                }
            }
            if let Source::Replay(inner, seen) = &sequence.source {
                let inner = lowerer.rest_of(inner, at)?;
                let number = lowerer.define("number", Expr::Const(0), true);
                return lowerer.run(&inner, None, at, &mut |lowerer, item, next| {
                    lowerer.add(number, 1);
                    let is_old = Expr::compare(Comparison::LessOrEqual, number.into(), (*seen).into());
                    lowerer.leave_if(is_old, next)?;
                    lowerer.add(*seen, 1);
                    lowerer.pass_through(&sequence.stages, item, Jumps { next, done, at }, visit)
                });
            }
            let count = if sequence.is_endless {
                Int::constant(TURN_LIMIT.into())
            } else {
                lowerer.turns_left(sequence)
            };
            lowerer.repeat(&count, binder, &mut |lowerer, turn| {
                let turn = lowerer.take_turn(sequence, turn.expr);
                let locals = lowerer.frame.locals.len();
                let result = lowerer.labelled(&mut |lowerer, next| {
                    let jumps = Jumps { next, done, at };
                    let item = lowerer.read(sequence, turn.clone(), jumps)?;
                    lowerer.pass_through(&sequence.stages, item, jumps, visit)
                });
                lowerer.frame.locals.truncate(locals);
                result
            });
            if sequence.is_endless {
                Err(lowerer.overrun("this sequence without an end", at))
            } else {
                Ok(())
            }
        })
    }

    /// The turn to read, where the loop has made `made` turns.
    fn take_turn(&mut self, sequence: &Sequence, made: Expr) -> Expr {
        let Some([front, back]) = sequence.taken else { return made };
        if sequence.is_backwards {
            self.add(back, 1);
            return self.freeze(Expr::difference(sequence.count.expr.clone(), back.into()));
        }
        let turn = self.freeze(front.into());
        self.add(front, 1);
        turn
    }

    /// Puts `item` through `stages`, and visits what comes out.
    fn pass_through(
        &mut self,
        stages: &[Stage],
        mut item: Value,
        jumps: Jumps,
        visit: Visit<'_, 'g>,
    ) -> Lowered<()> {
        for (number, stage) in stages.iter().enumerate() {
            let rest = &stages[number + 1..];
            match *stage {
                Stage::Flatten(is_reversed, ty) => {
                    let mut inner = self.sequence_of(item, ty)?;
                    if is_reversed {
                        inner = self.reversed(inner, jumps.at)?;
                    }
                    return self.run(&inner, None, jumps.at, &mut |lowerer, item, next| {
                        lowerer.pass_through(rest, item, Jumps { next, ..jumps }, visit)
                    });
                }
                Stage::Take(left) => {
                    // It ends as soon as it has enough, without asking for one more.
                    self.add(left, -1);
                    self.labelled(&mut |lowerer, next| {
                        lowerer.pass_through(rest, item.clone(), Jumps { next, ..jumps }, visit)
                    })?;
                    return self.leave_if(Expr::from(left).negated(), jumps.done);
                }
                _ => item = self.stage(stage, item, jumps)?,
            }
        }
        visit(self, item, jumps.next)
    }

    /// What a stage with a closure makes of `item`.
    fn stage(&mut self, stage: &Stage, item: Value, jumps: Jumps) -> Lowered<Value> {
        let rejected = if stage.is_itemwise() { jumps.next } else { jumps.done };
        match stage {
            Stage::Map(closure) => {
                self.apply(closure, vec![item], jumps.at).map(|mapped| self.settle(mapped))
            }
            Stage::Filter(closure) | Stage::TakeWhile(closure, _) => {
                let item = self.settle(item);
                let keeps = self.apply(closure, vec![item.clone()], jumps.at)?;
                let keeps = self.int(&keeps).expr;
                self.only_if(keeps.negated(), &mut |lowerer| {
                    if let Stage::TakeWhile(_, is_open) = stage {
                        lowerer.set(*is_open, Expr::Const(0));
                    }
                    Err(lowerer.leave(rejected))
                })?;
                Ok(item)
            }
            Stage::FilterMap(closure) | Stage::MapWhile(closure) => {
                let option = self.apply(closure, vec![item], jumps.at)?;
                let is_none = is_variant(&self.int(&option), 0);
                self.leave_if(is_none, rejected)?;
                self.content(&option).ok_or(Diverges)
            }
            Stage::Flatten(..) | Stage::Take(_) => Ok(item),
        }
    }
}
