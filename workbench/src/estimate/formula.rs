use super::{Call, Relation, Span, literal};
use syn::{BinOp, Expr, UnOp};

/// The part of the rule language that can be estimated. Any other part may have any value.
#[derive(Debug, Clone)]
pub enum Formula {
    Known(Span),
    /// The value of the name with this index.
    Name(usize),
    Arithmetic(fn(Span, Span) -> Span, Box<[Formula; 2]>),
    Compare(Relation, Box<[Formula; 2]>),
    Not(Box<Formula>),
    And(Box<[Formula; 2]>),
    Or(Box<[Formula; 2]>),
    Ask(Question),
}

/// What a formula may ask about the game.
#[derive(Debug, Clone)]
pub enum Question {
    /// Whether the player to move wins within so many plies.
    Wins(u64),
    Loses(u64),
    Moves(Quantifier, Box<Formula>),
}

/// How the truths after each move are put together.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Quantifier {
    Some,
    Every,
    Count,
}

const UNKNOWN_TRUTH: Formula = Formula::Known(Span::MAYBE);
const UNKNOWN_NUMBER: Formula = Formula::Known(Span::ANY);

impl Formula {
    /// For a condition over the integers called `names`.
    pub fn of(condition: &Expr, names: &[&str]) -> Self {
        match condition {
            Expr::Paren(inner) => Self::of(&inner.expr, names),
            Expr::Unary(syn::ExprUnary { op: UnOp::Not(_), expr, .. }) => Self::of(expr, names).negated(),
            Expr::Binary(binary) => {
                let truths = || Box::new([&binary.left, &binary.right].map(|side| Self::of(side, names)));
                let compare = |relation| {
                    let sides = [&binary.left, &binary.right].map(|side| Self::number(side, names));
                    Self::Compare(relation, Box::new(sides))
                };
                match binary.op {
                    BinOp::And(_) => Self::And(truths()),
                    BinOp::Or(_) => Self::Or(truths()),
                    BinOp::Eq(_) => compare(Relation::Equal),
                    BinOp::Ne(_) => compare(Relation::Equal).negated(),
                    BinOp::Ge(_) => compare(Relation::AtLeast),
                    BinOp::Gt(_) => compare(Relation::Above),
                    BinOp::Le(_) => compare(Relation::AtMost),
                    BinOp::Lt(_) => compare(Relation::Below),
                    _ => UNKNOWN_TRUTH,
                }
            }
            _ => Call::of(condition).and_then(|call| Self::asked(&call, names)).unwrap_or(UNKNOWN_TRUTH),
        }
    }

    fn number(expr: &Expr, names: &[&str]) -> Self {
        let apply = |operation, sides| Self::Arithmetic(operation, Box::new(sides));
        match expr {
            Expr::Paren(inner) => Self::number(&inner.expr, names),
            Expr::Lit(_) => {
                literal(expr).map_or(UNKNOWN_NUMBER, |value| Self::Known(Span::only(value.into())))
            }
            Expr::Path(path) => {
                names.iter().position(|name| path.path.is_ident(name)).map_or(UNKNOWN_NUMBER, Self::Name)
            }
            Expr::Unary(syn::ExprUnary { op: UnOp::Neg(_), expr, .. }) => {
                apply(std::ops::Sub::sub, [Self::Known(Span::only(0)), Self::number(expr, names)])
            }
            Expr::Binary(binary) => {
                let operation = match binary.op {
                    BinOp::Add(_) => std::ops::Add::add,
                    BinOp::Sub(_) => std::ops::Sub::sub,
                    BinOp::Mul(_) => std::ops::Mul::mul,
                    BinOp::Div(_) => Span::quotient,
                    BinOp::Rem(_) => Span::remainder,
                    _ => return UNKNOWN_NUMBER,
                };
                apply(operation, [&binary.left, &binary.right].map(|side| Self::number(side, names)))
            }
            _ => Call::of(expr).and_then(|call| Self::asked(&call, names)).unwrap_or(UNKNOWN_NUMBER),
        }
    }

    fn asked(call: &Call<'_>, names: &[&str]) -> Option<Self> {
        let wins = |plies| Self::Ask(Question::Wins(plies));
        let loses = |plies| Self::Ask(Question::Loses(plies));
        let ends = |plies| Self::Or(Box::new([wins(plies), loses(plies)]));
        // Decided within `plies`, but not within `sooner` fewer.
        let exactly = |within: &dyn Fn(u64) -> Self, plies: u64, sooner| match plies.checked_sub(sooner) {
            Some(fewer) => Self::And(Box::new([within(fewer).negated(), within(plies)])),
            None => within(plies),
        };
        Some(match *call {
            Call::IsOver => ends(0),
            Call::Lasts(plies) => exactly(&ends, plies?, 1),
            Call::Decided { is_win, plies, is_exact } => {
                let within: &dyn Fn(u64) -> Self = if is_win { &wins } else { &loses };
                if is_exact { exactly(within, plies?, 2) } else { within(plies?) }
            }
            Call::Moves { quantifier, only: None, query } => {
                Self::Ask(Question::Moves(quantifier, Box::new(Self::of(query, names))))
            }
            Call::Moves { .. } => return None,
        })
    }

    fn negated(self) -> Self {
        Self::Not(Box::new(self))
    }

    /// Its value where it asks nothing about a game.
    pub fn over(&self, names: &[Span]) -> Span {
        self.estimate(names, &|_| Span::MAYBE)
    }

    /// Its value, given those of the names and the answers to its questions.
    pub fn estimate(&self, names: &[Span], ask: &dyn Fn(&Question) -> Span) -> Span {
        let of = |part: &Self| part.estimate(names, ask);
        match self {
            Self::Known(span) => *span,
            Self::Name(index) => names[*index],
            Self::Arithmetic(operation, sides) => operation(of(&sides[0]), of(&sides[1])),
            Self::Compare(relation, sides) => of(&sides[0]).compare(*relation, of(&sides[1])),
            Self::Not(inner) => !of(inner),
            Self::And(sides) => of(&sides[0]).and(|| of(&sides[1])),
            Self::Or(sides) => of(&sides[0]).or(|| of(&sides[1])),
            Self::Ask(question) => ask(question),
        }
    }
}
