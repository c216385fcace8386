//! Scores where a move takes any amount along a line. A place with an unusual move goes to the walk.

use super::Scores;
use crate::model::failure::Failure;
use crate::model::job::Job;
use crate::model::rules::{Tuning, ValueKind};
use crate::model::schema::Schema;
use crate::solve::lines::{Canvas, Listed};
use crate::solve::parts::{Graph, RuleGraph, Sheet, Walk};
use crate::solve::valuation::Solved;
use crate::value::Cell;

struct Walker<'a> {
    scores: Scores,
    sheet: Sheet,
    graph: &'a mut dyn Graph,
    walk: Walk,
}

pub(super) fn solve<R: Tuning>(
    rules: &mut R,
    schema: &Schema,
    job: &mut Job<'_>,
) -> Result<Solved<Sheet>, Failure> {
    let Listed { mut lines, grid, statuses, len } = Listed::of(rules, schema, job)?;
    let graph = &mut RuleGraph::new(rules, &grid, ValueKind::Score);
    let sheet = Sheet::new(statuses, graph, &mut |worth| worth, job)?;
    let scores = Scores { solitaire: schema.solitaire, has_start: schema.has_start };
    let mut walker = Walker { scores, sheet, graph, walk: Walk::default() };
    lines.solve(&mut walker, job)?;
    Ok(Solved { cells: walker.sheet, index: grid.into_index(), len })
}

impl Canvas for Walker<'_> {
    fn get(&mut self, place: usize) -> Cell {
        self.sheet.cell(place)
    }

    fn set(&mut self, place: usize, cell: Cell) -> Result<(), Failure> {
        self.sheet.set(place, Some(cell.0));
        Ok(())
    }

    fn solve_apart(&mut self, place: usize, _: bool) -> Result<(), Failure> {
        self.scores.walk_from(&mut self.walk, place, &mut self.sheet, self.graph)
    }

    fn spend(&mut self, steps: u64) -> Result<(), Failure> {
        self.graph.spend(steps)
    }
}
