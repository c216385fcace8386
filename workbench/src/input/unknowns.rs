//! `--range`: what is said of the unknowns.

use super::{Condition, Range, Ranges, Relation, Scanner};
use crate::catalogue as say;
use crate::error::{Error, Parsed, Result, in_flag, usage};
use crate::estimate::Span;
use crate::text::Text;

/// An unknown, with the ends that are known so far.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Unknown {
    pub name: char,
    pub min: Option<i64>,
    pub max: Option<i64>,
}

/// The unknowns in order of first appearance, and the conditions that tie them together.
#[derive(Debug, Clone, Default)]
pub struct Unknowns {
    pub each: Vec<Unknown>,
    pub conditions: Vec<Condition>,
}

#[derive(Debug, Default)]
struct Written {
    name: Option<char>,
    min: Option<i64>,
    max: Option<i64>,
}

impl Written {
    /// Notes that the unknown stands in `relation` to `number`.
    fn bound(&mut self, relation: Relation, number: i64) -> Parsed<()> {
        let min = match relation {
            Relation::AtLeast | Relation::Equal => Some(number),
            Relation::Above => Some(number.saturating_add(1)),
            Relation::AtMost | Relation::Below => None,
        };
        let max = match relation {
            Relation::AtMost | Relation::Equal => Some(number),
            Relation::Below => Some(number.saturating_sub(1)),
            Relation::AtLeast | Relation::Above => None,
        };
        if self.min.and(min).or(self.max.and(max)).is_some() {
            return Err(say::same_side().advise(say::range_forms()));
        }
        self.min = self.min.or(min);
        self.max = self.max.or(max);
        Ok(())
    }

    /// `1..45`, `1-45`, `[1; 45]`, `1..` or `..45`. Takes nothing if none of these comes next.
    fn interval(&mut self, scanner: &mut Scanner) -> Parsed<bool> {
        let mut ahead = scanner.clone();
        let is_bracketed = ahead.eat(&["["]);
        let min = ahead.integer(true)?;
        if !(ahead.eat_dots() || min.is_some() && ahead.eat(if is_bracketed { &[",", ";"] } else { &["-"] }))
        {
            return Ok(false);
        }
        self.min = min;
        self.max = ahead.integer(true)?;
        if is_bracketed && !ahead.eat(&["]"]) {
            return Err(ahead.expected("`]`").advise(say::range_forms()));
        }
        *scanner = ahead;
        Ok(true)
    }

    fn read(scanner: &mut Scanner) -> Parsed<Self> {
        let mut range = Self::default();
        if range.interval(scanner)? {
            return Ok(range);
        }
        if let Some(number) = scanner.integer(true)? {
            let relation = scanner.relation().ok_or_else(|| say::one_number().advise(say::range_forms()))?;
            range.bound(relation.mirrored(), number)?;
        }
        range.name = scanner.unknown();
        let mut ahead = scanner.clone();
        if (ahead.eat_word(&["in"]) || ahead.eat(&["=", "∈", ":"])) && range.interval(&mut ahead)? {
            *scanner = ahead;
        } else if let Some(relation) = scanner.relation() {
            range.bound(
                relation,
                scanner
                    .integer(true)?
                    .ok_or_else(|| scanner.expected(say::a_number()).advise(say::range_forms()))?,
            )?;
        }
        match range {
            Self { name: Some(_), min: None, max: None } if scanner.is_done() => {
                Err(say::no_bound().advise(say::range_forms()))
            }
            Self { min: None, max: None, .. } => {
                Err(scanner.expected(say::a_range()).advise(say::range_forms()))
            }
            _ => Ok(range),
        }
    }
}

impl Unknown {
    /// The least value: 1, unless another is given.
    pub fn least(&self) -> i64 {
        self.min.unwrap_or(1)
    }

    pub fn span(&self) -> Span {
        Span::between(self.least(), self.max.unwrap_or(i64::MAX).max(self.least()))
    }

    /// Its greatest value at which something `may_hold`, or `None` if there is no end to them.
    ///
    /// The test is given all the values from some point on, so it passes up to a point and fails beyond.
    pub fn last_where(&self, may_hold: impl Fn(Span) -> bool) -> Option<i64> {
        /// Stands for "however large".
        const HUGE: i64 = 1 << 60;
        if may_hold(Span::from(HUGE)) {
            return None;
        }
        let mut passes = self.least().clamp(-HUGE, HUGE);
        let mut fails = HUGE;
        while fails - passes > 1 {
            let middle = passes.midpoint(fails);
            if may_hold(Span::from(middle)) { passes = middle } else { fails = middle }
        }
        Some(passes)
    }
}

