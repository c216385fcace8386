//! A game whose outcomes are being found, as it passes from one path to the next.

use super::cells::Cells;
use super::standing::Standing;
use crate::model::failure::{Failure, GiveUp, Problem};
use crate::model::job::Job;
use crate::model::schema::Schema;
use crate::solve::valuation::{Solved, in_table_order};
use crate::space::Bounds;
use crate::space::build::{Grid, Lister, Listing, Positions};
use crate::support::memory;

/// A game that is being solved.
pub(super) struct Work<'a> {
    pub schema: &'a Schema,
    pub bounds: Bounds,
    /// What is known so far, once a path has needed the positions.
    draft: Option<Draft>,
}

/// The positions of a game, with a cell for each that is absent, open or solved.
pub(super) struct Draft {
    pub positions: Positions,
    pub cells: Cells,
    len: usize,
}

impl<'a> Work<'a> {
    pub fn new(rules: &mut dyn Lister, schema: &'a Schema, job: &Job<'_>) -> Result<Self, Failure> {
        let bounds = Bounds::of(rules, schema)?;
        if !schema.has_start && schema.symmetry.is_none() {
            Grid::new(bounds.clone(), schema, job)?.try_first_positions(rules)?;
        }
        Ok(Self { schema, bounds, draft: None })
    }

    /// Lists the positions, unless that is done.
    pub fn draft(&mut self, rules: &mut dyn Lister, job: &mut Job<'_>) -> Result<&mut Draft, Failure> {
        match &mut self.draft {
            Some(draft) => Ok(draft),
            none => {
                let Listing { positions, statuses, winners, len } =
                    Listing::of(rules, self.schema, &self.bounds, job)?;
                let mut cells = memory::zeroed(statuses.len())?;
                Cells::begin(&statuses, &mut cells);
                for (word, &winners) in winners.iter().enumerate() {
                    let mut left = winners;
                    while left != 0 {
                        cells[64 * word + left.trailing_zeros() as usize] = Cells::byte(Standing::win(1));
                        left &= left - 1;
                    }
                }
                Ok(none.insert(Draft { positions, cells: Cells::One(cells), len }))
            }
        }
    }

    /// The table, once no cell of the draft is open.
    pub fn finish(&mut self) -> Solved {
        let Draft { positions, cells, len } = self.draft.take().expect("the positions have been listed");
        Solved { index: positions.into_index(), cells: cells.into(), len }
    }

    /// `failure`, or the first mistake in the order of the table.
    pub fn explained(&self, failure: Failure, rules: &mut dyn Lister) -> Failure {
        match &self.draft {
            Some(draft) => in_table_order(failure, rules, &draft.positions),
            None => failure,
        }
    }
}

/// For a path that lists positions in an order of its own: whatever stopped it, the plain order will meet that
/// too and word it, unless time has run out.
pub(super) fn given_up(failure: Failure) -> Failure {
    match failure.0.problem {
        Problem::GaveUp(_) => failure,
        Problem::OutOfMemory => GiveUp::TooCostly.into(),
        _ if failure.is_exhaustion() => failure,
        _ => GiveUp::Mistake.into(),
    }
}
