//! Ranges, arrays and lists as things to loop over.
//!
//! A sequence is a source that can be read at any index, and stages that each item then goes through.

use super::closures::{Closure, Timing};
use super::operators::common_type;
use super::options::any_option;
use super::typing::describe;
use super::value::{Data, Value};
use super::{Checked, Checker, Reported};
use crate::diagnostic::Location;
use crate::ir::{Comparison, Expr, Label, Stmt, TURN_LIMIT, Var};
use crate::types::{CHAR, IntType, Layout, ungrouped};
use foregone_engine::model::arithmetic::Operator;
use std::rc::Rc;

/// The items of `source` at `first + turn * stride`, for each turn below `count`, put through `stages`.
/// All its expressions are frozen.
#[derive(Clone)]
pub(super) struct Sequence {
    pub source: Source,
    pub first: Expr,
    pub stride: Expr,
    pub count: Expr,
    /// If it has no end, where that is written. `count` is then `i64::MAX`.
    pub endless: Option<Location>,
    pub stages: Vec<Stage>,
    /// In a `let mut`, how many items have been taken from it.
    pub taken: Option<Var>,
}

#[derive(Clone)]
pub(super) enum Source {
    /// The indices themselves. Those of an open range may overflow, which is a fault at the location.
    Numbers(IntType, Option<Location>),
    /// Of an array or a list.
    Items(Value),
    /// The runs of this many items, or of fewer at the end, that begin at each index.
    Runs {
        items: Value,
        size: Expr,
        are_whole: bool,
    },
    Same(Value),
    /// Pairs, from two sequences that are [exact](Sequence::is_exact).
    Zip(Box<[Sequence; 2]>),
    /// One sequence and then another, both [stateless](Stage::is_stateless) and without `take_while`.
    Chain(Box<[Sequence; 2]>),
    /// An exact sequence, over and over.
    Cycle(Box<Sequence>),
}

#[derive(Clone)]
pub(super) enum Stage {
    Map(Rc<Closure>),
    /// Pairs the key that the closure gives with the item.
    Keyed(Rc<Closure>),
    /// A byte as a `char`.
    Ascii(Location),
    Filter(Rc<Closure>),
    FilterMap(Rc<Closure>),
    TakeWhile(Rc<Closure>),
    MapWhile(Rc<Closure>),
    SkipWhile(Rc<Closure>),
    Flatten {
        is_reversed: bool,
        at: Location,
    },
    /// Adds each item to the count in the variable.
    Count(Var),
    Skip(Expr),
    Take(Expr),
    StepBy(Expr),
    /// Pairs each item with the one of the same number in another sequence, which comes first if `is_left`.
    Pair {
        other: Box<Sequence>,
        is_left: bool,
    },
}

/// What is done with each item. Leaving the label goes on to the next.
pub(super) type Visit<'a, 'g> = &'a mut dyn FnMut(&mut Checker<'g>, Checked<Value>, Label) -> Checked<()>;

/// Where a stage may jump.
#[derive(Clone, Copy)]
struct Jumps {
    next: Label,
    done: Label,
}

impl Stage {
    /// Whether it treats each item alone, and gives at most one for it.
    pub fn is_stateless(&self) -> bool {
        self.is_itemwise() || matches!(self, Self::TakeWhile(_) | Self::MapWhile(_))
    }

    /// The same, and it never ends the sequence.
    pub fn is_itemwise(&self) -> bool {
        matches!(self, Self::Map(_) | Self::Keyed(_) | Self::Ascii(_) | Self::Filter(_) | Self::FilterMap(_))
    }
}

impl Sequence {
    pub fn new(source: Source, count: Expr) -> Self {
        Self {
            source,
            first: Expr::Const(0),
            stride: Expr::Const(1),
            count,
            endless: None,
            stages: Vec::new(),
            taken: None,
        }
    }

    pub fn without_end(source: Source, at: Location) -> Self {
        Self { endless: Some(at), ..Self::new(source, Expr::Const(i64::MAX)) }
    }

    /// Whether each turn gives one item.
    pub fn is_exact(&self) -> bool {
        let is_source_exact =
            !matches!(&self.source, Source::Chain(both) if !both.iter().all(Self::is_exact));
        is_source_exact && self.stages.iter().all(|stage| matches!(stage, Stage::Map(_) | Stage::Ascii(_)))
    }

    pub fn into_value(self) -> Value {
        Value::new(Layout::structure("impl Iterator", Vec::new()), Data::Sequence(Rc::new(self)))
    }
}

