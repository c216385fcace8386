//! The user's rules as methods of their struct. Their tokens keep their spans, so rustc and editors see them in place.
//!
//! None of this passes through `hygiene`, so each name of the macro's own begins with `__`.

use super::{scope, show, verdicts};
use crate::rules::stack;
use crate::tokens::names::{Names, count, number};
use crate::tokens::written::variant;
use foregone_rules::game::Game;
use foregone_rules::syntax::{Binder, Clauses, Description, Move, SymmetryEntry};
use foregone_rules::types::{IntType, Layout};
use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};

/// The implementation of the engine's `Native`, and the methods that it calls.
pub fn emit(description: &Description, names: &Names, game: &Game) -> TokenStream {
    let clauses = &description.clauses;
    let Names { krate, game: position, moves, .. } = names;
    let params = names.params_type(quote!('a));
    let side = verdicts::side(description, game);
    let layout = layout(game);
    let starts = starts(clauses);
    let legal = legal(clauses);
    let guess = clauses.guess.as_ref().map(|guess| integer(&quote!(__guess), guess, clauses));
    let at_least = clauses.at_least.as_ref().map(|bound| integer(&quote!(__at_least), bound, clauses));
    let ending = verdicts::method(&quote!(__ending), &clauses.ends, description, game);
    let stuck = verdicts::method(&quote!(__stuck), &clauses.stuck, description, game);
    let move_methods = clauses.moves.iter().enumerate().map(|(number, choice)| {
        let walk = walk(number, choice, clauses, game);
        let body = body(number, choice, clauses, game);
        quote!(#walk #body)
    });
    let walks = (0..clauses.moves.len()).map(walk_name);
    let Symmetries { methods: symmetry_methods, transform } = symmetries(clauses);
    let show = show::method(clauses);
    let variant_names = show::variant_names(clauses, game);
    quote! {
        const _: () = {
            use #krate::__private as __foregone;
            type __Position = #position;
            type __Move = #moves;
            type __Params<'a> = #params;
            #side
            #variant_names

            impl #position {
                #(#move_methods)*
                #symmetry_methods
            }

            #[doc(hidden)]
            impl __foregone::native::Native for #position {
                #layout
                #starts
                #legal
                #guess
                #at_least
                #ending
                #stuck
                #transform
                #show

                #[inline(always)]
                fn __moves<__V: __foregone::native::Visitor<Self>>(
                    &self,
                    __params: &__Params<'_>,
                    __mover: &mut __foregone::native::Mover<'_, Self, __V>,
                ) -> ::core::result::Result<(), __foregone::native::Stop<Self, __V>> {
                    #(self.#walks(__params, __mover)?;)*
                    ::core::result::Result::Ok(())
                }
            }
        };
    }
}

fn layout(game: &Game) -> TokenStream {
    let turn = game.turn.map_or(quote!(__foregone::None), |slot| {
        let first = number(game.schema.leaf(slot).layout.limits().0);
        let slot = count(slot);
        quote!(__foregone::Some(__foregone::native::Turn { slot: #slot, first: #first }))
    });
    let has_tag =
        |layout: &Layout| layout.is_group() && matches!(layout, Layout::Option(_) | Layout::Tagged(_));
    let has_idle_rows = game.schema.fields.iter().any(|field| field.layout.holds(&has_tag));
    quote! {
        const __TURN: ::core::option::Option<__foregone::native::Turn> = #turn;
        const __HAS_IDLE_ROWS: ::core::primitive::bool = #has_idle_rows;
    }
}

/// `then`, if `condition` holds.
pub fn when(condition: &syn::Expr, then: &TokenStream) -> TokenStream {
    let tokens: Vec<TokenTree> = condition.to_token_stream().into_iter().collect();
    let has_let = tokens.iter().any(|token| matches!(token, TokenTree::Ident(word) if word == "let"));
    // A struct literal cannot stand bare after `if`.
    let has_braces = tokens
        .iter()
        .any(|token| matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace));
    if has_braces && !has_let {
        quote!(let __holds: ::core::primitive::bool = #condition; if __holds { #then })
    } else {
        // An `if` of the user's edition, which decides whether `let` may be chained.
        let keyword = Ident::new(
            "if",
            tokens.first().filter(|_| has_let).map_or_else(proc_macro2::Span::call_site, TokenTree::span),
        );
        quote!(#keyword #condition { #then })
    }
}

fn item_name(at: usize) -> Ident {
    format_ident!("__item_{at}")
}

fn place_name(at: usize) -> Ident {
    format_ident!("__place_{at}")
}

/// What `drawn` shows of a `chance` binder: an integer or a `bool` itself, and any other by its place in its sequence.
fn drawn_value(binder: &Binder, at: usize) -> TokenStream {
    let item = item_name(at);
    let is_number = |ty: String| ty == "bool" || IntType::named(&ty).is_some();
    let is_shown = match &binder.ty {
        Some(ty) => is_number(ty.to_token_stream().to_string()),
        None => !matches!(binder.pattern, syn::Pat::Tuple(_)),
    };
    if is_shown { quote!(#item as ::core::primitive::i64) } else { place_name(at).into_token_stream() }
}

fn walk_name(number: usize) -> Ident {
    format_ident!("__walk_{number}")
}

fn body_name(number: usize) -> Ident {
    format_ident!("__body_{number}")
}

/// `inside`, in a loop for each of `binders`, whose items are numbered from `first`.
fn nested(binders: &[Binder], first: usize, inside: TokenStream) -> TokenStream {
    let loops = binders.iter().enumerate().rev();
    loops.fold(inside, |inside, (at, binder)| scope::each(binder, &item_name(first + at), &inside))
}

fn starts(clauses: &Clauses) -> TokenStream {
    let entries = clauses.starts.iter().enumerate().map(|(entry, start)| {
        let entry = count(entry);
        let may_skip = !start.binders.is_empty();
        let position = &start.position;
        let visit = quote!(let __start: Self = #position; __visit(#entry, #may_skip, __start)?;);
        nested(&start.binders, 0, visit)
    });
    let rules = scope::with_params(clauses, &quote!(#(#entries)* ::core::result::Result::Ok(())));
    quote! {
        fn __starts<__E>(
            __params: &__Params<'_>,
            __visit: &mut impl ::core::ops::FnMut(::core::primitive::usize, ::core::primitive::bool, Self) -> ::core::result::Result<(), __E>,
        ) -> ::core::result::Result<(), __E> #rules
    }
}

fn legal(clauses: &Clauses) -> TokenStream {
    let condition = clauses.legal.as_ref().map_or(quote!(true), ToTokens::to_token_stream);
    let receiver = scope::receiver(&condition);
    let rules =
        scope::with_params(clauses, &quote!(let __holds: ::core::primitive::bool = #condition; __holds));
    quote! {
        #[inline(always)]
        fn __is_legal(&#receiver, __params: &__Params<'_>) -> ::core::primitive::bool #rules
    }
}

/// The method `name`, which gives `value`.
fn integer(name: &TokenStream, value: &syn::Expr, clauses: &Clauses) -> TokenStream {
    let receiver = scope::receiver(&value.to_token_stream());
    let rules = scope::with_params(clauses, &quote!(let __value: ::core::primitive::i64 = #value; __value));
    quote! {
        #[inline(always)]
        fn #name(&#receiver, __params: &__Params<'_>) -> ::core::primitive::i64 #rules
    }
}

/// The method that loops over a move's binders, and tests its guard.
fn walk(number: usize, choice: &Move, clauses: &Clauses, game: &Game) -> TokenStream {
    let sequences = choice.binders.iter().chain(&choice.draws).map(|binder| &binder.values);
    let receiver = scope::receiver(&sequences.chain(&choice.guard).map(ToTokens::to_token_stream).collect());
    let name = walk_name(number);
    let body = body_name(number);
    let number = count(number);
    let chosen = choice.binders.len();
    let items = (0..chosen + choice.draws.len()).map(item_name);
    let values = choice.draws.iter().enumerate().map(|(at, binder)| drawn_value(binder, chosen + at));

    let make = quote! {
        __mover.make(#receiver, #number, __choice, &[#(#values),*], |__next, __notes| __next.#body(__params, __notes #(, #items)*))?;
    };
    let draws = choice.draws.iter().enumerate().rev().fold(make, |inside, (at, binder)| {
        let place = place_name(chosen + at);
        let each = scope::each(binder, &item_name(chosen + at), &quote!(#inside #place += 1;));
        quote!(let mut #place: ::core::primitive::i64 = 0; #each)
    });
    let end = (!choice.draws.is_empty()).then(|| quote!(__mover.end_draw(#number, __choice)?;));
    let binders = choice.binders.iter().enumerate();
    let fields: Vec<_> =
        binders.flat_map(|(at, binder)| scope::parts(binder, &item_name(at)).names).collect();
    let value = variant(&quote!(__Move), choice, &mut |at| fields[at].value.clone());
    let offer = quote!(let __choice = #value; #draws #end);
    let guarded = choice.guard.as_ref().map_or_else(|| offer.clone(), |guard| when(guard, &offer));
    let loops = nested(&choice.binders, 0, guarded);
    let rules = scope::with_params(clauses, &quote!(#loops ::core::result::Result::Ok(())));
    let inline = stack::inline(game);
    quote! {
        #inline
        fn #name<__V: __foregone::native::Visitor<Self>>(
            &#receiver,
            __params: &__Params<'_>,
            __mover: &mut __foregone::native::Mover<'_, Self, __V>,
        ) -> ::core::result::Result<(), __foregone::native::Stop<Self, __V>> #rules
    }
}

/// The method that runs a move's body on a clone of the position.
fn body(number: usize, choice: &Move, clauses: &Clauses, game: &Game) -> TokenStream {
    let name = body_name(number);
    let body = choice.body.to_token_stream();
    let receiver = scope::receiver(&body);
    let binders = choice.binders.iter().chain(&choice.draws).enumerate();
    let binders: Vec<_> = binders.map(|(at, binder)| scope::parts(binder, &item_name(at))).collect();
    let items = (0..binders.len()).map(item_name);
    let types = binders.iter().map(|parts| &parts.ty);
    let variables = binders.iter().map(scope::variables);
    let built_in = [
        ("play_again", game.plays_again),
        ("gain", game.schema.kind.is_scored()),
        ("weight", !choice.draws.is_empty()),
    ];
    let built_in: Vec<&str> =
        built_in.into_iter().filter_map(|(name, applies)| applies.then_some(name)).collect();
    let calls = scope::calls(&built_in, &body);
    let rules = scope::with_params(clauses, &quote!({ #(#variables)* #body }));
    quote! {
        #[inline(always)]
        fn #name(&mut #receiver, __params: &__Params<'_>, __notes: &__foregone::native::Notes #(, #items: #types)*) {
            #calls
            #rules
        }
    }
}

/// The `symmetry` bodies.
struct Symmetries {
    methods: TokenStream,
    /// The method of `Native` that chooses among them.
    transform: TokenStream,
}

fn symmetries(clauses: &Clauses) -> Symmetries {
    let bodies = clauses.symmetries.iter().filter_map(|entry| match entry {
        SymmetryEntry::Body { body, .. } => Some(body.to_token_stream()),
        SymmetryEntry::BuiltIn { .. } => None,
    });
    let mut methods = TokenStream::new();
    let mut arms = TokenStream::new();
    for (number, body) in bodies.enumerate() {
        let name = format_ident!("__symmetry_{number}");
        let number = count(number);
        let receiver = scope::receiver(&body);
        let rules = scope::with_params(clauses, &body);
        methods.extend(quote!(#[inline] fn #name(&mut #receiver, __params: &__Params<'_>) #rules));
        arms.extend(quote!(#number => self.#name(__params),));
    }
    let transform = quote! {
        #[inline]
        fn __transform(&mut self, __params: &__Params<'_>, __body: ::core::primitive::usize) {
            match __body { #arms _ => {} }
        }
    };
    Symmetries { methods, transform }
}
