use super::common::table_type;
use crate::Game;
use crate::api::emitted::{Emitted, Slots};
use crate::model::rules::Effect;
use crate::table::RawTable;
use core::fmt;
use core::marker::PhantomData;

/// The Grundy value of every position of the game `G`, which has the `grundy` clause.
///
/// A sum of positions, in which a move is made in any one of them, is lost for the player to move exactly
/// when the xor of their values is zero. The table holds the same positions as a [`Table`](crate::Table).
///
/// ```
/// use foregone::game;
///
/// #[game(grundy, moves(Take(k in 1..=stones) => stones -= k))]
/// struct Nim {
///     #[range(0..=20)]
///     stones: u8,
/// }
///
/// assert_eq!(Nim::GRUNDY.grundy(&Nim { stones: 7 }), Some(7));
/// let heaps = [3, 4, 5].map(|stones| Nim { stones });
/// assert_eq!(Nim::GRUNDY.best_move_in_sum(&heaps), Some((0, NimMove::Take { k: 2 })));
/// assert!(Nim::GRUNDY.rated(&heaps[0]).map(|(_, value)| value).eq([2, 1, 0]));
/// ```
pub struct GrundyTable<G> {
    raw: RawTable,
    game: PhantomData<fn() -> G>,
}

impl<G: Game> GrundyTable<G> {
    /// The Grundy value of `position`. It is 0 for a finished one, and `None` for any other outside the table.
    #[must_use]
    #[inline]
    pub fn grundy(&self, position: &G) -> Option<u32> {
        self.probe().worth(&G::__Emitted::encode(position)?)?.grundy()
    }

    /// The best move in the sum of `positions`, with the index of the position to make it in.
    ///
    /// That is the first move that makes the xor of all values zero, or else the first move there is.
    /// `None` if there is no move, or if one of the positions has no value.
    #[must_use]
    pub fn best_move_in_sum(&self, positions: &[G]) -> Option<(usize, G::Move)> {
        let total = positions.iter().try_fold(0, |total, position| Some(total ^ self.grundy(position)?))?;
        let mut first = None;
        for (at, position) in positions.iter().enumerate() {
            let others = total ^ self.grundy(position)?;
            let best = self.probe().find_move(&G::__Emitted::encode(position)?, |available| {
                let choice = (at, available.step.choice);
                first = first.or(Some(choice));
                // From a total of zero no move leads to zero, so the first is as good as any.
                (total == 0 || available.after.0 == i64::from(others)).then_some(choice)
            });
            if best.is_some() {
                return best;
            }
        }
        first
    }

    /// Each available move, in declaration order, with the Grundy value of what it leaves: the xor of the parts.
    pub fn rated<'t>(&'t self, position: &G) -> impl Iterator<Item = (G::Move, u32)> + use<'t, G> {
        self.probe()
            .rated(G::__Emitted::encode(position))
            .filter_map(|(choice, worth)| Some((choice, worth.grundy()?)))
    }

    /// What `choice` leaves of `position`: the parts of a `split`, or else one position.
    /// `None` if that move is not available.
    #[must_use]
    pub fn play(&self, position: &G, choice: G::Move) -> Option<Parts<G>> {
        let step = self.probe().step(&G::__Emitted::encode(position)?, choice)?;
        Some(Parts::__new(step.next, step.effect))
    }

    /// Every position with its Grundy value, ascending by the fields as they are declared.
    pub fn iter(&self) -> impl Iterator<Item = (G, u32)> {
        self.probe()
            .entries(G::__Emitted::BLANK)
            .filter_map(|(slots, worth)| Some((G::__Emitted::decode(&slots), worth.grundy()?)))
    }
}

table_type!(GrundyTable, Grundy);

/// An iterator over the positions that a move leaves, in the order in which `split` lists them.
pub struct Parts<G: Game> {
    slots: Slots<G>,
    left: usize,
}

impl<G: Game> Parts<G> {
    #[doc(hidden)]
    pub const fn __new(slots: Slots<G>, effect: Effect) -> Self {
        Self { slots, left: effect.parts() }
    }
}

impl<G: Game> Iterator for Parts<G> {
    type Item = G;

    fn next(&mut self) -> Option<G> {
        self.left = self.left.checked_sub(1)?;
        let part = G::__Emitted::decode(&self.slots);
        self.slots.as_mut().rotate_left(G::__Emitted::WIDTH);
        Some(part)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

impl<G: Game> ExactSizeIterator for Parts<G> {}

impl<G: Game> Clone for Parts<G> {
    fn clone(&self) -> Self {
        Self { slots: self.slots, left: self.left }
    }
}

impl<G: Game> fmt::Debug for Parts<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Parts").field("len", &self.left).finish_non_exhaustive()
    }
}
