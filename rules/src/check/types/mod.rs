//! Types: as they are written, the structs and enums that they name, and the traits that those must have.

mod enums;
mod named;
mod traits;
mod written;

pub use traits::Need;
