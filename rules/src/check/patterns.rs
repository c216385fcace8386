//! Patterns, and the names that they bind.

use super::scope::{Meaning, Role};
use super::{Checked, Checker, Reported};
use crate::diagnostic::{counted, plain};
use crate::tree::{Binding, Edge, Expr, Form, Local, Pattern, Test, Ty};
use crate::types::Layout;
use foregone_engine::model::layout::Constant;
use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::Pat;

/// How many ways a pattern may have to bind its names.
const MAX_ALTERNATIVES: usize = 64;

/// A pattern, as it is being read.
#[derive(Default)]
pub struct Reading {
    /// Patterns of which one must match. Only those that bind names are told apart.
    pub alternatives: Vec<Pattern>,
    pub names: Vec<(syn::Ident, Local)>,
    /// Whether it may fail, so that a capital name in it must be a mistake.
    may_fail: bool,
    /// Whether it has a `ref mut`.
    borrows: bool,
    /// The names that the alternative being read has bound.
    bound: Vec<Local>,
}

/// Whether `pattern` is `..` or `name @ ..`.
fn is_rest(pattern: &Pat) -> bool {
    match pattern {
        Pat::Ident(binding) => binding.subpat.as_ref().is_some_and(|(_, inner)| is_rest(inner)),
        other => matches!(other, Pat::Rest(_)),
    }
}

/// The pattern that only `slots`, the next slots of a constant, match.
fn exactly(layout: &Layout, slots: &mut &[&Constant]) -> Pattern {
    let first = if let Some(Constant::Scalar(first)) = slots.first() { *first } else { 0 };
    let (own, rest) = slots.split_at(layout.size().min(slots.len()));
    *slots = rest;
    let parts = |layouts: Vec<&Layout>, mut slots: &[&Constant]| {
        Vec::from_iter(layouts.into_iter().map(|part| exactly(part, &mut slots)))
    };
    match (layout, own) {
        (Layout::Int(ty), _) => Pattern::Range(ty.value(first), ty.value(first)),
        (Layout::Enum(_), _) => Pattern::Parts(Some(first as usize), Vec::new()),
        (Layout::Array(item, len), _) => Pattern::Items(parts(vec![item; *len], own), None),
        (Layout::Tuple(_) | Layout::Struct(_), _) => Pattern::Parts(None, parts(layout.members(), own)),
        (Layout::Option(optional), _) if first == optional.none[0] => Pattern::Parts(Some(0), Vec::new()),
        (Layout::Option(optional), _) => {
            Pattern::Parts(Some(1), parts(vec![&optional.payload], &own[optional.tag_size()..]))
        }
        (Layout::Tagged(tagged), _) => {
            let code = first as usize;
            Pattern::Parts(Some(code), parts(tagged.payloads[code].members(), &own[tagged.slots_of(code)]))
        }
        (_, [Constant::List(items)]) => {
            let byte = Layout::Int(crate::types::IntType::U8);
            let item = if let Layout::List(item) = layout { &**item } else { &byte };
            Pattern::Items(items.iter().map(|value| exactly(item, &mut &value.slots()[..])).collect(), None)
        }
        _ => Pattern::Range(first.into(), first.into()),
    }
}

