//! The solved tables as Rust: one byte string each, in one `static`.

use crate::names::{Names, count, number};
use crate::solution::Solution;
use foregone_engine::table::{Axis, Column, Export, ExportedIndex};
use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

/// Defines `__TABLE` and `__GRUNDY`, as far as the game has them.
pub fn emit(names: &Names, solution: &Solution) -> TokenStream {
    let tables = [("TABLE", "Table", &solution.outcomes), ("GRUNDY", "GrundyTable", &solution.grundy)];
    let tables = tables
        .into_iter()
        .filter_map(|(name, ty, export)| Some(table(names, solution, name, ty, export.as_ref()?)));
    let params = solution.params.iter().map(|&value| number(value));
    quote! {
        const __PARAMS: &[::core::primitive::i64] = &[#(#params),*];
        #(#tables)*
    }
}

fn table(names: &Names, solution: &Solution, name: &str, ty: &str, export: &Export) -> TokenStream {
    let Names { krate, game, .. } = names;
    let (bytes_name, name, ty) =
        (format_ident!("__{name}_BYTES"), format_ident!("__{name}"), format_ident!("{ty}"));
    let (bytes, size, cells_size) =
        (Literal::byte_string(&export.bytes), count(export.bytes.len()), count(export.count * export.width));
    let (width, len) = (count(export.width), count(solution.len));
    let index = match &export.index {
        ExportedIndex::Grid(axes) => {
            let axes = axes.iter().map(|&Axis { min, size }| {
                let (min, size) = (number(min), Literal::u64_unsuffixed(size));
                quote!(__foregone::Axis { min: #min, size: #size })
            });
            quote!(__foregone::Index::Grid(__foregone::Store::Static(&[#(#axes),*])))
        }
        ExportedIndex::Sorted { columns, record_bits } => {
            let columns = columns.iter().map(|&Column { min, offset, bits }| {
                let (min, offset, bits) = (number(min), count(offset), Literal::u32_unsuffixed(bits));
                quote!(__foregone::Column { min: #min, offset: #offset, bits: #bits })
            });
            let record_bits = Literal::u64_unsuffixed(*record_bits);
            quote! {
                __foregone::Index::Sorted {
                    columns: __foregone::Store::Static(&[#(#columns),*]),
                    record_bits: #record_bits,
                    count: #len,
                    words: __foregone::Words::Static(#bytes_name.0.split_at(#cells_size).1),
                }
            }
        }
    };
    quote! {
        static #bytes_name: __foregone::Aligned<#size> = __foregone::Aligned(*#bytes);
        const #name: &#krate::#ty<#game> = &#krate::#ty::__new(__foregone::RawTable {
            index: #index,
            cells: __foregone::Cells::Static { bytes: #bytes_name.0.split_at(#cells_size).0, width: #width },
            len: #len,
            params: __foregone::Store::Static(__PARAMS),
        });
    }
}
