//! Constants: the `const`s and `static`s of a module, of `helpers` and of blocks, and the defaults of params.

use super::scope::{Meaning, Name, Section};
use super::{Checked, Checker, Reported};
use crate::diagnostic::{Location, plain};
use crate::game::ModuleConstant;
use crate::lists::List;
use crate::lower;
use crate::syntax::ItemKind;
use crate::tokens::{last_name, owner_in};
use crate::tree::{Expr, Form, Kind, Marks, Ty};
use crate::types::{IntType, Layout, ungrouped};
use foregone_engine::model::layout::Constant;
use foregone_engine::support::lists::sum;
use quote::ToTokens;
use std::rc::Rc;

/// How many constants may wait for each other's values.
const MAX_OPEN: usize = 64;

/// A constant with a name. It is worked out when it is first named.
pub struct Symbol {
    /// Empty for one in a block, which its scope names.
    pub name: String,
    /// What it sees of the blocks round it.
    pub names: Vec<Rc<Name>>,
    /// `None` for one of the module.
    written: Option<Rc<syn::ItemConst>>,
    state: State,
}

#[derive(Clone, Copy)]
enum State {
    Unread,
    /// Its value is being worked out.
    Open,
    /// With its index among the tree's constants.
    Known(Ty, usize),
    Broken,
}

/// Whether an integer in `value` is below zero, and whether one is above `i64::MAX`.
fn extremes(layout: &Layout, value: &Constant, found: &mut [bool; 2]) {
    let mut leaves = Vec::new();
    layout.push_leaves(&mut leaves);
    let slots = value.slots();
    for at in 0..leaves.len().min(slots.len()) {
        match (leaves[at], slots[at]) {
            (Layout::Int(ty), Constant::Scalar(..0)) => found[usize::from(ty.is_wide_unsigned())] = true,
            (Layout::List(item), Constant::List(items)) => {
                for value in items {
                    extremes(item, value, found);
                }
            }
            _ => {}
        }
    }
}

