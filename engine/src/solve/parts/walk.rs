//! Finds the strongly connected parts by one depth-first walk, in Pearce's form of Tarjan's algorithm.

use super::part::{Member, Part};
use super::{Edge, Graph, Lead, Sheet, State};
use crate::model::failure::Failure;
use crate::model::job::Job;
use crate::support::memory;
use alloc::vec::Vec;

/// How one kind of value is worked out. All that the edges lead to outside is solved.
pub trait Settle {
    /// Solves a place that lies on no cycle.
    fn single(
        &mut self,
        sheet: &mut Sheet,
        graph: &mut dyn Graph,
        place: usize,
        edges: &[Edge],
    ) -> Result<(), Failure>;

    /// Solves places that all lead to each other, or one that leads to itself.
    fn part(&mut self, sheet: &mut Sheet, graph: &mut dyn Graph, part: &Part<'_>) -> Result<(), Failure>;
}

/// A place on the path of the walk.
#[derive(Clone, Copy)]
struct Frame {
    member: Member,
    /// The edge to follow next.
    next: usize,
    /// How many members were waiting when it was reached.
    waiting: usize,
    /// How many places were reached before it.
    number: u32,
    /// The least number among the active places that it is known to lead to.
    lowest: u32,
}

#[derive(Default)]
pub struct Walk {
    path: Vec<Frame>,
    /// Places that have been left but belong to a part that is not complete, in the order of leaving.
    waiting: Vec<Member>,
    /// The edges of every active place.
    edges: Vec<Edge>,
    reached: u32,
}

impl Walk {
    /// Solves every place that is still open, going down from the last.
    pub fn all(
        sheet: &mut Sheet,
        graph: &mut dyn Graph,
        settle: &mut impl Settle,
        job: &mut Job<'_>,
    ) -> Result<(), Failure> {
        let mut walk = Self::default();
        let mut place = sheet.states.len();
        while place > 0 {
            place -= 1;
            if let State::Open = sheet.states.as_slice()[place] {
                walk.from(place, sheet, graph, settle, job)?;
            }
        }
        Ok(())
    }

    /// Solves the open place `root`, and all that it leads to.
    pub fn from(
        &mut self,
        root: usize,
        sheet: &mut Sheet,
        graph: &mut dyn Graph,
        settle: &mut impl Settle,
        job: &mut Job<'_>,
    ) -> Result<(), Failure> {
        let mut frame = self.enter(root, sheet, graph)?;
        loop {
            job.tick(self.reached as usize, Some(sheet.states.len()));
            if let Some(open) = self.next_open(&mut frame, sheet) {
                memory::push(&mut self.path, frame)?;
                frame = self.enter(open, sheet, graph)?;
                continue;
            }
            self.leave(frame, sheet, graph, settle)?;
            match self.path.pop() {
                Some(parent) => frame = parent,
                None => return Ok(()),
            }
        }
    }

    #[inline(always)]
    fn enter(&mut self, place: usize, sheet: &mut Sheet, graph: &mut dyn Graph) -> Result<Frame, Failure> {
        let first = self.edges.len();
        graph.edges(place, &sheet.states, &mut self.edges)?;
        let number = self.reached;
        self.reached += 1;
        sheet.states.as_mut_slice()[place] = State::Active;
        sheet.words.as_mut_slice()[place] = number as i64;
        let member = Member { place, first, end: self.edges.len() };
        Ok(Frame { member, next: first, waiting: self.waiting.len(), number, lowest: u32::MAX })
    }

    /// Goes through the edges of `frame` up to one that leads to an open place. That edge is looked at again later.
    #[inline(always)]
    fn next_open(&self, frame: &mut Frame, sheet: &Sheet) -> Option<usize> {
        let edges = self.edges.as_slice();
        let states = sheet.states.as_slice();
        while frame.next < frame.member.end {
            let edge = &edges[frame.next];
            if let Lead::Place = edge.lead {
                match states[edge.target as usize] {
                    State::Open => return Some(edge.target as usize),
                    State::Active => {
                        frame.lowest = frame.lowest.min(sheet.words[edge.target as usize] as u32)
                    }
                    _ => {}
                }
            }
            frame.next += 1;
        }
        None
    }

    #[inline(always)]
    fn leave(
        &mut self,
        frame: Frame,
        sheet: &mut Sheet,
        graph: &mut dyn Graph,
        settle: &mut impl Settle,
    ) -> Result<(), Failure> {
        let Member { place, first, .. } = frame.member;
        if frame.lowest == u32::MAX {
            settle.single(sheet, graph, place, &self.edges[first..])?;
        } else {
            memory::push(&mut self.waiting, frame.member)?;
            if frame.lowest < frame.number {
                sheet.words[place] = frame.lowest as i64;
                return Ok(());
            }
            let part = Part::new(&mut self.waiting[frame.waiting..], &mut self.edges, first, sheet);
            settle.part(sheet, graph, &part)?;
            self.waiting.truncate(frame.waiting);
        }
        self.edges.truncate(first);
        Ok(())
    }
}
