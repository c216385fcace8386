//! The methods that reduce a sequence to a value.

use super::closures::Timing;
use super::methods::Call;
use super::options::any_option;
use super::sequences::{Sequence, Source};
use super::typing::{describe, has_holes, payload_type};
use super::value::{Hint, Value};
use super::{Checked, Checker, Reported};
use crate::diagnostic::Location;
use crate::ir::{Comparison, Expr, Stmt};
use crate::types::{IntType, Layout};
use foregone_engine::model::arithmetic::Operator;

pub(super) const NAMES: [&str; 25] = [
    "len",
    "count",
    "is_empty",
    "contains",
    "any",
    "all",
    "sum",
    "product",
    "min",
    "max",
    "min_by_key",
    "max_by_key",
    "find",
    "rfind",
    "find_map",
    "position",
    "rposition",
    "next",
    "next_back",
    "nth",
    "last",
    "fold",
    "reduce",
    "for_each",
    "is_sorted",
];

/// What is done with an item, given what has been kept of the earlier ones.
type Step<'a, 'g> = &'a mut dyn FnMut(&mut Checker<'g>, Value, &Kept) -> Checked<()>;

/// What a loop carries from one item to the next.
struct Kept {
    is_some: Expr,
    value: Value,
}

impl<'g> Checker<'g> {
    /// The value that `call`, which is one of [`NAMES`], gives.
    pub(super) fn consume(&mut self, sequence: Sequence, call: &Call<'_>, hint: Hint<'_>) -> Checked<Value> {
        let at = call.location();
        match call.name.as_str() {
            "any" | "all" => {
                let closure = self.function_argument(call, 1)?;
                let flip = |holds: Expr| if call.name == "all" { holds.negated() } else { holds };
                let found = self.search(sequence, &mut |checker, item| {
                    checker.holds_for(&closure, item, Timing::Eager).map(flip)
                })?;
                Ok(Value::truth(flip(found)))
            }
            "contains" => {
                let [written] = self.arity(call)?;
                let wanted = self.expression(written)?;
                let wanted = self.freeze_value(wanted, false);
                self.search(sequence, &mut |checker, item| checker.equal(item?, wanted.clone(), written))
                    .map(Value::truth)
            }
            "find" | "rfind" | "find_map" | "position" | "rposition" => self.find(sequence, call),
            "nth" => self.count_argument(call, 0).and_then(|number| self.nth(sequence, number, at)),
            "min_by_key" | "max_by_key" => self.extreme_by_key(sequence, call),
            "fold" => self.fold(sequence, call, hint),
            "reduce" => {
                let closure = self.function_argument(call, 2)?;
                self.keeping(sequence, at, &mut |checker, item, kept| {
                    let item = checker.copy("item", item, true);
                    checker.only_if(kept.is_some.clone(), |checker| {
                        let pair = vec![Ok(kept.value.clone()), Ok(item.clone())];
                        let merged = checker.apply_for(&item.ty, &closure, pair, Timing::Eager)?;
                        checker.assign_value(&item, merged, closure.body())
                    })?;
                    checker.put(&kept.value, item);
                    Ok(())
                })
            }
            "for_each" => {
                let closure = self.function_argument(call, 1)?;
                self.each(Ok(sequence), None, &mut |checker, item, _| {
                    checker.apply_for(&Layout::UNIT, &closure, vec![item], Timing::Eager).map(drop)
                })?;
                Ok(Value::UNIT)
            }
            _ => self.arity::<0>(call).and_then(|_| self.consume_plainly(sequence, call, hint)),
        }
    }

    /// Those without arguments.
    fn consume_plainly(&mut self, sequence: Sequence, call: &Call<'_>, hint: Hint<'_>) -> Checked<Value> {
        let at = call.location();
        match call.name.as_str() {
            "len" | "count" => Ok(Value::integer(IntType::USIZE, self.count(sequence)?)),
            "is_empty" => {
                Ok(Value::truth(Expr::compare(Comparison::Equal, self.count(sequence)?, Expr::Const(0))))
            }
            "sum" => self.total(sequence, Operator::Add, 0, call),
            "product" => self.total(sequence, Operator::Mul, 1, call),
            "next" => self.nth(sequence, Expr::Const(0), at),
            "next_back" => {
                self.reversed(sequence, at).and_then(|reversed| self.nth(reversed, Expr::Const(0), at))
            }
            "last" => self.keeping(sequence, at, &mut |checker, item, kept| {
                checker.put(&kept.value, item);
                Ok(())
            }),
            "is_sorted" => self.is_sorted(sequence, call),
            name => {
                let extreme = self.extreme_item(sequence, call)?;
                if hint.and_then(payload_type).is_some() {
                    return Ok(extreme);
                }
                let maybe = self.opened(extreme);
                self.ensure(maybe.is_some, format!("`{name}` is taken of an empty sequence"), at);
                Ok(maybe.payload)
            }
        }
    }

