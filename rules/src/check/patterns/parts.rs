//! Patterns that take a tuple, a struct, a variant or an array apart.

use super::Reading;
use crate::check::{Checked, Checker};
use crate::diagnostic::counted;
use crate::lists::List;
use crate::tree::{Form, Pattern, Ty};
use foregone_engine::support::lists::CollectVec;
use foregone_engine::support::lists::sum;
use quote::ToTokens;
use syn::Pat;

/// How many ways a pattern may have to bind its names.
const MAX_ALTERNATIVES: usize = 64;

/// Whether `pattern` is `..` or `name @ ..`.
fn is_rest(pattern: &Pat) -> bool {
    match pattern {
        Pat::Ident(binding) => matches!(&binding.subpat, Some((_, inner)) if is_rest(inner)),
        other => matches!(other, Pat::Rest(_)),
    }
}

impl Checker<'_> {
    /// One of `patterns`, or none where `..` stands, for each of `len` parts.
    pub(super) fn spread<'p>(
        &mut self,
        patterns: &[&'p Pat],
        len: usize,
        written: &dyn ToTokens,
    ) -> Checked<Vec<Option<&'p Pat>>> {
        let rests = sum(0..patterns.len(), &|at| is_rest(patterns[at]).into());
        let named = patterns.len() - rests;
        if named > len || named < len && rests == 0 || rests > 1 {
            let message = format!("this pattern has {}, but the value has {len}", counted(named, "part"));
            return Err(self.error(written, message));
        }
        let mut spread = Vec::new();
        for &pattern in patterns {
            if is_rest(pattern) {
                spread.append(&mut vec![None; len - named])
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
        let mut rows: Vec<Vec<Pattern>> = vec![Vec::new()];
        for &(pattern, ty) in parts {
            let cases = pattern
                .map_or(Ok(vec![Pattern::Any]), |pattern| self.read(pattern, ty, is_borrowed, reading))?;
            if rows.len() * cases.len() > MAX_ALTERNATIVES {
                let message = format!(
                    "a pattern can bind its names in at most {MAX_ALTERNATIVES} ways; write more arms"
                );
                return Err(self.error(&pattern, message));
            }
            let mut longer = Vec::new();
            for row in &rows {
                for case in &cases {
                    let mut row = row.clone();
                    row.push(case.clone());
                    longer.push(row);
                }
            }
            rows = longer;
        }
        Ok(rows)
    }

    pub(super) fn members_pattern(
        &mut self,
        patterns: &[Option<&Pat>],
        ty: Ty,
        code: usize,
        is_borrowed: bool,
        reading: &mut Reading,
    ) -> Checked<Vec<Pattern>> {
        let parts =
            self.tree.types.members(ty, code).enumerated(|number, &member| (patterns[number], member));
        let variant = self.tree.types.variant_count(ty).map(|_| code);
        Ok(self.combined(&parts, is_borrowed, reading)?.mapped(|row| Pattern::Parts(variant, row.clone())))
    }

    pub(super) fn slice_pattern(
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
        let patterns = slice.elems.iter().collect_vec();
        let rest = patterns.position(|pattern| is_rest(pattern));
        if rest.is_none() && types.form(ty) == Form::Array && types.len(ty).is_none() {
            let whole = types.array(item, patterns.len());
            types.flow(ty, whole);
        }
        let len = types.len(ty);
        self.spread(&patterns, len.unwrap_or(patterns.len()), slice)?;
        let mut parts = Vec::new();
        for &pattern in &patterns {
            let types = &mut self.tree.types;
            parts.push(match len {
                _ if !is_rest(pattern) => (Some(pattern), item),
                Some(len) if len >= slice.elems.len() => {
                    (Some(pattern), types.array(item, len + 1 - slice.elems.len()))
                }
                _ => (Some(pattern), types.add(Form::List, &[item])),
            });
        }
        Ok(self.combined(&parts, is_borrowed, reading)?.mapped(|row| Pattern::Items(row.clone(), rest)))
    }
}
