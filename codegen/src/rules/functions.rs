//! Each helper, guard and body as a `const fn`, and the calls that reach them.

use super::code::{Role, Writer, declarations, helper_name, value_type, variable_name, variable_names};
use super::{cases, symmetry};
use crate::tokens::names::numbered;
use foregone_rules::game::Game;
use foregone_rules::lists::List;
use proc_macro2::{Ident, TokenStream};

/// The code that tries a move with its binders bound.
pub struct Attempt {
    /// Gives whether the guard holds.
    guard: Option<TokenStream>,
    /// Declares `next`, the position that the body leaves, and `code`, its effect or its fault.
    pub body: TokenStream,
}

impl Attempt {
    pub fn of(game: &Game, number: usize) -> Self {
        let choice = &game.moves[number];
        let binders = variable_names(game, &choice.binders);
        let drawn = variable_names(game, choice.drawn());
        let kept = variable_names(game, choice.kept.as_slice());
        let guard = move_function("allows_", game, number);
        let body = move_function("make_", game, number);
        Self {
            guard: choice.guard.as_ref().map(|_| code!(self.#guard(at #(, #binders)*))),
            // The body changes the copy where it lies. Inside a `Result` it would be copied again, and misaligned.
            body: code! {
                let mut next = *at;
                let code = self.#body(&mut next #(, #binders)* #(, #drawn)* #(, &mut #kept)*);
            },
        }
    }

    /// Runs `work` if the guard holds, in a `const fn`.
    pub fn guarded(&self, work: TokenStream) -> TokenStream {
        match &self.guard {
            Some(guard) => code!(if __ok!(#guard) { #work }),
            // If `work` returns, rustc would warn that the next move cannot be reached.
            None => code!(if true { #work }),
        }
    }

    /// The same in a function that can use `?`.
    pub fn guarded_in_loops(&self, work: TokenStream) -> TokenStream {
        match &self.guard {
            Some(guard) => code!(if #guard? { #work }),
            None => work,
        }
    }
}

fn move_function(prefix: &str, game: &Game, number: usize) -> Ident {
    numbered(prefix, &game.schema.moves[number], number)
}

/// The helpers, `judge`, and each move's gate, guard and body.
pub fn functions(game: &Game) -> TokenStream {
    let writer = Writer { game, role: Role::Value };
    let helpers = game.helpers.enumerated(|number, helper| {
        let name = helper_name(game, number);
        let result = value_type(helper.result_len);
        let body = writer.body(&helper.body);
        // The ranges that the caller knows help only if the helper is inlined. Deeper calls could multiply the code.
        let inline = if helper.call_depth <= 2 {
            code!(#[cfg_attr(not(debug_assertions), inline(always))])
        } else {
            code!(#[inline])
        };
        let arguments = declarations(game, &helper.arguments);
        code! {
            #inline
            const fn #name(&self, at: &Slots #(, #arguments)*) -> Result<#result, Fault> { #body }
        }
    });
    let usual_params = cases::usual_params(game);
    let moves = game.moves.enumerated(|number, _| move_functions(game, number, usual_params.as_deref()));
    let judge = writer.body(&game.judge);
    let stuck = writer.body(&game.stuck);
    let worth = writer.body(&game.worth);
    let symmetry = symmetry::items(game);
    code! {
        #symmetry
        #helpers
        #moves
        #[inline]
        const fn judge(&self, at: &Slots) -> Result<i64, Fault> { #judge }
        #[inline]
        const fn when_stuck(&self, at: &Slots) -> Result<i64, Fault> { #stuck }
        #[inline]
        const fn worth(&self, at: &Slots) -> Result<i64, Fault> { #worth }
    }
}

fn move_functions(game: &Game, number: usize, usual_params: Option<&[i64]>) -> TokenStream {
    let writer = Writer { game, role: Role::Value };
    let choice = &game.moves[number];
    let binders = declarations(game, &choice.binders);
    let gate = choice.gate.as_ref().map(|gate| {
        let name = move_function("may_", game, number);
        let setup = writer.block(&gate.setup);
        let holds = writer.condition(&gate.holds);
        code! {
            #[inline]
            const fn #name(&self, at: &Slots) -> Result<bool, Fault> { #setup Ok(#holds) }
        }
    });
    let guard = choice.guard.as_ref().map(|guard| {
        let name = move_function("allows_", game, number);
        let setup = writer.block(&guard.setup);
        let holds = writer.condition(&guard.holds);
        code! {
            #[inline(always)]
            const fn #name(&self, at: &Slots #(, #binders)*) -> Result<bool, Fault> { #setup Ok(#holds) }
        }
    });
    let body = match (cases::specialised(game, choice, usual_params), usual_params) {
        (None, _) => writer.body(&choice.body),
        (Some(cases), None) => writer.body(&cases),
        (Some(cases), Some(_)) => {
            let cases = writer.body(&cases);
            let general = writer.body(&choice.body);
            code!(if self.has_usual_params { #cases } else { #general })
        }
    };
    let name = move_function("make_", game, number);
    let drawn = declarations(game, choice.drawn());
    let kept = choice.kept.map(|var| {
        let name = variable_name(game, var);
        let ty = value_type(game.variables[var.0].len);
        code!(, #name: &mut #ty)
    });
    code! {
        #gate
        #guard
        #[inline(always)]
        const fn #name(&self, at: &mut Slots #(, #binders)* #(, #drawn)* #kept) -> Result<i64, Fault> { #body }
    }
}

pub fn behind_gate(game: &Game, number: usize, walk: TokenStream) -> TokenStream {
    let gate = move_function("may_", game, number);
    if game.moves[number].gate.is_some() { code!(if is_passable(self.#gate(at)) { #walk }) } else { walk }
}
