//! Constants: working them out with the interpreter, and making values of them.

use super::value::{Int, Slice, Value};
use super::{Lowerer, Position};
use crate::diagnostic::Diagnostic;
use crate::game::Game;
use crate::ir::{Base, Expr, Place};
use crate::lists::List;
use crate::tree::{self, Tree};
use crate::types::{IntType, Layout};
use crate::vm;
use foregone_engine::model::arithmetic::Fault;
use foregone_engine::model::failure::{Advice, fault_text};
use foregone_engine::model::layout::Constant;

/// The value of `expr`, which reads no field and no param, in this layout. A message calls it `noun`.
///
/// There is no message if it calls a function that has an error.
pub fn evaluate(
    tree: &Tree,
    expr: &tree::Expr,
    layout: &Layout,
    noun: &str,
) -> Result<Constant, Vec<Diagnostic>> {
    let mut game = Game { sites: vec![expr.at], ..Game::default() };
    let mut lowerer = Lowerer::new(tree, &mut game);
    let mut value = None;
    let statements = lowerer.function(Position::Fixed, &mut |lowerer| {
        let result = lowerer.value(expr)?;
        value = Some(lowerer.snapshot(result, expr.at)?);
        Ok(())
    });
    if !lowerer.errors.is_empty() {
        return Err(lowerer.errors);
    }
    let memory =
        if statements.is_empty() { Ok(Vec::new()) } else { vm::variables_after(lowerer.game, &statements) };
    let message = match memory {
        Err(Fault::StepLimit(_)) => {
            "this constant takes too long to work out; write its value out, or make it a param".into()
        }
        Err(fault) => fault_text(fault, &lowerer.game.schema, Advice::RUN_TIME),
        Ok(memory) => {
            let mut reader = Reader { lowerer: &mut lowerer, memory: &memory, misfit: None };
            match (value.and_then(|value| reader.read(&value, layout)), reader.misfit) {
                (_, Some((number, ty))) => format!("the {noun} {number} does not fit `{}`", ty.name),
                (constant, None) => return constant.ok_or_else(Vec::new),
            }
        }
    };
    Err(vec![Diagnostic { location: expr.at, message }])
}

/// Makes constants of frozen values.
struct Reader<'a, 'g> {
    lowerer: &'a mut Lowerer<'g>,
    /// The values of the variables that have any.
    memory: &'a [Vec<i64>],
    /// A number that its type cannot hold.
    misfit: Option<(i128, IntType)>,
}

impl Reader<'_, '_> {
    /// The value of an expression that only reads, adds and compares, as those of frozen values do.
    fn slot(&self, expr: &Expr) -> Option<i64> {
        match expr {
            Expr::Const(value) => Some(*value),
            Expr::Load(Place { base, offset }) => {
                let slots = match *base {
                    Base::Var(var) => self.memory.get(var.0)?,
                    Base::Table(table) => &self.lowerer.game.tables[table],
                    Base::Position | Base::Params => return None,
                };
                slots.get(self.slot(offset)? as usize).copied()
            }
            Expr::Apply(operator, left, right, _) => operator.apply(self.slot(left)?, self.slot(right)?).ok(),
            Expr::Compare(comparison, left, right) => {
                Some(comparison.holds(self.slot(left)?, self.slot(right)?).into())
            }
            _ => None,
        }
    }

    fn number(&self, int: &Int) -> Option<i128> {
        int.by(Expr::Const(self.slot(&int.expr)?)).known()
    }

    fn read(&mut self, value: &Value, layout: &Layout) -> Option<Constant> {
        let byte = Layout::Int(IntType::U8);
        match layout {
            Layout::Array(item, _) => self.items(value, item).map(Constant::Group),
            Layout::List(item) => self.items(value, item).map(Constant::List),
            Layout::Str => self.items(value, &byte).map(Constant::List),
            Layout::Tuple(_) | Layout::Struct(_) => self.group(&self.lowerer.members(value), layout),
            Layout::Never => None,
            _ => {
                let int = self.lowerer.int(value);
                let number = self.number(&int).filter(|_| !matches!(value, Value::Ref(_)))?;
                match layout {
                    Layout::Option(optional) if number == 0 => Some(optional.constant(None)),
                    Layout::Option(optional) => {
                        let payload = self.lowerer.payload(value, 1)?;
                        Some(optional.constant(Some(self.read(payload.first()?, &optional.payload)?)))
                    }
                    Layout::Tagged(tagged) => {
                        let mut row = vec![Constant::Scalar(number as i64)];
                        for (code, payload) in tagged.payloads.iter().enumerate() {
                            row.push(if code as i128 == number {
                                self.group(&self.lowerer.payload(value, code)?, payload)?
                            } else {
                                Constant::from_slots(&tagged.blank[tagged.slots_of(code)], false)
                            });
                        }
                        Some(Constant::Group(row))
                    }
                    Layout::Int(ty) => {
                        if ty.slot(number).is_none() {
                            self.misfit = Some((number, *ty));
                        }
                        ty.slot(number).map(Constant::Scalar)
                    }
                    _ => Some(Constant::Scalar(number as i64)),
                }
            }
        }
    }

