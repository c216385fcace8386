//! What knows nothing of games: memory, threads, bytes, the checksum and bit streams.

pub mod bytes;
pub mod checksum;
mod features;
#[cfg(feature = "alloc")]
pub mod lists;
#[cfg(feature = "alloc")]
pub mod memory;
#[cfg(feature = "alloc")]
pub(crate) mod parallel;
pub mod stream;
#[cfg(feature = "alloc")]
pub(crate) mod threads;
