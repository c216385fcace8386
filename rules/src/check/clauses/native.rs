//! The clause `native`: rustc checks such rules, so only what gives the game its kind and shape is checked here.

use crate::check::scope::Section;
use crate::check::{Checker, Purpose};
use crate::diagnostic::{Diagnostic, plain};
use crate::syntax::is_from_str;
use crate::syntax::native::{mentions_of, replace_verdicts};
use crate::syntax::{Clauses, Description, Move};
use crate::tree::Ty;
use foregone_engine::model::layout::{Field, Layout};
use proc_macro2::{Ident, TokenStream};
use quote::ToTokens;

/// Why the game cannot be solved for `purpose`, if it is `native` and there is no compiler.
pub fn refusal(description: &Description, purpose: Purpose) -> Option<Diagnostic> {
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
        self.enter(Section::Condition);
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
            self.declare_move(choice);
            self.game.most_drawn = self.game.most_drawn.max(choice.draws.len());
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
                if let Some(problem) = self.objection_to_verdict(&verdict) {
                    self.error_once(verdict.whole, problem);
                }
                TokenStream::new()
            });
        }
    }

    /// The fields of `choice`, as far as the macro can see inside their types.
    fn visible_fields(&mut self, choice: &Move) -> Vec<Field> {
        let mut fields = Vec::new();
        for part in choice
            .binders
            .iter()
            .filter_map(|binder| binder.parts(&TokenStream::new()).ok())
            .flat_map(|parts| parts.names)
        {
            let ty =
                syn::parse2(part.ty).ok().and_then(|ty| self.quietly(&mut |checker| checker.read_type(&ty)));
            let types = &self.tree.types;
            // A field may list only some variants of an outside enum.
            let is_whole = |&ty: &Ty| {
                types
                    .inside(ty)
                    .iter()
                    .all(|&inner| types.as_named(inner).is_none_or(|named| named.is_declared))
            };
            fields.push(Field::new(
                &plain(&part.name),
                ty.filter(is_whole).map_or(Layout::Never, |ty| types.exact_layout(ty)),
            ));
        }
        fields
    }

    fn check_native_calls(&mut self, choice: &Move, clauses: &Clauses) {
        for name in super::EFFECTS {
            let Some(call) = first_call(choice, clauses, name) else { continue };
            let problem = match name {
                "split" => Some(
                    "`split` does not go with `native`, whose bodies change one position; write the rules without `native`",
                ),
                _ => self.objection_to_effect(name, !choice.draws.is_empty()),
            };
            match problem {
                Some(problem) => {
                    self.error_once(
                        &call,
                        format!(
                            "{problem} (a function of your own is called by its path, as `self::{name}`)"
                        ),
                    );
                }
                None => self.game.plays_again |= name == "play_again",
            }
        }
    }
}
