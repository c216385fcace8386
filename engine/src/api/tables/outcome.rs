use super::common::{lines_of_play, table_type};
use crate::api::emitted::{Emitted, Slots};
use crate::table::RawTable;
use crate::value::{Cell, OutcomeCode};
use crate::{Game, Outcome};
use core::marker::PhantomData;

/// The outcome of every position of the game `G`: solved at compile time (`G::TABLE`), solved at run time
/// (`G::solve`), or saved earlier ([`from_bytes`](Self::from_bytes)).
///
/// The table holds the positions that the game's `start` clause or ranges define, finished ones included.
/// A legal position that `ends` finishes has an outcome even outside it. Any other position outside it has
/// no outcome and no moves.
///
/// ```
/// use foregone::{Outcome, game};
///
/// #[game(params(top: u32 = 21), moves(Take(k in 1..=3) if k <= stones => stones -= k))]
/// #[derive(Debug, PartialEq)]
/// struct Heap {
///     #[range(0..=top)]
///     stones: u32,
/// }
///
/// let table = Heap::solve(HeapParams { top: 1000 })?;
/// let heap = Heap { stones: 6 };
/// assert_eq!(table.outcome(&heap), Some(Outcome::Win { plies: 3 }));
/// assert_eq!(table.best_move(&heap), Some(HeapMove::Take { k: 2 }));
/// assert_eq!(table.play(&heap, HeapMove::Take { k: 2 }), Some(Heap { stones: 4 }));
/// assert!(table.line(&heap).map(|(_, after)| after.stones).eq([4, 3, 0]));
/// assert!(table.iter().all(|(heap, outcome)| outcome.is_loss() == (heap.stones % 4 == 0)));
/// assert_eq!(table.outcome(&Heap { stones: 1001 }), None);
/// # Ok::<(), foregone::SolveError>(())
/// ```
pub struct Table<G> {
    raw: RawTable,
    game: PhantomData<fn() -> G>,
}

impl<G: Game> Table<G> {
    /// The result of perfect play from `position`.
    ///
    /// This is one array access in a game over ranges, and a binary search in a game with `start`.
    #[must_use]
    #[inline(always)]
    pub fn outcome(&self, position: &G) -> Option<Outcome> {
        let slots = G::__Emitted::encode(position)?;
        // Each result leaves by a way of its own, so a caller's tests for the rare ones are optimised away.
        let cell = match self.probe().with_key(&slots, RawTable::ordinary).flatten() {
            Some(cell) => cell,
            None => match self.rare_cell(slots) {
                cell if cell.is_mark() || cell.is(Cell::VOID) => return Outcome::read(cell),
                cell => cell,
            },
        };
        Some(OutcomeCode(cell.0).win_or_loss())
    }

    #[cold]
    #[inline]
    fn rare_cell(&self, slots: Slots<G>) -> Cell {
        self.probe().cell(&slots)
    }

    /// The first move, in declaration order, that wins soonest, keeps the draw or loses latest.
    ///
    /// This looks up the outcome of each move until it meets that one.
    #[must_use]
    pub fn best_move(&self, position: &G) -> Option<G::Move> {
        Some(self.probe().best(&G::__Emitted::encode(position)?)?.0)
    }

    /// Each available move, in declaration order, with what it gives the mover. The move itself is counted, so the
    /// greatest is the position's own outcome.
    ///
    /// ```
    /// # use foregone::{Outcome, game};
    /// #[game(moves(Take(k in 1..=2) if k <= stones => stones -= k))]
    /// struct Heap {
    ///     #[range(0..10)]
    ///     stones: u8,
    /// }
    ///
    /// let rated = Vec::from_iter(Heap::TABLE.rated(&Heap { stones: 4 }));
    /// assert_eq!(rated[0], (HeapMove::Take { k: 1 }, Outcome::Win { plies: 3 }));
    /// assert_eq!(rated[1], (HeapMove::Take { k: 2 }, Outcome::Loss { plies: 2 }));
    /// ```
    pub fn rated<'t>(&'t self, position: &G) -> impl Iterator<Item = (G::Move, Outcome)> + use<'t, G> {
        self.probe()
            .rated(G::__Emitted::encode(position))
            .filter_map(|(choice, worth)| Some((choice, worth.outcome()?)))
    }

    /// Perfect play from `position`: each best move with the position after it.
    ///
    /// A drawn line stops when play finishes, or after the first move that returns to an earlier position.
    /// It is walked a few times beforehand to find that move, so that no memory is needed.
    pub fn line<'t>(&'t self, position: &G) -> impl Iterator<Item = (G::Move, G)> + use<'t, G> {
        let is_drawn = self.outcome(position) == Some(Outcome::Draw);
        Rules::line(&self.raw, position, is_drawn)
    }

    /// Every position with its outcome, ascending by the fields as they are declared.
    pub fn iter(&self) -> impl Iterator<Item = (G, Outcome)> {
        self.probe()
            .entries(G::__Emitted::BLANK)
            .filter_map(|(slots, worth)| Some((G::__Emitted::decode(&slots), worth.outcome()?)))
    }
}

lines_of_play!(Table);
table_type!(Table, Outcome);
