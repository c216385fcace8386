//! The parts of values: members, payloads, items and slices.

use super::typing::{describe, is_coded_alike, item_type, payload_type};
use super::value::{Data, Maybe, Owner, Recoding, Slice, Value, is_scalar};
use super::{Checked, Checker, Reported};
use crate::diagnostic::{Location, listed, plain, suggest};
use crate::ir::{Base, Comparison, Expr, Place};
use crate::types::{IntType, Layout, ungrouped};

/// How a message names the array that is `written`.
fn array_name(written: &syn::Expr) -> String {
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
    name.map_or("this array".into(), |name| format!("{prefix}`{}`", plain(name)))
}

pub(super) fn member_name(member: &syn::Member) -> String {
    match member {
        syn::Member::Named(name) => plain(name),
        syn::Member::Unnamed(index) => index.index.to_string(),
    }
}

/// What the members of a tuple or a struct are called.
pub(super) fn member_names(ty: &Layout) -> Vec<String> {
    match ty {
        Layout::Struct(known) => known.fields.iter().map(|field| field.name.clone()).collect(),
        _ => (0..ty.members().len()).map(|number| number.to_string()).collect(),
    }
}

impl Checker<'_> {
    /// The value that is laid out as `ty` at `place`.
    pub(super) fn at(&mut self, ty: &Layout, mut place: Place) -> Value {
        if !is_scalar(ty) {
            *place.offset = self.freeze(*place.offset);
            return Value::stored(ty.clone(), place);
        }
        let Base::Table(table) = place.base else {
            return Value::new(ty.clone(), Data::Stored(place, self.recoding(ty)));
        };
        let slot = self.load(place);
        if item_type(ty).is_none() {
            return Value::computed(ty.clone(), slot);
        }
        let mut slice = self.list_at(Base::Table(table), slot);
        slice.capacity = Some(slice.len.known().map_or(self.game.tables[table].len(), |len| len as usize));
        Value::new(ty.clone(), Data::Slice(Box::new(slice)))
    }

    /// One slot, which in a constant table may be known now.
    fn load(&self, place: Place) -> Expr {
        let known = match (place.base, place.offset.known()) {
            (Base::Table(table), Some(offset)) => self.game.tables[table].get(offset as usize),
            _ => None,
        };
        known.map_or(Expr::Load(place), |&known| Expr::Const(known))
    }

    /// The list whose length stands in `base` at `index`.
    fn list_at(&mut self, base: Base, index: Expr) -> Slice {
        let head = Place { base, offset: Box::new(self.freeze(index)) };
        Slice { first: head.shifted(Expr::Const(1)), len: self.load(head), capacity: None }
    }

    fn recoding(&mut self, ty: &Layout) -> Option<Recoding> {
        let Layout::Enum(own) = payload_type(ty).unwrap_or(ty) else { return None };
        let usual = self.enum_of(own).names();
        if own.variants == usual {
            return None;
        }
        let none = payload_type(ty).map(|_| -1);
        let mut table = |from: &[String], to: &[String]| {
            let codes = from.iter().map(|name| to.iter().position(|other| other == name).unwrap_or(0) as i64);
            self.table(none.into_iter().chain(codes).collect())
        };
        Some(Recoding {
            on_load: table(&own.variants, &usual),
            on_store: table(&usual, &own.variants),
            origin: none.is_some().into(),
        })
    }

    /// The numbered member of a tuple or a struct.
    pub(super) fn member(&mut self, whole: &Value, number: usize) -> Value {
        let types = whole.ty.members();
        match &whole.data {
            Data::Parts(members) => members[number].clone().released(),
            Data::Stored(place, _) => {
                let offset = types[..number].iter().map(|ty| ty.size() as i64).sum();
                let owner = if whole.owner == Owner::Position { Owner::Field(number) } else { whole.owner };
                self.at(types[number], place.shifted(Expr::Const(offset))).owned_by(owner)
            }
            _ => Value::NEVER,
        }
    }

    pub(super) fn members(&mut self, whole: &Value) -> Vec<Value> {
        (0..whole.ty.members().len()).map(|number| self.member(whole, number)).collect()
    }

    /// The number of the member of `ty` that is `written`.
    pub(super) fn member_number(&mut self, ty: &Layout, written: &syn::Member) -> Checked<usize> {
        let names = member_names(ty);
        let name = member_name(written);
        if let Some(number) = names.iter().position(|known| *known == name) {
            // The field's declaration has been reported.
            let is_broken =
                matches!(ty, Layout::Struct(known) if known.fields[number].layout == Layout::Never);
            return if is_broken { Err(Reported) } else { Ok(number) };
        }
        let mend = match ty {
            _ if self.is_position(ty) && self.param(&name).is_some() => {
                format!("write the param as `{name}`")
            }
            Layout::Option(_) => "take its value out with `unwrap` or `if let`".into(),
            _ if names.is_empty() => "index an array with `[…]`, and call a method with `()`".into(),
            _ => suggest(&name, &names, &format!("it has {}", listed(&names, "and"))),
        };
        Err(self.error(written, format!("{} has no field `{name}`; {mend}", describe(ty))))
    }

    /// `base.member`.
    pub(super) fn field_access(&mut self, access: &syn::ExprField) -> Checked<Value> {
        if let (syn::Expr::Path(base), syn::Member::Named(name)) = (ungrouped(&access.base), &access.member) {
            if base.path.is_ident("self") {
                return self.own_name(name);
            }
            if base.path.is_ident("params") && !self.is_declared("params") {
                let message = format!("params go by their bare names; write `{}`", plain(name));
                return Err(self.error_once(access, message));
            }
        }
        let whole = self.expression(&access.base)?.dereferenced();
        let number = self.member_number(&whole.ty, &access.member)?;
        Ok(self.member(&whole, number))
    }

    /// The two parts of an `Option`. If it is a `&mut`, so is the payload.
    pub(super) fn opened(&mut self, option: Value) -> Maybe {
        let option = self.freeze_value(option, false);
        let Layout::Option(optional) = &option.ty else {
            return Maybe { is_some: Expr::Const(1), payload: option };
        };
        let is_some = Expr::compare(Comparison::NotEqual, option.expr(), Expr::Const(optional.none[0]));
        match &option.data {
            Data::Maybe(maybe) => (**maybe).clone(),
            _ if optional.payload == Layout::Never => {
                Maybe { is_some: Expr::Const(0), payload: Value::NEVER }
            }
            Data::Stored(place, _) => {
                let place = place.shifted(Expr::Const(optional.tag_size() as i64));
                Maybe { is_some, payload: self.at(&optional.payload, place).owned_by(option.owner) }
            }
            _ => Maybe { is_some, payload: Value::computed(optional.payload.clone(), option.expr()) },
        }
    }

    /// Where the items of an array, a list or a string are. The length of a list is yet to be frozen.
    pub(super) fn slice_of(&mut self, items: &Value) -> Slice {
        match (&items.ty, &items.data) {
            (_, Data::Slice(slice)) => (**slice).clone(),
            (Layout::Array(_, len), Data::Stored(place, _)) => {
                Slice { first: place.clone(), len: Expr::Const(*len as i64), capacity: Some(*len) }
            }
            _ => self.list_at(Base::Params, items.expr()),
        }
    }

    /// An array, a list or a string, with its place and its length worked out once.
    pub(super) fn viewed(&mut self, items: Value) -> Value {
        if matches!(items.ty, Layout::Array(..)) {
            return items;
        }
        let slice = self.slice_of(&items);
        Value { data: Data::Slice(Box::new(slice)), ..items }
    }

    pub(super) fn length(&mut self, items: &Value) -> Expr {
        self.slice_of(items).len
    }

    /// The item at an index that is in bounds, or that faults.
    pub(super) fn item(&mut self, items: &Value, index: Expr) -> Value {
        let ty = item_type(&items.ty).unwrap_or(&Layout::Never);
        let mut place = self.slice_of(items).first.shifted(Expr::scale(index, Expr::Const(ty.size() as i64)));
        if items.is_reference() {
            *place.offset = self.freeze(*place.offset);
        }
        self.at(ty, place).owned_by(items.owner)
    }

    /// The `len` items from `first` on, which are in bounds. If `len` is known, they are an array.
    pub(super) fn subslice(&mut self, items: &Value, first: Expr, len: Expr) -> Value {
        let item = item_type(&items.ty).cloned().unwrap_or(Layout::Never);
        let whole = self.slice_of(items);
        let mut first = whole.first.shifted(Expr::scale(first, Expr::Const(item.size() as i64)));
        *first.offset = self.freeze(*first.offset);
        let fits =
            |len: &i64| *len > 0 && *len as usize <= whole.capacity.unwrap_or(super::builder::UNROLLED);
        let value = match len.known().filter(fits) {
            Some(len) if items.ty != Layout::Str => {
                Value { is_slice: true, ..Value::stored(Layout::array(item, len as usize), first) }
            }
            _ => {
                let slice = Slice { first, len: self.freeze(len), capacity: whole.capacity };
                let ty = if items.ty == Layout::Str { Layout::Str } else { Layout::list(item) };
                Value::new(ty, Data::Slice(Box::new(slice)))
            }
        };
        value.owned_by(items.owner)
    }

    /// `index`, checked against the length of `items`, which the user wrote as `written`.
    pub(super) fn bounded(&mut self, index: Expr, items: &Value, written: &syn::Expr, at: Location) -> Expr {
        let text =
            format!("index {{value}} is out of bounds for {}, whose length is {{len}}", array_name(written));
        let len = self.length(items);
        self.below(index, len, text, at)
    }

    /// `value`, checked to lie in `0..len`.
    pub(super) fn below(&mut self, value: Expr, len: Expr, text: String, at: Location) -> Expr {
        if matches!((&value, &len), (Expr::Const(value), Expr::Const(len)) if (0..*len).contains(value)) {
            return value;
        }
        let check = self.check_number(text, Vec::new());
        Expr::Index { value: Box::new(value), len: Box::new(len), check, site: self.site(at) }
    }

    /// The frozen `value`, checked to lie in `0..=greatest`.
    pub(super) fn up_to(&mut self, value: Expr, greatest: Expr, text: String, at: Location) -> Expr {
        let checked = self.below(value, Expr::offset(greatest, Expr::Const(1)), text, at);
        self.freeze(checked)
    }

    pub(super) fn index(&mut self, index: &syn::ExprIndex) -> Checked<Value> {
        let at = Location::from(index.bracket_token.span.join());
        let items = self.expression(&index.expr).and_then(|items| match &items.ty {
            Layout::Array(..) | Layout::List(_) => Ok(self.viewed(items.dereferenced())),
            Layout::Str => Err(self.error(&index.expr, "a string cannot be indexed; write `.as_bytes()[…]`")),
            other => {
                let message = format!("only an array or a list can be indexed, not {}", describe(other));
                Err(self.error(&index.expr, message))
            }
        });
        if let syn::Expr::Range(range) = ungrouped(&index.index) {
            return self.slice(&items?, range, &index.expr, at);
        }
        let position = self.integer(&index.index);
        let items = items?;
        let position = self.bounded(position?, &items, &index.expr, at);
        let position = self.shortened(Value::integer(IntType::USIZE, position)).into_expr();
        Ok(self.item(&items, position))
    }

    fn slice(
        &mut self,
        items: &Value,
        range: &syn::ExprRange,
        written: &syn::Expr,
        at: Location,
    ) -> Checked<Value> {
        let len = self.length(items);
        let (first, end) = self.slice_bounds(range, len.clone())?;
        let name = array_name(written);
        let end = self.up_to(end, len, format!("a slice ends at {{value}}, beyond the end of {name}"), at);
        let text = format!("a slice of {name} starts at {{value}}, outside it or after the slice's end");
        let first = self.up_to(first, end.clone(), text, at);
        Ok(self.subslice(items, first.clone(), Expr::difference(end, first)))
    }

    /// The frozen first index of `range`, and the one after its last.
    pub(super) fn slice_bounds(&mut self, range: &syn::ExprRange, len: Expr) -> Checked<(Expr, Expr)> {
        let first = range.start.as_ref().map_or(Ok(Expr::Const(0)), |start| self.frozen_integer(start));
        let end = range.end.as_ref().map_or(Ok(len), |end| self.frozen_integer(end))?;
        let is_inclusive = matches!(range.limits, syn::RangeLimits::Closed(_));
        Ok((first?, self.freeze(Expr::offset(end, Expr::Const(is_inclusive.into())))))
    }

    /// The places of two values whose slots can be copied or compared as they are.
    pub(super) fn raw_places(left: &Value, right: &Value) -> Option<[Place; 2]> {
        match (&left.data, &right.data) {
            (Data::Stored(first, _), Data::Stored(second, _)) if is_coded_alike(&left.ty, &right.ty) => {
                Some([first.clone(), second.clone()])
            }
            _ => None,
        }
    }
}
