//! Arrays, tuples and structs written out.

use super::access::{member_name, member_names};
use super::typing::{describe, is_valueless, item_type, unified};
use super::value::{Data, Hint, Value, is_scalar, variable_len};
use super::{Checked, Checker};
use crate::diagnostic::{Location, listed};
use crate::ir::{Expr, Stmt};
use crate::types::{Layout, checked_len};
use foregone_engine::model::layout::Constant;
use quote::ToTokens;

impl Checker<'_> {
    pub(super) fn array_type(
        &mut self,
        element: Layout,
        len: usize,
        written: &dyn ToTokens,
    ) -> Checked<Layout> {
        if is_valueless(&element) || element.size() == 0 {
            let message =
                format!("the elements of an array need values, but these are {}", describe(&element));
            return Err(self.error(written, message));
        }
        match checked_len(len, element.size()) {
            Ok(len) => Ok(Layout::array(element, len)),
            Err(message) => Err(self.error(written, message)),
        }
    }

    pub(super) fn array_literal(&mut self, array: &syn::ExprArray, hint: Hint<'_>) -> Checked<Value> {
        let item_hint = hint.and_then(item_type);
        if let (Some(list @ Layout::List(_)), true) = (hint, array.elems.is_empty()) {
            return Ok(self.embodied(&self.canonical(list), &Constant::List(Vec::new())));
        }
        let items = self.operands(&Vec::from_iter(array.elems.iter().map(|item| (item, item_hint))))?;
        let mut element = match (item_hint, items.first()) {
            (Some(list @ Layout::List(_)), _) => list.clone(),
            (_, first) => first.map_or(Layout::INT, |first| first.ty.clone()),
        };
        for ty in items.iter().map(|item| &item.ty).chain(item_hint) {
            element = unified(ty, &element).unwrap_or(element);
        }
        let element = self.canonical(&element);
        let ty = self.array_type(element.clone(), items.len(), array)?;
        let mut converted = Vec::new();
        for (item, written) in items.into_iter().zip(&array.elems) {
            converted.push(self.coerce(item, &element, written)?);
        }
        if let Some(known) = converted.iter().map(|item| self.known(item)).collect() {
            return Ok(self.embodied(&ty, &Constant::Group(known)));
        }
        let result = self.temporary("items", &ty);
        for ((item, written), at) in converted.into_iter().zip(&array.elems).zip(0..) {
            let item = self.storable(item, || Location::of(written))?;
            let target = self.item(&result, Expr::Const(at));
            self.store(&target, item);
        }
        Ok(result)
    }

    pub(super) fn array_repeat(&mut self, repeat: &syn::ExprRepeat, hint: Hint<'_>) -> Checked<Value> {
        let item_hint = hint.and_then(item_type);
        let item = self.hinted(&repeat.expr, item_hint)?;
        let item = self.suited(item, item_hint);
        let len = self.array_len(&repeat.len)?;
        let ty = self.array_type(self.canonical(&item.ty), len, &repeat.len)?;
        let item = self.storable(item, || Location::of(&repeat.expr))?;
        Ok(self.repeated(ty, item))
    }

    /// The array of the canonical type `ty` whose every element is `item`.
    pub(super) fn repeated(&mut self, ty: Layout, item: Value) -> Value {
        if is_scalar(&item.ty) {
            let var = self.variable("items", variable_len(&ty), false);
            self.out.push(Stmt::Let(var, item.into_expr()));
            return Value::stored(ty, var);
        }
        let result = self.temporary("items", &ty);
        self.fill(&result, item);
        result
    }

    /// Assigns the frozen `item` to every element of `items`.
    pub(super) fn fill(&mut self, items: &Value, item: Value) {
        let len = self.length(items);
        self.repeat(len, None, |checker, at| {
            let target = checker.item(items, at);
            checker.store(&target, item);
        });
    }

    /// `value` with the type of the hint, if it can have that.
    pub(super) fn suited(&mut self, value: Value, hint: Hint<'_>) -> Value {
        match hint {
            Some(ty) => self.converted(value, ty).unwrap_or_else(|unsuited| *unsuited),
            None => value,
        }
    }

    /// Lowers the members of a tuple or a struct from left to right, and freezes them.
    fn frozen_operands(&mut self, operands: &[(&syn::Expr, Hint<'_>)]) -> Checked<Vec<Value>> {
        let members = self.operands(operands)?;
        Ok(members.into_iter().map(|member| self.freeze_value(member, false).released()).collect())
    }

    pub(super) fn tuple_literal(&mut self, tuple: &syn::ExprTuple, hint: Hint<'_>) -> Checked<Value> {
        let hints = hint.map(Layout::members).unwrap_or_default();
        let members = tuple.elems.iter().enumerate().map(|(at, member)| (member, hints.get(at).copied()));
        let value = Value::tuple(self.frozen_operands(&Vec::from_iter(members))?);
        self.check_size(&value.ty, tuple)?;
        Ok(value)
    }

    pub(super) fn struct_literal(&mut self, literal: &syn::ExprStruct) -> Checked<Value> {
        let ty = self.struct_named(&literal.path)?;
        let types = ty.members();
        let mut numbers = Vec::new();
        let mut operands = Vec::new();
        let mut outcome = Ok(());
        for entry in &literal.fields {
            match self.member_number(&ty, &entry.member) {
                Ok(number) if numbers.contains(&number) => {
                    let message = format!("`{}` is given twice", member_name(&entry.member));
                    outcome = Err(self.error(&entry.member, message));
                }
                Ok(number) => {
                    numbers.push(number);
                    operands.push((&entry.expr, Some(types[number])));
                }
                Err(reported) => outcome = Err(reported),
            }
        }
        operands.extend(literal.rest.as_deref().map(|rest| (rest, Some(&ty))));
        let values = self.frozen_operands(&operands);
        outcome?;
        let names = member_names(&ty);
        let missing: Vec<usize> = (0..types.len()).filter(|number| !numbers.contains(number)).collect();
        if !missing.is_empty() && literal.rest.is_none() {
            let subject = if self.is_position(&ty) { "position".into() } else { describe(&ty) };
            let missing = listed(missing.iter().map(|&number| &names[number]), "and");
            return Err(
                self.error(literal, format!("this {subject} lacks {missing}; give every field a value"))
            );
        }
        let mut members = vec![Ok(Value::NEVER); types.len()];
        for (at, (value, (written, _))) in values?.into_iter().zip(operands).enumerate() {
            if let Some(&number) = numbers.get(at) {
                members[number] = self.coerce(value.dereferenced(), types[number], written);
                continue;
            }
            let rest = self.coerce(value.dereferenced(), &ty, written)?;
            for &number in &missing {
                let member = self.member(&rest, number);
                members[number] = Ok(self.freeze_value(member, false));
            }
        }
        let members = members.into_iter().collect::<Checked<_>>()?;
        Ok(Value::new(ty, Data::Parts(members)))
    }

    /// What `Default` gives for `ty`.
    pub(super) fn default_value(&mut self, ty: &Layout, written: &dyn ToTokens) -> Checked<Value> {
        let problem = match ty {
            Layout::Int(_) | Layout::Bool => return Ok(Value::computed(ty.clone(), Expr::Const(0))),
            Layout::Option(_) => return self.coerce(Value::none(), ty, written),
            Layout::Array(element, _) => {
                let item = self.default_value(element, written)?;
                return Ok(self.repeated(self.canonical(ty), item));
            }
            Layout::Enum(known) => match self.enum_of(known).default {
                Some(code) => return Ok(Value::computed(ty.clone(), Expr::Const(code))),
                None => "it needs a `#[default]` variant, and a `#[game]` module round it",
            },
            Layout::Struct(known) if !self.derives(&known.name, "Default") => {
                "it needs `#[derive(Default)]`, which on the game's struct goes below `#[game]`"
            }
            Layout::Tuple(_) | Layout::Struct(_) => {
                let members = ty.members().into_iter().map(|member| self.default_value(member, written));
                return Ok(Value::new(ty.clone(), Data::Parts(members.collect::<Checked<_>>()?)));
            }
            _ => "declare the type",
        };
        let message =
            format!("the rules cannot see the default of `{ty}`; {problem}, or else write the value out");
        Err(self.error(written, message))
    }
}
