//! Runs the opening of a move's body once, where its innermost binders do not change it.
//!
//! The opening stays where it is, and what it leaves is kept for the following turns. So it faults in the same turn as
//! it would have, and not at all where there is no turn.

use crate::game::{Game, LoweredMove};
use crate::ir::survey::{cost, has_statement, reads, writes};
use crate::ir::{Base, Comparison, Expr, Place, Stmt, Var, Variable};
use std::slice::from_ref;

/// The most values that are kept.
const MOST_KEPT: usize = 128;
/// Keeping pays where the opening costs this much for each value.
const COST_OF_A_VALUE: usize = 16;

pub fn keep_opening(game: &mut Game, choice: &mut LoweredMove) {
    let (outer, inner) = match &choice.draw {
        Some(draw) => (&choice.binders[..], &draw.binders[..]),
        None => choice.binders.split_at(choice.binders.len().saturating_sub(1)),
    };
    if inner.is_empty() || choice.kept.is_some() {
        return;
    }
    // The ledger notes the values drawn before anything else, and no rule reads them there.
    let first_drawn = game.frame() - game.most_drawn;
    let mut body = Vec::new();
    let mut opening = Vec::new();
    for statement in &choice.body {
        if sets_slot_from(statement, first_drawn) {
            body.push(statement.clone());
        } else if is_unchanged_by(inner, from_ref(statement)) {
            opening.push(statement.clone());
        } else {
            break;
        }
    }
    let rest = &choice.body[body.len() + opening.len()..];

    let mut left = Vec::new();
    if writes(&opening, Base::Position) {
        add_places(&mut left, Base::Position, first_drawn);
    }
    let mut declared = Vec::new();
    for statement in &opening {
        if let &Stmt::Let(var, _) = statement
            && (reads(rest, var) || writes(rest, Base::Var(var)))
        {
            declared.push(var);
            add_places(&mut left, Base::Var(var), game.variables[var.0].len.unwrap_or(1));
        }
    }
    if left.len() > MOST_KEPT || cost(&opening, &game.helpers) < COST_OF_A_VALUE * (left.len() + 2) {
        return;
    }

    // The array holds whether it is filled, then the outer binders that it was filled for, then what was left.
    let kept = Var(game.variables.len());
    let cell = |offset| Place::new(Base::Var(kept), offset);
    let mut keys = vec![Expr::Const(1)];
    for &binder in outer {
        if reads(&opening, binder) {
            keys.push(binder.into());
        }
    }
    let mut is_stale = Vec::new();
    for (offset, key) in keys.iter().enumerate() {
        is_stale.push(Expr::compare(Comparison::NotEqual, Expr::Load(cell(offset)), key.clone()));
        opening.push(Stmt::Assign(cell(offset), key.clone()));
    }
    let mut restoring = Vec::new();
    for &var in &declared {
        game.variables[var.0].mutable = true;
        restoring.push(Stmt::Let(var, Expr::Const(0)));
    }
    for (at, place) in left.iter().enumerate() {
        opening.push(Stmt::Assign(cell(keys.len() + at), Expr::Load(place.clone())));
        restoring.push(Stmt::Assign(place.clone(), Expr::Load(cell(keys.len() + at))));
    }
    body.push(Stmt::If(Expr::junction(true, is_stale), opening, Vec::new()));
    body.append(&mut restoring);
    body.extend_from_slice(rest);

    game.variables.push(Variable { name: "kept".into(), len: Some(keys.len() + left.len()), mutable: true });
    choice.walk.insert(0, Stmt::Let(kept, Expr::Const(0)));
    choice.body = body;
    choice.kept = Some(kept);
}

fn sets_slot_from(statement: &Stmt, first: usize) -> bool {
    let Stmt::Assign(Place { base: Base::Position, offset }, _) = statement else { return false };
    matches!(**offset, Expr::Const(slot) if slot >= first as i64)
}

/// Whether `block` reads none of `binders`, and does not end the move.
fn is_unchanged_by(binders: &[Var], block: &[Stmt]) -> bool {
    for &binder in binders {
        if reads(block, binder) {
            return false;
        }
    }
    !has_statement(block, &|statement| matches!(statement, Stmt::Return(_)))
}

fn add_places(places: &mut Vec<Place>, base: Base, len: usize) {
    for offset in 0..len.min(MOST_KEPT + 1) {
        places.push(Place::new(base, offset));
    }
}
