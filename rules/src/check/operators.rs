//! Unary and binary operators.

use super::options::{any_option, is_option_literal};
use super::value::{Hint, Value};
use super::{Checked, Checker};
use crate::diagnostic::Location;
use crate::ir::{Comparison, Condition, Expr, Stmt};
use crate::types::{IntType, Layout, ungrouped};
use foregone_engine::model::arithmetic::Operator;
use syn::{BinOp, ExprBinary, UnOp};

enum Kind {
    Arithmetic(Operator),
    Assigning(Operator),
    Comparing(Comparison),
    /// `||` if true, `&&` if false.
    Junction(bool),
}

fn kind(operator: &BinOp) -> Option<Kind> {
    use Kind::{Arithmetic, Assigning, Comparing, Junction};
    Some(match operator {
        BinOp::Add(_) => Arithmetic(Operator::Add),
        BinOp::Sub(_) => Arithmetic(Operator::Sub),
        BinOp::Mul(_) => Arithmetic(Operator::Mul),
        BinOp::Div(_) => Arithmetic(Operator::Div),
        BinOp::Rem(_) => Arithmetic(Operator::Rem),
        BinOp::BitAnd(_) => Arithmetic(Operator::And),
        BinOp::BitOr(_) => Arithmetic(Operator::Or),
        BinOp::BitXor(_) => Arithmetic(Operator::Xor),
        BinOp::Shl(_) => Arithmetic(Operator::Shl),
        BinOp::Shr(_) => Arithmetic(Operator::Shr),
        BinOp::AddAssign(_) => Assigning(Operator::Add),
        BinOp::SubAssign(_) => Assigning(Operator::Sub),
        BinOp::MulAssign(_) => Assigning(Operator::Mul),
        BinOp::DivAssign(_) => Assigning(Operator::Div),
        BinOp::RemAssign(_) => Assigning(Operator::Rem),
        BinOp::BitAndAssign(_) => Assigning(Operator::And),
        BinOp::BitOrAssign(_) => Assigning(Operator::Or),
        BinOp::BitXorAssign(_) => Assigning(Operator::Xor),
        BinOp::ShlAssign(_) => Assigning(Operator::Shl),
        BinOp::ShrAssign(_) => Assigning(Operator::Shr),
        BinOp::Eq(_) => Comparing(Comparison::Equal),
        BinOp::Ne(_) => Comparing(Comparison::NotEqual),
        BinOp::Lt(_) => Comparing(Comparison::Less),
        BinOp::Le(_) => Comparing(Comparison::LessOrEqual),
        BinOp::Gt(_) => Comparing(Comparison::Greater),
        BinOp::Ge(_) => Comparing(Comparison::GreaterOrEqual),
        BinOp::And(_) => Junction(false),
        BinOp::Or(_) => Junction(true),
        _ => return None,
    })
}

/// The operands of a chain of `||` if `any`, else of `&&`, in order.
pub(super) fn junction_parts(expr: &syn::Expr, any: bool) -> Vec<&syn::Expr> {
    let mut parts = Vec::new();
    let mut pending = vec![expr];
    while let Some(expr) = pending.pop() {
        match ungrouped(expr) {
            syn::Expr::Binary(binary) if matches!(kind(&binary.op), Some(Kind::Junction(is_any)) if is_any == any) =>
            {
                pending.extend([&*binary.right, &*binary.left]);
            }
            _ => parts.push(expr),
        }
    }
    parts
}

/// The type of the result of two operands, which is plain to see if either's is and they do not differ.
pub(super) fn common_type(left: IntType, right: IntType) -> IntType {
    match (left, right) {
        (IntType::UNTYPED, known) | (known, IntType::UNTYPED) => known,
        _ if left == right => left,
        _ => IntType::UNTYPED,
    }
}

/// The `!`s whose high bits reach the result of `expr`, through bit operators alone.
fn exposed_flips(expr: &syn::Expr) -> Vec<*const syn::ExprUnary> {
    let mut flips = Vec::new();
    let mut pending = vec![expr];
    while let Some(expr) = pending.pop() {
        match ungrouped(expr) {
            syn::Expr::Unary(unary) if matches!(unary.op, UnOp::Not(_)) => {
                flips.push(std::ptr::from_ref(unary))
            }
            syn::Expr::Binary(binary) => match binary.op {
                BinOp::BitAnd(_) | BinOp::BitOr(_) | BinOp::BitXor(_) => {
                    pending.extend([&*binary.left, &*binary.right])
                }
                BinOp::Shl(_) | BinOp::Shr(_) => pending.push(&binary.left),
                _ => {}
            },
            _ => {}
        }
    }
    flips
}

