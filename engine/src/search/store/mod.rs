//! Where a search keeps positions. Each is known by its whole key, never by a hash.

mod cache;
mod keys;
mod register;
mod shared;

pub use cache::{Cache, Entry};
pub use keys::{Packer, are_same, hash};
pub use register::Register;
pub use shared::{Word, together};

use crate::model::failure::{Problem, Stop};
use crate::search::Result;
use alloc::vec::Vec;

/// Makes room for `more` items, in small steps and in about `room` bytes at the most.
#[inline(always)]
pub fn grow_within<T>(items: &mut Vec<T>, more: usize, room: u64) -> Result<()> {
    if items.capacity() - items.len() >= more { Ok(()) } else { grow(items, more, room) }
}

#[cold]
fn grow<T>(items: &mut Vec<T>, more: usize, room: u64) -> Result<()> {
    let len = (items.len() + more) as u64;
    // Places in these lists are `u32`s.
    if len > room / size_of::<T>() as u64 || len > 1 << 31 {
        return Err(Stop::Memory.into());
    }
    match items.try_reserve_exact(16 * more + items.len() / 8) {
        Ok(()) => Ok(()),
        Err(_) => Err(Problem::OutOfMemory.into()),
    }
}
