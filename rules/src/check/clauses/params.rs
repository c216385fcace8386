//! The `params` clause.

use crate::check::scope::Section;
use crate::check::{Checked, Checker};
use crate::diagnostic::{Location, plain};
use crate::game::Param;
use crate::lists::List;
use crate::syntax::{self, Clauses};
use crate::tree::{Marks, Ty};
use crate::types::Layout;

impl Checker<'_> {
    pub(super) fn declare_params(&mut self, clauses: &Clauses, needs_defaults: bool) {
        for param in &clauses.params {
            self.enter(Section::Constant);
            let name = plain(&param.name);
            if let Some(field) = self.field(&name) {
                self.error(&param.name, format!("`{name}` is both a param and a field; rename one"));
                // Either may be meant wherever the name is used.
                self.tree.types.named[0].variants[0].members[field].ty = None;
            } else if self.param(&name).is_some() {
                self.error(&param.name, format!("the param `{name}` is declared twice; rename one"));
            }
            let ty = self.param_type(param).ok();
            let mut default = None;
            match (&param.default, ty) {
                (Some(written), Some(ty)) => {
                    // The default has a type of its own, since what flows into it need not reach the param.
                    default =
                        self.read_type(&param.ty).and_then(|own| self.constant(written, own, "default")).ok();
                    if let Some(value) = &default {
                        self.mark_by(ty, value);
                    }
                }
                (None, Some(_)) if needs_defaults => {
                    let message = format!(
                        "the param `{name}` needs a default, which the `const` table is solved for; add `= …`, or the clause `runtime_only`"
                    );
                    self.error(&param.name, message);
                }
                _ => {}
            }
            self.game.params.push(Param {
                name: name.clone(),
                ty: if let Some(ty) = ty { self.tree.types.exact_layout(ty) } else { Layout::Never },
                default,
            });
            self.items.params.push((name, ty));
        }
    }

    fn param_type(&mut self, param: &syntax::Param) -> Checked<Ty> {
        let ty = self.read_type(&param.ty)?;
        self.check_plain(ty, &param.ty)?;
        self.check_exposed(ty, Location::of(&param.ty), "a param")?;
        for inner in self.tree.types.inside(ty) {
            self.tree.types.mark(inner, Marks::UNBOUNDED);
        }
        Ok(ty)
    }

    /// Requires that the structs and enums in `ty` can be part of `whole`, a generated type, which derives the usual traits.
    pub(super) fn check_exposed(&mut self, ty: Ty, at: Location, whole: &str) -> Checked<()> {
        const NEEDED: [&str; 5] = ["Debug", "Copy", "PartialEq", "Eq", "Hash"];
        let module = self.items.module.clone();
        for inner in self.tree.types.inside(ty) {
            let item = self.tree.types.as_named(inner).and_then(|named| module.item(&named.name));
            let Some(item) = item.filter(|item| !item.has_other_attributes && !self.is_position(inner))
            else {
                continue;
            };
            let lacks = |needed: &&str| {
                !item.derives.any(|derived| derived == needed) && !module.implements(&item.name, needed)
            };
            if let Some(lacking) = NEEDED.find(lacks) {
                let message = format!(
                    "`{}` is part of {whole}, so it needs `{lacking}`; give it `#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]`",
                    item.name
                );
                return Err(self.report_once(at, message));
            }
        }
        Ok(())
    }
}
