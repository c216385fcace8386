//! What the `#[game]` attribute of [foregone](https://docs.rs/foregone) expands to.
//!
//! This crate is internal: nothing in it is stable. Depend on `foregone`.

extern crate proc_macro;

#[macro_use]
mod tokens;
mod api;
mod expand;
mod game;
mod module;
mod native;
mod rules;
mod tables;

#[doc(hidden)]
pub use expand::expand;
