//! Arrays, tuples, structs, variants and ranges written out.

use super::{Checked, Checker, Hint, all};
use crate::diagnostic::{Location, listed, plain};
use crate::lists::List;
use crate::tree::{Edge, Expr, Form, Kind, Range, Ty};
use crate::types::{IntType, checked_len};

/// The most values that `[value; count]` may put in a list.
const MAX_REPEATED: usize = 1 << 16;

pub fn member_name(member: &syn::Member) -> String {
    match member {
        syn::Member::Named(name) => plain(name),
        syn::Member::Unnamed(index) => index.index.to_string(),
    }
}

impl Checker<'_> {
    /// The type that all of `values` can have. Arrays of several lengths are lists.
    pub(super) fn common_type(&mut self, values: &[&Expr]) -> Checked<Ty> {
        let types = &mut self.tree.types;
        let mut common = Ty::NEVER;
        for value in values {
            let (own, known) = (types.form(value.ty), types.form(common));
            let is_ragged =
                own == Form::List || own == Form::Array && types.len(value.ty) != types.len(common);
            if known == Form::Never {
                common = types.fresh(value.ty);
            } else if known == Form::Array && is_ragged {
                common = types.add(Form::List, &[types.inner(common)]);
            }
        }
        for value in values {
            if !self.tree.types.flow(value.ty, common) {
                return Err(self.mismatch(value, common));
            }
        }
        Ok(common)
    }

    fn item_hint(&self, hint: Hint) -> (Hint, bool) {
        match (hint, self.expected(hint)) {
            (Some(hint), form @ (Form::Array | Form::List)) => {
                (Some(self.tree.types.inner(hint)), form == Form::List)
            }
            _ => (None, false),
        }
    }

    /// The type `[item; len]`. One that `is_list` is only ever a constant, and may be long.
    pub(super) fn array_type(&mut self, item: Ty, len: usize, is_list: bool, at: Location) -> Checked<Ty> {
        let size = self.tree.types.layout(item).size();
        if size == 0 {
            let message = format!(
                "the elements of an array need values, but these are {}",
                self.tree.types.describe(item)
            );
            return Err(self.report(at, message));
        }
        if is_list && len.saturating_mul(size) > MAX_REPEATED {
            let message =
                format!("a list can repeat up to {MAX_REPEATED} items; pass a longer one to `solve`");
            return Err(self.report(at, message));
        }
        if !is_list && let Err(message) = checked_len(len, size) {
            return Err(self.report(at, message));
        }
        Ok(self.tree.types.array(item, len))
    }

    pub(super) fn array(&mut self, array: &syn::ExprArray, hint: Hint, at: Location) -> Checked<Expr> {
        let (item_hint, is_list) = self.item_hint(hint);
        let mut items = Vec::new();
        for item in &array.elems {
            items.push(self.value(item, item_hint));
        }
        let items = all(items)?;
        let item = if items.is_empty() {
            self.tree.types.unknown()
        } else {
            self.common_type(&items.mapped(|item| item))?
        };
        let ty = if is_list || items.is_empty() {
            self.tree.types.array(item, items.len())
        } else {
            self.array_type(item, items.len(), false, at)?
        };
        Ok(Expr { kind: Kind::Array(items), ty, at })
    }

    pub(super) fn repeat(&mut self, repeat: &syn::ExprRepeat, hint: Hint, at: Location) -> Checked<Expr> {
        let (item_hint, is_list) = self.item_hint(hint);
        let item = self.value(&repeat.expr, item_hint)?;
        let ty = self.sized(item.ty, &repeat.len, is_list)?;
        Ok(Expr { kind: Kind::Repeat(Box::new(item)), ty, at })
    }

    pub(super) fn tuple(&mut self, tuple: &syn::ExprTuple, hint: Hint, at: Location) -> Checked<Expr> {
        if tuple.elems.is_empty() {
            return Ok(super::unit(at));
        }
        let hints = if let Some(hint) = hint { self.tree.types.members(hint, 0) } else { Vec::new() };
        let mut members = Vec::new();
        for member in &tuple.elems {
            members.push(self.value(member, hints.get(members.len()).copied()));
        }
        let mut types = Vec::new();
        let mut numbered = Vec::new();
        for member in all(members)? {
            types.push(member.ty);
            numbered.push((numbered.len(), member));
        }
        let ty = self.tree.types.add(Form::Tuple, &types);
        self.check_size(ty, at)?;
        Ok(Expr { kind: Kind::Compose(0, numbered, None), ty, at })
    }

    /// `Some(…)`, a tuple struct or a tuple variant.
    pub(super) fn construct(
        &mut self,
        ty: Ty,
        code: usize,
        call: &super::calls::Call<'_>,
        hint: Hint,
    ) -> Checked<Expr> {
        let types = self.tree.types.members(ty, code);
        if call.args.len() != types.len() {
            return Err(self.wrong_arity(call, types.len()));
        }
        let is_generic = self.tree.types.as_named(ty).is_none();
        let hint = hint.filter(|&hint| self.tree.types.form(hint) == self.tree.types.form(ty));
        let members = all(types.enumerated(|number, &wanted| {
            let hint = if is_generic { hint.map(|hint| self.tree.types.inner(hint)) } else { Some(wanted) };
            let value = self.value(call.args[number], hint)?;
            Ok((number, self.coerce(value, wanted)?))
        }))?;
        self.check_size(ty, call.whole)?;
        Ok(Expr { kind: Kind::Compose(code, members, None), ty, at: call.whole })
    }

    pub(super) fn struct_literal(&mut self, literal: &syn::ExprStruct, at: Location) -> Checked<Expr> {
        let (ty, code) = self.struct_named(&literal.path)?;
        let mut numbers = Vec::new();
        let mut members = Vec::new();
        for entry in &literal.fields {
            members.push(self.member_of(ty, code, &entry.member).and_then(|(number, wanted)| {
                if numbers.contains(&number) {
                    let message = format!("`{}` is given twice", member_name(&entry.member));
                    return Err(self.error(&entry.member, message));
                }
                numbers.push(number);
                Ok((number, self.typed(&entry.expr, wanted)?))
            }));
        }
        let rest = self.optional(literal.rest.as_deref(), ty);
        let members = all(members)?;
        let mut missing = Vec::new();
        for (number, name) in self.member_names(ty, code).iter().enumerate() {
            if !numbers.contains(&number) {
                missing.push(name.clone());
            }
        }
        if !missing.is_empty() && (literal.rest.is_none() || self.tree.types.variant_count(ty).is_some()) {
            let subject = if self.is_position(ty) { "position".into() } else { self.tree.types.describe(ty) };
            let message =
                format!("this {subject} lacks {}; give every field a value", listed(&missing, "and"));
            return Err(self.report(at, message));
        }
        Ok(Expr { kind: Kind::Compose(code, members, rest?.map(Box::new)), ty, at })
    }

    /// The ends of a range, which flow into the type `item`.
    pub(super) fn bounds(&mut self, range: &syn::ExprRange, item: Ty) -> Checked<Range> {
        let start = self.optional(range.start.as_deref(), item);
        let end = self.optional(range.end.as_deref(), item)?;
        Ok(Range { start: start?, end, is_inclusive: matches!(range.limits, syn::RangeLimits::Closed(_)) })
    }

    pub(super) fn range(&mut self, range: &syn::ExprRange, at: Location) -> Checked<Expr> {
        let Some(start) = &range.start else {
            return Err(self.report(at, "this range needs a start, as in `0..9` or `1..=n`"));
        };
        let item = self.tree.types.integer(None);
        let start = self.typed(start, item);
        let end = if let Some(end) = &range.end { Some(self.any_integer(end)?) } else { None };
        // A loop stops long before its count is large, so only a high start makes the items high.
        if let Some(end) = &end {
            self.tree.types.connect(end.ty, item, Edge::Operand);
        }
        let range = Range {
            start: Some(start?),
            end,
            is_inclusive: matches!(range.limits, syn::RangeLimits::Closed(_)),
        };
        Ok(Expr { kind: Kind::Range(Box::new(range)), ty: self.tree.types.add(Form::Sequence, &[item]), at })
    }

    pub(super) fn usize(&mut self) -> Ty {
        self.tree.types.declared(IntType::USIZE)
    }
}
