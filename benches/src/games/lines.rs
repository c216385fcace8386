//! Games whose moves take any amount along a line.

use foregone::game;

/// Take any number from one heap, or the same from all three.
#[game(
    runtime_only,
    params(largest: u32),
    moves(
        First(k in 1..=a) => a -= k,
        Second(k in 1..=b) => b -= k,
        Third(k in 1..=c) => c -= k,
        All(k in 1..=a.min(b).min(c)) => (a, b, c) = (a - k, b - k, c - k),
    ),
)]
pub struct ThreeHeaps {
    #[range(0..=largest)]
    pub a: u32,
    #[range(0..=largest)]
    pub b: u32,
    #[range(0..=largest)]
    pub c: u32,
}

/// Move a token to any later square, and collect what is written there.
#[game(
    scored,
    runtime_only,
    params(prizes: &[i64]),
    moves(Jump(to: usize in at + 1..prizes.len()) => { gain(prizes[to]); at = to; }),
)]
pub struct Suffix {
    #[range(0..prizes.len())]
    pub at: usize,
}
