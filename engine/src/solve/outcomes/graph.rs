//! The moves between positions that are not solved yet, stored from where they begin.

use super::cells::Cells;
use super::standing::Standing;
use super::successors::{Best, Edge};
use crate::model::failure::{Failure, Problem};
use crate::model::job::Job;
use crate::model::parallel;
use crate::space::build::{Lister, Space, Target};
use crate::support::memory;
use alloc::vec::Vec;
use core::ops::Range;

/// A position that is not solved yet.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub number: u32,
    /// How many of its part's edges are its own.
    pub edges: u32,
    best: i32,
}

/// Some nodes, with their edges in the same order.
#[derive(Default)]
pub(super) struct Subgraph {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
}

impl Node {
    #[inline(always)]
    pub fn new(number: u32, edges: u32, best: Standing) -> Self {
        Self { number, edges, best: best.narrowed(i32::MAX as i64) as i32 }
    }

    /// The outcome by the best of its moves that are no edges, or the verdict of `stuck`.
    #[inline(always)]
    pub fn best(self) -> Standing {
        Standing::widened(self.best as i64, i32::MAX as i64)
    }
}

impl Subgraph {
    #[inline(always)]
    pub fn push_edge(&mut self, target: usize, keeps_turn: bool) -> Result<(), Failure> {
        Ok(memory::push(&mut self.edges, (target as Edge) << 1 | keeps_turn as Edge)?)
    }

    /// Adds the node whose edges are those from `first_edge` on. If it wins at once it needs none of them.
    #[inline(always)]
    pub fn push_node(&mut self, number: usize, first_edge: usize, best: Standing) -> Result<(), Failure> {
        if best.is(Standing::win(1)) {
            self.edges.truncate(first_edge);
        }
        let edges = self.edges.len() - first_edge;
        if edges as u64 >= u32::MAX as u64 {
            return Err(Problem::OutOfMemory.into());
        }
        Ok(memory::push(&mut self.nodes, Node::new(number as u32, edges as u32, best))?)
    }

    /// Gives back spare memory. It copies, since shrinking in place would leave holes that no new part fits.
    pub fn shrink(&mut self) -> Result<(), Failure> {
        *self = Self { nodes: memory::copy(&self.nodes)?, edges: memory::copy(&self.edges)? };
        Ok(())
    }
}

/// The open ones of `places`.
pub(super) fn open_places(cells: &Cells, places: Range<usize>) -> Result<Vec<usize>, Failure> {
    let mut open = memory::with_capacity(places.len())?;
    let mut place = places.start;
    while place < places.end {
        if cells.get(place).is(Standing::OPEN) {
            open.push(place);
        }
        place += 1;
    }
    Ok(open)
}

/// The graph of the open ones of `places`, whose nodes are numbered by their places.
pub(super) fn list(
    rules: &mut dyn Lister,
    space: &dyn Space,
    cells: &Cells,
    places: Range<usize>,
    job: &mut Job<'_>,
) -> Result<Vec<Subgraph>, Failure> {
    if space.count() as u64 > 1 << 31 {
        return Err(Problem::TooManyForCycles.into());
    }
    let batch = job.batch_for(places.len(), rules.is_slow());
    let progress = |begun| (places.start + begun * batch, Some(space.count()));
    parallel::map(job, rules, 0..places.len().div_ceil(batch), &progress, &|rules, task, _| {
        let first = places.start + task * batch;
        let mut part = Subgraph::default();
        let open = open_places(cells, first..places.end.min(first + batch))?;
        space.visit_moves(rules, &open, &mut |rules, place, links| {
            let first_edge = part.edges.len();
            let mut best = Best::NONE;
            for link in links {
                match link.target() {
                    Target::Place(target) => part.push_edge(target, link.keeps_turn())?,
                    Target::Outside(status) => _ = best.include(Standing::of(status), link.keeps_turn()),
                }
            }
            let listed = first_edge..part.edges.len();
            let end = best.sift(cells, &mut part.edges, listed, first_edge);
            part.edges.truncate(end);
            part.push_node(place, first_edge, best.or_stuck(rules, space, place)?)
        })?;
        part.shrink()?;
        Ok(part)
    })
}
