//! The items that a game of scores or chance has in place of those for outcomes.

use super::items::Api;
use foregone_rules::syntax::Clauses;
use proc_macro2::TokenStream;
use quote::quote;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Scores,
    Chance,
}

/// How one kind is spoken of.
struct Words {
    table: TokenStream,
    method: TokenStream,
    getter: TokenStream,
    try_getter: TokenStream,
    number: TokenStream,
    noun: &'static str,
    meaning: &'static str,
    best_move: &'static str,
}

impl Kind {
    /// It is read from the clauses, so that a game with errors has the right stand-ins.
    pub fn of(clauses: &Clauses) -> Option<Self> {
        if clauses.kind().has_chance() { Some(Self::Chance) } else { clauses.scored.map(|_| Self::Scores) }
    }

    fn words(self) -> Words {
        match self {
            Self::Scores => Words {
                table: quote!(ScoreTable),
                method: quote!(solve_scores),
                getter: quote!(score),
                try_getter: quote!(try_score),
                number: quote!(::core::primitive::i64),
                noun: "score",
                meaning: " What the player to move gains from here on, less what the opponent gains, under perfect play.",
                best_move: " The first move that realises the score, and makes progress where circling would forfeit it.",
            },
            Self::Chance => Words {
                table: quote!(ChanceTable),
                method: quote!(solve_chances),
                getter: quote!(expected),
                try_getter: quote!(try_expected),
                number: quote!(::core::primitive::f64),
                noun: "expectation",
                meaning: " What the player to move can expect: the score if the game is `scored`, and else the chance of winning.",
                best_move: " The move with the greatest expectation, which never circles where that would forfeit it.",
            },
        }
    }
}

impl Api<'_> {
    pub fn values(&self, kind: Kind, has_table: bool) -> TokenStream {
        let words = kind.words();
        let solve = self.solver_by(&quote!(solve), &words.method, &words.table, words.noun);
        let lookups = has_table.then(|| self.value_lookups(&words));
        quote!(#lookups #solve)
    }

    fn value_lookups(&self, words: &Words) -> TokenStream {
        let Words { table, getter, try_getter, number, noun, meaning, best_move, .. } = words;
        let visibility = &self.description.visibility;
        let krate = &self.names.krate;
        let moves = &self.names.moves;
        let lacks = "it is illegal, unfinished and outside the table, or a puzzle that cannot be solved";
        let missing = format!("this `{}` has no {noun}: {lacks}", self.names.title);
        let table_doc =
            format!(" The {noun} of every position for the default params, solved at compile time.");
        let panics_doc = format!(" Where [`{try_getter}`](Self::{try_getter}) gives `None`.");
        let try_doc = format!(" The {noun} of this position, or `None` if {lacks}.");
        let solved = self.value(quote!(__TABLE));
        let value = self.value(quote! {
            match self.#try_getter() {
                __foregone::Some(value) => value,
                __foregone::None => ::core::panic!(#missing),
            }
        });
        let try_value = self.value(quote!(__Rules::value(__TABLE.__raw(), self)));
        let best = self.value(quote!(__Rules::best_choice(__TABLE.__raw(), self)));
        quote! {
            #[doc = #table_doc]
            #visibility const TABLE: &'static #krate::#table<Self> = #solved;

            #[doc = #meaning]
            ///
            /// # Panics
            ///
            #[doc = #panics_doc]
            #[must_use]
            #[inline]
            #[track_caller]
            #visibility const fn #getter(&self) -> #number { #value }

            #[doc = #try_doc]
            #[must_use]
            #[inline]
            #visibility const fn #try_getter(&self) -> ::core::option::Option<#number> { #try_value }

            #[doc = #best_move]
            #[must_use]
            #[inline]
            #visibility const fn best_move(&self) -> ::core::option::Option<#moves> { #best }
        }
    }
}
