//! A fast path for games without cycles: value each position after those it leads to, and store no moves.
//!
//! The positions are swept in the direction that most moves point against. Where every move does, that is
//! one visit to each. Where one does not, its target is solved first, from an explicit stack.

use super::Solved;
use super::outcomes::{Draft, Work};
use super::successors::successors;
use crate::failure::{Failure, GiveUp};
use crate::job::Job;
use crate::memory;
use crate::rules::Tuning;
use crate::score::Score;
use crate::space::build::{Space, with_space};
use crate::table::Cells;
use alloc::vec;
use alloc::vec::Vec;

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
    /// The mark at `place`, or any score that is not a mark if it has its value.
    fn state(&self, place: usize) -> Score;
    fn attempt(&mut self, place: usize, stack: &mut Vec<usize>) -> Result<Attempt, Failure>;
}

/// Values every open place, or gives the places of a cycle.
pub(super) fn sweep(
    valuer: &mut impl Valuer,
    count: usize,
    descending: bool,
    job: &mut Job<'_>,
) -> Result<Option<Vec<usize>>, Failure> {
    let (mut stack, mut done) = (Vec::new(), 0);
    while done < count {
        let mut place = if descending { count - 1 - done } else { done };
        loop {
            if valuer.state(place).is_mark() && !valuer.state(place).is(Score::ABSENT) {
                let height = stack.len();
                match valuer.attempt(place, &mut stack)? {
                    Attempt::Valued => {}
                    Attempt::Waiting => {
                        memory::reserve(&mut stack, 1)?;
                        stack.insert(height, place);
                    }
                    Attempt::Repeats(first) => {
                        return Ok(Some(cycle(valuer, &stack[..height], first, place)));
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

/// The path from `first` to `last`. It is the topmost entry of each active place on the stack.
fn cycle(valuer: &impl Valuer, stack: &[usize], first: usize, last: usize) -> Vec<usize> {
    let (mut path, mut seen) = (vec![last], alloc::collections::BTreeSet::from([last]));
    for &place in stack.iter().rev() {
        if !seen.contains(&first) && valuer.state(place).is(Score::ACTIVE) && seen.insert(place) {
            path.push(place);
        }
    }
    path.reverse();
    path
}

/// Whether most moves of a few open positions lead to higher places.
pub(super) fn moves_ascend<R: Tuning>(
    rules: &mut R,
    space: &impl Space,
    is_open: impl Fn(usize) -> bool,
) -> Result<bool, Failure> {
    let (count, width, mut balance) = (space.count(), rules.width(), 0i64);
    let (stride, mut position) = (count.div_ceil(8).max(1), vec![0; width]);
    for from in (0..count).step_by(stride) {
        let Some(place) = (from..count.min(from + stride)).find(|&place| is_open(place)) else {
            continue;
        };
        space.position(place, &mut position);
        let moved = rules.moves(&position, |_, offer| {
            balance += space.find(&offer.parts[..width]).map_or(0, |target| target.cmp(&place) as i64);
            Ok(())
        });
        moved.map_err(|failure| failure.at(&position))?;
    }
    Ok(balance > 0)
}

struct Outcomes<'a, R, S> {
    rules: &'a mut R,
    space: &'a S,
    cells: &'a mut Cells,
    position: Vec<i64>,
}

impl<R: Tuning, S: Space> Valuer for Outcomes<'_, R, S> {
    #[inline(always)]
    fn state(&self, place: usize) -> Score {
        self.cells.get(place)
    }

    #[inline]
    fn attempt(&mut self, place: usize, stack: &mut Vec<usize>) -> Result<Attempt, Failure> {
        let position = self.position.split_at_mut(self.rules.width()).0;
        self.space.position(place, position);
        let (mut best, mut attempt) = (u64::MAX, Attempt::Valued);
        let stuck = successors(
            self.rules,
            self.space,
            self.cells,
            position,
            #[inline(always)]
            |target, score, keeps_turn| {
                if score.is_mark() {
                    return wait_for(target, target == place || score.is(Score::ACTIVE), &mut attempt, stack);
                }
                let rank = score.rank(keeps_turn);
                best = if rank < best { rank } else { best };
                Ok(())
            },
        )?;
        let score = match (&attempt, stuck) {
            (Attempt::Valued, Some(verdict)) => verdict,
            (Attempt::Valued, None) => Score::by_best_move(best),
            _ => Score::ACTIVE,
        };
        self.cells.set(place, score)?;
        Ok(attempt)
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

pub(super) fn solve<R: Tuning>(work: &mut Work<'_, R>, job: &mut Job<'_>) -> Result<Solved, Failure> {
    work.complete(job, |rules, Draft { positions, cells, .. }, job| {
        let mut attempt = cells.duplicate()?;
        with_space!(&*positions, |space| {
            let descending = moves_ascend(rules, space, |place| cells.get(place).is(Score::OPEN))?;
            let position = vec![0; rules.width()];
            let mut valuer = Outcomes { rules, space, cells: &mut attempt, position };
            if sweep(&mut valuer, space.count(), descending, job)?.is_some() {
                return Err(GiveUp::OtherKind.into());
            }
        });
        *cells = attempt;
        job.is_acyclic = true;
        Ok(())
    })
}
