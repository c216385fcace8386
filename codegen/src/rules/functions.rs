//! Each helper, guard and body as a `const fn`, and the calls that reach them.

use super::code::{Role, Writer, declaration, helper_name, value_type, variable_name};
use super::{cases, draws, symmetry};
use crate::tokens::names::numbered;
use foregone_rules::game::{Game, Move};
use proc_macro2::{Ident, TokenStream};
use quote::quote;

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
        let binders = binder_names(game, choice);
        let drawn = choice.draw.as_ref().map_or(Vec::new(), |draw| draws::drawn_names(game, draw));
        let kept = choice.kept.map(|var| variable_name(game, var)).map(|kept| quote!(, &mut #kept));
        let guard = move_function("allows_", game, number);
        let body = move_function("make_", game, number);
        Self {
            guard: choice.guard.as_ref().map(|_| quote!(self.#guard(at #(, #binders)*))),
            // The body changes the copy where it lies. Inside a `Result` it would be copied again, and misaligned.
            body: quote! {
                let mut next = *at;
                let code = self.#body(&mut next #(, #binders)* #(, #drawn)* #kept);
            },
        }
    }

    /// Runs `work` if the guard holds, in a `const fn`.
    pub fn guarded(&self, work: TokenStream) -> TokenStream {
        match &self.guard {
            Some(guard) => quote!(if __ok!(#guard) { #work }),
            // If `work` returns, rustc would warn that the next move cannot be reached.
            None => quote!(if true { #work }),
        }
    }

    /// The same in a function that can use `?`.
    pub fn guarded_in_loops(&self, work: TokenStream) -> TokenStream {
        match &self.guard {
            Some(guard) => quote!(if #guard? { #work }),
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
    let usual_params = cases::usual_params(game);
    let moves = (0..game.moves.len()).map(|number| move_functions(game, number, usual_params.as_deref()));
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

fn move_functions(game: &Game, number: usize, usual_params: Option<&[i64]>) -> TokenStream {
    let writer = Writer { game, role: Role::Value };
    let choice = &game.moves[number];
    let binders: Vec<_> = choice.binders.iter().map(|&var| declaration(game, var)).collect();
    let gate = choice.gate.as_ref().map(|gate| {
        let name = move_function("may_", game, number);
        let setup = writer.block(&gate.setup);
        let holds = writer.condition(&gate.holds);
        quote! {
            #[inline]
            const fn #name(&self, at: &Slots) -> Result<bool, Fault> { #setup Ok(#holds) }
        }
    });
    let guard = choice.guard.as_ref().map(|guard| {
        let name = move_function("allows_", game, number);
        let setup = writer.block(&guard.setup);
        let holds = writer.condition(&guard.holds);
        quote! {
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
            quote!(if self.has_usual_params { #cases } else { #general })
        }
    };
    let name = move_function("make_", game, number);
    let drawn = choice.draw.iter().flat_map(|draw| &draw.binders).map(|&var| declaration(game, var));
    let kept = choice.kept.map(|var| {
        let name = variable_name(game, var);
        let ty = value_type(game.variables[var.0].len);
        quote!(, #name: &mut #ty)
    });
    quote! {
        #gate
        #guard
        #[inline(always)]
        const fn #name(&self, at: &mut Slots #(, #binders)* #(, #drawn)* #kept) -> Result<i64, Fault> { #body }
    }
}

pub fn binder_names(game: &Game, choice: &Move) -> Vec<Ident> {
    choice.binders.iter().map(|&var| variable_name(game, var)).collect()
}

pub fn behind_gate(game: &Game, number: usize, walk: TokenStream) -> TokenStream {
    let gate = move_function("may_", game, number);
    if game.moves[number].gate.is_some() { quote!(if is_passable(self.#gate(at)) { #walk }) } else { walk }
}
