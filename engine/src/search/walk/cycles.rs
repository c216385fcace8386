//! Endless play, proved and never presumed.
//!
//! At any threshold one side, the *pursuer*, needs play to end, and the other is content to circle. When a question
//! comes up again while it is still open, the walk assumes that the pursuer fails there. A success rests on no
//! assumption, so it is final at once. A failure that rests on one waits, as in Tarjan's algorithm, until the walk is
//! back at the first position that was assumed. If no assumption has turned out false by then, the waiting positions
//! are a trap that the pursuer cannot leave, and all are proved. Otherwise they are dropped, and asked again.

use super::repeats::{Open, Stage};
use super::{Common, Frame, HEIGHTS, Step, Walk};
use crate::model::failure::{Failure, Problem, ValueProblem};
use crate::search::Explorer;
use crate::search::store::{Entry, are_same, hash};
use crate::search::terrain::Terrain;
use alloc::vec::Vec;

/// How often a position is asked about again before false assumptions are undone at once, which needs no cache.
const PATIENCE: u8 = 64;

/// What the answer of a position that leaves the path is worth.
pub enum Settled {
    Proved,
    /// It rests on an assumption that is still open.
    Waiting,
    /// It rests on a false one.
    Spoilt,
}

/// The answer where play goes on for ever.
fn pursuer_fails(terrain: &Terrain, threshold: i64) -> i64 {
    if threshold >= terrain.scale.success() { threshold - 1 } else { threshold }
}

impl Walk {
    /// How many moves gain between the first watched position and the one after `step`.
    fn gains_to(&self, step: Step) -> u32 {
        let before = self.repeats.path.last().map_or(0, |parent| parent.gains);
        before + u32::from(self.branches.list[step.origin as usize].gain != 0)
    }

    /// Opens the question of the position that is about to join the path.
    pub(super) fn watch(&mut self, terrain: &Terrain, step: Step) -> Result<(), Failure> {
        self.watch_from = 0;
        self.repeats.is_impatient |= step.passes >= PATIENCE;
        let gains = self.gains_to(step);
        let key = &mut self.keys[..terrain.words()];
        let hash = terrain.packer.pack(&self.position, key);
        self.repeats.open(key, hash, step.threshold, self.frames.len(), gains, self.room / 4)
    }

    /// The assumed answer, if this question is open or waiting. Its key is the first of `keys`.
    pub(super) fn assume(
        &mut self,
        rules: &mut dyn Explorer,
        terrain: &Terrain,
        hash: u64,
        step: Step,
    ) -> Result<Option<i64>, Failure> {
        let key = &self.keys[..terrain.words()];
        let forbids_gains = terrain.scale.is_scored && !terrain.scale.is_puzzle;
        let mut ticket = self.repeats.latest(hash);
        while let Some((found, question)) = self.repeats.next_about(key, hash, &mut ticket) {
            if let Stage::Open(place) = question.stage
                && let Open { gains, height, .. } = self.repeats.path[place as usize]
                && forbids_gains
                && gains != self.gains_to(step)
            {
                return Err(self.gaining_cycle(rules, height as usize, step.origin));
            }
            if question.threshold == step.threshold && question.stage != Stage::Spent {
                self.repeats.rely_on(found);
                return Ok(Some(pursuer_fails(terrain, step.threshold)));
            }
        }
        Ok(None)
    }

    /// The failure for the cycle that leaves the path at `height`, and returns there by the move `last`.
    #[cold]
    fn gaining_cycle(&self, rules: &mut dyn Explorer, height: usize, last: u32) -> Failure {
        let mut moves = Vec::new();
        for frame in &self.frames[height + 1..] {
            moves.push(frame.step.origin as usize);
        }
        moves.push(last as usize);
        let mut gaining = 0;
        while self.branches.list[moves[gaining]].gain == 0 {
            gaining += 1;
        }
        let mut cycle = Vec::new();
        for step in 0..moves.len() {
            let before = moves[(gaining + step + moves.len() - 1) % moves.len()];
            cycle.push(self.branches.position(before, self.position.len()).to_vec());
        }
        let from = cycle[0].clone();
        let branch = self.branches.list[moves[gaining]];
        let problem = Problem::Value(ValueProblem::GainOnCycle { cycle, gain: branch.gain });
        rules.blame(problem.into(), &from, branch.number)
    }

    /// Deals with the assumptions below a watched position that has just left the path.
    pub(super) fn settle(&mut self, common: &Common<'_>, frame: &Frame) -> Settled {
        let terrain = common.terrain;
        let threshold = frame.step.threshold;
        let has_succeeded = (frame.best >= threshold) == (threshold >= terrain.scale.success());
        let repeats = &mut self.repeats;
        let Some(Open { ticket, earliest, mut is_spoilt, .. }) = repeats.path.pop() else {
            unreachable!("a watched position is on the path")
        };
        let own = &mut repeats.questions[ticket as usize];
        own.stage = if has_succeeded { Stage::Spent } else { Stage::Waiting };
        is_spoilt |= has_succeeded && own.is_assumed;
        let is_cramped = repeats.bytes() > self.room / 6;

        if has_succeeded && (repeats.is_impatient || is_cramped) {
            repeats.drop_from(ticket);
            return Settled::Proved;
        }
        if earliest < ticket
            && let Some(parent) = repeats.path.last_mut()
        {
            parent.earliest = parent.earliest.min(earliest);
            parent.is_spoilt |= is_spoilt;
            if is_cramped {
                repeats.drop_from(ticket);
            }
            return if has_succeeded { Settled::Proved } else { Settled::Waiting };
        }
        for later in ticket + 1..repeats.questions.len() as u32 {
            let waiting = repeats.questions[later as usize];
            if waiting.stage == Stage::Waiting && !is_spoilt {
                let bracket =
                    terrain.scale.open.with(waiting.threshold, pursuer_fails(terrain, waiting.threshold));
                let key = repeats.key(later);
                self.arrivals += u64::from(common.cache.keep(key, hash(key), Entry::proved(bracket)));
            }
        }
        repeats.drop_from(ticket);
        if is_spoilt && !has_succeeded { Settled::Spoilt } else { Settled::Proved }
    }

    /// Whether the last position on the path is also among those shortly before it.
    pub fn has_repeated(&self) -> bool {
        let position =
            |frame: &Frame| self.branches.position(frame.step.origin as usize, self.position.len());
        let Some((last, earlier)) = self.frames.split_last() else { return false };
        for frame in &earlier[earlier.len().saturating_sub(HEIGHTS)..] {
            if are_same(position(frame), position(last)) {
                return true;
            }
        }
        false
    }
}
