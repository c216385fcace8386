//! Method calls: on integers, and those that reduce a sequence to a value.

use super::sequences::{ADAPTERS, Sequence, is_lazy, referent};
use super::value::{Ty, Value};
use super::{Checked, Checker};
use crate::diagnostic::plain;
use crate::ir::{Comparison, Expr, Stmt};
use foregone_engine::arithmetic::Operator;
use syn::ExprMethodCall;

/// Each with whether it takes an argument.
const INTEGER_METHODS: [(Operator, bool); 12] = [
    (Operator::Abs, false),
    (Operator::AbsDiff, true),
    (Operator::Min, true),
    (Operator::Max, true),
    (Operator::Pow, true),
    (Operator::Isqrt, false),
    (Operator::Signum, false),
    (Operator::DivCeil, true),
    (Operator::DivEuclid, true),
    (Operator::RemEuclid, true),
    (Operator::CountOnes, false),
    (Operator::TrailingZeros, false),
];

const SEQUENCE_METHODS: [&str; 17] = [
    "len", "is_empty", "contains", "iter", "rev", "step_by", "map", "filter", "any", "all", "count", "sum",
    "product", "min", "max", "swap", "sort",
];

pub(super) fn is_integer_method(name: &str) -> bool {
    INTEGER_METHODS.iter().any(|(operator, _)| operator.function() == name)
}

