//! The solved tables as Rust: the bytes of each in one `static`, which the engine reads.

use crate::tokens::names::{Names, ident};
use crate::tokens::vocabulary::Vocabulary;
use foregone_engine::model::rules::ValueKind;
use foregone_engine::table::Encoded;
use foregone_rules::lists::List;
use proc_macro2::{Literal, TokenStream};
use quote::format_ident;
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
pub fn emit(names: &Names, tables: &[Compiled]) -> Vec<TokenStream> {
    tables.mapped(|compiled| table(names, compiled))
}

fn table(Names { krate, game, .. }: &Names, compiled: &Compiled) -> TokenStream {
    let Vocabulary { constant, table, .. } = Vocabulary::of(compiled.kind);
    let name = format_ident!("__{constant}");
    let ty = ident(table);
    let body_name = format_ident!("{name}_BYTES");
    let (head, item, body) = match &compiled.source {
        Source::Solved(encoded) => {
            let body = Literal::byte_string(encoded.body());
            let size = encoded.body().len();
            let item = code!(static #body_name: __foregone::Aligned<#size> = __foregone::Aligned(*#body););
            (encoded.head(), item, code!(&#body_name.0))
        }
        Source::File { path, head } => {
            let file = included(path);
            let head_size = head.len();
            let item = code!(static #body_name: &[::core::primitive::u8] = #file;);
            (head.as_slice(), item, code!(#body_name.split_at(#head_size).1))
        }
    };
    let head = Literal::byte_string(head);
    code! {
        #item
        const #name: &#krate::#ty<#game> = &#krate::#ty::__new(__foregone::RawTable::compiled(#head, #body));
    }
}

/// The bytes of the file at `path`, by a macro that makes Cargo track it.
fn included(path: &str) -> TokenStream {
    if Path::new(path).is_absolute() {
        code!(::core::include_bytes!(#path))
    } else {
        code!(::core::include_bytes!(::core::concat!(::core::env!("CARGO_MANIFEST_DIR"), "/", #path)))
    }
}
