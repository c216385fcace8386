//! The methods of arrays, lists and strings that find items or views of them.

use super::methods::Call;
use super::sequences::{Sequence, Source, Stage};
use super::typing::{describe, item_type};
use super::value::Value;
use super::{Checked, Checker};
use crate::diagnostic::Location;
use crate::ir::{Comparison, Expr};
use crate::types::{IntType, Layout, ungrouped};
use foregone_engine::model::arithmetic::Operator;

pub(super) const NAMES: [&str; 19] = [
    "first",
    "last",
    "get",
    "windows",
    "chunks",
    "chunks_exact",
    "split_at",
    "starts_with",
    "ends_with",
    "as_slice",
    "as_flattened",
    "first_mut",
    "last_mut",
    "get_mut",
    "iter_mut",
    "chunks_mut",
    "split_at_mut",
    "as_mut_slice",
    "as_flattened_mut",
];

const STRING_METHODS: [&str; 7] =
    ["len", "is_empty", "bytes", "as_bytes", "chars", "starts_with", "ends_with"];

fn at_most(left: &Expr, right: &Expr) -> Expr {
    Expr::compare(Comparison::LessOrEqual, left.clone(), right.clone())
}

impl Checker<'_> {
    /// `call` is one of [`NAMES`].
    pub(super) fn slice_method(&mut self, items: Value, call: &Call<'_>) -> Checked<Value> {
        let items = if call.name.contains("_mut") {
            self.borrowed(items, call.receiver)?
        } else {
            items.dereferenced().released()
        };
        let items = self.viewed(items);
        let len = self.length(&items);
        let len = self.freeze(len);
        let name = call.name.replace("_mut", "");
        match name.as_str() {
            "get" => self.get(&items, len, call),
            "windows" | "chunks" | "chunks_exact" => self.runs(items, len, &name, call),
            "split_at" => {
                let middle = self.count_argument(call, 0)?;
                let middle = self.up_to(
                    middle,
                    len.clone(),
                    "`split_at({value})` is beyond the end".into(),
                    call.location(),
                );
                let front = self.subslice(&items, Expr::Const(0), middle.clone());
                Ok(Value::tuple(vec![
                    front,
                    self.subslice(&items, middle.clone(), Expr::difference(len, middle)),
                ]))
            }
            "starts_with" | "ends_with" => self.has_end(&items, len, call),
            _ => {
                let [] = self.arity(call)?;
                match name.as_str() {
                    "first" | "last" => {
                        let has_items = self.freeze(at_most(&Expr::Const(1), &len));
                        let index =
                            if name == "first" { Expr::Const(0) } else { Expr::offset(len, Expr::Const(-1)) };
                        Ok(Value::maybe(has_items.clone(), self.item_if(&items, has_items, index)))
                    }
                    "iter" => self.sequence_of(items, &|| call.location()).map(Sequence::into_value),
                    "as_flattened" => self.flattened(items, call),
                    _ => Ok(items),
                }
            }
        }
    }

    /// The item at `index`, which is to be read only if it `is_there`.
    pub(super) fn item_if(&mut self, items: &Value, is_there: Expr, index: Expr) -> Value {
        let ty = item_type(&items.ty).cloned().unwrap_or(Layout::Never);
        // A list in a constant is looked into at once, so even one that is not there must be a list.
        if is_there.known() == Some(0) || self.length(items).known() == Some(0) {
            return self.suited(Value::NEVER, Some(&ty));
        }
        let index = self.freeze(Expr::select(is_there, index, Expr::Const(0)));
        self.item(items, index)
    }

    fn get(&mut self, items: &Value, len: Expr, call: &Call<'_>) -> Checked<Value> {
        let [written] = self.arity(call)?;
        let zero = Expr::Const(0);
        let syn::Expr::Range(range) = ungrouped(written) else {
            let index = self.frozen_integer(written)?;
            let is_there = self
                .freeze(Expr::junction(false, vec![at_most(&zero, &index), at_most(&len, &index).negated()]));
            return Ok(Value::maybe(is_there.clone(), self.item_if(items, is_there, index)));
        };
        let (first, end) = self.slice_bounds(range, len.clone())?;
        let is_there = self.freeze(Expr::junction(
            false,
            vec![at_most(&zero, &first), at_most(&first, &end), at_most(&end, &len)],
        ));
        let or_zero = |value| Expr::select(is_there.clone(), value, Expr::Const(0));
        let part = self.subslice(items, or_zero(first.clone()), or_zero(Expr::difference(end, first)));
        Ok(Value::maybe(is_there, part))
    }

    fn runs(&mut self, items: Value, len: Expr, name: &str, call: &Call<'_>) -> Checked<Value> {
        let size = self.count_argument(call, 1)?;
        let count = match name {
            "windows" => Expr::apply(
                Operator::Max,
                Expr::offset(Expr::difference(len, size.clone()), Expr::Const(1)),
                Expr::Const(0),
                0,
            ),
            "chunks" => Expr::apply(Operator::DivCeil, len, size.clone(), 0),
            _ => Expr::apply(Operator::Div, len, size.clone(), 0),
        };
        let divides =
            matches!((self.length(&items).known(), size.known()), (Some(len), Some(size)) if len % size == 0);
        let stride = if name == "windows" { Expr::Const(1) } else { size.clone() };
        let source = Source::Runs { items, size, are_whole: name != "chunks" || divides };
        Ok(Sequence { stride, ..Sequence::new(source, self.freeze(count)) }.into_value())
    }

    fn has_end(&mut self, items: &Value, len: Expr, call: &Call<'_>) -> Checked<Value> {
        let [written] = self.arity(call)?;
        let wanted = if items.ty == Layout::Str { Layout::Str } else { Layout::list(Layout::Never) };
        let end = self.typed(written, &wanted)?;
        let end = self.viewed(end);
        let count = self.length(&end);
        let count = self.freeze(count);
        let first = if call.name == "starts_with" {
            Expr::Const(0)
        } else {
            Expr::difference(len.clone(), count.clone())
        };
        let holds = self.holds_throughout(at_most(&count, &len), count, &mut |checker, at| {
            let own = checker.item(items, Expr::offset(first.clone(), at.clone()));
            let other = checker.item(&end, at);
            checker.equal(own, other, written)
        });
        holds.map(Value::truth)
    }

    fn flattened(&mut self, items: Value, call: &Call<'_>) -> Checked<Value> {
        if let Layout::Array(row, rows) = &items.ty
            && let Layout::Array(cell, columns) = &**row
        {
            return Ok(Value { ty: Layout::array((**cell).clone(), rows * columns), ..items });
        }
        Err(self.error(
            call.ident,
            format!("`{}` needs an array of arrays, not {}", call.name, describe(&items.ty)),
        ))
    }

    pub(super) fn string_method(&mut self, text: Value, call: &Call<'_>) -> Checked<Value> {
        if !STRING_METHODS.contains(&call.name.as_str()) {
            return Err(self.unknown_method(call, "a string", &STRING_METHODS));
        }
        if call.name.ends_with("_with") {
            return self.slice_method(text, call);
        }
        let [] = self.arity(call)?;
        let bytes = Value::new(Layout::list(Layout::Int(IntType::U8)), text.data);
        if call.name == "as_bytes" {
            return Ok(bytes);
        }
        let mut sequence = self.sequence_of(bytes, &|| Location::of(call.receiver))?;
        match call.name.as_str() {
            "bytes" => {}
            "chars" => sequence.stages.push(Stage::Ascii(call.location())),
            _ => return self.consume(sequence, call, None),
        }
        Ok(sequence.into_value())
    }
}
