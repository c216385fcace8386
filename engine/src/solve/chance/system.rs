//! The equations of a part: the value of each node is the greatest, over its choices, of a constant plus
//! shares of the values of other nodes.
//!
//! Values are counted from the one that is even, so that passing the turn only changes a sign. Whatever the
//! choices, play either leaves the system with probability 1, or costs without end. So there is one solution,
//! and iterating the equations leads to it from any values.

use super::scale::Scale;
use super::shape::Shape;
use crate::model::failure::Failure;
use crate::solve::parts::{Edge, Lead, Lists, Part, Sheet};
use crate::support::memory;
use alloc::vec::Vec;
use core::ops::Range;

#[derive(Clone, Copy)]
pub(super) struct Term {
    /// A probability, negated if the turn passes.
    pub share: f64,
    pub node: usize,
}

/// The move that a choice stands for.
pub(super) struct Choice {
    pub edges: Range<usize>,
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

impl Source<'_> {
    /// The node of `member`, unless it has no value.
    #[inline(always)]
    pub fn node(&self, member: usize) -> Option<usize> {
        if let Some(shape) = self.shape { shape.node(member) } else { Some(member) }
    }

    /// The node that an edge of `own` leads to, unless it leaves the part, or leaves the mover where it is.
    #[inline(always)]
    pub fn node_after(&self, edge: &Edge, own: usize) -> Option<usize> {
        let Lead::Member = edge.lead else { return None };
        let node = self.node(edge.target as usize)?;
        if node == own && edge.keeps_turn { None } else { Some(node) }
    }
}

#[derive(Default)]
pub(super) struct System {
    /// Where the choices of each node begin, and then where the last end.
    pub first_choices: Vec<usize>,
    /// The same for the terms of each choice.
    pub first_terms: Vec<usize>,
    /// For each node, the place of one of its members.
    pub places: Vec<u32>,
    pub choices: Vec<Choice>,
    pub constants: Vec<f64>,
    pub terms: Vec<Term>,
    /// How many times coarser than here the difference between two choices can show in the means of their moves.
    pub blur: f64,
}

impl System {
    /// The work of reading it once.
    pub fn size(&self) -> u64 {
        (self.choices.len() + self.terms.len()) as u64
    }

    #[inline(always)]
    pub fn nodes(&self) -> usize {
        self.first_choices.len() - 1
    }

    pub fn has_choices(&self) -> bool {
        self.choices.len() > self.nodes()
    }

    #[inline(always)]
    pub fn choices_of(&self, node: usize) -> Range<usize> {
        self.first_choices[node]..self.first_choices[node + 1]
    }

    #[inline(always)]
    pub fn terms_of(&self, choice: usize) -> &[Term] {
        &self.terms[self.first_terms[choice]..self.first_terms[choice + 1]]
    }

    /// Replaces the equations.
    pub fn build(&mut self, source: Source<'_>) -> Result<(), Failure> {
        let part = source.part;
        for firsts in [&mut self.first_choices, &mut self.first_terms] {
            firsts.clear();
            memory::reserve(firsts, part.size() + 1)?;
            firsts.push(0);
        }
        self.places.clear();
        memory::lengthen(&mut self.places, source.shape.map_or(part.size(), |shape| shape.node_count), 0)?;
        for member in 0..part.size() {
            if let Some(node) = source.node(member) {
                self.places[node] = part.place(member) as u32;
            }
        }
        self.choices.clear();
        self.constants.clear();
        self.terms.clear();
        self.blur = 0.0;
        memory::reserve(&mut self.terms, part.edges.len())?;
        let Some(shape) = source.shape else {
            for member in 0..part.size() {
                let Range { mut start, end } = part.span(member);
                for next in start + 1..=end {
                    if next == end || part.edges[next].is_first {
                        self.add_choice(start..next, source)?;
                        start = next;
                    }
                }
                self.first_choices.push(self.choices.len());
            }
            return Ok(());
        };
        let choices = Lists::of(shape.node_count, &|add| {
            for (number, choice) in shape.moves.all.iter().enumerate() {
                if let Some(node) = shape.node(choice.member).filter(|_| shape.is_choice[number]) {
                    add(node, number);
                }
            }
        })?;
        for node in 0..shape.node_count {
            for &number in choices.get(node) {
                self.add_choice(shape.moves.all[number].edges.clone(), source)?;
            }
            if choices.get(node).is_empty() {
                // Endless play is all that is left, and counts 0.
                self.push(Choice { edges: 0..0, leak: 1.0, total: 1.0 }, 0.0)?;
            }
            self.first_choices.push(self.choices.len());
        }
        Ok(())
    }

    /// Adds a move as a choice of the node being built. Results that leave the mover at that node are solved for.
    #[inline(always)]
    fn add_choice(&mut self, edges: Range<usize>, source: Source<'_>) -> Result<(), Failure> {
        let own = self.nodes();
        let first = self.terms.len();
        let mut sum = 0.0;
        let mut stakes = 0.0;
        let mut leak = 0.0;
        let mut onward = 0.0;
        for edge in &source.part.edges[edges.clone()] {
            let weight = edge.weight as f64;
            let mut gives = edge.gain as f64;
            if !matches!(edge.lead, Lead::Member) {
                gives = source.scale.exit(edge, source.sheet).unwrap_or(0.0) - source.scale.even;
                leak += weight;
            } else if let Some(node) = source.node_after(edge, own) {
                onward += weight;
                self.terms.push(Term { share: if edge.keeps_turn { weight } else { -weight }, node });
            }
            sum += weight * gives;
            stakes += weight * (1.0 + gives.abs() + (edge.gain as f64).abs());
        }
        let total = leak + onward;
        if total == 0.0 {
            return Ok(());
        }
        let each = 1.0 / total;
        for term in &mut self.terms[first..] {
            term.share *= each;
        }
        self.blur = if stakes * each > self.blur { stakes * each } else { self.blur };
        self.push(Choice { edges, leak, total }, sum / total)
    }

    #[inline(always)]
    fn push(&mut self, choice: Choice, constant: f64) -> Result<(), Failure> {
        memory::push(&mut self.choices, choice)?;
        memory::push(&mut self.constants, constant)?;
        Ok(memory::push(&mut self.first_terms, self.terms.len())?)
    }
}
