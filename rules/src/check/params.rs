//! The `params` clause.

use super::sequences::referent;
use super::value::Ty;
use super::{Checked, Checker};
use crate::diagnostic::plain;
use crate::game::{Constant, Param};
use crate::syntax::{self, Clauses};
use crate::types::Layout;

/// The most items that `[value; count]` may put in a default.
const MAX_REPEATED: usize = 1 << 16;

fn item_count(constant: &Constant) -> usize {
    match constant {
        Constant::Scalar(_) => 1,
        Constant::List(items) | Constant::Group(items) => 1 + items.iter().map(item_count).sum::<usize>(),
    }
}

impl Checker<'_> {
    pub(super) fn declare_params(&mut self, clauses: &Clauses, needs_defaults: bool) {
        for param in &clauses.params {
            let name = plain(&param.name);
            let is_taken = self.field(&name).is_some();
            if is_taken {
                self.error(&param.name, format!("`{name}` is both a param and a field; rename one"));
                // Either may be meant wherever the name is used.
                self.game
                    .symbols
                    .fields
                    .iter_mut()
                    .filter(|field| field.name == name)
                    .for_each(|field| field.ty = None);
            } else if self.param(&name).is_some() {
                self.error(&param.name, format!("the param `{name}` is declared twice; rename one"));
            }
            let declared = self.param_type(param);
            let ty = declared.as_ref().ok().and_then(|declared| self.resolve(declared, &param.ty).ok());
            self.game.symbols.params.push((name.clone(), ty));
            let Ok(declared) = declared else { continue };
            if param.default.is_none() && needs_defaults {
                let message = format!(
                    "the param `{name}` needs a default, which the `const` table is solved for; add `= …`, or the clause `runtime_only`"
                );
                self.error(&param.name, message);
            }
            let default = param.default.as_ref().and_then(|default| self.default(default, &declared).ok());
            self.game.params.push(Param { name, ty: declared, default });
        }
    }

    fn param_type(&mut self, param: &syntax::Param) -> Checked<Layout> {
        let declared = self.recorded(crate::types::read(&param.ty))?;
        let mend = match crate::types::list_item(&declared) {
            Layout::Array(..) => "write an array as a list, `&[T]`",
            Layout::Enum(_) => "use a number or a `bool` in place of an enum, and write an alias out",
            _ => return Ok(declared),
        };
        Err(self.error(&param.ty, format!("a param is an integer, a `bool` or a list of them; {mend}")))
    }

    fn default(&mut self, written: &syn::Expr, ty: &Layout) -> Checked<Constant> {
        match (ty, referent(written)) {
            (Layout::Int(ty), _) => match self.constant(written, &Ty::Int)? {
                value if ty.holds(value) => Ok(Constant::Scalar(value)),
                value => Err(self.error(written, format!("the default {value} does not fit `{}`", ty.name))),
            },
            (Layout::List(item), syn::Expr::Array(items)) => items
                .elems
                .iter()
                .map(|written| self.default(written, item))
                .collect::<Checked<_>>()
                .map(Constant::List),
            (Layout::List(item), syn::Expr::Repeat(repeat)) => {
                let (item, count) =
                    (self.default(&repeat.expr, item)?, self.constant(&repeat.len, &Ty::Int)?);
                match usize::try_from(count) {
                    Ok(count) if count.saturating_mul(item_count(&item)) <= MAX_REPEATED => {
                        Ok(Constant::List(vec![item; count]))
                    }
                    _ => Err(self.error(
                        &repeat.len,
                        format!(
                            "a default can repeat up to {MAX_REPEATED} items; pass a longer list to `solve`"
                        ),
                    )),
                }
            }
            (Layout::List(item), syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::ByteStr(text), .. })) if matches!(**item, Layout::Int(ty) if ty.name == "u8") => {
                Ok(Constant::List(
                    text.value().into_iter().map(|byte| Constant::Scalar(byte.into())).collect(),
                ))
            }
            (Layout::List(_), _) => Err(self.error(
                written,
                "expected a list written out, as in `&[1, 3]`, or for `&[u8]` a byte string `b\"…\"`",
            )),
            _ => self.constant(written, &Ty::Bool).map(Constant::Scalar),
        }
    }
}
