//! The methods of `Option`.

use super::closures::Timing;
use super::methods::Call;
use super::typing::payload_type;
use super::value::{Hint, Maybe, Owner, Value};
use super::{Checked, Checker};
use crate::ir::{Condition, Expr};
use crate::types::{Layout, ungrouped};

pub(super) const NAMES: [&str; 30] = [
    "is_some",
    "is_none",
    "unwrap",
    "expect",
    "unwrap_or",
    "unwrap_or_else",
    "unwrap_or_default",
    "is_some_and",
    "is_none_or",
    "map",
    "map_or",
    "map_or_else",
    "and_then",
    "and",
    "or",
    "or_else",
    "filter",
    "zip",
    "flatten",
    "copied",
    "cloned",
    "as_ref",
    "as_mut",
    "take",
    "replace",
    "get_or_insert",
    "ok",
    "is_ok",
    "is_err",
    "is_ok_and",
];

/// Lowers what is given in one case.
type Case<'a, 'g> = &'a mut dyn FnMut(&mut Checker<'g>) -> Checked<Value>;

/// The type of an `Option` of anything.
pub(super) fn any_option() -> Layout {
    Layout::option(Layout::Never)
}

/// Whether `expr` is `Some(…)` or `None`.
pub(super) fn is_option_literal(expr: &syn::Expr) -> bool {
    match ungrouped(expr) {
        syn::Expr::Call(call) => is_option_literal(&call.func),
        syn::Expr::Path(path) => path.path.is_ident("Some") || path.path.is_ident("None"),
        _ => false,
    }
}

impl<'g> Checker<'g> {
    /// What `then` gives if `holds`, and else what `otherwise` does. A mismatch is blamed on the arguments of `call`.
    fn either(
        &mut self,
        holds: Expr,
        call: &Call<'_>,
        then: Case<'_, 'g>,
        otherwise: Case<'_, 'g>,
    ) -> Checked<Value> {
        let outer = self.watermark();
        let written = call.args.first().copied().unwrap_or(call.receiver);
        let mut arm = |holds, case: Case<'_, 'g>| {
            let (body, value) = self.capture(case);
            Ok(super::control::Arm {
                condition: Condition::of(holds),
                escape: None,
                body,
                value: value?.released(),
                written,
            })
        };
        let first = arm(holds, then);
        let second = arm(Expr::Const(1), otherwise);
        self.choose(vec![first?, second?], outer, call.location())
    }

    /// `bool::then` and `then_some`.
    pub(super) fn option_if(&mut self, holds: Value, call: &Call<'_>, hint: Hint<'_>) -> Checked<Value> {
        let holds = self.freeze(holds.into_expr());
        let hint = hint.and_then(payload_type);
        if call.name == "then_some" {
            let [written] = self.arity(call)?;
            let payload = self.hinted(written, hint)?;
            return Ok(Value::maybe(holds, self.freeze_value(payload, false).released()));
        }
        let closure = self.function_argument(call, 0)?;
        let mut some = |checker: &mut Self| {
            let payload = checker.apply(&closure, Vec::new(), Timing::Eager, hint)?;
            Ok(Value::maybe(Expr::Const(1), checker.freeze_value(payload, false)))
        };
        self.either(holds, call, &mut some, &mut |_| Ok(Value::none()))
    }

    pub(super) fn option_method(&mut self, option: Value, call: &Call<'_>, hint: Hint<'_>) -> Checked<Value> {
        match call.name.as_str() {
            "take" | "replace" | "as_mut" | "get_or_insert" => self.change_option(option, call),
            "unwrap_or" | "or" | "and" | "zip" | "map_or" => {
                self.with_eager_argument(option.dereferenced(), call, hint)
            }
            "unwrap_or_else" | "or_else" | "map_or_else" | "map" | "and_then" | "filter" | "is_some_and"
            | "is_ok_and" | "is_none_or" => {
                let maybe = self.opened(option.dereferenced().released());
                self.with_closure(&maybe, call, hint)
            }
            "expect" => self.arity(call).map(|[message]| self.unwrapped(option, call, Some(message))),
            name if NAMES.contains(&name) => {
                self.arity::<0>(call).and_then(|_| self.without_arguments(option, call))
            }
            _ => Err(self.unknown_method(call, "an `Option`", &NAMES)),
        }
    }

    fn unwrapped(&mut self, option: Value, call: &Call<'_>, message: Option<&syn::Expr>) -> Value {
        let maybe = self.opened(option.dereferenced().released());
        let text = super::macros::fault_text(&format!("`{}` is called on `None`", call.name), message);
        self.ensure(maybe.is_some, text, call.location());
        maybe.payload
    }

    fn without_arguments(&mut self, option: Value, call: &Call<'_>) -> Checked<Value> {
        let option = option.dereferenced().released();
        match call.name.as_str() {
            "unwrap" => return Ok(self.unwrapped(option, call, None)),
            "as_ref" | "ok" => return Ok(option),
            _ => {}
        }
        let Maybe { is_some, payload } = self.opened(option);
        match call.name.as_str() {
            "is_some" | "is_ok" => Ok(Value::truth(is_some)),
            "is_none" | "is_err" => Ok(Value::truth(is_some.negated())),
            "unwrap_or_default" => self.either(is_some, call, &mut |_| Ok(payload.clone()), &mut |checker| {
                checker.default_value(&payload.ty, call.ident)
            }),
            "flatten" => {
                let mut inner =
                    |checker: &mut Self| checker.coerce(payload.clone(), &any_option(), call.receiver);
                self.either(is_some, call, &mut inner, &mut |_| Ok(Value::none()))
            }
            _ => Ok(Value::maybe(is_some, payload.owned_by(Owner::Nobody))),
        }
    }

