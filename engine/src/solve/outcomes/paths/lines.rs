//! The fast path for moves that take any amount along a line. See [`Lines`].

use crate::model::failure::{Failure, GiveUp};
use crate::model::job::Job;
use crate::solve::lines::{Canvas, Lines};
use crate::solve::outcomes::standing::Standing;
use crate::solve::outcomes::successors::Best;
use crate::solve::outcomes::work::{Draft, Work};
use crate::solve::valuation::Solved;
use crate::space::build::{Grid, Lister};
use crate::value::Cell;

struct Outcomes<'a> {
    rules: &'a mut dyn Lister,
    draft: &'a mut Draft,
}

pub(super) fn solve(
    rules: &mut dyn Lister,
    work: &mut Work<'_>,
    job: &mut Job<'_>,
) -> Result<Solved, Failure> {
    if work.schema.has_start || work.schema.symmetry.is_some() {
        return Err(GiveUp::OtherKind.into());
    }
    let grid = Grid::new(work.bounds.clone(), work.schema, job)?;
    let lines = Lines::of(rules, &grid, job).ok_or(GiveUp::OtherKind)?;
    let draft = work.draft(rules, job)?;
    lines.solve(&mut Outcomes { rules, draft }, job)?;
    job.is_acyclic = true;
    Ok(work.finish())
}

impl Canvas for Outcomes<'_> {
    fn get(&self, place: usize) -> Cell {
        Cell(self.draft.cells.get(place).0)
    }

    fn set(&mut self, place: usize, cell: Cell) -> Result<(), Failure> {
        self.draft.cells.set(place, Standing(cell.0))
    }

    fn solve_apart(&mut self, place: usize, is_stuck: bool) -> Result<(), Failure> {
        if !is_stuck {
            return Err(GiveUp::OtherKind.into());
        }
        self.draft.cells.set(place, Best::NONE.or_stuck(self.rules, self.draft.positions.space(), place)?)
    }

    fn spend(&mut self, steps: u64) -> Result<(), Failure> {
        Ok(self.rules.spend_steps(steps)?)
    }
}
