//! Solves a system by improving a policy, a choice for each node, whose values are found by `elimination`.
//!
//! Where play is slow to leave, a choice that is better by less than rounding can change the values entirely. So
//! that no choice looks better is not yet a proof. Each other choice is credited with what rounding may hide, and
//! the most that can be collected so is found in the same way. That is the bound.

use super::elimination::{self, Link, Row, STEP, Solution, Totals};
use super::system::{System, Term, Weighed};
use super::turns::{Turn, Work};
use super::wide::Wide;
use crate::model::failure::Failure;
use crate::solve::parts::Lists;
use crate::support::memory;
use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

/// What rounding may hide in an advantage, relative to the magnitudes: 2¹⁸ times the last bit of a [`Wide`].
const HIDDEN: f64 = 1.0 / (1u128 << 86) as f64;
/// Where gains and losses cancel to less than one part in this many, rounding shows in an `f64`, and is counted.
const CANCELLATION: f64 = (1u64 << 32) as f64;

/// A system in which each node belongs to one player. If the turn can pass, it has every node twice: first with
/// the player to move who wants the value high, and then with the one who wants it low.
struct Game<'a> {
    system: &'a System,
    sides: usize,
    /// The constant of each choice, for one side after the other.
    constants: Vec<Wide>,
    /// Whether the second player wants the value high as well.
    is_cooperative: bool,
    /// The choice of each node.
    policy: Vec<usize>,
}

/// Replaces `values`, which are guesses, with the solution of an exact system if it finds that.
pub(super) fn solve(system: &System, values: &mut Vec<f64>, work: &mut Work) -> Result<Turn, Failure> {
    let mut game = Game::new(system, values)?;
    let found = match game.optimise(work)? {
        Solution::Found(found) => found,
        // Better guesses may lead past the policy that was too slow.
        Solution::Stopped(Turn::TooSlow) if system.choices.len() > system.ends.len() => {
            return Ok(Turn::Unfinished);
        }
        Solution::Stopped(turn) => return Ok(turn),
    };
    *values = memory::collect(found[..system.ends.len()].iter().map(|totals| totals.value.high))?;
    let magnitude = greatest(&found, |totals| totals.magnitude);
    let hidden = HIDDEN * magnitude;
    let cancels = magnitude > CANCELLATION * greatest(&found, |totals| totals.value.high.abs()).max(1.0);
    let rounding = if cancels { hidden } else { 0.0 };

    let mut credits: Vec<Wide> = memory::zeroed(game.constants.len())?;
    for node in 0..found.len() {
        for choice in game.choices(node).filter(|&choice| choice != game.policy[node]) {
            let credit = game.advantage(node, choice, &found) + 2.0 * hidden;
            credits[game.slot(node, choice)] = Wide::from(credit * system.weighed[choice].total);
        }
    }
    if credits.iter().all(|credit| credit.high <= 0.0) {
        return Ok(Turn::Proved(rounding));
    }
    let mut doubts = Game { constants: credits, is_cooperative: true, ..game };
    Ok(match doubts.optimise(work)? {
        Solution::Found(found) => Turn::Proved(rounding + greatest(&found, |totals| totals.value.high)),
        Solution::Stopped(turn) => turn,
    })
}

fn greatest(found: &[Totals], of: fn(&Totals) -> f64) -> f64 {
    found.iter().map(of).fold(0.0, f64::max)
}

/// A policy that leaves with probability 1, and otherwise keeps as near as it can to what is best by `guesses`.
fn way_out(system: &System, guesses: &[f64]) -> Result<Vec<usize>, Failure> {
    let nodes = system.ends.len();
    let mut owners = memory::zeroed(system.choices.len())?;
    // The bits of numbers that are not negative sort as the numbers do.
    let mut regrets = memory::with_capacity(system.choices.len())?;
    for node in 0..nodes {
        let worth = |choice: usize| {
            let onward: f64 =
                system.terms_of(choice).iter().map(|term| term.share * guesses[term.node]).sum();
            system.choices[choice].constant + onward / system.weighed[choice].total
        };
        let best = system.choices_of(node).map(worth).fold(f64::NEG_INFINITY, f64::max);
        regrets.extend(system.choices_of(node).map(|choice| (best - worth(choice)).to_bits()));
        owners[system.choices_of(node)].fill(node);
    }
    let arrivals = Lists::of(nodes, &|add| {
        for choice in 0..system.choices.len() {
            system.terms_of(choice).iter().for_each(|term| add(term.node, choice));
        }
    })?;
    let mut policy: Vec<Option<usize>> = memory::zeroed(nodes)?;
    let mut candidates = BinaryHeap::from(memory::with_capacity(system.size() as usize)?);
    let leaking = (0..system.choices.len()).filter(|&choice| system.weighed[choice].leak > 0.0);
    candidates.extend(leaking.map(|choice| Reverse((regrets[choice], 0, choice))));
    while let Some(Reverse((_, distance, choice))) = candidates.pop() {
        if policy[owners[choice]].is_none() {
            policy[owners[choice]] = Some(choice);
            let before = arrivals.get(owners[choice]).iter();
            candidates.extend(before.map(|&choice| Reverse((regrets[choice], distance + 1_u32, choice))));
        }
    }
    let first_of = |node| system.choices_of(node).start;
    Ok(memory::collect(policy.iter().enumerate().map(|(node, choice)| choice.unwrap_or(first_of(node))))?)
}

