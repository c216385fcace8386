//! All that a position of a scored game reaches, solved as a table would solve it.
//!
//! No threshold can tell which of the best moves a table takes where they circle, nor bound a puzzle whose moves may gain.

use super::Inquiry;
use super::scale::UNSOLVABLE;
use super::store::{Register, hash};
use crate::model::failure::{Failure, Problem, Stop, ValueProblem};
use crate::model::rules::Status;
use crate::solve::{self, Edge, Graph, Lead, Sheet, State};
use crate::support::memory;
use alloc::vec::Vec;

/// About what the solver takes for each position and for each move, with the lists here.
const BYTES_AN_ITEM: u64 = 128;
/// The most that is listed only to break a tie as a table would.
const BYTES_FOR_A_TIE: u64 = 1 << 28;

/// Open positions with their scores and ranks.
pub struct Whole {
    register: Register,
    sheet: Sheet,
}

impl Whole {
    pub fn bytes(&self) -> u64 {
        self.register.bytes_with(0) + 16 * self.register.len() as u64
    }

    pub fn value(&self, key: &[u64]) -> Option<i64> {
        Some(self.sheet.get(self.register.find(key, hash(key))?).unwrap_or(UNSOLVABLE))
    }

    pub fn rank(&self, key: &[u64]) -> Option<i64> {
        let place = self.register.find(key, hash(key))?;
        Some(if self.sheet.ranks.is_empty() { 0 } else { self.sheet.ranks[place] })
    }
}

/// The moves between the positions of a register.
struct Listed<'a, 'i> {
    inquiry: &'a mut Inquiry<'i>,
    register: Register,
    edges: Vec<Edge>,
    /// The number of the move that makes each edge.
    numbers: Vec<u32>,
    /// Where the edges of each position begin, and then where the last end.
    starts: Vec<usize>,
}

impl Inquiry<'_> {
    /// The score of an open position of a puzzle, by solving all that it reaches.
    pub(super) fn solve_whole(&mut self, position: &[i64]) -> Result<i64, Failure> {
        match self.list_and_solve(position, false, u64::MAX) {
            Err(failure) if failure.is_cramped() => Err(Stop::MayGain.into()),
            solved => solved,
        }
    }

    /// Gives ranks to an open position and all that its best moves reach. They are those of a table, if that is small.
    pub(super) fn rank_whole(&mut self, position: &[i64]) -> Result<i64, Failure> {
        if !self.searcher.is_too_large {
            match self.list_and_solve(position, false, BYTES_FOR_A_TIE) {
                Err(failure) if failure.is_cramped() => self.searcher.is_too_large = true,
                solved => return solved,
            }
        }
        self.list_and_solve(position, true, u64::MAX)
    }

    fn list_and_solve(&mut self, position: &[i64], has_only_best: bool, most: u64) -> Result<i64, Failure> {
        self.searcher.whole = None;
        let room = self.searcher.room_for_list().clamp(self.searcher.limits.firm_share(0), most);
        let is_puzzle = self.searcher.terrain.scale.is_puzzle;
        let key = self.searcher.terrain.packer.key(position);
        let register = Register::new(key.len());
        let mut listed = Listed {
            inquiry: self,
            register,
            edges: Vec::new(),
            numbers: Vec::new(),
            starts: Vec::from([0]),
        };
        listed.register.number(&key, 0)?;
        listed.list(room, has_only_best)?;
        let count = listed.register.len();
        let sheet = solve::scores_of_graph(&mut listed, count, is_puzzle)?;
        let value = sheet.get(0).unwrap_or(UNSOLVABLE);
        self.searcher.whole = Some(Whole { register: listed.register, sheet });
        Ok(value)
    }
}

impl Listed<'_, '_> {
    fn list(&mut self, room: u64, has_only_best: bool) -> Result<(), Failure> {
        let scale = self.inquiry.searcher.terrain.scale;
        let mut branches = self.inquiry.searcher.branches();
        let mut key = self.register.key(0).to_vec();
        let mut position = self.position(0);
        while self.starts.len() <= self.register.len() {
            let items = (self.register.len() + self.edges.len()) as u64;
            if self.register.bytes_with(0) + items * BYTES_AN_ITEM > room {
                return Err(Stop::Memory.into());
            }
            self.inquiry
                .searcher
                .terrain
                .packer
                .unpack(self.register.key(self.starts.len() - 1), &mut position);
            let mut ending = self.inquiry.expand(&position, &mut branches)?;
            let value = if has_only_best { Some(self.inquiry.exact(&position)?) } else { None };
            // Between two players, circling forfeits nothing at a score of 0.
            if value == Some(0) && !scale.is_puzzle {
                ending = value;
                branches.truncate(0, 0);
            }
            if let Some(value) = ending {
                self.push(end(value), 0)?;
            }
            for at in 0..branches.list.len() {
                if let Some(value) = value
                    && !self.inquiry.is_best(&branches, at, value, false)?
                {
                    continue;
                }
                let branch = branches.list[at];
                let edge = if branch.after.is_exact() {
                    end(scale.given(branch.passage(), branch.after.low))
                } else {
                    self.inquiry
                        .searcher
                        .terrain
                        .packer
                        .pack(branches.position(at, position.len()), &mut key);
                    let target = self.register.number(&key, 0)? as u32;
                    Edge {
                        target,
                        lead: Lead::Place,
                        keeps_turn: branch.keeps_turn,
                        gain: branch.gain,
                        ..end(0)
                    }
                };
                self.push(edge, branch.number)?;
            }
            memory::push(&mut self.starts, self.edges.len())?;
        }
        Ok(())
    }

    fn push(&mut self, edge: Edge, number: u32) -> Result<(), Failure> {
        memory::push(&mut self.edges, edge)?;
        Ok(memory::push(&mut self.numbers, number)?)
    }
}

/// An edge that ends play, and gives the mover `total`.
fn end(total: i64) -> Edge {
    let lead = if total == UNSOLVABLE { Lead::Failure } else { Lead::End };
    Edge { gain: total, weight: 1, target: 0, lead, keeps_turn: true, is_first: true }
}

impl Graph for Listed<'_, '_> {
    fn edges(&mut self, place: usize, _: &[State], edges: &mut Vec<Edge>) -> Result<(), Failure> {
        Ok(memory::extend(edges, &self.edges[self.starts[place]..self.starts[place + 1]])?)
    }

    fn ending(&mut self, _: usize, _: Status) -> Result<Option<i64>, Failure> {
        unreachable!("only open positions are listed")
    }

    fn position(&self, place: usize) -> Vec<i64> {
        let terrain = &self.inquiry.searcher.terrain;
        let mut position = alloc::vec![0; terrain.width];
        terrain.packer.unpack(self.register.key(place), &mut position);
        position
    }

    fn blame(&mut self, problem: ValueProblem, place: usize, edge: usize) -> Failure {
        let position = self.position(place);
        self.inquiry.rules.blame(
            Problem::Value(problem).into(),
            &position,
            self.numbers[self.starts[place] + edge],
        )
    }

    fn spend(&mut self, _: u64) -> Result<(), Failure> {
        Ok(())
    }
}
