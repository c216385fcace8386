//! Blocks, and the `let`s and items in them.

use super::scope::{Role, Section};
use super::{Checked, Checker, Hint, all, unit};
use crate::diagnostic::Location;
use crate::tree::{Expr, Form, Kind, Primitive, Ty};

impl Checker<'_> {
    pub(super) fn block(&mut self, block: &syn::Block, hint: Hint, at: Location) -> Checked<Expr> {
        let names = self.scope.names.len();
        let declared = self.declare_items(&block.stmts);
        let mut statements = Vec::new();
        let mut ty = Ty::UNIT;
        let mut has_value = false;
        for (number, statement) in block.stmts.iter().enumerate() {
            let is_last = number + 1 == block.stmts.len();
            let effects = self.effects;
            let (checked, is_result) = match statement {
                syn::Stmt::Local(local) => (self.let_statement(local), false),
                syn::Stmt::Expr(expr, None) if is_last => (self.value(expr, hint), true),
                syn::Stmt::Expr(expr, _) => (self.value(expr, None), false),
                syn::Stmt::Macro(call) => (self.macro_call(&call.mac), is_last && call.semi_token.is_none()),
                syn::Stmt::Item(_) => continue,
            };
            has_value = is_result;
            statements.push(checked.and_then(|checked| {
                if is_result && !self.tree.types.is_unit(checked.ty) || checked.ty == Ty::NEVER {
                    ty = checked.ty;
                }
                let has_effect =
                    self.effects != effects || matches!(statement, syn::Stmt::Expr(syn::Expr::Try(_), _));
                if is_result || has_effect { Ok(checked) } else { self.refuse_unused(checked) }
            }));
        }
        self.scope.names.truncate(names);
        let mut statements = declared.and(all(statements))?;
        if !has_value {
            statements.push(unit(at));
        }
        let at = if has_value { statements[statements.len() - 1].at } else { at };
        Ok(Expr { kind: Kind::Block(statements), ty, at })
    }

    fn refuse_unused(&mut self, statement: Expr) -> Checked<Expr> {
        let mend = match self.scope.section {
            _ if statement.ty == Ty::NEVER || self.tree.types.is_unit(statement.ty) => return Ok(statement),
            Section::Function => return Ok(statement),
            Section::Body(_) => "to change a field, assign it with `=`, `+=` and the like",
            _ => "if it is the result, put it last and without `;`",
        };
        Err(self.report(statement.at, format!("this value is never used; {mend}")))
    }

    /// Declares the items of a block, which all of it can see.
    fn declare_items(&mut self, statements: &[syn::Stmt]) -> Checked<()> {
        let mut outcome = Ok(());
        let [sources, constants] = [self.items.sources.len(), self.items.constants.len()];
        for statement in statements {
            outcome = outcome.and(match statement {
                syn::Stmt::Item(syn::Item::Const(constant)) => self.local_constant(constant),
                syn::Stmt::Item(syn::Item::Use(import)) => self.local_import(&import.tree),
                syn::Stmt::Item(syn::Item::Fn(function)) => self.local_function(function),
                syn::Stmt::Item(item) => Err(self.error(
                    item,
                    "only a `const` or a `fn` can be declared here; put a type in a `#[game]` module",
                )),
                _ => Ok(()),
            });
        }
        for source in &mut self.items.sources[sources..] {
            if source.is_nested {
                source.names = self.scope.item_names();
            }
        }
        for constant in self.items.constants[constants..].iter_mut() {
            constant.names = self.scope.item_names();
        }
        outcome
    }

    fn let_statement(&mut self, local: &syn::Local) -> Checked<Expr> {
        let at = self.locate(&local.let_token);
        let (pattern, declared) = match &local.pat {
            syn::Pat::Type(typed) => (&*typed.pat, Some(self.read_type(&typed.ty))),
            pattern => (pattern, None),
        };
        let Some(init) = &local.init else { return self.late_variable(pattern, declared, at) };
        let value = match declared {
            Some(ty) => ty.and_then(|ty| {
                self.typed(&init.expr, ty).map(|value| value.through(Primitive::Reinterpret, ty))
            }),
            None => self.scrutinee(&init.expr),
        };
        let value = value.and_then(|value| {
            let is_named = matches!(pattern, syn::Pat::Ident(_)) && self.scope.is_in_rules();
            if is_named && self.tree.types.is_unit(value.ty) { self.as_integer(value) } else { Ok(value) }
        });
        self.binding(pattern, value, init.diverge.as_ref().map(|(_, otherwise)| &**otherwise), at)
    }

    fn late_variable(
        &mut self,
        pattern: &syn::Pat,
        declared: Option<Checked<Ty>>,
        at: Location,
    ) -> Checked<Expr> {
        let ty = declared.unwrap_or_else(|| Ok(self.tree.types.unknown()));
        let mut statements = Vec::new();
        for &(_, variable) in &self.pattern(pattern, ty, false)?.names {
            let known = &mut self.items.variables[variable.0];
            if known.role == Role::Fixed {
                known.role = Role::Late;
            }
            statements.push(Expr { kind: Kind::Declare(variable, known.ty), ty: Ty::UNIT, at });
            self.scope.unassigned.push(variable);
        }
        Ok(unit(at).after(statements))
    }

    /// What a pattern is applied to. It stays a place if it is one, since the pattern may borrow from it.
    pub(super) fn scrutinee(&mut self, expr: &syn::Expr) -> Checked<Expr> {
        let place = self.place(expr, None)?;
        let is_lazy =
            matches!(self.tree.types.form(place.ty), Form::Sequence | Form::Function | Form::Unchecked(_));
        Ok(if is_lazy { self.copied(place) } else { place })
    }

    /// A `let` statement.
    pub(super) fn binding(
        &mut self,
        pattern: &syn::Pat,
        mut value: Checked<Expr>,
        otherwise: Option<&syn::Expr>,
        at: Location,
    ) -> Checked<Expr> {
        let unassigned = self.scope.unassigned.clone();
        let otherwise = otherwise.map(|written| match self.value(written, None)? {
            diverges if diverges.ty == Ty::NEVER => Ok(Box::new(diverges)),
            _ => Err(self.error(
                written,
                "the `else` of a `let` must not go on; end it with `return`, `continue`, `break` or `panic!`",
            )),
        });
        if otherwise.is_some() {
            self.scope.unassigned = unassigned;
        }
        if self.scope.library.is_some() {
            value = value.map(|value| self.copied(value));
        }
        let test = self.applied(pattern, &mut value, otherwise.is_some())?;
        let kind = Kind::Bind(Box::new(test), Box::new(value?), otherwise.transpose()?);
        Ok(Expr { kind, ty: Ty::UNIT, at })
    }
}
