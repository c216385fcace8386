//! Expressions: the dispatch on their kind, literals, paths and casts.

use super::names::Section;
use super::value::{Data, Ty, Value};
use super::{Checked, Checker};
use crate::diagnostic::{Location, plain};
use crate::ir::{Base, Condition, Expr, Place};
use crate::types::{IntType, Layout, ungrouped};
use foregone_engine::failure::arithmetic_text;
use syn::Lit;

/// Taller expressions are cut up with variables, so that nothing downstream recurses deeply.
const MAX_DEPTH: usize = 12;

impl Checker<'_> {
    pub(super) fn expression(&mut self, expr: &syn::Expr) -> Checked<Value> {
        let expr = ungrouped(expr);
        let value = self.as_verdict(expr).unwrap_or_else(|| self.dispatch(expr))?;
        Ok(self.shortened(value))
    }

    pub(super) fn shortened(&mut self, value: Value) -> Value {
        match &value.data {
            Data::Computed(expr) if expr.depth() > MAX_DEPTH => self.freeze_value(value, false),
            _ => value,
        }
    }

    pub(super) fn typed(&mut self, expr: &syn::Expr, wanted: &Ty) -> Checked<Value> {
        let value = self.expression(expr)?;
        self.coerce(value, wanted, expr)
    }

    pub(super) fn integer(&mut self, expr: &syn::Expr) -> Checked<Expr> {
        self.typed(expr, &Ty::Int).map(Value::into_expr)
    }

    pub(super) fn boolean(&mut self, expr: &syn::Expr) -> Checked<Expr> {
        self.typed(expr, &Ty::Bool).map(Value::into_expr)
    }

    /// A `bool`, with the statements that it needs kept apart.
    pub(super) fn condition(&mut self, expr: &syn::Expr) -> Checked<Condition> {
        let (setup, holds) = self.capture(|checker| checker.boolean(expr));
        Ok(Condition { setup, holds: holds? })
    }

    /// The value of an expression that uses no names.
    pub(super) fn constant(&mut self, expr: &syn::Expr, ty: &Ty) -> Checked<i64> {
        let (statements, value) = self.in_section(Section::Constant, |checker| checker.typed(expr, ty));
        let message = match value?.into_expr() {
            Expr::Const(value) if statements.is_empty() => return Ok(value),
            Expr::Apply(operator, left, right, _) => match (*left, *right) {
                (Expr::Const(left), Expr::Const(right)) => Some(arithmetic_text(operator, left, right)),
                _ => None,
            },
            _ => None,
        };
        Err(self.error(
            expr,
            message.unwrap_or_else(|| {
                "expected a constant: a literal, or arithmetic on literals that has a value".into()
            }),
        ))
    }

    fn dispatch(&mut self, expr: &syn::Expr) -> Checked<Value> {
        use syn::Expr as E;
        match expr {
            E::Lit(literal) => self.literal(&literal.lit, false),
            E::Path(path) if path.qself.is_none() => self.path(&path.path),
            E::Reference(reference) if reference.mutability.is_none() => self.expression(&reference.expr),
            E::Unary(unary) => self.unary(unary),
            E::Binary(binary) => self.binary(binary),
            E::Assign(assign) => self.assign(&assign.left, None, &assign.right),
            E::Cast(cast) => self.cast(cast),
            E::Array(array) => self.array_literal(array),
            E::Repeat(repeat) => self.array_repeat(repeat),
            E::Index(index) => self.index(index),
            E::Call(call) => self.call(call, expr),
            E::MethodCall(call) => self.method(call),
            E::Macro(call) => self.macro_call(&call.mac),
            E::Block(block) if block.label.is_none() => self.block(&block.block),
            E::Const(block) => self.block(&block.block),
            E::If(branch) => self.branch(branch),
            E::Match(matching) => self.matching(matching),
            E::ForLoop(looping) => self.for_loop(looping),
            E::Break(jump) if jump.expr.is_none() => self.jump(expr, jump.label.as_ref(), true),
            E::Continue(jump) => self.jump(expr, jump.label.as_ref(), false),
            E::Return(exit) => self.early_return(exit),
            E::Tuple(unit) if unit.elems.is_empty() => Ok(Value::UNIT),
            _ => Err(self.unsupported(expr)),
        }
    }

    pub(super) fn literal(&mut self, literal: &Lit, is_negated: bool) -> Checked<Value> {
        let problem = match literal {
            Lit::Bool(truth) => return Ok(Value::computed(Ty::Bool, Expr::Const(truth.value.into()))),
            Lit::Byte(byte) => return Ok(Value::computed(Ty::Int, Expr::Const(byte.value().into()))),
            Lit::ByteStr(text) => {
                let bytes: Vec<i64> = text.value().into_iter().map(i64::from).collect();
                let ty = self.array_type(Ty::Int, bytes.len(), literal)?;
                return Ok(Value::stored(ty, Place::new(Base::Table(self.table(bytes)), 0)));
            }
            Lit::Int(number) if number.suffix().is_empty() || IntType::named(number.suffix()).is_some() => {
                let value =
                    number.base10_parse::<i128>().ok().map(|value| if is_negated { -value } else { value });
                match value.and_then(|value| i64::try_from(value).ok()) {
                    Some(value) => return Ok(Value::computed(Ty::Int, Expr::Const(value))),
                    None => "this number does not fit `i64`, the type of every integer in the rules",
                }
            }
            Lit::Int(_) => "this suffix is no integer type of up to 64 bits; to multiply, write `*`",
            Lit::Float(_) => "the rules have no fractions; scale to integers, as in `x * 3 / 2`",
            Lit::Char(_) => "the rules have no `char`; write a byte, as in `b'x'`",
            _ => "the rules have no strings; write a byte string, as in `b\"abc\"`",
        };
        Err(self.error(literal, problem))
    }

    pub(super) fn path(&mut self, path: &syn::Path) -> Checked<Value> {
        let mut segments = path.segments.iter().rev().map(|segment| &segment.ident);
        let (last, owner) = match (segments.next(), segments.next()) {
            (Some(last), Some(owner)) => (last, owner),
            (Some(only), None) => return self.name(only),
            _ => return Err(self.error(path, "expected a name")),
        };
        let (name, owner_name) = (plain(last), plain(owner));
        match (IntType::named(&owner_name), name.as_str()) {
            (Some(ty), "MIN") => Ok(Value::computed(Ty::Int, Expr::Const(ty.min))),
            (Some(ty), "MAX") => Ok(Value::computed(Ty::Int, Expr::Const(ty.max))),
            (Some(_), _) => Err(self.error(
                path,
                format!("`{owner_name}::{name}` is not part of the rule language; there are `MIN` and `MAX`"),
            )),
            _ if matches!(owner_name.as_str(), "Self" | "self" | "super" | "crate")
                || owner_name == self.game.schema.name =>
            {
                let message = format!(
                    "unknown name `{owner_name}::{name}`; the rules cannot see items outside `#[game]`, so declare it in `params` or `helpers`"
                );
                Err(self.error_once(path, message))
            }
            _ => self.variant(owner, last),
        }
    }

    fn cast(&mut self, cast: &syn::ExprCast) -> Checked<Value> {
        let value = self.expression(&cast.expr)?;
        let Layout::Int(ty) = self.recorded(crate::types::read(&cast.ty))? else {
            return Err(self.error(
                &cast.ty,
                "`as` converts only to integer types; for a `bool`, compare, as in `x != 0`",
            ));
        };
        let converted = match value.ty {
            Ty::Bool => value.into_expr(),
            Ty::Int | Ty::Never => {
                let at = Location { first: cast.as_token.span, last: Location::of(&cast.ty).last };
                self.within(
                    value.into_expr(),
                    (ty.min, ty.max),
                    format!("{{value}} does not fit `{}` in this `as`", ty.name),
                    at,
                )
            }
            Ty::Enum(_) => {
                return Err(self.error(
                    cast,
                    "the macro cannot see an enum's discriminants; turn it into a number with `match`",
                ));
            }
            _ => {
                return Err(self.error(
                    &cast.expr,
                    format!("`as` converts an integer or a `bool`, not {}", self.describe(&value.ty)),
                ));
            }
        };
        Ok(Value::computed(Ty::Int, converted))
    }
}
