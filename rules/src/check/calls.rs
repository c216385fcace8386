//! Calls by name: of closures, helpers, the built-in functions and a few of the standard library.

use super::closures::Timing;
use super::methods::Call;
use super::names::Section;
use super::sequences::{Sequence, Source};
use super::typing::{item_type, payload_type};
use super::value::{Data, Hint, Value};
use super::{Checked, Checker, Reported, integers, queries};
use crate::diagnostic::{Location, counted, plain, suggest};
use crate::ir::Expr;
use crate::types::{CHAR, IntType, Layout, ungrouped};
use syn::ExprCall;

const OUTSIDE: &str = "the rules cannot call functions outside `#[game]`, so declare it in `helpers`, or write the rules in plain Rust with `native`";

impl Checker<'_> {
    /// `whole` is the expression that `written` is, by which a `split` knows whether it comes last.
    pub(super) fn call(&mut self, written: &ExprCall, whole: &syn::Expr, hint: Hint<'_>) -> Checked<Value> {
        let syn::Expr::Path(syn::ExprPath { path, qself: None, .. }) = ungrouped(&written.func) else {
            return Err(self.error(
                &written.func,
                "only a helper or a closure with a name can be called; to multiply, write `*`",
            ));
        };
        let call = Call::named(&path.segments.last().ok_or(Reported)?.ident, written);
        let owner = path.segments.iter().rev().nth(1).map(|segment| &segment.ident);
        if owner.is_none_or(|owner| owner == "Self" || plain(owner) == self.game.schema.name) {
            if let Some(closure) = self.local_closure(&call).filter(|_| owner.is_none()) {
                let arguments =
                    self.operands(&Vec::from_iter(call.args.iter().map(|&argument| (argument, None))))?;
                return self.apply(&*closure?, arguments.into_iter().map(Ok).collect(), Timing::Eager, hint);
            }
            if let Some(helper) = self.helper(&call.name) {
                return self.call_helper(helper, &call, None);
            }
        }
        match (owner, call.name.as_str()) {
            (None, "play_again") => self.play_again(&call),
            (None, "gain") => self.gain(call.ident, written),
            (None, "weight") => self.weight(call.ident, written),
            (None, "split") => self.split(call.ident, written, whole),
            (None, name) if queries::is_query(name) => self.query(call.ident, written),
            _ => self
                .library_call(owner, &call, hint)
                .unwrap_or_else(|| Err(self.unknown_function(path, &call))),
        }
    }

    /// The closure that `call` names, if it names a variable that may be one.
    fn local_closure(&self, call: &Call<'_>) -> Option<Checked<std::rc::Rc<super::closures::Closure>>> {
        match &self.context.locals.iter().rfind(|local| local.name == call.name)?.value {
            Some(Value { data: Data::Closure(closure), .. }) => Some(Ok(closure.clone())),
            Some(_) => None,
            None => Some(Err(Reported)),
        }
    }

    /// The arguments of `call`, which must be `N`.
    pub(super) fn arity<'e, const N: usize>(&mut self, call: &Call<'e>) -> Checked<[&'e syn::Expr; N]> {
        call.args.as_slice().try_into().map_err(|_| self.wrong_arity(call, N))
    }

    fn wrong_arity(&mut self, call: &Call<'_>, wanted: usize) -> Reported {
        self.error(
            call.ident,
            format!("`{}` takes {}, not {}", call.name, counted(wanted, "argument"), call.args.len()),
        )
    }

    /// Lowers the arguments of `call`, which must have these types.
    pub(super) fn arguments(&mut self, call: &Call<'_>, types: &[Layout]) -> Checked<Vec<Value>> {
        if call.args.len() != types.len() {
            return Err(self.wrong_arity(call, types.len()));
        }
        let mut values = Vec::new();
        let mut outcome = Ok(());
        for (argument, ty) in call.args.iter().zip(types) {
            match self.after(&mut values, |checker| checker.typed(argument, ty)) {
                Ok(value) => values.push(value),
                Err(reported) => outcome = Err(reported),
            }
        }
        outcome.map(|()| values)
    }

    /// The only argument of `call`, which is evaluated after `receiver`.
    pub(super) fn argument_after(
        &mut self,
        receiver: &mut Value,
        call: &Call<'_>,
        ty: &Layout,
    ) -> Checked<Value> {
        let [argument] = self.arity(call)?;
        self.after(std::slice::from_mut(receiver), |checker| checker.typed(argument, ty))
    }

    /// A function of the standard library, if `owner::name` is one that the rules have.
    fn library_call(
        &mut self,
        owner: Option<&syn::Ident>,
        call: &Call<'_>,
        hint: Hint<'_>,
    ) -> Option<Checked<Value>> {
        let integer =
            owner.and_then(|owner| if owner == "char" { Some(CHAR) } else { self.integer_type_named(owner) });
        // A bare name is taken to be imported, unless the module has a function of its own by that name.
        let module = owner.map(plain).or_else(|| (!self.is_module_item(&call.name)).then(String::new))?;
        Some(match (module.as_str(), call.name.as_str(), integer) {
            ("" | "Option", "Some", _) => self.some(call, hint),
            ("" | "cmp", "min" | "max", _) => self.as_method(call, None, hint),
            ("" | "mem", "swap" | "take" | "replace", _) => self.memory_call(call),
            ("" | "array", "from_fn", _) => self.array_from_function(call, hint),
            ("" | "iter", "once" | "repeat" | "repeat_n", _) => self.same_items(call),
            ("" | "iter", "zip", _) => self.as_method(call, None, hint),
            (_, "from" | "try_from", Some(ty)) => self.conversion(call, ty),
            (_, "default", _) => self.default_call(owner?, call, integer, hint),
            (_, name, Some(ty)) if integers::is_method(name) => {
                self.as_method(call, Some(&Layout::Int(ty)), hint)
            }
            ("Option" | "Ord" | "str", ..) => self.as_method(call, None, hint),
            _ => return None,
        })
    }

    /// `f(x, …)` as `x.f(…)`.
    fn as_method(&mut self, call: &Call<'_>, ty: Hint<'_>, hint: Hint<'_>) -> Checked<Value> {
        let Some((&receiver, rest)) = call.args.split_first() else { return Err(self.wrong_arity(call, 1)) };
        if rest.is_empty() && matches!(call.name.as_str(), "min" | "max") {
            return Err(self.wrong_arity(call, 2));
        }
        let value = match ty {
            Some(ty) => self.typed(receiver, ty)?,
            None => self.expression(receiver)?,
        };
        self.method(value, &Call { args: rest.to_vec(), receiver, name: call.name.clone(), ..*call }, hint)
    }

    fn some(&mut self, call: &Call<'_>, hint: Hint<'_>) -> Checked<Value> {
        let [written] = self.arity(call)?;
        let payload = self.hinted(written, hint.and_then(payload_type))?;
        let option = Value::maybe(Expr::Const(1), self.freeze_value(payload, false).released());
        self.check_size(&option.ty, written).map(|()| option)
    }

    fn default_call(
        &mut self,
        owner: &syn::Ident,
        call: &Call<'_>,
        integer: Option<IntType>,
        hint: Hint<'_>,
    ) -> Checked<Value> {
        let [] = self.arity(call)?;
        let ty = match integer {
            Some(ty) => Layout::Int(ty),
            None if owner == "Default" => hint.cloned().unwrap_or(Layout::Never),
            None => self.named_type(owner)?,
        };
        self.default_value(&ty, call.ident)
    }

    fn memory_call(&mut self, call: &Call<'_>) -> Checked<Value> {
        let reference =
            |checker: &mut Self, written: &syn::Expr| match checker.expression(written)? {
                value if value.is_reference() => Ok(value),
                _ => Err(checker
                    .error(written, format!("`{}` changes this, so write `&mut` before it", call.name))),
            };
        if call.name == "take" {
            let [written] = self.arity(call)?;
            let place = reference(self, written)?;
            let blank = self.default_value(&place.ty, written)?;
            return self.replace(place, blank, written);
        }
        let [first, second] = self.arity(call)?;
        let place = reference(self, first)?;
        if call.name == "replace" {
            let value = self.hinted(second, Some(&place.ty))?;
            return self.replace(place, value, second);
        }
        let other = reference(self, second)?;
        let other = self.coerce(other, &place.ty, second)?.dereferenced();
        let old = self.replace(place, other.clone(), first)?;
        self.assign_value(&other, old, second).map(|()| Value::UNIT)
    }

    fn array_from_function(&mut self, call: &Call<'_>, hint: Hint<'_>) -> Checked<Value> {
        let closure = self.function_argument(call, 1)?;
        let Some(ty @ Layout::Array(_, len)) = hint else {
            let message = "the length of this array is not plain to see; declare it, as in `let row: [u8; 9] = from_fn(…)`";
            return Err(self.error(call.ident, message));
        };
        self.generated_array(
            *len,
            call,
            &mut |checker, at| {
                checker.mapped(&closure, Ok(Value::integer(IntType::USIZE, at)), Timing::Eager, item_type(ty))
            },
            item_type(ty),
        )
    }

    /// The array of what `item` gives for each index below `len`.
    pub(super) fn generated_array(
        &mut self,
        len: usize,
        call: &Call<'_>,
        item: &mut dyn FnMut(&mut Self, Expr) -> Checked<Value>,
        item_hint: Hint<'_>,
    ) -> Checked<Value> {
        let (filling, declared) = self.capture(|checker| {
            checker.repeat(Expr::Const(len as i64), None, |checker, at| {
                let item = item(checker, at.clone())?;
                let item = checker.suited(item, item_hint);
                let item = checker.storable(item, || call.location())?;
                let ty = checker.array_type(item.ty.clone(), len, call.ident)?;
                // The type is known only here, but the array must outlast the loop.
                let (declaration, array) = checker.capture(|checker| checker.temporary("items", &ty));
                let target = checker.item(&array, at);
                checker.store(&target, item);
                Ok((declaration, array))
            })
        });
        let (declaration, array) = declared?;
        self.out.extend(declaration.into_iter().chain(filling));
        Ok(array)
    }

    /// `once`, `repeat` or `repeat_n`.
    fn same_items(&mut self, call: &Call<'_>) -> Checked<Value> {
        let types =
            if call.name == "repeat_n" { vec![Layout::Never, Layout::INT] } else { vec![Layout::Never] };
        let mut arguments = self.arguments(call, &types)?.into_iter();
        let source = Source::Same(self.freeze_value(arguments.next().ok_or(Reported)?, true).released());
        let count = arguments.next().map_or(Expr::Const(1), Value::into_expr);
        let count = self.fitted(count, IntType::USIZE, "as a count", call.location());
        let sequence = match call.name.as_str() {
            "repeat" => Sequence::without_end(source, call.location()),
            _ => Sequence::new(source, self.freeze(count)),
        };
        Ok(sequence.into_value())
    }

    /// `from`, or `try_from`, whose `Result` is an `Option` here.
    fn conversion(&mut self, call: &Call<'_>, ty: IntType) -> Checked<Value> {
        let [written] = self.arity(call)?;
        let value = self.expression(written)?;
        let number =
            if value.ty == Layout::Bool { value } else { self.coerce(value, &Layout::INT, written)? }
                .into_expr();
        if call.name == "from" {
            return Ok(Value::integer(ty, self.fitted(number, ty, "in this `from`", Location::of(written))));
        }
        let number = self.freeze(number);
        Ok(Value::maybe(self.freeze(Expr::between(&number, ty.min, ty.max)), Value::integer(ty, number)))
    }

    fn unknown_function(&mut self, path: &syn::Path, call: &Call<'_>) -> Reported {
        let name = &call.name;
        let names: Vec<String> = path.segments.iter().map(|segment| plain(&segment.ident)).collect();
        let mend = if names
            .iter()
            .any(|owner| ["Vec", "VecDeque", "HashSet", "HashMap", "String"].contains(&owner.as_str()))
        {
            super::unsupported::NO_VEC.into()
        } else if names.len() > 1 || self.is_module_item(name) {
            OUTSIDE.into()
        } else if integers::is_method(name) {
            format!("it is a method, as in `x.{name}(…)`")
        } else if self.is_declared(name) {
            format!("index it with square brackets, as in `{name}[i]`")
        } else {
            let built_in = match self.context.section {
                Section::Query => queries::names().collect(),
                Section::Body => vec!["play_again", "split", "gain", "weight"],
                _ => Vec::new(),
            };
            suggest(
                name,
                self.game.symbols.helpers.iter().map(|helper| helper.name.as_str()).chain(built_in),
                OUTSIDE,
            )
        };
        self.error_once(path, format!("unknown function `{}`; {mend}", names.join("::")))
    }
}
