//! Where patterns are used: in `let`, `match` and `matches!`.

use super::control::{ALWAYS, Arm, binds};
use super::coverage::{Coverage, Rigour, Shape};
use super::names::LocalKind;
use super::options::any_option;
use super::patterns::{Binding, Tested, expects_option};
use super::value::{Data, Hint, Value, is_scalar};
use super::{Checked, Checker};
use crate::diagnostic::{Location, plain};
use crate::ir::{Condition, Expr};
use crate::types::{IntType, Layout};
use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::Pat;

/// Whether `pattern` takes the whole value, so that it is read only once.
fn is_whole(pattern: &Pat) -> bool {
    match pattern {
        Pat::Paren(inner) => is_whole(&inner.pat),
        Pat::Reference(inner) => is_whole(&inner.pat),
        Pat::Type(typed) => is_whole(&typed.pat),
        Pat::Ident(binding) => binding.subpat.is_none(),
        _ => false,
    }
}

fn borrows(pattern: &Pat) -> bool {
    crate::syntax::mentions(pattern.to_token_stream(), &["ref".into()])
}

impl Checker<'_> {
    /// The value that `patterns` are to be applied to.
    pub(super) fn scrutinee(&mut self, expr: &syn::Expr, patterns: &[&Pat]) -> Checked<Value> {
        let value = self.hinted(expr, expects_option(patterns).then(any_option).as_ref())?;
        Ok(self.settled(value, patterns))
    }

    /// `value`, frozen. If `ref` may borrow from it, it stays in its place.
    fn settled(&mut self, mut value: Value, patterns: &[&Pat]) -> Value {
        match &mut value.data {
            Data::Stored(place, _)
                if matches!(value.ty, Layout::Option(_))
                    && patterns.iter().any(|pattern| borrows(pattern)) =>
            {
                *place.offset = self.freeze((*place.offset).clone());
                value
            }
            _ => self.freeze_value(value, false),
        }
    }

    /// Applies a pattern that may fail. After an error its names still exist, so that their uses stay quiet.
    pub(super) fn test_or_declare(&mut self, pattern: &Pat, value: Checked<Value>) -> Checked<Tested> {
        self.context.is_matching = true;
        let tested = self.tested(pattern, value);
        self.context.is_matching = false;
        tested
    }

    fn tested(&mut self, pattern: &Pat, value: Checked<Value>) -> Checked<Tested> {
        let tested = value.and_then(|value| {
            let value = if is_whole(pattern) { value } else { self.settled(value, &[pattern]) };
            self.pattern(pattern, &value)
        });
        if tested.is_err() {
            self.declare_broken(pattern);
        }
        tested
    }

    pub(super) fn declare_broken(&mut self, pattern: &Pat) {
        match pattern {
            Pat::Type(typed) => self.declare_broken(&typed.pat),
            _ => self.declare_words(pattern.to_token_stream()),
        }
    }

    fn declare_words(&mut self, tokens: TokenStream) {
        for token in tokens {
            match token {
                TokenTree::Ident(name) => self.declare(&name, None, LocalKind::Mutable),
                TokenTree::Group(group) => self.declare_words(group.stream()),
                _ => {}
            }
        }
    }

    /// Binds the names of a pattern that must match.
    pub(super) fn bind(&mut self, pattern: &Pat, value: Checked<Value>) -> Checked<()> {
        let bindings = self.destructured(pattern, value)?;
        self.bind_names(bindings)
    }

    /// The names of a pattern that must match, with their parts of `value`.
    pub(super) fn destructured(&mut self, pattern: &Pat, value: Checked<Value>) -> Checked<Vec<Binding>> {
        let ty = value.as_ref().map_or(Layout::Never, |value| value.ty.clone());
        let tested = self.tested(pattern, value)?;
        if let Some(missing) = self.uncovered(&[tested.shape], &ty, Rigour::Declared) {
            self.declare_broken(pattern);
            let message =
                format!("this pattern does not cover `{missing}`; use `let … else`, `if let` or `match`");
            return Err(self.error(pattern, message));
        }
        if tested.holds.known() != Some(1) {
            self.ensure(tested.holds, "a value does not match its pattern".into(), Location::of(pattern));
        }
        Ok(tested.bindings)
    }

    /// Declares variables for `bindings`. Each gets a copy, unless it is a view or nothing can change it.
    pub(super) fn bind_names(&mut self, bindings: Vec<Binding>) -> Checked<()> {
        let mut outcome = Ok(());
        for Binding { name, value, is_mutable } in bindings {
            let is_fixed = !is_scalar(&value.ty)
                && matches!(&value.data, Data::Stored(place, _) if self.is_fixed(place.base));
            let value = match value {
                _ if value.is_reference() => Ok(value),
                Value { data: Data::Sequence(sequence), .. } => {
                    Ok(self.bound_sequence(&sequence, is_mutable))
                }
                // Rust asks for `mut` on a closure that assigns.
                _ if is_mutable && !value.is_lazy() => self
                    .storable(value, || name.span().into())
                    .map(|value| self.copy(&plain(&name), value, true)),
                _ if is_fixed || !value.is_storable() => Ok(self.freeze_value(value, true)),
                _ => Ok(self.copy(&plain(&name), value, false)),
            };
            outcome = outcome.and(value.as_ref().map(drop).map_err(|&reported| reported));
            self.declare(&name, value.ok(), if is_mutable { LocalKind::Mutable } else { LocalKind::Fixed });
        }
        outcome
    }

    fn uncovered(&self, shapes: &[Shape], ty: &Layout, rigour: Rigour) -> Option<String> {
        Coverage::new(rigour, &|known| self.enum_of(known).names()).missing(shapes, ty)
    }

    /// Whether the frozen `value` matches `pattern` and then `guard`.
    pub(super) fn guarded_test(
        &mut self,
        value: &Value,
        pattern: &Pat,
        guard: Option<&syn::Expr>,
    ) -> Checked<(Condition, Tested)> {
        let (setup, tested) = self.capture(|checker| checker.test_or_declare(pattern, Ok(value.clone())));
        let tested = tested?;
        let mut parts = vec![Condition { setup, holds: tested.holds.clone() }];
        if let Some(guard) = guard {
            if tested.is_ambiguous || binds(guard) {
                let message =
                    "a guard cannot have a `let`, or follow alternatives that bind names; write more arms";
                return Err(self.error(guard, message));
            }
            parts.push(self.in_scope(|checker| {
                for binding in &tested.bindings {
                    checker.declare(&binding.name, Some(binding.value.clone()), LocalKind::Fixed);
                }
                checker.condition(guard)
            })?);
        }
        Ok((self.condition_by(|checker| Ok(checker.junction(false, parts)))?, tested))
    }

    pub(super) fn matching(&mut self, matching: &syn::ExprMatch, hint: Hint<'_>) -> Checked<Value> {
        let value =
            self.scrutinee(&matching.expr, &Vec::from_iter(matching.arms.iter().map(|arm| &arm.pat)))?;
        let outer = self.watermark();
        let mut arms = Vec::new();
        let mut shapes = Vec::new();
        for arm in &matching.arms {
            let (pattern, guard) = match &arm.pat {
                Pat::Guard(guarded) => (&*guarded.pat, Some(&*guarded.guard)),
                pattern => (pattern, None),
            };
            arms.push(self.in_scope(|checker| {
                let (condition, tested) = checker.guarded_test(&value, pattern, guard)?;
                shapes.extend(guard.is_none().then_some(tested.shape));
                let (body, value) = checker.capture(|checker| {
                    checker.bind_names(tested.bindings)?;
                    checker.hinted(&arm.body, hint).map(Value::released)
                });
                Ok(Arm { condition, escape: None, body, value: value?, written: &arm.body })
            }));
        }
        let mut arms = arms.into_iter().collect::<Checked<Vec<_>>>()?;
        if let Some(missing) = self.uncovered(&shapes, &value.ty, Rigour::Declared) {
            let why =
                if value.ty == Layout::Int(IntType::UNTYPED) { " (every integer is an `i64`)" } else { "" };
            let message = format!(
                "this `match` is not exhaustive: `{missing}` is not covered{why}; add an arm for it, or `_ => …`"
            );
            return Err(self.error(&matching.expr, message));
        }
        let at = matching.match_token.span.into();
        if self.uncovered(&shapes, &value.ty, Rigour::Possible).is_some() {
            let subject =
                if matches!(value.ty, Layout::Int(_) | Layout::Enum(_)) { "{value}" } else { "the value" };
            let text = format!("no arm of this `match` covers {subject}");
            let names = self.variant_names(&value.ty);
            let (body, ()) = self.capture(|checker| checker.fail(value.into_expr(), text, names, at));
            arms.push(Arm { condition: ALWAYS, escape: None, body, value: Value::NEVER, written: matching });
        } else if let Some(last) = arms.last_mut() {
            last.condition.holds = Expr::Const(1);
        }
        self.choose(arms, outer, at)
    }
}
