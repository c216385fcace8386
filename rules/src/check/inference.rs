//! The types of variables that only later statements show.
//!
//! Checking is one pass, so such a `let` has the rest of its block lowered on trial, and that is thrown away.

use super::options::any_option;
use super::typing::{describe, has_holes, is_unit, map_inner};
use super::value::{Data, Hint, Value};
use super::{Checked, Checker};
use crate::diagnostic::Diagnostic;
use crate::ir::{Base, Var};
use crate::types::{Layout, ungrouped};
use quote::ToTokens;
use syn::Pat;

/// A lowering that is to be thrown away.
#[derive(Default)]
pub(super) struct Trial {
    /// The errors that count, which are set aside meanwhile.
    errors: Vec<Diagnostic>,
    /// The types that assignments have shown variables to have.
    refined: Vec<(Var, Layout)>,
}

/// `whole`, with its first part that has the type `part` given the type `found`.
fn with_part(whole: &Layout, part: &Layout, found: &mut Option<Layout>) -> Layout {
    match found.take_if(|_| whole == part) {
        Some(found) => found,
        None => map_inner(whole, &mut |inner| with_part(inner, part, found)),
    }
}

/// Whether `expr` ends with the `min` or the `max` of a sequence, which may be a value or an `Option`.
fn is_extreme(expr: &syn::Expr) -> bool {
    matches!(ungrouped(expr), syn::Expr::MethodCall(call)
        if call.args.is_empty() && (call.method == "min" || call.method == "max"))
}

impl Checker<'_> {
    /// Runs `lower` only for its result, and counts its errors.
    pub(super) fn on_trial<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> (T, usize) {
        let arrivals: Vec<usize> = self.arrivals.iter().map(Vec::len).collect();
        let is_outermost = self.trial.is_none();
        if is_outermost {
            self.trial = Some(Trial { errors: std::mem::take(&mut self.errors), refined: Vec::new() });
        }
        let before = self.errors.len();
        let (_, result) = self.capture(|checker| checker.in_scope(lower));
        let mistakes = self.errors.drain(before..).count();
        if let Some(trial) = self.trial.take_if(|_| is_outermost) {
            self.errors = trial.errors;
        }
        self.arrivals.iter_mut().zip(arrivals).for_each(|(arrivals, len)| arrivals.truncate(len));
        (result, mistakes)
    }

    /// Runs `lower` for good, even during a trial. It is for what is checked once and remembered.
    pub(super) fn off_trial<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let Some(mut trial) = self.trial.take() else { return lower(self) };
        std::mem::swap(&mut self.errors, &mut trial.errors);
        let result = lower(self);
        std::mem::swap(&mut self.errors, &mut trial.errors);
        self.trial = Some(trial);
        result
    }

    /// The value of `let pattern = init`, before the statements `rest` of a block with this hint.
    pub(super) fn initial_value(
        &mut self,
        pattern: &Pat,
        init: &syn::Expr,
        rest: &[syn::Stmt],
        hint: Hint<'_>,
    ) -> Checked<Value> {
        let mut expected = match pattern {
            // Any mistake in the type is reported when the pattern is bound.
            Pat::Type(typed) => self.on_trial(|checker| checker.read_type(&typed.ty).ok()).0,
            _ => super::patterns::expects_option(&[pattern]).then(any_option),
        };
        if expected.is_none() && is_extreme(init) && self.trial.is_none() {
            let mut mistakes = |expected: Hint<'_>| {
                let trial = self.on_trial(|checker| {
                    let value = checker.hinted(init, expected);
                    checker.bind(pattern, value).and(checker.statements(rest, hint)).and_then(|result| {
                        hint.map_or(Ok(()), |ty| checker.coerce(result, ty, init).map(drop))
                    })
                });
                trial.1
            };
            let as_value = mistakes(None);
            expected = Some(any_option()).filter(|option| as_value > 0 && mistakes(Some(option)) < as_value);
        }
        let value = self.hinted(init, expected.as_ref())?;
        if is_unit(&value.ty) && !matches!(pattern, Pat::Wild(_) | Pat::Tuple(_)) {
            return self.coerce(value, &Layout::INT, init);
        }
        let value = self.suited(value, expected.as_ref());
        if !has_holes(&value.ty) || value.ty == Layout::Never || self.trial.is_some() {
            return Ok(value);
        }
        let (found, _) = self.on_trial(|checker| {
            let first = checker.context.locals.len();
            checker.bind(pattern, Ok(value.clone())).ok()?;
            let bound = checker.context.locals[first..].to_vec();
            let _mistakes_do_not_count = checker.statements(rest, hint);
            bound.iter().filter_map(|local| local.value.as_ref()).try_fold(
                value.ty.clone(),
                |ty, variable| {
                    let mut found =
                        Some(checker.as_refined(variable.clone()).ty).filter(|_| has_holes(&variable.ty));
                    Some(with_part(&ty, &variable.ty, &mut found))
                },
            )
        });
        Ok(self.suited(value, found.as_ref()))
    }

    /// A variable with the type that it has been found to have.
    pub(super) fn as_refined(&self, variable: Value) -> Value {
        let (Some(trial), Data::Stored(place, _)) = (&self.trial, &variable.data) else { return variable };
        match trial.refined.iter().rfind(|(var, _)| place.base == Base::Var(*var)) {
            Some((_, ty)) if has_holes(&variable.ty) => Value { ty: ty.clone(), ..variable },
            _ => variable,
        }
    }

    /// Notes that `target`, a variable or a part of one, is assigned a value of the type `found`.
    pub(super) fn refine(&mut self, target: &Value, found: &Layout, written: &dyn ToTokens) -> Checked<()> {
        let base_of =
            |value: &Value| if let Data::Stored(place, _) = &value.data { Some(place.base) } else { None };
        let mut variables = self.context.locals.iter().filter_map(|local| local.value.as_ref());
        let whole = variables.find(|variable| base_of(variable) == base_of(target)).cloned();
        let refined = whole
            .map(|whole| with_part(&self.as_refined(whole).ty, &target.ty, &mut Some(self.canonical(found))));
        if let (Some(trial), Some(Base::Var(var)), Some(refined)) =
            (&mut self.trial, base_of(target), refined)
        {
            trial.refined.push((var, refined));
            return Ok(());
        }
        let message = format!(
            "the type of what this is assigned to is not plain to see; declare it, as {} here",
            describe(found)
        );
        Err(self.error(written, message))
    }
}
