//! Scores: what the player to move gains from here on, less what the opponent gains.
//!
//! A position on no cycle takes the best of its moves. A part with cycles goes to `duel` or `puzzle`, and then
//! to `progress`, which keeps best moves from circling.

mod duel;
mod lines;
mod ordered;
mod progress;
mod puzzle;
mod rows;

use super::parts::{Edge, Graph, Lead, Lists, Part, RuleGraph, Settle, Sheet, Walk};
use super::valuation::{Solved, Valuation, by};
use crate::model::failure::{Failure, ValueProblem};
use crate::model::job::Job;
use crate::model::rules::{Status, Tuning, ValueKind};
use crate::model::schema::Schema;
use crate::space::build::Space;
use crate::support::memory;
use crate::value::{Cell, Score};
use alloc::vec::Vec;

struct Scores {
    solitaire: bool,
    has_start: bool,
}

pub(super) fn solve<R: Tuning>(
    rules: &mut R,
    schema: &Schema,
    job: &mut Job<'_>,
) -> Result<Solved<Sheet>, Failure> {
    match lines::solve(rules, schema, job) {
        // The usual order meets any mistake again, and words it.
        Err(failure) if !failure.is_exhaustion() => {
            by(Scores { solitaire: schema.solitaire, has_start: schema.has_start }, rules, schema, job)
        }
        solved => solved,
    }
}

impl Valuation for Scores {
    type Cells = Sheet;

    fn value<R: Tuning>(
        mut self,
        rules: &mut R,
        space: &impl Space,
        statuses: Vec<Status>,
        job: &mut Job<'_>,
    ) -> Result<Sheet, Failure> {
        let mut graph = RuleGraph::new(rules, space, ValueKind::Score);
        let mut sheet = Sheet::new(statuses, &mut graph, &mut |worth| worth, job)?;
        let combinations =
            space.bounds().slots.iter().try_fold(1, |product: u128, range| product.checked_mul(range.size()));
        if !self.has_start && combinations == Some(space.count() as u128) {
            rows::solve(&mut self, &mut sheet, &mut graph, job)?;
        } else {
            graph.prepare(&sheet.states, job)?;
            let order = graph.stored.order(space.count())?;
            let mut order = order.as_slice();
            let mut walk = Walk::default();
            while let Some(place) = ordered::solve(&graph.stored, &mut order, &mut sheet) {
                self.walk_from(&mut walk, place, &mut sheet, &mut graph)?;
            }
            self.finish(&mut sheet, &mut graph, job)?;
        }
        Ok(sheet)
    }
}

/// The scores of a graph of this many places, all of which are open.
pub fn scores_of_graph(graph: &mut dyn Graph, count: usize, solitaire: bool) -> Result<Sheet, Failure> {
    let job = &mut Job { threads: 1, ..Job::new(ValueKind::Score) };
    let mut statuses = Vec::new();
    memory::lengthen(&mut statuses, count, Status::Open)?;
    let mut sheet = Sheet::new(statuses, graph, &mut |worth| worth, job)?;
    Scores { solitaire, has_start: true }.finish(&mut sheet, graph, job)?;
    Ok(sheet)
}

impl Scores {
    /// Solves every place that is still open.
    fn finish(&mut self, sheet: &mut Sheet, graph: &mut dyn Graph, job: &mut Job<'_>) -> Result<(), Failure> {
        Walk::all(sheet, graph, self, job)
    }

    fn walk_from(
        &mut self,
        walk: &mut Walk,
        root: usize,
        sheet: &mut Sheet,
        graph: &mut dyn Graph,
    ) -> Result<(), Failure> {
        walk.from(root, sheet, graph, self, &mut Job::new(ValueKind::Score))
    }
}

/// The best total of some moves, for the loops that leave whatever is unusual to the walk.
#[derive(Clone, Copy)]
struct Best {
    total: i64,
    /// Every gain and score plus [`MODEST`](Self::MODEST), or-ed together.
    bits: i64,
}

impl Best {
    const NONE: Self = Self { total: i64::MIN, bits: 0 };
    /// Numbers of a smaller magnitude are no marks, and no total of two overflows.
    const MODEST: i64 = 1 << 61;

