//! The classes of a game's positions: their least members for the solvers, and the proof that members are alike.

mod behaviour;
mod check;
mod class;
mod folder;

pub(crate) use check::{check_affordable, check_table, explain_failure, is_proved};
pub use folder::Folder;
