//! Which positions exist, and what each one's number is.
//!
//! A position's *place* is its number in ascending order. [`Index`] finds it for every lookup; `build` lists the
//! positions for the solvers, as `keys` where they are not a grid.

#[cfg(feature = "alloc")]
mod bounds;
#[cfg(feature = "alloc")]
pub(crate) mod build;
mod index;
#[cfg(feature = "alloc")]
pub(crate) mod keys;
#[cfg(feature = "alloc")]
pub mod symmetry;

#[cfg(feature = "alloc")]
pub use bounds::Bounds;
pub use index::{Axis, Column, Digits, Extent, Index, Records, STREAM_PREFIX, SmallIndex, Words};
