//! The clauses of a game, with their expressions typed. An entry that has an error is left out.

use super::{Expr, Local, Test, Ty};
use crate::diagnostic::Location;

#[derive(Default)]
pub struct Rules {
    /// Each `#[range]`.
    pub ranges: Vec<FieldRange>,
    /// For each slot of the position.
    pub slots: Vec<Slot>,
    pub starts: Vec<Start>,
    pub moves: Vec<CheckedMove>,
    pub legal: Option<Expr>,
    /// Each condition with its verdict.
    pub ends: Vec<(Expr, Expr)>,
    pub stuck: Vec<(Expr, Expr)>,
    pub guess: Option<Expr>,
    pub at_least: Option<Expr>,
    pub symmetries: Vec<Expr>,
    pub grids: Vec<Grid>,
    pub queries: Vec<Expr>,
}

pub struct FieldRange {
    /// The name of the field.
    pub name: String,
    pub least: Expr,
    pub greatest: Expr,
    /// The values of those two, where they do not depend on params.
    pub known: [Option<i128>; 2],
}

#[derive(Clone, Default)]
pub struct Slot {
    /// The numbers of the ranges that apply to it.
    pub ranges: Vec<usize>,
    /// What it holds while it is part of a variant that is absent, if it can be.
    pub blank: Option<i64>,
}

pub struct Binder {
    pub pattern: Test,
    pub values: Expr,
    /// The variables that the pattern binds, each with its type and where it is written.
    pub names: Vec<(Local, Ty, Location)>,
}

pub struct Start {
    pub binders: Vec<Binder>,
    pub position: Expr,
}

/// An entry of `moves`.
pub struct CheckedMove {
    pub binders: Vec<Binder>,
    pub draws: Vec<Binder>,
    /// The parts of the guard, each with whether it uses no binder.
    pub guard: Vec<(Expr, bool)>,
    pub body: Expr,
    /// Whether the body may call `play_again`.
    pub may_play_again: bool,
    pub location: Location,
}

/// One grid of `show`.
pub struct Grid {
    pub name: String,
    pub sizes: [Expr; 2],
    /// A closure of the row and the column.
    pub cell: Expr,
    pub cell_type: Ty,
}
