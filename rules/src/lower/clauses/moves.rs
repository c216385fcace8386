//! Moves and starts, with their binders.

use crate::diagnostic::Location;
use crate::game::{Draw, LoweredMove, Start};
use crate::ir::{Base, Condition, Expr, Place, Stmt, Var};
use crate::lists::{List, PushSome};
use crate::lower::builder::Step;
use crate::lower::value::{Int, Value};
use crate::lower::{Diverges, Lowered, Lowerer, Position};
use crate::tree::{self, Binder, Local};
use crate::types::Layout;
use foregone_engine::model::layout::Field;
use foregone_engine::model::rules::{Effect, ledger};

/// The names of some binders as the fields of a move. Only their variables reach the guard and the body.
#[derive(Default)]
struct Bound {
    fields: Vec<Field>,
    /// One for each slot of those.
    variables: Vec<Var>,
    /// For each field, its name, its first slot and its value.
    values: Vec<(Local, usize, Value)>,
}

impl<'g> Lowerer<'g> {
    pub(super) fn start(&mut self, start: &tree::Start) {
        let location = start.position.at;
        let walk = self.function(Position::Free, &mut |lowerer| {
            lowerer.walk(&start.binders, 0, &mut None, &mut |lowerer| {
                let value = lowerer.value(&start.position)?;
                lowerer.put(&lowerer.position(), &value, location)?;
                lowerer.out.push(Stmt::Offer);
                Ok(())
            })
        });
        self.game.starts.push(Start { walk, is_generated: !start.binders.is_empty(), location });
    }

    pub(super) fn choice(&mut self, written: &tree::CheckedMove) {
        let mut choice = None;
        let walk = self.function(Position::Sound, &mut |lowerer| {
            let (mut walk, bound) = lowerer.offers(&written.binders);
            let (gate, guard) = lowerer.guards(written);
            let (draw, body) = lowerer.draw_and_body(written);
            choice = Some(LoweredMove {
                binders: bound.variables,
                gate,
                walk: Vec::new(),
                depth: written.binders.len(),
                guard,
                draw,
                body,
                kept: None,
                location: written.location,
            });
            lowerer.out.append(&mut walk);
            Ok(())
        });
        self.game.moves.push_some(choice.map(|choice| LoweredMove { walk, ..choice }));
    }

    /// The loops that offer each combination of `binders`, whose names then stay in scope.
    fn offers(&mut self, binders: &[Binder]) -> (Vec<Stmt>, Bound) {
        let mut bound = Bound::default();
        let mut names = Vec::new();
        for binder in binders {
            names.extend_from_slice(&binder.names);
        }
        for &(local, ty, _) in &names {
            let name = &self.tree.locals[local.0];
            let layout = self.tree.types.layout(ty);
            let first = bound.variables.len();
            for _ in 0..layout.size() {
                bound.variables.push(self.variable(name, None, false));
            }
            bound.values.push((local, first, Self::unpacked(&layout, &bound.variables[first..])));
            bound.fields.push(Field::new(name, layout));
        }
        let mut bound = Some(bound);
        let walk = self.block(&mut |lowerer| {
            lowerer.walk(binders, 0, &mut bound, &mut |lowerer| {
                lowerer.out.push(Stmt::Offer);
                Ok(())
            })
        });
        let bound = bound.unwrap_or_default();
        for (local, _, value) in &bound.values {
            self.frame.locals.push((*local, value.clone()));
        }
        (walk, bound)
    }

    /// The value whose slots are in `variables`.
    fn unpacked(layout: &Layout, mut variables: &[Var]) -> Value {
        let Some(first) = variables.first().map(|&var| Expr::from(var)) else { return Value::UNIT };
        let mut members = |layouts: Vec<&Layout>| {
            layouts.mapped(|layout| {
                let own = Self::unpacked(layout, variables);
                variables = &variables[layout.size()..];
                own
            })
        };
        match layout {
            Layout::Int(ty) => Value::Int(Self::decoded(first, *ty, true)),
            Layout::Tuple(_) | Layout::Struct(_) => Value::Parts(members(layout.members())),
            Layout::Option(optional) if !optional.is_packed() => {
                Value::option(Int::truth(first), Self::unpacked(&optional.payload, &variables[1..]))
            }
            Layout::Tagged(tagged) => {
                members(vec![&tagged.tag]);
                let payloads = tagged.payloads.mapped(|payload| Some(members(payload.members())));
                Value::Variant(Int::new(first, 0, tagged.payloads.len() as i128 - 1), payloads)
            }
            _ => Value::stored(variables[0], layout.clone()),
        }
    }

