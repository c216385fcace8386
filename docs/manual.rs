//! The pages of the manual, whose Rust examples run as doctests.

#![cfg(doctest)]

#[doc = include_str!("../README.md")]
mod readme {}

#[doc = include_str!("../core/README.md")]
mod packaged_readme {}

#[doc = include_str!("../docs/native.md")]
mod native {}

#[doc = include_str!("../docs/tutorial.md")]
mod tutorial {}

#[doc = include_str!("../docs/symmetry.md")]
mod symmetry {}

#[doc = include_str!("../docs/saved.md")]
mod saved {}

#[doc = include_str!("../docs/scores.md")]
mod scores {}

#[doc = include_str!("../docs/chance.md")]
mod chance {}

#[doc = include_str!("../docs/boards.md")]
mod boards {}

#[doc = include_str!("../docs/search.md")]
mod search {}
