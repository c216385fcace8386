//! `--range`, and the values that the unknowns take.

use super::{Relation, Scanner};
use crate::error::{Result, in_flag, refusal, usage};

const FORMS: &str = "write for example \"1<=S<=45\", 1..45 or \"S>9\"";
/// The most combinations of the unknowns, unless `--max-positions` says otherwise.
const MAX_COMBINATIONS: u64 = 1 << 22;

/// An unknown, with the ends that are known so far.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Unknown {
    pub name: char,
    pub min: Option<i64>,
    pub max: Option<i64>,
}

/// The unknowns in order of first appearance, each with its least and greatest value.
#[derive(Debug, Clone, Default)]
pub struct Ranges(pub Vec<(char, i64, i64)>);

#[derive(Debug, Default)]
struct Written {
    name: Option<char>,
    min: Option<i64>,
    max: Option<i64>,
}

impl Written {
    /// Notes that the unknown stands in `relation` to `number`.
    fn bound(&mut self, relation: Relation, number: i64) -> std::result::Result<(), String> {
        let (min, max) = match relation {
            Relation::AtLeast => (Some(number), None),
            Relation::Above => (Some(number.saturating_add(1)), None),
            Relation::AtMost => (None, Some(number)),
            Relation::Below => (None, Some(number.saturating_sub(1))),
            Relation::Equal => (Some(number), Some(number)),
        };
        if self.min.and(min).or(self.max.and(max)).is_some() {
            return Err(format!("both signs bound the same side; {FORMS}"));
        }
        (self.min, self.max) = (self.min.or(min), self.max.or(max));
        Ok(())
    }

    /// `1..45`, `1-45`, `[1; 45]`, `1..` or `..45`. Takes nothing if none of these comes next.
    fn interval(&mut self, scanner: &mut Scanner) -> std::result::Result<bool, String> {
        let mut ahead = scanner.clone();
        let is_bracketed = ahead.eat(&["["]);
        let min = ahead.integer(true)?;
        if !(ahead.eat_dots() || min.is_some() && ahead.eat(if is_bracketed { &[",", ";"] } else { &["-"] }))
        {
            return Ok(false);
        }
        (self.min, self.max) = (min, ahead.integer(true)?);
        if is_bracketed && !ahead.eat(&["]"]) {
            return Err(format!("{}; {FORMS}", ahead.expected("`]`")));
        }
        *scanner = ahead;
        Ok(true)
    }

    fn read(scanner: &mut Scanner) -> std::result::Result<Self, String> {
        let mut range = Self::default();
        if range.interval(scanner)? {
            return Ok(range);
        }
        if let Some(number) = scanner.integer(true)? {
            let relation = scanner.relation().ok_or_else(|| format!("one number is not a range; {FORMS}"))?;
            range.bound(relation.mirrored(), number)?;
        }
        range.name = scanner.unknown();
        let mut ahead = scanner.clone();
        if (ahead.eat_word(&["in"]) || ahead.eat(&["=", "∈", ":"])) && range.interval(&mut ahead)? {
            *scanner = ahead;
        } else if let Some(relation) = scanner.relation() {
            range.bound(
                relation,
                scanner.integer(true)?.ok_or_else(|| format!("{}; {FORMS}", scanner.expected("a number")))?,
            )?;
        }
        match range {
            Self { name: Some(_), min: None, max: None } if scanner.is_done() => Err(format!(
                "no bound is given (without quotes, the shell reads > and < as redirection); {FORMS}"
            )),
            Self { min: None, max: None, .. } => Err(format!("{}; {FORMS}", scanner.expected("a range"))),
            _ => Ok(range),
        }
    }

    fn read_all(text: &str) -> std::result::Result<Vec<Self>, String> {
        let mut scanner = Scanner::new(text);
        let mut ranges = vec![Self::read(&mut scanner)?];
        while !scanner.is_done() && scanner.rest() != "." {
            let _ = scanner.eat(&[",", ";", "&&"]) || scanner.eat_word(&["and", "и"]);
            if !scanner.is_done() {
                ranges.push(Self::read(&mut scanner)?);
            }
        }
        Ok(ranges)
    }
}

impl Unknown {
    /// The distinct `names` in order, with what the `--range` flags say of them.
    pub fn read(names: impl IntoIterator<Item = char>, flags: &[String]) -> Result<Vec<Self>> {
        let mut unknowns: Vec<Self> = Vec::new();
        for name in names {
            if unknowns.iter().all(|known| known.name != name) {
                unknowns.push(Self { name, min: None, max: None });
            }
        }
        for flag in flags {
            let applied = Written::read_all(flag)
                .and_then(|ranges| ranges.iter().try_for_each(|range| Self::narrow(&mut unknowns, range)));
            in_flag("--range", flag, applied)?;
        }
        Ok(unknowns)
    }

