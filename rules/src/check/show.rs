//! The `show` clause.

use super::closures::Timing;
use super::names::Section;
use super::typing::{describe, payload_type};
use super::value::Value;
use super::{Checked, Checker};
use crate::game::Grid;
use crate::ir::{Base, Comparison, Expr, Function, Place, Stmt, Var};
use crate::syntax;
use crate::types::Layout;

impl Checker<'_> {
    pub(super) fn check_show(&mut self, grids: &[syntax::Grid]) {
        for written in grids {
            let arguments = ["row", "column"].map(|name| self.variable(name, None, false));
            if let (body, Ok(cell)) =
                self.in_section(Section::Condition, |checker| checker.sample(written, arguments))
            {
                let function = Function {
                    arguments: arguments.into(),
                    result_len: Some(4),
                    body,
                    ..Function::default()
                };
                self.game.grids.push(Grid { name: written.title(), cell, function });
            }
        }
    }

    /// Returns the engine's `Sample` for the row and the column in `at`, and gives the type of a cell.
    fn sample(&mut self, written: &syntax::Grid, at: [Var; 2]) -> Checked<Layout> {
        let sample = self.reserve("sample", &Layout::array(Layout::INT, 4));
        let mut arguments = Vec::new();
        let mut is_inside = Vec::new();
        for (axis, size) in [&written.rows, &written.columns].into_iter().enumerate() {
            let value = self.expression(size)?;
            arguments.push(Ok(Value::integer(value.int_type(), at[axis].into())));
            let count = self.coerce(value, &Layout::INT, size)?.into_expr();
            let place = Place::new(Base::Var(sample), axis);
            self.out.push(Stmt::Assign(place.clone(), count));
            is_inside.push(Expr::compare(Comparison::Less, at[axis].into(), Expr::Load(place)));
        }
        let closure = self.function(&written.cell, 2)?;
        let ty = self.only_if(Expr::junction(false, is_inside), |checker| {
            let cell = checker.apply(&closure, arguments, Timing::Lazy, None)?.dereferenced();
            let ty = match payload_type(&cell.ty).unwrap_or(&cell.ty) {
                Layout::Int(_) | Layout::Bool | Layout::Enum(_) => checker.canonical(&cell.ty),
                Layout::Never => Layout::option(Layout::Bool),
                _ => {
                    let found = describe(&cell.ty);
                    let message = format!(
                        "a cell is a `char`, an integer, a `bool`, an enum or an `Option` of one, not {found}"
                    );
                    return Err(checker.error(closure.body(), message));
                }
            };
            checker.store(&Value::stored(ty.clone(), Place::new(Base::Var(sample), 2)), cell);
            Ok(ty)
        })?;
        self.out.push(Stmt::Return(Expr::Whole(sample)));
        Ok(ty)
    }
}
