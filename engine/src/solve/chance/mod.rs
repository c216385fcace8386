//! Expectations, with a proved bound on their error.
//!
//! A position on no cycle takes the best mean of its moves, and adds no error. In a part with cycles, `shape`
//! refuses what must be refused and merges the positions among which a lone player moves freely. What is left is
//! a `system` of equations with one solution, which `turns` finds and proves.

mod elimination;
mod iteration;
mod moves;
mod policies;
mod progress;
mod scale;
mod shape;
mod system;
mod turns;
mod wide;

use super::Valuation;
use super::parts::{Edge, Graph, Lead, Part, RuleGraph, Settle, Sheet, Walk};
use crate::model::failure::{Failure, Problem, ValueProblem};
use crate::model::job::Job;
use crate::model::rules::{DEFAULT_PRECISION, Status, Tuning, ValueKind};
use crate::model::schema::Schema;
use crate::space::build::Space;
use crate::support::memory;
use crate::value::Expectation;
use alloc::vec::Vec;
use scale::Scale;
use shape::Shape;
use system::Source;
use turns::{Tolerance, Turns};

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

struct Solver {
    kind: ValueKind,
    solitaire: bool,
    scale: Scale,
    precision: f64,
    /// The greatest magnitude so far, or 1.
    greatest: f64,
    /// How far the value of each place can be off. Empty while all are exact.
    errors: Vec<f32>,
    turns: Turns,
}

impl Solver {
    fn new(schema: &Schema, job: &Job<'_>) -> Self {
        Self {
            kind: schema.kind,
            solitaire: schema.solitaire,
            scale: Scale::of(schema.kind, schema.solitaire),
            precision: job.precision.or(schema.precision).unwrap_or(DEFAULT_PRECISION).min(1.0),
            greatest: 1.0,
            errors: Vec::new(),
            turns: Turns::new(job.allows("iteration")),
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
        let shape = Shape::of(part, sheet, self.kind, self.solitaire, graph)?;
        let inherited = self.inherited(part.edges);
        let tolerance =
            Tolerance { precision: self.precision, greatest: self.greatest, inherited: inherited.into() };
        let own = self.turns.solve(
            Source { part, shape: shape.as_ref(), sheet, scale: self.scale },
            tolerance,
            graph,
        )?;
        for member in 0..part.size() {
            let node = shape.as_ref().map_or(Some(member), |shape| shape.node(member));
            let value = node.map(|node| self.turns.values()[node] + self.scale.even);
            let value =
                if self.kind.is_scored() { value } else { value.map(|chance| chance.clamp(0.0, 1.0)) };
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
