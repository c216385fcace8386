//! Closures, and functions that are passed as values.

use super::scope::Scope;
use super::{Checked, Checker, Hint, Reported, all};
use crate::diagnostic::{Location, counted};
use crate::lists::List;
use crate::tree::{Closure, Expr, Form, Kind, Local, Ty};
use foregone_engine::support::lists::tabulate;
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote_spanned};

/// A closure of which only its first call says what it takes.
pub struct Unchecked {
    /// A closure, or the path of a function.
    tokens: TokenStream,
    /// The scope of its body.
    scope: Scope,
    ty: Ty,
    at: Location,
}

/// A closure that calls the function at `path` with `arity` arguments.
fn forwarding(path: &TokenStream, arity: usize) -> TokenStream {
    let span = Location::of(path).last;
    let names = tabulate(arity, &mut |number| format_ident!("__argument_{number}", span = span));
    quote_spanned!(span=> |#(#names),*| #path(#(#names),*))
}

impl Checker<'_> {
    pub(super) fn closure(&mut self, closure: &syn::ExprClosure, hint: Hint, at: Location) -> Checked<Expr> {
        let (number, scope) = self.open_closure(closure.capture.is_some());
        let signature = match hint {
            Some(hint) if self.tree.types.form(hint) == Form::Function => {
                self.tree.types.parts(hint).to_vec()
            }
            _ if closure.inputs.iter().all(|input| matches!(input, syn::Pat::Type(_))) => {
                self.tree.types.unknowns(closure.inputs.len() + 1)
            }
            _ => return Ok(self.deferred(closure.to_token_stream(), number, scope, at)),
        };
        let ty = self.within(scope, &mut |checker| checker.closure_body(closure, &signature, at))?;
        Ok(Expr { kind: Kind::Closure(number), ty, at })
    }

    /// The function at `path`, as a closure.
    pub(super) fn function_value(&mut self, path: &syn::Path, hint: Hint, at: Location) -> Checked<Expr> {
        let (number, scope) = self.open_closure(false);
        let value = self.deferred(path.to_token_stream(), number, scope, at);
        match hint {
            Some(hint) if self.tree.types.form(hint) == Form::Function => self.coerce(value, hint),
            _ => Ok(value),
        }
    }

    /// The number of a new closure, and the scope of its body.
    fn open_closure(&mut self, is_move: bool) -> (usize, Scope) {
        let number = self.tree.closures.len();
        self.tree.closures.push(Closure::default());
        let mut scope = self.scope.clone();
        scope.closures.push((number, Local(self.tree.locals.len()), is_move));
        scope.loops.clear();
        (number, scope)
    }

    fn deferred(&mut self, tokens: TokenStream, number: usize, scope: Scope, at: Location) -> Expr {
        let ty = self.tree.types.add(Form::Unchecked(self.items.unchecked.len()), &[]);
        self.items.unchecked.push(Unchecked { tokens, scope, ty, at });
        Expr { kind: Kind::Closure(number), ty, at }
    }

    /// Checks the numbered closure, now that it is known to have the `signature`: its parameters, then its result.
    pub(super) fn check_deferred(&mut self, number: usize, signature: Vec<Ty>) -> Checked<()> {
        let Unchecked { tokens, scope, ty, at } = &self.items.unchecked[number];
        let (scope, ty, at) = (scope.clone(), *ty, *at);
        let closure =
            syn::parse2(tokens.clone()).or_else(|_| syn::parse2(forwarding(tokens, signature.len() - 1)));
        let closure = self.recorded(closure.map_err(Into::into));
        // It is not checked again, even if it has an error.
        self.tree.types.identify(ty, Ty::NEVER);
        let closure = closure?;
        let own = self.within(scope, &mut |checker| checker.closure_body(&closure, &signature, at))?;
        self.tree.types.redirect(ty, own);
        Ok(())
    }

    /// Checks the innermost closure of the scope, and gives its type.
    fn closure_body(&mut self, closure: &syn::ExprClosure, signature: &[Ty], at: Location) -> Checked<Ty> {
        let (&wanted, given) = signature.split_last().ok_or(Reported)?;
        if closure.inputs.len() != given.len() {
            return Err(self.wrong_closure(given.len(), at));
        }
        let mut types = Vec::new();
        let parameters = given.enumerated(|number, &ty| {
            let own = self.tree.types.fresh(ty);
            self.tree.types.flow(ty, own);
            types.push(own);
            self.irrefutable(&closure.inputs[number], Ok(own))
        });
        let result = match &closure.output {
            syn::ReturnType::Type(_, ty) => self.read_type(ty)?,
            syn::ReturnType::Default => self.tree.types.fresh(wanted),
        };
        types.push(result);
        let end = self.exit(result);
        self.scope.returns = Some(end);
        let body = self.typed(&closure.body, result);
        let body = self.ending_at(end, body)?;
        let number = self.scope.closures.last().ok_or(Reported)?.0;
        self.tree.closures[number].parameters = all(parameters)?;
        self.tree.closures[number].body = Some(body);
        Ok(self.tree.types.add(Form::Function, &types))
    }

    /// A call of the closure `callee`.
    pub(super) fn apply(&mut self, callee: Expr, call: &super::calls::Call<'_>) -> Checked<Expr> {
        let callee = self.dereferenced(callee);
        let known = self.tree.types.parts(callee.ty).to_vec();
        let arguments =
            all(call.args.enumerated(|number, written| self.value(written, known.get(number).copied())))?;
        if let Form::Unchecked(number) = self.tree.types.form(callee.ty) {
            let mut signature = arguments.mapped(|argument| argument.ty);
            signature.push(self.tree.types.unknown());
            self.check_deferred(number, signature)?;
        }
        let signature = self.tree.types.parts(callee.ty).to_vec();
        let Some((&ty, wanted)) = signature.split_last() else { return Err(Reported) };
        if wanted.len() != arguments.len() {
            let message =
                format!("this closure takes {}, not {}", counted(wanted.len(), "argument"), arguments.len());
            return Err(self.report(call.whole, message));
        }
        let mut converted = Vec::new();
        for argument in arguments {
            converted.push(self.coerce(argument, wanted[converted.len()])?);
        }
        // It may change what it has captured.
        self.effects += 1;
        let at = if self.scope.library.is_some() { callee.at } else { call.whole };
        Ok(Expr { kind: Kind::Apply(Box::new(callee), converted), ty, at })
    }
}
