//! Unary and binary operators, and assignment.

use super::value::{Data, Ty, Value};
use super::{Checked, Checker};
use crate::diagnostic::Location;
use crate::ir::{Comparison, Condition, Expr, Stmt};
use crate::types::ungrouped;
use foregone_engine::arithmetic::Operator;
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
    let (mut parts, mut pending) = (Vec::new(), vec![expr]);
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

/// The variable that an expression such as `board[i][j]` is part of.
pub(super) fn root_name(mut expr: &syn::Expr) -> Option<&syn::Ident> {
    loop {
        expr = match ungrouped(expr) {
            syn::Expr::Index(index) => &index.expr,
            syn::Expr::Path(path) => return path.path.get_ident(),
            _ => return None,
        }
    }
}

impl Checker<'_> {
    pub(super) fn unary(&mut self, unary: &syn::ExprUnary) -> Checked<Value> {
        match (&unary.op, ungrouped(&unary.expr)) {
            (UnOp::Neg(_), syn::Expr::Lit(syn::ExprLit { lit: literal @ syn::Lit::Int(_), .. })) => {
                self.literal(literal, true)
            }
            (UnOp::Neg(minus), operand) => {
                let operand = self.integer(operand)?;
                Ok(Value::computed(
                    Ty::Int,
                    Expr::apply(Operator::Neg, operand, Expr::Const(0), self.site(minus.span)),
                ))
            }
            (UnOp::Not(_), operand) => {
                let value = self.expression(operand)?;
                if value.ty == Ty::Int {
                    return Ok(Value::computed(
                        Ty::Int,
                        Expr::apply(Operator::Xor, value.into_expr(), Expr::Const(-1), 0),
                    ));
                }
                Ok(Value::computed(Ty::Bool, self.coerce(value, &Ty::Bool, operand)?.into_expr().negated()))
            }
            (_, operand) => self.expression(operand),
        }
    }

    pub(super) fn binary(&mut self, binary: &ExprBinary) -> Checked<Value> {
        match kind(&binary.op) {
            Some(Kind::Assigning(operator)) => {
                self.assign(&binary.left, Some((operator, &binary.op)), &binary.right)
            }
            Some(Kind::Junction(any)) => {
                let parts =
                    [&binary.left, &binary.right].into_iter().flat_map(|side| junction_parts(side, any));
                let parts: Vec<_> = parts.map(|part| self.condition(part)).collect();
                let parts = parts.into_iter().collect::<Checked<_>>()?;
                Ok(Value::computed(Ty::Bool, self.junction(any, parts)))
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
        let mut left = self.expression(&links[links.len() - 1].left);
        for link in links.into_iter().rev() {
            let right = self.after(left.as_mut().map_or(&mut [], std::slice::from_mut), |checker| {
                checker.expression(&link.right)
            });
            left = left.and_then(|left| match kind(&link.op) {
                Some(Kind::Comparing(comparison)) => self.comparison(comparison, left, right?, link),
                Some(Kind::Arithmetic(operator)) => {
                    self.arithmetic((operator, &link.op), (left, &link.left), (right?, &link.right))
                }
                _ => Ok(left),
            });
        }
        left
    }

    fn arithmetic(
        &mut self,
        (operator, written): (Operator, &BinOp),
        left: (Value, &syn::Expr),
        right: (Value, &syn::Expr),
    ) -> Checked<Value> {
        let is_logical =
            left.0.ty == Ty::Bool && matches!(operator, Operator::And | Operator::Or | Operator::Xor);
        let ty = if is_logical { Ty::Bool } else { Ty::Int };
        let (left, right) =
            (self.coerce(left.0, &ty, left.1)?.into_expr(), self.coerce(right.0, &ty, right.1)?.into_expr());
        let result = Expr::apply(operator, left, right, self.site(Location::of(written)));
        Ok(self.shortened(Value::computed(ty, result)))
    }

    fn comparison(
        &mut self,
        comparison: Comparison,
        left: Value,
        right: Value,
        written: &ExprBinary,
    ) -> Checked<Value> {
        let is_equality = matches!(comparison, Comparison::Equal | Comparison::NotEqual);
        if !is_equality && !matches!(left.ty, Ty::Int | Ty::Bool) {
            return Err(self.error(
                &written.op,
                format!("{} has no order; only `==` and `!=` compare it", self.describe(&left.ty)),
            ));
        }
        let right = match left.ty.compares_by_items(&right.ty) {
            true => right,
            false => self.coerce(right, &left.ty, &written.right)?,
        };
        let holds = match comparison {
            Comparison::Equal => self.equal(left, right, &written.op)?,
            Comparison::NotEqual => self.equal(left, right, &written.op)?.negated(),
            _ => Expr::compare(comparison, left.into_expr(), right.into_expr()),
        };
        Ok(Value::computed(Ty::Bool, holds))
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

    /// The field or variable, or the part of one, that `expr` names, if it may be assigned.
    pub(super) fn target(&mut self, expr: &syn::Expr) -> Checked<Value> {
        let Some(root) = root_name(expr) else {
            if !matches!(ungrouped(expr), syn::Expr::Tuple(_) | syn::Expr::Array(_)) {
                self.expression(expr)?;
            }
            return Err(self.error(
                expr,
                "only a field, a `let mut` or an element of one can be assigned, one at a time",
            ));
        };
        self.check_assignable(root)?;
        let target = self.expression(expr)?;
        if let Data::Computed(_) = target.data {
            return Err(self.error(expr, "the items of a list cannot be assigned"));
        }
        self.context.assignments += 1;
        Ok(target)
    }

    /// `left = right`, or `left op= right`. As in Rust, the right side is evaluated first.
    pub(super) fn assign(
        &mut self,
        left: &syn::Expr,
        operator: Option<(Operator, &BinOp)>,
        right: &syn::Expr,
    ) -> Checked<Value> {
        let (setup, target) = self.capture(|checker| checker.target(left));
        let (mut target, mut value) = (target, self.expression(right)?);
        let has_fixed_place = matches!(&target, Ok(Value { data: Data::Stored(place, _), .. }) if matches!(*place.offset, Expr::Const(_)));
        if !setup.is_empty() || operator.is_some() && !has_fixed_place {
            value = self.freeze_value(value, true);
        }
        self.out.extend(setup);
        if let (Some(_), Ok(Value { data: Data::Stored(place, _), .. })) = (operator, &mut target) {
            *place.offset = self.freeze((*place.offset).clone());
        }
        let target = target?;
        let value = match operator {
            Some(operator) => self.arithmetic(operator, (target.clone(), left), (value, right))?,
            None => self.coerce(value, &target.ty, right)?,
        };
        self.store(&target, value);
        Ok(Value::UNIT)
    }
}
