//! The equations of a part: the value of each node is the greatest, over its choices, of a constant plus
//! shares of the values of other nodes.
//!
//! Values are counted from the one that is even, so that passing the turn only changes a sign. Whatever the
//! choices, play either leaves the system with probability 1, or costs without end. So there is one solution,
//! and iterating the equations leads to it from any values.

use super::Scale;
use super::shape::Shape;
use super::wide::Wide;
use crate::model::failure::Failure;
use crate::solve::parts::{Edge, Lead, Lists, Part, Sheet};
use crate::support::memory;
use alloc::vec::Vec;
use core::ops::Range;

#[derive(Clone, Copy)]
pub(super) struct Term {
    /// A probability, or in an exact system a weight. It is negated if the turn passes.
    pub share: f64,
    pub node: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub constant: f64,
    /// Where its terms end. They begin where those of the choice before it end.
    pub end: usize,
}

/// A choice in whole weights, which rounding has not touched.
#[derive(Clone, Copy)]
pub(super) struct Weighed {
    /// The constant times `total`.
    pub constant: Wide,
    /// The weight that leaves the system. It may be a tiny part of `total`.
    pub leak: f64,
    /// That and the weights of the terms.
    pub total: f64,
}

/// What a system is made from.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub part: &'a Part<'a>,
    pub shape: Option<&'a Shape>,
    pub sheet: &'a Sheet,
    pub scale: Scale,
}

#[derive(Default)]
pub(super) struct System {
    /// Where the choices of each node end.
    pub ends: Vec<usize>,
    pub choices: Vec<Choice>,
    pub terms: Vec<Term>,
    /// One for each choice, in an exact system.
    pub weighed: Vec<Weighed>,
    is_exact: bool,
}

impl System {
    /// The equations in whole weights.
    pub fn exact(source: Source<'_>) -> Result<Self, Failure> {
        let mut system = Self { is_exact: true, ..Self::default() };
        system.build(source)?;
        Ok(system)
    }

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

    /// Replaces the equations.
    pub fn build(&mut self, source: Source<'_>) -> Result<(), Failure> {
        let part = source.part;
        self.ends.clear();
        self.choices.clear();
        self.terms.clear();
        memory::reserve(&mut self.ends, part.size())?;
        memory::reserve(&mut self.terms, part.edges.len())?;
        let Some(shape) = source.shape else {
            for member in 0..part.size() {
                for edges in part.edges[part.span(member)].chunk_by(|_, next| !next.is_first) {
                    self.add_choice(edges, |member| member, source)?;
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
        // Where endless play is all that is left, it counts 0.
        let endless =
            [Edge { gain: 0, weight: 1, target: 0, lead: Lead::End, keeps_turn: true, is_first: true }];
        for node in 0..shape.node_count {
            let moves =
                choices.get(node).iter().map(|&number| &part.edges[shape.moves.all[number].edges.clone()]);
            for edges in moves.chain(choices.get(node).is_empty().then_some(&endless[..])) {
                self.add_choice(edges, |member| shape.node(member).unwrap_or(node), source)?;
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
        source: Source<'_>,
    ) -> Result<(), Failure> {
        let own = self.ends.len();
        let first = self.terms.len();
        let mut from_exits = 0.0;
        let mut from_gains = 0.0;
        let mut leak = 0.0;
        let mut onward = 0.0;
        for edge in edges {
            let weight = edge.weight as f64;
            if !matches!(edge.lead, Lead::Member) {
                from_exits +=
                    weight * (source.scale.exit(edge, source.sheet).unwrap_or(0.0) - source.scale.even);
                leak += weight;
                continue;
            }
            from_gains += weight * edge.gain as f64;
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
        if self.is_exact {
            let constant = Wide::from(from_exits) + Wide::from(from_gains);
            memory::push(&mut self.weighed, Weighed { constant, leak, total })?;
        } else {
            let each = 1.0 / total;
            self.terms[first..].iter_mut().for_each(|term| term.share *= each);
        }
        Ok(memory::push(
            &mut self.choices,
            Choice { constant: (from_exits + from_gains) / total, end: self.terms.len() },
        )?)
    }
}
