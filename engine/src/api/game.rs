use crate::api::emitted::Emitted;
use crate::value::FromCell;
use core::fmt::{Debug, Display};
use core::hash::Hash;

/// A struct that carries `#[game]`. Use it as a bound, to write code for any game.
///
/// Only the macro implements this trait.
pub trait Game: Sized {
    /// The generated enum of moves: `HeapMove` for `Heap`.
    type Move: Copy + Debug + Display + Eq + Hash;
    /// The generated struct of params: `HeapParams` for `Heap`, or `()` for a game with none.
    type Params<'a>: Copy + Debug + Eq + Hash + Send + Sync;
    /// What a move gives the mover, as `rated` lists it: an [`Outcome`](crate::Outcome), an `Option<i64>` in a `scored`
    /// game, or an `Option<f64>` in a game of chance.
    type MoveValue: Copy + Debug + PartialOrd + FromCell;
    #[doc(hidden)]
    type __Emitted: Emitted<Self>;
}