impl Checker<'_> {
    pub(super) fn declare_constants(&mut self, written: &[Rc<syn::ItemConst>]) {
        for constant in written {
            let name = plain(&constant.ident);
            if self.constant_number(&name).is_some() {
                self.error(&constant.ident, format!("the constant `{name}` is declared twice; rename one"));
            }
            self.add_constant(name, Some(constant.clone()));
        }
        let module = self.items.module.clone();
        for item in &module.all_items() {
            if matches!(item.kind, ItemKind::Const | ItemKind::Static) {
                self.add_constant(item.name.clone(), None);
            }
        }
    }

    fn add_constant(&mut self, name: String, written: Option<Rc<syn::ItemConst>>) {
        self.items.constants.push(Symbol { name, names: Vec::new(), written, state: State::Unread });
    }

    pub(super) fn local_constant(&mut self, item: &syn::ItemConst) -> Checked<()> {
        let own = self.recorded(syn::parse2(item.to_token_stream()).map_err(Into::into))?;
        self.scope.add(plain(&item.ident), Meaning::Constant(self.items.constants.len()));
        self.add_constant(String::new(), Some(Rc::new(own)));
        Ok(())
    }

    /// The number of the constant called `name`. The module's own code sees none of `helpers`.
    pub(super) fn constant_number(&self, name: &str) -> Option<usize> {
        self.items
            .constants
            .position(|known| known.name == name && (known.written.is_none() || self.scope.is_in_rules()))
    }

    /// The constant that `path` names, if it names one.
    pub(super) fn named_constant(&mut self, path: &syn::Path, at: Location) -> Option<Checked<Expr>> {
        let name = last_name(path);
        let number = match owner_in(path).map(plain).as_deref() {
            _ if self.scope.library.is_some() => return None,
            None => match self.scope.meaning(&name) {
                Some(Meaning::Constant(number)) => number,
                _ => self.constant_number(&name)?,
            },
            Some("self") => {
                self.items.constants.position(|known| known.name == name && known.written.is_none())?
            }
            Some(owner) => {
                let own = self
                    .scope
                    .owner
                    .map_or(self.game.schema.name.clone(), |owner| self.tree.types.show(owner));
                let owner = if owner == "Self" { &own } else { owner };
                // `Self::` may lead to a `const` in `helpers`.
                let in_helpers = self
                    .constant_number(&name)
                    .filter(|&number| self.items.constants[number].written.is_some());
                self.constant_number(&format!("{owner}::{name}"))
                    .or(in_helpers.filter(|_| owner == self.game.schema.name))?
            }
        };
        if let State::Unread = self.items.constants[number].state {
            self.items.constants[number].state = State::Open;
            self.items.constants[number].state = self.read_constant(number, at).unwrap_or(State::Broken);
        }
        Some(match self.items.constants[number].state {
            State::Known(ty, value) => Ok(Expr { kind: Kind::Constant(value), ty, at }),
            State::Open => Err(self.report(at, format!("the constant `{name}` depends on itself"))),
            State::Unread | State::Broken => Err(Reported),
        })
    }

    fn read_constant(&mut self, number: usize, at: Location) -> Checked<State> {
        let constants = &self.items.constants;
        if sum(0..constants.len(), &|other| matches!(constants[other].state, State::Open).into()) > MAX_OPEN {
            return Err(self.report(at, format!("constants depend on each other more than {MAX_OPEN} deep")));
        }
        let Symbol { name, names, written, .. } = &self.items.constants[number];
        let (name, names, own) = (name.clone(), names.clone(), written.clone());
        let module = self.items.module.clone();
        let item = module.item(&name).filter(|_| own.is_none());
        let written = match (own, item) {
            (Some(own), _) => own,
            (None, item) => Rc::new(self.recorded(item.ok_or(Reported)?.parse_constant())?),
        };
        let is_nested = name.is_empty();
        let mut scope = self.new_scope(Section::Constant);
        scope.names = names;
        scope.owner = self.scope.owner.filter(|_| is_nested);
        let (ty, value) = self.within(scope, &mut |checker| {
            let ty = checker.read_type(&written.ty)?;
            if checker.has_holes(ty) || checker.tree.types.is_unit(ty) {
                return Err(checker.error(&written.ty, "a `const` needs its whole type, and a value"));
            }
            let value = checker.constant(&written.expr, ty, "value")?;
            // What flowed into it is no longer of interest, now that its value is known.
            Ok((checker.read_type(&written.ty)?, value))
        })?;
        let Kind::Constant(known) = self.constant_expr(ty, value.clone(), at).kind else {
            return Err(Reported);
        };
        if let Some(item) = item {
            let ty = self.tree.types.exact_layout(ty);
            self.game.constants.push(ModuleConstant {
                owner: item.owner.clone(),
                name: written.ident.clone(),
                ty,
                value,
            });
        }
        Ok(State::Known(ty, known))
    }

    /// A constant of the type `ty`, in its exact layout.
    pub(super) fn constant_expr(&mut self, ty: Ty, value: Constant, at: Location) -> Expr {
        self.mark_by(ty, &value);
        self.tree.constants.push((self.tree.types.exact_layout(ty), value));
        Expr { kind: Kind::Constant(self.tree.constants.len() - 1), ty, at }
    }

    /// Notes what `value` brings to the integers of its type.
    pub(super) fn mark_by(&mut self, ty: Ty, value: &Constant) {
        let types = &mut self.tree.types;
        let mut found = [false; 2];
        extremes(&types.exact_layout(ty), value, &mut found);
        for inner in types.inside(ty) {
            let own = types.int_type(inner);
            if found[0] && own.min < 0 {
                types.mark(inner, Marks::NEGATIVE);
            }
            if found[1] && own.is_wide_unsigned() {
                types.mark(inner, Marks::HIGH_CONSTANT);
            }
        }
    }

    /// The value of an expression that names only constants. A message calls it `noun`.
    pub(super) fn constant(&mut self, written: &syn::Expr, ty: Ty, noun: &str) -> Checked<Constant> {
        let value = self.in_constant(&mut |checker| checker.typed(written, ty))?;
        self.evaluated(&value, &self.tree.types.exact_layout(ty), noun)
    }

    fn in_constant(&mut self, check: &mut dyn FnMut(&mut Self) -> Checked<Expr>) -> Checked<Expr> {
        let mut scope = self.new_scope(Section::Constant);
        scope.names = self.scope.item_names();
        scope.owner = self.scope.owner;
        self.within(scope, check)
    }

    pub(super) fn evaluated(&mut self, value: &Expr, layout: &Layout, noun: &str) -> Checked<Constant> {
        self.link_implementations();
        self.tree.types.integers.settle();
        lower::evaluate(self.tree, value, layout, noun).map_err(|errors| {
            for error in &errors {
                self.report_once(error.location, error.message.clone());
            }
            if self.errors.is_empty() {
                self.report(value.at, "this constant depends on itself");
            }
            Reported
        })
    }

    /// The same for an integer, which has the type `ty` unless it has one of its own.
    pub(super) fn constant_integer(&mut self, written: &syn::Expr, ty: IntType) -> Checked<i64> {
        if let syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Int(number), .. }) = ungrouped(written)
            && let (Ok(value), "") = (number.base10_parse(), number.suffix())
        {
            return Ok(value);
        }
        let value = self.in_constant(&mut |checker| checker.integer(written))?;
        self.tree.types.prefer(value.ty, ty);
        match self.evaluated(&value, &Layout::Int(IntType::I64), "value")? {
            Constant::Scalar(value) => Ok(value),
            _ => Err(Reported),
        }
    }

    /// Whether part of the type is yet to be found.
    pub(super) fn has_holes(&self, ty: Ty) -> bool {
        self.tree.types.holds(ty, &|form| {
            matches!(form, Form::Unknown | Form::Never | Form::Mut | Form::Sequence | Form::Function)
        })
    }
}
