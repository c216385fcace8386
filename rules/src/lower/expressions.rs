//! Expressions: the dispatch on their kind, places, operators and assignment.

use super::builder::Step;
use super::numbers::small;
use super::value::{Int, Value};
use super::{Diverges, Lowered, Lowerer, Position};
use crate::diagnostic::Location;
use crate::ir::{Base, Comparison, Expr, Place, Stmt};
use crate::lists::{List, PushSome};
use crate::tree::{self, Form, Kind, Range};
use crate::types::Layout;
use foregone_engine::model::arithmetic::Operator;

/// Taller expressions are cut up with variables, so that nothing downstream recurses deeply.
const MAX_HEIGHT: usize = 12;
/// How many expressions may be lowered, and how deep they may lie, once all that is inlined is written out.
const MAX_SIZE: usize = 1 << 20;
const MAX_DEPTH: usize = 800;

impl<'g> Lowerer<'g> {
    pub(super) fn value(&mut self, expr: &tree::Expr) -> Lowered<Value> {
        self.size += 1;
        if self.size > MAX_SIZE || self.depth > MAX_DEPTH {
            let message = "the rules grow too large once closures and the functions that change something are \
                written out at each use; use fewer of them inside each other, or `native`";
            return Err(self.refuse(expr.at, message));
        }
        self.depth += 1;
        let value = self.dispatch(expr);
        self.depth -= 1;
        match value {
            Ok(Value::Int(int)) if int.expr.depth() > MAX_HEIGHT => Ok(Value::Int(self.frozen(int))),
            other => other,
        }
    }

    pub(super) fn number(&mut self, expr: &tree::Expr) -> Lowered<Int> {
        let value = self.value(expr)?;
        Ok(self.int(&value))
    }

    pub(super) fn frozen_number(&mut self, expr: &tree::Expr) -> Lowered<Int> {
        self.number(expr).map(|int| self.frozen(int))
    }

    /// A number as an `i64`.
    pub(super) fn signed(&mut self, expr: &tree::Expr) -> Lowered<Int> {
        self.number(expr).map(|int| self.converted(int, false, expr.at))
    }

    fn dispatch(&mut self, expr: &tree::Expr) -> Lowered<Value> {
        let at = expr.at;
        match &expr.kind {
            Kind::Local(local) => self.local(*local),
            Kind::Param(number) => Ok(self.param(*number)),
            Kind::Member(whole, number) => self.member(whole, *number),
            Kind::Index(items, index, name) => self.index(items, index, name.as_deref(), expr),
            Kind::Slice(items, range, name) => self.cut(items, range, name.as_deref(), at),
            Kind::Deref(reference) => Ok(self.value(reference)?.referent().clone()),
            Kind::Copy(place) => self.copied(place),
            Kind::Borrow(place) => self.borrow(place),
            Kind::Number(number) => Ok(Value::Int(Int::constant(*number))),
            Kind::Constant(number) => {
                Ok(self.embodied(&self.tree.constants[*number].0, &self.tree.constants[*number].1))
            }
            Kind::Compose(variant, members, rest) => self.compose(*variant, members, rest.as_deref(), expr),
            Kind::Array(items) => self.array(items, expr),
            Kind::Repeat(item) => self.value(item).and_then(|item| self.repeated(item, expr.ty, at)),
            Kind::Range(range) => self.range(range, expr),
            Kind::Closure(number) => self.closure(*number, at),
            Kind::Operate(operator, left, right, at) => self.binary(*operator, [left, right], expr, *at),
            Kind::Not(operand) => self.not(operand, expr),
            Kind::Cast(operand) => self.conversion(operand, expr),
            Kind::Compare(comparison, left, right) => self.comparison(*comparison, left, right, at),
            Kind::Junction(any, parts) if !expr.binds() => self.logic(*any, parts),
            Kind::Junction(..) | Kind::Let(..) => self.tested(expr),
            Kind::Assign(place, value) => self.assign(place, None, value, at),
            Kind::Update(operator, place, value, ty) => self.assign(place, Some((*operator, *ty)), value, at),
            Kind::Call(function, arguments) => self.call(*function, arguments, at),
            Kind::Apply(closure, arguments) => self.application(closure, arguments),
            Kind::Primitive(primitive, operands) => self.primitive(*primitive, operands, expr),
            Kind::Verdict(status, player, score) => {
                self.verdict(*status, player.as_deref(), score.as_deref())
            }
            _ => self.control(expr),
        }
    }

