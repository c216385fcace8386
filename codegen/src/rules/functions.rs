//! Each helper, guard and body as a `const fn`, and the calls that reach them.

use super::code::{Role, Writer, declaration, helper_name, value_type, variable_name};
use super::draws::{self, Attempt};
use super::symmetry;
use crate::tokens::names::numbered;
use foregone_rules::game::{Draw, Game, Move};
use proc_macro2::{Ident, TokenStream};
use quote::quote;

/// The calls that try the move numbered `number`, which has `draw`.
pub fn attempt_drawn(game: &Game, number: usize, draw: &Draw) -> Attempt {
    let binders = binder_names(game, &game.moves[number]);
    let drawn = draws::drawn_names(game, draw);
    let guard = move_function("allows_", game, number);
    let body = move_function("try_", game, number);
    Attempt {
        guard: quote!(self.#guard(at #(, #binders)*)),
        body: quote!(self.#body(at #(, #binders)* #(, #drawn)*)),
    }
}

pub fn move_function(prefix: &str, game: &Game, number: usize) -> Ident {
    numbered(prefix, &game.schema.moves[number], number)
}

/// The helpers, `judge`, and each move's gate and body.
pub fn functions(game: &Game) -> TokenStream {
    let writer = Writer { game, role: Role::Value };
    let helpers = game.helpers.iter().enumerate().map(|(number, helper)| {
        let name = helper_name(game, number);
        let result = value_type(helper.result_len);
        let body = writer.body(&helper.body);
        // The ranges that the caller knows help only if the helper is inlined. Deeper calls could multiply the code.
        let inline = if helper.call_depth <= 2 {
            quote!(#[cfg_attr(not(debug_assertions), inline(always))])
        } else {
            quote!(#[inline])
        };
        let arguments = helper.arguments.iter().map(|&var| declaration(game, var));
        quote! {
            #inline
            const fn #name(&self, at: &Slots #(, #arguments)*) -> Result<#result, Fault> { #body }
        }
    });
    let moves = game.moves.iter().enumerate().map(|(number, choice)| {
        let gate = choice.gate.as_ref().map(|gate| {
            let name = move_function("may_", game, number);
            let setup = writer.block(&gate.setup);
            let holds = writer.condition(&gate.holds);
            quote! {
                #[inline]
                const fn #name(&self, at: &Slots) -> Result<bool, Fault> { #setup Ok(#holds) }
            }
        });
        // With `chance` binders the guard is tested once, before they are drawn.
        let allows = choice.draw.as_ref().map(|_| {
            let name = move_function("allows_", game, number);
            let binders = choice.binders.iter().map(|&var| declaration(game, var));
            let setup = choice.guard.as_ref().map(|guard| writer.block(&guard.setup));
            let holds = choice.guard.as_ref().map_or(quote!(true), |guard| writer.condition(&guard.holds));
            quote! {
                #[inline(always)]
                const fn #name(&self, at: &Slots #(, #binders)*) -> Result<bool, Fault> { #setup Ok(#holds) }
            }
        });
        let guard = choice.guard.as_ref().filter(|_| allows.is_none()).map(|guard| {
            let setup = writer.block(&guard.setup);
            let fails = writer.condition(&guard.holds.clone().negated());
            quote!(#setup if #fails { return Ok(None); })
        });
        let name = move_function("try_", game, number);
        let body = Writer { game, role: Role::Move }.body(&choice.body);
        let drawn = choice.draw.iter().flat_map(|draw| &draw.binders);
        let binders = choice.binders.iter().chain(drawn).map(|&var| declaration(game, var));
        quote! {
            #gate
            #allows
            #[inline(always)]
            const fn #name(&self, at: &Slots #(, #binders)*) -> Result<Option<(Slots, i64)>, Fault> {
                #guard
                let mut next = *at;
                let at = &mut next;
                #body
            }
        }
    });
    let judge = writer.body(&game.judge);
    let stuck = writer.body(&game.stuck);
    let worth = (!game.schema.kind.has_outcomes()).then(|| {
        let worth = writer.body(&game.worth);
        quote! {
            #[inline]
            const fn worth(&self, at: &Slots) -> Result<i64, Fault> { #worth }
        }
    });
    let symmetry = symmetry::items(game);
    quote! {
        #symmetry
        #(#helpers)*
        #(#moves)*
        #[inline]
        const fn judge(&self, at: &Slots) -> Result<i64, Fault> { #judge }
        #[inline]
        const fn when_stuck(&self, at: &Slots) -> Result<i64, Fault> { #stuck }
        #worth
    }
}

pub fn binder_names(game: &Game, choice: &Move) -> Vec<Ident> {
    choice.binders.iter().map(|&var| variable_name(game, var)).collect()
}

pub fn behind_gate(game: &Game, number: usize, walk: TokenStream) -> TokenStream {
    let gate = move_function("may_", game, number);
    if game.moves[number].gate.is_some() { quote!(if is_passable(self.#gate(at)) { #walk }) } else { walk }
}
