//! The `params` clause.

use super::{Checked, Checker};
use crate::diagnostic::plain;
use crate::game::Param;
use crate::syntax::{self, Clauses};
use crate::types::Layout;

impl Checker<'_> {
    pub(super) fn declare_params(&mut self, clauses: &Clauses, needs_defaults: bool) {
        for param in &clauses.params {
            let name = plain(&param.name);
            if let Some(field) = self.field(&name) {
                self.error(&param.name, format!("`{name}` is both a param and a field; rename one"));
                // Either may be meant wherever the name is used.
                self.game.symbols.fields[field].is_broken = true;
            } else if self.param(&name).is_some() {
                self.error(&param.name, format!("the param `{name}` is declared twice; rename one"));
            }
            let Ok(ty) = self.param_type(param) else {
                self.game.params.push(Param { name, ty: Layout::Never, default: None });
                continue;
            };
            if param.default.is_none() && needs_defaults {
                let message = format!(
                    "the param `{name}` needs a default, which the `const` table is solved for; add `= …`, or the clause `runtime_only`"
                );
                self.error(&param.name, message);
            }
            let default = param
                .default
                .as_ref()
                .and_then(|default| self.fitting_constant(default, &ty, "default").ok());
            self.game.params.push(Param { name, ty, default });
        }
    }

    fn param_type(&mut self, param: &syntax::Param) -> Checked<Layout> {
        let ty = self.read_type(&param.ty)?;
        self.check_plain(&ty, &param.ty)?;
        self.check_exposed(&ty, &param.ty, "a param")?;
        Ok(ty)
    }

    /// Requires that the structs and enums in `ty` can be part of `whole`, a generated type, which derives the usual traits.
    pub(super) fn check_exposed(
        &mut self,
        ty: &Layout,
        written: &dyn quote::ToTokens,
        whole: &str,
    ) -> Checked<()> {
        const NEEDED: [&str; 5] = ["Debug", "Copy", "PartialEq", "Eq", "Hash"];
        let module = self.game.symbols.module.clone();
        for item in module.items.iter().filter(|item| item.name != self.game.schema.name) {
            let is_inside = ty.holds(&|inner| {
                matches!(inner, Layout::Enum(_) | Layout::Struct(_)) && inner.to_string() == item.name
            });
            let lacks = |needed: &&str| {
                !item.derives.iter().any(|derived| derived == needed)
                    && !module.implementors(needed).any(|name| name == item.name)
            };
            if let Some(lacking) =
                NEEDED.into_iter().find(lacks).filter(|_| is_inside && !item.has_other_attributes)
            {
                let message = format!(
                    "`{}` is part of {whole}, so it needs `{lacking}`; give it `#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]`",
                    item.name
                );
                return Err(self.error_once(written, message));
            }
        }
        Ok(())
    }
}
