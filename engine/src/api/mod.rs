//! What users and emitted code see.

pub mod emitted;
pub(crate) mod game;
pub mod native;
#[cfg(feature = "alloc")]
pub(crate) mod referee;
#[cfg(feature = "alloc")]
mod restart;
#[cfg(feature = "alloc")]
pub(crate) mod search;
#[cfg(feature = "alloc")]
pub(crate) mod solver;
pub mod tables;
