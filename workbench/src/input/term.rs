//! A number that may depend on an unknown.

use super::Scanner;
use crate::catalogue as say;
use crate::error::Parsed;
use crate::estimate::Span;
use std::fmt;

/// A number, or `factor * unknown + constant`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Term {
    pub unknown: Option<char>,
    pub factor: i64,
    pub constant: i64,
}

impl Term {
    pub fn number(constant: i64) -> Self {
        Self { unknown: None, factor: 0, constant }
    }

    pub fn bare(unknown: char) -> Self {
        Self { unknown: Some(unknown), factor: 1, constant: 0 }
    }

    /// Its value, where `value_of` gives that of an unknown.
    pub fn value(&self, value_of: impl Fn(char) -> i64) -> i128 {
        i128::from(self.factor) * i128::from(self.unknown.map_or(0, value_of)) + i128::from(self.constant)
    }

    /// Its values, where `span_of` gives those of an unknown.
    pub fn span(&self, span_of: impl Fn(char) -> Span) -> Span {
        let constant = Span::only(self.constant.into());
        self.unknown.map_or(constant, |name| span_of(name) * Span::only(self.factor.into()) + constant)
    }

    /// Its unknown, if it is that and nothing more.
    pub fn as_bare(&self) -> Option<char> {
        self.unknown.filter(|&name| *self == Self::bare(name))
    }

    /// `7`, `-1`, `S`, `2*S`, `2S`, `S*2` or `S+1`.
    pub fn read(scanner: &mut Scanner) -> Parsed<Self> {
        let missing = |scanner: &Scanner| scanner.expected(say::a_number_or_unknown());
        let times = |scanner: &mut Scanner| {
            let mut after = scanner.raw_rest().chars();
            let is_letter_x = after.next().is_some_and(|letter| "xх".contains(letter))
                && after.next().is_some_and(char::is_alphanumeric);
            scanner.eat(if is_letter_x { &["x", "х"] } else { &["*"] })
        };
        let mut term = match scanner.integer(false)? {
            Some(factor) if times(scanner) || scanner.raw_rest().starts_with(char::is_alphabetic) => {
                Self { factor, ..Self::bare(scanner.unknown().ok_or_else(|| missing(scanner))?) }
            }
            Some(constant) => return Ok(Self::number(constant)),
            None => Self::bare(scanner.unknown().ok_or_else(|| missing(scanner))?),
        };
        if term.factor == 1 && scanner.eat(&["*"]) {
            term.factor = scanner.number(false)?.ok_or_else(|| scanner.expected(say::a_number()))?;
        }
        term.constant = if scanner.rest().starts_with(['+', '-']) {
            scanner.integer(false)?.ok_or_else(|| scanner.expected(say::a_number()))?
        } else {
            0
        };
        Ok(term)
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(unknown) = self.unknown else { return self.constant.fmt(f) };
        if self.factor != 1 {
            write!(f, "{} * ", self.factor)?;
        }
        match self.constant {
            0 => write!(f, "{unknown}"),
            constant => {
                write!(f, "{unknown} {} {}", if constant < 0 { '-' } else { '+' }, constant.unsigned_abs())
            }
        }
    }
}
