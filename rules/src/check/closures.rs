//! Closures. None exists at run time: each call is lowered in place, with the variables that the closure saw.

use super::methods::Call;
use super::names::{Local, LocalKind, Returns};
use super::value::{Data, Hint, Value};
use super::{Checked, Checker};
use crate::diagnostic::{Location, counted};
use crate::ir::Expr;
use crate::syntax::mentions;
use crate::types::{Layout, ungrouped};
use quote::{ToTokens, format_ident, quote_spanned};
use std::rc::Rc;

pub(super) struct Closure {
    syntax: syn::ExprClosure,
    locals: Vec<Rc<Local>>,
    receiver: Option<Value>,
}

/// When a closure runs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Timing {
    /// Exactly when Rust would run it, so it may assign what it sees.
    Eager,
    /// In an adapter, which may skip items that Rust would visit.
    Lazy,
}

impl Checker<'_> {
    pub(super) fn closure_value(&mut self, closure: &syn::ExprClosure) -> Checked<Value> {
        let closure = self.closure_of(closure.to_token_stream())?;
        Ok(Value::new(Layout::structure("closure", Vec::new()), Data::Closure(closure)))
    }

    /// The closure that `tokens` spell. Parsing them again gives syntax that it can own.
    fn closure_of(&mut self, tokens: proc_macro2::TokenStream) -> Checked<Rc<Closure>> {
        let syntax: syn::ExprClosure = self.recorded(syn::parse2(tokens.clone()).map_err(Into::into))?;
        let mut locals = self.context.locals.clone();
        for local in locals.iter_mut().filter(|_| syntax.capture.is_some()) {
            if let (LocalKind::Mutable, Some(value)) = (local.kind, &local.value)
                && !value.is_lazy()
                && mentions(tokens.clone(), std::slice::from_ref(&local.name))
            {
                let value = Some(self.copy(&local.name, self.as_refined(value.clone()), true));
                *local = Rc::new(Local { name: local.name.clone(), value, kind: local.kind });
            }
        }
        Ok(Rc::new(Closure { syntax, locals, receiver: self.context.receiver.clone() }))
    }

    /// `expr` as a function of `arity` arguments: a closure, or the name of one or of a function.
    pub(super) fn function(&mut self, expr: &syn::Expr, arity: usize) -> Checked<Rc<Closure>> {
        let expr = super::sequences::referent(expr);
        if let syn::Expr::Path(path) = ungrouped(expr)
            && !path.path.get_ident().is_some_and(|name| self.is_local(name))
        {
            let span = Location::of(path).last;
            let names: Vec<_> = (0..arity).map(|at| format_ident!("__argument_{at}", span = span)).collect();
            return self.closure_of(quote_spanned!(span=> |#(#names),*| #path(#(#names),*)));
        }
        match self.expression(expr)?.data {
            Data::Closure(closure) if closure.syntax.inputs.len() == arity => Ok(closure),
            _ => {
                let form = ["|| …", "|x| …", "|a, b| …"][arity.min(2)];
                Err(self.error(
                    expr,
                    format!("expected a closure of {}, as in `{form}`", counted(arity, "parameter")),
                ))
            }
        }
    }

    /// The only argument of `call`, as a function of `arity` arguments.
    pub(super) fn function_argument(&mut self, call: &Call<'_>, arity: usize) -> Checked<Rc<Closure>> {
        let [only] = self.arity(call)?;
        self.function(only, arity)
    }

    /// Lowers a call of `closure`. After an error in an argument it is still checked.
    pub(super) fn apply(
        &mut self,
        closure: &Closure,
        arguments: Vec<Checked<Value>>,
        timing: Timing,
        hint: Hint<'_>,
    ) -> Checked<Value> {
        let syntax = &closure.syntax;
        let at = Location { first: syntax.inputs_begin.span, last: syntax.inputs_end.span };
        if arguments.len() != syntax.inputs.len() {
            let wanted = counted(syntax.inputs.len(), "argument");
            return Err(self.report(at, format!("this closure takes {wanted}, not {}", arguments.len())));
        }
        let declared = match &syntax.output {
            syn::ReturnType::Type(_, ty) => Some(self.read_type(ty)?),
            syn::ReturnType::Default => None,
        };
        let hint = declared.as_ref().or(hint);
        let seen = closure.locals.len();
        let fence = if timing == Timing::Lazy {
            Some(seen)
        } else {
            self.context.closure.map(|fence| fence.min(seen))
        };
        let result =
            self.expanded(closure.locals.clone(), closure.receiver.clone(), fence, &mut |checker| {
                let bound = syntax
                    .inputs
                    .iter()
                    .zip(arguments.clone())
                    .map(|(pattern, argument)| checker.bind(pattern, argument.map(Value::released)));
                let bound = bound.fold(Ok(()), Result::and);
                let result = checker.joined(hint, at, &mut |checker, exit| {
                    checker.context.returns = Returns::To(exit.clone());
                    checker.hinted(&syntax.body, hint)
                });
                bound.and(result)
            })?;
        declared.map_or(Ok(result.clone()), |ty| self.coerce(result, &ty, &syntax.body))
    }

    /// The same, for a closure that must give a `wanted`.
    pub(super) fn apply_for(
        &mut self,
        wanted: &Layout,
        closure: &Closure,
        arguments: Vec<Checked<Value>>,
        timing: Timing,
    ) -> Checked<Value> {
        let result = self.apply(closure, arguments, timing, Some(wanted))?;
        self.coerce(result, wanted, &closure.syntax.body)
    }

    /// Whether `closure` holds for `item`.
    pub(super) fn holds_for(
        &mut self,
        closure: &Closure,
        item: Checked<Value>,
        timing: Timing,
    ) -> Checked<Expr> {
        self.apply_for(&Layout::Bool, closure, vec![item], timing).map(Value::into_expr)
    }

    /// The frozen value that `closure` gives for `item`.
    pub(super) fn mapped(
        &mut self,
        closure: &Closure,
        item: Checked<Value>,
        timing: Timing,
        hint: Hint<'_>,
    ) -> Checked<Value> {
        let result = self.apply(closure, vec![item], timing, hint)?;
        if super::typing::is_unit(&result.ty) {
            return self.coerce(result, &Layout::INT, &closure.syntax.body);
        }
        Ok(self.freeze_value(result, false))
    }
}

impl Closure {
    pub fn body(&self) -> &syn::Expr {
        &self.syntax.body
    }
}
