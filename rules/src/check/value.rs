//! The types of expressions, and their lowered values.

use super::{Checked, Checker};
use crate::diagnostic::{plain, suggest};
use crate::ir::{Base, Expr, Place};
use crate::types::Layout;
use quote::ToTokens;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Ty {
    Int,
    Bool,
    /// An index into the enums of the symbols.
    Enum(usize),
    Array(Box<Ty>, usize),
    List(Box<Ty>),
    Unit,
    /// Of `return`, `break`, `continue` and `split`.
    Never,
}

/// Converts between an enum's codes and those of a field that lists its variants in another order.
/// Both are indices of constant tables.
#[derive(Debug, Clone, Copy)]
pub(super) struct Recoding {
    pub on_load: usize,
    pub on_store: usize,
}

#[derive(Debug, Clone)]
pub(super) enum Data {
    Computed(Expr),
    /// Arrays are always stored, at an offset that cannot change or fault.
    Stored(Place, Option<Recoding>),
}

#[derive(Debug, Clone)]
pub(super) struct Value {
    pub ty: Ty,
    pub data: Data,
}

impl Ty {
    pub fn size(&self) -> usize {
        match self {
            Self::Array(element, len) => element.size() * len,
            _ => 1,
        }
    }

    /// How many values it holds, if it is an array.
    pub fn array_size(&self) -> Option<usize> {
        matches!(self, Self::Array(..)).then(|| self.size())
    }

    /// Whether one is a list of integers or `bool`s, and the other a list or an array of the same.
    pub fn compares_by_items(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::List(item), Self::List(other) | Self::Array(other, _))
            | (Self::Array(other, _), Self::List(item)) => {
                item == other && matches!(**item, Self::Int | Self::Bool)
            }
            _ => false,
        }
    }

    /// The type inside all nested arrays.
    pub fn innermost(&self) -> &Self {
        match self {
            Self::Array(element, _) => element.innermost(),
            other => other,
        }
    }
}

impl Value {
    pub const UNIT: Self = Self { ty: Ty::Unit, data: Data::Computed(Expr::Const(0)) };
    pub const NEVER: Self = Self { ty: Ty::Never, data: Data::Computed(Expr::Const(0)) };

    pub fn computed(ty: Ty, expr: Expr) -> Self {
        Self { ty, data: Data::Computed(expr) }
    }

    pub fn stored(ty: Ty, place: impl Into<Place>) -> Self {
        Self { ty, data: Data::Stored(place.into(), None) }
    }

    /// The value itself, or the first one of an array.
    pub fn into_expr(self) -> Expr {
        match self.data {
            Data::Computed(expr) => expr,
            Data::Stored(place, None) => Expr::Load(place),
            Data::Stored(place, Some(recoding)) => look_up(recoding.on_load, Expr::Load(place)),
        }
    }

    /// The part of an array that has type `ty` and begins `offset` values in.
    pub fn part(&self, ty: Ty, offset: Expr) -> Self {
        match &self.data {
            Data::Stored(place, recoding) => {
                Self { ty, data: Data::Stored(place.shifted(offset), *recoding) }
            }
            Data::Computed(expr) => Self::computed(ty, expr.clone()),
        }
    }

    /// One value of an array, counting through all its nested arrays.
    pub fn slot(&self, offset: Expr) -> Self {
        self.part(self.ty.innermost().clone(), offset)
    }
}

pub(super) fn look_up(table: usize, index: Expr) -> Expr {
    Expr::Load(Place { base: Base::Table(table), offset: Box::new(index) })
}