    pub(super) fn local(&self, local: tree::Local) -> Lowered<Value> {
        let locals = &self.frame.locals;
        Ok(locals[locals.rposition(|(known, _)| *known == local).ok_or(Diverges)?].1.clone())
    }

    fn param(&self, number: usize) -> Value {
        let layout = self.game.params[number].ty.clone();
        let mut place = Place::new(Base::Params, number);
        if layout.is_group() {
            place = Place { base: Base::Params, offset: Box::new(Expr::Load(place)) };
        }
        Value::stored(place, layout)
    }

    fn member(&mut self, whole: &tree::Expr, number: usize) -> Lowered<Value> {
        let whole = self.value(whole)?;
        self.members(&whole).get(number).cloned().ok_or(Diverges)
    }

    fn copied(&mut self, place: &tree::Expr) -> Lowered<Value> {
        match self.value(place)? {
            value if value.is_int() => Ok(Value::Int(self.int(&value))),
            value @ (Value::Closure(..) | Value::Sequence(_)) => self.duplicate(&value, place.at),
            value => self.snapshot(value, place.at),
        }
    }

    fn borrow(&mut self, place: &tree::Expr) -> Lowered<Value> {
        let mut value = self.value(place)?;
        let mut root = place;
        while let Kind::Member(whole, _) | Kind::Index(whole, ..) | Kind::Slice(whole, ..) = &root.kind {
            root = whole;
        }
        if !root.is_place() && self.tree.types.form(place.ty) != Form::List {
            value = self.mutable("items", Some(value), place.ty, place.at)?;
        }
        Ok(Value::Ref(Box::new(self.pinned(value))))
    }

    /// Lowers one more operand after those in `earlier`. If it needs statements, those are evaluated first.
    pub(super) fn after(
        &mut self,
        earlier: &mut [Value],
        at: Location,
        lower: Step<'_, 'g, Value>,
    ) -> Lowered<Value> {
        let assignments = self.assignments;
        let (mut statements, result) = self.capture(lower);
        if !statements.is_empty() {
            for value in earlier {
                let may_change = self.assignments != assignments;
                *value =
                    if may_change { self.snapshot(value.clone(), at)? } else { self.settle(value.clone()) };
            }
            self.out.append(&mut statements);
        }
        result
    }

    /// Lowers operands from left to right.
    pub(super) fn operands(&mut self, operands: &[&tree::Expr]) -> Lowered<Vec<Value>> {
        let mut values = Vec::new();
        let mut settled = 0;
        for operand in operands {
            let (len, assignments) = (self.out.len(), self.assignments);
            let value =
                self.after(&mut values[settled..], operand.at, &mut |lowerer| lowerer.value(operand))?;
            if self.out.len() != len && self.assignments != assignments {
                settled = values.len();
            }
            values.push(value);
        }
        Ok(values)
    }

    fn numbers(&mut self, operands: [&tree::Expr; 2]) -> Lowered<[Int; 2]> {
        let values = self.operands(&operands)?;
        Ok([self.int(&values[0]), self.int(&values[1])])
    }

    fn index(
        &mut self,
        items: &tree::Expr,
        index: &tree::Expr,
        name: Option<&str>,
        whole: &tree::Expr,
    ) -> Lowered<Value> {
        let items = self.value(items)?;
        let mut index = self.number(index)?;
        if let Some(name) = name {
            let text = format!("index {{value}} is out of bounds for {name}, whose length is {{len}}");
            index = self.below(index, &self.length(&items), &text, whole.at);
        }
        if index.expr.depth() > MAX_HEIGHT {
            index = self.frozen(index);
        }
        self.item(&items, index, whole.ty, whole.at)
    }

    fn cut(&mut self, items: &tree::Expr, range: &Range, name: Option<&str>, at: Location) -> Lowered<Value> {
        let items = self.value(items)?;
        let len = self.length(&items);
        let one = Int::constant(1);
        let mut first =
            if let Some(start) = &range.start { self.frozen_number(start)? } else { Int::constant(0) };
        let mut end = if let Some(end) = &range.end { self.frozen_number(end)? } else { len.clone() };
        if let Some(name) = name {
            let limit = if range.is_inclusive { len } else { small(Operator::Add, &len, &one) };
            if range.end.is_some() {
                let text = format!("a slice ends at {{value}}, beyond the end of {name}");
                end = self.below(end, &limit, &text, at);
            }
            end = self.frozen(if range.is_inclusive { small(Operator::Add, &end, &one) } else { end });
            let text = format!("a slice of {name} starts at {{value}}, outside it or after the slice's end");
            first = self.below(first, &small(Operator::Add, &end, &one), &text, at);
            first = self.frozen(first);
        }
        self.subslice(&items, &first, &end, at)
    }

