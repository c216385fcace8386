//! The typed tree: what `check` makes of a description, and all that `lower` reads of it.
//!
//! Names are resolved to numbers, sugar is gone, and every expression has a type. A shared reference is its value.

mod clauses;
mod integers;
mod layouts;
mod types;

pub use clauses::*;
pub use integers::{Edge, Marks};
pub use types::{Form, Member, Named, Trait, Ty, Types, Variant};

use crate::diagnostic::Location;
use crate::ir::{Comparison, Question};
use crate::lists::List;
use crate::types::Layout;
use foregone_engine::model::arithmetic::Operator;
use foregone_engine::model::layout::Constant;
use foregone_engine::model::rules::Status;

/// A variable. No two in a game have the same number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Local(pub usize);

impl Local {
    /// `self` in a clause.
    pub const POSITION: Self = Self(0);
}

/// Names a [`Kind::Labelled`], or the end of a function.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Target(pub usize);

/// What expressions refer to by number.
#[derive(Default)]
pub struct Tree {
    pub types: Types,
    /// The name of each variable.
    pub locals: Vec<String>,
    pub functions: Vec<Function>,
    pub closures: Vec<Closure>,
    pub constants: Vec<(Layout, Constant)>,
    /// Words for faults, which the second operand of `Fit` or of `Extreme` numbers.
    pub roles: Vec<String>,
}

pub struct Expr {
    pub kind: Kind,
    pub ty: Ty,
    pub at: Location,
}

/// The first six are *places*: they say where a value is, and only a [`Copy`](Self::Copy) takes it from there.
pub enum Kind {
    Local(Local),
    Param(usize),
    Member(Box<Expr>, usize),
    /// The name is the array's, for a fault. The library gives none, and sees to its bounds itself.
    Index(Box<Expr>, Box<Expr>, Option<String>),
    Slice(Box<Expr>, Box<Range>, Option<String>),
    /// What a `&mut` leads to.
    Deref(Box<Expr>),

    Copy(Box<Expr>),
    /// `&mut place`.
    Borrow(Box<Expr>),
    /// An integer, a `bool` or a `char`.
    Number(i128),
    /// An index into [`Tree::constants`].
    Constant(usize),
    /// A tuple, a struct or this variant: its members by number, in the order written, and the value after `..`.
    Compose(usize, Vec<(usize, Expr)>, Option<Box<Expr>>),
    Array(Vec<Expr>),
    Repeat(Box<Expr>),
    Range(Box<Range>),
    /// An index into [`Tree::closures`].
    Closure(usize),

    /// The location is the operator's.
    Operate(Operator, Box<Expr>, Box<Expr>, Location),
    Not(Box<Expr>),
    Cast(Box<Expr>),
    Compare(Comparison, Box<Expr>, Box<Expr>),
    /// `||` if true, `&&` if false.
    Junction(bool, Vec<Expr>),
    /// A condition whose names the code that it guards can see.
    Let(Box<Test>, Box<Expr>),
    Assign(Box<Expr>, Box<Expr>),
    /// `op=`, with the type of the operation.
    Update(Operator, Box<Expr>, Box<Expr>, Ty),

    /// Its value is that of the last.
    Block(Vec<Expr>),
    /// A `let` statement, with its value and its `else`.
    Bind(Box<Test>, Box<Expr>, Option<Box<Expr>>),
    /// `let name;`
    Declare(Local, Ty),
    /// The value that goes with the first condition that holds. The last is `true`.
    If(Vec<(Expr, Expr)>),
    /// Whether the arms cover all that a slot can hold comes last.
    Match(Box<Expr>, Vec<(Test, Expr)>, bool),
    For(Box<Test>, Box<Expr>, Box<Expr>),
    /// Without a condition, a `loop`.
    While(Option<Box<Expr>>, Box<Expr>),
    Labelled(Target, Box<Expr>),
    Jump(Target, Box<Expr>),
    /// Stops with this text, in which `{value}` stands for the integer.
    Fault(String, Option<Box<Expr>>),

    /// An index into [`Tree::functions`].
    Call(usize, Vec<Expr>),
    /// A call of a closure.
    Apply(Box<Expr>, Vec<Expr>),
    Primitive(Primitive, Vec<Expr>),
    /// A verdict, with the player that it names and the score.
    Verdict(Status, Option<Box<Expr>>, Option<Box<Expr>>),
}

pub struct Range {
    pub start: Option<Expr>,
    pub end: Option<Expr>,
    pub is_inclusive: bool,
}

