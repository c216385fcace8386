//! The lowered values of expressions.
//!
//! An expression of the IR is *frozen* if it can be used later and more than once: it cannot fault, and nothing that it
//! reads will change.

use super::sequences::Sequence;
use crate::ir::{Expr, Place};
use crate::tree::Local;
use crate::types::{IntType, Layout};
use foregone_engine::support::lists::all;
use std::rc::Rc;

pub const LEAST: i128 = i64::MIN as i128;
pub const GREATEST: i128 = i64::MAX as i128;
pub const GREATEST_WORD: i128 = u64::MAX as i128;

/// An integer, a `bool` or the code of a variant, with bounds on it.
///
/// The bounds lie within those of `i64` or of `u64`, and so say how the 64 bits of the expression are read.
#[derive(Clone)]
pub struct Int {
    pub expr: Expr,
    pub min: i128,
    pub max: i128,
}

#[derive(Clone)]
pub enum Value {
    Int(Int),
    /// Laid out in slots. Unless it is an [`Int`] there, its offset is frozen.
    Stored(Place, Rc<Layout>),
    /// The frozen members of a tuple or a struct, or items of an array.
    Parts(Vec<Value>),
    /// An `Option` or an enum with data: its frozen code, and the members of each variant that it may be.
    Variant(Int, Vec<Option<Vec<Value>>>),
    Slice(Rc<Slice>),
    /// A `&mut`, with the place that it leads to.
    Ref(Box<Value>),
    /// An index into the tree's closures, and what it has captured.
    Closure(usize, Rc<Vec<(Local, Value)>>),
    Sequence(Rc<Sequence>),
}

/// A run of items, at a frozen place and of a frozen length.
#[derive(Clone)]
pub struct Slice {
    pub first: Place,
    pub len: Int,
    pub item: Rc<Layout>,
}

impl Int {
    pub fn new(expr: Expr, min: i128, max: i128) -> Self {
        match expr {
            Expr::Const(bits) if max > GREATEST => Self::constant((bits as u64).into()),
            Expr::Const(value) => Self::constant(value.into()),
            _ => Self { expr, min, max },
        }
    }

    pub const fn constant(value: i128) -> Self {
        Self { expr: Expr::Const(value as i64), min: value, max: value }
    }

    pub fn signed(expr: Expr) -> Self {
        Self::new(expr, LEAST, GREATEST)
    }

    pub fn truth(holds: Expr) -> Self {
        Self::new(holds, 0, 1)
    }

    /// Any value that Rust's type `ty` has.
    pub fn of_type(expr: Expr, ty: IntType) -> Self {
        Self::new(expr, ty.least(), ty.greatest())
    }

    /// Whether it may be above `i64::MAX`, so that its bits are read without a sign.
    pub fn is_word(&self) -> bool {
        self.max > GREATEST
    }

    pub fn lies_in(&self, min: i128, max: i128) -> bool {
        min <= self.min && self.max <= max
    }

    pub fn known(&self) -> Option<i128> {
        if let Expr::Const(_) = self.expr { Some(self.min) } else { None }
    }

    /// The same value, worked out by `expr`.
    pub fn by(&self, expr: Expr) -> Self {
        Self::new(expr, self.min, self.max)
    }
}

impl Value {
    pub const UNIT: Self = Self::Parts(Vec::new());

    pub fn truth(holds: Expr) -> Self {
        Self::Int(Int::truth(holds))
    }

    /// `Some(payload)` if the frozen `is_some` holds.
    pub fn option(is_some: Int, payload: Self) -> Self {
        Self::Variant(is_some, vec![Some(Vec::new()), Some(vec![payload])])
    }

    pub fn stored(place: impl Into<Place>, layout: Layout) -> Self {
        Self::Stored(place.into(), Rc::new(layout))
    }

    /// The place that a `&mut` leads to. Any other value is itself.
    pub fn referent(&self) -> &Self {
        if let Self::Ref(place) = self { place.referent() } else { self }
    }

    /// Whether it is an [`Int`], here or in a slot.
    pub fn is_int(&self) -> bool {
        match self {
            Self::Stored(_, layout) => matches!(**layout, Layout::Int(_) | Layout::Bool | Layout::Enum(_)),
            other => matches!(other, Self::Int(_)),
        }
    }
}

/// The length of a variable that has this layout, unless it is one value.
pub fn variable_len(layout: &Layout) -> Option<usize> {
    if layout.is_group() { Some(layout.size().max(1)) } else { None }
}

/// Whether equal values have equal slots in these two layouts.
pub fn is_coded_alike(left: &Layout, right: &Layout) -> bool {
    use Layout::{Array, Bool, Enum, Int, Option, Struct, Tagged, Tuple};
    let are_members_alike = || {
        let [own, others] = [left.members(), right.members()];
        all(0..own.len().min(others.len()), &|at| is_coded_alike(own[at], others[at]))
    };
    match (left, right) {
        (Int(own), Int(other)) => own.coding == other.coding,
        (Bool, Bool) => true,
        (Enum(own), Enum(other)) => own.variants == other.variants,
        (Array(own, len), Array(other, other_len)) => len == other_len && is_coded_alike(own, other),
        (Option(own), Option(other)) => {
            own.none == other.none && is_coded_alike(&own.payload, &other.payload)
        }
        (Tagged(own), Tagged(other)) => own.blank == other.blank && are_members_alike(),
        (Tuple(_), Tuple(_)) | (Struct(_), Struct(_)) => are_members_alike(),
        (Layout::List(own), Layout::List(other)) => is_coded_alike(own, other),
        _ => left == right,
    }
}
