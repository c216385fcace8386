//! The ranges of a game, and the judging of positions against them.

use crate::model::arithmetic::Fault;
use crate::model::failure::{Failure, Problem};
use crate::model::interval::Interval;
use crate::model::rules::{DynRules, Offer, Rules, Start, Status};
use crate::model::schema::Schema;
use alloc::vec::Vec;

/// The range of each slot, which every unfinished position must keep to.
#[derive(Debug, Clone)]
pub struct Bounds {
    pub slots: Vec<Interval>,
}

impl Bounds {
    /// Those that admit every value.
    pub fn none(schema: &Schema) -> Self {
        Self { slots: alloc::vec![Interval { min: i64::MIN, max: i64::MAX }; schema.width()] }
    }

    /// Evaluates and checks the ranges of a game.
    pub fn of(rules: &mut dyn DynRules, schema: &Schema) -> Result<Self, Failure> {
        let ranges = rules.ranges()?;
        let mut slots = Vec::new();
        for (slot, leaf) in schema.leaves().iter().enumerate() {
            let range @ Interval { min, max } = Interval { min: ranges[2 * slot], max: ranges[2 * slot + 1] };
            let (least, greatest) = leaf.limits();
            if min > max {
                return Err(Problem::EmptyRange(schema.owner(slot).0, range).into());
            }
            if min < least || max > greatest {
                return Err(Problem::RangeBeyondType(schema.owner(slot).0, range).into());
            }
            slots.push(range);
        }
        Ok(Self { slots })
    }

    /// Steps to the next combination of the ranges, like an odometer.
    #[inline(always)]
    pub(crate) fn advance(&self, position: &mut [i64]) {
        let ranges = self.slots.as_slice();
        let mut slot = position.len();
        while slot > 0 {
            slot -= 1;
            if position[slot] < ranges[slot].max {
                position[slot] += 1;
                return;
            }
            position[slot] = ranges[slot].min;
        }
    }

    /// Judges the result of a move or a start. It must fit its types and, unless finished, the ranges.
    #[inline]
    pub fn admit<R: Rules>(&self, rules: &mut R, position: &[i64]) -> Result<Status, Failure> {
        self.admitted(rules.judge(position), position)
    }

    /// The same, given what the rules have said.
    #[inline(always)]
    pub(crate) fn admitted(
        &self,
        verdict: Result<Status, Fault>,
        position: &[i64],
    ) -> Result<Status, Failure> {
        match verdict {
            Ok(Status::Open) => {
                let slots = self.slots.as_slice();
                let mut slot = 0;
                while slot < position.len() {
                    if position[slot] < slots[slot].min || position[slot] > slots[slot].max {
                        return Err(Failure::from(Problem::OutOfRange(slot, slots[slot])).reaching(position));
                    }
                    slot += 1;
                }
                Ok(Status::Open)
            }
            Ok(Status::Misfit) => Err(Failure::from(Problem::Misfit).reaching(position)),
            Ok(status) => Ok(status),
            Err(fault) => Err(Failure::from(fault).reaching(position)),
        }
    }

    /// The same, kept out of a hot loop.
    #[inline(never)]
    pub(crate) fn admit_apart(&self, rules: &mut dyn DynRules, position: &[i64]) -> Result<Status, Failure> {
        self.admitted(rules.judge(position), position)
    }

    /// Whether a move is available. One illegal part rules it out, whatever is wrong with the others.
    pub fn allows(&self, rules: &mut dyn DynRules, offer: Offer<'_>) -> Result<bool, Failure> {
        let mut verdict = Ok(true);
        for part in offer.parts.chunks(self.slots.len()) {
            match self.admit_apart(rules, part) {
                Ok(Status::Illegal) => return Ok(false),
                Err(failure) if verdict.is_ok() => verdict = Err(failure),
                _ => {}
            }
        }
        verdict
    }

    /// Visits each legal start with its status.
    pub fn starts(
        &self,
        rules: &mut dyn DynRules,
        mut visit: impl FnMut(&[i64], Status) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        rules.starts(&mut |rules, start| match self.admit_start(rules, start)? {
            Some(status) => visit(start.position, status),
            None => Ok(()),
        })
    }

    /// The status of a start, unless it is skipped.
    pub(crate) fn admit_start(
        &self,
        rules: &mut dyn DynRules,
        start: Start<'_>,
    ) -> Result<Option<Status>, Failure> {
        match self.admit_apart(rules, start.position)? {
            Status::Illegal if start.may_skip => Ok(None),
            Status::Illegal => Err(Failure::from(Problem::IllegalStart).reaching(start.position)),
            status => Ok(Some(status)),
        }
    }
}
