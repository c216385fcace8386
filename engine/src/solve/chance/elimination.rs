//! Solves the linear equations of a policy, however slowly play leaves them.
//!
//! Nodes are taken out one at a time, the cheapest first. As Grassmann, Taksar and Heyman showed, no probability
//! need ever be subtracted: the chance of moving on is the sum of its parts, not 1 less the chance of staying.

use super::exact::Exact;
use super::turns::{Stop, Work};
use super::wide::{Total, Wide};
use crate::solve::parts::Queue;
use crate::support::memory;
use alloc::vec::Vec;

/// The work of one step on [`Wide`] numbers.
pub(super) const STEP: u64 = 8;
/// Eliminating may double the links, and add one more for this much work that the turn allows. So it takes much memory
/// only once iteration has failed for long.
const WORK_FOR_A_LINK: u64 = 512;
const MAX_ADDED: u64 = 1 << 24;

#[derive(Clone, Copy)]
struct Link {
    node: usize,
    probability: Wide,
}

/// The equation of a node. Until it is taken out, its probabilities need only be in proportion.
#[derive(Default)]
struct Row {
    total: Total,
    leak: Wide,
    /// To other nodes.
    links: Vec<Link>,
}

struct Elimination {
    rows: Vec<Row>,
    /// For each node, the rows that have or had a link to it.
    sources: Vec<Vec<usize>>,
    /// For each node, how many of those are not yet taken out.
    source_counts: Vec<usize>,
    is_out: Vec<bool>,
    /// While a row is being changed, one more than the place in it of the link to each node.
    places: Vec<usize>,
    link_count: u64,
}

/// What each node is worth if it makes its choice in `policy`.
pub(super) fn solve(
    exact: &Exact<'_>,
    constants: &[Total],
    policy: &[usize],
    work: &mut Work,
) -> Result<Vec<Total>, Stop> {
    let count = policy.len();
    let mut state = Elimination {
        rows: memory::tabulate(count, &mut |_| Row::default())?,
        sources: memory::tabulate(count, &mut |_| Vec::new())?,
        source_counts: memory::zeroed(count)?,
        is_out: memory::zeroed(count)?,
        places: memory::zeroed(count)?,
        link_count: 0,
    };
    for (node, &choice) in policy.iter().enumerate() {
        let mut links = memory::with_capacity(exact.choice(choice).edges.len())?;
        exact.follow(node, choice, &mut |node, probability| links.push(Link { node, probability }));
        let row = Row { total: constants[choice], leak: exact.choice(choice).leak.into(), links };
        state.merge(node, &row, Wide::from(1.0))?;
    }
    let max_links = 2 * state.link_count + MAX_ADDED.min(work.allowed / WORK_FOR_A_LINK);
    let mut cheapest = Queue::default();
    for node in 0..count {
        cheapest.push(state.cost(node), node)?;
    }
    let mut order = memory::with_capacity(count)?;
    while let Some((cost, node)) = cheapest.pop() {
        if cost < state.cost(node) {
            cheapest.push(state.cost(node), node)?;
            continue;
        }
        work.afford(STEP * state.take_out(node)?)?;
        if state.link_count > max_links {
            return Err(if max_links > MAX_ADDED { Stop::Hopeless } else { Stop::Unfinished });
        }
        order.push(node);
    }
    let mut found = memory::tabulate(count, &mut |_| Total::default())?;
    for &node in order.iter().rev() {
        let row = &state.rows[node];
        found[node] = row.total;
        for link in &row.links {
            found[node] = found[node].plus(found[link.node], link.probability);
        }
    }
    Ok(found)
}

impl Elimination {
    /// How many links taking `node` out can add.
    fn cost(&self, node: usize) -> u64 {
        self.source_counts[node] as u64 * self.rows[node].links.len() as u64
    }

    /// Adds `other` times `factor` to the row of `node`.
    fn merge(&mut self, node: usize, other: &Row, factor: Wide) -> Result<(), Stop> {
        let row = &mut self.rows[node];
        row.total = row.total.plus(other.total, factor);
        row.leak = row.leak + other.leak * factor;
        for (place, link) in row.links.iter().enumerate() {
            self.places[link.node] = place + 1;
        }
        for link in &other.links {
            if link.node == node {
                continue;
            }
            let probability = link.probability * factor;
            if let Some(place) = self.places[link.node].checked_sub(1) {
                row.links[place].probability = row.links[place].probability + probability;
                continue;
            }
            memory::push(&mut row.links, Link { node: link.node, probability })?;
            memory::push(&mut self.sources[link.node], node)?;
            self.places[link.node] = row.links.len();
            self.source_counts[link.node] += 1;
            self.link_count += 1;
        }
        for link in &row.links {
            self.places[link.node] = 0;
        }
        Ok(())
    }

    /// Solves the row of `node` for it, and puts that in place of every link to it. Gives the steps taken.
    fn take_out(&mut self, node: usize) -> Result<u64, Stop> {
        let mut row = core::mem::take(&mut self.rows[node]);
        let mut onward = row.leak;
        for link in &row.links {
            onward = onward + link.probability;
        }
        if onward.is_zero() {
            // The cost of a cycle was lost in rounding.
            return Err(Stop::Hopeless);
        }
        let factor = Wide::from(1.0) / onward;
        row.total = Total::default().plus(row.total, factor);
        row.leak = row.leak * factor;
        for link in &mut row.links {
            link.probability = link.probability * factor;
            self.source_counts[link.node] -= 1;
        }
        self.is_out[node] = true;
        let mut steps = 1 + row.links.len();
        for source in core::mem::take(&mut self.sources[node]) {
            let links = &mut self.rows[source].links;
            if !self.is_out[source]
                && let Some(place) = links.iter().position(|link| link.node == node)
            {
                steps += 1 + row.links.len() + links.len() / 4;
                let link = links.swap_remove(place);
                self.link_count -= 1;
                self.merge(source, &row, link.probability)?;
            }
        }
        self.rows[node] = row;
        Ok(steps as u64)
    }
}
