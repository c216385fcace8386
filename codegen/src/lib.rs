//! What the `#[game]` attribute of [foregone](https://docs.rs/foregone) expands to.
//!
//! This crate is internal: nothing in it is stable. Depend on `foregone`.

extern crate proc_macro;

mod api;
mod expand;
mod game;
mod module;
mod native;
mod rules;
mod tables;
mod tokens;

#[doc(hidden)]
pub use expand::expand;
