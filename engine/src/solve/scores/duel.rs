//! Two players in a part where no move gains, and endless play is worth 0.
//!
//! To be sure of `stake` or more is to win an ordinary game, whose won ends are the exits that give so much.
//! Lowering the stake only adds to what is decided, so one retrograde analysis serves for all stakes.

use super::{Links, checked, total};
use crate::model::failure::{Failure, ValueProblem};
use crate::solve::parts::{Graph, Part, Queue};
use crate::support::lists::sum;
use crate::support::memory;
use alloc::vec::Vec;

/// The score of each member, given the best total of the `exits` of each.
pub(super) fn scores(
    part: &Part<'_>,
    links: &Links,
    exits: &[Option<i64>],
    graph: &mut dyn Graph,
) -> Result<Vec<Option<i64>>, Failure> {
    let mut analysis = Analysis {
        scores: memory::tabulate(part.size(), &mut |_| None)?,
        hopes: memory::with_capacity(part.size())?,
        decided: memory::with_capacity(part.size())?,
    };
    let mut stakes = Queue::default();
    for (member, exit) in exits.iter().enumerate() {
        let inner = sum(part.span(member), &|edge| part.inner_target(edge).is_some().into());
        analysis.hopes.push(inner + usize::from(exit.is_some()));
        if let &Some(total) = exit
            && total != 0
        {
            stakes.push(!total.unsigned_abs(), member)?;
        }
    }
    while let Some((_, member)) = stakes.pop() {
        analysis.learn(member, exits[member].unwrap_or(0));
        while let Some(member) = analysis.decided.pop() {
            let score = analysis.scores[member].unwrap_or(0);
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
    for score in &mut analysis.scores {
        *score = score.or(Some(0));
    }
    Ok(analysis.scores)
}

struct Analysis {
    scores: Vec<Option<i64>>,
    /// How many moves of each member are not yet known to lose the stake. Its exits count as one.
    hopes: Vec<usize>,
    /// Members with a score, of which those that lead to them have not been told.
    decided: Vec<usize>,
}

impl Analysis {
    /// Takes note that a move of `member` gives `total`, which is the stake, won or lost.
    fn learn(&mut self, member: usize, total: i64) {
        self.hopes[member] -= 1;
        if self.scores[member].is_none() && (total > 0 || self.hopes[member] == 0) {
            self.scores[member] = Some(total);
            self.decided.push(member);
        }
    }
}
