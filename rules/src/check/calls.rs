//! Calls by name, and the macros that the rules may call.

use super::scope::{Meaning, Section};
use super::{Checked, Checker, Hint, Reported, truth, unit};
use crate::diagnostic::{Location, counted, plain};
use crate::ir::Comparison;
use crate::lists::List;
use crate::tokens::{last_name, owner_in};
use crate::tree::{Expr, Form, Kind, Pattern, Test, Ty};
use crate::types::ungrouped;
use foregone_engine::support::lists;
use foregone_engine::support::lists::CollectVec;
use quote::ToTokens;
use syn::parse::ParseStream;
use syn::punctuated::Punctuated;
use syn::{Pat, Token};

/// A call of a method or of a function.
pub struct Call<'e> {
    pub name: String,
    /// Where its name is, and where all of it is.
    pub at: Location,
    pub whole: Location,
    pub args: Vec<&'e syn::Expr>,
    /// What stands in `::<…>`, where that is a type or a number.
    pub generics: Vec<Ty>,
}

impl Call<'_> {
    /// One whose arguments have been checked already.
    pub fn bare(name: &str, at: Location, whole: Location) -> Self {
        Self { name: name.into(), at, whole, args: Vec::new(), generics: Vec::new() }
    }

    /// What a fault adds for the message of `expect`.
    pub fn note(&self) -> String {
        if self.name == "expect" { note(self.args.first().copied()) } else { String::new() }
    }
}

/// The user's message as it is written, after a colon, if `message` is one.
fn note(message: Option<&syn::Expr>) -> String {
    let Some(syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(text), .. })) = message.map(ungrouped) else {
        return String::new();
    };
    format!(": {}", inert(&text.value()))
}

/// `text` without what the text of a check would have numbers put in for.
fn inert(text: &str) -> String {
    text.replace("{value}", "{ value }").replace("{len}", "{ len }")
}

/// The arguments of `matches!`.
fn matches_arguments(input: ParseStream<'_>) -> syn::Result<(syn::Expr, Pat, Option<syn::Expr>)> {
    let value = input.parse()?;
    input.parse::<Token![,]>()?;
    let pattern = Pat::parse_multi_with_leading_vert(input)?;
    let guard = if input.parse::<Option<Token![if]>>()?.is_some() { Some(input.parse()?) } else { None };
    input.parse::<Option<Token![,]>>()?;
    Ok((value, pattern, guard))
}

