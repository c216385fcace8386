//! Which positions exist, and what each one's number is.

#[cfg(feature = "alloc")]
pub mod build;
pub mod symmetry;
