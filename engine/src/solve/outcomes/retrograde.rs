//! The plain solver: retrograde analysis, which is exact with or without cycles.
//!
//! Results spread backwards from the ends of play, nearest first. A position is won as soon as one move
//! wins, and lost when its last move is found to lose. Whatever is never reached is a draw.

use super::cells::Cells;
use super::graph::{self, Subgraph};
use super::standing::Standing;
use super::successors::Edge;
use crate::model::failure::Failure;
use crate::model::job::Job;
use crate::space::build::{Lister, Space};
use crate::support::memory;
use alloc::vec::Vec;

/// Solves every open cell.
pub(super) fn solve(
    rules: &mut dyn Lister,
    space: &dyn Space,
    cells: &mut Cells,
    job: &mut Job<'_>,
) -> Result<(), Failure> {
    let parts = graph::list(rules, space, cells, 0..space.count(), job)?;
    spread(parts, cells, job)
}

/// Solves every open cell, where those are the nodes of `parts`.
pub(super) fn spread(parts: Vec<Subgraph>, cells: &mut Cells, job: &mut Job<'_>) -> Result<(), Failure> {
    let count = cells.count();
    let mut front = Front::new(&parts, count)?;
    let predecessors = Predecessors::of(parts, count)?;
    let mut next = 0;
    let mut plies = 0;
    loop {
        while let Some(later) = front.later.pop_if(|later| plies_of(*later) == plies) {
            front.learn(later as u32 >> 1, later & 1 == 1);
        }
        let end = front.queue.len();
        while next < end {
            let number = front.queue[next] as usize >> 1;
            let is_won = front.queue[next] & 1 == 1;
            cells.set(number, if is_won { Standing::win(plies) } else { Standing::loss(plies) })?;
            for &edge in predecessors.to(number) {
                front.learn(edge >> 1, is_won == (edge & 1 == 1));
            }
            next += 1;
            job.tick(next, Some(count));
        }
        plies = match front.later.last() {
            _ if next < front.queue.len() => plies + 1,
            Some(&later) => plies_of(later),
            None => break,
        };
    }
    cells.replace(Standing::OPEN, Standing::DRAW)
}

/// How far results have spread.
struct Front {
    /// For each node, how many of its moves are not yet known to lose. Zero once it is decided.
    hopes: Vec<u32>,
    /// The decided nodes, nearest first. Each is shifted left, with the lowest bit set if it is won.
    queue: Vec<u32>,
    /// The nodes whose best known move counts only when the front has come as far, farthest first. Each is as
    /// in the queue, below the complement of that move's distance.
    later: Vec<u64>,
}

fn plies_of(later: u64) -> i64 {
    (!later >> 32) as i64
}

impl Front {
    fn new(parts: &[Subgraph], count: usize) -> Result<Self, Failure> {
        let mut hopes = memory::zeroed::<u32>(count)?;
        let mut later = Vec::new();
        let mut nodes = 0;
        for part in parts {
            nodes += part.nodes.len();
            for &node in &part.nodes {
                // No edge can be worse than a loss in one ply.
                let matters = node.edges == 0 || !node.best().is(Standing::loss(1));
                hopes[node.number as usize] = node.edges + matters as u32;
                if matters && !node.best().is(Standing::DRAW) {
                    let entry = node.number << 1 | node.best().is_win() as u32;
                    memory::push(&mut later, !(node.best().plies() as u64) << 32 | entry as u64)?;
                }
            }
        }
        later.sort_unstable();
        Ok(Self { hopes, queue: memory::with_capacity(nodes)?, later })
    }

    /// Notes that one move of a node wins, or loses.
    #[inline(always)]
    fn learn(&mut self, number: u32, wins: bool) {
        let hopes = &mut self.hopes.as_mut_slice()[number as usize];
        if *hopes != 0 {
            *hopes = if wins { 0 } else { *hopes - 1 };
            if *hopes == 0 {
                self.queue.push(number << 1 | wins as u32);
            }
        }
    }
}

/// Every edge, turned round and grouped by where it led.
struct Predecessors {
    /// The edges to node `n` are `edges[starts[n]..starts[n + 1]]`.
    starts: Vec<usize>,
    edges: Vec<Edge>,
}

impl Predecessors {
    fn of(parts: Vec<Subgraph>, count: usize) -> Result<Self, Failure> {
        let mut starts = memory::zeroed::<usize>(count + 1)?;
        for part in &parts {
            for &edge in &part.edges {
                starts[edge as usize >> 1] += 1;
            }
        }
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        // Each group is filled from its end, which leaves `starts` at the beginnings.
        let mut edges = memory::zeroed::<Edge>(total)?;
        for part in parts {
            let mut first = 0;
            for node in part.nodes {
                for &edge in &part.edges[first..first + node.edges as usize] {
                    let start = &mut starts[edge as usize >> 1];
                    *start -= 1;
                    edges[*start] = node.number << 1 | edge & 1;
                }
                first += node.edges as usize;
            }
        }
        Ok(Self { starts, edges })
    }

    #[inline(always)]
    fn to(&self, number: usize) -> &[Edge] {
        &self.edges[self.starts[number]..self.starts[number + 1]]
    }
}