/// The expression inside any `&`, `*` and parentheses.
pub(super) fn referent(mut expr: &syn::Expr) -> &syn::Expr {
    loop {
        expr = match ungrouped(expr) {
            syn::Expr::Reference(reference) if reference.mutability.is_none() => &reference.expr,
            syn::Expr::Unary(syn::ExprUnary { op: syn::UnOp::Deref(_), expr, .. }) => expr,
            other => return other,
        }
    }
}

impl<'g> Checker<'g> {
    pub(super) fn sequence(&mut self, expr: &syn::Expr) -> Checked<Sequence> {
        let value = self.expression(expr)?;
        self.sequence_of(value, &|| Location::of(expr))
    }

    /// The items of a value. Those of a `&mut` are `&mut`s.
    pub(super) fn sequence_of(&mut self, value: Value, at: &dyn Fn() -> Location) -> Checked<Sequence> {
        let mend = match (&value.ty, &value.data) {
            (_, Data::Sequence(sequence)) => return Ok(self.remaining(sequence)),
            (Layout::Array(..) | Layout::List(_), _) => {
                let items = self.viewed(value.released());
                let count = self.length(&items);
                return Ok(Sequence::new(Source::Items(items), self.freeze(count)));
            }
            (Layout::Option(_), _) => {
                let maybe = self.opened(value);
                return Ok(Sequence::new(Source::Same(maybe.payload.released()), self.freeze(maybe.is_some)));
            }
            (Layout::Str, _) => "add `.bytes()`",
            _ => "write for example `0..n` or `[1, 3]`",
        };
        Err(self.report(
            at(),
            format!("expected a range, an array or a list, found {}; {mend}", describe(&value.ty)),
        ))
    }

    /// `sequence`, reading from a copy of any array that could be assigned meanwhile.
    pub(super) fn detached(&mut self, mut sequence: Sequence) -> Sequence {
        match &mut sequence.source {
            Source::Items(items) | Source::Same(items) => *items = self.freeze_value(items.clone(), true),
            Source::Zip(both) | Source::Chain(both) => {
                **both = (**both).clone().map(|inner| self.detached(inner))
            }
            Source::Cycle(inner) => **inner = self.detached((**inner).clone()),
            Source::Numbers(..) | Source::Runs { .. } => {}
        }
        sequence
    }

    pub(super) fn range_value(&mut self, range: &syn::ExprRange) -> Checked<Value> {
        let at = Location::of(&range.limits);
        let Some(start) = &range.start else {
            return Err(self.error(range, "this range needs a start, as in `0..9` or `1..=n`"));
        };
        let mut bound =
            |bound: &syn::Expr| self.typed(bound, &Layout::INT).map(|bound| self.freeze_value(bound, false));
        let start = bound(start);
        let end = range.end.as_deref().map(bound).transpose();
        let start = start?;
        let Some(end) = end? else {
            let numbers = Sequence::without_end(Source::Numbers(start.int_type(), Some(at)), at);
            return Ok(Sequence { first: start.into_expr(), ..numbers }.into_value());
        };
        let source = Source::Numbers(common_type(start.int_type(), end.int_type()), None);
        let operator = if let syn::RangeLimits::Closed(_) = range.limits {
            Operator::LenInclusive
        } else {
            Operator::Len
        };
        let count = Expr::apply(operator, start.expr(), end.into_expr(), self.site(at));
        Ok(Sequence { first: start.into_expr(), ..Sequence::new(source, self.freeze(count)) }.into_value())
    }

    /// The index that `sequence` reads at this turn.
    pub(super) fn index_at(&mut self, sequence: &Sequence, turn: Expr) -> Expr {
        let Source::Numbers(_, Some(at)) = sequence.source else {
            return Expr::offset(sequence.first.clone(), Expr::scale(turn, sequence.stride.clone()));
        };
        let site = self.site(at);
        let span = if sequence.stride.known() == Some(1) {
            turn
        } else {
            Expr::apply(Operator::Mul, turn, sequence.stride.clone(), site)
        };
        Expr::apply(Operator::Add, sequence.first.clone(), span, site)
    }

