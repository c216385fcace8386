//! Constants: the `const`s of a module, of `helpers` and of blocks, and the defaults of params.

use super::evaluation::Evaluator;
use super::names::{LocalKind, Section};
use super::sequences::referent;
use super::typing::{has_holes, holds_lists, item_type};
use super::value::{Value, is_scalar};
use super::{Checked, Checker, Reported};
use crate::diagnostic::{Location, plain};
use crate::game::ModuleConstant;
use crate::ir::{Base, Expr, Place};
use crate::syntax::ItemKind;
use crate::types::{IntType, Layout};
use foregone_engine::model::failure::{Advice, fault_text};
use foregone_engine::model::layout::Constant;
use std::rc::Rc;

/// The most items that `[value; count]` may put in a list.
const MAX_REPEATED: usize = 1 << 16;
/// How many constants may wait for each other's values.
const MAX_OPEN: usize = 64;

/// A `const` of `helpers` or of the module. It is worked out when it is first named.
pub(super) struct ConstantSymbol {
    pub name: String,
    /// `None` for one of the module.
    written: Option<Rc<syn::ItemConst>>,
    state: State,
}

enum State {
    Unread,
    /// Its value is being worked out.
    Open,
    Known(Layout, Rc<Constant>),
    Broken,
}

fn item_count(constant: &Constant) -> usize {
    match constant {
        Constant::Scalar(_) => 1,
        Constant::List(items) | Constant::Group(items) => 1 + items.iter().map(item_count).sum::<usize>(),
    }
}

/// A number in `constant` that its type cannot hold.
fn misfit(constant: &Constant, ty: &Layout) -> Option<(i64, IntType)> {
    let mut leaves = Vec::new();
    ty.push_leaves(&mut leaves);
    constant.slots().into_iter().zip(leaves).find_map(|pair| match pair {
        (&Constant::Scalar(value), &Layout::Int(ty)) => (!ty.holds(value)).then_some((value, ty)),
        (Constant::List(items), Layout::List(item)) => items.iter().find_map(|value| misfit(value, item)),
        _ => None,
    })
}

