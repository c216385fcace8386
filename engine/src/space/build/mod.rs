//! Finding out which positions a game has, and numbering them for the solvers.

mod bounds;
mod explored;
mod grid;
mod mistakes;
mod packing;

pub use bounds::{Bounds, Interval};
pub(crate) use explored::Explored;
pub(crate) use grid::Grid;
pub(crate) use mistakes::{first_mistake, stuck};
pub(crate) use packing::Packing;

use crate::failure::Failure;
use crate::job::Job;
use crate::rules::{Status, Tuning};
use crate::schema::Schema;
use crate::table::Index;
use alloc::vec::Vec;

/// Where a move leads.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Target {
    /// To the position at this place, or to another member of its class. In a grid it may be illegal.
    Place(usize),
    /// To a position that has no place, because it is illegal, or finished outside the ranges.
    Outside(Status),
}

/// Positions numbered from zero in ascending order. Every unfinished one that they lead to is among them.
pub(crate) trait Space: Sync {
    /// How many places there are.
    fn count(&self) -> usize;

    fn bounds(&self) -> &Bounds;

    /// Writes out the position at `place`.
    fn position(&self, place: usize, position: &mut [i64]);

    /// The place of exactly this position, with no regard to symmetry.
    fn find(&self, position: &[i64]) -> Option<usize>;

    /// Where the result of a move is, or one part of a `split`. A mistake in it is a failure.
    #[inline(always)]
    fn follow<R: Tuning>(&self, rules: &mut R, position: &[i64]) -> Result<Target, Failure> {
        match self.find(position) {
            Some(place) => Ok(Target::Place(place)),
            None => self.bounds().admit_apart(rules, R::spare(position).as_ref()).map(Target::Outside),
        }
    }

    /// The item at [`find`](Self::find), where `items` has one for each of the first places.
    #[inline(always)]
    fn look_up<T: Copy>(&self, position: &[i64], items: &[T]) -> Option<T> {
        items.get(self.find(position)?).copied()
    }
}

/// The positions of a game, in either kind of [`Space`].
pub(crate) enum Positions {
    Grid(Grid),
    Explored(Explored),
}

/// Evaluates `$body` with `$space` bound to whichever [`Space`] a reference to [`Positions`] holds.
macro_rules! with_space {
    ($positions:expr, |$space:ident| $body:expr) => {
        match $positions {
            $crate::space::build::Positions::Grid($space) => $body,
            $crate::space::build::Positions::Explored($space) => $body,
        }
    };
}
pub(crate) use with_space;

/// The positions of a game, and what the rules say of each.
pub(crate) struct Listing {
    pub positions: Positions,
    /// One for each place. None is a misfit.
    pub statuses: Vec<Status>,
    /// How many are legal.
    pub len: usize,
}

impl Listing {
    /// Lists and judges the positions of a game.
    pub fn of<R: Tuning>(
        rules: &mut R,
        schema: &Schema,
        bounds: &Bounds,
        job: &mut Job<'_>,
    ) -> Result<Self, Failure> {
        if schema.has_start {
            Explored::discover(rules, bounds.clone(), job)
        } else {
            Grid::new(bounds.clone(), schema, job)?.classify(rules, job)
        }
    }
}

impl Positions {
    /// The index of the table.
    pub fn into_index(self) -> Index {
        with_space!(self, |space| space.into_index())
    }
}
