//! What emitted code and the engine expect of each other.

pub use crate::probe::Step;

use crate::Game;
use crate::model::arithmetic::Fault;
use crate::model::params::Param;
use crate::model::rules::{Needs, Status, ValueKind};
use crate::support::bytes::Row;
use crate::table::saved::{Fingerprint, Signature};
#[cfg(feature = "alloc")]
use crate::{
    model::failure::Failure,
    model::job::Job,
    model::rules::{Drawn, Effect, Offer, Rules, Stakes, Tuning, ledger},
    model::schema::Schema,
    table::RawTable,
};
#[cfg(feature = "alloc")]
use alloc::vec::Vec;

/// A position of `G` as slots. In a game that splits it has room for every part of a move.
pub type Slots<G> = <<G as Game>::__Emitted as Emitted<G>>::Slots;

/// Where the enumeration of a position's moves stands, for a game whose moves have up to `DEPTH` binders.
#[derive(Debug, Clone, Copy)]
pub struct Cursor<const DEPTH: usize> {
    /// The move, in declaration order.
    pub choice: usize,
    /// How many values of each of its binders are done.
    pub turns: [i64; DEPTH],
    /// How many more moves may be tried. The enumeration ends early without.
    fuel: u64,
}

impl<const DEPTH: usize> Cursor<DEPTH> {
    /// Before the first move.
    pub const START: Self = Self { choice: 0, turns: [0; DEPTH], fuel: u64::MAX };

    /// Counts a move that is about to be tried. False if there is no fuel for it.
    #[inline(always)]
    pub const fn may_try(&mut self) -> bool {
        if self.fuel == 0 {
            return false;
        }
        self.fuel -= 1;
        true
    }

    /// The part that counts the `chance` binders of a move with `chosen` others.
    #[inline(always)]
    pub const fn after(&mut self, chosen: usize) -> DrawCursor<'_> {
        DrawCursor { turns: self.turns.split_at_mut(chosen).1 }
    }
}

/// A cursor whose enumeration can be cut short. Params from a file may make a binder's range endless.
pub trait Fuelled: Copy {
    /// How many more moves may be tried.
    fn fuel(&mut self) -> &mut u64;
}

impl<const DEPTH: usize> Fuelled for Cursor<DEPTH> {
    fn fuel(&mut self) -> &mut u64 {
        &mut self.fuel
    }
}

/// Where the enumeration of a move's results stands.
#[derive(Debug)]
pub struct DrawCursor<'c> {
    /// How many values of each `chance` binder are done, and then the weight of the results so far.
    pub turns: &'c mut [i64],
}

/// The emitted rules of the game `G`, as tables need them. `params` is always the row of the table that asks.
pub trait Emitted<G: Game> {
    type Slots: Copy + PartialEq + AsRef<[i64]> + AsMut<[i64]>;
    /// Where the enumeration of a position's moves stands.
    type Cursor: Fuelled;

    /// The slots in one position.
    const WIDTH: usize;
    const BLANK: Self::Slots;
    const START: Self::Cursor;
    const KIND: ValueKind;
    const SOLITAIRE: bool;
    const NEEDS: Needs;
    const SIGNATURE: Signature<'static>;