    fn narrow(unknowns: &mut [Self], range: &Written) -> std::result::Result<(), String> {
        let names = unknowns.iter().map(|unknown| unknown.name.to_string()).collect::<Vec<_>>().join(", ");
        let unknown = match (range.name, unknowns) {
            (_, []) => {
                return Err(
                    "there is no unknown to give a range to; put a letter in --start, as in 7,S".into()
                );
            }
            (None, [only]) => only,
            (None, [first, ..]) => {
                return Err(format!("say which of {names} this is for, as in \"1<={}<=45\"", first.name));
            }
            (Some(name), unknowns) => {
                let is_mixed_up = matches!((name, names.as_str()), ('S', "C") | ('C', "S"));
                let advice = if is_mixed_up { " (the Russian С is read as C; type a Latin S)" } else { "" };
                let found = unknowns.iter_mut().find(|unknown| unknown.name == name);
                found.ok_or_else(|| format!("there is no unknown {name}, only {names}{advice}"))?
            }
        };
        if unknown.min.and(range.min).or(unknown.max.and(range.max)).is_some() {
            return Err(format!("{} already has a range; give each unknown one", unknown.name));
        }
        (unknown.min, unknown.max) = (unknown.min.or(range.min), unknown.max.or(range.max));
        Ok(())
    }

    /// The least value: 1, unless another is given.
    pub fn least(&self) -> i64 {
        self.min.unwrap_or(1)
    }
}

impl Ranges {
    /// Closes each range that lacks an upper end with `work_out`, or asks for one with the reason that it gives.
    pub fn close(
        unknowns: &[Unknown],
        work_out: impl Fn(char) -> std::result::Result<i64, &'static str>,
    ) -> Result<Self> {
        let ranges = unknowns.iter().map(|unknown| {
            let (name, min) = (unknown.name, unknown.least());
            match unknown.max.map_or_else(|| work_out(name).map(|max| max.max(min)), Ok) {
                Ok(max) if min <= max => Ok((name, min, max)),
                Ok(max) => usage(format!("the range of {name} is empty: it runs from {min} to {max}")),
                Err(reason) => usage(format!("{name} needs an upper bound, since {reason}; add for example --range \"{min}<={name}<={}\"", min.saturating_add(99))),
            }
        });
        ranges.collect::<Result<_>>().map(Self)
    }

    /// The least and the greatest value of `name`.
    pub fn of(&self, name: char) -> (i64, i64) {
        self.0.iter().find(|range| range.0 == name).map_or((0, 0), |&(_, min, max)| (min, max))
    }

    /// How many combinations there are, if that is within the limit.
    pub fn count(&self, limit: Option<u64>) -> Result<usize> {
        let limit = limit.unwrap_or(MAX_COMBINATIONS);
        let count = self
            .0
            .iter()
            .try_fold(1u64, |count, &(_, min, max)| count.checked_mul(max.abs_diff(min).checked_add(1)?));
        match count.filter(|&count| count <= limit).and_then(|count| usize::try_from(count).ok()) {
            Some(count) => Ok(count),
            None => refusal(format!(
                "{self} gives more starts than the limit of {limit}; narrow it with --range, or raise the limit with --max-positions"
            )),
        }
    }

    /// The values of the combination with this number. Combinations ascend.
    pub fn combination(&self, mut number: usize) -> Vec<i64> {
        let mut values = vec![0; self.0.len()];
        for (value, &(_, min, max)) in values.iter_mut().zip(&self.0).rev() {
            let size = max.abs_diff(min) as usize + 1;
            (*value, number) = (min + (number % size) as i64, number / size);
        }
        values
    }

    /// Looks unknowns up in a combination.
    pub fn lookup<'a>(&'a self, values: &'a [i64]) -> impl Fn(char) -> i64 + Copy + 'a {
        |name| self.0.iter().position(|range| range.0 == name).map_or(0, |at| values[at])
    }
}

impl std::fmt::Display for Ranges {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(
            &self
                .0
                .iter()
                .map(|(name, min, max)| format!("{min} ≤ {name} ≤ {max}"))
                .collect::<Vec<_>>()
                .join(", "),
        )
    }
}
