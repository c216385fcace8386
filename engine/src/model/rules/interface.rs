use super::{Needs, Stakes, Status};
use crate::model::arithmetic::Fault;
use crate::model::board::Grid;
use crate::model::bytecode::Bytecode;
use crate::model::failure::Failure;
use alloc::vec::Vec;
use core::ops::Range;

/// The result of a move whose guard holds. It has not been judged yet.
#[derive(Debug, Clone, Copy)]
pub struct Offer<'a> {
    /// The move, in declaration order.
    pub choice: usize,
    pub binders: &'a [i64],
    /// One position, or several in a row after a `split`.
    pub parts: &'a [i64],
    /// Whether the mover moves again.
    pub keeps_turn: bool,
    /// What the move adds to the mover's total.
    pub gain: i64,
    /// For a move with `chance` binders. Its possible results are offered one after another, and there is one at least.
    pub draw: Option<Drawn<'a>>,
}

impl Offer<'_> {
    /// Its gain and what it drew, in one.
    #[inline(always)]
    pub fn stakes(&self) -> Stakes {
        match self.draw {
            Some(Drawn { values, weight, is_first }) => {
                Stakes { gain: self.gain, weight, is_first, drawn: values.len() }
            }
            None => Stakes { gain: self.gain, ..Stakes::NONE },
        }
    }
}

/// One combination of a move's `chance` binders.
#[derive(Debug, Clone, Copy)]
pub struct Drawn<'a> {
    pub values: &'a [i64],
    /// At least 1. The weights of a move's results add up to no more than `i64::MAX`.
    pub weight: i64,
    /// Whether it is the move's first result.
    pub is_first: bool,
}

/// A position that the `start` clause gives. It has not been judged yet.
#[derive(Debug, Clone, Copy)]
pub struct Start<'a> {
    pub position: &'a [i64],
    /// Whether its entry has `for`, so that failing `legal` skips it instead of being a mistake.
    pub may_skip: bool,
}

/// A game with its params: all that the solvers need.
pub trait Rules: Sized + Send {
    /// The slots in one position.
    fn width(&self) -> usize;

    /// The row of params.
    fn params(&self) -> Vec<i64>;

    /// The least and the greatest value of each field in turn. Without a range they are those of its type.
    fn ranges(&mut self) -> Result<Vec<i64>, Fault>;

    /// Offers each start. A failure, the visitor's too, comes back naming the entry.
    fn starts(
        &mut self,
        visit: impl FnMut(&mut Self, Start<'_>) -> Result<(), Failure>,
    ) -> Result<(), Failure>;

    /// Applies `legal`, the fields' types and `ends`.
    fn judge(&mut self, position: &[i64]) -> Result<Status, Fault>;

    /// The verdict on an open position that has no move.
    fn stuck(&mut self, position: &[i64]) -> Result<Status, Fault>;

    /// In a `scored` game, what a finished or stuck position is worth to the player to move.
    fn worth(&mut self, _position: &[i64]) -> Result<i64, Fault> {
        Ok(0)
    }

    /// The clause `guess`.
    fn guess(&mut self, _position: &[i64]) -> Result<i64, Fault> {
        Ok(0)
    }

    /// The clause `at_least`.
    fn at_least(&mut self, _position: &[i64]) -> Result<i64, Fault> {
        Ok(0)
    }

    /// The grids of the clause `show`.
    fn show(&mut self, _position: &[i64]) -> Result<Vec<Grid>, Fault> {
        Ok(Vec::new())
    }

    /// Runs the `symmetry` body with this number.
    fn transform(&mut self, _body: usize, _position: &mut [i64]) -> Result<(), Fault> {
        Ok(())
    }

    /// Offers each move, in declaration order. A failure, the visitor's too, comes back naming the move.
    fn moves(
        &mut self,
        position: &[i64],
        visit: impl FnMut(&mut Self, Offer<'_>) -> Result<(), Failure>,
    ) -> Result<(), Failure>;

    /// The same for a position that may lie outside the ranges, which `moves` may take for granted.
    #[inline(always)]
    fn moves_anywhere(
        &mut self,
        position: &[i64],
        visit: impl FnMut(&mut Self, Offer<'_>) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        self.moves(position, visit)
    }
}

/// What only serves speed, or bounds time. Every method is optional, and none changes a table.
pub trait Tuning: Rules {
    /// Whether a move takes far longer to make than to store, as in an interpreter.
    const IS_SLOW: bool = false;

    /// What the schema that comes with these rules can ask of them.
    const NEEDS: Needs = Needs::ALL;

    /// A copy for another thread, if these rules can be shared out.
    fn fork(&self) -> Option<Self> {
        None
    }

    /// `position`, for passing to a function that is not inlined. Emitted rules copy it, which lets the
    /// original stay in registers.
    #[inline(always)]
    fn spare(position: &[i64]) -> impl AsRef<[i64]> {
        position
    }

    /// [`Rules::moves`] for only the moves whose number is wanted.
    #[inline(always)]
    fn wanted_moves(
        &mut self,
        position: &[i64],
        is_wanted: impl Fn(usize) -> bool,
        mut visit: impl FnMut(&mut Self, Offer<'_>) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        self.moves(
            position,
            |rules, offer| if is_wanted(offer.choice) { visit(rules, offer) } else { Ok(()) },
        )
    }

    /// For each move, a run of slots that it neither reads nor writes. Empty if that is not known.
    fn ignored_slots(&self) -> &[Range<usize>] {
        &[]
    }

    /// The same rules as bytecode, if the run solver could make use of them.
    fn bytecode(&self) -> Option<Bytecode<'_>> {
        None
    }

    /// Counts work that a solver did in place of the rules, where steps are limited.
    fn spend(&mut self, _steps: u64) -> Result<(), Fault> {
        Ok(())
    }

    /// How many more steps may be taken. It is negative once the limit is passed.
    fn steps_left(&self) -> i64 {
        i64::MAX
    }

    /// Sets that number.
    fn set_steps_left(&mut self, _steps: i64) {}
}
