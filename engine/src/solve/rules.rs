use crate::arithmetic::Fault;
use crate::bytecode::Bytecode;
use crate::failure::Failure;
use crate::score::Status;
use alloc::vec::Vec;
use core::ops::Range;

/// The result of a move whose guard holds, or of an entry of `start`. It has not been judged yet.
#[derive(Debug, Clone, Copy)]
pub struct Offer<'a> {
    /// The move or entry, in declaration order.
    pub choice: usize,
    pub binders: &'a [i64],
    /// One position, or several in a row after a `split`.
    pub parts: &'a [i64],
    /// Whether the mover moves again. For a start, whether it is to be skipped if illegal.
    pub keeps_turn: bool,
}

/// A game with its params, as the solvers see it.
pub trait Rules: Sized + Send {
    /// The slots in one position.
    fn width(&self) -> usize;

    /// `position`, for passing to a function that is not inlined. Emitted rules copy it, which lets the
    /// original stay in registers.
    #[inline(always)]
    fn spare(position: &[i64]) -> impl AsRef<[i64]> {
        position
    }

    /// The row of params.
    fn params(&self) -> &[i64];

    /// The least and the greatest value of each field in turn. Without a range they are those of its type.
    fn ranges(&mut self) -> Result<Vec<i64>, Fault>;

    /// Offers each start.
    fn starts(
        &mut self,
        visit: impl FnMut(&mut Self, Offer<'_>) -> Result<(), Failure>,
    ) -> Result<(), Failure>;

    /// Applies `legal`, the fields' types and `ends`.
    fn judge(&mut self, position: &[i64]) -> Result<Status, Fault>;

    /// The verdict on an open position that has no move.
    fn stuck(&mut self, position: &[i64]) -> Result<Status, Fault>;

    /// Offers each move, in declaration order. A failure, the visitor's too, comes back naming the move.
    #[inline(always)]
    fn moves(
        &mut self,
        position: &[i64],
        visit: impl FnMut(&mut Self, Offer<'_>) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        self.wanted_moves(position, |_| true, visit)
    }

    /// The same for only the moves whose number is wanted.
    fn wanted_moves(
        &mut self,
        position: &[i64],
        is_wanted: impl Fn(usize) -> bool,
        visit: impl FnMut(&mut Self, Offer<'_>) -> Result<(), Failure>,
    ) -> Result<(), Failure>;

    /// For each move, a run of slots that it neither reads nor writes.
    fn ignored_slots(&self) -> &[Range<usize>];

    /// A copy for another thread, if these rules can be shared out.
    fn fork(&self) -> Option<Self>;

    /// The same rules as bytecode, if the run solver could make use of them.
    fn bytecode(&self) -> Option<Bytecode<'_>>;

    /// Counts work that a solver did in place of the rules, where steps are limited.
    fn spend(&mut self, _steps: u64) -> Result<(), Fault> {
        Ok(())
    }
}
