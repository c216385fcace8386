//! The rules as Rust, in the private type `__Rules`.
//!
//! Each guard and body is emitted once, as a `const fn`. Only the loops over binders come twice: as a
//! resumable cursor for the `const` API, and as plain loops for the solver.

use super::code::{Role, Writer, param_name};
use super::functions::{Attempt, behind_gate, binder_names, functions};
use super::solving::solver_rules;
use super::{draws, lookups, stack, symmetry};
use crate::tokens::conversions;
use crate::tokens::names::{Names, count, generated, number};
use crate::tokens::types::{self, type_tokens};
use crate::tokens::written::variant;
use foregone_engine::model::rules::Hints;
use foregone_engine::model::schema::Schema;
use foregone_rules::game::{Game, Move};
use foregone_rules::syntax::Description;
use foregone_rules::types::{IntType, Layout};
use foregone_rules::vm::Program;
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};

/// All that differs between rules that the macro has lowered and `native` ones.
pub struct Backend {
    /// The turns in the cursor.
    pub depth: usize,
    /// Items of `impl __Rules`: `judge`, `when_stuck`, `worth` and `key` at least.
    pub functions: TokenStream,
    /// The body of `Emitted::walk`.
    pub walk: TokenStream,
    /// Puts an expression where `rules` is the engine's `Rules` for the params in `row`.
    pub with_rules: fn(&TokenStream) -> TokenStream,
    pub impls: TokenStream,
}

