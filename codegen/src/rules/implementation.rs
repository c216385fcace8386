//! The rules as Rust, in the private type `__Rules`.
//!
//! Each guard and body is emitted once, as a `const fn`. Only the loops over binders come twice: as a
//! resumable cursor for the `const` API, and as plain loops for the solver.

use super::code::{Role, Writer, param_name, variable_names};
use super::functions::{Attempt, behind_gate, functions};
use super::solving::solver_rules;
use super::{draws, lookups, stack, symmetry};
use crate::tokens::conversions;
use crate::tokens::names::{Names, generated, ident};
use crate::tokens::template::{debugged, tokens};
use crate::tokens::types::{self, type_tokens};
use crate::tokens::written::variant;
use foregone_engine::model::rules::{Hints, ValueKind};
use foregone_engine::model::schema::{Check, Schema};
use foregone_engine::support::lists::sum;
use foregone_rules::game::{Game, LoweredMove};
use foregone_rules::lists::List;
use foregone_rules::syntax::Description;
use foregone_rules::types::{IntType, Layout};
use foregone_rules::vm::Program;
use proc_macro2::TokenStream;
use quote::format_ident;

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
    let Names { game: position, moves, .. } = names;
    let params = names.params_type(code!('a));
    let fields = game.params.enumerated(|param, _| param_name(game, param));
    let frame = game.frame();
    // The casts change nothing, but tell the optimiser how large a param can be.
    let values = game.params.enumerated(|at, param| {
        let ty = type_tokens(&param.ty);
        if let Layout::Int(_) = param.ty { code!(row.at(#at) as #ty as i64) } else { code!(row.at(#at)) }
    });
    let Backend { depth, functions, walk, with_rules, impls } = backend;
    let solve = with_rules(&code!(solve(rules, schema, job)));
    let run_task = with_rules(&code!(task.run(rules)));
    let emitted_items = lookups::emitted_items(game, depth, &walk);
    let const_lookups = description.clauses.runtime_only.is_none().then(|| lookups::const_items(game));
    let tables = game.tables.enumerated(|table, values| {
        // A narrow type tells the optimiser how large the values are.
        let fits = |name: &&str| IntType::named(name).is_some_and(|ty| values.all(|&value| ty.holds(value)));
        let ty = ident(["i8", "i16", "i32"].find(fits).unwrap_or(&"i64"));
        let name = format_ident!("CONSTANTS_{table}");
        let len = values.len();
        code!(const #name: &[::core::primitive::#ty; #len] = &[#(#values),*];)
    });
    let aliases = types::aliases(game);
    let conversions = conversions::emit(description, game);
    let needs = needs(&game.schema);
    let schema = schema(&game.schema);
    let arguments = description.clauses.params.enumerated(|at, written| {
        let field = generated(&written.name);
        conversions::param(game, &game.params[at].ty, &code!(params.#field))
    });
    code! {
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
            #tables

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
    let mut depth = 0;
    for choice in &game.moves {
        depth = depth.max(cursor_depth(choice));
    }
    let functions = functions(game);
    let key = lookups::key(game, &code!(const));
    let next_candidate = stack::next_candidate(game, depth, &candidates(description, game));
    let solver_rules = solver_rules(game, program);
    Backend {
        depth,
        functions: code! {
            #functions
            #key
            #next_candidate
        },
        walk: code! {
            // Solving has tried every move of every open position, so there is no fault here.
            while let Ok(Some(step)) = __Rules::new(row).next_candidate(slots, cursor) {
                if let Some(found) = visit(step) {
                    return Some(found);
                }
            }
            None
        },
        with_rules: |work| code!(let rules = &mut __Rules::for_solving(row); #work),
        impls: code!(__foregone::with_alloc! { #solver_rules }),
    }
}

/// A turn for each binder, and one more place for the weight of a draw.
fn cursor_depth(choice: &LoweredMove) -> usize {
    choice.depth + choice.draw.as_ref().map_or(0, |draw| draw.depth + 1)
}

/// Each move's part of `next_candidate`, which resumes the loops from a cursor.
fn candidates(description: &Description, game: &Game) -> Vec<TokenStream> {
    let ledger = game.ledger().start;
    game.moves.enumerated(|number, choice| {
        let written = &description.clauses.moves[number];
        let attempt = Attempt::of(game, number);
        let body = &attempt.body;
        let binders = variable_names(game, &choice.binders);
        let fields = &game.schema.binders[number];
        let value = variant(&code!(Move), written, &mut |at| {
            let first = sum(0..at, &|earlier| fields[earlier].size());
            conversions::decoded(game, &fields[at].layout, first, &mut |slot, _| tokens(&binders[slot]))
        });
        let offer = match &choice.draw {
            Some(draw) => draws::resumable(game, draw, choice.depth, &attempt, &value),
            None => attempt.guarded(code! {
            #body
            let effect = Effect::from_code(__ok!(code));
                let stakes = Stakes::certain(next.split_at(#ledger).1);
            return Ok(Some(Step { choice: #value, next, effect, stakes }));
            }),
        };
        let offer = code!(if !cursor.may_try() { return Ok(None); } #offer);
        let writer = Writer { game, role: Role::Cursor(cursor_depth(choice), offer) };
        let walk = behind_gate(game, number, writer.block(&choice.walk));
        let done = code!(cursor.choice += 1;);
        let turn = if cursor_depth(choice) == 0 { code!(#done #walk) } else { code!(#walk #done) };
        code!(if cursor.choice == #number { #turn })
    })
}

/// The loops of the solvers that the game can reach.
fn needs(schema: &Schema) -> TokenStream {
    let symmetry = schema.symmetry.is_some();
    let keys = schema.has_start || symmetry;
    let grid = !keys;
    let kinds = u32::from(!schema.splits) << schema.kind.number()
        | u32::from(schema.grundy) << ValueKind::Grundy.number();
    code!(Needs { grid: #grid, keys: #keys, symmetry: #symmetry, kinds: #kinds })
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
    let precision = if let Some(precision) = precision { code!(Some(#precision)) } else { code!(None) };
    let symmetry = symmetry::in_schema(symmetry.as_ref());
    let Hints { has_guess, has_bound, soonest_win, soonest_loss, gains } = hints;
    let gains = debugged(gains);
    let fields = types::fields(fields);
    let binders = binders.mapped(|binders| types::fields(binders));
    let checks = checks.mapped(|Check { text, names }| code!(Check::new(#text, &[#(#names),*])));
    code! {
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
