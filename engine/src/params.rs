//! Lays params out as one row of `i64`s.
//!
//! Param number `n` is at index `n`. A list is stored as the index of its length, which its items follow.

use crate::failure::{Failure, Problem};
use crate::solve::memory;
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
        let list = encoder.row.len();
        memory::reserve(&mut encoder.row, 1 + self.len())?;
        encoder.row.resize(list + 1 + self.len(), 0);
        encoder.row[at] = list as i64;
        encoder.row[list] = self.len() as i64;
        self.iter().zip(list + 1..).try_for_each(|(item, at)| item.store(encoder, at))
    }
}
