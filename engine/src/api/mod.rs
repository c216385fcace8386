//! What users and emitted code see.

pub mod emitted;
pub(crate) mod game;
pub mod native;
#[cfg(feature = "alloc")]
pub(crate) mod referee;
#[cfg(feature = "alloc")]
pub(crate) mod solver;
pub(crate) mod tables;
