//! Places: members, items and slices, and who may change them.

use super::aggregates::member_name;
use super::scope::{Role, Section};
use super::{Checked, Checker, Hint, Reported, all, unit};
use crate::diagnostic::{Location, listed, plain, suggest};
use crate::lists::List;
use crate::tree::{Expr, Form, Kind, Local, Ty};
use crate::types::ungrouped;
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};

/// How a message names the array that is `written`.
pub fn array_name(written: &syn::Expr) -> String {
    let mut expr = ungrouped(written);
    let mut prefix = "";
    while let syn::Expr::Index(index) = expr {
        expr = ungrouped(&index.expr);
        prefix = "an element of ";
    }
    let name = match expr {
        syn::Expr::Path(path) => path.path.get_ident(),
        syn::Expr::Field(syn::ExprField { member: syn::Member::Named(name), .. }) => Some(name),
        _ => None,
    };
    if let Some(name) = name { format!("{prefix}`{}`", plain(name)) } else { "this array".into() }
}

/// The left side of an assignment as a pattern, with a new name for each of the `places` in it.
fn as_pattern<'e>(left: &'e syn::Expr, places: &mut Vec<&'e syn::Expr>) -> TokenStream {
    let mut list = |parts: &'e syn::punctuated::Punctuated<syn::Expr, syn::Token![,]>| {
        let mut tokens = TokenStream::new();
        for part in parts {
            tokens.extend(as_pattern(part, places));
            tokens.extend(quote!(,));
        }
        tokens
    };
    match ungrouped(left) {
        syn::Expr::Tuple(tuple) => {
            let parts = list(&tuple.elems);
            quote!((#parts))
        }
        syn::Expr::Array(array) => {
            let parts = list(&array.elems);
            quote!([#parts])
        }
        syn::Expr::Call(syn::ExprCall { func, args, .. }) => {
            let parts = list(args);
            quote!(#func(#parts))
        }
        syn::Expr::Struct(syn::ExprStruct { path, fields, .. }) => {
            let mut parts = TokenStream::new();
            for syn::FieldValue { member, expr, .. } in fields {
                let pattern = as_pattern(expr, places);
                parts.extend(quote!(#member: #pattern,));
            }
            quote!(#path { #parts .. })
        }
        rest @ (syn::Expr::Infer(_) | syn::Expr::Range(syn::ExprRange { start: None, end: None, .. })) => {
            rest.to_token_stream()
        }
        _ => {
            places.push(left);
            format_ident!("__part_{}", places.len() - 1).into_token_stream()
        }
    }
}

impl Checker<'_> {
    /// What the members of a tuple, a struct or the numbered variant are called.
    pub(super) fn member_names(&self, ty: Ty, code: usize) -> Vec<String> {
        let named = self.tree.types.as_named(ty);
        self.tree.types.members(ty, code).enumerated(|number, _| match named {
            Some(named) => named.variants[code].members[number].name.clone(),
            None => number.to_string(),
        })
    }

    /// The number and the type of the member that is `written`.
    pub(super) fn member_of(&mut self, ty: Ty, code: usize, written: &syn::Member) -> Checked<(usize, Ty)> {
        let names = self.member_names(ty, code);
        let name = member_name(written);
        let Some(number) = names.position(|known| *known == name) else {
            return Err(self.no_member(ty, &names, written));
        };
        // A field whose declaration has been reported has no type.
        let own = self.tree.types.as_named(ty).map(|named| named.variants[code].members[number].ty);
        Ok((number, own.unwrap_or(Some(self.tree.types.members(ty, code)[number])).ok_or(Reported)?))
    }

    fn no_member(&mut self, ty: Ty, names: &[String], written: &syn::Member) -> Reported {
        let name = member_name(written);
        let types = &self.tree.types;
        let mend = match types.form(ty) {
            _ if self.is_position(ty) && self.param(&name).is_some() => {
                format!("write the param as `{name}`")
            }
            Form::Unknown => return self.unknown_type(self.locate(written)),
            Form::Option => "take its value out with `unwrap` or `if let`".into(),
            _ if types.variant_count(ty).is_some() && names.is_empty() => {
                "take its data out with `match` or `if let`".into()
            }
            _ if names.is_empty() => "index an array with `[…]`, and call a method with `()`".into(),
            _ => suggest(&name, names, &format!("it has {}", listed(names, "and"))),
        };
        self.error(written, format!("{} has no field `{name}`; {mend}", types.describe(ty)))
    }

    pub(super) fn member(&mut self, whole: Expr, written: &syn::Member, at: Location) -> Checked<Expr> {
        self.tree.types.decide(whole.ty, false);
        let whole = self.dereferenced(whole);
        if self.tree.types.variant_count(whole.ty).is_some() {
            return Err(self.no_member(whole.ty, &[], written));
        }
        let (number, ty) = self.member_of(whole.ty, 0, written)?;
        Ok(Expr { kind: Kind::Member(Box::new(whole), number), ty, at })
    }

    /// `self.name`, which in the rules may be a param, or `params.name`.
    pub(super) fn own_field(&mut self, access: &syn::ExprField, at: Location) -> Checked<Expr> {
        let name = member_name(&access.member);
        let is_self = matches!(ungrouped(&access.base), syn::Expr::Path(path) if path.path.is_ident("self"));
        if !is_self && !self.is_declared("params") {
            return Err(self.report_once(at, format!("params go by their bare names; write `{name}`")));
        }
        if is_self && let Some(found) = self.own_name(&name, at) {
            return found;
        }
        let whole = self.place(&access.base, None)?;
        self.member(whole, &access.member, at)
    }

    pub(super) fn index(
        &mut self,
        items: Checked<Expr>,
        written: &syn::ExprIndex,
        at: Location,
    ) -> Checked<Expr> {
        let name = if self.scope.library.is_some() { None } else { Some(array_name(&written.expr)) };
        let wanted = self.usize();
        let items = items.map(|items| {
            self.tree.types.decide(items.ty, false);
            self.dereferenced(items)
        });
        if let syn::Expr::Range(range) = ungrouped(&written.index) {
            let range = self.bounds(range, wanted);
            let items = self.indexable(items?)?;
            let ty = self.tree.types.add(Form::List, &[self.tree.types.inner(items.ty)]);
            return Ok(Expr { kind: Kind::Slice(Box::new(items), Box::new(range?), name), ty, at });
        }
        let index = self.value(&written.index, None);
        let (items, index) = (items?, index?);
        if let Some(source) = self.overload(items.ty, "index", std::slice::from_ref(&index)) {
            return self.operator_call(source, vec![items, index], at);
        }
        let items = self.indexable(items)?;
        let index = self.coerce(index, wanted)?;
        let ty = self.tree.types.inner(items.ty);
        Ok(Expr { kind: Kind::Index(Box::new(items), Box::new(index), name), ty, at })
    }

    fn indexable(&mut self, items: Expr) -> Checked<Expr> {
        let message = match self.tree.types.form(items.ty) {
            Form::Array | Form::List => return Ok(items),
            Form::Unknown => return Err(self.unknown_type(items.at)),
            Form::Str => "a string cannot be indexed; write `.as_bytes()[…]`".into(),
            _ => {
                format!("only an array or a list can be indexed, not {}", self.tree.types.describe(items.ty))
            }
        };
        Err(self.report(items.at, message))
    }

    /// `&expr`, which is the value itself, or `&mut expr`.
    pub(super) fn reference(
        &mut self,
        reference: &syn::ExprReference,
        hint: Hint,
        at: Location,
    ) -> Checked<Expr> {
        let place = self.place(&reference.expr, hint.map(|hint| self.tree.types.referent(hint)))?;
        if self.scope.library.is_some() && reference.mutability.is_none() {
            return Ok(place);
        }
        let place = self.dereferenced(Expr { at, ..place });
        if reference.mutability.is_some() { self.borrowed(place) } else { Ok(place) }
    }

    /// A `&mut` to `place`, or to a temporary.
    pub(super) fn borrowed(&mut self, mut place: Expr) -> Checked<Expr> {
        self.change(&mut place, true)?;
        let ty = self.tree.types.add(Form::Mut, &[place.ty]);
        Ok(place.inside(Kind::Borrow, Some(ty)))
    }

    /// Requires that the rules may change `place` here.
    pub(super) fn change(&mut self, place: &mut Expr, may_be_temporary: bool) -> Checked<()> {
        self.effects += 1;
        let at = place.at;
        let mut field = None;
        let mut part = place;
        let objection = loop {
            if let Kind::Call(function, _) = part.kind
                && self.tree.functions[function].name == "index"
            {
                return self.index_mutably(part);
            }
            let is_shared = |items: &Expr| {
                self.tree.types.form(items.ty) == Form::List
                    && !matches!(items.kind, Kind::Slice(..) | Kind::Deref(_))
            };
            match &mut part.kind {
                Kind::Index(items, ..) | Kind::Slice(items, ..)
                    if is_shared(items) && !matches!(items.kind, Kind::Param(_)) =>
                {
                    break "the items of a list or a constant cannot be assigned".into();
                }
                Kind::Member(whole, number) => (field, part) = (Some(*number), whole),
                Kind::Index(items, ..) | Kind::Slice(items, ..) => part = items,
                Kind::Deref(reference) => {
                    let mut root = &**reference;
                    while let Kind::Member(whole, _) | Kind::Index(whole, ..) | Kind::Deref(whole) =
                        &root.kind
                    {
                        root = whole;
                    }
                    if let Kind::Local(variable) = root.kind {
                        self.note_change(variable);
                    }
                    return Ok(());
                }
                Kind::Local(variable) => match self.objection_to_change(*variable, field) {
                    Some(objection) => break objection,
                    None => return Ok(()),
                },
                Kind::Param(number) => {
                    let name = &self.items.params[*number].0;
                    break format!(
                        "the param `{name}` cannot be assigned; make it a field if it changes during play"
                    );
                }
                Kind::Constant(_) => break "a `const` cannot be changed; copy it with `let mut`".into(),
                _ if may_be_temporary => return Ok(()),
                _ => break "only a field, a `let mut` or a part of one can be changed".into(),
            }
        };
        Err(self.report(at, objection))
    }

    /// Makes a call of the module's `Index` one of its `IndexMut`.
    fn index_mutably(&mut self, place: &mut Expr) -> Checked<()> {
        let at = place.at;
        let Kind::Call(_, operands) = std::mem::replace(place, unit(at)).kind else { return Err(Reported) };
        let Some(source) = self.overload(operands[0].ty, "index_mut", &operands[1..]) else {
            return Err(self.report(at, "to change this item, the module must implement `IndexMut`"));
        };
        let reference = self.operator_call(source, operands, at)?;
        *place = self.dereferenced(reference);
        Ok(())
    }

    /// Notes that the closures round here change `variable`, if they have captured it.
    pub(super) fn note_change(&mut self, variable: Local) {
        for &(closure, first, _) in &self.scope.closures {
            let changed = &mut self.tree.closures[closure].changed;
            if variable.0 < first.0 && !changed.contains(&variable) {
                changed.push(variable);
            }
        }
    }

    /// Why the rules may not change `variable`, or its member `field`, if they may not.
    fn objection_to_change(&mut self, variable: Local, field: Option<usize>) -> Option<String> {
        self.note_change(variable);
        let name = &self.tree.locals[variable.0];
        let fields = self.tree.types.fields();
        let what = field
            .and_then(|field| fields.get(field))
            .map_or("the position".into(), |field| format!("the field `{}`", field.name));
        Some(match (self.items.variables[variable.0].role, self.scope.section) {
            (Role::Late, _) if field.is_none() && self.scope.unassigned.contains(&variable) => return None,
            (Role::Fixed | Role::Late, _) => format!("`{name}` is not mutable; declare it with `let mut`"),
            (Role::Binder, _) => {
                format!("the binder `{name}` cannot be assigned; copy it with `let mut {name} = {name};`")
            }
            (Role::Mutable, _) if variable.0 < self.scope.fence => {
                format!("a query about moves cannot assign the outer `{name}`")
            }
            (Role::Mutable, _) => return None,
            (Role::Position, Section::Helper(true)) => {
                format!("a helper that takes `&self` cannot change {what}; write `&mut self`")
            }
            (Role::Position, Section::Helper(_) | Section::Body(_) | Section::Symmetry) => {
                self.usage().acts = true;
                return None;
            }
            (Role::Position, _) => format!("only a move's body can change {what}; to compare, write `==`"),
        })
    }

    /// The place that `written` names, if it may be assigned.
    pub(super) fn target(&mut self, written: &syn::Expr) -> Checked<Expr> {
        let at = self.at(written);
        let variable = match ungrouped(written) {
            syn::Expr::Path(path) => path.path.get_ident().and_then(|ident| self.variable_named(ident, at)),
            _ => None,
        };
        let mut place = variable.unwrap_or_else(|| self.place(written, None))?;
        let is_variable = matches!(place.kind, Kind::Local(variable) if self.items.variables[variable.0].role != Role::Fixed);
        if self.tree.types.form(place.ty) == Form::Mut && !is_variable {
            return Err(self.report(at, "this is a `&mut`; write `*` before it to assign what it leads to"));
        }
        if let Kind::Slice(..) = place.kind {
            return Err(self.report(at, "a slice cannot be assigned; use `copy_from_slice` or `fill`"));
        }
        self.change(&mut place, false).map(|()| place)
    }

    pub(super) fn assignment(&mut self, left: &syn::Expr, right: &syn::Expr, at: Location) -> Checked<Expr> {
        use syn::Expr::{Array, Call, Infer, Struct, Tuple};
        if !matches!(ungrouped(left), Tuple(_) | Array(_) | Call(_) | Struct(_) | Infer(_)) {
            let place = self.target(left);
            let value = self.value(right, place.as_ref().ok().map(|place| place.ty));
            return self.assigned(place?, value?, at);
        }
        let mut places = Vec::new();
        let pattern = as_pattern(left, &mut places);
        let value = self.value(right, None)?;
        let pattern = syn::parse::Parser::parse2(syn::Pat::parse_single, pattern)
            .map_err(|error| crate::diagnostic::Diagnostic { location: at, message: error.to_string() });
        let pattern = self.recorded(pattern)?;
        let names = self.scope.names.len();
        let mut statements = vec![self.binding(&pattern, Ok(value), None, at)?];
        let parts = places.enumerated(|number, place| {
            let part = self
                .variable_named(&format_ident!("__part_{number}"), self.at(place))
                .unwrap_or(Err(Reported));
            self.target(place).and_then(|place| self.assigned(place, part?, at))
        });
        self.scope.names.truncate(names);
        statements.append(&mut all(parts)?);
        Ok(unit(at).after(statements))
    }

    fn assigned(&mut self, place: Expr, value: Expr, at: Location) -> Checked<Expr> {
        if let Kind::Local(variable) = place.kind {
            self.scope.unassigned.retain(|late| *late != variable);
        }
        let value = self.coerce(value, place.ty)?;
        Ok(Expr { kind: Kind::Assign(Box::new(place), Box::new(value)), ty: Ty::UNIT, at })
    }
}
