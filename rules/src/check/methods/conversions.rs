//! The functions of the standard library, and `from`, `into` and their like.

use super::library::Part;
use crate::check::calls::Call;
use crate::check::{Checked, Checker, Hint};
use crate::diagnostic::{Location, plain};
use crate::lists::List;
use crate::tokens::mentions;
use crate::tree::{Edge, Expr, Form, Kind, Primitive, Trait, Ty};
use crate::types::{CHAR, IntType, ungrouped};

/// The traits and types before whose methods a path may stand, as in `Option::is_some`.
const OWNERS: [&str; 7] = ["Option", "Ord", "PartialOrd", "PartialEq", "Iterator", "Clone", "str"];

impl Checker<'_> {
    /// A function of the standard library, if `owner::name` is one that the rules have.
    pub(in crate::check) fn library_call(
        &mut self,
        owner: Option<&syn::Ident>,
        call: &Call<'_>,
        hint: Hint,
    ) -> Option<Checked<Expr>> {
        let module = owner.map(plain).unwrap_or_default();
        let Ok(ty) = owner.and_then(|owner| self.known_type(owner)).transpose() else {
            return Some(Err(crate::check::Reported));
        };
        let name = match (module.as_str(), call.name.as_str(), ty) {
            (_, "default", Some(_)) | ("Default" | "Option", "default", _) => {
                let ty = ty.unwrap_or_else(|| {
                    if module == "Option" { self.any_option() } else { self.tree.types.unknown() }
                });
                self.need(ty, Trait::Default, false, call.at);
                let kind = Kind::Primitive(Primitive::Default, Vec::new());
                return Some(self.arity::<0>(call).and(Ok(Expr { kind, ty, at: call.whole })));
            }
            (_, "from" | "try_from" | "from_u32", Some(ty)) if self.tree.types.node(ty).is_some() => {
                let value = self.arity(call).and_then(|[value]| self.value(value, None));
                return Some(value.and_then(|value| self.conversion(value, ty, call)));
            }
            // A bare name is taken to be imported.
            ("" | "iter", "from_fn", _)
                if module == "iter"
                    || matches!(call.args.first().map(|first| ungrouped(first)), Some(syn::Expr::Closure(closure)) if closure.inputs.is_empty()) =>
            {
                "_generate"
            }
            ("" | "cmp" | "mem" | "iter" | "array" | "convert", name, _)
                if self.scope.library.is_some() || !name.starts_with('_') =>
            {
                name
            }
            ("char", "from_digit", _) => "from_digit",
            (_, _, Some(_)) => return self.as_method(call, ty, hint),
            (module, ..) if OWNERS.contains(&module) => return self.as_method(call, None, hint),
            _ => return None,
        };
        let (_, source) = self.library_method(&[Part::Functions], name, call.args.len())?;
        let result = self.call_source(source, None, Vec::new(), call);
        if let (Ok(array), [item, len, ..]) = (&result, &call.generics[..]) {
            let wanted = self.tree.types.add(Form::Array, &[*item, *len]);
            self.tree.types.flow(array.ty, wanted);
        }
        Some(result)
    }

    /// `Owner::f(x, …)` as `x.f(…)`.
    fn as_method(&mut self, call: &Call<'_>, ty: Hint, hint: Hint) -> Option<Checked<Expr>> {
        let (&first, rest) = call.args.split_first()?;
        if ty.is_some_and(|ty| !self.parts_for(ty).any(|part| part.has(&call.name))) && call.name != "clone" {
            return None;
        }
        let receiver = match ty {
            Some(ty) => self.typed(first, ty).map(|value| value.through(Primitive::Reinterpret, ty)),
            None => self.place(first, None),
        };
        let call =
            Call { name: call.name.clone(), args: rest.to_vec(), generics: call.generics.clone(), ..*call };
        Some(receiver.and_then(|receiver| self.call_method(receiver, call, hint)))
    }

    /// `from`, or `try_from`, whose `Result` is an `Option` here, to the integer type `target`.
    pub(in crate::check) fn conversion(&mut self, value: Expr, target: Ty, call: &Call<'_>) -> Checked<Expr> {
        let Some(node) = self.tree.types.node(target) else { return self.coerce(value, target) };
        let value = self.dereferenced(value);
        let value =
            if self.tree.types.form(value.ty) == Form::Bool { value } else { self.as_integer(value)? };
        let types = &mut self.tree.types;
        let ty = types.integer(types.integers.known(node));
        types.prefer(ty, IntType::I64);
        types.connect(value.ty, ty, Edge::Converted);
        if types.int_type(ty) == CHAR && call.name != "from" {
            // Beyond these lie numbers that are no `char`.
            let role = "here, where the rules know only the first 55,296".into();
            let basic = types.declared(IntType { max: 0xd7ff, ..CHAR });
            let letter = self.with_role(Primitive::Fit, value, basic, role, call.at);
            return Ok(self.some(letter.through(Primitive::Reinterpret, ty), call.whole));
        }
        if call.name.starts_with("try_") {
            let option = types.add(Form::Option, &[ty]);
            return Ok(value.through(Primitive::TryFit, option));
        }
        Ok(self.with_role(Primitive::Fit, value, ty, format!("in this `{}`", call.name), call.at))
    }

    fn some(&mut self, payload: Expr, at: Location) -> Expr {
        let ty = self.tree.types.add(Form::Option, &[payload.ty]);
        Expr { kind: Kind::Compose(1, vec![(0, payload)], None), ty, at }
    }

    /// `value.into()` or `value.try_into()`.
    pub(super) fn converted_into(&mut self, value: Expr, hint: Hint, call: &Call<'_>) -> Checked<Expr> {
        self.tree.types.decide(value.ty, false);
        let value = self.dereferenced(value);
        let value = self.copied(value);
        if call.name == "into"
            && let Some(source) = self.users_conversion(&value, hint)
        {
            return self.operator_call(source, vec![value], call.whole);
        }
        let wanted = self.expected(hint);
        let types = &mut self.tree.types;
        match types.form(value.ty) {
            Form::Array | Form::List if call.name == "try_into" => {
                let len = types.unknown();
                let array = types.add(Form::Array, &[types.inner(value.ty), len]);
                Ok(self.some(value.through(Primitive::Reinterpret, array), call.whole))
            }
            form if wanted == Form::Option && form != Form::Option && call.name == "into" => {
                Ok(self.some(value, call.whole))
            }
            Form::Int(_) | Form::Bool if wanted != Form::Bool => {
                let target = types.integer(None);
                self.conversion(value, target, call)
            }
            _ => Ok(value),
        }
    }

    /// The module's `from` or `into` that takes `value` to the type of the hint, or else the only one that takes it.
    fn users_conversion(&mut self, value: &Expr, hint: Hint) -> Option<Checked<usize>> {
        let hint = if self.expected(hint) == Form::Unknown { None } else { hint };
        if let Some(from) = hint.and_then(|hint| self.overload(hint, "from", std::slice::from_ref(value))) {
            return Some(from);
        }
        let name = self.tree.types.as_named(value.ty)?.name.clone();
        let module = self.items.module.clone();
        let takes_it = |block: &crate::syntax::Block| match block.implemented.as_deref() {
            Some("From") => hint.is_none() && mentions(block.arguments.clone(), &[&name]),
            other => other == Some("Into") && block.owner_name == name,
        };
        let only = module.blocks.position(takes_it)?;
        if module.blocks[only + 1..].any(takes_it) {
            return None;
        }
        self.module_function("from", Some(only)).or_else(|| self.module_function("into", Some(only)))
    }
}
