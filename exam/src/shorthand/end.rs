//! `--end`.

use crate::catalogue as say;
use foregone_workbench::error::Parsed;
use foregone_workbench::estimate::Span;
use foregone_workbench::input::{Relation, Scanner, Term};
use std::fmt;

/// What the goal is compared with.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Measure {
    Total,
    /// Each heap on its own.
    Any,
    Product,
}

#[derive(Debug, Clone, Copy)]
pub struct End {
    pub measure: Measure,
    pub relation: Relation,
    pub goal: Term,
}

pub(super) fn total(heaps: &[Span]) -> Span {
    heaps.iter().fold(Span::only(0), |total, &heap| total + heap)
}

impl End {
    pub fn read(text: &str, heaps: usize) -> Parsed<Self> {
        let scanner = &mut Scanner::new(text);
        let measure = if scanner.eat_word(&["any", "любая", "любой"]) {
            Measure::Any
        } else if scanner.eat_word(&["product", "произведение"]) {
            Measure::Product
        } else {
            // With one heap, it may be the S of `S>=46`.
            if !scanner.eat_word(&["total", "sum", "stones", "сумма"])
                && let Some(letter) = scanner.unknown().filter(|_| heaps > 1)
            {
                return Err(say::heap_or_total(letter));
            }
            Measure::Total
        };
        let Some(relation) = scanner.relation() else {
            return Err(match scanner.number(true)? {
                Some(goal) => say::end_lacks_a_sign(goal),
                None if scanner.is_done() => say::end_is_empty(),
                None => scanner.expected(say::a_comparison()).advise(say::end_forms()),
            });
        };
        Ok(Self { measure, relation, goal: Self::read_goal(scanner)? })
    }

    /// A number or an unknown, which must be all that is left.
    pub fn read_goal(scanner: &mut Scanner) -> Parsed<Term> {
        let mut ahead = scanner.clone();
        let goal = match ahead.integer(true)? {
            Some(..0) => return Err(say::negative_goal()),
            Some(goal) if ahead.is_done() || ahead.rest() == "." => return Ok(Term::number(goal)),
            _ => Term::read(scanner)?,
        };
        if scanner.is_done() {
            return Ok(goal);
        }
        Err(scanner.expected(say::nothing_more()).advise(say::end_takes_one_comparison()))
    }

    /// In the rule language, where `heaps` are the fields. Any one of them finishes play.
    pub fn conditions(&self, heaps: &[&str]) -> Vec<String> {
        let measures = match self.measure {
            Measure::Total => vec![heaps.join(" + ")],
            Measure::Product => vec![heaps.join(" * ")],
            Measure::Any => heaps.iter().map(ToString::to_string).collect(),
        };
        measures.iter().map(|measure| format!("{measure} {} goal", self.relation.operator())).collect()
    }

    /// Whether it finishes play at `heaps`.
    pub(crate) fn holds(&self, heaps: &[Span], goal: Span) -> Span {
        let holds = |measure: Span| measure.compare(self.relation, goal);
        match self.measure {
            Measure::Total => holds(total(heaps)),
            Measure::Product => holds(heaps.iter().fold(Span::only(1), |product, &heap| product * heap)),
            Measure::Any => Span::any(heaps.iter().copied().map(holds)),
        }
    }
}

/// As `--end` takes it.
impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let measure = match self.measure {
            Measure::Total => "",
            Measure::Any => "any ",
            Measure::Product => "product ",
        };
        write!(f, "{measure}{} {}", self.relation.operator(), self.goal)
    }
}
