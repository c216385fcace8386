//! What scores and chance share: the game is cut into its strongly connected *parts*, and each is solved
//! once all that it leads to has been. Without cycles every part is one position, so there is one pass.

mod graph;
mod lists;
mod part;
mod walk;

pub(super) use graph::{Edge, Graph, Lead, RuleGraph};
pub(super) use lists::Lists;
pub(super) use part::Part;
pub(super) use walk::{Settle, Walk};

use crate::failure::{Failure, Problem, ValueProblem};
use crate::memory;
use crate::rules::Status;
use alloc::vec::Vec;

/// How far a place is solved.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum State {
    /// It fails `legal`.
    Absent,
    Open,
    /// The walk has reached it, but its part is not complete.
    Active,
    Valued,
    /// In a puzzle with scores, no way of playing is sure to solve it.
    Valueless,
}

/// The values so far, by place.
pub struct Sheet {
    pub states: Vec<State>,
    /// A score, or the bits of an expectation. The walk keeps its own number in those of active places.
    pub words: Vec<i64>,
    /// Where best moves could circle, a best move must be able to lead to a lower rank. Elsewhere it is 0.
    /// Empty while all are.
    pub ranks: Vec<u32>,
    /// How far any expectation can be off.
    pub error: f64,
}

impl Sheet {
    /// A sheet with the finished positions filled in, each with the `word` for what it is worth.
    pub fn new(
        statuses: Vec<Status>,
        graph: &mut dyn Graph,
        word: &mut dyn FnMut(i64) -> i64,
    ) -> Result<Self, Failure> {
        if u32::try_from(statuses.len()).is_err() {
            return Err(Problem::Value(ValueProblem::TooManyPlaces).into());
        }
        let mut words = memory::zeroed(statuses.len())?;
        let mut states = memory::collect(statuses.iter().map(|&status| match status {
            Status::Open => State::Open,
            Status::Illegal | Status::Misfit => State::Absent,
            Status::Lost | Status::Won | Status::Drawn => State::Valued,
        }))?;
        // Blocks without a finished position are passed over by a loop that the compiler vectorises.
        const BLOCK: usize = 64;
        for (block, states) in states.chunks_mut(BLOCK).enumerate() {
            if !states.iter().fold(false, |found, &state| found | matches!(state, State::Valued)) {
                continue;
            }
            for (place, state) in (block * BLOCK..).zip(states) {
                if let State::Valued = state {
                    match graph.ending(place, statuses[place])? {
                        Some(worth) => words[place] = word(worth),
                        None => *state = State::Valueless,
                    }
                }
            }
        }
        Ok(Self { states, words, ranks: Vec::new(), error: 0.0 })
    }

    /// Records the value of `place`, or that it has none.
    #[inline(always)]
    pub fn set(&mut self, place: usize, word: Option<i64>) {
        match word {
            Some(word) => {
                self.states.as_mut_slice()[place] = State::Valued;
                self.words.as_mut_slice()[place] = word;
            }
            None => self.states.as_mut_slice()[place] = State::Valueless,
        }
    }

    /// The value of a place that is solved.
    #[inline(always)]
    pub fn get(&self, place: usize) -> Option<i64> {
        match self.states.as_slice()[place] {
            State::Valued => Some(self.words.as_slice()[place]),
            _ => None,
        }
    }

    /// Ranks each member of `part` whose level is not 0, above every place that the part leads to.
    pub fn rank(&mut self, part: &Part<'_>, levels: &[u32]) -> Result<(), Failure> {
        if levels.iter().all(|&level| level == 0) {
            return Ok(());
        }
        if self.ranks.is_empty() {
            self.ranks = memory::zeroed(self.states.len())?;
        }
        let exits = part.edges.iter().filter(|edge| edge.lead == Lead::Place);
        let floor = exits.map(|edge| self.ranks[edge.target as usize]).max().unwrap_or(0);
        for (member, &level) in levels.iter().enumerate().filter(|&(_, &level)| level > 0) {
            self.ranks[part.place(member)] = floor + level;
        }
        Ok(())
    }
}
