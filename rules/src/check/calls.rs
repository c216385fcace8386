//! Calls of helpers and of the built-in functions.

use super::names::Section;
use super::value::{Ty, Value};
use super::{Checked, Checker, Reported, methods, queries};
use crate::diagnostic::{counted, plain, suggest};
use crate::ir::{Expr, Stmt};
use crate::types::{IntType, ungrouped};
use syn::punctuated::Punctuated;
use syn::{ExprCall, Ident, Token};

impl Checker<'_> {
    /// `whole` is the expression that `call` is, by which a `split` knows whether it comes last.
    pub(super) fn call(&mut self, call: &ExprCall, whole: &syn::Expr) -> Checked<Value> {
        let syn::Expr::Path(path) = ungrouped(&call.func) else {
            return Err(self.error(&call.func, "only a helper can be called; to multiply, write `*`"));
        };
        let Some(ident) = path.path.get_ident() else { return Err(self.qualified_call(&path.path)) };
        let name = plain(ident);
        if self.context.section == Section::Constant {
            return Err(self.error(ident, format!("`{name}` cannot be called here; write the value out")));
        }
        match (self.helper(&name), name.as_str()) {
            (Some(helper), _) => self.call_helper(helper, ident, call),
            (_, "play_again") => self.play_again(ident, call),
            (_, "gain") => self.gain(ident, call),
            (_, "weight") => self.weight(ident, call),
            (_, "split") => self.split(ident, call, whole),
            _ if queries::is_query(&name) => self.query(ident, call),
            _ => Err(self.unknown_function(ident)),
        }
    }

    /// Lowers the arguments of `callee`, which must have these types.
    pub(super) fn arguments(
        &mut self,
        callee: &Ident,
        arguments: &Punctuated<syn::Expr, Token![,]>,
        types: &[Ty],
    ) -> Checked<Vec<Value>> {
        if arguments.len() != types.len() {
            let message = format!(
                "`{}` takes {}, not {}",
                plain(callee),
                counted(types.len(), "argument"),
                arguments.len()
            );
            return Err(self.error(callee, message));
        }
        self.operands(arguments.iter().zip(types.iter().cloned().map(Some)))
    }

    fn call_helper(&mut self, helper: usize, ident: &Ident, call: &ExprCall) -> Checked<Value> {
        let symbol = &self.game.symbols.helpers[helper];
        let (types, result) = symbol.signature.clone().ok_or(Reported)?;
        if let (Section::Setup(what), true) = (&self.context.section, symbol.reads_fields) {
            let message =
                format!("{what} cannot use `{}`, which reads fields; it may use params", symbol.name);
            return Err(self.error(ident, message));
        }
        self.context.calls.push(helper);
        let arguments = self.arguments(ident, &call.args, &types)?;
        let call = Expr::Call(helper, arguments.into_iter().map(|argument| self.whole(argument)).collect());
        if result.array_size().is_none() {
            return Ok(Value::computed(result, call));
        }
        let var = self.variable("items", result.array_size(), false);
        self.out.push(Stmt::Let(var, call));
        Ok(Value::stored(result, var))
    }

    fn unknown_function(&mut self, ident: &Ident) -> Reported {
        let name = plain(ident);
        let mend = if methods::is_integer_method(&name) {
            format!("it is a method, as in `x.{name}(…)`")
        } else if self.field(&name).is_some() || self.param(&name).is_some() {
            format!("index it with square brackets, as in `{name}[i]`")
        } else {
            let built_in: &[&str] = match self.context.section {
                Section::Query => &queries::NAMES,
                Section::Body => &["play_again", "split", "gain", "weight"],
                _ => &[],
            };
            let known = self
                .game
                .symbols
                .helpers
                .iter()
                .map(|helper| helper.name.as_str())
                .chain(built_in.iter().copied());
            suggest(
                &name,
                known,
                "the rules cannot call functions outside `#[game]`, so declare it in `helpers`",
            )
        };
        self.error_once(ident, format!("unknown function `{name}`; {mend}"))
    }

    fn qualified_call(&mut self, path: &syn::Path) -> Reported {
        let names: Vec<String> = path.segments.iter().map(|segment| plain(&segment.ident)).collect();
        let mend = match names.as_slice() {
            [.., last] if methods::is_integer_method(last) => format!("write it as a method, as in `x.{last}(…)`"),
            [.., owner, _] if IntType::named(owner).is_some() => format!("integers need no converting, and a `bool` takes `as {owner}`"),
            [.., last] if last == "swap" => "exchange two values with a `let`, or two elements with `a.swap(i, j)`".into(),
            _ => "the rules cannot call functions outside `#[game]`, so declare it in `helpers` and call it by its bare name".into(),
        };
        self.error_once(path, format!("unknown function `{}`; {mend}", names.join("::")))
    }
}
