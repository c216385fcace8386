//! Values that may hold lists, and so are no flat row of slots.

use super::Optional;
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
            _ => Self::Group(slots.iter().copied().map(Self::Scalar).collect()),
        }
    }

    /// The bytes of a string.
    pub fn bytes(bytes: &[u8]) -> Self {
        Self::List(bytes.iter().map(|&byte| Self::Scalar(byte.into())).collect())
    }

    /// What stands in each of its slots: a scalar or a list.
    pub fn slots(&self) -> Vec<&Self> {
        match self {
            Self::Group(members) => members.iter().flat_map(Self::slots).collect(),
            Self::Scalar(_) | Self::List(_) => vec![self],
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
