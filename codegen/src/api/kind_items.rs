//! The items that a game has for each kind of its values: the table, the lookups and the solver.

use super::items::Api;
use foregone_engine::model::rules::ValueKind;
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

/// How the API speaks of one kind of value.
struct Vocabulary {
    /// The constant that holds the table.
    constant: &'static str,
    table: &'static str,
    /// The game's function that solves it, and the method of `Solver` behind that.
    solvers: [&'static str; 2],
    /// The lookup, which is also the method of `Worth` that gives its result.
    getter: &'static str,
    noun: &'static str,
    meaning: &'static str,
    /// With none, the kind has neither `best_move` nor a `try_` lookup.
    best_move: Option<&'static str>,
}

impl Vocabulary {
    fn of(kind: ValueKind) -> Self {
        match kind {
            ValueKind::Outcome => Self {
                constant: "TABLE",
                table: "Table",
                solvers: ["solve", "solve"],
                getter: "outcome",
                noun: "outcome",
                meaning: " The result of perfect play, for the player to move.",
                best_move: Some(
                    " The first move that wins soonest, keeps the draw or loses latest, if there is a move.",
                ),
            },
            ValueKind::Grundy => Self {
                constant: "GRUNDY",
                table: "GrundyTable",
                solvers: ["solve_grundy", "solve_grundy"],
                getter: "grundy",
                noun: "Grundy value",
                meaning: " The Grundy value: the size of the Nim heap that this position is worth in a sum.",
                best_move: None,
            },
            ValueKind::Score => Self {
                constant: "TABLE",
                table: "ScoreTable",
                solvers: ["solve", "solve_scores"],
                getter: "score",
                noun: "score",
                meaning: " What the player to move gains from here on, less what the opponent gains, under perfect play.",
                best_move: Some(
                    " The first move that realises the score, and makes progress where circling would forfeit it.",
                ),
            },
            ValueKind::Probability | ValueKind::ExpectedScore => Self {
                constant: "TABLE",
                table: "ChanceTable",
                solvers: ["solve", "solve_chances"],
                getter: "expected",
                noun: "expectation",
                meaning: " What the player to move can expect: the score if the game is `scored`, and else the chance of winning.",
                best_move: Some(
                    " The move with the greatest expectation, which never circles where that would forfeit it.",
                ),
            },
        }
    }
}

fn named(name: &str) -> Ident {
    format_ident!("{name}")
}

impl Api<'_> {
    /// The `const` table of this kind, and the lookups in it.
    pub fn lookups(&self, kind: ValueKind) -> TokenStream {
        let Vocabulary { constant, table, getter, noun, meaning, best_move, .. } = Vocabulary::of(kind);
        let visibility = &self.description.visibility;
        let krate = &self.names.krate;
        let moves = &self.names.moves;
        let hidden = format_ident!("__{constant}");
        let try_getter = format_ident!("try_{getter}");
        let [constant, table, getter] = [named(constant), named(table), named(getter)];
        let result = match kind {
            ValueKind::Outcome => quote!(#krate::Outcome),
            ValueKind::Grundy => quote!(::core::primitive::u32),
            ValueKind::Score => quote!(::core::primitive::i64),
            ValueKind::Probability | ValueKind::ExpectedScore => quote!(::core::primitive::f64),
        };
        let variant = named(&format!("{kind:?}"));
        let found = match kind {
            ValueKind::Outcome => quote!(__Rules::outcome(#hidden.__raw(), self)),
            _ => quote! {
                match __Rules::value(#hidden.__raw(), __foregone::prelude::ValueKind::#variant, self) {
                    __foregone::Some(value) => value.#getter(),
                    __foregone::None => __foregone::None,
                }
            },
        };
        let lacks = match kind.has_outcomes() {
            true => "it is illegal, or unfinished and outside the table",
            false => "it is illegal, unfinished and outside the table, or a puzzle that cannot be solved",
        };
        let missing = format!("this `{}` has no {noun}: {lacks}", self.names.title);
        let table_doc =
            format!(" The {noun} of every position for the default params, solved at compile time.");
        let panics_doc = format!(" If this position has no {noun}: {lacks}.");
        let try_doc = format!(" The {noun} of this position, or `None` if {lacks}.");
        let solved = self.value(quote!(#hidden));
        let value = self.value(quote! {
            let value = #found;
            match value {
                __foregone::Some(value) => value,
                __foregone::None => ::core::panic!(#missing),
            }
        });
        let try_value = self.value(found);
        let best = self.value(quote!(__Rules::best_choice(#hidden.__raw(), self)));
        let others = best_move.map(|best_doc| {
            quote! {
                #[doc = #try_doc]
                #[must_use]
                #[inline]
                #visibility const fn #try_getter(&self) -> ::core::option::Option<#result> { #try_value }

                #[doc = #best_doc]
                #[must_use]
                #[inline]
                #visibility const fn best_move(&self) -> ::core::option::Option<#moves> { #best }
            }
        });
        quote! {
            #[doc = #table_doc]
            #visibility const #constant: &'static #krate::#table<Self> = #solved;

            #[doc = #meaning]
            ///
            /// # Panics
            ///
            #[doc = #panics_doc]
            #[must_use]
            #[inline]
            #[track_caller]
            #visibility const fn #getter(&self) -> #result { #value }

            #others
        }
    }

    /// The function that finds such a table at run time.
    pub fn solver(&self, kind: ValueKind) -> TokenStream {
        let Vocabulary { table, solvers: [name, method], noun, .. } = Vocabulary::of(kind);
        let [table, name, method] = [named(table), named(name), named(method)];
        let visibility = &self.description.visibility;
        let krate = &self.names.krate;
        let ty = self.names.params_type(quote!('_));
        let (parameter, argument) = if self.names.params.is_some() {
            (quote!(params: #ty), quote!(params))
        } else {
            (quote!(), quote!(()))
        };
        let doc =
            format!(" Finds the {noun} of every position at run time, with the default limits of `Solver`.");
        quote! {
            __foregone::with_alloc! {
                #[doc = #doc]
                ///
                /// # Errors
                ///
                /// If the rules are faulty for these params, a limit is reached or memory runs out.
                #[inline]
                #visibility fn #name(#parameter) -> ::core::result::Result<#krate::#table<Self>, #krate::SolveError> {
                    #krate::Solver::new().#method::<Self>(#argument)
                }
            }
        }
    }
}