    fn compose(
        &mut self,
        variant: usize,
        written: &[(usize, tree::Expr)],
        rest: Option<&tree::Expr>,
        whole: &tree::Expr,
    ) -> Lowered<Value> {
        let types = &self.tree.types;
        let mut operands = written.mapped(|(_, member)| member);
        operands.push_some(rest);
        let values = self.operands(&operands)?;
        let mut members = match rest {
            Some(_) => self.members(&values[written.len()]),
            None => vec![Value::UNIT; written.len()],
        };
        for (at, (number, _)) in written.iter().enumerate() {
            members[*number] = self.settle(values[at].clone());
        }
        let Some(count) = types.variant_count(whole.ty) else { return Ok(Value::Parts(members)) };
        Ok(self.variant(whole.ty, count, variant, members))
    }

    /// The variant with this code, of an enum or an `Option` that has `count`.
    pub(super) fn variant(&self, ty: tree::Ty, count: usize, code: usize, members: Vec<Value>) -> Value {
        let tag = Int::constant(code as i128);
        if let Layout::Enum(_) = self.tree.types.layout(ty) {
            return Value::Int(tag);
        }
        let mut payloads = vec![None; count];
        payloads[code] = Some(members);
        Value::Variant(tag, payloads)
    }

    fn array(&mut self, items: &[tree::Expr], whole: &tree::Expr) -> Lowered<Value> {
        let items = Value::Parts(self.operands(&items.mapped(|item| item))?);
        let layout = self.tree.types.layout(whole.ty);
        match self.known(&items, &layout) {
            Some(constant) => Ok(self.embodied(&layout, &constant)),
            None if self.tree.types.is_storable(whole.ty) => {
                self.copy("items", &items, layout, false, whole.at)
            }
            None => self.snapshot(items, whole.at),
        }
    }

    /// The array of the type `ty` whose every element is `item`.
    pub(super) fn repeated(&mut self, item: Value, ty: tree::Ty, at: Location) -> Lowered<Value> {
        let types = &self.tree.types;
        let layout = types.layout(ty);
        let element = types.layout(types.inner(ty));
        let len = types.len(ty).unwrap_or(0);
        if len == 0 || !types.is_storable(ty) {
            let items = Value::Parts(vec![self.snapshot(item, at)?; len]);
            return Ok(self
                .known(&items, &layout)
                .map_or(items, |constant| self.embodied(&layout, &constant)));
        }
        if element.is_group() {
            return self.generated(ty, at, &mut |_, _| Ok(item.clone()));
        }
        let var = self.variable("items", Some(len), false);
        let slot = self.slot(&item, &element, at);
        self.out.push(Stmt::Let(var, slot));
        Ok(Value::stored(var, layout))
    }

    /// The array of the type `ty` that has what `item` gives for each index.
    pub(super) fn generated(
        &mut self,
        ty: tree::Ty,
        at: Location,
        item: &mut dyn FnMut(&mut Self, Int) -> Lowered<Value>,
    ) -> Lowered<Value> {
        let types = &self.tree.types;
        let message =
            "the length of this array is not plain to see; declare it, as in `let row: [u8; 9] = from_fn(…)`";
        let Some(len) = types.len(ty) else { return Err(self.refuse(at, message)) };
        if !types.is_storable(ty) {
            let mut items = Vec::new();
            for index in 0..len {
                let value = item(self, Int::constant(index as i128))?;
                items.push(self.snapshot(value, at)?);
            }
            return Ok(Value::Parts(items));
        }
        let var = self.reserve("items", &types.layout(ty));
        let array = Value::stored(var, types.layout(ty));
        let slice = self.slice(&array).ok_or(Diverges)?;
        self.repeat(&slice.len, None, &mut |lowerer, index| {
            let value = item(lowerer, index.clone())?;
            lowerer.store(&slice.place(index.expr), &slice.item, &value, at)
        });
        self.settled[var.0] = true;
        Ok(array)
    }