impl Checker<'_> {
    pub(super) fn unary(&mut self, unary: &syn::ExprUnary, hint: Hint<'_>) -> Checked<Value> {
        match (&unary.op, ungrouped(&unary.expr)) {
            (UnOp::Neg(_), syn::Expr::Lit(syn::ExprLit { lit: literal @ syn::Lit::Int(_), .. })) => {
                self.literal(literal, true)
            }
            (UnOp::Neg(minus), operand) => {
                let operand = self.typed(operand, &Layout::INT)?;
                let negated =
                    Expr::apply(Operator::Neg, operand.expr(), Expr::Const(0), self.site(minus.span));
                Ok(Value::computed(operand.ty, negated))
            }
            (UnOp::Not(_), operand) => {
                let value = self.expression(operand)?;
                let Layout::Int(ty) = value.ty else {
                    return Ok(Value::truth(
                        self.coerce(value, &Layout::Bool, operand)?.into_expr().negated(),
                    ));
                };
                self.warn_unless_masked(unary, ty);
                Ok(Value::integer(ty, Expr::apply(Operator::Xor, value.into_expr(), Expr::Const(-1), 0)))
            }
            (_, operand) => self.hinted(operand, hint).map(Value::dereferenced),
        }
    }

    fn warn_unless_masked(&mut self, flip: &syn::ExprUnary, ty: IntType) {
        let is_masked = self.masked_flips.iter().position(|&masked| std::ptr::eq(masked, flip));
        if let Some(at) = is_masked {
            self.masked_flips.swap_remove(at);
        } else if ty.min == 0 || ty == IntType::UNTYPED {
            self.game.unmasked_flips.push(Location::of(flip));
        }
    }

    /// Notes the `!`s that one side of an `&` or an `&=` has and the other masks.
    fn note_mask(&mut self, binary: &ExprBinary) {
        if matches!(binary.op, BinOp::BitAnd(_) | BinOp::BitAndAssign(_)) {
            let left = exposed_flips(&binary.left);
            let right = exposed_flips(&binary.right);
            if left.is_empty() || right.is_empty() {
                self.masked_flips.extend(left.into_iter().chain(right));
            }
        }
    }

    pub(super) fn binary(&mut self, binary: &ExprBinary) -> Checked<Value> {
        match kind(&binary.op) {
            Some(Kind::Assigning(operator)) => {
                self.note_mask(binary);
                self.update(operator, binary)
            }
            Some(Kind::Junction(any)) => {
                let parts =
                    [&binary.left, &binary.right].into_iter().flat_map(|side| junction_parts(side, any));
                let parts: Vec<_> = parts.map(|part| self.condition(part)).collect();
                let parts = parts.into_iter().collect::<Checked<_>>()?;
                Ok(Value::truth(self.junction(any, parts)))
            }
            Some(_) => self.chain(binary),
            None => Err(self.error(&binary.op, "this operator is not part of the rule language")),
        }
    }

    /// Lowers `a + b + c + …` in a loop, since such a chain may be long.
    fn chain(&mut self, binary: &ExprBinary) -> Checked<Value> {
        let mut links = vec![binary];
        while let syn::Expr::Binary(inner) = ungrouped(&links[links.len() - 1].left)
            && matches!(kind(&inner.op), Some(Kind::Arithmetic(_)))
        {
            links.push(inner);
        }
        links.iter().for_each(|link| self.note_mask(link));
        let hint = is_option_literal(&binary.right).then(any_option);
        let mut left = self.hinted(&links[links.len() - 1].left, hint.as_ref());
        for link in links.into_iter().rev() {
            let hint = left.as_ref().ok().map(|left| left.ty.clone());
            let right = self.after(left.as_mut().map_or(&mut [], std::slice::from_mut), |checker| {
                checker.hinted(&link.right, hint.as_ref())
            });
            left = left.and_then(|left| match kind(&link.op) {
                Some(Kind::Comparing(comparison)) => {
                    self.related(comparison, left, right?, &link.right).map(Value::truth)
                }
                Some(Kind::Arithmetic(operator)) => self.arithmetic(operator, left, right?, link),
                _ => Ok(left),
            });
        }
        left
    }

    pub(super) fn arithmetic(
        &mut self,
        operator: Operator,
        left: Value,
        right: Value,
        written: &ExprBinary,
    ) -> Checked<Value> {
        let is_logical =
            left.ty == Layout::Bool && matches!(operator, Operator::And | Operator::Or | Operator::Xor);
        let operand = if is_logical { Layout::Bool } else { Layout::INT };
        let left = self.coerce(left, &operand, &written.left)?;
        let right = self.coerce(right, &operand, &written.right)?;
        let ty = match operator {
            _ if is_logical => Layout::Bool,
            Operator::Shl | Operator::Shr => left.ty.clone(),
            _ => Layout::Int(common_type(left.int_type(), right.int_type())),
        };
        let result =
            Expr::apply(operator, left.into_expr(), right.into_expr(), self.site(Location::of(&written.op)));
        Ok(self.shortened(Value::computed(ty, result)))
    }

    /// `||` of the parts if `any`, else `&&`. A part's statements run only if the part is reached.
    pub(super) fn junction(&mut self, any: bool, parts: Vec<Condition>) -> Expr {
        let mut groups: Vec<(Vec<Stmt>, Vec<Expr>)> = Vec::new();
        for Condition { setup, holds } in parts {
            match groups.last_mut() {
                Some((_, group)) if setup.is_empty() => group.push(holds),
                _ => groups.push((setup, vec![holds])),
            }
        }
        let mut groups = groups.into_iter();
        let (setup, first) = groups.next().unwrap_or_default();
        self.out.extend(setup);
        if groups.len() == 0 {
            return Expr::junction(any, first);
        }
        let result = self.define("holds", Expr::junction(any, first), true);
        for (mut setup, group) in groups {
            setup.push(Stmt::Assign(result.into(), Expr::junction(any, group)));
            self.when(if any { Expr::from(result).negated() } else { result.into() }, setup);
        }
        result.into()
    }
}
