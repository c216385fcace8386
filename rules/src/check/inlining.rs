//! Calls of helpers, and the limits on code that is lowered more than once.
//!
//! A function of the IR changes nothing, and takes and gives only what a variable can hold. Any other helper is
//! lowered in place at each call, as closures are.

use super::helpers::{Progress, Signature, patterns};
use super::methods::Call;
use super::names::{Local, Returns, Section};
use super::value::{Owner, Value, is_scalar, variable_len};
use super::{Checked, Checker, Reported};
use crate::diagnostic::Location;
use crate::ir::{Expr, Stmt};
use quote::ToTokens;
use std::rc::Rc;

/// How many expressions and types may be lowered in place, in all.
const MAX_EXPANDED: usize = 1 << 18;
/// How deep expressions may then lie, in all.
const MAX_EXPANDED_DEPTH: usize = 160;
/// How many helpers may be begun inside each other, to be checked or inlined.
const MAX_OPEN_HELPERS: usize = 24;

impl Checker<'_> {
    /// Counts `written` against the limits, if it may be lowered many times.
    pub(super) fn spend(&mut self, written: &dyn ToTokens) -> Checked<()> {
        if !self.is_repeating() {
            return Ok(());
        }
        self.expanded += 1;
        if self.expanded <= MAX_EXPANDED && self.depth <= MAX_EXPANDED_DEPTH {
            return Ok(());
        }
        let message = "the rules grow too large once closures, types and the helpers that change the position are written out \
                       at each use; use fewer of them inside each other, or `native`";
        Err(self.off_trial(|checker| checker.error_once(written, message.into())))
    }

    pub(super) fn is_repeating(&self) -> bool {
        self.repetitions > 0 || self.trial.is_some()
    }

    /// Runs `lower` on code that may be lowered again, where a mistake is still reported only once.
    pub(super) fn repeating<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        self.repetitions += 1;
        let result = lower(self);
        self.repetitions -= 1;
        result
    }

    /// Runs `lower` on code that is written elsewhere, and sees `locals` and `receiver` there.
    /// It cannot assign the variables before `fence`.
    pub(super) fn expanded<T>(
        &mut self,
        locals: Vec<Rc<Local>>,
        receiver: Option<Value>,
        fence: Option<usize>,
        lower: &mut dyn FnMut(&mut Self) -> T,
    ) -> T {
        let context = &mut self.context;
        let locals = std::mem::replace(&mut context.locals, locals);
        let receiver = std::mem::replace(&mut context.receiver, receiver);
        let fence = std::mem::replace(&mut context.closure, fence);
        let loops = std::mem::take(&mut context.loops);
        let returns = std::mem::take(&mut context.returns);
        let result = self.repeating(lower);
        let context = &mut self.context;
        context.locals = locals;
        context.receiver = receiver;
        context.closure = fence;
        context.loops = loops;
        context.returns = returns;
        result
    }

    /// The signature of a helper that has been checked.
    fn checked_signature(&mut self, helper: usize) -> Checked<Rc<Signature>> {
        if self.open_helpers.contains(&helper) {
            return Err(self.off_trial(|checker| checker.recursion(helper)));
        }
        if self.open_helpers.len() >= MAX_OPEN_HELPERS {
            let message = format!(
                "helpers that are recursive, or that change the position, call each other more than {MAX_OPEN_HELPERS} deep; use a loop, or `native`"
            );
            return Err(self.off_trial(|checker| checker.report_once(checker.game.sites[0], message)));
        }
        self.off_trial(|checker| checker.check_helper(helper));
        self.game.symbols.helpers[helper].signature.clone().ok_or(Reported)
    }

    /// Calls a helper on `receiver`, or else on `self`.
    pub(super) fn call_helper(
        &mut self,
        helper: usize,
        call: &Call<'_>,
        receiver: Option<Value>,
    ) -> Checked<Value> {
        let name = &call.name;
        if self.context.section == Section::Constant {
            return Err(self.error(
                call.ident,
                format!("a constant cannot call `{name}`; work its value out in a block"),
            ));
        }
        let signature = self.checked_signature(helper)?;
        let symbol = &self.game.symbols.helpers[helper];
        let acts = symbol.acts;
        let reads_fields = symbol.reads_fields;
        let is_broken = symbol.progress == Progress::Broken;
        let mut receiver =
            receiver.or(self.context.receiver.clone()).filter(|receiver| receiver.owner != Owner::Position);
        let problem = match self.context.section {
            _ if receiver.is_some() => None,
            Section::Setup(what) if reads_fields => Some(format!("{what} cannot use `{name}`, which reads fields; it may use params")),
            Section::Body | Section::Helper { is_shared: false } if self.context.closure.is_none() => None,
            _ => acts.then(|| {
                format!("`{name}` changes the position, so only a move's body can call it, or a helper with `&mut self`, outside the closure of any adapter")
            }),
        };
        if let Some(problem) = problem {
            return Err(self.error(call.ident, problem));
        }
        self.context.calls.push(helper);
        self.context.reads_fields |= reads_fields && receiver.is_none();
        let arguments = self
            .after(receiver.as_mut_slice().get_mut(..usize::from(!acts)).unwrap_or_default(), |checker| {
                checker.helper_arguments(call, &signature)
            })?;
        let is_inlined = self.game.symbols.helpers[helper].is_inlined
            || receiver.is_some() && reads_fields
            || !arguments.iter().all(Value::is_storable);
        if !is_inlined {
            return Ok(self.call_function(helper, arguments, &signature));
        }
        let receiver = match receiver {
            _ if is_broken => return Err(Reported),
            Some(receiver) if acts => {
                Some(self.changeable(receiver, call.receiver)?.owned_by(Owner::Borrower))
            }
            other => other.map(|receiver| receiver.owned_by(Owner::Nobody)),
        };
        self.open_helpers.push(helper);
        let result = self.inline(helper, arguments, receiver, &signature);
        self.open_helpers.pop();
        result
    }

    fn helper_arguments(&mut self, call: &Call<'_>, signature: &Signature) -> Checked<Vec<Value>> {
        let types: Vec<_> = signature.parameters.iter().map(|parameter| parameter.ty.clone()).collect();
        let values = self.arguments(call, &types)?;
        let arguments = values.into_iter().zip(&signature.parameters).zip(&call.args);
        let arguments = arguments.map(|((value, parameter), written)| match value.is_reference() {
            _ if !parameter.is_reference => Ok(value.owned_by(Owner::Nobody)),
            true => Ok(value),
            false => Err(self
                .error(written, format!("`{}` changes this argument, so write `&mut` before it", call.name))),
        });
        arguments.collect()
    }

    fn call_function(&mut self, helper: usize, arguments: Vec<Value>, signature: &Signature) -> Value {
        let call = Expr::Call(helper, arguments.into_iter().map(|argument| self.whole(argument)).collect());
        let result = signature.result.clone();
        if is_scalar(&result) {
            return Value::computed(result, call);
        }
        let var = self.variable("items", variable_len(&result), false);
        self.out.push(Stmt::Let(var, call));
        Value::stored(result, var)
    }

    fn inline(
        &mut self,
        helper: usize,
        arguments: Vec<Value>,
        receiver: Option<Value>,
        signature: &Signature,
    ) -> Checked<Value> {
        let written = self.game.symbols.helpers[helper].written.clone();
        let at = Location::from(written.sig.ident.span());
        let result =
            self.expanded(Vec::new(), receiver, self.context.closure.map(|_| 0), &mut |checker| {
                for (pattern, argument) in patterns(&written).zip(arguments.clone()) {
                    checker.bind(pattern, Ok(argument))?;
                }
                if signature.copies_position {
                    checker.copy_receiver(&written.sig.ident)?;
                }
                checker.joined(Some(&signature.result), at, &mut |checker, exit| {
                    checker.context.returns = Returns::To(exit.clone());
                    checker.block(&written.block, Some(&signature.result))
                })
            })?;
        self.coerce(result, &signature.result, &written.sig.ident)
    }
}
