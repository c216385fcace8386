//! One thread's depth-first walk, which answers whether a position reaches a threshold.
//!
//! The window is always null, and an answer is the best bound that the walk came by. A threshold on the distance moves
//! at every ply, and so is its own horizon: beyond it the walk learns that a win takes longer, never that there is none.
//! The path is data, so a walk can pause, and no game is too long for the stack.

mod cycles;
mod neighbours;
mod order;
mod repeats;

pub use neighbours::MARKS;

use super::guide::Guide;
use super::scale::{Bracket, overflow};
use super::store::{Cache, Entry, Word, grow_within};
use super::terrain::{Branch, Branches, Terrain};
use crate::model::rules::Tuning;
use crate::search::Result;
use crate::space::symmetry::Folder;
use crate::table::RawTable;
use alloc::vec::Vec;
use cycles::Settled;
use repeats::Repeats;

/// The heights for which the usual work is known, and at which threads keep out of each other's way.
const HEIGHTS: usize = 64;
/// Work is counted in moves made. Where a position usually takes less, looking it up costs more than it saves.
const WORTH_A_LOOKUP: u32 = 48;
/// Where it usually takes this much, the positions after its moves are looked up before any is searched.
const WORTH_A_SURVEY: u32 = 256;
/// Where it usually takes this much, those positions are merged even by a symmetry that runs bodies.
const WORTH_A_BODY: u32 = 1 << 12;
/// The most work of one position that counts towards the usual.
const MUCH_WORK: u32 = 1 << 13;
/// The usual work is a running mean over about this many positions.
const SAMPLES: u32 = 64;

/// Whether an open position that stands for its class reaches a threshold.
#[derive(Clone, Copy)]
pub struct Test<'a> {
    pub position: &'a [i64],
    pub threshold: i64,
    /// What its value is known not to exceed.
    pub ceiling: i64,
    /// How far ahead positions are guessed. With 0 none is, and the answer is proved.
    pub horizon: u8,
}

/// What the walks of one test have in common.
pub struct Common<'a> {
    pub terrain: &'a Terrain,
    pub table: Option<&'a RawTable>,
    pub cache: &'a Cache,
    /// Marks of the positions that threads are busy with. It is empty for a lone thread.
    pub busy: &'a [Word],
    /// A walk pauses after about this many moves.
    pub stride: u64,
    /// How moves are put in order.
    pub habits: u8,
}

/// The same as a [`Test`], for the position after a move.
#[derive(Clone, Copy, Default)]
struct Step {
    /// The move's place among the branches.
    origin: u32,
    threshold: i64,
    horizon: u8,
    /// How often it has been taken in vain, since an assumption turned out false.
    passes: u8,
}

/// A position on the path.
#[derive(Clone, Copy, Default)]
struct Frame {
    step: Step,
    /// The best answer that its moves have given.
    best: i64,
    /// How many moves had been made before it.
    began: u64,
    /// Where its moves begin among the branches.
    first: u32,
    /// Where those that are yet to be tried begin in the order.
    untried: u32,
    /// The number of the move that has reached a threshold, now or before.
    favourite: u16,
    /// How many of its moves have been tried, up to 255.
    tried: u8,
    /// Whether it is among the repeats.
    is_watched: bool,
    /// Whether other threads have been told of it.
    is_marked: bool,
}

#[derive(Default)]
pub struct Walk {
    frames: Vec<Frame>,
    branches: Branches,
    /// The moves that are yet to be tried, each as its promise and then its place, inverted if the first wins a tie.
    order: Vec<u64>,
    /// The step to take before any move of the last frame.
    pending: Option<Step>,
    repeats: Repeats,
    position: Vec<i64>,
    keys: Vec<u64>,
    /// For each height, times `SAMPLES`. The last is for all the greater ones, and stays high.
    usual_work: Vec<u32>,
    /// In a puzzle, no position on the path is worth more than its threshold and this.
    slack: Option<i64>,
    /// Whether a path has been long enough to circle, so that repeats are watched for at any height.
    is_wary: bool,
    /// The most bytes that it may take.
    room: u64,
    /// How many positions it has visited since this was last taken.
    pub visited: u64,
    /// Likewise how many new keys it has put into the cache.
    pub arrivals: u64,
    /// Likewise how many were there already.
    pub returns: u64,
}