/// What the library and the clauses are built on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Primitive {
    /// An operator that goes by its operands' values.
    Exact(Operator),
    /// An operator on bits, whose result is cut to its type.
    Wrapping(Operator),
    /// A count of the bits in its operand's type.
    Bits(Operator),
    /// Its operand, which must fit the type of the result.
    Fit,
    /// An `Option` of its operand, if that fits.
    TryFit,
    Default,
    /// The `Ordering` of two values by `Ord`, and the `Option` of one by `PartialOrd`.
    Order,
    PartialOrder,
    /// Whether the first is the less by `Ord`, and whether `sort` puts it first.
    IsLess,
    SortsBefore,
    /// The `min` or `max` of a sequence, which is unwrapped unless it is used as an `Option`.
    Extreme,
    /// An array whose items a closure gives.
    Generate,
    /// Its operand, as the type of the result.
    Reinterpret,
    Flattened,
    Len,
    Items,
    /// The same, from a copy of any array that could be assigned meanwhile.
    Detached,
    Repeated,
    /// Whether any item of a sequence can be read without those before it.
    IsIndexed,
    /// Whether it treats each item alone.
    IsItemwise,
    /// Whether a variable can hold its items.
    IsStorable,
    /// Refuses a sequence whose closures change something outside it.
    Undisturbing,
    Count,
    Map,
    Filter,
    FilterMap,
    TakeWhile,
    MapWhile,
    Flatten,
    Take,
    Rev,
    /// These four take indexed sequences.
    Skip,
    StepBy,
    Zip,
    Cycle,
    Chain,
    PlayAgain,
    Gain,
    Weight,
    Split,
    Ask(Question),
    /// In a query: how many moves, of those that the first operand numbers, lead to where the second holds.
    /// If true, it stops at the first.
    CountMoves(bool),
}

/// Patterns of which one must match, and then a guard that must hold. All bind the same variables.
pub struct Test {
    pub alternatives: Vec<Pattern>,
    pub guard: Option<Expr>,
    /// If there are several, those variables with whether each is mutable, and a tuple of their types.
    pub names: Option<(Vec<(Local, bool)>, Ty)>,
}

#[derive(Clone)]
pub enum Pattern {
    Any,
    Bind(Local, Ty, Binding, Box<Pattern>),
    /// Integers or `bool`s, both ends included.
    Range(i128, i128),
    /// Alternatives that bind nothing.
    Either(Vec<Pattern>),
    /// One for each member of a tuple or a struct, or of the variant with this number.
    Parts(Option<usize>, Vec<Pattern>),
    /// The items of an array or a list. The one with this number is for all that the others leave.
    Items(Vec<Pattern>, Option<usize>),
}

/// How a name in a pattern gets its value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Binding {
    Copy,
    Mutable,
    /// It stands for the value where that lies, which nothing changes meanwhile.
    View,
    /// It is a `&mut` to it.
    Borrow,
}

pub struct Function {
    pub name: String,
    pub at: Location,
    pub parameters: Vec<(Test, Ty)>,
    pub result: Ty,
    /// `None` while it is being checked, and if it has an error.
    pub body: Option<Expr>,
    /// Where `return` goes.
    pub end: Target,
    /// Whether it is written out at each call, since it is the library's or changes the position.
    pub is_inlined: bool,
}

#[derive(Default)]
pub struct Closure {
    pub parameters: Vec<Test>,
    /// `None` if it is never called.
    pub body: Option<Expr>,
    /// The variables outside it that it names.
    pub captures: Vec<Local>,
    /// Those of them of which it has copies of its own.
    pub moved: Vec<Local>,
    /// Those of them that it changes.
    pub changed: Vec<Local>,
}

impl Expr {
    pub fn is_place(&self) -> bool {
        use Kind::{Deref, Index, Local, Member, Param, Slice};
        matches!(self.kind, Local(_) | Param(_) | Member(..) | Index(..) | Slice(..) | Deref(_))
    }

    /// The place that it copies, or else itself.
    pub fn uncopied(&self) -> &Self {
        if let Kind::Copy(place) = &self.kind { place } else { self }
    }

    /// Whether it is a condition that binds names.
    pub fn binds(&self) -> bool {
        match &self.kind {
            Kind::Junction(false, parts) => parts.any(Self::binds),
            other => matches!(other, Kind::Let(..)),
        }
    }
}

impl Function {
    /// The patterns of its parameters.
    pub fn tests(&self) -> Vec<&Test> {
        self.parameters.mapped(|(test, _)| test)
    }
}

impl Pattern {
    /// A name alone.
    pub fn name(variable: Local, ty: Ty, binding: Binding) -> Self {
        Self::Bind(variable, ty, binding, Box::new(Self::Any))
    }
}

impl Test {
    pub fn of(pattern: Pattern) -> Self {
        Self { alternatives: vec![pattern], guard: None, names: None }
    }
}
