//! Copies of a move's body in which its tables are known.
//!
//! A body that looks its binder up in tables, as the turn of a cube's face does, becomes a few assignments once that
//! binder is known. Tables that are params are known for their defaults, which most runs use.

use foregone_engine::model::interval::Interval;
use foregone_rules::game::{Game, LoweredMove};
use foregone_rules::ir::survey::{cost, has_expr, size};
use foregone_rules::ir::{Base, Comparison, Expr, Place, Stmt};
use foregone_rules::lists::List;
use foregone_rules::optimise::{Effort, Folder};

/// The most values of a binder that get a copy each.
const MOST_CASES: u128 = 18;
/// The most nodes that the copies may add to a body.
const MOST_GROWTH: usize = 1200;
/// The most words of default params that are compiled in.
const MOST_PARAMS: usize = 512;

/// The row of default params, if some move looks values up in it.
pub fn usual_params(game: &Game) -> Option<Vec<i64>> {
    let looks_up = |expr: &Expr| matches!(expr, Expr::Load(Place { base: Base::Params, offset }) if offset.known().is_none());
    let has_defaults = game.params.all(|param| param.default.is_some());
    if !has_defaults || !game.moves.any(|choice| has_expr(&choice.body, &looks_up)) {
        return None;
    }
    let row = game.default_params().ok()?;
    (row.len() <= MOST_PARAMS).then_some(row)
}

/// The body for these `params`, with a case for each value of the first binder. `None` unless that halves the work
/// with little more code.
pub fn specialised(game: &Game, choice: &LoweredMove, params: Option<&[i64]>) -> Option<Vec<Stmt>> {
    let binder = *choice.binders.first()?;
    let limits = game.slot_limits();
    let mut folder = Folder::new(game.scope(params), Effort::Modest);
    folder.begin(&limits);
    folder.walk(&choice.walk, &choice.binders);
    let values = folder.values(binder);
    if values.size() > MOST_CASES {
        return None;
    }
    let usual_cost = cost(&choice.body, &game.helpers);
    let mut room = size(&choice.body) + MOST_GROWTH;
    let mut cases = Vec::new();
    for value in values.min..=values.max {
        folder.declare(binder, Interval::point(value));
        let mut case = folder.function(&choice.body, &limits);
        room = room.checked_sub(size(&case))?;
        if cost(&case, &game.helpers) > usual_cost / 2 {
            return None;
        }
        if value == values.max {
            cases.append(&mut case);
        } else {
            let is_meant = Expr::compare(Comparison::Equal, binder.into(), Expr::Const(value));
            cases.push(Stmt::If(is_meant, case, Vec::new()));
        }
    }
    Some(cases)
}
