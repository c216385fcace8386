//! One strongly connected part, with its members numbered from zero.

use super::{Edge, Graph, Lead, Lists, Sheet, State};
use crate::model::failure::{Failure, ValueProblem};
use crate::support::lists::first;
use crate::support::memory;
use alloc::vec::Vec;
use core::ops::Range;

/// A place, and where its edges lie.
#[derive(Clone, Copy)]
pub struct Member {
    pub place: usize,
    pub first: usize,
    pub end: usize,
}

/// Places that all lead to each other. As far as cycles allow, a member comes after those that it leads to.
pub struct Part<'a> {
    members: &'a [Member],
    pub edges: &'a [Edge],
}

impl<'a> Part<'a> {
    /// The part whose edges are those from `first` on. Turns the edges between `members` into [`Lead::Member`].
    pub(super) fn new(
        members: &'a mut [Member],
        edges: &'a mut [Edge],
        first: usize,
        sheet: &mut Sheet,
    ) -> Self {
        let edges = &mut edges[first..];
        for (number, member) in members.iter_mut().enumerate() {
            sheet.words[member.place] = number as i64;
            member.first -= first;
            member.end -= first;
        }
        for edge in edges.iter_mut() {
            if matches!(edge.lead, Lead::Place) && matches!(sheet.states[edge.target as usize], State::Active)
            {
                edge.lead = Lead::Member;
                edge.target = sheet.words[edge.target as usize] as u32;
            }
        }
        Self { members, edges }
    }

    /// How many members it has.
    #[inline(always)]
    pub fn size(&self) -> usize {
        self.members.len()
    }

    #[inline(always)]
    pub fn place(&self, member: usize) -> usize {
        self.members[member].place
    }

    /// The numbers of the edges of `member`.
    #[inline(always)]
    pub fn span(&self, member: usize) -> Range<usize> {
        self.members[member].first..self.members[member].end
    }

    /// The member that the numbered edge leads to, if it stays in the part.
    #[inline(always)]
    pub fn inner_target(&self, edge: usize) -> Option<usize> {
        let edge = &self.edges[edge];
        if let Lead::Member = edge.lead { Some(edge.target as usize) } else { None }
    }

    /// Visits the member that each edge of `member` leads to, if that is `kept` and stays in the part.
    pub fn follow(&self, member: usize, kept: &dyn Fn(usize) -> bool, visit: &mut dyn FnMut(usize)) {
        for edge in self.span(member) {
            if let Some(target) = self.inner_target(edge)
                && kept(edge)
            {
                visit(target);
            }
        }
    }

    /// For each edge, the member that it leaves.
    pub fn sources(&self) -> Result<Vec<u32>, Failure> {
        let mut sources = memory::zeroed(self.edges.len())?;
        for member in 0..self.size() {
            sources[self.span(member)].fill(member as u32);
        }
        Ok(sources)
    }

    /// For each member, the edges that lead to it.
    pub fn arrivals(&self) -> Result<Lists, Failure> {
        Lists::of(self.size(), &|add| {
            for edge in 0..self.edges.len() {
                if let Some(target) = self.inner_target(edge) {
                    add(target, edge);
                }
            }
        })
    }

    /// For each member, the number of its strong component if only the edges that are `kept` count.
    pub fn components(&self, kept: &dyn Fn(usize) -> bool) -> Result<Vec<u32>, Failure> {
        let successors = Lists::of(self.size(), &|add| {
            for member in 0..self.size() {
                self.follow(member, kept, &mut |target| add(member, target));
            }
        });
        successors?.components()
    }

    /// Blames `problem` on the numbered edge of `member`.
    pub fn blame(&self, graph: &mut dyn Graph, problem: ValueProblem, member: usize, edge: usize) -> Failure {
        graph.blame(problem, self.place(member), edge - self.span(member).start)
    }

    /// Fails if an edge `is_wrong`, showing a shortest cycle through it. Such an edge must lie on a cycle of those
    /// that are `kept`. Of several, the one blamed is the first in the order of the table.
    pub fn refuse_cycle(
        &self,
        graph: &mut dyn Graph,
        is_wrong: &dyn Fn(usize) -> bool,
        kept: &dyn Fn(usize) -> bool,
        problem: &dyn Fn(Vec<Vec<i64>>, i64) -> ValueProblem,
    ) -> Result<(), Failure> {
        let mut wrong: Option<(usize, usize)> = None;
        for member in 0..self.size() {
            if let Some(edge) = first(self.span(member), is_wrong)
                && !matches!(wrong, Some((earlier, _)) if self.place(earlier) < self.place(member))
            {
                wrong = Some((member, edge));
            }
        }
        let Some((member, edge)) = wrong else { return Ok(()) };
        let mut cycle = Vec::new();
        for on_cycle in self.cycle(member, edge, kept)? {
            memory::push(&mut cycle, graph.position(self.place(on_cycle)))?;
        }
        Err(self.blame(graph, problem(cycle, self.edges[edge].gain), member, edge))
    }

    /// The members on a shortest cycle that begins with `edge` of `origin`.
    fn cycle(&self, origin: usize, edge: usize, kept: &dyn Fn(usize) -> bool) -> Result<Vec<usize>, Failure> {
        const UNREACHED: usize = usize::MAX;
        let second = self.edges[edge].target as usize;
        let mut before = memory::tabulate(self.size(), &mut |_| UNREACHED)?;
        before[second] = origin;
        let mut queue = memory::with_capacity(self.size())?;
        queue.push(second);
        let mut next = 0;
        while before[origin] == UNREACHED
            && let Some(&member) = queue.get(next)
        {
            self.follow(member, kept, &mut |target| {
                if before[target] == UNREACHED {
                    before[target] = member;
                    queue.push(target);
                }
            });
            next += 1;
        }
        queue.clear();
        let mut member = before[origin];
        while member != origin && member != UNREACHED {
            queue.push(member);
            member = before[member];
        }
        queue.push(origin);
        queue.reverse();
        Ok(queue)
    }
}
