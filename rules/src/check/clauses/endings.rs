//! `legal`, `ends` and `stuck`, and their verdicts.

use crate::check::scope::Section;
use crate::check::{Checked, Checker, Reported, truth};
use crate::diagnostic::{listed, suggest};
use crate::lists::List;
use crate::syntax::native::{Named, named};
use crate::syntax::{Clauses, Ending};
use crate::tree::{Expr, Kind, Rules, Ty};
use crate::types::ungrouped;

const NAMING_A_WINNER: [&str; 5] =
    ["LastMoverWins", "LastMoverLoses", "NextMoverWins", "NextMoverLoses", "Wins"];

impl Checker<'_> {
    pub(super) fn check_endings(&mut self, clauses: &Clauses, rules: &mut Rules) {
        self.check_modes(clauses);
        if let Some(legal) = &clauses.legal {
            self.enter(Section::Condition);
            let legal = self.condition(legal);
            rules.legal = self.kept(legal);
        }
        rules.ends = clauses.ends.filter_mapped(|arm| self.ending(arm));
        rules.stuck = clauses.stuck.filter_mapped(|arm| self.ending(arm));
    }

    pub(super) fn check_modes(&mut self, clauses: &Clauses) {
        let turn = self.items.turn.map(|field| self.game.field_locations[field]);
        let (at, message) = match (clauses.solitaire, clauses.grundy, turn) {
            (Some(_), Some(grundy), _) => (
                grundy,
                "`grundy` is for two players, but this game is `solitaire`; solve it without `grundy`",
            ),
            (Some(_), _, Some(turn)) => (
                turn,
                "`#[turn]` has no meaning in `solitaire`, where one player makes every move; remove one",
            ),
            (_, Some(grundy), Some(_)) => (
                grundy,
                "`grundy` needs both players to have the same moves, but this game has a `#[turn]` field; solve it without `grundy`",
            ),
            _ => return,
        };
        self.report(at, message);
    }

    fn ending(&mut self, arm: &Ending) -> Option<(Expr, Expr)> {
        self.enter(Section::Condition);
        let condition = match ungrouped(&arm.condition) {
            syn::Expr::Infer(_) => Ok(truth(true, self.at(&arm.condition))),
            condition => self.condition(condition),
        };
        let verdict = self.typed(&arm.verdict, Ty::VERDICT);
        Some((self.kept(condition)?, self.kept(verdict)?))
    }

    pub(in crate::check) fn verdict(&mut self, written: &syn::Expr) -> Checked<Expr> {
        let verdict = named(written);
        if let Some(objection) = self.objection_to_verdict(&verdict) {
            // A field whose attribute is missing or wrong may be the one that says who moves.
            let is_doubtful = objection.contains("says who moves")
                && self.tree.types.fields().any(|field| field.ty.is_none());
            return Err(if is_doubtful { Reported } else { self.error_once(written, objection) });
        }
        let (player, score) = match (verdict.name.as_str(), verdict.arguments.as_deref().unwrap_or_default())
        {
            ("Wins", [player]) => (Some(player), None),
            (_, [player, score]) => (Some(player), Some(score)),
            (_, scores) => (None, scores.first()),
        };
        let turn = self.items.turn.and_then(|field| self.tree.types.fields()[field].ty);
        let player = player.map(|player| self.typed(player, turn.ok_or(Reported)?).map(Box::new)).transpose();
        let score = score.map(|score| self.integer(score).map(Box::new)).transpose();
        let status = verdict.status(self.game.solitaire);
        Ok(Expr { kind: Kind::Verdict(status, player?, score?), ty: Ty::VERDICT, at: self.at(written) })
    }

    /// Why `verdict` does not suit this game.
    pub(super) fn objection_to_verdict(&self, verdict: &Named<'_>) -> Option<String> {
        let name = verdict.name.as_str();
        let kind = self.game.schema.kind;
        let has_turn = self.items.turn.is_some();
        let allowed: &[&str] = match (self.game.solitaire, kind.is_scored()) {
            (true, true) => &["Solved", "Failed", "Score"],
            (true, false) => &["Solved", "Failed"],
            (false, true) => &["Score", "Draw"],
            (false, false) => {
                &["LastMoverWins", "LastMoverLoses", "NextMoverWins", "NextMoverLoses", "Draw", "Wins"]
            }
        };
        let choices = format!("the verdicts are {}", listed(allowed, "and"));
        let names_a_winner = NAMING_A_WINNER.contains(&name);
        Some(match (name, verdict.arguments.as_ref().map(Vec::len)) {
            ("Solved" | "Failed", _) if !self.game.solitaire => {
                let others = if kind.is_scored() { "`Score(…)`" } else { "`LastMoverWins` or `LastMoverLoses`" };
                format!("`{name}` is for puzzles; add the `solitaire` clause, or for two players write {others}")
            }
            ("Score", _) if !kind.is_scored() => "`Score` is for games of totals; add the `scored` clause".into(),
            _ if self.game.solitaire && (names_a_winner || name == "Draw") => format!("`{name}` is for two players; in `solitaire` {choices}"),
            _ if kind.is_scored() && names_a_winner => format!(
                "`{name}` names a winner, but a `scored` game is decided by its totals; write `Score(n)` for what the player to move gains at the end, or `Draw` for nothing"
            ),
            _ if !allowed.contains(&name) => {
                let usable = if has_turn { allowed } else { allowed.strip_suffix(&["Wins"]).unwrap_or(allowed) };
                let last = if let Some(colon) = name.rfind(':') { &name[colon + 1..] } else { name };
                format!("unknown verdict `{name}`; {}", suggest(last, usable, &choices))
            }
            ("LastMoverLoses" | "NextMoverWins" | "Draw" | "Wins", _) if self.game.schema.grundy && !has_turn && kind.has_outcomes() => {
                format!("`grundy` needs every ending to be `LastMoverWins`, but this one is `{name}`; change it, or solve the game without `grundy`")
            }
            ("LastMoverWins" | "LastMoverLoses", _) if self.game.plays_again => {
                let by_field = if has_turn { "" } else { "add a field with `#[turn(A, B)]` and " };
                format!("with `play_again`, `{name}` does not say who moved last; write `NextMoverWins` or `NextMoverLoses`, or {by_field}name the winner with `Wins(…)`")
            }
            ("Wins", Some(1)) if !has_turn => {
                "`Wins` needs a field that says who moves; add one with `#[turn(A, B)]`, or write `LastMoverWins` or `LastMoverLoses`".into()
            }
            ("Score", Some(2)) if self.game.solitaire => "a puzzle has one player; write `Score(n)`".into(),
            ("Score", Some(2)) if !has_turn => {
                "`Score(player, n)` needs a field that says who moves; add one with `#[turn(A, B)]`, or write `Score(n)` for the player to move".into()
            }
            ("Wins", Some(1)) | ("Score", Some(1 | 2)) => return None,
            ("Wins", _) => "`Wins` takes the winner, as in `Wins(Player::A)`".into(),
            ("Score", _) => "`Score` takes what the player to move gains, as in `Score(n)`, or a player first, as in `Score(Player::A, n)`".into(),
            (_, Some(_)) => format!("`{name}` takes no arguments"),
            (_, None) => return None,
        })
    }
}
