//! The call of a function: its arguments, and the position that a helper takes.

use super::{Home, Parameter};
use crate::check::calls::Call;
use crate::check::scope::{Role, Section, Usage};
use crate::check::{Checked, Checker, Reported, all};
use crate::tree::{Expr, Form, Kind, Ty};
use std::rc::Rc;

impl Checker<'_> {
    /// Calls a source. `given` are its first arguments, and `call` has the rest.
    pub(in crate::check) fn call_source(
        &mut self,
        source: usize,
        owner: Option<Ty>,
        mut given: Vec<Expr>,
        call: &Call<'_>,
    ) -> Checked<Expr> {
        let home = self.items.sources[source].home;
        let receiver = if home == Home::Helpers { given.pop() } else { None };
        let (instance, mut arguments);
        if self.items.sources[source].is_generic() {
            self.refuse_recursion(source)?;
            let signature = self.signature(source, owner, Some(call))?;
            arguments = self.arguments(source, &signature.parameters, given, call)?;
            if let Some(primitive) = self.primitive(source, &mut arguments, &signature, call) {
                return primitive;
            }
            instance = Rc::new(self.body(source, signature, &arguments)?);
        } else {
            instance = self.instance(source)?;
            arguments = self.arguments(source, &instance.parameters, given, call)?;
        }
        if home == Home::Helpers
            && let Some(position) = self.helpers_position(receiver, instance.usage, call)?
        {
            arguments.insert(0, position);
        }
        Ok(Expr { kind: Kind::Call(instance.function, arguments), ty: instance.result, at: call.whole })
    }

    /// The position that a helper is called on, if it needs one: `receiver`, or else `self`.
    fn helpers_position(
        &mut self,
        receiver: Option<Expr>,
        usage: Usage,
        call: &Call<'_>,
    ) -> Checked<Option<Expr>> {
        let name = &call.name;
        let may_act =
            matches!(self.scope.section, Section::Body(_) | Section::Symmetry | Section::Helper(false));
        let is_own = receiver.is_none()
            && matches!(self.scope.position, Some(own) if self.items.variables[own.0].role == Role::Position);
        let problem = match self.scope.section {
            Section::Constant if usage.reads_fields || usage.reads_params => {
                format!("a constant cannot call `{name}`, which reads fields or params")
            }
            Section::Setup(what) if usage.reads_fields && is_own => {
                format!("{what} cannot use `{name}`, which reads fields; it may use params")
            }
            _ if usage.acts && is_own && !may_act => {
                format!(
                    "`{name}` changes the position, so only a move's body can call it, or a helper with `&mut self`"
                )
            }
            _ => {
                let own = self.usage();
                own.calls_helpers = true;
                own.reads_params |= usage.reads_params;
                own.acts |= usage.acts && is_own;
                self.effects += usize::from(usage.acts);
                if usage.plays_again {
                    self.keep_turn(call.at)?;
                }
                if !usage.reads_fields {
                    return Ok(None);
                }
                let mut position = receiver.map_or_else(|| self.position("`self`", call.at), Ok)?;
                if usage.acts {
                    position = self.borrowed(position).map(|reference| self.dereferenced(reference))?;
                }
                return Ok(Some(position));
            }
        };
        Err(self.report(call.at, problem))
    }

    fn arguments(
        &mut self,
        source: usize,
        parameters: &[Parameter],
        given: Vec<Expr>,
        call: &Call<'_>,
    ) -> Checked<Vec<Expr>> {
        if given.len() + call.args.len() != parameters.len() {
            return Err(self.wrong_arity(call, parameters.len().saturating_sub(given.len())));
        }
        let mut receivers = usize::from(self.items.sources[source].has_receiver() && !given.is_empty());
        let mut given = given.into_iter();
        let mut written = call.args.iter();
        let mut arguments = Vec::new();
        for &Parameter { ty, is_shared } in parameters {
            let is_receiver = std::mem::take(&mut receivers) == 1;
            let argument = match given.next() {
                Some(argument) => Ok(argument),
                None => written.next().map_or(Err(Reported), |written| self.place(written, Some(ty))),
            };
            arguments.push(
                argument.and_then(|argument| self.argument(argument, ty, is_shared, is_receiver, call)),
            );
            // In the library, the types of later closures depend on the earlier arguments.
            if arguments[arguments.len() - 1].is_err()
                && matches!(self.items.sources[source].home, Home::Library(_))
            {
                break;
            }
        }
        all(arguments)
    }

    fn argument(
        &mut self,
        mut argument: Expr,
        ty: Ty,
        is_shared: bool,
        is_receiver: bool,
        call: &Call<'_>,
    ) -> Checked<Expr> {
        let types = &self.tree.types;
        if types.form(ty) == Form::Mut && !matches!(types.form(argument.ty), Form::Mut | Form::Never) {
            if !is_receiver {
                let message = format!("`{}` changes this argument, so write `&mut` before it", call.name);
                return Err(self.report(argument.at, message));
            }
            argument = self.borrowed(argument)?;
        } else if is_shared {
            argument = self.dereferenced(argument);
        } else {
            if let (Form::Mut, Kind::Local(variable)) = (types.form(argument.ty), &argument.kind) {
                self.effects += 1;
                self.note_change(*variable);
            }
            argument = self.copied(argument);
        }
        self.coerce(argument, ty)
    }
}
