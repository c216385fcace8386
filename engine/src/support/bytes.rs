//! The bytes that tables are kept in, and numbers read from them at any alignment.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;

/// Bytes that are either compiled in or owned. Unlike `Cow`, it exists without `alloc`.
#[derive(Debug, Clone)]
pub enum Bytes {
    Static(&'static [u8]),
    #[cfg(feature = "alloc")]
    Owned(Vec<u8>),
}

impl Bytes {
    #[inline(always)]
    pub const fn as_slice(&self) -> &[u8] {
        match self {
            Self::Static(bytes) => bytes,
            #[cfg(feature = "alloc")]
            Self::Owned(bytes) => bytes.as_slice(),
        }
    }

    /// The bytes as words of eight.
    #[inline(always)]
    pub const fn words(&self) -> &[[u8; 8]] {
        self.as_slice().as_chunks().0
    }

    /// Splits off the first `size` bytes. Of owned bytes the smaller part is copied; `None` if memory runs out.
    pub fn take_front(&mut self, size: usize) -> Option<Self> {
        match self {
            Self::Static(bytes) => bytes.split_off(..size).map(Self::Static),
            #[cfg(feature = "alloc")]
            Self::Owned(bytes) => {
                let (front, back) = bytes.split_at(size);
                let is_front_smaller = front.len() < back.len();
                let smaller = if is_front_smaller { front } else { back };
                let mut copy = crate::support::memory::copy(smaller).ok()?;
                if is_front_smaller {
                    bytes.drain(..size);
                } else {
                    bytes.truncate(size);
                    bytes.shrink_to_fit();
                    core::mem::swap(bytes, &mut copy);
                }
                Some(Self::Owned(copy))
            }
        }
    }

    /// `words`, each in eight little-endian bytes.
    #[cfg(feature = "alloc")]
    pub fn of_words(words: &[i64]) -> Self {
        let mut bytes = alloc::vec::Vec::new();
        for word in words {
            bytes.extend_from_slice(&word.to_le_bytes());
        }
        Self::Owned(bytes)
    }
}

/// The little-endian number in the `size` bytes from `at`. Bytes past the end count as zero.
#[inline]
pub const fn number(bytes: &[u8], at: usize, size: usize) -> u64 {
    let mut number = 0;
    let mut left = size;
    while left > 0 {
        left -= 1;
        number <<= 8;
        if at + left < bytes.len() {
            number |= bytes[at + left] as u64;
        }
    }
    number
}

/// A game's params, as `params::Encoder` lays them out. They are read from bytes, since a saved table's lie at
/// any address.
#[derive(Debug, Clone, Copy)]
pub struct Row<'a>(pub &'a [[u8; 8]]);

impl Row<'_> {
    /// The word at `index`, or 0 past the end.
    #[inline(always)]
    pub const fn at(self, index: usize) -> i64 {
        if index < self.0.len() { i64::from_le_bytes(self.0[index]) } else { 0 }
    }

    /// All the words.
    #[cfg(feature = "alloc")]
    pub fn to_vec(self) -> Vec<i64> {
        crate::support::lists::tabulate(self.0.len(), &mut |index| self.at(index))
    }
}