impl Checker<'_> {
    /// The type that a declaration stands for.
    pub(super) fn resolve(&mut self, declared: &Layout, written: &dyn ToTokens) -> Checked<Ty> {
        Ok(match declared {
            Layout::Int(_) => Ty::Int,
            Layout::Bool => Ty::Bool,
            Layout::Array(element, len) => Ty::Array(Box::new(self.resolve(element, written)?), *len),
            Layout::List(element) => Ty::List(Box::new(self.resolve(element, written)?)),
            Layout::Enum(known) => Ty::Enum(self.enum_named(&known.name, written)?),
            _ => Ty::Never,
        })
    }

    pub(super) fn read_type(&mut self, ty: &syn::Type) -> Checked<Ty> {
        let declared = self.recorded(crate::types::read(ty))?;
        self.resolve(&declared, ty)
    }

    pub(super) fn enum_named(&mut self, name: &str, written: &dyn ToTokens) -> Checked<usize> {
        let enums = &self.game.symbols.enums;
        if let Some(number) = enums.iter().position(|known| known.name == name) {
            return if enums[number].is_broken { Err(super::Reported) } else { Ok(number) };
        }
        let fallback =
            "the rules know only the enums of the struct's fields, by their `#[values]` or `#[turn]`";
        let mend = suggest(name, enums.iter().map(|known| &known.name), fallback);
        Err(self.error_once(written, format!("unknown type `{name}`; {mend}")))
    }

    /// The code of `Enum::Variant`.
    pub(super) fn variant(&mut self, owner: &syn::Ident, variant: &syn::Ident) -> Checked<Value> {
        let (number, name) = (self.enum_named(&plain(owner), owner)?, plain(variant));
        let known = &self.game.symbols.enums[number];
        match known.variants.iter().position(|listed| *listed == name) {
            Some(code) => Ok(Value::computed(Ty::Enum(number), Expr::Const(code as i64))),
            None => {
                let mend = suggest(&name, &known.variants, "add it to a field's `#[values]`");
                let message = format!("no field lists the variant `{}::{name}`; {mend}", known.name);
                Err(self.error_once(variant, message))
            }
        }
    }

    /// A type as a message names it.
    pub(super) fn describe(&self, ty: &Ty) -> String {
        match ty {
            Ty::Int => "an integer".into(),
            Ty::Unit | Ty::Never => "no value".into(),
            other => format!("`{}`", self.spell(other)),
        }
    }

    fn spell(&self, ty: &Ty) -> String {
        match ty {
            Ty::Int => "integer".into(),
            Ty::Bool => "bool".into(),
            Ty::Enum(number) => self.game.symbols.enums[*number].name.clone(),
            Ty::Array(element, len) => format!("[{}; {len}]", self.spell(element)),
            Ty::List(element) => format!("&[{}]", self.spell(element)),
            Ty::Unit | Ty::Never => "()".into(),
        }
    }

    /// Requires `value`, written as `written`, to have the type `wanted`.
    pub(super) fn coerce(&mut self, value: Value, wanted: &Ty, written: &dyn ToTokens) -> Checked<Value> {
        let mend = match (wanted, &value.ty) {
            _ if value.ty == *wanted => return Ok(value),
            (_, Ty::Never) => return Ok(Value { ty: wanted.clone(), ..value }),
            (Ty::Bool, Ty::Int) => "; compare it, as in `x != 0`",
            (Ty::Bool, Ty::Enum(_)) => {
                "; compare it with `==`, and choose another variant with `if` or `match`"
            }
            (Ty::Int, Ty::Bool) => "; convert it with `as i64`",
            (Ty::Bool, Ty::Unit) => "; `=` assigns and `==` compares, and a block's last line takes no `;`",
            (_, Ty::Unit) => "; a block's last line takes no `;`, and an `if` needs an `else`",
            (Ty::Unit, _) => "; to change a field, assign it with `=`, `+=` and the like",
            (Ty::List(_), Ty::Array(..)) => "; only params are lists, so declare this as an array `[T; N]`",
            (Ty::Array(..), Ty::List(_)) => "; a list has no fixed length, so take its items one by one",
            _ => "",
        };
        let wanted = if *wanted == Ty::Unit { "a statement".into() } else { self.describe(wanted) };
        Err(self.error(written, format!("expected {wanted}, found {}{mend}", self.describe(&value.ty))))
    }
}
