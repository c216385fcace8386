//! The user's rules as methods of their struct. Their tokens keep their spans, so rustc and editors see them in place.
//!
//! None of this passes through `hygiene`, so each name of the macro's own begins with `__`.

use super::{scope, show, verdicts};
use crate::rules::stack;
use crate::tokens::names::Names;
use crate::tokens::template::tokens;
use crate::tokens::written::variant;
use foregone_rules::game::Game;
use foregone_rules::lists::List;
use foregone_rules::syntax::{Binder, Clauses, Description, Move, SymmetryEntry};
use foregone_rules::tokens::{is_group, is_word, trees};
use foregone_rules::types::{IntType, has_tag};
use proc_macro2::{Delimiter, Ident, Span, TokenStream};
use quote::format_ident;

/// The implementation of the engine's `Native`, and the methods that it calls.
pub fn emit(description: &Description, names: &Names, game: &Game) -> TokenStream {
    let clauses = &description.clauses;
    let Names { krate, game: position, moves, .. } = names;
    let params = names.params_type(code!('a));
    let side = verdicts::side(description, game);
    let layout = layout(game);
    let starts = starts(clauses);
    let legal = legal(clauses);
    let guess = clauses.guess.as_ref().map(|guess| integer(&code!(__guess), guess, clauses));
    let at_least = clauses.at_least.as_ref().map(|bound| integer(&code!(__at_least), bound, clauses));
    let ending = verdicts::method(&code!(__ending), &clauses.ends, description, game);
    let stuck = verdicts::method(&code!(__stuck), &clauses.stuck, description, game);
    let move_methods = clauses.moves.enumerated(|number, choice| {
        let walk = walk(number, choice, clauses, game);
        let body = body(number, choice, clauses, game);
        code!(#walk #body)
    });
    let walks = clauses.moves.enumerated(|number, _| walk_name(number));
    let Symmetries { methods: symmetry_methods, transform } = symmetries(clauses);
    let show = show::method(clauses);
    let variant_names = show::variant_names(clauses, game);
    code! {
        const _: () = {
            use #krate::__private as __foregone;
            type __Position = #position;
            type __Move = #moves;
            type __Params<'a> = #params;
            #side
            #variant_names

            impl #position {
                #move_methods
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
    let turn = game.turn.map_or(code!(__foregone::None), |slot| {
        let first = game.schema.leaf(slot).layout.limits().0;
        code!(__foregone::Some(__foregone::native::Turn { slot: #slot, first: #first }))
    });
    let has_idle_rows = game.schema.fields.any(|field| field.layout.holds(&has_tag));
    code! {
        const __TURN: ::core::option::Option<__foregone::native::Turn> = #turn;
        const __HAS_IDLE_ROWS: ::core::primitive::bool = #has_idle_rows;
    }
}

/// `then`, if `condition` holds.
pub fn when(condition: &syn::Expr, then: &TokenStream) -> TokenStream {
    let tokens = trees(tokens(condition));
    let has_let = tokens.any(|token| is_word(token, "let"));
    // A struct literal cannot stand bare after `if`.
    let has_braces = tokens.any(|token| is_group(token, Delimiter::Brace));
    if has_braces && !has_let {
        code!(let __holds: ::core::primitive::bool = #condition; if __holds { #then })
    } else {
        // An `if` of the user's edition, which decides whether `let` may be chained.
        let keyword = Ident::new("if", if has_let { tokens[0].span() } else { Span::call_site() });
        code!(#keyword #condition { #then })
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
        Some(ty) => is_number(tokens(&ty).to_string()),
        None => !matches!(binder.pattern, syn::Pat::Tuple(_)),
    };
    if is_shown { code!(#item as ::core::primitive::i64) } else { tokens(&place_name(at)) }
}

fn walk_name(number: usize) -> Ident {
    format_ident!("__walk_{number}")
}

fn body_name(number: usize) -> Ident {
    format_ident!("__body_{number}")
}

/// `inside`, in a loop for each of `binders`.
fn nested(binders: &[Binder], mut inside: TokenStream) -> TokenStream {
    for at in (0..binders.len()).rev() {
        inside = scope::each(&binders[at], &item_name(at), &inside);
    }
    inside
}

fn starts(clauses: &Clauses) -> TokenStream {
    let entries = clauses.starts.enumerated(|entry, start| {
        let may_skip = !start.binders.is_empty();
        let position = &start.position;
        let visit = code!(let __start: Self = #position; __visit(#entry, #may_skip, __start)?;);
        nested(&start.binders, visit)
    });
    let rules = scope::with_params(clauses, &code!(#entries ::core::result::Result::Ok(())));
    code! {
        fn __starts<__E>(
            __params: &__Params<'_>,
            __visit: &mut impl ::core::ops::FnMut(::core::primitive::usize, ::core::primitive::bool, Self) -> ::core::result::Result<(), __E>,
        ) -> ::core::result::Result<(), __E> #rules
    }
}

fn legal(clauses: &Clauses) -> TokenStream {
    let condition = if let Some(legal) = &clauses.legal { tokens(legal) } else { code!(true) };
    let receiver = scope::receiver(&condition);
    let rules =
        scope::with_params(clauses, &code!(let __holds: ::core::primitive::bool = #condition; __holds));
    code! {
        #[inline(always)]
        fn __is_legal(&#receiver, __params: &__Params<'_>) -> ::core::primitive::bool #rules
    }
}

/// The method `name`, which gives `value`.
fn integer(name: &TokenStream, value: &syn::Expr, clauses: &Clauses) -> TokenStream {
    let receiver = scope::receiver(&tokens(&value));
    let rules = scope::with_params(clauses, &code!(let __value: ::core::primitive::i64 = #value; __value));
    code! {
        #[inline(always)]
        fn #name(&#receiver, __params: &__Params<'_>) -> ::core::primitive::i64 #rules
    }
}

/// The method that loops over a move's binders, and tests its guard.
fn walk(number: usize, choice: &Move, clauses: &Clauses, game: &Game) -> TokenStream {
    let binders = choice.all_binders();
    let sequences = binders.mapped(|binder| tokens(&binder.values));
    let guard = &choice.guard;
    let receiver = scope::receiver(&code!(#sequences #guard));
    let name = walk_name(number);
    let body = body_name(number);
    let chosen = choice.binders.len();
    let items = binders.enumerated(|at, _| item_name(at));
    let values = choice.draws.enumerated(|at, binder| drawn_value(binder, chosen + at));

    let mut draws = code! {
        __mover.make(#receiver, #number, __choice, &[#(#values),*], |__next, __notes| __next.#body(__params, __notes #(, #items)*))?;
    };
    for at in (chosen..binders.len()).rev() {
        let place = place_name(at);
        let each = scope::each(binders[at], &item_name(at), &code!(#draws #place += 1;));
        draws = code!(let mut #place: ::core::primitive::i64 = 0; #each);
    }
    let end = (!choice.draws.is_empty()).then(|| code!(__mover.end_draw(#number, __choice)?;));
    let mut fields = Vec::new();
    for (at, binder) in choice.binders.iter().enumerate() {
        fields.append(&mut scope::parts(binder, &item_name(at)).names);
    }
    let value = variant(&code!(__Move), choice, &mut |at| fields[at].value.clone());
    let offer = code!(let __choice = #value; #draws #end);
    let guarded = if let Some(guard) = guard { when(guard, &offer) } else { offer };
    let loops = nested(&choice.binders, guarded);
    let rules = scope::with_params(clauses, &code!(#loops ::core::result::Result::Ok(())));
    let inline = stack::inline(game);
    code! {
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
    let body = tokens(&choice.body);
    let receiver = scope::receiver(&body);
    let binders = choice.all_binders().enumerated(|at, binder| scope::parts(binder, &item_name(at)));
    let items = binders.enumerated(|at, _| item_name(at));
    let types = binders.mapped(|parts| &parts.ty);
    let variables = binders.mapped(scope::variables);
    let built_in =
        [("play_again", game.plays_again), ("gain", game.gains), ("weight", !choice.draws.is_empty())];
    let calls =
        built_in.filter_mapped(|&(name, applies)| if applies { scope::call(name, &body) } else { None });
    let rules = scope::with_params(clauses, &code!({ #variables #body }));
    code! {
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
    let bodies = clauses.symmetries.filter_mapped(|entry| match entry {
        SymmetryEntry::Body { body, .. } => Some(tokens(&**body)),
        SymmetryEntry::BuiltIn { .. } => None,
    });
    let mut methods = TokenStream::new();
    let mut arms = TokenStream::new();
    for (number, body) in bodies.iter().enumerate() {
        let name = format_ident!("__symmetry_{number}");
        let receiver = scope::receiver(body);
        let rules = scope::with_params(clauses, body);
        methods.extend(code!(#[inline] fn #name(&mut #receiver, __params: &__Params<'_>) #rules));
        arms.extend(code!(#number => self.#name(__params),));
    }
    let transform = code! {
        #[inline]
        fn __transform(&mut self, __params: &__Params<'_>, __body: ::core::primitive::usize) {
            match __body { #arms _ => {} }
        }
    };
    Symmetries { methods, transform }
}
