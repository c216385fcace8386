//! All that a position reaches, solved as a table would solve it.
//!
//! No threshold can tell which of the best moves a table takes where they circle, nor bound a puzzle whose moves may
//! gain. And where few positions lie on many long lines, a walk comes to each with one threshold after another.

use super::scale::{Passage, UNSOLVABLE};
use super::store::{Register, hash};
use super::{Inquiry, Result};
use crate::model::failure::{Failure, Problem, Stop, ValueProblem};
use crate::model::rules::{Status, Tuning};
use crate::solve::{self, Edge, Graph, Lead, State};
use crate::support::memory;
use alloc::collections::BinaryHeap;
use alloc::vec::Vec;

/// About what solving takes for each position and for each move, with outcomes and with scores.
const BYTES_AN_ITEM: [u64; 2] = [64, 128];
/// What may be listed for each proof that has been done again.
const BYTES_FOR_REWORK: u64 = 1 << 11;
/// The most that is listed only to break a tie as a table would.
const BYTES_FOR_A_TIE: u64 = 1 << 28;

/// Open positions, each with its value for a note.
#[derive(Default)]
pub struct Whole {
    register: Register,
    /// Empty if all are 0.
    ranks: Vec<i64>,
}

impl Whole {
    #[inline]
    pub fn bytes(&self) -> u64 {
        self.register.bytes_with(0) + 8 * self.ranks.len() as u64
    }

    #[inline]
    pub fn value(&self, key: &[u64]) -> Option<i64> {
        Some(self.register.note(self.register.find(key, hash(key))?))
    }

    #[inline]
    pub fn rank(&self, key: &[u64]) -> Option<i64> {
        let place = self.register.find(key, hash(key))?;
        Some(if self.ranks.is_empty() { 0 } else { self.ranks[place] })
    }
}

/// The moves between the positions of a register.
struct Listed<'a, 'i, R> {
    inquiry: &'a mut Inquiry<'i, R>,
    register: Register,
    edges: Vec<Edge>,
    /// The number of the move that makes each edge.
    numbers: Vec<u32>,
    /// Where the edges of each position begin, and then where the last end.
    starts: Vec<usize>,
}

impl<R: Tuning> Inquiry<'_, R> {
    /// The value of an open position, if it has been solved whole. That is tried once walks mostly do their work again,
    /// for a while that is in proportion to the work wasted.
    pub(super) fn solve_if_small(&mut self, position: &[i64]) -> Result<Option<i64>> {
        let searcher = &mut *self.searcher;
        if let Some(value) = searcher.whole.value(&searcher.terrain.key(position)) {
            return Ok(Some(value));
        }
        let rework = if searcher.limits.is_eager { searcher.rework << 8 } else { searcher.rework };
        if rework < searcher.next_attempt || searcher.limits.is_metered || self.watch.is_timed() {
            return Ok(None);
        }
        searcher.whole = Whole::default();
        let room = searcher.room().saturating_sub(searcher.proofs.bytes());
        let allowed = BYTES_FOR_REWORK.saturating_mul(rework as u64);
        searcher.next_attempt = if allowed < room { 4 * rework } else { i64::MAX };
        match self.list_and_solve(position, false, allowed.min(room)) {
            Ok(value) => Ok(Some(value)),
            Err(failure) if failure.is_stop() && !failure.is_cramped() => Err(failure),
            // A fault may lie where no proof needs to go.
            Err(_) => Ok(None),
        }
    }

    /// Makes room for a list, and gives the bytes that it may take.
    fn room_for_whole(&mut self) -> u64 {
        self.searcher.whole = Whole::default();
        self.searcher.room_for_list().max(self.searcher.limits.firm_share(0))
    }

    /// The score of an open position of a puzzle, by solving all that it reaches.
    pub(super) fn solve_whole(&mut self, position: &[i64]) -> Result<i64> {
        let room = self.room_for_whole();
        match self.list_and_solve(position, false, room) {
            Err(failure) if failure.is_cramped() => Err(Stop::MayGain.into()),
            solved => solved,
        }
    }

    /// Gives ranks to an open position and all that its best moves reach. They are those of a table, if that is small.
    pub(super) fn rank_whole(&mut self, position: &[i64]) -> Result<i64> {
        let room = self.room_for_whole();
        if !self.searcher.is_too_large {
            match self.list_and_solve(position, false, room.min(BYTES_FOR_A_TIE)) {
                Err(failure) if failure.is_cramped() => self.searcher.is_too_large = true,
                solved => return solved,
            }
        }
        self.list_and_solve(position, true, room)
    }

    fn list_and_solve(&mut self, position: &[i64], has_only_best: bool, room: u64) -> Result<i64> {
        let scale = self.scale;
        let key = self.searcher.terrain.key(position);
        let starts = Vec::from([0]);
        let register = Register::default();
        let mut listed = Listed { inquiry: self, register, edges: Vec::new(), numbers: Vec::new(), starts };
        listed.register.number(&key, 0)?;
        listed.list(room, has_only_best)?;
        let count = listed.register.len();
        let mut ranks = Vec::new();
        if scale.is_scored {
            let sheet = solve::scores_of_graph(&mut listed, count, scale.is_puzzle)?;
            for place in 0..count {
                listed.register.set_note(place, sheet.get(place).unwrap_or(UNSOLVABLE));
            }
            ranks = sheet.ranks;
        } else {
            listed.note_outcomes()?;
        }
        let value = listed.register.note(0);
        self.searcher.whole = Whole { register: listed.register, ranks };
        Ok(value)
    }
}

