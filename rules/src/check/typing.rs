//! When two types agree, and making a value suit the type that is wanted of it.
//!
//! All integers agree, since the rules compute in `i64`. So do the ways in which fields code one enum.

use super::value::{Data, Maybe, Value};
use super::{Checked, Checker};
use crate::types::{IntType, Layout};
use foregone_engine::model::layout::Field;
use quote::ToTokens;

pub(super) fn is_unit(ty: &Layout) -> bool {
    matches!(ty, Layout::Tuple(members) if members.is_empty())
}

/// Whether an expression of this type gives nothing to work with.
pub(super) fn is_valueless(ty: &Layout) -> bool {
    is_unit(ty) || *ty == Layout::Never
}

pub(super) fn holds_lists(ty: &Layout) -> bool {
    ty.holds(&|inner| matches!(inner, Layout::List(_) | Layout::Str))
}

/// Whether part of the type is yet to be found, as in that of a bare `None`.
pub(super) fn has_holes(ty: &Layout) -> bool {
    ty.holds(&|inner| *inner == Layout::Never)
}

/// The type of the items of an array, a list or a string.
pub(super) fn item_type(ty: &Layout) -> Option<&Layout> {
    match ty {
        Layout::Array(item, _) | Layout::List(item) => Some(item),
        Layout::Str => Some(&Layout::Int(IntType::U8)),
        _ => None,
    }
}

pub(super) fn payload_type(ty: &Layout) -> Option<&Layout> {
    if let Layout::Option(optional) = ty { Some(&optional.payload) } else { None }
}

/// `ty`, with `change` applied to each type directly inside it. An `Option` gets the usual `None`.
pub(super) fn map_inner(ty: &Layout, change: &mut dyn FnMut(&Layout) -> Layout) -> Layout {
    match ty {
        Layout::Array(element, len) => Layout::array(change(element), *len),
        Layout::List(item) => Layout::list(change(item)),
        Layout::Option(optional) => Layout::option(change(&optional.payload)),
        Layout::Tuple(members) => Layout::Tuple(members.iter().map(change).collect()),
        Layout::Struct(known) => {
            let fields = known.fields.iter().map(|field| Field::new(&field.name, change(&field.layout)));
            Layout::structure(&known.name, fields.collect())
        }
        other => other.clone(),
    }
}

/// The type that suits both, if there is one. It is coded as `have` is, and has the integer types of `wanted`.
pub(super) fn unified(have: &Layout, wanted: &Layout) -> Option<Layout> {
    Some(match (have, wanted) {
        (Layout::Never, known) | (known, Layout::Never) => known.clone(),
        (Layout::Int(_), Layout::Int(IntType::UNTYPED)) => have.clone(),
        (Layout::Int(_), Layout::Int(_)) | (Layout::Bool, Layout::Bool) | (Layout::Str, Layout::Str) => {
            wanted.clone()
        }
        (Layout::Enum(left), Layout::Enum(right)) if left.name == right.name => have.clone(),
        (Layout::Struct(left), Layout::Struct(right)) if left.name == right.name => have.clone(),
        (Layout::Array(left, len), Layout::Array(right, other)) if len == other => {
            Layout::array(unified(left, right)?, *len)
        }
        (Layout::List(left), Layout::List(right)) => Layout::list(unified(left, right)?),
        (Layout::Tuple(left), Layout::Tuple(right)) if left.len() == right.len() => Layout::Tuple(
            left.iter().zip(right).map(|(left, right)| unified(left, right)).collect::<Option<_>>()?,
        ),
        (Layout::Option(left), Layout::Option(right)) => {
            let payload = unified(&left.payload, &right.payload)?;
            if has_holes(have) { Layout::option(payload) } else { Layout::option_with(payload, &left.none) }
        }
        _ => return None,
    })
}

/// Whether equal values of these two types, which agree, have equal slots.
pub(super) fn is_coded_alike(left: &Layout, right: &Layout) -> bool {
    match (left, right) {
        (Layout::Enum(left), Layout::Enum(right)) => left.variants == right.variants,
        (Layout::Array(left, _), Layout::Array(right, _)) => is_coded_alike(left, right),
        (Layout::Option(left), Layout::Option(right)) => {
            left.none == right.none && is_coded_alike(&left.payload, &right.payload)
        }
        _ => left.members().into_iter().zip(right.members()).all(|(left, right)| is_coded_alike(left, right)),
    }
}

/// A type as a message names it.
pub(super) fn describe(ty: &Layout) -> String {
    match ty {
        Layout::Int(_) => "an integer".into(),
        _ if is_valueless(ty) => "no value".into(),
        other => format!("`{other}`"),
    }
}

