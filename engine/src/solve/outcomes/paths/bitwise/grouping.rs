//! Runs the moves of each block, and gathers them into groups.

use super::alike::Alike;
use super::{Batch, Block, Group, holding, members};
use crate::model::arithmetic::Fault;
use crate::model::failure::{Failure, GiveUp};
use crate::model::parallel::Worker;
use crate::model::rules::{DynRules, Offer, Tuning};
use crate::solve::outcomes::standing::Standing;
use crate::space::Bounds;
use crate::space::build::{Lister, stuck};
use crate::support::hash::GOLDEN;
use crate::support::lists::{mapped, tabulate};
use crate::support::memory;
use crate::table::Axis;
use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

pub(super) struct Grouper<'a> {
    bounds: &'a Bounds,
    axes: &'a [Axis],
    /// One for each move.
    alike: Vec<Alike>,
    open: Vec<u64>,
    illegal: Vec<u64>,
}

/// How far one move has been run in a block.
#[derive(Clone, Copy, Default)]
pub(super) struct Coverage {
    /// The positions that it has been run for.
    done: u64,
    /// Those that it is being run for.
    now: u64,
}

/// The one loop of this path that is compiled for each game.
pub(super) trait BlockRunner: Lister {
    /// Puts the moves within the grid into `shifts`, and those that leave it into the block that it gives.
    /// As arguments of their own, the slices are known not to overlap.
    fn run_moves(
        &mut self,
        grouper: &Grouper<'_>,
        axes: &[Axis],
        first: usize,
        position: &mut [i64],
        coverage: &mut [Coverage],
        shifts: &mut Shifts,
    ) -> Result<Block, Failure>;

    #[cfg_attr(not(feature = "std"), allow(dead_code, reason = "there is one thread"))]
    fn fork_runner<'a>(&self) -> Option<Box<dyn BlockRunner + 'a>>
    where
        Self: 'a;
}

impl<R: Tuning> BlockRunner for R {
    fn run_moves(
        &mut self,
        grouper: &Grouper<'_>,
        axes: &[Axis],
        first: usize,
        position: &mut [i64],
        coverage: &mut [Coverage],
        shifts: &mut Shifts,
    ) -> Result<Block, Failure> {
        grouper.run_moves(self, axes, first, position, coverage, shifts)
    }

    fn fork_runner<'a>(&self) -> Option<Box<dyn BlockRunner + 'a>>
    where
        Self: 'a,
    {
        Some(Box::new(Tuning::fork(self)?))
    }
}

impl Worker for dyn BlockRunner + '_ {
    fn fork(&self) -> Option<Box<Self>> {
        self.fork_runner()
    }

    fn replace_steps(&mut self, steps: i64) -> i64 {
        <dyn Lister>::replace_steps(self, steps)
    }

    fn spend(&mut self, steps: u64) -> Result<(), Fault> {
        self.spend_steps(steps)
    }
}

impl<'a> Grouper<'a> {
    pub fn new(
        bounds: &'a Bounds,
        axes: &'a [Axis],
        ignored_slots: &[Range<usize>],
        judged: &[i8],
    ) -> Result<Self, Failure> {
        let alike = mapped(ignored_slots, &|slots| Alike::new(axes, slots.clone()));
        let open = holding(judged, Standing::OPEN)?;
        let illegal = holding(judged, Standing::ABSENT)?;
        Ok(Self { bounds, axes, alike, open, illegal })
    }

    /// The blocks of `places`. It gives up if one has too many groups.
    #[inline(never)]
    pub fn batch(&self, rules: &mut dyn BlockRunner, places: Range<usize>) -> Result<Batch, Failure> {
        let mut batch = Batch { first: places.start / 64, ..Batch::default() };
        let mut shifts = Shifts::new();
        let mut coverage = tabulate(self.alike.len(), &mut |_| Coverage::default());
        let mut position = vec![0; rules.width()];
        for first in places.step_by(64) {
            let mut block =
                rules.run_moves(self, self.axes, first, &mut position, &mut coverage, &mut shifts)?;
            if shifts.is_crowded {
                return Err(GiveUp::TooCostly.into());
            }
            self.add_groups(first, &mut shifts, &mut block, &mut batch)?;
            for member in members(self.open[first / 64] & !block.open) {
                Axis::position(self.axes, first + member, &mut position);
                memory::push(&mut batch.stuck, (first + member, Standing::of(stuck(rules, &position)?)))?;
            }
            memory::push(&mut batch.blocks, block)?;
        }
        Ok(batch)
    }

