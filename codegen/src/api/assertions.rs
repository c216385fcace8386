//! Has rustc confirm what the macro took for granted: the values of constants, and the discriminants of enums.

use crate::tokens::names::number;
use crate::tokens::types::{Literals, own_path};
use foregone_rules::diagnostic::plain;
use foregone_rules::game::{Discriminants, Game, ModuleConstant};
use proc_macro2::{Literal, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};

pub fn emit(game: &Game) -> TokenStream {
    let constants = game.constants.iter().map(|constant| same_constant(game, constant));
    constants.chain(game.discriminants.iter().map(|numbers| same_discriminants(game, numbers))).collect()
}

fn assertion(holds: &TokenStream, message: &str, at: Span) -> TokenStream {
    let panic = quote_spanned!(Span::call_site().located_at(at)=> ::core::panic!(#message));
    quote!(const _: () = if !(#holds) { #panic };)
}

fn same_constant(game: &Game, ModuleConstant { owner, name, ty, value }: &ModuleConstant) -> TokenStream {
    // A `const` can match bytes, but not a string.
    let mut guards = Vec::new();
    let mut text = |bytes: Vec<u8>| {
        let variable = format_ident!("__text_{}", guards.len());
        let bytes = Literal::byte_string(&bytes);
        guards.push(quote!(::core::matches!(#variable.as_bytes(), #bytes)));
        quote!(#variable)
    };
    let namer = |name: &str| own_path(game, name);
    let pattern = Literals { game, namer: &namer, text: &mut text, borrow: TokenStream::new() }.of(ty, value);
    let message = format!(
        "rustc gives `{}` another value than the rules do, where every integer is a checked `i64`; write the value out, or mask what `!` and `<<` give",
        plain(name)
    );
    let owner = owner.iter();
    assertion(
        &quote!(match #(#owner::)* #name { #pattern => true #(&& #guards)*, _ => false }),
        &message,
        name.span(),
    )
}

fn same_discriminants(
    game: &Game,
    Discriminants { name, numbers, is_assumed, location }: &Discriminants,
) -> TokenStream {
    let path = own_path(game, name);
    let variants = game.enums.iter().filter(|known| known.name == *name).flat_map(|known| &known.variants);
    let tests = variants.zip(numbers).map(|(variant, &expected)| {
        let expected = number(expected);
        quote!(#path::#variant as ::core::primitive::i64 == #expected)
    });
    let message = if *is_assumed {
        format!(
            "`as` takes each variant of `{name}` to be its place in `#[values]` or `#[turn]`, but its discriminant differs; list all the variants as they are declared, or put `{name}` with the game in a `#[game]` module"
        )
    } else {
        format!(
            "rustc gives a variant of `{name}` another discriminant than the rules do; write the numbers out"
        )
    };
    assertion(&quote!(#(#tests)&&*), &message, location.first)
}
