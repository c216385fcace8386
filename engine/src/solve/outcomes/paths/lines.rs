//! The fast path for moves that take any amount along a line.

use crate::model::failure::{Failure, GiveUp};
use crate::model::job::Job;
use crate::solve::lines::{Canvas, Listed};
use crate::solve::outcomes::cells::Cells;
use crate::solve::outcomes::standing::Standing;
use crate::solve::outcomes::successors::Best;
use crate::solve::outcomes::work::{Work, given_up};
use crate::solve::valuation::Solved;
use crate::space::build::{Grid, Lister};
use crate::support::memory;
use crate::value::Cell;

struct Outcomes<'a> {
    rules: &'a mut dyn Lister,
    grid: &'a Grid,
    cells: Cells,
}

pub(super) fn solve(
    rules: &mut dyn Lister,
    work: &mut Work<'_>,
    job: &mut Job<'_>,
) -> Result<Solved, Failure> {
    let Listed { mut lines, grid, statuses, len } = Listed::of(rules, work.schema, job).map_err(given_up)?;
    let mut cells = memory::zeroed(statuses.len())?;
    Cells::begin(&statuses, &mut cells);
    drop(statuses);
    let mut outcomes = Outcomes { rules, grid: &grid, cells: Cells::One(cells) };
    lines.solve(&mut outcomes, job).map_err(given_up)?;
    job.is_acyclic = true;
    Ok(Solved { cells: outcomes.cells.into(), index: grid.into_index(), len })
}

impl Canvas for Outcomes<'_> {
    fn get(&mut self, place: usize) -> Cell {
        Cell(self.cells.get(place).0)
    }

    fn set(&mut self, place: usize, cell: Cell) -> Result<(), Failure> {
        self.cells.set(place, Standing(cell.0))
    }

    fn solve_apart(&mut self, place: usize, is_stuck: bool) -> Result<(), Failure> {
        if !is_stuck {
            return Err(GiveUp::OtherKind.into());
        }
        self.cells.set(place, Best::NONE.or_stuck(self.rules, self.grid, place)?)
    }

    fn spend(&mut self, steps: u64) -> Result<(), Failure> {
        Ok(self.rules.spend_steps(steps)?)
    }
}
