//! Expectations, with a proved bound on their error.
//!
//! A position on no cycle takes the best mean of its moves, and adds no error. In a part with cycles, `shape`
//! refuses what must be refused and merges the positions among which a lone player moves freely. What is left is
//! a `system` of equations with one solution, which `turns` finds and proves. Where the values do not show the
//! best move, `tags` records it.
//!
//! Errors are kept below the precision itself, however large the values, since a small one may depend on them.

mod elimination;
mod exact;
mod guess;
mod iteration;
mod krylov;
mod moves;
mod policies;
mod scale;
mod shape;
mod system;
mod tags;
mod turns;
mod wide;

use super::Valuation;
use super::parts::{Edge, Graph, Lead, Part, RuleGraph, Settle, Sheet, Walk};
use crate::model::failure::{Failure, Problem, ValueProblem};
use crate::model::job::Job;
use crate::model::rules::{DEFAULT_PRECISION, Status, Tuning};
use crate::model::schema::Schema;
use crate::space::build::Space;
use crate::support::memory;
use crate::value::Expectation;
use alloc::vec::Vec;
use scale::Scale;
use shape::Shape;
use system::Source;
use turns::Turns;

/// In a game of this many places at most, iteration goes on until only rounding is left.
const SMALL: usize = 1 << 14;

pub(super) struct Chances<'a>(pub &'a Schema);

impl Valuation for Chances<'_> {
    type Cells = Sheet;

    fn value<R: Tuning>(
        self,
        rules: &mut R,
        space: &impl Space,
        statuses: Vec<Status>,
        job: &mut Job<'_>,
    ) -> Result<Sheet, Failure> {
        let mut graph = RuleGraph::new(rules, space, self.0.kind);
        let mut solver = Solver::new(self.0, statuses.len(), job);
        let mut sheet = Sheet::new(
            statuses,
            &mut graph,
            &mut |worth| Expectation::cell(worth as f64 * solver.scale.unit).0,
            job,
        )?;
        graph.prepare(&sheet.states, job)?;
        solver.finish(&mut sheet, &mut graph, job)?;
        Ok(sheet)
    }
}

struct Solver {
    scale: Scale,
    precision: f64,
    /// How far the value of each place can be off. Empty while all are exact.
    errors: Vec<f32>,
    turns: Turns,
}

impl Solver {
    fn new(schema: &Schema, places: usize, job: &Job<'_>) -> Self {
        let mut turns = Turns { may_iterate: job.allows("iteration"), ..Turns::default() };
        turns.iteration.is_thorough = places <= SMALL && !job.is_eager();
        Self {
            scale: Scale::of(schema.kind, schema.solitaire),
            precision: job.precision.or(schema.precision).unwrap_or(DEFAULT_PRECISION).min(1.0),
            errors: Vec::new(),
            turns,
        }
    }

    /// Solves every place that is still open.
    fn finish(&mut self, sheet: &mut Sheet, graph: &mut dyn Graph, job: &mut Job<'_>) -> Result<(), Failure> {
        Walk::all(sheet, graph, self, job)
    }

    #[cold]
    fn unproved(&self, positions: usize, place: usize, graph: &dyn Graph) -> Failure {
        let problem = ValueProblem::Unproved { positions, precision: self.precision.to_bits() };
        Failure::from(Problem::Value(problem)).at(&graph.position(place))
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
}

impl Settle for Solver {
    #[inline(always)]
    fn single(
        &mut self,
        sheet: &mut Sheet,
        graph: &mut dyn Graph,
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
        sheet.set(place, if best > f64::NEG_INFINITY { Some(Expectation::cell(best).0) } else { None });
        let error = self.inherited(edges);
        if error > 0.0 {
            self.errors[place] = error;
            if f64::from(error) > self.precision * best.abs().max(1.0) {
                return Err(self.unproved(1, place, graph));
            }
        }
        Ok(())
    }

    fn part(&mut self, sheet: &mut Sheet, graph: &mut dyn Graph, part: &Part<'_>) -> Result<(), Failure> {
        let shape = Shape::of(part, sheet, self.scale, graph)?;
        let inherited = self.inherited(part.edges);
        // The part takes so little of what is left that there is enough for a chain of parts of any length.
        let left = 1.0 - f64::from(inherited) / self.precision;
        let wanted = (self.precision * left * left * left / 64.0).max(f64::EPSILON / 2.0);
        let source = Source { part, shape: shape.as_ref(), sheet, scale: self.scale };
        let mut is_proved = self.turns.solve(source, wanted, graph)?;
        let solution = &self.turns.solution;
        for member in 0..if is_proved { part.size() } else { 0 } {
            let place = part.place(member);
            let Some(node) = shape.as_ref().map_or(Some(member), |shape| shape.node(member)) else {
                sheet.set(place, None);
                continue;
            };
            let value = self.scale.value(solution.values[node]);
            sheet.set(place, Some(Expectation::cell(value).0));
            let size = if value.abs() > 1.0 { value.abs() } else { 1.0 };
            let own = solution.errors[node];
            let is_rounding = own <= size * f64::EPSILON / 2.0;
            let error = if is_rounding { inherited } else { ((f64::from(inherited) + own) as f32).next_up() };
            is_proved &= value.is_finite() && f64::from(error) <= self.precision * size;
            if error > 0.0 {
                if self.errors.is_empty() {
                    self.errors = memory::tabulate(sheet.states.len(), &mut |_| 0.0)?;
                }
                self.errors[place] = error;
                sheet.error = sheet.error.max(error.into());
            }
        }
        if !is_proved {
            let first = (0..part.size()).fold(usize::MAX, |first, member| first.min(part.place(member)));
            return Err(self.unproved(part.size(), first, graph));
        }
        if shape.is_none() && solution.is_clear {
            return Ok(());
        }
        tags::record(part, shape.as_ref(), &self.turns, self.scale, sheet)
    }
}
