//! A fast path for any game that is soon over, or soon known to be drawn.
//!
//! Each round looks along the moves of the positions that are still open, on every core, and forgets the moves
//! whose outcome is known. No move is turned round, and a move is kept only while it matters and there is room. After round `r`
//! every position within `r` plies of the end is solved. If rounds stop paying, retrograde analysis does the rest.

use crate::model::failure::Failure;
use crate::model::job::Job;
use crate::model::parallel;
use crate::solve::outcomes::cells::Cells;
use crate::solve::outcomes::graph::{self, Node, Subgraph};
use crate::solve::outcomes::retrograde;
use crate::solve::outcomes::standing::Standing;
use crate::solve::outcomes::successors::{Best, Edge};
use crate::solve::outcomes::work::{Draft, Work};
use crate::solve::valuation::Solved;
use crate::space::build::{Lister, Space};
use crate::support::lists::sum;
use crate::support::memory;
use alloc::vec::Vec;
use core::ops::Range;

/// The tasks whose moves are listed at one go. What they decide needs no edge in the next.
const TASKS: usize = 16;
/// How many stored parts are looked at in one go.
const PARTS_AT_ONCE: usize = 256;
/// The bytes of moves that are stored for each position, or for any game, while listing them again pays.
const BYTES_PER_POSITION: usize = 10;
const BYTES_FOR_ANY: usize = crate::support::capped_power(26);
/// Retrograde analysis costs about as much as this many rounds over all the moves.
const BUDGET: usize = 24;
/// However few moves are left, it also costs as much as this many edges for each position of the game.
const SETTING_UP: u64 = 4;
/// Unless the moves look set to fit that room within so many rounds, all are stored rather than listed again.
const PATIENCE: usize = 4;
/// How many nodes and edges make it worth waking a thread.
const SIZE_OF_TASK: usize = crate::support::capped_power(17);

/// What one round did.
#[derive(Clone, Copy)]
struct Tally {
    /// It decided every win within this many plies, which no edge can beat.
    horizon: i64,
    /// Whether it decided a position that is nearer to the end than that. If not, it has also decided all that are as far.
    was_behind: bool,
    decided: usize,
    /// The nodes that are left.
    nodes: usize,
    /// What they and their edges take, in edges.
    size: usize,
    /// The least distance of a win that is known but may yet be beaten.
    soonest: i64,
}

/// The positions that are still open.
struct Pending {
    stored: Vec<Subgraph>,
    /// Those whose moves there is no room for, so that each round lists them again.
    unstored: Vec<Range<usize>>,
    /// The most that is stored, in edges.
    room: usize,
}

pub(super) fn solve(
    rules: &mut dyn Lister,
    work: &mut Work<'_>,
    job: &mut Job<'_>,
) -> Result<Solved, Failure> {
    let Draft { positions, cells, .. } = work.draft(rules, job)?;
    play(rules, positions.space(), cells, job)?;
    Ok(work.finish())
}

fn play(
    rules: &mut dyn Lister,
    space: &dyn Space,
    cells: &mut Cells,
    job: &mut Job<'_>,
) -> Result<(), Failure> {
    let count = cells.count();
    let band = TASKS * job.batch();
    let bytes = count.saturating_mul(BYTES_PER_POSITION).max(if job.is_eager() { 0 } else { BYTES_FOR_ANY });
    let mut pending = Pending {
        stored: Vec::new(),
        unstored: memory::tabulate(count.div_ceil(band), &mut |number| {
            number * band..count.min((number + 1) * band)
        })?,
        room: bytes / size_of::<Edge>(),
    };
    let mut last = pending.play_round(rules, space, cells, 1, job)?;
    let mut budget = last.size.saturating_mul(BUDGET);
    let mut before_last = Tally { decided: 0, ..last };
    let mut crawled = 0;
    for round in 1.. {
        let horizon = match last {
            // No position is then nearer to the end than the soonest win.
            Tally { decided: 0, soonest, .. } if round > 1 => soonest,
            Tally { was_behind: true, horizon, .. } => horizon + 1,
            Tally { horizon, .. } => horizon + 2,
        };
        let tally = pending.play_round(rules, space, cells, horizon, job)?;
        job.report(count.saturating_sub(tally.nodes.max(1)), Some(count));
        if tally.decided == 0 && tally.soonest == i64::MAX {
            break;
        }
        // Wins and losses often come in turn, and in unlike numbers, so rounds are compared two apart.
        let is_growing = 4 * tally.decided > 5 * before_last.decided;
        let is_crawling = round >= 6 && !is_growing && 256 * tally.decided < tally.nodes;
        crawled += if is_crawling { tally.size as u64 } else { 0 };
        if (budget < tally.size || crawled > SETTING_UP * count as u64) && pending.unstored.is_empty() {
            let mut parts = pending.stored;
            for part in &mut parts {
                part.fold(cells, None, &mut Vec::new())?;
            }
            return retrograde::spread(parts, cells, job);
        }
        let forgotten = last.size.saturating_sub(tally.size);
        if tally.size.saturating_sub(pending.room) > forgotten.saturating_mul(PATIENCE) {
            pending.room = usize::MAX;
        }
        budget = budget.saturating_sub(tally.size);
        before_last = last;
        last = tally;
    }
    cells.replace(Standing::OPEN, Standing::DRAW)
}

