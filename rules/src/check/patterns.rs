//! Patterns: the test that each makes, and the names that it binds.

use super::coverage::Shape;
use super::typing::{describe, item_type};
use super::value::{Data, Owner, Value, is_scalar};
use super::{Checked, Checker};
use crate::diagnostic::{counted, plain};
use crate::ir::{Comparison, Expr};
use crate::types::{IntType, Layout};
use quote::ToTokens;
use syn::Pat;

/// A name in a pattern, with the part of the value that it stands for.
#[derive(Clone)]
pub(super) struct Binding {
    pub name: syn::Ident,
    pub value: Value,
    pub is_mutable: bool,
}

/// A pattern, applied to a value.
pub(super) struct Tested {
    pub holds: Expr,
    /// Their values may be read only if the test holds.
    pub bindings: Vec<Binding>,
    pub shape: Shape,
    /// Whether alternatives bind names, each in its own way.
    pub is_ambiguous: bool,
}

impl Tested {
    fn new(holds: Expr, shape: Shape) -> Self {
        Self { holds, bindings: Vec::new(), shape, is_ambiguous: false }
    }

    fn anything() -> Self {
        Self::new(Expr::Const(1), Shape::Any)
    }

    /// `first`, and then all of `parts`.
    fn all(first: Expr, parts: Vec<Self>, shape: impl FnOnce(Vec<Shape>) -> Shape) -> Self {
        let mut whole = Self::anything();
        let mut tests = vec![first];
        let mut shapes = Vec::new();
        for part in parts {
            tests.push(part.holds);
            shapes.push(part.shape);
            whole.bindings.extend(part.bindings);
            whole.is_ambiguous |= part.is_ambiguous;
        }
        Self { holds: Expr::junction(false, tests), shape: shape(shapes), ..whole }
    }
}

/// Whether one of `patterns` is for an `Option`.
pub(super) fn expects_option(patterns: &[&Pat]) -> bool {
    patterns.iter().any(|pattern| match pattern {
        Pat::TupleStruct(_) => true,
        Pat::Ident(binding) => binding.ident == "None",
        Pat::Guard(guarded) => expects_option(&[&guarded.pat]),
        Pat::Or(cases) => expects_option(&Vec::from_iter(&cases.cases)),
        _ => false,
    })
}

/// Whether `pattern` is `..` or `name @ ..`.
fn is_rest(pattern: &Pat) -> bool {
    match pattern {
        Pat::Ident(binding) => binding.subpat.as_ref().is_some_and(|(_, inner)| is_rest(inner)),
        other => matches!(other, Pat::Rest(_)),
    }
}