    /// Nests a loop for each binder from the numbered one on, and runs `innermost` in the last.
    fn walk(
        &mut self,
        binders: &[Binder],
        number: usize,
        bound: &mut Option<Bound>,
        innermost: Step<'_, 'g>,
    ) -> Lowered<()> {
        let Some(binder) = binders.get(number) else { return innermost(self) };
        let at = binder.values.at;
        let sequence = self.sequence(&binder.values)?;
        self.each(&sequence, Some(number), at, &mut |lowerer, item, _| {
            let outer = lowerer.game.variables.len();
            lowerer.bind(&binder.pattern, item, at)?;
            // A lone name needs no variable but the move's.
            if let ([(local, ..)], Some(Stmt::Let(var, _))) = (&binder.names[..], lowerer.out.last())
                && let Some((own, Value::Int(int))) = lowerer.frame.locals.last_mut()
                && (own == local && var.0 >= outer)
                && matches!(&int.expr, Expr::Load(place) if place.base == Base::Var(*var))
                && let Some(Stmt::Let(_, value)) = lowerer.out.pop()
            {
                int.expr = value;
            }
            for &(local, ty, at) in &binder.names {
                let value =
                    lowerer.binder_value(local, &lowerer.tree.types.layout(ty), bound.as_mut(), at)?;
                lowerer.frame.locals.push((local, value));
            }
            lowerer.walk(binders, number + 1, bound, innermost)
        })
    }

    /// The value of `local`, checked to fit `layout`, and put in its variables if it is the field of a move.
    fn binder_value(
        &mut self,
        local: Local,
        layout: &Layout,
        bound: Option<&mut Bound>,
        at: Location,
    ) -> Lowered<Value> {
        let name = &self.tree.locals[local.0];
        let fitted = |lowerer: &mut Self, int: Int, layout: &Layout| {
            let Layout::Int(ty) = layout else { return int };
            let subject = if int.is_word() { "a number" } else { "{value}" };
            let text = format!("the binder `{name}` becomes {subject}, which does not fit `{}`", ty.name);
            let greatest = if *ty == ty.as_bits() { ty.greatest() } else { ty.max.into() };
            lowerer.within(int, ty.least(), greatest, &text, at)
        };
        let mut value = self.local(local)?;
        if layout.is_integer() {
            let int = self.int(&value);
            value = Value::Int(fitted(self, int, layout));
        }
        let Some(bound) = bound else { return Ok(self.settle(value)) };
        let field = bound.values.position(|(known, ..)| *known == local).ok_or(Diverges)?;
        let (_, first, unpacked) = &mut bound.values[field];
        let variables = &bound.variables[*first..][..layout.size()];
        if !layout.is_group() {
            let slot = self.slot(&value, layout, at);
            self.out.push(Stmt::Let(variables[0], slot));
            if let (Value::Int(int), true) = (value, layout.is_integer()) {
                *unpacked = Value::Int(Int { expr: variables[0].into(), ..int });
            }
            return Ok(unpacked.clone());
        }
        let Value::Stored(place, _) = self.copy(name, &value, layout.clone(), false, at)? else {
            return Err(Diverges);
        };
        let mut leaves = Vec::new();
        layout.push_leaves(&mut leaves);
        for (offset, &leaf) in leaves.iter().enumerate() {
            let slot = Expr::Load(place.after(offset));
            let slot =
                if let Layout::Int(ty) = leaf { Self::decoded(slot, *ty, false) } else { Int::signed(slot) };
            let slot = fitted(self, slot, leaf).expr;
            self.out.push(Stmt::Let(variables[offset], slot));
        }
        Ok(unpacked.clone())
    }