impl Checker<'_> {
    /// `ty` as variables hold it: in the enums' own codes, and with the usual `None`.
    pub(super) fn canonical(&self, ty: &Layout) -> Layout {
        match ty {
            Layout::Enum(known) => self.enum_of(known).layout(),
            _ => map_inner(ty, &mut |inner| self.canonical(inner)),
        }
    }

    /// `value` with the type `wanted`, or else given back.
    pub(super) fn converted(&mut self, value: Value, wanted: &Layout) -> Result<Value, Box<Value>> {
        match (&value.ty, wanted, &value.data) {
            (_, Layout::Never, _) => Ok(value),
            (Layout::Never, ..) => Ok(self.blank(wanted)),
            (Layout::Array(..), Layout::List(_), _) => {
                let slice = self.slice_of(&value);
                let item = item_type(&value.ty).cloned().unwrap_or(Layout::Never);
                let list = Value { ty: Layout::list(item), data: Data::Slice(Box::new(slice)), ..value };
                self.converted(list, wanted)
            }
            (Layout::Tuple(_), Layout::Tuple(types), Data::Parts(members))
                if members.len() == types.len() =>
            {
                let members =
                    members.iter().zip(types).map(|(member, ty)| self.converted(member.clone(), ty).ok());
                members.collect::<Option<_>>().map(Value::tuple).ok_or_else(|| Box::new(value))
            }
            (_, Layout::Option(optional), Data::Maybe(maybe)) => {
                let Maybe { is_some, payload } = (**maybe).clone();
                let payload = self.converted(payload, &optional.payload).map_err(|_| Box::new(value))?;
                Ok(Value::maybe(is_some, payload))
            }
            _ => match unified(&value.ty, wanted) {
                Some(ty) if has_holes(&value.ty) && ty != value.ty && value.is_storable() => {
                    let copy = self.temporary("items", &ty);
                    self.store(&copy, value);
                    Ok(copy)
                }
                Some(ty) => Ok(Value { ty, ..value }),
                None => Err(Box::new(value)),
            },
        }
    }

    /// A value of type `ty` that is never read.
    fn blank(&mut self, ty: &Layout) -> Value {
        match ty {
            _ if is_unit(ty) => Value::UNIT,
            _ if super::value::is_scalar(ty) => Value { ty: ty.clone(), ..Value::NEVER },
            _ => self.temporary("unreachable", ty),
        }
    }

    /// Requires `value`, written as `written`, to have the type `wanted`.
    pub(super) fn coerce(&mut self, value: Value, wanted: &Layout, written: &dyn ToTokens) -> Checked<Value> {
        let found = match self.converted(value, wanted) {
            Ok(value) => return Ok(value),
            Err(found) => found,
        };
        let mend = match (wanted, &found.ty) {
            _ if matches!(found.data, Data::Sequence(_)) => {
                "; end it with `sum`, `count`, `any` or the like, or loop over it with `for`"
            }
            _ if found.is_lazy() => "; call it",
            (Layout::Bool, Layout::Int(_)) => "; compare it, as in `x != 0`",
            (Layout::Bool, Layout::Enum(_)) => {
                "; compare it with `==`, and choose another variant with `if` or `match`"
            }
            (Layout::Int(_), Layout::Bool | Layout::Enum(_)) => "; convert it with `as i64`",
            (Layout::Bool, unit) if is_unit(unit) => {
                "; `=` assigns and `==` compares, and a block's last line takes no `;`"
            }
            (_, unit) if is_unit(unit) => "; a block's last line takes no `;`, and an `if` needs an `else`",
            (unit, _) if is_unit(unit) => "; to change a field, assign it with `=`, `+=` and the like",
            (Layout::Option(optional), found) if unified(found, &optional.payload).is_some() => {
                "; wrap it in `Some(…)`"
            }
            (_, Layout::Option(optional)) if unified(&optional.payload, wanted).is_some() => {
                "; take the value out with `unwrap`, `unwrap_or` or `if let`"
            }
            (Layout::Array(..), Layout::List(_)) => {
                "; a list has no fixed length, so take its items one by one, as in `std::array::from_fn(|i| list[i])`"
            }
            (Layout::List(_), Layout::Str) => "; add `.as_bytes()`",
            _ => "",
        };
        let wanted = if is_unit(wanted) { "a statement".into() } else { describe(wanted) };
        Err(self.error(written, format!("expected {wanted}, found {}{mend}", describe(&found.ty))))
    }
}
