//! Runs the IR of a constant, which has no position, no params and no calls.

use super::typing::item_type;
use super::value::{Data, Value, is_scalar};
use crate::game::Game;
use crate::ir::{Base, Expr, Label, Place, Stmt, Var};
use crate::types::Layout;
use foregone_engine::model::arithmetic::{self, Fault};
use foregone_engine::model::layout::Constant;
use std::collections::BTreeMap;

/// A few seconds in a macro that is not optimised.
const MAX_STEPS: usize = 1 << 22;

/// Fails with no fault if something is not constant, or takes too long.
type Evaluated<T> = Result<T, Option<Fault>>;

pub(super) struct Evaluator<'g> {
    game: &'g Game,
    variables: BTreeMap<usize, Vec<i64>>,
    steps: usize,
}

impl<'g> Evaluator<'g> {
    pub fn new(game: &'g Game) -> Self {
        Self { game, variables: BTreeMap::new(), steps: 0 }
    }

    pub fn run(&mut self, statements: &[Stmt]) -> Evaluated<()> {
        self.block(statements).map(drop)
    }

    /// Gives the label that the block is left for, if it does not reach its end.
    fn block(&mut self, statements: &[Stmt]) -> Evaluated<Option<Label>> {
        self.steps += 1 + statements.len();
        if self.steps > MAX_STEPS {
            return Err(None);
        }
        for statement in statements {
            let left = match statement {
                Stmt::Let(var, value) => self.value(value).map(|value| self.define(*var, value))?,
                Stmt::Assign(place, value) => self.assign(place, value)?,
                Stmt::If(condition, then, otherwise) => {
                    self.block(if self.value(condition)? != 0 { then } else { otherwise })?
                }
                Stmt::Loop { counter, count, body, .. } => self.repeat(*counter, count, body)?,
                Stmt::Block(label, body) => self.block(body)?.filter(|left| left != label),
                Stmt::Break(label) => Some(*label),
                Stmt::Return(_) | Stmt::Offer | Stmt::Turn { .. } | Stmt::Rewind(_) => return Err(None),
            };
            if left.is_some() {
                return Ok(left);
            }
        }
        Ok(None)
    }

    fn define(&mut self, var: Var, value: i64) -> Option<Label> {
        self.variables.insert(var.0, vec![value; self.game.variables[var.0].len.unwrap_or(1)]);
        None
    }

    fn assign(&mut self, place: &Place, value: &Expr) -> Evaluated<Option<Label>> {
        let value = self.value(value)?;
        let offset = self.value(&place.offset)? as usize;
        let Base::Var(var) = place.base else { return Err(None) };
        *self.variables.get_mut(&var.0).and_then(|slots| slots.get_mut(offset)).ok_or(None)? = value;
        Ok(None)
    }

    fn repeat(&mut self, counter: Var, count: &Expr, body: &[Stmt]) -> Evaluated<Option<Label>> {
        for turn in 0..self.value(count)? {
            self.define(counter, turn);
            if let Some(left) = self.block(body)? {
                return Ok(Some(left));
            }
        }
        Ok(None)
    }

    fn slot(&self, base: Base, offset: i64) -> Evaluated<i64> {
        let slots = match base {
            Base::Var(var) => self.variables.get(&var.0),
            Base::Table(table) => self.game.tables.get(table),
            Base::Position | Base::Params => None,
        };
        slots.and_then(|slots| slots.get(offset as usize)).copied().ok_or(None)
    }

    fn value(&self, expr: &Expr) -> Evaluated<i64> {
        Ok(match expr {
            Expr::Const(value) => *value,
            Expr::Load(place) => self.slot(place.base, self.value(&place.offset)?)?,
            Expr::Apply(operator, left, right, _) => operator.apply(self.value(left)?, self.value(right)?)?,
            Expr::Compare(comparison, left, right) => {
                comparison.holds(self.value(left)?, self.value(right)?).into()
            }
            Expr::Not(inner) => (self.value(inner)? == 0).into(),
            Expr::All(parts) | Expr::Any(parts) => {
                let deciding = matches!(expr, Expr::Any(_));
                for part in parts {
                    if (self.value(part)? != 0) == deciding {
                        return Ok(deciding.into());
                    }
                }
                (!deciding).into()
            }
            Expr::Select(condition, then, otherwise) => {
                self.value(if self.value(condition)? != 0 { then } else { otherwise })?
            }
            Expr::Within { value, min, max, check, .. } => {
                arithmetic::check(self.value(value)?, *min, *max, *check)?
            }
            Expr::Index { value, len, check, .. } => {
                arithmetic::index(self.value(value)?, self.value(len)?, *check)?
            }
            Expr::Call(..) | Expr::Whole(_) | Expr::Ask(..) => return Err(None),
        })
    }

    /// What `value` is, once its statements have been run.
    pub fn read(&self, value: &Value) -> Evaluated<Constant> {
        match (&value.data, &value.ty) {
            (Data::Computed(expr), ty) if item_type(ty).is_none() => self.value(expr).map(Constant::Scalar),
            (Data::Stored(place, None), ty) => self.read_at(ty, place.base, self.value(&place.offset)?),
            (Data::Parts(members), _) => {
                members.iter().map(|member| self.read(member)).collect::<Evaluated<_>>().map(Constant::Group)
            }
            (Data::Maybe(maybe), Layout::Option(optional)) => {
                let payload = (self.value(&maybe.is_some)? != 0).then(|| self.read(&maybe.payload));
                Ok(optional.constant(payload.transpose()?))
            }
            (Data::Slice(slice), ty) => self.read_list(
                ty,
                slice.first.base,
                self.value(&slice.first.offset)?,
                self.value(&slice.len)?,
            ),
            _ => Err(None),
        }
    }

    fn read_at(&self, ty: &Layout, base: Base, first: i64) -> Evaluated<Constant> {
        let mut leaves = Vec::new();
        ty.push_leaves(&mut leaves);
        let slots = leaves.into_iter().zip(first..).map(|(leaf, offset)| match self.slot(base, offset)? {
            // What stands for a list inside a `None` leads nowhere.
            head if head != 0 && item_type(leaf).is_some() => {
                self.read_list(leaf, base, head + 1, self.slot(base, head)?)
            }
            slot => Ok(Constant::Scalar(slot)),
        });
        let mut slots = slots.collect::<Evaluated<Vec<_>>>()?;
        Ok(if is_scalar(ty) { slots.remove(0) } else { Constant::Group(slots) })
    }

    fn read_list(&self, ty: &Layout, base: Base, first: i64, len: i64) -> Evaluated<Constant> {
        let item = item_type(ty).ok_or(None)?;
        let items = (0..len).map(|at| self.read_at(item, base, first + at * item.size() as i64));
        items.collect::<Evaluated<_>>().map(Constant::List)
    }
}
