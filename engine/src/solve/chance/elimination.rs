//! Solves the linear equations of a Markov chain, however slowly it is left.
//!
//! Nodes are taken out one at a time, the cheapest first. As Grassmann, Taksar and Heyman showed, no probability
//! need ever be subtracted: the chance of moving on is the sum of its parts, not 1 less the chance of staying.

use super::turns::{Turn, Work};
use super::wide::Wide;
use crate::model::failure::{Failure, Problem};
use crate::support::memory;
use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

/// The work of one step on [`Wide`] numbers.
pub(super) const STEP: u64 = 4;
/// A chain that takes more moves than this to leave may have lost probabilities that matter to underflow.
const MAX_MOVES: f64 = 1e200;
/// Eliminating may add this many links, and as many again as there were for each of [`FILL`].
const MAX_ADDED: usize = crate::support::capped_power(24);
const FILL: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Link {
    pub node: usize,
    pub probability: Wide,
}

/// What is collected on the way out of the chain.
#[derive(Clone, Copy, Default)]
pub(super) struct Totals {
    pub value: Wide,
    /// The same with every constant taken as positive, which is what rounding is relative to.
    pub magnitude: f64,
    pub moves: f64,
}

impl Totals {
    fn add(&mut self, other: Self, probability: Wide) {
        self.value = self.value + other.value * probability;
        self.magnitude += other.magnitude * probability.high;
        self.moves += other.moves * probability.high;
    }
}

/// The equation of a node. Until it is taken out, its probabilities need only be in proportion.
#[derive(Default)]
pub(super) struct Row {
    pub totals: Totals,
    pub leak: Wide,
    /// To other nodes. One may come twice.
    pub links: Vec<Link>,
}

pub(super) enum Solution {
    Found(Vec<Totals>),
    Stopped(Turn),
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
    link_count: usize,
}

pub(super) fn solve(mut rows: Vec<Row>, work: &mut Work) -> Result<Solution, Failure> {
    let count = rows.len();
    let mut state = Elimination {
        rows: memory::with_capacity(count)?,
        sources: memory::zeroed(count)?,
        source_counts: memory::zeroed(count)?,
        is_out: memory::zeroed(count)?,
        places: memory::zeroed(count)?,
        link_count: 0,
    };
    for (node, row) in rows.iter_mut().enumerate() {
        state.rows.push(Row::default());
        state.merge(node, &core::mem::take(row), Wide::from(1.0))?;
    }
    let max_links = MAX_ADDED + FILL * state.link_count;
    let mut cheapest =
        BinaryHeap::from(memory::collect((0..count).map(|node| Reverse((state.cost(node), node))))?);
    let mut order = memory::with_capacity(count)?;
    while let Some(Reverse((cost, node))) = cheapest.pop() {
        if cost < state.cost(node) {
            cheapest.try_reserve(1).map_err(|_| Problem::OutOfMemory)?;
            cheapest.push(Reverse((state.cost(node), node)));
            continue;
        }
        if !work.afford(STEP * state.take_out(node)?) {
            return Ok(Solution::Stopped(Turn::Unfinished));
        }
        if state.link_count > max_links {
            return Ok(Solution::Stopped(Turn::Hopeless));
        }
        order.push(node);
    }
    let mut found: Vec<Totals> = memory::zeroed(count)?;
    for &node in order.iter().rev() {
        let mut totals = state.rows[node].totals;
        for link in &state.rows[node].links {
            totals.add(found[link.node], link.probability);
        }
        if !(totals.moves < MAX_MOVES && totals.value.high.is_finite()) {
            return Ok(Solution::Stopped(Turn::TooSlow));
        }
        found[node] = totals;
    }
    Ok(Solution::Found(found))
}

impl Elimination {
    /// How many links taking `node` out can add.
    fn cost(&self, node: usize) -> usize {
        self.source_counts[node].saturating_mul(self.rows[node].links.len())
    }

    /// Adds `other` times `factor` to the row of `node`.
    fn merge(&mut self, node: usize, other: &Row, factor: Wide) -> Result<(), Failure> {
        let row = &mut self.rows[node];
        row.totals.add(other.totals, factor);
        row.leak = row.leak + other.leak * factor;
        for (place, link) in row.links.iter().enumerate() {
            self.places[link.node] = place + 1;
        }
        for link in other.links.iter().filter(|link| link.node != node) {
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
    fn take_out(&mut self, node: usize) -> Result<u64, Failure> {
        let mut row = core::mem::take(&mut self.rows[node]);
        let onward = row.links.iter().fold(row.leak, |sum, link| sum + link.probability);
        let factor = Wide::from(1.0) / onward;
        let totals = core::mem::take(&mut row.totals);
        row.totals.add(totals, factor);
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
