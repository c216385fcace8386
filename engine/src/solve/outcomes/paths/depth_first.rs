//! A fast path for games with few cycles or none: a [`sweep`], which stores no moves.
//!
//! A cycle is solved as a [`Knot`] where the sweep meets it. If knots take much of the game, this gives up.

use crate::model::failure::{Failure, GiveUp};
use crate::model::job::Job;
use crate::model::parallel;
use crate::model::rules::Tuning;
use crate::solve::outcomes::cells::Cells;
use crate::solve::outcomes::graph::open_places;
use crate::solve::outcomes::knot::Knot;
use crate::solve::outcomes::standing::Standing;
use crate::solve::outcomes::successors::{Best, cell_of};
use crate::solve::outcomes::work::{Draft, Work};
use crate::solve::sweep::{self, Attempt, Survey, Valuer};
use crate::solve::valuation::Solved;
use crate::space::build::{Link, Lister, Positions, Space, with_space};
use crate::support::memory;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

/// Knots may try one move for each so many positions, and one more for each position that is solved.
const POSITIONS_PER_CREDIT: usize = 64;
/// The tasks in one band of the sweep, and about how many moves each lists.
const TASKS: usize = 16;
const MOVES_IN_TASK: usize = 1 << 15;

/// The game as far as it has been swept.
struct Outcomes<'a> {
    positions: &'a Positions,
    cells: &'a mut Cells,
    position: Vec<i64>,
    stack: Vec<usize>,
    solved: usize,
    /// How many moves knots have tried.
    knotted: usize,
}

/// The same, with the rules and the space in line.
struct InLine<'a, 'b, R, S> {
    rules: &'a mut R,
    space: &'a S,
    outcomes: &'a mut Outcomes<'b>,
}

/// The one loop of this path that is compiled for each game.
trait Sweeper: Lister {
    /// Solves `places` in turn, with all that they lead to.
    fn sweep(
        &mut self,
        outcomes: &mut Outcomes<'_>,
        places: Range<usize>,
        descending: bool,
        job: &mut Job<'_>,
    ) -> Result<(), Failure>;
}

impl<R: Tuning> Sweeper for R {
    fn sweep(
        &mut self,
        outcomes: &mut Outcomes<'_>,
        places: Range<usize>,
        descending: bool,
        job: &mut Job<'_>,
    ) -> Result<(), Failure> {
        let mut stack = core::mem::take(&mut outcomes.stack);
        with_space!(R, outcomes.positions, |space| {
            let valuer = &mut InLine { rules: self, space, outcomes };
            sweep::sweep(valuer, places, space.count(), descending, &mut stack, job)?
        });
        outcomes.stack = stack;
        Ok(())
    }
}

/// The moves of some open positions.
#[derive(Default)]
struct Listed {
    places: Vec<usize>,
    /// Where the links of each place end. It is shorter than `places` if there were too many.
    ends: Vec<usize>,
    links: Vec<Link>,
}

pub(super) fn solve<R: Tuning>(
    rules: &mut R,
    work: &mut Work<'_>,
    job: &mut Job<'_>,
) -> Result<Solved, Failure> {
    solve_by(rules, work, job)
}

