//! The items that the game's struct gains.

use crate::tables::solution::Solution;
use crate::tokens::names::{Names, distinct, generated, ident};
use crate::tokens::template::tokens;
use crate::tokens::types::{literal, position_literal};
use crate::tokens::vocabulary::Vocabulary;
use crate::tokens::written::docs;
use foregone_engine::model::rules::ValueKind;
use foregone_rules::diagnostic::plain;
use foregone_rules::game::Game;
use foregone_rules::lists::List;
use foregone_rules::syntax::Description;
use proc_macro2::TokenStream;

/// What the items are made of.
pub enum Contents<'a> {
    /// There is no solution if the game is `runtime_only`.
    Solved(&'a Game, Option<&'a Solution>),
    /// The game has errors. Every value is this expression, and every length is `__ERROR`.
    Broken { value: TokenStream, splits: bool },
}

pub(super) struct Api<'a> {
    pub description: &'a Description,
    pub names: &'a Names,
    pub contents: &'a Contents<'a>,
}

pub fn emit(description: &Description, names: &Names, contents: &Contents<'_>) -> TokenStream {
    let api = Api { description, names, contents };
    let clauses = &description.clauses;
    let Names { krate, game, moves, .. } = names;
    let (splits, emitted) = match contents {
        Contents::Solved(game, _) => (game.schema.splits, code!(__Rules<'static>)),
        Contents::Broken { splits, .. } => (*splits, code!(__foregone::StandIn)),
    };
    let has_table = clauses.runtime_only.is_none();
    let has_grundy = clauses.grundy.is_some();
    let (mut items, default_impl) = api.defaults().unwrap_or_default();
    let kind = clauses.kind();
    // A file given by `table` holds only one of the two kinds that a `grundy` game has.
    let holds = |kind| has_table && api.solved().is_none_or(|(_, solution)| solution.has(kind));
    let is_only_grundy = splits || has_grundy && !holds(ValueKind::Outcome);
    if has_table {
        items.extend(api.positions(splits, is_only_grundy));
    }
    if !splits && holds(kind) {
        items.extend(api.lookups(kind));
    }
    if has_grundy && holds(ValueKind::Grundy) {
        items.extend(api.lookups(ValueKind::Grundy));
    }
    items.extend(api.answers());
    if !splits {
        items.extend(api.solver(kind));
    }
    if has_grundy {
        items.extend(api.solver(ValueKind::Grundy));
    }
    let params = names.params_type(code!('a));
    let value = match Vocabulary::of(kind).primitive.map(ident) {
        Some(name) => code!(::core::option::Option<::core::primitive::#name>),
        None => code!(#krate::Outcome),
    };
    code! {
        impl #game { #items }

        #default_impl

        impl #krate::Game for #game {
            type Move = #moves;
            type Params<'a> = #params;
            type MoveValue = #value;
            type __Emitted = #emitted;
        }
    }
}

impl Api<'_> {
    /// `real`, unless the game is broken.
    pub fn value(&self, real: TokenStream) -> TokenStream {
        match self.contents {
            Contents::Solved(..) => real,
            Contents::Broken { value, .. } => value.clone(),
        }
    }

    fn solved(&self) -> Option<(&Game, &Solution)> {
        if let Contents::Solved(game, Some(solution)) = self.contents { Some((game, solution)) } else { None }
    }

    /// `PARAMS` and `impl Default`, if every param has a default.
    fn defaults(&self) -> Option<(TokenStream, TokenStream)> {
        let name = self.names.params.as_ref()?;
        let written = &self.description.clauses.params;
        let value = match self.contents {
            Contents::Solved(game, _) => {
                let mut fields = Vec::new();
                for (written, param) in written.iter().zip(&game.params) {
                    let field = generated(&written.name);
                    let value = literal(game, &param.ty, param.default.as_ref()?);
                    fields.push(code!(#field: #value));
                }
                code!(#name { #(#fields),* })
            }
            Contents::Broken { value, .. } => value.clone(),
        };
        let visibility = &self.description.visibility;
        let game = &self.names.game;
        let fixed = self.names.params_type(code!('static));
        let any = self.names.params_type(code!('_));
        let item = code! {
            /// The default params.
            #visibility const PARAMS: #fixed = #value;
        };
        let default = code! {
            impl ::core::default::Default for #any {
                fn default() -> Self {
                    #game::PARAMS
                }
            }
        };
        Some((item, if self.names.are_params_known { default } else { TokenStream::new() }))
    }

    /// What every game with a `const` table has.
    fn positions(&self, splits: bool, is_only_grundy: bool) -> TokenStream {
        let visibility = &self.description.visibility;
        let Names { krate, moves, .. } = self.names;
        let table = if is_only_grundy { code!(__GRUNDY) } else { code!(__TABLE) };
        let (played, result) = match splits {
            true => (code!(#krate::Parts<Self>), code!(#krate::Parts::__new(step.next, step.effect))),
            false => (code!(Self), code!(__Rules::decode(&step.next))),
        };
        let len = self.value(code!(#table.len()));
        let play = self.value(code! {
            if let __foregone::Some(slots) = __Rules::encode(self) {
                if let __foregone::Some(step) = __Rules::step(#table.__raw(), &slots, choice) {
                    return __foregone::Some(#result);
                }
            }
            __foregone::None
        });
        let available = match self.contents {
            Contents::Solved(..) => code!(#table.moves(self)),
            Contents::Broken { .. } => code!(::core::iter::empty()),
        };
        let first = self.value(code!(__Rules::first_position(#table.__raw())));
        let next = self.value(code!(__Rules::next_position(#table.__raw(), self)));
        let is_certain = Vocabulary::of(self.description.clauses.kind()).is_certain;
        let play = is_certain.then(|| {
            code! {
                /// What `choice` leads to, or `None` if that move is not available here.
                #[must_use]
                #[inline]
                #visibility const fn play(&self, choice: #moves) -> ::core::option::Option<#played> { #play }
            }
        });
        code! {
            /// How many positions the `const` table holds, finished ones included.
            #visibility const POSITIONS: ::core::primitive::usize = #len;

            #play

            /// The available moves, in declaration order. A finished position has none.
            #[inline]
            #visibility fn moves(&self) -> impl ::core::iter::Iterator<Item = #moves> + use<> { #available }

            /// The least position of the `const` table.
            #[must_use]
            #[inline]
            #visibility const fn first_position() -> Self { #first }

            /// The position after this one in the `const` table, if this is in it and is not the last.
            #[must_use]
            #[inline]
            #visibility const fn next_position(&self) -> ::core::option::Option<Self> { #next }
        }
    }

    fn answers(&self) -> Vec<TokenStream> {
        let visibility = &self.description.visibility;
        let answers = distinct(&self.description.clauses.answers, |answer| &answer.name);
        answers.enumerated(|number, answer| {
            if foregone_rules::check::is_generated(&plain(&answer.name)) {
                return TokenStream::new();
            }
            let (len, value) = match self.solved() {
                Some((game, solution)) => {
                    let positions = solution.answers[number].mapped(|slots| position_literal(game, slots));
                    (tokens(&positions.len()), code!([#(#positions),*]))
                }
                None => (code!(__ERROR), self.value(code!())),
            };
            let docs = docs(
                &answer.docs,
                " The unfinished positions for which this answer's query holds, in table order.",
            );
            let name = generated(&answer.name);
            code!(#docs #visibility const #name: [Self; #len] = #value;)
        })
    }
}
