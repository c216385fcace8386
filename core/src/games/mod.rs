//! Ready-made games, each written with [`game`](crate::game).
//!
//! Each has a `const` table for its default params, and solves any others at run time.
//!
//! ```
//! use foregone::games::GrowingHeap;
//!
//! assert_eq!(GrowingHeap::LOSES_IN_2.map(|heap| heap.stones), [18, 20]);
//!
//! let table = GrowingHeap::solve(GrowingHeap::PARAMS.with_goal(47))?;
//! assert!(table.outcome(&GrowingHeap { stones: 23 }).is_some_and(|outcome| outcome.is_loss()));
//! # Ok::<(), foregone::SolveError>(())
//! ```

#[cfg(feature = "alloc")]
mod chase;
mod heaps;
mod impartial;
mod train;

#[cfg(feature = "alloc")]
pub use chase::{Chase, ChaseError, ChaseMinute};
pub use heaps::{
    GrowingHeap, GrowingHeapMove, GrowingHeapParams, ShrinkingHeap, ShrinkingHeapMove, ShrinkingHeapParams,
    TwoHeaps, TwoHeapsMove, TwoHeapsParams,
};
pub use impartial::{
    Kayles, KaylesMove, KaylesParams, Nim, NimMove, NimParams, Wythoff, WythoffMove, WythoffParams,
};
pub use train::{Train, TrainMove, TrainParams, TrainPlayer};
