//! Tokens that point at what the user wrote: their docs, their moves and their mistakes.

use super::names::{distinct, generated};
use super::template::tokens;
use foregone_rules::diagnostic::Diagnostic;
use foregone_rules::lists::List;
use foregone_rules::syntax::Move;
use proc_macro2::{Delimiter, Group, Literal, TokenStream};

/// The user's doc comments, or else `fallback`.
pub fn docs(written: &[syn::Attribute], fallback: &str) -> TokenStream {
    if written.is_empty() { code!(#[doc = #fallback]) } else { code!(#written) }
}

/// The variant of `choice` under the path `owner`, with each of its fields followed by `: value(n)`.
pub fn variant(
    owner: &TokenStream,
    choice: &Move,
    value: &mut dyn FnMut(usize) -> TokenStream,
) -> TokenStream {
    let name = generated(&choice.name);
    let names = choice.field_names();
    let fields = distinct(&names, |name| *name).enumerated(|at, name| {
        let field = generated(name);
        let value = value(at);
        code!(#field: #value)
    });
    if choice.binders.is_empty() { code!(#owner::#name) } else { code!(#owner::#name { #(#fields),* }) }
}

/// The path has the span of the error's first token and the braces that of its last, so rustc underlines all between.
pub fn compile_error(error: &Diagnostic) -> TokenStream {
    let mut message = Literal::string(&error.message);
    message.set_span(error.location.last);
    let mut braces = Group::new(Delimiter::Brace, tokens(&message));
    braces.set_span(error.location.last);
    code_at!(error.location.first=> ::core::compile_error! #braces)
}