    /// What the source of `sequence` gives at this turn.
    fn read(&mut self, sequence: &Sequence, turn: Expr, next: Label) -> Checked<Value> {
        let index = self.index_at(sequence, turn);
        Ok(match &sequence.source {
            Source::Numbers(ty, _) => Value::integer(*ty, index),
            Source::Items(items) => self.item(items, index),
            Source::Runs { items, size, are_whole: true } => self.subslice(items, index, size.clone()),
            Source::Runs { items, size, .. } => {
                let left = Expr::difference(self.length(items), index.clone());
                self.subslice(items, index, Expr::apply(Operator::Min, size.clone(), left, 0))
            }
            Source::Same(item) => item.clone(),
            Source::Zip(both) => {
                let index = self.freeze(index);
                let pair = both.iter().map(|inner| self.item_at(inner, index.clone(), next));
                Value::tuple(pair.collect::<Checked<_>>()?)
            }
            Source::Chain(both) => {
                let index = self.freeze(index);
                let at = self.game.sites[0];
                self.joined(None, at, &mut |checker, exit| {
                    let is_in_first = Expr::compare(Comparison::Less, index.clone(), both[0].count.clone());
                    checker.only_if(is_in_first, |checker| {
                        checker
                            .item_at(&both[0], index.clone(), next)
                            .map(|item| checker.jump(exit, item, at))
                    })?;
                    checker.item_at(&both[1], Expr::difference(index.clone(), both[0].count.clone()), next)
                })?
            }
            Source::Cycle(inner) => {
                self.item_at(inner, Expr::apply(Operator::Rem, index, inner.count.clone(), 0), next)?
            }
        })
    }

    /// The frozen item that a sequence of itemwise stages gives at this turn. If it gives none, `next` is left.
    pub(super) fn item_at(&mut self, sequence: &Sequence, turn: Expr, next: Label) -> Checked<Value> {
        let turn = self.freeze(turn);
        let mut item = self.read(sequence, turn, next);
        for stage in &sequence.stages {
            item = self.stateless_stage(stage, item, Jumps { next, done: next });
        }
        item.map(|item| self.freeze_value(item, false))
    }

    /// A loop that visits each item. After an error it still visits one, so that mistakes there are found.
    /// `binder` is the number of the binder that takes the items, if one does.
    pub(super) fn each(
        &mut self,
        sequence: Checked<Sequence>,
        binder: Option<usize>,
        visit: Visit<'_, 'g>,
    ) -> Checked<()> {
        let Ok(sequence) = sequence else {
            return self.labelled(|checker, next| visit(checker, Err(Reported), next)).and(Err(Reported));
        };
        let Some(binder) = binder else { return self.run(&sequence, None, visit) };
        let result = if sequence.stages.iter().all(Stage::is_stateless) {
            self.run(&sequence, Some(binder), visit)
        } else {
            let seen = self.define("seen", Expr::Const(0), true);
            self.run(&sequence, None, &mut |checker, item, next| {
                checker.increment(seen);
                let (body, result) = checker.capture(|checker| visit(checker, item, next));
                checker.out.push(Stmt::Turn { binder, seen, body });
                result
            })
        };
        if !sequence.stages.iter().all(Stage::is_itemwise) {
            self.out.push(Stmt::Rewind(binder));
        }
        result
    }

    fn run(&mut self, sequence: &Sequence, binder: Option<usize>, visit: Visit<'_, 'g>) -> Checked<()> {
        self.labelled(|checker, done| {
            let counters: Vec<Option<Var>> =
                sequence.stages.iter().map(|stage| checker.counter(stage, done)).collect();
            let stages: Vec<_> = sequence.stages.iter().zip(counters).collect();
            let count =
                if sequence.endless.is_some() { Expr::Const(TURN_LIMIT) } else { sequence.count.clone() };
            let result = checker.repeat(count, binder, |checker, turn| {
                checker.labelled(|checker, next| {
                    let item = checker.read(sequence, turn, next);
                    checker.pass(&stages, item, Jumps { next, done }, visit)
                })
            });
            if let Some(at) = sequence.endless {
                checker.overrun("this sequence without an end", at);
            }
            result
        })
    }

    /// Declares the state of a stage that has one.
    fn counter(&mut self, stage: &Stage, done: Label) -> Option<Var> {
        if let Stage::Take(limit) = stage {
            self.leave_if(Expr::compare(Comparison::Equal, limit.clone(), Expr::Const(0)), done);
        }
        let has_state = !stage.is_stateless() && !matches!(stage, Stage::Flatten { .. });
        has_state.then(|| self.define("passed", Expr::Const(0), true))
    }

