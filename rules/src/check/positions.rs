//! Whole positions: in the `start` clause and in `split`.

use super::binders::Bound;
use super::names::Section;
use super::value::Value;
use super::{Checked, Checker};
use crate::diagnostic::Location;
use crate::game::Start;
use crate::ir::{Base, Expr, Place, Stmt};
use crate::syntax;
use crate::types::{Layout, MAX_VALUES};

impl Checker<'_> {
    pub(super) fn check_starts(&mut self, starts: &[syntax::Start]) {
        for start in starts {
            let (walk, _) = self.in_section(Section::Setup("a start"), |checker| {
                checker.bind_all(&start.binders, &mut Bound::default(), &mut |checker| {
                    checker.position(&start.position, Place::new(Base::Position, 0))?;
                    checker.out.push(Stmt::Offer);
                    Ok(())
                })
            });
            let location = Location::of(&start.position);
            self.game.starts.push(Start { walk, is_generated: !start.binders.is_empty(), location });
        }
    }

    pub(super) fn split(
        &mut self,
        ident: &syn::Ident,
        call: &syn::ExprCall,
        whole: &syn::Expr,
    ) -> Checked<Value> {
        let parts = call.args.len();
        let width = self.game.schema.width();
        let problem = if !self.context.tails.contains(&std::ptr::from_ref(whole)) {
            Some("`split` must be the last statement of a move")
        } else if !self.game.schema.grundy {
            Some("`split` needs the `grundy` clause, since a sum of parts has Grundy values but no distances")
        } else if parts < 2 {
            Some("`split` takes two or more positions; for one, assign the fields")
        } else {
            (parts * width > MAX_VALUES)
                .then_some("the parts of this `split` hold too many values; use fewer parts")
        };
        if let Some(problem) = problem {
            return Err(self.error_once(ident, problem.into()));
        }
        self.game.schema.splits = true;
        self.game.most_parts = self.game.most_parts.max(parts);
        // The parts are all worked out from the position as it stands, before any of it is replaced.
        let var = self.reserve("parts", &Layout::array(Layout::INT, parts * width));
        let written = call.args.iter().enumerate();
        let stored =
            written.map(|(part, written)| self.position(written, Place::new(Base::Var(var), part * width)));
        stored.fold(Ok(()), Result::and)?;
        self.copy_slots(&Place::new(Base::Position, 0), &var.into(), parts * width);
        self.out.push(Stmt::Return(Expr::Const(parts as i64)));
        Ok(Value::NEVER)
    }

    /// Stores the position that `written` gives in the slots from `first` on.
    fn position(&mut self, written: &syn::Expr, first: Place) -> Checked<()> {
        let ty = self.position_type();
        let value = self.hinted(written, Some(&ty))?;
        let Ok(value) = self.converted(value, &ty) else {
            let names = super::access::member_names(&ty).join(": …, ");
            return Err(self.error(written, format!("expected a position, as in `Self {{ {names}: … }}`")));
        };
        self.store(&Value::stored(ty, first), value);
        Ok(())
    }
}