    fn group(&mut self, members: &[Value], layout: &Layout) -> Option<Constant> {
        let layouts = layout.members();
        let mut group = Vec::new();
        for at in 0..members.len().min(layouts.len()) {
            group.push(self.read(&members[at], layouts[at])?);
        }
        Some(Constant::Group(group))
    }

    fn items(&mut self, value: &Value, layout: &Layout) -> Option<Vec<Constant>> {
        let len = self.number(&self.lowerer.length(value)).filter(|_| !matches!(value, Value::Ref(_)))?;
        self.lowerer.items_of(value, len as usize).try_mapped(|item| self.read(item, layout).ok_or(())).ok()
    }
}

/// `layout`, with its integers bounded by the values that they have in `rows`.
fn tightened(layout: &Layout, rows: &[&[&Constant]]) -> Layout {
    let mut parts = Vec::new();
    let mut offset = 0;
    let mut member = |layout: &Layout| {
        let columns = rows.mapped(|row| &row[offset..offset + layout.size()]);
        offset += layout.size();
        tightened(layout, &columns)
    };
    match layout {
        Layout::Int(ty) => {
            let mut own = IntType::new(ty.name, i64::MAX, i64::MIN);
            for row in rows {
                if let [Constant::Scalar(slot)] = row {
                    own = IntType::new(ty.name, own.min.min(*slot), own.max.max(*slot));
                }
            }
            Layout::Int(if rows.is_empty() || own.min < 0 && ty.is_wide_unsigned() { *ty } else { own })
        }
        Layout::Array(item, len) if item.size() > 0 => {
            for row in rows {
                for part in row.chunks(item.size()) {
                    parts.push(part);
                }
            }
            Layout::array(tightened(item, &parts), *len)
        }
        Layout::Tuple(members) => Layout::Tuple(members.mapped(member)),
        Layout::Struct(known) => {
            let mut known = known.clone();
            for field in &mut known.fields {
                field.layout = member(&field.layout);
            }
            Layout::Struct(known)
        }
        other => other.clone(),
    }
}

impl Lowerer<'_> {
    /// `value` as a constant in this layout, if it needs nothing to be run.
    pub(super) fn known(&mut self, value: &Value, layout: &Layout) -> Option<Constant> {
        Reader { lowerer: self, memory: &[], misfit: None }.read(value, layout)
    }

    /// A constant as a value.
    pub(super) fn embodied(&mut self, layout: &Layout, constant: &Constant) -> Value {
        match (layout, constant) {
            (Layout::Int(ty), Constant::Scalar(slot)) => return Value::Int(Int::constant(ty.value(*slot))),
            (Layout::Bool | Layout::Enum(_), Constant::Scalar(code)) => {
                return Value::Int(Int::constant((*code).into()));
            }
            (Layout::Array(item, 0), _) => {
                let first = self.table(vec![0; item.size().max(1)]);
                return Value::Slice(
                    Slice { first, len: Int::constant(0), item: (**item).clone().into() }.into(),
                );
            }
            _ => {}
        }
        let slots = constant.slots();
        if layout.holds(&|inner| matches!(inner, Layout::List(_) | Layout::Str)) {
            // It is laid out as a param would be, in a table of its own.
            let row = Constant::row([constant]).unwrap_or_else(|_| vec![1, 0]);
            let offset = if layout.is_group() { row[0] } else { 0 };
            return Value::stored(self.table(row).shifted(Expr::Const(offset)), layout.clone());
        }
        let mut row = slots.mapped(|slot| if let Constant::Scalar(slot) = slot { *slot } else { 0 });
        if row.is_empty() {
            row.push(0);
        }
        Value::stored(self.table(row), tightened(layout, &[&slots]))
    }
}
