use super::common::table_type;
use crate::Game;
use crate::api::emitted::{Emitted, Slots, Step};
use crate::model::rules::ledger;
use crate::table::RawTable;
use core::fmt;
use core::marker::PhantomData;
use core::ops::Deref;

/// The expectation of every position of the game `G`, which has `chance` binders: for the player to move, the chance
/// of winning, or with `scored` the expected score.
///
/// The table holds the positions that the game's `start` clause or ranges define, finished ones included. A legal
/// position that `ends` finishes has a value even outside it. In a `scored` puzzle, a position that cannot be solved
/// with probability 1 is in the table but has no value.
///
/// ```
/// use foregone::game;
///
/// /// Toss a coin until it shows heads, which wins.
/// #[game(moves(Toss(chance heads in 0..=1) => won = heads == 1), ends(won => LastMoverWins))]
/// struct Duel {
///     won: bool,
/// }
///
/// let start = Duel { won: false };
/// assert!((Duel::TABLE.expected(&start).unwrap() - 2.0 / 3.0).abs() < 1e-9);
/// assert!(Duel::TABLE.error() <= 1e-9);
/// for result in Duel::TABLE.results(&start, DuelMove::Toss) {
///     assert_eq!(result.probability, 0.5);
///     assert_eq!(result.position.won, result.drawn[0] == 1);
///     assert!(!result.kept_turn);
/// }
/// ```
pub struct ChanceTable<G> {
    raw: RawTable,
    game: PhantomData<fn() -> G>,
}

impl<G> ChanceTable<G> {
    /// A proved bound on how far any value of the table is off, rounding aside. It is 0 for a game without cycles.
    ///
    /// Each value is also within the precision times its own magnitude, or times 1 if that is more.
    #[must_use]
    pub const fn error(&self) -> f64 {
        self.raw.error
    }
}

impl<G: Game> ChanceTable<G> {
    /// The expectation for the player to move, or `None` if the position is illegal, unfinished and outside the
    /// table, or without a value.
    #[must_use]
    #[inline]
    pub fn expected(&self, position: &G) -> Option<f64> {
        self.probe().worth(&G::__Emitted::encode(position)?)?.expected()
    }

    /// The move with the greatest expectation; of several that are known to do as well, the first declared. Always
    /// playing it realises the value, however long play takes. A position without a value has none.
    #[must_use]
    pub fn best_move(&self, position: &G) -> Option<G::Move> {
        Some(self.probe().best(&G::__Emitted::encode(position)?)?.0)
    }

    /// Each available move, in declaration order, with what the mover can expect of it, its own gain counted.
    pub fn rated<'t>(&'t self, position: &G) -> impl Iterator<Item = (G::Move, Option<f64>)> + use<'t, G> {
        self.probe().rated(G::__Emitted::encode(position)).map(|(choice, worth)| (choice, worth.expected()))
    }

    /// What can come of `choice`: an item for each possible combination of its `chance` binders, in their order.
    /// A move that draws nothing has one, and a move that is not available has none.
    pub fn results<'t>(
        &'t self,
        position: &G,
        choice: G::Move,
    ) -> impl Iterator<Item = MoveResult<G>> + use<'t, G> {
        let total = self.steps_of(position, choice).map(|step| step.stakes.weight).sum();
        self.steps_of(position, choice).map(move |step| MoveResult::__new(&step, total))
    }

    /// Every position with its expectation, ascending by the fields as they are declared.
    pub fn iter(&self) -> impl Iterator<Item = (G, Option<f64>)> {
        self.probe()
            .entries(G::__Emitted::BLANK)
            .map(|(slots, worth)| (G::__Emitted::decode(&slots), worth.expected()))
    }

    /// The results of the first move that is `choice`.
    fn steps_of<'t>(
        &'t self,
        position: &G,
        choice: G::Move,
    ) -> impl Iterator<Item = Step<G::Move, Slots<G>>> + use<'t, G> {
        let all = self.probe().steps(G::__Emitted::encode(position)).map(|available| available.step);
        let from_first = all.skip_while(move |step| step.choice != choice).enumerate();
        from_first.take_while(|(number, step)| *number == 0 || !step.stakes.is_first).map(|(_, step)| step)
    }
}

table_type!(ChanceTable, Probability);

/// One thing that can come of a move.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct MoveResult<G: Game> {
    /// Its share of the weights of the move's results.
    pub probability: f64,
    /// The position after it.
    pub position: G,
    /// The values of the move's `chance` binders.
    pub drawn: DrawnValues<G>,
    /// Whether the same player moves again.
    pub kept_turn: bool,
    /// What it adds to the mover's total.
    pub gain: i64,
}

impl<G: Game> MoveResult<G> {
    /// The result that `step` is, of a move whose results weigh `total`.
    #[doc(hidden)]
    pub fn __new(step: &Step<G::Move, Slots<G>>, total: i64) -> Self {
        Self {
            probability: step.stakes.weight as f64 / total as f64,
            position: G::__Emitted::decode(&step.next),
            drawn: DrawnValues { frame: step.next, count: step.stakes.drawn },
            kept_turn: step.effect.keeps_turn(),
            gain: step.stakes.gain,
        }
    }
}

/// The values that a move drew, as a slice of `i64`s in the order of its `chance` binders.
pub struct DrawnValues<G: Game> {
    frame: Slots<G>,
    count: usize,
}

impl<G: Game> Deref for DrawnValues<G> {
    type Target = [i64];

    fn deref(&self) -> &[i64] {
        self.frame
            .as_ref()
            .get(G::__Emitted::WIDTH + ledger::DRAWN..)
            .map_or(&[], |drawn| &drawn[..self.count])
    }
}

impl<G: Game> Clone for DrawnValues<G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game> Copy for DrawnValues<G> {}

impl<G: Game> fmt::Debug for DrawnValues<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.deref().fmt(f)
    }
}

impl<G: Game, const COUNT: usize> PartialEq<[i64; COUNT]> for DrawnValues<G> {
    fn eq(&self, other: &[i64; COUNT]) -> bool {
        self.deref() == other
    }
}
