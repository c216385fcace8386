//! A fast path for games with few cycles or none: a [`sweep`], which stores no moves.
//!
//! A cycle is solved as a [`Knot`] where the sweep meets it. If knots take much of the game, this gives up.

use super::Solved;
use super::cells::Cells;
use super::graph::open_places;
use super::knot::Knot;
use super::outcomes::{Draft, Work};
use super::standing::Standing;
use super::successors::{Best, cell_of};
use super::sweep::{self, Attempt, Survey, Valuer};
use crate::model::failure::{Failure, GiveUp};
use crate::model::job::Job;
use crate::model::rules::Tuning;
use crate::space::build::{Link, Space, with_space};
use crate::support::{memory, parallel};
use alloc::vec;
use alloc::vec::Vec;

/// Knots may try one move for each so many positions, and one more for each position that is solved.
const POSITIONS_PER_CREDIT: usize = 64;
/// The tasks in one band of the sweep, and about how many moves each lists.
const TASKS: usize = 16;
const MOVES_IN_TASK: usize = 1 << 15;

struct Outcomes<'a, R, S> {
    rules: &'a mut R,
    space: &'a S,
    cells: &'a mut Cells,
    position: Vec<i64>,
    solved: usize,
    /// How many moves knots have tried.
    knotted: usize,
}

/// The moves of some open positions.
struct Listed {
    places: Vec<usize>,
    /// Where the links of each place end. It is shorter than `places` if there were too many.
    ends: Vec<usize>,
    links: Vec<Link>,
}

pub(super) fn solve<R: Tuning>(work: &mut Work<'_, R>, job: &mut Job<'_>) -> Result<Solved, Failure> {
    work.complete(job, |rules, Draft { positions, cells, .. }, job| {
        with_space!(&*positions, |space| solve_space(rules, space, cells, job))
    })
}

fn solve_space<R: Tuning>(
    rules: &mut R,
    space: &impl Space,
    cells: &mut Cells,
    job: &mut Job<'_>,
) -> Result<(), Failure> {
    let count = space.count();
    let survey = Survey::of(rules, space, |place| cells.get(place).is(Standing::OPEN))?;
    // Against the sweep, one thread would wait for every lookup. Storing a few moves for each position is quicker.
    if !survey.is_one_way() && !space.is_computed() && count as u64 > 1 << 16 && survey.branching() <= 12 {
        return Err(GiveUp::TooCostly.into());
    }
    let are_moves_costly = R::IS_SLOW || !space.is_computed() || rules.width() > 4 || job.is_eager();
    let position = vec![0; rules.width()];
    let mut valuer = Outcomes { rules, space, cells, position, solved: 0, knotted: 0 };
    let result = if are_moves_costly && survey.is_one_way() {
        valuer.sweep_in_bands(&survey, job)
    } else {
        sweep::sweep(&mut valuer, count, survey.ascends(), job).map(drop)
    };
    job.is_acyclic = result.is_ok() && valuer.knotted == 0;
    if result.is_err() {
        let is_worth_keeping = valuer.solved > count / 8;
        reopen(cells, is_worth_keeping)?;
    }
    result
}

/// Opens the cells that were on the path of the sweep, and unless `keeps_solved` those with a distance too.
fn reopen(cells: &mut Cells, keeps_solved: bool) -> Result<(), Failure> {
    if let Cells::One(cells) = cells {
        let longest = if keeps_solved { 0 } else { Cells::longest(1) as i8 };
        for cell in cells {
            let reopens =
                (*cell == Cells::byte(Standing::ACTIVE)) | (1..=longest).contains(&(*cell ^ *cell >> 7));
            *cell = if reopens { Cells::byte(Standing::OPEN) } else { *cell };
        }
        return Ok(());
    }
    cells.replace(Standing::ACTIVE, Standing::OPEN)
}

