//! The edges of a part, grouped into moves, and the sets of them that play can stay in for ever.

use crate::model::failure::Failure;
use crate::solve::parts::{Graph, Lists, Part};
use crate::support::lists::all;
use crate::support::memory;
use alloc::vec::Vec;
use core::ops::Range;

pub(super) struct MoveEdges {
    pub member: usize,
    pub edges: Range<usize>,
    /// Whether every result is the position that it is made from.
    pub is_idle: bool,
}

pub(super) struct Moves {
    /// By member, and then in declaration order.
    pub all: Vec<MoveEdges>,
    /// For each edge, the number of its move.
    pub of_edge: Vec<usize>,
    /// For each member, the edges that lead to it.
    arrivals: Lists,
}

/// The greatest sets of members in which some choice of moves keeps play for ever, and visits them all.
pub(super) struct EndComponents {
    /// For each member, the number of its set. One that is in none has a number to itself.
    pub numbers: Vec<u32>,
    /// For each move, whether it stays in such a set.
    pub stays: Vec<bool>,
}

impl Moves {
    pub fn of(part: &Part<'_>) -> Result<Self, Failure> {
        let mut all: Vec<MoveEdges> = Vec::new();
        let mut of_edge = memory::zeroed(part.edges.len())?;
        for member in 0..part.size() {
            for edge in part.span(member) {
                let is_idle = part.inner_target(edge) == Some(member);
                match all.last_mut() {
                    Some(last) if !part.edges[edge].is_first => {
                        last.edges.end += 1;
                        last.is_idle &= is_idle;
                    }
                    _ => memory::push(&mut all, MoveEdges { member, edges: edge..edge + 1, is_idle })?,
                }
                of_edge[edge] = all.len() - 1;
            }
        }
        Ok(Self { all, of_edge, arrivals: part.arrivals()? })
    }

    /// The numbers of the moves of `member`.
    pub fn of_member(&self, part: &Part<'_>, member: usize) -> Range<usize> {
        let edges = part.span(member);
        self.of_edge[edges.start]..self.of_edge[edges.end - 1] + 1
    }

    /// For each move, whether all its edges pass `test`.
    pub fn where_all(&self, test: &dyn Fn(usize) -> bool) -> Result<Vec<bool>, Failure> {
        Ok(memory::tabulate(self.all.len(), &mut |number| all(self.all[number].edges.clone(), test))?)
    }

    /// The numbers of the moves that can lead to `member`.
    pub fn leading_to(&self, member: usize) -> impl Iterator<Item = usize> {
        self.arrivals.get(member).iter().map(|&edge| self.of_edge[edge])
    }

    /// Drops from `kept` each move that can lead to another member that has no kept move but idle ones.
    pub fn drop_dead_ends(&self, members: usize, kept: &mut [bool]) -> Result<(), Failure> {
        let mut counts: Vec<usize> = memory::zeroed(members)?;
        for (number, &is_kept) in kept.iter().enumerate() {
            let choice = &self.all[number];
            counts[choice.member] += usize::from(is_kept && !choice.is_idle);
        }
        let mut dead_ends = memory::with_capacity(members)?;
        for (member, &count) in counts.iter().enumerate() {
            if count == 0 {
                dead_ends.push(member);
            }
        }
        while let Some(dead_end) = dead_ends.pop() {
            for number in self.leading_to(dead_end) {
                let member = self.all[number].member;
                if member != dead_end && core::mem::take(&mut kept[number]) {
                    counts[member] -= 1;
                    if counts[member] == 0 {
                        dead_ends.push(member);
                    }
                }
            }
        }
        Ok(())
    }

    /// The end components that the `usable` moves make.
    pub fn end_components(
        &self,
        part: &Part<'_>,
        usable: &[bool],
        graph: &mut dyn Graph,
    ) -> Result<EndComponents, Failure> {
        let mut stays =
            self.where_all(&|edge| usable[self.of_edge[edge]] && part.inner_target(edge).is_some())?;
        loop {
            graph.spend(part.edges.len() as u64)?;
            self.drop_dead_ends(part.size(), &mut stays)?;
            let numbers = part.components(&|edge| stays[self.of_edge[edge]])?;
            let mut is_settled = true;
            for (number, choice) in self.all.iter().enumerate() {
                let is_inside =
                    |edge: usize| numbers[part.edges[edge].target as usize] == numbers[choice.member];
                if stays[number] && !all(choice.edges.clone(), &is_inside) {
                    stays[number] = false;
                    is_settled = false;
                }
            }
            if is_settled {
                return Ok(EndComponents { numbers, stays });
            }
        }
    }
}
