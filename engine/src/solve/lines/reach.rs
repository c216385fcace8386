//! Finds the positions of a game with `start` in a grid that holds them all, at one step for each ray.
//!
//! The grid is swept in the direction of play, and each position marks those that it leads to. The ranges and the
//! direction are guesses, and where a move shows one to be wrong the sweep begins again.

use super::{Canvas, Lines, Listed};
use crate::model::failure::{Failure, GiveUp};
use crate::model::interval::Interval;
use crate::model::job::Job;
use crate::model::rules::Status;
use crate::model::schema::Schema;
use crate::space::Bounds;
use crate::space::build::{Grid, Lister, Space, reach_limit};
use crate::support::lists::first;
use crate::support::memory;
use crate::value::Cell;
use alloc::vec;
use alloc::vec::Vec;

const MAX_SWEEPS: usize = 48;
/// The grid may have this many places for each position.
const SPARSEST: usize = 16;
/// The status of a place that the sweep has yet to come to, and that no move is known to lead to.
const UNSEEN: Status = Status::Misfit;

/// What is known of the grid.
struct Guess<'a> {
    bounds: &'a Bounds,
    ranges: Vec<Interval>,
    /// For each slot, whether play raises it.
    rises: Vec<bool>,
    max_places: u128,
    has_changed: bool,
}

struct Reach<'a, 'b> {
    rules: &'a mut dyn Lister,
    guess: &'a mut Guess<'b>,
    grid: &'a Grid,
    /// A place that has been reached is open until the sweep judges it.
    statuses: Vec<Status>,
    len: usize,
    position: Vec<i64>,
}

/// Whatever makes this fail, the usual search meets too.
pub(super) fn list(
    rules: &mut dyn Lister,
    schema: &Schema,
    bounds: &Bounds,
    job: &mut Job<'_>,
) -> Result<Listed, Failure> {
    let width = bounds.slots.len();
    let limit = reach_limit(job);
    let max_places = if job.is_eager() { 1 << 12 } else { 4 * u128::from(limit.min(1 << 28)) };
    let ranges = vec![Interval::EMPTY; width];
    let mut guess = Guess { bounds, ranges, rises: vec![false; width], max_places, has_changed: false };
    let mut starts = Vec::new();
    bounds.starts(rules, |start, _| {
        guess.include(start)?;
        if (starts.len() / width) as u64 >= limit {
            too_costly()
        } else {
            Ok(memory::extend(&mut starts, start)?)
        }
    })?;
    let Some(sample) = starts.get(..width) else { return too_costly() };
    if bounds.admit_apart(rules, sample)? == Status::Open {
        results(rules, bounds, sample, &mut |result| guess.include(result))?;
    }
    for _ in 0..MAX_SWEEPS {
        let grid = Grid::new(Bounds { slots: guess.ranges.clone() }, schema, &Job::new(job.kind))?;
        let place_of = |start: &[i64]| grid.find(start).expect("the ranges hold every start");
        let mut lines = Lines::new(rules, &grid, &[place_of(sample)], job)?;
        for (slot, &rises) in guess.rises.iter().enumerate() {
            lines.odometer.direct(slot, !rises);
        }
        lines.is_closed = true;
        let mut statuses = Vec::new();
        memory::lengthen(&mut statuses, grid.count(), UNSEEN)?;
        for start in starts.chunks(width) {
            statuses[place_of(start)] = Status::Open;
        }
        guess.has_changed = false;
        let mut reach =
            Reach { rules, guess: &mut guess, grid: &grid, statuses, len: 0, position: vec![0; width] };
        let swept = lines.solve(&mut reach, job);
        let Reach { statuses, len, .. } = reach;
        if guess.has_changed {
            continue;
        }
        swept?;
        if len as u64 > limit || len < grid.count() / SPARSEST && !job.is_eager() {
            break;
        }
        for (slot, &rises) in guess.rises.iter().enumerate() {
            lines.odometer.direct(slot, rises);
        }
        return Ok(Listed { lines, grid, statuses, len });
    }
    too_costly()
}

