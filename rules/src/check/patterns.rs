//! `match` and `matches!`. A pattern is a set of integer ranges, which makes exhaustiveness a matter of cover.

use super::control::{ALWAYS, Arm};
use super::names::LocalKind;
use super::value::{Ty, Value};
use super::{Checked, Checker};
use crate::diagnostic::plain;
use crate::ir::{Comparison, Condition, Expr};
use crate::types::ungrouped;
use syn::parse::ParseStream;
use syn::{Pat, Token};

/// Inclusive ranges.
type Ranges = Vec<(i64, i64)>;

const EVERYTHING: (i64, i64) = (i64::MIN, i64::MAX);

/// The least of `wanted` that `covered` leaves out. Among integers, one that is not negative is preferred.
fn uncovered(mut covered: Ranges, wanted: &[(i64, i64)]) -> Option<i64> {
    covered.sort_unstable();
    wanted.iter().find_map(|&(min, max)| {
        let reach = |next: i128, &(first, last): &(i64, i64)| {
            if i128::from(first) <= next { next.max(i128::from(last) + 1) } else { next }
        };
        i64::try_from(covered.iter().fold(min.into(), reach)).ok().filter(|&next| next <= max)
    })
}

impl Checker<'_> {
    fn scrutinee(&mut self, expr: &syn::Expr) -> Checked<Value> {
        if let syn::Expr::Tuple(_) = ungrouped(expr) {
            return Err(self.error(
                expr,
                "`match` takes one value, not a tuple; test the others in guards, as in `0 if y > 1 => …`",
            ));
        }
        let value = self.expression(expr)?;
        if !matches!(value.ty, Ty::Int | Ty::Bool | Ty::Enum(_)) {
            let message = format!(
                "`match` takes an integer, a `bool` or an enum, not {}; use `if` and `==`",
                self.describe(&value.ty)
            );
            return Err(self.error(expr, message));
        }
        Ok(self.freeze_value(value, false))
    }

    pub(super) fn matching(&mut self, matching: &syn::ExprMatch) -> Checked<Value> {
        let value = self.scrutinee(&matching.expr)?;
        let (mut arms, mut covered) = (Vec::new(), Ranges::new());
        for arm in &matching.arms {
            arms.push(self.in_scope(|checker| {
                let (pattern, guard) = match &arm.pat {
                    Pat::Guard(guarded) => (&*guarded.pat, Some(&*guarded.guard)),
                    pattern => (pattern, None),
                };
                let (condition, ranges) = checker.test(&value, pattern, guard)?;
                covered.extend(ranges.into_iter().filter(|_| guard.is_none()));
                let (body, value) = checker.capture(|checker| checker.expression(&arm.body));
                Ok(Arm { condition, body, value: value?, written: &arm.body })
            }));
        }
        let mut arms = arms.into_iter().collect::<Checked<Vec<_>>>()?;
        let (all, names) = self.values_of(&value.ty);
        // A field holds only what its attribute lists, except part-way through a move.
        let field = super::operators::root_name(&matching.expr).and_then(|name| self.field(&plain(name)));
        let listed = field.map(|field| field.listed.iter().map(|&code| (code, code)).collect::<Ranges>());
        if let Some(missing) =
            uncovered(covered.clone(), listed.as_ref().filter(|listed| !listed.is_empty()).unwrap_or(&all))
        {
            let shown = usize::try_from(missing)
                .ok()
                .and_then(|code| names.get(code))
                .cloned()
                .unwrap_or_else(|| missing.to_string());
            let why = if value.ty == Ty::Int { " (every integer is an `i64`)" } else { "" };
            return Err(self.error(&matching.expr, format!("this `match` is not exhaustive: `{shown}` is not covered{why}; add an arm for it, or `_ => …`")));
        }
        if uncovered(covered, &all).is_some() {
            let check = self.check_number("no arm of this `match` covers {value}".into(), names);
            let fault = Expr::Within {
                value: Box::new(value.into_expr()),
                min: 1,
                max: 0,
                check,
                site: self.site(matching.match_token.span),
            };
            let (body, _) = self.capture(|checker| checker.define("unused", fault, false));
            arms.push(Arm { condition: ALWAYS, body, value: Value::NEVER, written: matching });
        } else if let Some(last) = arms.last_mut() {
            last.condition = ALWAYS;
        }
        self.choose(arms)
    }

    /// Every value of `ty`, and their names unless they are integers.
    pub(super) fn values_of(&self, ty: &Ty) -> (Ranges, Vec<String>) {
        match ty {
            Ty::Bool => (vec![(0, 1)], vec!["false".into(), "true".into()]),
            Ty::Enum(number) => {
                let known = &self.game.symbols.enums[*number];
                let names = known.variants.iter().map(|variant| format!("{}::{variant}", known.name));
                (vec![(0, known.variants.len() as i64 - 1)], names.collect())
            }
            _ => (vec![(0, i64::MAX), (i64::MIN, -1)], Vec::new()),
        }
    }

    pub(super) fn macro_call(&mut self, call: &syn::Macro) -> Checked<Value> {
        if call.path.segments.last().is_none_or(|last| last.ident != "matches") {
            let name = call.path.segments.last().map(|last| plain(&last.ident)).unwrap_or_default();
            let mend = match name.as_str() {
                "vec" => "write an array, `[…]`",
                "unreachable" | "panic" | "todo" | "unimplemented" => {
                    "give any value here; a `match` on a field needs arms only for the variants that the field lists"
                }
                _ => "to look at positions, give the file to `foregone solve`",
            };
            let message = format!("the only macro in the rules is `matches!`; {mend}");
            return Err(self.error(&call.path, message));
        }
        let parsed = call.parse_body_with(|input: ParseStream<'_>| {
            let (value, _) = (input.parse::<syn::Expr>()?, input.parse::<Token![,]>()?);
            let pattern = Pat::parse_multi_with_leading_vert(input)?;
            let guard =
                input.parse::<Option<Token![if]>>()?.map(|_| input.parse::<syn::Expr>()).transpose()?;
            input.parse::<Option<Token![,]>>()?;
            Ok((value, pattern, guard))
        });
        let (value, pattern, guard) = self.recorded(parsed.map_err(Into::into))?;
        let value = self.scrutinee(&value)?;
        let (condition, _) = self.in_scope(|checker| checker.test(&value, &pattern, guard.as_ref()))?;
        self.out.extend(condition.setup);
        Ok(Value::computed(Ty::Bool, condition.holds))
    }

    /// Whether the frozen `value` matches, and the values that the pattern covers.
    fn test(
        &mut self,
        value: &Value,
        pattern: &Pat,
        guard: Option<&syn::Expr>,
    ) -> Checked<(Condition, Ranges)> {
        let ranges = self.pattern(pattern, value)?;
        let compare =
            |comparison, bound| Expr::compare(comparison, value.clone().into_expr(), Expr::Const(bound));
        let tests = ranges.iter().map(|&(min, max)| {
            if min == max {
                return compare(Comparison::Equal, min);
            }
            let above = (min > i64::MIN).then(|| compare(Comparison::GreaterOrEqual, min));
            let below = (max < i64::MAX).then(|| compare(Comparison::LessOrEqual, max));
            Expr::junction(false, above.into_iter().chain(below).collect())
        });
        let mut parts = vec![Condition { setup: Vec::new(), holds: Expr::junction(true, tests.collect()) }];
        parts.extend(guard.map(|guard| self.condition(guard)).transpose()?);
        let (setup, holds) = self.capture(|checker| checker.junction(false, parts));
        Ok((Condition { setup, holds }, ranges))
    }

    fn pattern(&mut self, pattern: &Pat, value: &Value) -> Checked<Ranges> {
        let single = match pattern {
            Pat::Wild(_) => return Ok(vec![EVERYTHING]),
            Pat::Paren(inner) => return self.pattern(&inner.pat, value),
            Pat::Reference(inner) => return self.pattern(&inner.pat, value),
            Pat::Or(cases) => {
                return Ok(cases
                    .cases
                    .iter()
                    .map(|case| self.pattern(case, value))
                    .collect::<Checked<Vec<_>>>()?
                    .concat());
            }
            Pat::Range(range) => return self.range_pattern(range, value),
            Pat::Ident(binding) => {
                let name = plain(&binding.ident);
                if name.starts_with(char::is_uppercase) {
                    let mend = self
                        .qualified_variant(&name)
                        .map_or("write the value out, or compare in a guard".into(), |variant| {
                            format!("write `{variant}`")
                        });
                    return Err(self.error(pattern, format!("`{name}` alone would match everything; {mend}")));
                }
                self.declare(&binding.ident, Some(value.clone()), LocalKind::Fixed);
                return binding
                    .subpat
                    .as_ref()
                    .map_or(Ok(vec![EVERYTHING]), |(_, inner)| self.pattern(inner, value));
            }
            Pat::Lit(literal) => self.literal(&literal.lit, false)?,
            Pat::Path(path) => self.path(&path.path)?,
            _ => {
                return Err(
                    self.error(pattern, "patterns are literals, ranges, variants, names, `|` and `_`")
                );
            }
        };
        match self.coerce(single, &value.ty, pattern)?.into_expr() {
            Expr::Const(only) => Ok(vec![(only, only)]),
            _ => Err(self.error(pattern, "a pattern must be a constant; compare in a guard")),
        }
    }

    fn range_pattern(&mut self, range: &syn::ExprRange, value: &Value) -> Checked<Ranges> {
        self.coerce(Value::computed(Ty::Int, Expr::Const(0)), &value.ty, range)?;
        let mut bound = |bound: &Option<Box<syn::Expr>>| {
            let bound = bound.as_deref().map(|bound| match self.integer(bound)? {
                Expr::Const(known) => Ok(known),
                _ => Err(self.error(
                    bound,
                    "a range pattern needs literal bounds; use a guard, as in `x if x < goal => …`",
                )),
            });
            bound.transpose()
        };
        let min = bound(&range.start)?.unwrap_or(i64::MIN);
        let max = match (bound(&range.end)?, &range.limits) {
            (Some(end), syn::RangeLimits::HalfOpen(_)) => end.checked_sub(1),
            (end, _) => end.or(Some(i64::MAX)),
        };
        max.filter(|&max| min <= max)
            .map(|max| vec![(min, max)])
            .ok_or_else(|| self.error(range, "this range pattern is empty"))
    }
}
