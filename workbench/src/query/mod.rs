//! Queries as the user wrote them: what they ask, and how far ahead they look.

mod look_ahead;

use crate::error::Result;
use crate::estimate::{Call, Quantifier, literal};
use crate::sources::Sources;
use foregone_rules::diagnostic::Diagnostic;
use foregone_rules::game::Game;
use syn::{BinOp, Expr};

/// A query that the checker has passed.
pub struct Query {
    /// As it was typed.
    pub text: String,
    pub syntax: Expr,
    pub part: Subquery,
}

/// A query, or a condition inside one.
pub struct Subquery {
    /// Its index among the game's queries.
    pub index: usize,
    /// What it is made of, if that has been asked for.
    pub shape: Shape,
}

/// What decides a query.
pub enum Shape {
    /// Nothing that a move could show.
    Plain,
    Not(Box<Subquery>),
    And(Box<[Subquery; 2]>),
    Or(Box<[Subquery; 2]>),
    /// It is about the moves, or only those called `only`.
    Moves {
        quantifier: Quantifier,
        only: Option<String>,
        query: Box<Subquery>,
    },
    /// It is about the outcome, if that comes within `plies`.
    Outcome {
        is_about_losing: bool,
        plies: Option<u64>,
    },
}

/// Checks a query, adds it to the game's, and gives its index among them.
type AddQuery<'a> = &'a mut dyn FnMut(&Expr) -> std::result::Result<usize, Vec<Diagnostic>>;

impl Query {
    /// Checks `text`, and adds it to the game's queries. With `has_parts`, so are its parts.
    pub fn read(text: &str, add: AddQuery<'_>, sources: &mut Sources, has_parts: bool) -> Result<Self> {
        let syntax = sources.expression("--where", text)?;
        let index = add(&syntax).map_err(|errors| sources.locate(&errors))?;
        let shape = has_parts.then(|| Shape::of(&syntax, add)).flatten().unwrap_or(Shape::Plain);
        Ok(Self { text: text.into(), syntax, part: Subquery { index, shape } })
    }

    /// The most plies that it looks ahead, or `None` if there is no bound.
    pub fn plies(&self, game: &Game, last_mover_wins: bool) -> Option<u64> {
        look_ahead::look_ahead(&game.queries[self.part.index], last_mover_wins)
    }

    /// Whether it holds only where play can finish within its look-ahead. False where that is not plain.
    pub fn needs_an_end(&self) -> bool {
        needs_an_end(&self.syntax)
    }
}

impl Subquery {
    fn of(syntax: &Expr, add: AddQuery<'_>) -> Option<Self> {
        let index = add(syntax).ok()?;
        Some(Self { index, shape: Shape::of(syntax, add).unwrap_or(Shape::Plain) })
    }
}

impl Shape {
    fn of(syntax: &Expr, add: AddQuery<'_>) -> Option<Self> {
        Some(match syntax {
            Expr::Paren(inner) => Self::of(&inner.expr, add)?,
            Expr::Unary(negation) => Self::Not(Box::new(Subquery::of(&negation.expr, add)?)),
            Expr::Binary(syn::ExprBinary { left, op, right, .. }) => {
                let mut sides = || Some(Box::new([Subquery::of(left, add)?, Subquery::of(right, add)?]));
                match op {
                    BinOp::And(_) => Self::And(sides()?),
                    BinOp::Or(_) => Self::Or(sides()?),
                    // A count of moves is compared with something.
                    _ => [left, right].into_iter().find_map(|side| Self::of_call(&Call::of(side)?, add))?,
                }
            }
            _ => Self::of_call(&Call::of(syntax)?, add)?,
        })
    }

    fn of_call(call: &Call<'_>, add: AddQuery<'_>) -> Option<Self> {
        Some(match call {
            Call::IsOver => Self::Plain,
            Call::Lasts(plies) => Self::Outcome { is_about_losing: true, plies: *plies },
            Call::Decided { is_win, plies, .. } => Self::Outcome { is_about_losing: !is_win, plies: *plies },
            Call::Moves { quantifier, only, query } => Self::Moves {
                quantifier: *quantifier,
                only: only.clone(),
                query: Box::new(Subquery::of(query, add)?),
            },
        })
    }
}

fn needs_an_end(query: &Expr) -> bool {
    match query {
        Expr::Paren(inner) => needs_an_end(&inner.expr),
        Expr::Binary(syn::ExprBinary { left, op, right, .. }) => match (op, literal(right)) {
            (BinOp::And(_), _) => needs_an_end(left) || needs_an_end(right),
            (BinOp::Or(_), _) => needs_an_end(left) && needs_an_end(right),
            (BinOp::Gt(_), Some(0..)) | (BinOp::Ge(_) | BinOp::Eq(_), Some(1..)) => needs_an_end(left),
            _ => false,
        },
        _ => match Call::of(query) {
            Some(Call::Moves { query, .. }) => needs_an_end(query),
            other => other.is_some(),
        },
    }
}
