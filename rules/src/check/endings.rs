//! `legal`, `ends` and `stuck`, and the clauses that decide which verdicts there are.

use super::names::Section;
use super::value::{Ty, Value};
use super::{Checked, Checker, Reported};
use crate::diagnostic::{Location, listed, plain, suggest};
use crate::ir::{Base, Comparison, Expr, Place, Stmt};
use crate::syntax::{Clauses, Ending};
use crate::types::ungrouped;
use foregone_engine::rules::Status;

const TWO_PLAYER_VERDICTS: [&str; 4] = ["LastMoverWins", "LastMoverLoses", "Draw", "Wins"];
const SOLITAIRE_VERDICTS: [&str; 2] = ["Solved", "Failed"];

fn status(status: Status) -> Expr {
    Expr::Const(status as i64)
}

impl Checker<'_> {
    pub(super) fn check_endings(&mut self, clauses: &Clauses) {
        self.check_modes(clauses);
        (self.game.judge, ()) = self.in_section(Section::Condition, |checker| {
            if let Some(Ok(is_legal)) = clauses.legal.as_ref().map(|legal| checker.boolean(legal)) {
                checker.when(is_legal.negated(), vec![Stmt::Return(status(Status::Illegal))]);
            }
            checker.check_fit();
            checker.arms(&clauses.ends, Status::Open);
        });
        (self.game.stuck, ()) =
            self.in_section(Section::Condition, |checker| checker.arms(&clauses.stuck, Status::Lost));
    }

    fn check_modes(&mut self, clauses: &Clauses) {
        let turn = self
            .game
            .symbols
            .fields
            .iter()
            .position(|field| field.is_turn)
            .map(|field| self.game.field_locations[field]);
        match (clauses.solitaire, clauses.grundy, turn) {
            (Some(_), Some(grundy), _) => self.report(grundy, "`grundy` is for two players, but this game is `solitaire`; solve it without `grundy`"),
            (Some(_), _, Some(turn)) => self.report(turn, "`#[turn]` has no meaning in `solitaire`, where one player makes every move; remove one"),
            (_, Some(grundy), Some(_)) => {
                self.report(grundy, "`grundy` needs both players to have the same moves, but this game has a `#[turn]` field; solve it without `grundy`")
            }
            _ => Reported,
        };
    }

    /// Returns `Misfit` if a slot holds what its field cannot.
    fn check_fit(&mut self) {
        let layout: Vec<_> = self.game.schema.layout().map(|(field, slots)| (field.clone(), slots)).collect();
        for (field, slots) in layout {
            let (min, max) = field.layout.shape().1.limits();
            let (least, greatest) = match field.layout.shape().1 {
                crate::types::Layout::Enum(known) => (0, known.variants.len() as i64 - 1),
                crate::types::Layout::Bool => (0, 1),
                _ => (i64::MIN, i64::MAX),
            };
            if (min, max) == (least, greatest) {
                continue;
            }
            self.each_slot(slots.len(), |checker, at| {
                let value = Expr::Load(Place::new(Base::Position, slots.start).shifted(at));
                let below =
                    (min > least).then(|| Expr::compare(Comparison::Less, value.clone(), Expr::Const(min)));
                let above =
                    (max < greatest).then(|| Expr::compare(Comparison::Greater, value, Expr::Const(max)));
                checker.when(
                    Expr::junction(true, below.into_iter().chain(above).collect()),
                    vec![Stmt::Return(status(Status::Misfit))],
                );
            });
        }
    }

    fn arms(&mut self, arms: &[Ending], otherwise: Status) {
        for arm in arms {
            let holds = match ungrouped(&arm.condition) {
                syn::Expr::Infer(_) => Ok(Expr::Const(1)),
                condition => self.boolean(condition),
            };
            if let (Ok(holds), (mut then, Ok(verdict))) =
                (holds, self.capture(|checker| checker.verdict(&arm.verdict)))
            {
                then.push(Stmt::Return(verdict));
                self.when(holds, then);
            }
        }
        self.out.push(Stmt::Return(status(otherwise)));
    }

    fn verdict(&mut self, written: &syn::Expr) -> Checked<Expr> {
        let (path, winner) = match ungrouped(written) {
            syn::Expr::Call(call) => (ungrouped(&call.func), Some(&call.args)),
            other => (other, None),
        };
        let name = match path {
            syn::Expr::Path(path) => {
                path.path.segments.iter().map(|segment| plain(&segment.ident)).collect::<Vec<_>>().join("::")
            }
            _ => "…".into(),
        };
        let allowed: &[&str] = if self.game.solitaire { &SOLITAIRE_VERDICTS } else { &TWO_PLAYER_VERDICTS };
        let usable = allowed.iter().filter(|verdict| **verdict != "Wins" || self.game.turn.is_some());
        let choices = format!("the verdicts are {}", listed(allowed, "and"));
        let problem = match (name.as_str(), winner) {
            ("Solved" | "Failed", _) if !self.game.solitaire => {
                format!(
                    "`{name}` is for puzzles; add the `solitaire` clause, or for two players write `LastMoverWins` or `LastMoverLoses`"
                )
            }
            _ if self.game.solitaire && TWO_PLAYER_VERDICTS.contains(&name.as_str()) => {
                format!("`{name}` is for two players; in `solitaire` {choices}")
            }
            _ if !allowed.contains(&name.as_str()) => format!(
                "unknown verdict `{name}`; {}",
                suggest(name.rsplit("::").next().unwrap_or(&name), usable, &choices)
            ),
            ("LastMoverLoses" | "Draw" | "Wins", _)
                if self.game.schema.grundy && self.game.turn.is_none() =>
            {
                format!(
                    "`grundy` needs every ending to be `LastMoverWins`, but this one is `{name}`; change it, or solve the game without `grundy`"
                )
            }
            ("LastMoverWins" | "LastMoverLoses", _) if self.game.plays_again => {
                format!(
                    "with `play_again`, `{name}` does not say who moved last; name the winner with `Wins(…)`"
                )
            }
            ("Wins", Some(winner)) if winner.len() == 1 => return self.wins(&winner[0], written),
            ("Wins", _) => "`Wins` takes the winner, as in `Wins(Player::A)`".into(),
            (_, Some(_)) => format!("`{name}` takes no arguments"),
            ("LastMoverWins" | "Failed", _) => return Ok(status(Status::Lost)),
            ("LastMoverLoses" | "Solved", _) => return Ok(status(Status::Won)),
            _ => return Ok(status(Status::Drawn)),
        };
        Err(self.error_once(written, problem))
    }

    fn wins(&mut self, winner: &syn::Expr, written: &syn::Expr) -> Checked<Expr> {
        let Some(field) = self.game.symbols.fields.iter().find(|field| field.is_turn) else {
            // A field whose attribute is missing or wrong may be the one that was meant.
            if self.game.symbols.fields.iter().any(|field| field.ty.is_none()) {
                return Err(Reported);
            }
            let message = "`Wins` needs a field that says who moves; add one with `#[turn(A, B)]`, or write `LastMoverWins` or `LastMoverLoses`";
            return Err(self.error_once(written, message.into()));
        };
        let (turn, players) = (field.value()?, field.listed.clone());
        if !matches!(turn.ty, Ty::Enum(_)) {
            return Err(Reported);
        }
        let value = self.typed(winner, &turn.ty)?.into_expr();
        let (value, (_, names)) = (self.freeze(value), self.values_of(&turn.ty));
        let is = |code: &i64| Expr::compare(Comparison::Equal, value.clone(), Expr::Const(*code));
        let not_a_player = format!(
            "is not a player: `#[turn]` lists {}",
            listed(players.iter().map(|&code| &names[code as usize]), "and")
        );
        match (Expr::junction(true, players.iter().map(is).collect()), &value) {
            (Expr::Const(0), Expr::Const(code)) => {
                return Err(self.error(winner, format!("`{}` {not_a_player}", names[*code as usize])));
            }
            (is_player, _) if names.len() > 2 => {
                let check = self.check_number(
                    format!("`Wins` is given `{{value}}`, which {not_a_player}; add a condition"),
                    names,
                );
                let fault = Expr::Within {
                    value: Box::new(value.clone()),
                    min: 1,
                    max: 0,
                    check,
                    site: self.site(Location::of(winner)),
                };
                let (fail, ()) = self.capture(|checker| checker.discard(Value::computed(Ty::Int, fault)));
                self.when(is_player.negated(), fail);
            }
            _ => {}
        }
        let [is_mover, won, lost] = [
            Expr::compare(Comparison::Equal, value, turn.into_expr()),
            status(Status::Won),
            status(Status::Lost),
        ];
        Ok(Expr::Select(Box::new(is_mover), Box::new(won), Box::new(lost)))
    }
}