impl Checker<'_> {
    /// Applies `pattern` to the frozen `value`.
    pub(super) fn pattern(&mut self, pattern: &Pat, value: &Value) -> Checked<Tested> {
        match pattern {
            Pat::Wild(_) | Pat::Rest(_) => Ok(Tested::anything()),
            Pat::Paren(inner) => self.pattern(&inner.pat, value),
            Pat::Reference(inner) => self.pattern(&inner.pat, &value.clone().dereferenced()),
            Pat::Type(typed) => {
                let ty = self.read_type(&typed.ty)?;
                let value = self.coerce(value.clone(), &ty, &typed.ty)?;
                self.pattern(&typed.pat, &value)
            }
            Pat::Or(cases) => self.alternatives(cases, value),
            Pat::Range(range) => self.range_pattern(range, value),
            Pat::Ident(binding) => self.name_pattern(binding, value),
            Pat::Lit(literal) => {
                let constant = self.literal(&literal.lit, false)?;
                self.constant_pattern(constant, value, pattern)
            }
            Pat::Path(path) => {
                let constant = self.path(&path.path)?;
                self.constant_pattern(constant, value, pattern)
            }
            Pat::Tuple(tuple) => self.tuple_pattern(tuple, value),
            Pat::Struct(structure) => self.struct_pattern(structure, value),
            Pat::TupleStruct(variant) => self.payload_pattern(variant, value),
            Pat::Slice(slice) => self.slice_pattern(slice, value),
            _ => Err(self.error(pattern, "this kind of pattern is not part of the rule language")),
        }
    }

    fn mismatch(&mut self, pattern: &dyn ToTokens, what: &str, value: &Value) -> super::Reported {
        self.error(pattern, format!("this pattern is for {what}, but the value is {}", describe(&value.ty)))
    }

    fn name_pattern(&mut self, binding: &syn::PatIdent, value: &Value) -> Checked<Tested> {
        let name = plain(&binding.ident);
        let is_bare = binding.mutability.is_none() && binding.by_ref.is_none() && binding.subpat.is_none();
        if let Some(constant) = is_bare.then(|| self.pattern_constant(&binding.ident)).flatten() {
            return self.constant_pattern(constant?, value, binding);
        }
        if is_bare && self.context.is_matching && name.starts_with(char::is_uppercase) {
            let mend = match self.qualified_variant(&name) {
                Some(variant) => format!("write `{variant}`"),
                None => format!("if it is a `const`, {}", self.outside_advice(&name)),
            };
            return Err(self.error(binding, format!("`{name}` alone would match everything; {mend}")));
        }
        let mut tested = match &binding.subpat {
            Some((_, inner)) => self.pattern(inner, value)?,
            None => Tested::anything(),
        };
        let is_borrowed = binding.by_ref.is_some() && binding.mutability.is_some();
        let is_mutable = binding.mutability.is_some() && !is_borrowed;
        let value = if is_borrowed { self.borrowed(value.clone(), binding)? } else { value.clone() };
        tested.bindings.insert(0, Binding { name: binding.ident.clone(), value, is_mutable });
        Ok(tested)
    }

    fn constant_pattern(
        &mut self,
        constant: Value,
        value: &Value,
        written: &dyn ToTokens,
    ) -> Checked<Tested> {
        if self.known(&constant).is_none() {
            return Err(self.error(written, "a pattern must be a constant; compare in a guard"));
        }
        let shape = match &constant.data {
            Data::Maybe(maybe) if maybe.is_some.known() == Some(0) => {
                self.coerce(constant, &value.ty, written)?;
                return Ok(Tested::new(self.opened(value.clone()).is_some.negated(), Shape::Option(None)));
            }
            Data::Computed(Expr::Const(only)) if !matches!(constant.ty, Layout::Option(_)) => {
                Shape::Range(*only, *only)
            }
            _ => Shape::Either(Vec::new()),
        };
        Ok(Tested::new(self.equal(value.clone(), constant, written)?, shape))
    }

    fn alternatives(&mut self, cases: &syn::PatOr, value: &Value) -> Checked<Tested> {
        let tested = cases.cases.iter().map(|case| self.pattern(case, value)).collect::<Checked<Vec<_>>>()?;
        let mut bindings = tested.last().map(|last| last.bindings.clone()).unwrap_or_default();
        for case in tested.iter().rev().skip(1) {
            let is_as_many = case.bindings.len() == bindings.len();
            let mut merged = Vec::new();
            for binding in bindings.drain(..) {
                let own = case.bindings.iter().find(|own| own.name == binding.name);
                let is_plain = |value: &Value| is_scalar(&value.ty) && value.is_storable();
                let Some(own) = own.filter(|own| is_plain(&own.value) && is_plain(&binding.value)) else {
                    break;
                };
                let own = self.coerce(own.value.clone(), &binding.value.ty, &own.name)?;
                let chosen = Expr::select(case.holds.clone(), own.into_expr(), binding.value.expr());
                merged.push(Binding { value: Value::computed(binding.value.ty, chosen), ..binding });
            }
            if !is_as_many || merged.len() != case.bindings.len() {
                let message = "alternatives must bind the same names, and only to integers, `bool`s and variants; write an arm for each";
                return Err(self.error(cases, message));
            }
            bindings = merged;
        }
        let (tests, shapes) = tested.into_iter().map(|case| (case.holds, case.shape)).unzip();
        let is_ambiguous = !bindings.is_empty() && (!is_scalar(&value.ty) || item_type(&value.ty).is_some());
        Ok(Tested {
            holds: Expr::junction(true, tests),
            bindings,
            shape: Shape::Either(shapes),
            is_ambiguous,
        })
    }

    fn range_pattern(&mut self, range: &syn::ExprRange, value: &Value) -> Checked<Tested> {
        self.coerce(Value::integer(IntType::UNTYPED, Expr::Const(0)), &value.ty, range)?;
        let mut bound = |bound: &Option<Box<syn::Expr>>| {
            let bound = bound.as_deref().map(|bound| {
                self.integer(bound)?.known().ok_or_else(|| {
                    self.error(
                        bound,
                        "a range pattern needs constant bounds; use a guard, as in `x if x < goal => …`",
                    )
                })
            });
            bound.transpose()
        };
        let min = bound(&range.start)?.unwrap_or(i64::MIN);
        let max = match (bound(&range.end)?, &range.limits) {
            (Some(end), syn::RangeLimits::HalfOpen(_)) => end.checked_sub(1),
            (end, _) => end.or(Some(i64::MAX)),
        };
        let max =
            max.filter(|&max| min <= max).ok_or_else(|| self.error(range, "this range pattern is empty"))?;
        Ok(Tested::new(Expr::between(&value.expr(), min, max), Shape::Range(min, max)))
    }

    /// Applies `patterns`, of which one may be `..`, to `len` parts of a value.
    fn parts_pattern(
        &mut self,
        patterns: &[&Pat],
        len: usize,
        written: &dyn ToTokens,
        part: &dyn Fn(&mut Self, usize) -> Value,
    ) -> Checked<Vec<Tested>> {
        let rest = patterns.iter().position(|pattern| is_rest(pattern));
        let named = patterns.len() - usize::from(rest.is_some());
        if named > len || named < len && rest.is_none() {
            let message = format!("this pattern has {}, but the value has {len}", counted(named, "part"));
            return Err(self.error(written, message));
        }
        let mut parts = Vec::new();
        for (at, pattern) in patterns.iter().enumerate() {
            if Some(at) == rest {
                parts.extend((named..len).map(|_| Tested::anything()));
            } else {
                let part = part(self, parts.len());
                parts.push(self.pattern(pattern, &part)?);
            }
        }
        Ok(parts)
    }

    fn tuple_pattern(&mut self, tuple: &syn::PatTuple, value: &Value) -> Checked<Tested> {
        let Layout::Tuple(members) = &value.ty else { return Err(self.mismatch(tuple, "a tuple", value)) };
        let patterns = Vec::from_iter(&tuple.elems);
        let parts =
            self.parts_pattern(&patterns, members.len(), tuple, &|checker, at| checker.member(value, at))?;
        Ok(Tested::all(Expr::Const(1), parts, Shape::Parts))
    }

    fn struct_pattern(&mut self, pattern: &syn::PatStruct, value: &Value) -> Checked<Tested> {
        let ty = self.struct_named(&pattern.path)?;
        let value = self.coerce(value.clone(), &ty, &pattern.path)?;
        let mut parts: Vec<Tested> = ty.members().iter().map(|_| Tested::anything()).collect();
        for entry in &pattern.fields {
            let number = self.member_number(&ty, &entry.member)?;
            let member = self.member(&value, number);
            parts[number] = self.pattern(&entry.pat, &member)?;
        }
        Ok(Tested::all(Expr::Const(1), parts, Shape::Parts))
    }

    /// `Some(…)`. The result of `try_from` is an `Option` too, so `Ok(…)` and `Err(_)` stand for its variants.
    fn payload_pattern(&mut self, pattern: &syn::PatTupleStruct, value: &Value) -> Checked<Tested> {
        let name = pattern.path.segments.last().map(|last| plain(&last.ident)).unwrap_or_default();
        let inner = match (name.as_str(), Vec::from_iter(&pattern.elems).as_slice()) {
            ("Some" | "Ok", [inner]) => Some(*inner),
            ("Err", [Pat::Wild(_) | Pat::Rest(_)]) => None,
            _ => return Err(self.error(pattern, "the only variant with a field in the rules is `Some(…)`")),
        };
        if !matches!(value.ty, Layout::Option(_)) {
            return Err(self.mismatch(pattern, "an `Option`", value));
        }
        // Opening a packed `Option` would copy its payload, which `ref mut` must find in its place.
        let maybe = match &value.data {
            Data::Stored(..) => {
                let mut maybe = self.opened(value.clone().owned_by(Owner::Reference));
                maybe.payload.owner = value.owner;
                maybe
            }
            _ => self.opened(value.clone()),
        };
        let Some(inner) = inner else { return Ok(Tested::new(maybe.is_some.negated(), Shape::Option(None))) };
        let payload = self.pattern(inner, &maybe.payload)?;
        Ok(Tested::all(maybe.is_some, vec![payload], |mut shapes| Shape::Option(shapes.pop().map(Box::new))))
    }

    fn slice_pattern(&mut self, slice: &syn::PatSlice, value: &Value) -> Checked<Tested> {
        if item_type(&value.ty).is_none() {
            return Err(self.mismatch(slice, "an array or a list", value));
        }
        let items = self.viewed(value.clone());
        let len = self.length(&items);
        let patterns = Vec::from_iter(&slice.elems);
        let rest = patterns.iter().position(|pattern| is_rest(pattern));
        let named = (patterns.len() - usize::from(rest.is_some())) as i64;
        let mut tested = if let Layout::Array(_, len) = value.ty
            && !value.is_slice
        {
            let item = |checker: &mut Self, at: usize| checker.item(&items, Expr::Const(at as i64));
            Tested::all(Expr::Const(1), self.parts_pattern(&patterns, len, slice, &item)?, Shape::Parts)
        } else {
            let comparison = if rest.is_some() { Comparison::GreaterOrEqual } else { Comparison::Equal };
            let fits = Expr::compare(comparison, len.clone(), Expr::Const(named));
            let item = |checker: &mut Self, at: usize| {
                let skipped = if rest.is_some_and(|rest| at >= rest) {
                    Expr::difference(len.clone(), Expr::Const(named))
                } else {
                    Expr::Const(0)
                };
                checker.item_if(&items, fits.clone(), Expr::offset(skipped, Expr::Const(at as i64)))
            };
            let parts = self.parts_pattern(&patterns, named as usize, slice, &item)?;
            Tested::all(fits.clone(), parts, |_| Shape::Lengths)
        };
        if let Some((at, Pat::Ident(binding))) = rest.map(|at| (at, patterns[at])) {
            let value =
                self.subslice(&items, Expr::Const(at as i64), Expr::difference(len, Expr::Const(named)));
            tested.bindings.push(Binding { name: binding.ident.clone(), value, is_mutable: false });
        }
        Ok(tested)
    }
}
