//! What checked rules are lowered to. Both back ends, bytecode and emitted Rust, start from here.
//!
//! Every value is an `i64`: a `bool` is 0 or 1, a variant is its code, a list is its index in the row of
//! params, and an array, a tuple or a struct is a run of values. Expressions change nothing, but may fault; their operands are
//! evaluated from left to right.

pub mod survey;

use crate::lists::List;
use foregone_engine::model::arithmetic::Operator;

/// How often a `while`, a `loop` or an open range may turn at one go.
pub const TURN_LIMIT: i64 = 1 << 24;

/// An index into [`Game::variables`](crate::game::Game::variables).
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Var(pub usize);

/// Names a [`Stmt::Block`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Label(pub usize);

/// An index into [`Game::sites`](crate::game::Game::sites): the tokens to blame for a fault.
pub type Site = usize;

/// A local variable, a binder or a helper's argument.
#[derive(Clone)]
pub struct Variable {
    /// For people who read the expansion; not unique.
    pub name: String,
    /// How many values it holds, if it is an array.
    pub len: Option<usize>,
    pub mutable: bool,
}

/// Something that holds values.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Base {
    Position,
    Var(Var),
    /// An index into [`Game::tables`](crate::game::Game::tables).
    Table(usize),
    /// The [row of params](foregone_engine::model::params).
    Params,
}

/// One value in a [`Base`]. The offset is in bounds, or faults.
#[derive(Clone)]
pub struct Place {
    pub base: Base,
    pub offset: Box<Expr>,
}

/// A relation between two integers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

/// What a query asks of the solved game about the current position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Question {
    Wins,
    Loses,
    Draws,
    IsOver,
    IsStart,
    Grundy,
    WinsIn,
    LosesIn,
    WinsWithin,
    LosesWithin,
    Lasts,
    /// Lists the positions after the numbered move, or after every move for -1, and counts them.
    Descend,
    /// Makes the numbered one of those the current position.
    Visit,
    /// Returns to the position that they were listed from.
    Ascend,
    Score,
    /// Gives the numerator for the next `ExpectedAbove`.
    Numerator,
    /// Takes the denominator.
    ExpectedAbove,
}

/// A computation without side effects.
#[derive(Clone)]
pub enum Expr {
    Const(i64),
    Load(Place),
    Apply(Operator, Box<Expr>, Box<Expr>, Site),
    Compare(Comparison, Box<Expr>, Box<Expr>),
    Not(Box<Expr>),
    /// Stops at the first that is false.
    All(Vec<Expr>),
    /// Stops at the first that is true.
    Any(Vec<Expr>),
    Select(Box<Expr>, Box<Expr>, Box<Expr>),
    /// The value, or the numbered check's fault unless it lies in `min..=max`.
    Within {
        value: Box<Expr>,
        min: i64,
        max: i64,
        check: u32,
        site: Site,
    },
    /// The value, or the numbered check's fault unless it lies in `0..len`.
    Index {
        value: Box<Expr>,
        len: Box<Expr>,
        check: u32,
        site: Site,
    },
    /// The numbered helper's result. If that is an array, this is the whole value of a `Let`.
    Call(usize, Vec<Expr>),
    /// A whole array, as an argument or a result.
    Whole(Var),
    /// Only in queries, and only as the whole value of a `Let`.
    Ask(Question, Box<Expr>),
}

/// A step of a function.
#[derive(Clone)]
pub enum Stmt {
    /// Declares a variable. A single value fills an array.
    Let(Var, Expr),
    /// Evaluates the value before the place.
    Assign(Place, Expr),
    If(Expr, Vec<Stmt>, Vec<Stmt>),
    /// Runs the body with the counter at each of `0..count`, where `count` is fixed and cannot fault.
    /// `binder` numbers the loops that lead to an `Offer`.
    Loop {
        counter: Var,
        count: Expr,
        binder: Option<usize>,
        body: Vec<Stmt>,
    },
    /// What is done with one value of the numbered binder, where its loops have state and so cannot be resumed
    /// part-way. `seen` has counted the values so far, so that a cursor can pass over those that it has dealt with.
    Turn {
        binder: usize,
        seen: Var,
        body: Vec<Stmt>,
    },
    /// Follows the loops of the numbered binder, if they may not end by running out. A cursor then starts them afresh.
    Rewind(usize),
    Block(Label, Vec<Stmt>),
    /// Leaves the block.
    Break(Label),
    Return(Expr),
    /// In a move, tries it with its binders as they stand. In `start`, gives the position as it stands.
    Offer,
}

