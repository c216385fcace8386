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
use crate::model::rules::Tuning;
use crate::search::Result;
use crate::search::guide::Guide;
use crate::search::store::{Entry, are_same, hash};
use crate::search::terrain::Terrain;
use crate::support::lists::{first, mapped};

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

impl Walk {
    /// How many moves gain between the first watched position and the one after `step`.
    #[inline]
    fn gains_to(&self, step: Step) -> u32 {
        let before = self.repeats.path.last().map_or(0, |parent| parent.gains);
        before + u32::from(self.branches.list[step.origin as usize].gain != 0)
    }

    /// Opens the question of the position that is about to join the path.
    #[inline]
    pub(super) fn watch(&mut self, terrain: &Terrain, step: Step) -> Result<()> {
        self.is_wary = true;
        self.repeats.is_impatient |= step.passes >= PATIENCE;
        let gains = self.gains_to(step);
        let key = &mut self.keys[..terrain.words()];
        terrain.packer.pack(&self.position, key);
        self.repeats.open(key, step.threshold, self.frames.len() as u32, gains, self.room / 4)
    }

    /// Whether the answer is assumed, as this question is open or waiting. Its key is the first of `keys`.
    #[inline(never)]
    pub(super) fn assume<R: Tuning>(&mut self, guide: &mut Guide<'_, R>, step: Step) -> Result<bool> {
        let key = &self.keys[..guide.terrain.words()];
        let mut ticket = None;
        while let Some(found) = self.repeats.about(key, ticket) {
            ticket = Some(found);
            let question = self.repeats.questions[found as usize];
            if let Stage::Open(place) = question.stage
                && let Open { gains, height, .. } = self.repeats.path[place as usize]
                && !guide.scale().is_puzzle
                && gains != self.gains_to(step)
            {
                return Err(self.gaining_cycle(guide, height as usize, step.origin));
            }
            if question.threshold == step.threshold && question.stage != Stage::Spent {
                self.repeats.rely_on(found);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The failure for the cycle that leaves the path at `height`, and returns there by the move `last`.
    #[cold]
    fn gaining_cycle<R: Tuning>(&self, guide: &mut Guide<'_, R>, height: usize, last: u32) -> Failure {
        let mut moves = mapped(&self.frames[height + 1..], &|frame| frame.step.origin as usize);
        moves.push(last as usize);
        let gaining = first(0..moves.len(), &|step| self.branches.list[moves[step]].gain != 0).unwrap_or(0);
        // The cycle begins at the position before that move.
        moves.rotate_left(gaining);
        let branch = self.branches.list[moves[0]];
        moves.rotate_right(1);
        let cycle = mapped(&moves, &|&at| self.branches.position(at, self.position.len()).to_vec());
        let from = cycle[0].clone();
        let problem = Problem::Value(ValueProblem::GainOnCycle { cycle, gain: branch.gain });
        guide.blame(problem.into(), &from, branch.number)
    }

    /// Deals with the assumptions below a watched position that has just left the path.
    #[inline]
    pub(super) fn settle(&mut self, common: &Common<'_>, frame: &Frame) -> Settled {
        let scale = common.terrain.scale;
        let threshold = frame.step.threshold;
        let has_succeeded = (frame.best >= threshold) == (threshold >= scale.success());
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
                let bracket = scale.open.with(waiting.threshold, scale.endless(waiting.threshold));
                let key = repeats.key(later);
                self.arrivals += u64::from(common.cache.keep(key, hash(key), Entry::proved(bracket)));
            }
        }
        repeats.drop_from(ticket);
        if is_spoilt && !has_succeeded { Settled::Spoilt } else { Settled::Proved }
    }

    /// Whether the last position on the path is also among those shortly before it.
    #[inline]
    pub fn has_repeated(&self) -> bool {
        let position =
            |frame: &Frame| self.branches.position(frame.step.origin as usize, self.position.len());
        let Some(last) = self.frames.last() else { return false };
        self.frames.iter().rev().skip(1).take(HEIGHTS).any(|frame| are_same(position(frame), position(last)))
    }
}
