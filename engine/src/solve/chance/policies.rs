//! Solves a system by improving a policy, a choice for each node, whose values are found by `elimination`.
//!
//! Where play is slow to leave, a choice that is better by less than rounding can change the values entirely. So
//! that no choice looks better is not yet a proof. Each other choice is credited with what rounding may hide, and
//! the most that one player can collect so is found in the same way. That is the bound.

use super::elimination::{self, STEP};
use super::exact::Exact;
use super::turns::{Solution, Stop, Work};
use super::wide::{Total, Wide};
use crate::support::lists::any;
use crate::support::memory;
use alloc::vec::Vec;

struct Policy<'a> {
    exact: &'a Exact<'a>,
    /// The choice of each node.
    choices: &'a mut Vec<usize>,
}

/// What following a policy gives.
struct Appraisal {
    values: Vec<Total>,
    /// For each choice, what making it once adds to the value, times its total weight.
    advantages: Vec<Total>,
}

/// Goes on from `choices`, which must leave with probability 1, and leaves there the best that it found.
pub(super) fn solve(exact: &Exact<'_>, choices: &mut Vec<usize>, work: &mut Work) -> Result<Solution, Stop> {
    let nodes = exact.system.nodes();
    let constants = exact.constants()?;
    let mut policy = Policy { exact, choices };
    if policy.choices.len() == nodes {
        policy.mirror()?;
    }
    let mut best = policy.optimise(&constants, exact.sides, work)?;
    if policy.mirror()? {
        best = policy.appraise(&constants, work)?;
    }
    let mut is_approved = memory::zeroed(exact.system.choices.len())?;
    let mut credits = memory::tabulate(constants.len(), &mut |_| Total::default())?;
    for (node, &chosen) in policy.choices[..nodes].iter().enumerate() {
        is_approved[chosen] = true;
        for choice in exact.choices_of(node) {
            let advantage = best.advantages[choice];
            if choice != chosen {
                credits[choice] = Total::of(advantage.value + advantage.hidden() * Wide::from(2.0));
            }
        }
    }
    let mut errors = memory::tabulate(nodes, &mut |node| best.values[node].hidden().narrow())?;
    if any(0..credits.len(), &|choice| credits[choice].value.is_positive()) {
        // On the first side this is what the mover may have missed, and on the second what the opponent may take.
        let mut doubts = Policy { exact, choices: &mut memory::copy(policy.choices)? };
        for (node, doubt) in doubts.optimise(&credits, 1, work)?.values.iter().enumerate() {
            errors[node % nodes] += doubt.value.narrow();
        }
    }
    let values = memory::tabulate(nodes, &mut |node| best.values[node].value.narrow())?;
    Ok(Solution { values, errors, is_approved, is_clear: false })
}

impl Policy<'_> {
    /// Makes the second side choose as the first does, since a table has one best move for both. False if it did.
    fn mirror(&mut self) -> Result<bool, Stop> {
        let system = self.exact.system;
        memory::lengthen(self.choices, self.exact.sides * system.nodes(), 0)?;
        let mut has_changed = false;
        for node in system.nodes()..self.choices.len() {
            let mirrored = self.choices[node - system.nodes()] + system.choices.len();
            has_changed |= core::mem::replace(&mut self.choices[node], mirrored) != mirrored;
        }
        Ok(has_changed)
    }

    fn evaluate(&self, constants: &[Total], work: &mut Work) -> Result<Appraisal, Stop> {
        work.afford(4 * STEP * self.exact.sides as u64 * self.exact.system.size())?;
        let values = elimination::solve(self.exact, constants, self.choices, work)?;
        Ok(Appraisal { advantages: self.exact.residuals(constants, &values)?, values })
    }

    /// Where the end is all but certain, values are level to far more bits than any number has. So if rounding hides
    /// an advantage, they are found again as differences from the nearest `f64`s. On the level those are tiny, and
    /// so is their rounding.
    fn appraise(&self, constants: &[Total], work: &mut Work) -> Result<Appraisal, Stop> {
        let mut found = self.evaluate(constants, work)?;
        let is_in_doubt = |node: usize| {
            any(self.exact.choices_of(node), &|choice| {
                choice != self.choices[node] && found.advantages[choice].is_doubtful()
            })
        };
        if !any(0..self.choices.len(), &is_in_doubt) {
            return Ok(found);
        }
        let mut nearest = |node: usize| {
            let total = found.values[node];
            let value = total.value.narrow();
            Total::of(Wide::from(if total.is_doubtful() || !value.is_finite() { 0.0 } else { value }))
        };
        let mut rest =
            self.exact.residuals(constants, &memory::tabulate(found.values.len(), &mut nearest)?)?;
        // Terms of so few bits cancel exactly.
        for total in &mut rest {
            if total.value.is_zero() {
                *total = Total::default();
            }
        }
        for (choice, &finer) in self.evaluate(&rest, work)?.advantages.iter().enumerate() {
            if (found.advantages[choice].magnitude - finer.magnitude).is_positive() {
                found.advantages[choice] = finer;
            }
        }
        Ok(found)
    }

    /// Gives each node of one side its best choice. False if all had it.
    fn improve(&mut self, side: usize, advantages: &[Total]) -> bool {
        let nodes = self.exact.system.nodes();
        let sign = if side == 0 { 1.0 } else { -1.0 };
        let mut has_changed = false;
        for node in side * nodes..(side + 1) * nodes {
            let mut best = Wide::default();
            let chosen = self.choices[node];
            for choice in self.exact.choices_of(node) {
                let gain = advantages[choice].value * Wide::from(sign / self.exact.choice(choice).total);
                if choice != chosen && (gain - best).is_positive() && !advantages[choice].is_doubtful() {
                    best = gain;
                    self.choices[node] = choice;
                    has_changed = true;
                }
            }
        }
        has_changed
    }

    /// Improves the first `sides`. As Hoffman and Karp showed, the best policy is reached if the first player changes
    /// only against the best reply.
    fn optimise(&mut self, constants: &[Total], sides: usize, work: &mut Work) -> Result<Appraisal, Stop> {
        loop {
            let found = self.appraise(constants, work)?;
            if !(0..sides).rev().any(|side| self.improve(side, &found.advantages)) {
                return Ok(found);
            }
        }
    }
}