    /// Puts `item` through `stages`, and visits what comes out.
    fn pass(
        &mut self,
        stages: &[(&Stage, Option<Var>)],
        mut item: Checked<Value>,
        jumps: Jumps,
        visit: Visit<'_, 'g>,
    ) -> Checked<()> {
        for (at, &(stage, counter)) in stages.iter().enumerate() {
            let rest = &stages[at + 1..];
            match (stage, counter) {
                (Stage::Flatten { is_reversed, at }, _) => {
                    let inner = item.and_then(|item| self.sequence_of(item, &|| *at));
                    let inner = inner
                        .and_then(|inner| if *is_reversed { self.reversed(inner, *at) } else { Ok(inner) });
                    return self.each(inner, None, &mut |checker, item, next| {
                        checker.pass(rest, item, Jumps { next, ..jumps }, visit)
                    });
                }
                (Stage::Take(limit), Some(counter)) => {
                    // It ends as soon as it has enough, without asking for one more.
                    self.increment(counter);
                    let result = self
                        .labelled(|checker, next| checker.pass(rest, item, Jumps { next, ..jumps }, visit));
                    self.leave_if(
                        Expr::compare(Comparison::Equal, counter.into(), limit.clone()),
                        jumps.done,
                    );
                    return result;
                }
                (_, Some(counter)) => item = self.counting_stage(stage, counter, item, jumps),
                (_, None) => item = self.stateless_stage(stage, item, jumps),
            }
        }
        let is_valid = item.as_ref().map(drop).map_err(|&reported| reported);
        is_valid.and(visit(self, item, jumps.next))
    }

    fn stateless_stage(&mut self, stage: &Stage, item: Checked<Value>, jumps: Jumps) -> Checked<Value> {
        let rejected = if stage.is_itemwise() { jumps.next } else { jumps.done };
        match stage {
            Stage::Map(closure) => self.mapped(closure, item, Timing::Lazy, None),
            Stage::Keyed(closure) => {
                let key = self.mapped(closure, item.clone().map(Value::dereferenced), Timing::Eager, None)?;
                Ok(Value::tuple(vec![key, self.freeze_value(item?, false)]))
            }
            Stage::Ascii(at) => {
                let text = "`chars` meets the byte {value}, but reads only ASCII; use `bytes`".into();
                let letter = self.within(item?.into_expr(), (0, 127), text, *at);
                Ok(Value::integer(CHAR, self.freeze(letter)))
            }
            Stage::Filter(closure) | Stage::TakeWhile(closure) => {
                let keeps = self.holds_for(closure, item.clone().map(Value::dereferenced), Timing::Lazy)?;
                self.leave_if(keeps.negated(), rejected);
                item
            }
            Stage::FilterMap(closure) | Stage::MapWhile(closure) => {
                let option = self.apply_for(&any_option(), closure, vec![item], Timing::Lazy)?;
                let maybe = self.opened(option);
                self.leave_if(maybe.is_some.negated(), rejected);
                Ok(maybe.payload.released())
            }
            _ => item,
        }
    }

    fn counting_stage(
        &mut self,
        stage: &Stage,
        counter: Var,
        item: Checked<Value>,
        jumps: Jumps,
    ) -> Checked<Value> {
        if let Stage::SkipWhile(closure) = stage {
            self.only_if(Expr::from(counter).negated(), |checker| {
                let skips =
                    checker.holds_for(closure, item.clone().map(Value::dereferenced), Timing::Lazy)?;
                checker.leave_if(skips, jumps.next);
                checker.set(counter, Expr::Const(1));
                Ok(())
            })?;
            return item;
        }
        let number = self.freeze(counter.into());
        self.increment(counter);
        match stage {
            Stage::Count(taken) => self.increment(*taken),
            Stage::Skip(count) => {
                self.leave_if(Expr::compare(Comparison::Less, number, count.clone()), jumps.next)
            }
            Stage::StepBy(step) => {
                self.leave_if(Expr::apply(Operator::Rem, number, step.clone(), 0), jumps.next)
            }
            Stage::Pair { other, is_left } => {
                let own = self.freeze_value(item?, false);
                let partner = self.nth((**other).clone(), number, self.game.sites[0])?;
                let partner = self.opened(partner);
                self.leave_if(partner.is_some.negated(), jumps.done);
                let pair = if *is_left { vec![partner.payload, own] } else { vec![own, partner.payload] };
                return Ok(Value::tuple(pair));
            }
            _ => {}
        }
        item
    }
}
