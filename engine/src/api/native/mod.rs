//! Games with the clause `native`, whose rules are methods of the user's struct.
//!
//! The macro only wraps those rules in [`Native`]. All that is the same for every such game is here.

#[cfg(feature = "alloc")]
mod cells;
mod moves;
#[cfg(feature = "alloc")]
mod params;
#[cfg(feature = "alloc")]
mod solving;

pub use moves::{Mover, Notes, Stop, Visitor, walk};
#[cfg(feature = "alloc")]
pub use params::{Shelf, text};
#[cfg(feature = "alloc")]
pub use solving::Solving;
#[cfg(feature = "alloc")]
pub use {
    alloc::string::String,
    cells::{ByDebug, Cell, Grids, Shown, grid},
};

use crate::Game;
use crate::api::emitted::{Emitted, Slots};
use crate::model::arithmetic::{Fault, neg};
use crate::model::rules::Status;

/// The rules of a `native` game. The names are unlike any of the user's, in whose rules the trait is in scope.
pub trait Native: Game + Clone {
    const __TURN: Option<Turn>;
    /// Whether some rows of slots stand for no position, as those with a payload after a `None` do.
    const __HAS_IDLE_ROWS: bool;

    /// Visits each start, with the number of its entry and whether that has `for`.
    fn __starts<E>(
        params: &Self::Params<'_>,
        visit: &mut impl FnMut(usize, bool, Self) -> Result<(), E>,
    ) -> Result<(), E>;

    fn __is_legal(&self, params: &Self::Params<'_>) -> bool;

    /// The first arm of `ends` that holds.
    fn __ending(&self, params: &Self::Params<'_>) -> Option<Verdict>;

    /// The first arm of `stuck` that holds.
    fn __stuck(&self, params: &Self::Params<'_>) -> Option<Verdict>;

    /// The clause `guess`.
    fn __guess(&self, _params: &Self::Params<'_>) -> i64 {
        0
    }

    /// The clause `at_least`.
    fn __at_least(&self, _params: &Self::Params<'_>) -> i64 {
        0
    }

    /// Hands each move to `mover`, in declaration order.
    fn __moves<V: Visitor<Self>>(
        &self,
        params: &Self::Params<'_>,
        mover: &mut Mover<'_, Self, V>,
    ) -> Result<(), Stop<Self, V>>;

    /// Runs the `symmetry` body with this number.
    fn __transform(&mut self, params: &Self::Params<'_>, body: usize);

    /// The clause `show`.
    #[cfg(feature = "alloc")]
    fn __show(&self, _params: &Self::Params<'_>) -> Grids {
        Ok(alloc::vec::Vec::new())
    }
}

/// The `#[turn]` field.
#[derive(Debug, Clone, Copy)]
pub struct Turn {
    pub slot: usize,
    /// The code of the first player. The second has the next.
    pub first: i64,
}

impl Turn {
    #[inline(always)]
    fn opponent(self, player: i64) -> i64 {
        2 * self.first + 1 - player
    }
}

/// What an arm of `ends` or `stuck` gives.
#[derive(Debug, Clone, Copy)]
pub struct Verdict {
    pub status: Status,
    pub worth: i64,
    /// Whose status and worth they are.
    pub side: Side,
}

/// Whom a [`Verdict`] speaks of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Mover,
    Opponent,
    /// A variant that `#[turn]` does not list.
    Nobody,
}

impl Verdict {
    /// The same verdict, for the player to move.
    #[inline(always)]
    fn for_mover(self) -> Result<Self, Fault> {
        match self.side {
            Side::Mover => Ok(self),
            Side::Opponent => {
                let status = if self.status == Status::Won { Status::Lost } else { self.status };
                Ok(Self { status, worth: neg(self.worth, 0)?, side: Side::Mover })
            }
            Side::Nobody => {
                Err(Fault::Stated("the verdict names a player that `#[turn]` does not list; add a condition"))
            }
        }
    }
}

/// An item of a sequence that a binder of the type `T` can take.
#[diagnostic::on_unimplemented(
    message = "a binder of the type `{T}` cannot run over items of the type `{Self}`",
    label = "these are `{Self}`s",
    note = "a binder is an `i64` unless it has a type, as in `k: u8 in …`"
)]
pub trait Binds<T> {
    fn bind(self) -> T;
}

impl<T> Binds<T> for T {
    #[inline(always)]
    fn bind(self) -> T {
        self
    }
}

impl<T: Copy> Binds<T> for &T {
    #[inline(always)]
    fn bind(self) -> T {
        *self
    }
}

/// The values of a binder of the type `T`.
#[inline(always)]
pub fn values<T, I: IntoIterator<Item: Binds<T>>>(sequence: I) -> impl Iterator<Item = T> {
    sequence.into_iter().map(Binds::bind)
}

/// What `legal` and `ends` say of a position.
#[inline(always)]
pub fn judge<G: Native>(params: &G::Params<'_>, slots: &Slots<G>) -> Result<Status, Fault> {
    let position = G::__Emitted::decode(slots);
    let is_same =
        |again: Slots<G>| again.as_ref()[..G::__Emitted::WIDTH] == slots.as_ref()[..G::__Emitted::WIDTH];
    if G::__HAS_IDLE_ROWS && !G::__Emitted::encode(&position).is_some_and(is_same)
        || !position.__is_legal(params)
    {
        return Ok(Status::Illegal);
    }
    position.__ending(params).map_or(Ok(Status::Open), |verdict| Ok(verdict.for_mover()?.status))
}

/// The verdict on an open position that has no move.
#[inline]
pub fn stuck<G: Native>(params: &G::Params<'_>, slots: &Slots<G>) -> Result<Status, Fault> {
    match G::__Emitted::decode(slots).__stuck(params) {
        Some(verdict) => Ok(verdict.for_mover()?.status),
        None => Ok(G::__Emitted::KIND.when_stuck(G::__Emitted::SOLITAIRE)),
    }
}

/// What a finished or stuck position is worth to the player to move.
#[inline]
pub fn worth<G: Native>(params: &G::Params<'_>, slots: &Slots<G>) -> Result<i64, Fault> {
    let position = G::__Emitted::decode(slots);
    let verdict = position.__ending(params).or_else(|| position.__stuck(params));
    verdict.map_or(Ok(0), |verdict| Ok(verdict.for_mover()?.worth))
}

/// Runs the `symmetry` body with this number.
#[inline]
pub fn transform<G: Native>(params: &G::Params<'_>, body: usize, slots: &mut Slots<G>) -> Result<(), Fault> {
    let mut position = G::__Emitted::decode(slots);
    position.__transform(params, body);
    *slots = G::__Emitted::encode(&position).ok_or(Fault::Stated("a value does not fit its field"))?;
    Ok(())
}
