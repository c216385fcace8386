//! Method calls: which kind of receiver has which.

mod conversions;
mod library;

pub use library::is_for_integers;

use super::calls::Call;
use super::scope::Role;
use super::{Checked, Checker, Hint, Reported};
use crate::diagnostic::{Location, plain};
use crate::ir::Comparison;
use crate::lists::{List, PushSome};
use crate::tree::{Expr, Form, Kind, Primitive, Ty};
use crate::types::{CHAR, ungrouped};
use library::Part;

/// The methods that leave the rest of a sequence for later.
const ADVANCING: [&str; 13] = [
    "next",
    "next_back",
    "nth",
    "nth_back",
    "any",
    "all",
    "find",
    "rfind",
    "find_map",
    "position",
    "rposition",
    "by_ref",
    "try_fold",
];

/// The range that `expr` is, inside any `&`.
fn as_range(expr: &syn::Expr) -> Option<&syn::ExprRange> {
    match ungrouped(expr) {
        syn::Expr::Reference(reference) => as_range(&reference.expr),
        syn::Expr::Range(range) => Some(range),
        _ => None,
    }
}

/// Whether it is `(a..b).contains(x)`, which needs no loop, and works on a range without a start.
pub fn is_range_test(call: &syn::ExprMethodCall) -> bool {
    call.method == "contains" && as_range(&call.receiver).is_some()
}

