//! What only a move's body or a query may do.

use crate::diagnostic::Location;
use crate::ir::{Base, Comparison, Expr, Place, Question, Stmt};
use crate::lower::value::{GREATEST, Int, Value};
use crate::lower::{Diverges, Lowered, Lowerer};
use crate::tree::{self, Primitive};
use crate::types::{IntType, Layout, MAX_VALUES};
use foregone_engine::model::arithmetic::Operator;
use foregone_engine::model::rules::{Effect, ledger};

/// The most parts that a sequence may give to `split`.
const MAX_PARTS: usize = 32;

impl Lowerer<'_> {
    pub(in crate::lower) fn effect(
        &mut self,
        primitive: Primitive,
        operands: &[tree::Expr],
        at: Location,
    ) -> Lowered<Value> {
        match primitive {
            Primitive::Split => return Err(self.split(operands, at).err().unwrap_or(Diverges)),
            Primitive::CountMoves(stops) => return self.count_moves(operands, stops),
            _ => {}
        }
        let amount = operands.first().map_or(Ok(Int::constant(0)), |amount| self.signed(amount))?;
        match primitive {
            Primitive::Gain => self.book(ledger::GAIN, Operator::Add, amount.expr, at),
            Primitive::Weight => {
                let text = "`weight({value})` is negative; a weight is 0 or more";
                let amount = self.within(amount, 0, GREATEST, text, at);
                let amount = self.freeze(amount.expr);
                self.book(ledger::WEIGHT, Operator::Mul, amount.clone(), at);
                self.return_if(Expr::equal(amount, Expr::Const(0)), Effect::Impossible.code())?;
            }
            Primitive::Ask(Question::ExpectedAbove) => {
                let text = "`expected_above` is given the denominator {value}, which must be 1 or more";
                let denominator = self.within(amount, 1, GREATEST, text, at);
                return Ok(Value::truth(self.ask(Question::ExpectedAbove, denominator.expr)));
            }
            Primitive::Ask(question @ (Question::Grundy | Question::Score)) => {
                return Ok(Value::Int(Int::signed(self.ask(question, amount.expr))));
            }
            Primitive::Ask(question) => return Ok(Value::truth(self.ask(question, amount.expr))),
            _ => self.set(self.frame.effect.ok_or(Diverges)?, Expr::Const(Effect::KeepsTurn.code())),
        }
        Ok(Value::UNIT)
    }

    pub(super) fn return_if(&mut self, condition: Expr, result: i64) -> Lowered<()> {
        self.only_if(condition, &mut |lowerer| {
            lowerer.out.push(Stmt::Return(Expr::Const(result)));
            Err(Diverges)
        })
    }

    fn book(&mut self, offset: usize, operator: Operator, amount: Expr, at: Location) {
        let slot = self.ledger_slot(offset);
        let booked = Expr::apply(operator, Expr::Load(slot.clone()), amount, self.site(at));
        self.out.push(Stmt::Assign(slot, booked));
    }

    fn ask(&mut self, question: Question, argument: Expr) -> Expr {
        self.define("answer", Expr::Ask(question, Box::new(argument)), false).into()
    }

    fn count_moves(&mut self, operands: &[tree::Expr], stops: bool) -> Lowered<Value> {
        let choice = self.number(&operands[0])?;
        let count = Int::new(self.ask(Question::Descend, choice.expr), 0, GREATEST);
        let found = self.define("found", Expr::Const(0), true);
        // The position changes, so what has been read of it must be kept.
        self.assignments += 1;
        self.labelled(&mut |lowerer, done| {
            lowerer.repeat(&count, None, &mut |lowerer, number| {
                lowerer.ask(Question::Visit, number.expr);
                let holds = lowerer.number(&operands[1])?;
                lowerer.only_if(holds.expr, &mut |lowerer| {
                    lowerer.add(found, 1);
                    if stops { Err(lowerer.leave(done)) } else { Ok(()) }
                })
            });
            Ok(())
        })?;
        self.ask(Question::Ascend, Expr::Const(0));
        Ok(Value::Int(Int::new(found.into(), 0, if stops { 1 } else { GREATEST })))
    }

    /// The parts are all worked out from the position as it stands, before any of it is replaced.
    fn split(&mut self, operands: &[tree::Expr], at: Location) -> Lowered<()> {
        let Value::Stored(position, layout) = self.position() else { return Err(Diverges) };
        let width = layout.size();
        let sequence = if let [only] = operands { Some(self.sequence(only)?) } else { None };
        let most = sequence.as_ref().map_or(operands.len(), |parts| {
            parts.most_items().min(MAX_PARTS.min(MAX_VALUES / width) as i128).max(1) as usize
        });
        if most * width > MAX_VALUES {
            return Err(self.refuse(at, "the parts of this `split` hold too many values; use fewer parts"));
        }
        self.game.most_parts = self.game.most_parts.max(most);
        let parts = self.reserve("parts", &Layout::array(Layout::Int(IntType::I64), most * width));
        let place = |number: Expr| Place::new(Base::Var(parts), 0).item(number, width);
        let mut count = Expr::Const(most as i64);
        if let Some(sequence) = sequence {
            let counter = self.define("count", Expr::Const(0), true);
            self.each(&sequence, None, at, &mut |lowerer, part, _| {
                let has_room = Expr::compare(Comparison::Less, counter.into(), Expr::Const(most as i64));
                lowerer.ensure(has_room, &format!("`split` is given more than {most} parts"), at);
                lowerer.store(&place(counter.into()), &layout, &part, at).map(|()| lowerer.add(counter, 1))
            })?;
            let text = "`split` is given no parts; keep one, such as an empty heap";
            self.ensure(Expr::compare(Comparison::Greater, counter.into(), Expr::Const(0)), text, at);
            count = counter.into();
        } else {
            for (number, part) in operands.iter().enumerate() {
                let value = self.value(part)?;
                self.store(&place(Expr::Const(number as i64)), &layout, &value, part.at)?;
            }
        }
        self.copy_slots(&position, &parts.into(), most * width)?;
        self.out.push(Stmt::Return(count));
        Ok(())
    }
}
