//! What a faulty game expands to: its errors, and stand-ins so that its users add none of their own.

use crate::api::{self, Contents};
use crate::names::Names;
use crate::{from_str, hygiene};
use foregone_rules::diagnostic::Diagnostic;
use foregone_rules::syntax::{Description, mentions};
use proc_macro2::{Delimiter, Group, Literal, TokenStream};
use quote::{ToTokens, quote, quote_spanned};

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
    let api = api::emit(description, names, &Contents::Broken { value, splits });
    let api = hygiene::sealed(&names.krate, quote!(#api #from_str));
    quote! {
        const _: () = {
            const __ERROR: ::core::primitive::usize = #first;
            #(#errors)*
            #api
        };
    }
}

/// The path has the span of the error's first token and the braces that of its last, so rustc underlines all between.
pub fn compile_error(error: &Diagnostic) -> TokenStream {
    let mut message = Literal::string(&error.message);
    message.set_span(error.location.last);
    let mut braces = Group::new(Delimiter::Brace, message.into_token_stream());
    braces.set_span(error.location.last);
    quote_spanned!(error.location.first=> ::core::compile_error! #braces)
}
