//! The classics of combinatorial game theory.

use crate::game;

/// Nim on four heaps: take any number of stones from one. Whoever takes the last stone wins, or in misère
/// play loses.
///
/// By default a heap has up to 7 stones. For fewer heaps, leave some empty.
#[game(
    crate = crate,
    non_exhaustive,
    params(
        /// The largest heap in the table.
        largest: u8 = 7,
        /// Whether taking the last stone loses.
        misere: bool = false,
    ),
    moves(
        /// Takes `count` stones from the heap with the index `heap`.
        Take(heap: u8 in 0..4, count: u8 in 1..=heaps[heap]) => heaps[heap] -= count,
    ),
    stuck(misere => LastMoverLoses),
    show(grid(4, largest, |heap, stone| if stone < heaps[heap] { 'o' } else { '.' })),
)]
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Nim {
    /// The stones in each heap.
    #[range(0..=largest)]
    pub heaps: [u8; 4],
}

/// Wythoff's game: take any number from one heap, or the same number from both. Whoever takes the last
/// stone wins.
///
/// By default a heap has up to 30 stones. It has Grundy values as well as outcomes.
#[game(
    crate = crate,
    non_exhaustive,
    grundy,
    params(
        /// The largest heap in the table.
        largest: u32 = 30,
    ),
    moves(
        /// Takes stones from the first heap.
        TakeFirst(count: u32 in 1..=first) => first -= count,
        /// Takes stones from the second heap.
        TakeSecond(count: u32 in 1..=second) => second -= count,
        /// Takes as many from each heap.
        TakeBoth(count: u32 in 1..=first.min(second)) => {
            first -= count;
            second -= count;
        },
    ),
    show(first = grid(1, first, |_, _| 'o'), second = grid(1, second, |_, _| 'o')),
)]
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Wythoff {
    /// The stones in the first heap.
    #[range(0..=largest)]
    pub first: u32,
    /// The stones in the second heap.
    #[range(0..=largest)]
    pub second: u32,
}

/// Kayles: knock down one pin of a row, or two neighbours, which leaves a row on each side. Whoever knocks
/// down the last pin wins.
///
/// By default a row has up to 100 pins. Since a move splits the row, this game has Grundy values only.
///
/// ```
/// use foregone::games::{Kayles, KaylesMove};
///
/// let rows = [Kayles { pins: 3 }, Kayles { pins: 1 }];
/// assert_eq!(rows.map(|row| row.grundy()), [3, 1]);
/// assert_eq!(Kayles::GRUNDY.best_move_in_sum(&rows), Some((0, KaylesMove::Knock { count: 2, left: 0 })));
/// ```
#[game(
    crate = crate,
    non_exhaustive,
    grundy,
    params(
        /// The longest row in the table.
        largest: u32 = 100,
    ),
    moves(
        /// Knocks down `count` pins, with `left` pins standing before them.
        Knock(count: u32 in 1..=2, left: u32 in 0..=pins - count)
            => split(Self { pins: left }, Self { pins: pins - count - left }),
    ),
    show(grid(1, pins, |_, _| '|')),
)]
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Kayles {
    /// The pins in the row.
    #[range(0..=largest)]
    pub pins: u32,
}
