//! A *holder* is a value made of variables, in which any of several values can be put. For a view it holds only where that lies.

use super::value::{GREATEST, GREATEST_WORD, Int, LEAST, Slice, Value, is_coded_alike};
use super::{Lowered, Lowerer};
use crate::diagnostic::Location;
use crate::ir::{Base, Expr, Place, Stmt};
use crate::lists::List;
use crate::tree::{Form, Ty};
use crate::types::{IntType, Layout, MAX_VALUES};
use foregone_engine::support::lists::tabulate;
use std::rc::Rc;

const UNKEPT: &str = "this is a view, a closure or a sequence that cannot be chosen or kept here; \
    use it where it is made, or choose an index";

impl Lowerer<'_> {
    /// Declares a holder for `values`, which have the type `ty`. Only the first `outer` variables outlast the join.
    /// Without that number it is for a `let mut`, and must suit other values too.
    pub(super) fn holder(
        &mut self,
        ty: Ty,
        values: &[Value],
        outer: Option<usize>,
        at: Location,
    ) -> Lowered<Value> {
        let types = &self.tree.types;
        let layout = types.layout(ty);
        let parts = |lowerer: &mut Self, types: &[Ty], rows: &[Vec<Value>]| {
            let mut holders = Vec::new();
            for (number, &ty) in types.iter().enumerate() {
                let column = rows.filter_mapped(|row| row.get(number).cloned());
                holders.push(lowerer.holder(ty, &column, outer, at)?);
            }
            Ok(holders)
        };
        match types.form(ty) {
            Form::Mut => Ok(Value::Ref(Box::new(self.view_holder(ty, values, outer, at)?))),
            Form::List | Form::Str => self.view_holder(ty, values, outer, at),
            Form::Sequence => self.range_holder(values, outer).ok_or_else(|| self.refuse(at, UNKEPT)),
            Form::Function | Form::Unchecked(_) => Err(self.refuse(at, UNKEPT)),
            Form::Array if types.is_storable(ty) => {
                let var = self.reserve("chosen", &layout);
                self.settled[var.0] = outer.is_some();
                Ok(Value::stored(var, layout))
            }
            Form::Array => {
                let len = types.len(ty).unwrap_or(0);
                let rows = values.mapped(|value| self.items_of(value, len));
                parts(self, &vec![types.inner(ty); len], &rows).map(Value::Parts)
            }
            _ if matches!(layout, Layout::Option(_) | Layout::Tagged(_)) => {
                let mut payloads = Vec::new();
                for code in 0..types.variant_count(ty).unwrap_or(0) {
                    let rows = values.filter_mapped(|value| self.payload(value, code));
                    let is_possible = !rows.is_empty() || outer.is_none();
                    payloads.push(if is_possible {
                        Some(parts(self, &types.members(ty, code), &rows)?)
                    } else {
                        None
                    });
                }
                Ok(Value::Variant(self.int_holder(0, payloads.len() as i128 - 1, outer), payloads))
            }
            _ if layout.is_group() => {
                let rows = values.mapped(|value| self.members(value));
                parts(self, &types.members(ty, 0), &rows).map(Value::Parts)
            }
            _ => {
                let mut bounds = (i128::MAX, i128::MIN);
                for value in values {
                    let int = self.int(value);
                    bounds = (bounds.0.min(int.min), bounds.1.max(int.max));
                }
                if outer.is_none() || values.is_empty() || bounds.0 < 0 && bounds.1 > GREATEST {
                    let is_word = matches!(layout, Layout::Int(own) if own == own.as_bits());
                    bounds = if is_word { (0, GREATEST_WORD) } else { (LEAST, GREATEST) };
                }
                Ok(Value::Int(self.int_holder(bounds.0, bounds.1, outer)))
            }
        }
    }

    pub(super) fn int_holder(&mut self, min: i128, max: i128, outer: Option<usize>) -> Int {
        let var = self.define("chosen", Expr::Const(0), true);
        self.settled[var.0] = outer.is_some();
        Int::new(var.into(), min, max)
    }

    /// The first `len` items of an array.
    pub(super) fn items_of(&self, array: &Value, len: usize) -> Vec<Value> {
        let Some(slice) = self.slice(array) else { return self.members(array) };
        tabulate(len, &mut |index| Value::Stored(slice.place(Expr::Const(index as i64)), slice.item.clone()))
    }

    /// Holds a slice or what a `&mut` leads to by its offset, or else a slice as a copy.
    fn view_holder(
        &mut self,
        ty: Ty,
        values: &[Value],
        outer: Option<usize>,
        at: Location,
    ) -> Lowered<Value> {
        let types = &self.tree.types;
        let referent = types.referent(ty);
        let is_slice = matches!(types.form(referent), Form::List | Form::Str);
        let item = if types.form(referent) == Form::Str {
            Layout::Int(IntType::U8)
        } else {
            types.exact_layout(types.inner(referent))
        };
        let mut home: Option<(Base, Rc<Layout>)> = None;
        let mut is_shared = true;
        let mut longest = 0;
        for value in values {
            let (base, layout) = match (self.slice(value), value.referent()) {
                (Some(slice), _) if is_slice && slice.len.max == 0 => continue,
                (Some(slice), _) if is_slice => {
                    longest = longest.max(slice.len.max);
                    (slice.first.base, slice.item)
                }
                (_, Value::Stored(place, layout)) => (place.base, layout.clone()),
                _ => return Err(self.refuse(at, UNKEPT)),
            };
            let (first_base, first_layout) = home.get_or_insert((base, layout.clone()));
            let outlasts = !matches!((base, outer), (Base::Var(var), Some(outer)) if var.0 >= outer);
            // The layout of a constant has the bounds of its own values.
            let is_alike = if let Base::Table(_) = base {
                layout == *first_layout
            } else {
                is_coded_alike(&layout, first_layout)
            };
            is_shared &= outlasts && base == *first_base && is_alike;
        }
        let (base, layout) = home.unwrap_or((Base::Params, Rc::new(item.clone())));
        let len = self.int_holder(0, if outer.is_some() { longest } else { GREATEST / 2 }, outer);
        if is_shared && (is_slice || !values.is_empty()) {
            let first = Place { base, offset: Box::new(self.int_holder(0, GREATEST, outer).expr) };
            return Ok(if is_slice {
                Value::Slice(Rc::new(Slice { first, len, item: layout }))
            } else {
                Value::Stored(first, layout)
            });
        }
        if types.form(ty) == Form::Mut
            || !types.is_storable(types.inner(referent))
            || longest > MAX_VALUES as i128
        {
            return Err(self.refuse(at, UNKEPT));
        }
        let var = self.reserve("items", &Layout::array(item.clone(), longest as usize));
        self.settled[var.0] = true;
        Ok(Value::Slice(Rc::new(Slice { first: var.into(), len, item: Rc::new(item) })))
    }

    /// Assigns `value` to a place, or makes a holder stand for it.
    pub(super) fn put(&mut self, holder: &Value, value: &Value, at: Location) -> Lowered<()> {
        match holder {
            Value::Stored(place, layout) if !matches!(place.base, Base::Table(_) | Base::Params) => {
                self.store(place, layout, value, at)?;
            }
            Value::Int(held) => {
                let int = self.int(value);
                let int = if int.lies_in(held.min, held.max) {
                    int
                } else {
                    self.converted(int, held.is_word(), at)
                };
                self.point(&held.expr, int.expr);
            }
            Value::Parts(held) => {
                let is_array = matches!(value.referent(), Value::Stored(_, layout) if matches!(**layout, Layout::Array(..)));
                let members = if is_array { self.items_of(value, held.len()) } else { self.members(value) };
                self.put_all(held, &members, at)?;
            }
            Value::Variant(held, payloads) => {
                let tag = self.int(value);
                self.point(&held.expr, tag.expr.clone());
                self.put_payloads(holder, value, &tag, payloads.len(), at)?;
            }
            Value::Slice(held) => self.put_slice(held, value, at)?,
            Value::Ref(held) => match (&**held, value.referent()) {
                (Value::Slice(held), _) => self.put_slice(held, value, at)?,
                (Value::Stored(held, own), Value::Stored(place, layout))
                    if held.base == place.base && is_coded_alike(own, layout) =>
                {
                    self.point(&held.offset, (*place.offset).clone());
                }
                _ => return Err(self.refuse(at, UNKEPT)),
            },
            _ if self.put_range(holder, value) => {}
            _ => return Err(self.refuse(at, UNKEPT)),
        }
        Ok(())
    }

    fn put_slice(&mut self, held: &Slice, value: &Value, at: Location) -> Lowered<()> {
        let Some(slice) = self.slice(value) else { return Err(self.refuse(at, UNKEPT)) };
        let is_alike = if let Base::Table(_) = held.first.base {
            held.item == slice.item
        } else {
            is_coded_alike(&held.item, &slice.item)
        };
        if held.first.offset.known().is_some() {
            self.copy_items(&Slice { len: slice.len.clone(), ..held.clone() }, &slice, at)?;
        } else if slice.len.max > 0 && (held.first.base != slice.first.base || !is_alike) {
            return Err(self.refuse(at, UNKEPT));
        }
        let len = self.freeze(slice.len.expr);
        self.point(&held.first.offset, *slice.first.offset);
        self.point(&held.len.expr, len);
        Ok(())
    }

    /// Assigns the variable that `held` reads.
    pub(super) fn point(&mut self, held: &Expr, to: Expr) {
        if let Expr::Load(place) = held {
            self.out.push(Stmt::Assign(place.clone(), to));
        }
    }
}
