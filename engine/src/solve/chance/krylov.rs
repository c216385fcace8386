//! Comes near the solution of a policy's linear equations, by van der Vorst's BiCGSTAB.
//!
//! The nodes are put in the order of the table, where neighbours on a board are near each other. The equations are
//! preconditioned by one pass up that order and one down, which in Eisenstat's form cost no more than one sweep.

use super::system::{System, Term};
use crate::model::failure::Failure;
use crate::support::memory;
use alloc::vec::Vec;

/// How the passes are made. None suits every game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Passes {
    /// As in a sweep. Best where play soon forgets where it began.
    Plain,
    /// With the pivots lowered so that level values are solved exactly, as Gustafsson did. On a board that takes the
    /// square root of the steps, and on a chain one.
    Balanced,
    /// The same from the other end.
    Reversed,
}

/// The terms of each equation that lie on one side of it.
struct Triangle {
    /// Where those of each begin, and then where the last end.
    firsts: Vec<usize>,
    terms: Vec<Term>,
}

impl Triangle {
    fn new(rows: usize) -> Result<Self, Failure> {
        Ok(Self { firsts: memory::zeroed(rows + 1)?, terms: Vec::new() })
    }

    /// Adds to the number in `row` what its terms give.
    #[inline(always)]
    fn gather(&self, row: usize, numbers: &mut [f64]) {
        let terms = self.terms.as_slice();
        let mut term = self.firsts.as_slice()[row];
        let end = self.firsts.as_slice()[row + 1];
        let mut sum = numbers[row];
        while term < end {
            sum += terms[term].share * numbers[terms[term].node];
            term += 1;
        }
        numbers[row] = sum;
    }
}

/// The equations, each divided by its pivot.
pub(super) struct Equations {
    /// The row of each node.
    rows: Vec<usize>,
    lower: Triangle,
    upper: Triangle,
    pivots: Vec<f64>,
    /// What the two passes leave out of the diagonal.
    rests: Vec<f64>,
}

impl Equations {
    /// Those of `policy`, with the shares below `least_share` negated.
    pub fn new(system: &System, policy: &[usize], least_share: f64, passes: Passes) -> Result<Self, Failure> {
        let count = policy.len();
        let mut order: Vec<u64> = memory::zeroed(count)?;
        for (node, &place) in system.places.iter().enumerate() {
            order[node] =
                u64::from(if passes == Passes::Reversed { !place } else { place }) << 32 | node as u64;
        }
        order.sort_unstable();
        let mut rows = memory::zeroed(count)?;
        for (row, &entry) in order.iter().enumerate() {
            rows[entry as u32 as usize] = row;
        }
        let (mut lower, mut upper) = (Triangle::new(count)?, Triangle::new(count)?);
        let (mut pivots, mut rests) = (memory::zeroed(count)?, memory::zeroed(count)?);
        let mut upper_sums: Vec<f64> = memory::zeroed(count)?;
        for (row, &entry) in order.iter().enumerate() {
            let mut diagonal = 1.0;
            let mut returning = 0.0;
            for term in system.terms_of(policy[entry as u32 as usize]) {
                let share = if term.share < least_share { -term.share } else { term.share };
                let node = rows[term.node];
                if node < row {
                    returning += share * upper_sums[node];
                    memory::push(&mut lower.terms, Term { share, node })?;
                } else if node > row {
                    upper_sums[row] += share;
                    memory::push(&mut upper.terms, Term { share, node })?;
                } else {
                    diagonal -= share;
                }
            }
            let is_balanced = passes != Passes::Plain && diagonal - returning > 1e-12;
            let pivot = if is_balanced { diagonal - returning } else { diagonal };
            for triangle in [&mut lower, &mut upper] {
                triangle.firsts[row + 1] = triangle.terms.len();
                for term in &mut triangle.terms[triangle.firsts[row]..] {
                    term.share /= pivot;
                }
            }
            upper_sums[row] /= pivot;
            (pivots[row], rests[row]) = (pivot, diagonal / pivot - 2.0);
        }
        Ok(Self { rows, lower, upper, pivots, rests })
    }

    fn pass_down(&self, numbers: &mut [f64]) {
        let mut row = numbers.len();
        while row > 0 {
            row -= 1;
            self.upper.gather(row, numbers);
        }
    }

    /// Sets `product` to the preconditioned matrix times `factor`.
    fn multiply(&self, factor: &[f64], product: &mut [f64], spare: &mut [f64]) {
        spare.copy_from_slice(factor);
        self.pass_down(spare);
        let rests = self.rests.as_slice();
        let mut row = 0;
        while row < product.len() {
            product[row] = factor[row] + rests[row] * spare[row];
            self.lower.gather(row, product);
            row += 1;
        }
        add_times(product, 1.0, spare);
    }

    /// Replaces `residuals`, by node, with what the values lack. Gives the steps that this took, each as much work as
    /// three sweeps, and whether no more than `most` were enough to leave residuals of `target` at most.
    pub fn solve(&self, residuals: &mut [f64], target: f64, most: u64) -> Result<(u64, bool), Failure> {
        let zeros = || memory::zeroed::<f64>(self.rows.len());
        let mut residual = zeros()?;
        for (node, &row) in self.rows.iter().enumerate() {
            residual[row] = residuals[node] / self.pivots[row];
        }
        for row in 0..residual.len() {
            self.lower.gather(row, &mut residual);
        }
        let first = memory::copy(&residual)?;
        let (mut solution, mut direction) = (zeros()?, zeros()?);
        let (mut along, mut across) = (zeros()?, zeros()?);
        let (mut overlap, mut alpha, mut omega) = (1.0, 1.0, 1.0);
        let mut steps = 0;
        // A breakdown ends this too, by leaving what is not a number.
        while steps < most && greatest(&residual) > target {
            steps += 1;
            let before = core::mem::replace(&mut overlap, dot(&first, &residual));
            let beta = overlap / before * alpha / omega;
            for row in 0..direction.len() {
                direction[row] = residual[row] + beta * (direction[row] - omega * along[row]);
            }
            self.multiply(&direction, &mut along, residuals);
            alpha = overlap / dot(&first, &along);
            add_times(&mut solution, alpha, &direction);
            add_times(&mut residual, -alpha, &along);
            self.multiply(&residual, &mut across, residuals);
            omega = dot(&across, &residual) / dot(&across, &across).max(f64::MIN_POSITIVE);
            add_times(&mut solution, omega, &residual);
            add_times(&mut residual, -omega, &across);
        }
        self.pass_down(&mut solution);
        for (node, &row) in self.rows.iter().enumerate() {
            residuals[node] = solution[row];
        }
        Ok((steps, greatest(&residual) <= target))
    }
}

pub(super) fn add_times(numbers: &mut [f64], factor: f64, others: &[f64]) {
    let others = &others[..numbers.len()];
    for at in 0..numbers.len() {
        numbers[at] += factor * others[at];
    }
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    let mut sum = 0.0;
    let right = &right[..left.len()];
    for at in 0..left.len() {
        sum += left[at] * right[at];
    }
    sum
}

/// The greatest magnitude, which is not a number if any is not.
pub(super) fn greatest(numbers: &[f64]) -> f64 {
    let mut most = 0;
    for number in numbers {
        most = number.abs().to_bits().max(most);
    }
    f64::from_bits(most)
}