    fn binary(
        &mut self,
        operator: Operator,
        operands: [&tree::Expr; 2],
        whole: &tree::Expr,
        at: Location,
    ) -> Lowered<Value> {
        // In `a & !b`, `a` masks whatever `!` sets beyond its type.
        let is_flip = |operand: &tree::Expr| {
            matches!(operand.kind, Kind::Not(_)) && self.tree.types.node(operand.ty).is_some()
        };
        let masked = operands.rposition(|operand| operator == Operator::And && is_flip(operand));
        let mut operands = operands;
        if let Some(side) = masked
            && let Kind::Not(inner) = &operands[side].kind
        {
            operands[side] = inner;
        }
        let mut numbers = self.numbers(operands)?;
        if let Some(side) = masked {
            numbers[side] = self.complement(numbers[side].clone(), None, at);
        }
        let [left, right] = numbers;
        Ok(Value::Int(self.operate(operator, left, right, whole.ty, at)))
    }

    fn not(&mut self, operand: &tree::Expr, whole: &tree::Expr) -> Lowered<Value> {
        let value = self.number(operand)?;
        if self.tree.types.form(whole.ty) == Form::Bool {
            return Ok(Value::truth(value.expr.negated()));
        }
        Ok(Value::Int(self.complement(value, self.width(whole.ty), whole.at)))
    }

    fn conversion(&mut self, operand: &tree::Expr, whole: &tree::Expr) -> Lowered<Value> {
        let types = &self.tree.types;
        let mut value = self.number(operand)?;
        let mut source = self.width(operand.ty);
        if let Some(numbers) = types.as_named(operand.ty).and_then(|named| named.discriminants.clone()) {
            value = self.look_up(numbers, value.expr);
            source = Some(crate::types::IntType::I64);
        }
        Ok(Value::Int(self.cast(value, source, types.int_type(whole.ty), whole.at)))
    }

    fn comparison(
        &mut self,
        comparison: Comparison,
        left: &tree::Expr,
        right: &tree::Expr,
        at: Location,
    ) -> Lowered<Value> {
        let values = self.operands(&[left, right])?;
        self.related(comparison, &values[0], &values[1], left.ty, at).map(Value::truth)
    }

    fn logic(&mut self, any: bool, parts: &[tree::Expr]) -> Lowered<Value> {
        let mut conditions = Vec::new();
        for part in parts {
            let condition = self.condition(&mut |lowerer| Ok(lowerer.number(part)?.expr));
            let decides = condition.holds.known() == Some(any.into());
            conditions.push(condition);
            if decides {
                break;
            }
        }
        Ok(Value::truth(self.junction(any, conditions)))
    }

    /// `place = value`, or `place op= value` with the type of that operation. As in Rust, the value is evaluated first.
    fn assign(
        &mut self,
        place: &tree::Expr,
        update: Option<(Operator, tree::Ty)>,
        value: &tree::Expr,
        at: Location,
    ) -> Lowered<Value> {
        let is_storable = self.tree.types.is_storable(place.ty);
        let mut value = [self.value(if is_storable { value.uncopied() } else { value })?];
        let target = self.after(&mut value, at, &mut |lowerer| {
            let target = lowerer.value(place)?;
            Ok(if update.is_some() { lowerer.pinned(target) } else { target })
        })?;
        let [mut value] = value;
        if let Some((operator, ty)) = update {
            let [left, right] = [self.int(&target), self.int(&value)];
            value = Value::Int(self.operate(operator, left, right, ty, at));
        } else if !matches!(value, Value::Int(_) | Value::Stored(..)) {
            // Its parts may still be read from the place that is being assigned.
            value = self.snapshot(value, at)?;
        }
        self.refuse_turn(&target, place.at)?;
        self.assignments += 1;
        self.put(&target, &value, at).map(|()| Value::UNIT)
    }

    fn refuse_turn(&mut self, target: &Value, at: Location) -> Lowered<()> {
        let (Value::Stored(Place { base: Base::Position, offset }, layout), Some(turn)) =
            (target, self.game.turn)
        else {
            return Ok(());
        };
        let covers = |first: i64| (first as usize..first as usize + layout.size()).contains(&turn);
        if self.frame.position == Position::Free || !offset.known().is_some_and(covers) {
            return Ok(());
        }
        let message = if layout.is_group() {
            "the turn flips by itself, so the position cannot be changed as a whole; assign its other fields"
                .into()
        } else {
            let name = self.game.schema.leaf(turn).name;
            format!(
                "`{name}` flips by itself after each move and cannot be assigned; `play_again();` keeps the turn"
            )
        };
        Err(self.refuse(at, &message))
    }
}
