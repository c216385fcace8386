//! The methods that change an array or a slice in place.

use super::closures::{Closure, Timing};
use super::methods::Call;
use super::typing::{describe, holds_lists, is_coded_alike, item_type};
use super::value::{Data, Owner, Value};
use super::{Checked, Checker};
use crate::diagnostic::Location;
use crate::ir::{Base, Comparison, Expr, Place};
use crate::types::Layout;

pub(super) const NAMES: [&str; 13] = [
    "swap",
    "fill",
    "reverse",
    "rotate_left",
    "rotate_right",
    "copy_from_slice",
    "clone_from_slice",
    "sort",
    "sort_unstable",
    "sort_by",
    "sort_unstable_by",
    "sort_by_key",
    "sort_unstable_by_key",
];

/// Whether the item before may stay before the item after it.
type IsInOrder<'a, 'g> = &'a mut dyn FnMut(&mut Checker<'g>, Value, Value) -> Checked<Expr>;

impl<'g> Checker<'g> {
    /// `call` is one of [`NAMES`].
    pub(super) fn reorder(&mut self, items: Value, call: &Call<'_>) -> Checked<Value> {
        let items = self.changeable(items, call.receiver)?.owned_by(Owner::Nobody);
        let item = item_type(&items.ty).cloned().unwrap_or(Layout::Never);
        let len = self.length(&items);
        match call.name.replace("_unstable", "").as_str() {
            "swap" => self.swap(&items, call)?,
            "fill" => {
                let [written] = self.arity(call)?;
                let value = self.hinted(written, Some(&item))?;
                let value = self.freeze_value(value, true);
                self.repeat(len, None, |checker, at| {
                    let target = checker.item(&items, at);
                    checker.assign_value(&target, value, written)
                })?;
            }
            "reverse" => self.arity::<0>(call).map(|_| self.reverse(&items, Expr::Const(0), len))?,
            "rotate_left" | "rotate_right" => {
                let by = self.count_argument(call, 0)?;
                let text = format!("`{}({{value}})` is by more than the length", call.name);
                let by = self.up_to(by, len.clone(), text, call.location());
                let middle = if call.name == "rotate_left" {
                    by
                } else {
                    self.freeze(Expr::difference(len.clone(), by))
                };
                self.reverse(&items, Expr::Const(0), middle.clone());
                self.reverse(&items, middle, len.clone());
                self.reverse(&items, Expr::Const(0), len);
            }
            "sort" => self.arity::<0>(call).and_then(|_| self.sort(&items, &item, call))?,
            "sort_by" => {
                self.function_argument(call, 2).and_then(|closure| self.sort_by(&items, &closure, call))?
            }
            "sort_by_key" => {
                let closure = self.function_argument(call, 1)?;
                self.insertion_sort(&items, &mut |checker, before, after| {
                    let before = checker.mapped(&closure, Ok(before), Timing::Lazy, None)?;
                    let after = checker.mapped(&closure, Ok(after), Timing::Lazy, None)?;
                    checker.related(Comparison::LessOrEqual, before, after, closure.body())
                })?;
            }
            _ => {
                let source = self.arguments(call, &[Layout::list(item)])?.remove(0);
                let source = self.viewed(source);
                let is_as_long = Expr::compare(Comparison::Equal, self.length(&source), len.clone());
                self.ensure(
                    is_as_long,
                    format!("`{}` is given a slice of another length", call.name),
                    call.location(),
                );
                self.repeat(len, None, |checker, at| {
                    let target = checker.item(&items, at.clone());
                    let value = checker.item(&source, at);
                    checker.assign_value(&target, value, call.args[0])
                })?;
            }
        }
        Ok(Value::UNIT)
    }

    fn swap(&mut self, items: &Value, call: &Call<'_>) -> Checked<()> {
        let indices = self.arguments(call, &[Layout::INT, Layout::INT])?;
        let indices: Vec<Expr> = indices.into_iter().map(|index| self.freeze(index.into_expr())).collect();
        let pair = indices.into_iter().zip(&call.args).map(|(index, written)| {
            let index = self.bounded(index, items, call.receiver, Location::of(written));
            let index = self.freeze(index);
            self.item(items, index)
        });
        let pair: Vec<Value> = pair.collect();
        self.exchange(&pair[0], &pair[1]);
        Ok(())
    }