    /// Calls `with` on each param and its name.
    fn list_params<T>(params: G::Params<'_>, with: impl FnOnce(&[&dyn Param]) -> T) -> T;

    /// `None` for a value that no table holds: a `u64` above `i64::MAX`, or a variant that is not listed.
    fn encode(position: &G) -> Option<Self::Slots>;
    fn decode(slots: &Self::Slots) -> G;

    /// The member of the position's class that a table holds. `None` if the bodies of its symmetry fail.
    #[inline(always)]
    fn least(_params: Row<'_>, slots: &Self::Slots) -> Option<Self::Slots> {
        Some(*slots)
    }

    /// What `legal` and `ends` say. A fault counts as illegal.
    fn status(params: Row<'_>, slots: &Self::Slots) -> Status;

    /// The verdict on an open position that has no move.
    fn stuck(params: Row<'_>, slots: &Self::Slots) -> Status;

    /// The amount of the `Score` verdict on a finished or stuck position.
    #[inline(always)]
    fn worth(_params: Row<'_>, _slots: &Self::Slots) -> i64 {
        0
    }

    /// Visits the moves of an open position whose guards hold, from `cursor` on, until `visit` gives something.
    /// The cursor is then after that move.
    fn walk<B>(
        params: Row<'_>,
        slots: &Self::Slots,
        cursor: &mut Self::Cursor,
        visit: impl FnMut(Step<G::Move, Self::Slots>) -> Option<B>,
    ) -> Option<B>;

    #[cfg(feature = "alloc")]
    fn schema() -> Schema;

    /// `params` as a row.
    #[cfg(feature = "alloc")]
    fn row(params: G::Params<'_>) -> Result<Vec<i64>, Failure> {
        Self::list_params(params, crate::model::params::Encoder::encode)
    }

    /// Runs `task` on the rules as the solvers see them.
    #[cfg(feature = "alloc")]
    fn with_rules<T: Task>(params: Row<'_>, task: T) -> Result<T::Answer, Failure>;

    /// Solves the game by the solvers for its kind of value, so that no others are compiled.
    #[cfg(feature = "alloc")]
    fn solve(params: Row<'_>, schema: &Schema, job: &mut Job<'_>) -> Result<RawTable, Failure>;
}

/// Work to be done with a game's rules, whatever their type.
#[cfg(feature = "alloc")]
pub trait Task {
    type Answer;

    fn run<R: Tuning>(self, rules: &mut R) -> Result<Self::Answer, Failure>;
}

/// The `?` operator, which `const fn`s lack.
#[doc(hidden)]
#[macro_export]
macro_rules! __ok {
    ($result:expr) => {
        match $result {
            ::core::result::Result::Ok(__value) => __value,
            ::core::result::Result::Err(__fault) => return ::core::result::Result::Err(__fault),
        }
    };
}

/// The status that the rules returned as a code. A position on which they fault counts as illegal.
#[inline(always)]
pub const fn status_of(code: Result<i64, Fault>) -> Status {
    match code {
        Ok(code) => Status::from_code(code),
        Err(_) => Status::Illegal,
    }
}

/// `frame` with its part of this number, which has `width` slots, copied to the front.
#[inline]
pub const fn part<const FRAME: usize>(frame: &[i64; FRAME], width: usize, number: usize) -> [i64; FRAME] {
    let mut front = *frame;
    let mut slot = 0;
    while slot < width {
        front[slot] = frame[number * width + slot];
        slot += 1;
    }
    front
}

/// Whether a move's binders are to be walked. A gate that faults leaves the decision to the guard.
#[inline(always)]
pub const fn is_passable(gate: Result<bool, Fault>) -> bool {
    !matches!(gate, Ok(false))
}

/// A position of `WIDTH` slots, with room after it for the parts of a move.
#[inline(always)]
pub fn framed<const WIDTH: usize, const FRAME: usize>(position: &[i64]) -> [i64; FRAME] {
    let mut frame = [0; FRAME];
    frame[..WIDTH].copy_from_slice(&position[..WIDTH]);
    frame
}

/// `value`, or the nearer of `min` and `max` if it is not between them.
#[inline(always)]
pub const fn clamped(value: i64, min: i64, max: i64) -> i64 {
    let value = if value < min { min } else { value };
    if value > max { max } else { value }
}

/// Runs the loops of one move or start, so that their failures can be caught in one place.
#[cfg(feature = "alloc")]
#[inline(always)]
pub fn walk(loops: impl FnOnce() -> Result<(), Failure>) -> Result<(), Failure> {
    loops()
}

/// The position that a move's body has left, and the code of its effect.
#[cfg(feature = "alloc")]
pub type Made<'a, const FRAME: usize> = (&'a [i64; FRAME], Result<i64, Fault>);

/// Hands that to a solver's visitor. Its ledger, which may be empty, begins at the slot `ledger`.
#[cfg(feature = "alloc")]
#[inline(always)]
pub fn offer<R: Rules, const FRAME: usize>(
    rules: &mut R,
    visit: &mut impl FnMut(&mut R, Offer<'_>) -> Result<(), Failure>,
    choice: usize,
    binders: &[i64],
    ledger: usize,
    (next, code): Made<'_, FRAME>,
) -> Result<(), Failure> {
    let effect = Effect::from_code(code?);
    let size = if ledger == rules.width() { ledger } else { effect.parts() * rules.width() };
    let keeps_turn = effect.keeps_turn();
    let gain = Stakes::certain(next.split_at(ledger).1).gain;
    visit(rules, Offer { choice, binders, parts: &next[..size], keeps_turn, gain, draw: None })
}

/// The same for a move that drew `values`. Adds the result's weight to `total`.
#[cfg(feature = "alloc")]
#[inline(always)]
pub fn offer_drawn<R: Rules, const FRAME: usize>(
    rules: &mut R,
    visit: &mut impl FnMut(&mut R, Offer<'_>) -> Result<(), Failure>,
    choice: usize,
    binders: &[i64],
    values: &[i64],
    total: &mut i64,
    (next, code): Made<'_, FRAME>,
) -> Result<(), Failure> {
    let code = code?;
    if code == Effect::Impossible.code() {
        return Ok(());
    }
    let (parts, ledger) = next.split_at(rules.width());
    let draw = Drawn { values, weight: ledger[ledger::WEIGHT], is_first: *total == 0 };
    *total = crate::model::arithmetic::add(*total, draw.weight)?;
    let keeps_turn = Effect::from_code(code).keeps_turn();
    visit(rules, Offer { choice, binders, parts, keeps_turn, gain: ledger[ledger::GAIN], draw: Some(draw) })
}

/// The implementation behind a game whose description has errors. It is never compiled into a program.
#[derive(Debug)]
pub enum StandIn {}

impl<G: Game> Emitted<G> for StandIn {
    type Slots = [i64; 0];
    type Cursor = Cursor<0>;
    const WIDTH: usize = 0;
    const BLANK: [i64; 0] = [];
    const START: Cursor<0> = Cursor::START;
    const KIND: ValueKind = ValueKind::Outcome;
    const SOLITAIRE: bool = false;
    const NEEDS: Needs = Needs::ALL;
    const SIGNATURE: Signature<'static> = Signature {
        fingerprint: Fingerprint { current: 0, first: 0, is_complete: false },
        width: 0,
        params: &[],
        flipped: &[],
    };

    fn list_params<T>(_: G::Params<'_>, with: impl FnOnce(&[&dyn Param]) -> T) -> T {
        with(&[])
    }
    fn encode(_: &G) -> Option<[i64; 0]> {
        None
    }
    fn decode(_: &[i64; 0]) -> G {
        unreachable!()
    }
    fn status(_: Row<'_>, _: &[i64; 0]) -> Status {
        Status::Illegal
    }
    fn stuck(_: Row<'_>, _: &[i64; 0]) -> Status {
        Status::Illegal
    }
    fn walk<B>(
        _: Row<'_>,
        _: &[i64; 0],
        _: &mut Cursor<0>,
        _: impl FnMut(Step<G::Move, [i64; 0]>) -> Option<B>,
    ) -> Option<B> {
        None
    }
    #[cfg(feature = "alloc")]
    fn schema() -> Schema {
        unreachable!()
    }
    #[cfg(feature = "alloc")]
    fn with_rules<T: Task>(_: Row<'_>, _: T) -> Result<T::Answer, Failure> {
        unreachable!()
    }
    #[cfg(feature = "alloc")]
    fn solve(_: Row<'_>, _: &Schema, _: &mut Job<'_>) -> Result<RawTable, Failure> {
        unreachable!()
    }
}

/// Whether two rows are the same, in a `const fn`.
pub const fn are_equal<const LEN: usize>(left: &[i64; LEN], right: &[i64; LEN]) -> bool {
    let mut at = 0;
    while at < LEN && left[at] == right[at] {
        at += 1;
    }
    at == LEN
}