    /// The gate and the guard of a move.
    fn guards(&mut self, written: &tree::CheckedMove) -> (Option<Condition>, Option<Condition>) {
        let mut gate = Vec::new();
        let mut all = Vec::new();
        let mut late = Vec::new();
        for (part, is_early) in &written.guard {
            let condition = self.condition(&mut |lowerer| Ok(lowerer.number(part)?.expr));
            all.push(condition.clone());
            if *is_early { gate.push(condition) } else { late.push(condition) }
        }
        let is_sure = gate.all(|part| part.setup.is_empty() && !part.holds.can_fault());
        (self.conjunction(&gate), self.conjunction(if is_sure { &late } else { &all }))
    }

    fn conjunction(&mut self, parts: &[Condition]) -> Option<Condition> {
        if parts.is_empty() {
            None
        } else {
            Some(self.condition(&mut |lowerer| Ok(lowerer.junction(false, parts.to_vec()))))
        }
    }

    pub(super) fn ledger_slot(&self, offset: usize) -> Place {
        Place::new(Base::Position, self.game.schema.width() + offset)
    }

    fn draw_and_body(&mut self, written: &tree::CheckedMove) -> (Option<Draw>, Vec<Stmt>) {
        let mut body = Vec::new();
        if !self.game.ledger().is_empty() {
            body.push(Stmt::Assign(self.ledger_slot(ledger::GAIN), Expr::Const(0)));
        }
        let mut draw = None;
        if !written.draws.is_empty() {
            let mut bound = Bound::default();
            let walk = self.block(&mut |lowerer| {
                lowerer.rebind(written)?;
                let mut walk;
                (walk, bound) = lowerer.offers(&written.draws);
                lowerer.out.append(&mut walk);
                Ok(())
            });
            body.push(Stmt::Assign(self.ledger_slot(ledger::WEIGHT), Expr::Const(1)));
            for (offset, &var) in bound.variables.iter().enumerate() {
                body.push(Stmt::Assign(self.ledger_slot(ledger::DRAWN + offset), var.into()));
            }
            self.game.most_drawn = self.game.most_drawn.max(bound.variables.len());
            let text = "nothing can be drawn: the total `weight` is 0; add a guard, so that the move is not chosen here";
            draw = Some(Draw {
                fields: bound.fields,
                binders: bound.variables,
                walk,
                depth: written.draws.len(),
                check: self.check_number(text, Vec::new()),
                site: self.site(written.location.first.into()),
            });
        }
        self.frame.position = Position::Changing;
        let usual =
            Expr::Const(if self.game.solitaire { Effect::KeepsTurn } else { Effect::PassesTurn }.code());
        let mut effect = usual.clone();
        body.append(&mut self.block(&mut |lowerer| {
            if written.may_play_again {
                let var = lowerer.define("effect", usual.clone(), true);
                lowerer.frame.effect = Some(var);
                effect = var.into();
            }
            lowerer.rebind(written)?;
            lowerer.statement(&written.body)?;
            lowerer.flip_turn(effect.clone())
        }));
        body.push(Stmt::Return(effect));
        (draw, body)
    }

    /// Binds what the guard's `let`s do again, since the guard is a function of its own.
    fn rebind(&mut self, written: &tree::CheckedMove) -> Lowered<()> {
        for (part, _) in &written.guard {
            let parts = if let tree::Kind::Junction(false, parts) = &part.kind {
                &parts[..]
            } else {
                std::slice::from_ref(part)
            };
            for part in parts {
                if let tree::Kind::Let(test, value) = &part.kind {
                    let value = self.value(value)?;
                    self.bind(test, value, part.at)?;
                }
            }
        }
        Ok(())
    }

    fn flip_turn(&mut self, effect: Expr) -> Lowered<()> {
        let Some(slot) = self.game.turn else { return Ok(()) };
        let (min, max) = self.game.schema.leaf(slot).layout.limits();
        let turn = Place::new(Base::Position, slot);
        let other = Expr::difference(Expr::Const(min.wrapping_add(max)), Expr::Load(turn.clone()));
        self.only_if(Expr::equal(effect, Expr::Const(Effect::PassesTurn.code())), &mut |lowerer| {
            lowerer.out.push(Stmt::Assign(turn.clone(), other.clone()));
            Ok(())
        })
    }
}