impl Walk {
    /// Makes `test` the one that [`advance`](Self::advance) answers, in at most `room` bytes.
    #[inline]
    pub fn begin(&mut self, terrain: &Terrain, test: Test<'_>, room: u64) -> Result<()> {
        let Test { position, threshold, ceiling, horizon } = test;
        self.frames.clear();
        self.branches.truncate(0, 0);
        self.order.clear();
        self.repeats.reset(terrain.words());
        self.position.resize(position.len(), 0);
        self.keys.resize(terrain.words(), 0);
        self.usual_work.clear();
        self.usual_work.resize(HEIGHTS + 1, SAMPLES * WORTH_A_BODY);
        let counts_down = threshold > terrain.scale.success() && terrain.scale.is_specific(threshold);
        let is_bounded = terrain.scale.is_puzzle && counts_down && horizon == 0;
        self.slack = if is_bounded { ceiling.checked_sub(threshold) } else { None };
        self.room = room;
        self.branches.room = room / 2;
        self.pending = Some(Step { origin: 0, threshold, horizon, passes: 0 });
        let root = Branch { gain: 0, after: terrain.scale.open, number: 0, mark: 0, keeps_turn: true };
        self.branches.push(root, position)
    }

    /// Goes on for a stride, or until it has the answer.
    #[inline(never)]
    pub fn advance<R: Tuning>(&mut self, rules: &mut R, common: &Common<'_>) -> Result<Option<i64>> {
        let scale = common.terrain.scale.as_of::<R>();
        let pause = self.branches.made + common.stride;
        let mut pending = self.pending.take();
        loop {
            let (origin, answer) = match pending.take() {
                Some(step) => (step.origin, self.enter(rules, common, step)?),
                None => (0, None),
            };
            let mut answered = answer.map(|answer| (origin, answer));
            while let Some(frame) = self.frames.last_mut() {
                if let Some((origin, answer)) = answered {
                    let branch = &self.branches.list[origin as usize];
                    let given = scale.given(branch.passage(), answer);
                    frame.best = frame.best.max(given);
                    if given >= frame.step.threshold {
                        frame.favourite = branch.number.min(Entry::NO_MOVE.into()) as u16;
                    }
                }
                if frame.best < frame.step.threshold && self.order.len() > frame.untried as usize {
                    if self.branches.made >= pause {
                        return Ok(None);
                    }
                    let origin = order::pick(frame, &mut self.order, &self.branches.list, common.busy);
                    let passage = self.branches.list[origin as usize].passage();
                    let threshold = scale.threshold_after(passage, frame.step.threshold);
                    let horizon = frame.step.horizon.saturating_sub(1);
                    pending = Some(Step { origin, threshold, horizon, passes: 0 });
                    break;
                }
                let frame = *frame;
                if !self.leave(rules, common, &frame)? {
                    pending = Some(Step { passes: frame.step.passes.saturating_add(1), ..frame.step });
                    break;
                }
                answered = Some((frame.step.origin, frame.best));
            }
            if pending.is_none() {
                return Ok(answered.map(|(_, answer)| answer));
            }
        }
    }

    /// Whether a position just beyond the path usually takes `work` or more.
    #[inline(always)]
    fn usually_takes<R: Tuning>(&self, work: u32) -> bool {
        R::IS_SLOW || self.usual_work[self.frames.len().min(HEIGHTS)] >= SAMPLES * work
    }

    /// The answer for the position after a step, if it is seen at once. Otherwise that joins the path.
    #[inline(always)]
    fn enter<R: Tuning>(&mut self, rules: &mut R, common: &Common<'_>, step: Step) -> Result<Option<i64>> {
        let terrain = common.terrain;
        let width = rules.width();
        let first = self.branches.list.len();
        let began = self.branches.made;
        self.visited += 1;
        let position = &mut self.position[..width];
        position.copy_from_slice(self.branches.position(step.origin as usize, width));
        let mut guide = Guide::new(rules, terrain, common.table);
        // Every move must test `at_least`.
        let window = if terrain.hints.has_bound { Bracket::ANY } else { Bracket::exactly(step.threshold) };
        let mut best = guide.list(position, window, &mut self.branches)?;
        if terrain.hints.has_bound {
            guide.bound_all(position, first, &mut self.branches)?;
        }
        if best < step.threshold {
            let is_cheap = || terrain.folder.as_ref().is_some_and(Folder::only_moves_slots);
            guide.merges = terrain.merges && (is_cheap() || self.usually_takes::<R>(WORTH_A_BODY));
            best = best.max(guide.appraise_all(first, step.threshold, &mut self.branches)?);
        }

        if best < step.threshold && self.branches.list.len() > first {
            let untried = self.order.len() as u32;
            let mut frame = Frame { step, best, began, first: first as u32, untried, ..Frame::default() };
            best = best.max(self.open(&mut guide, common, &mut frame)?);
            frame.best = best;
            if best < step.threshold && self.order.len() > untried as usize {
                if frame.is_watched {
                    self.watch(terrain, step)?;
                }
                grow_within(&mut self.frames, 1, self.room / 6)?;
                self.frames.push(frame);
                return Ok(None);
            }
            self.order.truncate(untried as usize);
        }
        self.branches.truncate(first, width);
        if guide.scale().overflows(step.threshold, best) {
            return Err(overflow().at(&self.position));
        }
        Ok(Some(best))
    }

