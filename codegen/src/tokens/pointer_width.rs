//! Fields of the types `usize` and `isize`. The macro cannot know the target, so emitted code checks that they fit.

use super::names::{count, number};
use foregone_engine::model::schema::Schema;
use foregone_engine::table::RawTable;
use foregone_rules::types::Layout;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

const TYPES: [&str; 2] = ["usize", "isize"];

/// The slots whose type is called `name`.
fn slots_of(schema: &Schema, name: &str) -> Vec<usize> {
    let leaves = schema.leaves().into_iter().enumerate();
    leaves
        .filter(|(_, leaf)| matches!(leaf, Layout::Int(ty) if ty.name == name))
        .map(|(slot, _)| slot)
        .collect()
}

/// Whether any field depends on the target.
pub fn matters(schema: &Schema) -> bool {
    TYPES.iter().any(|name| !slots_of(schema, name).is_empty())
}

/// What follows a `Result` of the `Status` of `position`, to make it a fault if a value does not fit.
pub fn check(schema: &Schema) -> Option<TokenStream> {
    let [unsigned, signed] = TYPES.map(|name| slots_of(schema, name).into_iter().map(count));
    matters(schema).then(|| {
        quote!(.and_then(|status| __foregone::pointer_width::checked(status, position, &[#(#unsigned),*], &[#(#signed),*])))
    })
}

/// Assertions that every position of a `const` table fits.
pub fn assertions(schema: &Schema, table: &RawTable) -> TokenStream {
    let mut assertions = TokenStream::new();
    for name in TYPES {
        let test = format_ident!("is_{name}");
        for value in extremes(schema, table, &slots_of(schema, name)) {
            let message = format!(
                "the table of `{}` holds {value}, which does not fit `{name}` on this target; declare the field with 64 bits",
                schema.name
            );
            let value = number(value);
            assertions.extend(quote!(
                const _: () = ::core::assert!(__foregone::pointer_width::#test(#value), #message);
            ));
        }
    }
    assertions
}

/// The least and the greatest value that `slots` have in the table, as far as some target lacks room for them.
fn extremes(schema: &Schema, table: &RawTable, slots: &[usize]) -> impl Iterator<Item = i64> {
    let mut least = 0;
    let mut greatest = 0;
    let mut position = vec![0; schema.width()];
    let mut scan = table.scan();
    let mut next = 0;
    while !slots.is_empty()
        && let Some(place) = scan.seek(next, &mut position)
    {
        for &slot in slots {
            least = position[slot].min(least);
            greatest = position[slot].max(greatest);
        }
        next = place + 1;
    }
    [least, greatest].into_iter().filter(|&value| i16::try_from(value).is_err())
}
