//! How values are kept and read.
//!
//! [`RawTable`] knows no game, and is what `format` lays out as bytes. [`GameTable`] adds a game's rules and a
//! kind of value, and each public table is a thin front on it.

mod chance_table;
mod format;
mod game_table;
mod grundy_table;
mod outcome_table;
#[cfg(feature = "alloc")]
mod plain;
mod raw;
pub mod saved;
mod score_table;
mod shared;
#[cfg(feature = "alloc")]
mod small;
mod values;

pub use crate::space::{Axis, Column, Index};
pub use chance_table::{ChanceTable, DrawnValues, MoveResult};
#[cfg(feature = "alloc")]
pub use format::{Encoded, Identity};
pub use game_table::{Available, GameTable};
pub use grundy_table::{GrundyTable, Parts};
pub use outcome_table::Table;
pub use raw::{RawTable, Scan};
pub use score_table::ScoreTable;
pub use values::Values;
