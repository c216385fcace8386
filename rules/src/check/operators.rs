//! Unary and binary operators, and casts.

use super::{Checked, Checker, Hint, all};
use crate::diagnostic::Location;
use crate::ir::Comparison;
use crate::lists::List;
use crate::tree::{Edge, Expr, Form, Kind, Marks, Trait, Ty};
use crate::types::{IntType, ungrouped};
use foregone_engine::model::arithmetic::Operator;
use syn::{BinOp, ExprBinary, UnOp};

enum Operation {
    /// With the name of its trait's method.
    Arithmetic(Operator, &'static str),
    Assigning(Operator, &'static str),
    Comparing(Comparison),
    /// `||` if true, `&&` if false.
    Junction(bool),
}

fn operation(operator: &BinOp) -> Option<Operation> {
    use Operation::{Arithmetic, Assigning, Comparing, Junction};
    Some(match operator {
        BinOp::Add(_) => Arithmetic(Operator::Add, "add"),
        BinOp::Sub(_) => Arithmetic(Operator::Sub, "sub"),
        BinOp::Mul(_) => Arithmetic(Operator::Mul, "mul"),
        BinOp::Div(_) => Arithmetic(Operator::Div, "div"),
        BinOp::Rem(_) => Arithmetic(Operator::Rem, "rem"),
        BinOp::BitAnd(_) => Arithmetic(Operator::And, "bitand"),
        BinOp::BitOr(_) => Arithmetic(Operator::Or, "bitor"),
        BinOp::BitXor(_) => Arithmetic(Operator::Xor, "bitxor"),
        BinOp::Shl(_) => Arithmetic(Operator::Shl, "shl"),
        BinOp::Shr(_) => Arithmetic(Operator::Shr, "shr"),
        BinOp::AddAssign(_) => Assigning(Operator::Add, "add_assign"),
        BinOp::SubAssign(_) => Assigning(Operator::Sub, "sub_assign"),
        BinOp::MulAssign(_) => Assigning(Operator::Mul, "mul_assign"),
        BinOp::DivAssign(_) => Assigning(Operator::Div, "div_assign"),
        BinOp::RemAssign(_) => Assigning(Operator::Rem, "rem_assign"),
        BinOp::BitAndAssign(_) => Assigning(Operator::And, "bitand_assign"),
        BinOp::BitOrAssign(_) => Assigning(Operator::Or, "bitor_assign"),
        BinOp::BitXorAssign(_) => Assigning(Operator::Xor, "bitxor_assign"),
        BinOp::ShlAssign(_) => Assigning(Operator::Shl, "shl_assign"),
        BinOp::ShrAssign(_) => Assigning(Operator::Shr, "shr_assign"),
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

/// Whether it works on the value of its left side.
pub fn is_link(binary: &ExprBinary) -> bool {
    matches!(operation(&binary.op), Some(Operation::Arithmetic(..) | Operation::Comparing(_)))
}

/// The operands of a chain of `||` if `any`, else of `&&`, in order.
pub fn junction_parts(expr: &syn::Expr, any: bool) -> Vec<&syn::Expr> {
    let mut parts = Vec::new();
    let mut pending = vec![expr];
    while let Some(expr) = pending.pop() {
        match ungrouped(expr) {
            syn::Expr::Binary(binary) if matches!(operation(&binary.op), Some(Operation::Junction(own)) if own == any) =>
            {
                pending.push(&binary.right);
                pending.push(&binary.left);
            }
            _ => parts.push(expr),
        }
    }
    parts
}

/// Whether rustc gives `operand` the type that it is cast to.
fn is_bare_literal(operand: &syn::Expr) -> bool {
    match ungrouped(operand) {
        syn::Expr::Unary(unary) => !matches!(unary.op, UnOp::Deref(_)) && is_bare_literal(&unary.expr),
        syn::Expr::Block(block) => {
            matches!(block.block.stmts.last(), Some(syn::Stmt::Expr(last, None)) if is_bare_literal(last))
        }
        other => {
            matches!(other, syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Int(number), .. }) if number.suffix().is_empty())
        }
    }
}

impl Checker<'_> {
    /// The value that an operator works on.
    fn operand(&mut self, expr: Expr) -> Expr {
        self.tree.types.decide(expr.ty, false);
        let expr = self.dereferenced(expr);
        self.copied(expr)
    }

    pub(super) fn unary(&mut self, unary: &syn::ExprUnary, hint: Hint, at: Location) -> Checked<Expr> {
        let is_not = match (&unary.op, ungrouped(&unary.expr)) {
            (UnOp::Neg(_), syn::Expr::Lit(syn::ExprLit { lit: literal @ syn::Lit::Int(_), .. })) => {
                return self.literal(literal, true, at);
            }
            (UnOp::Neg(_), _) => false,
            (UnOp::Not(_), _) => true,
            (_, operand) => {
                return self.place(operand, hint).map(|place| self.dereferenced(Expr { at, ..place }));
            }
        };
        let operand = self.place(&unary.expr, None)?;
        let operand = self.operand(operand);
        if let Some(source) = self.overload(operand.ty, if is_not { "not" } else { "neg" }, &[]) {
            return self.operator_call(source, vec![operand], at);
        }
        if is_not && self.tree.types.node(operand.ty).is_none() {
            return Ok(Expr { at, ..self.coerce(operand, Ty::BOOL)?.inside(Kind::Not, Some(Ty::BOOL)) });
        }
        let ty = self.tree.types.integer(None);
        let operand = Box::new(self.coerce(operand, ty)?);
        if is_not {
            let is_constant = matches!(operand.kind, Kind::Number(_));
            self.tree.types.mark(ty, if is_constant { Marks::HIGH_CONSTANT } else { Marks::HIGH });
            return Ok(Expr { kind: Kind::Not(operand), ty, at });
        }
        self.tree.types.mark(ty, if self.scope.library.is_none() { Marks::NEGATED } else { Marks::NEGATIVE });
        let kind = Kind::Operate(Operator::Neg, operand, Box::new(self.number(0, None, at)), at);
        Ok(Expr { kind, ty, at })
    }

    /// `&&`, `||` or `op=`.
    pub(super) fn unlinked(&mut self, binary: &ExprBinary, at: Location) -> Checked<Expr> {
        match operation(&binary.op) {
            Some(Operation::Junction(any)) => {
                let mut written = junction_parts(&binary.left, any);
                written.append(&mut junction_parts(&binary.right, any));
                let parts = written.mapped(|part| self.typed(part, Ty::BOOL));
                Ok(Expr { kind: Kind::Junction(any, all(parts)?), ty: Ty::BOOL, at })
            }
            Some(Operation::Assigning(operator, method)) => {
                let place = self.target(&binary.left);
                let value = self.value(&binary.right, None)?;
                let value = self.operand(value);
                let place = self.dereferenced(place?);
                if let Some(source) = self.overload(place.ty, method, std::slice::from_ref(&value)) {
                    return self.operator_call(source, vec![place, value], at);
                }
                let ([place, value], ty) = self.arithmetic(operator, place, value)?;
                self.tree.types.flow(ty, place.ty);
                let at = self.locate(&binary.op);
                let kind = Kind::Update(operator, Box::new(place), Box::new(value), ty);
                Ok(Expr { kind, ty: Ty::UNIT, at })
            }
            _ => Err(self.error(&binary.op, "this operator is not part of the rule language")),
        }
    }

    /// `left`, and then the operator and the right side of `binary`.
    pub(super) fn link(&mut self, left: Checked<Expr>, binary: &ExprBinary, at: Location) -> Checked<Expr> {
        let hint =
            left.as_ref().ok().map(|left| left.ty).filter(|&ty| self.tree.types.form(ty) != Form::List);
        let right = self.place(&binary.right, hint);
        let (operator, method) = match operation(&binary.op) {
            Some(Operation::Comparing(comparison)) => return self.compare(comparison, left?, right?, at),
            Some(Operation::Arithmetic(operator, method)) => (operator, method),
            _ => return left,
        };
        let (left, right) = (self.operand(left?), self.operand(right?));
        if let Some(source) = self.overload(left.ty, method, std::slice::from_ref(&right)) {
            return self.operator_call(source, vec![left, right], at);
        }
        let ([left, right], ty) = self.arithmetic(operator, left, right)?;
        let kind = Kind::Operate(operator, Box::new(left), Box::new(right), self.locate(&binary.op));
        Ok(Expr { kind, ty, at })
    }

    /// The operands of `operator`, and the type of its result.
    fn arithmetic(&mut self, operator: Operator, left: Expr, right: Expr) -> Checked<([Expr; 2], Ty)> {
        use Operator::{And, Mul, Or, Rem, Shl, Shr, Sub, Xor};
        let types = &self.tree.types;
        let is_bitwise = matches!(operator, And | Or | Xor);
        let forms = [types.form(left.ty), types.form(right.ty)];
        if is_bitwise && matches!(forms, [Form::Bool, _] | [Form::Unknown, Form::Bool]) {
            return Ok(([self.coerce(left, Ty::BOOL)?, self.coerce(right, Ty::BOOL)?], Ty::BOOL));
        }
        if let Some(named) = types.as_named(left.ty).filter(|named| !named.is_enum) {
            let message = format!(
                "`{}` has no such operator; implement it for that type in the `#[game]` module",
                named.name
            );
            return Err(self.report(left.at, message));
        }
        let (left, right) = (self.as_integer(left)?, self.as_integer(right)?);
        let is_users = self.scope.library.is_none();
        let types = &mut self.tree.types;
        let ty = types.integer(None);
        let is_shift = matches!(operator, Shl | Shr);
        // Where widths mix, the result has the type that holds the more.
        if !is_shift
            && types.int_type(right.ty).is_wide_unsigned()
            && !types.int_type(left.ty).is_wide_unsigned()
        {
            types.connect(right.ty, ty, Edge::Operand);
        }
        types.connect(left.ty, ty, Edge::Flow);
        if !is_shift {
            let edge = if matches!(operator, Sub | Rem) { Edge::Operand } else { Edge::Flow };
            types.connect(right.ty, ty, edge);
        }
        if is_bitwise || is_shift {
            types.connect(left.ty, left.ty, Edge::Widened);
        }
        if is_bitwise {
            types.connect(right.ty, right.ty, Edge::Widened);
        }
        let marks = match (operator, &left.kind, &right.kind) {
            (Sub, ..) if is_users => Marks::NEGATIVE,
            (Shl, Kind::Number(value), Kind::Number(by @ 0..64)) if *value >> (63 - by) == 0 => Marks::NONE,
            (Shl, Kind::Number(_), Kind::Number(_)) => Marks::HIGH_CONSTANT,
            (Shl, ..) => Marks::HIGH,
            (Mul, Kind::Number(_), _) | (Mul, _, Kind::Number(_)) => Marks::NONE,
            (Mul, ..) => Marks::UNBOUNDED,
            _ => Marks::NONE,
        };
        types.mark(ty, marks);
        Ok(([left, right], ty))
    }

    pub(super) fn compare(
        &mut self,
        comparison: Comparison,
        left: Expr,
        right: Expr,
        at: Location,
    ) -> Checked<Expr> {
        let (left, right) = (self.dereferenced(left), self.dereferenced(right));
        let types = &mut self.tree.types;
        if matches!(types.form(left.ty), Form::Sequence | Form::Function | Form::Unchecked(_)) {
            return self.as_integer(left);
        }
        if types.is_unit(left.ty) && types.is_unit(right.ty) {
            return Err(self.report(right.at, "these have no values to compare"));
        }
        let is_equality = matches!(comparison, Comparison::Equal | Comparison::NotEqual);
        let agree = |types: &mut crate::tree::Types, first: Ty, second: Ty| {
            let common = types.fresh(first);
            types.flow(first, common) && types.flow(second, common)
        };
        if !agree(types, left.ty, right.ty) && !agree(types, right.ty, left.ty) {
            if is_equality && let Some(source) = self.overload(left.ty, "eq", std::slice::from_ref(&right)) {
                let holds = self.operator_call(source, vec![left, right], at)?;
                return Ok(if comparison == Comparison::Equal {
                    holds
                } else {
                    holds.inside(Kind::Not, None)
                });
            }
            return Err(self.mismatch(&right, left.ty));
        }
        if self.scope.library.is_none() {
            types.connect(left.ty, right.ty, Edge::Compared);
            types.connect(right.ty, left.ty, Edge::Compared);
        }
        self.need(left.ty, if is_equality { Trait::PartialEq } else { Trait::PartialOrd }, false, right.at);
        Ok(Expr { kind: Kind::Compare(comparison, Box::new(left), Box::new(right)), ty: Ty::BOOL, at })
    }

    pub(super) fn cast(&mut self, operand: Expr, cast: &syn::ExprCast, at: Location) -> Checked<Expr> {
        let mut operand = self.operand(operand);
        let written = self.read_type(&cast.ty)?;
        let types = &mut self.tree.types;
        let target = match types.form(written) {
            Form::Int(node) => types.integers.known(node),
            Form::Unknown => None,
            _ => {
                let message = "`as` converts only to integer types; for a `bool`, compare, as in `x != 0`";
                return Err(self.error(&cast.ty, message));
            }
        };
        let ty = types.integer(target);
        types.prefer(ty, IntType::I64);
        match types.form(operand.ty) {
            Form::Bool | Form::Never => {}
            Form::Named(number) if types.named[number].is_enum && !types.layout(operand.ty).is_group() => {
                if self.discriminants(number, at)?.any(|&number| number < 0) {
                    self.tree.types.mark(ty, Marks::HIGH);
                }
            }
            Form::Int(_) | Form::Unknown => {
                operand = self.as_integer(operand)?;
                let types = &mut self.tree.types;
                if is_bare_literal(&cast.expr) {
                    let own =
                        if target == Some(crate::types::CHAR) { types.declared(IntType::U8) } else { ty };
                    types.connect(operand.ty, own, Edge::Operand);
                }
                types.connect(operand.ty, ty, Edge::Cast);
                if target.is_none_or(|target| target.min < 0) {
                    types.mark(ty, Marks::NEGATIVE);
                }
            }
            _ => {
                let message = format!(
                    "`as` converts an integer, a `bool` or an enum without data, not {}",
                    types.describe(operand.ty)
                );
                return Err(self.report(operand.at, message));
            }
        }
        Ok(Expr { kind: Kind::Cast(Box::new(operand)), ty, at })
    }
}
