//! One player in a part where every move is free or costs: Dijkstra's algorithm, backwards from the exits.

use super::{Links, checked, total};
use crate::model::failure::{Failure, Problem, ValueProblem};
use crate::solve::parts::{Graph, Part};
use crate::support::memory;
use alloc::collections::BinaryHeap;
use alloc::vec::Vec;

/// The score of each member. `best` begins as the best total of the exits of each.
pub(super) fn scores(
    part: &Part<'_>,
    links: &Links,
    mut best: Vec<Option<i64>>,
    graph: &mut dyn Graph,
) -> Result<Vec<Option<i64>>, Failure> {
    let mut found = memory::with_capacity(part.size())?;
    found.extend(best.iter().enumerate().filter_map(|(member, &total)| Some((total?, member))));
    let mut found = BinaryHeap::from(found);
    while let Some((score, member)) = found.pop() {
        if best[member] != Some(score) {
            continue;
        }
        for &edge in links.arrivals.get(member) {
            let source = links.sources[edge] as usize;
            let Some(total) = checked(total(&part.edges[edge], score)) else {
                return Err(part.blame(graph, ValueProblem::Overflow, source, edge));
            };
            if best[source] < Some(total) {
                best[source] = Some(total);
                found.try_reserve(1).map_err(|_| Problem::OutOfMemory)?;
                found.push((total, source));
            }
        }
    }
    Ok(best)
}
