//! What the user's rules see: `self`, the params, the binders, and `play_again`, `gain` and `weight`.
//!
//! Each is declared with one of the user's own tokens, so that it is found from within `macro_rules!` too.

use crate::tokens::names::generated;
use foregone_rules::diagnostic::plain;
use foregone_rules::syntax::native::mentions_of;
use foregone_rules::syntax::{Binder, BoundName, Clauses, Parts};
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};

/// The `self` that `rules` know.
pub fn receiver(rules: &TokenStream) -> Ident {
    let first = mentions_of(rules.clone(), "self").into_iter().next();
    first.map_or_else(|| Ident::new("self", Span::call_site()), |mention| mention.name)
}

/// Declares the variable `name`. It hides any `const` of that name, and need not be used.
pub fn variable(name: &Ident, value: &TokenStream) -> TokenStream {
    let hider = generated(name);
    let quiet = plain(name).contains(char::is_uppercase).then(|| quote!(#[allow(non_snake_case)]));
    quote! {
        #quiet
        let #name = #value;
        let _ = &#name;
        use __foregone::unbound as #hider;
    }
}

/// `rules`, in a block where the params have their names.
pub fn with_params(clauses: &Clauses, rules: &TokenStream) -> TokenStream {
    let params = clauses.params.iter().map(|param| {
        let field = generated(&param.name);
        variable(&param.name, &quote!(__params.#field))
    });
    quote!({ #(#params)* #rules })
}

/// `binder`, taken apart as `item`. One that cannot be has been reported, and has `i64`s for names.
pub fn parts(binder: &Binder, item: &Ident) -> Parts {
    let item = item.to_token_stream();
    binder.parts(&item).unwrap_or_else(|_| {
        let ty = quote!(::core::primitive::i64);
        let names = binder.names.iter().map(|name| BoundName {
            name: name.clone(),
            ty: ty.clone(),
            value: item.clone(),
        });
        Parts { names: names.collect(), ty }
    })
}

/// The type of the field `name` of a move, which `binder` binds.
pub fn field_type(binder: &Binder, name: &Ident) -> TokenStream {
    let part = parts(binder, name).names.into_iter().find(|part| part.name == *name);
    part.map(|part| part.ty).unwrap_or_default()
}

/// Declares the names of a binder.
pub fn variables(parts: &Parts) -> TokenStream {
    parts.names.iter().map(|part| variable(&part.name, &part.value)).collect()
}

/// A loop over the values of `binder`, each of which is also called `item` inside.
pub fn each(binder: &Binder, item: &Ident, inside: &TokenStream) -> TokenStream {
    let parts = parts(binder, item);
    let ty = &parts.ty;
    let sequence = &binder.values;
    // The span keeps rustc's complaints about the sequence at the sequence.
    let at = Span::call_site().located_at(foregone_rules::diagnostic::Location::of(sequence).first);
    let values = quote_spanned!(at=> __foregone::native::values::<#ty, _>(#sequence));
    let variables = variables(&parts);
    quote!(for #item in #values { #variables #inside })
}

/// Declares those of the built-in `calls` that `body` names.
pub fn calls(calls: &[&str], body: &TokenStream) -> TokenStream {
    let mentions = calls.iter().filter_map(|name| mentions_of(body.clone(), name).into_iter().next());
    let declarations = mentions.map(|mention| {
        let method = generated(&mention.name);
        let closure = match plain(&method).as_str() {
            "play_again" => quote!(|| __notes.#method()),
            _ => quote!(|__amount: ::core::primitive::i64| __notes.#method(__amount)),
        };
        variable(&mention.name, &closure)
    });
    declarations.collect()
}
