//! The solved tables as Rust: the bytes of each in one `static`, which the engine reads.

use crate::names::{Names, count};
use crate::saved;
use crate::solution::{Compiled, Solution, Source};
use foregone_engine::model::rules::ValueKind;
use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

/// Defines `__TABLE` and `__GRUNDY`, as far as the game has them.
pub fn emit(names: &Names, solution: &Solution) -> TokenStream {
    solution.tables.iter().map(|compiled| table(names, compiled)).collect()
}

fn table(Names { krate, game, .. }: &Names, compiled: &Compiled) -> TokenStream {
    let name =
        if compiled.kind == ValueKind::Grundy { format_ident!("__GRUNDY") } else { format_ident!("__TABLE") };
    let ty = match compiled.kind {
        ValueKind::Outcome => quote!(Table),
        ValueKind::Grundy => quote!(GrundyTable),
        ValueKind::Score => quote!(ScoreTable),
        ValueKind::Probability | ValueKind::ExpectedScore => quote!(ChanceTable),
    };
    let body_name = format_ident!("{name}_BYTES");
    let (head, item, body) = match &compiled.source {
        Source::Solved(encoded) => {
            let body = Literal::byte_string(encoded.body());
            let size = count(encoded.body().len());
            let item = quote!(static #body_name: __foregone::Aligned<#size> = __foregone::Aligned(*#body););
            (encoded.head(), item, quote!(&#body_name.0))
        }
        Source::File { path, head } => {
            let file = saved::included(path);
            let head_size = count(head.len());
            let item = quote!(static #body_name: &[::core::primitive::u8] = #file;);
            (head.as_slice(), item, quote!(#body_name.split_at(#head_size).1))
        }
    };
    let head = Literal::byte_string(head);
    quote! {
        #item
        const #name: &#krate::#ty<#game> = &#krate::#ty::__new(__foregone::RawTable::compiled(#head, #body));
    }
}
