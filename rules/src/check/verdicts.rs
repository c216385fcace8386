//! What an arm of `ends` or `stuck` gives: a verdict, or an `if` or a `match` that chooses one.

use super::moves::tails;
use super::value::Value;
use super::{Checked, Checker, Reported};
use crate::diagnostic::{Location, listed, plain, suggest};
use crate::ir::{Comparison, Expr};
use crate::types::{Layout, ungrouped};
use foregone_engine::model::arithmetic::Operator;
use foregone_engine::model::rules::Status;

const NAMING_A_WINNER: [&str; 5] =
    ["LastMoverWins", "LastMoverLoses", "NextMoverWins", "NextMoverLoses", "Wins"];

/// What is wanted of a verdict.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Aspect {
    /// The code of its [`Status`].
    Status,
    /// Its score for the player to move, which is 0 but for `Score`.
    Worth,
}

impl Aspect {
    /// This aspect of a verdict that carries no score.
    pub fn of(self, status: Status) -> Expr {
        Expr::Const(if self == Self::Status { status as i64 } else { 0 })
    }
}

/// The expressions at which the verdict being lowered is named.
#[derive(Debug)]
pub(super) struct Leaves {
    aspect: Aspect,
    expressions: Vec<*const syn::Expr>,
}

impl Checker<'_> {
    pub(super) fn verdict(&mut self, written: &syn::Expr, aspect: Aspect) -> Checked<Expr> {
        self.context.verdicts = Some(Leaves { aspect, expressions: tails(written) });
        let value = self.expression(written);
        self.context.verdicts = None;
        match value? {
            value if matches!(value.ty, Layout::Int(_) | Layout::Never) => Ok(value.into_expr()),
            _ => Err(self.error(written, "every branch must end with a verdict")),
        }
    }

    /// Lowers `expr` if a verdict must stand there.
    pub(super) fn as_verdict(&mut self, expr: &syn::Expr) -> Option<Checked<Value>> {
        let leaves = self.context.verdicts.as_ref()?;
        let aspect = leaves.aspect;
        // `unreachable!()` and its like stand for any verdict.
        let is_leaf =
            leaves.expressions.contains(&std::ptr::from_ref(expr)) && !matches!(expr, syn::Expr::Macro(_));
        is_leaf.then(|| self.named_verdict(expr, aspect).map(|verdict| Value::computed(Layout::INT, verdict)))
    }

    fn verdict_names(&self) -> &'static [&'static str] {
        let kind = self.game.schema.kind;
        match (self.game.solitaire, kind.is_scored()) {
            (true, true) => &["Solved", "Failed", "Score"],
            (true, false) => &["Solved", "Failed"],
            (false, true) => &["Score", "Draw"],
            (false, false) => {
                &["LastMoverWins", "LastMoverLoses", "NextMoverWins", "NextMoverLoses", "Draw", "Wins"]
            }
        }
    }

    /// Why the verdict `name` does not suit this game.
    pub(super) fn objection(&self, name: &str) -> Option<String> {
        let kind = self.game.schema.kind;
        let allowed = self.verdict_names();
        let choices = format!("the verdicts are {}", listed(allowed, "and"));
        let names_a_winner = NAMING_A_WINNER.contains(&name);
        Some(match name {
            "Solved" | "Failed" if !self.game.solitaire => {
                let others =
                    if kind.is_scored() { "`Score(…)`" } else { "`LastMoverWins` or `LastMoverLoses`" };
                format!(
                    "`{name}` is for puzzles; add the `solitaire` clause, or for two players write {others}"
                )
            }
            "Score" if !kind.is_scored() => "`Score` is for games of totals; add the `scored` clause".into(),
            _ if self.game.solitaire && (names_a_winner || name == "Draw") => {
                format!("`{name}` is for two players; in `solitaire` {choices}")
            }
            _ if kind.is_scored() && names_a_winner => format!(
                "`{name}` names a winner, but a `scored` game is decided by its totals; write `Score(n)` for what the player to move gains at the end, or `Draw` for nothing"
            ),
            _ if !allowed.contains(&name) => {
                let usable = allowed.iter().filter(|verdict| **verdict != "Wins" || self.game.turn.is_some());
                let mend = suggest(name.rsplit("::").next().unwrap_or(name), usable, &choices);
                format!("unknown verdict `{name}`; {mend}")
            }
            "LastMoverLoses" | "NextMoverWins" | "Draw" | "Wins"
                if self.game.schema.grundy && self.game.turn.is_none() && kind.has_outcomes() =>
            {
                format!(
                    "`grundy` needs every ending to be `LastMoverWins`, but this one is `{name}`; change it, or solve the game without `grundy`"
                )
            }
            "LastMoverWins" | "LastMoverLoses" if self.game.plays_again => {
                let by_field =
                    if self.game.turn.is_some() { "" } else { "add a field with `#[turn(A, B)]` and " };
                format!(
                    "with `play_again`, `{name}` does not say who moved last; write `NextMoverWins` or `NextMoverLoses`, or {by_field}name the winner with `Wins(…)`"
                )
            }
            _ => return None,
        })
    }

    fn named_verdict(&mut self, written: &syn::Expr, aspect: Aspect) -> Checked<Expr> {
        let (path, arguments) = match written {
            syn::Expr::Call(call) => (ungrouped(&call.func), Some(call.args.iter().collect::<Vec<_>>())),
            other => (other, None),
        };
        let name = match path {
            syn::Expr::Path(path) => {
                path.path.segments.iter().map(|segment| plain(&segment.ident)).collect::<Vec<_>>().join("::")
            }
            _ => "…".into(),
        };
        if let Some(problem) = self.objection(&name) {
            return Err(self.error_once(written, problem));
        }
        let problem = match (name.as_str(), arguments.as_deref()) {
            ("Wins", Some([winner])) => {
                let is_mover = self.is_mover(winner, written, "Wins")?;
                return Ok(Expr::select(is_mover, aspect.of(Status::Won), aspect.of(Status::Lost)));
            }
            ("Wins", _) => "`Wins` takes the winner, as in `Wins(Player::A)`".into(),
            ("Score", Some([amount])) => return self.score(None, amount, written, aspect),
            ("Score", Some([player, amount])) => return self.score(Some(player), amount, written, aspect),
            ("Score", _) => {
                "`Score` takes what the player to move gains, as in `Score(n)`, or a player first, as in `Score(Player::A, n)`".into()
            }
            (_, Some(_)) => format!("`{name}` takes no arguments"),
            ("LastMoverWins" | "NextMoverLoses" | "Failed", _) => return Ok(aspect.of(Status::Lost)),
            ("LastMoverLoses" | "NextMoverWins" | "Solved", _) => return Ok(aspect.of(Status::Won)),
            _ => return Ok(aspect.of(Status::Drawn)),
        };
        Err(self.error_once(written, problem))
    }

    /// `Score` finishes a puzzle as `Solved` does, and a game of two as `Draw` does.
    fn score(
        &mut self,
        player: Option<&syn::Expr>,
        amount: &syn::Expr,
        written: &syn::Expr,
        aspect: Aspect,
    ) -> Checked<Expr> {
        let (setup, worth) = self.capture(|checker| {
            let is_mover = player.map(|player| checker.is_mover(player, written, "Score")).transpose();
            let amount = checker.integer(amount);
            let Some(is_mover) = is_mover? else { return amount };
            let amount = checker.freeze(amount?);
            let site = checker.site(Location::of(written));
            Ok(Expr::select(
                is_mover,
                amount.clone(),
                Expr::apply(Operator::Sub, Expr::Const(0), amount, site),
            ))
        });
        if aspect == Aspect::Worth {
            self.out.extend(setup);
            return worth;
        }
        worth.map(|_| aspect.of(if self.game.solitaire { Status::Won } else { Status::Drawn }))
    }

    /// Whether `player`, the argument of the `verdict` that is `written`, is to move.
    fn is_mover(&mut self, player: &syn::Expr, written: &syn::Expr, verdict: &str) -> Checked<Expr> {
        let Some(field) = self.game.symbols.fields.iter().position(|field| field.is_turn) else {
            // A field whose attribute is missing or wrong may be the one that was meant.
            if self.game.symbols.fields.iter().any(|field| field.is_broken) {
                return Err(Reported);
            }
            let message = match verdict {
                "Wins" => {
                    "`Wins` needs a field that says who moves; add one with `#[turn(A, B)]`, or write `LastMoverWins` or `LastMoverLoses`"
                }
                _ if self.game.solitaire => "a puzzle has one player; write `Score(n)`",
                _ => {
                    "`Score(player, n)` needs a field that says who moves; add one with `#[turn(A, B)]`, or write `Score(n)` for the player to move"
                }
            };
            return Err(self.error_once(written, message.into()));
        };
        let turn = self.field_value(field)?;
        let Layout::Enum(own) = &turn.ty else { return Err(Reported) };
        let players: Vec<i64> =
            own.listed().iter().filter_map(|player| self.enum_of(own).code(player)).collect();
        let value = self.typed(player, &turn.ty)?.into_expr();
        let value = self.freeze(value);
        let names = self.variant_names(&turn.ty);
        let is = |code: &i64| Expr::compare(Comparison::Equal, value.clone(), Expr::Const(*code));
        let not_a_player = format!(
            "is not a player: `#[turn]` lists {}",
            listed(players.iter().map(|&code| &names[code as usize]), "and")
        );
        match (Expr::junction(true, players.iter().map(is).collect()), &value) {
            (Expr::Const(0), Expr::Const(code)) => {
                return Err(self.error(player, format!("`{}` {not_a_player}", names[*code as usize])));
            }
            (is_player, _) if names.len() > 2 => {
                let text = format!("`{verdict}` is given `{{value}}`, which {not_a_player}; add a condition");
                self.only_if(is_player.negated(), |checker| {
                    checker.fail(value.clone(), text, names, Location::of(player))
                });
            }
            _ => {}
        }
        Ok(Expr::compare(Comparison::Equal, value, turn.into_expr()))
    }
}
