//! Ranges, arrays and lists as things to loop over, with `rev`, `step_by`, `map` and `filter`.

use super::value::{Ty, Value};
use super::{Checked, Checker, Reported};
use crate::diagnostic::{Location, plain};
use crate::ir::{Expr, Label};
use crate::types::ungrouped;
use foregone_engine::arithmetic::Operator;

/// The methods that turn one sequence into another.
pub(super) const ADAPTERS: [&str; 8] =
    ["iter", "into_iter", "copied", "cloned", "rev", "step_by", "map", "filter"];

/// The numbers `first + turn * stride` for each turn below `count`, or the items at those indices, put
/// through closures. All its expressions are frozen.
pub(super) struct Sequence<'e> {
    items: Option<Value>,
    first: Expr,
    stride: Expr,
    pub count: Expr,
    stages: Vec<Stage<'e>>,
}

enum Stage<'e> {
    Map(&'e syn::Expr),
    Filter(&'e syn::Expr),
}

impl Sequence<'_> {
    /// Whether it may have fewer than `count` items.
    pub fn is_filtered(&self) -> bool {
        self.stages.iter().any(|stage| matches!(stage, Stage::Filter(_)))
    }

    pub fn has_closures(&self) -> bool {
        !self.stages.is_empty()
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

/// Whether `expr` is a range or an adapter, which are sequences but not values.
pub(super) fn is_lazy(expr: &syn::Expr) -> bool {
    match referent(expr) {
        syn::Expr::Range(_) => true,
        syn::Expr::MethodCall(call) => ADAPTERS.contains(&plain(&call.method).as_str()),
        _ => false,
    }
}

impl Checker<'_> {
    /// `expr` as a sequence. An array is copied first if the loop's body `may_assign` it.
    pub(super) fn sequence<'e>(&mut self, expr: &'e syn::Expr, may_assign: bool) -> Checked<Sequence<'e>> {
        let (mut adapters, mut source) = (Vec::new(), referent(expr));
        while let syn::Expr::MethodCall(call) = source
            && is_lazy(source)
        {
            adapters.push(call);
            source = referent(&call.receiver);
        }
        let mut sequence = match source {
            syn::Expr::Range(range) => self.range(range)?,
            _ => {
                let items = self.expression(source)?;
                self.items(items, may_assign, source)?
            }
        };
        for call in adapters.into_iter().rev() {
            self.adapt(&mut sequence, call)?;
        }
        Ok(sequence)
    }

    /// The items of an array or a list.
    pub(super) fn items<'e>(
        &mut self,
        items: Value,
        may_assign: bool,
        written: &syn::Expr,
    ) -> Checked<Sequence<'e>> {
        if !matches!(items.ty, Ty::Array(..) | Ty::List(_)) {
            let message = format!(
                "expected a range, an array or a list, found {}; write for example `0..n` or `[1, 3]`",
                self.describe(&items.ty)
            );
            return Err(self.error(written, message));
        }
        let items = self.freeze_value(items, may_assign);
        let count = self.freeze(Self::length(&items));
        Ok(Sequence {
            items: Some(items),
            first: Expr::Const(0),
            stride: Expr::Const(1),
            count,
            stages: Vec::new(),
        })
    }

    fn range<'e>(&mut self, range: &syn::ExprRange) -> Checked<Sequence<'e>> {
        let (first, end, is_inclusive) = self.range_bounds(range)?;
        let operator = if is_inclusive { Operator::LenInclusive } else { Operator::Len };
        let count = Expr::apply(operator, first.clone(), end, self.site(Location::of(&range.limits)));
        Ok(Sequence {
            items: None,
            first,
            stride: Expr::Const(1),
            count: self.freeze(count),
            stages: Vec::new(),
        })
    }

    /// The frozen bounds of a range, and whether the second is included.
    pub(super) fn range_bounds(&mut self, range: &syn::ExprRange) -> Checked<(Expr, Expr, bool)> {
        let (Some(start), Some(end)) = (&range.start, &range.end) else {
            return Err(self.error(range, "this range needs both its ends, as in `0..9` or `1..=n`"));
        };
        let start = self.integer(start).map(|start| self.freeze(start));
        let end = self.integer(end).map(|end| self.freeze(end));
        Ok((start?, end?, matches!(range.limits, syn::RangeLimits::Closed(_))))
    }

    fn adapt<'e>(&mut self, sequence: &mut Sequence<'e>, call: &'e syn::ExprMethodCall) -> Checked<()> {
        match plain(&call.method).as_str() {
            "map" => sequence.stages.push(Stage::Map(self.closure_argument(call)?)),
            "filter" => sequence.stages.push(Stage::Filter(self.closure_argument(call)?)),
            "step_by" if sequence.is_filtered() => {
                return Err(self.error(
                    &call.method,
                    "`step_by` cannot follow `filter`; step first, or count in a `for` loop",
                ));
            }
            "step_by" => {
                let step = self.arguments(&call.method, &call.args, &[Ty::Int])?.remove(0).into_expr();
                let step = self.within(
                    step,
                    (1, i64::MAX),
                    "`step_by({value})` needs a step of 1 or more".into(),
                    call.method.span(),
                );
                let step = self.freeze(step);
                sequence.count =
                    self.freeze(Expr::apply(Operator::DivCeil, sequence.count.clone(), step.clone(), 0));
                sequence.stride = self.freeze(Expr::scale(sequence.stride.clone(), step));
            }
            name => {
                self.arguments(&call.method, &call.args, &[])?;
                if name == "rev" {
                    let span = Expr::scale(
                        Expr::offset(sequence.count.clone(), Expr::Const(-1)),
                        sequence.stride.clone(),
                    );
                    sequence.first = self.freeze(Expr::offset(sequence.first.clone(), span));
                    sequence.stride = self.freeze(Expr::scale(sequence.stride.clone(), Expr::Const(-1)));
                }
            }
        }
        Ok(())
    }

    pub(super) fn closure_argument<'e>(&mut self, call: &'e syn::ExprMethodCall) -> Checked<&'e syn::Expr> {
        match call.args.first() {
            Some(only) if call.args.len() == 1 => Ok(only),
            _ => {
                Err(self
                    .error(&call.method, format!("`{0}` takes one closure, as in `{0}(|x| …)`", call.method)))
            }
        }
    }

    /// The result of `closure` for `item`, which must have type `wanted` if that is given.
    pub(super) fn apply_closure(
        &mut self,
        closure: &syn::Expr,
        item: Checked<Value>,
        wanted: Option<&Ty>,
    ) -> Checked<Value> {
        let (parameter, body) = match ungrouped(closure) {
            syn::Expr::Closure(closure) if closure.inputs.len() == 1 => (&closure.inputs[0], &closure.body),
            _ => {
                return Err(
                    self.error(closure, "expected a closure of one parameter, as in `|x| is_free(x)`")
                );
            }
        };
        self.in_closure(|checker| {
            let bound = checker.bind(parameter, item);
            let result = match wanted {
                Some(ty) => checker.typed(body, ty),
                None => checker.expression(body),
            };
            bound.and(result)
        })
    }

    /// A loop that runs `lower` on each item; leaving the label that it is given goes on to the next.
    /// After an error `lower` still runs, so that its own mistakes are found.
    pub(super) fn each<T>(
        &mut self,
        sequence: Checked<Sequence<'_>>,
        binder: Option<usize>,
        lower: impl FnOnce(&mut Self, Checked<Value>, Label) -> Checked<T>,
    ) -> Checked<T> {
        let Ok(Sequence { items, first, stride, count, stages }) = sequence else {
            return self.labelled(|checker, next| lower(checker, Err(Reported), next)).and(Err(Reported));
        };
        self.repeat(count, binder, |checker, turn| {
            checker.labelled(|checker, next| {
                let number = Expr::offset(first, Expr::scale(turn, stride));
                let mut item = Ok(match items {
                    Some(items) => checker.item(&items, number),
                    None => Value::computed(Ty::Int, number),
                });
                for stage in stages {
                    item = checker.stage(&stage, item, next);
                }
                let is_valid = item.as_ref().map(drop).map_err(|&reported| reported);
                let result = lower(checker, item, next);
                is_valid.and(result)
            })
        })
    }

    fn stage(&mut self, stage: &Stage<'_>, item: Checked<Value>, next: Label) -> Checked<Value> {
        match *stage {
            Stage::Map(closure) => {
                let result = self.apply_closure(closure, item, None)?;
                if result.ty == Ty::Unit {
                    return self.coerce(result, &Ty::Int, closure);
                }
                Ok(self.freeze_value(result, false))
            }
            Stage::Filter(closure) => {
                let keeps = self.apply_closure(closure, item.clone(), Some(&Ty::Bool))?;
                let skip = self.leave(next);
                self.when(keeps.into_expr().negated(), vec![skip]);
                item
            }
        }
    }
}