impl Checker<'_> {
    pub(super) fn method(&mut self, call: &ExprMethodCall) -> Checked<Value> {
        let name = plain(&call.method);
        match (name.as_str(), referent(&call.receiver)) {
            (_, syn::Expr::Path(path)) if path.path.is_ident("self") => {
                Err(self.error(&call.receiver, format!("the rules cannot call the struct's methods; declare `{name}` in `helpers` and write `{name}(…)`")))
            }
            ("swap", _) => self.swap(call),
            ("sort", _) => self.sort(call),
            ("contains", syn::Expr::Range(range)) => self.range_contains(range, call),
            _ if ADAPTERS.contains(&name.as_str()) => {
                self.sequence(&call.receiver, false)?;
                let message = format!("`{name}` gives a sequence, which is not a value; end it with `sum`, `count`, `any` or the like, or loop over it with `for`");
                Err(self.error(&call.method, message))
            }
            (_, receiver) if is_lazy(receiver) => {
                let sequence = self.sequence(receiver, false)?;
                self.reduce(sequence, call)
            }
            (_, receiver) => {
                let value = self.expression(receiver)?;
                self.value_method(value, call)
            }
        }
    }

    fn value_method(&mut self, value: Value, call: &ExprMethodCall) -> Checked<Value> {
        let name = plain(&call.method);
        match value.ty {
            _ if name == "clone" && call.args.is_empty() => Ok(value),
            Ty::Array(..) | Ty::List(_) => {
                let sequence = self.items(value, false, &call.receiver)?;
                self.reduce(sequence, call)
            }
            Ty::Int => {
                let Some(&(operator, is_binary)) =
                    INTEGER_METHODS.iter().find(|(operator, _)| operator.function() == name)
                else {
                    return Err(self.unknown_method(
                        &call.method,
                        "an integer",
                        &INTEGER_METHODS.map(|(operator, _)| operator.function()),
                    ));
                };
                let (mut receiver, types) = ([value], if is_binary { &[Ty::Int][..] } else { &[] });
                let mut arguments =
                    self.after(&mut receiver, |checker| checker.arguments(&call.method, &call.args, types))?;
                let (right, [left]) = (arguments.pop().map_or(Expr::Const(0), Value::into_expr), receiver);
                Ok(Value::computed(
                    Ty::Int,
                    Expr::apply(operator, left.into_expr(), right, self.site(call.method.span())),
                ))
            }
            _ => {
                let mend =
                    super::unsupported::method_advice(&name).unwrap_or("use `==`, `match` or a helper");
                Err(self.error(
                    &call.method,
                    format!(
                        "{} has no method `{name}` in the rule language; {mend}",
                        self.describe(&value.ty)
                    ),
                ))
            }
        }
    }

    fn range_contains(&mut self, range: &syn::ExprRange, call: &ExprMethodCall) -> Checked<Value> {
        let upper = if matches!(range.limits, syn::RangeLimits::Closed(_)) {
            Comparison::LessOrEqual
        } else {
            Comparison::Less
        };
        let mut bounds = Vec::new();
        for (bound, comparison) in [(&range.start, Comparison::GreaterOrEqual), (&range.end, upper)] {
            bounds.extend(
                bound.as_ref().map(|bound| self.integer(bound).map(|bound| (comparison, self.freeze(bound)))),
            );
        }
        let value = self.arguments(&call.method, &call.args, &[Ty::Int])?.remove(0).into_expr();
        let value = self.freeze(value);
        let tests = bounds
            .into_iter()
            .map(|bound| bound.map(|(comparison, bound)| Expr::compare(comparison, value.clone(), bound)));
        Ok(Value::computed(Ty::Bool, Expr::junction(false, tests.collect::<Checked<_>>()?)))
    }

    fn reduce(&mut self, sequence: Sequence<'_>, call: &ExprMethodCall) -> Checked<Value> {
        let name = plain(&call.method);
        if matches!(name.as_str(), "len" | "is_empty" | "count" | "sum" | "product" | "min" | "max") {
            self.arguments(&call.method, &call.args, &[])?;
        }
        let (ty, result) = match name.as_str() {
            "len" | "count" => (Ty::Int, self.count(sequence)?),
            "is_empty" => (Ty::Bool, Expr::compare(Comparison::Equal, self.count(sequence)?, Expr::Const(0))),
            "sum" => (Ty::Int, self.fold(sequence, Operator::Add, 0, call)?),
            "product" => (Ty::Int, self.fold(sequence, Operator::Mul, 1, call)?),
            "min" => (Ty::Int, self.fold(sequence, Operator::Min, i64::MAX, call)?),
            "max" => (Ty::Int, self.fold(sequence, Operator::Max, i64::MIN, call)?),
            "any" | "all" => {
                let (closure, is_all) = (self.closure_argument(call)?, name == "all");
                let found = self.search(sequence, |checker, item| {
                    let holds = checker.apply_closure(closure, item, Some(&Ty::Bool))?.into_expr();
                    Ok(if is_all { holds.negated() } else { holds })
                })?;
                (Ty::Bool, if is_all { found.negated() } else { found })
            }
            "contains" => {
                let Some(written) = call.args.first().filter(|_| call.args.len() == 1) else {
                    return Err(self.error(&call.method, "`contains` takes one value"));
                };
                let wanted = self.expression(written)?;
                let wanted = self.freeze_value(wanted, false);
                let found = self.search(sequence, |checker, item| {
                    let item = item?;
                    let wanted = checker.coerce(wanted, &item.ty, written)?;
                    checker.equal(item, wanted, written)
                })?;
                (Ty::Bool, found)
            }
            _ => {
                return Err(self.unknown_method(
                    &call.method,
                    "a range, an array or a list",
                    &SEQUENCE_METHODS,
                ));
            }
        };
        Ok(Value::computed(ty, result))
    }

    fn count(&mut self, sequence: Sequence<'_>) -> Checked<Expr> {
        if !sequence.has_closures() {
            return Ok(sequence.count);
        }
        let count = self.define("count", Expr::Const(0), true);
        self.each(Ok(sequence), None, |checker, _, _| {
            checker.out.push(Stmt::Assign(count.into(), Expr::offset(count.into(), Expr::Const(1))));
            Ok(count.into())
        })
    }

    /// Whether `test` holds for some item. It stops at the first.
    fn search(
        &mut self,
        sequence: Sequence<'_>,
        test: impl FnOnce(&mut Self, Checked<Value>) -> Checked<Expr>,
    ) -> Checked<Expr> {
        let found = self.define("found", Expr::Const(0), true);
        self.labelled(|checker, done| {
            checker.each(Ok(sequence), None, |checker, item, _| {
                let (holds, leave) = (test(checker, item)?, checker.leave(done));
                checker.when(holds, vec![Stmt::Assign(found.into(), Expr::Const(1)), leave]);
                Ok(found.into())
            })
        })
    }

    fn fold(
        &mut self,
        sequence: Sequence<'_>,
        operator: Operator,
        initial: i64,
        call: &ExprMethodCall,
    ) -> Checked<Expr> {
        let (name, site) = (plain(&call.method), self.site(call.method.span()));
        let total = self.define(&name, Expr::Const(initial), true);
        let has_items = matches!(operator, Operator::Min | Operator::Max)
            .then(|| self.define("has_items", Expr::Const(0), true));
        self.each(Ok(sequence), None, |checker, item, _| {
            let item = item?;
            if item.ty != Ty::Int {
                let message = format!(
                    "`{name}` needs integers, found {}; to count, write `filter(…).count()`",
                    checker.describe(&item.ty)
                );
                return Err(checker.error(&call.method, message));
            }
            checker.out.push(Stmt::Assign(
                total.into(),
                Expr::apply(operator, total.into(), item.into_expr(), site),
            ));
            checker.out.extend(has_items.map(|flag| Stmt::Assign(flag.into(), Expr::Const(1))));
            Ok(())
        })?;
        if let Some(flag) = has_items {
            let checked = self.within(
                flag.into(),
                (1, 1),
                format!("`{name}` is taken of an empty sequence"),
                call.method.span(),
            );
            self.define("unused", checked, false);
        }
        Ok(total.into())
    }
}