impl<'a> Game<'a> {
    fn new(system: &'a System, guesses: &[f64]) -> Result<Self, Failure> {
        let sides = if system.terms.iter().any(|term| term.share < 0.0) { 2 } else { 1 };
        let way_out = way_out(system, guesses)?;
        let mut constants = memory::with_capacity(sides * system.choices.len())?;
        let mut policy = memory::with_capacity(sides * way_out.len())?;
        for side in 0..sides {
            constants.extend(
                system
                    .weighed
                    .iter()
                    .map(|choice| if side == 0 { choice.constant } else { -choice.constant }),
            );
            policy.extend(&way_out);
        }
        Ok(Self { system, sides, constants, is_cooperative: false, policy })
    }

    fn side(&self, node: usize) -> usize {
        usize::from(node >= self.system.ends.len())
    }

    fn choices(&self, node: usize) -> core::ops::Range<usize> {
        self.system.choices_of(node - self.side(node) * self.system.ends.len())
    }

    /// Where the constant of a choice of `node` lies.
    fn slot(&self, node: usize, choice: usize) -> usize {
        self.side(node) * self.system.choices.len() + choice
    }

    fn link(&self, node: usize, term: &Term) -> Link {
        let side = self.side(node) ^ usize::from(term.share < 0.0);
        Link { node: side * self.system.ends.len() + term.node, probability: term.share.abs().into() }
    }

    /// What the owner of `node` gains by making `choice` once, and then following the policy that gave `found`.
    fn advantage(&self, node: usize, choice: usize, found: &[Totals]) -> f64 {
        let own = -found[node].value;
        let Weighed { leak, total, .. } = self.system.weighed[choice];
        let mut sum = self.constants[self.slot(node, choice)] + own * leak.into();
        for term in self.system.terms_of(choice) {
            let link = self.link(node, term);
            sum = sum + (found[link.node].value + own) * link.probability;
        }
        if self.side(node) == 0 || self.is_cooperative { sum.high / total } else { -sum.high / total }
    }

    fn evaluate(&self, work: &mut Work) -> Result<Solution, Failure> {
        let mut rows = memory::with_capacity(self.policy.len())?;
        for (node, &choice) in self.policy.iter().enumerate() {
            let constant = self.constants[self.slot(node, choice)];
            let weighed = self.system.weighed[choice];
            rows.push(Row {
                totals: Totals { value: constant, magnitude: constant.high.abs(), moves: weighed.total },
                leak: weighed.leak.into(),
                links: memory::collect(
                    self.system.terms_of(choice).iter().map(|term| self.link(node, term)),
                )?,
            });
        }
        elimination::solve(rows, work)
    }

    /// Gives each node of one side its best choice. False if all had it.
    fn improve(&mut self, side: usize, found: &[Totals]) -> bool {
        let nodes = self.system.ends.len();
        let hidden = HIDDEN * greatest(found, |totals| totals.magnitude);
        let mut has_changed = false;
        for node in side * nodes..(side + 1) * nodes {
            let mut best = hidden;
            let current = self.policy[node];
            for choice in self.choices(node).filter(|&choice| choice != current) {
                let advantage = self.advantage(node, choice, found);
                if advantage > best {
                    best = advantage;
                    self.policy[node] = choice;
                    has_changed = true;
                }
            }
        }
        has_changed
    }

    /// The values of the best policy. As Hoffman and Karp showed, it is reached if the first player changes
    /// only against the best reply.
    fn optimise(&mut self, work: &mut Work) -> Result<Solution, Failure> {
        while work.afford(4 * STEP * self.system.size()) {
            match self.evaluate(work)? {
                Solution::Found(found) if (0..self.sides).rev().any(|side| self.improve(side, &found)) => {}
                solution => return Ok(solution),
            }
        }
        Ok(Solution::Stopped(Turn::Unfinished))
    }
}
