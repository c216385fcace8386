//! Solves games at compile time: describe the moves, and read perfect play from a `const` table.
//!
//! ```
//! use foregone::{Outcome, game};
//!
//! #[game(
//!     params(goal: u32 = 46),
//!     moves(AddOne => stones += 1, AddThree => stones += 3, Double => stones *= 2),
//!     ends(stones >= goal => LastMoverWins),
//! )]
//! struct Heap {
//!     #[range(1..goal)]
//!     stones: u32,
//! }
//!
//! const OPENING: Option<HeapMove> = Heap { stones: 11 }.best_move();
//! assert_eq!(OPENING, Some(HeapMove::Double));
//! assert_eq!(Heap { stones: 22 }.outcome(), Outcome::Loss { plies: 2 });
//! ```
//!
//! [`game`] describes the rule language and the generated API. [`games`] has ready-made games.
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | none | `const` tables, every lookup and `from_bytes`, with `no_std` and no allocator. |
//! | `alloc` | Solving at run time: `solve`, `solve_grundy`, `Solver`. Also `Search`, `Referee`, `to_bytes` and `from_vec`. |
//! | `std` (default) | `alloc`, threads, `Search::advise`, and `save` and `load`. |
//! | `serde` | `Serialize` and `Deserialize` for [`Outcome`]. |

#![no_std]

foregone_engine::__with_alloc! { extern crate alloc; }

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;
pub mod games;

#[doc(inline)]
pub use foregone_engine::{Game, LoadError, LoadErrorKind, Outcome, ParseMoveError, api::tables::*};
foregone_engine::__with_alloc! {
    #[doc(inline)]
    pub use foregone_engine::{Advice, Endgame, Progress, Referee, Search, SolveError, SolveErrorKind, Solver};
}

#[doc = include_str!("game.md")]
#[doc(inline)]
pub use foregone_macros::game;