fn too_costly<T>() -> Result<T, Failure> {
    Err(GiveUp::TooCostly.into())
}

/// Visits the legal result of each move in turn.
fn results(
    rules: &mut dyn Lister,
    bounds: &Bounds,
    position: &[i64],
    visit: &mut dyn FnMut(&[i64]) -> Result<(), Failure>,
) -> Result<(), Failure> {
    rules.moves(position, &mut |rules, offer| match bounds.admit_apart(rules, offer.parts)? {
        Status::Illegal => Ok(()),
        _ => visit(offer.parts),
    })
}

impl Guess<'_> {
    /// Stretches the ranges to hold `position`.
    fn include(&mut self, position: &[i64]) -> Result<(), Failure> {
        let mut places = 1_u128;
        for (slot, &value) in position.iter().enumerate() {
            let range = &mut self.ranges[slot];
            let stretched = range.hull(Interval::point(value));
            self.has_changed |= core::mem::replace(range, stretched) != stretched;
            places = places.saturating_mul(stretched.size());
        }
        self.has_changed &= places <= self.max_places;
        if places <= self.max_places { Ok(()) } else { too_costly() }
    }

    /// Makes each end that has moved from `old` move by half of it at least, so that few sweeps are begun.
    fn leave_room(&mut self, old: &[Interval]) -> Result<(), Failure> {
        let mut corner = vec![0; old.len()];
        for (slot, old) in old.iter().enumerate() {
            let new = self.ranges[slot];
            let room = (old.size() / 2) as i64;
            let declared = self.bounds.slots[slot];
            corner[slot] = match new {
                _ if new.min < old.min => old.min.saturating_sub(room).max(declared.min).min(new.min),
                _ if new.max > old.max => old.max.saturating_add(room).min(declared.max).max(new.max),
                _ => old.min,
            };
        }
        self.include(&corner)
    }
}

impl Canvas for Reach<'_, '_> {
    fn is_open(&mut self, place: usize) -> Result<bool, Failure> {
        let mut status = Status::Illegal;
        if !matches!(self.statuses[place], UNSEEN) {
            self.grid.position(place, &mut self.position);
            status = self.guess.bounds.admit_apart(self.rules, &self.position)?;
        }
        self.statuses[place] = status;
        self.len += usize::from(!matches!(status, Status::Illegal));
        Ok(matches!(status, Status::Open))
    }

    fn get(&mut self, place: usize) -> Cell {
        match self.statuses[place] {
            UNSEEN => self.statuses[place] = Status::Open,
            // The sweep may have passed it too soon.
            Status::Illegal => return Cell::OPEN,
            _ => {}
        }
        Cell(0)
    }

    fn set(&mut self, _: usize, _: Cell) -> Result<(), Failure> {
        Ok(())
    }

    fn solve_apart(&mut self, _: usize, _: bool) -> Result<(), Failure> {
        let Self { rules, guess, grid, statuses, position, .. } = self;
        let mut passed = None;
        results(*rules, guess.bounds, position, &mut |result| {
            let Some(place) = grid.find(result) else { return guess.include(result) };
            match statuses[place] {
                UNSEEN => statuses[place] = Status::Open,
                Status::Illegal => passed = first(0..result.len(), &|slot| result[slot] != position[slot]),
                _ => {}
            }
            Ok(())
        })?;
        match passed {
            _ if guess.has_changed => guess.leave_room(&grid.bounds().slots)?,
            Some(slot) => guess.has_changed = !core::mem::replace(&mut guess.rises[slot], true),
            None => return Ok(()),
        }
        too_costly()
    }

    fn spend(&mut self, steps: u64) -> Result<(), Failure> {
        Ok(self.rules.spend_steps(steps)?)
    }
}
