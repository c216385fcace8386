//! The `helpers` clause.

use super::names::{HelperSymbol, LocalKind, Section};
use super::value::{Ty, Value};
use super::{Checked, Checker};
use crate::diagnostic::plain;
use crate::ir::{Function, Var};
use syn::{FnArg, ItemFn, Pat, ReturnType};

/// rustc's `const` evaluator stops at 128 frames, and the generated API takes a few.
const MAX_CALL_DEPTH: usize = 100;

impl Checker<'_> {
    pub(super) fn check_helpers(&mut self, helpers: &[ItemFn]) {
        for helper in helpers {
            let name = plain(&helper.sig.ident);
            if self.helper(&name).is_some() {
                self.error(&helper.sig.ident, format!("the helper `{name}` is declared twice; rename one"));
            }
            let signature = self.signature(&helper.sig).ok();
            self.game.symbols.helpers.push(HelperSymbol { name, signature, reads_fields: false });
        }
        let calls: Vec<_> =
            helpers.iter().enumerate().map(|(number, helper)| self.helper_body(number, helper)).collect();
        self.check_calls(helpers, &calls);
    }

    fn signature(&mut self, signature: &syn::Signature) -> Checked<(Vec<Ty>, Ty)> {
        if !signature.generics.params.is_empty()
            || signature.asyncness.is_some()
            || signature.variadic.is_some()
        {
            return Err(self.error(&signature.ident, "a helper is a plain `fn`, without generics or `async`"));
        }
        let arguments = signature.inputs.iter().map(|input| match input {
            FnArg::Typed(typed) => self.read_type(&typed.ty),
            FnArg::Receiver(_) => {
                Err(self.error(input, "a helper takes no `self`; it reads fields by their bare names"))
            }
        });
        let arguments = arguments.collect::<Checked<_>>()?;
        let ReturnType::Type(_, result) = &signature.output else {
            let name = plain(&signature.ident);
            return Err(self.error(
                &signature.ident,
                format!(
                    "`{name}` must return a value, since a helper changes nothing; add `-> bool` or `-> i64`"
                ),
            ));
        };
        Ok((arguments, self.read_type(result)?))
    }

    /// Lowers a helper, and gives the helpers that it calls.
    fn helper_body(&mut self, number: usize, helper: &ItemFn) -> Vec<usize> {
        let Some((types, result)) = self.game.symbols.helpers[number].signature.clone() else {
            self.game.helpers.push(Function::default());
            return Vec::new();
        };
        let (body, (arguments, calls)) = self.in_section(Section::Helper(result.clone()), |checker| {
            let arguments =
                helper.sig.inputs.iter().zip(types).map(|(input, ty)| checker.argument(input, ty)).collect();
            let last: &dyn quote::ToTokens = helper.block.stmts.last().map_or(&helper.block, |last| last);
            if let Ok(value) =
                checker.block(&helper.block).and_then(|value| checker.coerce(value, &result, last))
            {
                checker.give(value);
            }
            checker.game.symbols.helpers[number].reads_fields = checker.context.reads_fields;
            (arguments, std::mem::take(&mut checker.context.calls))
        });
        self.game.helpers.push(Function {
            name: plain(&helper.sig.ident),
            arguments,
            result_len: result.array_size(),
            call_depth: 1,
            body,
        });
        calls
    }

    fn argument(&mut self, input: &FnArg, ty: Ty) -> Var {
        match input {
            FnArg::Typed(typed) => match &*typed.pat {
                Pat::Ident(name) if name.subpat.is_none() => {
                    let mutable = name.mutability.is_some();
                    let var = self.variable(&plain(&name.ident), ty.array_size(), mutable);
                    self.declare(
                        &name.ident,
                        Some(Value::stored(ty, var)),
                        if mutable { LocalKind::Mutable } else { LocalKind::Fixed },
                    );
                    var
                }
                pattern => {
                    let var = self.variable("argument", ty.array_size(), false);
                    let _reported = self.bind(pattern, Ok(Value::stored(ty, var)));
                    var
                }
            },
            FnArg::Receiver(_) => self.variable("argument", None, false),
        }
    }

    /// Refuses recursion and long chains of calls, and finds which helpers read fields through others.
    fn check_calls(&mut self, helpers: &[ItemFn], calls: &[Vec<usize>]) {
        let mut depths: Vec<Option<usize>> = vec![None; calls.len()];
        for depth in 1..=MAX_CALL_DEPTH {
            let is_ready = |helper: &usize| {
                depths[*helper].is_none() && calls[*helper].iter().all(|&callee| depths[callee].is_some())
            };
            for helper in (0..calls.len()).filter(is_ready).collect::<Vec<_>>() {
                let symbols = &mut self.game.symbols.helpers;
                symbols[helper].reads_fields |=
                    calls[helper].iter().any(|&callee| symbols[callee].reads_fields);
                (depths[helper], self.game.helpers[helper].call_depth) = (Some(depth), depth);
            }
        }
        // From a helper that is left, follow calls of others that are left: they come round, or run out.
        let Some(first) = depths.iter().position(Option::is_none) else { return };
        let (mut path, mut is_on_path) = (vec![first], vec![false; calls.len()]);
        let name = |helper: usize| plain(&helpers[helper].sig.ident);
        while let Some(&next) = calls[path[path.len() - 1]].iter().find(|&&callee| depths[callee].is_none()) {
            is_on_path[path[path.len() - 1]] = true;
            if is_on_path[next] {
                let cycle = path
                    .iter()
                    .skip_while(|&&helper| helper != next)
                    .chain([&next])
                    .map(|&helper| format!("`{}`", name(helper)));
                let message = format!(
                    "helpers cannot be recursive, but {}; use a `for` loop",
                    cycle.collect::<Vec<_>>().join(" calls ")
                );
                self.error(&helpers[next].sig.ident, message);
                return;
            }
            path.push(next);
        }
        let message = format!(
            "`{}` begins a chain of calls deeper than the limit of {MAX_CALL_DEPTH}; merge some helpers",
            name(first)
        );
        self.error(&helpers[first].sig.ident, message);
    }
}