impl Checker<'_> {
    /// Checks a pattern for values of the type `ty`, and brings its names into scope.
    pub(super) fn pattern(&mut self, pattern: &Pat, ty: Checked<Ty>, may_fail: bool) -> Checked<Reading> {
        let mut reading = Reading { may_fail, ..Reading::default() };
        let Ok(alternatives) = ty.and_then(|ty| self.read(pattern, ty, false, &mut reading)) else {
            self.declare_broken(if let Pat::Type(typed) = pattern {
                typed.pat.to_token_stream()
            } else {
                pattern.to_token_stream()
            });
            return Err(Reported);
        };
        for (ident, variable) in &reading.names {
            self.scope.add(plain(ident), Meaning::Variable(*variable));
        }
        Ok(Reading { alternatives, ..reading })
    }

    /// After an error in a pattern its names still exist, so that their uses stay quiet.
    fn declare_broken(&mut self, tokens: TokenStream) {
        for token in tokens {
            match token {
                TokenTree::Ident(name) if name != "Some" && name != "None" => {
                    self.scope.add(plain(&name), Meaning::Broken)
                }
                TokenTree::Group(group) => self.declare_broken(group.stream()),
                _ => {}
            }
        }
    }

    pub(super) fn test_of(&mut self, reading: Reading) -> Test {
        if reading.alternatives.len() == 1 {
            return Test { alternatives: reading.alternatives, guard: None, names: None };
        }
        let mut names = Vec::new();
        let mut types = Vec::new();
        for (_, variable) in reading.names {
            let known = &self.items.variables[variable.0];
            names.push((variable, known.role == Role::Mutable));
            types.push(known.ty);
        }
        Test {
            alternatives: reading.alternatives,
            guard: None,
            names: Some((names, self.tree.types.add(Form::Tuple, &types))),
        }
    }

    /// Checks a pattern that is applied to `value`, from which it may borrow.
    pub(super) fn applied(
        &mut self,
        pattern: &Pat,
        value: &mut Checked<Expr>,
        may_fail: bool,
    ) -> Checked<Test> {
        let reading =
            self.pattern(pattern, value.as_ref().map(|value| value.ty).map_err(|_| Reported), may_fail)?;
        let value = value.as_mut().map_err(|_| Reported)?;
        if reading.borrows && self.tree.types.form(value.ty) != Form::Mut {
            self.change(value, false)?;
        }
        if !may_fail {
            self.refuse_refutable(pattern, &reading, value.ty)?;
        }
        Ok(self.test_of(reading))
    }

    /// Checks a pattern that must match.
    pub(super) fn irrefutable(&mut self, pattern: &Pat, ty: Checked<Ty>) -> Checked<Test> {
        let reading = self.pattern(pattern, ty, false)?;
        self.refuse_refutable(pattern, &reading, ty?)?;
        Ok(self.test_of(reading))
    }

    pub(super) fn refuse_refutable(&mut self, pattern: &Pat, reading: &Reading, ty: Ty) -> Checked<()> {
        match self.uncovered(&Vec::from_iter(&reading.alternatives), ty, true) {
            Some(missing) => Err(self.error(
                pattern,
                format!("this pattern does not cover `{missing}`; use `let … else`, `if let` or `match`"),
            )),
            None => Ok(()),
        }
    }

    /// The alternatives of `pattern`. If it `is_borrowed`, it is for what a `&mut` leads to, and so are its names.
    fn read(
        &mut self,
        pattern: &Pat,
        ty: Ty,
        is_borrowed: bool,
        reading: &mut Reading,
    ) -> Checked<Vec<Pattern>> {
        let referent = self.tree.types.referent(ty);
        let is_inside = is_borrowed || referent != ty;
        match pattern {
            Pat::Wild(_) | Pat::Rest(_) => Ok(vec![Pattern::Any]),
            Pat::Paren(inner) => self.read(&inner.pat, ty, is_borrowed, reading),
            Pat::Reference(inner) => self.read(&inner.pat, referent, false, reading),
            Pat::Type(typed) => {
                let declared = self.read_type(&typed.ty)?;
                let is_viewed = self.tree.types.form(referent) == Form::List
                    && self.tree.types.form(declared) == Form::Array;
                if !self.tree.types.flow(ty, declared) && !is_viewed {
                    return Err(self.mismatch(&Expr { ty, ..super::unit(self.locate(&typed.ty)) }, declared));
                }
                self.read(&typed.pat, if is_viewed { ty } else { declared }, false, reading)
            }
            Pat::Ident(binding) => self.name_pattern(binding, ty, is_borrowed, reading),
            Pat::Or(cases) => self.alternatives(cases, ty, is_borrowed, reading),
            Pat::Range(range) => self.range_pattern(range, referent).map(|range| vec![range]),
            Pat::Lit(literal) => {
                let constant = self.literal(&literal.lit, false, self.locate(literal))?;
                self.constant_pattern(constant, referent)
            }
            Pat::Path(path) => {
                let constant = self
                    .constant_path(&path.path, self.locate(path))
                    .unwrap_or_else(|| Err(self.unknown_path(&path.path)))?;
                self.constant_pattern(constant, referent)
            }
            Pat::Tuple(tuple) => {
                self.tree.types.decide(referent, false);
                if self.tree.types.form(referent) == Form::Unknown {
                    let members = Vec::from_iter(tuple.elems.iter().map(|_| self.tree.types.unknown()));
                    let whole = self.tree.types.add(Form::Tuple, &members);
                    self.tree.types.identify(referent, whole);
                }
                if self.tree.types.form(referent) != Form::Tuple {
                    return Err(self.misfit(tuple, "a tuple", referent));
                }
                let patterns =
                    self.spread(&Vec::from_iter(&tuple.elems), self.tree.types.parts(referent).len(), tuple)?;
                self.members_pattern(&patterns, referent, 0, is_inside, reading)
            }
            Pat::TupleStruct(written) => {
                let (own, code) = self
                    .constructor(&written.path)
                    .unwrap_or_else(|| Err(self.unknown_path(&written.path)))?;
                self.require_type(own, referent, pattern)?;
                let count = self.tree.types.members(referent, code).len();
                // `Err(_)` stands for `None`.
                let given = Vec::from_iter(
                    written.elems.iter().filter(|part| count > 0 || !matches!(part, Pat::Wild(_))),
                );
                let patterns = self.spread(&given, count, written)?;
                self.members_pattern(&patterns, referent, code, is_inside, reading)
            }
            Pat::Struct(written) => {
                let (own, code) = self.struct_named(&written.path)?;
                self.require_type(own, referent, pattern)?;
                let mut patterns = vec![None; self.tree.types.members(own, code).len()];
                for entry in &written.fields {
                    patterns[self.member_of(own, code, &entry.member)?.0] = Some(&*entry.pat);
                }
                self.members_pattern(&patterns, referent, code, is_inside, reading)
            }
            Pat::Slice(slice) => self.slice_pattern(slice, referent, is_inside, reading),
            _ => Err(self.error(pattern, "this kind of pattern is not part of the rule language")),
        }
    }

    fn misfit(&mut self, pattern: &dyn ToTokens, what: &str, ty: Ty) -> Reported {
        self.error(
            pattern,
            format!("this pattern is for {what}, but the value is {}", self.tree.types.describe(ty)),
        )
    }

    fn require_type(&mut self, own: Ty, ty: Ty, pattern: &Pat) -> Checked<()> {
        if self.tree.types.flow(ty, own) {
            return Ok(());
        }
        let what = if self.tree.types.form(own) == Form::Option {
            "an `Option`".into()
        } else {
            self.tree.types.describe(own)
        };
        Err(self.misfit(pattern, &what, ty))
    }

    fn name_pattern(
        &mut self,
        binding: &syn::PatIdent,
        ty: Ty,
        is_borrowed: bool,
        reading: &mut Reading,
    ) -> Checked<Vec<Pattern>> {
        let name = plain(&binding.ident);
        let is_bare = binding.mutability.is_none() && binding.by_ref.is_none() && binding.subpat.is_none();
        if is_bare
            && let Some(constant) =
                self.constant_path(&binding.ident.clone().into(), self.locate(&binding.ident))
        {
            return self.constant_pattern(constant?, self.tree.types.referent(ty));
        }
        if is_bare && reading.may_fail && name.starts_with(char::is_uppercase) {
            let mend = match self.qualified_variant(&name) {
                Some(variant) => format!("write `{variant}`"),
                None => format!("if it is a `const`, {}", self.outside_advice(&name)),
            };
            return Err(self.error(binding, format!("`{name}` alone would match everything; {mend}")));
        }
        let is_mutable = binding.mutability.is_some();
        let is_reference = if binding.by_ref.is_some() { is_mutable } else { is_borrowed && !is_mutable };
        reading.borrows |= is_reference && !is_borrowed;
        let how = match () {
            () if is_reference => Binding::Borrow,
            () if is_mutable => Binding::Mutable,
            () if self.scope.library.is_some() => Binding::View,
            () => Binding::Copy,
        };
        let variable = self.bind_name(&binding.ident, ty, how, reading)?;
        let own = self.items.variables[variable.0].ty;
        let inner = binding
            .subpat
            .as_ref()
            .map_or(Ok(vec![Pattern::Any]), |(_, inner)| self.read(inner, ty, is_borrowed, reading))?;
        Ok(inner.into_iter().map(|inner| Pattern::Bind(variable, own, how, Box::new(inner))).collect())
    }

    /// The variable called `ident`, which an earlier alternative may have bound too.
    fn bind_name(
        &mut self,
        ident: &syn::Ident,
        ty: Ty,
        how: Binding,
        reading: &mut Reading,
    ) -> Checked<Local> {
        let types = &mut self.tree.types;
        let ty = if how == Binding::Borrow { types.add(Form::Mut, &[types.referent(ty)]) } else { ty };
        let variable = match reading.names.iter().find(|(earlier, _)| plain(earlier) == plain(ident)) {
            Some(&(_, variable)) => variable,
            None => {
                let own = if types.node(ty).is_some_and(|node| types.integers.is_declared(node)) {
                    types.declared(types.int_type(ty))
                } else {
                    types.fresh(ty)
                };
                let variable = self.variable(
                    Some(ident),
                    own,
                    if how == Binding::Mutable { Role::Mutable } else { Role::Fixed },
                );
                reading.names.push((ident.clone(), variable));
                variable
            }
        };
        if reading.bound.contains(&variable) {
            return Err(
                self.error(ident, format!("`{}` is bound twice in this pattern; rename one", plain(ident)))
            );
        }
        reading.bound.push(variable);
        let own = self.items.variables[variable.0].ty;
        if self.tree.types.flow(ty, own) {
            Ok(variable)
        } else {
            Err(self.mismatch(&Expr { ty, ..super::unit(self.locate(ident)) }, own))
        }
    }

    fn alternatives(
        &mut self,
        cases: &syn::PatOr,
        ty: Ty,
        is_borrowed: bool,
        reading: &mut Reading,
    ) -> Checked<Vec<Pattern>> {
        let before = reading.bound.len();
        let mut first: Option<Vec<Local>> = None;
        let mut alternatives = Vec::new();
        for case in &cases.cases {
            alternatives.append(&mut self.read(case, ty, is_borrowed, reading)?);
            let own = reading.bound.split_off(before);
            let names = first.get_or_insert_with(|| own.clone());
            if own.len() != names.len() || !own.iter().all(|variable| names.contains(variable)) {
                return Err(self.error(cases, "alternatives must bind the same names; write an arm for each"));
            }
        }
        reading.bound.append(&mut first.unwrap_or_default());
        Ok(if reading.bound.len() == before { vec![Pattern::Either(alternatives)] } else { alternatives })
    }

    fn constant_pattern(&mut self, constant: Expr, ty: Ty) -> Checked<Vec<Pattern>> {
        let common = self.tree.types.fresh(ty);
        if !(self.tree.types.flow(ty, common) && self.tree.types.flow(constant.ty, common)) {
            return Err(self.mismatch(&constant, ty));
        }
        self.tree.types.connect(constant.ty, ty, Edge::Compared);
        Ok(vec![match constant.kind {
            crate::tree::Kind::Number(value) => Pattern::Range(value, value),
            crate::tree::Kind::Constant(number) => {
                let (layout, value) = &self.tree.constants[number];
                exactly(layout, &mut &value.slots()[..])
            }
            crate::tree::Kind::Compose(code, ..) => {
                Pattern::Parts(self.tree.types.variant_count(ty).map(|_| code), Vec::new())
            }
            _ => return Err(self.report(constant.at, "a pattern must be a constant; compare in a guard")),
        }])
    }

    fn range_pattern(&mut self, range: &syn::ExprRange, ty: Ty) -> Checked<Pattern> {
        let mut ends = [i64::MIN.into(), u64::MAX.into()];
        for (end, written) in ends.iter_mut().zip([&range.start, &range.end]) {
            let Some(written) = written else { continue };
            let bound = self.value(written, None).and_then(|bound| self.as_integer(bound))?;
            if bound.uncopied().is_place() {
                return Err(self.error(
                    written,
                    "a range pattern needs constant bounds; use a guard, as in `x if x < goal => …`",
                ));
            }
            if let [Pattern::Range(value, _)] = self.constant_pattern(bound, ty)?[..] {
                *end = value;
            }
        }
        let max = ends[1]
            - i128::from(range.end.is_some() && matches!(range.limits, syn::RangeLimits::HalfOpen(_)));
        if ends[0] > max {
            return Err(self.error(range, "this range pattern is empty"));
        }
        Ok(Pattern::Range(ends[0], max))
    }

    /// One of `patterns`, or none where `..` stands, for each of `len` parts.
    fn spread<'p>(
        &mut self,
        patterns: &[&'p Pat],
        len: usize,
        written: &dyn ToTokens,
    ) -> Checked<Vec<Option<&'p Pat>>> {
        let rests = patterns.iter().filter(|pattern| is_rest(pattern)).count();
        let named = patterns.len() - rests;
        if named > len || named < len && rests == 0 || rests > 1 {
            return Err(self.error(
                written,
                format!("this pattern has {}, but the value has {len}", counted(named, "part")),
            ));
        }
        let mut spread = Vec::new();
        for &pattern in patterns {
            if is_rest(pattern) {
                spread.resize(spread.len() + len - named, None)
            } else {
                spread.push(Some(pattern))
            }
        }
        Ok(spread)
    }

    /// Each way to choose an alternative for every part.
    fn combined(
        &mut self,
        parts: &[(Option<&Pat>, Ty)],
        is_borrowed: bool,
        reading: &mut Reading,
    ) -> Checked<Vec<Vec<Pattern>>> {
        let mut rows = vec![Vec::new()];
        for &(pattern, ty) in parts {
            let cases = pattern
                .map_or(Ok(vec![Pattern::Any]), |pattern| self.read(pattern, ty, is_borrowed, reading))?;
            if rows.len() * cases.len() > MAX_ALTERNATIVES {
                return Err(self.error(
                    &pattern,
                    format!(
                        "a pattern can bind its names in at most {MAX_ALTERNATIVES} ways; write more arms"
                    ),
                ));
            }
            let mut longer = Vec::new();
            for row in &rows {
                for case in &cases {
                    longer.push([&row[..], std::slice::from_ref(case)].concat());
                }
            }
            rows = longer;
        }
        Ok(rows)
    }

    fn members_pattern(
        &mut self,
        patterns: &[Option<&Pat>],
        ty: Ty,
        code: usize,
        is_borrowed: bool,
        reading: &mut Reading,
    ) -> Checked<Vec<Pattern>> {
        let parts = Vec::from_iter(patterns.iter().copied().zip(self.tree.types.members(ty, code)));
        let variant = self.tree.types.variant_count(ty).map(|_| code);
        Ok(self
            .combined(&parts, is_borrowed, reading)?
            .into_iter()
            .map(|row| Pattern::Parts(variant, row))
            .collect())
    }

    fn slice_pattern(
        &mut self,
        slice: &syn::PatSlice,
        ty: Ty,
        is_borrowed: bool,
        reading: &mut Reading,
    ) -> Checked<Vec<Pattern>> {
        let types = &mut self.tree.types;
        types.decide(ty, false);
        if !matches!(types.form(ty), Form::Array | Form::List) {
            return Err(self.misfit(slice, "an array or a list", ty));
        }
        let item = types.inner(ty);
        let patterns = Vec::from_iter(&slice.elems);
        let rest = patterns.iter().position(|pattern| is_rest(pattern));
        if rest.is_none() && types.form(ty) == Form::Array && types.len(ty).is_none() {
            let whole = types.array(item, patterns.len());
            types.flow(ty, whole);
        }
        let len = types.len(ty);
        self.spread(&patterns, len.unwrap_or(patterns.len()), slice)?;
        let mut parts = Vec::new();
        for pattern in patterns {
            let types = &mut self.tree.types;
            parts.push(match len {
                _ if !is_rest(pattern) => (Some(pattern), item),
                Some(len) if len >= slice.elems.len() => {
                    (Some(pattern), types.array(item, len + 1 - slice.elems.len()))
                }
                _ => (Some(pattern), types.add(Form::List, &[item])),
            });
        }
        Ok(self
            .combined(&parts, is_borrowed, reading)?
            .into_iter()
            .map(|row| Pattern::Items(row, rest))
            .collect())
    }
}
