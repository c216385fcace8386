//! What only a move's body may do: `play_again`, `gain`, `weight` and `split`.

use crate::check::calls::Call;
use crate::check::scope::Section;
use crate::check::{Checked, Checker, all};
use crate::diagnostic::Location;
use crate::lists::List;
use crate::tree::{Expr, Form, Kind, Primitive, Ty};

pub const EFFECTS: [&str; 4] = ["play_again", "gain", "weight", "split"];

impl Checker<'_> {
    /// The call of a function that only the rules have, if it is one.
    pub(in crate::check) fn built_in(&mut self, call: &Call<'_>) -> Option<Checked<Expr>> {
        let (primitive, operands) = match call.name.as_str() {
            "play_again" => (
                Primitive::PlayAgain,
                self.arity::<0>(call).and_then(|_| self.keep_turn(call.at)).map(|()| Vec::new()),
            ),
            "gain" => (Primitive::Gain, self.amount(call)),
            "weight" => (Primitive::Weight, self.amount(call)),
            "split" => (Primitive::Split, self.parts(call)),
            name if super::is_query(name) => return Some(self.question(call)),
            _ => return None,
        };
        let ty = if primitive == Primitive::Split { Ty::NEVER } else { Ty::UNIT };
        Some(operands.map(|operands| Expr { kind: Kind::Primitive(primitive, operands), ty, at: call.whole }))
    }

    /// Notes that the move is acted on, and says whether that may be done here.
    fn act(&mut self, at: Location) -> bool {
        let may_act = matches!(self.scope.section, Section::Body(_) | Section::Helper(_));
        self.usage().acts = true;
        if let Some(position) = self.scope.position.filter(|_| may_act && !self.scope.closures.is_empty()) {
            self.usage().reads_fields = true;
            self.captured(position, at);
            self.note_change(position);
        }
        may_act
    }

    /// Why this game cannot have the effect `name`, in a move that may have `chance` binders.
    pub(super) fn objection_to_effect(&self, name: &str, may_draw: bool) -> Option<&'static str> {
        Some(match name {
            "gain" if !self.game.gains => {
                "`gain` adds to the mover's total, which only a `scored` game has; add the `scored` clause"
            }
            "weight" if !may_draw => {
                "`weight` says how likely the values drawn are, but this move draws none; mark a binder, as in `Roll(chance die in 1..=6)`"
            }
            "play_again" if self.game.solitaire => {
                "`play_again()` has no meaning in `solitaire`, where one player makes every move; remove it"
            }
            "play_again" if self.game.schema.grundy && self.items.turn.is_none() => {
                "`grundy` needs the players to take turns, which `play_again()` upsets; solve the game without `grundy`"
            }
            _ => return None,
        })
    }

    /// A call of `play_again`, or of a helper that may call it.
    pub(in crate::check) fn keep_turn(&mut self, at: Location) -> Checked<()> {
        if !self.act(at) {
            return Err(self.report_once(at, "`play_again()` can only be a statement in a move's body"));
        }
        self.usage().plays_again = true;
        if let Section::Body(_) = self.scope.section {
            if let Some(objection) = self.objection_to_effect("play_again", false) {
                return Err(self.report_once(at, objection));
            }
            self.game.plays_again = true;
        }
        Ok(())
    }

    /// The one argument of `gain` or `weight`.
    fn amount(&mut self, call: &Call<'_>) -> Checked<Vec<Expr>> {
        let [amount] = self.arity(call)?;
        let amount = self.integer(amount)?;
        if !self.act(call.at) {
            let message = format!("`{}(…)` can only be a statement in a move's body", call.name);
            return Err(self.report_once(call.at, message));
        }
        let may_draw = self.scope.section != Section::Body(false) && self.game.schema.kind.has_chance();
        match self.objection_to_effect(&call.name, may_draw) {
            Some(objection) => Err(self.report_once(call.at, objection)),
            None => Ok(vec![amount]),
        }
    }

    /// The arguments of `split`: positions, or one sequence of them.
    fn parts(&mut self, call: &Call<'_>) -> Checked<Vec<Expr>> {
        const FEW: &str =
            "`split` takes two or more positions, or a sequence of them; for one, assign the fields";
        if !matches!(self.scope.section, Section::Body(_)) {
            return Err(self.report_once(call.at, "`split` must be the last statement of a move"));
        }
        if !self.game.schema.grundy {
            let message =
                "`split` needs the `grundy` clause, since a sum of parts has Grundy values but no distances";
            return Err(self.report_once(call.at, message));
        }
        self.game.schema.splits = true;
        self.splits.push(call.at);
        match call.args[..] {
            [] => Err(self.report_once(call.at, FEW)),
            [only] => {
                let parts = self.value(only, None)?;
                if self.is_position(parts.ty) {
                    return Err(self.report_once(call.at, FEW));
                }
                let wanted = self.tree.types.add(Form::Sequence, &[self.items.variables[0].ty]);
                Ok(vec![self.coerce(parts, wanted)?])
            }
            _ => all(call.args.mapped(|part| self.whole_position(part))),
        }
    }
}
