//! Fields of the types `usize` and `isize`. The macro cannot know the target, so emitted code checks that they fit.

use foregone_engine::model::layout::{IntType, Layout};
use foregone_engine::model::schema::Schema;
use foregone_engine::table::RawTable;
use foregone_rules::lists::List;
use proc_macro2::TokenStream;
use quote::format_ident;

const TYPES: [&str; 2] = ["usize", "isize"];

/// The slots whose type is called `name`, each with that type.
fn slots_of(schema: &Schema, name: &str) -> Vec<(usize, IntType)> {
    let mut slots = Vec::new();
    for (slot, leaf) in schema.leaves().iter().enumerate() {
        if let Layout::Int(ty) = leaf
            && ty.name == name
        {
            slots.push((slot, *ty));
        }
    }
    slots
}

/// Whether any field depends on the target.
pub fn matters(schema: &Schema) -> bool {
    TYPES.any(|name| !slots_of(schema, name).is_empty())
}

/// What follows a `Result` of the `Status` of `position`, to make it a fault if a value does not fit.
pub fn check(schema: &Schema) -> Option<TokenStream> {
    if !matters(schema) {
        return None;
    }
    let values = |name| {
        slots_of(schema, name).mapped(|(slot, ty)| {
            let zero = ty.slot(0).unwrap_or(0);
            code!((#slot, #zero))
        })
    };
    let unsigned = values("usize");
    let signed = values("isize");
    Some(
        code!(.and_then(|status| __foregone::pointer_width::checked(status, position, &[#(#unsigned),*], &[#(#signed),*]))),
    )
}

/// Assertions that every position of a `const` table fits.
pub fn assertions(schema: &Schema, table: &RawTable) -> TokenStream {
    let mut assertions = TokenStream::new();
    for name in &TYPES {
        let test = format_ident!("is_{name}");
        for &value in &extremes(schema, table, &slots_of(schema, name)) {
            if i16::try_from(value).is_ok() {
                continue;
            }
            let message = format!(
                "the table of `{}` holds {value}, which does not fit `{name}` on this target; declare the field with 64 bits",
                schema.name
            );
            let value = value as i64;
            assertions.extend(code!(
                const _: () = ::core::assert!(__foregone::pointer_width::#test(#value), #message);
            ));
        }
    }
    assertions
}

/// The least and the greatest value that `slots` have in the table.
fn extremes(schema: &Schema, table: &RawTable, slots: &[(usize, IntType)]) -> [i128; 2] {
    let mut least = 0;
    let mut greatest = 0;
    let mut position = vec![0; schema.width()];
    let mut scan = table.scan();
    let mut next = 0;
    while !slots.is_empty()
        && let Some(place) = scan.seek(next, &mut position)
    {
        for &(slot, ty) in slots {
            least = ty.value(position[slot]).min(least);
            greatest = ty.value(position[slot]).max(greatest);
        }
        next = place + 1;
    }
    [least, greatest]
}
