//! Two players in a part where no move gains, and endless play is worth 0.
//!
//! To be sure of `stake` or more is to win an ordinary game, whose won ends are the exits that give so much.
//! Lowering the stake only adds to what is decided, so one retrograde analysis serves for all stakes.

use super::{Links, checked, total};
use crate::model::failure::{Failure, ValueProblem};
use crate::solve::parts::{Graph, Part};
use crate::support::memory;
use alloc::collections::BinaryHeap;
use alloc::vec::Vec;

/// The score of each member, given the best total of the `exits` of each.
pub(super) fn scores(
    part: &Part<'_>,
    links: &Links,
    exits: &[Option<i64>],
    graph: &mut dyn Graph,
) -> Result<Vec<Option<i64>>, Failure> {
    let mut analysis = Analysis {
        scores: memory::zeroed(part.size())?,
        hopes: memory::with_capacity(part.size())?,
        decided: memory::with_capacity(part.size())?,
    };
    let mut stakes = memory::with_capacity(part.size())?;
    for (member, exit) in exits.iter().enumerate() {
        let inner = part.span(member).filter(|&edge| part.inner_target(edge).is_some()).count();
        analysis.hopes.push(inner + usize::from(exit.is_some()));
        stakes.extend(exit.filter(|&total| total != 0).map(|total| (total.unsigned_abs(), member)));
    }
    let mut stakes = BinaryHeap::from(stakes);
    while let Some((_, member)) = stakes.pop() {
        analysis.learn(member, exits[member].unwrap_or(0));
        while let Some((member, score)) = analysis.decided.pop() {
            for &edge in links.arrivals.get(member) {
                let source = links.sources[edge] as usize;
                let total = checked(total(&part.edges[edge], score));
                analysis.learn(
                    source,
                    total.ok_or_else(|| part.blame(graph, ValueProblem::Overflow, source, edge))?,
                );
            }
        }
    }
    analysis.scores.iter_mut().for_each(|score| *score = score.or(Some(0)));
    Ok(analysis.scores)
}

struct Analysis {
    scores: Vec<Option<i64>>,
    /// How many moves of each member are not yet known to lose the stake. Its exits count as one.
    hopes: Vec<usize>,
    /// Members with their scores, of which those that lead to them have not been told.
    decided: Vec<(usize, i64)>,
}

impl Analysis {
    /// Takes note that a move of `member` gives `total`, which is the stake, won or lost.
    fn learn(&mut self, member: usize, total: i64) {
        self.hopes[member] -= 1;
        if self.scores[member].is_none() && (total > 0 || self.hopes[member] == 0) {
            self.scores[member] = Some(total);
            self.decided.push((member, total));
        }
    }
}
