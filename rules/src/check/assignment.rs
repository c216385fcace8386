//! Assignment and `&mut`, and who may be assigned.

use super::names::{LocalKind, Section};
use super::typing::{has_holes, unified};
use super::value::{Data, Hint, Owner, Value};
use super::{Checked, Checker};
use crate::diagnostic::Location;
use crate::ir::{Base, Expr};
use crate::types::{Layout, ungrouped};
use foregone_engine::model::arithmetic::Operator;
use quote::ToTokens;

impl Checker<'_> {
    /// Why the rules may not change what `owner` has, if they may not.
    pub(super) fn objection_to_change(&mut self, owner: Owner) -> Option<String> {
        let is_in_closure = self.context.closure.is_some();
        Some(match owner {
            Owner::Reference | Owner::Borrower => return None,
            Owner::Nobody => "only a field, a `let mut` or a part of one can be changed".into(),
            Owner::Param(number) => {
                let name = &self.game.params[number].name;
                format!("the param `{name}` cannot be assigned; make it a field if it changes during play")
            }
            Owner::Local(at) => {
                let local = &self.context.locals[at];
                let name = &local.name;
                match local.kind {
                    LocalKind::Constant => format!("`{name}` is a `const`; copy it with `let mut`"),
                    LocalKind::Fixed => format!("`{name}` is not mutable; declare it with `let mut`"),
                    LocalKind::Binder => {
                        format!("the binder `{name}` cannot be assigned; copy it with `let mut {name} = {name};`")
                    }
                    LocalKind::Mutable if self.context.closure.is_some_and(|first_inside| at < first_inside) => {
                        format!("a query, or the closure of an adapter, cannot assign the outer `{name}`; use a `for` loop")
                    }
                    LocalKind::Mutable => return None,
                }
            }
            Owner::Position if self.game.turn.is_some() && !self.context.is_symmetry => {
                "the turn flips by itself, so the position cannot be changed as a whole; assign its other fields".into()
            }
            Owner::Field(_) | Owner::Position => {
                let field = if let Owner::Field(number) = owner { Some(&self.game.symbols.fields[number]) } else { None };
                let what = field.map_or("the position".into(), |field| format!("the field `{}`", field.name));
                match (field, &self.context.section) {
                    (Some(field), _) if field.is_turn && !self.context.is_symmetry => format!(
                        "`{}` flips by itself after each move and cannot be assigned; `play_again();` keeps the turn",
                        field.name
                    ),
                    (_, Section::Helper { is_shared: true }) => {
                        format!("a helper that takes `&self` cannot change {what}; write `&mut self`")
                    }
                    (_, Section::Helper { .. } | Section::Body) if is_in_closure => {
                        format!("the closure of an adapter cannot assign {what}; use a `for` loop")
                    }
                    (_, Section::Helper { .. } | Section::Body) => {
                        self.context.acts = true;
                        return None;
                    }
                    _ => format!("only a move's body can change {what}; to compare, write `==`"),
                }
            }
        })
    }

    /// Requires that the rules may change `value` here, and gives it as the place that it is.
    pub(super) fn changeable(&mut self, value: Value, written: &dyn ToTokens) -> Checked<Value> {
        if let Some(objection) = self.objection_to_change(value.owner) {
            return Err(self.error(written, objection));
        }
        let base = match &value.data {
            Data::Stored(place, _) => Some(place.base),
            Data::Slice(slice) => Some(slice.first.base),
            _ => None,
        };
        if !matches!(base, Some(Base::Position | Base::Var(_))) {
            return Err(self.error(written, "the items of a list or a constant cannot be assigned"));
        }
        self.assignments += 1;
        Ok(value.dereferenced())
    }

    /// A `&mut` to `value`.
    pub(super) fn borrowed(&mut self, value: Value, written: &dyn ToTokens) -> Checked<Value> {
        let mut value = self.changeable(value, written)?;
        if let Data::Stored(place, _) = &mut value.data {
            *place.offset = self.freeze((*place.offset).clone());
        }
        Ok(value.owned_by(Owner::Reference))
    }

    pub(super) fn mutable_reference(&mut self, expr: &syn::Expr, hint: Hint<'_>) -> Checked<Value> {
        let value = self.hinted(expr, hint)?;
        self.borrowed(value, expr)
    }

    /// The place that `expr` names, if it may be assigned.
    fn target(&mut self, expr: &syn::Expr) -> Checked<Value> {
        let target = self.expression(expr)?;
        if target.is_reference() {
            return Err(self.error(expr, "this is a `&mut`; write `*` before it to assign what it leads to"));
        }
        let target = self.changeable(target, expr)?;
        if let Data::Slice(_) = target.data {
            return Err(self.error(expr, "a slice cannot be assigned; use `copy_from_slice` or `fill`"));
        }
        Ok(target)
    }

    /// `left = right`. As in Rust, the right side is evaluated first.
    pub(super) fn assign(&mut self, left: &syn::Expr, right: &syn::Expr) -> Checked<Value> {
        if is_destructuring(left) {
            let value = self.expression(right).map(|value| self.freeze_value(value, true));
            return self.assign_parts(left, value).map(|()| Value::UNIT);
        }
        let (setup, target) = self.capture(|checker| checker.target(left));
        let mut value = self.hinted(right, target.as_ref().ok().map(|target| &target.ty))?;
        // The parts of a tuple or a struct may still be read from the place that is being assigned.
        if !setup.is_empty() || matches!(value.data, Data::Parts(_)) {
            value = self.freeze_value(value, true);
        }
        self.out.extend(setup);
        self.assign_value(&target?, value, right).map(|()| Value::UNIT)
    }

    pub(super) fn assign_value(
        &mut self,
        target: &Value,
        value: Value,
        written: &dyn ToTokens,
    ) -> Checked<()> {
        if has_holes(&target.ty)
            && let Some(found) = unified(&target.ty, &value.ty).filter(|found| *found != target.ty)
        {
            return self.refine(target, &found, written);
        }
        let value = self.coerce(value, &target.ty, written)?;
        let value = self.storable(value, || Location::of(written))?;
        self.store(target, value);
        Ok(())
    }

    /// Assigns the parts of the frozen `value` from left to right.
    fn assign_parts(&mut self, left: &syn::Expr, value: Checked<Value>) -> Checked<()> {
        if !is_destructuring(left) {
            let target = self.target(left)?;
            return self.assign_value(&target, value?, left);
        }
        let value = value?;
        let mut parts = Vec::new();
        match ungrouped(left) {
            syn::Expr::Tuple(tuple) => {
                let value =
                    self.coerce(value, &Layout::Tuple(vec![Layout::Never; tuple.elems.len()]), left)?;
                parts.extend(tuple.elems.iter().zip(self.members(&value)));
            }
            syn::Expr::Array(array) => {
                let value = self.coerce(value, &Layout::array(Layout::Never, array.elems.len()), left)?;
                parts.extend(
                    array.elems.iter().zip(0..).map(|(part, at)| (part, self.item(&value, Expr::Const(at)))),
                );
            }
            syn::Expr::Struct(literal) => {
                let ty = self.struct_named(&literal.path)?;
                let value = self.coerce(value, &ty, left)?;
                for entry in &literal.fields {
                    let number = self.member_number(&ty, &entry.member)?;
                    parts.push((&entry.expr, self.member(&value, number)));
                }
            }
            _ => {}
        }
        let outcomes: Vec<_> =
            parts.into_iter().map(|(part, value)| self.assign_parts(part, Ok(value))).collect();
        outcomes.into_iter().collect()
    }

    /// `left op= right`. As in Rust, the right side is evaluated first.
    pub(super) fn update(&mut self, operator: Operator, binary: &syn::ExprBinary) -> Checked<Value> {
        let (setup, target) = self.capture(|checker| checker.target(&binary.left));
        let mut value = self.expression(&binary.right)?;
        let mut target = target?;
        let Data::Stored(place, _) = &mut target.data else { return Ok(Value::UNIT) };
        if !setup.is_empty() || place.offset.known().is_none() {
            value = self.freeze_value(value, true);
        }
        self.out.extend(setup);
        *place.offset = self.freeze((*place.offset).clone());
        let value = self.arithmetic(operator, target.clone(), value, binary)?;
        self.store(&target, value);
        Ok(Value::UNIT)
    }

    /// Exchanges the values in two places whose offsets are frozen.
    pub(super) fn exchange(&mut self, first: &Value, second: &Value) {
        let held = self.copy("held", first.clone(), false);
        self.store(first, second.clone());
        self.store(second, held);
    }

    /// Puts `value` in the place that `reference` leads to, and gives what was there.
    pub(super) fn replace(
        &mut self,
        reference: Value,
        value: Value,
        written: &dyn ToTokens,
    ) -> Checked<Value> {
        let target = reference.dereferenced();
        let value = self.freeze_value(value, true);
        let old = self.storable(target.clone(), || Location::of(written))?;
        let old = self.copy("old", old, false);
        self.assign_value(&target, value, written)?;
        Ok(old)
    }
}

fn is_destructuring(left: &syn::Expr) -> bool {
    matches!(
        ungrouped(left),
        syn::Expr::Tuple(_) | syn::Expr::Array(_) | syn::Expr::Struct(_) | syn::Expr::Infer(_)
    )
}
