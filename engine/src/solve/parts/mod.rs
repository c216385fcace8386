//! What scores and chance share: the game is cut into its strongly connected *parts*, and each is solved
//! once all that it leads to has been. Without cycles every part is one position, so there is one pass.

mod graph;
mod lists;
mod part;
mod queue;
mod stored;
mod walk;

pub(super) use graph::RuleGraph;
pub use graph::{Edge, Graph, Lead};
pub(super) use lists::Lists;
pub(super) use part::Part;
pub(super) use queue::Queue;
pub(super) use stored::{GROUP, Small, Stored};
pub(super) use walk::{Settle, Walk};

use crate::model::failure::{Failure, Problem, ValueProblem};
use crate::model::job::Job;
use crate::model::parallel;
use crate::model::rules::Status;
use crate::support::lists::all;
use crate::support::memory;
use crate::value::Cell;
use alloc::vec::Vec;

/// How far a place is solved.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum State {
    /// It fails `legal`.
    Absent,
    Open,
    /// The walk has reached it, but its part is not complete.
    Active,
    Solved,
}

/// The values so far, by place.
pub struct Sheet {
    pub states: Vec<State>,
    /// The [words](Cell::word) of the table's cells. The walk keeps its own number in those of active places.
    pub words: Vec<i64>,
    /// Where best moves could circle, a best move must be able to lead to a lower rank. Elsewhere it is 0.
    /// With chance it tags the best move instead. Empty while all are 0.
    pub ranks: Vec<i64>,
    /// How far any expectation can be off.
    pub error: f64,
}

impl Sheet {
    /// A sheet with the finished positions filled in, each with the `value` for what it is worth.
    pub fn new(
        statuses: Vec<Status>,
        graph: &mut dyn Graph,
        value: &mut dyn FnMut(i64) -> i64,
        job: &mut Job<'_>,
    ) -> Result<Self, Failure> {
        const BLOCK: usize = crate::support::capped_power(16);
        if u32::try_from(statuses.len()).is_err() {
            return Err(Problem::Value(ValueProblem::TooManyPlaces).into());
        }
        let mut words = memory::zeroed(statuses.len())?;
        // Most of the time here goes into the first touch of each page, which threads can share.
        let has_endings = parallel::quietly(job, words.chunks_mut(BLOCK), &|block, words| {
            Ok(begin(words, &statuses[block * BLOCK..][..words.len()]))
        })?;
        for (block, &has_ending) in has_endings.iter().enumerate() {
            if !has_ending {
                continue;
            }
            for place in block * BLOCK..statuses.len().min((block + 1) * BLOCK) {
                if !matches!(statuses[place], Status::Illegal | Status::Open) {
                    words[place] = graph
                        .ending(place, statuses[place])?
                        .map_or(Cell::VOID, |worth| Cell(value(worth)))
                        .word();
                }
            }
        }
        // The states take the memory of the statuses.
        let states = statuses.into_iter().map(|status| match status {
            Status::Open => State::Open,
            Status::Illegal | Status::Misfit => State::Absent,
            Status::Lost | Status::Won | Status::Drawn => State::Solved,
        });
        Ok(Self { states: states.collect(), words, ranks: Vec::new(), error: 0.0 })
    }

    /// Records the value of `place`, or that it has none.
    #[inline(always)]
    pub fn set(&mut self, place: usize, value: Option<i64>) {
        self.states.as_mut_slice()[place] = State::Solved;
        self.words.as_mut_slice()[place] =
            if let Some(value) = value { Cell(value) } else { Cell::VOID }.word();
    }

    /// The value of a place that is solved.
    #[inline(always)]
    pub fn get(&self, place: usize) -> Option<i64> {
        let cell = self.cell(place);
        if cell.is(Cell::VOID) { None } else { Some(cell.0) }
    }

    /// The cell of a place that is not active.
    #[inline(always)]
    pub fn cell(&self, place: usize) -> Cell {
        Cell::of_word(self.words.as_slice()[place])
    }

    /// Ranks each member of `part` whose level is not 0, above every place that the part leads to.
    pub fn rank(&mut self, part: &Part<'_>, levels: &[u32]) -> Result<(), Failure> {
        if all(0..levels.len(), &|member| levels[member] == 0) {
            return Ok(());
        }
        if self.ranks.is_empty() {
            self.ranks = memory::zeroed(self.states.len())?;
        }
        let mut floor = 0;
        for edge in part.edges {
            if edge.lead == Lead::Place {
                floor = floor.max(self.ranks[edge.target as usize]);
            }
        }
        for (member, &level) in levels.iter().enumerate() {
            if level > 0 {
                self.ranks[part.place(member)] = floor + i64::from(level);
            }
        }
        Ok(())
    }
}

/// Marks each word as absent or open, and says whether any position is finished. Long stretches of illegal ones stay
/// unwritten.
fn begin(words: &mut [i64], statuses: &[Status]) -> bool {
    const STRETCH: usize = 128;
    let mut has_ending = false;
    for first in (0..words.len()).step_by(STRETCH) {
        let end = words.len().min(first + STRETCH);
        let statuses = &statuses[first..end];
        let mut has_legal = false;
        for status in statuses {
            has_legal |= !matches!(status, Status::Illegal);
            has_ending |= !matches!(status, Status::Illegal | Status::Open);
        }
        if has_legal {
            for (at, word) in words[first..end].iter_mut().enumerate() {
                *word =
                    if matches!(statuses[at], Status::Illegal) { Cell::ABSENT } else { Cell::OPEN }.word();
            }
        }
    }
    has_ending
}