    fn count(&mut self, sequence: Sequence) -> Checked<Expr> {
        let is_plain =
            matches!(sequence.source, Source::Numbers(..) | Source::Items(_) | Source::Runs { .. });
        if is_plain && sequence.stages.is_empty() && sequence.endless.is_none() {
            return Ok(sequence.count);
        }
        let count = self.define("count", Expr::Const(0), true);
        self.each(Ok(sequence), None, &mut |checker, _, _| {
            checker.increment(count);
            Ok(())
        })?;
        Ok(count.into())
    }

    /// Whether `test` holds for some item. It stops at the first.
    fn search(
        &mut self,
        sequence: Sequence,
        test: &mut dyn FnMut(&mut Self, Checked<Value>) -> Checked<Expr>,
    ) -> Checked<Expr> {
        let found = self.define("found", Expr::Const(0), true);
        self.labelled(|checker, done| {
            checker.each(Ok(sequence), None, &mut |checker, item, _| {
                let holds = test(checker, item)?;
                let leave = checker.leave(done);
                checker.when(holds, vec![Stmt::Assign(found.into(), Expr::Const(1)), leave]);
                Ok(())
            })
        })?;
        Ok(found.into())
    }

    /// The first `Some` that `pick` gives for an item.
    fn first_picked(
        &mut self,
        sequence: Sequence,
        at: Location,
        pick: &mut dyn FnMut(&mut Self, Checked<Value>) -> Checked<Value>,
    ) -> Checked<Value> {
        self.joined(None, at, &mut |checker, exit| {
            checker.each(Ok(sequence.clone()), None, &mut |checker, item, _| {
                let picked = pick(checker, item)?;
                let maybe = checker.opened(picked);
                checker.only_if(maybe.is_some, |checker| {
                    checker.jump(exit, Value::maybe(Expr::Const(1), maybe.payload), at)
                });
                Ok(())
            })?;
            Ok(Value::none())
        })
    }

    fn find(&mut self, mut sequence: Sequence, call: &Call<'_>) -> Checked<Value> {
        let closure = self.function_argument(call, 1)?;
        let at = call.location();
        let is_backwards = call.name.starts_with('r');
        let mut number = None;
        if call.name.ends_with("position") {
            let before_first = if is_backwards { self.count(sequence.clone())? } else { Expr::Const(-1) };
            number = Some(self.define("position", before_first, true));
        }
        if is_backwards {
            sequence = self.reversed(sequence, at)?;
        }
        self.first_picked(sequence, at, &mut |checker, item| {
            if call.name == "find_map" {
                return checker.apply_for(&any_option(), &closure, vec![item], Timing::Eager);
            }
            let holds = checker.holds_for(&closure, item.clone(), Timing::Eager)?;
            let Some(number) = number else { return Ok(Value::maybe(holds, item?)) };
            checker.set(number, Expr::offset(number.into(), Expr::Const(if is_backwards { -1 } else { 1 })));
            Ok(Value::maybe(holds, Value::integer(IntType::USIZE, number.into())))
        })
    }

    /// The item with this frozen number, which is not negative, if there is one.
    pub(super) fn nth(&mut self, sequence: Sequence, number: Expr, at: Location) -> Checked<Value> {
        let rest = self.skipped(sequence, number);
        self.first_picked(rest, at, &mut |_, item| Ok(Value::maybe(Expr::Const(1), item?)))
    }

    fn total(
        &mut self,
        sequence: Sequence,
        operator: Operator,
        initial: i64,
        call: &Call<'_>,
    ) -> Checked<Value> {
        let site = self.site(call.location());
        let total = self.define(&call.name, Expr::Const(initial), true);
        let mut ty = IntType::UNTYPED;
        self.each(Ok(sequence), None, &mut |checker, item, _| {
            let item = item?;
            if !matches!(item.ty, Layout::Int(_) | Layout::Never) {
                let found = describe(&item.ty);
                let message = format!(
                    "`{}` needs integers, found {found}; to count, write `filter(…).count()`",
                    call.name
                );
                return Err(checker.error(call.ident, message));
            }
            ty = item.int_type();
            checker.set(total, Expr::apply(operator, total.into(), item.into_expr(), site));
            Ok(())
        })?;
        Ok(Value::integer(call.turbofish.and_then(|ty| self.integer_type(ty)).unwrap_or(ty), total.into()))
    }