    /// Reverses the items from `first` to before `end`, both frozen.
    fn reverse(&mut self, items: &Value, first: Expr, end: Expr) {
        let len = Expr::difference(end.clone(), first.clone());
        let pairs = self.freeze(Expr::apply(
            foregone_engine::model::arithmetic::Operator::Shr,
            len,
            Expr::Const(1),
            0,
        ));
        self.repeat(pairs, None, |checker, at| {
            let front = checker.item(items, Expr::offset(first, at.clone()));
            let back = checker.item(items, Expr::difference(Expr::offset(end, Expr::Const(-1)), at));
            checker.exchange(&front, &back);
        });
    }

    /// Why it is not plain in which order values of type `item` go, where they are stored in `base`.
    fn objection_to_sorting(&self, item: &Layout, base: Base) -> Option<String> {
        if holds_lists(item) {
            return Some(
                "`sort` orders integers, `bool`s, variants and what is made of them, but not lists".into(),
            );
        }
        if let Some(name) = self.with_own_impl(item, "Ord") {
            return Some(format!(
                "the rules cannot see how `{name}` implements `Ord`; derive it, or use `sort_by_key`"
            ));
        }
        let is_misordered = |ty: &Layout| matches!(ty, Layout::Enum(known) if self.derives(&known.name, "Ord") && !self.enum_of(known).is_ordered);
        if item.holds(&is_misordered) {
            return Some(
                "the discriminants of these variants do not ascend as they are declared; use `sort_by_key`"
                    .into(),
            );
        }
        let mut fields = self.game.schema.fields.iter().filter(|_| base != Base::Position);
        let other_order = fields.find(|field| {
            field.layout.holds(&|ty| {
                let Layout::Array(element, _) = ty else { return false };
                let Layout::Enum(own) = &**element else { return false };
                let codes = own.listed().iter().map(|variant| self.enum_of(own).code(variant));
                item.holds(&|inner| matches!(inner, Layout::Enum(sorted) if sorted.name == own.name && !is_coded_alike(inner, element)))
                    && !codes.is_sorted()
            })
        })?;
        Some(format!(
            "the fields list the variants of {} in different orders, so it is not clear how to sort this; sort `{}` itself, or list them alike",
            describe(item.shape().1),
            other_order.name
        ))
    }

    /// Slots sort as their values do, and those of a field in the order that its attribute lists the variants.
    fn sort(&mut self, items: &Value, item: &Layout, call: &Call<'_>) -> Checked<()> {
        let base = self.slice_of(items).first.base;
        if let Some(objection) = self.objection_to_sorting(item, base) {
            return Err(self.error(call.ident, objection));
        }
        self.insertion_sort(items, &mut |checker, before, after| {
            let place = |value: Value| {
                if let Data::Stored(place, _) = value.data { place } else { Place::new(base, 0) }
            };
            let [before, after] = checker.first_difference(&[before, after].map(place), item.size());
            Ok(Expr::compare(Comparison::LessOrEqual, before, after))
        })
    }

    fn sort_by(&mut self, items: &Value, closure: &Closure, call: &Call<'_>) -> Checked<()> {
        let ordering = self.ordering_type(call.ident)?;
        self.insertion_sort(items, &mut |checker, before, after| {
            let order = checker.apply_for(&ordering, closure, vec![Ok(after), Ok(before)], Timing::Lazy)?;
            // The code of `Less` is 0.
            Ok(Expr::compare(Comparison::NotEqual, order.into_expr(), Expr::Const(0)))
        })
    }

    /// Arrays are short, and mostly one move away from sorted. Equal items keep their order.
    fn insertion_sort(&mut self, items: &Value, is_in_order: IsInOrder<'_, 'g>) -> Checked<()> {
        let len = self.length(items);
        self.repeat(len, None, |checker, newest| {
            checker.labelled(|checker, placed| {
                checker.repeat(newest.clone(), None, |checker, back| {
                    let at = checker.freeze(Expr::difference(newest, back));
                    let before = checker.item(items, Expr::offset(at.clone(), Expr::Const(-1)));
                    let item = checker.item(items, at);
                    let stays = is_in_order(checker, before.clone(), item.clone())?;
                    checker.leave_if(stays, placed);
                    checker.exchange(&before, &item);
                    Ok(())
                })
            })
        })
    }
}
