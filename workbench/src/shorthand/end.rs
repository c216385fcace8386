//! `--end`.

use crate::input::{Relation, Scanner, Term};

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

impl End {
    pub fn read(text: &str, heaps: usize) -> Result<Self, String> {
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
                return Err(format!(
                    "{letter} could be one heap or the total; write \">=46\" for the total, or \"any>=46\" for any one heap"
                ));
            }
            Measure::Total
        };
        let Some(relation) = scanner.relation() else {
            return Err(match scanner.number(true)? {
                Some(goal) => format!("say how the heap compares with {goal}; write --end \">={goal}\", \"<={goal}\" or \"={goal}\""),
                None if scanner.is_done() => "the comparison is missing (without quotes, the shell reads > and < as redirection); write for example --end \"any>=21\"".into(),
                None => format!("{}; write for example --end \">=46\", \"any<10\" or \"product>=123\"", scanner.expected(">=, >, <=, < or =")),
            });
        };
        Ok(Self { measure, relation, goal: Self::read_goal(scanner)? })
    }

    /// A number or an unknown, which must be all that is left.
    pub fn read_goal(scanner: &mut Scanner) -> Result<Term, String> {
        let mut ahead = scanner.clone();
        let goal = match ahead.integer(true)? {
            Some(..0) => return Err("a heap is never below 0, so the goal cannot be".into()),
            Some(goal) if ahead.is_done() || ahead.rest() == "." => return Ok(Term::number(goal)),
            _ => Term::read(scanner)?,
        };
        if scanner.is_done() {
            return Ok(goal);
        }
        Err(format!(
            "{}; --end takes one comparison, and an upper limit goes in --lose-above",
            scanner.expected("nothing more")
        ))
    }

    /// Whether the measure of `heaps` stands in `relation` to `goal`.
    pub fn compares(&self, heaps: &[i128], relation: Relation, goal: i128) -> bool {
        let holds = |value: i128| match relation {
            Relation::AtLeast => value >= goal,
            Relation::Above => value > goal,
            Relation::AtMost => value <= goal,
            Relation::Below => value < goal,
            Relation::Equal => value == goal,
        };
        match self.measure {
            Measure::Total => holds(heaps.iter().fold(0, |total, &heap| total.saturating_add(heap))),
            Measure::Product => holds(heaps.iter().fold(1, |product, &heap| product.saturating_mul(heap))),
            Measure::Any => heaps.iter().any(|&heap| holds(heap)),
        }
    }
}
