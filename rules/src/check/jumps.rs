//! Loops, and the jumps out of loops, blocks, closures and helpers.

use super::names::{Breakable, Returns};
use super::options::any_option;
use super::typing::{describe, is_unit, payload_type};
use super::value::{Hint, Value, is_scalar};
use super::{Checked, Checker};
use crate::diagnostic::Location;
use crate::ir::{Expr, Label, Stmt, TURN_LIMIT};
use crate::types::Layout;
use quote::ToTokens;

/// The end of a block that jumps may bring a value to.
#[derive(Clone)]
pub(super) struct Exit {
    label: Label,
    /// An index into the checker's arrivals.
    number: usize,
    hint: Option<Layout>,
}

/// One such jump. Its value is stored once the type of all of them is known.
pub(super) struct Arrival {
    /// Names an empty block, which keeps the place for that.
    mark: Label,
    value: Value,
    location: Location,
}

/// Puts each of `patches` in place of the block that it names.
fn patch(statements: &mut Vec<Stmt>, patches: &mut Vec<(Label, Vec<Stmt>)>) {
    for mut statement in std::mem::take(statements) {
        if let Stmt::Block(label, _) = statement
            && let Some(at) = patches.iter().position(|(mark, _)| *mark == label)
        {
            statements.extend(patches.swap_remove(at).1);
            continue;
        }
        statement.blocks_mut().into_iter().for_each(|block| patch(block, patches));
        statements.push(statement);
    }
}

fn label_name(label: Option<&syn::Label>) -> Option<String> {
    label.map(|label| label.name.ident.to_string())
}

