//! Allocation that fails with an error instead of an abort.

use alloc::vec::Vec;

/// The system has refused an allocation.
#[derive(Debug, Clone, Copy)]
pub struct OutOfMemory;

/// Makes room for `more` items.
#[inline(always)]
pub fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<(), OutOfMemory> {
    if items.capacity() - items.len() >= more { Ok(()) } else { grow(items, more) }
}

#[cold]
fn grow<T>(items: &mut Vec<T>, more: usize) -> Result<(), OutOfMemory> {
    items.try_reserve(more).map_err(|_| OutOfMemory)
}

/// Appends `item`.
#[inline(always)]
pub fn push<T>(items: &mut Vec<T>, item: T) -> Result<(), OutOfMemory> {
    reserve(items, 1)?;
    items.push(item);
    Ok(())
}

/// An empty vector with room for `capacity` items.
pub fn with_capacity<T>(capacity: usize) -> Result<Vec<T>, OutOfMemory> {
    let mut items = Vec::new();
    grow(&mut items, capacity)?;
    Ok(items)
}

/// `len` zeroed integers, whose pages take no memory until they are written.
pub fn zeroed<T: Clone + Default>(len: usize) -> Result<Vec<T>, OutOfMemory> {
    // Safe Rust has no fallible zeroed allocation, so first ask for as much and give it back.
    drop(core::hint::black_box(with_capacity::<T>(len)?));
    Ok(alloc::vec![T::default(); len])
}

/// The items of `items`, whose number is known.
pub fn collect<T>(items: impl ExactSizeIterator<Item = T>) -> Result<Vec<T>, OutOfMemory> {
    let mut collected = with_capacity(items.len())?;
    for item in items {
        collected.push(item);
    }
    Ok(collected)
}

/// Appends copies of `value` until there are `len` items.
pub fn lengthen<T: Clone>(items: &mut Vec<T>, len: usize, value: T) -> Result<(), OutOfMemory> {
    reserve(items, len - items.len())?;
    items.resize(len, value);
    Ok(())
}

/// Appends copies of `more`.
#[inline]
pub fn extend<T: Copy>(items: &mut Vec<T>, more: &[T]) -> Result<(), OutOfMemory> {
    reserve(items, more.len())?;
    items.extend_from_slice(more);
    Ok(())
}

/// A capacity for at least `len` items that, unless it is small, is so large that allocators map it apart from their
/// heap. Its pages then go back to the system when it is freed, and those never written cost nothing.
pub fn apart<T>(len: usize) -> usize {
    const SMALL: u64 = 1 << 20;
    const MAPPED: u64 = 33 << 20;
    if (len as u64) < SMALL / size_of::<T>() as u64 || usize::BITS < 64 {
        len
    } else {
        len.max(MAPPED as usize / size_of::<T>())
    }
}

/// [`reserve`] for one of the few vectors that hold most of a game. See [`apart`].
pub fn reserve_apart<T>(items: &mut Vec<T>, more: usize) -> Result<(), OutOfMemory> {
    reserve(items, apart::<T>(items.len() + more) - items.len())
}
