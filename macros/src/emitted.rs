//! The rules as Rust, in the private type `__Rules`.
//!
//! Each guard and body is emitted once, as a `const fn`. Only the loops over binders come twice: as a
//! resumable cursor for the `const` API, and as plain loops for the solver.

use crate::code::{Role, Writer, declaration, helper_name, param_name, value_type, variable_name};
use crate::conversions;
use crate::declarations::variant;
use crate::draws::{self, Attempt};
use crate::lookups;
use crate::names::{Names, count, generated, number, numbered};
use crate::native;
use crate::symmetry;
use crate::types::{self, type_tokens};
use crate::{bytecode, pointer_width, stack};
use foregone_engine::schema::Schema;
use foregone_rules::game::{Draw, Game, Move};
use foregone_rules::run::Program;
use foregone_rules::syntax::Description;
use foregone_rules::types::{IntType, Layout};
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

pub fn emit(description: &Description, names: &Names, game: &Game, program: &Program) -> TokenStream {
    let (Names { game: position, moves, .. }, params) = (names, names.params_type(quote!('a)));
    let fields: Vec<Ident> = (0..game.params.len()).map(|param| param_name(game, param)).collect();
    let frame = count(game.frame());
    // The casts change nothing, but tell the optimiser how large a param can be.
    let values = game.params.iter().zip((0..).map(count)).map(|(param, at)| {
        let ty = type_tokens(&param.ty);
        if let Layout::Int(_) = param.ty { quote!(row.at(#at) as #ty as i64) } else { quote!(row.at(#at)) }
    });
    let Backend { depth, functions, walk, with_rules, impls } = match description.clauses.native {
        Some(_) => native::backend(description, game),
        None => lowered(description, game, program),
    };
    let solve = if game.schema.kind.has_outcomes() { quote!(solve) } else { quote!(solve_values) };
    let solve = with_rules(&quote!(#solve(rules, schema, job)));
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
    let schema = schema(&game.schema);
    let arguments = arguments.map(|(written, param)| {
        let name = &param.name;
        let field = generated(&written.name);
        let value = conversions::param(game, &param.ty, &quote!(params.#field));
        quote!((#name, #value))
    });
    quote! {
        type __Position = #position;
        type __Move = #moves;
        type __Params<'a> = #params;
        #aliases

        #[derive(::core::fmt::Debug, ::core::clone::Clone, ::core::marker::Copy)]
        pub struct __Rules<'a> {
            row: __foregone::Row<'a>,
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
                    Self { row, #(#fields: #values,)* }
                }

                #conversions
                #functions
                #const_lookups
            }

            impl Emitted<Position> for __Rules<'static> {
                #emitted_items

                #[inline]
                fn list_params<__Result>(params: __Params<'_>, with: impl FnOnce(&[(&str, &dyn Param)]) -> __Result) -> __Result {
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
fn lowered(description: &Description, game: &Game, program: &Program) -> Backend {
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
        with_rules: |work| quote!(let rules = &mut __Rules::new(row); #work),
        impls: quote!(__foregone::with_alloc! { #solver_rules }),
    }
}

/// A turn for each binder, and one more place for the weight of a draw.
fn cursor_depth(choice: &Move) -> usize {
    choice.depth + choice.draw.as_ref().map_or(0, |draw| draw.depth + 1)
}

/// The calls that try the move numbered `number`, which has `draw`.
fn attempt_drawn(game: &Game, number: usize, draw: &Draw) -> Attempt {
    let binders = binder_names(game, &game.moves[number]);
    let drawn = draws::drawn_names(game, draw);
    let guard = move_function("allows_", game, number);
    let body = move_function("try_", game, number);
    Attempt {
        guard: quote!(self.#guard(at #(, #binders)*)),
        body: quote!(self.#body(at #(, #binders)* #(, #drawn)*)),
    }
}

fn move_function(prefix: &str, game: &Game, number: usize) -> Ident {
    numbered(prefix, &game.schema.moves[number], number)
}

/// The helpers, `judge`, and each move's gate and body.
fn functions(game: &Game) -> TokenStream {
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

fn binder_names(game: &Game, choice: &Move) -> Vec<Ident> {
    choice.binders.iter().map(|&var| variable_name(game, var)).collect()
}

fn behind_gate(game: &Game, number: usize, walk: TokenStream) -> TokenStream {
    let gate = move_function("may_", game, number);
    if game.moves[number].gate.is_some() { quote!(if is_passable(self.#gate(at)) { #walk }) } else { walk }
}

/// Each move's part of `next_candidate`, which resumes the loops from a cursor.
fn candidates(description: &Description, game: &Game) -> Vec<TokenStream> {
    let moves =
        game.moves.iter().zip(&description.clauses.moves).enumerate().map(|(number, (choice, written))| {
            let attempt = move_function("try_", game, number);
            let binders = binder_names(game, choice);
            let mut slots = binders.iter();
            let value = variant(&quote!(Move), written, &mut |at| {
                conversions::decoded(game, &game.schema.binders[number][at].layout, &mut || slots.next().into_token_stream())
            });
            let stakes = draws::certain_stakes(game);
            let offer = match &choice.draw {
                Some(draw) => {
                    draws::resumable(game, draw, choice.depth, &attempt_drawn(game, number, draw), &value)
                }
                None => quote! {
                    if let Some((next, code)) = __ok!(self.#attempt(at #(, #binders)*)) {
                        return Ok(Some(Step { choice: #value, next, effect: Effect::from_code(code), stakes: #stakes }));
                    }
                },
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

/// The implementation of the engine's `Rules`.
fn solver_rules(game: &Game, program: &Program) -> TokenStream {
    let width = count(game.schema.width());
    let frame = count(game.frame());
    let plain = Writer { game, role: Role::Value };
    let moves = game.moves.iter().enumerate().map(|(number, choice)| {
        let attempt = move_function("try_", game, number);
        let binders = binder_names(game, choice);
        let literal = count(number);
        let hand_over = if game.schema.kind.has_outcomes() { quote!(offer) } else { quote!(offer_certain) };
        let offer = match &choice.draw {
            Some(draw) => draws::offered(game, draw, &attempt_drawn(game, number, draw), &literal, &binders),
            None => quote! {
                let attempt = self.#attempt(at #(, #binders)*);
                #hand_over(self, &mut visit, #literal, &[#(#binders),*], attempt).map_err(|failure| failure.during(#literal, &[#(#binders),*]))?;
            },
        };
        let walk = behind_gate(game, number, Writer { game, role: Role::Loops(offer) }.block(&choice.walk));
        let walk = if binders.is_empty() { walk } else { quote!(walk(#[inline(always)] || { #walk Ok(()) }).map_err(|failure| failure.during(#literal, &[]))?;) };
        quote!(if is_wanted(#literal) { #walk })
    });
    let starts = game.starts.iter().enumerate().map(|(entry, start)| {
        let entry = count(entry);
        let may_skip = start.is_generated;
        let offer = quote!(visit(self, Start { position: &at[..#width], may_skip: #may_skip })?;);
        let walk = Writer { game, role: Role::Loops(offer) }.block(&start.walk);
        quote!(walk(|| { #walk Ok(()) }).map_err(|failure| failure.starting(#entry))?;)
    });
    let worth = game.schema.kind.scored.then(|| {
        quote! {
            #[inline]
            fn worth(&mut self, position: &[i64]) -> Result<i64, Fault> {
                __Rules::worth(self, &framed::<#width, #frame>(position))
            }
        }
    });
    let moves = stack::offers(game, moves);
    let transform = symmetry::for_solvers(game);
    let hints = range_hints(game);
    let ignored = program.ignored_slots.iter().map(|slots| {
        let start = count(slots.start);
        let end = count(slots.end);
        quote!(::core::ops::Range { start: #start, end: #end })
    });
    let ranges = plain.body(&game.ranges);
    let bytecode = optional_bytecode(game, program);
    let fit = pointer_width::check(&game.schema);
    quote! {
        impl __Rules<'_> {
            #[inline(always)]
            fn offer_moves(&mut self, at: &mut Slots, is_wanted: impl Fn(usize) -> bool, mut visit: impl FnMut(&mut Self, Offer<'_>) -> Result<(), Failure>) -> Result<(), Failure> {
                #moves
                Ok(())
            }
        }

        impl Rules for __Rules<'_> {
            #[inline(always)]
            fn width(&self) -> usize { #width }

            #[inline]
            fn params(&self) -> Vec<i64> { self.row.to_vec() }

            #[inline]
            fn ranges(&mut self) -> Result<Vec<i64>, Fault> {
                let at = &[0; #frame];
                (|| { #ranges })().map(Vec::from)
            }

            fn starts(&mut self, mut visit: impl FnMut(&mut Self, Start<'_>) -> Result<(), Failure>) -> Result<(), Failure> {
                let at: &mut Slots = &mut [0; #frame];
                #(#starts)*
                Ok(())
            }

            #[inline(always)]
            fn judge(&mut self, position: &[i64]) -> Result<Status, Fault> {
                __Rules::judge(self, &framed::<#width, #frame>(position)).map(Status::from_code) #fit
            }

            #[inline]
            fn stuck(&mut self, position: &[i64]) -> Result<Status, Fault> {
                self.when_stuck(&framed::<#width, #frame>(position)).map(Status::from_code)
            }

            #worth
            #transform

            #[inline(always)]
            fn moves(&mut self, position: &[i64], visit: impl FnMut(&mut Self, Offer<'_>) -> Result<(), Failure>) -> Result<(), Failure> {
                self.wanted_moves(position, |_| true, visit)
            }

            #[inline]
            fn moves_anywhere(&mut self, position: &[i64], visit: impl FnMut(&mut Self, Offer<'_>) -> Result<(), Failure>) -> Result<(), Failure> {
                self.offer_moves(&mut framed::<#width, #frame>(position), |_| true, visit)
            }
        }

        impl Tuning for __Rules<'_> {
            #[inline(always)]
            fn spare(position: &[i64]) -> impl AsRef<[i64]> { framed::<#width, #width>(position) }

            #[inline(always)]
            fn wanted_moves(&mut self, position: &[i64], is_wanted: impl Fn(usize) -> bool, visit: impl FnMut(&mut Self, Offer<'_>) -> Result<(), Failure>) -> Result<(), Failure> {
                let at = &mut framed::<#width, #frame>(position);
                #(#hints)*
                self.offer_moves(at, is_wanted, visit)
            }

            #[inline]
            fn ignored_slots(&self) -> &[::core::ops::Range<usize>] { &[#(#ignored),*] }

            #[inline]
            fn fork(&self) -> Option<Self> { Some(*self) }

            #[inline]
            fn bytecode(&self) -> Option<Bytecode<'_>> { #bytecode }
        }
    }
}

/// Clamps each slot of an open position to the values that it can have. That changes nothing, but tells the
/// optimiser enough to drop the checks that cannot fail.
fn range_hints(game: &Game) -> Vec<TokenStream> {
    const MAX_SLOTS: usize = 16;
    let slots = game.known_ranges.iter().zip((0..).map(count)).filter(|_| game.schema.width() <= MAX_SLOTS);
    let hints = slots.map(|(&(min, max), slot)| {
        let min = number(min);
        let max = number(max);
        quote!(at[#slot] = clamped(at[#slot], #min, #max);)
    });
    hints.collect()
}

/// Bytecode knows nothing of the target, so it is used only where every `usize` fits.
fn optional_bytecode(game: &Game, program: &Program) -> TokenStream {
    match program.bytecode().as_ref().map(bytecode::literal) {
        Some(bytecode) if pointer_width::matters(&game.schema) => {
            quote!(__foregone::pointer_width::IS_FULL.then_some(#bytecode))
        }
        Some(bytecode) => quote!(Some(#bytecode)),
        None => quote!(None),
    }
}

fn schema(
    Schema { name, fields, moves, binders, checks, has_start, grundy, splits, kind, symmetry }: &Schema,
) -> TokenStream {
    let kind = lookups::value_kind(*kind);
    let symmetry = symmetry::in_schema(symmetry.as_ref());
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
            grundy: #grundy,
            splits: #splits,
            symmetry: #symmetry,
            kind: #kind,
        }
    }
}
