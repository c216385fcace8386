//! Lays params out as one row of `i64`s.
//!
//! Param number `n` is at index `n`; if it is a group, such as an array, that holds the index of its slots.
//! A list is stored as the index of its length, which its items follow.

use crate::failure::{Failure, Problem};
use crate::layout::Constant;
use crate::memory;
use alloc::vec::Vec;

/// Builds the row of one game's params.
#[derive(Debug)]
pub struct Encoder {
    row: Vec<i64>,
}

/// A type that a param may have.
pub trait Param {
    /// Stores the value at `at`.
    fn store(&self, encoder: &mut Encoder, at: usize) -> Result<(), Failure>;
}

impl Encoder {
    /// Lays out `params`, each given with its name.
    pub fn encode(params: &[(&str, &dyn Param)]) -> Result<Vec<i64>, Failure> {
        let mut encoder = Self { row: alloc::vec![0; params.len()] };
        for (at, (name, param)) in params.iter().enumerate() {
            param.store(&mut encoder, at).map_err(|mut failure| {
                if let Problem::HugeParam(culprit) = &mut failure.0.problem {
                    *culprit = (*name).into();
                }
                failure
            })?;
        }
        Ok(encoder.row)
    }

    /// Makes room for `size` slots, to which the slot `at` leads. Gives the index of the first.
    pub fn group(&mut self, at: usize, size: usize) -> Result<usize, Failure> {
        let first = self.row.len();
        memory::reserve(&mut self.row, size)?;
        self.row.resize(first + size, 0);
        self.row[at] = first as i64;
        Ok(first)
    }

    /// The same for a list of `len` items of `size` slots each. Gives the index of the first item.
    pub fn list(&mut self, at: usize, len: usize, size: usize) -> Result<usize, Failure> {
        let list = self.group(at, len.saturating_mul(size).saturating_add(1))?;
        self.row[list] = len as i64;
        Ok(list + 1)
    }
}

macro_rules! scalars {
    ($($scalar:ty)*) => {$(
        impl Param for $scalar {
            fn store(&self, encoder: &mut Encoder, at: usize) -> Result<(), Failure> {
                encoder.row[at] = i64::try_from(*self).map_err(|_| Problem::HugeParam(Default::default()))?;
                Ok(())
            }
        }
    )*};
}
scalars!(bool u8 u16 u32 u64 usize i8 i16 i32 i64 isize);

impl<T: Param> Param for &[T] {
    fn store(&self, encoder: &mut Encoder, at: usize) -> Result<(), Failure> {
        let first = encoder.list(at, self.len(), 1)?;
        self.iter().zip(first..).try_for_each(|(item, at)| item.store(encoder, at))
    }
}

impl Param for &str {
    fn store(&self, encoder: &mut Encoder, at: usize) -> Result<(), Failure> {
        self.as_bytes().store(encoder, at)
    }
}

/// A param that emitted code stores itself, since its type is the user's own or holds one.
#[derive(Debug)]
pub struct StoredBy<F: Fn(&mut Encoder, usize) -> Result<(), Failure>>(pub F);

impl<F: Fn(&mut Encoder, usize) -> Result<(), Failure>> Param for StoredBy<F> {
    fn store(&self, encoder: &mut Encoder, at: usize) -> Result<(), Failure> {
        self.0(encoder, at)
    }
}

impl Param for Constant {
    fn store(&self, encoder: &mut Encoder, at: usize) -> Result<(), Failure> {
        let (first, slots) = match self {
            Self::Scalar(value) => return value.store(encoder, at),
            Self::Group(_) => (encoder.group(at, self.slots().len())?, self.slots()),
            Self::List(items) => {
                let size = items.first().map_or(1, |item| item.slots().len());
                (encoder.list(at, items.len(), size)?, items.iter().flat_map(Self::slots).collect())
            }
        };
        slots.into_iter().zip(first..).try_for_each(|(slot, at)| slot.store(encoder, at))
    }
}

impl Constant {
    /// The row of params that holds `values`, one for each param.
    pub fn row<'a>(values: impl IntoIterator<Item = &'a Self>) -> Result<Vec<i64>, Failure> {
        let params: Vec<_> = values.into_iter().map(|value| ("", value as &dyn Param)).collect();
        Encoder::encode(&params)
    }
}
