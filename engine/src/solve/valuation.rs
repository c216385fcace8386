//! What the solvers of all kinds of value share.

use crate::model::failure::Failure;
use crate::model::job::Job;
use crate::model::rules::{DynRules, Status, Tuning};
use crate::model::schema::Schema;
use crate::space::build::{Listing, Positions, Space, first_mistake, with_space};
use crate::space::{Bounds, Index};
use crate::table::Values;
use alloc::vec::Vec;

/// A table but for its params.
pub(super) struct Solved<C = Values> {
    pub index: Index,
    /// One for each place of the index.
    pub cells: C,
    /// How many positions are legal.
    pub len: usize,
}

/// How one kind of value is found for every position of a space.
pub(super) trait Valuation {
    /// The values, in the order of their places.
    type Cells;

    /// `statuses` has what the rules say of each place.
    fn value<R: Tuning>(
        self,
        rules: &mut R,
        space: &impl Space,
        statuses: Vec<Status>,
        job: &mut Job<'_>,
    ) -> Result<Self::Cells, Failure>;
}

/// Lists the positions of a game, and values them.
pub(super) fn by<V: Valuation, R: Tuning>(
    valuation: V,
    rules: &mut R,
    schema: &Schema,
    job: &mut Job<'_>,
) -> Result<Solved<V::Cells>, Failure> {
    let bounds = Bounds::of(rules, schema)?;
    let Listing { positions, statuses, len, .. } = Listing::of(rules, schema, &bounds, job)?;
    match with_space!(R, &positions, |space| valuation.value(rules, space, statuses, job)) {
        Ok(cells) => Ok(Solved { index: positions.into_index(), cells, len }),
        Err(failure) => Err(in_table_order(failure, rules, &positions)),
    }
}

/// The first mistake in the rules, if there is one, in place of whichever `failure` a solver met.
#[cold]
pub(super) fn in_table_order(failure: Failure, rules: &mut dyn DynRules, positions: &Positions) -> Failure {
    if failure.is_exhaustion() {
        return failure;
    }
    match first_mistake(rules, positions.space(), 0..positions.space().count()) {
        Err(first) if !first.is_exhaustion() => first,
        _ => failure,
    }
}
