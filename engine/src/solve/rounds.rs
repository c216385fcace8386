//! A fast path for any game that is soon over, or soon known to be drawn.
//!
//! Each round looks along the moves of the positions that are still open, on every core, and forgets the moves
//! whose outcome is known. No move is turned round, and a move is kept only while it matters. After round `r`
//! every position within `r` plies of the end is solved. If rounds stop paying, retrograde analysis does the rest.

use super::graph::{self, Node, Part};
use super::outcomes::{Draft, Work};
use super::{Solved, retrograde};
use crate::failure::Failure;
use crate::job::Job;
use crate::rules::Tuning;
use crate::score::Score;
use crate::space::build::with_space;
use crate::table::Cells;
use crate::{memory, parallel};
use alloc::vec::Vec;

/// The moves are listed in this many bands. What one decides needs no edge in the next.
const BANDS: usize = 8;
/// Retrograde analysis costs about as much as this many rounds over all the moves.
const BUDGET: usize = 24;
/// How many nodes and edges make it worth waking a thread.
const SIZE_OF_TASK: usize = crate::pointer_width::capped_power(17);

/// What one round did.
#[derive(Clone, Copy)]
struct Tally {
    decided: usize,
    /// The nodes that are left, and those with their edges.
    nodes: usize,
    size: usize,
    /// The least distance of a win that is known but may yet be beaten.
    soonest: i64,
}

pub(super) fn solve<R: Tuning>(work: &mut Work<'_, R>, job: &mut Job<'_>) -> Result<Solved, Failure> {
    work.complete(job, |rules, Draft { positions, cells, .. }, job| {
        let count = cells.count();
        let band = count.div_ceil(BANDS).max(16 * job.batch());
        let mut parts = Vec::new();
        for first in (0..count).step_by(band) {
            let places = first..count.min(first + band);
            let listed = with_space!(&*positions, |space| graph::list(rules, space, cells, places, job))?;
            memory::reserve(&mut parts, listed.len())?;
            let known = parts.len();
            parts.extend(listed);
            play_round(&mut parts[known..], cells, 1, job)?;
        }
        finish(parts, cells, job)
    })
}

fn finish(mut parts: Vec<Part>, cells: &mut Cells, job: &mut Job<'_>) -> Result<(), Failure> {
    let mut budget = BUDGET * size(&parts);
    let mut round = 1;
    // What the last two rounds decided. Wins and losses often come in turn, and in unlike numbers.
    let mut lately = [0; 2];
    loop {
        let tally = play_round(&mut parts, cells, round + 1, job)?;
        job.report(cells.count().saturating_sub(tally.nodes.max(1)), Some(cells.count()));
        if tally.decided == 0 && tally.soonest == i64::MAX {
            let mut drawn = parts.iter().flat_map(|part| &part.nodes);
            return drawn.try_for_each(|node| cells.set(node.number as usize, Score::DRAW));
        }
        let is_crawling =
            round >= 6 && 4 * tally.decided <= 5 * lately[0] && 256 * tally.decided < tally.nodes;
        if budget < tally.size || is_crawling {
            parts.iter_mut().try_for_each(|part| part.fold(cells, None, &mut Vec::new()).map(drop))?;
            return retrograde::spread(parts, cells, job);
        }
        budget -= tally.size;
        lately = [lately[1], tally.decided];
        round = if tally.decided == 0 { tally.soonest - 1 } else { round + 1 };
    }
}

fn size(parts: &[Part]) -> usize {
    parts.iter().map(|part| part.nodes.len() + part.edges.len()).sum()
}

/// Solves the nodes that have no edge left, and those that win within `horizon` plies, which no edge can beat.
fn play_round(
    parts: &mut [Part],
    cells: &mut Cells,
    horizon: i64,
    job: &mut Job<'_>,
) -> Result<Tally, Failure> {
    let tasks = if job.is_eager() { parts.len() } else { size(parts) / SIZE_OF_TASK };
    let parts_in_task = parts.len().div_ceil(tasks.max(1)).max(1);
    let results = parallel::quietly(job, memory::collect(parts.chunks_mut(parts_in_task))?, |parts| {
        let mut decided = Vec::new();
        let mut soonest = i64::MAX;
        for part in parts {
            soonest = soonest.min(part.fold(cells, Some(horizon), &mut decided)?);
        }
        Ok((decided, soonest))
    })?;
    let nodes = parts.iter().map(|part| part.nodes.len()).sum();
    let mut tally = Tally { decided: 0, nodes, size: size(parts), soonest: i64::MAX };
    for (decided, soonest) in results {
        tally.decided += decided.len();
        tally.soonest = tally.soonest.min(soonest);
        decided.into_iter().try_for_each(|node| cells.set(node.number as usize, node.best()))?;
    }
    Ok(tally)
}

impl Part {
    /// Drops the edges to solved cells, and with a `horizon` moves the nodes that are then decided to `decided`.
    /// Gives the least distance of a win among the rest.
    fn fold(&mut self, cells: &Cells, horizon: Option<i64>, decided: &mut Vec<Node>) -> Result<i64, Failure> {
        let nodes = self.nodes.as_mut_slice();
        let edges = self.edges.as_mut_slice();
        let mut soonest = i64::MAX;
        let mut nodes_kept = 0;
        let mut edges_kept = 0;
        let mut next_node = 0;
        let mut next_edge = 0;
        while next_node < nodes.len() {
            let node = nodes[next_node];
            let first = edges_kept;
            let end = next_edge + node.edges as usize;
            let mut best = node.best();
            while next_edge < end {
                let edge = edges[next_edge];
                let reached = cells.get(edge as usize >> 1);
                if reached.is_mark() {
                    edges[edges_kept] = edge;
                    edges_kept += 1;
                } else {
                    let score = Score::by_best_move(reached.rank(edge & 1 == 1));
                    best = if score.0 as u64 > best.0 as u64 { score } else { best };
                }
                next_edge += 1;
            }
            let node = Node::new(node.number, (edges_kept - first) as u32, best);
            let plies_to_win = if best.0 < 0 && !best.is(Score::DRAW) { best.plies() } else { i64::MAX };
            if matches!(horizon, Some(horizon) if node.edges == 0 || plies_to_win <= horizon) {
                edges_kept = first;
                memory::push(decided, node)?;
            } else {
                soonest = if plies_to_win < soonest { plies_to_win } else { soonest };
                nodes[nodes_kept] = node;
                nodes_kept += 1;
            }
            next_node += 1;
        }
        self.nodes.truncate(nodes_kept);
        self.edges.truncate(edges_kept);
        if 4 * nodes_kept < 3 * self.nodes.capacity() {
            self.shrink();
        }
        Ok(soonest)
    }
}
