//! Saved tables. A file is untrusted: whatever opens can be read without a panic.

mod error;
#[cfg(feature = "std")]
mod file;
mod open;

pub use error::{LoadError, LoadErrorKind};
#[cfg(feature = "std")]
pub use file::{read_file, read_table, replace_file};
pub use open::{Fingerprint, Signature, kind_of, lacks_best_moves};