impl Checker<'_> {
    /// The value that `lower` gives, or that a jump to its exit brings.
    pub(super) fn joined(
        &mut self,
        hint: Hint<'_>,
        at: Location,
        lower: &mut dyn FnMut(&mut Self, &Exit) -> Checked<Value>,
    ) -> Checked<Value> {
        let outer = self.watermark();
        let exit = Exit { label: self.label(), number: self.arrivals.len(), hint: hint.cloned() };
        self.arrivals.push(Vec::new());
        let (mut body, last) = self.capture(|checker| {
            let last = lower(checker, &exit)?;
            if checker.arrivals[exit.number].is_empty() {
                return Ok(Some(last));
            }
            if last.ty != Layout::Never {
                checker.arrive(&exit, last, at);
            }
            Ok(None)
        });
        let arrivals = self.arrivals.pop().unwrap_or_default();
        if let Some(only) = last? {
            self.out.extend(body);
            return Ok(only);
        }
        let ty = Self::common_layout(arrivals.iter().map(|arrival| &arrival.value));
        let mut patches = Vec::new();
        let mut values = Vec::new();
        for Arrival { mark, value, location } in arrivals {
            let (setup, value) = self.capture(|checker| checker.coerce(value, &ty, &location));
            patches.push((mark, setup));
            values.push(value?);
        }
        let result = self.holder(&ty, &values, outer, at)?;
        for ((_, statements), value) in patches.iter_mut().zip(values) {
            statements.extend(self.capture(|checker| checker.put(&result, value)).0);
        }
        patch(&mut body, &mut patches);
        self.close(exit.label, body);
        Ok(result)
    }

    fn arrive(&mut self, exit: &Exit, value: Value, location: Location) {
        let mark = self.label();
        self.out.push(Stmt::Block(mark, Vec::new()));
        self.arrivals[exit.number].push(Arrival { mark, value: value.released(), location });
    }

    /// Jumps to `exit` with `value`.
    pub(super) fn jump(&mut self, exit: &Exit, value: Value, location: Location) {
        self.arrive(exit, value, location);
        let leave = self.leave(exit.label);
        self.out.push(leave);
    }

    fn breakable<T>(&mut self, breakable: Breakable, lower: impl FnOnce(&mut Self) -> T) -> T {
        self.context.loops.push(breakable);
        let result = lower(self);
        self.context.loops.pop();
        result
    }

    pub(super) fn labelled_block(&mut self, block: &syn::ExprBlock, hint: Hint<'_>) -> Checked<Value> {
        let Some(label) = &block.label else { return self.block(&block.block, hint) };
        self.joined(hint, Location::of(label), &mut |checker, exit| {
            let breakable = Breakable { name: label_name(Some(label)), exit: exit.clone(), next: None };
            checker.breakable(breakable, |checker| checker.block(&block.block, hint))
        })
    }

    fn loop_body(
        &mut self,
        body: &syn::Block,
        label: Option<&syn::Label>,
        exit: &Exit,
        next: Label,
    ) -> Checked<()> {
        let breakable = Breakable { name: label_name(label), exit: exit.clone(), next: Some(next) };
        let value = self.breakable(breakable, |checker| checker.block(body, None))?;
        self.coerce(value, &Layout::UNIT, body).map(drop)
    }

    pub(super) fn for_loop(&mut self, looping: &syn::ExprForLoop) -> Checked<Value> {
        let sequence = self.sequence(&looping.expr).map(|sequence| self.detached(sequence));
        self.joined(None, looping.for_token.span.into(), &mut |checker, exit| {
            checker.each(sequence.clone(), None, &mut |checker, item, next| {
                checker.in_scope(|checker| {
                    let bound = checker.bind(&looping.pat, item);
                    checker.loop_body(&looping.body, looping.label.as_ref(), exit, next).and(bound)
                })
            })?;
            Ok(Value::UNIT)
        })
    }

    /// Faults because `what` has gone on too long.
    pub(super) fn overrun(&mut self, what: &str, at: Location) {
        let text = format!("{what} goes on for more than {TURN_LIMIT} turns; check that it ends");
        self.fail(Expr::Const(0), text, Vec::new(), at);
    }

    pub(super) fn while_loop(&mut self, looping: &syn::ExprWhile) -> Checked<Value> {
        let at = looping.while_token.span.into();
        self.joined(None, at, &mut |checker, exit| {
            checker.labelled(|checker, done| {
                // The last of these turns only finds that the condition no longer holds.
                checker.repeat(Expr::Const(TURN_LIMIT + 1), None, |checker, _| {
                    checker.in_scope(|checker| {
                        let required = checker.require(&looping.cond, done);
                        let label = looping.label.as_ref();
                        required.and(
                            checker.labelled(|checker, next| {
                                checker.loop_body(&looping.body, label, exit, next)
                            }),
                        )
                    })
                })?;
                checker.overrun("this `while`", at);
                Ok(Value::UNIT)
            })
        })
    }

    pub(super) fn plain_loop(&mut self, looping: &syn::ExprLoop, hint: Hint<'_>) -> Checked<Value> {
        let at = looping.loop_token.span.into();
        self.joined(hint, at, &mut |checker, exit| {
            checker.repeat(Expr::Const(TURN_LIMIT), None, |checker, _| {
                checker.labelled(|checker, next| {
                    checker.loop_body(&looping.body, looping.label.as_ref(), exit, next)
                })
            })?;
            checker.overrun("this `loop`", at);
            Ok(Value::NEVER)
        })
    }

    /// The loop or the block that the jump `written` leaves.
    fn jump_target(&mut self, label: Option<&syn::Lifetime>, written: &dyn ToTokens) -> Checked<Breakable> {
        let name = label.map(|label| label.ident.to_string());
        let is_meant =
            |open: &&Breakable| if name.is_some() { open.name == name } else { open.next.is_some() };
        self.context.loops.iter().rfind(is_meant).cloned().ok_or_else(|| {
            let which = name.map_or("a loop".into(), |name| format!("a loop labelled `'{name}`"));
            self.error(written, format!("this must be inside {which}, with no closure in between"))
        })
    }

    pub(super) fn break_out(&mut self, jump: &syn::ExprBreak) -> Checked<Value> {
        let exit = self.jump_target(jump.label.as_ref(), jump)?.exit;
        let value =
            jump.expr.as_ref().map_or(Ok(Value::UNIT), |value| self.hinted(value, exit.hint.as_ref()))?;
        self.jump(&exit, value, Location::of(jump));
        Ok(Value::NEVER)
    }

    pub(super) fn continue_loop(&mut self, jump: &syn::ExprContinue) -> Checked<Value> {
        let Some(next) = self.jump_target(jump.label.as_ref(), jump)?.next else {
            return Err(self.error(jump, "`continue` needs the label of a loop, not of a block"));
        };
        let leave = self.leave(next);
        self.out.push(leave);
        Ok(Value::NEVER)
    }

    pub(super) fn early_return(&mut self, exit: &syn::ExprReturn) -> Checked<Value> {
        let hint = match &self.context.returns {
            Returns::Nowhere => None,
            Returns::FromFunction(ty) => Some(ty.clone()),
            Returns::To(exit) => exit.hint.clone(),
        };
        let value = exit.expr.as_ref().map_or(Ok(Value::UNIT), |value| self.hinted(value, hint.as_ref()))?;
        self.return_value(value, exit).map(|()| Value::NEVER)
    }

    /// `option?`.
    pub(super) fn question_mark(&mut self, attempt: &syn::ExprTry) -> Checked<Value> {
        let option = self.hinted(&attempt.expr, Some(&any_option()))?;
        if payload_type(&option.ty).is_none() {
            return Err(
                self.error(attempt, format!("`?` works on an `Option`, not on {}", describe(&option.ty)))
            );
        }
        let maybe = self.opened(option);
        self.only_if(maybe.is_some.negated(), |checker| {
            checker.return_value(Value::none(), &attempt.question_token)
        })?;
        Ok(maybe.payload.released())
    }

    pub(super) fn return_value(&mut self, value: Value, written: &dyn ToTokens) -> Checked<()> {
        match self.context.returns.clone() {
            Returns::Nowhere => {
                let message = "`return` and `?` work only in helpers, closures and the bodies of moves; use `if` or `match`";
                return Err(self.error(written, message));
            }
            Returns::To(exit) => {
                let value = match &exit.hint {
                    Some(unit) if is_unit(unit) => self.coerce(value, unit, written)?,
                    _ => value,
                };
                self.jump(&exit, value, Location::of(written));
            }
            Returns::FromFunction(ty) => {
                let value = self.coerce(value, &ty, written)?;
                if value.is_storable() {
                    let result = self.whole(value);
                    self.out.push(Stmt::Return(result));
                } else {
                    self.context.gives_view = true;
                }
            }
        }
        Ok(())
    }

    /// A storable value as an argument or a result.
    pub(super) fn whole(&mut self, value: Value) -> Expr {
        if is_scalar(&value.ty) {
            value.into_expr()
        } else {
            Expr::Whole(self.copy_to_variable("items", value, false))
        }
    }
}
