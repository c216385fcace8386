//! What emitted code and the engine expect of each other.
//!
//! `const fn`s cannot call trait methods, so the lookups that a game's `const` API needs are written once
//! here as a macro, [`__lookups`](crate::__lookups), and each game instantiates them.

use crate::arithmetic::Fault;
use crate::score::Score;
use crate::table::RawTable;
use crate::{Game, Outcome};
#[cfg(feature = "alloc")]
use crate::{
    SolveError,
    failure::Failure,
    score::effect,
    solve::{Job, Offer, Rules},
};

/// A position of `G` as slots. In a game that splits it has room for every part of a move.
pub type Slots<G> = <<G as Game>::__Native as Native<G>>::Slots;

/// Where the enumeration of a position's moves stands, for a game whose moves have up to `DEPTH` binders.
#[derive(Debug, Clone, Copy)]
pub struct Cursor<const DEPTH: usize> {
    /// The move, in declaration order.
    pub choice: usize,
    /// How many values of each of its binders are done.
    pub turns: [i64; DEPTH],
}

impl<const DEPTH: usize> Cursor<DEPTH> {
    /// Before the first move.
    pub const START: Self = Self { choice: 0, turns: [0; DEPTH] };
}

/// A move whose guard holds, and what it leads to.
#[derive(Debug, Clone, Copy)]
pub struct Step<Move, Slots> {
    pub choice: Move,
    pub next: Slots,
    /// See [`effect`](crate::score::effect).
    pub effect: i64,
}

/// The emitted rules of the game `G`.
pub trait Native<G: Game> {
    type Slots: Copy + PartialEq + AsRef<[i64]> + AsMut<[i64]>;
    type Cursor: Copy;
    /// The slots in one position.
    const WIDTH: usize;
    const BLANK: Self::Slots;
    const START: Self::Cursor;

