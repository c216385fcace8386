use super::common::{lines_of_play, table_type};
use crate::Game;
use crate::api::emitted::Emitted;
use crate::table::RawTable;
use core::marker::PhantomData;

/// The score of every position of the `scored` game `G`: what the player to move gains from here on, less what the
/// opponent gains, under perfect play.
///
/// The table holds the positions that the game's `start` clause or ranges define, finished ones included. A legal
/// position that `ends` finishes has a score even outside it. In a puzzle, a position that cannot be solved is in
/// the table but has no score.
///
/// ```
/// use foregone::game;
///
/// /// Players take turns to keep the first or the last coin of a row.
/// #[game(
///     scored,
///     params(row: &[i64] = &[10, 80, 90, 30]),
///     start(Self { from: 0, to: row.len() }),
///     moves(
///         First if from < to => { gain(row[from]); from += 1; },
///         Last if from < to => { to -= 1; gain(row[to]); },
///     ),
/// )]
/// struct Coins {
///     from: u32,
///     to: u32,
/// }
///
/// let table = Coins::solve(CoinsParams { row: &[4, 9, 1] })?;
/// let whole = Coins { from: 0, to: 3 };
/// assert_eq!(table.score(&whole), Some(4 - 9 + 1));
/// assert!(table.rated(&Coins { from: 0, to: 2 }).eq([(CoinsMove::First, Some(-5)), (CoinsMove::Last, Some(5))]));
/// assert_eq!(table.line(&whole).count(), 3);
/// # Ok::<(), foregone::SolveError>(())
/// ```
pub struct ScoreTable<G> {
    raw: RawTable,
    game: PhantomData<fn() -> G>,
}

impl<G: Game> ScoreTable<G> {
    /// The score for the player to move, or `None` if the position is illegal, unfinished and outside the table,
    /// or a puzzle that cannot be solved.
    #[must_use]
    #[inline]
    pub fn score(&self, position: &G) -> Option<i64> {
        self.probe().worth(&G::__Emitted::encode(position)?)?.score()
    }

    /// The first move, in declaration order, that realises the score. Where circling would forfeit the score, the
    /// first that also makes progress. A position without a score has none.
    #[must_use]
    pub fn best_move(&self, position: &G) -> Option<G::Move> {
        Some(self.probe().best(&G::__Emitted::encode(position)?)?.0)
    }

    /// Each available move, in declaration order, with what it gives the mover. Its own gain is counted, so the
    /// greatest is the position's own score.
    pub fn rated<'t>(&'t self, position: &G) -> impl Iterator<Item = (G::Move, Option<i64>)> + use<'t, G> {
        self.probe().rated(G::__Emitted::encode(position)).map(|(choice, worth)| (choice, worth.score()))
    }

    /// Perfect play from `position`: each best move with the position after it.
    ///
    /// It stops when play finishes. If two players circle for ever, which they do only once nothing is left to gain,
    /// it stops after the first move that returns to an earlier position.
    pub fn line<'t>(&'t self, position: &G) -> impl Iterator<Item = (G::Move, G)> + use<'t, G> {
        Rules::line(&self.raw, position, !G::__Emitted::SOLITAIRE)
    }

    /// Every position with its score, ascending by the fields as they are declared.
    pub fn iter(&self) -> impl Iterator<Item = (G, Option<i64>)> {
        self.probe()
            .entries(G::__Emitted::BLANK)
            .map(|(slots, worth)| (G::__Emitted::decode(&slots), worth.score()))
    }
}

lines_of_play!(ScoreTable);
table_type!(ScoreTable, Score);
