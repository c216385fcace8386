//! The values that the unknowns take. Their combinations are numbered in ascending order.

use super::Condition;
use crate::catalogue as say;
use crate::error::{Error, Result};
use crate::estimate::Span;
use std::fmt;

/// The most starts that are gone through one by one, unless `--max-positions` says otherwise.
const MAX_STARTS: u64 = 1 << 22;

/// An unknown, with its least and its greatest value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Range {
    pub name: char,
    pub min: i64,
    pub max: i64,
}

/// The unknowns in order of first appearance, and the conditions that a combination must meet.
#[derive(Debug, Clone, Default)]
pub struct Ranges {
    pub each: Vec<Range>,
    pub conditions: Vec<Condition>,
}

impl Range {
    /// How many values it has.
    pub fn size(&self) -> u64 {
        self.max.abs_diff(self.min).saturating_add(1)
    }
}

impl Ranges {
    /// Whether there is no unknown, and so one start.
    pub fn is_fixed(&self) -> bool {
        self.each.is_empty()
    }

    /// The range of `name`, which must be one of the unknowns.
    pub fn of(&self, name: char) -> Range {
        *self.each.iter().find(|range| range.name == name).expect("every unknown has a range")
    }

    pub fn span(&self, name: char) -> Span {
        let range = self.of(name);
        Span::between(range.min, range.max)
    }

    /// How many combinations there are, whether or not they meet the conditions.
    pub fn count(&self, limit: Option<u64>) -> Result<u64> {
        let count = self.each.iter().try_fold(1u64, |count, range| count.checked_mul(range.size()));
        count.filter(|&count| count < 1 << 63).ok_or_else(|| self.too_many(limit))
    }

    /// The most starts that may be gone through one by one.
    pub fn limit(limit: Option<u64>) -> u64 {
        limit.unwrap_or(MAX_STARTS)
    }

    pub fn too_many(&self, limit: Option<u64>) -> Error {
        Error::Refusal(say::too_many_starts(self, Self::limit(limit)))
    }

    /// The values of the combination with this number.
    pub fn combination(&self, number: u64) -> Vec<i64> {
        let mut values = vec![0; self.each.len()];
        self.fill(number, &mut values);
        values
    }

    /// The same, without allocating.
    pub fn fill(&self, mut number: u64, values: &mut [i64]) {
        for (value, range) in values.iter_mut().zip(&self.each).rev() {
            *value = range.min.wrapping_add_unsigned(number % range.size());
            number /= range.size();
        }
    }

    /// The number of a combination.
    pub fn number(&self, values: &[i64]) -> u64 {
        let digits = self.each.iter().zip(values);
        digits.fold(0, |number, (range, value)| number * range.size() + value.abs_diff(range.min))
    }

    /// Whether a combination meets the conditions.
    pub fn allows(&self, values: &[i64]) -> bool {
        self.conditions.is_empty() || {
            let spans: Vec<Span> = values.iter().map(|&value| Span::between(value, value)).collect();
            Condition::all_over(&self.conditions, &spans) == Span::YES
        }
    }

    /// Looks unknowns up in a combination, or in anything else that has an item for each.
    pub fn lookup<'a, T: Copy>(&'a self, items: &'a [T]) -> impl Fn(char) -> T + Copy + 'a {
        |name| {
            items[self.each.iter().position(|range| range.name == name).expect("every unknown has a range")]
        }
    }
}

impl fmt::Display for Ranges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ranges = self.each.iter().map(|Range { name, min, max }| format!("{min} ≤ {name} ≤ {max}"));
        let parts: Vec<String> = ranges.chain(self.conditions.iter().map(Condition::to_string)).collect();
        f.write_str(&parts.join(", "))
    }
}