    /// `None` for a value that no table holds: a `u64` above `i64::MAX`, or a variant that is not listed.
    fn encode(position: &G) -> Option<Self::Slots>;
    fn decode(slots: &Self::Slots) -> G;
    /// The score in the table, or that of a finished position outside it.
    fn score(table: &RawTable, slots: &Self::Slots) -> Score;
    fn outcome(table: &RawTable, position: &G) -> Option<Outcome>;
    /// Whether the position is in the table and `ends` leaves it open.
    fn is_open(table: &RawTable, slots: &Self::Slots) -> bool;
    /// The next available move of an open position.
    fn next_step(
        table: &RawTable,
        slots: &Self::Slots,
        cursor: &mut Self::Cursor,
    ) -> Option<Step<G::Move, Self::Slots>>;
    fn best_step(table: &RawTable, slots: &Self::Slots) -> Option<Step<G::Move, Self::Slots>>;
    fn step(table: &RawTable, slots: &Self::Slots, choice: G::Move) -> Option<Step<G::Move, Self::Slots>>;
    #[cfg(feature = "alloc")]
    fn solve(params: G::Params<'_>, job: &mut Job<'_>) -> Result<RawTable, SolveError>;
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

/// Hands the result of an attempted move to a solver's visitor.
#[cfg(feature = "alloc")]
#[inline(always)]
pub fn offer<R: Rules, const FRAME: usize>(
    rules: &mut R,
    visit: &mut impl FnMut(&mut R, Offer<'_>) -> Result<(), Failure>,
    choice: usize,
    binders: &[i64],
    attempt: Result<Option<([i64; FRAME], i64)>, Fault>,
) -> Result<(), Failure> {
    let Some((next, effect)) = attempt? else { return Ok(()) };
    let size = if FRAME == rules.width() { FRAME } else { effect::parts(effect) * rules.width() };
    visit(rules, Offer { choice, binders, parts: &next[..size], keeps_turn: effect == effect::KEEPS_TURN })
}

/// The available moves of a position.
pub fn steps<G: Game>(
    table: &RawTable,
    slots: Option<Slots<G>>,
) -> impl Iterator<Item = Step<G::Move, Slots<G>>> {
    let open = slots.filter(|slots| G::__Native::is_open(table, slots));
    let mut cursor = G::__Native::START;
    core::iter::from_fn(move || G::__Native::next_step(table, open.as_ref()?, &mut cursor))
}

/// Every position of the table with its score, ascending.
pub(crate) fn entries<G: Game>(table: &RawTable) -> impl Iterator<Item = (G, Score)> {
    let (mut slots, mut next) = (G::__Native::BLANK, 0);
    (0..table.len).map(move |_| {
        let place =
            table.seek(next, &mut slots.as_mut()[..G::__Native::WIDTH]).expect("`len` counts the positions");
        next = place + 1;
        (G::__Native::decode(&slots), table.cells.get(place))
    })
}

/// The implementation behind a game whose description has errors. It is never compiled into a program.
#[derive(Debug)]
pub enum StandIn {}

impl<G: Game> Native<G> for StandIn {
    type Slots = [i64; 0];
    type Cursor = ();
    const WIDTH: usize = 0;
    const BLANK: [i64; 0] = [];
    const START: () = ();

    fn encode(_: &G) -> Option<[i64; 0]> {
        None
    }
    fn decode(_: &[i64; 0]) -> G {
        unreachable!()
    }
    fn score(_: &RawTable, _: &[i64; 0]) -> Score {
        Score::ABSENT
    }
    fn outcome(_: &RawTable, _: &G) -> Option<Outcome> {
        None
    }
    fn is_open(_: &RawTable, _: &[i64; 0]) -> bool {
        false
    }
    fn next_step(_: &RawTable, _: &[i64; 0], (): &mut ()) -> Option<Step<G::Move, [i64; 0]>> {
        None
    }
    fn best_step(_: &RawTable, _: &[i64; 0]) -> Option<Step<G::Move, [i64; 0]>> {
        None
    }
    fn step(_: &RawTable, _: &[i64; 0], _: G::Move) -> Option<Step<G::Move, [i64; 0]>> {
        None
    }
    #[cfg(feature = "alloc")]
    fn solve(_: G::Params<'_>, _: &mut Job<'_>) -> Result<RawTable, SolveError> {
        unreachable!()
    }
}

/// The `?` operator, which `const fn`s lack.
#[doc(hidden)]
#[macro_export]
macro_rules! __ok {
    ($result:expr) => {
        match $result {
            ::core::result::Result::Ok(value) => value,
            ::core::result::Result::Err(fault) => return ::core::result::Result::Err(fault),
        }
    };
}

/// Lookups on top of a game's emitted `new`, `judge`, `next_candidate`, `same_move`, `encode` and `decode`.
/// It is called where the engine's prelude and the aliases `Position`, `Move` and `Slots` are in scope.
#[doc(hidden)]
#[macro_export]
macro_rules! __lookups {
    ($rules:ident, $game:ident, width = $width:literal, depth = $depth:literal, $($solve:tt)*) => {
        impl $rules<'_> {
            #[inline]
            const fn status(table: &RawTable, slots: &Slots) -> Status {
                match $rules::new(table.params.as_slice()).judge(slots) {
                    Ok(code) => Status::from_code(code),
                    Err(_) => Status::Illegal,
                }
            }

            #[cold]
            #[inline]
            const fn score_outside(table: &RawTable, slots: Slots) -> Score {
                Self::status(table, &slots).score()
            }

            #[inline(always)]
            const fn score(table: &RawTable, slots: &Slots) -> Score {
                let score = table.score(slots.split_at($width).0);
                if score.is_mark() { Self::score_outside(table, *slots) } else { score }
            }

            #[cold]
            #[inline]
            const fn indecisive_outcome(table: &RawTable, slots: Slots) -> Option<Outcome> {
                Self::score(table, &slots).outcome()
            }

            #[inline(always)]
            const fn outcome(table: &RawTable, position: &Position) -> Option<Outcome> {
                let Some(slots) = Self::encode(position) else { return None };
                if let Some(place) = table.index.find(slots.split_at($width).0) {
                    if let Some(outcome) = table.cells.decisive(place) {
                        return Some(outcome);
                    }
                }
                Self::indecisive_outcome(table, slots)
            }

            #[inline]
            const fn is_open(table: &RawTable, slots: &Slots) -> bool {
                !table.score(slots.split_at($width).0).is_mark() && Self::status(table, slots) as u8 == Status::Open as u8
            }

            /// The part of `slots` with this number, moved to the front.
            #[inline]
            const fn part(slots: &Slots, part: usize) -> Slots {
                let (mut front, mut slot) = (*slots, 0);
                while slot < $width {
                    front[slot] = slots[part * $width + slot];
                    slot += 1;
                }
                front
            }

            #[inline]
            const fn is_legal(table: &RawTable, step: &Step<Move, Slots>) -> bool {
                let mut part = 0;
                while part < effect::parts(step.effect) {
                    if Self::score(table, &Self::part(&step.next, part)).is_mark() {
                        return false;
                    }
                    part += 1;
                }
                true
            }

            #[inline]
            const fn next_step(table: &RawTable, slots: &Slots, cursor: &mut Cursor<$depth>) -> Option<Step<Move, Slots>> {
                // Solving has tried every move of every open position, so there is no fault here.
                while let Ok(Some(step)) = $rules::new(table.params.as_slice()).next_candidate(slots, cursor) {
                    if Self::is_legal(table, &step) {
                        return Some(step);
                    }
                }
                None
            }

            #[inline]
            const fn best_step(table: &RawTable, slots: &Slots) -> Option<Step<Move, Slots>> {
                if !Self::is_open(table, slots) {
                    return None;
                }
                let (wanted, mut cursor) = (Self::score(table, slots), Cursor::START);
                while let Some(step) = Self::next_step(table, slots, &mut cursor) {
                    let rank = Self::score(table, &step.next).rank(step.effect == effect::KEEPS_TURN);
                    if Score::by_best_move(rank).is(wanted) {
                        return Some(step);
                    }
                }
                None
            }

            #[inline]
            const fn step(table: &RawTable, slots: &Slots, choice: Move) -> Option<Step<Move, Slots>> {
                if !Self::is_open(table, slots) {
                    return None;
                }
                let mut cursor = Cursor::START;
                while let Ok(Some(step)) = $rules::new(table.params.as_slice()).next_candidate(slots, &mut cursor) {
                    if Self::same_move(step.choice, choice) {
                        return if Self::is_legal(table, &step) { Some(step) } else { None };
                    }
                }
                None
            }

            #[inline]
            const fn first_position(table: &RawTable) -> Position {
                let mut slots = <$rules<'static> as Native<Position>>::BLANK;
                let _ = table.seek(0, slots.split_at_mut($width).0);
                Self::decode(&slots)
            }

            #[inline]
            const fn next_position(table: &RawTable, position: &Position) -> Option<Position> {
                let Some(mut slots) = Self::encode(position) else { return None };
                if table.advance(slots.split_at_mut($width).0) { Some(Self::decode(&slots)) } else { None }
            }
        }

        impl Native<$game> for $rules<'static> {
            type Slots = Slots;
            type Cursor = Cursor<$depth>;
            const WIDTH: usize = $width;
            const BLANK: Slots = [0; ::core::mem::size_of::<Slots>() / 8];
            const START: Cursor<$depth> = Cursor::START;

            #[inline(always)]
            fn encode(position: &Position) -> Option<Slots> {
                Self::encode(position)
            }
            #[inline]
            fn decode(slots: &Slots) -> Position {
                Self::decode(slots)
            }
            #[inline(always)]
            fn score(table: &RawTable, slots: &Slots) -> Score {
                Self::score(table, slots)
            }
            #[inline(always)]
            fn outcome(table: &RawTable, position: &Position) -> Option<Outcome> {
                Self::outcome(table, position)
            }
            #[inline]
            fn is_open(table: &RawTable, slots: &Slots) -> bool {
                Self::is_open(table, slots)
            }
            #[inline]
            fn next_step(table: &RawTable, slots: &Slots, cursor: &mut Cursor<$depth>) -> Option<Step<Move, Slots>> {
                Self::next_step(table, slots, cursor)
            }
            #[inline]
            fn best_step(table: &RawTable, slots: &Slots) -> Option<Step<Move, Slots>> {
                Self::best_step(table, slots)
            }
            #[inline]
            fn step(table: &RawTable, slots: &Slots, choice: Move) -> Option<Step<Move, Slots>> {
                Self::step(table, slots, choice)
            }
            $($solve)*
        }
    };
}