impl<R: Tuning, S: Space> Outcomes<'_, R, S> {
    /// Sweeps with every core: the moves of a band are listed together, and only then followed in order.
    fn sweep_in_bands(&mut self, survey: &Survey, job: &mut Job<'_>) -> Result<(), Failure> {
        let count = self.space.count();
        let batch = (MOVES_IN_TASK / survey.branching()).clamp(1, job.batch_for::<R>(count));
        let mut stack = Vec::new();
        for done in (0..count).step_by(TASKS * batch) {
            let tasks = (done..count).step_by(batch).take(TASKS).map(|first| first..count.min(first + batch));
            let Self { rules, space, cells, .. } = self;
            let band = parallel::map_rules(
                job,
                *rules,
                tasks.collect(),
                |_| (done, Some(count)),
                |rules, task| {
                    let places = if survey.ascends() { count - task.end..count - task.start } else { task };
                    let mut places = open_places(cells, places)?;
                    if survey.ascends() {
                        places.reverse();
                    }
                    Listed::of(rules, *space, places)
                },
            )?;
            band.iter().try_for_each(|listed| self.follow(listed, &mut stack))?;
        }
        Ok(())
    }

    fn follow(&mut self, listed: &Listed, stack: &mut Vec<usize>) -> Result<(), Failure> {
        let links = listed.links.as_slice();
        let mut next = 0;
        for (number, &place) in listed.places.iter().enumerate() {
            let mut best = Best::NONE;
            let mut must_wait = number >= listed.ends.len();
            while number < listed.ends.len() && next < listed.ends[number] {
                must_wait |=
                    best.include(cell_of(self.cells, links[next].target()).1, links[next].keeps_turn());
                next += 1;
            }
            if must_wait {
                sweep::descend(self, place, self.space.count(), stack)?;
            } else {
                self.cells.set(place, best.or_stuck(self.rules, self.space, place)?)?;
                self.solved += 1;
            }
        }
        Ok(())
    }

    #[cold]
    fn untie(&mut self, place: usize) -> Result<(), Failure> {
        let cells = &*self.cells;
        let granted = 1024 + self.space.count() / POSITIONS_PER_CREDIT + self.solved;
        let mut credit = granted - self.knotted;
        let knot = Knot::solve(self.rules, self.space, place, &mut credit, &|_, place| Ok(cells.get(place)))?;
        self.knotted = granted - credit;
        knot.outcomes().try_for_each(|(place, standing)| self.cells.set(place, standing))
    }
}

impl Listed {
    fn of<R: Tuning>(rules: &mut R, space: &impl Space, places: Vec<usize>) -> Result<Self, Failure> {
        let mut ends = memory::with_capacity(places.len())?;
        let mut all = Vec::new();
        let visited = space.visit_moves(rules, &places, &mut |_, _, links| {
            if all.len() + links.len() > 8 * MOVES_IN_TASK {
                return Err(GiveUp::TooCostly.into());
            }
            memory::reserve(&mut all, links.len())?;
            all.extend_from_slice(links);
            ends.push(all.len());
            Ok(())
        });
        match visited {
            Err(failure) if !failure.is_give_up() => Err(failure),
            _ => Ok(Self { places, ends, links: all }),
        }
    }
}

impl<R: Tuning, S: Space> Valuer for Outcomes<'_, R, S> {
    #[inline(always)]
    fn is_unvalued(&self, place: usize) -> bool {
        matches!(self.cells.get(place), Standing::OPEN | Standing::ACTIVE)
    }

    fn is_active(&self, place: usize) -> bool {
        self.cells.get(place).is(Standing::ACTIVE)
    }

    #[inline]
    fn attempt(&mut self, place: usize, stack: &mut Vec<usize>) -> Result<Attempt, Failure> {
        let position = self.position.split_at_mut(self.rules.width()).0;
        let space = self.space;
        let cells = &*self.cells;
        let height = stack.len();
        let mut best = Best::NONE;
        let mut attempt = Attempt::Valued;
        space.position(place, position);
        let moved = self.rules.moves(
            position,
            #[inline(always)]
            |rules, offer| {
                let (target, reached) = cell_of(cells, space.follow(rules, offer.parts)?);
                if !best.include(reached, offer.keeps_turn) {
                    return Ok(());
                }
                sweep::wait_for(target, target == place || reached.is(Standing::ACTIVE), &mut attempt, stack)
            },
        );
        if let Err(failure) = moved {
            return Err(failure.at(position));
        }
        match attempt {
            Attempt::Valued => {
                self.cells.set(place, best.or_stuck(self.rules, space, place)?)?;
                self.solved += 1;
            }
            Attempt::Waiting => self.cells.set(place, Standing::ACTIVE)?,
            Attempt::Repeats(_) => {
                stack.truncate(height);
                self.untie(place)?;
                attempt = Attempt::Valued;
            }
        }
        Ok(attempt)
    }
}
