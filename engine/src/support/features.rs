//! The one switch for all that needs an allocator.
//!
//! Cargo may turn this crate's features on without `foregone`'s: editors do, and so does `resolver = "1"`. So
//! `foregone` and emitted code never test features of their own, and always fit the engine that they get.

/// Keeps its contents only if the engine has the `alloc` feature.
#[cfg(feature = "alloc")]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_alloc {
    ($($items:tt)*) => { $($items)* };
}

/// Keeps its contents only if the engine has the `alloc` feature.
#[cfg(not(feature = "alloc"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_alloc {
    ($($items:tt)*) => {};
}