impl Unknowns {
    /// The distinct `names` in order, with what the `--range` flags say of them.
    pub fn read(names: impl IntoIterator<Item = char>, flags: &[String]) -> Result<Self> {
        let mut unknowns = Self::default();
        for name in names {
            if unknowns.each.iter().all(|known| known.name != name) {
                unknowns.each.push(Unknown { name, min: None, max: None });
            }
        }
        flags.iter().try_for_each(|flag| in_flag("--range", flag, unknowns.read_flag(flag)))?;
        unknowns.bound_by_conditions();
        Ok(unknowns)
    }

    fn read_flag(&mut self, text: &str) -> Parsed<()> {
        let mut scanner = Scanner::new(text);
        loop {
            let names = self.names();
            match Condition::read(&mut scanner, &names) {
                Some(Ok(condition)) => self.conditions.push(condition),
                Some(Err(stranger)) => return Err(self.no_such(stranger)),
                None => self.narrow(&Written::read(&mut scanner)?)?,
            }
            let _ = scanner.eat(&[",", ";", "&&"]) || scanner.eat_word(&["and", "и"]);
            if scanner.is_done() || scanner.rest() == "." {
                return Ok(());
            }
        }
    }

    fn names(&self) -> Vec<char> {
        self.each.iter().map(|unknown| unknown.name).collect()
    }

    fn no_such(&self, name: char) -> Text {
        let names = self.names();
        let problem = say::no_such_unknown(name, Text::join(&names, ", "));
        match (name, &names[..]) {
            (_, []) => say::no_unknown(),
            ('S', ['C']) | ('C', ['S']) => problem.then(say::russian_es()),
            _ => problem,
        }
    }

    fn narrow(&mut self, range: &Written) -> Parsed<()> {
        let names = self.names();
        let at = match (range.name, &names[..]) {
            (Some(name), _) => {
                names.iter().position(|&known| known == name).ok_or_else(|| self.no_such(name))?
            }
            (None, []) => return Err(say::no_unknown()),
            (None, [_]) => 0,
            (None, [first, ..]) => return Err(say::which_unknown(Text::join(&names, ", "), first)),
        };
        let unknown = &mut self.each[at];
        if unknown.min.and(range.min).or(unknown.max.and(range.max)).is_some() {
            return Err(say::second_range(unknown.name));
        }
        unknown.min = unknown.min.or(range.min);
        unknown.max = unknown.max.or(range.max);
        Ok(())
    }

    /// Lowers each upper end to what the conditions allow. One end may give another, as in `K<S` with `S<9`.
    fn bound_by_conditions(&mut self) {
        let count = if self.conditions.is_empty() { 0 } else { self.each.len() };
        for at in (0..count).cycle().take(count * count) {
            let unknown = self.each[at];
            let allowed = unknown.last_where(|span| {
                let mut spans: Vec<Span> = self.each.iter().map(Unknown::span).collect();
                spans[at] = span;
                Condition::all_over(&self.conditions, &spans) != Span::NO
            });
            self.each[at].max = unknown.max.into_iter().chain(allowed).min();
        }
    }

    /// Closes each range that lacks an upper end with `work_out`, or asks for one with the reason that it gives.
    pub fn close(&self, work_out: impl Fn(&Unknown) -> Parsed<i64>) -> Result<Ranges> {
        let mut closed = self.clone();
        let mut reasons = Vec::new();
        for unknown in &mut closed.each {
            let max = unknown.max.map_or_else(|| work_out(unknown).map(|max| max.max(unknown.least())), Ok);
            unknown.max = max.as_ref().ok().copied();
            reasons.push(max.err().unwrap_or_default());
        }
        closed.bound_by_conditions();
        let ranges = closed.each.iter().zip(reasons).map(|(unknown, reason)| {
            let name = unknown.name;
            let min = unknown.least();
            match unknown.max {
                Some(max) if min <= max => Ok(Range { name, min, max }),
                Some(max) => usage(say::empty_range(name, min, max)),
                None => Err(Error::Unbounded(say::needs_a_bound(name, reason, min, min.saturating_add(99)))),
            }
        });
        Ok(Ranges { each: ranges.collect::<Result<_>>()?, conditions: closed.conditions })
    }
}
