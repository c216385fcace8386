//! Values that may hold lists, and so are no flat row of slots.

use super::Optional;
use crate::support::lists::mapped;
use alloc::vec;
use alloc::vec::Vec;

/// The value of a param or a constant.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Constant {
    /// One slot: an integer, a `bool`, a variant or a packed `Option`.
    Scalar(i64),
    /// A list, or the bytes of a string.
    List(Vec<Constant>),
    /// Values that lie side by side: an array, a tuple, a struct, or an `Option`'s tag and payload.
    /// Only the order of their slots matters, not how groups nest.
    Group(Vec<Constant>),
}

impl Constant {
    /// The value with these slots, of a type that is one slot if `is_scalar`.
    pub fn from_slots(slots: &[i64], is_scalar: bool) -> Self {
        match slots {
            [only] if is_scalar => Self::Scalar(*only),
            _ => Self::Group(mapped(slots, &|&slot| Self::Scalar(slot))),
        }
    }

    /// The bytes of a string.
    pub fn bytes(bytes: &[u8]) -> Self {
        Self::List(mapped(bytes, &|&byte| Self::Scalar(byte.into())))
    }

    /// What stands in each of its slots: a scalar or a list.
    pub fn slots(&self) -> Vec<&Self> {
        let mut slots = Vec::new();
        self.push_slots(&mut slots);
        slots
    }

    pub(crate) fn push_slots<'a>(&'a self, slots: &mut Vec<&'a Self>) {
        let Self::Group(members) = self else { return slots.push(self) };
        for member in members {
            member.push_slots(slots);
        }
    }
}

impl Optional {
    /// `Some(payload)`, or `None`.
    pub fn constant(&self, payload: Option<Constant>) -> Constant {
        match payload {
            None => Constant::from_slots(&self.none, self.is_packed()),
            Some(payload) if self.is_packed() => payload,
            Some(payload) => Constant::Group(vec![Constant::Scalar(1), payload]),
        }
    }
}
