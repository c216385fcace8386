//! Which statements can be reached. rustc warns of unreachable code even inside macros.

use foregone_rules::ir::{Label, Stmt};
use foregone_rules::lists::List;

/// The statements up to the first that never falls through.
pub fn reachable(statements: &[Stmt]) -> &[Stmt] {
    let last = statements.position(|statement| !flow(std::slice::from_ref(statement), &mut Vec::new()));
    &statements[..last.map_or(statements.len(), |last| last + 1)]
}

/// Whether control can reach the end of `statements`.
pub fn falls_through(statements: &[Stmt]) -> bool {
    flow(statements, &mut Vec::new())
}

/// The same, noting the labels that are broken to on the way.
fn flow(statements: &[Stmt], broken: &mut Vec<Label>) -> bool {
    statements.all(|statement| match statement {
        Stmt::Return(_) => false,
        Stmt::Break(label) => {
            broken.push(*label);
            false
        }
        Stmt::If(_, then, otherwise) => flow(then, broken) | flow(otherwise, broken),
        Stmt::Block(label, body) => flow(body, broken) || broken.contains(label),
        Stmt::Loop { body, .. } | Stmt::Turn { body, .. } => {
            flow(body, broken);
            true
        }
        Stmt::Let(..) | Stmt::Assign(..) | Stmt::Offer | Stmt::Rewind(_) => true,
    })
}
