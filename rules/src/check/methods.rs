//! Method calls: which kind of receiver has which.

use super::closures::Timing;
use super::declared::first_type;
use super::options::any_option;
use super::sequences::Stage;
use super::sequences::referent;
use super::typing::{describe, item_type};
use super::value::{Data, Hint, Owner, Value};
use super::{Checked, Checker, adapters, consumers, options, reordering, slices};
use crate::diagnostic::{Location, plain};
use crate::ir::{Comparison, Expr};
use crate::types::{Layout, ungrouped};
use syn::ExprMethodCall;

/// A call of a method or of a function.
pub(super) struct Call<'e> {
    pub name: String,
    pub ident: &'e syn::Ident,
    pub args: Vec<&'e syn::Expr>,
    /// The first type in `::<…>`.
    pub turbofish: Option<&'e syn::Type>,
    /// What the method is called on, or else the function's path.
    pub receiver: &'e syn::Expr,
}

impl<'e> Call<'e> {
    fn of_method(call: &'e ExprMethodCall) -> Self {
        Self {
            name: plain(&call.method),
            ident: &call.method,
            args: call.args.iter().collect(),
            turbofish: call.turbofish.as_ref().and_then(first_type),
            receiver: &call.receiver,
        }
    }

    /// The call of a function whose path ends with `ident`.
    pub fn named(ident: &'e syn::Ident, call: &'e syn::ExprCall) -> Self {
        Self {
            name: plain(ident),
            ident,
            args: call.args.iter().collect(),
            turbofish: None,
            receiver: &call.func,
        }
    }

    pub fn location(&self) -> Location {
        self.ident.span().into()
    }

    pub fn is_in(&self, names: &[&str]) -> bool {
        names.contains(&self.name.as_str())
    }

    fn is_for_sequences(&self) -> bool {
        self.is_in(&adapters::NAMES) || self.is_in(&consumers::NAMES)
    }
}

