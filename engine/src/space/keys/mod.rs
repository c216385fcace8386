//! Positions packed into words, and sets of them.

mod arrangements;
mod buckets;
mod coder;
mod dense;
mod images;
mod key_set;
mod packing;
pub(crate) mod sort;

pub(crate) use coder::{Children, Coder};
pub(crate) use dense::{MARKED, MISSING};
pub(crate) use key_set::KeySet;
