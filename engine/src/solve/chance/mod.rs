//! Expectations, with a proved bound on their error.
//!
//! A position on no cycle takes the best mean of its moves, and adds no error. In a part with cycles, `shape`
//! refuses what must be refused and merges the positions among which a lone player moves freely. What is left is
//! a `system` of equations with one solution. `iteration` and `policies` take turns at it with more and more
//! work allowed, until one has proved its answer or the limit is reached.

mod elimination;
mod iteration;
mod moves;
mod policies;
mod progress;
mod shape;
mod system;
mod wide;

use super::Valuation;
use super::parts::{Edge, Graph, Lead, Part, RuleGraph, Settle, Sheet, Walk};
use crate::failure::{Failure, Problem, ValueProblem};
use crate::job::Job;
use crate::memory;
use crate::rules::{Status, Tuning, ValueKind};
use crate::space::build::Space;
use crate::value::Expectation;
use alloc::vec::Vec;
use iteration::Iteration;
use shape::Shape;
use system::{Source, System};

/// The work on one part is counted in terms of its equations, each read once. It may be this much,
const MAX_WORK: u64 = 1 << 33;
/// or this many readings of the whole if that is more.
const MAX_SWEEPS: u64 = 1 << 14;
/// The readings allowed at the first turn.
const FIRST_SWEEPS: u64 = 256;

pub(super) struct Chances(pub ValueKind);

impl Valuation for Chances {
    type Cells = Sheet;

    fn value<R: Tuning>(
        self,
        rules: &mut R,
        space: &impl Space,
        statuses: Vec<Status>,
        job: &mut Job<'_>,
    ) -> Result<Sheet, Failure> {
        let mut graph = RuleGraph::new(rules, space, self.0);
        let mut solver = Solver::new(self.0, job);
        let mut sheet = Sheet::new(
            statuses,
            &mut graph,
            &mut |worth| solver.word(worth as f64 * solver.scale.unit),
            job,
        )?;
        graph.prepare(&sheet.states, job)?;
        solver.finish(&mut sheet, &mut graph, job)?;
        Ok(sheet)
    }
}

/// What the numbers of a game mean.
#[derive(Clone, Copy)]
struct Scale {
    /// The worth of a gain of 1.
    unit: f64,
    /// The value that is the same for both players.
    even: f64,
}

impl Scale {
    fn of(kind: ValueKind) -> Self {
        Self {
            unit: if kind.scored { 1.0 } else { 0.5 },
            even: if kind.scored || kind.solitaire { 0.0 } else { 0.5 },
        }
    }

    /// What an edge gives the mover, if it leads to a place that is worth `value`.
    #[inline(always)]
    fn through(self, edge: &Edge, value: f64) -> f64 {
        edge.gain as f64 + if edge.keeps_turn { value } else { 2.0 * self.even - value }
    }

    /// What an edge that leaves the part gives the mover, unless it leads to no value.
    #[inline(always)]
    fn exit(self, edge: &Edge, sheet: &Sheet) -> Option<f64> {
        match edge.lead {
            Lead::Place => match sheet.get(edge.target as usize) {
                Some(word) => Some(self.through(edge, f64::from_bits(word as u64))),
                None => None,
            },
            Lead::End => Some(edge.gain as f64 * self.unit),
            Lead::Member | Lead::Failure => None,
        }
    }
}

/// How close the solution of one part must be proved.
#[derive(Clone, Copy)]
struct Tolerance {
    precision: f64,
    /// The greatest magnitude outside the part, or 1.
    greatest: f64,
    /// How far the values that the part leads to can be off.
    inherited: f64,
}

impl Tolerance {
    /// The most that the part may add, if its own values have this magnitude.
    fn permitted(self, magnitude: f64) -> f64 {
        self.precision * self.greatest.max(magnitude) - self.inherited
    }

    /// What it should add at most, so that enough is left for a chain of parts of any length.
    fn wanted(self, magnitude: f64) -> f64 {
        let permitted = self.permitted(magnitude);
        let left = permitted / (permitted + self.inherited);
        permitted * left * left / 64.0
    }
}

/// How a turn at a system ended.
#[derive(Clone, Copy, PartialEq)]
enum Turn {
    /// With values that are off by this much at most.
    Proved(f64),
    /// More work might do it.
    Unfinished,
    /// No more work of this sort will.
    Hopeless,
    /// Nothing will: play takes more moves to leave than an `f64` can count.
    TooSlow,
}

struct Solver {
    kind: ValueKind,
    scale: Scale,
    precision: f64,
    /// The greatest magnitude so far, or 1.
    greatest: f64,
    /// How far the value of each place can be off. Empty while all are exact.
    errors: Vec<f32>,
    system: System,
    iteration: Iteration,
    may_iterate: bool,
}

impl Solver {
    fn new(kind: ValueKind, job: &Job<'_>) -> Self {
        Self {
            kind,
            scale: Scale::of(kind),
            precision: job.precision.unwrap_or(kind.precision),
            greatest: 1.0,
            errors: Vec::new(),
            system: System::default(),
            iteration: Iteration::default(),
            may_iterate: job.allows("iteration"),
        }
    }

    /// Solves every place that is still open.
    fn finish(&mut self, sheet: &mut Sheet, graph: &mut dyn Graph, job: &mut Job<'_>) -> Result<(), Failure> {
        Walk::all(sheet, graph, self, job)
    }

    /// What the sheet holds for `value`.
    #[inline(always)]
    fn word(&mut self, value: f64) -> i64 {
        if value.abs() > self.greatest {
            self.greatest = value.abs();
        }
        Expectation::cell(value).0
    }

