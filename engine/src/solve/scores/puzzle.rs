//! One player in a part where every move is free or costs: Dijkstra's algorithm, backwards from the exits.

use super::{Links, checked, total};
use crate::model::failure::{Failure, ValueProblem};
use crate::solve::parts::{Graph, Part, Queue};
use alloc::vec::Vec;

/// The score of each member. `best` begins as the best total of the exits of each.
pub(super) fn scores(
    part: &Part<'_>,
    links: &Links,
    mut best: Vec<Option<i64>>,
    graph: &mut dyn Graph,
) -> Result<Vec<Option<i64>>, Failure> {
    // The greatest score comes first.
    let key = |score: i64| i64::MAX.abs_diff(score);
    let mut found = Queue::default();
    for (member, &score) in best.iter().enumerate() {
        if let Some(score) = score {
            found.push(key(score), member)?;
        }
    }
    while let Some((queued, member)) = found.pop() {
        let Some(score) = best[member].filter(|&score| key(score) == queued) else { continue };
        for &edge in links.arrivals.get(member) {
            let source = links.sources[edge] as usize;
            let Some(total) = checked(total(&part.edges[edge], score)) else {
                return Err(part.blame(graph, ValueProblem::Overflow, source, edge));
            };
            if best[source] < Some(total) {
                best[source] = Some(total);
                found.push(key(total), source)?;
            }
        }
    }
    Ok(best)
}