    /// Runs `step` on each item, and gives what it has kept, if there was an item.
    fn keeping(&mut self, sequence: Sequence, at: Location, step: Step<'_, 'g>) -> Checked<Value> {
        let outer = self.watermark();
        let is_some = self.define("has_items", Expr::Const(0), true);
        let mut holder = None;
        let (body, outcome) = self.capture(|checker| {
            checker.each(Ok(sequence), None, &mut |checker, item, _| {
                let item = checker.freeze_value(item?, false);
                // The type is known only here, but the variables must outlast the loop.
                let (declarations, value) = checker
                    .capture(|checker| checker.holder(&item.ty, std::slice::from_ref(&item), outer, at));
                let kept = Kept { is_some: is_some.into(), value: value? };
                step(checker, item, &kept)?;
                checker.set(is_some, Expr::Const(1));
                holder = Some((declarations, kept.value));
                Ok(())
            })
        });
        let (declarations, value) = outcome.and(holder.ok_or(Reported))?;
        self.out.extend(declarations.into_iter().chain(body));
        Ok(Value::maybe(is_some.into(), value))
    }

    /// Keeps `item` if it is the first, or if `rank` beats `best`. Of equals the least is the first, and the greatest the last.
    fn keep_if_better(
        &mut self,
        item: Value,
        kept: &Kept,
        [rank, best]: [Value; 2],
        call: &Call<'_>,
    ) -> Checked<()> {
        let comparison =
            if call.name.starts_with("max") { Comparison::GreaterOrEqual } else { Comparison::Less };
        let is_better = self.condition_by(|checker| checker.related(comparison, rank, best, call.ident))?;
        let replaces =
            self.junction(true, vec![crate::ir::Condition::of(kept.is_some.clone().negated()), is_better]);
        self.only_if(replaces, |checker| checker.put(&kept.value, item));
        Ok(())
    }

    fn extreme_item(&mut self, sequence: Sequence, call: &Call<'_>) -> Checked<Value> {
        let (operator, worst) =
            if call.name == "max" { (Operator::Max, i64::MIN) } else { (Operator::Min, i64::MAX) };
        let best = self.define(&call.name, Expr::Const(worst), true);
        let mut integer = None;
        let kept = self.keeping(sequence, call.location(), &mut |checker, item, kept| {
            if !item.ty.is_integer() || item.is_reference() {
                return checker.keep_if_better(item.clone(), kept, [item, kept.value.clone()], call);
            }
            // Integers need no branch.
            integer = Some(item.int_type());
            checker.set(best, Expr::apply(operator, best.into(), item.into_expr(), 0));
            Ok(())
        })?;
        let Some(ty) = integer else { return Ok(kept) };
        Ok(Value::maybe(self.opened(kept).is_some, Value::integer(ty, best.into())))
    }

    fn extreme_by_key(&mut self, sequence: Sequence, call: &Call<'_>) -> Checked<Value> {
        let closure = self.function_argument(call, 1)?;
        let mut keyed = sequence;
        keyed.stages.push(super::sequences::Stage::Keyed(closure));
        let best = self.keeping(keyed, call.location(), &mut |checker, pair, kept| {
            let keys = [checker.member(&pair, 0), checker.member(&kept.value, 0)];
            checker.keep_if_better(pair, kept, keys, call)
        })?;
        let best = self.opened(best);
        Ok(Value::maybe(best.is_some, self.member(&best.payload, 1)))
    }

    fn is_sorted(&mut self, sequence: Sequence, call: &Call<'_>) -> Checked<Value> {
        let is_sorted = self.define("is_sorted", Expr::Const(1), true);
        self.labelled(|checker, done| {
            checker.keeping(sequence, call.location(), &mut |checker, item, kept| {
                checker.only_if(kept.is_some.clone(), |checker| {
                    let descends =
                        checker.related(Comparison::Greater, kept.value.clone(), item.clone(), call.ident)?;
                    let leave = checker.leave(done);
                    checker.when(descends, vec![Stmt::Assign(is_sorted.into(), Expr::Const(0)), leave]);
                    Ok(())
                })?;
                checker.put(&kept.value, item);
                Ok(())
            })
        })?;
        Ok(Value::truth(is_sorted.into()))
    }

    fn fold(&mut self, sequence: Sequence, call: &Call<'_>, hint: Hint<'_>) -> Checked<Value> {
        let [written, closure] = self.arity(call)?;
        let initial = self.hinted(written, hint)?;
        let mut initial = self.storable(initial, || Location::of(written))?;
        initial = self.freeze_value(initial, false);
        let closure = self.function(closure, 2)?;
        if has_holes(&initial.ty) {
            let mut found = None;
            let _mistakes_do_not_count = self.on_trial(|checker| {
                checker.each(Ok(sequence.clone()), None, &mut |checker, item, _| {
                    found = Some(
                        checker.apply(&closure, vec![Ok(initial.clone()), item], Timing::Eager, None)?.ty,
                    );
                    Ok(())
                })
            });
            initial = self.suited(initial, hint.or(found.as_ref()));
        }
        let total = self.copy("folded", initial, true);
        self.each(Ok(sequence), None, &mut |checker, item, _| {
            let next =
                checker.apply(&closure, vec![Ok(total.clone()), item], Timing::Eager, Some(&total.ty))?;
            checker.assign_value(&total, next, closure.body())
        })?;
        Ok(total)
    }
}
