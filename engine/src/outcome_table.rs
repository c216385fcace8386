use crate::native::{self, Native, Slots};
use crate::table::RawTable;
use crate::{Game, Outcome};
use core::fmt;
use core::marker::PhantomData;

/// The outcome of every position of the game `G`, solved at compile time (`G::TABLE`) or at run time
/// (`G::solve`).
///
/// The table holds the positions that the game's `start` clause or ranges define, finished ones included.
/// A legal position that `ends` finishes has an outcome even outside it. Any other position outside it has
/// no outcome and no moves.
pub struct Table<G> {
    raw: RawTable,
    game: PhantomData<fn() -> G>,
}

impl<G> Table<G> {
    #[doc(hidden)]
    pub const fn __new(raw: RawTable) -> Self {
        Self { raw, game: PhantomData }
    }

    #[doc(hidden)]
    #[inline(always)]
    pub const fn __raw(&self) -> &RawTable {
        &self.raw
    }

    /// How many positions the table holds.
    #[must_use]
    pub const fn len(&self) -> usize {
        self.raw.len
    }

    /// Always false: a game with no position is an error.
    #[must_use]
    pub const fn is_empty(&self) -> bool {
        self.raw.len == 0
    }

    /// The memory that the outcomes take, with the list of positions if the game has a `start` clause.
    #[must_use]
    pub const fn size_in_bytes(&self) -> usize {
        self.raw.size_in_bytes()
    }
}

impl<G: Game> Table<G> {
    /// The result of perfect play from `position`.
    ///
    /// This is one array access in a game over ranges, and a binary search in a game with `start`.
    #[must_use]
    #[inline(always)]
    pub fn outcome(&self, position: &G) -> Option<Outcome> {
        G::__Native::outcome(&self.raw, position)
    }

    /// The first move, in declaration order, that wins soonest, keeps the draw or loses latest.
    ///
    /// This looks up the outcome of each move until it meets that one.
    #[must_use]
    pub fn best_move(&self, position: &G) -> Option<G::Move> {
        Some(G::__Native::best_step(&self.raw, &G::__Native::encode(position)?)?.choice)
    }

    /// The position after `choice`, or `None` if that move is not available.
    ///
    /// This goes through the moves of `position` until it meets `choice`.
    #[must_use]
    pub fn play(&self, position: &G, choice: G::Move) -> Option<G> {
        let step = G::__Native::step(&self.raw, &G::__Native::encode(position)?, choice)?;
        Some(G::__Native::decode(&step.next))
    }

    /// The available moves, in declaration order. A finished position has none.
    pub fn moves<'t>(&'t self, position: &G) -> impl Iterator<Item = G::Move> + use<'t, G> {
        native::steps::<G>(&self.raw, G::__Native::encode(position)).map(|step| step.choice)
    }

    /// Perfect play from `position`: each best move with the position after it.
    ///
    /// A drawn line stops when play finishes, or after the first move that returns to an earlier position.
    /// It is walked a few times beforehand to find that move, so that no memory is needed.
    pub fn line<'t>(&'t self, position: &G) -> impl Iterator<Item = (G::Move, G)> + use<'t, G> {
        let mut slots = G::__Native::encode(position);
        let plies = match (slots, self.outcome(position)) {
            (Some(start), Some(Outcome::Draw)) => self.plies_to_repeat(start),
            _ => None,
        };
        let line = core::iter::from_fn(move || {
            let step = G::__Native::best_step(&self.raw, &slots?)?;
            slots = Some(step.next);
            Some((step.choice, G::__Native::decode(&step.next)))
        });
        line.take(plies.unwrap_or(usize::MAX))
    }

    /// Brent's cycle finding on the line from `start`; `None` if the line ends.
    fn plies_to_repeat(&self, start: Slots<G>) -> Option<usize> {
        let after = |slots| Some(G::__Native::best_step(&self.raw, &slots)?.next);
        let (mut marked, mut ahead, mut cycle, mut patience) = (start, after(start)?, 1, 1);
        while marked != ahead {
            if cycle == patience {
                (marked, cycle, patience) = (ahead, 0, patience * 2);
            }
            (ahead, cycle) = (after(ahead)?, cycle + 1);
        }
        let (mut behind, mut plies) = (start, cycle);
        ahead = (0..cycle).try_fold(start, |slots, _| after(slots))?;
        while behind != ahead {
            (behind, ahead, plies) = (after(behind)?, after(ahead)?, plies + 1);
        }
        Some(plies)
    }

    /// Every position with its outcome, ascending by the fields as they are declared.
    pub fn iter(&self) -> impl Iterator<Item = (G, Outcome)> {
        native::entries::<G>(&self.raw)
            .map(|(position, score)| (position, score.outcome().expect("a solved table holds no marks")))
    }
}

impl<G> Clone for Table<G> {
    fn clone(&self) -> Self {
        Self::__new(self.raw.clone())
    }
}

impl<G> fmt::Debug for Table<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").field("len", &self.len()).finish_non_exhaustive()
    }
}
