//! The clauses of a game, each as a function of the IR.

mod effects;
mod endings;
mod moves;
mod ranges;

use super::value::{Int, Value};
use super::{Lowerer, Position};
use crate::diagnostic::Diagnostic;
use crate::game::{Game, Grid};
use crate::ir::{Base, Comparison, Condition, Expr, Function, Place, Stmt};
use crate::tree::{self, Rules, Tree};
use crate::types::Layout;

/// Lowers `rules` into `game`, whose schema and params are complete. Of `native` rules there are only the ranges.
pub fn rules(tree: &Tree, rules: &Rules, game: &mut Game) -> Vec<Diagnostic> {
    let mut lowerer = Lowerer::new(tree, game);
    lowerer.ranges(rules);
    if !lowerer.game.is_native {
        lowerer.play(rules);
    }
    lowerer.finish()
}

/// Adds one more query to `game`.
pub fn query(tree: &Tree, query: &tree::Expr, game: &mut Game) -> Vec<Diagnostic> {
    let mut lowerer = Lowerer::new(tree, game);
    lowerer.query(query);
    lowerer.finish()
}

impl Lowerer<'_> {
    fn play(&mut self, rules: &Rules) {
        for start in &rules.starts {
            self.start(start);
        }
        for choice in &rules.moves {
            self.choice(choice);
        }
        self.endings(rules);
        self.game.guess = rules.guess.as_ref().map(|guess| self.returned(guess));
        self.game.at_least = rules.at_least.as_ref().map(|bound| self.returned(bound));
        for body in &rules.symmetries {
            let mut statements = self.function(Position::Free, &mut |lowerer| lowerer.statement(body));
            statements.push(Stmt::Return(Expr::Const(0)));
            self.game.symmetries.push(statements);
        }
        for grid in &rules.grids {
            self.grid(grid);
        }
        for query in &rules.queries {
            self.query(query);
        }
    }

    /// A function that returns the integer `expr`.
    fn returned(&mut self, expr: &tree::Expr) -> Vec<Stmt> {
        let mut result = Expr::Const(0);
        let mut body = self
            .function(Position::Sound, &mut |lowerer| lowerer.signed(expr).map(|value| result = value.expr));
        body.push(Stmt::Return(result));
        body
    }

    fn query(&mut self, query: &tree::Expr) {
        let mut holds = Expr::Const(0);
        let setup = self.function(Position::Changing, &mut |lowerer| {
            lowerer.number(query).map(|value| holds = value.expr)
        });
        self.game.queries.push(Condition { setup, holds });
    }

    /// A function that returns the engine's `Sample` for a row and a column.
    fn grid(&mut self, grid: &tree::Grid) {
        let arguments = vec![self.variable("row", None, false), self.variable("column", None, false)];
        let cell = match self.tree.types.layout(grid.cell_type) {
            Layout::Never => Layout::option(Layout::Bool),
            layout => layout,
        };
        let sample = self.variable("sample", Some(4), true);
        let mut body = self.function(Position::Fixed, &mut |lowerer| {
            lowerer.out.push(Stmt::Let(sample, Expr::Const(0)));
            let mut at = Vec::new();
            let mut is_inside = Vec::new();
            for (axis, size) in grid.sizes.iter().enumerate() {
                let count = lowerer.signed(size)?;
                let place = Place::new(Base::Var(sample), axis);
                at.push(Value::Int(Int::new(arguments[axis].into(), 0, (count.max - 1).max(0))));
                lowerer.out.push(Stmt::Assign(place.clone(), count.expr));
                is_inside.push(Expr::compare(Comparison::Less, arguments[axis].into(), Expr::Load(place)));
            }
            let closure = lowerer.value(&grid.cell)?;
            lowerer.only_if(Expr::junction(false, is_inside), &mut |lowerer| {
                let value = lowerer.apply(&closure, at.clone(), grid.cell.at)?;
                lowerer.store(&Place::new(Base::Var(sample), 2), &cell, &value, grid.cell.at)
            })
        });
        body.push(Stmt::Return(Expr::Whole(sample)));
        let function = Function { arguments, result_len: Some(4), body, ..Function::default() };
        self.game.grids.push(Grid { name: grid.name.clone(), cell, function });
    }
}