/// A helper. Its body ends with a `Return`.
#[derive(Clone, Default)]
pub struct Function {
    pub name: String,
    pub arguments: Vec<Var>,
    /// How many values it returns, if it returns an array.
    pub result_len: Option<usize>,
    /// The longest chain of calls that begins with it: 1 if it calls nothing.
    pub call_depth: usize,
    pub body: Vec<Stmt>,
}

/// A truth value, with the statements that must run first.
#[derive(Clone)]
pub struct Condition {
    pub setup: Vec<Stmt>,
    pub holds: Expr,
}

impl Condition {
    /// One that needs no statements.
    pub const fn of(holds: Expr) -> Self {
        Self { setup: Vec::new(), holds }
    }
}

impl Stmt {
    /// The blocks directly inside it.
    pub fn blocks_mut(&mut self) -> Vec<&mut Vec<Self>> {
        match self {
            Self::If(_, then, otherwise) => vec![then, otherwise],
            Self::Loop { body, .. } | Self::Turn { body, .. } | Self::Block(_, body) => vec![body],
            Self::Let(..)
            | Self::Assign(..)
            | Self::Break(_)
            | Self::Return(_)
            | Self::Offer
            | Self::Rewind(_) => Vec::new(),
        }
    }
}

impl Comparison {
    /// Whether `left` stands in this relation to `right`.
    pub fn holds(self, left: i64, right: i64) -> bool {
        match self {
            Self::Equal => left == right,
            Self::NotEqual => left != right,
            Self::Less => left < right,
            Self::LessOrEqual => left <= right,
            Self::Greater => left > right,
            Self::GreaterOrEqual => left >= right,
        }
    }

    /// The relation that holds when this does not.
    pub fn negated(self) -> Self {
        match self {
            Self::Equal => Self::NotEqual,
            Self::NotEqual => Self::Equal,
            Self::Less => Self::GreaterOrEqual,
            Self::LessOrEqual => Self::Greater,
            Self::Greater => Self::LessOrEqual,
            Self::GreaterOrEqual => Self::Less,
        }
    }
}

impl Place {
    /// The value at a fixed offset.
    pub fn new(base: Base, offset: usize) -> Self {
        Self { base, offset: Box::new(Expr::Const(offset as i64)) }
    }

    /// The value so many slots further on.
    pub fn after(&self, slots: usize) -> Self {
        self.shifted(Expr::Const(slots as i64))
    }

    /// The first of the item at `index`, where items of this `size` begin here.
    pub fn item(&self, index: Expr, size: usize) -> Self {
        self.shifted(Expr::scale(index, Expr::Const(size as i64)))
    }

    /// The value `by` further on.
    pub fn shifted(&self, by: Expr) -> Self {
        Self { base: self.base, offset: Box::new(Expr::offset((*self.offset).clone(), by)) }
    }
}

impl From<Var> for Place {
    fn from(var: Var) -> Self {
        Self::new(Base::Var(var), 0)
    }
}

impl From<Var> for Expr {
    fn from(var: Var) -> Self {
        Self::Load(var.into())
    }
}

/// Constructors that fold constants.
impl Expr {
    /// `operator` on two values. Operands without a result are left to fault when they are reached.
    pub fn apply(operator: Operator, left: Self, right: Self, site: Site) -> Self {
        match (operator, left, right) {
            (_, Self::Const(a), Self::Const(b)) if operator.apply(a, b).is_ok() => {
                Self::Const(operator.apply(a, b).unwrap_or_default())
            }
            (Operator::Min, value, Self::Const(i64::MAX))
            | (Operator::Min, Self::Const(i64::MAX), value)
            | (Operator::Offset | Operator::Or | Operator::Xor, value, Self::Const(0))
            | (Operator::ShlBits | Operator::ShrBits | Operator::ShrSigned, value, Self::Const(0))
            | (Operator::Offset, Self::Const(0), value)
            | (Operator::Scale, value, Self::Const(1))
            | (Operator::Scale, Self::Const(1), value) => value,
            (_, left, right) => Self::Apply(operator, Box::new(left), Box::new(right), site),
        }
    }

