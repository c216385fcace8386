//! What a faulty game expands to: its errors, and stand-ins so that its users add none of their own.

use super::from_str;
use super::items::{self, Contents};
use crate::tokens::hygiene;
use crate::tokens::names::Names;
use crate::tokens::template::tokens;
use crate::tokens::written::compile_error;
use foregone_rules::diagnostic::Diagnostic;
use foregone_rules::lists::List;
use foregone_rules::syntax::Description;
use foregone_rules::tokens::mentions;
use proc_macro2::TokenStream;

pub fn emit(description: &Description, names: &Names, errors: &[Diagnostic]) -> TokenStream {
    let errors = errors.mapped(compile_error);
    if !description.generics.params.is_empty() {
        return tokens(&errors);
    }
    // The first error is the value of a `const`. rustc neither checks a length against that nor evaluates
    // code that names it, so even a `const` assertion about the game stays quiet.
    let (first, errors) = errors.split_at(1);
    let value = code!(match [(); __ERROR] {
        [] => loop {},
    });
    let splits = description.clauses.moves.any(|choice| mentions(tokens(&choice.body), &["split"]))
        && !description.clauses.helpers.any(|helper| helper.sig.ident == "split");
    let from_str = from_str::stand_in(description, names, &value);
    let api = items::emit(description, names, &Contents::Broken { value, splits });
    let api = hygiene::sealed(&names.krate, code!(#api #from_str));
    code! {
        const _: () = {
            const __ERROR: ::core::primitive::usize = #first;
            #errors
            #api
        };
    }
}