    /// How far the values that `edges` lead to can be off. A mean or a maximum of them is off by no more.
    #[inline(always)]
    fn inherited(&self, edges: &[Edge]) -> f32 {
        let mut error = 0.0;
        if !self.errors.is_empty() {
            for edge in edges {
                if matches!(edge.lead, Lead::Place) && self.errors[edge.target as usize] > error {
                    error = self.errors[edge.target as usize];
                }
            }
        }
        error
    }

    /// Solves the system into `iteration.values`, and gives how far they can be off. `None` if that is too far.
    fn solve_system(
        &mut self,
        source: Source<'_>,
        tolerance: Tolerance,
        graph: &mut dyn Graph,
    ) -> Result<Option<f64>, Failure> {
        let Self { system, iteration, .. } = self;
        system.build(source)?;
        iteration.begin(system)?;
        if system.terms.is_empty() {
            iteration.sweep(system);
            return Ok(Some(0.0));
        }
        let most = MAX_WORK.max(MAX_SWEEPS * system.size());
        let mut allowed = FIRST_SWEEPS * system.size();
        let mut iterated = if self.may_iterate { Turn::Unfinished } else { Turn::Hopeless };
        let mut solved = Turn::Unfinished;
        loop {
            if iterated == Turn::Unfinished {
                let mut work = Work::new(allowed);
                iterated = iteration.run(system, tolerance, &mut work)?;
                graph.spend(work.done)?;
            }
            if let Turn::Proved(error) = iterated
                && error <= tolerance.wanted(iteration.magnitude())
            {
                return Ok(Some(error));
            }
            if solved == Turn::Unfinished {
                let mut work = Work::new(allowed);
                let mut values = Vec::new();
                solved = policies::solve(&System::exact(source)?, &mut values, &mut work)?;
                graph.spend(work.done)?;
                if let Turn::Proved(error) = solved
                    && !matches!(iterated, Turn::Proved(other) if other <= error)
                {
                    iteration.values = values;
                    // What is too slow to leave for the equations is far too slow for iteration.
                    return Ok((error <= tolerance.permitted(iteration.magnitude())).then_some(error));
                }
            }
            allowed = allowed.saturating_mul(4);
            match iterated {
                Turn::Proved(error) => return Ok(Some(error)),
                Turn::Hopeless if solved == Turn::Hopeless => return Ok(None),
                _ if allowed > most || solved == Turn::TooSlow => return Ok(None),
                _ => {}
            }
        }
    }
}

/// The work allowed for one turn at a system.
struct Work {
    done: u64,
    allowed: u64,
}

impl Work {
    fn new(allowed: u64) -> Self {
        Self { done: 0, allowed }
    }

    /// Counts `more`, and tells whether it was allowed.
    fn afford(&mut self, more: u64) -> bool {
        self.done += more;
        self.done <= self.allowed
    }
}

impl Settle for Solver {
    #[inline(always)]
    fn single(
        &mut self,
        sheet: &mut Sheet,
        _: &mut dyn Graph,
        place: usize,
        edges: &[Edge],
    ) -> Result<(), Failure> {
        let mut best = f64::NEG_INFINITY;
        let mut sum = 0.0;
        let mut weight = 0;
        let mut number = 0;
        while number < edges.len() {
            let edge = &edges[number];
            sum += match self.scale.exit(edge, sheet) {
                Some(value) => edge.weight as f64 * value,
                None => f64::NEG_INFINITY,
            };
            weight += edge.weight;
            number += 1;
            if number == edges.len() || edges[number].is_first {
                let mean = sum / weight as f64;
                if mean > best {
                    best = mean;
                }
                sum = 0.0;
                weight = 0;
            }
        }
        sheet.set(place, if best > f64::NEG_INFINITY { Some(self.word(best)) } else { None });
        let error = self.inherited(edges);
        if error > 0.0 {
            self.errors[place] = error;
        }
        Ok(())
    }

    fn part(&mut self, sheet: &mut Sheet, graph: &mut dyn Graph, part: &Part<'_>) -> Result<(), Failure> {
        let shape = Shape::of(part, sheet, self.kind, graph)?;
        let inherited = self.inherited(part.edges);
        let tolerance =
            Tolerance { precision: self.precision, greatest: self.greatest, inherited: inherited.into() };
        let own = self.solve_system(
            Source { part, shape: shape.as_ref(), sheet, scale: self.scale },
            tolerance,
            graph,
        )?;
        for member in 0..part.size() {
            let node = shape.as_ref().map_or(Some(member), |shape| shape.node(member));
            let value = node.map(|node| self.iteration.values[node] + self.scale.even);
            let value = if self.kind.scored { value } else { value.map(|chance| chance.clamp(0.0, 1.0)) };
            sheet.set(part.place(member), value.map(|value| self.word(value)));
        }
        let error = own
            .map(|own| if own == 0.0 { inherited } else { ((tolerance.inherited + own) as f32).next_up() });
        let Some(error) = error.filter(|&error| f64::from(error) <= self.precision * self.greatest) else {
            let first = (0..part.size()).map(|member| part.place(member)).min().unwrap_or(0);
            let problem =
                ValueProblem::Unproved { positions: part.size(), precision: self.precision.to_bits() };
            return Err(Failure::from(Problem::Value(problem)).at(&graph.position(first)));
        };
        if error > 0.0 {
            if self.errors.is_empty() {
                self.errors = memory::zeroed(sheet.states.len())?;
            }
            for member in 0..part.size() {
                self.errors[part.place(member)] = error;
            }
            sheet.error = sheet.error.max(error.into());
        }
        match shape {
            Some(shape) if shape.may_be_endless => {
                let levels = progress::levels(part, &shape.moves, sheet, self.scale, error.into(), graph)?;
                sheet.rank(part, &levels)
            }
            _ => Ok(()),
        }
    }
}