impl Checker<'_> {
    /// `self.name(…)`, or a test of a range.
    pub(super) fn own_method(
        &mut self,
        written: &syn::ExprMethodCall,
        hint: Hint,
        at: Location,
    ) -> Checked<Expr> {
        if let Some(range) = as_range(&written.receiver) {
            let call = self.call_of(&written.method, None, &written.args, at);
            return self.range_test(range, &call);
        }
        if let Some(helper) = self.helper(&plain(&written.method)) {
            let call = self.call_of(&written.method, written.turbofish.as_ref(), &written.args, at);
            return self.call_source(helper, None, Vec::new(), &call);
        }
        let receiver = self.place(&written.receiver, None)?;
        self.method(receiver, written, hint, at)
    }

    fn range_test(&mut self, range: &syn::ExprRange, call: &Call<'_>) -> Checked<Expr> {
        let at = call.whole;
        let upper = if let syn::RangeLimits::Closed(_) = range.limits {
            Comparison::LessOrEqual
        } else {
            Comparison::Less
        };
        let mut statements = Vec::new();
        let mut bounds = Vec::new();
        for &(bound, comparison) in &[(&range.start, Comparison::GreaterOrEqual), (&range.end, upper)] {
            if let Some(bound) = bound {
                let bound = self.value(bound, None)?;
                bounds.push((comparison, self.named(bound, &mut statements)));
            }
        }
        let [value] = self.arity(call)?;
        let value = self.value(value, None).map(|value| self.named(value, &mut statements))?;
        let Kind::Local(variable) = value.kind else { return Err(Reported) };
        let mut tests = Vec::new();
        for (comparison, bound) in bounds {
            tests.push(self.compare(comparison, super::local(variable, value.ty, value.at), bound, at)?);
        }
        Ok(Expr { kind: Kind::Junction(false, tests), ty: Ty::BOOL, at }.after(statements))
    }

    pub(super) fn method(
        &mut self,
        receiver: Expr,
        written: &syn::ExprMethodCall,
        hint: Hint,
        at: Location,
    ) -> Checked<Expr> {
        let call = self.call_of(&written.method, written.turbofish.as_ref(), &written.args, at);
        self.call_method(receiver, call, hint)
    }

    fn call_method(&mut self, mut receiver: Expr, mut call: Call<'_>, hint: Hint) -> Checked<Expr> {
        let ty = self.tree.types.referent(receiver.ty);
        if self.tree.types.form(ty) == Form::Extreme && !Part::Values.has(&call.name) {
            self.tree.types.decide(ty, Part::Options.has(&call.name));
        }
        if let Some(helper) = self.helper(&call.name).filter(|_| self.is_position(ty)) {
            let position = self.dereferenced(receiver);
            return self.call_source(helper, None, vec![position], &call);
        }
        if !self.blocks_with(ty, &call.name).is_empty() && call.name != "into" {
            return self.users_function(ty, vec![receiver], &call).unwrap_or(Err(Reported));
        }
        let form = self.tree.types.form(ty);
        match (call.name.as_str(), form) {
            (_, Form::Never) => return Ok(receiver),
            ("clone" | "to_owned", _) if call.args.is_empty() => {
                return Ok(self.dereferenced(receiver).inside(Kind::Copy, None));
            }
            ("into" | "try_into", _) if call.args.is_empty() => {
                return self.converted_into(receiver, hint, &call);
            }
            // To advance a place, and not a copy of it, there is only the type's own `next`.
            (name, Form::Named(_))
                if self.is_own_iterator(receiver.ty)
                    && Part::Sequences.has(name)
                    && !(ADVANCING.contains(&name) && receiver.is_place()) =>
            {
                let items = self.iterated(receiver)?;
                return self.call_method(items, call, hint);
            }
            ("into_iter", Form::Array | Form::List | Form::Option) if receiver.ty != ty => {
                call.name = "iter_mut".into()
            }
            (name, Form::Sequence) => {
                let is_variable = matches!(receiver.kind, Kind::Local(variable) if self.items.variables[variable.0].role == Role::Mutable);
                if ADVANCING.contains(&name) && is_variable && receiver.ty == ty {
                    receiver = self.borrowed(receiver)?;
                } else if let (Kind::Local(variable), true) = (&receiver.kind, receiver.ty != ty) {
                    self.effects += 1;
                    self.note_change(*variable);
                }
            }
            _ => {}
        }
        let parts = self.parts_for(ty);
        let mut given = Vec::new();
        let name = self.range_argument(&mut call, form, &mut given)?;
        let Some((part, source)) = self.library_method(&parts, &name, given.len() + call.args.len()) else {
            if self.tree.types.node(ty).is_some()
                && [Part::Widths, Part::Unsigned].any(|part| part.has(&name))
                && parts.len() == 2
            {
                let message = format!(
                    "`{name}` depends on the integer's type, which is not plain to see here; say it with `as`, as in `(x as u32).{name}(…)`"
                );
                return Err(self.report(call.at, message));
            }
            return Err(self.unknown_method(&call, ty, &Part::names(&parts)));
        };
        if part == Part::Sequences && (form != Form::Sequence || receiver.ty != ty) {
            receiver = if form == Form::Sequence { receiver } else { self.dereferenced(receiver) };
            receiver = self.sequence(receiver, Primitive::Items)?;
        }
        if part == Part::Integers && !Part::Values.has(&name) {
            // rustc wants to know the type by now, so if nothing says, this is no Rust.
            self.tree.types.prefer(ty, crate::types::IntType::I64);
        }
        let owner = self.tree.types.fresh(self.tree.types.referent(receiver.ty));
        self.tree.types.flow(receiver.ty, owner);
        given.insert(0, receiver);
        let result = self.call_source(source, Some(owner), given, &call)?;
        match (part, name.as_str(), call.generics.first()) {
            (Part::Sequences, "min" | "max", _) if self.scope.library.is_none() => {
                Ok(self.extreme(result, &call))
            }
            (Part::Sequences, "sum" | "product", Some(&ty)) => {
                Ok(self.coerce(result, ty)?.through(Primitive::Reinterpret, ty))
            }
            _ => Ok(result),
        }
    }

    /// The parts of the library that have the methods of `ty`.
    fn parts_for(&self, ty: Ty) -> Vec<Part> {
        let types = &self.tree.types;
        let mut parts = match types.form(ty) {
            Form::Int(node) => match types.integers.known(node) {
                None => vec![Part::Integers],
                Some(CHAR) => vec![Part::Letters, Part::Integers],
                Some(own) => vec![
                    if own.min < 0 { Part::Signed } else { Part::Unsigned },
                    Part::Widths,
                    Part::Integers,
                    Part::Letters,
                ],
            },
            Form::Bool => vec![Part::Truths],
            Form::Option => vec![Part::Options],
            Form::Array => vec![Part::Arrays, Part::Slices, Part::Sequences],
            Form::List => vec![Part::Slices, Part::Sequences],
            Form::Str => vec![Part::Strings],
            Form::Sequence => return vec![Part::Sequences],
            Form::Unknown => return Vec::new(),
            Form::Named(number)
                if types.named[number].name == "Ordering" && self.items.module.item("Ordering").is_none() =>
            {
                vec![Part::Orderings]
            }
            _ => Vec::new(),
        };
        parts.push(Part::Values);
        parts
    }

    /// The name in the library of a method whose first argument may be a range of indices, whose ends go to `given`.
    fn range_argument(
        &mut self,
        call: &mut Call<'_>,
        receiver: Form,
        given: &mut Vec<Expr>,
    ) -> Checked<String> {
        let takes_one = matches!(receiver, Form::Array | Form::List)
            && ["get", "copy_within"].contains(&call.name.as_str());
        let Some(range) = call.args.first().and_then(|first| as_range(first)).filter(|_| takes_one) else {
            return Ok(call.name.clone());
        };
        let index = self.usize();
        let range = self.bounds(range, index)?;
        call.args.remove(0);
        let form = match (&range.end, range.is_inclusive) {
            (None, _) => "from",
            (_, false) => "range",
            (_, true) => "through",
        };
        given.push(range.start.unwrap_or_else(|| self.number(0, None, call.at)));
        given.push_some(range.end);
        Ok(format!("_{}_{form}", call.name))
    }

    /// The `min` or the `max` of a sequence, which may be used as an `Option` or as the item.
    fn extreme(&mut self, option: Expr, call: &Call<'_>) -> Expr {
        let ty = self.tree.types.add(Form::Extreme, &[self.tree.types.inner(option.ty)]);
        let role = format!("`{}` is taken of an empty sequence", call.name);
        self.with_role(Primitive::Extreme, option, ty, role, call.at)
    }

    /// A primitive on `operand` whose fault has these words.
    fn with_role(&mut self, primitive: Primitive, operand: Expr, ty: Ty, role: String, at: Location) -> Expr {
        self.tree.roles.push(role);
        let number = self.number(self.tree.roles.len() as i128 - 1, None, at);
        Expr { kind: Kind::Primitive(primitive, vec![operand, number]), ty, at }
    }
}
