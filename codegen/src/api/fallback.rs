//! What a faulty game expands to: its errors, and stand-ins so that its users add none of their own.

use super::from_str;
use super::items::{self, Contents};
use crate::tokens::hygiene;
use crate::tokens::names::Names;
use crate::tokens::written::compile_error;
use foregone_rules::diagnostic::Diagnostic;
use foregone_rules::syntax::{Description, mentions};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

pub fn emit(description: &Description, names: &Names, errors: &[Diagnostic]) -> TokenStream {
    let mut errors = errors.iter().map(compile_error);
    if !description.generics.params.is_empty() {
        return errors.collect();
    }
    // The first error is the value of a `const`. rustc neither checks a length against that nor evaluates
    // code that names it, so even a `const` assertion about the game stays quiet.
    let first = errors.next();
    let value = quote!(match [(); __ERROR] {
        [] => loop {},
    });
    let bodies = description.clauses.moves.iter().map(|choice| choice.body.to_token_stream()).collect();
    let splits = mentions(bodies, &["split".into()])
        && !description.clauses.helpers.iter().any(|helper| helper.sig.ident == "split");
    let from_str = from_str::stand_in(description, names, &value);
    let api = items::emit(description, names, &Contents::Broken { value, splits });
    let api = hygiene::sealed(&names.krate, quote!(#api #from_str));
    quote! {
        const _: () = {
            const __ERROR: ::core::primitive::usize = #first;
            #(#errors)*
            #api
        };
    }
}
