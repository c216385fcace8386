//! Goes through a grid row by row, in the direction in which moves mostly lead to places that are solved.
//!
//! Where they all do, a place takes its score at once, with no edge stored. Any other place goes to the walk.

use super::{Best, Scores};
use crate::model::failure::{Failure, GiveUp};
use crate::model::job::Job;
use crate::model::rules::Tuning;
use crate::solve::odometer::Odometer;
use crate::solve::parts::{Graph, Lead, RuleGraph, Sheet, State, Walk};
use crate::space::build::Space;
use crate::support::lists::first;
use crate::value::Cell;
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
    let mut odometer = surveyed(Odometer::new(&graph.space.bounds().slots), sheet, graph)?;
    let mut walk = Walk::default();
    let mut position = odometer.position.clone();
    let count = sheet.states.len();
    let last = position.len() - 1;
    let length = odometer.size(last);
    let descends = odometer.descends(last);
    for row in 0..count / length {
        if row * length % crate::support::capped_power(16) < length {
            job.report(row * length, Some(count));
        }
        position.copy_from_slice(&odometer.position);
        let mut row = Row { first: odometer.place / length * length, length, descends, done: 0 };
        while let Some(place) =
            row.solve(graph.rules, graph.space, &mut sheet.states, &mut sheet.words, &mut position)
        {
            scores.walk_from(&mut walk, place, sheet, graph)?;
        }
        if last > 0 {
            odometer.advance(last - 1, length);
        }
    }
    Ok(())
}

/// `odometer` at its start, once the moves of some places have voted.
fn surveyed(mut odometer: Odometer, sheet: &Sheet, graph: &mut dyn Graph) -> Result<Odometer, Failure> {
    let mut edges = Vec::new();
    let stretch = sheet.states.len().div_ceil(SAMPLES);
    for start in (0..sheet.states.len()).step_by(stretch) {
        let end = sheet.states.len().min(start + stretch);
        let Some(place) = first(start.midpoint(end)..end, &|place| sheet.states[place] == State::Open) else {
            continue;
        };
        edges.clear();
        graph.edges(place, &sheet.states, &mut edges)?;
        for edge in edges.iter().filter(|edge| edge.lead == Lead::Place).take(SAMPLES) {
            odometer.vote(place, edge.target as usize);
        }
    }
    odometer.start();
    Ok(odometer)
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
            if !matches!(states[place], State::Open) {
                continue;
            }
            position[last] = least + along as i64;
            let Some(score) = best_total(rules, space, words, position) else {
                self.done = done;
                return Some(place);
            };
            states[place] = State::Solved;
            words[place] = Cell(score).word();
        }
        None
    }
}

/// The score of `position`, if it has moves, they all lead to places with a score, and nothing goes wrong. It makes
/// no call on the way to that, so what does not change along a row is worked out once.
#[inline(always)]
fn best_total<R: Tuning>(rules: &mut R, space: &impl Space, words: &[i64], position: &[i64]) -> Option<i64> {
    let mut best = Best::NONE;
    let moved = rules.moves(
        position,
        #[inline(always)]
        |_, offer| {
            let word = space.look_up(offer.parts, words).ok_or(GiveUp::OtherKind)?;
            if word != Cell::ABSENT.word() {
                best.note(offer.gain, offer.keeps_turn, word);
            }
            Ok(())
        },
    );
    if let Ok(()) = moved { best.total() } else { None }
}
