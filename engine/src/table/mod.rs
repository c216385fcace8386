//! How values lie in bytes.
//!
//! [`RawTable`] knows no game. `format` lays it out with a header, `plain` and `small` write its two layouts, and
//! `saved` opens a file.

mod cell_store;
mod format;
#[cfg(feature = "alloc")]
mod plain;
mod raw;
pub mod saved;
#[cfg(feature = "alloc")]
mod small;

pub use crate::space::{Axis, Column, Index};
pub use cell_store::Values;
#[cfg(feature = "alloc")]
pub use format::{Encoded, Identity};
pub use raw::{RawTable, Scan};
