//! Calls of functions and closures.
//!
//! A function of the IR changes nothing, and takes and gives only what a variable can hold. Any other function is
//! lowered in place at each call, and so is every closure.

use super::value::{Int, Value, variable_len};
use super::{Diverges, Lowered, Lowerer, Position};
use crate::diagnostic::Location;
use crate::ir::{self, Base, Expr, Place, Stmt};
use crate::lists::List;
use crate::tree::{self, Function, Test, Ty, Types};
use crate::types::Layout;
use std::rc::Rc;

/// rustc's `const` evaluator stops at 128 frames, and the generated API takes a few.
const MAX_CALL_DEPTH: usize = 100;

/// A function of the tree that has become one of the IR.
#[derive(Clone)]
pub struct Instance {
    function: usize,
    helper: usize,
    /// Bounds on its result, if that is an integer.
    result: Option<(i128, i128)>,
}

/// What the function being lowered gives.
pub struct Results {
    layout: Layout,
    bounds: Option<(i128, i128)>,
}

impl Lowerer<'_> {
    pub(super) fn call(&mut self, function: usize, arguments: &[tree::Expr], at: Location) -> Lowered<Value> {
        let arguments = self.operands(&arguments.mapped(|argument| argument))?;
        self.invoke(function, arguments, at)
    }

    pub(super) fn invoke(&mut self, number: usize, arguments: Vec<Value>, at: Location) -> Lowered<Value> {
        // A trait's function can reach itself without naming itself.
        if self.open.contains(&number) {
            let name = &self.tree.functions[number].name;
            let message =
                format!("`{name}` is recursive; use a loop, or write the rules in plain Rust with `native`");
            return Err(self.refuse(at, &message));
        }
        self.call_once(number, arguments, at)
    }

    fn call_once(&mut self, number: usize, arguments: Vec<Value>, at: Location) -> Lowered<Value> {
        let types = &self.tree.types;
        let function = &self.tree.functions[number];
        let body = function.body.as_ref().ok_or(Diverges)?;
        let has_slots = |ty: Ty| {
            types.is_storable(ty) && types.layout(ty).size() > 0 && types.layout(ty) != Layout::Never
        };
        let mut is_inlined = function.is_inlined || !has_slots(function.result);
        for (place, argument) in arguments.iter().enumerate() {
            let ty = function.parameters[place].1;
            // A function of the IR reads the position itself, and has no room for a copy.
            let is_copy = types.form(ty) == Types::POSITION
                && !matches!(argument.referent(), Value::Stored(Place { base: Base::Position, .. }, _));
            is_inlined |= is_copy || !has_slots(ty);
        }
        if is_inlined {
            let locals = self.frame.locals.len();
            let result = self.pass(&function.tests(), arguments, at).and_then(|()| {
                self.joined(function.result, at, Some(function.end), &mut |lowerer, _| lowerer.value(body))
            });
            self.frame.locals.truncate(locals);
            return result;
        }
        let mut slots = Vec::new();
        let mut arguments = arguments;
        if function
            .parameters
            .any(|(_, ty)| types.layout(*ty).is_group() && types.form(*ty) != Types::POSITION)
        {
            arguments = arguments.mapped(|argument| self.settle(argument.clone()));
        }
        for (place, argument) in arguments.iter().enumerate() {
            let ty = function.parameters[place].1;
            if types.form(ty) != Types::POSITION {
                slots.push(self.whole(argument, &types.layout(ty), at)?);
            }
        }
        self.open.push(number);
        let instance = self.instance(number, function, body);
        self.open.pop();
        self.frame.call_depth = self.frame.call_depth.max(self.game.helpers[instance.helper].call_depth);
        let call = Expr::Call(instance.helper, slots);
        if let Some((min, max)) = instance.result {
            return Ok(Value::Int(Int::new(call, min, max)));
        }
        let layout = types.layout(function.result);
        let var = self.variable("result", variable_len(&layout), false);
        self.out.push(Stmt::Let(var, call));
        Ok(Value::stored(var, layout))
    }

    fn pass(&mut self, parameters: &[&Test], mut arguments: Vec<Value>, at: Location) -> Lowered<()> {
        // Binding one may need statements, so all are evaluated first.
        if arguments.len() > 1 {
            for argument in &mut arguments {
                *argument = self.settle(argument.clone());
            }
        }
        for number in 0..parameters.len().min(arguments.len()) {
            self.bind(parameters[number], std::mem::replace(&mut arguments[number], Value::UNIT), at)?;
        }
        Ok(())
    }

    fn instance(&mut self, number: usize, function: &Function, body: &tree::Expr) -> Instance {
        if let Some(known) = self.instances.find(|known| known.function == number) {
            return known.clone();
        }
        let types = &self.tree.types;
        let layout = types.layout(function.result);
        let mut lowered = ir::Function {
            name: function.name.clone(),
            result_len: variable_len(&layout),
            ..Default::default()
        };
        let mut result = None;
        lowered.body = self.function(Position::Fixed, &mut |lowerer| {
            let mut arguments = Vec::new();
            for (_, ty) in &function.parameters {
                if types.form(*ty) == Types::POSITION {
                    arguments.push(lowerer.position());
                    continue;
                }
                let var = lowerer.variable("argument", variable_len(&types.layout(*ty)), false);
                lowered.arguments.push(var);
                arguments.push(Value::stored(var, types.layout(*ty)));
            }
            lowerer.frame.results = Some(Results { layout: layout.clone(), bounds: None });
            let passed = lowerer.pass(&function.tests(), arguments, function.at);
            if let Ok(value) = passed.and_then(|()| lowerer.value(body)) {
                lowerer.give(&value, body.at);
            }
            // To the back ends, a fault is no end.
            if !matches!(lowerer.out.last(), Some(Stmt::Return(_))) {
                let unused = lowerer.reserve("unused", &layout);
                lowerer.out.push(Stmt::Return(if layout.is_group() {
                    Expr::Whole(unused)
                } else {
                    unused.into()
                }));
            }
            result = lowerer.frame.results.take().and_then(|results| results.bounds);
            lowered.call_depth = lowerer.frame.call_depth + 1;
            Ok(())
        });
        if lowered.call_depth == MAX_CALL_DEPTH + 1 {
            let message = format!(
                "`{}` begins a chain of calls deeper than the limit of {MAX_CALL_DEPTH}; merge some functions",
                function.name
            );
            self.refuse(function.at, &message);
        }
        self.game.helpers.push(lowered);
        let instance = Instance { function: number, helper: self.game.helpers.len() - 1, result };
        self.instances.push(instance.clone());
        instance
    }

    /// Returns `value` from a function of the IR.
    pub(super) fn give(&mut self, value: &Value, at: Location) -> Diverges {
        let Some(Results { layout, mut bounds }) = self.frame.results.take() else { return Diverges };
        let mut value = value.clone();
        if value.is_int() {
            let is_word = matches!(layout, Layout::Int(ty) if ty == ty.as_bits());
            let int = self.int(&value);
            let int = self.converted(int, is_word, at);
            bounds =
                Some(bounds.map_or((int.min, int.max), |(min, max)| (min.min(int.min), max.max(int.max))));
            value = Value::Int(int);
        }
        if let Ok(result) = self.whole(&value, &layout, at) {
            self.out.push(Stmt::Return(result));
        }
        self.frame.results = Some(Results { layout, bounds });
        Diverges
    }

    pub(super) fn closure(&mut self, number: usize, at: Location) -> Lowered<Value> {
        let captured =
            self.tree.closures[number].captures.try_mapped(|&local| Ok((local, self.local(local)?)))?;
        self.duplicate(&Value::Closure(number, Rc::new(captured)), at)
    }

    /// A copy of a closure or a sequence, with its own copy of what it owns.
    pub(super) fn duplicate(&mut self, value: &Value, at: Location) -> Lowered<Value> {
        let (number, mut captured) = match value {
            Value::Closure(number, captured) => (*number, captured.to_vec()),
            Value::Sequence(sequence) => return Ok(self.rest_of(sequence, at)?.into_value()),
            other => return Ok(other.clone()),
        };
        let closure = &self.tree.closures[number];
        for (local, value) in &mut captured {
            if !closure.moved.contains(local) {
                continue;
            }
            let is_changed = closure.changed.contains(local);
            *value = match &*value {
                Value::Stored(_, layout) if is_changed => {
                    self.copy(&self.tree.locals[local.0], value, (**layout).clone(), true, at)?
                }
                Value::Sequence(sequence) if is_changed && !sequence.is_borrowed => {
                    let rest = self.rest_of(sequence, at)?;
                    self.resumable(&rest)
                }
                Value::Closure(..) | Value::Sequence(_) => self.duplicate(value, at)?,
                Value::Ref(_) => continue,
                _ if is_changed => {
                    let message = "a `move` closure cannot change a view of its own; keep an index";
                    return Err(self.refuse(at, message));
                }
                _ => self.snapshot(value.clone(), at)?,
            };
        }
        Ok(Value::Closure(number, Rc::new(captured)))
    }

    /// Whether calling the closure `value` changes something. With `is_outside`, what it owns does not count.
    pub(super) fn acts(&self, value: &Value, is_outside: bool) -> bool {
        let (closure, captured) = match value.referent() {
            Value::Closure(number, captured) => (&self.tree.closures[*number], captured),
            Value::Sequence(sequence) => return self.has_acting_closure(sequence, is_outside),
            _ => return false,
        };
        captured.any(|(local, value)| {
            let is_shared = matches!(value, Value::Ref(_))
                || matches!(value, Value::Sequence(sequence) if sequence.is_borrowed);
            let is_own = closure.moved.contains(local) && !is_shared;
            closure.changed.contains(local) && !(is_outside && is_own)
                || self.acts(value, is_outside && (is_own || !closure.changed.contains(local)))
        })
    }

    pub(super) fn application(&mut self, closure: &tree::Expr, arguments: &[tree::Expr]) -> Lowered<Value> {
        let value = self.value(closure)?;
        let arguments = self.operands(&arguments.mapped(|argument| argument))?;
        self.apply(&value, arguments, closure.at)
    }

    pub(super) fn apply(&mut self, closure: &Value, arguments: Vec<Value>, at: Location) -> Lowered<Value> {
        let Value::Closure(number, captured) = closure.referent() else { return Err(Diverges) };
        let closure = &self.tree.closures[*number];
        let body = closure.body.as_ref().ok_or(Diverges)?;
        let locals = self.frame.locals.len();
        self.frame.locals.extend_from_slice(captured);
        let result =
            self.pass(&closure.parameters.mapped(|test| test), arguments, at).and_then(|()| self.value(body));
        self.frame.locals.truncate(locals);
        result
    }
}
