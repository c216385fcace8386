//! What knows nothing of games: memory, threads, bytes, hashes and bit streams.

pub mod bytes;
pub mod checksum;
mod features;
#[cfg(feature = "alloc")]
pub(crate) mod hash;
#[cfg(feature = "alloc")]
pub mod lists;
#[cfg(feature = "alloc")]
pub mod memory;
pub mod stream;
#[cfg(feature = "alloc")]
pub(crate) mod threads;

/// A size of 2 to the power `exponent`, or of a quarter of the address space if that is less.
pub const fn capped_power(exponent: u32) -> usize {
    1 << if exponent < usize::BITS - 2 { exponent } else { usize::BITS - 2 }
}