    #[inline(always)]
    fn run_moves<R: Tuning>(
        &self,
        rules: &mut R,
        axes: &[Axis],
        first: usize,
        position: &mut [i64],
        coverage: &mut [Coverage],
        shifts: &mut Shifts,
    ) -> Result<Block, Failure> {
        let position = &mut position[..rules.width()];
        let open = self.open[first / 64];
        let mut block = Block::default();
        let mut last = first;
        coverage.fill(Coverage::default());
        Axis::position(axes, first, position);
        for member in members(open) {
            let place = first + member;
            while last < place {
                self.bounds.advance(position);
                last += 1;
            }
            for (coverage, alike) in coverage.iter_mut().zip(&self.alike) {
                coverage.now = if coverage.done >> member & 1 == 1 { 0 } else { alike.from(place) & open };
                coverage.done |= coverage.now;
            }
            let moved = rules.wanted_moves(
                position,
                #[inline(always)]
                |choice| coverage[choice].now != 0,
                #[inline(always)]
                |rules, offer| {
                    let sources = coverage[offer.choice].now;
                    let Some(target) = Axis::find(axes, offer.parts) else {
                        let parts = R::spare(offer.parts);
                        let offer = Offer { binders: &[], parts: parts.as_ref(), ..offer };
                        return self.leave_grid(rules, offer, first, sources, &mut block);
                    };
                    shifts.add((target as i64 - place as i64) << 1 | offer.keeps_turn as i64, sources);
                    Ok(())
                },
            );
            moved.map_err(|failure| failure.at(position))?;
        }
        Ok(block)
    }

    /// Judges where a move off the grid leads from each of `sources`, since `legal` and `ends` may read the
    /// slots that the move ignores.
    #[inline(never)]
    fn leave_grid(
        &self,
        rules: &mut dyn DynRules,
        offer: Offer<'_>,
        first: usize,
        sources: u64,
        block: &mut Block,
    ) -> Result<(), Failure> {
        let ignored = &self.alike[offer.choice].slots;
        let mut changed = Vec::new();
        for member in members(sources) {
            let next = if sources.is_power_of_two() {
                offer.parts
            } else {
                changed.resize(offer.parts.len(), 0);
                Axis::position(self.axes, first + member, &mut changed);
                changed[..ignored.start].copy_from_slice(&offer.parts[..ignored.start]);
                changed[ignored.end..].copy_from_slice(&offer.parts[ignored.end..]);
                &changed
            };
            let standing = Standing::of(self.bounds.admit_apart(rules, next)?);
            if !standing.is(Standing::ABSENT) {
                block.open |= 1 << member;
                block.can_win |=
                    u64::from(standing.rank(offer.keeps_turn) == Standing::LOST.rank(false)) << member;
                block.can_draw |= u64::from(standing.is(Standing::DRAW)) << member;
            }
        }
        Ok(())
    }

    /// Empties `shifts` into groups, without the moves to illegal positions. A shift spans one block or two.
    fn add_groups(
        &self,
        first: usize,
        shifts: &mut Shifts,
        block: &mut Block,
        batch: &mut Batch,
    ) -> Result<(), Failure> {
        memory::reserve(&mut batch.groups, 2 * shifts.used.len())?;
        while let Some(bucket) = shifts.used.pop() {
            let (shift, sources) = core::mem::take(&mut shifts.buckets[bucket]);
            let place = first as i64 + (shift >> 1);
            let rotation = place as u32 % 64;
            let spread = u128::from(sources) << (place & 63);
            for (number, targets) in [(place >> 6, spread as u64), ((place >> 6) + 1, (spread >> 64) as u64)]
            {
                let targets = if targets == 0 { 0 } else { targets & !self.illegal[number as usize] };
                if targets != 0 {
                    batch.groups.push(Group { block: (2 * number + (shift & 1)) as u32, rotation, targets });
                    batch.moves += targets.count_ones() as usize;
                    block.open |= targets.rotate_right(rotation);
                    block.groups += 1;
                }
            }
        }
        Ok(())
    }
}

/// Twice the most shifts that a block may have.
const BUCKETS: usize = 512;

/// A small hash map from a shift to the positions that have a move with it. A shift is doubled, with the
/// lowest bit set if the move keeps the turn.
pub(super) struct Shifts {
    buckets: [(i64, u64); BUCKETS],
    used: Vec<usize>,
    is_crowded: bool,
}

impl Shifts {
    fn new() -> Self {
        Self { buckets: [(0, 0); BUCKETS], used: Vec::with_capacity(BUCKETS / 2), is_crowded: false }
    }

    #[inline(always)]
    fn add(&mut self, shift: i64, sources: u64) {
        let bucket = ((shift as u64).wrapping_mul(GOLDEN) >> (64 - BUCKETS.ilog2())) as usize;
        match &mut self.buckets[bucket] {
            (held, known) if *held == shift && *known != 0 => *known |= sources,
            _ => self.probe(bucket, shift, sources),
        }
    }

    #[inline(never)]
    fn probe(&mut self, mut bucket: usize, shift: i64, sources: u64) {
        while self.buckets[bucket].1 != 0 && self.buckets[bucket].0 != shift {
            bucket = (bucket + 1) % BUCKETS;
        }
        if self.buckets[bucket].1 == 0 {
            if self.used.len() == BUCKETS / 2 {
                self.is_crowded = true;
                return;
            }
            self.used.push(bucket);
        }
        self.buckets[bucket] = (shift, self.buckets[bucket].1 | sources);
    }
}
