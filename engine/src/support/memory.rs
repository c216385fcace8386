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
    if items.try_reserve(more).is_ok() { Ok(()) } else { Err(OutOfMemory) }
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
    try_for_size(len.saturating_mul(size_of::<T>()))?;
    Ok(alloc::vec![T::default(); len])
}

/// Fails unless this many bytes can be had.
pub fn try_for_size(bytes: usize) -> Result<(), OutOfMemory> {
    drop(core::hint::black_box(with_capacity::<u8>(bytes)?));
    Ok(())
}

/// What `item` gives for each number below `len`. It is compiled once for each `T`, whatever the closure.
#[inline]
pub fn tabulate<T>(len: usize, item: &mut dyn FnMut(usize) -> T) -> Result<Vec<T>, OutOfMemory> {
    let mut items = with_capacity(len)?;
    for number in 0..len {
        items.push(item(number));
    }
    Ok(items)
}

/// A copy of `items`, with no room to spare.
pub fn copy<T: Copy>(items: &[T]) -> Result<Vec<T>, OutOfMemory> {
    let mut copy = with_capacity(items.len())?;
    copy.extend_from_slice(items);
    Ok(copy)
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
