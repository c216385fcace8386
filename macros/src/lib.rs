//! The `#[game]` attribute of [foregone](https://docs.rs/foregone).
//!
//! This crate is internal: depend on `foregone`, which re-exports the attribute and documents it.

// Documented where `foregone` re-exports it, so that the examples there can be run.
#[allow(missing_docs)]
#[proc_macro_attribute]
pub fn game(attribute: proc_macro::TokenStream, item: proc_macro::TokenStream) -> proc_macro::TokenStream {
    foregone_codegen::expand(attribute.into(), item.into()).into()
}
