//! The lowered values of expressions.

use super::closures::Closure;
use super::sequences::Sequence;
use crate::ir::{Base, Expr, Place};
use crate::types::{IntType, Layout};
use std::rc::Rc;

/// The type that the context expects, where an expression cannot tell its own.
pub(super) type Hint<'a> = Option<&'a Layout>;

/// Converts between an enum's codes and those of a field that lists its variants in another order.
#[derive(Clone, Copy)]
pub(super) struct Recoding {
    /// The constant table from the field's codes to the enum's.
    pub on_load: usize,
    /// The table back.
    pub on_store: usize,
    /// The index of code 0 in both: 1 if they begin with `None`.
    pub origin: i64,
}

/// Where a value is.
#[derive(Clone)]
pub(super) enum Data {
    /// One slot, in the enum's own codes.
    Computed(Expr),
    /// Laid out as its type says. Unless it is one slot, its offset cannot change or fault.
    Stored(Place, Option<Recoding>),
    /// The frozen members of a tuple or a struct.
    Parts(Vec<Value>),
    Maybe(Box<Maybe>),
    Slice(Box<Slice>),
    Closure(Rc<Closure>),
    Sequence(Rc<Sequence>),
}

/// An `Option` in two frozen parts. The payload may be read only if there is one.
#[derive(Clone)]
pub(super) struct Maybe {
    pub is_some: Expr,
    pub payload: Value,
}

/// A run of items, at a frozen place and of a frozen length.
#[derive(Clone)]
pub(super) struct Slice {
    pub first: Place,
    pub len: Expr,
    /// The most items that it can have, unless it lies in a list param.
    pub capacity: Option<usize>,
}

/// Whose a value is, which decides whether it may be assigned.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Owner {
    /// It is a temporary.
    Nobody,
    /// An index into the variables in scope.
    Local(usize),
    Field(usize),
    /// `self` as a whole.
    Position,
    Param(usize),
    /// It is a `&mut` itself, so binding it copies nothing.
    Reference,
    /// It lies behind a `&mut`.
    Borrower,
}

#[derive(Clone)]
pub(super) struct Value {
    pub ty: Layout,
    pub data: Data,
    pub owner: Owner,
    /// Whether it is an array only because its length is known. To Rust it is a slice.
    pub is_slice: bool,
}

/// Whether a value of type `ty` is one `i64` in the IR, as opposed to an array of them.
pub(super) fn is_scalar(ty: &Layout) -> bool {
    !ty.is_group()
}

/// The length of a variable of type `ty`, unless it is a scalar.
pub(super) fn variable_len(ty: &Layout) -> Option<usize> {
    (!is_scalar(ty)).then(|| ty.size())
}

pub(super) fn look_up(table: usize, index: Expr) -> Expr {
    Expr::Load(Place { base: Base::Table(table), offset: Box::new(index) })
}

impl Recoding {
    pub fn apply(self, table: usize, code: Expr) -> Expr {
        look_up(table, Expr::offset(code, Expr::Const(self.origin)))
    }
}

impl Value {
    pub const UNIT: Self = Self::new(Layout::UNIT, Data::Parts(Vec::new()));
    pub const NEVER: Self = Self::new(Layout::Never, Data::Computed(Expr::Const(0)));

    pub const fn new(ty: Layout, data: Data) -> Self {
        Self { ty, data, owner: Owner::Nobody, is_slice: false }
    }

    pub fn computed(ty: Layout, expr: Expr) -> Self {
        Self::new(ty, Data::Computed(expr))
    }

    pub fn integer(ty: IntType, expr: Expr) -> Self {
        Self::computed(Layout::Int(ty), expr)
    }

    pub fn truth(holds: Expr) -> Self {
        Self::computed(Layout::Bool, holds)
    }

    /// A value in a place that uses the enums' own codes.
    pub fn stored(ty: Layout, place: impl Into<Place>) -> Self {
        Self::new(ty, Data::Stored(place.into(), None))
    }

    /// A tuple of frozen members.
    pub fn tuple(members: Vec<Self>) -> Self {
        let ty = Layout::Tuple(members.iter().map(|member| member.ty.clone()).collect());
        Self::new(ty, Data::Parts(members))
    }

    /// An `Option` of frozen parts.
    pub fn maybe(is_some: Expr, payload: Self) -> Self {
        Self::new(Layout::option(payload.ty.clone()), Data::Maybe(Box::new(Maybe { is_some, payload })))
    }

    /// `None`, of a type that is yet to be found.
    pub fn none() -> Self {
        Self::maybe(Expr::Const(0), Self::NEVER)
    }

    pub fn owned_by(self, owner: Owner) -> Self {
        Self { owner, ..self }
    }

    /// The value as it leaves the scope of its variables, or is handed on: only a `&mut` can still be assigned.
    pub fn released(self) -> Self {
        if self.is_reference() { self } else { self.owned_by(Owner::Nobody) }
    }

    /// The place that a `&mut` leads to. Any other value stays as it is.
    pub fn dereferenced(self) -> Self {
        if self.is_reference() { self.owned_by(Owner::Borrower) } else { self }
    }

    pub fn is_reference(&self) -> bool {
        self.owner == Owner::Reference
    }

    /// Whether it is a closure or a sequence, which exist only while checking.
    pub fn is_lazy(&self) -> bool {
        matches!(self.data, Data::Closure(_) | Data::Sequence(_))
    }

    /// Whether a variable can hold it. Other values are views of something that lies elsewhere.
    pub fn is_storable(&self) -> bool {
        match &self.data {
            _ if self.is_reference() => false,
            // A list in a constant table is an index into that table, and means nothing outside it.
            Data::Stored(Place { base: Base::Table(_), .. }, _) => !super::typing::holds_lists(&self.ty),
            Data::Computed(_) | Data::Stored(..) => true,
            Data::Parts(members) => members.iter().all(Self::is_storable),
            Data::Maybe(maybe) => maybe.payload.is_storable(),
            Data::Slice(_) | Data::Closure(_) | Data::Sequence(_) => false,
        }
    }

    /// Its integer type, if it has one.
    pub fn int_type(&self) -> IntType {
        if let Layout::Int(ty) = self.ty { ty } else { IntType::UNTYPED }
    }

    /// The one slot of a scalar.
    pub fn into_expr(self) -> Expr {
        match self.data {
            Data::Computed(expr) => expr,
            Data::Stored(place, None) => Expr::Load(place),
            Data::Stored(place, Some(recoding)) => recoding.apply(recoding.on_load, Expr::Load(place)),
            Data::Maybe(maybe) => Expr::select(maybe.is_some, maybe.payload.into_expr(), Expr::Const(-1)),
            Data::Parts(_) | Data::Slice(_) | Data::Closure(_) | Data::Sequence(_) => Expr::Const(0),
        }
    }

    pub fn expr(&self) -> Expr {
        self.clone().into_expr()
    }
}
