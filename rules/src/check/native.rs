//! The clause `native`: rustc checks such rules, so only what gives the game its kind and shape is checked here.

use super::{Checker, Purpose};
use crate::diagnostic::{Diagnostic, plain};
use crate::syntax::is_from_str;
use crate::syntax::native::{Named, mentions_of, replace_verdicts};
use crate::syntax::{Clauses, Description, Move};
use foregone_engine::model::layout::{Field, Layout};
use proc_macro2::{Ident, TokenStream};
use quote::ToTokens;

/// Why the game cannot be solved for `purpose`, if it is `native` and there is no compiler.
pub(super) fn refusal(description: &Description, purpose: Purpose) -> Option<Diagnostic> {
    let location = description.clauses.native.filter(|_| purpose != Purpose::Macro)?;
    let name = plain(&description.name);
    let message = format!(
        "`{name}` is `native`: its rules are Rust that only rustc can run, and the command has no compiler; call `{name}::solve` from a program, or write the rules without `native`"
    );
    Some(Diagnostic { location, message })
}

/// Where the body of `choice` first calls `name`, unless that is a binder or a param.
fn first_call(choice: &Move, clauses: &Clauses, name: &str) -> Option<Ident> {
    let params = clauses.params.iter().map(|param| &param.name);
    let mut variables =
        params.chain(choice.binders.iter().chain(&choice.draws).flat_map(|binder| &binder.names));
    if variables.any(|variable| plain(variable) == name) {
        return None;
    }
    let mentions = mentions_of(choice.body.to_token_stream(), name);
    mentions.into_iter().find(|mention| mention.is_call).map(|mention| mention.name)
}

impl Checker<'_> {
    /// Stands in for the checks of the helpers, the starts, the moves, the endings and the answers.
    pub(super) fn check_native(&mut self, clauses: &Clauses) {
        self.check_modes(clauses);
        if let Some(helper) = clauses.helpers.first() {
            let message = "`native` rules call your own functions and methods, so there are no `helpers`; move this into an `impl` block";
            self.error(helper, message);
        }
        if let Some(answer) = clauses.answers.first() {
            let message = "`answers` are found at compile time, but `native` rules run only at run time; filter `iter()` on the table that `solve` gives";
            self.error(&answer.name, message);
        }
        for choice in &clauses.moves {
            self.declare_native_move(choice);
            self.check_native_calls(choice, clauses);
        }
        let in_moves = clauses.moves.iter().flat_map(|choice| choice.binders.iter().chain(&choice.draws));
        for binder in in_moves.chain(clauses.starts.iter().flat_map(|start| &start.binders)) {
            let _reported = self.recorded(binder.parts(&TokenStream::new()));
        }
        if clauses.derives.iter().any(is_from_str) {
            self.game.native_binders =
                clauses.moves.iter().map(|choice| self.visible_fields(choice)).collect();
        }
        for arm in clauses.ends.iter().chain(&clauses.stuck) {
            replace_verdicts(&arm.verdict, &mut |verdict| {
                if let Some(problem) = self.native_verdict_problem(&verdict) {
                    self.error_once(verdict.whole, problem);
                }
                TokenStream::new()
            });
        }
    }

    /// The fields of `choice`, as far as the macro can see inside their types.
    fn visible_fields(&mut self, choice: &Move) -> Vec<Field> {
        let reported = self.errors.len();
        let binders = choice.binders.iter().filter_map(|binder| binder.parts(&TokenStream::new()).ok());
        let fields = binders.flat_map(|parts| parts.names).map(|part| {
            let layout = syn::parse2(part.ty).ok().and_then(|ty| self.read_type(&ty).ok());
            // A field may list only some variants of an outside enum.
            let is_partial =
                |ty: &Layout| matches!(ty, Layout::Enum(known) if !self.enum_of(known).is_declared);
            Field::new(
                &plain(&part.name),
                layout.filter(|ty| !ty.holds(&is_partial)).unwrap_or(Layout::Never),
            )
        });
        let fields = fields.collect();
        self.errors.truncate(reported);
        fields
    }

    fn declare_native_move(&mut self, choice: &Move) {
        let name = plain(&choice.name);
        if self.game.schema.moves.contains(&name) {
            self.error(&choice.name, format!("the move `{name}` is declared twice; rename one"));
        }
        self.game.schema.moves.push(name);
        let mut earlier = Vec::new();
        for ident in choice.binders.iter().chain(&choice.draws).flat_map(|binder| &binder.names) {
            let name = plain(ident);
            if earlier.contains(&name) {
                self.error(ident, format!("the binder `{name}` has the name of another binder; rename it"));
            }
            earlier.push(name);
        }
        self.game.most_drawn = self.game.most_drawn.max(choice.draws.len());
    }

    fn check_native_calls(&mut self, choice: &Move, clauses: &Clauses) {
        let kind = self.game.schema.kind;
        for name in ["play_again", "gain", "weight", "split"] {
            let Some(call) = first_call(choice, clauses, name) else { continue };
            let problem = match name {
                "split" => {
                    "`split` does not go with `native`, whose bodies change one position; write the rules without `native`"
                }
                "gain" if !kind.is_scored() => {
                    "`gain` adds to the mover's total, which only a `scored` game has; add the `scored` clause"
                }
                "weight" if choice.draws.is_empty() => {
                    "`weight` says how likely the values drawn are, but this move draws none; mark a binder, as in `Roll(chance die in 1..=6)`"
                }
                "play_again" if self.game.solitaire => {
                    "`play_again()` has no meaning in `solitaire`, where one player makes every move; remove it"
                }
                "play_again" if self.game.schema.grundy => {
                    "`grundy` needs the players to take turns, which `play_again()` upsets; solve the game without `grundy`"
                }
                _ => {
                    self.game.plays_again |= name == "play_again";
                    continue;
                }
            };
            self.error_once(
                &call,
                format!("{problem} (a function of your own is called by its path, as `self::{name}`)"),
            );
        }
    }

    fn native_verdict_problem(&self, verdict: &Named<'_>) -> Option<String> {
        let name = verdict.name.as_str();
        if name == "…" {
            return Some(
                "expected a verdict, such as `Draw`, or an `if` or a `match` that chooses one".into(),
            );
        }
        if let Some(problem) = self.objection(name) {
            return Some(problem);
        }
        Some(match (name, verdict.arguments.as_ref().map(Vec::len)) {
            ("Wins", Some(1)) | ("Score", Some(2)) if self.game.turn.is_none() => format!(
                "to name a player, `{name}` needs a field that says who moves; add one with `#[turn(A, B)]`, or give the verdict for the player to move"
            ),
            ("Wins", Some(1)) | ("Score", Some(1 | 2)) => return None,
            ("Wins", _) => "`Wins` takes the winner, as in `Wins(Player::A)`".into(),
            ("Score", _) => {
                "`Score` takes what the player to move gains, as in `Score(n)`, or a player first".into()
            }
            (_, Some(_)) => format!("`{name}` takes no arguments"),
            (_, None) => return None,
        })
    }
}
