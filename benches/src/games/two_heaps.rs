//! Two heaps. The rows that time a build or the command line read this file too.

/// Add 1 to a heap or double it. Whoever brings the total to the goal wins.
#[foregone::game(
    params(goal: u32 = 1400),
    moves(AddFirst => first += 1, AddSecond => second += 1, DoubleFirst => first *= 2, DoubleSecond => second *= 2),
    ends(first + second >= goal => LastMoverWins),
)]
pub struct TwoHeaps {
    /// The first heap.
    #[range(1..goal)]
    pub first: u32,
    /// The second heap.
    #[range(1..goal)]
    pub second: u32,
}
