//! `ends` and `stuck`, whose verdicts become values.

use super::scope;
use crate::tokens::names::generated;
use crate::tokens::template::{debugged, tokens};
use foregone_rules::game::Game;
use foregone_rules::lists::List;
use foregone_rules::syntax::native::{Named, replace_verdicts};
use foregone_rules::syntax::{Description, Ending};
use foregone_rules::types::{Layout, ungrouped};
use proc_macro2::{Ident, Span, TokenStream};

/// The method `name`, which gives the verdict of the first of `arms` that holds.
pub fn method(name: &TokenStream, arms: &[Ending], description: &Description, game: &Game) -> TokenStream {
    let receiver =
        scope::receiver(&tokens(&arms.mapped(|Ending { condition, verdict }| code!(#condition #verdict))));
    let arms = arms.mapped(|arm| {
        let verdict = replace_verdicts(&arm.verdict, &mut |named| verdict(&named, &receiver, game));
        let verdict = code!(return __foregone::Some(#verdict););
        match ungrouped(&arm.condition) {
            syn::Expr::Infer(_) => code!(if true { #verdict }),
            _ => super::rules::when(&arm.condition, &verdict),
        }
    });
    let rules = scope::with_params(&description.clauses, &code!(#arms __foregone::None));
    code! {
        #[inline(always)]
        fn #name(&#receiver, __params: &__Params<'_>) -> ::core::option::Option<__foregone::native::Verdict> #rules
    }
}

fn verdict(named: &Named<'_>, receiver: &Ident, game: &Game) -> TokenStream {
    let status = debugged(&named.status(game.solitaire));
    let mut arguments = named.arguments.clone().unwrap_or_default();
    let worth = if named.name == "Score" { arguments.pop() } else { None };
    let worth = if let Some(worth) = worth { tokens(worth) } else { code!(0) };
    let side = match arguments.pop() {
        Some(player) => code!(__side(#receiver, #player)),
        None => code!(__foregone::native::Side::Mover),
    };
    code!(__foregone::native::Verdict { status: __foregone::Status::#status, side: #side, worth: #worth })
}

/// The function `__side`, which says who a player is at a position, for a game with a `#[turn]` field.
pub fn side(description: &Description, game: &Game) -> Option<TokenStream> {
    let (number, _) = game.schema.owner(game.turn?);
    let Layout::Enum(players) = &game.schema.fields[number].layout else { return None };
    let first = Ident::new_raw(&players.listed()[0], Span::call_site());
    let second = Ident::new_raw(&players.listed()[1], Span::call_site());
    let field = generated(&description.fields[number].name);
    let ty = &description.fields[number].ty;
    Some(code! {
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