impl Checker<'_> {
    /// Lowers `a.b().c()…` in a loop, since such a chain may be long.
    pub(super) fn method_chain(&mut self, last: &ExprMethodCall, hint: Hint<'_>) -> Checked<Value> {
        let mut calls = vec![Call::of_method(last)];
        while let syn::Expr::MethodCall(inner) = ungrouped(calls[calls.len() - 1].receiver) {
            calls.push(Call::of_method(inner));
        }
        let option = any_option();
        // What the value before the calls that are left should be.
        let hint_before = |calls: &[Call<'_>]| {
            calls.last().map_or(hint, |next| next.is_in(&options::NAMES).then_some(&option))
        };
        let first = &calls[calls.len() - 1];
        let mut value = match (referent(first.receiver), self.helper(&first.name)) {
            (syn::Expr::Path(path), Some(helper)) if path.path.is_ident("self") => {
                let value = self.call_helper(helper, first, None);
                calls.pop();
                value?
            }
            (syn::Expr::Range(range), _) if first.name == "contains" => {
                let value = self.range_contains(range, first);
                calls.pop();
                value?
            }
            _ => self.hinted(first.receiver, hint_before(&calls))?,
        };
        while let Some(call) = calls.pop() {
            // An array has none of these, so before one of them its `map` is that of a sequence.
            let is_lazy = |next: &Call<'_>| {
                next.is_for_sequences()
                    && !next.is_in(&slices::NAMES)
                    && !next.is_in(&["iter", "into_iter", "map"])
            };
            if call.name == "map"
                && calls.iter().rfind(|next| next.name != "map").is_some_and(is_lazy)
                && item_type(&value.ty).is_some()
            {
                value = self.sequence_of(value.dereferenced(), &|| Location::of(call.receiver))?.into_value();
            }
            if call.name == "try_into"
                && calls.last().is_some_and(|next| next.is_in(&["unwrap", "expect"]))
                && value.ty.is_integer()
            {
                value = Value::maybe(
                    Expr::Const(1),
                    self.freeze_value(Value { ty: Layout::INT, ..value }, false),
                );
                continue;
            }
            value = self.method(value, &call, hint_before(&calls))?;
            value = self.shortened(value);
        }
        Ok(value)
    }

    pub(super) fn method(&mut self, value: Value, call: &Call<'_>, hint: Hint<'_>) -> Checked<Value> {
        if let Some(helper) = self.helper(&call.name).filter(|_| self.is_position(&value.ty)) {
            return self.call_helper(helper, call, Some(value.dereferenced()));
        }
        match (&value.ty, call.name.as_str()) {
            (_, "clone" | "to_owned") if call.args.is_empty() => Ok(value.owned_by(Owner::Nobody)),
            _ if matches!(value.data, Data::Sequence(_)) => self.sequence_method(value, call, hint),
            (Layout::Never, _) => Ok(Value::NEVER),
            (_, "cmp" | "eq" | "ne") => self.comparing_method(value.dereferenced(), call),
            (Layout::Int(_), _) => self.integer_method(value.dereferenced(), call),
            (_, "min" | "max") if call.args.len() == 1 => self.comparing_method(value.dereferenced(), call),
            (Layout::Bool, "then" | "then_some") => self.option_if(value.dereferenced(), call, hint),
            (Layout::Bool, "into") => Ok(Value::computed(
                hint.filter(|ty| ty.is_integer()).cloned().unwrap_or(Layout::Bool),
                value.into_expr(),
            )),
            (Layout::Option(_), "iter" | "into_iter") => self.sequence_method(value, call, hint),
            (Layout::Option(_), _) => self.option_method(value, call, hint),
            (Layout::Str, _) => self.string_method(value, call),
            (Layout::Array(_, len), "map") => {
                let closure = self.function_argument(call, 1)?;
                let len = *len;
                let items = self.freeze_value(value.owned_by(Owner::Nobody), true);
                let item_hint = hint.and_then(item_type);
                let mut mapped = |checker: &mut Self, at| {
                    let item = checker.item(&items, at);
                    checker.mapped(&closure, Ok(item), Timing::Eager, item_hint)
                };
                self.generated_array(len, call, &mut mapped, item_hint)
            }
            (Layout::Array(..) | Layout::List(_), _) if call.is_in(&reordering::NAMES) => {
                self.reorder(value, call)
            }
            (Layout::Array(..) | Layout::List(_), _) if call.is_in(&slices::NAMES) => {
                self.slice_method(value, call)
            }
            (Layout::Array(..) | Layout::List(_), "into_iter") => self.sequence_method(value, call, hint),
            (Layout::Array(..) | Layout::List(_), _) => {
                self.sequence_method(value.dereferenced(), call, hint)
            }
            (ty, _) if self.is_position(ty) || matches!(ty, Layout::Enum(_) | Layout::Struct(_)) => {
                let message = format!(
                    "the rules cannot call the methods of `{ty}`, such as `{}`; declare a function in `helpers`, or write the rules in plain Rust with `native`",
                    call.name
                );
                Err(self.error_once(call.ident, message))
            }
            (ty, _) => Err(self.unknown_method(call, &describe(ty), &["clone", "cmp"])),
        }
    }

    fn sequence_method(&mut self, value: Value, call: &Call<'_>, hint: Hint<'_>) -> Checked<Value> {
        if !call.is_for_sequences() {
            let mut known = [&adapters::NAMES[..], &consumers::NAMES].concat();
            if value.is_lazy() {
                return Err(self.unknown_method(call, "a sequence", &known));
            }
            known.extend(slices::NAMES.into_iter().chain(reordering::NAMES));
            return Err(self.unknown_method(call, "an array or a list", &known));
        }
        let taken = self.advanced_by(&value, call)?;
        let mut sequence = self.sequence_of(value, &|| Location::of(call.receiver))?;
        sequence.stages.extend(taken.map(Stage::Count));
        if call.is_in(&adapters::NAMES) {
            self.adapt(sequence, call).map(|adapted| adapted.into_value())
        } else {
            self.consume(sequence, call, hint)
        }
    }

    fn comparing_method(&mut self, mut value: Value, call: &Call<'_>) -> Checked<Value> {
        let ty = value.ty.clone();
        let other = self.argument_after(&mut value, call, &ty)?.dereferenced();
        let written = call.args[0];
        match call.name.as_str() {
            "cmp" => self.ordering(value, other, written),
            "eq" => self.equal(value, other, written).map(Value::truth),
            "ne" => self.related(Comparison::NotEqual, value, other, written).map(Value::truth),
            name => self.extreme(name == "max", value, other, written),
        }
    }

    fn range_contains(&mut self, range: &syn::ExprRange, call: &Call<'_>) -> Checked<Value> {
        let upper = if let syn::RangeLimits::Closed(_) = range.limits {
            Comparison::LessOrEqual
        } else {
            Comparison::Less
        };
        let mut bounds = Vec::new();
        for (bound, comparison) in [(&range.start, Comparison::GreaterOrEqual), (&range.end, upper)] {
            bounds.extend(
                bound.as_ref().map(|bound| self.frozen_integer(bound).map(|bound| (comparison, bound))),
            );
        }
        let [value] = self.arity(call)?;
        let value = self.frozen_integer(value)?;
        let tests = bounds
            .into_iter()
            .map(|bound| bound.map(|(comparison, bound)| Expr::compare(comparison, value.clone(), bound)));
        Ok(Value::truth(Expr::junction(false, tests.collect::<Checked<_>>()?)))
    }
}
