//! The `#[game]` attribute of [foregone](https://docs.rs/foregone).
//!
//! This crate is internal: depend on `foregone`, which re-exports the attribute and documents it.

mod api;
mod assertions;
mod bytecode;
mod code;
mod conversions;
mod declarations;
mod draws;
mod emitted;
mod expand;
mod fallback;
mod flow;
mod from_str;
mod hygiene;
mod lookups;
mod module;
mod names;
mod native;
mod pointer_width;
mod saved;
mod solution;
mod stack;
mod symmetry;
mod tables;
mod types;
mod values;

// Documented where `foregone` re-exports it, so that the examples there can be run.
#[allow(missing_docs)]
#[proc_macro_attribute]
pub fn game(attribute: proc_macro::TokenStream, item: proc_macro::TokenStream) -> proc_macro::TokenStream {
    expand::expand(attribute.into(), item.into()).into()
}
