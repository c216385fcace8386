//! The binders of moves, and the `for`s of starts.

use super::names::{LocalKind, Section};
use super::patterns::Binding;
use super::typing::{describe, has_holes, map_inner};
use super::value::{Data, Value, is_scalar};
use super::{Checked, Checker, Reported};
use crate::diagnostic::{Location, plain};
use crate::ir::{Comparison, Expr, Var};
use crate::syntax::Binder;
use crate::types::{CHAR, IntType, Layout};
use foregone_engine::model::layout::Field;

/// Each binder nests a loop.
const MAX_BINDERS: usize = 32;

/// What the binders so far have bound.
#[derive(Default)]
pub(super) struct Bound {
    loops: usize,
    /// One for each name. One whose type is not known is [`Layout::Never`].
    pub fields: Vec<Field>,
    /// One for each slot of those.
    pub variables: Vec<Var>,
}

/// `ty` as the field of a move declares it.
fn declared(ty: &Layout) -> Layout {
    match ty {
        Layout::Int(IntType::UNTYPED) => Layout::Int(IntType::I64),
        _ => map_inner(ty, &mut declared),
    }
}

impl Checker<'_> {
    pub(super) fn check_binder_names(&mut self, binders: &[&Binder]) {
        let names: Vec<&syn::Ident> = binders.iter().flat_map(|binder| &binder.names).collect();
        for (at, ident) in names.iter().enumerate() {
            let name = plain(ident);
            let other = if self.field(&name).is_some() {
                "a field"
            } else if self.param(&name).is_some() {
                "a param"
            } else if names[..at].iter().any(|earlier| plain(earlier) == name) {
                "another binder"
            } else {
                continue;
            };
            self.error(ident, format!("the binder `{name}` has the name of {other}; rename it"));
        }
    }

    /// Nests a loop for each binder that is not yet in `bound`, and runs `lower` in the innermost.
    pub(super) fn bind_all<T>(
        &mut self,
        binders: &[Binder],
        bound: &mut Bound,
        lower: &mut dyn FnMut(&mut Self) -> Checked<T>,
    ) -> Checked<T> {
        if let Some(extra) = binders.get(MAX_BINDERS) {
            return Err(
                self.error(&extra.name, format!("there can be at most {MAX_BINDERS} binders in a row"))
            );
        }
        let Some(binder) = binders.get(bound.loops) else { return lower(self) };
        let sequence = self.sequence(&binder.values);
        let mut result = Err(Reported);
        bound.loops += 1;
        self.each(sequence, Some(bound.loops - 1), &mut |checker, item, _| {
            let declared = checker.declare_binder(binder, item, bound);
            result = checker.bind_all(binders, bound, lower);
            declared
        })?;
        result
    }

    fn declare_binder(&mut self, binder: &Binder, item: Checked<Value>, bound: &mut Bound) -> Checked<()> {
        let ty = binder.ty.as_ref().map(|ty| self.read_type(ty)).transpose();
        // A start's `for` makes no field of the move enum, so it may go over anything.
        let is_start = self.context.section != Section::Condition;
        let mut item = item.and_then(|item| match ty.clone()? {
            Some(ty) => self.coerce(item, &ty, &binder.values),
            None if item.ty.is_integer() && !is_start => Ok(Value { ty: Layout::INT, ..item }),
            None => Ok(item),
        });
        if is_start && let (Ok(value), Ok(Some(ty @ Layout::Int(_)))) = (&mut item, &ty) {
            *value = self.in_variables(&binder.name, value.clone(), ty, None, &mut Vec::new());
        }
        let bindings = self.destructured(&binder.pattern, item);
        if is_start {
            return self.bind_names(bindings?);
        }
        let mut outcome = bindings.as_ref().map(drop).map_err(|&reported| reported);
        for name in &binder.names {
            let binding = bindings.iter().flatten().find(|binding| binding.name == *name).ok_or(Reported);
            let value = binding.and_then(|binding| self.binder_value(binding, binder, &mut bound.variables));
            let written = ty.clone().ok().flatten().filter(|_| binder.names.len() == 1);
            let layout = value.as_ref().map_or(written.unwrap_or(Layout::Never), |value| declared(&value.ty));
            bound.fields.push(Field::new(&plain(name), layout));
            outcome = outcome.and(value.as_ref().map(drop).map_err(|&reported| reported));
            // A binder that takes another's name may stand for either.
            let is_clear = self.field(&plain(name)).or(self.param(&plain(name))).is_none();
            self.declare(name, value.ok().filter(|_| is_clear), LocalKind::Binder);
        }
        if let (Ok(bindings), Err(Reported)) = (bindings, outcome)
            && bindings.len() < binder.names.len()
        {
            self.error_once(&binder.pattern, "a binder has the name of a constant; rename it".into());
        }
        outcome
    }

    fn binder_value(
        &mut self,
        binding: &Binding,
        binder: &Binder,
        variables: &mut Vec<Var>,
    ) -> Checked<Value> {
        let ty = self.canonical(&binding.value.ty);
        let is_unfit = |inner: &Layout| {
            matches!(inner, Layout::Array(..) | Layout::List(_) | Layout::Str | Layout::Int(CHAR))
                || inner.size() == 0
        };
        if ty.holds(&is_unfit) || has_holes(&ty) {
            let message = format!(
                "a binder becomes a field of the move, but `{}` would be {}; bind an index, or take it apart with a pattern",
                plain(&binding.name),
                if ty == Layout::Int(CHAR) { "a `char`".into() } else { describe(&ty) }
            );
            return Err(self.error(&binder.values, message));
        }
        self.check_exposed(&ty, &binder.values, "a move")?;
        Ok(self.in_variables(&binding.name, binding.value.clone(), &ty, None, variables))
    }

    /// `value`, with each of its slots in a variable of its own, which is 0 or `None` unless it `is_present`.
    /// Only these variables reach the guard and the body.
    fn in_variables(
        &mut self,
        ident: &syn::Ident,
        value: Value,
        ty: &Layout,
        is_present: Option<&Expr>,
        variables: &mut Vec<Var>,
    ) -> Value {
        let name = plain(ident);
        let mut slot = |checker: &mut Self, slot: Expr| {
            let slot = is_present
                .map_or(slot.clone(), |is_present| Expr::select(is_present.clone(), slot, Expr::Const(0)));
            variables.push(checker.define(&name, slot, false));
            Expr::from(variables[variables.len() - 1])
        };
        match ty {
            Layout::Int(int) => {
                let text =
                    format!("the binder `{name}` becomes {{value}}, which does not fit `{}`", int.name);
                let checked =
                    self.within(value.into_expr(), (int.min, int.max), text, Location::from(ident.span()));
                Value::computed(ty.clone(), slot(self, checked))
            }
            _ if is_scalar(ty) => Value::computed(ty.clone(), slot(self, value.into_expr())),
            Layout::Option(optional) => {
                let maybe = self.opened(value);
                let is_some = Expr::compare(Comparison::NotEqual, slot(self, maybe.is_some), Expr::Const(0));
                let payload =
                    self.in_variables(ident, maybe.payload, &optional.payload, Some(&is_some), variables);
                Value::maybe(is_some, payload)
            }
            _ => {
                let members = self.members(&value).into_iter().zip(ty.members());
                let members =
                    members.map(|(member, ty)| self.in_variables(ident, member, ty, is_present, variables));
                Value::new(ty.clone(), Data::Parts(members.collect()))
            }
        }
    }
}
