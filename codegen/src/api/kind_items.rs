//! The items that a game has for each kind of its values: the table, the lookups and the solver.

use super::items::Api;
use crate::tokens::names::ident;
use crate::tokens::template::debugged;
use crate::tokens::vocabulary::Vocabulary;
use foregone_engine::model::rules::ValueKind;
use proc_macro2::TokenStream;
use quote::format_ident;

impl Api<'_> {
    /// The `const` table of this kind, and the lookups in it.
    pub fn lookups(&self, kind: ValueKind) -> TokenStream {
        let Vocabulary { constant, table, getter, primitive, lacks, noun, meaning, best_move, .. } =
            Vocabulary::of(kind);
        let visibility = &self.description.visibility;
        let krate = &self.names.krate;
        let moves = &self.names.moves;
        let hidden = format_ident!("__{constant}");
        let try_getter = format_ident!("try_{getter}");
        let [constant, table, getter] = [ident(constant), ident(table), ident(getter)];
        let result = match primitive.map(ident) {
            Some(name) => code!(::core::primitive::#name),
            None => code!(#krate::Outcome),
        };
        let variant = debugged(&kind);
        let found = match kind {
            ValueKind::Outcome => code!(__Rules::outcome(#hidden.__raw(), self)),
            _ => code! {
                match __Rules::value(#hidden.__raw(), __foregone::prelude::ValueKind::#variant, self) {
                    __foregone::Some(value) => value.#getter(),
                    __foregone::None => __foregone::None,
                }
            },
        };
        let missing = format!("this `{}` has no {noun}: {lacks}", self.names.title);
        let table_doc =
            format!(" The {noun} of every position for the default params, solved at compile time.");
        let panics_doc = format!(" If this position has no {noun}: {lacks}.");
        let try_doc = format!(" The {noun} of this position, or `None` if {lacks}.");
        let solved = self.value(code!(#hidden));
        let value = self.value(code! {
            let value = #found;
            match value {
                __foregone::Some(value) => value,
                __foregone::None => ::core::panic!(#missing),
            }
        });
        let try_value = self.value(found);
        let best = self.value(code!(__Rules::best_choice(#hidden.__raw(), self)));
        let others = best_move.map(|best_doc| {
            code! {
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
        code! {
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
        let [table, name, method] = [ident(table), ident(name), ident(method)];
        let visibility = &self.description.visibility;
        let krate = &self.names.krate;
        let ty = self.names.params_type(code!('_));
        let (parameter, argument) = if self.names.params.is_some() {
            (code!(params: #ty), code!(params))
        } else {
            (code!(), code!(()))
        };
        let doc =
            format!(" Finds the {noun} of every position at run time, with the default limits of `Solver`.");
        code! {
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