impl Checker<'_> {
    pub(super) fn call_of<'e>(
        &mut self,
        name: &syn::Ident,
        generics: Option<&syn::AngleBracketedGenericArguments>,
        args: &'e Punctuated<syn::Expr, Token![,]>,
        whole: Location,
    ) -> Call<'e> {
        let generics = generics.map_or(Vec::new(), |generics| {
            self.quietly(&mut |checker| checker.generic_arguments(generics)).unwrap_or_default()
        });
        Call { name: plain(name), at: self.locate(name), whole, args: args.iter().collect_vec(), generics }
    }

    pub(super) fn wrong_arity(&mut self, call: &Call<'_>, wanted: usize) -> Reported {
        let message =
            format!("`{}` takes {}, not {}", call.name, counted(wanted, "argument"), call.args.len());
        self.report(call.at, message)
    }

    /// The arguments of `call`, which must be `N`.
    pub(super) fn arity<'e, const N: usize>(&mut self, call: &Call<'e>) -> Checked<[&'e syn::Expr; N]> {
        call.args.as_slice().try_into().map_err(|_| self.wrong_arity(call, N))
    }

    pub(super) fn names_a_function(&self, ident: &syn::Ident) -> bool {
        let name = plain(ident);
        let is_in_module = self.items.module.items.any(|item| item.is_function(&name));
        is_in_module || matches!(self.scope.meaning(&name), Some(Meaning::Function(_)))
    }

    pub(super) fn call(&mut self, written: &syn::ExprCall, hint: Hint, whole: Location) -> Checked<Expr> {
        let syn::Expr::Path(syn::ExprPath { path, qself: None, .. }) = ungrouped(&written.func) else {
            let callee = self.place(&written.func, None)?;
            if !matches!(
                self.tree.types.form(self.tree.types.referent(callee.ty)),
                Form::Function | Form::Unchecked(_)
            ) {
                let message = "only a function or a closure can be called; to multiply, write `*`";
                return Err(self.error(&written.func, message));
            }
            let call = Call { args: written.args.iter().collect_vec(), ..Call::bare("", callee.at, whole) };
            return self.apply(callee, &call);
        };
        let last = path.segments.last().ok_or(Reported)?;
        let generics = if let syn::PathArguments::AngleBracketed(generics) = &last.arguments {
            Some(generics)
        } else {
            None
        };
        let call = self.call_of(&last.ident, generics, &written.args, whole);
        let owner = owner_in(path);
        let found = match owner {
            None => self.bare_call(&last.ident, &call),
            Some(owner) => self.associated_call(owner, &call),
        };
        if let Some(found) = found {
            return found;
        }
        if let Some(constructor) = self.constructor(path) {
            let (ty, code) = constructor?;
            return self.construct(ty, code, &call, hint);
        }
        self.library_call(owner, &call, hint).unwrap_or_else(|| Err(self.unknown_function(path, &call)))
    }

    /// The call of what has the bare name `ident`, if that is the user's or part of the rules.
    fn bare_call(&mut self, ident: &syn::Ident, call: &Call<'_>) -> Option<Checked<Expr>> {
        match self.scope.meaning(&call.name) {
            Some(Meaning::Variable(variable)) => {
                let ty = self.tree.types.referent(self.items.variables[variable.0].ty);
                if matches!(self.tree.types.form(ty), Form::Function | Form::Unchecked(_) | Form::Never) {
                    return Some(
                        self.variable_named(ident, call.at)?.and_then(|callee| self.apply(callee, call)),
                    );
                }
            }
            Some(Meaning::Function(source)) => return Some(self.call_source(source, None, Vec::new(), call)),
            Some(Meaning::Broken) => return Some(Err(Reported)),
            _ => {}
        }
        if self.scope.library.is_some() {
            return None;
        }
        if let Some(helper) = self.helper(&call.name) {
            return Some(self.call_source(helper, None, Vec::new(), call));
        }
        // The module's function goes before a query of its name, but for in a query.
        let is_query = super::clauses::is_query(&call.name) && self.scope.section != Section::Query;
        if self.scope.is_in_rules()
            && !(is_query && self.names_a_function(ident))
            && let Some(built_in) = self.built_in(call)
        {
            return Some(built_in);
        }
        self.module_call(None, Vec::new(), call)
    }

    /// The call of a function of the module or of its numbered `impl` block, if there is one of that name.
    fn module_call(
        &mut self,
        block: Option<usize>,
        given: Vec<Expr>,
        call: &Call<'_>,
    ) -> Option<Checked<Expr>> {
        let source = self.module_function(&call.name, block)?;
        Some(source.and_then(|source| self.call_source(source, None, given, call)))
    }

    /// The call of `owner::name`, if that is the user's.
    fn associated_call(&mut self, owner: &syn::Ident, call: &Call<'_>) -> Option<Checked<Expr>> {
        let name = plain(owner);
        if name == "self" {
            return self.module_call(None, Vec::new(), call);
        }
        let is_game = name == self.game.schema.name || name == "Self" && self.scope.owner.is_none();
        if let Some(helper) = self.helper(&call.name).filter(|_| is_game) {
            return Some(self.call_source(helper, None, Vec::new(), call));
        }
        let ty = self.known_type(owner)?;
        match ty {
            Ok(ty) => self.users_function(ty, Vec::new(), call),
            Err(reported) => Some(Err(reported)),
        }
    }

    /// The call of the function that the module's `impl` blocks give `owner`, if they give it one of that name.
    pub(super) fn users_function(
        &mut self,
        owner: Ty,
        mut given: Vec<Expr>,
        call: &Call<'_>,
    ) -> Option<Checked<Expr>> {
        let blocks = self.blocks_with(owner, &call.name);
        let is_conversion = call.name == "from" || call.name == "try_from";
        if let ([block], false) = (&blocks[..], is_conversion) {
            return self.module_call(Some(*block), given, call);
        }
        blocks.first()?;
        for written in &call.args {
            match self.value(written, None) {
                Ok(argument) => given.push(argument),
                Err(reported) => return Some(Err(reported)),
            }
        }
        let rest = Call::bare(&call.name, call.at, call.whole);
        Some(match self.overload(owner, &call.name, &given[given.len() - call.args.len()..]) {
            Some(source) => source.and_then(|source| self.call_source(source, None, given, &rest)),
            None if is_conversion && given.len() == 1 => self.conversion(given.remove(0), owner, &rest),
            None => Err(self.report(
                call.at,
                format!("no `impl` of the module has a `{}` that takes these arguments", call.name),
            )),
        })
    }

    /// The function called `name` that the module gives `owner`, whose last parameters suit `arguments`.
    pub(super) fn overload(&mut self, owner: Ty, name: &str, arguments: &[Expr]) -> Option<Checked<usize>> {
        for block in self.blocks_with(owner, name) {
            let found = self
                .module_function(name, Some(block))?
                .and_then(|source| Ok((source, self.signature(source, None, None)?)));
            let Ok((source, signature)) = found else { return Some(Err(Reported)) };
            let count = signature.parameters.len().min(arguments.len());
            let parameters = &signature.parameters[signature.parameters.len() - count..];
            let arguments = &arguments[arguments.len() - count..];
            if lists::all(0..count, &|at| self.may_be(arguments[at].ty, parameters[at].ty)) {
                return Some(Ok(source));
            }
        }
        None
    }

    /// The call of a function that [`overload`](Self::overload) has found for an operator.
    pub(super) fn operator_call(
        &mut self,
        source: Checked<usize>,
        operands: Vec<Expr>,
        at: Location,
    ) -> Checked<Expr> {
        let call = Call::bare(&self.items.sources[source?].name, at, at);
        self.call_source(source?, None, operands, &call)
    }

    pub(super) fn macro_call(&mut self, call: &syn::Macro) -> Checked<Expr> {
        let name = last_name(&call.path);
        let at = self.locate(&call.path);
        let comparison = match name.strip_prefix("debug_").unwrap_or(&name) {
            "matches" => return self.matches(call, at),
            "assert" | "panic" | "unreachable" | "todo" | "unimplemented" => None,
            "assert_eq" => Some(Comparison::Equal),
            "assert_ne" => Some(Comparison::NotEqual),
            _ => return Err(self.unknown_macro(&name, at)),
        };
        let arguments = call.parse_body_with(Punctuated::<syn::Expr, Token![,]>::parse_terminated);
        let arguments = self.recorded(arguments.map_err(Into::into))?;
        let arguments = arguments.iter().collect_vec();
        if !name.contains("assert") {
            self.scope.unassigned.clear();
            return self.fault(&format!("`{name}!` is reached"), &arguments, at);
        }
        let (holds, tested) = match (comparison, &arguments[..]) {
            (None, [condition, ..]) => (self.typed(condition, Ty::BOOL)?, 1),
            (Some(comparison), [left, right, ..]) => {
                let (left, right) = (self.place(left, None), self.place(right, None));
                (self.compare(comparison, left?, right?, at)?, 2)
            }
            _ => return Err(self.error(call, format!("`{name}!` needs something to test"))),
        };
        let shown = arguments[..tested].mapped(|tested| tested.to_token_stream().to_string());
        let fault =
            self.fault(&inert(&format!("`{name}!({})` fails", shown.join(", "))), &arguments[tested..], at)?;
        Ok(Expr { kind: Kind::If(vec![(holds, unit(at)), (truth(true, at), fault)]), ty: Ty::UNIT, at })
    }

    /// A fault that says `what`, and then the user's message. The library gives all the words, and a number for them.
    fn fault(&mut self, what: &str, message: &[&syn::Expr], at: Location) -> Checked<Expr> {
        let kind = match (self.scope.library.clone(), message) {
            (Some(call), [syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(text), .. }), values @ ..]) => {
                let value = values.first().map(|value| self.value(value, None).map(Box::new)).transpose()?;
                Kind::Fault(text.value().replace("{name}", &call.name) + &call.note, value)
            }
            _ => Kind::Fault(format!("{what}{}", note(message.first().copied())), None),
        };
        Ok(Expr { kind, ty: Ty::NEVER, at })
    }

    fn matches(&mut self, call: &syn::Macro, at: Location) -> Checked<Expr> {
        let (value, pattern, guard) =
            self.recorded(call.parse_body_with(matches_arguments).map_err(Into::into))?;
        let mut value = self.scrutinee(&value);
        let names = self.scope.names.len();
        let test = self.arm(&pattern, guard.as_ref(), &mut value);
        self.scope.names.truncate(names);
        let arms = vec![(test?, truth(true, at)), (Test::of(Pattern::Any), truth(false, at))];
        Ok(Expr { kind: Kind::Match(Box::new(value?), arms, true), ty: Ty::BOOL, at })
    }
}
