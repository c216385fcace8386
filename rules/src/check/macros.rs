//! The macros that the rules may call.

use super::value::Value;
use super::{Checked, Checker};
use crate::diagnostic::{Location, plain};
use crate::ir::{Comparison, Expr};
use quote::ToTokens;
use syn::parse::ParseStream;
use syn::punctuated::Punctuated;
use syn::{Pat, Token};

/// The arguments of `matches!`.
struct Matches {
    value: syn::Expr,
    pattern: Pat,
    guard: Option<syn::Expr>,
}

impl syn::parse::Parse for Matches {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let value = input.parse()?;
        input.parse::<Token![,]>()?;
        let pattern = Pat::parse_multi_with_leading_vert(input)?;
        let guard = input.parse::<Option<Token![if]>>()?.map(|_| input.parse()).transpose()?;
        input.parse::<Option<Token![,]>>()?;
        Ok(Self { value, pattern, guard })
    }
}

/// What a fault says: `what`, then the user's message as it is written, if `message` is one.
pub(super) fn fault_text(what: &str, message: Option<&syn::Expr>) -> String {
    let text = match message.map(crate::types::ungrouped) {
        Some(syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(text), .. })) => {
            format!("{what}: {}", text.value())
        }
        _ => what.into(),
    };
    // The text of a check would have numbers put in for these.
    text.replace("{value}", "{ value }").replace("{len}", "{ len }")
}

impl Checker<'_> {
    pub(super) fn macro_call(&mut self, call: &syn::Macro) -> Checked<Value> {
        let name = call.path.segments.last().map(|last| plain(&last.ident)).unwrap_or_default();
        let mend = match name.strip_prefix("debug_").unwrap_or(&name) {
            "matches" => return self.matches(call),
            "assert" => return self.assertion(call, &name, None),
            "assert_eq" => return self.assertion(call, &name, Some(Comparison::Equal)),
            "assert_ne" => return self.assertion(call, &name, Some(Comparison::NotEqual)),
            "panic" | "unreachable" | "todo" | "unimplemented" => {
                let text = fault_text(&format!("`{name}!` is reached"), self.macro_arguments(call)?.first());
                self.fail(Expr::Const(0), text, Vec::new(), Location::of(&call.path));
                return Ok(Value::NEVER);
            }
            "vec" => super::unsupported::NO_VEC,
            _ => {
                "the macros are `matches!`, `assert!`, `panic!` and `unreachable!`, and `foregone solve` shows positions"
            }
        };
        Err(self.error(&call.path, format!("`{name}!` is not part of the rule language; {mend}")))
    }

    fn macro_arguments(&mut self, call: &syn::Macro) -> Checked<Vec<syn::Expr>> {
        let arguments = call.parse_body_with(Punctuated::<syn::Expr, Token![,]>::parse_terminated);
        self.recorded(arguments.map(Vec::from_iter).map_err(Into::into))
    }

    fn matches(&mut self, call: &syn::Macro) -> Checked<Value> {
        let Matches { value, pattern, guard } = self.recorded(call.parse_body().map_err(Into::into))?;
        let value = self.scrutinee(&value, &[&pattern])?;
        let (condition, _) =
            self.in_scope(|checker| checker.guarded_test(&value, &pattern, guard.as_ref()))?;
        self.out.extend(condition.setup);
        Ok(Value::truth(condition.holds))
    }

    fn assertion(&mut self, call: &syn::Macro, name: &str, comparison: Option<Comparison>) -> Checked<Value> {
        let arguments = self.macro_arguments(call)?;
        let (holds, tested) = match (comparison, arguments.as_slice()) {
            (None, [condition, ..]) => (self.boolean(condition)?, 1),
            (Some(comparison), [left, right, ..]) => {
                let mut values = self.operands(&[(left, None), (right, None)])?;
                let first = values.remove(0);
                (self.related(comparison, first, values.remove(0), right)?, 2)
            }
            _ => return Err(self.error(call, format!("`{name}!` needs something to test"))),
        };
        let shown: Vec<String> =
            arguments[..tested].iter().map(|tested| tested.to_token_stream().to_string()).collect();
        let text = fault_text(&format!("`{name}!({})` fails", shown.join(", ")), arguments.get(tested));
        self.ensure(holds, text, Location::of(call));
        Ok(Value::UNIT)
    }
}
