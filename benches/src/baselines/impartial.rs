//! Grundy values: Kayles by hand, and an octal game by ogs.

/// The values of Kayles, with the values within reach as a bitmask.
pub fn kayles<const SKIPS_MIRRORS: bool>(largest: usize) -> Vec<u8> {
    let mut values = vec![0u8; largest + 1];
    for pins in 1..=largest {
        let mut reached = 0u64;
        for rest in pins.saturating_sub(2)..pins {
            let lefts = &values[..=if SKIPS_MIRRORS { rest / 2 } else { rest }];
            reached |= lefts
                .iter()
                .zip(values[..=rest].iter().rev())
                .fold(0, |reached, (left, right)| reached | 1 << (left ^ right));
        }
        values[pins] = reached.trailing_ones() as u8;
    }
    values
}

/// The preperiod and the period of 0.127. The solver is told how many values to find, and tests only once.
pub fn octal_period<S: ogs::Solver<Stats = ()>>(count: usize) -> Option<(usize, usize)> {
    let mut solver = S::with_capacity(ogs::Game::from_ascii(b"0.127")?, count);
    solver.nth(count - 1);
    solver.period()
}
