//! What the user's rules see: `self`, the params, the binders, and `play_again`, `gain` and `weight`.
//!
//! Each is declared with one of the user's own tokens, so that it is found from within `macro_rules!` too.

use crate::tokens::names::{generated, ident};
use crate::tokens::template::tokens;
use foregone_rules::diagnostic::plain;
use foregone_rules::lists::List;
use foregone_rules::syntax::native::mentions_of;
use foregone_rules::syntax::{Binder, BoundName, Clauses, Parts};
use proc_macro2::{Ident, Span, TokenStream};

/// The `self` that `rules` know.
pub fn receiver(rules: &TokenStream) -> Ident {
    match mentions_of(rules.clone(), "self").first() {
        Some(mention) => mention.name.clone(),
        None => ident("self"),
    }
}

/// Declares the variable `name`. It hides any `const` of that name, and need not be used.
pub fn variable(name: &Ident, value: &TokenStream) -> TokenStream {
    let hider = generated(name);
    let quiet = plain(name).contains(char::is_uppercase).then(|| code!(#[allow(non_snake_case)]));
    code! {
        #quiet
        let #name = #value;
        let _ = &#name;
        use __foregone::unbound as #hider;
    }
}

/// `rules`, in a block where the params have their names.
pub fn with_params(clauses: &Clauses, rules: &TokenStream) -> TokenStream {
    let params = clauses.params.mapped(|param| {
        let field = generated(&param.name);
        variable(&param.name, &code!(__params.#field))
    });
    code!({ #params #rules })
}

/// `binder`, taken apart as `item`. One that cannot be has been reported, and has `i64`s for names.
pub fn parts(binder: &Binder, item: &Ident) -> Parts {
    let item = tokens(item);
    binder.parts(&item).unwrap_or_else(|_| {
        let ty = code!(::core::primitive::i64);
        let names =
            binder.names.mapped(|name| BoundName { name: name.clone(), ty: ty.clone(), value: item.clone() });
        Parts { names, ty }
    })
}

/// The type of the field `name` of a move, which `binder` binds.
pub fn field_type(binder: &Binder, name: &Ident) -> TokenStream {
    tokens(&parts(binder, name).names.find(|part| part.name == *name).map(|part| &part.ty))
}

/// Declares the names of a binder.
pub fn variables(parts: &Parts) -> TokenStream {
    tokens(&parts.names.mapped(|part| variable(&part.name, &part.value)))
}

/// A loop over the values of `binder`, each of which is also called `item` inside.
pub fn each(binder: &Binder, item: &Ident, inside: &TokenStream) -> TokenStream {
    let parts = parts(binder, item);
    let ty = &parts.ty;
    let sequence = &binder.values;
    // The span keeps rustc's complaints about the sequence at the sequence.
    let at = Span::call_site().located_at(foregone_rules::diagnostic::Location::of(sequence).first);
    let values = code_at!(at=> __foregone::native::values::<#ty, _>(#sequence));
    let variables = variables(&parts);
    code!(for #item in #values { #variables #inside })
}

/// Declares the built-in function `name`, if `body` names it.
pub fn call(name: &str, body: &TokenStream) -> Option<TokenStream> {
    let mentions = mentions_of(body.clone(), name);
    let mention = &mentions.first()?.name;
    let method = generated(mention);
    let closure = match name {
        "play_again" => code!(|| __notes.#method()),
        _ => code!(|__amount: ::core::primitive::i64| __notes.#method(__amount)),
    };
    Some(variable(mention, &closure))
}