    /// Takes a move to a place that has this `word`, and that is not active.
    #[inline(always)]
    fn note(&mut self, gain: i64, keeps_turn: bool, word: i64) {
        let Cell(score) = Cell::of_word(word);
        let total = if keeps_turn { gain.wrapping_add(score) } else { gain.wrapping_sub(score) };
        self.bits |= score.wrapping_add(Self::MODEST) | gain.wrapping_add(Self::MODEST);
        self.total = if total > self.total { total } else { self.total };
    }

    /// `None` if there was no move, or one that led to no score or dealt in huge numbers.
    #[inline(always)]
    fn total(self) -> Option<i64> {
        if self.bits >> 62 == 0 && self.total != i64::MIN { Some(self.total) } else { None }
    }
}

/// What an edge gives the mover if it leads to a position with this score. It may not fit an `i64`.
#[inline(always)]
fn total(edge: &Edge, score: i64) -> i128 {
    if edge.keeps_turn { edge.gain as i128 + score as i128 } else { edge.gain as i128 - score as i128 }
}

/// `total`, if a table can hold it.
#[inline(always)]
fn checked(total: i128) -> Option<i64> {
    if total as i64 as i128 == total && Score::fits(total as i64) { Some(total as i64) } else { None }
}

/// The [`total`] of an edge that leaves the part. `None` if it leads to no score, or stays in the part.
#[inline(always)]
fn exit_total(edge: &Edge, sheet: &Sheet) -> Option<i128> {
    match edge.lead {
        Lead::Place => Some(total(edge, sheet.get(edge.target as usize)?)),
        Lead::End => Some(edge.gain as i128),
        Lead::Member | Lead::Failure => None,
    }
}

/// The best total among those `edges` of `place` that leave the part.
#[inline(always)]
fn best_exit(
    sheet: &Sheet,
    graph: &mut dyn Graph,
    place: usize,
    edges: &[Edge],
) -> Result<Option<i64>, Failure> {
    let mut best = None;
    let mut number = 0;
    while number < edges.len() {
        if let Some(total) = exit_total(&edges[number], sheet) {
            let Some(total) = checked(total) else {
                return Err(graph.blame(ValueProblem::Overflow, place, number));
            };
            if !matches!(best, Some(best) if best >= total) {
                best = Some(total);
            }
        }
        number += 1;
    }
    Ok(best)
}

impl Settle for Scores {
    #[inline(always)]
    fn single(
        &mut self,
        sheet: &mut Sheet,
        graph: &mut dyn Graph,
        place: usize,
        edges: &[Edge],
    ) -> Result<(), Failure> {
        let best = best_exit(sheet, graph, place, edges)?;
        sheet.set(place, best);
        Ok(())
    }

    fn part(&mut self, sheet: &mut Sheet, graph: &mut dyn Graph, part: &Part<'_>) -> Result<(), Failure> {
        let solitaire = self.solitaire;
        let is_wrong = |edge: usize| {
            let Edge { lead, gain, .. } = part.edges[edge];
            lead == Lead::Member && (gain > 0 || gain < 0 && !solitaire)
        };
        part.refuse_cycle(graph, &is_wrong, &|_| true, &|cycle, gain| ValueProblem::GainOnCycle {
            cycle,
            gain,
        })?;
        let mut exits = memory::with_capacity(part.size())?;
        for member in 0..part.size() {
            exits.push(best_exit(sheet, graph, part.place(member), &part.edges[part.span(member)])?);
        }
        let links = Links { sources: part.sources()?, arrivals: part.arrivals()? };
        let scores = if solitaire {
            puzzle::scores(part, &links, exits, graph)?
        } else {
            duel::scores(part, &links, &exits, graph)?
        };
        let levels = progress::levels(part, &links, &scores, sheet, solitaire)?;
        for (member, &score) in scores.iter().enumerate() {
            sheet.set(part.place(member), score);
        }
        sheet.rank(part, &levels)
    }
}

/// The edges of a part, turned round.
struct Links {
    /// For each edge, the member that it leaves.
    sources: Vec<u32>,
    /// For each member, the edges that lead to it.
    arrivals: Lists,
}
