//! Finding out which positions a game has, and numbering them for the solvers.

mod classes;
mod discovery;
mod explored;
mod grid;
mod link;
mod lister;
mod mistakes;

pub(crate) use discovery::reach_limit;
pub(crate) use explored::Explored;
pub(crate) use grid::Grid;
pub(crate) use link::{Link, Target};
pub(crate) use lister::{Lister, unneeded};
pub(crate) use mistakes::{first_mistake, stuck};

use crate::model::failure::Failure;
use crate::model::job::Job;
use crate::model::rules::{DynRules, Status, Tuning, ValueKind};
use crate::model::schema::Schema;
use crate::space::keys::Coder;
use crate::space::symmetry::Folder;
use crate::space::{Bounds, Index};
use alloc::vec::Vec;

/// Is given a place and its moves.
pub(crate) type MoveVisitor<'a> = dyn FnMut(&mut dyn DynRules, usize, &[Link]) -> Result<(), Failure> + 'a;

/// Positions numbered from zero in ascending order. Every unfinished one that they lead to is among them.
pub(crate) trait Space: Sync {
    /// How many places there are.
    fn count(&self) -> usize;

    fn bounds(&self) -> &Bounds;

    /// Whether a place is computed, so that finding it is cheap and like positions are near each other in memory.
    fn is_computed(&self) -> bool {
        true
    }

    /// This space, if its positions have keys of one word, of which many can be looked up at once.
    #[inline(always)]
    fn as_words(&self) -> Option<&Explored> {
        None
    }

    /// Writes out the position at `place`.
    fn position(&self, place: usize, position: &mut [i64]);

    /// The place of exactly this position, with no regard to symmetry.
    fn find(&self, position: &[i64]) -> Option<usize>;

    /// The same, unless a symmetry may make it another member that has a place.
    #[inline(always)]
    fn find_unfolded(&self, position: &[i64]) -> Option<usize> {
        self.find(position)
    }

    /// [`target`](Self::target) where [`find_unfolded`](Self::find_unfolded) gives nothing.
    fn follow_apart(&self, rules: &mut dyn DynRules, position: &[i64]) -> Result<Target, Failure>;

    /// Where the result of a move is, or one part of a `split`. A mistake in it is a failure.
    fn target(&self, rules: &mut dyn DynRules, position: &[i64]) -> Result<Target, Failure> {
        match self.find_unfolded(position) {
            Some(place) => Ok(Target::Place(place)),
            None => self.follow_apart(rules, position),
        }
    }

    /// The same for a hot loop.
    #[inline(always)]
    fn follow<R: Tuning>(&self, rules: &mut R, position: &[i64]) -> Result<Target, Failure>
    where
        Self: Sized,
    {
        match self.find_unfolded(position) {
            Some(place) => Ok(Target::Place(place)),
            None => self.follow_apart(rules, R::spare(position).as_ref()),
        }
    }

    /// Visits each of `places` in order with its moves, of which some may be illegal. It is for games that do not
    /// split, and quicker than [`follow`](Self::follow) where places are looked up.
    fn visit_moves(
        &self,
        rules: &mut dyn Lister,
        places: &[usize],
        visit: &mut MoveVisitor<'_>,
    ) -> Result<(), Failure>;

    /// The item at [`find`](Self::find), where `items` has one for each of the first places.
    #[inline(always)]
    fn look_up<T: Copy>(&self, position: &[i64], items: &[T]) -> Option<T>
    where
        Self: Sized,
    {
        items.get(self.find(position)?).copied()
    }
}

/// The positions of a game, in either kind of [`Space`].
#[allow(clippy::large_enum_variant, reason = "a solve has one, and a box would slow every lookup")]
pub(crate) enum Positions {
    Grid(Grid),
    Explored(Explored),
}

/// Evaluates `$body` with `$space` bound to whichever [`Space`] a reference to [`Positions`] holds. It is compiled only
/// for those that the rules `$R` can have.
macro_rules! with_space {
    ($R:ty, $positions:expr, |$space:ident| $body:expr) => {
        match $positions {
            $crate::space::build::Positions::Grid($space) => {
                if const { <$R>::NEEDS.grid } {
                    $body
                } else {
                    $crate::space::build::unneeded()
                }
            }
            $crate::space::build::Positions::Explored($space) => {
                if const { <$R>::NEEDS.keys } {
                    $body
                } else {
                    $crate::space::build::unneeded()
                }
            }
        }
    };
}
pub(crate) use with_space;

/// The positions of a game, and what the rules say of each.
pub(crate) struct Listing {
    pub positions: Positions,
    /// One for each place. None is a misfit.
    pub statuses: Vec<Status>,
    /// A bit for each place, or none at all. It is set for some of those that win in one move, where a search from
    /// `start` has seen that on its way.
    pub winners: Vec<u64>,
    /// How many are legal.
    pub len: usize,
}

impl Listing {
    /// Lists and judges the positions of a game.
    pub fn of(
        rules: &mut dyn Lister,
        schema: &Schema,
        bounds: &Bounds,
        job: &mut Job<'_>,
    ) -> Result<Self, Failure> {
        // A puzzle is searched from its goals, and needs the positions beside them open.
        let wants_winners = job.kind == ValueKind::Outcome && !schema.solitaire;
        match Folder::new(rules, schema) {
            folder if schema.has_start => {
                discovery::discover(rules, Coder::new(bounds.clone(), folder), wants_winners, job)
            }
            Some(folder) => classes::list(rules, schema, bounds, &folder, job),
            None => Grid::new(bounds.clone(), schema, job)?.classify(rules, job),
        }
    }
}

impl Positions {
    /// The index of the table.
    pub fn into_index(self) -> Index {
        match self {
            Self::Grid(grid) => grid.into_index(),
            Self::Explored(explored) => explored.into_index(),
        }
    }

    pub fn space(&self) -> &dyn Space {
        match self {
            Self::Grid(grid) => grid,
            Self::Explored(explored) => explored,
        }
    }
}