fn solve_by(rules: &mut dyn Sweeper, work: &mut Work<'_>, job: &mut Job<'_>) -> Result<Solved, Failure> {
    let Draft { positions, cells, .. } = work.draft(rules, job)?;
    let space = positions.space();
    let count = space.count();
    let survey = Survey::of(rules, space, &|place| cells.get(place).is(Standing::OPEN))?;
    // Against the sweep, one thread would wait for every lookup. Storing a few moves for each position is quicker.
    if !survey.is_one_way() && !space.is_computed() && count as u64 > 1 << 16 && survey.branching() <= 12 {
        return Err(GiveUp::TooCostly.into());
    }
    let are_moves_costly = rules.is_slow() || !space.is_computed() || rules.width() > 4 || job.is_eager();
    let position = vec![0; rules.width()];
    let mut valuer = Outcomes { positions, cells, position, stack: Vec::new(), solved: 0, knotted: 0 };
    let result = if are_moves_costly && survey.is_one_way() {
        valuer.sweep_in_bands(rules, &survey, job)
    } else {
        rules.sweep(&mut valuer, 0..count, survey.ascends(), job)
    };
    job.is_acyclic = result.is_ok() && valuer.knotted == 0;
    if result.is_err() {
        // Only the path for grids needs a clean start.
        let is_worth_keeping = valuer.solved > count / 8 || matches!(positions, Positions::Explored(_));
        reopen(cells, is_worth_keeping)?;
    }
    result.map(|()| work.finish())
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

impl Outcomes<'_> {
    /// Sweeps with every core: the moves of a band are listed together, and only then followed in order.
    fn sweep_in_bands(
        &mut self,
        rules: &mut dyn Sweeper,
        survey: &Survey,
        job: &mut Job<'_>,
    ) -> Result<(), Failure> {
        let space = self.positions.space();
        let count = space.count();
        let batch = (MOVES_IN_TASK / survey.branching()).clamp(1, job.batch_for(count, rules.is_slow()));
        for done in (0..count).step_by(TASKS * batch) {
            let tasks = 0..(count - done).div_ceil(batch).min(TASKS);
            let lister: &mut dyn Lister = rules;
            let band = parallel::map(job, lister, tasks, &|_| (done, Some(count)), &|rules, task, _| {
                let first = done + task * batch;
                let end = count.min(first + batch);
                let mut places = open_places(
                    self.cells,
                    if survey.ascends() { count - end..count - first } else { first..end },
                )?;
                if survey.ascends() {
                    places.reverse();
                }
                Listed::of(rules, space, places)
            })?;
            for listed in &band {
                self.follow(rules, listed, job)?;
            }
        }
        Ok(())
    }

    fn follow(&mut self, rules: &mut dyn Sweeper, listed: &Listed, job: &mut Job<'_>) -> Result<(), Failure> {
        let space = self.positions.space();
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
                rules.sweep(self, place..place + 1, false, job)?;
            } else {
                self.cells.set(place, best.or_stuck(rules, space, place)?)?;
                self.solved += 1;
            }
        }
        Ok(())
    }

    #[cold]
    fn untie(&mut self, rules: &mut dyn Lister, place: usize) -> Result<(), Failure> {
        let cells = &*self.cells;
        let granted = 1024 + cells.count() / POSITIONS_PER_CREDIT + self.solved;
        let mut credit = granted - self.knotted;
        let knot =
            Knot::solve(rules, self.positions.space(), place, &mut credit, &|_, place| Ok(cells.get(place)))?;
        self.knotted = granted - credit;
        for number in 0..knot.size() {
            let (place, standing) = knot.outcome(number);
            self.cells.set(place, standing)?;
        }
        Ok(())
    }
}

impl Listed {
    fn of(rules: &mut dyn Lister, space: &dyn Space, places: Vec<usize>) -> Result<Self, Failure> {
        let mut ends = memory::with_capacity(places.len())?;
        let mut all = Vec::new();
        let visited = space.visit_moves(rules, &places, &mut |_, _, links| {
            if all.len() + links.len() > 8 * MOVES_IN_TASK {
                return Err(GiveUp::TooCostly.into());
            }
            memory::extend(&mut all, links)?;
            ends.push(all.len());
            Ok(())
        });
        match visited {
            Err(failure) if !failure.is_give_up() => Err(failure),
            _ => Ok(Self { places, ends, links: all }),
        }
    }
}

impl<R: Tuning, S: Space> Valuer for InLine<'_, '_, R, S> {
    #[inline(always)]
    fn is_unvalued(&self, place: usize) -> bool {
        matches!(self.outcomes.cells.get(place), Standing::OPEN | Standing::ACTIVE)
    }

    fn is_active(&self, place: usize) -> bool {
        self.outcomes.cells.get(place).is(Standing::ACTIVE)
    }

    #[inline(always)]
    fn attempt(&mut self, place: usize, stack: &mut Vec<usize>) -> Result<Attempt, Failure> {
        let position = self.outcomes.position.split_at_mut(self.rules.width()).0;
        let space = self.space;
        let cells = &*self.outcomes.cells;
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
                self.outcomes.cells.set(place, best.or_stuck(self.rules, space, place)?)?;
                self.outcomes.solved += 1;
            }
            Attempt::Waiting => self.outcomes.cells.set(place, Standing::ACTIVE)?,
            Attempt::Repeats(_) => {
                stack.truncate(height);
                self.outcomes.untie(self.rules, place)?;
                attempt = Attempt::Valued;
            }
        }
        Ok(attempt)
    }
}