    /// Puts the moves of a new `frame` in order, unless its answer turns up. It gives the best answer that does.
    #[inline(always)]
    fn open<R: Tuning>(
        &mut self,
        guide: &mut Guide<'_, R>,
        common: &Common<'_>,
        frame: &mut Frame,
    ) -> Result<i64> {
        let step = frame.step;
        if step.horizon == 1 {
            return self.guess_best(guide, *frame);
        }
        let width = guide.rules.width();
        let words = common.terrain.packer.words(width);
        let can_recur = step.horizon == 0 && guide.scale().plies(step.threshold).is_none();
        frame.is_watched = can_recur && (self.is_wary || self.frames.len() >= common.terrain.long_path);
        frame.favourite = Entry::NO_MOVE;
        if frame.is_watched || self.usually_takes::<R>(WORTH_A_LOOKUP) {
            let hash = common.terrain.packer.pack(&self.position[..width], &mut self.keys[..words]);
            if let Some(entry) = common.cache.find(&self.keys[..words], hash) {
                if entry.horizon >= step.horizon
                    && let Some(answer) = entry.bracket.answer(step.threshold)
                {
                    return Ok(answer);
                }
                frame.favourite = entry.favourite;
            }
            if frame.is_watched && self.assume(guide, step)? {
                return Ok(guide.scale().endless(step.threshold));
            }
        }
        if self.slack.is_some() {
            self.discount_undoing(width, frame.first as usize);
        }
        if self.usually_takes::<R>(WORTH_A_SURVEY) {
            self.survey(common, width, frame.first as usize, step.horizon.saturating_sub(1));
        }
        self.put_in_order(guide, common.habits, *frame)
    }

    /// Takes the last `frame` off the path. False if its answer rests on a false assumption.
    #[inline(always)]
    fn leave<R: Tuning>(&mut self, rules: &mut R, common: &Common<'_>, frame: &Frame) -> Result<bool> {
        let terrain = common.terrain;
        let width = rules.width();
        let words = terrain.packer.words(width);
        let height = self.frames.len() - 1;
        let Step { origin, threshold, horizon, .. } = frame.step;
        self.frames.truncate(height);
        self.branches.truncate(frame.first as usize, width);
        self.order.truncate(frame.untried as usize);
        if terrain.scale.as_of::<R>().overflows(threshold, frame.best) {
            return Err(overflow().at(self.branches.position(origin as usize, width)));
        }
        if frame.is_marked {
            self.unmark(common, frame);
        }

        let work = (self.branches.made - frame.began).min(u32::MAX.into()) as u32;
        if height < HEIGHTS {
            self.usual_work[height] += work.min(MUCH_WORK);
            self.usual_work[height] -= self.usual_work[height] / SAMPLES;
        }
        if frame.is_watched {
            match self.settle(common, frame) {
                Settled::Proved => {}
                Settled::Waiting => return Ok(true),
                Settled::Spoilt => return Ok(false),
            }
        } else if !self.usually_takes::<R>(WORTH_A_LOOKUP) {
            return Ok(true);
        }
        let key = &mut self.keys[..words];
        let hash = terrain.packer.pack(self.branches.position(origin as usize, width), key);
        let bracket = terrain.scale.open.with(threshold, frame.best);
        let entry = Entry { bracket, favourite: frame.favourite, effort: (work | 2).ilog2() as u8, horizon };
        let is_new = common.cache.keep(key, hash, entry);
        self.arrivals += u64::from(is_new);
        self.returns += u64::from(!is_new);
        Ok(true)
    }
}
