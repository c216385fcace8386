//! A system in whole weights and [`Wide`] numbers, read from the edges again, so that rounding has not touched it.
//!
//! Each node belongs to one player. If the turn can pass, every node and choice is there twice: first with the
//! player to move who wants the value high, and then with the one who wants it low.

use super::system::{Choice, Source, System};
use super::wide::{Total, Wide};
use crate::model::failure::Failure;
use crate::solve::parts::Lead;
use crate::support::memory;
use alloc::vec::Vec;
use core::ops::Range;

pub(super) struct Exact<'a> {
    pub system: &'a System,
    source: Source<'a>,
    pub sides: usize,
}

impl<'a> Exact<'a> {
    pub fn new(system: &'a System, source: Source<'a>) -> Self {
        Self { system, source, sides: if system.terms.iter().any(|term| term.share < 0.0) { 2 } else { 1 } }
    }

    pub fn choices_of(&self, node: usize) -> Range<usize> {
        let Range { start, end } = self.system.choices_of(node % self.system.nodes());
        let shift = node / self.system.nodes() * self.system.choices.len();
        start + shift..end + shift
    }

    pub fn choice(&self, choice: usize) -> &Choice {
        &self.system.choices[choice % self.system.choices.len()]
    }

    /// The constant of each choice, times its total weight.
    pub fn constants(&self) -> Result<Vec<Total>, Failure> {
        let Source { part, sheet, scale, .. } = self.source;
        let mut constants = memory::with_capacity(self.sides * self.system.choices.len())?;
        for choice in &self.system.choices {
            let mut gains = Wide::default();
            let mut exits = Wide::default();
            for edge in &part.edges[choice.edges.clone()] {
                let weight = Wide::from(edge.weight as f64);
                match (edge.lead, scale.exit(edge, sheet)) {
                    (Lead::Member, _) => gains = gains + weight * Wide::from(edge.gain as f64),
                    (_, worth) => exits = exits + weight * Wide::from(worth.unwrap_or(0.0) - scale.even),
                }
            }
            // Play leaves only once, so this rounding does not add up. It lets values that tend to the mean be level.
            let mean = (exits / Wide::from(choice.leak.max(1.0))).narrow();
            constants.push(Total::of(gains + Wide::from(mean) * Wide::from(choice.leak)));
        }
        for choice in 0..(self.sides - 1) * self.system.choices.len() {
            constants.push(Total::of(-constants[choice].value));
        }
        Ok(constants)
    }

    /// Visits each node that a choice of `node` leads to, with the weight.
    pub fn follow(&self, node: usize, choice: usize, visit: &mut dyn FnMut(usize, Wide)) {
        let nodes = self.system.nodes();
        for edge in &self.source.part.edges[self.choice(choice).edges.clone()] {
            if let Some(next) = self.source.node_after(edge, node % nodes) {
                let side = (node / nodes) ^ usize::from(!edge.keeps_turn);
                visit(side * nodes + next, Wide::from(edge.weight as f64));
            }
        }
    }

    /// For each choice, how much more than the value of its node it gives, times its total weight.
    ///
    /// With these for constants, the solution is what `values` lack.
    pub fn residuals(&self, constants: &[Total], values: &[Total]) -> Result<Vec<Total>, Failure> {
        let mut residuals = memory::with_capacity(constants.len())?;
        for (node, &own) in values.iter().enumerate() {
            for choice in self.choices_of(node) {
                let mut sum = constants[choice].plus(own, Wide::from(-self.choice(choice).leak));
                self.follow(node, choice, &mut |next, weight| {
                    let Total { value, magnitude } = values[next];
                    sum = sum.plus(
                        Total { value: value - own.value, magnitude: magnitude + own.magnitude },
                        weight,
                    );
                });
                residuals.push(sum);
            }
        }
        Ok(residuals)
    }
}
