//! What the `#[game]` attribute of [foregone](https://docs.rs/foregone) expands to.
//!
//! This crate is internal: nothing in it is stable. Depend on `foregone`.

extern crate proc_macro;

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

#[doc(hidden)]
pub use expand::expand;
