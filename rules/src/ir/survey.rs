//! Going through statements and expressions at any depth, and how much there is of them.

use super::{Base, Expr, Function, Place, Stmt, Var};

/// How often a loop is taken to turn, where that is not known or is more.
const USUAL_TURNS: i64 = 8;

/// Visits each statement before those inside it.
pub fn each_statement(block: &[Stmt], visit: &mut dyn FnMut(&Stmt)) {
    for statement in block {
        visit(statement);
        let (_, [first, second]) = contents(statement);
        each_statement(first, visit);
        each_statement(second, visit);
    }
}

/// Visits each expression before its operands.
pub fn each_expr(block: &[Stmt], visit: &mut dyn FnMut(&Expr)) {
    each_statement(block, &mut |statement| each_own_expr(statement, visit));
}

/// Whether `test` holds for some statement.
pub fn has_statement(block: &[Stmt], test: &dyn Fn(&Stmt) -> bool) -> bool {
    let mut is_found = false;
    each_statement(block, &mut |statement| is_found |= test(statement));
    is_found
}

/// Whether `test` holds for some expression.
pub fn has_expr(block: &[Stmt], test: &dyn Fn(&Expr) -> bool) -> bool {
    let mut is_found = false;
    each_expr(block, &mut |expr| is_found |= test(expr));
    is_found
}

/// Whether `block` assigns to `base`.
pub fn writes(block: &[Stmt], base: Base) -> bool {
    has_statement(block, &|statement| matches!(statement, Stmt::Assign(place, _) if place.base == base))
}

/// Whether `block` reads `var`.
pub fn reads(block: &[Stmt], var: Var) -> bool {
    has_expr(
        block,
        &|expr| matches!(expr, Expr::Load(Place { base: Base::Var(read), .. }) | Expr::Whole(read) if *read == var),
    )
}

/// How many statements and expressions `block` has.
pub fn size(block: &[Stmt]) -> usize {
    let mut nodes = 0;
    each_statement(block, &mut |_| nodes += 1);
    each_expr(block, &mut |_| nodes += 1);
    nodes
}

/// About how many of those are evaluated when it runs. A helper counts as its size.
pub fn cost(block: &[Stmt], helpers: &[Function]) -> usize {
    let mut nodes = 0usize;
    for statement in block {
        each_own_expr(statement, &mut |expr| {
            let called = if let Expr::Call(helper, _) = expr { size(&helpers[*helper].body) } else { 0 };
            nodes = nodes.saturating_add(1 + called);
        });
        let turns = match statement {
            Stmt::Loop { count, .. } => count.known().unwrap_or(USUAL_TURNS).clamp(0, USUAL_TURNS),
            _ => 1,
        };
        let (_, [first, second]) = contents(statement);
        let inside = cost(first, helpers).max(cost(second, helpers));
        nodes = nodes.saturating_add(inside.saturating_mul(turns as usize));
    }
    nodes
}

fn each_own_expr(statement: &Stmt, visit: &mut dyn FnMut(&Expr)) {
    let ([first, second], _) = contents(statement);
    if let Some(expr) = first {
        each_part(expr, visit);
    }
    if let Some(expr) = second {
        each_part(expr, visit);
    }
}

/// Visits `expr` before its operands.
pub fn each_part(expr: &Expr, visit: &mut dyn FnMut(&Expr)) {
    visit(expr);
    for operand in &expr.operands() {
        each_part(operand, visit);
    }
}

/// The expressions and the blocks directly inside `statement`.
fn contents(statement: &Stmt) -> ([Option<&Expr>; 2], [&[Stmt]; 2]) {
    match statement {
        Stmt::Let(_, value) | Stmt::Return(value) => ([Some(value), None], [&[], &[]]),
        Stmt::Assign(place, value) => ([Some(value), Some(&place.offset)], [&[], &[]]),
        Stmt::If(condition, then, otherwise) => ([Some(condition), None], [then, otherwise]),
        Stmt::Loop { count, body, .. } => ([Some(count), None], [body, &[]]),
        Stmt::Turn { body, .. } | Stmt::Block(_, body) => ([None, None], [body, &[]]),
        Stmt::Rewind(_) | Stmt::Break(_) | Stmt::Offer => ([None, None], [&[], &[]]),
    }
}