    /// A sum that is known not to overflow.
    pub fn offset(left: Self, right: Self) -> Self {
        Self::apply(Operator::Offset, left, right, 0)
    }

    /// A product that is known not to overflow.
    pub fn scale(left: Self, right: Self) -> Self {
        Self::apply(Operator::Scale, left, right, 0)
    }

    /// 1 if the relation holds, else 0.
    pub fn compare(comparison: Comparison, left: Self, right: Self) -> Self {
        match (left, right) {
            (Self::Const(a), Self::Const(b)) => Self::Const(comparison.holds(a, b).into()),
            (left, right) => Self::Compare(comparison, Box::new(left), Box::new(right)),
        }
    }

    /// 1 if the two are equal, else 0.
    pub fn equal(left: Self, right: Self) -> Self {
        Self::compare(Comparison::Equal, left, right)
    }

    /// The opposite truth value.
    pub fn negated(self) -> Self {
        match self {
            Self::Const(value) => Self::Const((value == 0).into()),
            Self::Compare(comparison, left, right) => Self::Compare(comparison.negated(), left, right),
            Self::Not(inner) => *inner,
            other => Self::Not(Box::new(other)),
        }
    }

    /// `||` of the parts if `any`, else `&&`.
    pub fn junction(any: bool, mut parts: Vec<Self>) -> Self {
        parts.retain(|part| !matches!(part, Self::Const(value) if (*value != 0) != any));
        match parts.as_slice() {
            [] => Self::Const((!any).into()),
            [_] | [Self::Const(_), ..] => parts.swap_remove(0),
            _ if any => Self::Any(parts),
            _ => Self::All(parts),
        }
    }

    /// A difference that is known not to overflow.
    pub fn difference(left: Self, right: Self) -> Self {
        match right {
            Self::Const(value) => Self::offset(left, Self::Const(value.wrapping_neg())),
            _ => Self::apply(Operator::Difference, left, right, 0),
        }
    }

    /// `then` unless `condition` is 0, and else `otherwise`.
    pub fn select(condition: Self, then: Self, otherwise: Self) -> Self {
        match condition {
            Self::Const(0) => otherwise,
            Self::Const(_) => then,
            _ => Self::Select(Box::new(condition), Box::new(then), Box::new(otherwise)),
        }
    }

    /// Its value, if it is a constant.
    pub fn known(&self) -> Option<i64> {
        if let Self::Const(value) = self { Some(*value) } else { None }
    }

    pub(crate) fn operands(&self) -> Vec<&Self> {
        match self {
            Self::Const(_) | Self::Whole(_) => Vec::new(),
            Self::Load(Place { offset: only, .. })
            | Self::Not(only)
            | Self::Within { value: only, .. }
            | Self::Ask(_, only) => vec![only],
            Self::Apply(_, a, b, _) | Self::Compare(_, a, b) | Self::Index { value: a, len: b, .. } => {
                vec![a, b]
            }
            Self::Select(a, b, c) => vec![a, b, c],
            Self::All(parts) | Self::Any(parts) | Self::Call(_, parts) => parts.mapped(|part| part),
        }
    }

    /// Whether evaluating it might fault.
    pub fn can_fault(&self) -> bool {
        match self {
            Self::Within { .. } | Self::Index { .. } | Self::Call(..) => true,
            Self::Apply(operator, ..) if operator.can_fail() => true,
            _ => self.operands().any(|operand| operand.can_fault()),
        }
    }

    /// The height of its tree.
    pub fn depth(&self) -> usize {
        let mut below = 0;
        for operand in &self.operands() {
            below = below.max(operand.depth());
        }
        1 + below
    }
}
