//! Expressions: the dispatch on their kind, literals, paths and casts.

use super::typing::describe;
use super::value::{Data, Hint, Value};
use super::{Checked, Checker};
use crate::diagnostic::{Location, plain};
use crate::ir::{Condition, Expr};
use crate::types::{CHAR, IntType, Layout, ungrouped};
use foregone_engine::model::layout::Constant;
use syn::Lit;

/// Taller expressions are cut up with variables, so that nothing downstream recurses deeply.
const MAX_DEPTH: usize = 12;

impl Checker<'_> {
    pub(super) fn expression(&mut self, expr: &syn::Expr) -> Checked<Value> {
        self.hinted(expr, None)
    }

    /// Lowers `expr`, which need not turn out to have the type of the hint.
    pub(super) fn hinted(&mut self, expr: &syn::Expr, hint: Hint<'_>) -> Checked<Value> {
        let expr = ungrouped(expr);
        self.spend(expr)?;
        self.depth += 1;
        let hint = hint.filter(|ty| **ty != Layout::Never);
        let value = self.as_verdict(expr).unwrap_or_else(|| self.dispatch(expr, hint));
        self.depth -= 1;
        Ok(self.shortened(value?))
    }

    pub(super) fn shortened(&mut self, value: Value) -> Value {
        match &value.data {
            Data::Computed(expr) if expr.depth() > MAX_DEPTH => self.freeze_value(value, false),
            _ => value,
        }
    }

    pub(super) fn typed(&mut self, expr: &syn::Expr, wanted: &Layout) -> Checked<Value> {
        let value = self.hinted(expr, Some(wanted))?;
        self.coerce(value, wanted, expr)
    }

    pub(super) fn integer(&mut self, expr: &syn::Expr) -> Checked<Expr> {
        self.typed(expr, &Layout::INT).map(Value::into_expr)
    }

    pub(super) fn frozen_integer(&mut self, expr: &syn::Expr) -> Checked<Expr> {
        self.integer(expr).map(|value| self.freeze(value))
    }

    pub(super) fn boolean(&mut self, expr: &syn::Expr) -> Checked<Expr> {
        self.typed(expr, &Layout::Bool).map(Value::into_expr)
    }

    /// A `bool`, with the statements that it needs kept apart.
    pub(super) fn condition(&mut self, expr: &syn::Expr) -> Checked<Condition> {
        self.condition_by(|checker| checker.boolean(expr))
    }

    pub(super) fn condition_by(
        &mut self,
        lower: impl FnOnce(&mut Self) -> Checked<Expr>,
    ) -> Checked<Condition> {
        let (setup, holds) = self.capture(lower);
        Ok(Condition { setup, holds: holds? })
    }

    fn dispatch(&mut self, expr: &syn::Expr, hint: Hint<'_>) -> Checked<Value> {
        use syn::Expr as E;
        match expr {
            E::Lit(literal) => self.literal(&literal.lit, false),
            E::Path(path) if path.qself.is_none() => self.path(&path.path),
            E::Reference(reference) if reference.mutability.is_none() => self.shared(&reference.expr, hint),
            E::Reference(reference) => self.mutable_reference(&reference.expr, hint),
            E::Unary(unary) => self.unary(unary, hint),
            E::Binary(binary) => self.binary(binary),
            E::Assign(assign) => self.assign(&assign.left, &assign.right),
            E::Cast(cast) => self.cast(cast),
            E::Array(array) => self.array_literal(array, hint),
            E::Repeat(repeat) => self.array_repeat(repeat, hint),
            E::Tuple(tuple) => self.tuple_literal(tuple, hint),
            E::Struct(literal) => self.struct_literal(literal),
            E::Index(index) => self.index(index),
            E::Field(access) => self.field_access(access),
            E::Range(range) => self.range_value(range),
            E::Closure(closure) => self.closure_value(closure),
            E::Call(call) => self.call(call, expr, hint),
            E::MethodCall(call) => self.method_chain(call, hint),
            E::Macro(call) => self.macro_call(&call.mac),
            E::Block(block) => self.labelled_block(block, hint),
            E::Const(block) => self.block(&block.block, hint),
            E::If(branch) => self.branch(branch, hint),
            E::Match(matching) => self.matching(matching, hint),
            E::ForLoop(looping) => self.for_loop(looping),
            E::While(looping) => self.while_loop(looping),
            E::Loop(looping) => self.plain_loop(looping, hint),
            E::Break(jump) => self.break_out(jump),
            E::Continue(jump) => self.continue_loop(jump),
            E::Return(exit) => self.early_return(exit),
            E::Try(attempt) => self.question_mark(attempt),
            _ => Err(self.unsupported(expr)),
        }
    }

    /// `&expr`, which is the value itself.
    fn shared(&mut self, expr: &syn::Expr, hint: Hint<'_>) -> Checked<Value> {
        self.hinted(expr, hint).map(Value::dereferenced)
    }

    pub(super) fn literal(&mut self, literal: &Lit, is_negated: bool) -> Checked<Value> {
        let problem = match literal {
            Lit::Bool(truth) => return Ok(Value::truth(Expr::Const(truth.value.into()))),
            Lit::Byte(byte) => return Ok(Value::integer(IntType::U8, Expr::Const(byte.value().into()))),
            Lit::Char(letter) => {
                return Ok(Value::integer(CHAR, Expr::Const(u32::from(letter.value()).into())));
            }
            Lit::Str(text) => {
                return Ok(self.embodied(&Layout::Str, &Constant::bytes(text.value().as_bytes())));
            }
            Lit::ByteStr(text) => {
                let bytes: Vec<i64> = text.value().into_iter().map(i64::from).collect();
                let ty = self.array_type(Layout::Int(IntType::U8), bytes.len(), literal)?;
                return Ok(self.embodied(&ty, &Constant::from_slots(&bytes, false)));
            }
            Lit::Int(number) if number.suffix().is_empty() || IntType::named(number.suffix()).is_some() => {
                let ty = IntType::named(number.suffix()).unwrap_or(IntType::UNTYPED);
                let value =
                    number.base10_parse::<i128>().ok().map(|value| if is_negated { -value } else { value });
                match value.and_then(|value| i64::try_from(value).ok()) {
                    Some(value) => return Ok(Value::integer(ty, Expr::Const(value))),
                    None => "this number does not fit `i64`, the type of every integer in the rules",
                }
            }
            Lit::Int(_) => "this suffix is no integer type of up to 64 bits; to multiply, write `*`",
            Lit::Float(_) => "the rules have no fractions; scale to integers, as in `x * 3 / 2`",
            _ => "this literal is not part of the rule language; write a byte string, as in `b\"abc\"`",
        };
        Err(self.error(literal, problem))
    }

    pub(super) fn path(&mut self, path: &syn::Path) -> Checked<Value> {
        let mut segments = path.segments.iter().rev().map(|segment| &segment.ident);
        let Some(last) = segments.next() else { return Err(self.error(path, "expected a name")) };
        let Some(owner) = segments.next() else { return self.name(last) };
        let name = plain(last);
        let owner_name = plain(owner);
        if let Some(value) = self.associated_constant(&owner_name, last) {
            return value;
        }
        match (self.integer_type_named(owner), name.as_str()) {
            (Some(ty), "MIN") => Ok(Value::integer(ty, Expr::Const(ty.min))),
            (Some(ty), "MAX") => Ok(Value::integer(ty, Expr::Const(ty.max))),
            (Some(ty), "BITS") => Ok(Value::integer(IntType::U32, Expr::Const(ty.bits().into()))),
            (Some(_), _) => {
                let message = format!(
                    "`{owner_name}::{name}` is not part of the rule language; there are `MIN`, `MAX` and `BITS`"
                );
                Err(self.error(path, message))
            }
            _ if owner_name == "Option" && name == "None" => Ok(Value::none()),
            _ if matches!(owner_name.as_str(), "Self" | "self" | "super" | "crate")
                || owner_name == self.game.schema.name =>
            {
                // `self::` is the module, and `Self::` may lead to a `const` in `helpers`.
                let is_own = !matches!(owner_name.as_str(), "super" | "crate");
                match self
                    .named_constant(last)
                    .filter(|_| is_own && self.is_module_item(&name) == (owner == "self"))
                {
                    Some(value) => value,
                    None => Err(self.error_once(
                        path,
                        format!("unknown name `{owner_name}::{name}`; {}", self.outside_advice(&name)),
                    )),
                }
            }
            _ => self.variant(owner, last),
        }
    }

    fn cast(&mut self, cast: &syn::ExprCast) -> Checked<Value> {
        let value = self.expression(&cast.expr)?;
        let Layout::Int(ty) = self.read_type(&cast.ty)? else {
            let message = "`as` converts only to integer types; for a `bool`, compare, as in `x != 0`";
            return Err(self.error(&cast.ty, message));
        };
        let at = Location { first: cast.as_token.span, last: Location::of(&cast.ty).last };
        let converted = match &value.ty {
            Layout::Bool => value.into_expr(),
            Layout::Int(_) | Layout::Never => self.fitted(value.into_expr(), ty, "in this `as`", at),
            Layout::Enum(known) => {
                let number = self.discriminant(known, value.expr(), Location::of(cast))?;
                let is_sure =
                    self.enum_of(known).discriminants.iter().flatten().all(|&number| ty.holds(number));
                if is_sure { number } else { self.fitted(number, ty, "in this `as`", at) }
            }
            other => {
                let message =
                    format!("`as` converts an integer, a `bool` or an enum, not {}", describe(other));
                return Err(self.error(&cast.expr, message));
            }
        };
        Ok(Value::integer(ty, converted))
    }
}
