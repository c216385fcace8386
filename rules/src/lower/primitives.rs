//! What the library is built on.

use super::comparing::Order;
use super::numbers::{between, compared, small, sure, wrapped};
use super::sequences::{Sequence, Source};
use super::value::{Int, Slice, Value};
use super::{Diverges, Lowered, Lowerer};
use crate::diagnostic::Location;
use crate::ir::Comparison;
use crate::lists::List;
use crate::tree::{self, Form, Primitive, Trait, Ty};
use crate::types::Layout;
use foregone_engine::model::arithmetic::Operator;
use std::rc::Rc;

impl Lowerer<'_> {
    pub(super) fn primitive(
        &mut self,
        primitive: Primitive,
        operands: &[tree::Expr],
        whole: &tree::Expr,
    ) -> Lowered<Value> {
        use Primitive::*;
        if matches!(primitive, PlayAgain | Gain | Weight | Split | Ask(_) | CountMoves(_)) {
            return self.effect(primitive, operands, whole.at);
        }
        let types = &self.tree.types;
        let tree::Expr { ty, at, .. } = *whole;
        let mut values = self.operands(&operands.mapped(|operand| operand))?;
        while values.len() < 2 {
            values.push(Value::Int(Int::constant(0)));
        }
        let own = if let Some(first) = operands.first() { types.referent(first.ty) } else { ty };
        let pair = [&values[0], &values[1]];
        let [left, right] = [self.int(pair[0]), self.int(pair[1])];
        let int = match primitive {
            Exact(operator) => self.operate(operator, left, right, ty, at),
            Wrapping(operator) => wrapped(sure(operator, left.expr, right.expr), types.int_type(ty)),
            Bits(Operator::LeadingZeros) => {
                self.count_bits(Operator::LeadingZeros, left, Some(types.int_type(own)))
            }
            Bits(operator) => self.count_bits(operator, left, self.width(ty).and(self.width(own))),
            Fit => self.fitted(left, types.int_type(ty), &self.tree.roles[right.min as usize], at),
            TryFit => {
                let own = types.int_type(types.inner(ty));
                let number = self.frozen(left);
                let fits = Int::truth(between(&number, own.least(), own.greatest()));
                let min = number.min.clamp(own.least(), own.greatest());
                let max = number.max.clamp(own.least(), own.greatest());
                let payload = Value::Int(Int { min, max, ..number });
                return Ok(Value::option(self.frozen(fits), payload));
            }
            IsStorable => Int::constant(types.is_storable(types.inner(own)).into()),
            IsLess => {
                Int::truth(self.ordered(Comparison::Less, pair, own, self::Order::By(Trait::Ord), at)?)
            }
            Len => self.length(&values[0]),
            Order => self.ordering(pair, own, self::Order::By(Trait::Ord), at)?,
            SortsBefore => Int::truth(self.ordered(Comparison::Less, pair, own, self::Order::Sorting, at)?),
            PartialOrder => {
                let code = self.ordering(pair, own, self::Order::By(Trait::PartialOrd), at)?;
                let code = self.frozen(code);
                let is_some = Int::truth(compared(Comparison::GreaterOrEqual, &code, &Int::constant(0)));
                return Ok(Value::option(self.frozen(is_some), Value::Int(Int::new(code.expr, 0, 2))));
            }
            Default => return self.default(ty, at),
            Extreme if self.layers(ty) == self.layers(own) => {
                return Ok(values.swap_remove(0));
            }
            Extreme => {
                self.ensure(left.expr, &self.tree.roles[right.min as usize], at);
                return self.content(&values[0]).ok_or(Diverges);
            }
            Generate => {
                return self.generated(ty, at, &mut |lowerer, index| {
                    lowerer.apply(pair[0], vec![Value::Int(index)], at)
                });
            }
            Reinterpret => return self.reinterpreted(values.swap_remove(0), ty, at),
            Flattened => return self.flattened(&values[0], at),
            Repeated => {
                let item = self.snapshot(values.swap_remove(0), at)?;
                return Ok(Sequence::endless(Source::Same(item)).into_value());
            }
            _ => {
                let mut sequence = self.sequence_of(values[0].clone(), types.inner(own))?;
                if primitive == Detached {
                    self.detach(&mut sequence, at)?;
                }
                return self.adapt(primitive, sequence, values.swap_remove(1), ty, at);
            }
        };
        Ok(Value::Int(int))
    }

    /// How many `Option`s lie round each other in `ty`.
    fn layers(&self, ty: Ty) -> usize {
        let types = &self.tree.types;
        if matches!(types.form(ty), Form::Option | Form::Extreme) {
            1 + self.layers(types.inner(ty))
        } else {
            0
        }
    }

    fn default(&mut self, ty: Ty, at: Location) -> Lowered<Value> {
        let types = &self.tree.types;
        if let Some(function) = self.implementation(ty, Trait::Default) {
            return self.invoke(function, Vec::new(), at);
        }
        let code = types.as_named(ty).and_then(|named| named.default).unwrap_or(0);
        let mut members = Vec::new();
        for member in types.members(ty, code) {
            members.push(self.default(member, at).map(|value| self.settle(value))?);
        }
        Ok(match (types.form(ty), types.variant_count(ty)) {
            (Form::Array, _) => {
                self.default(types.inner(ty), at).and_then(|item| self.repeated(item, ty, at))?
            }
            (Form::List | Form::Str, _) => {
                self.embodied(&types.layout(ty), &crate::game::Constant::List(Vec::new()))
            }
            (_, Some(count)) => self.variant(ty, count, code, members),
            (Form::Int(_) | Form::Bool, _) => Value::Int(Int::constant(0)),
            _ => Value::Parts(members),
        })
    }

    /// `value` as one of the type `ty`. A list that is taken for an array must have its length.
    fn reinterpreted(&mut self, value: Value, ty: Ty, at: Location) -> Lowered<Value> {
        if self.tree.types.form(ty) == Form::Mut && !matches!(value, Value::Ref(_)) {
            return Ok(Value::Ref(Box::new(value)));
        }
        let (Some(len), Some(slice)) = (self.tree.types.len(ty), self.slice(&value)) else {
            return Ok(value);
        };
        let text = format!("a slice of {{value}} items is used as an array of {len}");
        let checked = self.within(slice.len, len as i128, len as i128, &text, at);
        self.discard(checked.expr);
        self.snapshot(Value::stored(slice.first, Layout::array((*slice.item).clone(), len)), at)
    }

    fn flattened(&mut self, rows: &Value, at: Location) -> Lowered<Value> {
        let slice = self.slice(rows).ok_or(Diverges)?;
        let Layout::Array(item, width) = &*slice.item else {
            return Err(self.refuse(at, "only an array of arrays can be flattened in place"));
        };
        let len = small(Operator::Mul, &slice.len, &Int::constant(*width as i128));
        let items = Value::Slice(Rc::new(Slice { first: slice.first, len, item: Rc::new((**item).clone()) }));
        Ok(if let Value::Ref(_) = rows { Value::Ref(Box::new(items)) } else { items })
    }
}