impl<R: Tuning> Listed<'_, '_, R> {
    fn list(&mut self, room: u64, has_only_best: bool) -> Result<()> {
        let scale = self.inquiry.scale;
        let mut branches = self.inquiry.searcher.branches();
        let mut key = self.register.key(0).to_vec();
        let mut position = self.position(0);
        while self.starts.len() <= self.register.len() {
            let items = (self.register.len() + self.edges.len()) as u64;
            if self.register.bytes_with(0) + items * BYTES_AN_ITEM[usize::from(scale.is_scored)] > room {
                return Err(Stop::Memory.into());
            }
            let packer = &self.inquiry.searcher.terrain.packer;
            packer.unpack(self.register.key(self.starts.len() - 1), &mut position);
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
                    let packer = &self.inquiry.searcher.terrain.packer;
                    packer.pack(branches.position(at, position.len()), &mut key);
                    let target = self.register.number(&key, 0)? as u32;
                    Edge { target, lead: Lead::Place, keeps_turn: branch.keeps_turn, ..end(branch.gain) }
                };
                self.push(edge, branch.number)?;
            }
            memory::push(&mut self.starts, self.edges.len())?;
        }
        Ok(())
    }

    /// Retrograde analysis, from the nearest ends. A position that it never decides keeps the note of a draw.
    fn note_outcomes(&mut self) -> Result<()> {
        const NONE: usize = usize::MAX;
        let count = self.register.len();
        // For each place the last edge that leads to it, and for each edge the one before that and its source.
        let mut last_arrivals = memory::tabulate(count, &mut |_| NONE)?;
        let mut links = memory::with_capacity(self.edges.len())?;
        // How many edges of each place are not yet known to lose.
        let mut hopes = memory::tabulate(count, &mut |place| self.starts[place + 1] - self.starts[place])?;
        // What an edge gives, after its magnitude, and then its source.
        let mut news = BinaryHeap::new();
        for source in 0..count {
            for number in self.starts[source]..self.starts[source + 1] {
                let edge = self.edges[number];
                let mut earlier = NONE;
                if edge.lead == Lead::Place {
                    earlier = core::mem::replace(&mut last_arrivals[edge.target as usize], number);
                } else if edge.gain != 0 {
                    news.push((edge.gain.abs(), edge.gain, source));
                }
                links.push((earlier, source));
            }
        }
        while let Some((_, value, place)) = news.pop() {
            hopes[place] -= 1;
            if self.register.note(place) != 0 || value < 0 && hopes[place] > 0 {
                continue;
            }
            self.register.set_note(place, value);
            let mut number = last_arrivals[place];
            while number != NONE {
                let (earlier, source) = links[number];
                if self.register.note(source) == 0 {
                    let passage = Passage { gain: 0, keeps_turn: self.edges[number].keeps_turn };
                    let given = self.inquiry.scale.given(passage, value);
                    news.push((given.abs(), given, source));
                }
                number = earlier;
            }
        }
        Ok(())
    }

    fn push(&mut self, edge: Edge, number: u32) -> Result<()> {
        memory::push(&mut self.edges, edge)?;
        Ok(memory::push(&mut self.numbers, number)?)
    }
}

/// An edge that ends play, and gives the mover `total`.
#[inline]
fn end(total: i64) -> Edge {
    let lead = if total == UNSOLVABLE { Lead::Failure } else { Lead::End };
    Edge { gain: total, weight: 1, target: 0, lead, keeps_turn: true, is_first: true }
}

impl<R: Tuning> Graph for Listed<'_, '_, R> {
    fn edges(&mut self, place: usize, _: &[State], edges: &mut Vec<Edge>) -> Result<()> {
        Ok(memory::extend(edges, &self.edges[self.starts[place]..self.starts[place + 1]])?)
    }

    fn ending(&mut self, _: usize, _: Status) -> Result<Option<i64>> {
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
        let number = self.numbers[self.starts[place] + edge];
        self.inquiry.guide().blame(Problem::Value(problem).into(), &position, number)
    }

    fn spend(&mut self, _: u64) -> Result<()> {
        Ok(())
    }
}