pub fn emit(description: &Description, names: &Names, game: &Game, backend: Backend) -> TokenStream {
    let (Names { game: position, moves, .. }, params) = (names, names.params_type(quote!('a)));
    let fields: Vec<Ident> = (0..game.params.len()).map(|param| param_name(game, param)).collect();
    let frame = count(game.frame());
    // The casts change nothing, but tell the optimiser how large a param can be.
    let values = game.params.iter().zip((0..).map(count)).map(|(param, at)| {
        let ty = type_tokens(&param.ty);
        if let Layout::Int(_) = param.ty { quote!(row.at(#at) as #ty as i64) } else { quote!(row.at(#at)) }
    });
    let Backend { depth, functions, walk, with_rules, impls } = backend;
    let solve = with_rules(&quote!(solve(rules, schema, job)));
    let run_task = with_rules(&quote!(task.run(rules)));
    let emitted_items = lookups::emitted_items(game, depth, &walk);
    let const_lookups = description.clauses.runtime_only.is_none().then(|| lookups::const_items(game));
    let tables = game.tables.iter().enumerate().map(|(table, values)| {
        // A narrow type tells the optimiser how large the values are.
        let fits = |ty: &IntType| values.iter().all(|&value| ty.holds(value));
        let ty =
            ["i8", "i16", "i32"].into_iter().filter_map(IntType::named).find(fits).unwrap_or(IntType::I64);
        let name = format_ident!("CONSTANTS_{table}");
        let ty = type_tokens(&Layout::Int(ty));
        let len = count(values.len());
        let values = values.iter().map(|&value| number(value));
        quote!(const #name: &[#ty; #len] = &[#(#values),*];)
    });
    let aliases = types::aliases(game);
    let conversions = conversions::emit(description, game);
    let arguments = description.clauses.params.iter().zip(&game.params);
    let needs = needs(&game.schema);
    let schema = schema(&game.schema);
    let arguments = arguments.map(|(written, param)| {
        let field = generated(&written.name);
        conversions::param(game, &param.ty, &quote!(params.#field))
    });
    quote! {
        type __Position = #position;
        type __Move = #moves;
        type __Params<'a> = #params;
        #aliases

        #[derive(::core::fmt::Debug, ::core::clone::Clone, ::core::marker::Copy)]
        pub struct __Rules<'a> {
            row: __foregone::Row<'a>,
            has_usual_params: ::core::primitive::bool,
            #(#fields: ::core::primitive::i64,)*
        }

        // From here on the engine's names shadow the user's.
        const _: () = {
            use __foregone::prelude::*;
            type Position = __Position;
            type Move = __Move;
            type Slots = [i64; #frame];
            #(#tables)*

            impl<'a> __Rules<'a> {
                #[inline(always)]
                const fn new(row: Row<'a>) -> Self {
                    Self { row, has_usual_params: false, #(#fields: #values,)* }
                }

                #conversions
                #functions
                #const_lookups
            }

            impl Emitted<Position> for __Rules<'static> {
                const NEEDS: Needs = #needs;
                #emitted_items

                #[inline]
                fn list_params<__Result>(params: __Params<'_>, with: impl FnOnce(&[&dyn Param]) -> __Result) -> __Result {
                    with(&[#(#arguments),*])
                }

                __foregone::with_alloc! {
                    #[inline]
                    fn schema() -> Schema { #schema }

                    #[inline]
                    fn with_rules<__Task: Task>(row: Row<'_>, task: __Task) -> Result<__Task::Answer, Failure> { #run_task }

                    #[inline]
                    fn solve(row: Row<'_>, schema: &Schema, job: &mut Job<'_>) -> Result<RawTable, Failure> { #solve }
                }
            }

            #impls
        };
    }
}

/// The rules that the macro has read and lowered.
pub fn lowered(description: &Description, game: &Game, program: &Program) -> Backend {
    let depth = game.moves.iter().map(cursor_depth).max().unwrap_or(0);
    let functions = functions(game);
    let key = lookups::key(game, &quote!(const));
    let next_candidate = stack::next_candidate(game, depth, &candidates(description, game));
    let solver_rules = solver_rules(game, program);
    Backend {
        depth,
        functions: quote! {
            #functions
            #key
            #next_candidate
        },
        walk: quote! {
            // Solving has tried every move of every open position, so there is no fault here.
            while let Ok(Some(step)) = __Rules::new(row).next_candidate(slots, cursor) {
                if let Some(found) = visit(step) {
                    return Some(found);
                }
            }
            None
        },
        with_rules: |work| quote!(let rules = &mut __Rules::for_solving(row); #work),
        impls: quote!(__foregone::with_alloc! { #solver_rules }),
    }
}

/// A turn for each binder, and one more place for the weight of a draw.
fn cursor_depth(choice: &Move) -> usize {
    choice.depth + choice.draw.as_ref().map_or(0, |draw| draw.depth + 1)
}

/// Each move's part of `next_candidate`, which resumes the loops from a cursor.
fn candidates(description: &Description, game: &Game) -> Vec<TokenStream> {
    let moves =
        game.moves.iter().zip(&description.clauses.moves).enumerate().map(|(number, (choice, written))| {
            let attempt = Attempt::of(game, number);
            let body = &attempt.body;
            let binders = binder_names(game, choice);
            let mut slots = binders.iter();
            let value = variant(&quote!(Move), written, &mut |at| {
                conversions::decoded(game, &game.schema.binders[number][at].layout, &mut || {
                    slots.next().into_token_stream()
                })
            });
            let stakes = draws::certain_stakes(game);
            let offer = match &choice.draw {
                Some(draw) => draws::resumable(game, draw, choice.depth, &attempt, &value),
                None => attempt.guarded(quote! {
                    #body
                    let effect = Effect::from_code(__ok!(code));
                    return Ok(Some(Step { choice: #value, next, effect, stakes: #stakes }));
                }),
            };
            let offer = quote!(if !cursor.may_try() { return Ok(None); } #offer);
            let walk = behind_gate(
                game,
                number,
                Writer { game, role: Role::Cursor(cursor_depth(choice), offer) }.block(&choice.walk),
            );
            let number = count(number);
            let done = quote!(cursor.choice += 1;);
            let turn = if cursor_depth(choice) == 0 { quote!(#done #walk) } else { quote!(#walk #done) };
            quote!(if cursor.choice == #number { #turn })
        });
    moves.collect()
}

/// The loops of the solvers that the game can reach.
fn needs(schema: &Schema) -> TokenStream {
    let symmetry = schema.symmetry.is_some();
    let keys = schema.has_start || symmetry;
    let grid = !keys;
    let outcomes = schema.kind.has_outcomes() && !schema.splits;
    let grundy = schema.grundy;
    let chance = schema.kind.has_chance();
    let scores = schema.kind.is_scored() && !chance;
    quote! {
        Needs {
            grid: #grid, keys: #keys, symmetry: #symmetry,
            outcomes: #outcomes, grundy: #grundy, scores: #scores, chance: #chance,
        }
    }
}

fn schema(
    Schema {
        name,
        fields,
        moves,
        binders,
        checks,
        has_start,
        has_legal,
        grundy,
        splits,
        solitaire,
        kind,
        precision,
        symmetry,
        hints,
    }: &Schema,
) -> TokenStream {
    let kind = lookups::value_kind(*kind);
    let precision = precision.map_or(quote!(None), |precision| quote!(Some(#precision)));
    let symmetry = symmetry::in_schema(symmetry.as_ref());
    let Hints { has_guess, has_bound, soonest_win, soonest_loss, gains } = hints;
    let gains = format_ident!("{}", format!("{gains:?}"));
    let fields = types::fields(fields);
    let binders = binders.iter().map(|binders| types::fields(binders));
    let checks = checks.iter().map(|check| {
        let text = &check.text;
        let names = &check.names;
        quote!(Check::new(#text, &[#(#names),*]))
    });
    quote! {
        Schema {
            name: From::from(#name),
            fields: #fields,
            binders: Vec::from([#(#binders),*]),
            moves: strings(&[#(#moves),*]),
            checks: Vec::from([#(#checks),*]),
            has_start: #has_start,
            has_legal: #has_legal,
            grundy: #grundy,
            splits: #splits,
            symmetry: #symmetry,
            solitaire: #solitaire,
            kind: #kind,
            precision: #precision,
            hints: Hints {
                has_guess: #has_guess,
                has_bound: #has_bound,
                soonest_win: #soonest_win,
                soonest_loss: #soonest_loss,
                gains: Gains::#gains,
            },
        }
    }
}