    /// Those whose first argument is worked out whether or not it is needed.
    fn with_eager_argument(&mut self, mut option: Value, call: &Call<'_>, hint: Hint<'_>) -> Checked<Value> {
        let (written, closure) = match call.name.as_str() {
            "map_or" => self.arity(call).map(|[default, closure]| (default, Some(closure)))?,
            _ => (self.arity::<1>(call)?[0], None),
        };
        let own_hint = match call.name.as_str() {
            "unwrap_or" => payload_type(&option.ty).cloned(),
            "map_or" => hint.cloned(),
            _ => Some(any_option()),
        };
        option = self.freeze_value(option, false).released();
        let argument = self
            .after(std::slice::from_mut(&mut option), |checker| checker.hinted(written, own_hint.as_ref()))?;
        let mut argument = self.freeze_value(argument, closure.is_some());
        if matches!(call.name.as_str(), "or" | "and" | "zip") {
            argument = self.coerce(argument, &any_option(), written)?;
        }
        let Maybe { is_some, payload } = self.opened(option.clone());
        let mut given = |_: &mut Self| Ok(argument.clone());
        match (call.name.as_str(), closure) {
            (_, Some(closure)) => {
                let closure = self.function(closure, 1)?;
                let mut mapped = |checker: &mut Self| {
                    checker.apply(&closure, vec![Ok(payload.clone())], Timing::Eager, Some(&argument.ty))
                };
                self.either(is_some, call, &mut mapped, &mut given)
            }
            ("unwrap_or", _) => self.either(is_some, call, &mut |_| Ok(payload.clone()), &mut given),
            ("or", _) => self.either(is_some, call, &mut |_| Ok(option.clone()), &mut given),
            ("and", _) => self.either(is_some, call, &mut given, &mut |_| Ok(Value::none())),
            _ => {
                let other = self.opened(argument.clone());
                let are_some = self.freeze(Expr::junction(false, vec![is_some, other.is_some]));
                Ok(Value::maybe(are_some, Value::tuple(vec![payload, other.payload])))
            }
        }
    }

    fn with_closure(&mut self, maybe: &Maybe, call: &Call<'_>, hint: Hint<'_>) -> Checked<Value> {
        let name = call.name.as_str();
        let is_some = maybe.is_some.clone();
        let payload = || Ok(maybe.payload.clone());
        let some = |payload| Value::maybe(Expr::Const(1), payload);
        if name == "map_or_else" {
            let [default, closure] = self.arity(call)?;
            let default = self.function(default, 0)?;
            let closure = self.function(closure, 1)?;
            let mut mapped =
                |checker: &mut Self| checker.apply(&closure, vec![payload()], Timing::Eager, hint);
            return self.either(is_some, call, &mut mapped, &mut |checker| {
                checker.apply(&default, Vec::new(), Timing::Eager, hint)
            });
        }
        let closure = self.function_argument(call, usize::from(!name.ends_with("_else")))?;
        let mut then = |checker: &mut Self| match name {
            "unwrap_or_else" => payload(),
            "or_else" => payload().map(some),
            "map" => {
                checker.mapped(&closure, payload(), Timing::Eager, hint.and_then(payload_type)).map(some)
            }
            "and_then" => checker.apply_for(&any_option(), &closure, vec![payload()], Timing::Eager),
            "filter" => {
                let keeps = checker.holds_for(&closure, payload(), Timing::Eager)?;
                Ok(Value::maybe(checker.freeze(keeps), payload()?))
            }
            _ => checker.holds_for(&closure, payload(), Timing::Eager).map(Value::truth),
        };
        let mut otherwise = |checker: &mut Self| match name {
            "unwrap_or_else" => checker.apply(&closure, Vec::new(), Timing::Eager, Some(&maybe.payload.ty)),
            "or_else" => checker.apply_for(&any_option(), &closure, Vec::new(), Timing::Eager),
            "map" | "and_then" | "filter" => Ok(Value::none()),
            _ => Ok(Value::truth(Expr::Const((name == "is_none_or").into()))),
        };
        self.either(is_some, call, &mut then, &mut otherwise)
    }

    fn change_option(&mut self, option: Value, call: &Call<'_>) -> Checked<Value> {
        let place = self.borrowed(option, call.receiver)?;
        if matches!(call.name.as_str(), "take" | "as_mut") {
            let [] = self.arity(call)?;
            let Maybe { is_some, payload } = self.opened(place.clone());
            return match call.name.as_str() {
                "take" => self.replace(place, Value::none(), call.receiver),
                _ => Ok(Value::maybe(self.freeze(is_some), payload)),
            };
        }
        let [written] = self.arity(call)?;
        let payload = self.hinted(written, payload_type(&place.ty))?;
        let some = Value::maybe(Expr::Const(1), self.freeze_value(payload, false));
        if call.name == "replace" {
            return self.replace(place, some, written);
        }
        let maybe = self.opened(place.clone());
        self.only_if(maybe.is_some.negated(), |checker| {
            checker.assign_value(&place.dereferenced(), some, written)
        })?;
        Ok(maybe.payload)
    }
}
