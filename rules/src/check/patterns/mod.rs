//! Patterns, and the names that they bind.

mod constants;
mod coverage;
mod parts;

use super::scope::{Meaning, Role};
use super::{Checked, Checker, Reported};
use crate::diagnostic::plain;
use crate::lists::List;
use crate::tree::{Binding, Expr, Form, Local, Pattern, Test, Ty};
use foregone_engine::support::lists::CollectVec;
use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::Pat;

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
        let variables = &self.items.variables;
        let names = reading.names.mapped(|&(_, own)| (own, variables[own.0].role == Role::Mutable));
        let types = reading.names.mapped(|&(_, own)| variables[own.0].ty);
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
        let Some(missing) = self.uncovered(&reading.alternatives.mapped(|pattern| pattern), ty, true) else {
            return Ok(());
        };
        let message =
            format!("this pattern does not cover `{missing}`; use `let … else`, `if let` or `match`");
        Err(self.error(pattern, message))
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
                    let members = self.tree.types.unknowns(tuple.elems.len());
                    let whole = self.tree.types.add(Form::Tuple, &members);
                    self.tree.types.identify(referent, whole);
                }
                if self.tree.types.form(referent) != Form::Tuple {
                    return Err(self.misfit(tuple, "a tuple", referent));
                }
                let count = self.tree.types.parts(referent).len();
                let patterns = self.spread(&tuple.elems.iter().collect_vec(), count, tuple)?;
                self.members_pattern(&patterns, referent, 0, is_inside, reading)
            }
            Pat::TupleStruct(written) => {
                let (own, code) = self
                    .constructor(&written.path)
                    .unwrap_or_else(|| Err(self.unknown_path(&written.path)))?;
                self.require_type(own, referent, pattern)?;
                let count = self.tree.types.members(referent, code).len();
                // `Err(_)` stands for `None`.
                let given = written.elems.iter().collect_vec().filter_mapped(|&part| {
                    if count == 0 && matches!(part, Pat::Wild(_)) { None } else { Some(part) }
                });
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
        let message =
            format!("this pattern is for {what}, but the value is {}", self.tree.types.describe(ty));
        self.error(pattern, message)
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
        let inner = if let Some((_, inner)) = &binding.subpat {
            self.read(inner, ty, is_borrowed, reading)?
        } else {
            vec![Pattern::Any]
        };
        Ok(inner.mapped(|inner| Pattern::Bind(variable, own, how, Box::new(inner.clone()))))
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
        let variable = match reading.names.find(|(earlier, _)| plain(earlier) == plain(ident)) {
            Some(&(_, variable)) => variable,
            None => {
                let own = if matches!(types.node(ty), Some(node) if types.integers.is_declared(node)) {
                    types.declared(types.int_type(ty))
                } else {
                    types.fresh(ty)
                };
                let role = if how == Binding::Mutable { Role::Mutable } else { Role::Fixed };
                let variable = self.variable(Some(ident), own, role);
                reading.names.push((ident.clone(), variable));
                variable
            }
        };
        if reading.bound.contains(&variable) {
            let message = format!("`{}` is bound twice in this pattern; rename one", plain(ident));
            return Err(self.error(ident, message));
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
            if own.len() != names.len() || !own.all(|variable| names.contains(variable)) {
                return Err(self.error(cases, "alternatives must bind the same names; write an arm for each"));
            }
        }
        reading.bound.append(&mut first.unwrap_or_default());
        Ok(if reading.bound.len() == before { vec![Pattern::Either(alternatives)] } else { alternatives })
    }
}
