//! Values each position after those it leads to, and stores no moves.
//!
//! The positions are swept in the direction that most moves point against. Where every move does, that is
//! one visit to each. Where one does not, its target is solved first, from an explicit stack.

use crate::model::failure::Failure;
use crate::model::job::Job;
use crate::model::rules::DynRules;
use crate::space::build::{Space, Target};
use crate::space::keys::KeySet;
use crate::support::lists::first;
use crate::support::memory;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

/// What became of an attempt to value a position.
pub(super) enum Attempt {
    /// It has its value.
    Valued,
    /// It is now active, and the open positions that it leads to are on the stack.
    Waiting,
    /// It leads to this active position.
    Repeats(usize),
}

/// Values for the places of a space.
pub(super) trait Valuer {
    /// Whether `place` is open or active.
    fn is_unvalued(&self, place: usize) -> bool;
    fn is_active(&self, place: usize) -> bool;
    fn attempt(&mut self, place: usize, stack: &mut Vec<usize>) -> Result<Attempt, Failure>;
}

/// Values the open ones of `places`, among `count` in all, and all that they lead to; or gives the places of a cycle.
#[inline(always)]
pub(super) fn sweep(
    valuer: &mut impl Valuer,
    places: Range<usize>,
    count: usize,
    descending: bool,
    stack: &mut Vec<usize>,
    job: &mut Job<'_>,
) -> Result<Option<Vec<usize>>, Failure> {
    let len = places.end - places.start;
    let mut done = 0;
    while done < len {
        let mut place = if descending { places.end - 1 - done } else { places.start + done };
        loop {
            if valuer.is_unvalued(place) {
                let height = stack.len();
                match valuer.attempt(place, stack)? {
                    Attempt::Valued => {}
                    Attempt::Waiting => wait_below(place, height, count, stack)?,
                    Attempt::Repeats(first) => {
                        return cycle(&|place| valuer.is_active(place), &stack[..height], first, place)
                            .map(Some);
                    }
                }
            }
            let Some(next) = stack.pop() else { break };
            place = next;
        }
        done += 1;
        job.tick(done, Some(count));
    }
    Ok(None)
}

/// Puts `place` under those that it waits for. Only the topmost entry of a place matters, so the others are
/// dropped before the stack grows faster than the game.
#[inline(never)]
fn wait_below(place: usize, height: usize, count: usize, stack: &mut Vec<usize>) -> Result<(), Failure> {
    memory::reserve(stack, 1)?;
    stack.insert(height, place);
    if stack.len() / 2 > count {
        let mut is_above = memory::zeroed::<bool>(count)?;
        stack.reverse();
        stack.retain(|&place| !core::mem::replace(&mut is_above[place], true));
        stack.reverse();
    }
    Ok(())
}

/// The path from `first` to `last`. It is the topmost entry of each active place on the stack.
fn cycle(
    is_active: &dyn Fn(usize) -> bool,
    stack: &[usize],
    first: usize,
    last: usize,
) -> Result<Vec<usize>, Failure> {
    let mut path = vec![last];
    let mut seen = KeySet::of_words(0)?;
    seen.insert(&[last as u64])?;
    for &place in stack.iter().rev() {
        if path.last() != Some(&first) && is_active(place) && seen.insert(&[place as u64])? {
            path.push(place);
        }
    }
    path.reverse();
    Ok(path)
}

/// Which way the moves of a few open positions lead.
#[derive(Default)]
pub(super) struct Survey {
    positions: usize,
    upwards: usize,
    downwards: usize,
}

impl Survey {
    pub fn of(
        rules: &mut dyn DynRules,
        space: &dyn Space,
        is_open: &dyn Fn(usize) -> bool,
    ) -> Result<Self, Failure> {
        let count = space.count();
        let width = rules.width();
        let stride = count.div_ceil((count >> 12).clamp(8, 64)).max(1);
        let mut position = vec![0; width];
        let mut survey = Self::default();
        for from in (0..count).step_by(stride) {
            let Some(place) = first(from..count.min(from + stride), is_open) else {
                continue;
            };
            space.position(place, &mut position);
            let moved = rules.moves(&position, &mut |rules, offer| {
                // A part of a split may be at fault while the move is ruled out by another.
                if let Ok(Target::Place(target)) = space.target(rules, &offer.parts[..width]) {
                    survey.upwards += usize::from(target > place);
                    survey.downwards += usize::from(target < place);
                }
                Ok(())
            });
            moved.map_err(|failure| failure.at(&position))?;
            survey.positions += 1;
        }
        Ok(survey)
    }

    /// Whether most lead to higher places.
    pub fn ascends(&self) -> bool {
        self.upwards > self.downwards
    }

    /// Whether nearly all lead the same way.
    pub fn is_one_way(&self) -> bool {
        16 * self.upwards.min(self.downwards) <= self.upwards.max(self.downwards)
    }

    /// How many moves a position has, and at least one.
    pub fn branching(&self) -> usize {
        (self.upwards + self.downwards) / self.positions.max(1) + 1
    }
}

/// Notes that an attempt needs `target`, which has no value yet.
#[cold]
pub(super) fn wait_for(
    target: usize,
    is_active: bool,
    attempt: &mut Attempt,
    stack: &mut Vec<usize>,
) -> Result<(), Failure> {
    match attempt {
        Attempt::Repeats(_) => {}
        _ if is_active => *attempt = Attempt::Repeats(target),
        _ => {
            *attempt = Attempt::Waiting;
            memory::push(stack, target)?;
        }
    }
    Ok(())
}
