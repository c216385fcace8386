//! The least period and preperiod of a sequence, and whether a theorem makes them last for ever.

use crate::shorthand::{Shorthand, Step};

/// How values repeat.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Period {
    pub length: usize,
    /// The first index from which the values repeat.
    pub start: usize,
    pub proof: Option<Theorem>,
}

/// Why a period lasts for ever.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Theorem {
    /// In an octal game that takes at most `largest`, a period `p` from `n0 >= 1` lasts for ever once it holds
    /// for every heap `n` with `n0 <= n < 2 * n0 + p + largest`.
    GuySmith { largest: usize },
    /// In a subtraction game, each value above the finished heaps follows from the `largest` before it. So a
    /// window of that many values that comes again begins a period.
    Window { largest: usize, last_finished: Option<usize> },
}

impl Theorem {
    /// That of a game on one heap whose moves only take fixed amounts.
    pub(super) fn of_subtraction(rules: &Shorthand) -> Option<Self> {
        let amounts =
            rules.steps().map(|step| if let Step::Take(_, most) = step { Some(*most) } else { None });
        let largest = amounts.collect::<Option<Vec<_>>>()?.into_iter().max()? as usize;
        let has_expression = rules.end_if.is_some()
            || rules.only_to.is_some()
            || rules.moves.iter().any(|choice| choice.condition().is_some());
        let is_plain =
            rules.heaps == 1 && rules.no_repeat.is_none() && !rules.is_capped(0) && !has_expression;
        let last_finished = rules.end.map(|end| usize::try_from(end.goal.constant)).transpose().ok()?;
        is_plain.then_some(Self::Window { largest, last_finished })
    }

    /// How many values, from heap 0 on, prove the period if they keep to it.
    fn needs(self, length: usize, start: usize) -> usize {
        match self {
            Self::GuySmith { largest } => 2 * start.max(1) + 2 * length + largest,
            Self::Window { largest, last_finished } => {
                (start + largest).max(last_finished.map_or(0, |last| last + 1)) + length
            }
        }
    }
}

/// Each length from 1 on, with the first index from which the values repeat at that distance.
/// This is the Z algorithm on the reversed values, so it takes linear time.
fn candidates(values: &[u32]) -> impl Iterator<Item = (usize, usize)> {
    let count = values.len();
    let mut matches = vec![0u32; count];
    let mut left = 0;
    let mut right = 0;
    (1..count).map(move |length| {
        let mut matched =
            if length < right { (matches[length - left] as usize).min(right - length) } else { 0 };
        while length + matched < count && values[count - 1 - matched] == values[count - 1 - length - matched]
        {
            matched += 1;
        }
        matches[length] = matched as u32;
        if length + matched > right {
            left = length;
            right = length + matched;
        }
        (length, count - length - matched)
    })
}

/// The least period that `theorem` proves, or else the fewest values that could prove one.
///
/// The first one proved is the least: a divisor that is a period too has the same start, and so needs fewer values.
pub fn proved(values: &[u32], theorem: Theorem) -> Result<Period, usize> {
    let mut fewest = usize::MAX;
    for (length, start) in candidates(values) {
        match theorem.needs(length, start) {
            needed if needed <= values.len() => return Ok(Period { length, start, proof: Some(theorem) }),
            needed => fewest = fewest.min(needed),
        }
    }
    Err(fewest)
}

/// The period that the most values repeat, if it comes round at least twice and covers a fair part of them.
pub fn seen(values: &[u32]) -> Option<Period> {
    let convincing = candidates(values)
        .filter(|&(length, start)| values.len() - start - length >= length.max(values.len() / 8).max(4));
    convincing.min_by_key(|&(length, start)| start + length).map(|(length, start)| Period {
        length,
        start,
        proof: None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn candidates_match_their_definition() {
        let mut rng = fastrand::Rng::with_seed(6);
        for _ in 0..300 {
            let values: Vec<u32> = (0..rng.usize(..40)).map(|_| rng.u32(..2)).collect();
            for (length, start) in candidates(&values) {
                let repeats =
                    |start: usize| (start..values.len() - length).all(|at| values[at] == values[at + length]);
                assert_eq!(Some(start), (0..values.len()).find(|&start| repeats(start)));
            }
        }
    }

    #[test]
    fn a_multiple_of_the_period_is_never_reported() {
        let values: Vec<u32> = [7, 7, 7].into_iter().chain([0, 1, 2].into_iter().cycle().take(40)).collect();
        assert_eq!(seen(&values), Some(Period { length: 3, start: 3, proof: None }));
        assert_eq!(
            proved(&values, Theorem::GuySmith { largest: 2 }).map(|period| (period.length, period.start)),
            Ok((3, 3))
        );
    }

    #[test]
    fn one_value_short_is_no_proof() {
        let values: Vec<u32> = [7, 7, 7].into_iter().chain([0, 1, 2].into_iter().cycle().take(11)).collect();
        let theorem = Theorem::GuySmith { largest: 2 };
        assert!(proved(&values, theorem).is_ok());
        assert_eq!(proved(&values[..13], theorem), Err(14));
    }
}
