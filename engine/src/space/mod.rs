//! Which positions exist, and what each one's number is.
//!
//! A position's *place* is its number in ascending order. [`Index`] finds it for every lookup; `build` lists the
//! positions for the solvers.

mod axes;
#[cfg(feature = "alloc")]
pub mod build;
mod index;
mod records;
mod small;
pub mod symmetry;

pub use axes::Axis;
pub use index::Index;
pub use records::{Column, Records, Words};
pub use small::{Digits, Extent, STREAM_PREFIX, SmallIndex};
