//! `ends` and `stuck`, whose verdicts become values.

use super::scope;
use crate::tokens::names::generated;
use foregone_rules::game::Game;
use foregone_rules::syntax::native::{Named, replace_verdicts};
use foregone_rules::syntax::{Description, Ending};
use foregone_rules::types::{Layout, ungrouped};
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};

/// The method `name`, which gives the verdict of the first of `arms` that holds.
pub fn method(name: &TokenStream, arms: &[Ending], description: &Description, game: &Game) -> TokenStream {
    let written = arms.iter().flat_map(|arm| [&arm.condition, &arm.verdict]).map(ToTokens::to_token_stream);
    let receiver = scope::receiver(&written.collect());
    let arms = arms.iter().map(|arm| {
        let verdict = replace_verdicts(&arm.verdict, &mut |named| verdict(&named, &receiver, game));
        let verdict = quote!(return __foregone::Some(#verdict););
        match ungrouped(&arm.condition) {
            syn::Expr::Infer(_) => quote!(if true { #verdict }),
            _ => super::rules::when(&arm.condition, &verdict),
        }
    });
    let rules = scope::with_params(&description.clauses, &quote!(#(#arms)* __foregone::None));
    quote! {
        #[inline(always)]
        fn #name(&#receiver, __params: &__Params<'_>) -> ::core::option::Option<__foregone::native::Verdict> #rules
    }
}

fn verdict(named: &Named<'_>, receiver: &Ident, game: &Game) -> TokenStream {
    let status = match named.name.as_str() {
        "LastMoverWins" | "NextMoverLoses" | "Failed" => quote!(Lost),
        "LastMoverLoses" | "NextMoverWins" | "Solved" | "Wins" => quote!(Won),
        "Score" if game.solitaire => quote!(Won),
        _ => quote!(Drawn),
    };
    let mut arguments = named.arguments.clone().unwrap_or_default();
    let worth = if named.name == "Score" { arguments.pop() } else { None };
    let worth = worth.map_or(quote!(0), ToTokens::to_token_stream);
    let side = match arguments.pop() {
        Some(player) => quote!(__side(#receiver, #player)),
        None => quote!(__foregone::native::Side::Mover),
    };
    quote!(__foregone::native::Verdict { status: __foregone::Status::#status, side: #side, worth: #worth })
}

/// The function `__side`, which says who a player is at a position, for a game with a `#[turn]` field.
pub fn side(description: &Description, game: &Game) -> Option<TokenStream> {
    let (number, _) = game.schema.owner(game.turn?);
    let Layout::Enum(players) = &game.schema.fields[number].layout else { return None };
    let [first, second] = [0, 1].map(|at| Ident::new_raw(&players.listed()[at], Span::call_site()));
    let field = generated(&description.fields[number].name);
    let ty = &description.fields[number].ty;
    Some(quote! {
        type __Player = #ty;

        #[inline(always)]
        fn __side(__position: &__Position, __player: __Player) -> __foregone::native::Side {
            match (&__position.#field, __player) {
                (__Player::#first, __Player::#first) | (__Player::#second, __Player::#second) => __foregone::native::Side::Mover,
                (_, __Player::#first | __Player::#second) => __foregone::native::Side::Opponent,
                _ => __foregone::native::Side::Nobody,
            }
        }
    })
}
