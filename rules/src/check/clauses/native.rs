//! The clause `native`: rustc checks such rules, so only what gives the game its kind and shape is checked here.

use crate::check::scope::Section;
use crate::check::{Checker, Purpose};
use crate::diagnostic::{Diagnostic, plain};
use crate::lists::List;
use crate::syntax::is_from_str;
use crate::syntax::native::{mentions_of, replace_verdicts};
use crate::syntax::{Clauses, Description, Ending, Move};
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
    if clauses.params.any(|param| plain(&param.name) == name)
        || choice.binder_names().any(|binder| plain(binder) == name)
    {
        return None;
    }
    let mentions = mentions_of(choice.body.to_token_stream(), name);
    Some(mentions.find(|mention| mention.is_call)?.name.clone())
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
        let mut binders = Vec::new();
        for choice in &clauses.moves {
            binders.append(&mut choice.all_binders());
        }
        for start in &clauses.starts {
            binders.append(&mut start.binders.mapped(|binder| binder));
        }
        for binder in &binders {
            let _reported = self.recorded(binder.parts(&TokenStream::new()));
        }
        if clauses.derives.any(is_from_str) {
            self.game.native_binders = clauses.moves.mapped(|choice| self.visible_fields(choice));
        }
        self.check_native_verdicts(&clauses.ends);
        self.check_native_verdicts(&clauses.stuck);
    }

    fn check_native_verdicts(&mut self, arms: &[Ending]) {
        for arm in arms {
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
        let mut parts = Vec::new();
        for binder in &choice.binders {
            if let Ok(mut own) = binder.parts(&TokenStream::new()) {
                parts.append(&mut own.names);
            }
        }
        parts.mapped(|part| {
            let ty = syn::parse2(part.ty.clone())
                .ok()
                .and_then(|ty| self.quietly(&mut |checker| checker.read_type(&ty)));
            let types = &self.tree.types;
            // A field may list only some variants of an outside enum.
            let is_whole = |&ty: &Ty| {
                types.inside(ty).all(|&inner| types.as_named(inner).is_none_or(|named| named.is_declared))
            };
            let layout = ty.filter(is_whole).map_or(Layout::Never, |ty| types.exact_layout(ty));
            Field::new(&plain(&part.name), layout)
        })
    }

    fn check_native_calls(&mut self, choice: &Move, clauses: &Clauses) {
        for &name in &super::EFFECTS {
            let Some(call) = first_call(choice, clauses, name) else { continue };
            let problem = match name {
                "split" => Some(
                    "`split` does not go with `native`, whose bodies change one position; write the rules without `native`",
                ),
                _ => self.objection_to_effect(name, !choice.draws.is_empty()),
            };
            match problem {
                Some(problem) => {
                    let message = format!(
                        "{problem} (a function of your own is called by its path, as `self::{name}`)"
                    );
                    self.error_once(&call, message);
                }
                None => self.game.plays_again |= name == "play_again",
            }
        }
    }
}
