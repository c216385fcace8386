//! The rules behind a pointer, for code that is compiled once rather than for each game.

use super::{Offer, Rules, Start, Status};
use crate::model::arithmetic::Fault;
use crate::model::failure::Failure;
use alloc::vec::Vec;

/// Is given each move, with the rules to judge it by.
pub type OfferVisitor<'a> = dyn FnMut(&mut dyn DynRules, Offer<'_>) -> Result<(), Failure> + 'a;

/// Is given each start, with the rules to judge it by.
pub type StartVisitor<'a> = dyn FnMut(&mut dyn DynRules, Start<'_>) -> Result<(), Failure> + 'a;

/// The methods of [`Rules`], none of them generic.
pub trait DynRules: Send {
    fn width(&self) -> usize;
    fn params(&self) -> Vec<i64>;
    fn ranges(&mut self) -> Result<Vec<i64>, Fault>;
    fn starts(&mut self, visit: &mut StartVisitor<'_>) -> Result<(), Failure>;
    fn judge(&mut self, position: &[i64]) -> Result<Status, Fault>;
    fn stuck(&mut self, position: &[i64]) -> Result<Status, Fault>;
    fn transform(&mut self, body: usize, position: &mut [i64]) -> Result<(), Fault>;
    fn moves(&mut self, position: &[i64], visit: &mut OfferVisitor<'_>) -> Result<(), Failure>;
}

impl<R: Rules> DynRules for R {
    fn width(&self) -> usize {
        Rules::width(self)
    }

    fn params(&self) -> Vec<i64> {
        Rules::params(self)
    }

    fn ranges(&mut self) -> Result<Vec<i64>, Fault> {
        Rules::ranges(self)
    }

    fn starts(&mut self, visit: &mut StartVisitor<'_>) -> Result<(), Failure> {
        Rules::starts(self, |rules, start| visit(rules, start))
    }

    fn judge(&mut self, position: &[i64]) -> Result<Status, Fault> {
        Rules::judge(self, position)
    }

    fn stuck(&mut self, position: &[i64]) -> Result<Status, Fault> {
        Rules::stuck(self, position)
    }

    fn transform(&mut self, body: usize, position: &mut [i64]) -> Result<(), Fault> {
        Rules::transform(self, body, position)
    }

    fn moves(&mut self, position: &[i64], visit: &mut OfferVisitor<'_>) -> Result<(), Failure> {
        Rules::moves(self, position, |rules, offer| visit(rules, offer))
    }
}
