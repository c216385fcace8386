//! The heap games of the Russian informatics exam.

use crate::game;

/// One heap that grows. Whoever brings it to the goal or beyond wins.
///
/// By default a move adds 1, adds 3 or doubles, and the goal is 46.
#[game(
    crate = crate,
    non_exhaustive,
    params(
        /// The amounts that a move may add.
        adds: &[u32] = &[1, 3],
        /// The numbers that a move may multiply by.
        factors: &[u32] = &[2],
        /// The least number of stones that wins.
        goal: u32 = 46,
    ),
    moves(
        /// Adds stones.
        Add(amount: u32 in adds) => stones += amount,
        /// Multiplies the heap.
        Multiply(factor: u32 in factors) => stones *= factor,
    ),
    ends(stones >= goal => LastMoverWins),
    answers(
        /// The first player wins with their first move.
        WINS_IN_1 = wins_in(1),
        /// The second player wins with their first move, whatever the first does.
        LOSES_IN_1 = loses_in(1),
        /// The first player wins with their second move, and cannot with their first.
        WINS_IN_2 = wins_in(2),
        /// The second player wins with their first or second move, but cannot be sure of the first.
        LOSES_IN_2 = loses_in(2),
    ),
)]
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct GrowingHeap {
    /// The stones in the heap.
    #[range(1..goal)]
    pub stones: u32,
}

/// One heap that shrinks. Whoever brings it to the threshold or below wins.
///
/// By default a move removes 1 stone, half of an even heap or a third of a heap that 3 divides; the threshold
/// is 9, and the table runs up to 999. A move that would remove nothing, or more than there is, is not available.
#[game(
    crate = crate,
    non_exhaustive,
    params(
        /// The amounts that a move may remove.
        takes: &[u32] = &[1],
        /// A move may remove one `n`th of a heap that `n` divides, for each `n` here.
        fractions: &[u32] = &[2, 3],
        /// The numbers that a move may divide the heap by, rounding down.
        divisors: &[u32] = &[],
        /// The greatest number of stones that wins.
        threshold: u32 = 9,
        /// The largest heap in the table.
        largest: u32 = 999,
    ),
    moves(
        /// Removes stones.
        Take(amount: u32 in takes) if (1..=stones).contains(&amount) => stones -= amount,
        /// Removes an exact part of the heap.
        TakeFraction(denominator: u32 in fractions) if stones % denominator == 0 => stones -= stones / denominator,
        /// Divides the heap, rounding down.
        Divide(divisor: u32 in divisors) if divisor != 1 => stones /= divisor,
    ),
    ends(stones <= threshold => LastMoverWins),
    answers(
        /// The first player wins with their first move.
        WINS_IN_1 = wins_in(1),
        /// The second player wins with their first move, whatever the first does.
        LOSES_IN_1 = loses_in(1),
        /// The first player wins with their second move, and cannot with their first.
        WINS_IN_2 = wins_in(2),
        /// The second player wins with their first or second move, but cannot be sure of the first.
        LOSES_IN_2 = loses_in(2),
    ),
)]
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct ShrinkingHeap {
    /// The stones in the heap.
    #[range(threshold + 1..=largest)]
    pub stones: u32,
}

/// Two heaps, of which a move grows one. Whoever brings the total to the goal or beyond wins.
///
/// By default a move adds 1 or doubles, and the goal is 77.
#[game(
    crate = crate,
    non_exhaustive,
    params(
        /// The amounts that a move may add.
        adds: &[u32] = &[1],
        /// The numbers that a move may multiply by.
        factors: &[u32] = &[2],
        /// The least total that wins.
        goal: u32 = 77,
    ),
    moves(
        /// Adds stones to the first heap.
        AddFirst(amount: u32 in adds) => first += amount,
        /// Adds stones to the second heap.
        AddSecond(amount: u32 in adds) => second += amount,
        /// Multiplies the first heap.
        MultiplyFirst(factor: u32 in factors) => first *= factor,
        /// Multiplies the second heap.
        MultiplySecond(factor: u32 in factors) => second *= factor,
    ),
    ends(first + second >= goal => LastMoverWins),
    answers(
        /// The first player wins with their first move.
        WINS_IN_1 = wins_in(1),
        /// The second player wins with their first move, whatever the first does.
        LOSES_IN_1 = loses_in(1),
        /// The first player wins with their second move, and cannot with their first.
        WINS_IN_2 = wins_in(2),
        /// The second player wins with their first or second move, but cannot be sure of the first.
        LOSES_IN_2 = loses_in(2),
    ),
)]
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct TwoHeaps {
    /// The stones in the first heap.
    #[range(1..goal)]
    pub first: u32,
    /// The stones in the second heap.
    #[range(1..goal)]
    pub second: u32,
}
