//! Goes through a grid row by row, in the direction in which moves mostly lead to places that are solved.
//!
//! Where they all do, a place takes its score at once, with no edge stored. Any other place goes to the walk.

use super::{Best, Scores};
use crate::model::failure::Failure;
use crate::model::interval::Interval;
use crate::model::job::Job;
use crate::model::rules::Tuning;
use crate::solve::parts::{Graph, Lead, RuleGraph, Sheet, State, UNSOLVED, Walk};
use crate::space::build::{Space, Target};
use crate::value::Cell;
use alloc::vec;
use alloc::vec::Vec;

/// The directions are chosen by the moves of so many places.
const SAMPLES: usize = 64;

/// Solves every open place of a space that has one for each combination of its ranges.
pub(super) fn solve<R: Tuning, S: Space>(
    scores: &mut Scores,
    sheet: &mut Sheet,
    graph: &mut RuleGraph<'_, R, S>,
    job: &mut Job<'_>,
) -> Result<(), Failure> {
    let mut odometer = Odometer::new(&graph.space.bounds().slots, sheet, graph)?;
    let mut walk = Walk::default();
    let mut position = odometer.position.clone();
    let count = sheet.states.len();
    let length = odometer.ranges[position.len() - 1].size() as usize;
    let descends = odometer.descends[position.len() - 1];
    for row in 0..count / length {
        if row * length % crate::support::capped_power(16) < length {
            job.report(row * length, Some(count));
        }
        position.copy_from_slice(&odometer.position);
        let mut row = Row { first: odometer.first_place(), length, descends, done: 0 };
        while let Some(place) =
            row.solve(graph.rules, graph.space, &mut sheet.states, &mut sheet.words, &mut position)
        {
            scores.walk_from(&mut walk, place, sheet, graph)?;
        }
        odometer.advance();
    }
    Ok(())
}

/// The places that differ only in the last slot.
struct Row {
    first: usize,
    length: usize,
    descends: bool,
    /// How many have been dealt with.
    done: usize,
}

impl Row {
    /// Goes on until a place needs the walk, and gives that place.
    #[inline(never)]
    fn solve<R: Tuning>(
        &mut self,
        rules: &mut R,
        space: &impl Space,
        states: &mut [State],
        words: &mut [i64],
        position: &mut [i64],
    ) -> Option<usize> {
        let position = &mut position[..rules.width()];
        let last = position.len() - 1;
        let least = space.bounds().slots[last].min;
        let words = &mut words[..states.len()];
        let mut done = self.done;
        while done < self.length {
            let along = if self.descends { self.length - 1 - done } else { done };
            let place = self.first + along;
            done += 1;
            if words[place] != UNSOLVED {
                continue;
            }
            position[last] = least + along as i64;
            let Some(score) = best_total(rules, space, words, position) else {
                self.done = done;
                return Some(place);
            };
            states[place] = State::Solved;
            words[place] = score;
        }
        None
    }
}

/// The score of `position`, if it has moves, they all lead to places with a score, and nothing goes wrong.
#[inline(always)]
fn best_total<R: Tuning>(rules: &mut R, space: &impl Space, words: &[i64], position: &[i64]) -> Option<i64> {
    let mut best = Best::NONE;
    let moved = rules.moves(
        position,
        #[inline(always)]
        |rules, offer| {
            let word = match space.follow(rules, offer.parts)? {
                Target::Place(place) => words[place],
                Target::Outside(_) => UNSOLVED,
            };
            if word != Cell::ABSENT.0 {
                best.note(offer.gain, offer.keeps_turn, word);
            }
            Ok(())
        },
    );
    if let Ok(()) = moved { best.total() } else { None }
}

/// Counts through all slots but the last, each in its own direction.
struct Odometer {
    ranges: Vec<Interval>,
    descends: Vec<bool>,
    position: Vec<i64>,
}

impl Odometer {
    fn new(ranges: &[Interval], sheet: &Sheet, graph: &mut dyn Graph) -> Result<Self, Failure> {
        // Each move votes at the first slot that it changes, which is the one that decides the order.
        let mut rises = vec![0_i64; ranges.len()];
        let mut edges = Vec::new();
        let stretch = sheet.states.len().div_ceil(SAMPLES);
        for (number, states) in sheet.states.chunks(stretch).enumerate() {
            let from_middle = (states.len() / 2..states.len()).find(|&at| states[at] == State::Open);
            let Some(place) = from_middle.map(|at| number * stretch + at) else { continue };
            edges.clear();
            graph.edges(place, &sheet.states, &mut edges)?;
            let from = graph.position(place);
            for edge in edges.iter().filter(|edge| edge.lead == Lead::Place).take(SAMPLES) {
                let to = graph.position(edge.target as usize);
                if let Some(slot) = (0..from.len()).find(|&slot| from[slot] != to[slot]) {
                    rises[slot] += if to[slot] > from[slot] { 1 } else { -1 };
                }
            }
        }
        let descends: Vec<bool> = rises.iter().map(|&rises| rises > 0).collect();
        let position = ranges
            .iter()
            .zip(&descends)
            .map(|(range, &descends)| if descends { range.max } else { range.min });
        Ok(Self { ranges: ranges.into(), position: position.collect(), descends })
    }

    /// The least place of the current row.
    fn first_place(&self) -> usize {
        let last = self.ranges.len() - 1;
        let outer = self.ranges[..last].iter().zip(&self.position);
        let row = outer
            .fold(0, |row, (range, &value)| row * range.size() as usize + value.abs_diff(range.min) as usize);
        row * self.ranges[last].size() as usize
    }

    fn advance(&mut self) {
        for slot in (0..self.ranges.len() - 1).rev() {
            let Interval { min, max } = self.ranges[slot];
            let value = &mut self.position[slot];
            match self.descends[slot] {
                true if *value > min => return *value -= 1,
                false if *value < max => return *value += 1,
                true => *value = max,
                false => *value = min,
            }
        }
    }
}
