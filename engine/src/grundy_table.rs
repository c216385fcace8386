use crate::Game;
use crate::native::{self, Native, Slots};
use crate::rules::Effect;
use crate::table::RawTable;
use core::fmt;
use core::marker::PhantomData;

/// The Grundy value of every position of the game `G`, which has the `grundy` clause.
///
/// A sum of positions, in which a move is made in any one of them, is lost for the player to move exactly
/// when the xor of their values is zero. The table holds the same positions as a [`Table`](crate::Table).
pub struct GrundyTable<G> {
    raw: RawTable,
    game: PhantomData<fn() -> G>,
}

impl<G> GrundyTable<G> {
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

    /// The memory that the values take, with the list of positions if the game has a `start` clause.
    #[must_use]
    pub const fn size_in_bytes(&self) -> usize {
        self.raw.size_in_bytes()
    }
}

impl<G: Game> GrundyTable<G> {
    /// The Grundy value of `position`. It is 0 for a finished one, and `None` for any other outside the table.
    #[must_use]
    #[inline]
    pub fn grundy(&self, position: &G) -> Option<u32> {
        self.value(&G::__Native::encode(position)?)
    }

    #[inline]
    fn value(&self, slots: &Slots<G>) -> Option<u32> {
        let score = G::__Native::score(&self.raw, slots);
        (!score.is_mark()).then_some(score.0 as u32)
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
            for step in native::steps::<G>(&self.raw, G::__Native::encode(position)) {
                let mut parts = Parts::<G>::__new(step.next, step.effect);
                let after = core::iter::from_fn(|| parts.next_slots())
                    .try_fold(others, |total, part| Some(total ^ self.value(&part)?))?;
                // From a total of zero no move leads to zero, so the first is as good as any.
                if after == 0 || total == 0 {
                    return Some((at, step.choice));
                }
                first = first.or(Some((at, step.choice)));
            }
        }
        first
    }

    /// What `choice` leaves of `position`: the parts of a `split`, or else one position.
    /// `None` if that move is not available.
    #[must_use]
    pub fn play(&self, position: &G, choice: G::Move) -> Option<Parts<G>> {
        let step = G::__Native::step(&self.raw, &G::__Native::encode(position)?, choice)?;
        Some(Parts::__new(step.next, step.effect))
    }

    /// The available moves, in declaration order. A finished position has none.
    pub fn moves<'t>(&'t self, position: &G) -> impl Iterator<Item = G::Move> + use<'t, G> {
        native::steps::<G>(&self.raw, G::__Native::encode(position)).map(|step| step.choice)
    }

    /// Every position with its Grundy value, ascending by the fields as they are declared.
    pub fn iter(&self) -> impl Iterator<Item = (G, u32)> {
        native::entries::<G>(&self.raw).map(|(position, score)| (position, score.0 as u32))
    }
}

impl<G> Clone for GrundyTable<G> {
    fn clone(&self) -> Self {
        Self::__new(self.raw.clone())
    }
}

impl<G> fmt::Debug for GrundyTable<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GrundyTable").field("len", &self.len()).finish_non_exhaustive()
    }
}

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

    fn next_slots(&mut self) -> Option<Slots<G>> {
        self.left = self.left.checked_sub(1)?;
        let front = self.slots;
        self.slots.as_mut().rotate_left(G::__Native::WIDTH);
        Some(front)
    }
}

impl<G: Game> Iterator for Parts<G> {
    type Item = G;

    fn next(&mut self) -> Option<G> {
        Some(G::__Native::decode(&self.next_slots()?))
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
