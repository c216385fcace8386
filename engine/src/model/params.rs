//! Lays params out as one row of `i64`s.
//!
//! Param number `n` is at index `n`; if it is a group, such as an array, that holds the index of its slots.
//! A list is stored as the index of its length, which its items follow.

use crate::support::bytes::Row;
#[cfg(feature = "alloc")]
use crate::{
    model::failure::{Failure, Problem},
    model::layout::Constant,
};
#[cfg(feature = "alloc")]
use alloc::vec::Vec;

/// Builds the row of one game's params, or compares them with a row.
pub struct Encoder<'a> {
    target: Target<'a>,
    /// How many slots have been handed out.
    len: usize,
}

enum Target<'a> {
    #[cfg(feature = "alloc")]
    Built(&'a mut Vec<i64>),
    Compared(Row<'a>),
}

/// Why a param was not stored.
pub enum Unstored {
    /// It is a variant that the rules do not know.
    Unlisted,
    OutOfMemory,
    /// The row that it is compared with has another value.
    Different,
}

/// A type that a param may have.
pub trait Param {
    /// Stores the value at `at`.
    fn store(&self, encoder: &mut Encoder<'_>, at: usize) -> Result<(), Unstored>;
}

impl Encoder<'_> {
    /// Lays out `params`.
    #[cfg(feature = "alloc")]
    pub fn encode(params: &[&dyn Param]) -> Result<Vec<i64>, Failure> {
        let mut row = alloc::vec![0; params.len()];
        let mut encoder = Encoder { target: Target::Built(&mut row), len: params.len() };
        for (at, param) in params.iter().enumerate() {
            param.store(&mut encoder, at).map_err(|unstored| match unstored {
                Unstored::Unlisted => {
                    Problem::Unsupported("is given a param with a variant that no field lists")
                }
                _ => Problem::OutOfMemory,
            })?;
        }
        Ok(row)
    }

    /// Whether laying out `params` would give `row`. It needs no allocator.
    #[inline]
    pub fn gives(params: &[&dyn Param], row: Row<'_>) -> bool {
        let mut encoder = Encoder { target: Target::Compared(row), len: params.len() };
        params.iter().enumerate().all(|(at, param)| param.store(&mut encoder, at).is_ok())
    }

    fn set(&mut self, at: usize, value: i64) -> Result<(), Unstored> {
        match &mut self.target {
            #[cfg(feature = "alloc")]
            Target::Built(row) => row[at] = value,
            Target::Compared(row) if row.at(at) == value => {}
            Target::Compared(_) => return Err(Unstored::Different),
        }
        Ok(())
    }

    /// Makes room for `size` slots, to which the slot `at` leads. Gives the index of the first.
    pub fn group(&mut self, at: usize, size: usize) -> Result<usize, Unstored> {
        let first = self.len;
        self.len = first.checked_add(size).ok_or(Unstored::OutOfMemory)?;
        #[cfg(feature = "alloc")]
        if let Target::Built(row) = &mut self.target {
            crate::support::memory::lengthen(row, self.len, 0).map_err(|_| Unstored::OutOfMemory)?;
        }
        self.set(at, first as i64)?;
        Ok(first)
    }

    /// The same for a list of `len` items of `size` slots each. Gives the index of the first item.
    pub fn list(&mut self, at: usize, len: usize, size: usize) -> Result<usize, Unstored> {
        let list = self.group(at, len.saturating_mul(size).saturating_add(1))?;
        self.set(list, len as i64)?;
        Ok(list + 1)
    }
}

macro_rules! scalars {
    ($($scalar:ty)*) => {$(
        impl Param for $scalar {
            fn store(&self, encoder: &mut Encoder<'_>, at: usize) -> Result<(), Unstored> {
                encoder.set(at, *self as i64)
            }
        }
    )*};
}
scalars!(bool u8 u16 u32 u64 usize i8 i16 i32 i64 isize);

impl<T: Param> Param for &[T] {
    fn store(&self, encoder: &mut Encoder<'_>, at: usize) -> Result<(), Unstored> {
        let first = encoder.list(at, self.len(), 1)?;
        for (number, item) in self.iter().enumerate() {
            item.store(encoder, first + number)?;
        }
        Ok(())
    }
}

impl Param for &str {
    fn store(&self, encoder: &mut Encoder<'_>, at: usize) -> Result<(), Unstored> {
        self.as_bytes().store(encoder, at)
    }
}

/// A param that emitted code stores itself, since its type is the user's own or holds one.
pub struct StoredBy<F: Fn(&mut Encoder<'_>, usize) -> Result<(), Unstored>>(pub F);

impl<F: Fn(&mut Encoder<'_>, usize) -> Result<(), Unstored>> Param for StoredBy<F> {
    fn store(&self, encoder: &mut Encoder<'_>, at: usize) -> Result<(), Unstored> {
        self.0(encoder, at)
    }
}

#[cfg(feature = "alloc")]
impl Param for Constant {
    fn store(&self, encoder: &mut Encoder<'_>, at: usize) -> Result<(), Unstored> {
        let mut slots = Vec::new();
        let first = match self {
            Self::Scalar(value) => return value.store(encoder, at),
            Self::Group(_) => {
                self.push_slots(&mut slots);
                encoder.group(at, slots.len())?
            }
            Self::List(items) => {
                for item in items {
                    item.push_slots(&mut slots);
                }
                encoder.list(at, items.len(), slots.len() / items.len().max(1))?
            }
        };
        for (offset, slot) in slots.iter().enumerate() {
            slot.store(encoder, first + offset)?;
        }
        Ok(())
    }
}

#[cfg(feature = "alloc")]
impl Constant {
    /// The row of params that holds `values`, one for each param.
    pub fn row<'a>(values: impl IntoIterator<Item = &'a Self>) -> Result<Vec<i64>, Failure> {
        let params: Vec<_> = values.into_iter().map(|value| value as &dyn Param).collect();
        Encoder::encode(&params)
    }
}
