//! The solved tables as Rust: the bytes of each in one `static`, which the engine reads.

use crate::tokens::names::{Names, count};
use crate::tokens::vocabulary::Vocabulary;
use foregone_engine::model::rules::ValueKind;
use foregone_engine::table::Encoded;
use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};
use std::path::Path;

/// One table that is to be compiled in.
pub struct Compiled {
    pub kind: ValueKind,
    pub source: Source,
}

/// Where the bytes of a table come from.
pub enum Source {
    Solved(Encoded),
    /// A file that has been checked, with its [head](Encoded::head).
    File {
        path: String,
        head: Vec<u8>,
    },
}

/// Defines `__TABLE` and `__GRUNDY`, as far as the game has them.
pub fn emit(names: &Names, tables: &[Compiled]) -> TokenStream {
    tables.iter().map(|compiled| table(names, compiled)).collect()
}

fn table(Names { krate, game, .. }: &Names, compiled: &Compiled) -> TokenStream {
    let Vocabulary { constant, table, .. } = Vocabulary::of(compiled.kind);
    let name = format_ident!("__{constant}");
    let ty = format_ident!("{table}");
    let body_name = format_ident!("{name}_BYTES");
    let (head, item, body) = match &compiled.source {
        Source::Solved(encoded) => {
            let body = Literal::byte_string(encoded.body());
            let size = count(encoded.body().len());
            let item = quote!(static #body_name: __foregone::Aligned<#size> = __foregone::Aligned(*#body););
            (encoded.head(), item, quote!(&#body_name.0))
        }
        Source::File { path, head } => {
            let file = included(path);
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

/// The bytes of the file at `path`, by a macro that makes Cargo track it.
fn included(path: &str) -> TokenStream {
    if Path::new(path).is_absolute() {
        quote!(::core::include_bytes!(#path))
    } else {
        quote!(::core::include_bytes!(::core::concat!(::core::env!("CARGO_MANIFEST_DIR"), "/", #path)))
    }
}
