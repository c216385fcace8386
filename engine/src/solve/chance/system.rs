//! The equations of a part: the value of each node is the greatest, over its choices, of a constant plus
//! shares of the values of other nodes.
//!
//! Values are counted from the one that is even, so that passing the turn only changes a sign. Whatever the
//! choices, play either leaves the system with probability 1, or costs without end. So there is one solution,
//! and iterating the equations leads to it from any values.

use super::Scale;
use super::shape::Shape;
use crate::failure::Failure;
use crate::memory;
use crate::solve::parts::{Edge, Lead, Lists, Part, Sheet};
use alloc::vec::Vec;
use core::ops::Range;

#[derive(Clone, Copy)]
pub(super) struct Term {
    /// A probability, negated if the turn passes.
    pub share: f64,
    pub node: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub constant: f64,
    /// What the magnitudes of its shares lack to 1. It is kept apart because it may be tiny.
    pub leak: f64,
    /// Where its terms end. They begin where those of the choice before it end.
    pub end: usize,
}

#[derive(Default)]
pub(super) struct System {
    /// Where the choices of each node end.
    pub ends: Vec<usize>,
    pub choices: Vec<Choice>,
    pub terms: Vec<Term>,
}

impl System {
    /// The work of reading it once.
    pub fn size(&self) -> u64 {
        (self.choices.len() + self.terms.len()) as u64
    }

    /// The numbers of the choices of `node`.
    pub fn choices_of(&self, node: usize) -> Range<usize> {
        node.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[node]
    }

    pub fn terms_of(&self, choice: usize) -> &[Term] {
        &self.terms
            [choice.checked_sub(1).map_or(0, |before| self.choices[before].end)..self.choices[choice].end]
    }

    /// Replaces the equations with those of `part`.
    pub fn build(
        &mut self,
        part: &Part<'_>,
        shape: Option<&Shape>,
        sheet: &Sheet,
        scale: Scale,
    ) -> Result<(), Failure> {
        self.ends.clear();
        self.choices.clear();
        self.terms.clear();
        memory::reserve(&mut self.ends, part.size())?;
        memory::reserve(&mut self.terms, part.edges.len())?;
        let Some(shape) = shape else {
            for member in 0..part.size() {
                for edges in part.edges[part.span(member)].chunk_by(|_, next| !next.is_first) {
                    self.add_choice(edges, |member| member, sheet, scale)?;
                }
                self.ends.push(self.choices.len());
            }
            return Ok(());
        };
        let choices = Lists::of(shape.node_count, &|add| {
            for (number, choice) in
                shape.moves.all.iter().enumerate().filter(|&(number, _)| shape.is_choice[number])
            {
                if let Some(node) = shape.node(choice.member) {
                    add(node, number);
                }
            }
        })?;
        for node in 0..shape.node_count {
            for &number in choices.get(node) {
                let edges = &part.edges[shape.moves.all[number].edges.clone()];
                self.add_choice(edges, |member| shape.node(member).unwrap_or(node), sheet, scale)?;
            }
            if choices.get(node).is_empty() {
                // Endless play is all that is left, which counts 0.
                memory::push(&mut self.choices, Choice { constant: 0.0, leak: 1.0, end: self.terms.len() })?;
            }
            self.ends.push(self.choices.len());
        }
        Ok(())
    }

    /// Adds a move as a choice of the node being built. Results that lead back to that node are solved for.
    #[inline(always)]
    fn add_choice(
        &mut self,
        edges: &[Edge],
        node_of: impl Fn(usize) -> usize,
        sheet: &Sheet,
        scale: Scale,
    ) -> Result<(), Failure> {
        let own = self.ends.len();
        let first = self.terms.len();
        let mut constant = 0.0;
        let mut leak = 0.0;
        let mut onward = 0.0;
        for edge in edges {
            let weight = edge.weight as f64;
            if !matches!(edge.lead, Lead::Member) {
                constant += weight * (scale.exit(edge, sheet).unwrap_or(0.0) - scale.even);
                leak += weight;
                continue;
            }
            constant += weight * edge.gain as f64;
            let node = node_of(edge.target as usize);
            if node != own {
                onward += weight;
                self.terms.push(Term { share: if edge.keeps_turn { weight } else { -weight }, node });
            } else if !edge.keeps_turn {
                // In x = … - p·x, the share moves to the left and adds to x.
                leak += 2.0 * weight;
            }
        }
        let total = leak + onward;
        if total == 0.0 {
            return Ok(());
        }
        let each = 1.0 / total;
        for term in &mut self.terms[first..] {
            term.share *= each;
        }
        memory::push(
            &mut self.choices,
            Choice { constant: constant / total, leak: leak * each, end: self.terms.len() },
        )
    }
}