impl Checker<'_> {
    pub(super) fn declare_constants(&mut self, written: &[Rc<syn::ItemConst>]) {
        let symbol = |name, written| ConstantSymbol { name, written, state: State::Unread };
        for constant in written {
            let name = plain(&constant.ident);
            if self.game.symbols.constants.iter().any(|earlier| earlier.name == name) {
                self.error(&constant.ident, format!("the constant `{name}` is declared twice; rename one"));
            }
            self.game.symbols.constants.push(symbol(name, Some(constant.clone())));
        }
        let symbols = &mut self.game.symbols;
        let items = symbols
            .module
            .items
            .iter()
            .filter(|item| item.kind == ItemKind::Const)
            .chain(&symbols.module.associated);
        symbols.constants.extend(items.map(|item| symbol(item.name.clone(), None)));
    }

    /// The value of the `const` of `helpers` or of the module that is called `ident`, if there is one.
    pub(super) fn named_constant(&mut self, ident: &syn::Ident) -> Option<Checked<Value>> {
        self.constant_called(&plain(ident), ident)
    }

    /// The value of `Owner::ident`, if an `impl` of the module has it.
    pub(super) fn associated_constant(&mut self, owner: &str, ident: &syn::Ident) -> Option<Checked<Value>> {
        let owner = if owner == "Self" { &self.game.schema.name } else { owner };
        self.constant_called(&format!("{owner}::{}", plain(ident)), ident)
    }

    fn constant_called(&mut self, name: &str, ident: &syn::Ident) -> Option<Checked<Value>> {
        let number = self.game.symbols.constants.iter().position(|constant| constant.name == name)?;
        if let State::Unread = self.game.symbols.constants[number].state {
            self.game.symbols.constants[number].state = State::Open;
            let read = self.off_trial(|checker| checker.read_constant(number, ident));
            self.game.symbols.constants[number].state = read.unwrap_or(State::Broken);
        }
        Some(match &self.game.symbols.constants[number].state {
            State::Known(ty, value) => Ok(self.embodied(&ty.clone(), &value.clone())),
            State::Open => Err(self.off_trial(|checker| {
                checker.error(ident, format!("the constant `{name}` depends on itself"))
            })),
            State::Unread | State::Broken => Err(Reported),
        })
    }

    fn read_constant(&mut self, number: usize, ident: &syn::Ident) -> Checked<State> {
        let constants = &self.game.symbols.constants;
        let own = constants[number].written.clone();
        let name = constants[number].name.clone();
        if constants.iter().filter(|constant| matches!(constant.state, State::Open)).count() > MAX_OPEN {
            return Err(
                self.error(ident, format!("constants depend on each other more than {MAX_OPEN} deep"))
            );
        }
        let written = own.clone().map_or_else(|| self.item_called(&name).map(Rc::new), Ok)?;
        let takes_new_enums = std::mem::take(&mut self.takes_new_enums);
        let (_, read) = self.in_section(Section::Constant, |checker| checker.const_item(&written));
        self.takes_new_enums = takes_new_enums;
        let (ty, value) = read?;
        if own.is_none() {
            self.game.constants.push(ModuleConstant {
                owner: self.game.symbols.module.item(&name).and_then(|item| item.owner.clone()),
                name: written.ident.clone(),
                ty: ty.clone(),
                value: value.clone(),
            });
        }
        Ok(State::Known(ty, Rc::new(value)))
    }

    fn const_item(&mut self, item: &syn::ItemConst) -> Checked<(Layout, Constant)> {
        let ty = self.read_type(&item.ty)?;
        if has_holes(&ty) || ty.size() == 0 {
            return Err(self.error(&item.ty, "a `const` needs its whole type, and a value"));
        }
        let value = self.fitting_constant(&item.expr, &ty, "value")?;
        Ok((ty, value))
    }

    pub(super) fn local_constant(&mut self, item: &syn::ItemConst) -> Checked<()> {
        let value = self.const_item(item).map(|(ty, value)| self.embodied(&ty, &value));
        self.declare(&item.ident, value.clone().ok(), LocalKind::Constant);
        value.map(drop)
    }

    /// The value of a constant expression, all of whose numbers must fit their types. A message calls it `noun`.
    pub(super) fn fitting_constant(
        &mut self,
        written: &syn::Expr,
        ty: &Layout,
        noun: &str,
    ) -> Checked<Constant> {
        let value = self.constant(written, ty)?;
        let Some((number, ty)) = misfit(&value, ty) else { return Ok(value) };
        let is_flipped = number < 0 && quote::ToTokens::to_token_stream(written).to_string().contains('!');
        let mend = if is_flipped { "; `!` flips all 64 bits here, so mask its result" } else { "" };
        Err(self.error(written, format!("the {noun} {number} does not fit `{}`{mend}", ty.name)))
    }

    pub(super) fn constant_integer(&mut self, written: &syn::Expr) -> Checked<i64> {
        match self.constant(written, &Layout::INT)? {
            Constant::Scalar(value) => Ok(value),
            _ => Err(Reported),
        }
    }

    /// The value of an expression that names only constants.
    fn constant(&mut self, written: &syn::Expr, ty: &Layout) -> Checked<Constant> {
        // A list that is written out may be longer than any array.
        match (ty, referent(written)) {
            (Layout::List(item), syn::Expr::Array(items)) => items
                .elems
                .iter()
                .map(|written| self.constant(written, item))
                .collect::<Checked<_>>()
                .map(Constant::List),
            (Layout::List(item), syn::Expr::Repeat(repeat)) => {
                let item = self.constant(&repeat.expr, item)?;
                match usize::try_from(self.constant_integer(&repeat.len)?) {
                    Ok(count) if count.saturating_mul(item_count(&item)) <= MAX_REPEATED => {
                        Ok(Constant::List(vec![item; count]))
                    }
                    _ => {
                        let message = format!(
                            "a list can repeat up to {MAX_REPEATED} items; pass a longer one to `solve`"
                        );
                        Err(self.error(&repeat.len, message))
                    }
                }
            }
            (Layout::List(item), syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::ByteStr(text), .. }))
                if item.is_integer() =>
            {
                Ok(Constant::bytes(&text.value()))
            }
            _ => self.evaluated(written, ty),
        }
    }

    fn evaluated(&mut self, written: &syn::Expr, ty: &Layout) -> Checked<Constant> {
        let variables = self.game.variables.len();
        let locals =
            self.context.locals.iter().filter(|local| local.kind == LocalKind::Constant).cloned().collect();
        let (statements, value) = self.in_section(Section::Constant, |checker| {
            checker.context.locals = locals;
            let value = checker.typed(written, ty)?;
            Ok(checker.freeze_value(value, false))
        });
        let mut evaluator = Evaluator::new(self.game);
        let value = value?;
        let result = evaluator.run(&statements).and_then(|()| evaluator.read(&value));
        let message = match result {
            Ok(constant) => {
                self.game.variables.truncate(variables);
                return Ok(constant);
            }
            Err(Some(fault)) => fault_text(fault, &self.game.schema, Advice::RUN_TIME),
            Err(None) => {
                "this constant takes too long to work out; write its value out, or make it a param".into()
            }
        };
        Err(self.report(Location::of(written), message))
    }

    /// `value` as a constant, if it needs nothing to be run.
    pub(super) fn known(&self, value: &Value) -> Option<Constant> {
        if value.is_lazy() || value.ty == Layout::Never {
            None
        } else {
            Evaluator::new(self.game).read(value).ok()
        }
    }

    /// A constant of the canonical type `ty` as a value.
    pub(super) fn embodied(&mut self, ty: &Layout, constant: &Constant) -> Value {
        let number = |slot: &Constant| if let Constant::Scalar(number) = slot { *number } else { 0 };
        if !holds_lists(ty) {
            return match is_scalar(ty) {
                true => Value::computed(ty.clone(), Expr::Const(number(constant))),
                false => Value::stored(
                    ty.clone(),
                    Place::new(
                        Base::Table(self.table(constant.slots().into_iter().map(number).collect())),
                        0,
                    ),
                ),
            };
        }
        // It is laid out as a param would be, in a table of its own.
        let row = Constant::row([constant]).unwrap_or_else(|_| vec![1, 0]);
        let offset = if item_type(ty).is_some() && is_scalar(ty) { 0 } else { row[0] as usize };
        let table = self.table(row);
        self.at(ty, Place::new(Base::Table(table), offset))
    }
}