impl Pending {
    fn play_round(
        &mut self,
        rules: &mut dyn Lister,
        space: &dyn Space,
        cells: &mut Cells,
        horizon: i64,
        job: &mut Job<'_>,
    ) -> Result<Tally, Failure> {
        let mut tally =
            Tally { horizon, was_behind: false, decided: 0, nodes: 0, size: 0, soonest: i64::MAX };
        // In stretches, since all that one round decides would take much memory to list.
        for parts in self.stored.chunks_mut(PARTS_AT_ONCE) {
            decide(parts, cells, &mut tally, job)?;
        }
        let mut taken = tally.size;
        for places in core::mem::take(&mut self.unstored) {
            let mut parts = graph::list(rules, space, cells, places.clone(), job)?;
            decide(&mut parts, cells, &mut tally, job)?;
            if taken + size(&parts) > self.room {
                memory::push(&mut self.unstored, places)?;
                continue;
            }
            taken += size(&parts);
            memory::reserve(&mut self.stored, parts.len())?;
            self.stored.append(&mut parts);
        }
        Ok(tally)
    }
}

fn size(parts: &[Subgraph]) -> usize {
    sum(0..parts.len(), &|at| {
        parts[at].nodes.len() * (size_of::<Node>() / size_of::<Edge>()) + parts[at].edges.len()
    })
}

/// Solves the nodes that have no edge left, and those with a win that no edge can beat.
fn decide(
    parts: &mut [Subgraph],
    cells: &mut Cells,
    tally: &mut Tally,
    job: &mut Job<'_>,
) -> Result<(), Failure> {
    let tasks = if job.is_eager() { parts.len() } else { size(parts) / SIZE_OF_TASK };
    let parts_in_task = parts.len().div_ceil(tasks.max(1)).max(1);
    let results = parallel::quietly(job, parts.chunks_mut(parts_in_task), &|_, parts| {
        let mut decided = Vec::new();
        let mut soonest = i64::MAX;
        for part in parts {
            soonest = soonest.min(part.fold(cells, Some(tally.horizon), &mut decided)?);
        }
        Ok((decided, soonest))
    })?;
    tally.nodes += sum(0..parts.len(), &|at| parts[at].nodes.len());
    tally.size += size(parts);
    for (decided, soonest) in &results {
        tally.decided += decided.len();
        tally.soonest = tally.soonest.min(*soonest);
        for node in decided {
            tally.was_behind |= !node.best().is(Standing::DRAW) && node.best().plies() < tally.horizon;
            cells.set(node.number as usize, node.best())?;
        }
    }
    Ok(())
}

impl Subgraph {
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
            let mut solved = Best::NONE;
            edges_kept = solved.sift(cells, edges, next_edge..end, first);
            next_edge = end;
            let best = if solved.has_move { node.best().or_better(solved.standing()) } else { node.best() };
            let node = Node::new(node.number, (edges_kept - first) as u32, best);
            let plies_to_win = if best.is_win() { best.plies() } else { i64::MAX };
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
        if 8 * edges_kept < 7 * self.edges.capacity() || 4 * nodes_kept < 3 * self.nodes.capacity() {
            self.shrink()?;
        }
        Ok(soonest)
    }
}
