//! Positions written out, as `Self { … }`: in the `start` clause and in `split`.

use super::names::Section;
use super::value::{Ty, Value};
use super::{Checked, Checker};
use crate::diagnostic::{Location, listed, plain, suggest};
use crate::game::Start;
use crate::ir::{Base, Expr, Place, Stmt};
use crate::syntax;
use crate::types::{MAX_VALUES, ungrouped};

impl Checker<'_> {
    pub(super) fn check_starts(&mut self, starts: &[syntax::Start]) {
        for start in starts {
            let (walk, _) = self.in_section(Section::Setup("a start"), |checker| {
                checker.bind_all(&start.binders, &mut Vec::new(), &mut |checker| {
                    checker.position(&start.position, &Place::new(Base::Position, 0))?;
                    checker.out.push(Stmt::Offer);
                    Ok(())
                })
            });
            self.game.starts.push(Start {
                walk,
                is_generated: !start.binders.is_empty(),
                location: Location::of(&start.position),
            });
        }
    }

    pub(super) fn split(
        &mut self,
        ident: &syn::Ident,
        call: &syn::ExprCall,
        whole: &syn::Expr,
    ) -> Checked<Value> {
        let (parts, width) = (call.args.len(), self.game.schema.width());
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
        let ty = Ty::Array(Box::new(Ty::Int), parts * width);
        let var = self.reserve("parts", &ty);
        let results = call
            .args
            .iter()
            .enumerate()
            .map(|(part, written)| self.position(written, &Place::new(Base::Var(var), part * width)));
        results.collect::<Vec<_>>().into_iter().collect::<Checked<()>>()?;
        self.store(&Value::stored(ty.clone(), Place::new(Base::Position, 0)), Value::stored(ty, var));
        self.out.push(Stmt::Return(Expr::Const(parts as i64)));
        Ok(Value::NEVER)
    }

    /// Stores the position that `written` spells out in the slots from `first` on.
    fn position(&mut self, written: &syn::Expr, first: &Place) -> Checked<()> {
        let names: Vec<String> = self.game.symbols.fields.iter().map(|field| field.name.clone()).collect();
        let is_own = |path: &syn::Path| {
            path.get_ident().is_some_and(|name| name == "Self" || plain(name) == self.game.schema.name)
        };
        let literal = match ungrouped(written) {
            syn::Expr::Struct(literal) if is_own(&literal.path) => literal,
            _ => {
                return Err(self.error(
                    written,
                    format!("expected a position, as in `Self {{ {}: … }}`", names.join(": …, ")),
                ));
            }
        };
        if let Some(dots) = &literal.dot2_token {
            return Err(self.error(dots, "`..` is not supported here; write every field out"));
        }
        let (mut given, mut outcome, mut has_unknown) = (Vec::new(), Ok(()), false);
        for entry in &literal.fields {
            let name = if let syn::Member::Named(name) = &entry.member { plain(name) } else { "0".into() };
            let stored = match names.iter().position(|field| *field == name) {
                _ if given.contains(&name) => {
                    Err(self.error(&entry.member, format!("`{name}` is given twice")))
                }
                Some(number) => self.game.symbols.fields[number].value_in(first).and_then(|target| {
                    let value = self.typed(&entry.expr, &target.ty)?;
                    self.store(&target, value);
                    Ok(())
                }),
                None => {
                    has_unknown = true;
                    let mend = suggest(&name, &names, &format!("it has {}", listed(&names, "and")));
                    Err(self.error(
                        &entry.member,
                        format!("`{}` has no field `{name}`; {mend}", self.game.schema.name),
                    ))
                }
            };
            outcome = outcome.and(stored);
            given.push(name);
        }
        let missing: Vec<_> = names.iter().filter(|name| !given.contains(name)).collect();
        if !missing.is_empty() && !has_unknown {
            return Err(self.error(
                written,
                format!("this position lacks {}; give every field a value", listed(missing, "and")),
            ));
        }
        outcome
    }
}
